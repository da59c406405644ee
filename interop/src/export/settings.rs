//! What a vehicle's recipe says under `exports: { 7dtd: ... }`.

use paddock_pipeline::{Diagnostic, Named, Node, Recipe, Result, Spanned};
use serde::Deserialize;

use crate::game::Poses;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    /// The entity's name in the game.
    pub(super) name: Option<Spanned<String>>,
    pub(super) title: Option<String>,
    pub(super) description: Option<String>,
    pub(super) author: Option<String>,
    pub(super) version: Option<Spanned<String>>,
    /// The game's pose, by seat.
    pub(super) poses: Named<u32>,
    /// How many of each of the game's items it is crafted from.
    pub(super) ingredients: Named<u32>,
    /// The `<vehicle>` that the recipe was imported from.
    pub(super) imported: Option<Spanned<String>>,
    /// The patches that stood beside it, under one root.
    pub(super) patches: Option<Spanned<String>>,
}

impl Settings {
    /// The poses that it gives, over `others`.
    pub(super) fn poses_over(&self, mut others: Poses) -> Poses {
        others.extend(self.poses.iter().map(|(seat, pose)| (seat.value.clone(), *pose)));
        others
    }

    pub(super) fn of(recipe: &Recipe) -> Result<Self> {
        let entry = |map: Named<Node>, key: &str| map.get(key).cloned();
        let exports = entry(recipe.decode()?, "exports").map(|exports| exports.decode()).transpose()?;
        let own = exports.and_then(|exports| entry(exports, "7dtd"));
        let settings: Self = own.map(|own| own.decode()).transpose()?.unwrap_or_default();
        if let Some(name) = settings.name.as_ref().filter(|name| name.trim().is_empty()) {
            return Err(Diagnostic::error(&name.span, "the game needs a name that is not blank").into());
        }
        let is_version = |text: &str| {
            (2..=4).contains(&text.split('.').count()) && text.split('.').all(|part| part.parse::<u16>().is_ok())
        };
        if let Some(version) = settings.version.as_ref().filter(|version| !is_version(version)) {
            let error = Diagnostic::error(&version.span, "the game cannot read this version");
            return Err(error.hint("write two to four whole numbers, such as `1.0.2`").into());
        }
        Ok(settings)
    }
}
