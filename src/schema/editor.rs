//! The JSON Schema of a recipe as it is written, in draft 7.
//!
//! Any value may be `$name` or `null`, any number an expression, and any key left to a base. A value's forms are
//! listed in one `type` and not under `anyOf`, so that an editor reports the one wrong key and not each form in turn.

use serde_json::{Map, Value, json};

use super::KindOfRecipe;
use super::shape::{Key, Need, Shape, Word};
use super::wording::explanation;

/// The spellings that the decoder takes.
const BOOLEANS: [&str; 6] = ["true", "false", "yes", "no", "on", "off"];
const SUBSTITUTION: &str = r"\$[^\s\d$][^\s]*";

pub(super) fn schema(kinds: &[KindOfRecipe], settings: &Shape) -> Value {
    let mut writer = Writer::default();
    let header = writer.properties(&header_keys(kinds), "recipe");
    let bodies: Vec<Value> = kinds.iter().map(|kind| writer.body(kind, &header)).collect();
    let has_any =
        |keys: &[&str]| json!({ "anyOf": keys.iter().map(|key| json!({ "required": [key] })).collect::<Value>() });

    let mut first_keys = header.clone();
    first_keys.extend(writer.properties(settings.keys(), "settings"));
    let no_recipe = json!({
        "if": has_any(&settings.keys().map(|key| key.name.as_str()).collect::<Vec<_>>()),
        "then": writer.value(settings, "settings", false),
        "else": { "properties": first_keys, "required": ["kind"] },
    });
    // One file cannot show what its bases are, so then its keys need only be those of some one kind.
    let unknown = json!({ "if": has_any(&["extends", "abstract"]), "then": { "anyOf": bodies }, "else": no_recipe });
    let by_kind = kinds.iter().zip(&bodies).rev().fold(unknown, |otherwise, (kind, body)| {
        let has = |key: &str, pattern: &str| {
            json!({ "required": [key], "properties": { key: { "type": "string", "pattern": format!("^({pattern})$") } } })
        };
        let is_it = [has("kind", &in_any_case(&kind.name)), has("extends", &kind.builtins.join("|"))];
        json!({ "if": { "anyOf": is_it }, "then": body, "else": otherwise })
    });
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "A Paddock recipe, or paddock.yaml. `paddock schema` writes this file.",
        "type": "object",
        "allOf": [by_kind],
        "definitions": writer.definitions,
    })
}

fn key(name: &str, meaning: &str, shape: Shape) -> Key {
    Key { name: name.to_owned(), meaning: meaning.to_owned(), need: Need::Optional, shape }
}

fn named(value: Shape) -> Shape {
    Shape::Entries { key: Shape::Text.into(), value: value.into() }
}

fn header_keys(kinds: &[KindOfRecipe]) -> [Key; 5] {
    let names = kinds.iter().map(|kind| Word { name: kind.name.clone(), meaning: kind.meaning.clone() }).collect();
    let bases = Shape::Either(vec![Shape::Text, Shape::List { item: Shape::Text.into(), least: None, most: None }]);
    [
        key("kind", "What the recipe makes. One with `extends` may inherit it.", Shape::Words(names)),
        key("extends", "Recipes to start from. Maps merge by key, anything else replaces, and `null` deletes.", bases),
        key("abstract", "Marks a recipe that is only a base, and is not built.", Shape::Boolean),
        let_key(),
        key(
            "limits",
            "What each `let` may be: `range: [least, most]` or `one_of: [words]`, with a `why` for the message.",
            named(Shape::Anything),
        ),
    ]
}

fn let_key() -> Key {
    let meaning = "Names values for all that is inside this map. Use one in arithmetic, or whole as `$name`.";
    key("let", meaning, named(Shape::Anything))
}

fn if_key() -> Key {
    key("if", "Leaves this out unless a condition holds, such as `doors is 4` or `length > 4 m`.", Shape::Text)
}

fn repeat_key() -> Key {
    let meaning = "Makes numbered copies of this entry, in which `index` counts from 0 and `count` is their number. \
                   For a grid, name the counters: `{ row: 3, place: 8 }`.";
    let count = Shape::Number { measure: "whole number".to_owned(), unit: None };
    key("repeat", meaning, Shape::Either(vec![count.clone(), named(count)]))
}

/// JSON Schema's patterns take no flags.
fn in_any_case(word: &str) -> String {
    let either = |letter: char| match letter {
        'a'..='z' => format!("[{letter}{}]", letter.to_ascii_uppercase()),
        '+' => "[+]".to_owned(),
        _ => letter.to_string(),
    };
    word.chars().map(either).collect()
}

#[derive(Default)]
struct Writer {
    /// Each is named by the path of its first use.
    definitions: Map<String, Value>,
}

impl Writer {
    fn body(&mut self, kind: &KindOfRecipe, header: &Map<String, Value>) -> Value {
        let mut properties = header.clone();
        properties["extends"]["examples"] = kind.builtins.clone().into();
        properties.extend(self.properties(kind.body.keys(), &kind.name));
        self.define(&kind.name, json!({ "properties": properties, "additionalProperties": false }))
    }

    fn define(&mut self, path: &str, schema: Value) -> Value {
        let known = self.definitions.iter().find(|(_, known)| **known == schema).map(|(name, _)| name.clone());
        let name = known.unwrap_or_else(|| {
            assert!(self.definitions.insert(path.to_owned(), schema).is_none(), "`{path}` has two kinds of map");
            path.to_owned()
        });
        json!({ "$ref": format!("#/definitions/{name}") })
    }

    fn properties<'a>(&mut self, keys: impl IntoIterator<Item = &'a Key>, path: &str) -> Map<String, Value> {
        keys.into_iter().map(|key| (key.name.clone(), self.property(key, path))).collect()
    }

    fn property(&mut self, key: &Key, path: &str) -> Value {
        let mut schema = self.value(&key.shape, &format!("{path}.{}", key.name), false);
        let text = explanation(key);
        schema["description"] = text.replace("\n\n", "\n").into();
        schema["markdownDescription"] = text.into();
        if let (Some(default), Some(types)) = (literal_default(key), schema["type"].as_array_mut()) {
            // On completing a map's key, yaml-language-server would fill in each default inside it, and so override
            // what the recipe inherits. It passes over those whose first type is `null`, which is otherwise last.
            types.rotate_right(1);
            schema["default"] = default;
        }
        schema
    }

    /// `is_entry`: whether it is in a list or a map of named things, and so may `repeat`.
    fn value(&mut self, shape: &Shape, path: &str, is_entry: bool) -> Value {
        let forms = shape.forms();
        let has = |wanted: fn(&Shape) -> bool| forms.iter().any(|form| wanted(form));
        if has(|form| *form == Shape::Anything) {
            return json!({});
        }
        let is_map = |form: &Shape| matches!(form, Shape::Keys(_) | Shape::Entries { .. });
        let is_free = has(|form| matches!(form, Shape::Text | Shape::Number { .. }));
        let is_boolean = has(|form| *form == Shape::Boolean);
        // An editor starts a new line after a key whose first type is `object`.
        let only_map = forms.iter().all(|form| is_map(form));
        let types = [
            ("object", only_map),
            ("string", true),
            ("number", is_free),
            ("boolean", is_boolean || has(|form| *form == Shape::Text)),
            ("array", has(|form| matches!(form, Shape::List { .. } | Shape::Tuple(_)))),
            ("object", has(is_map) && !only_map),
            ("null", true),
        ];
        let mut schema = json!({ "type": types.iter().filter(|it| it.1).map(|it| it.0).collect::<Vec<_>>() });

        let (names, meanings): (Vec<&str>, Vec<&str>) = shape.words().map(|word| (&*word.name, &*word.meaning)).unzip();
        let spellings = if is_boolean { &BOOLEANS[..] } else { &names };
        let pattern = spellings.iter().map(|word| in_any_case(word) + "|").collect::<String>() + SUBSTITUTION;
        let pattern = format!("^({pattern})$");
        if !names.is_empty() {
            schema["anyOf"] = json!([{ "enum": names, "markdownEnumDescriptions": meanings }, { "pattern": pattern }]);
        } else if !is_free {
            schema["pattern"] = pattern.into();
            let expected = if is_boolean {
                "true, false"
            } else if only_map {
                "a map"
            } else {
                "a list"
            };
            schema["patternErrorMessage"] = format!("Expected {expected} or $name.").into();
        }
        let contents: Vec<Value> = forms.iter().filter_map(|form| self.contents(form, path, is_entry)).collect();
        if !contents.is_empty() {
            schema["allOf"] = contents.into();
        }
        schema
    }

    /// The keywords for what is inside a list or a map. They pass any value that is of another form.
    fn contents(&mut self, form: &Shape, path: &str, is_entry: bool) -> Option<Value> {
        Some(match form {
            Shape::List { item, least, most } => {
                let mut schema = json!({ "items": self.value(item, &format!("{path}.ITEM"), true) });
                for (keyword, count) in [("minItems", least), ("maxItems", most)] {
                    count.iter().for_each(|count| schema[keyword] = (*count).into());
                }
                schema
            }
            Shape::Tuple(parts) => {
                let items: Vec<Value> = parts.iter().map(|part| self.value(part, path, false)).collect();
                json!({ "items": items, "minItems": parts.len(), "maxItems": parts.len() })
            }
            Shape::Keys(keys) => {
                let mut properties = self.properties(keys, path);
                properties.extend(self.language_keys(is_entry));
                self.define(path, json!({ "properties": properties, "additionalProperties": false }))
            }
            // Every entry of these is a number or anything, so `let` needs no place of its own.
            Shape::Entries { value, .. } if [".let", ".repeat", ".limits"].iter().any(|end| path.ends_with(end)) => {
                json!({ "additionalProperties": self.value(value, path, false) })
            }
            Shape::Entries { value, .. } => json!({
                "properties": self.language_keys(is_entry),
                "additionalProperties": self.value(value, &format!("{path}.NAME"), true),
            }),
            _ => return None,
        })
    }

    /// `let` and `if` may be in any map, but are worth suggesting only beside `repeat`.
    fn language_keys(&mut self, is_entry: bool) -> Map<String, Value> {
        let keys = [let_key(), if_key()].into_iter().chain(is_entry.then(repeat_key));
        let define = |key: Key| {
            let mut schema = self.property(&key, "");
            if is_entry {
                return (key.name.clone(), self.define(&key.name, schema));
            }
            schema["doNotSuggest"] = true.into();
            (key.name.clone(), self.define(&format!("{}.hidden", key.name), schema))
        };
        keys.map(define).collect()
    }
}

/// A default that is one value in backticks, which a recipe could write to no effect.
fn literal_default(key: &Key) -> Option<Value> {
    let Need::Default(default) = &key.need else { return None };
    let text = default.strip_prefix('`')?.strip_suffix('`').filter(|text| !text.contains('`'))?;
    Some(serde_json::from_str(text).unwrap_or_else(|_| text.into()))
}
