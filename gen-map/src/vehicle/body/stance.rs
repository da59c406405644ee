//! Picks the road wheels from among the round things: those that stand on one ground, on two axles or more.
//!
//! That leaves out a spare, a steering wheel and headlamps, whatever they are called, and tells which way is up.

use glam::Vec3;

use super::disc::Disc;
use super::islands::{Island, Islands};
use super::spec::Direction;

const MOST_WHEELS: usize = 64;
/// Each of so many of the largest discs is tried as the largest wheel.
pub(super) const MOST_SEEDS: usize = 12;
/// The sine of the greatest camber or lean, 27 degrees.
const UPRIGHT: f32 = 0.45;
/// The cosine of the furthest that a wheel may be steered, 55 degrees.
pub(super) const STEERED: f32 = 0.57;
/// The cosine of the angle within which two wheels point along the line between them, 25 degrees.
const PAIRED: f32 = 0.9;
/// The smallest wheel against the largest, as on a tractor.
pub(super) const SMALLEST: f32 = 0.4;
/// How far from the ground a wheel may be, in the largest one's radii.
const GROUNDED: f32 = 0.3;
/// The share of a model's surface that may reach under the ground.
const BURIED: f32 = 0.1;
/// The cosine of the angle within which a direction is taken to be a coordinate axis, 0.3 degrees.
const SQUARE: f32 = 0.999_986;

/// A model whose wheels differ in height by more than this share of their footprint is tilted.
pub(super) const LEVEL: f32 = 0.015;

/// How a model stands, in its file's frame.
pub(super) struct Stance {
    pub up: Vec3,
    /// Forward or backward.
    pub along: Vec3,
    /// In the order of `along`, each with one wheel or two.
    pub axles: Vec<Vec<Disc>>,
}

fn squared(direction: Vec3) -> Vec3 {
    let axis = Direction::nearest(direction).vec3();
    if axis.dot(direction) > SQUARE { axis } else { direction }
}

pub(super) fn pairs(wheels: &[Disc]) -> impl Iterator<Item = (&Disc, &Disc)> {
    wheels.iter().enumerate().flat_map(move |(at, a)| wheels[..at].iter().map(move |b| (a, b)))
}

/// The line between the two wheels that best point at each other, which are those of an axle that is not steered.
fn across_an_axle(wheels: &[Disc], up: Vec3) -> Option<Vec3> {
    let line = |(a, b): (&Disc, &Disc)| {
        let line = (a.hub - b.hub).reject_from(up).try_normalize()?;
        let aim = line.dot(a.axis).abs().min(line.dot(b.axis).abs());
        (aim > PAIRED && (a.radius / b.radius - 1.0).abs() < 0.1).then_some((aim, line))
    };
    pairs(wheels).filter_map(line).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, line)| line)
}

/// Up and along for wheels in one line. They may lean on a stand, so up is as the straightest wheel has it.
fn single_track(wheels: &[Disc], up: Vec3) -> Option<(Vec3, Vec3)> {
    let lines = pairs(wheels).map(|(a, b)| a.hub - b.hub);
    let line = lines.max_by(|a, b| a.length().total_cmp(&b.length()))?.reject_from(up).try_normalize()?;
    let straightest = wheels.iter().min_by(|a, b| a.axis.dot(line).abs().total_cmp(&b.axis.dot(line).abs()))?;
    let up = squared(up.reject_from(straightest.axis).try_normalize()?);
    Some((up, up.cross(straightest.axis).try_normalize()?))
}

impl Stance {
    fn arranged(mut wheels: Vec<Disc>, up: Vec3) -> Option<Self> {
        let paired = across_an_axle(&wheels, up).map(|across| (up, across.cross(up)));
        let (up, along) = paired.or_else(|| single_track(&wheels, up))?;
        let along = squared(along).reject_from(up).try_normalize()?;
        let across = up.cross(along);
        wheels.retain(|wheel| wheel.axis.dot(across).abs() > STEERED);
        wheels.sort_by(|a, b| a.hub.dot(along).total_cmp(&b.hub.dot(along)));
        let runs = wheels.chunk_by(|a, b| (b.hub - a.hub).dot(along) < 0.5 * a.radius.max(b.radius));
        let axles: Vec<Vec<Disc>> = runs.map(|run| sides(run, across)).collect();
        (axles.len() >= 2).then_some(Self { up, along, axles })
    }

    pub(super) fn wheels(&self) -> impl Iterator<Item = &Disc> {
        self.axles.iter().flatten()
    }

    /// The length of its wheels' footprint.
    fn span(&self) -> f32 {
        let wheels: Vec<Disc> = self.wheels().copied().collect();
        pairs(&wheels).map(|(a, b)| a.hub.distance(b.hub) + a.radius + b.radius).fold(0.0, f32::max)
    }

    /// Whether it has four wheels or more, which all touch one level.
    pub(super) fn is_level(&self) -> bool {
        let bottoms = || self.wheels().map(|wheel| wheel.hub.dot(self.up) - wheel.radius);
        let spread = bottoms().fold(f32::MIN, f32::max) - bottoms().fold(f32::MAX, f32::min);
        self.wheels().count() >= 4 && spread < LEVEL * self.span()
    }

    /// Whether much of the model is about these wheels, as it is not about two door handles.
    fn carries(&self, islands: &Islands) -> bool {
        let (middle, span) = (self.wheels().map(|it| it.hub).sum::<Vec3>() / self.wheels().count() as f32, self.span());
        let is_near = |island: &&Island| island.size() < 3.0 * span && island.centre.distance(middle) < 1.5 * span;
        let count = |island: &Island| island.triangles.len();
        3 * islands.all.iter().filter(is_near).map(count).sum::<usize>() > islands.all.iter().map(count).sum()
    }

    /// With the first of `ups` that has any, the largest wheels that are under the rest. `discs` has the largest first.
    /// Wheels that are named as such may stand on something, such as a plinth.
    pub(super) fn find(
        islands: &Islands,
        discs: &[Disc],
        ups: &[Direction],
        is_named: impl Fn(&Disc) -> bool,
    ) -> Option<Self> {
        let mut best: Option<((bool, bool, usize, f32), Self)> = None;
        for (place, up) in ups.iter().map(|up| up.vec3()).enumerate() {
            let upright = || discs.iter().filter(|disc| disc.axis.dot(up).abs() < UPRIGHT);
            let bottom = |disc: &Disc| disc.hub.dot(up) - disc.radius;
            for seed in upright().take(MOST_SEEDS) {
                let margin = GROUNDED * seed.radius;
                let stands = |disc: &&Disc| {
                    (SMALLEST..=1.0).contains(&(disc.radius / seed.radius))
                        && (bottom(disc) - bottom(seed)).abs() < margin
                };
                let wheels = upright().filter(stands).take(MOST_WHEELS).copied().collect();
                let Some(stance) = Self::arranged(wheels, up) else { continue };
                let radius = stance.wheels().map(|wheel| wheel.radius).fold(0.0, f32::max);
                let is_clear = is_clear(islands, &stance, bottom(seed) - margin);
                let precedence = if is_clear { ups.len() - place } else { 0 };
                let rank = (is_clear, is_clear && stance.carries(islands), precedence, radius);
                if (rank.0 || stance.wheels().all(&is_named)) && best.as_ref().is_none_or(|(best, _)| rank > *best) {
                    best = Some((rank, stance));
                }
            }
            if best.as_ref().is_some_and(|((_, carries, ..), _)| *carries) {
                break;
            }
        }
        best.map(|(_, stance)| stance)
    }
}

/// Whether next to nothing of the model, but for a floor, a plinth or a backdrop, reaches under the height `ground`.
fn is_clear(islands: &Islands, stance: &Stance, ground: f32) -> bool {
    let (up, span) = (stance.up, stance.span());
    let is_scenery = |island: &Island| {
        let is_under = -island.lowest(-up) < ground + span / 10.0;
        island.is_level_sheet(up) || island.size() > span * if is_under { 0.9 } else { 3.0 }
    };
    let solid = || islands.all.iter().filter(|island| !is_scenery(island));
    let buried: f32 = solid().filter(|island| island.lowest(up) < ground).map(|island| island.area).sum();
    buried <= BURIED * solid().map(|island| island.area).sum::<f32>()
}

/// The discs of one axle as one wheel for each side, or as one in all.
fn sides(axle: &[Disc], across: Vec3) -> Vec<Disc> {
    let places = || axle.iter().map(|disc| disc.hub.dot(across));
    let middle = places().fold(f32::MAX, f32::min).midpoint(places().fold(f32::MIN, f32::max));
    let side = |is_left: bool| {
        let own = axle.iter().filter(|disc| (disc.hub.dot(across) >= middle) == is_left).copied();
        own.reduce(|a, b| {
            let (mut larger, smaller) = if a.radius >= b.radius { (a, b) } else { (b, a) };
            if smaller.radius > 0.8 * larger.radius {
                larger.widen(&smaller);
            }
            larger
        })
    };
    [true, false].into_iter().filter_map(side).collect()
}
