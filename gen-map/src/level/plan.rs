//! The level from above: all of it, and beside that a closer view of where play starts.

use glam::{Vec2, Vec3, Vec3Swizzles};
use paddock_pipeline::scene::{Mesh, Pose};
use paddock_pipeline::svg::Drawing;
use serde::{Deserialize, Serialize};

use super::cast::Spawn;
use super::land::Land;
use super::props::Props;
use crate::palette::{Palette, srgb};

/// The side of each view, and the space round it, in the drawing's units.
const VIEW: f32 = 1200.0;
const MARGIN: f32 = 50.0;
/// A closer view is drawn when it would magnify by this much.
const WORTH_A_CLOSER_VIEW: f32 = 2.5;
/// The metres round each spawn that the closer view takes in.
const SURROUNDINGS: f32 = 24.0;
/// The directions in which a footprint's outline is found.
const FOOTPRINT_CORNERS: u16 = 16;
/// The metres to which the sides of a vehicle's box are rounded.
const BOX_STEP: f32 = 0.5;
/// A prop of fewer metres than this in height is paving, which others stand on.
const PAVING: f32 = 0.3;

/// The convex outline of something from above, as X and Z, and the material that most shows from there.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Footprint {
    outline: Vec<Vec2>,
    material: String,
    height: f32,
}

impl Footprint {
    pub(super) fn of(mesh: &Mesh) -> Self {
        let points = || mesh.primitives.iter().flat_map(|primitive| &primitive.geometry.positions);
        // Half a step round, so that no direction is square to a side of a box.
        let furthest = |step: u16| {
            let direction =
                Vec2::from_angle((f32::from(step) + 0.5) / f32::from(FOOTPRINT_CORNERS) * std::f32::consts::TAU);
            points().map(|point| point.xz()).max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))
        };
        // Area counts for more the higher it is, since it hides what is under it.
        let showing = |primitive: &&paddock_pipeline::scene::Primitive| {
            let corners =
                primitive.geometry.triangles.iter().map(|at| at.map(|at| primitive.geometry.positions[at as usize]));
            corners.map(|[a, b, c]| (b - a).cross(c - a).y.max(0.0) * (a.y.max(0.0) + 0.1)).sum::<f32>()
        };
        let main = mesh.primitives.iter().max_by(|a, b| showing(a).total_cmp(&showing(b)));
        Self {
            outline: (0..FOOTPRINT_CORNERS).filter_map(furthest).collect(),
            material: main.map(|primitive| primitive.material.clone()).unwrap_or_default(),
            height: mesh.bounds().max.y,
        }
    }

    /// A rough box round it. Restyling a vehicle then leaves the plan alone, and so merges with a branch that moves it.
    fn boxed(&self) -> Self {
        let points = || self.outline.iter().map(|&point| (point / BOX_STEP).round() * BOX_STEP);
        let min = points().reduce(Vec2::min).unwrap_or_default();
        let max = points().fold(min + BOX_STEP, Vec2::max);
        Self { outline: vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], ..self.clone() }
    }

    pub(super) fn placed(&self, pose: Pose) -> Self {
        let place =
            |point: &Vec2| (pose.translation + pose.rotation * Vec3::new(point.x, 0.0, point.y) * pose.scale).xz();
        let height = self.height * pose.scale;
        Self { outline: self.outline.iter().map(place).collect(), material: self.material.clone(), height }
    }
}

/// A square of the level, drawn at `left`. `along` runs up the page, and so left is left.
#[derive(Clone, Copy)]
struct View {
    centre: Vec2,
    metres: f32,
    left: f32,
}

impl View {
    /// Its centre and size are rounded, so that moving one thing seldom moves the rest of the drawing.
    fn round(points: impl Iterator<Item = Vec2>) -> Option<Self> {
        let (min, max) = points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let needed = (max - min).max_element().max(16.0);
        let step = libm::exp2f(libm::log2f(needed / 8.0).floor());
        Some(Self {
            centre: (min.midpoint(max) / step).round() * step,
            metres: ((needed / step).ceil() + 1.0) * step,
            left: 0.0,
        })
    }

    fn page(&self, point: Vec2) -> Vec2 {
        (self.centre - point) * VIEW / self.metres + Vec2::new(self.left, 0.0) + VIEW / 2.0
    }

    fn shows(&self, point: Vec2) -> bool {
        (point - self.centre).abs().max_element() <= self.metres / 2.0
    }

    /// The part of a polygon that is in the square, by Sutherland and Hodgman's cut along each side.
    fn clipped(&self, polygon: &[Vec2]) -> Vec<Vec2> {
        [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].iter().fold(polygon.to_vec(), |polygon, outward| {
            let beyond = |point: Vec2| (point - self.centre).dot(*outward) - self.metres / 2.0;
            let kept = |(&from, &to): (&Vec2, &Vec2)| {
                let (a, b) = (beyond(from), beyond(to));
                [(a <= 0.0).then_some(from), (a * b < 0.0).then(|| from.lerp(to, a / (a - b)))]
            };
            polygon.iter().zip(polygon.iter().cycle().skip(1)).flat_map(kept).flatten().collect()
        })
    }

    /// The square with its caption and the roads in it.
    fn frame(&self, drawing: &mut Drawing, land: &Land) {
        let corner = Vec2::new(self.left, 0.0);
        drawing.rect("view", corner, corner + VIEW);
        for road in &land.roads {
            drawing.polygon("road", self.clipped(road).into_iter().map(|point| self.page(point)));
        }
        let caption =
            format!("{} m square about along {}, across {}", self.metres, self.centre.y + 0.0, self.centre.x + 0.0);
        drawing.text("caption", corner + Vec2::new(0.0, VIEW + 30.0), &caption);
    }
}

pub(super) fn draw(name: &str, land: &Land, props: &Props, spawns: &[Spawn], palette: &Palette) -> String {
    let of_props = || props.placed.values().flat_map(|placed| placed.footprint.outline.iter().copied());
    let of_spawns = || spawns.iter().map(|spawn| spawn.pose.translation.xz());
    let everything = land.roads.iter().flatten().copied().chain(of_props()).chain(of_spawns());
    let whole = View::round(everything).unwrap_or(View { centre: Vec2::ZERO, metres: 16.0, left: 0.0 });
    let surroundings = |spawn: &Spawn| [-SURROUNDINGS, SURROUNDINGS].map(|reach| spawn.pose.translation.xz() + reach);
    let closer = View::round(spawns.iter().filter(|spawn| !spawn.is_racer).flat_map(surroundings))
        .filter(|view| view.metres * WORTH_A_CLOSER_VIEW < whole.metres);
    let closer = closer.map(|view| View { left: VIEW + MARGIN, ..view });
    let size = Vec2::new(closer.map_or(0.0, |view| view.left) + VIEW, VIEW);

    let mut drawing = Drawing::new(name, Vec2::splat(-MARGIN), size + MARGIN, 0);
    for (class, css) in [
        ("page", "fill:#fff"),
        ("view", "fill:#eef1e8;stroke:#888"),
        ("inset", "fill:none;stroke:#333;stroke-dasharray:6 4"),
        ("road", "fill:#b4b4b4"),
        ("thing", "stroke:#000;stroke-opacity:.6"),
        ("facing", "stroke:#000;stroke-width:2"),
        ("caption", "font-size:22px"),
        ("name", "font-size:20px;text-anchor:middle"),
    ] {
        drawing.class(class, css);
    }
    drawing.rect("page", Vec2::splat(-MARGIN), size + MARGIN);
    whole.frame(&mut drawing, land);
    if let Some(view) = closer {
        drawing.rect("inset", whole.page(view.centre + view.metres / 2.0), whole.page(view.centre - view.metres / 2.0));
        view.frame(&mut drawing, land);
    }
    // The rest keep the recipe's order, so that a prop that grows does not move among another's lines.
    let mut paving_first: Vec<_> = props.for_review().collect();
    paving_first.sort_by_key(|(_, placed)| placed.footprint.height >= PAVING);
    for (name, placed) in paving_first {
        let Footprint { outline, material, .. } = &placed.footprint;
        let class = format!("thing {}", palette.class(&mut drawing, material));
        let view = closer.filter(|view| view.shows(placed.placement.position.xz())).unwrap_or(whole);
        drawing.group(name, |drawing| drawing.polygon(&class, outline.iter().map(|&point| view.page(point))));
    }
    for spawn in spawns {
        let near = closer.filter(|view| view.shows(spawn.pose.translation.xz()));
        draw_spawn(&mut drawing, spawn, near.unwrap_or(whole), palette);
    }
    drawing.finish()
}

fn draw_spawn(drawing: &mut Drawing, spawn: &Spawn, view: View, palette: &Palette) {
    /// Names would overlap in a view of more metres than this, and are left to the tooltips.
    const WIDEST_WITH_NAMES: f32 = 250.0;
    let at = view.page(spawn.pose.translation.xz());
    drawing.group(&spawn.name, |drawing| {
        match &spawn.vehicle {
            Some((_, body)) => {
                let Footprint { outline, material, .. } = body.footprint.boxed().placed(spawn.pose);
                let class = match spawn.colours.get(&material) {
                    Some(&own) => {
                        let class = format!("own_{}", spawn.name.replace(' ', "\t"));
                        drawing.class(&class, &format!("fill:{}", srgb::to_css(own)));
                        class
                    }
                    None => palette.class(drawing, &material),
                };
                drawing.polygon(&format!("thing {class}"), outline.iter().map(|&point| view.page(point)));
            }
            None => drawing.circle("thing", at, 6.0),
        }
        drawing.line("facing", at, view.page((spawn.pose.translation + spawn.pose.rotation * Vec3::Z * 3.5).xz()));
        if view.metres <= WIDEST_WITH_NAMES {
            drawing.text("name", at + Vec2::Y * 42.0, &spawn.name);
        }
    });
}
