//! Where people sit in a body that has a cabin or a cockpit: behind its steering wheel, or else under its roof.

use glam::{Vec2, Vec3};

use super::disc::Disc;
use super::seats::{Hands, Sitting};
use super::section::Section;
use crate::solid::Solid;

/// Metres between the places at which the roof is measured.
const STEP: f32 = 0.05;
/// Metres of roof that a person can sit under. Anything shorter is a windscreen, a roll bar or a wing.
const SHORTEST_ROOF: f32 = 0.4;
/// Metres from the top of a windscreen back to the driver's head.
const BEHIND_SCREEN: f32 = 0.65;
/// Metres from the ground above which the top is a load's, and the cab's roof is lower.
const LORRY: f32 = 2.2;
/// Two sit abreast in a vehicle that is this many metres from its centre line to its side, or more.
const TWO_ABREAST: f32 = 0.62;
/// Metres from the underside to the hips, at the least.
const CUSHION: f32 = 0.1;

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
    // A wing over the tail may be the highest thing of all.
    skyline.retain(|point| point.x > rear);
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

/// `axles` has the places of the rearmost and the foremost, and `side` is how far it is to the outside of a wheel.
pub(super) fn seats(body: &Solid, axles: [f32; 2], side: f32, steering: Option<&Disc>) -> Vec<Sitting> {
    let middle = Section::of(body, 0.0);
    let centre = head(&middle, axles);
    let aside = 0.4 * side;
    // A single-seater's wheels stand out from a body that is low, or absent, beside its cockpit.
    let is_beside = |top: f32| middle.top(centre.x).is_none_or(|middle| top > middle - 0.3);
    let is_wide = side >= TWO_ABREAST && Section::of(body, aside).top(centre.x).is_some_and(is_beside);
    let across = steering.map_or(if is_wide { aside } else { 0.0 }, |wheel| wheel.hub.x);
    let section = Section::of(body, across);

    let along = steering.map_or(centre.x, |wheel| wheel.hub.z - UPRIGHT.hands.x - 0.2);
    let floor = section.bottom(along).unwrap_or(body.bounds().min.y);
    let roof = section.top(along).filter(|top| *top > floor + 0.8).unwrap_or(centre.y);
    let posture = Posture::in_room(roof - floor);
    // The head is behind the hips by the lean of the back.
    let hips = Vec2::new(centre.x + 0.7 * libm::sinf(posture.recline.to_radians()), roof - posture.headroom);
    let hips = steering.map_or(hips.with_y(hips.y.max(floor + CUSHION)), |wheel| {
        let held = Vec2::new(wheel.hub.z, wheel.hub.y) - posture.hands;
        held.with_y(held.y.min(hips.y).max(held.y - 0.08))
    });

    let seat = |name, across: f32, hands| {
        let point = |offset: Vec2| Vec3::new(across, hips.y + offset.y, hips.x + offset.x);
        let hands = match hands {
            true if steering.is_some() => Some(Hands::Group(super::steering::WHEEL)),
            true => Some(Hands::Pair(point(posture.hands + Vec2::Y * 0.05), 0.3)),
            false => None,
        };
        let feet = (point(posture.feet), 0.2, 50.0);
        Sitting { name, hips: point(Vec2::ZERO), recline: posture.recline, hands, feet }
    };
    let passenger = (across.abs() > 0.2).then(|| seat("passenger", -across, false));
    [seat("driver", across, true)].into_iter().chain(passenger).collect()
}
