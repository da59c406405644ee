//! The flags, output and exit status that all of Paddock's commands share.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::project::shown;
use crate::scene::Profile;
use crate::{Builtins, Diagnostic, Generator, Project, Result};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Project")]
#[non_exhaustive]
pub struct ProjectArgs {
    /// The folder of recipes [default: the nearest `recipes`, here or above]
    #[arg(long, global = true, value_name = "DIR")]
    pub recipes: Option<PathBuf>,
    /// Where generated files go [default: `out`, beside the recipes]
    #[arg(long, global = true, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Override a `let`, in every recipe that has it or, as RECIPE.NAME=VALUE, in one
    #[arg(long, global = true, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// Which engine the GLB files are for
    #[arg(long, global = true, value_enum, default_value_t)]
    pub profile: Profile,
    /// Print results as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Replace or delete files that are in the way, though Paddock did not write them or they have been edited
    #[arg(long, global = true)]
    pub force: bool,
}

impl ProjectArgs {
    /// The project that the flags or the current folder give. It is an error if there is none.
    pub fn open(&self, builtins: Builtins) -> Result<Project> {
        if self.recipes_folder().is_none() {
            let error = Diagnostic::failure("there is no `recipes` folder here or above");
            return Err(error.hint("pass `--recipes DIR`, or start a project with `paddock new DIR`").into());
        }
        self.open_with(builtins, &[])
    }

    /// The project, or the built-in recipes alone if there is none, with `overlays` as (name, text).
    pub fn open_with(&self, builtins: Builtins, overlays: &[(&str, String)]) -> Result<Project> {
        let recipes = self.recipes_folder();
        let beside =
            recipes.as_ref().and_then(|recipes| Some(std::path::absolute(recipes).ok()?.with_file_name("out")));
        let out = self.out.clone().or(beside).unwrap_or_else(|| "out".into());
        let mut project = match recipes {
            Some(recipes) => Project::open(recipes, out, builtins)?,
            None => Project::builtin(out, builtins),
        };
        project.set_profile(self.profile);
        project.set_force(self.force);
        overlays.iter().try_for_each(|(name, text)| project.overlay(name, text))?;
        self.set.iter().try_for_each(|setting| project.set(setting))?;
        Ok(project)
    }

    /// `--recipes`, or else the nearest `recipes`, here or above.
    pub fn recipes_folder(&self) -> Option<PathBuf> {
        let nearest =
            || std::env::current_dir().ok()?.ancestors().map(|up| up.join("recipes")).find(|dir| dir.is_dir());
        self.recipes.clone().or_else(nearest)
    }

    /// A generator's plain command: builds `names`, or everything, and says what it did.
    pub fn build(&self, builtins: Builtins, generators: &[Generator], names: &[String]) -> Result<()> {
        let project = self.open(builtins)?;
        let built = project.build(generators, names)?;
        built.warnings.print();
        self.print(&built, &format!("{}: {built}", shown(project.out())));
        Ok(())
    }

    /// Prints a command's result: `value` under `--json`, and otherwise `text`.
    pub fn print(&self, value: &impl serde::Serialize, text: &str) {
        let json = self.json.then(|| paddock_formats::json::to_text(value).ok()).flatten();
        // A reader that has gone, as `head` does, is no failure of ours.
        let _ = writeln!(std::io::stdout(), "{}", json.as_deref().unwrap_or(text).trim_end());
    }
}

/// Prints any errors, and gives the exit status: 0, or 1 for bad input or failure.
pub fn exit_code(result: Result<()>) -> ExitCode {
    let Err(diagnostics) = result else {
        return ExitCode::SUCCESS;
    };
    diagnostics.print();
    ExitCode::FAILURE
}
