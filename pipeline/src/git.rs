//! Files as a git revision has them, copied to a temporary folder. The repository and its index are only read.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};

use paddock_files::real_path;
use tempfile::TempDir;

use crate::{Builtins, Diagnostic, Project, Result, scratch, shown};

pub struct Revision {
    pub name: String,
    /// The top of the working tree.
    top: PathBuf,
    scratch: TempDir,
}

impl Revision {
    /// `folder` is any in the working tree. `other_way` is a hint for when git cannot help.
    pub fn open(folder: &Path, name: &str, other_way: &str) -> Result<Self> {
        let mut revision = Self { name: name.to_owned(), top: folder.to_owned(), scratch: scratch::folder()? };
        let top = revision.git(&["rev-parse", "--show-toplevel"], None).map_err(|cause| {
            Diagnostic::failure(format!("cannot find the git repository of {}: {cause}", shown(folder))).hint(other_way)
        })?;
        revision.top = real_path(Path::new(String::from_utf8_lossy(&top).trim_end_matches(['\r', '\n'])));
        let verify = ["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{tree}}")];
        let tree = revision.git(&verify, None).map_err(|_| {
            let hint = if name == "HEAD" {
                "make a first commit"
            } else {
                "name a branch, tag or commit that has been fetched"
            };
            Diagnostic::failure(format!("git has no revision `{name}`")).hint(hint).hint(other_way)
        })?;
        let tree = String::from_utf8_lossy(&tree);
        revision.git(&["read-tree", tree.trim()], None).map_err(|cause| revision.unreadable(&cause))?;
        Ok(revision)
    }

    /// Where the copy of a real path goes. The copies keep their whole paths, so `../..` leads from one to another.
    pub fn copy_of(&self, path: &Path) -> PathBuf {
        let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
        self.copies().join(names.collect::<PathBuf>())
    }

    fn original_of(&self, copy: &Path) -> Option<PathBuf> {
        let root = self.top.ancestors().last()?;
        Some(root.join(real_path(copy).strip_prefix(self.copies()).ok()?))
    }

    fn copies(&self) -> PathBuf {
        real_path(self.scratch.path()).join("files")
    }

    /// Copies a file or a whole folder, and says whether the revision has it.
    pub fn fetch(&self, path: &Path) -> Result<bool> {
        let Ok(within) = path.strip_prefix(&self.top) else { return Ok(false) };
        let within = for_git(&Path::new(".").join(within));
        let files = self.git(&["ls-files".as_ref(), "-z".as_ref(), "--".as_ref(), within.as_os_str()], None);
        let files = files.map_err(|cause| self.unreadable(&cause))?;
        let list = self.scratch.path().join("list");
        scratch::put(&list, &files)?;
        let mut prefix = OsString::from("--prefix=");
        prefix.extend([for_git(&self.copy_of(&self.top)).as_os_str(), "/".as_ref()]);
        // Unlike `git show`, this runs the repository's filters, such as LFS.
        let checkout = ["checkout-index".into(), "--force".into(), prefix, "-z".into(), "--stdin".into()];
        self.git(&checkout, Some(&list)).map_err(|cause| self.unreadable(&cause))?;
        Ok(!files.is_empty())
    }

    /// Does `work` with the project whose `recipes` have been fetched. The inner error is the project's own.
    ///
    /// Files outside that folder are fetched as the work asks for them, since a game's repository can be huge. One that
    /// git does not have is taken as it is now.
    pub fn with_project<T>(
        &self,
        recipes: &Path,
        out: &Path,
        builtins: &Builtins,
        work: impl Fn(&Project) -> Result<T>,
    ) -> Result<Result<(Project, T)>> {
        let mut tried = BTreeSet::new();
        loop {
            let project = match Project::open(self.copy_of(recipes), out, builtins.clone()) {
                Ok(project) => project,
                Err(errors) => return Ok(Err(errors)),
            };
            let errors = match work(&project) {
                Ok(done) => return Ok(Ok((project, done))),
                Err(errors) => errors,
            };
            let missing = project.sources().into_iter().filter(|path| !path.exists());
            let missing: Vec<_> =
                missing.filter_map(|path| self.original_of(&path)).filter(|path| tried.insert(path.clone())).collect();
            if missing.is_empty() {
                return Ok(Err(errors));
            }
            for path in missing {
                if !self.fetch(&path)?
                    && let Ok(bytes) = std::fs::read(&path)
                {
                    scratch::put(&self.copy_of(&path), &bytes)?;
                }
            }
        }
    }

    fn unreadable(&self, cause: &str) -> Diagnostic {
        Diagnostic::failure(format!("cannot read `{}` from git: {cause}", self.name))
    }

    fn git(&self, arguments: &[impl AsRef<OsStr>], input: Option<&Path>) -> Result<Vec<u8>, String> {
        let input = input.map(std::fs::File::open).transpose().map_err(|cause| cause.to_string())?;
        let mut git = Command::new("git");
        git.current_dir(&self.top).env("GIT_INDEX_FILE", self.scratch.path().join("index"));
        git.arg("--literal-pathspecs").args(arguments).stdin(input.map_or_else(Stdio::null, Stdio::from));
        let output = git.output().map_err(|cause| format!("cannot run git: {cause}"))?;
        if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
        }
    }
}

/// Git takes only `/` for the end of a folder's name, where it makes the folders of a prefix or matches a path.
fn for_git(path: &Path) -> OsString {
    if cfg!(windows) { path.to_string_lossy().replace('\\', "/").into() } else { path.into() }
}
