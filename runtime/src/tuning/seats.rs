//! The knobs of `seats`, in the recipe's own frame.

use glam::Vec3;
use paddock_formats::setup::{SeatPlace, UsualPlaces};
use paddock_formats::tunable::tunable;
use paddock_formats::unit::{CM, DEG};
use paddock_formats::vehicle::Vehicle;

use super::knob::{Section, Turner};

/// How far outside the vehicle's bounds the hips may go, in metres: a saddle is on top of them.
const OUTSIDE: f32 = 0.5;

pub(super) fn turn(vehicle: &mut Vehicle, turner: &mut Turner) {
    let Vehicle { seats, setup, model, .. } = vehicle;
    for (name, written) in setup.seats.iter().filter(|(_, seat)| seat.mirror == Vec3::ONE) {
        let images = || setup.seats.iter().filter(|(_, image)| image.key == written.key);
        let (mut hips, mut recline) = (seats[name].hips + setup.origin, seats[name].recline);
        turner.at(Section::Seats, &written.key, &["seats", &written.key]);
        for (axis, key) in [(2, "hips.along"), (1, "hips.up"), (0, "hips.across")] {
            let [least, most] = [model.bounds.min - OUTSIDE, model.bounds.max + OUTSIDE]
                .map(|corner| f64::from((corner + setup.origin)[axis]) * 100.0);
            let now = CM.shown(hips[axis]);
            // On the other side it would have another door, or change names with its mirror image.
            let sided = (axis == 0 && seats[name].door.is_some()) || images().any(|(_, it)| it.mirror[axis] < 0.0);
            let least = if sided && now > 0.0 { now.min(1.0) } else { least.floor().min(now) };
            let most = if sided && now < 0.0 { now.max(-1.0) } else { most.ceil().max(now) };
            turner.turn(tunable(key, CM, least, most), &mut hips[axis]).labelled(&key.replace('.', " "));
        }
        let now = DEG.shown(recline);
        if !turner.turn(tunable("recline", DEG, now.min(-45.0), now.max(90.0)), &mut recline).turned(4) {
            continue;
        }
        for (name, image) in images() {
            let seat = &mut seats[name];
            (seat.hips, seat.recline) = (hips * image.mirror - setup.origin, recline);
            let usual = UsualPlaces::of(model.bounds, seat.hips, 0.0);
            if !image.given.contains(&SeatPlace::Entries) {
                seat.entries = usual.entries;
            }
            if !image.given.contains(&SeatPlace::Exits) {
                seat.exits = usual.exits;
            }
            if !image.given.contains(&SeatPlace::Camera) {
                seat.camera = usual.camera;
            }
        }
    }
}
