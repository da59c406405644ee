use std::path::PathBuf;

/// The remedy that each message ends with.
pub const REBUILD: &str = "run `paddock build` (in Paddock's checkout: `cargo run -- build`)";

/// Why something in `out/` could not be loaded. Each message says what to run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{} has not been built, or its build was interrupted: {REBUILD}", dir.display())]
    NotBuilt { dir: PathBuf },
    #[error("{} is not part of the last build: check the name, or {REBUILD}", path.display())]
    Missing { path: PathBuf },
    #[error("cannot read {}: {source}: {REBUILD}", path.display())]
    Unreadable { path: PathBuf, source: std::io::Error },
    #[error("{} is damaged ({cause}): {REBUILD}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "{} has format version {version}, and this Paddock reads up to {}: upgrade Paddock, or {REBUILD}",
        path.display(),
        crate::VERSION
    )]
    Newer { path: PathBuf, version: u32 },
}
