//! The window's events as egui's, for the menus and the tuning panel. Places are in pixels.

use egui::{Event, Modifiers, Pos2};
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::NOTCH;

#[derive(Default)]
pub(super) struct Widgets {
    pointer: Pos2,
}

impl Widgets {
    /// Keys are the game's, unless a field is being `typed` in.
    pub(super) fn events(&mut self, event: &WindowEvent, typed: bool) -> Vec<Event> {
        let modifiers = Modifiers::NONE;
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                // It is reported afresh when the game lets go of it, which must not move a menu's cursor.
                let now = Pos2::new(position.x as f32, position.y as f32);
                Vec::from_iter((std::mem::replace(&mut self.pointer, now) != now).then_some(Event::PointerMoved(now)))
            }
            WindowEvent::CursorLeft { .. } => vec![Event::PointerGone],
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                let button = egui::PointerButton::Primary;
                vec![Event::PointerButton { pos: self.pointer, button, pressed: state.is_pressed(), modifiers }]
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let delta = match *delta {
                    MouseScrollDelta::LineDelta(right, up) => egui::vec2(right, up) * NOTCH,
                    MouseScrollDelta::PixelDelta(pixels) => egui::vec2(pixels.x as f32, pixels.y as f32),
                };
                let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
                vec![Event::MouseWheel { unit, delta, phase, source: egui::MouseWheelSource::Unknown, modifiers }]
            }
            WindowEvent::KeyboardInput { event, .. } if typed && event.state.is_pressed() => {
                if let Some(text) = event.text.as_ref().filter(|text| !text.contains(char::is_control)) {
                    return vec![Event::Text(text.to_string())];
                }
                let PhysicalKey::Code(code) = event.physical_key else { return Vec::new() };
                let stroke = |key| {
                    [true, false].map(|pressed| Event::Key {
                        key,
                        physical_key: None,
                        pressed,
                        repeat: false,
                        modifiers,
                    })
                };
                egui::Key::from_name(&format!("{code:?}")).into_iter().flat_map(stroke).collect()
            }
            _ => Vec::new(),
        }
    }
}
