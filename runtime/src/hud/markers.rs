//! What is pinned to a place in the world: the prompt over a door, and the capsules of `draw-seats`.

use std::f32::consts::PI;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::Vec3;

use super::{ACCENT, BAD, INK, MARGIN, PANEL, TEXT, label, measure, panel};
use crate::render::Camera;

fn on_screen(painter: &Painter, camera: &Camera, point: Vec3) -> Option<Pos2> {
    let size = painter.clip_rect().size();
    camera.project(point, glam::Vec2::new(size.x, size.y)).map(|at| Pos2::new(at.x, at.y))
}

/// `text` above `point`. With a `key` it is an offer, and without one it is the reason that there is none.
pub(crate) fn prompt(painter: &Painter, camera: &Camera, point: Vec3, key: Option<&str>, text: &str) {
    let Some(tip) = on_screen(painter, camera, point) else { return };
    let cap = key.unwrap_or("!");
    let cap_size = vec2((measure(painter, cap, 17.0).x + 12.0).max(26.0), 26.0);
    let size = vec2(cap_size.x + measure(painter, text, 17.0).x + 28.0, 38.0);
    let room = painter.clip_rect().shrink2((size / 2.0 + Vec2::splat(MARGIN)).min(painter.clip_rect().size() / 2.0));
    let frame = Rect::from_center_size(room.clamp(tip - vec2(0.0, size.y / 2.0 + 8.0)), size);
    panel(painter, frame);
    let foot = frame.center_bottom();
    painter.add(Shape::convex_polygon(
        vec![foot - vec2(7.0, 0.0), foot + vec2(7.0, 0.0), foot + vec2(0.0, 8.0)],
        PANEL,
        Stroke::NONE,
    ));
    let cap_frame = Rect::from_min_size(frame.min + Vec2::splat(6.0), cap_size);
    painter.rect_filled(cap_frame, 5.0, if key.is_some() { ACCENT } else { BAD });
    label(painter, cap_frame.center(), Align2::CENTER_CENTER, cap, 17.0, INK);
    label(painter, cap_frame.right_center() + vec2(9.0, 0.0), Align2::LEFT_CENTER, text, 17.0, TEXT);
}

/// A name above `point`.
pub(crate) fn tag(painter: &Painter, camera: &Camera, point: Vec3, name: &str) {
    let Some(foot) = on_screen(painter, camera, point) else { return };
    let frame = Align2::CENTER_BOTTOM.anchor_size(foot, measure(painter, name, 13.0) + vec2(14.0, 6.0));
    panel(painter, frame);
    label(painter, frame.center(), Align2::CENTER_CENTER, name, 13.0, TEXT);
}

/// The outline of the capsule round the line between `ends`. It shows through walls, which is where it matters.
pub(crate) fn capsule(painter: &Painter, camera: &Camera, ends: [Vec3; 2], radius: f32, colour: Color32) {
    let disc = |end: Vec3| {
        let centre = on_screen(painter, camera, end)?;
        let rim = on_screen(painter, camera, end + camera.rotation * Vec3::X * radius)?;
        // One that the camera is inside would fill the screen.
        (end.distance(camera.position) > 3.0 * radius).then_some((centre, centre.distance(rim)))
    };
    let (Some(from), Some(to)) = (disc(ends[0]), disc(ends[1])) else { return };
    let axis = (to.0 - from.0).angle();
    let cap = |(centre, radius): (Pos2, f32), start: f32| {
        (0..=10).map(move |step| centre + Vec2::angled(start + PI * step as f32 / 10.0) * radius)
    };
    let outline = cap(to, axis - PI / 2.0).chain(cap(from, axis + PI / 2.0)).collect();
    painter.add(Shape::convex_polygon(outline, colour.gamma_multiply(0.16), Stroke::new(1.5, colour)));
}
