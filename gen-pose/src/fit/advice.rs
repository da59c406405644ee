//! Finds how far to move a seat, by trying the rider in it.

use glam::{IVec2, Quat, Vec3};
use paddock_formats::pose::{SeatFit, SeatMove};

use super::Rider;
use super::report::{TOLERANCE, warnings_of};

/// Centimetres each way, along and up.
const FARTHEST: IVec2 = IVec2::new(72, 12);
/// Metres through the roof past which a lower seat is no cure, and should not be bought with the rider's reach.
const HOPELESS: f32 = 0.2;
const COARSE: i32 = 4;
/// The wheel's positions that are tried at each step.
const STEERING: [f32; 4] = [-1.0, -0.5, 0.5, 1.0];

/// Zero for a rider who fits. A centimetre of reach or roof counts as much as three degrees of discomfort.
fn misfit(fit: &SeatFit) -> f32 {
    let reach = fit
        .targets
        .values()
        .map(|target| (target.distance.max(target.moving.unwrap_or_default()) - TOLERANCE).max(0.0));
    let roof = (-fit.head_clearance.unwrap_or_default()).clamp(0.0, HOPELESS);
    let outside = |angle: &paddock_formats::pose::AngleFit| {
        Some((angle.comfort?[0] - angle.degrees).max(angle.degrees - angle.comfort?[1]).max(0.0))
    };
    (reach.sum::<f32>() + roof) * 100.0 + fit.angles.values().filter_map(outside).sum::<f32>() / 3.0
}

/// The shortest move that fits, else the one that comes nearest; or `None` if no move helps.
pub(super) fn best_move(rider: &Rider) -> Option<SeatMove> {
    let (mut vehicle, by) = (rider.vehicle.clone(), rider.seating.adjustment());
    // A seat that adjusts is tried as this rider has set it.
    let (seat, column) = (&mut vehicle.seats[rider.seat], rider.vehicle.seats[rider.seat].column(&vehicle.model));
    let (hips, roof, wheel) = (seat.adjusted_hips(by), seat.roof(by), seat.adjust.take().and_then(|it| it.wheel));
    (seat.hips, seat.recline, seat.headroom) = (hips, seat.recline + by.recline, roof.map(|roof| roof - hips.y));
    if let Some(wheel) = wheel {
        let grips = vehicle.model.sockets.values_mut().filter(|socket| socket.group.as_ref() == Some(&wheel));
        grips.for_each(|grip| grip.position += column * by.reach);
    }
    let seat = vehicle.seats[rider.seat].clone();
    let mut tried = |shift: IVec2, sweep: &[f32]| {
        let offset = Quat::from_rotation_y(seat.facing) * Vec3::new(0.0, shift.y as f32, shift.x as f32) / 100.0;
        vehicle.seats[rider.seat].hips = seat.hips + offset;
        vehicle.seats[rider.seat].headroom = seat.headroom.map(|room| room - offset.y);
        Rider::new(rider.character, &vehicle, rider.seat).map(|moved| moved.measure(sweep))
    };
    let steering: &[f32] = if rider.sweep().is_empty() { &[] } else { &STEERING };
    let mut best_near = |centre: IVec2, reach: IVec2, step: i32| {
        let shifts = (-reach.x / step..=reach.x / step)
            .flat_map(|x| (-reach.y / step..=reach.y / step).map(move |y| centre + IVec2::new(x, y) * step));
        let priced = shifts.filter_map(|shift| {
            let misfit = misfit(&tried(shift, steering)?);
            Some((shift, misfit + if misfit > 0.0 { 10.0 } else { 0.0 } + 0.1 * shift.as_vec2().length()))
        });
        priced.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(shift, _)| shift)
    };
    let rough = best_near(IVec2::ZERO, FARTHEST, COARSE)?;
    let shift = best_near(rough, IVec2::splat(2 * COARSE), 1).filter(|shift| *shift != IVec2::ZERO)?;
    let fits = warnings_of(&tried(shift, &rider.sweep())?).is_empty();
    Some(SeatMove { along: shift.x as f32 / 100.0, up: shift.y as f32 / 100.0, fits })
}

/// The advice for a rider who does not fit, in words.
pub(crate) fn describe_move(advice: Option<SeatMove>) -> String {
    let Some(SeatMove { along, up, fits }) = advice else {
        return "no move of the seat helps: move the controls or the roof, or scale the rider".to_owned();
    };
    let part = |metres: f32, [plus, minus]: [&str; 2]| {
        (metres != 0.0).then(|| format!("{:.0} cm {}", metres.abs() * 100.0, if metres > 0.0 { plus } else { minus }))
    };
    let parts: Vec<String> =
        [part(along, ["forward", "back"]), part(up, ["up", "down"])].into_iter().flatten().collect();
    let rest = if fits { "" } else { "; that helps most, but no position of the seat fits this rider" };
    format!("move the seat {}{rest}", parts.join(" and "))
}
