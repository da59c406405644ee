//! What is wrong with a character's file.

use paddock_pipeline::gltf_file::Refusal;

/// A cause and the way out. The caller adds which file it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) cause: String,
    pub(crate) hint: String,
}

impl Fault {
    pub(crate) fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: hint.into() }
    }

    /// For a file that breaks the glTF specification.
    pub(crate) fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::new(
            format!("the file is damaged: {cause}"),
            "export it again; the Khronos glTF validator can tell you more",
        )
    }

    pub(crate) fn too_large(what: &str, limit: usize) -> Self {
        Self::new(format!("it has more than {limit} {what}"), "export the character alone, at the detail of a game")
    }
}

impl From<Refusal> for Fault {
    fn from(Refusal { cause, hint }: Refusal) -> Self {
        Self::new(cause, hint)
    }
}
