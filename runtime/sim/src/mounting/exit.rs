//! Finds where a rider can stand after getting out, and a way there that passes through no wall.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use glam::Vec3;
use paddock_formats::vehicle::Seat;
use rapier3d::parry::shape::Ball;

use crate::Mount;
use crate::space::{Clearance, Space};

/// A rider can squeeze through any gap that a ball of this radius passes.
const SQUEEZE: f32 = 0.15;
/// How far below an exit the ground may be.
const LONGEST_DROP: f32 = 1.0;
/// The search for free ground crawls at this height, which a guard rail blocks and a kerb does not.
const CRAWL_HEIGHT: f32 = 0.55;
/// The search's grid. Two cells are less than a doorway.
const CELL: f32 = 0.4;
/// The search gives up after this much crawling. It bounds the work at about 4,000 cells.
const LONGEST_CRAWL: f32 = 15.0;
/// How far the search looks down for ground, as from the saddle of a tall mount.
const CRAWL_DROP: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Exit {
    /// Where the hips pass between the seat and `feet`.
    pub(super) via: Vec<Vec3>,
    pub(super) feet: Vec3,
}

/// The first of the seat's exits that is free, or else its fallback.
pub(super) fn find(space: &Space, mount: &Mount, seat: &Seat) -> Option<Exit> {
    if let Some(feet) = seat.exits.iter().find_map(|exit| stand_beside(space, mount, seat, *exit)) {
        return Some(Exit { via: Vec::new(), feet });
    }
    let hips = mount.hips(seat).translation;
    seat.fallback_exit.then(|| on_top(space, mount, hips).or_else(|| nearest_ground(space, hips)))?
}

/// Where a rider stands at one of the seat's entries or exits, given ground, room and a clear path to the seat.
pub(super) fn stand_beside(space: &Space, mount: &Mount, seat: &Seat, point: Vec3) -> Option<Vec3> {
    let (hips, point) = (mount.hips(seat).translation, mount.seat_frame(seat).point(point));
    // The mount may be on a bank or on its roof, so only the point's place on the map is trusted. The way out
    // stays near the height of the hips, and the ground is then looked for below.
    let outside = point.with_y((point.y + CRAWL_HEIGHT).clamp(hips.y, hips.y + CRAWL_HEIGHT));
    let feet = space.standing_room(outside, outside.y - point.y.min(hips.y) + LONGEST_DROP)?;
    space.without(mount.body()).is_open(hips, outside, SQUEEZE).then_some(feet)
}

/// Standing on the mount itself, straight above the seat.
fn on_top(space: &Space, mount: &Mount, hips: Vec3) -> Option<Exit> {
    let bounds = mount.vehicle().model.bounds;
    let reach = bounds.min.distance(bounds.max);
    // Under a ceiling the search starts below it, or it would find the top of the building.
    let ball = Ball::new(SQUEEZE);
    let headroom = space.without(mount.body()).sweep(&ball, hips, Vec3::Y * reach).map_or(reach, |hit| hit.distance);
    let feet = space.standing_room(hips + Vec3::Y * headroom, headroom + CRAWL_HEIGHT)?;
    space
        .without(mount.body())
        .is_open(hips, Clearance::RIDER.centre(feet), SQUEEZE)
        .then_some(Exit { via: Vec::new(), feet })
}

/// The place to stand that takes the least crawling to reach from `start`, by Dijkstra's search over a grid.
/// The crawl may pass mounts, but nothing of the level.
pub(super) fn nearest_ground(space: &Space, start: Vec3) -> Option<Exit> {
    const NEIGHBOURS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let scenery = space.scenery();
    // Each cell reached: where the crawl passes over it, and the cell before.
    let mut reached: Vec<(Vec3, usize)> = Vec::new();
    let mut settled = BTreeSet::new();
    // By the length of the crawl in millimetres, then the cell, then the cell that it is entered from.
    let mut frontier = BinaryHeap::from([Reverse((0, (0, 0), 0))]);
    while let Some(Reverse((crawled, cell, previous))) = frontier.pop() {
        if settled.contains(&cell) {
            continue;
        }
        let from = reached.get(previous).map_or(start, |(point, _)| *point);
        let over = Vec3::new(start.x + cell.0 as f32 * CELL, from.y, start.z + cell.1 as f32 * CELL);
        let Some(point) = crawl(&scenery, from, over) else { continue };
        settled.insert(cell);
        reached.push((point, previous));
        if let Some(feet) = space.standing_room(point, CRAWL_HEIGHT + LONGEST_DROP) {
            let way_back = std::iter::successors(Some(previous), |&index| (index > 0).then(|| reached[index].1));
            let mut via: Vec<Vec3> = way_back.filter(|&index| index > 0).map(|index| reached[index].0).collect();
            via.reverse();
            return Some(Exit { via, feet });
        }
        for (x, z) in NEIGHBOURS {
            let crawled = crawled + (((x * x + z * z) as f32).sqrt() * CELL * 1000.0) as u32;
            if crawled as f32 <= LONGEST_CRAWL * 1000.0 {
                frontier.push(Reverse((crawled, (cell.0 + x, cell.1 + z), reached.len() - 1)));
            }
        }
    }
    None
}

/// Crawls level from `from` to `over`, then up or down to crawling height above the ground there.
fn crawl(scenery: &Space, from: Vec3, over: Vec3) -> Option<Vec3> {
    if from != over && !scenery.is_open(from, over, SQUEEZE) {
        return None;
    }
    let point = scenery.below(over, CRAWL_DROP)?.point + Vec3::Y * CRAWL_HEIGHT;
    let can_rise = point.y <= over.y + 0.01 || scenery.is_open(over, point, SQUEEZE);
    Some(if can_rise { point } else { over })
}
