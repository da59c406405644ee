//! Where two trees of values differ, be they recipes or baked data.

use serde_json::Value;

use super::fact::Fact;

/// Characters of one value that are shown.
const LONGEST: usize = 70;

/// A fact for each value that differs, named by its path.
pub(super) fn differences(old: &Value, new: &Value) -> Vec<Fact> {
    let mut facts = Vec::new();
    walk("", [old, new], &mut facts);
    facts
}

fn walk(path: &str, [old, new]: [&Value; 2], facts: &mut Vec<Fact>) {
    let within = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    match (old, new) {
        _ if old == new => {}
        (Value::Object(_), Value::Object(_)) => {
            keys([old, new]).for_each(|key| walk(&within(key), [&old[key], &new[key]], facts));
        }
        (Value::Array(before), Value::Array(after)) if [old, new].iter().any(|list| is_long(list)) => {
            if before.len() != after.len() {
                return facts.push(Fact::changed(path, [before, after].map(|list| format!("{} items", list.len()))));
            }
            for (number, (old, new)) in (1..).zip(before.iter().zip(after)) {
                walk(&within(&number.to_string()), [old, new], facts);
            }
        }
        (Value::Null, Value::Object(_)) if is_long(new) => facts.push(Fact::said(format!("{path} added"))),
        (Value::Object(_), Value::Null) if is_long(old) => facts.push(Fact::said(format!("{path} removed"))),
        _ => facts.push(Fact::changed(path, excerpts([old, new].map(written)))),
    }
}

/// Those of either map, in the new one's order.
pub(super) fn keys<'a>([old, new]: [&'a Value; 2]) -> impl Iterator<Item = &'a str> {
    let of = |map: &'a Value| map.as_object().into_iter().flat_map(|map| map.keys().map(String::as_str));
    of(new).chain(of(old).filter(move |key| new.get(key).is_none()))
}

fn is_long(value: &Value) -> bool {
    written(value).len() > LONGEST
}

/// As a recipe would have it on one line.
fn written(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(written).collect::<Vec<_>>().join(", ")),
        Value::Object(map) => {
            format!(
                "{{ {} }}",
                map.iter().map(|(key, value)| format!("{key}: {}", written(value))).collect::<Vec<_>>().join(", ")
            )
        }
        other => other.to_string(),
    }
}

/// Long texts are cut to where they first differ.
fn excerpts(texts: [String; 2]) -> [String; 2] {
    if texts.iter().all(|text| text.chars().count() <= LONGEST) {
        return texts;
    }
    let shared = texts[0].chars().zip(texts[1].chars()).take_while(|(old, new)| old == new).count();
    let skipped = shared.saturating_sub(LONGEST / 3);
    texts.map(|text| {
        let dots = |is_cut: bool| if is_cut { "..." } else { "" };
        let kept: String = text.chars().skip(skipped).take(LONGEST).collect();
        format!("{}{kept}{}", dots(skipped > 0), dots(text.chars().count() > skipped + LONGEST))
    })
}

#[test]
fn each_difference_is_named_by_its_path_and_long_text_is_cut_where_it_differs() {
    let sign = |end: &str| format!("{}{end}", "é".repeat(100));
    let old = serde_json::json!({ "a": { "b": [1, 2], "same": 1 }, "gone": "x", "sign": sign("old") });
    let new = serde_json::json!({ "a": { "same": 1, "b": [1, 3] }, "sign": sign("new") });
    let phrases: Vec<_> = differences(&old, &new).iter().map(|fact| fact.phrase(str::to_owned, "->")).collect();
    let lead = "é".repeat(23);
    assert_eq!(phrases, ["a.b [1, 2] -> [1, 3]", &format!("sign ...{lead}old -> ...{lead}new"), "gone x -> none"]);
}
