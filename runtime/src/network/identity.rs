//! The identity that a guest joins with, and the files that make it the same next time.
//!
//! It is a hash of the user's secret, the project's own random number, and the `--name` or else which copy of the game
//! this is. So one machine can hold any number of players.

use std::fs::{File, TryLockError};
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use paddock_files::{Claim, Writer};
use paddock_net::{Identity, Name, random_secret};

use crate::Cli;
use crate::save::{key_from_text, key_to_text};

/// How long a copy of the game that has just been killed is given to let go of its lock.
const DYING_TIME: Duration = Duration::from_millis(100);

pub(super) struct Credentials {
    pub(super) identity: Identity,
    /// Held, so that the next copy of the game with no `--name` is another player.
    _lock: Option<File>,
}

impl Credentials {
    /// An identity for this game alone.
    pub(super) fn passing(name: Option<Name>) -> Self {
        Self { identity: Identity::random(name), _lock: None }
    }

    /// Makes its files on first use. `None` if the user has no folder to keep them in.
    pub(super) fn lasting(cli: &Cli, name: Option<Name>) -> Result<Option<Self>> {
        let Ok(folders) = etcetera::choose_base_strategy() else { return Ok(None) };
        let folder = folders.data_dir().join("paddock");
        let Some(user) = kept_key(&folder.join("identity.key"))? else { return Ok(None) };
        // A folder of another name, such as the one that `--track` builds, has no project around it.
        let beside =
            (cli.is_packed() || cli.out_folder().ends_with("out")).then(|| cli.saves_folder().join("player.id"));
        let project = beside.map(|path| kept_key(&path)).transpose()?.flatten().unwrap_or_default();
        let derived = |who: &str| blake3::keyed_hash(&user, &[&project, who.as_bytes()].concat());
        let (who, lock) = match &name {
            Some(name) => (format!("name {}", name.as_str().to_lowercase()), None),
            None => {
                let locks = folder.join("playing").join(&derived("locks").to_hex()[..16]);
                let (copy, lock) = first_free(&locks).with_context(|| format!("cannot lock {}", locks.display()))?;
                (format!("copy {copy}"), Some(lock))
            }
        };
        Ok(Some(Self { identity: Identity::new(derived(&who).into(), name), _lock: lock }))
    }
}

/// The key in a file, which is made if it is not there and is never replaced. `None` where nothing may be written.
fn kept_key(path: &Path) -> Result<Option<[u8; 32]>> {
    if !path.exists()
        && let Err(error) = Writer::default().save(path, (key_to_text(&random_secret()) + "\n").as_bytes(), Claim::Secret)
        // If it is there now, another copy of the game was first.
        && !path.exists()
    {
        return if error.is_forbidden() { Ok(None) } else { Err(error.into()) };
    }
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    key_from_text(paddock_files::text::decode(&bytes).text.trim()).map(Some).with_context(|| {
        format!(
            "{} is damaged: it should hold 64 hexadecimal digits. Put back a copy of it, or delete it to be a new player",
            path.display()
        )
    })
}

/// Locks the first of `stem.1`, `stem.2` and so on that no running game holds.
fn first_free(stem: &Path) -> io::Result<(u32, File)> {
    stem.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut copy = 1;
    loop {
        let file = File::options().append(true).create(true).open(stem.with_extension(copy.to_string()))?;
        let locked = file.try_lock().or_else(|_| {
            std::thread::sleep(DYING_TIME);
            file.try_lock()
        });
        match locked {
            Ok(()) => return Ok((copy, file)),
            Err(TryLockError::WouldBlock) => copy += 1,
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
}
