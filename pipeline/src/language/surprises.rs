//! Messages for the ways that YAML surprises people.

use std::sync::Arc;

use saphyr_parser::ScanError;

use super::expression::is_name_character;
use super::tree::{Tree, Value};
use crate::{Diagnostic, Source, Span};

/// Text that is copied from a web page has these for spaces.
pub(super) const NO_BREAK_SPACE: char = '\u{a0}';

pub(super) fn pasted_space(span: &Span) -> Diagnostic {
    Diagnostic::error(span, "this has a no-break space, which YAML does not take for a space")
        .hint("type its spaces again")
}

/// `at` is the byte where the parser stopped.
pub(super) fn syntax_error(source: &Source, at: usize, error: &ScanError) -> Diagnostic {
    if let Some(index) = source.text().lines().position(|line| line.starts_with("<<<<<<<")) {
        return Diagnostic::error(&source.line(index + 1), "a merge conflict starts here")
            .hint("keep the lines that you want, and remove the `<<<<<<<`, `=======` and `>>>>>>>` lines");
    }
    let at = at.min(source.text().trim_end().len().saturating_sub(1));
    let span = source.span(at..at + 1);
    let line = error.marker().line();
    let lines = [line, line + 1, line.saturating_sub(1)].map(|line| source.line(line));
    let uncommented =
        |line: &Span| source.span(line.start..line.start + line.text().find('#').unwrap_or(line.text().len()));
    if let Some(error) = lines.iter().find_map(|line| uncommented(line).check_encoding().err()) {
        return error;
    }
    if let Some(line) = lines.iter().find(|line| line.text().trim_start_matches(' ').starts_with('\t')) {
        return Diagnostic::error(line, "this line is indented with a tab").hint("YAML indents with spaces");
    }
    if let Some(line) = lines.iter().find(|line| line.text().contains(NO_BREAK_SPACE)) {
        return pasted_space(line);
    }
    if let Some(error) = colour_in_brackets(source, line) {
        return error;
    }
    if let Some(error) = tight_colon(&lines[0]).or_else(|| tight_colon(&lines[2])) {
        return error;
    }
    let hint = match error.info() {
        _ if source.text().lines().any(|line| line.starts_with("```")) => "remove the lines that start with ```",
        info if info.contains("mapping values") => "check the indentation, and quote any text that has `: ` in it",
        info if info.contains("flow") => "check that each `[` and `{` is closed, with commas between the values",
        info if info.contains("quoted") => "check that each quote is closed",
        _ => "check the indentation of this line and the one above",
    };
    Diagnostic::error(&span, format!("this is not valid YAML: {}", error.info())).hint(hint)
}

/// If the text starts as `key:value`, which YAML reads as one word.
fn tight_colon(span: &Span) -> Option<Diagnostic> {
    let (key, value) = span.text().trim_start().split_once(':')?;
    let is_key = !key.is_empty() && key != "builtin" && key.chars().all(is_name_character);
    (is_key && value.starts_with(|first: char| !first.is_whitespace()))
        .then(|| Diagnostic::error(span, "YAML needs a space after this colon").hint(format!("write `{key}: ...`")))
}

/// The comment takes the closing bracket with it, which the parser misses only on some later line.
fn colour_in_brackets(source: &Source, failed_at: usize) -> Option<Diagnostic> {
    let mut end = 0;
    let in_line = |line: &str| {
        end += line.len();
        let (before, _) = line
            .match_indices('#')
            .map(|(at, _)| line.split_at(at))
            .find(|(before, _)| !before.ends_with(['"', '\'']))?;
        let is_open = before.matches(['[', '{']).count() > before.matches([']', '}']).count();
        is_open.then(|| commented_colour(source, end - line.len() + before.len()))?
    };
    source.text().split_inclusive('\n').take(failed_at).find_map(in_line)
}

/// If a colour such as `#ff8800` is the next thing after the byte `from`, but for what introduces a value.
fn commented_colour(source: &Source, from: usize) -> Option<Diagnostic> {
    let rest = source.text()[from..].trim_start_matches([':', ' ']);
    let word = rest.split([' ', ',', '}', ']', '\r', '\n']).next()?;
    word.strip_prefix('#')
        .filter(|digits| digits.len() >= 3 && digits.chars().all(|digit| digit.is_ascii_hexdigit()))?;
    let at = source.text().len() - rest.len();
    let error = Diagnostic::error(&source.span(at..at + word.len()), "YAML reads this as a comment");
    Some(error.hint(format!("quote it: \"{word}\"")))
}

/// Whether two values are `1,5`, with nothing but the comma between their digits.
fn is_decimal_comma(before: &Span, after: &Span) -> bool {
    before.source.text().get(before.end..after.start) == Some(",")
        && before.text().ends_with(|last: char| last.is_ascii_digit())
        && after.text().starts_with(|first: char| first.is_ascii_digit())
}

/// Whether decimal commas could be why `tree` is a list of more than `wanted`, as `[0,1,5]` is for two.
pub(super) fn has_decimal_commas(tree: &Tree, wanted: usize) -> bool {
    let Value::List(items) = &tree.value else { return false };
    let tight = items.windows(2).filter(|pair| is_decimal_comma(&pair[0].span, &pair[1].span)).count();
    (wanted + 1..=wanted + tight).contains(&items.len())
}

fn split_number(before: &Span, after: &Span) -> Diagnostic {
    Diagnostic::error(&before.source.span(before.start..after.end), "a comma splits this number")
        .hint("write decimals with a point, as in `1.5`")
}

/// A key with no value is often the trace of a value that YAML took for something else.
pub(super) fn missing_value(key: &Span, previous: Option<&Span>) -> Option<Diagnostic> {
    let split = || previous.filter(|before| is_decimal_comma(before, key)).map(|before| split_number(before, key));
    commented_colour(&key.source, key.end).or_else(split).or_else(|| tight_colon(key))
}

pub(super) fn in_list(start: &Span, items: &[Arc<Tree>]) -> Option<Diagnostic> {
    let ends = std::iter::once(start.start).chain(items.iter().map(|item| item.span.end));
    let colour =
        items.iter().zip(ends).filter(|(item, _)| matches!(item.value, Value::Empty)).find_map(|(_, after)| {
            let rest = start.source.text()[after..].trim_start().trim_start_matches('-');
            commented_colour(&start.source, start.source.text().len() - rest.len())
        });
    // `[1,5]` and `[1,5,3]` are lists typed with no spaces, but `[0, 1,5]` has commas of two kinds.
    let tight: Vec<bool> = items.windows(2).map(|pair| is_decimal_comma(&pair[0].span, &pair[1].span)).collect();
    let is_spaced = |pair: &[Arc<Tree>]| start.source.text()[pair[0].span.end..].starts_with(", ");
    let is_mixed = items.windows(2).any(is_spaced) && !tight.windows(2).any(|pair| pair[0] && pair[1]);
    let split = tight.iter().position(|tight| *tight && is_mixed).map(|at| {
        split_number(&items[at].span, &items[at + 1].span).hint("if these are two values, put a space after the comma")
    });
    colour.or(split)
}
