//! What happened to each asset.

use indexmap::IndexMap;
use paddock_pipeline::Kind;
use serde::Serialize;
use serde_json::Value;

use super::fact::{Fact, on_one_line};
use super::line::Lines;
use super::side::Side;
use super::{figures, lap, members, model, sound, values};

/// How many edits a summary lists.
const EDITS_TOLD: usize = 6;
/// Baked values that figures and members tell better, or that follow from others.
const TOLD_OTHERWISE: [&str; 18] = [
    "model.",
    "parts.",
    "bounds.",
    "colliders.",
    "sockets.",
    "measured.",
    "motion.wheeled.spec_sheet.",
    "motion.wheeled.inertia",
    "props.",
    "length",
    "checkpoints",
    "grid",
    "points.",
    "splits.",
    "road",
    "dressing.",
    "tightest_radius",
    "steepest_grade",
];
const BINARIES: [&str; 3] = ["glb", "wav", "png"];

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Status {
    Added,
    Removed,
    Changed,
}

#[derive(Serialize)]
pub(super) struct Change {
    /// Assets to which just the same happened are told together, as are a car and those that extend it.
    pub(super) names: Vec<String>,
    pub(super) kind: Kind,
    pub(super) status: Status,
    /// In the recipe or its bases, as written.
    pub(super) edits: Vec<Fact>,
    /// What came of them.
    pub(super) effects: Vec<Fact>,
    /// Every difference in the JSON of the first of `names`.
    #[serde(skip)]
    pub(super) data: Vec<Fact>,
}

impl Change {
    /// The edits, and then their effects.
    pub(super) fn summary(&self) -> Vec<Fact> {
        let mut facts = first_few(&self.edits, "more edit");
        facts.extend(self.effects.iter().cloned());
        match self.status {
            Status::Added => vec![Fact::said(format!("new {}", self.kind))],
            Status::Removed => vec![Fact::said(format!("{} removed", self.kind))],
            Status::Changed => facts,
        }
    }

    pub(super) fn line(&self) -> String {
        let phrases: Vec<String> = self.summary().iter().map(|fact| fact.phrase(on_one_line, "->")).collect();
        format!("{}: {}", on_one_line(&self.names.join(", ")), phrases.join("; "))
    }
}

fn is_told_otherwise(key: &str) -> bool {
    let is_a_pose = ["position", "heading", "rotation"].iter().any(|end| key.ends_with(end));
    TOLD_OTHERWISE.iter().any(|start| key.starts_with(start))
        || is_a_pose && ["vehicles.", "water."].iter().any(|it| key.starts_with(it))
}

fn first_few(facts: &[Fact], noun: &str) -> Vec<Fact> {
    let (told, rest) = facts.split_at(facts.len().min(EDITS_TOLD));
    let more = Fact::said(format!("{} {noun}{}", rest.len(), if rest.len() == 1 { "" } else { "s" }));
    told.iter().cloned().chain((!rest.is_empty()).then_some(more)).collect()
}

/// Assets that were edited come before those that only follow from them.
pub(super) fn between(old: &Side, new: &Side) -> Vec<Change> {
    let (before, after) = (old.assets(), new.assets());
    let plain = |name: &str, kind, status| Change {
        names: vec![name.to_owned()],
        kind,
        status,
        edits: Vec::new(),
        effects: Vec::new(),
        data: Vec::new(),
    };
    let present = after.iter().filter_map(|(name, &(kind, data))| match before.get(name) {
        Some(&(was, old_data)) if was == kind => changed(name, kind, [old, new], [old_data, data]),
        _ => Some(plain(name, kind, Status::Added)),
    });
    let gone = before.iter().filter(|(name, (kind, _))| after.get(*name).is_none_or(|(now, _)| now != kind));
    let mut groups: IndexMap<_, Change> = IndexMap::new();
    for change in present.chain(gone.map(|(name, (kind, _))| plain(name, *kind, Status::Removed))) {
        // Each new asset is worth a picture of its own.
        let alone = (change.status == Status::Added).then(|| change.names.clone());
        let group = groups.entry((change.kind, change.status, change.edits.clone(), change.effects.clone(), alone));
        group.and_modify(|group| group.names.extend(change.names.clone())).or_insert(change);
    }
    let mut changes: Vec<Change> = groups.into_values().collect();
    changes
        .sort_by_key(|change| (change.status == Status::Changed && change.edits.is_empty(), change.kind == Kind::Prop));
    changes
}

fn changed(name: &str, kind: Kind, sides: [&Side; 2], data: [&Value; 2]) -> Option<Change> {
    let is_new = |extension: &&str| matches!(sides.map(|side| side.hash(kind, name, extension)), [Some(old), Some(new)] if old != new);
    let new_binaries: Vec<&str> = BINARIES.into_iter().filter(is_new).collect();
    // A rig that comes or goes brings a fit to every vehicle, which is no news about the vehicle.
    let (fits, drawings) = (sides.map(|side| side.fits(name)), sides.map(|side| side.drawings(name)));
    let is_refitted = fits[1].iter().any(|(rig, fit)| fits[0].get(rig).is_some_and(|old| old != fit));
    let is_redrawn = drawings[1].iter().any(|(file, svg)| drawings[0].get(file).is_some_and(|old| old != svg));
    if data[0] == data[1] && new_binaries.is_empty() && !is_refitted && !is_redrawn {
        return None;
    }
    let mut edits = match sides.map(|side| side.recipe(name, kind)) {
        [Some(old), Some(new)] => values::differences(&old, &new),
        _ => Vec::new(),
    };
    edits.sort_by_key(|edit| !edit.what.starts_with("let."));
    edits.iter_mut().for_each(|edit| edit.what = edit.what.strip_prefix("let.").unwrap_or(&edit.what).to_owned());

    let mut effects = members::between(kind, data);
    effects.extend(if kind == Kind::Sound { sound::between(data) } else { figures::between(kind, data) });
    if let (Kind::Track, [Some(old), Some(new)]) = (kind, sides.map(|side| side.course(name))) {
        effects.splice(0..0, Lines::new([old, new]).fact());
    }
    if new_binaries.contains(&"glb")
        && let [Some(old), Some(new)] = sides.map(|side| side.binary(kind, name, "glb"))
    {
        effects.extend(model::between([&old, &new], !effects.is_empty()));
    }
    effects.extend(figures::riders(&fits));
    // "mass 1500 kg -> 1400 kg" would only repeat the edit that says so.
    effects.retain(|effect| {
        !edits
            .iter()
            .any(|edit| effect.values.is_some() && edit.values == effect.values && edit.what.ends_with(&effect.what))
    });

    let all = values::differences(data[0], data[1]);
    if edits.is_empty() {
        let is_untold = |fact: &&Fact| effects.is_empty() || !is_told_otherwise(&fact.what);
        let untold: Vec<Fact> = all.iter().filter(is_untold).filter(|fact| fact.values.is_some()).cloned().collect();
        effects.extend(first_few(&untold, "more value"));
        if effects.is_empty() {
            effects.push(Fact::said(match (is_refitted, new_binaries.first()) {
                (true, _) => "its riders sit differently",
                (_, Some(&"wav")) => "it sounds different",
                (_, Some(&"png")) => "its texture changed",
                (_, Some(_)) => "its model changed",
                (_, None) if is_redrawn => "its drawing changed",
                (_, None) => "its data changed",
            }));
        }
    }
    effects.extend(lap::between(kind, name, sides));
    Some(Change { names: vec![name.to_owned()], kind, status: Status::Changed, edits, effects, data: all })
}
