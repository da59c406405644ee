//! What a value may be, read from the schema that schemars derives for its type.

use serde_json::{Map, Value};

type Definitions = Map<String, Value>;

#[derive(Clone, PartialEq)]
pub(super) enum Shape {
    Anything,
    Text,
    Boolean,
    /// `measure` is a noun such as `length`, and `unit` is that of a bare number.
    Number {
        measure: String,
        unit: Option<String>,
    },
    Words(Vec<Word>),
    List {
        item: Box<Shape>,
        least: Option<u64>,
        most: Option<u64>,
    },
    Tuple(Vec<Shape>),
    Keys(Vec<Key>),
    /// A map whose keys are the author's: names if `key` is text, or else values.
    Entries {
        key: Box<Shape>,
        value: Box<Shape>,
    },
    Either(Vec<Shape>),
    /// A type with a `title`, which is explained once and then goes by that name.
    Term(Word, Box<Shape>),
}

#[derive(Clone, PartialEq)]
pub(super) struct Word {
    pub(super) name: String,
    pub(super) meaning: String,
}

#[derive(Clone, PartialEq)]
pub(super) struct Key {
    pub(super) name: String,
    pub(super) meaning: String,
    pub(super) need: Need,
    pub(super) shape: Shape,
}

#[derive(Clone, PartialEq)]
pub(super) enum Need {
    Required,
    Optional,
    /// With what holds if it is left out, as Markdown.
    Default(String),
    /// One of several keys that exclude each other.
    Variant,
}

fn list<'a>(schema: &'a Value, keyword: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    schema[keyword].as_array().into_iter().flatten()
}

fn description(schema: &Value) -> String {
    let text = schema["description"].as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    // A doc comment that is also a flag's help has no full stop.
    if text.is_empty() || text.ends_with('.') { text } else { text + "." }
}

impl Shape {
    pub(super) fn read(schema: &Value, definitions: &Definitions) -> Self {
        let shape = Self::untitled(schema, definitions);
        match schema["title"].as_str() {
            Some(name) => Self::Term(Word { name: name.to_owned(), meaning: description(schema) }, shape.into()),
            None => shape,
        }
    }

    fn untitled(schema: &Value, definitions: &Definitions) -> Self {
        let read = |schema: &Value| Self::read(schema, definitions);
        if let Some(name) = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
            return read(&definitions[name]);
        }
        if schema["oneOf"].is_array() || schema["enum"].is_array() {
            return Self::variants(schema, definitions);
        }
        if schema["x-keysOf"].is_array() {
            let halves: Vec<Self> = list(schema, "x-keysOf").map(read).collect();
            return Self::Keys(halves.iter().flat_map(Self::keys).cloned().collect());
        }
        // Any key may be `null`, so an `Option` says nothing more.
        let mut forms =
            list(schema, "anyOf").chain(list(schema, "allOf")).filter(|form| form["type"] != "null").peekable();
        if forms.peek().is_some() {
            return Self::either(forms.map(read));
        }
        let number = |plain: &str| Self::Number {
            measure: schema["x-measure"].as_str().and_then(|a| a.split_once(' ')).map_or(plain, |a| a.1).to_owned(),
            unit: schema["x-unit"].as_str().map(str::to_owned),
        };
        match list(schema, "type").next().unwrap_or(&schema["type"]).as_str() {
            Some("string") => Self::Text,
            Some("boolean") => Self::Boolean,
            Some("number") => number("number"),
            Some("integer") => number("whole number"),
            Some("array") if schema["prefixItems"].is_array() => {
                Self::Tuple(list(schema, "prefixItems").map(read).collect())
            }
            Some("array") => Self::List {
                item: read(&schema["items"]).into(),
                least: schema["minItems"].as_u64(),
                most: schema["maxItems"].as_u64(),
            },
            Some("object") => Self::map(schema, definitions),
            _ => Self::Anything,
        }
    }

    fn either(forms: impl Iterator<Item = Self>) -> Self {
        let mut distinct = Vec::new();
        for form in forms {
            if !distinct.contains(&form) {
                distinct.push(form);
            }
        }
        <[Self; 1]>::try_from(distinct).map_or_else(Self::Either, |[only]| only)
    }

    fn map(schema: &Value, definitions: &Definitions) -> Self {
        if schema["additionalProperties"].is_null() {
            let key = |(name, value): (&String, _)| {
                Key::read(name, value, list(schema, "required").any(|required| required == name), definitions)
            };
            return Self::Keys(schema["properties"].as_object().into_iter().flatten().map(key).collect());
        }
        let value = Self::read(&schema["additionalProperties"], definitions);
        match schema.get("propertyNames").map_or(Self::Text, |names| Self::read(names, definitions)) {
            Self::Words(words) => {
                let key = |Word { name, meaning }| Key { name, meaning, need: Need::Optional, shape: value.clone() };
                Self::Keys(words.into_iter().map(key).collect())
            }
            key => Self::Entries { key: key.into(), value: value.into() },
        }
    }

    /// An enum. The decoder takes any variant as a key, and as a bare word if nothing in it is required.
    fn variants(schema: &Value, definitions: &Definitions) -> Self {
        let mut keys = Vec::new();
        for variant in list(schema, "oneOf").chain([schema]) {
            let bare = list(variant, "enum").chain([&variant["const"]]).filter_map(Value::as_str);
            let keyed = variant["properties"].as_object().into_iter().flatten();
            let contents = bare
                .map(|name| (name, Self::Keys(Vec::new())))
                .chain(keyed.map(|(name, content)| (name.as_str(), Self::read(content, definitions))));
            let meaning = if std::ptr::eq(variant, schema) { String::new() } else { description(variant) };
            keys.extend(contents.map(|(name, shape)| Key {
                name: name.to_owned(),
                meaning: meaning.clone(),
                need: Need::Variant,
                shape,
            }));
        }
        let needs_nothing =
            |key: &&Key| matches!(&key.shape, Self::Keys(inner) if inner.iter().all(|key| key.need != Need::Required));
        let word = |key: &Key| Word { name: key.name.clone(), meaning: key.meaning.clone() };
        let words: Vec<Word> = keys.iter().filter(needs_nothing).map(word).collect();
        if !list(schema, "oneOf").any(|variant| variant["properties"].is_object()) {
            Self::Words(words)
        } else if words.is_empty() {
            Self::Keys(keys)
        } else {
            Self::Either(vec![Self::Words(words), Self::Keys(keys)])
        }
    }

    /// The ways to write it. None is an `Either` or a `Term`.
    pub(super) fn forms(&self) -> Vec<&Self> {
        match self {
            Self::Either(forms) => forms.iter().flat_map(Self::forms).collect(),
            Self::Term(_, shape) => shape.forms(),
            _ => vec![self],
        }
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &Word> {
        self.forms().into_iter().flat_map(|form| if let Self::Words(words) = form { &words[..] } else { &[] })
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &Key> {
        self.forms().into_iter().flat_map(|form| if let Self::Keys(keys) = form { &keys[..] } else { &[] })
    }

    /// The shapes directly inside it.
    pub(super) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::List { item: part, .. } | Self::Entries { value: part, .. } | Self::Term(_, part) => vec![part],
            Self::Tuple(parts) | Self::Either(parts) => parts.iter().collect(),
            Self::Keys(keys) => keys.iter().map(|key| &key.shape).collect(),
            Self::Anything | Self::Text | Self::Boolean | Self::Number { .. } | Self::Words(_) => Vec::new(),
        }
    }
}

impl Key {
    /// A field's doc comment may end in `Default: ...` or `Required.`, where its type cannot say.
    fn read(name: &str, schema: &Value, is_required: bool, definitions: &Definitions) -> Self {
        let text = description(schema);
        let (meaning, need) = match (text.split_once(" Default: "), text.strip_suffix(" Required."), &schema["default"])
        {
            (Some((meaning, default)), ..) => (meaning, Need::Default(default.trim_end_matches('.').to_owned())),
            (_, Some(meaning), _) => (meaning, Need::Required),
            (.., Value::String(word)) => (&*text, Need::Default(format!("`{word}`"))),
            (.., plain @ (Value::Bool(_) | Value::Number(_))) => (&*text, Need::Default(format!("`{plain}`"))),
            _ => (&*text, if is_required { Need::Required } else { Need::Optional }),
        };
        Self { name: name.to_owned(), meaning: meaning.to_owned(), need, shape: Shape::read(schema, definitions) }
    }
}
