//! A small game of two levels, for the tests of its menu and of packing it.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use crate::support::{Sandbox, root, run};

pub(crate) const TITLE: &str = "Zoë's Grand Prix";

/// From its title page to the results of its race, by the keys.
pub(crate) const RACE_FROM_THE_MENU: &str = "\
expect menu is \"Zoë's Grand Prix\"\nexpect paused\nexpect level is sprint\nwait 1 s\nexpect time is 0
press Enter\nexpect menu is none\nautopilot on
wait until menu is Results within 2 min\nexpect race.laps is 1\nprint race.position race.time hash\n";

pub(crate) fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&root().join("tests/small-game"), ".");
    sandbox
}

/// Packs it, moves the pack to `Mes jeux` in `home`, and deletes the project. Gives the program.
pub(crate) fn packed_into(home: &Sandbox, player: Option<&Path>) -> PathBuf {
    let (project, folder) = (project(), home.dir().join("Mes jeux"));
    let mut pack = project.paddock();
    pack.args(["pack", "packed"]).args(player.iter().flat_map(|player| ["--player".as_ref(), player.as_os_str()]));
    run(&mut pack);
    std::fs::rename(project.dir().join("packed"), &folder).unwrap();
    folder.join(format!("{TITLE}{}", if player.is_some() { ".exe" } else { EXE_SUFFIX }))
}
