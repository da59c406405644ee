//! `git.exe` for tests under Wine, where Git for Windows is not at hand. It passes the command to the machine's own git.
//!
//! As Git for Windows does, it refuses a `\\?\` path, and prints a folder as `Z:/...`. Wine can start a Linux program
//! but cannot wait for one or give it a pipe, so the two talk through files.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};
use std::{env, fs};

/// A word of the shell's. Drive Z is Wine's name for `/`.
fn quoted(text: &str) -> String {
    let text = if text.contains(r"Z:\") { text.replace('\\', "/") } else { text.to_owned() };
    format!("'{}'", text.replace("Z:/", "/").replace('\'', r"'\''"))
}

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let settings: Vec<_> = env::vars().filter(|(name, _)| name.starts_with("GIT_")).collect();
    let mut texts = arguments.iter().chain(settings.iter().map(|(_, value)| value));
    if let Some(verbatim) = texts.find(|text| text.replace('\\', "/").contains("//?/")) {
        eprintln!("fatal: Invalid path '{verbatim}'");
        return Ok(ExitCode::from(128));
    }
    let folder = tempfile::tempdir()?;
    let file = |name: &str| folder.path().join(name);
    let word = |path: &Path| quoted(&path.to_string_lossy());
    let mut input = Vec::new();
    if arguments.iter().any(|argument| argument == "--stdin") {
        io::stdin().read_to_end(&mut input)?;
    }
    fs::write(file("in"), input)?;
    let words: Vec<_> = settings.iter().map(|(name, value)| format!("{name}={}", quoted(value))).collect();
    let words = [words, vec!["git".to_owned()], arguments.iter().map(|it| quoted(it)).collect()].concat().join(" ");
    let (here, there) = (word(&env::current_dir()?), word(folder.path()));
    let script =
        format!("PATH=/usr/bin:/bin; cd {there}; (cd {here} && {words}) <in >out 2>err; echo $? >new; mv new status");
    fs::write(file("run"), script)?;
    drop(Command::new(r"Z:\bin\sh").arg("-c").arg(format!(". {}", word(&file("run")))).spawn()?);

    let start = Instant::now();
    while !file("status").exists() && start.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(10));
    }
    let (status, out) = (fs::read_to_string(file("status"))?, fs::read(file("out"))?);
    let is_folder = arguments.iter().any(|argument| argument == "--show-toplevel") && !out.is_empty();
    io::stdout().write_all(&[if is_folder { &b"Z:"[..] } else { b"" }, &out].concat())?;
    io::stderr().write_all(&fs::read(file("err"))?)?;
    Ok(ExitCode::from(status.trim().parse::<u8>().map_err(io::Error::other)?))
}
