//! The seats that a body suggests, as the text of a recipe, so that they can be copied into one and changed.

use glam::Vec3;

use super::cabin::{ABREAST, Cabin, Interior};
use super::fittings::Fitting;
use super::sitter::Sitter;

/// Metres that a seat slides back and forward, sinks and rises, where the body has the room.
const TRAVEL: [Vec3; 4] =
    [Vec3::new(0.0, 0.0, -0.12), Vec3::new(0.0, 0.0, 0.16), Vec3::new(0.0, -0.06, 0.0), Vec3::new(0.0, 0.05, 0.0)];

pub(in crate::vehicle) const STOCK_WHEEL: &str = "body_steering_wheel";

pub(super) enum Hands {
    Group(&'static str),
    /// A stock steering wheel, for a model that has none, with its hub here.
    Stock(Vec3),
}

/// Angles are in degrees. The seat whose hands hold something is the driver's.
#[derive(Default)]
pub(super) struct Sitting {
    pub name: &'static str,
    pub hips: Vec3,
    pub recline: f32,
    pub hands: Option<Hands>,
    /// Their middle, how far apart they are, and their pitch.
    pub feet: (Vec3, f32, f32),
    /// As [`TRAVEL`].
    pub travel: Option<[f32; 4]>,
    /// The groups of its own mesh and of its door.
    pub group: Option<String>,
    pub door: Option<String>,
}

/// The driver's, a passenger's beside it if there is room, and two more if there are doors for them.
pub(super) fn in_cabin(cabin: &Cabin, driver: Sitter, interior: &Interior, fittings: &[Fitting]) -> Vec<Sitting> {
    let nearest = |sitter: &Sitter, is_door: bool, within: Vec3| {
        let offset = |fitting: &&Fitting| (fitting.middle() - sitter.hips).abs();
        let is_own = |it: &&Fitting| {
            it.is_door() == is_door && it.middle().x * sitter.hips.x >= -0.01 && offset(it).cmplt(within).all()
        };
        // A door's opening is ahead of the hips.
        let distance = |it: &&Fitting| (it.middle() - sitter.hips - Vec3::Z * 0.2).length();
        fittings.iter().filter(is_own).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let door = |sitter: &Sitter| nearest(sitter, true, Vec3::new(2.0, 2.0, 1.0));
    let sitting = |name, sitter: Sitter, hands| {
        let mut travel = TRAVEL.map(|way| cabin.room(&sitter, way));
        // Feet stay where they are, so a seat can always come forward to them.
        travel[1] = travel[1].max(TRAVEL[1].z * 0.75);
        Sitting {
            name,
            hips: sitter.hips,
            recline: sitter.posture.recline,
            hands,
            feet: (sitter.feet()[0], 0.2, sitter.posture.pitch()),
            travel: Some(travel),
            group: nearest(&sitter, false, Vec3::new(0.15, 0.8, 0.4)).map(|seat| seat.name.clone()),
            door: door(&sitter).map(|door| door.name.clone()),
        }
    };
    let mirrored = |it: Sitter| Sitter { hips: it.hips.with_x(-it.hips.x), feet_across: -it.feet_across, ..it };
    let hands = interior.steering.map_or(Hands::Stock(driver.hub()), |_| Hands::Group(super::steering::WHEEL));
    let mut seats = vec![sitting("driver", driver, Some(hands))];
    if driver.hips.x.abs() < ABREAST {
        return seats;
    }
    seats.push(sitting("passenger", mirrored(driver), None));
    let is_behind = |it: &&Fitting| it.is_door() && door(&driver).is_some_and(|own| it.middle().z < own.bounds.min.z);
    if let Some(rear) =
        fittings.iter().find(is_behind).and_then(|door| cabin.behind(&driver, door.bounds, interior.opaque))
    {
        let left = if rear.hips.x > 0.0 { rear } else { mirrored(rear) };
        seats.extend([sitting("rear_left", left, None), sitting("rear_right", mirrored(left), None)]);
    }
    seats
}

pub(super) fn cm(metres: f32) -> String {
    format!("{} cm", (metres * 100.0).round() + 0.0)
}

pub(super) fn point(at: Vec3) -> String {
    format!("{{ along: {}, up: {}, across: {} }}", cm(at.z), cm(at.y), cm(at.x))
}

pub(super) fn text(seats: &[Sitting]) -> String {
    let mut lines = vec!["seats:".to_owned()];
    for Sitting { name, hips, recline, hands, feet: (feet, apart, pitch), travel, group, door } in seats {
        lines.push(format!("  {name}:"));
        lines.extend(hands.as_ref().map(|_| "    role: driver".to_owned()));
        lines.push(format!("    hips: {}", point(*hips)));
        lines.push(format!("    recline: {recline:.0} deg"));
        if let Some([back, forward, down, up]) = *travel {
            let [back, forward, down, up] = [-back, forward, -down, up].map(cm);
            let reach = hands.is_some().then(|| ", reach: [-3 cm, 6 cm]".to_owned());
            let more: String =
                reach.into_iter().chain(group.as_ref().map(|group| format!(", group: {group}"))).collect();
            let ranges = format!("slide: [{back}, {forward}], height: [{down}, {up}], recline: [-6 deg, 6 deg]");
            lines.push(format!("    adjust: {{ {ranges}{more} }}"));
        }
        lines.extend(door.as_ref().map(|door| format!("    door: {door}")));
        lines.extend(hands.as_ref().map(|hands| match hands {
            Hands::Group(group) => format!("    hands: {group}"),
            Hands::Stock(_) => format!("    hands: {STOCK_WHEEL}"),
        }));
        lines.push(format!("    feet: {{ at: {}, apart: {}, pitch: {pitch:.0} deg }}", point(*feet), cm(*apart)));
    }
    lines.join("\n")
}

/// The `groups` and `parts` of the stock steering wheel, if a seat holds that.
pub(super) fn stock_wheel(seats: &[Sitting]) -> Option<String> {
    let Some(Hands::Stock(hub)) = seats.first()?.hands else { return None };
    let (hub, steer) = (point(hub), "{ axis: { along: -1, up: 0.364 }, lock: 100 deg }");
    let part = format!("use: builtin:steering_wheel, turn: {{ pitch: -20 deg }}, at: {hub}, group: {STOCK_WHEEL}");
    Some(format!(
        "groups: {{ {STOCK_WHEEL}: {{ pivot: {hub}, steer: {steer} }} }}\n\
         parts: {{ {STOCK_WHEEL}: {{ {part}, collide: false, allow: [floating, coplanar, seat, tyre, door] }} }}"
    ))
}
