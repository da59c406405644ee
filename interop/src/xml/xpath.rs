//! The part of XPath that mods' patches use: steps by tag, tests of attributes, and an attribute at the end.

use super::Element;

const MOST_STEPS: usize = 16;

pub(crate) struct XPath {
    steps: Vec<Step>,
    /// The attribute that it ends in.
    pub(crate) attribute: Option<String>,
}

struct Step {
    /// It follows `//`.
    at_any_depth: bool,
    tag: String,
    /// Each pair of brackets, as alternatives of which all the tests must hold.
    filters: Vec<Vec<Vec<Test>>>,
}

struct Test {
    attribute: String,
    text: String,
    holds: fn(&str, &str) -> bool,
}

/// What is left to read.
struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    fn take(&mut self, token: &str) -> Option<()> {
        self.0 = self.0.trim_start().strip_prefix(token)?;
        Some(())
    }

    fn name(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let end = text.find(|letter: char| !letter.is_alphanumeric() && !"_-*".contains(letter));
        let name;
        (name, self.0) = text.split_at(end.unwrap_or(text.len()));
        (!name.is_empty()).then_some(name)
    }

    fn quoted(&mut self) -> Option<&'a str> {
        let quote = ["'", "\""].into_iter().find(|quote| self.take(quote).is_some())?;
        let text;
        (text, self.0) = self.0.split_once(quote)?;
        Some(text)
    }

    fn test(&mut self) -> Option<Test> {
        let function = if self.take("@").is_some() { None } else { Some(self.name()?) };
        if function.is_some() {
            self.take("(").and_then(|()| self.take("@"))?;
        }
        let attribute = self.name()?.to_owned();
        let holds: fn(&str, &str) -> bool = match function {
            None if self.take("=").is_some() => |value, text| value == text,
            None if self.take("!=").is_some() => |value, text| value != text,
            None => return Some(Test { attribute, text: String::new(), holds: |_, _| true }),
            Some("contains") => |value, text| value.contains(text),
            Some("starts-with") => |value, text| value.starts_with(text),
            Some("ends-with") => |value, text| value.ends_with(text),
            Some(_) => return None,
        };
        function.map_or(Some(()), |_| self.take(","))?;
        let text = self.quoted()?.to_owned();
        function.map_or(Some(()), |_| self.take(")"))?;
        Some(Test { attribute, text, holds })
    }

    fn filter(&mut self) -> Option<Vec<Vec<Test>>> {
        let mut alternatives = vec![Vec::new()];
        loop {
            alternatives.last_mut()?.push(self.test()?);
            if self.take("or").is_some() {
                alternatives.push(Vec::new());
            } else if self.take("and").is_none() {
                return self.take("]").map(|()| alternatives);
            }
        }
    }
}

impl XPath {
    /// `None` for what is beyond this part of XPath.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (mut rest, mut steps) = (Rest(text), Vec::new());
        while !rest.0.trim().is_empty() {
            let at_any_depth = rest.take("//").is_some();
            let is_joined = at_any_depth || rest.take("/").is_some() || steps.is_empty();
            if !is_joined || steps.len() == MOST_STEPS {
                return None;
            }
            if rest.take("@").is_some() {
                let attribute = Some(rest.name().filter(|name| !name.contains('*'))?.to_owned());
                return (rest.0.trim().is_empty() && !at_any_depth).then_some(Self { steps, attribute });
            }
            let mut step = Step { at_any_depth, tag: rest.name()?.to_owned(), filters: Vec::new() };
            while rest.take("[").is_some() {
                step.filters.push(rest.filter()?);
            }
            steps.push(step);
        }
        Some(Self { steps, attribute: None })
    }

    /// The way to each match by the indices of children, in the document's order. `document` holds the root.
    /// `work` grows by the tests that it makes.
    pub(crate) fn select(&self, document: &Element, work: &mut usize) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        if !self.steps.is_empty() {
            self.walk(document, 1, &mut Vec::new(), &mut found, work);
        }
        found
    }

    /// `pending` has a bit for each step that a child of `parent` may match.
    fn walk(
        &self,
        parent: &Element,
        pending: u32,
        way: &mut Vec<usize>,
        found: &mut Vec<Vec<usize>>,
        work: &mut usize,
    ) {
        let done = 1 << self.steps.len();
        for (index, child) in parent.children.iter().enumerate() {
            let mut next = 0;
            for (bit, step) in self.steps.iter().enumerate().filter(|(bit, _)| pending & (1 << bit) != 0) {
                next |= (u32::from(step.at_any_depth) << bit) | (u32::from(step.matches(child, work)) << (bit + 1));
            }
            way.push(index);
            if next & done != 0 && self.attribute.iter().all(|name| child.attributes.contains_key(name)) {
                found.push(way.clone());
            }
            if next & !done != 0 {
                self.walk(child, next & !done, way, found, work);
            }
            way.pop();
        }
    }
}

impl Step {
    fn matches(&self, element: &Element, work: &mut usize) -> bool {
        *work += 1;
        let mut holds = |test: &Test| {
            let value = element.attribute(&test.attribute);
            *work += 1 + value.map_or(0, str::len) / 64;
            value.is_some_and(|value| (test.holds)(value, &test.text))
        };
        ((self.tag == "*" && !element.is_comment()) || self.tag == element.tag)
            && self.filters.iter().all(|filter| filter.iter().any(|tests| tests.iter().all(&mut holds)))
    }
}

#[cfg(test)]
mod tests {
    use paddock_pipeline::Source;

    use super::*;

    #[test]
    fn the_forms_that_mods_write_select_what_xpath_would() {
        let text =
            r#"<d><v><a name="car"><p name="x"/><p class="c"><p name="x" value="1"/></p></a><a name="cart"/></v></d>"#;
        let document = crate::xml::parse(&Source::new("test", text)).unwrap();
        let select = |path| XPath::parse(path).map(|path| path.select(&document, &mut 0));
        assert_eq!(select("/v/a[@name='car']/p[@name=\"x\"]").unwrap(), [[0, 0, 0]]);
        assert_eq!(select("v/*[starts-with(@name, 'car') and @name != 'car']").unwrap(), [[0, 1]]);
        assert_eq!(select("//a[@name='van' or contains(@name,'ar')]").unwrap(), [[0, 0], [0, 1]]);
        assert_eq!(select("//a//p[@name='x']").unwrap(), [vec![0, 0, 0], vec![0, 0, 1, 0]]);
        assert_eq!(select("//p[@name]/@value").unwrap(), [[0, 0, 1, 0]]);
        assert!(select("/a").unwrap().is_empty());
        for beyond in ["//a[1]", "//a[not(@name)]", "//a | //p", "//a/..", "//a[@name='car"] {
            assert!(select(beyond).is_none(), "{beyond}");
        }
    }
}
