//! Doors and seats that are nodes of their own, and so can move.

use std::collections::BTreeMap;

use glam::Vec3;
use paddock_formats::model::{Bounds, Group, Joint};

use super::layout::Layout;
use super::names::Label;
use crate::solid::bounds_of;

/// How far a door opens.
const SWING: f32 = 62_f32.to_radians();
/// In metres: the least and the greatest size of a side door, and of one seat.
const DOOR: [Vec3; 2] = [Vec3::new(0.0, 0.3, 0.45), Vec3::new(0.8, 2.2, 1.9)];
const SEAT: [Vec3; 2] = [Vec3::new(0.3, 0.4, 0.4), Vec3::new(0.8, 1.4, 1.2)];

pub(super) struct Fitting {
    pub name: String,
    pub bounds: Bounds,
    pub group: Group,
    /// Indices among the layout's.
    pub islands: Vec<usize>,
}

impl Fitting {
    pub(super) fn middle(&self) -> Vec3 {
        self.bounds.min.midpoint(self.bounds.max)
    }

    pub(super) fn is_door(&self) -> bool {
        self.group.joint != Joint::Fixed
    }
}

type Cluster = (Bounds, Vec<usize>);

/// The islands of each node that `owner` names, by side. Those of a likely size take in the smaller ones that lie in
/// them, such as a door's handle and its glass. From the front.
fn clusters(layout: &Layout, owner: fn(&Label) -> Option<usize>, [least, most]: [Vec3; 2]) -> Vec<Cluster> {
    let mut owned: BTreeMap<(usize, bool), Vec<usize>> = BTreeMap::new();
    for (index, island) in layout.islands.all.iter().enumerate() {
        let is_left = island.centre.x > 0.1;
        owner(&layout.labels[island.patch])
            .into_iter()
            .for_each(|node| owned.entry((node, is_left)).or_default().push(index));
    }
    let measure = |islands: Vec<usize>| {
        let corners = islands.iter().map(|&at| layout.islands.all[at].bounds).flat_map(|it| [it.min, it.max]);
        (bounds_of(corners).unwrap_or_default(), islands)
    };
    let size = |(bounds, _): &Cluster| bounds.max - bounds.min;
    let mut all: Vec<Cluster> = owned.into_values().map(measure).filter(|it| size(it).cmple(most).all()).collect();
    all.sort_by(|a, b| (size(b).y * size(b).z).total_cmp(&(size(a).y * size(a).z)));
    let mut found: Vec<Cluster> = Vec::new();
    for cluster in all {
        let middle = cluster.0.min.midpoint(cluster.0.max);
        let reach = Vec3::new(0.15, 0.6, 0.0);
        match found.iter_mut().find(|(it, _)| middle.cmpge(it.min - reach).all() && middle.cmple(it.max + reach).all())
        {
            Some((_, islands)) => islands.extend(cluster.1),
            None => found.extend(size(&cluster).cmpge(least).all().then_some(cluster)),
        }
    }
    found.sort_by(|a, b| b.0.max.z.total_cmp(&a.0.max.z));
    found
}

/// The side doors, then the seats.
pub(super) fn find(layout: &Layout) -> Vec<Fitting> {
    let sides = layout.wheels.iter().map(|wheel| wheel.hub.x.abs());
    let Some(side) = sides.reduce(f32::min).filter(|side| *side > 0.0) else { return Vec::new() };
    let mut found: Vec<Fitting> = Vec::new();
    let mut add = |what: &str, (bounds, islands): Cluster, group| {
        let stem = format!("body_{what}_{}", if bounds.min.x + bounds.max.x > 0.0 { "left" } else { "right" });
        let number = 1 + found.iter().filter(|other| other.name.starts_with(&stem)).count();
        found.push(Fitting {
            name: if number == 1 { stem } else { format!("{stem}_{number}") },
            bounds,
            group,
            islands,
        });
    };
    for door in clusters(layout, |label| label.door, DOOR) {
        let (bounds, middle) = (door.0, door.0.min.midpoint(door.0.max));
        // Its front edge, which a mirror does not widen.
        let points = door.1.iter().flat_map(|&at| layout.islands.points(&layout.islands.all[at]));
        let edge = points.filter(|point| point.z > bounds.max.z - 0.1).map(|point| point.x.abs()).fold(0.0, f32::max);
        // The trim inside a door that is part of the body would swing out through it.
        if bounds.min.x * bounds.max.x > 0.0 && bounds.max.x.max(-bounds.min.x) > side {
            let joint = Joint::Hinge { axis: Vec3::Y, range: [0.0, -SWING.copysign(middle.x)] };
            add(
                "door",
                door,
                Group { parent: None, pivot: Vec3::new(edge.copysign(middle.x), middle.y, bounds.max.z), joint },
            );
        }
    }
    for seat in clusters(layout, |label| label.seat, SEAT) {
        let pivot = seat.0.min.midpoint(seat.0.max);
        add("seat", seat, Group { parent: None, pivot, joint: Joint::Fixed });
    }
    found
}
