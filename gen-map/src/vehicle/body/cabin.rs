//! Where people sit in a body that has a cabin or a cockpit: behind its steering wheel, or else under its roof.

use std::ops::Range;

use glam::{Vec2, Vec3};
use paddock_formats::vehicle::Wheel;

use super::disc::Disc;
use super::seats::{Hands, Sitting};
use super::section::Section;
use crate::solid::{Solid, bounds_of};

/// Metres between the places at which the roof is measured.
const STEP: f32 = 0.05;
/// Metres of roof that a person can sit under. Anything shorter is a windscreen, a roll bar or a wing.
const SHORTEST_ROOF: f32 = 0.4;
/// Metres from the top of a windscreen back to the driver's head.
const BEHIND_SCREEN: f32 = 0.65;
/// Metres from the ground above which the top is a load's, and the cab's roof is lower.
const LORRY: f32 = 2.2;
/// Metres from the centre line that two need to sit abreast.
const ABREAST: f32 = 0.24;
/// Metres from the underside to the hips.
const CUSHION: Range<f32> = 0.1..1.2;
/// Metres that hips may be lower than suits the steering wheel, to clear the roof.
const SLUMP: f32 = 0.08;
/// Metres that a pair of legs reaches ahead of the head, and to each side.
const LEGS: Vec2 = Vec2::new(1.1, 0.2);
/// Metres from a grip to the top of the hand that holds it.
const FIST: f32 = 0.09;

/// How a driver of 176 cm sits comfortably. Lengths are in metres, and points `[along, up]` from the hips.
#[derive(Clone, Copy)]
struct Posture {
    /// From the underside to the top of the roof, which it needs.
    room: f32,
    /// To the top of the roof.
    headroom: f32,
    /// In degrees.
    recline: f32,
    hands: Vec2,
    feet: Vec2,
}

const UPRIGHT: Posture =
    Posture { room: 1.25, headroom: 0.93, recline: 16.0, hands: Vec2::new(0.52, 0.34), feet: Vec2::new(0.88, -0.14) };
const LOW: Posture =
    Posture { room: 1.0, headroom: 0.86, recline: 24.0, hands: Vec2::new(0.44, 0.34), feet: Vec2::new(0.88, -0.03) };

impl Posture {
    /// How far the head is behind the hips.
    fn head_behind(self) -> f32 {
        0.7 * libm::sinf(self.recline.to_radians())
    }

    fn in_room(room: f32) -> Self {
        let share = ((room - LOW.room) / (UPRIGHT.room - LOW.room)).clamp(0.0, 1.0);
        let between = |low: f32, upright: f32| low + (upright - low) * share;
        Self {
            room,
            headroom: between(LOW.headroom, UPRIGHT.headroom),
            recline: between(LOW.recline, UPRIGHT.recline),
            hands: LOW.hands.lerp(UPRIGHT.hands, share),
            feet: LOW.feet.lerp(UPRIGHT.feet, share),
        }
    }
}

/// Where the driver's head is along the body, and the height of the roof or windscreen that it should be under.
fn head(section: &Section, [rear, front]: [f32; 2]) -> Vec2 {
    let mut skyline = section.skyline(STEP);
    // A wing over the tail may be the highest thing of all. A cab may be over the front axle.
    skyline.retain(|point| (rear..front + 1.5).contains(&point.x));
    let Some(&peak) = skyline.iter().rev().max_by(|a, b| a.y.total_cmp(&b.y)) else { return Vec2::ZERO };
    let roof = peak.y * if peak.y < LORRY { 0.9 } else { 0.68 };
    let is_high = |point: &Vec2| point.y >= roof;
    let mut runs = skyline.chunk_by(|a, b| is_high(a) == is_high(b)).filter(|run| is_high(&run[0]));
    let Some(run) = runs.find(|run| run.len() as f32 * STEP >= SHORTEST_ROOF) else {
        // An open car's driver looks over its windscreen, but sits ahead of its roll bar.
        let is_screen = peak.x > rear.midpoint(front);
        return Vec2::new(peak.x + if is_screen { -BEHIND_SCREEN } else { 0.25 }, peak.y + 0.15);
    };
    let along = run[0].x - BEHIND_SCREEN.min(0.6 * STEP * run.len() as f32);
    Vec2::new(along, section.top(along).unwrap_or(roof))
}

/// How far from the centre line the driver sits, where no steering wheel says. Zero if there is room for only one.
fn aside(body: &Solid, wheels: &[&Wheel], middle: &Section, head: Vec2) -> f32 {
    let sides = wheels.iter().map(|wheel| wheel.hub.x.abs() + wheel.width / 2.0);
    let side = sides.reduce(f32::max).unwrap_or(body.bounds().max.x);
    // Legs must pass between the wheels that they reach, unless the cab is over them.
    let is_beside_legs = |wheel: &&&Wheel| {
        (head.x..head.x + LEGS.x).contains(&(wheel.hub.z - wheel.radius)) && head.y < 2.0 * wheel.radius + LOW.room
    };
    let wells = wheels.iter().filter(is_beside_legs).map(|wheel| wheel.hub.x.abs() - wheel.width / 2.0 - LEGS.y);
    let aside = wells.fold(0.4 * side, f32::min);
    // A single-seater's wheels stand out from a body that is low, or absent, beside its cockpit.
    let is_covered = |top: f32| middle.top(head.x).is_none_or(|middle| top > middle - 0.3);
    if aside >= ABREAST && Section::of(body, aside).top(head.x).is_some_and(is_covered) { aside } else { 0.0 }
}

pub(super) fn seats(body: &Solid, wheels: &[&Wheel], steering: Option<&Disc>) -> Vec<Sitting> {
    let (bounds, middle) = (body.bounds(), Section::of(body, 0.0));
    let axles = bounds_of(wheels.iter().map(|wheel| wheel.hub)).unwrap_or(bounds);
    let head = head(&middle, [axles.min.z, axles.max.z]);
    let across = steering.map_or_else(|| aside(body, wheels, &middle, head), |wheel| wheel.hub.x);
    let section = Section::of(body, across);

    let along = steering.map_or(head.x, |wheel| wheel.hub.z - UPRIGHT.hands.x - UPRIGHT.head_behind());
    let floor = section.bottom(along).unwrap_or(bounds.min.y);
    let roof = section.top(along).filter(|top| *top > floor + 0.8).unwrap_or(head.y);
    let posture = Posture::in_room(roof - floor);
    let highest = (roof - posture.headroom).min(floor + CUSHION.end);
    let hips = match steering {
        Some(wheel) => {
            let held = Vec2::new(wheel.hub.z, wheel.hub.y) - posture.hands;
            held.with_y(highest.clamp(held.y - SLUMP, held.y))
        }
        None => Vec2::new(head.x + posture.head_behind(), highest.max(floor + CUSHION.start)),
    };
    // With no wheel to hold, hands stay under a low bonnet and do not come up through it.
    let under = section.top(hips.x + posture.hands.x + 0.05).map_or(f32::MAX, |top| top - hips.y - FIST);
    let hands = posture.hands.with_y(under.clamp(posture.hands.y - 0.1, posture.hands.y + 0.05));

    let point = |across: f32, offset: Vec2| Vec3::new(across, hips.y + offset.y, hips.x + offset.x);
    let seat = |name, across: f32, hands| Sitting {
        name,
        hips: point(across, Vec2::ZERO),
        recline: posture.recline,
        hands,
        feet: (point(across, posture.feet), 0.2, 50.0),
    };
    let hands = steering.map_or(Hands::Pair(point(across, hands), 0.3), |_| Hands::Group(super::steering::WHEEL));
    let passenger = (across.abs() >= ABREAST).then(|| seat("passenger", -across, None));
    [seat("driver", across, Some(hands))].into_iter().chain(passenger).collect()
}
