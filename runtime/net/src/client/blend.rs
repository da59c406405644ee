//! What lies between two views. What cannot be blended, such as a gear or a seat, stays as in the first.

use glam::FloatExt;
use paddock_sim::replica::{Deck, MountView, RiderView};

/// Metres by which a move may exceed what the speed explains, in up to so many seconds. Whatever moved further was put
/// there, and is not shown on the way.
const LEAP: f32 = 3.0;
const LONGEST_GAP: f32 = 0.25;

pub(super) fn mount(before: &MountView, after: &MountView, share: f32) -> MountView {
    let mut view = before.clone();
    let explained = before.velocity.length().min(after.velocity.length()) * LONGEST_GAP;
    if before.transform.translation.distance(after.transform.translation) > LEAP + explained {
        return view;
    }
    view.transform = before.transform.lerp(&after.transform, share);
    view.deck = deck(before.deck, after.deck, share);
    view.velocity = before.velocity.lerp(after.velocity, share);
    view.turning = before.turning.lerp(after.turning, share);
    for (pose, after) in view.groups.iter_mut().zip(&after.groups) {
        pose.rotation = pose.rotation.slerp(after.rotation, share).normalize();
        pose.offset = pose.offset.lerp(after.offset, share);
    }
    let (dials, after) = (&mut view.telemetry, &after.telemetry);
    let blend = |(value, after): (&mut f32, f32)| *value = value.lerp(after, share);
    let pedals =
        [(&mut dials.throttle, after.throttle), (&mut dials.brake, after.brake), (&mut dials.steer, after.steer)];
    let engine = [(&mut dials.rpm, after.rpm), (&mut dials.engine_load, after.engine_load)];
    let motion = [(&mut dials.speed, after.speed), (&mut dials.skid, after.skid), (&mut dials.slew, after.slew)];
    pedals.into_iter().chain(engine).chain(motion).for_each(blend);
    for (wheel, after) in dials.wheels.iter_mut().zip(&after.wheels) {
        let values = [(&mut wheel.steer, after.steer), (&mut wheel.spin, after.spin), (&mut wheel.skid, after.skid)];
        values.into_iter().for_each(blend);
    }
    // Sparks stay with the body.
    let moved = view.transform.translation - before.transform.translation;
    dials.scrape.iter_mut().for_each(|scrape| scrape.point += moved);
    view
}

pub(super) fn rider(before: &RiderView, after: &RiderView, share: f32) -> RiderView {
    let mut view = *before;
    view.deck = deck(before.deck, after.deck, share);
    let (state, after) = (&mut view.state, &after.state);
    state.look.yaw = state.look.yaw.lerp(after.look.yaw, share);
    state.look.pitch = state.look.pitch.lerp(after.look.pitch, share);
    if state.seat == after.seat {
        state.seated = state.seated.lerp(after.seated, share);
        state.shift = state.shift.lerp(after.shift, share);
        state.progress = state.progress.lerp(if state.phase == after.phase { after.progress } else { 1.0 }, share);
    }
    // A rider who is wholly seated has no standing place to blend with.
    if after.seated < 1.0
        && before.state.seated < 1.0
        && state.standing.translation.distance(after.standing.translation) < LEAP
    {
        state.standing = state.standing.lerp(&after.standing, share);
        state.velocity = state.velocity.lerp(after.velocity, share);
    }
    view
}

fn deck(before: Option<Deck>, after: Option<Deck>, share: f32) -> Option<Deck> {
    let (lift, from) = before?;
    Some((lift, after.filter(|(other, _)| *other == lift).map_or(from, |(_, to)| from.lerp(to, share))))
}
