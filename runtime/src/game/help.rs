//! The list of keys. It has only those that would do something now, each with what that is.

use paddock_formats::motion::Motion;
use paddock_sim::Mount;

use super::keys::{ACTIONS, Action};
use super::{Game, Home};

impl Game {
    /// The keys and what they do, while the help is open or the game is paused.
    pub(crate) fn help(&self) -> Option<Vec<(String, &'static str)>> {
        let is_beside_the_menu = self.paused() && !self.shown.tuning;
        (is_beside_the_menu || (self.shown.help && self.home().is_none())).then(|| self.key_rows())
    }

    /// The key that opens the help, unless none is bound to it.
    pub(crate) fn help_key(&self) -> Option<String> {
        self.key_for(Action::Help)
    }

    pub(super) fn key_rows(&self) -> Vec<(String, &'static str)> {
        let on_pad = self.controls.on_pad;
        let row = |(action, ..): (Action, &str, &str)| {
            let keys = self.controls.bindings.keys(action, on_pad).map(|key| key.to_string());
            let keys: Vec<_> =
                self.axis_for(action).filter(|_| on_pad).map(str::to_owned).into_iter().chain(keys).collect();
            Some((keys.join(" / "), self.meaning(action)?)).filter(|_| !keys.is_empty())
        };
        let look = (if on_pad { "Right stick" } else { "Mouse" }.to_owned(), "Look around");
        let full_screen = (!on_pad).then(|| ("F11".to_owned(), "Full screen"));
        ACTIONS.into_iter().filter_map(row).chain([look]).chain(full_screen).collect()
    }

    /// The sticks and the triggers cannot be bound.
    fn axis_for(&self, action: Action) -> Option<&'static str> {
        Some(match (action, self.mount().is_some()) {
            (Action::Forward, true) => "RT",
            (Action::Back, true) => "LT",
            (Action::Forward, false) => "Left stick up",
            (Action::Back, false) => "Left stick down",
            (Action::Left, _) => "Left stick left",
            (Action::Right, _) => "Left stick right",
            _ => return None,
        })
    }

    fn meaning(&self, action: Action) -> Option<&'static str> {
        let mount = self.mount();
        let at_hand = self.mount_at_hand().and_then(|id| self.world.mount(id));
        let if_so = |applies: bool, meaning| applies.then_some(meaning);
        let is_at_the_title = self.home() == Some(Home::Title);
        match (action, mount) {
            (Action::View, _) => Some("Change camera"),
            (Action::Pause, _) => Some(if self.session.is_some() { "Menu" } else { "Pause" }),
            (Action::Help, _) => if_so(!self.paused(), "Hide these keys"),
            (Action::Menu, _) => if_so(self.has_commands(), "Vehicle menu"),
            (Action::Lights, _) => {
                if_so(at_hand.is_some_and(|it| it.vehicle().upkeep.headlights.is_some()), "Headlights")
            }
            (Action::Stats, _) => if_so(!self.lobby.is_packed, "Frame times"),
            (Action::DrawSeats, _) => Some("Show where a rider fits"),
            (Action::Console, _) => Some("Console"),
            (Action::Tune, Some(_)) => if_so(self.session.is_none(), "Tune the vehicle and its seats"),
            (Action::Use, Some(_)) => Some("Get out"),
            (Action::Shuffle, Some(mount)) => if_so(mount.vehicle().seats.len() > 1, "Move to the next free seat"),
            (Action::Race, Some(_)) if is_at_the_title => None,
            (_, Some(mount)) => self.drivers_meaning(action, mount).filter(|_| self.is_driving()),
            (Action::Forward, None) => Some("Walk forward"),
            (Action::Back, None) => Some("Walk back"),
            (Action::Left, None) => Some("Walk left"),
            (Action::Right, None) => Some("Walk right"),
            (Action::Jump, None) => Some("Jump"),
            (Action::Run, None) => Some("Run"),
            (Action::Use, None) => if_so(self.world.mounts().next().is_some(), "Get in by the door you look at"),
            (_, None) => None,
        }
    }

    fn drivers_meaning(&self, action: Action, mount: &Mount) -> Option<&'static str> {
        let (vehicle, if_so) = (mount.vehicle(), |applies: bool, meaning| applies.then_some(meaning));
        let has_gears = matches!(&vehicle.motion, Motion::Wheeled(wheeled) if wheeled.pedals.is_none());
        match (action, &vehicle.motion) {
            (Action::Horn, _) if self.landing().is_some() => Some("Work the lift"),
            (Action::Horn, _) => if_so(mount.state().horn().is_some(), "Horn"),
            (_, Motion::Fixed) => None,
            (Action::Forward, Motion::Turret(_)) => Some("Aim up"),
            (Action::Back, Motion::Turret(_)) => Some("Aim down"),
            (Action::Left, Motion::Turret(_)) => Some("Aim left"),
            (Action::Right, Motion::Turret(_)) => Some("Aim right"),
            (_, Motion::Turret(_)) => None,
            (Action::Forward, _) => Some("Accelerate"),
            (Action::Back, _) => Some("Brake, reverse"),
            (Action::Left, _) => Some("Steer left"),
            (Action::Right, _) => Some("Steer right"),
            (Action::Jump, motion) if motion.flies() => Some("Climb"),
            (Action::Jump, Motion::Wheeled(wheeled)) => Some(if wheeled.hop.is_some() { "Hop" } else { "Handbrake" }),
            (Action::Jump, Motion::Walker(walker)) => if_so(walker.jump_height > 0.0, "Jump"),
            (Action::Descend, motion) => if_so(motion.flies(), "Descend"),
            (Action::GearDown, motion) if motion.flies() => if_so(self.controls.on_pad, "Descend"),
            (Action::GearUp, Motion::Walker(_)) => Some("Faster gait"),
            (Action::GearDown, Motion::Walker(_)) => Some("Slower gait"),
            (Action::GearUp, motion) => if_so(has_gears && !motion.flies(), "Gear up"),
            (Action::GearDown, _) => if_so(has_gears, "Gear down"),
            (Action::Run, _) => if_so(vehicle.traits.turbo.is_some(), "Turbo"),
            (Action::Reset, _) => Some(if self.world.race().is_some() { "Back on the road" } else { "Get unstuck" }),
            (Action::Race, Motion::Wheeled(_)) => if_so(self.world.race().is_some(), "Start a race from pole position"),
            _ => None,
        }
    }
}
