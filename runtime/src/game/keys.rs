//! Keys, the actions that they stand for, and which is bound to which.

use std::fmt;

use indexmap::IndexMap;

/// The keys that have names, besides letters, digits and F1 to F12. They are the W3C's, which winit also uses.
const NAMED_KEYS: &str = "Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown CapsLock \
    ArrowUp ArrowDown ArrowLeft ArrowRight ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight \
    Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote Comma Period Slash \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadEnter NumpadAdd \
    NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal MouseLeft MouseRight MouseMiddle MouseBack MouseForward \
    PadSouth PadEast PadNorth PadWest PadLeftTrigger PadRightTrigger PadLeftThumb PadRightThumb PadSelect PadStart \
    PadDPadUp PadDPadDown PadDPadLeft PadDPadRight \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9";

/// What is printed on a key, where that is not its name.
const LABELS: [(&str, &str); 9] = [
    ("Esc", "Escape"),
    ("Shift", "ShiftLeft"),
    ("Ctrl", "ControlLeft"),
    ("Alt", "AltLeft"),
    ("Up", "ArrowUp"),
    ("Down", "ArrowDown"),
    ("Left", "ArrowLeft"),
    ("Right", "ArrowRight"),
    ("`", "Backquote"),
];

/// What is printed on an Xbox pad, which most pads for computers follow.
const PAD_LABELS: [(&str, &str); 14] = [
    ("A", "PadSouth"),
    ("B", "PadEast"),
    ("X", "PadWest"),
    ("Y", "PadNorth"),
    ("LB", "PadLeftTrigger"),
    ("RB", "PadRightTrigger"),
    ("LS", "PadLeftThumb"),
    ("RS", "PadRightThumb"),
    ("Back", "PadSelect"),
    ("Start", "PadStart"),
    ("D-pad up", "PadDPadUp"),
    ("D-pad down", "PadDPadDown"),
    ("D-pad left", "PadDPadLeft"),
    ("D-pad right", "PadDPadRight"),
];

/// A key by its place on the keyboard, a mouse button or a pad's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key(&'static str);

impl Key {
    /// Takes a name or a label in any case. `W` and `KeyW` are the same key, as are `1` and `Digit1`.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let name = name.strip_prefix("key").or_else(|| name.strip_prefix("digit")).unwrap_or(&name);
        let name = LABELS.iter().find(|(label, _)| label.eq_ignore_ascii_case(name)).map_or(name, |(_, name)| name);
        Self::names().find(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        NAMED_KEYS.split_whitespace()
    }

    pub(super) fn name(self) -> &'static str {
        self.0
    }

    pub(super) fn is_on_pad(self) -> bool {
        self.0.starts_with("Pad")
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .pad(LABELS.iter().chain(&PAD_LABELS).find(|(_, name)| *name == self.0).map_or(self.0, |(label, _)| label))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Run,
    Use,
    Shuffle,
    View,
    Reset,
    Race,
    Horn,
    Menu,
    Lights,
    Descend,
    GearUp,
    GearDown,
    Tune,
    Help,
    Stats,
    DrawSeats,
    Console,
    Pause,
}

impl Action {
    /// Whether it changes only what is shown, and so works whatever else has the keys.
    pub(super) fn is_of_screen(self) -> bool {
        matches!(self, Self::View | Self::Help | Self::Stats | Self::DrawSeats | Self::Console | Self::Pause)
    }
}

/// Each action, its name in `bind`, and its keys until they are changed.
pub(super) const ACTIONS: [(Action, &str, &str); 23] = [
    (Action::Forward, "forward", "W Up"),
    (Action::Back, "back", "S Down"),
    (Action::Left, "left", "A Left"),
    (Action::Right, "right", "D Right"),
    (Action::Jump, "jump", "Space PadSouth"),
    (Action::Run, "run", "Shift PadLeftThumb"),
    (Action::Use, "use", "E PadNorth"),
    (Action::Shuffle, "shuffle", "Q PadWest"),
    (Action::View, "view", "V PadRightThumb"),
    (Action::Reset, "reset", "R PadDPadUp"),
    (Action::Race, "race", "G PadDPadDown"),
    (Action::Horn, "horn", "H PadEast"),
    (Action::Menu, "menu", "F PadDPadLeft"),
    (Action::Lights, "lights", "L PadDPadRight"),
    (Action::Descend, "descend", "C"),
    (Action::GearUp, "gear-up", "X PadRightTrigger"),
    (Action::GearDown, "gear-down", "Z PadLeftTrigger"),
    (Action::Tune, "tune", "T"),
    (Action::Help, "help", "F1 PadSelect"),
    (Action::Stats, "stats", "F3"),
    (Action::DrawSeats, "draw-seats", "F2"),
    (Action::Console, "console", "` F4"),
    (Action::Pause, "pause", "Esc PadStart"),
];

/// A key has at most one action. An action may have any number of keys.
pub(super) struct Bindings(IndexMap<Key, Action>);

impl Default for Bindings {
    fn default() -> Self {
        let bind = |(action, _, keys): (Action, _, &'static str)| {
            keys.split(' ').filter_map(move |key| Some((Key::named(key)?, action)))
        };
        Self(ACTIONS.into_iter().flat_map(bind).collect())
    }
}

impl Bindings {
    pub(super) fn action(&self, key: Key) -> Option<Action> {
        self.0.get(&key).copied()
    }

    /// The key bound last comes first, so that prompts show it.
    pub(super) fn bind(&mut self, key: Key, action: Action) {
        self.0.shift_insert(0, key, action);
    }

    pub(super) fn unbind(&mut self, key: Key) {
        self.0.shift_remove(&key);
    }

    /// Takes the keys from what only a game's makers need.
    pub(super) fn unbind_tools(&mut self) {
        self.0.retain(|_, action| !matches!(action, Action::Tune | Action::DrawSeats | Action::Console));
    }

    /// The keys for `action` on the pad, or else on the keyboard and mouse.
    pub(super) fn keys(&self, action: Action, on_pad: bool) -> impl Iterator<Item = Key> {
        let bound = self.0.iter().filter(move |(key, bound)| **bound == action && key.is_on_pad() == on_pad);
        bound.map(|(key, _)| *key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_by_its_code_its_letter_or_its_label() {
        for (spellings, name) in
            [("KeyW w W", "W"), ("Digit1 1", "1"), ("esc ESCAPE", "Escape"), ("shift", "ShiftLeft")]
        {
            assert!(spellings.split(' ').all(|spelling| Key::named(spelling) == Some(Key(name))), "{spellings}");
        }
        assert_eq!(Key::named("Key"), None);
    }

    #[test]
    fn every_default_key_exists_and_is_bound_once() {
        let listed: usize = ACTIONS.iter().map(|(.., keys)| keys.split(' ').count()).sum();
        assert_eq!(Bindings::default().0.len(), listed);
    }

    #[test]
    fn binding_a_key_takes_it_from_its_old_action() {
        let mut bindings = Bindings::default();
        bindings.bind(Key("Q"), Action::Use);
        assert_eq!(bindings.keys(Action::Use, false).collect::<Vec<_>>(), [Key("Q"), Key("E")]);
        assert_eq!(bindings.keys(Action::Shuffle, false).count(), 0);
    }
}
