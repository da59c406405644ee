//! An error in a window of its own. It is drawn with no graphics adapter, as that may be what has failed.

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use egui::epaint::{ImageData, Primitive};
use egui::{Color32, FontId, Rect, pos2};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

/// In points.
const SIZE: [u32; 2] = [620, 280];
const MARGIN: f32 = 24.0;
const PAPER: Color32 = Color32::from_rgb(16, 20, 28);

struct Notice<'a> {
    title: &'a str,
    text: &'a str,
    surface: Option<softbuffer::Surface<Rc<Window>, Rc<Window>>>,
    outcome: Result<()>,
}

/// Returns when the window is closed.
pub(crate) fn show_error(title: &str, text: &str) -> Result<()> {
    let mut notice = Notice { title, text, surface: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut notice)?;
    notice.outcome
}

impl Notice<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Box<dyn std::error::Error>> {
        let attributes = Window::default_attributes().with_inner_size(LogicalSize::new(SIZE[0], SIZE[1]));
        let window = Rc::new(events.create_window(attributes.with_title(format!("{}: error", self.title)))?);
        self.surface = Some(softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window)?);
        Ok(())
    }

    fn draw(&mut self) -> Result<(), Box<dyn std::error::Error>> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let (size, scale) = (surface.window().inner_size(), surface.window().scale_factor() as f32);
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        surface.resize(width, height)?;
        let pixels = paint(self.title, self.text, [size.width, size.height].map(|side| side as usize), scale);
        let mut buffer = surface.buffer_mut()?;
        buffer.iter_mut().zip(pixels).for_each(|(to, it)| *to = u32::from_be_bytes([0, it.r(), it.g(), it.b()]));
        Ok(buffer.present()?)
    }

    fn check(&mut self, events: &ActiveEventLoop, done: Result<(), Box<dyn std::error::Error>>) {
        if let Err(cause) = done {
            self.outcome = Err(anyhow!("{cause}"));
            events.exit();
        }
    }
}

impl ApplicationHandler for Notice<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = self.open(events);
        self.check(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => {
                let drawn = self.draw();
                self.check(events, drawn);
            }
            WindowEvent::CloseRequested => events.exit(),
            // Not one that is still down from the game.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed()
                    && !event.repeat
                    && matches!(event.logical_key, Key::Named(NamedKey::Enter | NamedKey::Escape)) =>
            {
                events.exit();
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // It must go before the event loop's connection to the display does.
        self.surface = None;
    }
}

/// egui lays the words out. Each letter is then an upright rectangle, copied from its sheet of glyphs.
fn paint(title: &str, text: &str, [width, height]: [usize; 2], scale: f32) -> Vec<Color32> {
    let screen = Rect::from_min_max(pos2(0.0, 0.0), pos2(width as f32, height as f32) / scale);
    let (context, mut input) = (crate::fonts::context(), egui::RawInput::default());
    input.screen_rect = Some(screen);
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
    let mut output = context.run_pass(input, |context| {
        let (painter, mut at) = (context.layer_painter(egui::LayerId::background()), pos2(MARGIN, MARGIN));
        for (words, size, colour) in [
            (format!("{title} has stopped"), 22.0, crate::hud::BAD),
            (crate::game::sentence(text), 16.0, Color32::WHITE),
            ("Press Enter to close this window.".to_owned(), 13.0, Color32::LIGHT_GRAY),
        ] {
            let galley = painter.layout(words, FontId::proportional(size), colour, screen.width() - 2.0 * MARGIN);
            painter.galley(at, galley.clone(), colour);
            at.y += galley.size().y + 16.0;
        }
    });
    let mut pixels = vec![PAPER; width * height];
    let sheets: Vec<_> = output.textures_delta.set.drain().flat_map(|(_, deltas)| deltas).collect();
    let Some(ImageData::Color(sheet)) = sheets.first().map(|delta| &delta.image) else { return pixels };
    let sheet_size = egui::vec2(sheet.width() as f32, sheet.height() as f32);
    for clipped in context.tessellate(output.shapes, scale) {
        let Primitive::Mesh(mesh) = clipped.primitive else { continue };
        for [first, .., last] in mesh.vertices.as_chunks::<4>().0 {
            let [to, from, size] =
                [first.pos.to_vec2() * scale, first.uv.to_vec2() * sheet_size, (last.pos - first.pos) * scale]
                    .map(|it| [it.x, it.y].map(|along| along.round() as usize));
            for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
                if to[0] + x < width && to[1] + y < height {
                    let pixel = &mut pixels[(to[1] + y) * width + to[0] + x];
                    *pixel = pixel.blend(first.color * sheet[(from[0] + x, from[1] + y)]);
                }
            }
        }
    }
    pixels
}
