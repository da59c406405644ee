//! Turned knobs as edits, and edits as the lines of a recipe.

use indexmap::IndexMap;
use paddock_files::edit::Edit;

use super::knob::{Knob, Within};

pub(super) fn edits(knobs: &[Knob]) -> Vec<Edit> {
    let sharing = knobs.chunk_by(|a, b| a.key == b.key);
    sharing.filter(|knobs| knobs.iter().any(|knob| knob.turned)).map(edit).collect()
}

/// `knobs` are all that share one key.
fn edit(knobs: &[Knob]) -> Edit {
    let (mut members, mut parts) = (Vec::new(), Vec::new());
    for knob in knobs {
        let text = knob.unit.text(knob.value);
        let (member, path) = match &knob.within {
            None => return Edit::new(knob.key.clone(), text),
            Some(Within::Item(index)) => (text.clone(), vec![index.to_string()]),
            Some(Within::Point(index, at)) => (format!("[{at}, {text}]"), vec![index.to_string(), "1".to_owned()]),
            Some(Within::Field(field)) => (format!("{field}: {text}"), vec![(*field).to_owned()]),
        };
        members.push(member);
        parts.extend(knob.turned.then_some((path, text)));
    }
    let whole = match knobs[0].within {
        Some(Within::Field(_)) => format!("{{ {} }}", members.join(", ")),
        _ => format!("[{}]", members.join(", ")),
    };
    let mut edit = Edit::new(knobs[0].key.clone(), whole);
    edit.parts = parts;
    edit
}

pub(super) fn of(edits: &[Edit]) -> String {
    let mut lines = Vec::new();
    nest(&edits.iter().collect::<Vec<_>>(), 0, &mut lines);
    lines.join("\n")
}

/// `edits` share their first `depth` keys.
fn nest(edits: &[&Edit], depth: usize, lines: &mut Vec<String>) {
    let mut by_key: IndexMap<&str, Vec<&Edit>> = IndexMap::new();
    edits.iter().for_each(|edit| by_key.entry(&edit.key[depth]).or_default().push(edit));
    for (key, edits) in by_key {
        let start = format!("{}{}:", "  ".repeat(depth), Edit::written(key));
        if edits[0].key.len() == depth + 1 {
            lines.push(format!("{start} {}", edits[0].value));
        } else {
            lines.push(start);
            nest(&edits, depth + 1, lines);
        }
    }
}
