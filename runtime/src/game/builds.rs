//! The game's side of a reload: the world takes it in, and the player is told.

use anyhow::Result;
use paddock_formats::Out;
use paddock_formats::level::Level;
use paddock_sim::Revision;

use super::{Frame, Game};

/// A mount that a reload moves by more than this many metres has been put somewhere else, and the camera cuts to it.
const MOVED: f32 = 4.0;

#[derive(Default)]
pub(super) struct Builds {
    /// How many have been loaded since the first.
    pub(super) loaded: usize,
    /// Why `out/` cannot be played, while it cannot.
    pub(super) fault: Option<String>,
    /// Whether a build, and a fault, has come that no script has waited for.
    pub(super) unclaimed: [bool; 2],
}

impl Game {
    pub(crate) fn reload(&mut self, out: &Out, level: &Level, revision: Revision) -> Result<()> {
        let (was_seated, was_at) = (self.rider().seat().is_some(), self.rider().state().transform.translation);
        let restarted = self.world.revise(revision, self.player)?;
        let old = std::mem::replace(&mut self.out, out.clone());
        self.memory.mark_props(level);
        self.finish.forget_the_road();
        self.restock_lobby();
        self.builds = Builds { loaded: self.builds.loaded + 1, fault: None, unclaimed: [true, false] };
        let dropped = self.rebase_tuning(&old)?;
        if was_at.distance(self.rider().state().transform.translation) > MOVED {
            self.cut();
        }
        self.before = Frame::of(&self.world);
        self.refresh_offer();

        let mut said = vec![format!("reloaded {}", changed_recipes(&old, out))];
        said.extend((was_seated && self.rider().seat().is_none()).then(|| "your seat is gone".to_owned()));
        said.extend(restarted.then(|| "the race starts again".to_owned()));
        said.extend(dropped);
        self.announce(&said.join("; "));
        Ok(())
    }

    pub(crate) fn set_build_fault(&mut self, fault: Option<String>) {
        match &fault {
            Some(cause) => self.log(&crate::reload::kept(cause)),
            None => self.announce("out/ is whole again"),
        }
        self.builds.unclaimed[1] = fault.is_some();
        self.builds.fault = fault;
    }

    pub(crate) fn build_fault(&self) -> Option<&str> {
        self.builds.fault.as_deref()
    }

    /// On the screen, in the console and on the terminal.
    pub(crate) fn announce(&mut self, text: &str) {
        self.notify(text.lines().next().unwrap_or_default());
        self.log(text);
    }

    fn log(&mut self, text: &str) {
        eprintln!("{text}");
        self.console.write(text);
    }
}

/// The first few, by name.
pub(crate) fn changed_recipes(old: &Out, out: &Out) -> String {
    const MOST_NAMED: usize = 4;
    let files = out.manifest().files.iter().chain(&old.manifest().files);
    let changed = files.filter(|(file, _)| out.differs_from(old, file)).map(|(_, entry)| entry.recipe.as_str());
    let names: Vec<&str> = changed.collect::<indexmap::IndexSet<_>>().into_iter().collect();
    match names.len() {
        0..=MOST_NAMED => names.join(", "),
        count => format!("{} and {} more", names[..MOST_NAMED - 1].join(", "), count + 1 - MOST_NAMED),
    }
}
