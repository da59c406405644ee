//! What is wrong with a file.

/// A cause and the way out. The caller adds which file it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub cause: String,
    pub hint: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: hint.into() }
    }

    /// For a file that breaks the glTF specification.
    pub fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::new(
            format!("the file is damaged: {cause}"),
            "export it again; the Khronos glTF validator can tell you more",
        )
    }

    pub fn too_large(what: &str, limit: usize) -> Self {
        Self::new(format!("it has more than {limit} {what}"), "export the model alone, at the detail of a game")
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Fault {}
