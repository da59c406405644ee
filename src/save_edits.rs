//! Writes edits into a recipe, from the game's tuning panel or an editor's handles, and rebuilds.

use paddock_files::edit::Edit;
use paddock_files::{Claim, Writer};
use paddock_pipeline::{Diagnostics, Edited, ProjectArgs, Result};

use crate::GENERATORS;
use crate::embedded::builtins;

/// Returns the recipe and then any others that had to change, with what the build said of them. The files change only
/// once the whole project has built with the edits.
pub(crate) fn save(flags: &ProjectArgs, recipe: &str, edits: &[Edit]) -> Result<(Vec<Edited>, Diagnostics)> {
    let mut project = flags.open(builtins())?;
    let mut files = vec![project.edit(recipe, edits)?];
    if files[0].before.is_none() {
        let settings: Vec<_> = project.recipes().into_iter().flat_map(crate::deliveries::places).collect();
        files.extend(project.use_own(recipe, &settings)?);
    }
    let mut writer = Writer::default();
    for file in &files {
        writer.write(&file.path, &file.after, file.before.as_deref().map_or(Claim::New, Claim::Edit))?;
    }
    project.build(&GENERATORS, &[])?;
    let written = writer.commit();
    // This makes the deliveries or, if the files could not be written, takes the edits out of out/ again.
    let rebuilt = crate::build::build(flags, &[], &mut Default::default());
    written?;
    let (Ok(remarks) | Err(remarks)) = rebuilt.map(|report| report.built.warnings);
    remarks.print();
    Ok((files, remarks))
}

/// Returns what to tell the player.
#[cfg(feature = "play")]
pub(crate) fn save_tuning(flags: &ProjectArgs, vehicle: &str, edits: &[Edit]) -> Result<String, String> {
    use paddock_pipeline::{Diagnostic, shown};

    let (files, remarks) = save(flags, vehicle, edits).map_err(|errors| {
        let errors: Vec<_> = errors.into_iter().filter(Diagnostic::is_error).collect();
        let details: Vec<_> = errors.iter().map(ToString::to_string).collect();
        format!("nothing is saved: {}\n{}", errors.first().map_or("", Diagnostic::message), details.join("\n\n"))
    })?;
    let remark =
        remarks.iter().find(|each| !each.is_note()).map(|first| format!(", but the build says: {}", first.message()));
    let users: String = files[1..].iter().map(|user| format!("; {} now uses it", shown(&user.path))).collect();
    Ok(format!("saved {}{users}{}", shown(&files[0].path), remark.unwrap_or_default()))
}
