//! Writes the tuning panel's edits into a vehicle's recipe, and rebuilds.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use paddock_formats::edit::Edit;
use paddock_pipeline::{Diagnostic, Edited, ProjectArgs, Result, shown};
use tempfile::NamedTempFile;

use crate::GENERATORS;
use crate::embedded::builtins;

/// Returns what to tell the player. The file changes only once the whole project has built with the edits.
pub(crate) fn save(flags: &ProjectArgs, vehicle: &str, edits: &[Edit]) -> Result<String, String> {
    try_save(flags, vehicle, edits).map_err(|errors| {
        let errors: Vec<_> = errors.into_iter().filter(Diagnostic::is_error).collect();
        let details: Vec<_> = errors.iter().map(ToString::to_string).collect();
        format!("nothing is saved: {}\n{}", errors.first().map_or("", Diagnostic::message), details.join("\n\n"))
    })
}

fn try_save(flags: &ProjectArgs, vehicle: &str, edits: &[Edit]) -> Result<String> {
    let mut project = flags.open(builtins())?;
    let edited = project.edit(vehicle, edits)?;
    let shown = shown(&edited.path);
    let unwritable = |cause: io::Error| Diagnostic::failure(format!("cannot write {shown}: {cause}"));
    // A link stays a link, and what it points at changes.
    let target = if edited.before.is_some() { fs::canonicalize(&edited.path) } else { Ok(edited.path.clone()) };
    let target = target.map_err(unwritable)?;
    let staged = stage(&edited, &target).map_err(unwritable)?;
    project.build(&GENERATORS, &[])?;
    let written = put_in_place(staged, &edited, &target);
    // This makes the deliveries or, if the file could not be written, takes the edits out of out/ again.
    let rebuilt = crate::build::build(flags, &[], &mut Default::default());
    written.map_err(unwritable)?;
    let (Ok(remarks) | Err(remarks)) = rebuilt.map(|report| report.built.warnings);
    remarks.print();
    let remark =
        remarks.iter().find(|each| !each.is_note()).map(|first| format!(", but the build says: {}", first.message()));
    Ok(format!("saved {shown}{}", remark.unwrap_or_default()))
}

/// Beside `target`, under a name that starts with a dot, which builds and watchers pass over.
fn stage(edited: &Edited, target: &Path) -> io::Result<NamedTempFile> {
    let permissions = edited.before.as_ref().map(|_| fs::metadata(target).map(|it| it.permissions())).transpose()?;
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    // Made as any file is, since a temporary one is private to its owner.
    let folder = target.parent().unwrap_or(Path::new("."));
    let mut staged = tempfile::Builder::new().prefix(".tuned").make_in(folder, |path| fs::File::create_new(path))?;
    staged.write_all(&edited.after)?;
    permissions.into_iter().try_for_each(|permissions| staged.as_file().set_permissions(permissions))?;
    staged.as_file().sync_all().map(|()| staged)
}

fn put_in_place(staged: NamedTempFile, edited: &Edited, target: &Path) -> io::Result<()> {
    match &edited.before {
        None => staged.persist_noclobber(target)?,
        Some(before) if fs::read(target)? == *before => staged.persist(target)?,
        Some(_) => return Err(io::Error::other("it changed during the save")),
    };
    Ok(())
}
