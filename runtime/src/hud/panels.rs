//! Words on the screen: notices, the help, the pause, the console and the frame's figures.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};

use super::{ACCENT, BAD, DIM, MARGIN, PANEL, SIDE, TEXT, label, measure, panel};
use crate::stats::Stats;

const LINE: f32 = 17.0;
const CONSOLE_LINES: usize = 16;

/// Why something was refused, or what just happened.
pub(crate) fn notice(painter: &Painter, text: &str) {
    let screen = painter.clip_rect();
    let at = Pos2::new(screen.center().x, screen.height() * 0.8);
    let frame = Rect::from_center_size(at, measure(painter, text, 19.0) + vec2(36.0, 18.0));
    panel(painter, frame);
    label(painter, at, Align2::CENTER_CENTER, text, 19.0, TEXT);
}

/// A fault that lasts, at the top of the screen.
pub(crate) fn warning(painter: &Painter, text: &str) {
    let screen = painter.clip_rect();
    let galley = painter.layout(text.to_owned(), FontId::proportional(14.0), TEXT, screen.width() * 0.3);
    let frame =
        Align2::RIGHT_TOP.anchor_size(screen.right_top() + vec2(-MARGIN, MARGIN), galley.size() + vec2(28.0, 20.0));
    (0..2).for_each(|_| panel(painter, frame));
    painter.rect_stroke(frame, 8.0, (1.5, BAD), egui::StrokeKind::Inside);
    painter.galley(frame.min + vec2(14.0, 10.0), galley, TEXT);
}

/// A few large words, such as the count before a start.
pub(crate) fn banner(painter: &Painter, text: &str, warning: bool) {
    let screen = painter.clip_rect();
    let at = Pos2::new(screen.center().x, screen.height() * 0.16);
    panel(painter, Rect::from_center_size(at, measure(painter, text, 34.0) + vec2(48.0, 20.0)));
    label(painter, at, Align2::CENTER_CENTER, text, 34.0, if warning { BAD } else { ACCENT });
}

/// A quiet line at the foot of the screen.
pub(crate) fn hint(painter: &Painter, text: &str) {
    let at = painter.clip_rect().center_bottom() - vec2(0.0, MARGIN + 12.0);
    panel(painter, Rect::from_center_size(at, measure(painter, text, 13.0) + vec2(22.0, 10.0)));
    label(painter, at, Align2::CENTER_CENTER, text, 13.0, DIM);
}

pub(crate) fn dim(painter: &Painter) {
    painter.rect_filled(painter.clip_rect(), 0.0, Color32::from_black_alpha(110));
}

/// Keys, and what they do. `place` is where on the screen.
pub(crate) fn help(painter: &Painter, rows: &[(String, &str)], place: Align2) {
    let widest =
        |texts: &mut dyn Iterator<Item = &str>| texts.map(|text| measure(painter, text, 15.0).x).fold(60.0, f32::max);
    let (keys, hints) = (widest(&mut rows.iter().map(|row| row.0.as_str())), widest(&mut rows.iter().map(|row| row.1)));
    let size = vec2(keys + hints + 80.0, 80.0 + 23.0 * rows.len() as f32);
    let frame = place.anchor_size(place.pos_in_rect(&painter.clip_rect().shrink(SIDE)), size);
    // Twice, so that it reads against a bright sky.
    (0..2).for_each(|_| panel(painter, frame));
    label(painter, frame.center_top() + vec2(0.0, 34.0), Align2::CENTER_CENTER, "Keys", 23.0, TEXT);
    for (line, (key, hint)) in rows.iter().enumerate() {
        let at = frame.min + vec2(30.0 + keys, 74.0 + 23.0 * line as f32);
        label(painter, at, Align2::RIGHT_CENTER, key, 15.0, ACCENT);
        label(painter, at + vec2(20.0, 0.0), Align2::LEFT_CENTER, hint, 15.0, TEXT);
    }
}

/// `lines` run from the oldest to the newest.
pub(crate) fn console<'a>(painter: &Painter, lines: impl DoubleEndedIterator<Item = &'a str>, typed: &str) {
    let size = vec2(painter.clip_rect().width(), LINE * (CONSOLE_LINES as f32 + 2.0));
    (0..2).for_each(|_| _ = painter.rect_filled(Rect::from_min_size(Pos2::ZERO, size), 0.0, PANEL));
    let write = |row: usize, text: &str, colour| {
        let at = Pos2::new(14.0, size.y - LINE * (row as f32 + 0.6));
        painter.text(at, Align2::LEFT_BOTTOM, text, FontId::monospace(13.0), colour);
    };
    write(0, &format!("> {typed}_"), ACCENT);
    (1..=CONSOLE_LINES).zip(lines.rev()).for_each(|(row, line)| write(row, line, TEXT));
}

pub(crate) fn stats(painter: &Painter, stats: &Stats) {
    let total: f64 = stats.cpu.recent().map(|(_, milliseconds)| milliseconds).sum();
    let cpu = stats.cpu.recent().chain([("frame", total)]).map(|(part, time)| (part.to_owned(), time));
    let gpu = stats.gpu.recent().map(|(group, time)| (format!("GPU {group}"), time));
    let times = cpu.chain(gpu).map(|(part, milliseconds)| format!("{part:<16}{milliseconds:>7.2} ms"));
    let counts = [("draws", stats.last.draws), ("triangles", stats.last.triangles)];
    let lines: Vec<String> = times.chain(counts.map(|(what, count)| format!("{what:<16}{count:>7}"))).collect();
    let galley = painter.layout_no_wrap(lines.join("\n"), FontId::monospace(13.0), TEXT);
    let corner = painter.clip_rect().right_top() + vec2(-MARGIN, MARGIN);
    let frame = Align2::RIGHT_TOP.anchor_size(corner, galley.size() + Vec2::splat(20.0));
    panel(painter, frame);
    painter.galley(frame.min + Vec2::splat(10.0), galley, TEXT);
}
