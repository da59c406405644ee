//! A menu, at one side of the screen so that the vehicle stays in view.

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};

use super::{ACCENT, DIM, FAINT, INK, SIDE, TEXT, fitted, label, measure, panel};
use crate::game::{MOST_ROWS, MenuView, colour_of};

/// All in points.
const WIDTH: f32 = 340.0;
const ROW: f32 = 32.0;
const PADDING: f32 = 16.0;
const FOOT: f32 = 34.0;
const SLIDER: f32 = 170.0;
/// From one line of a title to the next, in its size.
const LEADING: f32 = 1.2;
/// Bands of colour in a slider.
const BANDS: u16 = 34;

/// What the pointer did to a row.
pub(crate) enum Pointed {
    At(usize),
    Chose(usize),
    Slid(usize, f32),
}

/// `keys` is the line at its foot. `side` is that of the screen.
pub(crate) fn show(painter: &Painter, menu: &MenuView, keys: &str, side: Align2, title_size: f32) -> Option<Pointed> {
    let (first, count) = (menu.first, menu.rows.len().min(MOST_ROWS));
    let (title, title_size) = lines(painter, &menu.title, title_size);
    let title_height = title_size * (1.0 + LEADING * title.len().saturating_sub(1) as f32);
    let head = title_height + if menu.status.is_empty() { 29.0 } else { 51.0 };
    let corner = side.pos_in_rect(&painter.clip_rect().shrink(SIDE)) - vec2(0.0, 60.0);
    let frame = side.anchor_size(corner, vec2(WIDTH, head + ROW * count as f32 + FOOT));
    (0..2).for_each(|_| panel(painter, frame));
    for (line, text) in title.iter().enumerate() {
        let at = frame.min + vec2(PADDING, 16.5 + title_size * (0.5 + LEADING * line as f32));
        label(painter, at, Align2::LEFT_CENTER, text, title_size, TEXT);
    }
    label(painter, frame.min + vec2(PADDING, 31.0 + title_height), Align2::LEFT_CENTER, &menu.status, 14.0, DIM);
    label(painter, frame.center_bottom() - vec2(0.0, FOOT / 2.0), Align2::CENTER_CENTER, keys, 12.0, DIM);
    if count < menu.rows.len() {
        let down = |row: usize| frame.top() + head + ROW * (count * row) as f32 / menu.rows.len() as f32;
        let thumb = Rect::from_x_y_ranges(frame.right() - 6.0..=frame.right() - 3.0, down(first)..=down(first + count));
        painter.rect_filled(thumb, 1.5, DIM);
    }
    if let Some(sliders) = menu.paint {
        let swatch = Rect::from_min_size(pos2(frame.right() - PADDING - 64.0, frame.top() + PADDING), vec2(64.0, 44.0));
        painter.rect_filled(swatch, 6.0, shown(sliders));
    }
    let (pointer, moved, clicked, held) = painter.ctx().input(|input| {
        let it = &input.pointer;
        (it.latest_pos(), it.delta() != egui::Vec2::ZERO, it.primary_clicked(), it.primary_down())
    });
    let mut pointed = None;
    for (line, (index, row)) in menu.rows.iter().enumerate().skip(first).take(count).enumerate() {
        let area = Rect::from_min_size(frame.min + vec2(8.0, head + ROW * line as f32), vec2(WIDTH - 16.0, ROW - 2.0));
        let is_chosen = index == menu.cursor;
        if is_chosen {
            painter.rect_filled(area, 5.0, ACCENT);
        }
        let [strong, weak] = if is_chosen { [INK, INK] } else { [TEXT, DIM] };
        if index < 9 {
            label(
                painter,
                area.left_center() + vec2(8.0, 0.0),
                Align2::LEFT_CENTER,
                &(index + 1).to_string(),
                13.0,
                weak,
            );
        }
        let track = Align2::RIGHT_CENTER.anchor_size(area.right_center() - vec2(10.0, 0.0), vec2(SLIDER, 16.0));
        let end = if row.slider.is_some() { track.left_center() } else { area.right_center() } - vec2(8.0, 0.0);
        let room = end.x - area.left() - 36.0;
        let size = fitted(painter, &row.label, 17.0, room - measure(painter, &row.detail, 14.0).x.min(room / 2.0));
        let named = label(painter, area.left_center() + vec2(28.0, 0.0), Align2::LEFT_CENTER, &row.label, size, strong);
        let size = fitted(painter, &row.detail, 14.0, room - named.width());
        label(painter, end, Align2::RIGHT_CENTER, &row.detail, size, weak);
        if let Some(share) = row.slider {
            match menu.paint {
                Some(sliders) => colours(painter, track, sliders, index),
                None => level(painter, track, share, if is_chosen { INK } else { ACCENT }),
            }
            knob(painter, track, share);
        }
        pointed = match pointer.filter(|at| area.contains(*at)) {
            Some(at) if held && row.slider.is_some() && at.x > track.left() - 8.0 => {
                Some(Pointed::Slid(index, (at.x - track.left()) / SLIDER))
            }
            Some(_) if clicked && row.slider.is_none() => Some(Pointed::Chose(index)),
            Some(_) if moved => Some(Pointed::At(index)),
            _ => pointed,
        };
    }
    pointed
}

/// A title that is too long for one line at `size` gets a smaller one, and up to four lines.
fn lines(painter: &Painter, title: &str, size: f32) -> (Vec<String>, f32) {
    let width = WIDTH - 2.0 * PADDING;
    let size = fitted(painter, title, size, width).max(23.0);
    let mut job = egui::text::LayoutJob::simple(title.to_owned(), egui::FontId::proportional(size), TEXT, width);
    job.wrap.max_rows = 4;
    (painter.layout_job(job).rows.iter().map(|row| row.text()).collect(), size)
}

fn shown(sliders: [f32; 3]) -> Color32 {
    let [red, green, blue] = colour_of(sliders);
    Color32::from_rgb(red, green, blue)
}

fn level(painter: &Painter, track: Rect, share: f32, colour: Color32) {
    let bar = track.shrink2(vec2(0.0, 5.0));
    painter.rect_filled(bar, 3.0, FAINT);
    painter.rect_filled(bar.with_max_x(bar.left() + share * bar.width()), 3.0, colour);
}

/// The colours that moving a slider of the paint would give.
fn colours(painter: &Painter, track: Rect, sliders: [f32; 3], index: usize) {
    let width = track.width() / f32::from(BANDS);
    for band in (0..BANDS).map(f32::from) {
        let mut tried = sliders;
        tried[index] = band / f32::from(BANDS - 1);
        let area = Rect::from_min_size(track.min + vec2(band * width, 0.0), vec2(width + 1.0, track.height()));
        painter.rect_filled(area, 0.0, shown(tried));
    }
}

fn knob(painter: &Painter, track: Rect, share: f32) {
    let knob = pos2(track.left() + share * track.width(), track.center().y);
    painter.rect_filled(Rect::from_center_size(knob, vec2(8.0, 24.0)), 3.0, INK);
    painter.rect_filled(Rect::from_center_size(knob, vec2(4.0, 20.0)), 2.0, TEXT);
}
