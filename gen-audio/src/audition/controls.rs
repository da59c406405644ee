//! What the keys do to a sound's inputs.

use indexmap::IndexMap;
use paddock_formats::sound::{Input, Sound};
use ratatui::crossterm::event::KeyCode;

use crate::cli::Held;
use crate::drivetrain::Drivetrain;

pub(super) const HELP: &str = "↑↓ throttle  space floor/lift  ←→ gear  s skid  i ignition  h hold RPM  0-9 enter: exact RPM  \
     +- 100 RPM  tab choose input  [ ] change it  enter fire it, or replay  t all triggers  c compare  r record  q quit";

/// What a key asks of the audition itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    Replay,
    Compare,
    Record,
    Quit,
}

pub(super) struct Dial {
    pub(super) input: Input,
    pub(super) value: f32,
    /// Set by hand, so the car no longer moves it.
    pub(super) held: bool,
}

pub(super) struct Controls {
    /// In the order of the sound's inputs.
    pub(super) dials: IndexMap<String, Dial>,
    pub(super) chosen: usize,
    pub(super) car: Drivetrain,
    /// The digits of an RPM that is being typed.
    pub(super) typed: String,
    /// The revs and throttle of a recording, which it follows in place of the car's.
    pub(super) lead: Option<[f32; 2]>,
}

impl Controls {
    pub(super) fn new(sound: &Sound, held: &Held) -> Self {
        let dials = sound
            .inputs
            .iter()
            .map(|(name, input)| (name.clone(), Dial { input: *input, value: input.default, held: false }));
        let mut controls =
            Self { dials: dials.collect(), chosen: 0, car: Drivetrain::new(sound), typed: String::new(), lead: None };
        held.iter().for_each(|(name, value)| controls.adjust(name, |_| *value));
        controls
    }

    /// Takes on a new version of the sound, and keeps what was set by hand.
    pub(super) fn adopt(&mut self, sound: &Sound) {
        let held = self.dials.iter().filter(|(_, dial)| dial.held).map(|(name, dial)| (name.clone(), dial.value));
        let mut new = Self::new(sound, &held.collect());
        new.car.take_over(&self.car);
        new.chosen = self.chosen.min(new.dials.len().saturating_sub(1));
        *self = new;
    }

    pub(super) fn value(&self, name: &str) -> Option<f32> {
        self.dials.get(name).map(|dial| dial.value)
    }

    pub(super) fn held(&self, name: &str) -> Option<f32> {
        self.dials.get(name).filter(|dial| dial.held).map(|dial| dial.value)
    }

    fn adjust(&mut self, name: &str, change: impl FnOnce(f32) -> f32) {
        if let Some(dial) = self.dials.get_mut(name) {
            (dial.value, dial.held) = (change(dial.value).clamp(dial.input.range[0], dial.input.range[1]), true);
        }
    }

    /// Moves an input by a share of its range.
    fn nudge(&mut self, name: &str, share: f32) {
        let span = self.dials.get(name).map_or(0.0, |dial| dial.input.range[1] - dial.input.range[0]);
        self.adjust(name, |value| value + share * span);
    }

    fn shift(&mut self, gear: u8) {
        self.car.shift(gear);
        self.adjust("shift", |_| 1.0);
    }

    /// A terminal does not report that a key is let go, so each key leaves its control where it put it.
    pub(super) fn press(&mut self, key: KeyCode) -> Option<Request> {
        let chosen = self.dials.get_index(self.chosen).map(|(name, dial)| (name.clone(), dial.input.trigger));
        let (chosen, is_trigger) = chosen.unwrap_or_default();
        let toggle = |value: f32| if value > 0.5 { 0.0 } else { f32::MAX };
        match key {
            KeyCode::Up => self.nudge("throttle", 0.1),
            KeyCode::Down => self.nudge("throttle", -0.1),
            KeyCode::Char(' ') => self.adjust("throttle", toggle),
            KeyCode::Right => self.shift(self.car.gear + 1),
            KeyCode::Left => self.shift(self.car.gear.saturating_sub(1)),
            KeyCode::Char('s') => self.adjust("skid", toggle),
            KeyCode::Char('i') => self.adjust("running", toggle),
            KeyCode::Char('h') => self.dials.get_mut("rpm").into_iter().for_each(|dial| dial.held = !dial.held),
            KeyCode::Char('+' | '=') => self.adjust("rpm", |rpm| (rpm / 100.0).floor() * 100.0 + 100.0),
            KeyCode::Char('-') => self.adjust("rpm", |rpm| (rpm / 100.0).ceil() * 100.0 - 100.0),
            KeyCode::Char(digit @ '0'..='9') if self.typed.len() < 5 => self.typed.push(digit),
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Tab => self.chosen = (self.chosen + 1) % self.dials.len().max(1),
            KeyCode::BackTab => self.chosen = self.chosen.checked_sub(1).unwrap_or(self.dials.len().saturating_sub(1)),
            KeyCode::Char('[') => self.nudge(&chosen, -0.05),
            KeyCode::Char(']') => self.nudge(&chosen, 0.05),
            KeyCode::Enter => match std::mem::take(&mut self.typed).parse::<f32>() {
                Ok(rpm) => self.adjust("rpm", |_| rpm),
                Err(_) if is_trigger => self.adjust(&chosen, |_| 1.0),
                Err(_) => return Some(Request::Replay),
            },
            KeyCode::Char('t') => {
                self.dials.values_mut().filter(|dial| dial.input.trigger).for_each(|dial| dial.value = 1.0)
            }
            KeyCode::Char('c') => return Some(Request::Compare),
            KeyCode::Char('r') => return Some(Request::Record),
            KeyCode::Char('q') | KeyCode::Esc => return Some(Request::Quit),
            _ => {}
        }
        None
    }

    /// Lets time pass, and gives each input's value. A trigger is 1 once for each press.
    pub(super) fn step(&mut self, seconds: f32) -> Vec<f32> {
        if self.dials.contains_key("rpm") {
            let (pedal, held) = (self.value("throttle").unwrap_or_default(), self.held("rpm"));
            self.car.step(pedal.clamp(0.0, 1.0) * self.value("running").unwrap_or(1.0), seconds);
            self.car.rpm = held.or(self.lead.map(|[rpm, _]| rpm)).unwrap_or(self.car.rpm);
            let throttle = self.lead.map_or(pedal, |[_, throttle]| throttle);
            for (name, value) in [("rpm", self.car.rpm), ("speed", self.car.speed()), ("throttle", throttle)] {
                self.dials.get_mut(name).filter(|dial| !dial.held).into_iter().for_each(|dial| dial.value = value);
            }
        }
        let read = |dial: &mut Dial| if dial.input.trigger { std::mem::take(&mut dial.value) } else { dial.value };
        self.dials.values_mut().map(read).collect()
    }
}
