//! Where a rider sits astride a body: on its saddle, within reach of its handlebar.

use glam::{Vec2, Vec3};

use super::layout::Layout;
use super::names::Sense;
use super::seats::{Hands, Sitting};
use super::section::Section;
use crate::solid::{Solid, bounds_of};

/// Metres from the end of a handlebar to the middle of the hand.
const HAND: f32 = 0.07;
/// Metres from the centre line to a hand: the least, and the most that a rider spreads to.
const SPREAD: [f32; 2] = [0.2, 0.42];
/// Metres from the hips forward to the hands.
const REACH: f32 = 0.58;
/// Metres from the saddle up to the hip joints.
const SEATED: f32 = 0.1;
/// The feet, in metres `[along, up]` from the hips.
const FEET: Vec2 = Vec2::new(0.25, -0.58);
/// In metres. Lower feet would scrape in a turn.
const LOWEST_FOOT: f32 = 0.24;
/// Metres from the centre line to a foot at the most, and from the hips down to it at the least.
const WIDEST_FOOT: f32 = 0.33;
const SHORTEST_LEG: f32 = 0.35;

/// Where the left hand goes: near the end of the widest thing that is high up, at the front, and no mirror.
pub(super) fn grip(layout: &Layout) -> Option<Vec3> {
    let (front, rear) = (layout.wheels.first()?, layout.wheels.last()?);
    let is_high_in_front = |point: &Vec3| point.y > 2.2 * front.hub.y && point.z > rear.hub.z.midpoint(0.0) / 2.0;
    let has_fork = layout.labels.iter().any(|label| label.is_on_fork);
    let bars = layout.islands.all.iter().filter(|island| {
        let label = layout.labels[island.patch];
        label.is_on_fork == has_fork && label.sense != Some(Sense::Mirror)
    });
    let points = bars.flat_map(|island| layout.islands.points(island)).filter(is_high_in_front);
    let points: Vec<Vec3> = points.map(|point| point.with_x(point.x.abs())).collect();
    let widest = points.iter().map(|point| point.x).reduce(f32::max)?;
    let end = |from: f32| points.iter().copied().filter(move |point| point.x >= from);
    // Mirrors that have no name stand as wide as the grips, and higher.
    let lowest = end(0.8 * widest).map(|point| point.y).reduce(f32::min)?;
    let bar = bounds_of(end(0.8 * widest).filter(|point| point.y < lowest + 0.12))?;
    let across = (bar.max.x - HAND).clamp(SPREAD[0], SPREAD[1]);
    // A bar is swept back, so further in it is nearer the front.
    let is_held =
        |point: &Vec3| (point.y - bar.min.y.midpoint(bar.max.y)).abs() < 0.12 && (point.z - bar.max.z).abs() < 0.25;
    let held = bounds_of(end(across - 2.0 * HAND).filter(is_held)).unwrap_or(bar);
    Some(held.min.midpoint(held.max).with_x(across))
}

/// `grip` is the left hand's place, and `rear` that of the rear axle.
pub(super) fn seat(body: &Solid, grip: Vec3, rear: f32) -> Sitting {
    let section = Section::of(body, 0.0);
    let along = (grip.z - REACH).max(rear);
    let saddle = [-0.08, 0.0, 0.08].into_iter().filter_map(|step| section.top(along + step)).reduce(f32::min);
    let hips = Vec3::new(0.0, saddle.unwrap_or(grip.y - 0.25) + SEATED, along);
    let feet = Vec3::new(0.0, (hips.y + FEET.y).max(LOWEST_FOOT), hips.z + FEET.x);
    let is_beside_feet = |point: &&Vec3| (point.z - feet.z).abs() < 0.25 && (point.y - feet.y - 0.1).abs() < 0.2;
    let side = body.positions.iter().filter(is_beside_feet).map(|point| point.x.abs()).fold(0.15, f32::max);
    let across = (side + 0.04).min(WIDEST_FOOT);
    // What is wider than legs spread, such as an exhaust, is stood on.
    let board = Section::of(body, across).top(feet.z).filter(|top| (feet.y..hips.y - SHORTEST_LEG).contains(top));
    let feet = feet.with_y(board.unwrap_or(feet.y));
    let hands = Some(Hands::Group(super::steering::HANDLEBAR));
    Sitting { name: "driver", hips, recline: 0.0, hands, feet: (feet, 2.0 * across, 0.0), ..Sitting::default() }
}
