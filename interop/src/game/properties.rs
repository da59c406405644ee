//! A `<vehicle>` as the game sees it: named values, some of them in parts. Of two with one name, the last counts.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use paddock_pipeline::{Diagnostic, Diagnostics, Source};

use crate::xml::Element;

/// The part that stands for the vehicle's own properties.
pub(crate) const OWN: &str = "";
/// The game stops looking for numbered parts here.
const MOST_NUMBERED: usize = 99;
/// Placing a message takes a pass over the file.
const MOST_FINDINGS: usize = 20;
/// No value of a vehicle comes near this, and sums of greater ones could overflow.
const GREATEST: f32 = 1e9;

/// By part, and then by name.
pub(crate) type Table<T> = IndexMap<String, IndexMap<String, T>>;

pub(crate) fn table(vehicle: &Element) -> Table<&Element> {
    let mut table = Table::from([(OWN.to_owned(), IndexMap::new())]);
    for child in vehicle.children.iter().filter(|child| child.tag == "property") {
        let (part, members) = match child.attribute("class") {
            Some(part) => (part, &child.children[..]),
            None => (OWN, std::slice::from_ref(child)),
        };
        let named = members.iter().filter(|member| member.tag == "property" && member.attribute("class").is_none());
        let named = named.filter_map(|member| Some((member.attribute("name")?.to_owned(), member)));
        table.entry(part.to_owned()).or_default().extend(named);
    }
    table
}

pub(crate) fn property(name: &str, value: &str) -> Element {
    Element::new("property", &[("name", name), ("value", value)])
}

/// Changes the property that counts, or adds one, in a new part if need be.
pub(crate) fn set(vehicle: &mut Element, part: &str, name: &str, value: &str) {
    let is_part = |child: &Element| child.tag == "property" && child.attribute("class") == Some(part);
    if part != OWN && !vehicle.children.iter().any(is_part) {
        vehicle.children.push(Element::new("property", &[("class", part)]));
    }
    let holds = |holder: &Element| holder.children.iter().any(|child| is_named(child, name));
    let parts = vehicle.children.iter().enumerate().filter(|(_, child)| part != OWN && is_part(child));
    let holder = match parts.max_by_key(|(_, part)| holds(part)).map(|(index, _)| index) {
        Some(index) => &mut vehicle.children[index],
        None => vehicle,
    };
    let children = &mut holder.children;
    match children.iter_mut().rfind(|child| is_named(child, name)) {
        Some(found) => drop(found.attributes.insert("value".to_owned(), value.to_owned())),
        None => {
            let first_part = children.iter().position(|child| child.attribute("class").is_some());
            // It goes above the comments that head that part.
            let last = children[..first_part.unwrap_or(children.len())].iter().rposition(|child| !child.leads());
            children.insert(last.map_or(0, |last| last + 1), property(name, value));
        }
    }
}

pub(crate) fn remove(vehicle: &mut Element, part: &str, name: &str) {
    if part == OWN {
        vehicle.children.retain(|child| !is_named(child, name));
    }
    for holder in vehicle.children.iter_mut().filter(|child| child.attribute("class") == Some(part)) {
        holder.children.retain(|child| !is_named(child, name));
    }
}

fn is_named(element: &Element, name: &str) -> bool {
    element.tag == "property" && element.attribute("name") == Some(name) && element.attribute("class").is_none()
}

/// One field of a value. A float may start with its point.
pub(crate) fn number(field: &str) -> Option<f32> {
    field.trim().parse().ok().filter(|number: &f32| number.abs() <= GREATEST)
}

/// `number` with about five digits, as a mod or a recipe would have it.
pub(crate) fn short(number: f32) -> String {
    let decimals = [1000.0, 100.0, 10.0, 1.0].iter().position(|least| number.abs() >= *least).map_or(5, |at| at + 1);
    let text = format!("{number:.decimals$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        trimmed => trimmed.to_owned(),
    }
}

pub(crate) fn list(numbers: impl IntoIterator<Item = f32>) -> String {
    numbers.into_iter().map(short).collect::<Vec<_>>().join(", ")
}

/// Reads a vehicle's properties, and remembers which.
pub(crate) struct Properties<'a> {
    vehicle: &'a Element,
    source: &'a Source,
    table: Table<&'a Element>,
    used: HashSet<(String, String)>,
    pub(crate) findings: Diagnostics,
}

impl<'a> Properties<'a> {
    pub(crate) fn new(vehicle: &'a Element, source: &'a Source) -> Self {
        Self { vehicle, source, table: table(vehicle), used: HashSet::new(), findings: Diagnostics::default() }
    }

    /// A property that is not blank. This does not count as using it.
    pub(crate) fn peek(&self, part: &str, name: &str) -> Option<&'a str> {
        self.table.get(part)?.get(name)?.attribute("value").map(str::trim).filter(|value| !value.is_empty())
    }

    pub(crate) fn text(&mut self, part: &str, name: &str) -> Option<&'a str> {
        self.used.insert((part.to_owned(), name.to_owned()));
        self.peek(part, name)
    }

    /// Its numbers, with `usual` for those that it leaves out. `None` if there is no such property.
    pub(crate) fn given<const N: usize>(&mut self, part: &str, name: &str, usual: [f32; N]) -> Option<[f32; N]> {
        let fields: Vec<&str> = self.text(part, name)?.trim_end_matches(',').split(',').map(str::trim).collect();
        let mut numbers = usual;
        for (field, slot) in fields.iter().zip(&mut numbers).filter(|(field, _)| !field.is_empty()) {
            match number(field) {
                Some(number) => *slot = number,
                None => {
                    let message = format!("`{}` in `{name}` is not a usable number", excerpt(field));
                    self.fail(part, name, &message, "write plain numbers, such as `1.5` or `.5`, with commas between");
                }
            }
        }
        if fields.len() > N {
            let message = format!("`{name}` has {} numbers, of which the game reads {N}", fields.len());
            self.warn(part, name, &message, "a decimal is written with a point");
        }
        Some(numbers)
    }

    pub(crate) fn numbers<const N: usize>(&mut self, part: &str, name: &str, usual: [f32; N]) -> [f32; N] {
        self.given(part, name, usual).unwrap_or(usual)
    }

    pub(crate) fn number(&mut self, part: &str, name: &str, usual: f32) -> f32 {
        self.numbers(part, name, [usual])[0]
    }

    pub(crate) fn has_part(&self, part: &str) -> bool {
        self.table.contains_key(part)
    }

    /// The part whose `class` is `class`, whatever it is called.
    pub(crate) fn part_of_class(&self, class: &str) -> Option<String> {
        self.table.keys().find(|part| *part != OWN && self.peek(part, "class") == Some(class)).cloned()
    }

    /// The parts `kind0`, `kind1` and so on. The game stops at the first number that is missing.
    pub(crate) fn series(&mut self, kind: &str) -> Vec<String> {
        let names = (0..MOST_NUMBERED).map(|index| format!("{kind}{index}"));
        let (found, rest): (Vec<String>, Vec<String>) = {
            let mut is_unbroken = true;
            names.partition(|name| {
                is_unbroken &= self.has_part(name);
                is_unbroken
            })
        };
        if let Some(stray) = rest.iter().find(|name| self.has_part(name)) {
            let message = format!("there is no `{}`, so the game does not read `{stray}`", rest[0]);
            self.warn(stray, "", &message, "number them from 0, with no gaps");
        }
        found
    }

    /// Those that nothing has read, as `name` or `part.name`. A part's `class` only says what it is.
    pub(crate) fn unused(&self) -> Vec<String> {
        let parts_used: HashSet<&str> = self.used.iter().map(|(part, _)| part.as_str()).collect();
        let mut unused = IndexSet::new();
        for (part, properties) in &self.table {
            let is_unused = |name: &&String| !self.used.contains(&(part.clone(), (*name).clone()));
            let names = properties.keys().filter(is_unused);
            match part.as_str() {
                OWN => unused.extend(names.cloned()),
                _ if !parts_used.contains(part.as_str())
                    && properties.len() <= 1
                    && self.peek(part, "class").is_some() =>
                {
                    unused.insert(part.clone());
                }
                _ => unused.extend(names.filter(|name| *name != "class").map(|name| format!("{part}.{name}"))),
            }
        }
        let strangers = self.vehicle.children.iter().filter(|child| child.tag != "property" && !child.is_comment());
        unused.extend(strangers.map(|child| format!("<{}>", child.tag)));
        unused.into_iter().collect()
    }

    pub(crate) fn warn(&mut self, part: &str, name: &str, message: &str, hint: &str) {
        if self.findings.iter().count() < MOST_FINDINGS {
            self.findings.push(Diagnostic::warning(&self.place(part, name), message).hint(hint));
        }
    }

    pub(crate) fn fail(&mut self, part: &str, name: &str, message: &str, hint: &str) {
        if self.findings.iter().filter(|each| each.is_error()).count() < MOST_FINDINGS {
            self.findings.push(Diagnostic::error(&self.place(part, name), message).hint(hint));
        }
    }

    /// The property, or else its part, or else the vehicle.
    fn place(&self, part: &str, name: &str) -> paddock_pipeline::Span {
        let own = self.table.get(part).and_then(|properties| properties.get(name).copied());
        let holder = || self.vehicle.children.iter().rfind(|child| child.attribute("class") == Some(part));
        self.source.span(own.or_else(holder).unwrap_or(self.vehicle).place.clone())
    }
}

/// As much of a user's text as a message can carry, on one line.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(80).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
