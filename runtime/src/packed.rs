//! A game that `paddock pack` wrote: its program finds its files beside itself, and has nobody reading its output.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use etcetera::BaseStrategy;
use paddock_formats::game::{self, Game};

use crate::{Cli, describe, window};

/// In place of the advice to build, which is of no use to a player.
const REMEDY: &str = "copy or unzip the game's whole folder again";

/// Plays the game whose `data` folder is beside this program
#[derive(Parser)]
#[command(version)]
struct Command {
    /// Prints the licences of the code in this program
    #[arg(long)]
    licences: bool,
    /// For a game that has failed: a process can open its event loop only once
    #[arg(long, hide = true)]
    show_error: Option<String>,
    #[command(flatten)]
    cli: Cli,
}

/// The `main` of a packed game's program, which holds `licences`.
pub fn run_packed(licences: &str) -> ExitCode {
    #[cfg(windows)]
    // SAFETY: it takes no pointer. A windowed program has no console, and this gives it that of a shell that started it.
    unsafe {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
    let Command { licences: wants_licences, show_error, mut cli } = Command::parse();
    if wants_licences {
        // A reader that has gone, as `head` does, is no failure.
        let _ = std::io::Write::write_all(&mut std::io::stdout(), licences.as_bytes());
        return ExitCode::SUCCESS;
    }
    if let Some(text) = show_error {
        return if window::show_error(&program_name(), &text).is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    let is_unread = cli.is_interactive() && cli.proving_ground.is_none() && !std::io::stderr().is_terminal();
    let play = move || open(&mut cli).and_then(|()| crate::try_run(&mut cli));
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(play)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(anyhow!("the game has a fault of its own: {}", cause.unwrap_or("it panicked")))
    });
    outcome.unwrap_or_else(|error| {
        let text = explain(&error);
        eprintln!("error: {text}");
        if let Some(program) = std::env::current_exe().ok().filter(|_| is_unread) {
            // If this fails too, there is no way left to say so.
            let _ = std::process::Command::new(program).arg(format!("--show-error={text}")).status();
        }
        ExitCode::FAILURE
    })
}

pub(crate) fn explain(error: &anyhow::Error) -> String {
    match error.downcast_ref() {
        Some(paddock_net::Error::NoSuchLevel(_) | paddock_net::Error::Differs(_)) => {
            "the host has another version of the game, or another game: you both need the same one".to_owned()
        }
        _ => describe(error).replace(paddock_formats::REBUILD, REMEDY),
    }
}

fn open(cli: &mut Cli) -> Result<()> {
    let program = std::env::current_exe().context("cannot find the game's own folder")?;
    let data = cli.out.get_or_insert_with(|| paddock_files::real_path(&program).with_file_name(game::FOLDER));
    let path = data.join(game::FILE_NAME);
    let text = std::fs::read(&path).map_err(|cause| anyhow!("cannot read {}: {cause}: {REMEDY}", path.display()))?;
    let game: Game = paddock_formats::from_text(&text, &path)?;
    cli.packed_saves = Some(user_folder().unwrap_or(data.with_file_name("saves")).join(game.file_name()));
    cli.game = Some(game);
    Ok(())
}

fn user_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("paddock").join("games"))
}

/// It is named after the game, whose own files may be what is missing.
fn program_name() -> String {
    std::env::current_exe().ok().and_then(|path| Some(path.file_stem()?.display().to_string())).unwrap_or_default()
}
