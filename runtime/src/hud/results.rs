//! The table of a race's results.

use egui::{Align2, Painter, Rect, Stroke, vec2};

use super::race::Row;
use super::{DIM, FAINT, INK, SIDE, TEXT, fitted, label, panel};

/// All in points.
const WIDTH: f32 = 450.0;
const ROW: f32 = 30.0;
const HEAD: f32 = 46.0;
/// Where the name starts, and where the time and the best lap end.
const COLUMNS: [f32; 3] = [66.0, 330.0, 428.0];
/// A longer field is shown as its leaders and the player.
const MOST_ROWS: usize = 14;

/// `rows` run from first to last, each with its best lap.
pub(crate) fn paint(painter: &Painter, rows: &[(Row, String)]) {
    let rows: Vec<_> = (1..).zip(rows).filter(|(place, (row, _))| *place <= MOST_ROWS || row.is_player).collect();
    let corner = painter.clip_rect().right_center() - vec2(SIDE, 60.0);
    let frame = Align2::RIGHT_CENTER.anchor_size(corner, vec2(WIDTH, HEAD + ROW * rows.len() as f32 + 10.0));
    (0..2).for_each(|_| panel(painter, frame));
    let anchors = [Align2::LEFT_CENTER, Align2::RIGHT_CENTER, Align2::RIGHT_CENTER];
    for ((x, anchor), heading) in COLUMNS.into_iter().zip(anchors).zip(["DRIVER", "TIME", "BEST LAP"]) {
        label(painter, frame.min + vec2(x, 24.0), anchor, heading, 12.0, DIM);
    }
    painter.hline(frame.shrink(14.0).x_range(), frame.top() + HEAD - 6.0, Stroke::new(1.0, FAINT));
    for (line, (place, (row, best))) in rows.into_iter().enumerate() {
        let left = frame.min + vec2(0.0, HEAD + ROW * (line as f32 + 0.5));
        if row.is_player {
            painter.rect_filled(
                Rect::from_center_size(left + vec2(WIDTH / 2.0, 0.0), vec2(WIDTH - 16.0, ROW - 2.0)),
                5.0,
                TEXT,
            );
        }
        let (strong, weak) = if row.is_player { (INK, INK) } else { (TEXT, DIM) };
        label(painter, left + vec2(28.0, 0.0), Align2::CENTER_CENTER, &place.to_string(), 17.0, weak);
        painter.rect_filled(Rect::from_center_size(left + vec2(52.0, 0.0), vec2(8.0, 18.0)), 1.0, row.colour);
        let sizes = [fitted(painter, &row.name, 17.0, 180.0), 17.0, 15.0];
        for (column, (text, colour)) in
            [(&row.name, strong), (&row.detail, strong), (best, weak)].into_iter().enumerate()
        {
            label(painter, left + vec2(COLUMNS[column], 0.0), anchors[column], text, sizes[column], colour);
        }
    }
}
