//! YAML text to a [`Tree`].

use std::collections::HashMap;
use std::sync::Arc;

use paddock_files::text::STRAY;
use saphyr_parser::{Event, Parser, ScalarStyle};
use unicode_normalization::UnicodeNormalization;

use super::MAX_FAULTS;
use super::surprises::{self, NO_BREAK_SPACE, pasted_space};
use super::tree::{Entries, Entry, Tree, Value, identity};
use crate::source::Home;
use crate::{Diagnostic, Diagnostics, Result, Source, Span, Spanned};

const MAX_DEPTH: usize = 64;
/// Counted with aliases expanded.
const MAX_VALUES: usize = 2_000_000;

pub(crate) fn parse(source: &Source) -> Result<Arc<Tree>> {
    let text = source.text();
    // The parser would take it for the end of the file.
    if let Some(at) = text.trim_end_matches('\0').find('\0') {
        let error = Diagnostic::error(&source.span(at..at + 1), "this is a zero byte, which no text has");
        return Err(error.hint("save the file as UTF-8, or as UTF-16 with a byte order mark").into());
    }
    let mut reader = Reader {
        source,
        parser: Parser::new_from_str(text),
        offsets: text.char_indices().map(|(at, _)| at).collect(),
        anchors: HashMap::new(),
        values: 0,
        deepest: 0,
        errors: Diagnostics::default(),
    };
    match reader.document() {
        Ok(tree) => reader.errors.or_ok(tree),
        Err(fatal) => {
            reader.errors.push(fatal);
            Err(reader.errors)
        }
    }
}

struct Anchor {
    tree: Arc<Tree>,
    values: usize,
    height: usize,
}

struct Reader<'a> {
    source: &'a Source,
    parser: Parser<'a, saphyr_parser::StrInput<'a>>,
    /// The parser counts characters, and spans count bytes.
    offsets: Vec<usize>,
    anchors: HashMap<usize, Anchor>,
    values: usize,
    deepest: usize,
    errors: Diagnostics,
}

impl<'a> Reader<'a> {
    fn offset(&self, character: usize) -> usize {
        self.offsets.get(character).copied().unwrap_or(self.source.text().len())
    }

    fn next(&mut self) -> Result<(Event<'a>, Span), Diagnostic> {
        match self.parser.next_event() {
            Some(Ok((event, at))) => {
                let span = self.source.span(self.offset(at.start.index())..self.offset(at.end.index()));
                // A scalar's span may take in the comment after it, so its value is asked first.
                if matches!(&event, Event::Scalar(text, ..) if text.contains(STRAY)) || matches!(event, Event::Alias(_))
                {
                    span.check_encoding()?;
                }
                Ok((event, span))
            }
            Some(Err(error)) => Err(surprises::syntax_error(self.source, self.offset(error.marker().index()), &error)),
            None => Ok((Event::StreamEnd, self.source.span(0..0))),
        }
    }

    fn document(&mut self) -> Result<Arc<Tree>, Diagnostic> {
        let mut root = None;
        loop {
            match self.next()? {
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
                (Event::StreamEnd, _) => break,
                (event, span) => {
                    let tree = self.value(event, span, 0, false)?;
                    if !matches!(tree.value, Value::Empty) && root.replace(tree.clone()).is_some() {
                        let error = Diagnostic::error(&tree.span, "a second document starts here");
                        return Err(error.hint("one file is one asset: move this to a file of its own"));
                    }
                }
            }
        }
        Ok(root.unwrap_or_else(|| Arc::new(Tree { span: self.source.span(0..0), value: Value::Empty })))
    }

    fn count(&mut self, values: usize, depth: usize, span: &Span) -> Result<(), Diagnostic> {
        self.values += values;
        self.deepest = self.deepest.max(depth);
        if depth > MAX_DEPTH {
            Err(Diagnostic::error(span, format!("values are nested more than {MAX_DEPTH} deep")))
        } else if self.values > MAX_VALUES {
            Err(Diagnostic::error(span, format!("the recipe has more than {MAX_VALUES} values")))
        } else if self.errors.iter().nth(MAX_FAULTS - 1).is_some() {
            Err(Diagnostic::error(span, format!("after {MAX_FAULTS} faults, the rest of this recipe was not read")))
        } else {
            Ok(())
        }
    }

    /// macOS writes `é` in a file's name as `e` and an accent, which then gets pasted into recipes. A command's
    /// arguments stay as they are, since they are paths that the shell found.
    fn composed(&self, text: &str) -> String {
        if text.is_ascii() || *self.source.home() == Home::Command { text.to_owned() } else { text.nfc().collect() }
    }

    fn value(&mut self, event: Event<'a>, span: Span, depth: usize, in_flow: bool) -> Result<Arc<Tree>, Diagnostic> {
        let (values_before, deepest_before) = (self.values, std::mem::take(&mut self.deepest));
        self.count(1, depth, &span)?;
        let flow = in_flow || self.source.text()[span.start..].starts_with(['[', '{']);
        let (tree, anchor) = match event {
            Event::Scalar(text, style, anchor, _) => (self.scalar(self.composed(&text), style, span, in_flow), anchor),
            Event::SequenceStart(anchor, _) => (self.list(span, depth + 1, flow)?, anchor),
            Event::MappingStart(anchor, _) => (self.map(span, depth + 1, flow)?, anchor),
            Event::Alias(id) => {
                let anchor = self.anchors.get(&id);
                let anchor = anchor.ok_or_else(|| Diagnostic::error(&span, "this alias is inside its own anchor"))?;
                let tree = anchor.tree.clone();
                self.count(anchor.values, depth + anchor.height, &span)?;
                (tree, 0)
            }
            _ => return Err(Diagnostic::error(&span, "the file ends where a value was expected")),
        };
        if anchor != 0 {
            let (values, height) = (self.values - values_before, self.deepest - depth);
            self.anchors.insert(anchor, Anchor { tree: tree.clone(), values, height });
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(tree)
    }

    fn scalar(&mut self, text: String, style: ScalarStyle, span: Span, in_flow: bool) -> Arc<Tree> {
        let plain = style == ScalarStyle::Plain;
        if plain && in_flow && text.matches('(').count() > text.matches(')').count() {
            let error = Diagnostic::error(&span, "this bracket is not closed");
            self.errors.push(error.hint("quote this: inside `[...]` or `{...}`, YAML splits `max(a, b)` at the comma"));
        }
        let value = match text.as_str() {
            "" if plain => Value::Empty,
            // The parser gives `~` for a value that was left out, too.
            "~" if plain && span.text() != "~" => Value::Empty,
            "~" | "null" | "Null" | "NULL" if plain => Value::Null,
            _ => Value::Scalar(text),
        };
        Arc::new(Tree { span, value })
    }

    fn list(&mut self, start: Span, depth: usize, flow: bool) -> Result<Arc<Tree>, Diagnostic> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd, end) => {
                    self.errors.extend(surprises::in_list(&start, &items));
                    return Ok(self.collection(&start, &end, Value::List(items)));
                }
                (event, span) => items.push(self.value(event, span, depth, flow)?),
            }
        }
    }

    fn map(&mut self, start: Span, depth: usize, flow: bool) -> Result<Arc<Tree>, Diagnostic> {
        let mut entries = Entries::new();
        loop {
            let key = match self.next()? {
                (Event::MappingEnd, end) => return Ok(self.collection(&start, &end, Value::Map(entries))),
                (Event::Scalar(text, ..), span) if text.starts_with(NO_BREAK_SPACE) => return Err(pasted_space(&span)),
                (Event::Scalar(text, ..), span) if text == "<<" => {
                    let error = Diagnostic::error(&span, "recipes do not have YAML's merge key");
                    return Err(
                        error.hint("share keys with `extends` or `use`, or a whole value with `let` and `$name`")
                    );
                }
                (Event::Scalar(text, ..), span) => Spanned { value: self.composed(&text), span },
                (_, span) => return Err(Diagnostic::error(&span, "a key must be a name or a number")),
            };
            let (event, span) = self.next()?;
            let mut value = self.value(event, span, depth, flow)?;
            if matches!(value.value, Value::Empty) {
                let previous = entries.last().map(|(_, entry)| &entry.value.span);
                self.errors.extend(surprises::missing_value(&key.span, previous));
                value = Arc::new(Tree { span: key.span.clone(), value: Value::Empty });
            }
            if let Some(first) = entries.insert(identity(&key), Entry { key: key.clone(), value, layer: 0 }) {
                let line = self.source.text()[..first.key.span.start].matches('\n').count() + 1;
                let error = Diagnostic::error(&key.span, format!("the key `{key}` is given twice"));
                self.errors.push(error.hint(format!("it is first on line {line}: rename or remove one of them")));
            }
        }
    }

    fn collection(&self, start: &Span, end: &Span, value: Value) -> Arc<Tree> {
        Arc::new(Tree { span: self.source.span(start.start..end.end), value })
    }
}
