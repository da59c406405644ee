//! Guard rails: a prop's cross-section swept along the verge, with posts, and one welded wall to hit.

use glam::{Quat, Vec2, Vec3};
use paddock_formats::collision::CollisionMesh;
use paddock_pipeline::scene::{Geometry, Mesh, Pose, Scene};

use super::section::Edge;
use crate::track::network::Network;
use crate::track::road::{LEFT, SIDES, SIGN};
use crate::track::survey::to_plan;

/// Metres over which a rail's end dips into the ground, so that no car meets it end on.
const TERMINAL: f32 = 4.0;
/// The wall's least thickness, and how far it goes under the ground, in metres.
const WALL_THICKNESS: f32 = 0.25;
const WALL_FOOTING: f32 = 0.5;
/// Metres by which a rail may cut a bend, and the longest that it runs with no vertex.
const LINE_ERROR: f32 = 0.04;
const LONGEST_STRAIGHT: f32 = 30.0;
/// Metres of rail in one mesh.
const PIECE: f32 = 300.0;
/// The longest straight piece, in metres, that closes the rail across the inside of a tight corner.
const LONGEST_SHORT_CUT: f32 = 16.0;

pub(in crate::track) struct RailShape {
    pub(in crate::track) section: Vec<Edge>,
    /// The post's mesh in the scene, and the metres between posts.
    pub(in crate::track) post: Option<(usize, f32)>,
    pub(in crate::track) is_solid: bool,
}

/// A place on a rail's line.
#[derive(Clone, Copy)]
struct Foot {
    at: Vec3,
    /// Level, and away from the road.
    outward: Vec3,
    distance: f32,
    /// From 1 at the very end of a rail to 0 where it has its full height.
    sunk: f32,
    is_anchor: bool,
}

/// One unbroken rail.
struct Run {
    side: usize,
    style: u16,
    points: Vec<Vec3>,
    /// The indices of the points that are beside the road's anchors, in order.
    anchors: Vec<usize>,
    /// It goes all the way round, and its last point is its first.
    ring: bool,
    /// Whether its start and its end are free, and not where a rail of another style carries on.
    free: [bool; 2],
}

/// Adds the rails of every road. Returns the number of posts, and each rail's line for the plan.
pub(in crate::track) fn add(
    scene: &mut Scene,
    network: &Network,
    ribs: &[Vec<usize>],
    shapes: &[RailShape],
) -> (u32, Vec<Vec<Vec3>>) {
    let (mut pieces, mut posts, mut lines) = (0, 0, Vec::new());
    let mut walls = CollisionMesh::default();
    for (road, ribs) in ribs.iter().enumerate() {
        let scale = network.roads[road].scale as f32;
        for run in SIDES.into_iter().flat_map(|side| runs(network, road, side, ribs)) {
            let (shape, feet) = (&shapes[usize::from(run.style)], feet(&run, scale));
            let length = feet[feet.len() - 1].distance;
            if length < TERMINAL * scale * run.free.iter().filter(|free| **free).count() as f32 + f32::EPSILON {
                continue;
            }
            let corners = shape.section.iter().flat_map(|edge| [edge.from, edge.to]);
            let size = corners.fold(Vec2::new(WALL_THICKNESS, 0.0), Vec2::max);
            let place =
                |foot: &Foot, at: Vec2| foot.at + (foot.outward * at.x + Vec3::Y * (at.y - foot.sunk * size.y)) * scale;
            let mut start = 0;
            while start + 1 < feet.len() {
                let end = (start + 1..feet.len()).find(|&at| feet[at].distance > feet[start].distance + PIECE);
                let end = end.unwrap_or(feet.len() - 1);
                let mut mesh = Mesh::named(format!("rail_{pieces}"));
                for edge in &shape.section {
                    mesh.add(&edge.material, &sweep(edge, &feet[start..=end], run.side, place));
                }
                scene.add_shape(mesh.name.clone(), None, mesh);
                (pieces, start) = (pieces + 1, end);
            }
            let wall = [Vec2::NEG_Y * WALL_FOOTING, size.with_x(0.0), size, size.with_y(-WALL_FOOTING)];
            let rings = feet[..feet.len() - usize::from(run.ring)].iter().map(|foot| wall.map(|at| place(foot, at)));
            let surface = scene.collision.surface(&shape.section[0].material);
            if shape.is_solid {
                add_wall(&mut walls, rings, &run, surface);
            }
            if let Some((mesh, spacing)) = shape.post {
                for pose in post_poses(&feet, &run, spacing * scale, scale) {
                    scene.add_instance(format!("post_{posts}"), mesh, None, pose);
                    posts += 1;
                }
            }
            lines.push(run.points);
        }
    }
    if !walls.triangles.is_empty() {
        scene.collision.meshes.push(walls);
    }
    (posts, lines)
}

fn runs(network: &Network, index: usize, side: usize, ribs: &[usize]) -> Vec<Run> {
    let (road, verges) = (&network.roads[index], &network.verges[index][side]);
    let ribs = &ribs[..ribs.len() - usize::from(road.closed)];
    let is_off_road = |from: Vec3, to: Vec3| {
        let pieces = (from.distance(to) / road.step as f32).ceil();
        (1..pieces as usize)
            .map(|piece| from.lerp(to, piece as f32 / pieces))
            .all(|point| network.is_clear(to_plan(point), 0.3 * road.scale, |station, side, _| station.widths[side]))
    };
    let mut runs: Vec<Run> = Vec::new();
    let (mut joined, mut cut_corner) = (false, false);
    // On a circuit the first railed rib comes round again, and its run is joined to the last if nothing breaks them.
    let first = ribs.iter().position(|&rib| verges[rib].rail_style.is_some()).unwrap_or(0);
    for &rib in ribs[first..].iter().chain(&ribs[..if road.closed { first + 1 } else { 0 }]) {
        let verge = &verges[rib];
        let Some(style) = verge.rail_style else {
            joined &= verge.rail_cuts_corner;
            cut_corner = true;
            continue;
        };
        let point = road.stations[rib].point(side, verge.rail);
        let reaches =
            |last: &Vec3| last.distance(point) < LONGEST_SHORT_CUT * road.scale as f32 && is_off_road(*last, point);
        match runs.last_mut().filter(|run| joined && (!cut_corner || run.points.last().is_some_and(reaches))) {
            Some(run) => {
                run.anchors.extend((road.stations[rib].since_anchor == 0).then_some(run.points.len()));
                run.points.push(point);
                if run.style != style {
                    run.free[1] = false;
                    runs.push(Run {
                        side,
                        style,
                        points: vec![point],
                        anchors: Vec::new(),
                        ring: false,
                        free: [false, true],
                    });
                }
            }
            None => {
                runs.push(Run { side, style, points: vec![point], anchors: Vec::new(), ring: false, free: [true; 2] })
            }
        }
        (joined, cut_corner) = (true, false);
    }
    match &mut runs[..] {
        [only] if road.closed => (only.ring, only.free) = (true, [false; 2]),
        [first, .., last] if road.closed => {
            last.anchors.extend(first.anchors.iter().map(|at| at + last.points.len() - 1));
            last.points.extend(first.points.drain(..).skip(1));
            last.free[1] = first.free[1];
            runs.remove(0);
        }
        _ => {}
    }
    runs.retain(|run| run.points.len() > 1);
    for run in &mut runs {
        let (mut kept, mut from) = (vec![run.points[0]], 0);
        let last = run.points.len() - 1;
        for anchor in run.anchors.iter_mut().filter(|anchor| **anchor < last).chain([&mut { last }]) {
            kept.extend(&thinned(&run.points[from..=*anchor], LINE_ERROR * road.scale as f32)[1..]);
            (from, *anchor) = (*anchor, kept.len() - 1);
        }
        run.points = kept;
    }
    runs
}

/// Only the points that the rail's own line needs, since the road has ribs for its stripes and edges too.
fn thinned(points: &[Vec3], tolerance: f32) -> Vec<Vec3> {
    let (mut kept, mut from) = (vec![points[0]], 0);
    for to in 2..points.len() {
        let (along, length) = (points[to] - points[from]).normalize_and_length();
        let strays = |point: &Vec3| (point - points[from]).cross(along).length_squared() > tolerance * tolerance;
        if length > LONGEST_STRAIGHT || length < tolerance || points[from + 1..to].iter().any(strays) {
            from = to - 1;
            kept.push(points[from]);
        }
    }
    kept.extend(points.last());
    kept
}

fn feet(run: &Run, scale: f32) -> Vec<Foot> {
    let (points, terminal) = (&run.points, TERMINAL * scale);
    let outward = |from: Vec3, to: Vec3| Vec3::Y.cross(to - from).normalize_or_zero() * SIGN[run.side] as f32;
    let length = points.windows(2).map(|pair| f64::from(pair[0].distance(pair[1]))).sum::<f64>() as f32;
    let (last, mut run_so_far, mut feet) = (points.len() - 1, 0.0_f64, Vec::new());
    for (index, &at) in points.iter().enumerate() {
        let distance = run_so_far as f32;
        let before = points[index.checked_sub(1).unwrap_or(if run.ring { last - 1 } else { 0 })];
        let after = points[if index < last {
            index + 1
        } else if run.ring {
            1
        } else {
            last
        }];
        let to_ends = [distance, length - distance].into_iter().zip(run.free).filter(|(_, free)| *free);
        let sunk = to_ends.map(|(to_end, _)| 1.0 - to_end / terminal).fold(0.0, f32::max);
        feet.push(Foot {
            at,
            outward: (outward(before, at) + outward(at, after)).normalize_or(Vec3::X),
            distance,
            sunk,
            is_anchor: run.anchors.binary_search(&index).is_ok(),
        });
        let ahead = if index < last { at.distance(after) } else { 0.0 };
        for (knee, free) in [terminal, length - terminal].into_iter().zip(run.free) {
            if free && (distance + 0.1..distance + ahead - 0.1).contains(&knee) {
                let at = at.lerp(after, (knee - distance) / ahead);
                feet.push(Foot { at, outward: outward(at, after), distance: knee, sunk: 0.0, is_anchor: false });
            }
        }
        run_so_far += f64::from(ahead);
    }
    feet
}

fn sweep(edge: &Edge, feet: &[Foot], side: usize, place: impl Fn(&Foot, Vec2) -> Vec3) -> Geometry {
    let (normal, width) = (edge.normal(), edge.from.distance(edge.to));
    let quad = |at: u32| {
        if side == LEFT {
            [[at, at + 1, at + 3], [at, at + 3, at + 2]]
        } else {
            [[at, at + 3, at + 1], [at, at + 2, at + 3]]
        }
    };
    Geometry {
        positions: feet.iter().flat_map(|foot| [place(foot, edge.from), place(foot, edge.to)]).collect(),
        normals: feet.iter().flat_map(|foot| [foot.outward * normal.x + Vec3::Y * normal.y; 2]).collect(),
        uvs: feet.iter().flat_map(|foot| [0.0, width].map(|across| Vec2::new(foot.distance, across))).collect(),
        triangles: (0..feet.len() as u32 - 1).flat_map(|span| quad(2 * span)).collect(),
        ..Geometry::default()
    }
}

/// Joins rings of four points, which run from the road's side over the top, into an open-bottomed wall.
fn add_wall(walls: &mut CollisionMesh, rings: impl Iterator<Item = [Vec3; 4]>, run: &Run, surface: u16) {
    let first = walls.positions.len() as u32;
    walls.positions.extend(rings.flatten());
    let count = (walls.positions.len() as u32 - first) / 4;
    for span in 0..count - u32::from(!run.ring) {
        for face in 0..3 {
            let (from, to) = (first + 4 * span + face, first + 4 * ((span + 1) % count) + face);
            let (from, to) = if run.side == LEFT { (from, to) } else { (to, from) };
            walls.triangles.extend([[from, to, to + 1], [from, to + 1, from + 1]]);
        }
    }
    walls.surfaces.resize(walls.triangles.len(), surface);
}

fn post_poses(feet: &[Foot], run: &Run, spacing: f32, scale: f32) -> impl Iterator<Item = Pose> {
    let [start, end] = run.free.map(|free| if free { TERMINAL * scale } else { 0.0 });
    let (end, mut span) = (feet[feet.len() - 1].distance - end, 0);
    let anchors = feet.iter().filter(|foot| foot.is_anchor).map(|foot| foot.distance);
    let inner = anchors.filter(|distance| (start + spacing..end - spacing).contains(distance));
    let stops: Vec<f32> = [start].into_iter().chain(inner).chain([end]).collect();
    let between = |ends: &[f32]| {
        let (from, length) = (ends[0], ends[1] - ends[0]);
        let gaps = (length / spacing).round().max(1.0);
        (0..gaps as usize).map(move |post| from + length * post as f32 / gaps)
    };
    let distances: Vec<f32> = stops.windows(2).flat_map(between).chain(run.free[1].then_some(end)).collect();
    distances.into_iter().map(move |distance| {
        while span + 2 < feet.len() && feet[span + 1].distance < distance {
            span += 1;
        }
        let (from, to) = (&feet[span], &feet[span + 1]);
        let share = (distance - from.distance) / (to.distance - from.distance).max(f32::MIN_POSITIVE);
        let outward = from.outward.lerp(to.outward, share);
        let rotation = Quat::from_rotation_y(libm::atan2f(-outward.z, outward.x));
        Pose { translation: from.at.lerp(to.at, share), rotation, scale }
    })
}
