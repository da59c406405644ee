//! Gamepads. The one last touched is the player's.

use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use glam::Vec2;

use crate::show::Input;

pub(super) struct Pads {
    /// `None` where the system has no pad support, which is no reason not to play.
    gilrs: Option<Gilrs>,
    active: Option<GamepadId>,
}

impl Pads {
    pub(super) fn new() -> Self {
        Self { gilrs: Gilrs::new().ok(), active: None }
    }

    pub(super) fn poll(&mut self, mut send: impl FnMut(Input), focused: bool) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event() {
            match event.event {
                EventType::Disconnected if self.active.take_if(|id| *id == event.id).is_some() => {
                    send(Input::Pad { left: Vec2::ZERO, right: Vec2::ZERO, throttle: 0.0, brake: 0.0 });
                    send(Input::FocusLost);
                }
                EventType::ButtonPressed(button, _) if focused => {
                    send(Input::Key { name: format!("Pad{button:?}"), down: true })
                }
                EventType::ButtonReleased(button, _) => {
                    send(Input::Key { name: format!("Pad{button:?}"), down: false })
                }
                EventType::AxisChanged(..) | EventType::ButtonChanged(..) => self.active = Some(event.id),
                _ => {}
            }
        }
        if let Some(pad) = self.active.filter(|_| focused).map(|id| gilrs.gamepad(id)) {
            let trigger = |button| pad.button_data(button).map_or(0.0, |data| data.value());
            send(Input::Pad {
                left: Vec2::new(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY)),
                right: Vec2::new(pad.value(Axis::RightStickX), pad.value(Axis::RightStickY)),
                throttle: trigger(Button::RightTrigger2),
                brake: trigger(Button::LeftTrigger2),
            });
        }
    }
}
