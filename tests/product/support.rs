//! Running the `paddock` command as a user would, in folders of the tests' own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

/// The checkout.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The command, in a folder with no project in or above it.
pub(crate) fn paddock() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_paddock"));
    command.current_dir(std::env::temp_dir()).env("NO_COLOR", "1");
    // A guest's identity is kept there, and must not be the real user's.
    let data = Path::new(env!("CARGO_TARGET_TMPDIR")).join("data");
    command.env("XDG_DATA_HOME", &data).env("APPDATA", data);
    command
}

/// Runs a command that must exit with `status`.
pub(crate) fn exits(command: &mut Command, status: i32) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{stdout}\n{stderr}");
    output
}

/// The stdout of a command that must succeed.
pub(crate) fn run(command: &mut Command) -> String {
    String::from_utf8_lossy(&exits(command, 0).stdout).into_owned()
}

/// The stderr of a command that must fail with status 1.
pub(crate) fn fails(command: &mut Command) -> String {
    String::from_utf8_lossy(&exits(command, 1).stderr).into_owned()
}

/// An `out/` with the whole demo in it. Tests only read it.
pub(crate) fn demo() -> &'static Path {
    static OUT: OnceLock<PathBuf> = OnceLock::new();
    OUT.get_or_init(|| {
        let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join("demo");
        run(paddock().args(["build", "--recipes"]).arg(root().join("recipes")).arg("--out").arg(&out));
        out
    })
}

/// Circuits, rigs and palettes that other people made. They are not part of the project.
pub(crate) fn corpus() -> PathBuf {
    std::env::var_os("PADDOCK_CORPUS").expect("set PADDOCK_CORPUS to the folder of real files").into()
}

/// A Python that has numpy, scipy and soundfile.
pub(crate) fn python() -> Command {
    let mut command = Command::new(std::env::var_os("PADDOCK_PYTHON").unwrap_or_else(|| "/usr/bin/python3".into()));
    command.env("PYTHONDONTWRITEBYTECODE", "1");
    command
}

/// Node, in the folder that has the npm packages.
pub(crate) fn node() -> Command {
    let mut command = Command::new("node");
    command.current_dir(root().join("tests"));
    command
}

/// Every file under `dir`, by its path from there with forward slashes, sorted.
pub(crate) fn files_under(dir: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(dir).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|entry| entry.path().strip_prefix(dir).unwrap().to_string_lossy().replace('\\', "/")).collect()
}

/// A folder that goes when the test ends.
pub(crate) struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of the demo's recipes.
    pub(crate) fn demo_copy() -> Self {
        let sandbox = Self::new();
        sandbox.copy_in(&root().join("recipes"), "recipes");
        sandbox
    }

    pub(crate) fn dir(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn copy_in(&self, from: &Path, to: &str) {
        for file in files_under(from) {
            self.write(&format!("{to}/{file}"), fs::read(from.join(&file)).unwrap());
        }
    }

    pub(crate) fn write(&self, file: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.dir().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.dir().join(file)).unwrap_or_else(|error| panic!("cannot read {file}: {error}"))
    }

    /// Replaces the first `from` in a file, which must have one.
    pub(crate) fn replace(&self, file: &str, from: &str, to: &str) {
        let text = self.read(file);
        assert!(text.contains(from), "{file} has no `{from}`");
        self.write(file, text.replacen(from, to, 1));
    }

    /// The command, run in this folder.
    pub(crate) fn paddock(&self) -> Command {
        let mut command = paddock();
        command.current_dir(self.dir());
        command
    }
}

/// A value for `PATH` that finds the command, and what is in `first`, before anything else.
#[cfg(unix)]
pub(crate) fn search_path(first: &[PathBuf]) -> std::ffi::OsString {
    let own = Path::new(env!("CARGO_BIN_EXE_paddock")).parent().map(Path::to_owned);
    let usual = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths(first.iter().cloned().chain(own).chain(std::env::split_paths(&usual))).unwrap()
}
