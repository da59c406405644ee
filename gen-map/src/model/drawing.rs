//! The three-view drawing: from the left, the front and above, in centimetres, with the lines of the recipe's table.

use glam::{Mat3, Vec2, Vec3};
use paddock_formats::model::Bounds;
use paddock_pipeline::Spanned;
use paddock_pipeline::svg::Drawing;
use paddock_pipeline::units::Length;
use serde::{Deserialize, Serialize};

use super::contour::Picture;
use super::draft::{Draft, UNDRAWN};
use super::spec::Table;
use crate::palette::Palette;
use crate::solid::area_vector;

const CENTIMETRES: f32 = 100.0;
/// The model's longest side is traced with between this many cells and twice as many.
const CELLS: f32 = 500.0;

struct View {
    name: &'static str,
    /// Takes the model's frame to the page's right and down, and towards the viewer.
    turn: Mat3,
    offset: Vec2,
}

impl View {
    fn new(name: &'static str, right: Vec3, down: Vec3, offset: Vec2) -> Self {
        Self { name, turn: Mat3::from_cols(right, down, down.cross(right)).transpose() * CENTIMETRES, offset }
    }

    /// What is solid first, and then what can be seen through.
    fn regions(&self, draft: &Draft, bounds: Bounds, cell: f32) -> Vec<Region> {
        let [a, b] = [bounds.min, bounds.max].map(|corner| (self.turn * corner).truncate());
        let (mut picture, mut regions) = (Picture::new(a.min(b), a.max(b), cell), Vec::new());
        for is_clear in [false, true] {
            // A copy that lies just where the last did would cover none of it.
            let is_hidden = |index: usize| index > 0 && draft.pieces[index].solid == draft.pieces[index - 1].solid;
            for (index, piece) in draft.pieces.iter().enumerate().filter(|(index, _)| !is_hidden(*index)) {
                for face in piece.solid.faces.iter().filter(|face| draft.materials.is_clear(face.material) == is_clear)
                {
                    let corners = piece.solid.triangle(face).map(|corner| self.turn * corner);
                    // The page's frame is left-handed. A closed solid hides its own far side; a user's mesh may be open.
                    if area_vector(corners).z < 0.0 || face.material == UNDRAWN {
                        let coat = piece.coat.filter(|_| face.material == UNDRAWN);
                        picture.draw(corners, (index as u32, coat.unwrap_or(face.material)));
                    }
                }
            }
            regions.extend(picture.trace().into_iter().map(|((_, material), outlines)| Region { material, outlines }));
        }
        regions
    }
}

/// What is seen of one material of one piece.
#[derive(Serialize, Deserialize)]
struct Region {
    material: u32,
    outlines: Vec<Vec<Vec2>>,
}

pub(crate) fn three_view(name: &str, draft: &Draft, table: &Table, palette: &Palette) -> String {
    let bounds = draft.bounds();
    // A power of two, and the layout snaps to it, so that a small change to the model does not move the whole page.
    let longest = ((bounds.max - bounds.min).max_element() * CENTIMETRES).max(1.0);
    let cell = libm::exp2f(libm::log2f(longest / CELLS).floor());
    let (margin, snap) = (80.0 * cell, |length: f32| (length * CENTIMETRES / (40.0 * cell)).ceil() * 40.0 * cell);
    let (low, high) = (-(-bounds.min).map(snap), bounds.max.map(snap));
    let views = [
        View::new("left side", Vec3::NEG_Z, Vec3::NEG_Y, Vec2::ZERO),
        View::new("front", Vec3::X, Vec3::NEG_Y, Vec2::new(margin - low.z - low.x, 0.0)),
        View::new("top", Vec3::NEG_Z, Vec3::X, Vec2::new(0.0, margin - low.y - low.x)),
    ];
    let label_room = |lines: &[Spanned<Length>]| if lines.is_empty() { 0.0 } else { 1.6 * margin };
    let min = -Vec2::new(
        high.z + label_room(&table.up).max(label_room(&table.across)),
        high.y + label_room(&table.along) / 2.0,
    ) - margin / 2.0;
    let max = Vec2::new(views[1].offset.x, views[2].offset.y) + high.x + margin / 2.0;
    let mut page = Drawing::new(name, min, max, if cell < 0.25 { 2 } else { usize::from(cell < 2.0) });
    page.class("paper", "fill:#f6f4ef");
    page.class("part", &format!("stroke:#15171a;stroke-width:{};stroke-linejoin:round;fill-rule:evenodd", 0.6 * cell));
    page.class("clear", "fill-opacity:0.45");
    page.class("rule", &format!("fill:none;stroke:#1f78d1;stroke-width:{};stroke-opacity:0.8", 0.6 * cell));
    page.class("label", &format!("fill:#14508f;font-size:{}px", 11.0 * cell));
    page.class("before", "text-anchor:end");
    page.rect("paper", min, max);

    let key = draft.shape_key("outlines");
    for view in &views {
        let key = key.clone().with(&[view.turn]);
        let regions = key.remember(|| view.regions(draft, bounds, cell));
        page.group(view.name, |page| {
            for Region { material, outlines } in regions.iter() {
                let class = palette.class(page, draft.materials.name(*material));
                let clear = if draft.materials.is_clear(*material) { " clear" } else { "" };
                let outlines = outlines.iter().map(|outline| outline.iter().map(|point| point + view.offset));
                page.path(&format!("part {class}{clear}"), outlines);
            }
        });
    }

    let edge = Vec2::new(-high.z, -high.y) - margin / 4.0;
    let far = max - margin / 4.0;
    let pitch = 12.0 * cell;
    for (lines, zero, sign, end) in [(&table.up, 0.0, -1.0, far.x), (&table.across, views[2].offset.y, 1.0, -low.z)] {
        // Labels that would overlap are pushed apart, and a leader joins each to its line.
        let mut last = f32::NEG_INFINITY;
        for (position, label) in labelled(lines, sign) {
            let y = zero + position;
            last = y.max(last + pitch);
            page.polyline("rule", [Vec2::new(edge.x - pitch, last), Vec2::new(edge.x, y), Vec2::new(end, y)]);
            page.text("label before", Vec2::new(edge.x - 1.2 * pitch, last + pitch / 3.0), &label);
        }
    }
    for (row, (x, label)) in labelled(&table.along, -1.0).into_iter().enumerate() {
        let top = edge.y - pitch * (4 - row % 4) as f32;
        page.line("rule", Vec2::new(x, top), Vec2::new(x, far.y));
        page.text("label", Vec2::new(x + pitch / 4.0, top + pitch * 0.7), &label);
    }
    page.finish()
}

/// Each line's place on the page and its label, in the page's order.
fn labelled(lines: &[Spanned<Length>], sign: f32) -> Vec<(f32, String)> {
    let line = |line: &Spanned<Length>| {
        let centimetres = line.value.0 * CENTIMETRES;
        (centimetres * sign, format!("{} {}", line.span.text(), (centimetres * 10.0).round() / 10.0))
    };
    let mut lines: Vec<_> = lines.iter().map(line).collect();
    lines.sort_by(|a, b| a.0.total_cmp(&b.0));
    lines
}
