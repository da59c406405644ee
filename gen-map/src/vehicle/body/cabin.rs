//! Where people sit in a body that has a cabin or a cockpit.
//!
//! A driver is tried at every place and in every posture. The best is inside the body, on the model's own seat and
//! within reach of its steering wheel if it has them, and can see out. Every cost here is in metres.

use glam::{Vec2, Vec3, Vec3Swizzles};
use paddock_formats::model::Bounds;

use super::disc::Disc;
use super::heightmap::Heightmap;
use super::section::Section;
use super::sitter::{Ball, Posture, Sitter};

/// The share of the length that a roof has at least. Anything shorter is a windscreen, a roll bar or a wing.
const SHORTEST_ROOF: f32 = 0.11;
/// From the top of a windscreen back to the driver's head.
const BEHIND_SCREEN: f32 = 0.6;
/// From the centre line, for two to sit abreast.
pub(super) const ABREAST: f32 = 0.24;
/// From the shoulders to the grips.
const REACH: f32 = 0.55;
/// How far outside a limb counts as where the body has nothing at all.
const ABSENT: f32 = 0.15;
/// So much outside, over all limbs, is within what the balls are sure of.
const SLACK: f32 = 0.02;
const STEP: f32 = 0.03;
/// The slopes of the lines of sight that should be free.
const SIGHTS: [f32; 4] = [-0.12, -0.06, 0.0, 0.08];

#[derive(Clone, Copy)]
pub(super) struct Tyre {
    pub hub: Vec3,
    pub radius: f32,
    pub width: f32,
}

pub(super) struct Cabin<'a> {
    map: &'a Heightmap,
    tyres: &'a [Tyre],
    /// Where the outside suggests that the driver's head is, as `[along, up]`.
    head: Vec2,
    pub is_roofed: bool,
}

/// What the inside of a model says, beside its outer shape.
#[derive(Default)]
pub(super) struct Interior<'a> {
    /// Its axis points at the driver.
    pub steering: Option<&'a Disc>,
    /// The bounds of a seat that is named as one.
    pub seat: Option<Bounds>,
    /// What cannot be seen through.
    pub opaque: &'a [[Vec3; 3]],
}

/// The front and the rear of the foremost roof, and its height; or else the highest point. The map may be in any unit.
fn roof(map: &Heightmap, tyres: &[Tyre]) -> Result<([f32; 2], f32), Vec2> {
    let size = map.bounds.max - map.bounds.min;
    let rear = tyres.iter().map(|tyre| tyre.hub.z - tyre.radius / 2.0).reduce(f32::min).unwrap_or(f32::MIN);
    let mut skyline = map.skyline(0.13 * size.x);
    // A wing over the tail may be the highest thing of all.
    skyline.retain(|point| point.x >= rear);
    let peak = skyline.iter().rev().copied().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default();
    // The top of what is taller than it is wide may be a load's, over a lower cab.
    let least = peak.y * if peak.y > 1.1 * size.x { 0.7 } else { 0.88 };
    let runs = skyline.chunk_by(|a, b| (a.y >= least) == (b.y >= least)).filter(|run| run[0].y >= least);
    let is_over_tyres = |height: f32| tyres.iter().all(|tyre| height > 3.1 * tyre.radius);
    let run = runs.into_iter().find(|run| run.len() as f32 * map.cell >= SHORTEST_ROOF * size.z.min(3.0 * size.x));
    let roof = run.map(|run| {
        ([run[0].x, run[run.len() - 1].x], run[..run.len().min(30)].iter().map(|it| it.y).fold(0.0, f32::max))
    });
    // A deck that is as high as anything on a low car is no roof.
    roof.filter(|(_, height)| is_over_tyres(*height) && *height > 0.45 * size.x).ok_or(peak)
}

pub(super) fn has_roof(map: &Heightmap, tyres: &[Tyre]) -> bool {
    roof(map, tyres).is_ok()
}

pub(super) fn has_room(map: &Heightmap, tyres: &[Tyre]) -> bool {
    let cabin = Cabin::new(map, tyres);
    cabin.outside(&cabin.driver(&Interior::default())) <= SLACK
}

impl<'a> Cabin<'a> {
    pub(super) fn new(map: &'a Heightmap, tyres: &'a [Tyre]) -> Self {
        let roof = roof(map, tyres);
        let head = match roof {
            // In a tall vehicle the windows are well under the roof.
            Ok(([front, rear], height)) => {
                Vec2::new(front - BEHIND_SCREEN.min(0.6 * (front - rear)), (height - 0.17).min(0.45 + 0.58 * height))
            }
            // An open car's driver is behind its windscreen, but ahead of its roll bar.
            Err(peak) if peak.x > 0.0 => Vec2::new(peak.x - BEHIND_SCREEN - 0.3, peak.y),
            Err(peak) => Vec2::new((peak.x + 0.3).max(-0.5), peak.y),
        };
        Self { map, tyres, head, is_roofed: roof.is_ok() }
    }

    /// How far a ball is outside the body, or inside a tyre.
    fn breach(&self, Ball { centre, radius, is_upper }: Ball, hips: Vec3) -> f32 {
        let is_bare = is_upper && !self.is_roofed;
        let beyond = |offset: Vec2, reach: f32| {
            let Some([bottom, top]) = self.map.span(centre.x + offset.x, centre.z + offset.y) else {
                return if is_bare { 0.0 } else { ABSENT };
            };
            // A shell may have no underside, and a cockpit is open above.
            let bottom = if top - bottom < 0.2 { bottom.min(self.map.bounds.min.y.max(0.1)) } else { bottom };
            let is_open = is_bare || !self.is_roofed && top < hips.y + 0.05;
            let above = if is_open { 0.0 } else { centre.y + reach - top };
            above.max(bottom - (centre.y - reach)).clamp(0.0, 2.0 * ABSENT)
        };
        let around = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|side| beyond(side * 0.8 * radius, 0.6 * radius));
        let in_tyre = self.tyres.iter().map(|tyre| {
            let offset = centre - tyre.hub;
            (tyre.radius + radius - offset.yz().length()).min(tyre.width / 2.0 + radius - offset.x.abs())
        });
        around.into_iter().chain(in_tyre).fold(beyond(Vec2::ZERO, radius), f32::max)
    }

    /// Over all limbs.
    pub(super) fn outside(&self, sitter: &Sitter) -> f32 {
        sitter.balls().map(|ball| self.breach(ball, sitter.hips)).sum()
    }

    /// How far a sitter can move in `direction`, up to its length, before any more of them is outside.
    pub(super) fn room(&self, sitter: &Sitter, direction: Vec3) -> f32 {
        let (allowed, steps) = (self.outside(sitter) + SLACK, (direction.length() * 100.0).round() as u8);
        let moved =
            |step: &u8| Sitter { hips: sitter.hips + direction * f32::from(*step) / f32::from(steps), ..*sitter };
        (1..=steps).take_while(|step| self.outside(&moved(step)) <= allowed).count() as f32 / 100.0
    }

    fn sitter(&self, hips: Vec3, posture: Posture) -> Sitter {
        let straight = Sitter { hips, posture, feet_across: hips.x };
        let toes = straight.feet()[1];
        let is_beside = |tyre: &&Tyre| {
            (toes - tyre.hub).yz().length() < tyre.radius + 0.1
                || tyre.hub.z < toes.z && tyre.hub.z > hips.z && toes.y < 2.0 * tyre.radius
        };
        let wells = self.tyres.iter().filter(is_beside).map(|tyre| tyre.hub.x.abs() - tyre.width / 2.0 - 0.16);
        let feet_across = wells.fold(hips.x.abs(), f32::min).max(hips.x.abs() - 0.12).max(0.0).copysign(hips.x);
        Sitter { feet_across, ..straight }
    }

    /// The least costly way to sit at `across`, with the hips within a range `along`, and its cost.
    fn best(&self, across: f32, [from, to]: [f32; 2], cost: impl Fn(&Sitter) -> f32) -> (Sitter, f32) {
        let places =
            |from: f32, to: f32| (0..=((to - from) / STEP) as u16).map(move |step| from + f32::from(step) * STEP);
        let heights = places((self.head.y - 1.35).max(0.12), (self.head.y - 0.35).max(0.12));
        let hips = heights.flat_map(|up| places(from, to).map(move |along| Vec3::new(across, up, along)));
        let mut best = (self.sitter(Vec3::new(across, 0.3, from), Posture::ALL[0]), f32::MAX);
        for sitter in hips.flat_map(|hips| Posture::ALL.map(|posture| self.sitter(hips, posture))) {
            let outside = 3.0 * self.outside(&sitter);
            if outside < best.1 {
                best = std::cmp::min_by(best, (sitter, outside + cost(&sitter)), |a, b| a.1.total_cmp(&b.1));
            }
        }
        best
    }

    /// What it costs to sit through the model's furniture, or on nothing.
    fn discomfort(section: &Section, sitter: &Sitter) -> f32 {
        let side = |point: Vec3| point.zy();
        let crossings =
            [(sitter.spine(0.0, -0.06), sitter.spine(0.7, -0.04), 0.12), (sitter.hips, sitter.knees(), 0.04)];
        let crossed = crossings.iter().filter(|(from, to, _)| section.crosses(side(*from), side(*to))).map(|it| it.2);
        let supports = [
            (sitter.hips - Vec3::Y * 0.07, sitter.hips - Vec3::Y * 0.15),
            (sitter.spine(0.3, -0.08), sitter.spine(0.3, -0.18)),
        ];
        crossed.chain(supports.iter().filter(|(from, to)| !section.crosses(side(*from), side(*to))).map(|_| 0.08)).sum()
    }

    /// What it costs to sit in an open body where it has no cockpit: on a ledge, or in an engine cover.
    fn on_deck(&self, sitter: &Sitter) -> f32 {
        if self.is_roofed {
            return 0.0;
        }
        let top = |at: Vec3| self.map.top(at.x, at.z);
        let (hips, chest) = (sitter.hips, sitter.spine(0.45, 0.0));
        let ledge = top(hips + Vec3::X * 0.15).zip(top(hips - Vec3::X * 0.15)).map_or(0.5, |(a, b)| (a - b).abs());
        ledge + top(chest).map_or(0.0, |top| (top - chest.y).max(0.0))
    }

    pub(super) fn driver(&self, Interior { steering, seat, opaque }: &Interior) -> Sitter {
        let sides = self.tyres.iter().map(|tyre| tyre.hub.x.abs() + tyre.width / 2.0);
        let side = sides.reduce(f32::max).unwrap_or(self.map.bounds.max.x);
        let known = steering.map(|wheel| wheel.hub.x).or(seat.map(|seat| seat.min.x.midpoint(seat.max.x)));
        // Tyres of very different sizes are a tractor's, whose driver sits between the large ones.
        let is_tractor = self.tyres.iter().any(|a| self.tyres.iter().any(|b| a.radius > 1.3 * b.radius));
        let abreast = [(0.4 * side, 0.0), (0.33 * side, 0.02), (ABREAST, 0.04)];
        let tried = abreast.into_iter().filter(|it| it.0 >= ABREAST && !is_tractor);
        let places: Vec<(f32, f32)> = known.map_or_else(|| tried.chain([(0.0, 0.25)]).collect(), |at| vec![(at, 0.0)]);
        let middle =
            steering.map(|it| it.hub.z - 0.45).or(seat.map(|it| it.min.z + 0.35)).unwrap_or(self.head.x + 0.15);
        let reach = if known.is_some() { 0.39 } else { 1.05 };

        let at = |(across, price): (f32, f32)| {
            let section =
                Section::through(opaque.iter().copied(), across).within(middle - reach - 0.5, middle + reach + 3.0);
            let cost = |sitter: &Sitter| {
                let eyes = sitter.eyes().zy();
                let blind =
                    SIGHTS.iter().filter(|slope| section.crosses(eyes, eyes + Vec2::new(3.0, 3.0 * **slope))).count();
                let placed = match steering {
                    Some(wheel) => {
                        let grips = wheel.hub
                            + Vec3::Y.reject_from_normalized(wheel.axis).normalize_or(Vec3::Z) * wheel.radius / 2.0;
                        let over_hips = wheel.hub.y - sitter.hips.y;
                        2.0 * (grips.distance(sitter.shoulders()) - REACH).abs()
                            + 2.0 * ((over_hips - 0.35).abs() - 0.06).max(0.0)
                    }
                    None if seat.is_some() => 0.6 * (sitter.hips.z - middle).abs(),
                    None => 0.2 * (sitter.head().z - self.head.x).abs(),
                };
                let upright = (sitter.posture.recline - 17.0).abs() * 0.001;
                0.05 * blind as f32
                    + placed
                    + 0.3 * (sitter.head().y - self.head.y).abs()
                    + upright
                    + if known.is_none() { self.on_deck(sitter) } else { 0.0 }
                    + Self::discomfort(&section, sitter)
            };
            let (sitter, cost) = self.best(across, [middle - reach, middle + reach], cost);
            (sitter, cost + price)
        };
        places.into_iter().map(at).min_by(|a, b| a.1.total_cmp(&b.1)).expect("the centre line is always tried").0
    }

    /// Behind `driver`, with the hips near the back of a `door`, if there is room.
    pub(super) fn behind(&self, driver: &Sitter, door: Bounds, opaque: &[[Vec3; 3]]) -> Option<Sitter> {
        let section = Section::through(opaque.iter().copied(), driver.hips.x);
        let range = [door.min.z - 0.2, (door.min.z + 0.4).min(driver.hips.z - 0.65)];
        let cost = |sitter: &Sitter| {
            let from_usual = (sitter.hips.z - door.min.z - 0.15).abs() + (sitter.hips.y - driver.hips.y).abs();
            0.2 * from_usual + Self::discomfort(&section, sitter)
        };
        let (sitter, _) = (range[0] <= range[1]).then(|| self.best(driver.hips.x, range, cost))?;
        (self.outside(&sitter) <= SLACK).then_some(sitter)
    }
}
