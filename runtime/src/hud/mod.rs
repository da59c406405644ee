//! What is painted over the picture. Each part takes plain values, and a screen 720 points high.

pub(crate) mod dial;
pub(crate) mod markers;
pub(crate) mod menu;
pub(crate) mod panels;
pub(crate) mod race;
pub(crate) mod results;
pub(crate) mod tuning;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};

/// Points between the screen's edge and what sits in its corners.
const MARGIN: f32 = 22.0;
/// And between its side and a menu.
const SIDE: f32 = 3.0 * MARGIN;

const TEXT: Color32 = Color32::WHITE;
const DIM: Color32 = Color32::from_rgb(190, 198, 208);
const FAINT: Color32 = Color32::from_rgba_premultiplied(52, 52, 52, 52);
const INK: Color32 = Color32::from_rgb(16, 20, 28);
const PANEL: Color32 = Color32::from_rgba_premultiplied(8, 11, 17, 176);
const ACCENT: Color32 = Color32::from_rgb(255, 196, 48);
pub(crate) const GOOD: Color32 = Color32::from_rgb(84, 222, 128);
pub(crate) const BAD: Color32 = Color32::from_rgb(255, 84, 72);
pub(crate) const TAKEN: Color32 = Color32::from_rgb(96, 168, 255);

fn panel(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, 8.0, PANEL);
}

fn measure(painter: &Painter, text: &str, size: f32) -> Vec2 {
    painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), TEXT).size()
}

/// `size`, or as much less as `text` needs to fit in `width`. It goes in whole points, as each size is drawn afresh.
fn fitted(painter: &Painter, text: &str, size: f32, width: f32) -> f32 {
    (size * width / measure(painter, text, size).x.max(1.0)).floor().clamp(6.0, size)
}

/// egui's one proportional face is light, so the text is struck several times, a pixel apart, to give it weight.
fn label(painter: &Painter, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), colour);
    let rect = anchor.anchor_size(at, galley.size());
    let weight = (size * painter.pixels_per_point() / 22.0) as i32;
    // Small text is struck twice in one place, which firms up its edges.
    for strike in 0..((weight + 1) * (weight + 1)).max(2) {
        let offset = vec2((strike % (weight + 1)) as f32, (strike / (weight + 1)).min(weight) as f32);
        painter.galley(rect.min + offset / painter.pixels_per_point(), galley.clone(), colour);
    }
    rect
}

/// A paint in linear RGB, brightened as the sun would.
pub(crate) fn shown(colour: glam::Vec3) -> Color32 {
    let colour = colour / colour.max_element().max(0.01).sqrt();
    egui::Rgba::from_rgb(colour.x, colour.y, colour.z).into()
}
