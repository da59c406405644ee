//! The program that a packed game is started by: `paddock-player`, of any platform.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use paddock_pipeline::{Diagnostic, Result, shown};

const NAME: &str = "paddock-player";
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// In bytes. One with all its debugging information is under half of it.
const LARGEST: u64 = 2 << 30;

pub(super) struct Player {
    pub(super) path: PathBuf,
    pub(super) program: Vec<u8>,
    pub(super) licences: String,
    pub(super) is_for_windows: bool,
}

impl Player {
    /// The one at `path` or in that folder, or else the one beside this program.
    pub(super) fn read(path: Option<&Path>) -> Result<Self> {
        let path = match path {
            Some(folder) if folder.is_dir() => {
                Some(folder.join(format!("{NAME}.exe"))).filter(|it| it.exists()).unwrap_or(folder.join(NAME))
            }
            Some(file) => file.to_owned(),
            None => crate::this_program()?.with_file_name(format!("{NAME}{EXE_SUFFIX}")),
        };
        let refusal = |cause: &str| {
            let release = if path.with_file_name("").ends_with("release") { " --release" } else { "" };
            Diagnostic::failure(format!("cannot pack with the player {}: {cause}", shown(&path))).hint(format!(
                "`{NAME}` is beside `paddock` in each platform's archive of release {VERSION}. In Paddock's source, \
                `cargo build --locked{release} --bin {NAME}` builds it, and `--player FILE` names it"
            ))
        };
        let found = path.metadata().map_err(|cause| refusal(&cause.to_string()))?;
        if !found.is_file() || found.len() > LARGEST {
            return Err(refusal("it is not Paddock's player").into());
        }
        let mut program = std::fs::read(&path).map_err(|cause| refusal(&cause.to_string()))?;
        let is_for_windows = program.starts_with(b"MZ");
        // ELF, Mach-O, and Mach-O for several processors. An archive that holds a player has its imprint too.
        let is_program = is_for_windows
            || [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"].iter().any(|magic| program.starts_with(*magic));
        let licences = match imprint(&program).filter(|_| is_program) {
            None => return Err(refusal("it is not Paddock's player").into()),
            Some((VERSION, "")) => return Err(refusal("it was built without the list of its licences").into()),
            Some((VERSION, licences)) => licences.to_owned(),
            Some((other, _)) => return Err(refusal(&format!("it is of Paddock {other}, and this is {VERSION}")).into()),
        };
        if is_for_windows {
            open_no_console(&mut program).ok_or_else(|| refusal("its header is damaged"))?;
        }
        Ok(Self { path, program, licences, is_for_windows })
    }
}

/// The version and the licences that `src/bin/paddock-player.rs` holds.
fn imprint(program: &[u8]) -> Option<(&str, &str)> {
    let mark = b"\0Paddock player ";
    memchr::memmem::find_iter(program, mark).find_map(|at| {
        let rest = &program[at + mark.len()..];
        let (version, licences) = str::from_utf8(&rest[..memchr::memchr(0, rest)?]).ok()?.split_once('\n')?;
        // `paddock` itself has the mark too, for this search.
        version.starts_with(|first: char| first.is_ascii_digit()).then_some((version, licences))
    })
}

/// Marks a Windows program as one with windows, so that a double click opens no console beside it. The offsets are
/// from Microsoft's "PE Format".
fn open_no_console(program: &mut [u8]) -> Option<()> {
    const WINDOWS_GUI: u16 = 2;
    let signature = u32::from_le_bytes(*program.get(0x3c..)?.first_chunk()?) as usize;
    let header = program.get_mut(signature..)?.get_mut(..96).filter(|header| header.starts_with(b"PE\0\0"))?;
    let optional = &mut header[24..];
    // The checksum would now be wrong. Zero stands for none, which only a driver may not have.
    optional[64..68].fill(0);
    optional[68..70].copy_from_slice(&WINDOWS_GUI.to_le_bytes());
    Some(())
}
