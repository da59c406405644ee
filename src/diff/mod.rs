//! `paddock diff`: what a change does, in the content's own terms.

mod change;
mod fact;
mod figures;
mod html;
mod lap;
mod line;
mod markdown;
mod members;
mod model;
mod photograph;
mod side;
mod sound;
mod values;

use std::path::{Path, PathBuf};

use paddock_files::{Claim, Writer};
use paddock_pipeline::git::Revision;
use paddock_pipeline::{ProjectArgs, Result};
use serde::Serialize;

use self::change::Change;
use self::side::Side;
use crate::embedded::builtins;

const PAGE: Claim = Claim::Named(&["html", "htm", ""]);

const EXAMPLES: &str = "\
Examples:
  paddock diff
  paddock diff main --markdown --html review.html
  paddock diff --set car.beltline=92cm
  paddock diff --old before/out --out after/out";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("force", |flag| flag.hide(true)))]
pub(crate) struct Args {
    /// The git revision to compare the working tree with [default: HEAD]
    #[arg(value_name = "REV")]
    revision: Option<String>,
    /// Compare with this built folder instead. With --out too, the two folders are compared as they are
    #[arg(long, value_name = "DIR", conflicts_with = "revision")]
    old: Option<PathBuf>,
    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Also write one page with before and after pictures, drawings, spectrograms and sound
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Serialize)]
struct Review {
    old: String,
    new: String,
    changes: Vec<Change>,
    /// What limits the comparison.
    notes: Vec<String>,
}

impl Review {
    fn headline(&self) -> String {
        match self.changes.iter().map(|change| change.names.len()).sum::<usize>() {
            0 => "No asset differs".to_owned(),
            1 => "1 asset differs".to_owned(),
            count => format!("{count} assets differ"),
        }
    }

    fn text(&self) -> String {
        let lines: Vec<String> = self.changes.iter().map(Change::line).collect();
        if lines.is_empty() { format!("{} from {}", self.headline(), self.old) } else { lines.join("\n") }
    }
}

/// Whether the two sides are the same.
pub(crate) fn run(arguments: &Args) -> Result<bool> {
    let writer = Writer::default();
    arguments.html.iter().try_for_each(|path| writer.check(path, PAGE))?;
    let [old, new] = sides(arguments)?;
    let mut review = Review {
        changes: change::between(&old, &new),
        notes: old.notes.iter().chain(&new.notes).cloned().collect(),
        old: old.label.clone(),
        new: new.label.clone(),
    };
    new.warn_of(review.changes.iter().flat_map(|change| &change.names));
    if let Some(path) = &arguments.html {
        let page = html::page(&mut review, [&old, &new]);
        writer.save(path, page.as_bytes(), PAGE)?;
    }
    review.notes.iter().for_each(|note| eprintln!("note: {note}"));
    arguments.project.print(&review, &if arguments.markdown { markdown::comment(&review) } else { review.text() });
    Ok(review.changes.is_empty())
}

fn sides(arguments: &Args) -> Result<[Side; 2]> {
    let flags = &arguments.project;
    if let Some(old) = &arguments.old {
        let old = Side::folder(old)?;
        let new = match &flags.out {
            Some(out) if flags.recipes.is_none() => Side::folder(out)?,
            None if flags.recipes_folder().is_none() => Side::folder(Path::new("out"))?,
            _ => Side::working_tree(flags.open(builtins())?)?,
        };
        return Ok([old, new]);
    }
    let project = flags.open(builtins())?;
    let (recipes, out) = (project.recipes().unwrap_or(Path::new(".")).to_owned(), project.out().to_owned());
    let other_way = "`--old DIR` compares with a built folder, and needs no git";
    let revision = Revision::open(&recipes, arguments.revision.as_deref().unwrap_or("HEAD"), other_way)?;
    let new = Side::working_tree(project)?;
    Ok([Side::revision(revision, &recipes, &out, &new)?, new])
}
