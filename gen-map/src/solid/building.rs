//! A building, from its footprint and its storeys: walls with windows and a door, under a roof.

use glam::{Vec2, Vec3};
use paddock_formats::collision::Shape;
use paddock_pipeline::Spanned;
use paddock_pipeline::units::{Angle, Length};
use schemars::JsonSchema;
use serde::Deserialize;

use super::extrude::ExtrudeSpec;
use super::mesh::Builder;
use super::outline::{self, Corner, Path, edges};
use super::{Extent, Fault, Solid, area_vector, require, within_reach};

/// All in metres: how far the walls go under the ground, the eaves stand out, and a flat roof lies below its parapet.
const FOOTING: f32 = 1.5;
const EAVES: f32 = 0.45;
const PARAPET: f32 = 0.5;
/// The thickness of a roof's edge, and the width of a window's frame.
const FASCIA: f32 = 0.16;
const FRAME: f32 = 0.1;
/// How far a balcony stands out, and how high its front is.
const BALCONY: [f32; 2] = [0.7, 1.0];
const MOST_WINDOWS: f32 = 50_000.0;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct BuildingSpec {
    /// Its corners on the ground, as `[along, across]`, going round either way.
    footprint: Vec<Corner>,
    /// From 1 to 200. Default: `1`.
    storeys: Option<u32>,
    /// The height of each. Default: `2.9 m`.
    storey_height: Option<Length>,
    /// Its kind of roof. Default: `gabled` on four corners, and otherwise `hipped`.
    roof: Option<Roof>,
    /// The slope of a roof that is not flat. Default: `33 deg`.
    pitch: Option<Angle>,
    /// From each window to the next. Default: `2.8 m`.
    window_spacing: Option<Length>,
    /// The roof's material. The walls are of the part's. Default: `roof_tiles`.
    pub roofing: Option<Spanned<String>>,
    /// The material of the windows. Default: `window`.
    pub glazing: Option<Spanned<String>>,
    /// The material of their frames, the door and the eaves. Default: `timber`.
    pub joinery: Option<Spanned<String>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Roof {
    /// Behind a parapet.
    Flat,
    /// It slopes to every wall.
    Hipped,
    /// It slopes to the two longer walls of four.
    Gabled,
}

/// How the windows of one wall are made, from the most triangles to none.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Windows {
    Framed,
    /// One pane each.
    Plain,
    /// A band of glass for each storey, with or without a balcony along it.
    Balconies,
    Bands,
    None,
}

/// In metres.
pub(crate) struct Building {
    /// Its corners, as `[along, across]`, anticlockwise.
    pub(crate) walls: Vec<Vec2>,
    pub(crate) storeys: u32,
    pub(crate) storey: f32,
    pub(crate) roof: Roof,
    /// Rise over run, of a roof that is not flat.
    pub(crate) slope: f32,
    /// From each window to the next.
    pub(crate) spacing: f32,
    /// How far the walls go under the floor.
    pub(crate) footing: f32,
}

/// The faces of each material: the walls', the roof's, the windows' and the joinery's.
#[derive(Default)]
struct Faces([Builder; 4]);
const WALL: usize = 0;
const ROOF: usize = 1;
const GLASS: usize = 2;
const JOINERY: usize = 3;

/// A point of the footprint at a height. An outline that is anticlockwise on paper is so from above.
fn raised(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.y, height, point.x)
}

impl Faces {
    fn polygon(&mut self, material: usize, corners: &[Vec3]) {
        for pair in corners[1..].windows(2) {
            let triangle = [corners[0], pair[0], pair[1]];
            area_vector(triangle)
                .try_normalize()
                .into_iter()
                .for_each(|normal| self.0[material].flat(triangle, normal));
        }
    }

    /// Faces between two outlines, each at its height, that look outward if the second is above the first.
    fn band(&mut self, material: usize, (low, foot): (&[Vec2], f32), (high, top): (&[Vec2], f32)) {
        for ((a, b), (d, c)) in edges(low).zip(edges(high)) {
            self.polygon(material, &[raised(a, foot), raised(b, foot), raised(c, top), raised(d, top)]);
        }
    }

    fn cap(&mut self, material: usize, outline: &[Vec2], height: f32) -> Result<(), Fault> {
        let triangles = outline::fill(&[outline.to_vec()])?;
        triangles.iter().for_each(|corners| self.polygon(material, &corners.map(|at| raised(outline[at], height))));
        Ok(())
    }
}

impl BuildingSpec {
    /// The building, whose faces have these four `materials`, and the convex pieces that it collides as, if it needs several.
    pub(crate) fn solid(&self, materials: [u32; 4]) -> Result<(Solid, Option<Vec<Shape>>), Fault> {
        let (storeys, storey) = (self.storeys.unwrap_or(1), self.storey_height.map_or(2.9, |height| height.0));
        let (spacing, pitch) =
            (self.window_spacing.map_or(2.8, |it| it.0), self.pitch.map_or(33.0, |it| it.0.to_degrees()));
        require((1..=200).contains(&storeys), || "it must have from 1 to 200 `storeys`".to_owned())?;
        require((1.0..=30.0).contains(&storey), || "its `storey_height` must be from 1 m to 30 m".to_owned())?;
        require((5.0..=70.0).contains(&pitch), || "its `pitch` must be from 5 to 70 degrees".to_owned())?;
        require(spacing >= 0.8, || "its `window_spacing` must be at least 80 cm".to_owned())?;
        let walls = outline::wound(Path::flat(&self.footprint, 0.0, true)?.outline(), true);
        outline::fill(std::slice::from_ref(&walls))?;
        let windows = edges(&walls).map(|(from, to)| from.distance(to) / spacing).sum::<f32>() * storeys as f32;
        require(windows <= MOST_WINDOWS, || format!("it would have over {MOST_WINDOWS} windows"))?;
        let roof = self.roof.unwrap_or(if walls.len() == 4 { Roof::Gabled } else { Roof::Hipped });
        require(roof != Roof::Gabled || walls.len() == 4, || {
            "a gabled roof needs a footprint of four corners".to_owned()
        })?;

        let (top, slope) = (storeys as f32 * storey, libm::tanf(pitch.to_radians()));
        let building = Building { walls, storeys, storey, roof, slope, spacing, footing: FOOTING };
        let mut solid = Solid::default();
        for (faces, material) in building.faces(|_, _| Windows::Framed)?.into_iter().zip(materials) {
            solid.append(&faces.painted(material));
        }
        let (up, outline) = (Some(Extent { min: -FOOTING, max: top }), self.footprint.clone());
        let block =
            ExtrudeSpec { along: None, up, across: None, outline, holes: Default::default(), round: None, bevel: None };
        Ok((within_reach(solid)?, block.shapes()))
    }
}

impl Building {
    /// Those of its walls, its roof, its windows and its joinery. `windows` is given the ends of each wall.
    pub(crate) fn faces(&self, windows: impl Fn(Vec2, Vec2) -> Windows) -> Result<[Solid; 4], Fault> {
        let (walls, mut faces, top) = (&self.walls, Faces::default(), self.storeys as f32 * self.storey);
        faces.band(WALL, (walls, -self.footing), (walls, top + if self.roof == Roof::Flat { PARAPET } else { 0.0 }));
        let front = edges(walls).map(|(from, to)| (to - from).y).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        for (index, wall) in edges(walls).enumerate() {
            match windows(wall.0, wall.1) {
                Windows::None => {}
                style @ (Windows::Bands | Windows::Balconies) => {
                    add_bands(&mut faces, wall, self, style == Windows::Balconies)
                }
                style => add_openings(
                    &mut faces,
                    wall,
                    self,
                    style == Windows::Framed,
                    front.is_some_and(|(front, _)| front == index),
                ),
            }
        }
        match self.roof {
            Roof::Flat => {
                let inner = outline::inset(walls, 0.25)
                    .filter(|it| outline::fill(std::slice::from_ref(it)).is_ok())
                    .unwrap_or_else(|| walls.clone());
                faces.band(JOINERY, (walls, top + PARAPET), (&inner, top + PARAPET));
                faces.band(WALL, (&inner, top + PARAPET), (&inner, top));
                faces.cap(ROOF, &inner, top)?;
            }
            roof => add_pitched_roof(&mut faces, walls, (top, self.slope), roof == Roof::Gabled)?,
        }
        Ok(faces.0.map(Builder::finish))
    }
}

fn add_bands(faces: &mut Faces, (from, to): (Vec2, Vec2), building: &Building, has_balconies: bool) {
    let (along, length) = (to - from).normalize_and_length();
    let [inset, storey] = [0.3 * building.spacing, building.storey];
    let line = |proud: f32| [from + along * inset - along.perp() * proud, to - along * inset - along.perp() * proud];
    for floor in (0..building.storeys).filter(|_| length > building.spacing) {
        let (level, has_balcony) = (floor as f32 * storey, has_balconies && floor > 0);
        // Seen from afar, so it stands further out than a pane does.
        let ([a, b], sill, head) = (line(0.12), level + 0.33 * storey, level + 0.76 * storey);
        faces.polygon(GLASS, &[raised(a, sill), raised(b, sill), raised(b, head), raised(a, head)]);
        if has_balcony {
            let ([a, b], [c, d]) = (line(0.0), line(BALCONY[0]));
            let (outline, [foot, top]) = ([a, c, d, b], [level - 0.1, level + BALCONY[1]]);
            for pair in outline.windows(2) {
                faces.polygon(
                    JOINERY,
                    &[raised(pair[0], foot), raised(pair[1], foot), raised(pair[1], top), raised(pair[0], top)],
                );
            }
            faces.polygon(JOINERY, &outline.map(|at| raised(at, top)));
            faces.polygon(JOINERY, &[b, d, c, a].map(|at| raised(at, foot)));
        }
    }
}

fn add_openings(faces: &mut Faces, (from, to): (Vec2, Vec2), building: &Building, is_framed: bool, has_door: bool) {
    let &Building { storeys, storey, spacing, .. } = building;
    let (along, length) = (to - from).normalize_and_length();
    let count = (length / spacing) as u32;
    for (floor, bay) in (0..storeys).flat_map(|floor| (0..count).map(move |bay| (floor, bay))) {
        let (middle, level) = (from + along * length * (bay as f32 + 0.5) / count as f32, floor as f32 * storey);
        let half = (0.2 * spacing).min(0.6);
        let mut panel = |material: usize, [left, right]: [f32; 2], [foot, head]: [f32; 2], proud: f32| {
            let corner = |x: f32, y: f32| raised(middle + along * x - along.perp() * proud, level + y);
            faces
                .polygon(material, &[corner(left, foot), corner(right, foot), corner(right, head), corner(left, head)]);
        };
        let [sill, head] = [0.33 * storey, 0.76 * storey];
        if has_door && floor == 0 && bay == count / 2 {
            panel(JOINERY, [-half, half], [0.0, head], 0.04);
            continue;
        }
        if !is_framed {
            panel(GLASS, [-half, half], [sill, head], 0.06);
            continue;
        }
        panel(JOINERY, [-half - FRAME, half + FRAME], [sill - FRAME, head + FRAME], 0.03);
        panel(GLASS, [-half, -0.03], [sill, head], 0.06);
        panel(GLASS, [0.03, half], [sill, head], 0.06);
    }
}

fn add_pitched_roof(faces: &mut Faces, walls: &[Vec2], (top, slope): (f32, f32), is_gabled: bool) -> Result<(), Fault> {
    let eaves = outline::inset(walls, -EAVES).unwrap_or_else(|| walls.to_vec());
    let edge = top - EAVES * slope + FASCIA;
    if is_gabled {
        let length =
            |first: usize| walls[first].distance(walls[first + 1]) + walls[first + 2].distance(walls[(first + 3) % 4]);
        let first = usize::from(length(1) > length(0));
        for start in [first, first + 2] {
            let ([_, b, c, _], [e, f, g, h]) =
                [walls, &eaves].map(|all| [0, 1, 2, 3].map(|by| all[(start + by) % 4])).into();
            let ridge = top + FASCIA + slope * length(1 - first) / 4.0;
            let sheet = [raised(e, edge), raised(f, edge), raised(f.midpoint(g), ridge), raised(e.midpoint(h), ridge)];
            let under = sheet.map(|corner| corner - Vec3::Y * FASCIA);
            faces.polygon(ROOF, &sheet);
            faces.polygon(JOINERY, &[under[3], under[2], under[1], under[0]]);
            [(3, 0), (0, 1), (1, 2)]
                .into_iter()
                .for_each(|(a, b)| faces.polygon(JOINERY, &[under[a], under[b], sheet[b], sheet[a]]));
            faces.polygon(WALL, &[raised(b, top), raised(c, top), raised(b.midpoint(c), ridge - FASCIA)]);
        }
        return Ok(());
    }
    // The slopes rise until the first of them would run out, which leaves a narrow flat on top.
    let inset = |by: f32| outline::inset(&eaves, by).filter(|inner| outline::fill(std::slice::from_ref(inner)).is_ok());
    let (run, ridge) = (1..=40)
        .map_while(|step| Some(0.25 * step as f32).and_then(|by| Some((by, inset(by)?))))
        .last()
        .unwrap_or((0.0, eaves.clone()));
    faces.band(JOINERY, (walls, edge - FASCIA), (&eaves, edge - FASCIA));
    faces.band(JOINERY, (&eaves, edge - FASCIA), (&eaves, edge));
    faces.band(ROOF, (&eaves, edge), (&ridge, edge + run * slope));
    faces.cap(ROOF, &ridge, edge + run * slope)
}
