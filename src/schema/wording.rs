//! Shapes and keys in words, as Markdown.

use super::shape::{Key, Need, Shape, Word};

/// Such as `length (m)` or `[point (m), …]`. `link` may dress the label of a term or of a map of keys.
pub(super) fn label(shape: &Shape, link: &dyn Fn(&Shape, &str) -> String) -> String {
    let inner = |shape: &Shape| label(shape, link);
    let joined = |parts: &[Shape], separator: &str| parts.iter().map(inner).collect::<Vec<_>>().join(separator);
    let with_unit = |noun: String| sole_unit(shape).map_or(noun.clone(), |unit| format!("{noun} (`{unit}`)"));
    match shape {
        Shape::Anything => "anything".to_owned(),
        Shape::Text => "text".to_owned(),
        Shape::Boolean => "`true` or `false`".to_owned(),
        Shape::Number { measure, .. } => with_unit(measure.clone()),
        Shape::Words(words) => words.iter().map(|word| format!("`{}`", word.name)).collect::<Vec<_>>().join(", "),
        Shape::List { item, least: Some(least), most: Some(most) } if least == most => {
            format!("[{}]", vec![inner(item); *least as usize].join(", "))
        }
        Shape::List { item, .. } => format!("[{}, …]", inner(item)),
        Shape::Tuple(parts) => format!("[{}]", joined(parts, ", ")),
        Shape::Keys(keys) if keys.is_empty() => "`{}`".to_owned(),
        Shape::Keys(_) => link(shape, "map"),
        Shape::Entries { key, value } if **key == Shape::Text => format!("{{ NAME: {} }}", inner(value)),
        Shape::Entries { key, value } => format!("{{ {}: {} }}", inner(key), inner(value)),
        Shape::Either(forms) => match &forms[..] {
            [one, Shape::List { item, least: None, .. }] if *one == **item => format!("{}, or a list", inner(one)),
            _ => joined(forms, " or "),
        },
        Shape::Term(term, _) => with_unit(link(shape, &term.name)),
    }
}

/// The unit of every number in it, if they share one.
fn sole_unit(shape: &Shape) -> Option<&str> {
    if let Shape::Number { unit, .. } = shape {
        return unit.as_deref();
    }
    let units: Vec<_> = shape.parts().into_iter().map(sole_unit).collect();
    units.first().copied().flatten().filter(|first| units.iter().all(|unit| *unit == Some(first)))
}

/// What an editor shows for a key.
pub(super) fn explanation(key: &Key) -> String {
    let need = match &key.need {
        Need::Required => " Required.".to_owned(),
        Need::Default(default) => format!(" Default: {default}."),
        Need::Optional | Need::Variant => String::new(),
    };
    let takes = format!("Value: {}.{need}", label(&key.shape, &|_, label| label.to_owned()));
    let mut terms: Vec<_> = terms(&key.shape).iter().map(|term| format!("*{}*: {}", term.name, term.meaning)).collect();
    terms.dedup();
    [key.meaning.clone(), takes].into_iter().chain(terms).collect::<Vec<_>>().join("\n\n")
}

/// Those that its label names.
fn terms(shape: &Shape) -> Vec<&Word> {
    match shape {
        Shape::Term(term, _) => vec![term],
        Shape::Keys(_) => Vec::new(),
        _ => shape.parts().into_iter().flat_map(terms).collect(),
    }
}
