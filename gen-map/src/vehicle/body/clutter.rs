//! What is in a model's file and is no part of the vehicle: collision shapes, levels of detail, and the scene around it.

use glam::{Mat3, Vec3};
use paddock_formats::model::Bounds;

use super::islands::{Island, Islands};
use super::names::Label;
use super::stance::Stance;
use crate::imported::Contents;
use crate::solid::{bounds_of, overlap};

/// How far a part may be from the rest of the vehicle, as a share of the length of its wheels' footprint.
const GAP: f32 = 0.25;
/// Rounds of taking in what touches the vehicle so far. A trailer or a jib takes a few.
const ROUNDS: usize = 12;
/// So many nodes are named for each reason.
const LISTED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    Collision,
    Invisible,
    Detail,
    Backdrop,
    Apart,
}

/// Something that was left out.
pub(super) struct Clutter {
    pub reason: Reason,
    pub node: String,
    pub bounds: Bounds,
}

impl Reason {
    pub(super) fn words(self) -> &'static str {
        ["collision shapes", "what is invisible", "coarser copies", "the backdrop", "what stands apart from it"]
            [self as usize]
    }
}

/// Why each patch is left out, for what its names and its material say. Nothing is, if that would leave nothing.
pub(super) fn by_name(contents: &Contents, labels: &[Label], is_kept: &[bool]) -> Vec<Option<Reason>> {
    let finest = labels.iter().filter_map(|label| label.detail).min();
    let reason = |(index, label): (usize, &Label)| {
        let material = &contents.materials[contents.patches[index].material];
        let reasons = [
            (label.is_collision, Reason::Collision),
            (material.is_glass() && material.opacity == 0.0, Reason::Invisible),
            (label.detail > finest, Reason::Detail),
        ];
        reasons.into_iter().find(|(is_so, _)| *is_so && !is_kept[index]).map(|(_, reason)| reason)
    };
    let reasons: Vec<_> = labels.iter().enumerate().map(reason).collect();
    if reasons.contains(&None) { reasons } else { vec![None; reasons.len()] }
}

/// Takes out the floor, the plinth or the studio that a model was shown in, and whatever else stands about it.
pub(super) fn remove_scenery(islands: &mut Islands, stance: &Stance, is_kept: &[bool]) -> Vec<Clutter> {
    let turn = Mat3::from_cols(stance.up.cross(stance.along), stance.up, stance.along).transpose();
    let corners = stance.wheels().flat_map(|wheel| {
        let half = Vec3::new(wheel.width / 2.0, wheel.radius, wheel.radius);
        [turn * wheel.hub - half, turn * wheel.hub + half]
    });
    let (Some(wheels), Some(wheel)) = (bounds_of(corners), stance.wheels().next()) else { return Vec::new() };
    let (footprint, ground) = (wheels.max - wheels.min, wheels.min.y + 0.15 * wheel.radius);
    let upright = |island: &Island| bounds_of(islands.points(island).map(|point| turn * point)).unwrap_or_default();
    let boxes: Vec<Bounds> = islands.all.iter().map(upright).collect();
    let reason = |(island, bounds): (&Island, &Bounds)| {
        let size = bounds.max - bounds.min;
        let is_sheet = size.y <= 0.002 * size.max_element() && size.max_element() > 2.0 * wheel.radius;
        let is_vast = size.x > (1.3 * footprint.x).max(0.5 * footprint.z) && size.z > 0.9 * footprint.z;
        let is_backdrop = bounds.min.y < ground && (is_sheet || is_vast);
        (!is_kept[island.patch]).then_some(if is_backdrop { Reason::Backdrop } else { Reason::Apart })
    };
    let mut reasons: Vec<Option<Reason>> = islands.all.iter().zip(&boxes).map(reason).collect();
    let mut vehicle = wheels;
    for _ in 0..ROUNDS {
        let near = Bounds { min: vehicle.min - GAP * footprint.z, max: vehicle.max + GAP * footprint.z };
        for (reason, bounds) in reasons.iter_mut().zip(&boxes) {
            if *reason == Some(Reason::Apart) && overlap(near, *bounds) {
                (*reason, vehicle) =
                    (None, Bounds { min: vehicle.min.min(bounds.min), max: vehicle.max.max(bounds.max) });
            }
        }
    }
    let (mut reasons, mut clutter) = (reasons.into_iter(), Vec::new());
    let Islands { all, contents, .. } = islands;
    all.retain(|island| {
        let node = || contents.nodes[contents.patches[island.patch].node].name.clone();
        let found = reasons.next().flatten().map(|reason| Clutter { reason, node: node(), bounds: island.bounds });
        found.map(|found| clutter.push(found)).is_none()
    });
    clutter
}

/// A phrase for each reason, such as "the backdrop (`Floor`)".
pub(super) fn phrases(clutter: &[Clutter]) -> impl Iterator<Item = String> {
    let mut nodes = std::collections::BTreeMap::<Reason, indexmap::IndexSet<&str>>::new();
    clutter.iter().for_each(|each| _ = nodes.entry(each.reason).or_default().insert(&each.node));
    nodes.into_iter().map(|(reason, nodes)| {
        let more = if nodes.len() > LISTED { format!(" and {} more", nodes.len() - LISTED) } else { String::new() };
        format!("{} (`{}`{more})", reason.words(), nodes.into_iter().take(LISTED).collect::<Vec<_>>().join("`, `"))
    })
}
