//! The Windows programs and libraries under Wine, beside their Linux twins, as `./dev windows` has built them.
//!
//! That also runs every crate's own tests under Wine. These are what needs both systems, or a screen.
#![cfg(target_os = "linux")]

mod commands;
#[path = "../product/desk.rs"]
#[allow(dead_code, reason = "it is the product tests' too")]
mod desk;
#[path = "../product/game.rs"]
mod game;
mod libraries;
mod playing;
#[path = "../product/support.rs"]
#[allow(dead_code, reason = "it is the product tests' too")]
mod support;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A file that was built for Windows.
fn built(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("x86_64-pc-windows-gnu").join("debug").join(name)
}

/// Where pictures are left, to be looked at.
fn kept(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("windows");
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

fn wine(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let wine = std::env::var("WINE").expect("run these tests with `./dev windows`");
    let mut command = Command::new("sh");
    command.args(["-c", &format!("exec {wine} \"$@\""), "wine"]).arg(program).current_dir(folder).env("NO_COLOR", "1");
    command
}

fn paddock_exe(folder: &Path) -> Command {
    wine(built("paddock.exe"), folder)
}

/// As Windows writes it.
fn on_drive_z(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', r"\")
}
