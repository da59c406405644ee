//! Comparing paths, and showing them.

use std::io;
use std::path::{Component, Path, PathBuf, Prefix};

use crate::Error;

/// A path as messages show it: from the current folder, where it is under it.
///
/// On Windows one may have been joined from both separators. It gets `\` if it starts at a drive, and otherwise `/`, as
/// recipes and every other system have it.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path);
    match (path.display().to_string(), path.is_absolute()) {
        (text, _) if !cfg!(windows) => text,
        (text, true) => text.replace('/', "\\"),
        (text, false) => text.replace('\\', "/"),
    }
}

/// The real path of something that exists.
///
/// Windows gives it as `\\?\C:\...`, which people do not know and git refuses, so it is put back in its usual form.
/// That is done to a long path too, so that it still starts with its folder's: the standard library adds the prefix
/// wherever the system needs it.
#[expect(clippy::disallowed_methods, reason = "this is what the others call")]
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    let mut parts = real.components();
    let Some(Component::Prefix(prefix)) = parts.next() else { return Ok(real) };
    let mut usual = match prefix.kind() {
        Prefix::VerbatimDisk(letter) => PathBuf::from(format!("{}:", char::from(letter))),
        Prefix::VerbatimUNC(server, share) => PathBuf::from(format!(r"\\{}\{}", server.display(), share.display())),
        _ => return Ok(real),
    };
    usual.extend(parts);
    Ok(usual)
}

/// With links and dots resolved, as far as the path exists.
pub fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    // A link to a file that is yet to be written.
    let target = std::fs::read_link(&path).ok().filter(|_| !path.exists());
    let path = target.map_or(path.clone(), |target| path.with_file_name(target));
    let resolved = |known: &Path| {
        let mut real = canonical(known).ok()?;
        for part in path.strip_prefix(known).ok()?.components() {
            match part {
                Component::ParentDir => drop(real.pop()),
                part => real.push(part),
            }
        }
        Some(real)
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone())
}

/// Refuses a name of another type than `extensions`, as that is more likely to be one of the user's inputs than a
/// place for the output. An empty extension allows a name with none, as long as no file has that name.
pub fn check_extension(path: &Path, extensions: &[&str]) -> Result<(), Error> {
    let real = real_path(path);
    let given = real.extension().unwrap_or_default();
    let is_right = extensions.iter().any(|right| given.eq_ignore_ascii_case(right));
    if (is_right && !(given.is_empty() && real.is_file())) || is_device(path) {
        return Ok(());
    }
    let usual = extensions.first().unwrap_or(&"");
    let cause = format!("the output is in {} format", usual.to_uppercase());
    Err(Error::refusal(path, cause, format!("end its name in `.{usual}`")))
}

/// Whether it is a device or a pipe, such as `/dev/null`. That has nothing to lose, and a rename would destroy it.
pub(crate) fn is_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}
