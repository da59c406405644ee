//! Lets the driver see out of windows that are only painted on, and leaves the outside as it was.
//!
//! A pane that faces outward loses its back, and one that faces the driver becomes glass. Panes are known by their
//! names or, if the road is still hidden then, by being in the way. A hollow shell gets a lining on the rest, so that
//! the driver has a cabin round them.

use glam::{Vec2, Vec3};
use paddock_pipeline::scene::{Alpha, Geometry, Material};

use super::assembly::Unit;
use super::materials::{PREFIX, Worn};
use super::sorting::Fate;
use super::split::Share;
use crate::solid::area_vector;

/// Metres under the eyes from which a surface may be a window, and how far from them it may be.
const BELT: f32 = 0.35;
const REACH: f32 = 3.0;
/// What is named a window may reach this far under the eyes, as in a tractor's cab.
const LOWEST_WINDOW: f32 = 0.8;
/// Blended glass that is more opaque than this hides the road as paint does.
const DARKEST: f32 = 0.8;
/// The lining's grey, in linear light.
const LINING: f32 = 0.14;
/// A lining with more triangles is shaded smooth, as each facet would cost three vertices and be too small to see.
const MOST_FACETS: usize = 10_000;
/// The sine of the slope past which a surface is a roof or a bonnet.
const LEVEL: f32 = 0.95;

pub(super) fn is_see_through(material: &Material) -> bool {
    match material.is_glass() {
        true => material.opacity * material.solidity(1.0) <= DARKEST,
        false => material.alpha != Alpha::Opaque || material.is_blended(),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub eyes: Vec3,
    pub is_roofed: bool,
    /// Whether it is a shell, with no inside of its own.
    pub is_hollow: bool,
}

/// Which faces of single-sided materials need a back.
pub(super) struct OneWay {
    eyes: Vec3,
    /// The materials that were double-sided, and those that line a shell.
    stripped: Vec<usize>,
    lining: Vec<usize>,
    /// Those whose faces are panes wherever they could be, whatever their names.
    painted: Vec<usize>,
}

/// The index of a material that is none of the file's.
fn added(worn: &mut Vec<Worn>, name: &str, material: Material) -> usize {
    let name = format!("{PREFIX}{name}");
    worn.iter().position(|it| it.name == name).unwrap_or_else(|| {
        worn.push(Worn { name, material, is_replaced: true, has_sides: true });
        worn.len() - 1
    })
}

fn smooth_normals(geometry: &Geometry) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; geometry.positions.len()];
    for triangle in &geometry.triangles {
        let area = area_vector(geometry.corners(*triangle));
        triangle.iter().for_each(|corner| sums[*corner as usize] += area);
    }
    sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
}

/// By Möller and Trumbore.
fn is_hit(from: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> bool {
    let (across, offset) = (direction.cross(c - a), from - a);
    let (scale, other) = ((b - a).dot(across).recip(), offset.cross(b - a));
    let (u, v) = (offset.dot(across) * scale, direction.dot(other) * scale);
    u >= 0.0 && v >= 0.0 && u + v <= 1.0 && (c - a).dot(other) * scale > 0.0
}

fn faces(eyes: Vec3, corners: [Vec3; 3]) -> bool {
    area_vector(corners).dot(eyes - corners[0]) > 0.0
}

/// Whether it is upright enough, and at the height, to be a window.
fn may_be_pane(eyes: Vec3, corners: [Vec3; 3]) -> bool {
    let (lowest, highest) =
        corners.iter().fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it.y), high.max(it.y)));
    let is_level = area_vector(corners).normalize_or_zero().y.abs() > LEVEL;
    highest > eyes.y - BELT && !(is_level && lowest > eyes.y)
}

impl Outlook {
    /// Whether it lies across the driver's view of the road.
    fn is_ahead(self, corners: [Vec3; 3]) -> bool {
        let seen = corners.map(|corner| corner - self.eyes);
        let slopes = seen.map(|it| Vec2::new(it.x, it.y) / it.z.max(0.01));
        let (least, most) = (slopes[0].min(slopes[1]).min(slopes[2]), slopes[0].max(slopes[1]).max(slopes[2]));
        seen.iter().any(|it| (0.0..REACH).contains(&it.z))
            && least.cmplt(Vec2::new(1.0, 0.2)).all()
            && most.cmpgt(Vec2::new(-1.0, -0.08)).all()
    }

    /// The materials that hide most of the road, if any do. `counts` says whether the front or the back of a share would.
    fn blockers(self, shares: &[&mut Share], counts: impl Fn(&Share, bool) -> bool) -> Vec<usize> {
        let rays: Vec<Vec3> = (0..15_u8)
            .map(|at| Vec3::new(f32::from(at % 5) * 0.1 - 0.203, f32::from(at / 5) * 0.03 - 0.061, 1.0))
            .collect();
        let (mut is_hidden, mut materials) = (vec![false; rays.len()], Vec::new());
        for share @ Share { material, geometry, .. } in shares.iter().map(|share| &**share) {
            let ahead = geometry.triangles.iter().map(|it| geometry.corners(*it)).filter(|it| self.is_ahead(*it));
            for corners in ahead.filter(|corners| counts(share, faces(self.eyes, *corners))) {
                for (ray, is_hidden) in rays.iter().zip(&mut is_hidden) {
                    if is_hit(self.eyes, *ray, corners) {
                        *is_hidden = true;
                        materials.extend((!materials.contains(material)).then_some(*material));
                    }
                }
            }
        }
        if 2 * is_hidden.iter().filter(|is| **is).count() > rays.len() { materials } else { Vec::new() }
    }

    /// `is_free` says which of the file's materials the recipe has left to it.
    pub(super) fn clear(self, units: &mut [Unit], worn: &mut Vec<Worn>, is_free: impl Fn(&Worn) -> bool) -> OneWay {
        let is_solid: Vec<bool> = worn.iter().map(|it| is_free(it) && !is_see_through(&it.material)).collect();
        let is_fixed = |unit: &&mut Unit| matches!(unit.fate, Fate::Body | Fate::Fitting(_));
        let mut shares: Vec<&mut Share> = units.iter_mut().filter(is_fixed).flat_map(|unit| &mut unit.shares).collect();
        shares.retain(|share| is_solid[share.material]);
        let (mut glass, mut stripped, mut painted): (Vec<Share>, Vec<usize>, Vec<usize>) = Default::default();
        let mut glaze = |share: &mut Share, is_pane: &dyn Fn([Vec3; 3]) -> bool| {
            let geometry = &mut share.geometry;
            let (panes, rest): (Vec<_>, Vec<_>) =
                geometry.triangles.iter().partition(|it| is_pane(geometry.corners(**it)));
            if !panes.is_empty() {
                glass.push(Share { geometry: geometry.subset(panes), ..*share });
                share.geometry = share.geometry.subset(rest);
            }
        };
        let is_inner = |corners| may_be_pane(self.eyes, corners) && (faces(self.eyes, corners) || !self.is_roofed);
        for share in shares.iter_mut().filter(|share| share.is_window) {
            glaze(share, &|corners| is_inner(corners) && corners[0].distance(self.eyes) < REACH);
            stripped.push(share.material);
        }
        let is_lined = self.is_roofed && self.is_hollow;
        let has_back = |share: &Share, painted: &[usize]| {
            (is_lined || worn[share.material].material.double_sided)
                && !share.is_window
                && !painted.contains(&share.material)
        };
        if self.is_roofed && !self.blockers(&shares, |share, is_front| !is_front && has_back(share, &[])).is_empty() {
            let surrounds = |share: &&&mut Share| {
                let mut triangles = share.geometry.triangles.iter().map(|it| share.geometry.corners(*it));
                triangles.any(|corners| {
                    may_be_pane(self.eyes, corners) && !faces(self.eyes, corners) && self.is_ahead(corners)
                })
            };
            painted.extend(shares.iter().filter(surrounds).map(|share| share.material));
        }
        let screens = self.blockers(&shares, |share, is_front| is_front || has_back(share, &painted));
        for share in shares.iter_mut().filter(|share| screens.contains(&share.material)) {
            let is_upright = |corners| area_vector(corners).normalize_or_zero().y.abs() < LEVEL;
            glaze(share, &|corners| is_inner(corners) && self.is_ahead(corners) && is_upright(corners));
        }

        let is_bare = |material: &usize| is_lined && !worn[*material].material.double_sided;
        let lining = shares.iter().map(|share| share.material).filter(is_bare).collect();
        stripped.extend(&painted);
        stripped.retain(|&material| std::mem::take(&mut worn[material].material.double_sided));
        for mut pane in glass {
            let mut clear =
                Material { colour: Vec3::splat(0.3), roughness: 0.05, double_sided: true, ..Material::default() };
            clear.set_opacity(Material::GLASS_OPACITY);
            pane.material = added(worn, "clear_glass", clear);
            units
                .iter_mut()
                .find(|unit| unit.fate == pane.fate)
                .into_iter()
                .for_each(|unit| unit.shares.push(pane.clone()));
        }
        OneWay { eyes: self.eyes, stripped, lining, painted }
    }
}

impl OneWay {
    fn backs(&self, share: &Share) -> impl Iterator<Item = [u32; 3]> {
        let is_fixed = matches!(share.fate, Fate::Body | Fate::Fitting(_));
        let [had_backs, lines, is_painted] =
            [&self.stripped, &self.lining, &self.painted].map(|it| it.contains(&share.material));
        let needs_back = move |corners: [Vec3; 3]| match is_fixed && !faces(self.eyes, corners) {
            true if share.is_window && lines => corners.iter().all(|it| it.y < self.eyes.y - LOWEST_WINDOW),
            true => !((share.is_window || is_painted) && may_be_pane(self.eyes, corners)),
            false => had_backs,
        };
        let triangles = if had_backs || lines { &share.geometry.triangles[..] } else { &[] };
        triangles.iter().copied().filter(move |it| needs_back(share.geometry.corners(*it)))
    }

    pub(super) fn count(&self, share: &Share) -> usize {
        self.backs(share).count()
    }

    pub(super) fn add_backs(&self, unit: &mut Unit, worn: &mut Vec<Worn>) {
        let mut lining = Vec::new();
        for share in &mut unit.shares {
            let backs = share.geometry.subset(self.backs(share)).reversed();
            if self.stripped.contains(&share.material) {
                share.geometry.append(&backs);
            } else if !backs.triangles.is_empty() {
                let is_smoothed = backs.normals.is_empty() && backs.triangles.len() > MOST_FACETS;
                let normals = if is_smoothed { smooth_normals(&backs) } else { backs.normals };
                let Geometry { positions, triangles, .. } = backs;
                let geometry = Geometry { positions, normals, triangles, ..Geometry::default() };
                let trim = Material { colour: Vec3::splat(LINING), roughness: 0.9, ..Material::default() };
                lining.push(Share { geometry, material: added(worn, "cabin_lining", trim), ..*share });
            }
        }
        unit.shares.extend(lining);
    }
}
