//! Decides what each island moves with: a wheel, the steering or the body.
//!
//! What turns with a wheel is balanced about its axis, alone as a rim is or with its like as spokes are. A caliper is
//! not, which gives it away in a file with no names.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::Vec3;
use paddock_formats::model::Bounds;

use super::disc::{self, Disc};
use super::fittings::{self, Fitting};
use super::islands::{Island, centre_of};
use super::layout::Layout;
use super::names::Sense;
use crate::solid::overlap;

/// In radii: how far past the tread a block of it may stand, and past the sidewall a hub cap or a brake disc.
const PAST_TREAD: f32 = 1.07;
const PAST_SIDE: f32 = 0.4;
/// In radii: how near the axis the middle of something balanced is.
const BALANCED: f32 = 0.04;
/// In radii: the least size of a caliper, and how far out its middle is. A valve is smaller, and lettering further.
const CALIPER_SIZE: f32 = 0.25;
const CALIPER_PLACE: Range<f32> = 0.2..0.74;
/// So many in one wheel are enough to hold the bolts and lettering of the rest.
const MOST_CALIPERS: usize = 32;
/// Metres: the radii of steering wheels.
const STEERING_RADII: Range<f32> = 0.12..0.28;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Body,
    /// It stays with the body, and is straightened with this wheel.
    Caliper(usize),
    /// A door or a seat.
    Fitting(usize),
    Steering,
    Wheel(usize),
}

/// What turns with the driver's hands.
#[derive(Clone, Copy)]
pub(super) enum Steering {
    /// Its axis points at the driver.
    Wheel(Disc),
    Fork,
}

pub(super) struct Sorting {
    /// One for each island.
    pub fates: Vec<Fate>,
    pub steering: Option<Steering>,
    pub fittings: Vec<Fitting>,
}

impl Sorting {
    pub(super) fn of(layout: &Layout) -> Self {
        let all = &layout.islands.all;
        let mut fates = vec![Fate::Body; all.len()];
        for (index, wheel) in layout.wheels.iter().enumerate() {
            let mut inside = within(layout, &wheel.found);
            inside.retain(|&at| fates[at] == Fate::Body);
            for (at, turns) in turning(layout, &wheel.found, inside) {
                // A mudguard or an arm that happens to lie in the wheel was not steered with it.
                let is_bolted = matches!(layout.labels[all[at].patch].sense, Some(Sense::Chassis | Sense::Fork));
                fates[at] = match (turns, is_bolted) {
                    (true, _) => Fate::Wheel(index),
                    (false, true) => Fate::Body,
                    (false, false) => Fate::Caliper(index),
                };
            }
        }
        let wheel = steering_wheel(layout);
        let steered = match &wheel {
            Some(wheel) => {
                let is_named_part = |at: &usize| {
                    let island = &all[*at];
                    layout.labels[island.patch].sense == Some(Sense::SteeringWheel)
                        && island.centre.distance(wheel.hub) < wheel.radius
                        && island.size() < 2.6 * wheel.radius
                };
                within(layout, wheel).into_iter().chain((0..all.len()).filter(is_named_part)).collect()
            }
            None if layout.is_single_track() => {
                (0..all.len()).filter(|&at| layout.labels[all[at].patch].is_on_fork).collect()
            }
            None => Vec::new(),
        };
        for at in steered {
            fates[at] = if matches!(fates[at], Fate::Wheel(_)) { fates[at] } else { Fate::Steering };
        }
        let fork = fates.contains(&Fate::Steering).then_some(Steering::Fork);
        let mut fittings = fittings::find(layout);
        let mut is_taken: Vec<bool> = fates.iter().map(|fate| *fate != Fate::Body).collect();
        fittings.iter_mut().for_each(|it| it.islands.retain(|&at| !std::mem::replace(&mut is_taken[at], true)));
        fittings.retain(|fitting| !fitting.islands.is_empty());
        for (index, fitting) in fittings.iter().enumerate() {
            fitting.islands.iter().for_each(|&at| fates[at] = Fate::Fitting(index));
        }
        Self { fates, steering: wheel.map(Steering::Wheel).or(fork), fittings }
    }
}

/// The islands that lie wholly in a disc, or just outside it.
fn within(layout: &Layout, disc: &Disc) -> Vec<usize> {
    let (furthest, widest) = (PAST_TREAD * disc.radius, disc.width / 2.0 + PAST_SIDE * disc.radius);
    let holds = |point: Vec3| {
        let (out, along) = disc.place_of(point);
        out <= furthest && along.abs() <= widest
    };
    let is_inside = |island: &Island| holds(island.centre) && layout.islands.points(island).all(holds);
    (0..layout.islands.all.len()).filter(|&at| is_inside(&layout.islands.all[at])).collect()
}

/// Each of the islands inside a wheel, with whether it turns.
fn turning(layout: &Layout, wheel: &Disc, mut inside: Vec<usize>) -> Vec<(usize, bool)> {
    let all = &layout.islands.all;
    let out = |point: Vec3| wheel.place_of(point).0 / wheel.radius;
    let node = |patch: usize| layout.islands.contents.patches[patch].node;
    inside.sort_by(|&a, &b| all[a].area.total_cmp(&all[b].area));
    let mut verdicts: Vec<(usize, Option<bool>)> = Vec::new();
    for alike in inside.chunk_by(|&a, &b| all[b].area <= 1.01 * all[a].area) {
        let is_set = out(centre_of(alike.iter().map(|&at| &all[at]))) < BALANCED;
        for &at in alike {
            let (island, sense) = (&all[at], layout.labels[all[at].patch].sense);
            let is_balanced = is_set || out(island.centre) < BALANCED;
            let is_tyre = is_balanced && island.size() > 1.6 * wheel.radius;
            let is_named_still = matches!(sense, Some(Sense::Caliper | Sense::Chassis | Sense::Fork));
            let is_like_caliper =
                island.size() > CALIPER_SIZE * wheel.radius && CALIPER_PLACE.contains(&out(island.centre));
            let verdict = match layout.turns[island.patch] {
                Some(false) => Some(false),
                _ if is_named_still && !is_tyre => Some(false),
                Some(true) => Some(true),
                None if is_balanced => Some(true),
                None => is_like_caliper.then_some(false),
            };
            verdicts.push((at, verdict));
        }
    }

    // What is left is small, or on the tyre. It goes with the caliper that it is on, or else with its node.
    let margin = 0.03 * wheel.radius;
    let still = verdicts.iter().rev().filter(|(_, verdict)| *verdict == Some(false)).take(MOST_CALIPERS);
    let calipers: Vec<Bounds> =
        still.map(|&(at, _)| Bounds { min: all[at].bounds.min - margin, max: all[at].bounds.max + margin }).collect();
    let turning = verdicts.iter().filter(|(_, verdict)| *verdict == Some(true));
    let nodes: BTreeSet<usize> = turning.map(|&(at, _)| node(all[at].patch)).collect();
    let turns = |island: &Island| {
        let middle = Bounds { min: island.centre, max: island.centre };
        let is_on_face = out(island.centre) < 1.0 && wheel.place_of(island.centre).1.abs() < wheel.width / 2.0 + margin;
        !calipers.iter().any(|caliper| overlap(*caliper, middle))
            && (is_on_face || nodes.contains(&node(island.patch)) && out(island.centre) < CALIPER_PLACE.end)
    };
    verdicts.iter().map(|&(at, verdict)| (at, verdict.unwrap_or_else(|| turns(&all[at])))).collect()
}

/// A disc of the right size that faces the driver from between the axles. One that is named so need not be round, and
/// may be a toy's.
fn steering_wheel(layout: &Layout) -> Option<Disc> {
    let (front, rear) = (layout.wheels.first()?, layout.wheels.last()?);
    let sense = |disc: &Disc| layout.labels[disc.patch].sense;
    let is_named = |disc: &Disc| matches!(sense(disc), Some(Sense::SteeringWheel | Sense::Wheel));
    let is_placed = |disc: &Disc| {
        let faces_back = disc.axis.x.abs() < 0.2 && disc.axis.y > -0.05 && disc.axis.z < -0.15;
        // Lamps face along the vehicle too, but lower down and at its ends. A van's wheel is over its front axle.
        let furthest = front.hub.z + if disc.hub.y > 1.25 { 1.0 } else { -0.3 };
        let is_likely = (disc.axis.y > 0.1 || disc.hub.x.abs() > 0.15)
            && disc.axis.z < -0.3
            && (-0.3..furthest).contains(&disc.hub.z);
        let is_inside = disc.hub.y > 1.3 * front.hub.y && (rear.hub.z..front.hub.z + 1.5).contains(&disc.hub.z);
        let least = if sense(disc) == Some(Sense::SteeringWheel) { 0.08 } else { STEERING_RADII.start };
        (least..STEERING_RADII.end).contains(&disc.radius)
            && disc.width < disc.radius * if is_named(disc) { 1.5 } else { 1.0 }
            && faces_back
            && is_inside
            && (is_named(disc) || is_likely)
    };
    let named = disc::yokes(&layout.islands, |island| layout.labels[island.patch].sense == Some(Sense::SteeringWheel));
    let facing_back = |disc: &Disc| Disc { axis: disc.axis * -disc.axis.z.signum(), ..*disc };
    let discs = layout.discs.iter().chain(&named).map(facing_back).filter(is_placed);
    discs.min_by_key(|disc| (!is_named(disc), disc.axis.y < 0.1)).filter(|_| !layout.is_single_track())
}
