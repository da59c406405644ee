//! Writes the tuning panel's edits into a vehicle's recipe, and rebuilds.

use paddock_files::edit::Edit;
use paddock_files::{Claim, Writer};
use paddock_pipeline::{Diagnostic, ProjectArgs, Result, shown};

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
    let settings: Vec<_> = project.recipes().into_iter().flat_map(crate::deliveries::places).collect();
    let users = if edited.before.is_none() { project.use_own(vehicle, &settings)? } else { Vec::new() };
    let mut writer = Writer::default();
    for file in [&edited].into_iter().chain(&users) {
        writer.write(&file.path, &file.after, file.before.as_deref().map_or(Claim::New, Claim::Edit))?;
    }
    project.build(&GENERATORS, &[])?;
    let written = writer.commit();
    // This makes the deliveries or, if the files could not be written, takes the edits out of out/ again.
    let rebuilt = crate::build::build(flags, &[], &mut Default::default());
    written?;
    let (Ok(remarks) | Err(remarks)) = rebuilt.map(|report| report.built.warnings);
    remarks.print();
    let remark =
        remarks.iter().find(|each| !each.is_note()).map(|first| format!(", but the build says: {}", first.message()));
    let users: String = users.iter().map(|user| format!("; {} now uses it", shown(&user.path))).collect();
    Ok(format!("saved {}{users}{}", shown(&edited.path), remark.unwrap_or_default()))
}
