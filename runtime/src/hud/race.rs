//! The standings, in the top left corner, and the map below them.

use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, Vec2, vec2};
use glam::Vec3;
use paddock_formats::track::Course;

use super::{ACCENT, DIM, FAINT, INK, MARGIN, TEXT, label, panel};

const WIDTH: f32 = 208.0;
const ROW: f32 = 22.0;
/// A longer field is shown as its leaders and the player.
const MOST_ROWS: usize = 8;

/// The side of the square that the map is fitted into, in points.
const MAP: f32 = 150.0;
const MAP_POINTS: usize = 240;

pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) colour: Color32,
    /// A time, or a gap.
    pub(crate) detail: String,
    pub(crate) is_player: bool,
}

pub(crate) struct Board {
    /// The lap or the kilometre that the player is on, or else the leader: a word and a number.
    pub(crate) progress: (&'static str, String),
    /// The player's best ever in this vehicle.
    pub(crate) best: Option<String>,
    /// That lap's running time.
    pub(crate) clock: String,
    /// From first to last.
    pub(crate) rows: Vec<Row>,
}

/// As `1:23.46`.
pub(crate) fn lap_time(seconds: f32) -> String {
    let hundredths = (seconds * 100.0).round() as u32;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

pub(crate) fn standings(painter: &Painter, board: &Board) {
    let rows: Vec<_> = (1..).zip(&board.rows).filter(|(place, row)| *place <= MOST_ROWS || row.is_player).collect();
    let corner = painter.clip_rect().min + Vec2::splat(MARGIN);
    let height = 50.0 + ROW * (rows.len() + board.best.iter().len()) as f32;
    panel(painter, Rect::from_min_size(corner, vec2(WIDTH, height)));
    if let Some(best) = &board.best {
        let left = corner + vec2(12.0, height - 6.0 - ROW / 2.0);
        label(painter, left, Align2::LEFT_CENTER, "YOUR BEST", 12.0, DIM);
        label(painter, left + vec2(WIDTH - 24.0, 0.0), Align2::RIGHT_CENTER, best, 13.0, ACCENT);
    }
    let word = label(painter, corner + vec2(12.0, 31.0), Align2::LEFT_BOTTOM, board.progress.0, 12.0, DIM);

    label(painter, word.right_bottom() + vec2(6.0, 2.0), Align2::LEFT_BOTTOM, &board.progress.1, 24.0, TEXT);
    label(painter, corner + vec2(WIDTH - 12.0, 32.0), Align2::RIGHT_BOTTOM, &board.clock, 16.0, ACCENT);
    painter.hline(corner.x + 12.0..=corner.x + WIDTH - 12.0, corner.y + 39.0, Stroke::new(1.0, FAINT));
    for (line, (place, row)) in rows.into_iter().enumerate() {
        let left = corner + vec2(0.0, 44.0 + ROW * (line as f32 + 0.5));
        if row.is_player {
            painter.rect_filled(
                Rect::from_center_size(left + vec2(WIDTH / 2.0, 0.0), vec2(WIDTH - 10.0, ROW)),
                4.0,
                TEXT,
            );
        }
        let (strong, weak) = if row.is_player { (INK, INK) } else { (TEXT, DIM) };
        label(painter, left + vec2(18.0, 0.0), Align2::CENTER_CENTER, &place.to_string(), 14.0, weak);
        painter.rect_filled(Rect::from_center_size(left + vec2(35.0, 0.0), vec2(7.0, 14.0)), 1.0, row.colour);
        let name_box = Rect::from_min_size(left - vec2(0.0, ROW), vec2(WIDTH - 64.0, 2.0 * ROW));
        label(&painter.with_clip_rect(name_box), left + vec2(44.0, 0.0), Align2::LEFT_CENTER, &row.name, 14.0, strong);

        label(painter, left + vec2(WIDTH - 12.0, 0.0), Align2::RIGHT_CENTER, &row.detail, 13.0, weak);
    }
}

/// A course from above, with +Z up the screen and +X to the left.
pub(crate) struct Map {
    outline: Vec<Vec2>,
    closed: bool,
    bounds: Rect,
}

fn from_above(point: Vec3) -> Vec2 {
    vec2(-point.x, -point.z)
}

impl Map {
    pub(crate) fn new(course: &Course) -> Self {
        let samples = course.samples().iter().step_by(course.samples().len().div_ceil(MAP_POINTS).max(1));
        let outline: Vec<Vec2> = samples.map(|sample| from_above(sample.position)).collect();
        let bounds = outline.iter().fold(Rect::NOTHING, |bounds, point| bounds.union(Rect::from_pos(point.to_pos2())));
        Self { outline, closed: course.closed(), bounds }
    }

    /// `player` is a position and the way that it faces.
    pub(crate) fn paint(&self, painter: &Painter, cars: impl Iterator<Item = (Vec3, Color32)>, player: (Vec3, Vec3)) {
        let scale = MAP / self.bounds.size().max_elem().max(1.0);
        let size = self.bounds.size() * scale + Vec2::splat(40.0);
        let frame = Align2::LEFT_BOTTOM.anchor_size(painter.clip_rect().left_bottom() + vec2(MARGIN, -MARGIN), size);
        let place =
            |point: Vec2| frame.shrink(9.0).clamp(frame.center() + (point.to_pos2() - self.bounds.center()) * scale);
        panel(painter, frame);
        let (road, stroke) = (self.outline.iter().copied().map(place).collect(), Stroke::new(3.0, DIM));
        painter.add(if self.closed { Shape::closed_line(road, stroke) } else { Shape::line(road, stroke) });
        if let [start, next, ..] = self.outline[..] {
            let across = (next - start).normalized().rot90() * 6.0;
            painter.line_segment([place(start) - across, place(start) + across], Stroke::new(2.5, TEXT));
        }
        for (position, colour) in cars {
            painter.circle(place(from_above(position)), 4.5, colour, Stroke::new(1.0, INK));
        }
        let (at, ahead) = (place(from_above(player.0)), from_above(player.1).normalized());
        let arrow =
            vec![at + ahead * 8.0, at - ahead * 5.0 - ahead.rot90() * 5.5, at - ahead * 5.0 + ahead.rot90() * 5.5];
        painter.add(Shape::convex_polygon(arrow, ACCENT, Stroke::new(1.0, INK)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lap_time_rounds_up_into_the_next_minute() {
        assert_eq!(lap_time(83.456), "1:23.46");
        assert_eq!(lap_time(59.997), "1:00.00");
    }
}
