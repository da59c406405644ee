//! Finds the vehicles of a file, which is the game's own list or a mod's patches to that list.

use std::collections::HashSet;

use indexmap::IndexMap;
use paddock_files::text::{STRAY, STRAY_CAUSE, STRAY_FIX};
use paddock_pipeline::{Diagnostic, Diagnostics, Result, Source};

use super::properties::excerpt;
use crate::xml::{self, Element, XPath};

const MOST_VEHICLES: usize = 200;
/// Tests made, and bytes copied, by all the patches of a file. A real mod needs under a thousandth of it.
const MOST_WORK: usize = 20_000_000;
/// Of what patches build.
const DEEPEST: usize = 40;
const MOST_WARNINGS: usize = 20;

pub(crate) struct Modlet {
    /// With the file's own patches applied.
    pub(crate) vehicles: Vec<Element>,
    /// For each vehicle, the comments about it that are in none of these elements.
    pub(crate) comments: Vec<Vec<Element>>,
    /// Those that change something outside the file, or that are not understood, among their comments.
    pub(crate) other_patches: Vec<Element>,
    pub(crate) warnings: Diagnostics,
}

struct Patcher<'a> {
    source: &'a Source,
    /// It holds `<vehicles>`.
    document: Element,
    work: usize,
    other_patches: Vec<Element>,
    warnings: Diagnostics,
}

pub(crate) fn read(source: &Source) -> Result<Modlet> {
    let file = Element::default().with(xml::parse_document(source)?);
    let root = file.children.iter().find(|node| !node.is_comment()).unwrap_or(&file);
    let document = Element::default().with([Element::new("vehicles", &[])]);
    let mut patcher =
        Patcher { source, document, work: 0, other_patches: Vec::new(), warnings: Diagnostics::default() };
    let is_bare = root.tag == "vehicle" || root.attribute("xpath").is_some();
    let entries = if is_bare { std::slice::from_ref(root) } else { &root.children[..] };
    for with_comments in entries.chunk_by(|a, b| a.leads() || b.trails) {
        if let Some(entry) = with_comments.iter().find(|node| !node.is_comment())
            && !patcher.take(entry)?
        {
            patcher.other_patches.extend_from_slice(with_comments);
        }
    }

    let mut named = IndexMap::new();
    for vehicle in vehicles_in(&std::mem::take(&mut patcher.document)) {
        let error = |message: &str| Diagnostic::error(&source.span(vehicle.place.clone()), message);
        let name = vehicle.attribute("name").filter(|name| !name.trim().is_empty());
        let name = name.ok_or_else(|| error("this vehicle has no `name`"))?;
        // The game keys them in lower case.
        if let Some(first) = named.insert(name.to_lowercase(), vehicle.clone()) {
            patcher.warn(&first, format!("`{}` is defined again below, and only that one counts", excerpt(name)));
        } else if named.len() > MOST_VEHICLES {
            return Err(error(&format!("a file may have at most {MOST_VEHICLES} vehicles")).hint("split it").into());
        }
    }
    if named.is_empty() {
        return Err(no_vehicle(source, root, &patcher.other_patches).into());
    }
    if let Some(comment) =
        file.comments().into_iter().find(|it| source.span(it.place.clone()).check_encoding().is_err())
    {
        patcher.warn(
            comment,
            format!("this comment has {STRAY_CAUSE}, which is kept as `{STRAY}` unless you {STRAY_FIX}"),
        );
    }
    let Patcher { other_patches, warnings, .. } = patcher;
    let vehicles: Vec<Element> = named.into_values().collect();
    Ok(Modlet { comments: loose_comments(&file, &vehicles, &other_patches), vehicles, other_patches, warnings })
}

/// The comments of `file` that are in no vehicle and no patch. Each goes with the vehicle whose line it ends, or else
/// the next one, or else the last.
fn loose_comments(file: &Element, vehicles: &[Element], patches: &[Element]) -> Vec<Vec<Element>> {
    let kept: HashSet<usize> =
        vehicles.iter().chain(patches).flat_map(Element::comments).map(|it| it.place.start).collect();
    let mut starts: Vec<(usize, usize)> = vehicles.iter().map(|vehicle| vehicle.place.start).zip(0..).collect();
    starts.sort_unstable();
    let mut loose = vec![Vec::new(); vehicles.len()];
    for comment in file.comments().into_iter().filter(|comment| !kept.contains(&comment.place.start)) {
        let next = starts.partition_point(|(start, _)| *start < comment.place.start);
        let (_, owner) = starts[next.saturating_sub(comment.trails.into()).min(starts.len() - 1)];
        loose[owner].push(Element { trails: false, ..comment.clone() });
    }
    loose
}

fn no_vehicle(source: &Source, root: &Element, patches: &[Element]) -> Diagnostic {
    let target = |patch: &Element| Some((patch.place.clone(), excerpt(patch.attribute("xpath")?)));
    match patches.iter().find_map(target) {
        Some((place, target)) => Diagnostic::error(&source.span(place), "this file has only patches, and no vehicle")
            .hint(format!("the first changes `{target}`, which is in another file"))
            .hint("import the vehicles.xml that defines the vehicle; the game's own is in Data/Config"),
        None => Diagnostic::error(&source.span(root.place.clone()), "this file has no `<vehicle>`")
            .hint("a mod keeps its vehicles in Config/vehicles.xml"),
    }
}

fn vehicles_in(element: &Element) -> Vec<&Element> {
    if element.tag == "vehicle" { vec![element] } else { element.children.iter().flat_map(vehicles_in).collect() }
}

impl Patcher<'_> {
    fn warn(&mut self, about: &Element, message: String) {
        if self.warnings.iter().count() < MOST_WARNINGS {
            self.warnings.push(Diagnostic::warning(&self.source.span(about.place.clone()), message));
        }
    }

    /// Whether it was applied, or had vehicles in it.
    fn take(&mut self, entry: &Element) -> Result<bool> {
        let written = entry.attribute("xpath");
        let path = written.and_then(XPath::parse);
        if let Some(path) = &path
            && self.apply(entry, path)?
        {
            return Ok(true);
        }
        // Such as `insertAfter` a stock vehicle, or a block for when another mod is loaded.
        let vehicles = vehicles_in(entry);
        let is_conditional = entry.tag.eq_ignore_ascii_case("conditional");
        if is_conditional {
            self.warn(entry, "conditions are not tested: all the vehicles here are read, and no patch".to_owned());
        } else if entry.tag.eq_ignore_ascii_case("include") {
            self.warn(entry, "the file that this names is not read; import it by itself".to_owned());
        } else if written.is_some() && path.is_none() && vehicles.is_empty() {
            self.warn(entry, "this patch is not applied, as its `xpath` is more than can be read here".to_owned());
        }
        if let Some(list) = self.document.children.first_mut() {
            list.children.extend(vehicles.iter().copied().cloned());
        }
        Ok(!vehicles.is_empty())
    }

    /// Whether it changed anything.
    fn apply(&mut self, patch: &Element, path: &XPath) -> Result<bool> {
        let ways = path.select(&self.document, &mut self.work);
        self.work += ways.len() * (patch.to_string().len() + patch.count());
        let depth = ways.iter().map(Vec::len).max().unwrap_or_default() + patch.height();
        if self.work > MOST_WORK || depth > DEEPEST {
            let error = Diagnostic::error(&self.source.span(patch.place.clone()), "the patches up to here do too much");
            return Err(error.hint("look for an `xpath` that matches far more than was meant").into());
        }
        let mut is_applied = false;
        // From the end, so that no change moves a later match. `<vehicles>` itself only takes children.
        for way in ways.iter().rev() {
            let Some((&index, above)) = way.split_last() else { continue };
            let parent = above.iter().fold(&mut self.document, |element, &index| &mut element.children[index]);
            let verb = patch.tag.to_lowercase();
            if !above.is_empty() || ["append", "prepend"].contains(&verb.as_str()) {
                is_applied |= change(&verb, patch, &mut parent.children, index, path.attribute.as_deref());
            }
        }
        Ok(is_applied)
    }
}

/// Whether `verb` is known.
fn change(verb: &str, patch: &Element, siblings: &mut Vec<Element>, index: usize, attribute: Option<&str>) -> bool {
    let (target, new) = (&mut siblings[index], patch.children.iter().cloned());
    let mut set = |name: &str, value: &dyn Fn(&str) -> String| {
        let value = value(target.attribute(name).unwrap_or_default());
        target.attributes.insert(name.to_owned(), value);
        target.place = patch.place.clone();
    };
    match (verb, attribute, patch.attribute("name")) {
        ("set", Some(name), _) | ("setattribute", None, Some(name)) if is_attribute_name(name) => {
            set(name, &|_| patch.text.clone());
        }
        ("append", Some(name), _) => set(name, &|old| format!("{old}{}", patch.text)),
        ("prepend", Some(name), _) => set(name, &|old| format!("{}{old}", patch.text)),
        ("remove" | "removeattribute", Some(name), _) => drop(target.attributes.shift_remove(name)),
        ("set", None, _) => target.children = new.collect(),
        ("append", None, _) => target.children.extend(new),
        ("prepend", None, _) => drop(target.children.splice(..0, new)),
        ("insertbefore", None, _) => drop(siblings.splice(index..index, new)),
        ("insertafter", None, _) => drop(siblings.splice(index + 1..index + 1, new)),
        ("remove", None, _) => drop(siblings.remove(index)),
        _ => return false,
    }
    true
}

fn is_attribute_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && !name.starts_with("xml")
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
