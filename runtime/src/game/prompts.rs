//! What the screen tells the player that they can do, with the keys that do it.

use glam::Vec3;

use super::keys::Action;
use super::{Game, sentence};

/// Metres. With no ground this near below, a flyer has left the level.
const DEEPEST: f32 = 1000.0;

/// What is written over the door that the player is looking at.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prompt {
    pub(crate) at: Vec3,
    /// The key that takes the seat. There is none when `text` says why it cannot be taken.
    pub(crate) key: Option<String>,
    pub(crate) text: String,
}

impl Game {
    pub(super) fn key_for(&self, action: Action) -> Option<String> {
        self.controls.bindings.keys(action, self.controls.on_pad).next().map(|key| key.to_string())
    }

    /// Each action's key and what it does, on one line.
    fn key_line(&self, hints: &[(Action, &str)]) -> String {
        let named = hints.iter().filter_map(|(action, hint)| Some(format!("{} {hint}", self.key_for(*action)?)));
        named.collect::<Vec<_>>().join("      ")
    }

    pub(crate) fn menu_keys(&self) -> String {
        if self.front.is_some() {
            let keys = if self.controls.on_pad { ["D-pad", "A", "B"] } else { ["Arrows", "Enter", "Esc"] };
            let hints = keys.iter().zip(["move", "choose", "back"]).take(if self.can_go_back() { 3 } else { 2 });
            return hints.map(|(key, hint)| format!("{key} {hint}")).collect::<Vec<_>>().join("      ");
        }
        let has_sliders = self.menu().is_some_and(|menu| menu.paint.is_some());
        let all = [
            (Action::Back, "next"),
            (Action::Use, "choose"),
            (Action::Menu, "close"),
            (Action::Left, "less"),
            (Action::Right, "more"),
        ];
        self.key_line(&all[..if has_sliders { 5 } else { 3 }])
    }

    /// What the player could do here that no prompt shows.
    pub(crate) fn hint(&self) -> Option<String> {
        let mut hints = Vec::new();
        if self.preview().is_some() {
            hints = vec![(Action::Shuffle, "turns it"), (Action::Menu, "puts it away")];
        } else if !self.is_in_a_menu() {
            let is_slow = self.mount().is_none_or(|mount| mount.velocity().length() < 3.0);
            if let Some(landing) = self.landing().filter(|it| is_slow && self.world.lifts()[it.lift].has_arrived()) {
                let hint = if landing.call.is_some() { "calls the lift" } else { "chooses a floor" };
                let on_foot = self.mount().is_none() && self.offer.is_none();
                hints.extend(
                    on_foot.then_some((Action::Use, hint)).or(self.is_driving().then_some((Action::Horn, hint))),
                );
            }
            let is_past_the_edge =
                self.mount().filter(|it| self.is_driving() && it.telemetry().airborne).is_some_and(|it| {
                    let at = it.transform().translation;
                    self.world.free_distance(at + Vec3::Y, at - Vec3::Y * DEEPEST, 0.1, false) > DEEPEST
                });
            hints.extend(is_past_the_edge.then_some((Action::Reset, "takes you back to the level")));
            let is_stranded = self.mount().is_some_and(|mount| !mount.runs());
            hints.extend(
                ((self.mount().is_none() || is_stranded) && self.has_commands())
                    .then_some((Action::Menu, "opens the menu")),
            );
        }
        Some(self.key_line(&hints)).filter(|line| !line.is_empty())
    }

    pub(crate) fn prompt(&self) -> Option<Prompt> {
        if let Some((mount, berth)) = self.preview() {
            let at = berth.transform.point(Vec3::Y * mount.vehicle().model.bounds.max.y);
            let key = self.key_for(Action::Use).filter(|_| berth.refusal.is_none());
            return Some(Prompt {
                at,
                key,
                text: sentence(&berth.refusal.map_or("place it here".to_owned(), |it| it.to_string())),
            });
        }
        let offer = self.offer.as_ref()?;
        let (mount, seat) = self.world.seat(offer.seat)?;
        let name = mount.vehicle().seats.get_index(offer.seat.index)?.0.replace('_', " ");
        let (key, text) = match &offer.refusal {
            Some(reason) => (None, reason.to_string()),
            None => (self.key_for(Action::Use), format!("take the {name} seat")),
        };
        // The door point is at about the height of a sill. A prompt reads better at that of a handle.
        let at = offer.door.with_y(offer.door.y.max(mount.hips(seat).translation.y) + 0.5);
        Some(Prompt { at, key, text: sentence(&text) })
    }
}
