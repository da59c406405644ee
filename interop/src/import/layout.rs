//! The stand-in body: which one, how large, and where its seats and axles are.

use glam::{Vec2, Vec3};

use super::reading::Draft;
use super::yaml::Yaml;
use crate::game::Poses;
use crate::game::axes::{POSE_RECLINE, mirrored, rider_rotation, to_hips};
use crate::game::properties::{number, short};

const MOST_WHEELS: usize = 32;
const MOST_SEATS: usize = 32;
/// Where hips may be, in metres from the origin.
const HIPS: [Vec3; 2] = [Vec3::new(-8.0, 0.35, -20.0), Vec3::new(8.0, 10.0, 20.0)];
/// In m/s², without turbo: about that of the slowest stock vehicle with an engine.
const LEAST_ACCELERATION: f32 = 2.0;
/// In degrees: what the built-in driving pose finds comfortable. Older mods tip a standing rider much further back.
const RECLINES: [f32; 2] = [15.0, 32.0];
/// An exit that is higher than this, in metres, is the one on top. Paddock finds that one by itself.
const HIGHEST_EXIT: f32 = 1.0;

/// A built-in recipe, with the mass and the wheels of the stock vehicle that is most like it.
pub(super) struct StandIn {
    pub(super) recipe: &'static str,
    mass: f32,
    pub(super) radius: f32,
    pub(super) leans: bool,
    /// The least half width and half wheelbase, and how far each reaches past the furthest hips.
    least: Vec2,
    margin: Vec2,
}

const CAR: StandIn = StandIn {
    recipe: "stand_in",
    mass: 2400.0,
    radius: 0.63,
    leans: false,
    least: Vec2::new(0.7, 1.5),
    margin: Vec2::new(0.3, 1.2),
};
const TRIKE: StandIn = StandIn {
    recipe: "stand_in_trike",
    mass: 500.0,
    radius: 0.35,
    least: Vec2::new(0.45, 1.5),
    margin: Vec2::new(0.3, 1.7),
    ..CAR
};
const BIKE: StandIn = StandIn {
    recipe: "stand_in_bike",
    mass: 250.0,
    radius: 0.435,
    leans: true,
    least: Vec2::new(0.14, 1.0),
    margin: Vec2::new(0.1, 0.8),
};

struct Seat {
    hips: Vec3,
    /// In degrees.
    facing: f32,
    recline: f32,
    exits: Vec<Vec3>,
    pose: Option<u32>,
}

pub(super) struct Layout {
    pub(super) stand_in: &'static StandIn,
    pub(super) mass: f32,
    /// From the front: the drive and brake scales of each wheel.
    axles: Vec<Vec<Vec2>>,
    seats: Vec<Seat>,
}

impl Layout {
    pub(super) fn read(draft: &mut Draft) -> Self {
        let [wheels, seats] = [("wheel", MOST_WHEELS), ("seat", MOST_SEATS)].map(|(kind, most)| {
            let mut parts = draft.xml.series(kind);
            if let Some(extra) = parts.get(most) {
                draft.xml.warn(
                    extra,
                    "",
                    &format!("the recipe has only the first {most} of these"),
                    "an export has all",
                );
            }
            parts.truncate(most);
            parts
        });
        let scales = |part: &String| Vec2::from(draft.xml.numbers(part, "torqueScale_motor_brake", [1.0; 2]));
        let mut scales: Vec<Vec2> =
            wheels.iter().map(scales).map(|each| each.clamp(Vec2::ZERO, Vec2::splat(50.0))).collect();
        if scales.len() < 2 {
            let message = "this vehicle has fewer than two wheels, so its stand-in has four";
            draft.xml.warn("wheel0", "", message, "how it moves in the game is up to its mod's own code");
            scales = vec![Vec2::ONE; 4];
        }
        let (stand_in, at_front) = match scales.len() {
            2 => (&BIKE, 1),
            count if count % 2 == 1 => (&TRIKE, 1),
            _ => (&CAR, 2),
        };
        let (front, rest) = scales.split_at(at_front);
        let axles = [front].into_iter().chain(rest.chunks(2)).map(<[Vec2]>::to_vec).collect();
        let seats = if seats.is_empty() { vec!["seat0".to_owned()] } else { seats };
        Self { stand_in, mass: stand_in.mass, axles, seats: seats.iter().map(|part| Seat::read(draft, part)).collect() }
    }

    /// A torque that would barely move the stock vehicle was meant for a lighter one, such as a mower. `torque` is for
    /// each wheel.
    pub(super) fn lighten_for(&mut self, torque: f32) {
        let moved = torque * self.total_scales()[0] / self.stand_in.radius / LEAST_ACCELERATION;
        self.mass = ((moved / 10.0).round() * 10.0).clamp(self.stand_in.mass / 5.0, self.stand_in.mass);
    }

    /// The sums of all its wheels' drive and brake scales.
    pub(super) fn total_scales(&self) -> [f32; 2] {
        self.axles.iter().flatten().sum::<Vec2>().into()
    }

    /// Wheels on one axle share alike in a recipe, so these are of the axles' means.
    pub(super) fn peak_scales(&self) -> [f32; 2] {
        let means = self.axles.iter().map(|axle| axle.iter().sum::<Vec2>() / axle.len() as f32);
        means.fold(Vec2::ZERO, Vec2::max).to_array().map(|peak| if peak > 1e-4 { peak } else { 1.0 })
    }

    pub(super) fn poses(&self) -> Poses {
        self.seats.iter().enumerate().filter_map(|(index, seat)| Some((seat_name(index), seat.pose?))).collect()
    }

    pub(super) fn add_sizes(&self, yaml: &mut Yaml) {
        let furthest =
            self.seats.iter().map(|seat| Vec2::new(seat.hips.x, seat.hips.z).abs()).fold(Vec2::ZERO, Vec2::max);
        let for_axles = (self.axles.len() - 1) as f32 * 1.15 * self.stand_in.radius;
        let size = (furthest + self.stand_in.margin).max(self.stand_in.least).max(Vec2::Y * for_axles);
        yaml.name("mass", self.mass, "kg # this and the wheels' radius are in the mod's prefab, not its XML");
        yaml.name("radius", self.stand_in.radius, "m");
        let lowest = self.seats.iter().map(|seat| seat.hips.y).fold(f32::MAX, f32::min);
        let deck = (lowest - 0.45).clamp(0.15, self.stand_in.radius);
        for (name, metres) in [("half_wheelbase", size.y), ("half_width", size.x), ("deck", deck)] {
            yaml.name(name, (metres * 100.0).round(), "cm");
        }
        let driver = &self.seats[0];
        for (name, metres) in [("along", driver.hips.z), ("up", driver.hips.y), ("across", driver.hips.x)] {
            yaml.name(&format!("driver_{name}"), metres, "m");
        }
        yaml.name("driver_recline", driver.recline, "deg");
    }

    pub(super) fn add_seats_and_axles(&self, yaml: &mut Yaml) {
        for (index, seat) in self.seats.iter().enumerate() {
            let name = seat_name(index);
            let (hips, [facing, recline, up]) = (point(seat.hips), [seat.facing, seat.recline, seat.hips.y].map(short));
            if index > 0 {
                yaml.set(&format!("seats.{name}.hips"), &hips);
                yaml.set(&format!("seats.{name}.recline"), format!("{recline} deg"));
                yaml.set(&format!("seats.{name}.allow"), "[seat]");
                let size = format!("with: {{ height: {up} m - deck, recline: {recline} deg }}");
                let place = format!("turn: {{ yaw: {facing} deg }}, at: {hips}");
                let part = format!("{{ use: \"builtin:stand_in_seat\", {size}, {place}, allow: $anyhow }}");
                yaml.set(&format!("parts.{name}"), part);
            }
            if seat.facing != 0.0 {
                yaml.set(&format!("seats.{name}.facing"), format!("{facing} deg"));
            }
            if !seat.exits.is_empty() {
                let exits: String = seat.exits.iter().map(|exit| format!("\n      - {}", point(*exit))).collect();
                yaml.set(&format!("seats.{name}.exits"), format!("# in the order tried{exits}"));
            }
        }
        let (last, is_driven) = (self.axles.len() - 1, self.total_scales()[0] > 1e-4);
        for (index, axle) in self.axles.iter().enumerate() {
            let name = match index {
                0 => "front".to_owned(),
                _ if index == last => "rear".to_owned(),
                _ => format!("axle{index}"),
            };
            if ![0, last].contains(&index) {
                let along = short(1.0 - 2.0 * index as f32 / last as f32);
                let hub = format!("hub: {{ along: {along} * half_wheelbase, up: radius, across: half_track }}");
                let rest = "radius: radius, width: tyre_width, bump: bump, tyre: rubber, rim: $rim, mirror: across";
                yaml.set(&format!("wheels.{name}"), format!("{{ {hub}, {rest} }}"));
            }
            let sum: Vec2 = axle.iter().sum();
            let [drive, brake] = [if is_driven { sum.x } else { 1.0 }, sum.y].map(short);
            yaml.set(&format!("motion.wheeled.axles.{name}"), format!("{{ drive: {drive}, brake: {brake} }}"));
        }
    }
}

impl Seat {
    fn read(draft: &mut Draft, part: &str) -> Self {
        let signed = |degrees: f32| (degrees + 180.0).rem_euclid(360.0) - 180.0;
        let [pitch, yaw, _] = draft.xml.numbers(part, "rotation", [0.0; 3]).map(signed);
        let (facing, recline) = (0.0 - yaw, (POSE_RECLINE - pitch).clamp(RECLINES[0], RECLINES[1]));
        let position = mirrored(draft.xml.numbers(part, "position", [0.0; 3]).into());
        let hips = position + to_hips(rider_rotation(facing.to_radians(), recline.to_radians()));
        let [least, most] = HIPS;
        let hips = Vec3::from_array(
            [0, 1, 2].map(|axis| draft.within((part, "position"), hips[axis], least[axis]..=most[axis])),
        );

        let mut exits = Vec::new();
        let listed = draft.xml.text(part, "exit").unwrap_or_default().split('~');
        for exit in listed.filter(|exit| !exit.trim().is_empty()).take(MOST_SEATS) {
            match exit.split(',').map(number).collect::<Option<Vec<f32>>>().as_deref() {
                Some(&[x, y, z]) if x.abs().max(z.abs()).max(-y) < 100.0 => {
                    exits.extend((y <= HIGHEST_EXIT).then(|| mirrored(Vec3::new(x, y, z))));
                }
                _ => {
                    let hint = "each is `x,y,z` in metres, with `~` between them";
                    draft.xml.warn(
                        part,
                        "exit",
                        "one of these exits is no point near the vehicle, and is left out",
                        hint,
                    );
                }
            }
        }
        // Paddock poses a rider by the seat's shape, so this is only for an export.
        let pose = draft.xml.peek(part, "pose").and_then(|pose| pose.parse().ok());
        Self { hips, facing, recline, exits, pose }
    }
}

fn seat_name(index: usize) -> String {
    if index == 0 { "driver".to_owned() } else { format!("seat{index}") }
}

fn point(point: Vec3) -> String {
    let axes =
        [("along", point.z), ("up", point.y), ("across", point.x)].into_iter().filter(|(_, metres)| *metres != 0.0);
    format!(
        "{{ {} }}",
        axes.map(|(axis, metres)| format!("{axis}: {} m", short(metres))).collect::<Vec<_>>().join(", ")
    )
}
