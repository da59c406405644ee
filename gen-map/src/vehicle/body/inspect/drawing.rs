//! What was found in a model, from the side and from above. Its nose is to the right.

use glam::{Vec2, Vec3};
use paddock_formats::model::Bounds;
use paddock_pipeline::svg::Drawing;

use crate::vehicle::body::assembly::Assembly;
use crate::vehicle::body::clutter::Clutter;
use crate::vehicle::body::fittings::Fitting;
use crate::vehicle::body::seats::Sitting;
use crate::vehicle::body::sorting::Fate;

/// Units of the page along the vehicle, round each view, and for a line of text.
const LENGTH: f32 = 700.0;
const MARGIN: f32 = 70.0;
const LINE: f32 = 18.0;
/// A model of scattered litter has more than anyone would look at.
const MOST_CLUTTER: usize = 200;

const STYLES: [(&str, &str); 9] = [
    ("paper", "fill:#fff"),
    ("body", "fill:#e4e7ec;stroke:#475467"),
    ("wheel", "fill:#101828;fill-opacity:.55;stroke:#101828"),
    ("moves", "fill:none;stroke:#1570ef;stroke-width:2"),
    ("rider", "fill:none;stroke:#079455;stroke-width:3;stroke-linejoin:round"),
    ("sight", "fill:none;stroke:#079455;stroke-dasharray:3 5"),
    ("clutter", "fill:none;stroke:#d92d20;stroke-dasharray:6 4"),
    ("arrow", "fill:#f79009"),
    ("text", "font-size:13px;fill:#101828"),
];

/// The points of a stick figure from the head to the feet.
fn figure(seat: &Sitting) -> [Vec3; 4] {
    let (sin, cos) = libm::sincosf(seat.recline.to_radians());
    let (feet, leg) = (seat.feet.0, seat.feet.0 - seat.hips);
    let bend = Vec3::new(0.0, leg.z, -leg.y).normalize_or_zero() * (0.24 - leg.length_squared() / 4.0).max(0.0).sqrt();
    [seat.hips + Vec3::new(0.0, cos, -sin) * 0.72, seat.hips, seat.hips.midpoint(feet) + bend, feet]
}

pub(super) fn of(
    title: &str,
    notes: &[String],
    assembly: &Assembly,
    fittings: &[Fitting],
    clutter: &[Clutter],
) -> String {
    let map = &assembly.map;
    let (min, max) = (map.bounds.min.with_y(0.0), map.bounds.max.max(Vec3::Y * 1.2));
    let scale = LENGTH / (max - min).max_element();
    let (top, size) = (LINE * (notes.len() as f32 + 2.0), (max - min) * scale + 2.0 * MARGIN);
    let page = Vec2::new(LENGTH + 2.0 * MARGIN, top + size.y + size.x);
    let mut drawing = Drawing::new(title, Vec2::ZERO, page, 1);
    STYLES.into_iter().for_each(|(class, css)| drawing.class(class, css));
    drawing.rect("paper", Vec2::ZERO, page);
    for (row, line) in (1_u16..).zip([title].into_iter().chain(notes.iter().map(|line| line.trim_start()))) {
        drawing.text("text", Vec2::new(LINE, LINE * f32::from(row)), line);
    }
    // The axis that runs up the page in each view, and where that view starts.
    for (axis, start) in [(1, top), (0, top + size.y)] {
        let at = |point: Vec3| {
            let near = point.max(min - 0.9 * MARGIN / scale).min(max + 0.9 * MARGIN / scale);
            Vec2::new(near.z - min.z, max[axis] - near[axis]) * scale + Vec2::new(MARGIN, start + MARGIN)
        };
        let edges = |along: f32| {
            let ends = map.row(along).flat_map(|(across, span)| span.map(|up| Vec3::new(across, up, along)));
            ends.clone().reduce(Vec3::min).zip(ends.reduce(Vec3::max))
        };
        let (lower, upper): (Vec<Vec3>, Vec<Vec3>) = map.stations().filter_map(edges).unzip();
        drawing.polygon("body", upper.into_iter().chain(lower.into_iter().rev()).map(at));
        let boxed = |drawing: &mut Drawing, class: &str, name: &str, bounds: Bounds| {
            drawing.group(name, |drawing| drawing.rect(class, at(bounds.min), at(bounds.max)));
        };
        for (name, wheel) in &assembly.wheels {
            let half = Vec3::new(wheel.width / 2.0, wheel.radius, wheel.radius);
            match axis {
                1 => drawing.group(name, |drawing| drawing.circle("wheel", at(wheel.hub), wheel.radius * scale)),
                _ => boxed(&mut drawing, "wheel", name, Bounds { min: wheel.hub - half, max: wheel.hub + half }),
            }
        }
        fittings.iter().for_each(|fitting| boxed(&mut drawing, "moves", &fitting.name, fitting.bounds));
        let steering = assembly.units.iter().filter(|unit| unit.fate == Fate::Steering);
        steering.for_each(|unit| boxed(&mut drawing, "moves", "steering", unit.solid.bounds()));
        clutter.iter().take(MOST_CLUTTER).for_each(|it| boxed(&mut drawing, "clutter", &it.node, it.bounds));
        for seat in &assembly.seats {
            drawing.group(seat.name, |drawing| {
                drawing.polyline("rider", figure(seat).map(at));
                drawing.circle("rider", at(figure(seat)[0]), 0.11 * scale);
            });
        }
        assembly.outlook.iter().for_each(|it| drawing.line("sight", at(it.eyes), at(it.eyes.with_z(max.z))));
        let nose = at(min.midpoint(max).with_z(max.z));
        drawing.polygon(
            "arrow",
            [Vec2::new(15.0, -14.0), Vec2::new(45.0, 0.0), Vec2::new(15.0, 14.0)].map(|it| nose + it),
        );
    }
    drawing.finish()
}
