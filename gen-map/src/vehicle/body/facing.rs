//! Which end of a model is its front.

use glam::{Vec2, Vec3};
use paddock_pipeline::{Diagnostic, Result};

use super::disc::Disc;
use super::heightmap::Heightmap;
use super::islands::{Islands, centre_of};
use super::layout::Finding;
use super::names::{Label, Sense};
use super::spec::{BodySpec, Direction};
use super::stance::Stance;

/// The sine of the angle past which a wheel has been steered, 4 degrees.
const TURNED: f32 = 0.07;

/// What glTF's rule that models face +Z counts for, beside the shape. Many files break it.
const CONVENTION: f32 = 0.3;
/// The shape is sure from here.
const SURE: f32 = 0.5;

/// The sides of a load bed rise above its floor by this share of the vehicle's height. A bonnet's wings do not.
const WALL: f32 = 0.14;

/// The lower of the two sides' highest points, in one row.
fn walls(map: &Heightmap, along: f32) -> Option<f32> {
    let side =
        |sign: f32| map.row(along).filter(|(across, _)| across * sign > 0.0).map(|(_, [_, top])| top).reduce(f32::max);
    Some(side(1.0)?.min(side(-1.0)?))
}

/// How far a motorbike's shape says that +Z is the front. Its handlebar and its screen are the highest of it.
fn handlebar_vote(map: &Heightmap) -> f32 {
    let cells = || map.stations().flat_map(|along| map.row(along).map(move |(_, [_, top])| Vec2::new(along, top)));
    let (length, middle) = (map.bounds.max.z - map.bounds.min.z, map.bounds.min.z.midpoint(map.bounds.max.z));
    let high: Vec<f32> = cells().filter(|it| it.y > 0.88 * map.bounds.max.y).map(|it| it.x - middle).collect();
    (high.iter().sum::<f32>() / high.len().max(1) as f32 / (0.1 * length)).clamp(-1.0, 1.0)
}

/// How far the shape says that +Z of `map` is the front. A bonnet is lower than a cabin and longer than a boot, and a
/// windscreen is raked where a cab's back is upright. A lorry's cab is at the very front, before a long, low bed.
/// A pickup's bed and an open car's cockpit have walls.
fn shape_vote(map: &Heightmap) -> f32 {
    let size = map.bounds.max - map.bounds.min;
    let skyline = map.skyline(0.15 * size.x);
    let peak = skyline.iter().map(|point| point.y).fold(0.0, f32::max);
    let is_high = |point: &Vec2| point.y > 0.88 * peak;
    let runs = skyline.chunk_by(|a, b| is_high(a) == is_high(b)).filter(|run| is_high(&run[0]));
    let Some(roof) = runs.max_by_key(|run| run.len()) else { return 0.0 };
    let first = skyline.iter().position(|point| *point == roof[0]).unwrap_or(0);
    let ahead: Vec<Vec2> = skyline[..first].iter().rev().copied().collect();
    // For each end: its share of the length, the share over which it falls from the roof, and its mean height.
    let [front, rear] = [&ahead[..], &skyline[first + roof.len()..]].map(|end| {
        let height = end.iter().map(|point| point.y / peak).sum::<f32>() / end.len().max(1) as f32;
        let slope = end.iter().take_while(|point| point.y / peak > height.midpoint(0.88)).count();
        (end.len() as f32 / skyline.len() as f32, slope as f32 / skyline.len() as f32, height)
    });
    let [is_front_walled, is_rear_walled] = [&ahead[..], &skyline[first + roof.len()..]].map(|end| {
        2 * end.iter().filter(|point| walls(map, point.x).is_some_and(|top| top - point.y > WALL * peak)).count()
            > end.len()
    });
    if is_front_walled != is_rear_walled {
        return if is_rear_walled { 1.0 } else { -1.0 };
    }
    let longer = if front.0 > rear.0 { 1.0 } else { -1.0 };
    let ([short, long], lead) =
        (if front.0 > rear.0 { [rear, front] } else { [front, rear] }, (front.0 - rear.0).abs());
    match (short.0, long.0) {
        (..0.1, 0.55..) => -longer,
        (..0.1, 0.08..) => longer * (lead / 0.08).min(1.0),
        _ if long.1 < 0.012 && short.1 > 0.025 => -longer,
        _ => longer * (lead / 0.15).min(0.7) + ((rear.2 - front.2) / 0.15).clamp(-0.7, 0.7),
    }
}

/// `middle` and `length` are the model's, in its file's frame. `map` gives its heightmap, with `stance.along` as +Z.
pub(super) fn forward(
    spec: &BodySpec,
    islands: &Islands,
    labels: &[Label],
    stance: &Stance,
    (middle, length): (Vec3, f32),
    map: impl FnOnce() -> Heightmap,
) -> Result<Finding<Vec3>> {
    let along = stance.along;
    if let Some(given) = &spec.forward {
        let share = given.vec3().dot(along);
        if share.abs() < 0.5 {
            let [one, other] = [along, -along].map(Direction::nearest);
            let error = Diagnostic::error(&given.span, format!("`{}` cannot go towards {given}", spec.file));
            return Err(error.hint(format!("it lies from {one} to {other}; write one of those")).into());
        }
        return Ok(Finding::known(along * share.signum(), "the recipe says so"));
    }

    // Each patch votes for the end that it is at, and more surely the further out it is.
    let (mut named, mut red, mut held) = (0.0, 0.0, 0.0);
    for own in islands.all.chunk_by(|a, b| a.patch == b.patch) {
        let offset = ((centre_of(own) - middle).dot(along) / (0.3 * length)).clamp(-1.0, 1.0);
        named += labels[own[0].patch].end.unwrap_or(0.0) * offset;
        held += f32::from(labels[own[0].patch].sense == Some(Sense::SteeringWheel)) * offset;
        let material = &islands.contents.materials[islands.contents.patches[own[0].patch].material];
        let is_red = |colour: Vec3| colour.x > 0.1 && colour.x > 5.0 * colour.y.max(colour.z);
        if offset.abs() == 1.0 && (is_red(material.colour) || is_red(material.emissive)) {
            red -= offset;
        }
    }
    // Toe turns the two wheels of an axle opposite ways, and steering turns them alike.
    let steering = |axle: Option<&Vec<Disc>>| {
        let across = stance.up.cross(along);
        let turns = axle.into_iter().flatten().map(|wheel| wheel.axis.dot(along) * wheel.axis.dot(across).signum());
        f32::from(u8::from(turns.sum::<f32>().abs() > TURNED))
    };
    let steered = steering(stance.axles.last()) - steering(stance.axles.first());
    let radius = |axle: Option<&Vec<Disc>>| axle.map_or(1.0, |wheels| wheels[0].radius);
    let smaller = libm::logf(radius(stance.axles.first()) / radius(stance.axles.last()));
    let clues = [
        (named, "names such as `front` and `rear` say so"),
        (steered, "the wheels at that end are steered"),
        (red, "the other end has red lamps"),
        (held * 2.0, "the steering wheel is towards that end"),
        (smaller * 10.0, "the wheels at that end are smaller"),
    ];
    Ok(match clues.into_iter().find(|(vote, _)| vote.abs() > 0.5) {
        Some((vote, reason)) => Finding::known(along * vote.signum(), reason),
        None => {
            let shape = if stance.wheels().count() == 2 { handlebar_vote(&map()) } else { shape_vote(&map()) };
            let vote = shape + CONVENTION * along.z;
            let is_guess = shape.abs() < SURE || vote.abs() < SURE;
            let reason = if is_guess { "little shows which end is the front" } else { "its shape says so" };
            Finding { value: along * vote.signum(), reason: reason.into(), is_guess }
        }
    })
}
