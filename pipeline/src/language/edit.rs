//! Changes one value in a recipe's text, and leaves every other byte as it is.

use std::collections::BTreeMap;
use std::ops::Range;

use paddock_files::edit::Edit;
use paddock_files::text::{decode, splice};

use super::tree::{Entries, Entry, Tree, Value, identity};
use super::{Node, Recipe, yaml};
use crate::{Diagnostic, Result, Source};

/// Makes `edit` in a `file`. A key that it lacks is added, in the style of the map that gains it. `path` is for messages.
#[doc(hidden)]
pub fn apply(path: &str, file: &mut Vec<u8>, edit: &Edit) -> Result<()> {
    let source = Source::decoded(path, decode(file));
    let tree = yaml::parse(&source)?;
    let (mut changes, editor) = (Vec::new(), Editor(source.text()));
    let (mut map, mut rest) = (&*tree, &edit.key[..]);
    while let Some((key, deeper)) = rest.split_first() {
        let entries = map.entries().ok_or_else(|| Diagnostic::error(&map.span, "expected a map"))?;
        let Some(entry) = entries.get(&identity(key)) else {
            changes.push(editor.add(map, entries, rest, &edit.value));
            break;
        };
        let is_own = entry.value.span.start >= entry.key.span.end;
        if deeper.is_empty() || !is_own || entry.value.entries().is_none() {
            let parts = editor.parts(entry, edit).filter(|_| deeper.is_empty());
            changes = parts.unwrap_or_else(|| vec![editor.replace(entry, &in_flow(deeper, &edit.value))]);
            break;
        }
        (map, rest) = (&entry.value, deeper);
    }
    changes.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    changes.into_iter().for_each(|(range, new)| splice(file, range, &new));
    Ok(())
}

/// The key path of a value that differs between two recipes, and that is under none of `edits`. An alias or a
/// `$name` can carry an edit to one.
pub(crate) fn side_effect(before: &Recipe, after: &Recipe, edits: &[Edit]) -> Result<Option<String>> {
    let [mut old, mut new] = [BTreeMap::new(), BTreeMap::new()];
    gather(&before.decode::<Node>()?.tree, &mut Vec::new(), &mut old);
    gather(&after.decode::<Node>()?.tree, &mut Vec::new(), &mut new);
    let is_meant = |path: &[String]| edits.iter().any(|edit| path.starts_with(&edit.key));
    let mut paths = old.keys().chain(new.keys());
    Ok(paths.find(|path| old.get(*path) != new.get(*path) && !is_meant(path)).map(|path| path.join(".")))
}

fn gather(tree: &Tree, path: &mut Vec<String>, scalars: &mut BTreeMap<Vec<String>, String>) {
    let children: Vec<_> = match &tree.value {
        Value::Null | Value::Empty => return,
        Value::Scalar(text) => return drop(scalars.insert(path.clone(), text.clone())),
        Value::List(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        Value::Map(entries) => entries.values().map(|entry| (entry.key.value.clone(), &entry.value)).collect(),
    };
    for (key, child) in children {
        path.push(key);
        gather(child, path, scalars);
        path.pop();
    }
}

fn in_flow(keys: &[String], value: &str) -> String {
    keys.iter().rfold(value.to_owned(), |inner, key| format!("{{ {}: {inner} }}", Edit::written(key)))
}

/// Bytes to take out, and what to put in.
type Change = (Range<usize>, String);

struct Editor<'a>(&'a str);

impl Editor<'_> {
    /// The changes to single scalars that make `edit`, if `entry` has them all.
    fn parts(&self, entry: &Entry, edit: &Edit) -> Option<Vec<Change>> {
        let change = |(path, text): &(Vec<String>, String)| {
            let scalar = path.iter().try_fold(&entry.value, |tree, key| match &tree.value {
                // Past a `repeat`, an item's number is not its place in the text.
                Value::List(items) if items.iter().all(|item| item.get("repeat").is_none()) => {
                    items.get(key.parse::<usize>().ok()?)
                }
                _ => tree.get(key),
            })?;
            let start = scalar.span.start;
            (scalar.text().is_some() && start >= entry.key.span.end)
                .then(|| (start..self.end(scalar, start), text.clone()))
        };
        edit.parts.iter().map(change).collect::<Option<Vec<_>>>().filter(|changes| !changes.is_empty())
    }

    fn replace(&self, entry: &Entry, value: &str) -> Change {
        let (colon, start) = (self.after_colon(entry), entry.value.span.start);
        let end = self.end(&entry.value, colon);
        let is_folded = self.0[colon..].trim_start().starts_with(['|', '>']);
        let in_place = start >= colon && !is_folded && (entry.value.text().is_some() || self.is_flow(&entry.value));
        if in_place { (start..end, value.to_owned()) } else { (colon..end, format!(" {value}")) }
    }

    /// Adds the first of `keys` to the end of `map`, with the rest inside it.
    fn add(&self, map: &Tree, entries: &Entries, keys: &[String], value: &str) -> Change {
        let Some(((_, first), (_, last))) = entries.first().zip(entries.last()) else {
            return (map.span.start..self.end(map, map.span.start), in_flow(keys, value));
        };
        let end = self.end(&last.value, self.after_colon(last));
        if self.is_flow(map) {
            return (end..end, format!(", {}: {}", Edit::written(&keys[0]), in_flow(&keys[1..], value)));
        }
        let newline = if self.0.contains("\r\n") { "\r\n" } else { "\n" };
        let before = &self.0[..first.key.span.start];
        let column = before.len() - before.rfind('\n').map_or(0, |at| at + 1);
        let mut lines = if column == 0 { newline.to_owned() } else { String::new() };
        for (depth, key) in keys.iter().enumerate() {
            lines += &format!("{newline}{}{}:", " ".repeat(column + depth * self.indent()), Edit::written(key));
        }
        let line_end = self.0[end..].find(['\r', '\n']).map_or(self.0.len(), |length| end + length);
        (line_end..line_end, format!("{lines} {value}"))
    }

    /// The spaces that the file indents by.
    fn indent(&self) -> usize {
        let lines = self.0.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
        lines.map(|line| line.len() - line.trim_start_matches(' ').len()).find(|spaces| *spaces > 0).unwrap_or(2)
    }

    fn is_flow(&self, tree: &Tree) -> bool {
        self.0[tree.span.start..].starts_with(['{', '['])
    }

    fn after_colon(&self, entry: &Entry) -> usize {
        let end = self.scalar_end(entry.key.span.start..entry.key.span.end);
        let rest = self.0[end..].trim_start_matches(' ');
        rest.strip_prefix(':').map_or(end, |rest| self.0.len() - rest.len())
    }

    /// Just past the last character of a value that is written at or after `from`. The parser's own end of a
    /// collection or a quoted scalar may lie beyond the comments that follow it.
    fn end(&self, tree: &Tree, from: usize) -> usize {
        let inner = match &tree.value {
            Value::Empty => return from,
            // An alias has the span of its anchor.
            _ if tree.span.start < from => {
                let start = self.0[from..].find('*').map_or(from, |gap| from + gap);
                return self.0[start..].find([' ', ',', ']', '}', '\r', '\n']).map_or(self.0.len(), |it| start + it);
            }
            Value::Null | Value::Scalar(_) => return self.scalar_end(tree.span.start..tree.span.end),
            Value::List(items) => items.iter().fold(tree.span.start, |from, item| self.end(item, from)),
            Value::Map(entries) => {
                entries.last().map_or(tree.span.start, |(_, last)| self.end(&last.value, self.after_colon(last)))
            }
        };
        if !self.is_flow(tree) {
            return inner;
        }
        let mut in_comment = false;
        let closes = self.0[inner..].find(|letter| {
            in_comment = letter == '#' || (in_comment && letter != '\n');
            !in_comment && matches!(letter, ']' | '}')
        });
        closes.map_or(inner, |length| inner + length + 1)
    }

    fn scalar_end(&self, span: Range<usize>) -> usize {
        let text = &self.0[span.clone()];
        let Some(quote) = text.chars().next().filter(|first| matches!(first, '"' | '\'')) else {
            return span.start + text.trim_end().len();
        };
        let mut letters = text.char_indices().skip(1).peekable();
        while let Some((at, letter)) = letters.next() {
            let doubled = quote == '\'' && letter == quote && letters.peek().is_some_and(|next| next.1 == quote);
            if doubled || (quote == '"' && letter == '\\') {
                letters.next();
            } else if letter == quote {
                return span.start + at + 1;
            }
        }
        span.end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(path: &str) -> Vec<String> {
        path.split('.').map(str::to_owned).collect()
    }

    fn edited(text: &str, edit: &Edit) -> String {
        let mut file = text.into();
        apply("a.yaml", &mut file, edit).unwrap();
        String::from_utf8(file).unwrap()
    }

    #[test]
    fn only_the_value_changes_and_a_new_key_takes_the_style_of_its_map() {
        for (before, after) in [
            ("a:\n  b:   1 kg  # é\nc: 2\n", "a:\n  b:   9 kg  # é\nc: 2\n"),
            ("é: 0\na: { b: \"max(1, 2)\" , c: 1 } # x\n", "é: 0\na: { b: 9 kg , c: 1 } # x\n"),
            ("a:\n  b: 'it''s' # x\n", "a:\n  b: 9 kg # x\n"),
            ("a:\n  b: >\n    1 +\n    2\nc: 2\n", "a:\n  b: 9 kg\nc: 2\n"),
            ("x: &m 1\na:\n  b: *m # x\n", "x: &m 1\na:\n  b: 9 kg # x\n"),
            ("a:\n  b: # x\nc: 2\n", "a:\n  b: 9 kg # x\nc: 2\n"),
            ("a: { c: [1, 2], } # x\n", "a: { c: [1, 2], b: 9 kg, } # x\n"),
            ("a: {} # x\n", "a: { b: 9 kg } # x\n"),
            ("a:\nc: 2\n", "a: { b: 9 kg }\nc: 2\n"),
            ("a: null\n", "a: { b: 9 kg }\n"),
            ("a:\n  c:\n    - 1 # x\n\n# y\nd: 1\n", "a:\n  c:\n    - 1 # x\n  b: 9 kg\n\n# y\nd: 1\n"),
            ("a:\n  c: [\n    1, # ]\n  ]\n", "a:\n  c: [\n    1, # ]\n  ]\n  b: 9 kg\n"),
            ("c:\r\n    d: 1\r\n", "c:\r\n    d: 1\r\n\r\na:\r\n    b: 9 kg\r\n"),
            ("---\nc: 1", "---\nc: 1\n\na:\n  b: 9 kg"),
            ("{ c: 1 }\n", "{ c: 1, a: { b: 9 kg } }\n"),
        ] {
            assert_eq!(edited(before, &Edit::new(words("a.b"), "9 kg".to_owned())), after);
        }
    }

    #[test]
    fn a_list_that_is_there_changes_by_the_item_and_any_other_is_given_whole() {
        let mut edit = Edit::new(words("a"), "[[1, 5], [3, 6]]".to_owned());
        edit.parts = vec![(words("0.1"), "5".to_owned()), (words("1.1"), "6".to_owned())];
        for (before, after) in [
            ("a: # x\n  - [one, 2] # y\n  - [3, 4]\n", "a: # x\n  - [one, 5] # y\n  - [3, 6]\n"),
            ("a: $curve # x\n", "a: [[1, 5], [3, 6]] # x\n"),
            ("a:\n  - [1, 2]\nb: 1\n", "a: [[1, 5], [3, 6]]\nb: 1\n"),
        ] {
            assert_eq!(edited(before, &edit), after);
        }
    }

    #[test]
    fn an_edit_that_reaches_another_value_is_found_out() {
        let edit = [Edit::new(words("a.b"), "9".to_owned())];
        for (body, reached) in [
            ("a: { b: 1, c: 2 }", None),
            ("a: &both { b: 1 }\nc: *both", Some("c.b")),
            ("let: { both: { b: 1, c: 2 } }\na: $both", Some("a")),
        ] {
            let before = format!("kind: prop\n{body}");
            let after = edited(&before, &edit[0]);
            let [before, after] = [before, after].map(|text| Recipe::parse("a", &text).unwrap());
            assert_eq!(side_effect(&before, &after, &edit).unwrap().as_deref(), reached);
        }
    }
}
