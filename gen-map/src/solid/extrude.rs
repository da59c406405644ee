//! An outline with holes, pulled along an axis.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec2, Vec3};
use paddock_formats::collision::Shape;
use paddock_pipeline::units::Length;
use paddock_pipeline::{Axis as Direction, Named};
use schemars::JsonSchema;
use serde::Deserialize;

use super::lathe::on_circle;
use super::mesh::Builder;
use super::outline::{self, Corner, Path};
use super::skin::Skin;
use super::{Extent, Fault, LEAST, Solid, drawing, optional};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct ExtrudeSpec {
    /// Pulls it through this span, with corners as `[across, up]`. Give one of `along`, `up` and `across`.
    pub along: Option<Extent>,
    /// Pulls it through this span, with corners as `[along, across]`.
    pub up: Option<Extent>,
    /// Pulls it through this span, with corners as `[along, up]`.
    pub across: Option<Extent>,
    /// Its edge, going round either way.
    pub outline: Vec<Corner>,
    /// Outlines to leave open.
    #[serde(default)]
    pub holes: Named<Vec<Corner>>,
    /// The rounding of corners that give none. Default: 1.25 times `bevel`.
    pub round: Option<Length>,
    /// Rounds the edge of both ends. Default: `0`.
    pub bevel: Option<Length>,
}

impl ExtrudeSpec {
    fn frame(&self) -> Result<(Affine3A, Extent), Fault> {
        match (self.along, self.up, self.across) {
            (Some(depth), None, None) => Ok((drawing(Direction::Along), depth.solid("along")?)),
            (None, Some(depth), None) => Ok((drawing(Direction::Up), depth.solid("up")?)),
            (None, None, Some(depth)) => Ok((drawing(Direction::Across), depth.solid("across")?)),
            _ => Err(Fault::new("it needs exactly one of `along`, `up` and `across`")
                .hint("that is the way it is pulled, such as `across: [-1 m, 1 m]`; the outline is in the other two")),
        }
    }

    fn outlines(&self, round: f32) -> Result<Vec<Vec<Vec2>>, Fault> {
        let wound = |(index, corners): (usize, &Vec<Corner>)| {
            Ok(outline::wound(Path::flat(corners, round, true)?.outline(), index == 0))
        };
        std::iter::once(&self.outline).chain(self.holes.values()).enumerate().map(wound).collect()
    }

    pub(super) fn solid(&self) -> Result<Solid, Fault> {
        let (frame, depth) = self.frame()?;
        let bevel = optional(self.bevel, "bevel")?.min(0.49 * (depth.max - depth.min));
        // A bevel runs round every edge, so it rounds the outline's corners too.
        let round = if self.round.is_some() { optional(self.round, "round")? } else { 1.25 * bevel };
        Ok(extrude(&self.outlines(round)?, depth, bevel)?.transformed(frame))
    }

    /// Convex prisms that together fill the solid, leaving its holes and notches open.
    pub(super) fn shapes(&self) -> Option<Vec<Shape>> {
        let (frame, depth) = self.frame().ok()?;
        let outlines = self.outlines(optional(self.round, "round").ok()?).ok()?;
        let points = outlines.concat();
        let pieces = convex_pieces(&points, outline::fill(&outlines).ok()?);
        let ends = |&index: &usize| [depth.min, depth.max].map(|z| frame.transform_point3(points[index].extend(z)));
        let prism = |piece: &Vec<usize>| Shape::Hull { points: piece.iter().flat_map(ends).collect() };
        (pieces.len() > 1).then(|| pieces.iter().map(prism).collect())
    }
}

/// Joins neighbouring triangles for as long as what they make stays convex (Hertel and Mehlhorn, 1983).
fn convex_pieces(points: &[Vec2], triangles: Vec<[usize; 3]>) -> Vec<Vec<usize>> {
    let joined = |a: &[usize], b: &[usize]| {
        let shared =
            |(i, edge): (usize, (usize, usize))| Some((i, outline::edges(b).position(|(x, y)| (y, x) == edge)?));
        let (i, j) = outline::edges(a).enumerate().find_map(shared)?;
        let after = |piece: &[usize], edge: usize| (1..piece.len()).map(|k| piece[(edge + k) % piece.len()]).collect();
        let whole = [after(a, i), after(b, j)].map(|half: Vec<usize>| half).concat();
        let sides: Vec<Vec2> = outline::edges(&whole).map(|(x, y)| (points[y] - points[x]).normalize()).collect();
        outline::edges(&sides).all(|(before, after)| before.perp_dot(after) > -1e-4).then_some(whole)
    };
    let mut pieces: Vec<Vec<usize>> = Vec::new();
    for triangle in triangles {
        let mut piece = triangle.to_vec();
        while let Some((index, whole)) = (0..pieces.len()).find_map(|i| Some((i, joined(&piece, &pieces[i])?))) {
            pieces.remove(index);
            piece = whole;
        }
        pieces.push(piece);
    }
    pieces
}

/// Pulls outlines that have the inside on their left along +Z. A bevel too large for them shrinks until it fits.
pub(super) fn extrude(outlines: &[Vec<Vec2>], depth: Extent, bevel: f32) -> Result<Solid, Fault> {
    let inset = |by: f32| outlines.iter().map(|outline| outline::inset(outline, by)).collect::<Option<Vec<_>>>();
    let tries = std::iter::successors(Some(bevel), |bevel| Some(bevel * 0.7)).take_while(|&bevel| bevel >= LEAST);
    let bevel = tries.into_iter().find(|&bevel| inset(bevel).is_some_and(|ends| outline::fill(&ends).is_ok()));

    // From an end inwards: the outlines at each level of the bevel, and how deep that level lies.
    let mut levels = Vec::new();
    if let Some(bevel) = bevel {
        outline::fill(outlines)?;
        for out in (0..3).map(|step| on_circle(FRAC_PI_2 * step as f32 / 3.0)) {
            levels.extend(inset(bevel * (1.0 - out.y)).map(|level| (level, bevel * (1.0 - out.x))));
        }
    }
    levels.push((outlines.to_vec(), bevel.unwrap_or(0.0)));

    let mut builder = Builder::default();
    for index in 0..outlines.len() {
        let ring =
            |level: &[Vec<Vec2>], z: f32| level[index].iter().map(|point| point.extend(z)).collect::<Vec<Vec3>>();
        let near = levels.iter().map(|(level, deep)| ring(level, depth.min + deep));
        let far = levels.iter().rev().map(|(level, deep)| ring(level, depth.max - deep));
        Skin { rings: near.chain(far).collect(), looped: false, circular: false }.add_to(&mut builder);
    }
    outline::cap(&mut builder, &levels[0].0, false, |point| point.extend(depth.min))?;
    outline::cap(&mut builder, &levels[0].0, true, |point| point.extend(depth.max))?;
    Ok(builder.finish())
}
