//! A change to a recipe, by key path. The game makes these, and knows nothing of the file that they go into.

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// From the top of the recipe down.
    pub key: Vec<String>,
    /// As YAML on one line: a scalar, or a list or a map that has to be given whole.
    pub value: String,
    /// Of a list or a map, the scalars that changed, by their paths within it. Items count from `0`. A recipe that
    /// has them all needs no other change.
    pub parts: Vec<(Vec<String>, String)>,
}

impl Edit {
    pub fn new(key: Vec<String>, value: String) -> Self {
        Self { key, value, parts: Vec::new() }
    }

    /// A key as YAML: in quotes, unless it is a plain word.
    pub fn written(key: &str) -> String {
        let is_word = !key.is_empty() && key.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if is_word { key.to_owned() } else { serde_json::Value::from(key).to_string() }
    }
}
