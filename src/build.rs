//! `paddock build` and `paddock check`: `out/`, and then the deliveries.

use std::collections::BTreeSet;
use std::path::PathBuf;

use paddock_formats::{Out, manifest};
use paddock_pipeline::{Built, ProjectArgs, Result, shown};
use serde::Serialize;

use crate::GENERATORS;
use crate::deliveries::{Delivered, Deliveries};
use crate::embedded::builtins;

pub(crate) const EXAMPLES: &str = "\
Examples:
  paddock build
  paddock build car --set beltline=92cm
  paddock build --profile godot --out godot_assets";

#[derive(Serialize)]
pub(crate) struct Report {
    #[serde(skip)]
    out: String,
    #[serde(flatten)]
    pub(crate) built: Built,
    /// The files outside `out/` that were written or removed.
    pub(crate) delivered: Vec<String>,
    /// Every file that the build keeps current, changed or not.
    #[serde(skip)]
    pub(crate) outputs: BTreeSet<PathBuf>,
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.out, self.built)?;
        match &self.delivered[..] {
            [] => Ok(()),
            [file] => write!(f, "; delivered {file}"),
            files => write!(f, "; delivered {} files", files.len()),
        }
    }
}

pub(crate) fn run(flags: &ProjectArgs, names: &[String]) -> Result<()> {
    let report = build(flags, names, &mut BTreeSet::new())?;
    report.built.warnings.print();
    flags.print(&report, &report.to_string());
    Ok(())
}

/// `sources` gains every file that was read or looked for, even if the build fails.
pub(crate) fn build(flags: &ProjectArgs, names: &[String], sources: &mut BTreeSet<PathBuf>) -> Result<Report> {
    let project = flags.open(builtins())?;
    let deliveries = if names.is_empty() { Deliveries::of(&project, flags)? } else { None };
    let built = project.build(&GENERATORS, names);
    sources.extend(project.sources());
    let mut built = built?;
    let delivered = match deliveries {
        Some(deliveries) => deliveries.deliver(sources, &mut built.warnings)?,
        None => Delivered::default(),
    };
    let listed: Vec<String> =
        Out::open(project.out()).map(|out| out.manifest().files.keys().cloned().collect()).unwrap_or_default();
    let in_out = listed.iter().map(String::as_str).chain([manifest::FILE_NAME]).map(|file| project.out().join(file));
    let outputs = in_out.chain(delivered.all).collect();
    Ok(Report { out: shown(project.out()), built, delivered: delivered.changed, outputs })
}

/// Whether all is current.
pub(crate) fn check(flags: &ProjectArgs) -> Result<bool> {
    let project = flags.open(builtins())?;
    let deliveries = Deliveries::of(&project, flags)?;
    let (stale, mut warnings) = project.check(&GENERATORS)?;
    let undelivered = deliveries.map(|deliveries| deliveries.stale(&mut warnings)).transpose()?.unwrap_or_default();
    warnings.print();
    let out = shown(project.out());
    let lists = [(format!("files in {out}"), &stale), ("delivered files".to_owned(), &undelivered)];
    let complaints: Vec<String> = lists
        .iter()
        .filter(|(_, files)| !files.is_empty())
        .map(|(what, files)| {
            format!("These {what} are not what the recipes give. Run `paddock build`.\n  {}", files.join("\n  "))
        })
        .collect();
    let mut text =
        if complaints.is_empty() { format!("{out} is what the recipes give") } else { complaints.join("\n") };
    if let Ok(built) = Out::open(project.out())
        && stale.iter().any(|file| !built.manifest().files.contains_key(file) && built.dir().join(file).exists())
    {
        text += "\nA build removes only what it wrote in this folder, so delete any of them that it leaves.";
    }
    flags.print(&serde_json::json!({ "stale": stale, "stale_deliveries": undelivered }), &text);
    Ok(complaints.is_empty())
}
