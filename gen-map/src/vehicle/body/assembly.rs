//! All that is worked out about a body before any of it goes into a vehicle.

use glam::Vec3;
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::Result;
use paddock_pipeline::scene::Geometry;

use super::cabin::{Cabin, Interior, Tyre};
use super::heightmap::Heightmap;
use super::layout::Layout;
use super::loose_wheel::LooseWheel;
use super::seats::Sitting;
use super::sorting::{Fate, Sorting, Steering};
use super::spec::BodySpec;
use super::split::{self, Share};
use super::steering::Control;
use super::windows::{Outlook, is_see_through};
use super::{coarse, saddle, seats};
use crate::checks::Checks;
use crate::solid::{Solid, bounds_of};

/// A model with no more triangles than this is measured as it is.
const MOST_MEASURED: usize = 60_000;
/// Cells along the longest side of a denser one: about 3 cm each, for a car.
const CELLS: f32 = 160.0;
/// The usual lock of a car and of a motorbike.
const LOCKS: [f32; 2] = [33_f32.to_radians(), 25_f32.to_radians()];
/// The usual bump, in radii of the smallest wheel.
const BUMP: f32 = 0.25;

/// What moves as one.
pub(super) struct Unit {
    pub fate: Fate,
    /// The one with the most triangles first.
    pub shares: Vec<Share>,
    /// A rough copy of each share.
    pub rough: Vec<Geometry>,
    /// Those as one.
    pub solid: Solid,
}

pub(super) struct Assembly {
    /// The body first.
    pub units: Vec<Unit>,
    /// Those that were found, by name, unless the recipe has its own.
    pub wheels: Vec<(String, Wheel)>,
    pub control: Option<Control>,
    pub seats: Vec<Sitting>,
    /// Unless it is ridden astride.
    pub outlook: Option<Outlook>,
    /// Of all but the wheels.
    pub map: Heightmap,
}

impl Assembly {
    /// `written` are the recipe's own wheels.
    pub(super) fn of(
        layout: Layout,
        sorting: &Sorting,
        spec: &BodySpec,
        (written, loose): (&[&Wheel], Option<&LooseWheel>),
    ) -> Result<Self> {
        let found = if written.is_empty() { road_wheels(&layout, spec)? } else { Vec::new() };
        let wheels: Vec<&Wheel> = written.iter().copied().chain(found.iter().map(|(_, wheel)| wheel)).collect();
        let is_astride = !wheels.is_empty() && wheels.iter().all(|wheel| wheel.hub.x == 0.0);
        let grip = saddle::grip(&layout).filter(|_| is_astride);
        let is_clear: Vec<bool> = layout.islands.contents.materials.values().map(is_see_through).collect();
        let mut shares = split::shares(layout, sorting, written);
        if let Some(loose) = loose {
            shares.retain(|share| !matches!(share.fate, Fate::Wheel(_)));
            shares.extend(wheels.iter().enumerate().flat_map(|(index, wheel)| loose.shares(index, wheel)));
        }
        let units = units(shares);
        let fixed = || units.iter().filter(|unit| matches!(unit.fate, Fate::Body | Fate::Fitting(_)));
        let rough = || fixed().flat_map(|unit| unit.shares.iter().zip(&unit.rough));
        let triangles =
            |geometry: &Geometry| geometry.triangles.iter().map(|it| geometry.corners(*it)).collect::<Vec<_>>();
        let whole = bounds_of(rough().flat_map(|(_, rough)| rough.positions.iter().copied())).unwrap_or_default();
        let map = Heightmap::of(whole, rough().flat_map(|(_, rough)| triangles(rough)));

        let nothing = Solid::default();
        let body = units.iter().find(|unit| unit.fate == Fate::Body).map_or(&nothing, |unit| &unit.solid);
        let bounds = body.bounds();
        let front = wheels.iter().max_by(|a, b| a.hub.z.total_cmp(&b.hub.z));
        let rear = wheels.iter().map(|wheel| wheel.hub.z).reduce(f32::min).unwrap_or(bounds.min.z);
        let (control, seats, outlook) = match (front.filter(|_| is_astride), sorting.steering) {
            (Some(front), steering) => {
                let grip = grip.unwrap_or(Vec3::new(0.3, bounds.max.y, front.hub.z / 2.0));
                let control = Control::handlebar(grip, front.hub, steering.map(|_| front.lock));
                (Some(control), vec![saddle::seat(body, grip, rear)], None)
            }
            (None, steering) => {
                let wheel = if let Some(Steering::Wheel(disc)) = steering { Some(disc) } else { None };
                let hides = |(share, _): &(&Share, _)| !share.is_window && !is_clear[share.material];
                let opaque: Vec<_> = rough().filter(hides).flat_map(|(_, rough)| triangles(rough)).collect();
                // The foremost on the left, where most of the world drives.
                let seats = sorting.fittings.iter().filter(|fitting| !fitting.is_door());
                let seat = seats.max_by(|a, b| {
                    a.middle().dot(Vec3::new(0.2, 0.0, 1.0)).total_cmp(&b.middle().dot(Vec3::new(0.2, 0.0, 1.0)))
                });
                let interior =
                    Interior { steering: wheel.as_ref(), seat: seat.map(|seat| seat.bounds), opaque: &opaque };
                let tyres: Vec<_> =
                    wheels.iter().map(|it| Tyre { hub: it.hub, radius: it.radius, width: it.width }).collect();
                let cabin = Cabin::new(&map, &tyres);
                let driver = cabin.driver(&interior);
                let outlook = Outlook { eyes: driver.eyes(), is_roofed: cabin.is_roofed, is_hollow: wheel.is_none() };
                (
                    wheel.as_ref().map(Control::wheel),
                    seats::in_cabin(&cabin, driver, &interior, &sorting.fittings),
                    Some(outlook),
                )
            }
        };
        Ok(Self { seats, outlook, map, units, wheels: found, control })
    }
}

fn road_wheels(layout: &Layout, spec: &BodySpec) -> Result<Vec<(String, Wheel)>> {
    let mut checks = Checks::default();
    let smallest = layout.wheels.iter().map(|wheel| wheel.found.radius).fold(f32::MAX, f32::min);
    let lock = checks.or(&spec.lock, LOCKS[usize::from(layout.is_single_track())], 0.0..=80.0);
    let bump = checks.or(&spec.bump, BUMP * smallest, 0.0..=5.0);
    let wheels = layout.wheels.iter().map(|wheel| {
        let (name, hub, radius) = (wheel.name.clone(), wheel.hub, wheel.found.radius);
        // A wheel may be drawn as a flat disc.
        let width = wheel.found.width.max(0.03);
        let lock = if name.starts_with("front") { lock } else { 0.0 };
        (name, Wheel { group: format!("wheel_{}", wheel.name), hub, radius, width, lock, bump })
    });
    checks.finish(wheels.collect())
}

fn units(shares: Vec<Share>) -> Vec<Unit> {
    let bounds_of = |shares: &[Share]| {
        bounds_of(shares.iter().flat_map(|share| share.geometry.positions.iter().copied())).unwrap_or_default()
    };
    let is_dense = shares.iter().map(|share| share.geometry.triangles.len()).sum::<usize>() > MOST_MEASURED;
    let whole = bounds_of(&shares);
    let cell = (whole.max - whole.min).max_element() / CELLS;
    let mut units: Vec<Unit> = Vec::new();
    for share in shares {
        match units.last_mut().filter(|unit| unit.fate == share.fate) {
            Some(unit) => unit.shares.push(share),
            None => {
                units.push(Unit { fate: share.fate, shares: vec![share], rough: Vec::new(), solid: Solid::default() })
            }
        }
    }
    for unit in &mut units {
        unit.shares.sort_by_key(|share| std::cmp::Reverse(share.geometry.triangles.len()));
        let bounds = bounds_of(&unit.shares);
        let rough = |share: &Share| match is_dense {
            true => coarse::coarsened(&share.geometry, cell, bounds.min.midpoint(bounds.max)),
            false => share.geometry.clone(),
        };
        unit.rough = unit.shares.iter().map(rough).collect();
        unit.rough.iter().for_each(|rough| unit.solid.append(&Solid::from_geometry(rough)));
    }
    units
}
