//! Speed, gear, revs, both pedals, fuel, health and food, in the bottom right corner.

use std::f32::consts::PI;

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, Vec2, vec2};
use paddock_formats::upkeep::Upkeep;
use paddock_sim::{Condition, Telemetry};

use super::{ACCENT, BAD, DIM, FAINT, GOOD, INK, MARGIN, PANEL, TEXT, label, panel};

const RADIUS: f32 = 84.0;
/// The rev bar's ends, in radians clockwise from three o'clock.
const SWEEP: [f32; 2] = [0.78 * PI, 2.22 * PI];
/// The share of the red line at which the bar turns from white to warn of it.
const WARNING: f32 = 0.88;
/// The share of fuel or health under which its bar turns red.
const LOW: f32 = 0.2;
const KMH_PER_METRE_A_SECOND: f32 = 3.6;

pub(crate) fn paint(painter: &Painter, telemetry: &Telemetry) {
    let centre = painter.clip_rect().max - Vec2::splat(MARGIN + RADIUS) - vec2(14.0, 0.0);
    let speed = format!("{:.0}", telemetry.speed.abs() * KMH_PER_METRE_A_SECOND);
    // A horse has a speed, and no engine to show.
    let has_engine = telemetry.redline_rpm > 0.0;
    let centre = if has_engine { centre } else { centre + vec2(44.0, 30.0) };
    painter.circle_filled(centre, if has_engine { RADIUS } else { 52.0 }, PANEL);
    label(painter, centre + vec2(-1.0, -8.0), Align2::CENTER_CENTER, &speed, 46.0, TEXT);
    label(painter, centre + vec2(0.0, 23.0), Align2::CENTER_CENTER, "km/h", 13.0, DIM);
    if has_engine {
        revs(painter, centre, telemetry);
        gear(painter, centre + vec2(0.0, 58.0), telemetry);
        pedal(painter, centre, [0.8 * PI, 1.2 * PI], telemetry.brake, BAD);
        pedal(painter, centre, [0.2 * PI, -0.2 * PI], telemetry.throttle, GOOD);
    }
}

/// A bar for each that the vehicle has, on the dial's left.
pub(crate) fn gauges(painter: &Painter, upkeep: &Upkeep, condition: &Condition, food: Option<f32>) {
    let fuel = upkeep.fuel.map(|fuel| (if fuel.electric { "Charge" } else { "Fuel" }, condition.fuel / fuel.capacity));
    let food = upkeep.food.and(food).map(|share| ("Food", share));
    let health = upkeep.damage.map(|_| ("Health", condition.health));
    for (line, (name, share)) in fuel.into_iter().chain(health).chain(food).enumerate() {
        let corner = painter.clip_rect().max - vec2(2.0 * (MARGIN + RADIUS) + 14.0, MARGIN + 28.0 * line as f32);
        let frame = Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(138.0, 24.0));
        panel(painter, frame);
        label(painter, frame.left_center() + vec2(9.0, 0.0), Align2::LEFT_CENTER, name, 13.0, DIM);
        let bar = |share: f32| Rect::from_min_size(frame.left_center() + vec2(56.0, -4.0), vec2(72.0 * share, 8.0));
        painter.rect_filled(bar(1.0), 2.0, FAINT);
        painter.rect_filled(bar(share), 2.0, if share < LOW { BAD } else { TEXT });
    }
}

fn revs(painter: &Painter, centre: Pos2, telemetry: &Telemetry) {
    let thousands = (telemetry.redline_rpm / 1000.0).floor().min(29.0) + 1.0;
    let share = |rpm: f32| (rpm / (thousands * 1000.0)).min(1.0);
    let bar = |from: f32, to: f32, colour| {
        arc(painter, centre, RADIUS - 11.0, [along(SWEEP, from), along(SWEEP, to)], Stroke::new(8.0, colour))
    };
    bar(0.0, 1.0, FAINT);
    bar(share(telemetry.redline_rpm), 1.0, BAD.gamma_multiply(0.7));
    bar(0.0, share(telemetry.rpm), if telemetry.rpm > WARNING * telemetry.redline_rpm { ACCENT } else { TEXT });
    for mark in (0..=thousands as usize).step_by(1 + thousands as usize / 12) {
        let outward = Vec2::angled(along(SWEEP, mark as f32 / thousands));
        painter.line_segment(
            [centre + outward * (RADIUS - 15.5), centre + outward * (RADIUS - 6.5)],
            Stroke::new(1.5, INK),
        );
        label(painter, centre + outward * (RADIUS - 25.0), Align2::CENTER_CENTER, &mark.to_string(), 11.0, DIM);
    }
}

fn gear(painter: &Painter, at: Pos2, telemetry: &Telemetry) {
    let text = match telemetry.gear {
        ..0 => "R".to_owned(),
        0 => "N".to_owned(),
        gear => gear.to_string(),
    };
    painter.circle_filled(at, 16.0, if telemetry.handbrake { BAD } else { ACCENT });
    label(painter, at - vec2(0.5, 1.0), Align2::CENTER_CENTER, &text, 23.0, INK);
}

fn pedal(painter: &Painter, centre: Pos2, sweep: [f32; 2], pressed: f32, colour: Color32) {
    arc(painter, centre, RADIUS + 8.0, sweep, Stroke::new(7.0, PANEL));
    arc(painter, centre, RADIUS + 8.0, [sweep[0], along(sweep, pressed)], Stroke::new(7.0, colour));
}

fn along(sweep: [f32; 2], share: f32) -> f32 {
    sweep[0] + (sweep[1] - sweep[0]) * share
}

fn arc(painter: &Painter, centre: Pos2, radius: f32, sweep: [f32; 2], stroke: Stroke) {
    let steps = ((sweep[1] - sweep[0]).abs() * radius / 4.0).round();
    if steps >= 1.0 {
        let point = |step: usize| centre + Vec2::angled(along(sweep, step as f32 / steps)) * radius;
        painter.line((0..=steps as usize).map(point).collect(), stroke);
    }
}
