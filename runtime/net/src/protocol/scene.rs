//! What a snapshot says of a world, and how finely.

use std::collections::BTreeMap;

use glam::Vec3;
use paddock_sim::replica::{Checkpoint, Deck, MountView, RiderView};
use paddock_sim::{MountEvent, MountId, Phase, RiderId, RiderState, SeatId, Standing, Transform, World};
use serde::{Deserialize, Serialize};

use super::row::{CENTIMETRES, COARSE, FINE, MILLIMETRES, Row};
use super::{Badge, Key, Table};
use crate::MOST_PLAYERS;

const PHASES: [Phase; 5] = [Phase::OnFoot, Phase::Entering, Phase::Seated, Phase::Shuffling, Phase::Leaving];

/// A table, read. Mounts are keyed by their place among the world's. Standings have no names.
#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) own: Checkpoint,
    pub(crate) mounts: BTreeMap<usize, MountView>,
    pub(crate) riders: BTreeMap<Key, RiderView>,
    /// By player's number.
    pub(crate) badges: BTreeMap<u8, Badge>,
    pub(crate) standings: Vec<Standing>,
}

/// The table of all but any player's checkpoint.
pub(crate) fn describe(world: &World, mounts: &[MountId], riders: impl Iterator<Item = (Key, RiderId)>) -> Table {
    let mut rows = BTreeMap::new();
    for (index, &id) in (0..=u16::MAX).zip(mounts) {
        rows.extend(world.view(id).map(|view| (Key::Mount(index), Row::write(view, mount))));
        if let Some((place, found)) = world.race().and_then(|race| race.standing(id)) {
            rows.insert(Key::Standing(index), Row::write((place, found.clone()), standing));
            rows.insert(Key::Laps(index), Row::write(found.lap_times.clone(), exact_list));
        }
    }
    for (key, who, mut view) in riders.filter_map(|(key, id)| Some((key, world.rider(id)?, world.rider_view(id)?))) {
        if let Key::Player(number) = key {
            rows.insert(Key::Badge(number), Badge::describe(who));
        }
        if matches!(view.state.phase, Phase::Seated | Phase::Shuffling) {
            // It follows from the seat.
            view.state.standing = Transform::default();
        }
        rows.insert(key, Row::write(view, |row, view| rider(row, view, mounts)));
    }
    rows.extend(super::kept::describe(world, mounts));
    Table(rows)
}

pub(crate) fn describe_own(checkpoint: Checkpoint) -> Vec<i32> {
    Row::write(checkpoint.0, exact_list)
}

impl Scene {
    /// Rows about what is not there are passed over.
    pub(crate) fn read(table: &Table, mounts: &[MountId]) -> Self {
        let (mut scene, mut standings) = (Self::default(), Vec::new());
        for (&key, numbers) in &table.0 {
            match key {
                Key::Own => scene.own = Checkpoint(Row::read(numbers, Vec::new(), exact_list)),
                Key::Mount(index) => {
                    drop(scene.mounts.insert(index.into(), Row::read(numbers, Default::default(), mount)))
                }
                Key::Player(number) if usize::from(number) > MOST_PLAYERS => {}
                Key::Racer(_) | Key::Player(_) => {
                    scene.riders.insert(key, Row::read(numbers, Default::default(), |row, it| rider(row, it, mounts)));
                }
                Key::Standing(index) => {
                    let Some(&id) = mounts.get(usize::from(index)) else { continue };
                    let (place, mut found) = Row::read(numbers, (0, Standing::new(id, "", false, 0.0)), standing);
                    let laps = table.0.get(&Key::Laps(index));
                    found.laps.lap_times = laps.map_or_else(Vec::new, |laps| Row::read(laps, Vec::new(), exact_list));
                    standings.push((place, found));
                }
                Key::Badge(number) => drop(scene.badges.insert(number, Badge::read(numbers))),
                Key::Laps(_) | Key::Condition(_) | Key::Pack(_) => {}
            }
        }
        standings.sort_by_key(|(place, _)| *place);
        scene.standings = standings.into_iter().map(|(_, standing)| standing).collect();
        scene
    }
}

fn exact_list(row: &mut Row, numbers: &mut Vec<f32>) {
    row.list(numbers, Row::exact);
}

fn mount(row: &mut Row, view: &mut MountView) {
    row.transform(&mut view.transform);
    row.vector(&mut view.velocity, CENTIMETRES);
    row.vector(&mut view.turning, CENTIMETRES);
    row.option(&mut view.input, |row, input| {
        row.real(&mut input.steer, COARSE);
        row.shares([&mut input.throttle, &mut input.brake], COARSE);
        row.flags([&mut input.handbrake, &mut input.horn]);
    });
    let dials = &mut view.telemetry;
    row.real(&mut dials.speed, CENTIMETRES);
    row.reals([&mut dials.steer, &mut dials.slip_angle], FINE);
    dials.steer = dials.steer.clamp(-1.0, 1.0);
    row.real(&mut dials.rpm, 0.25);
    row.whole(&mut dials.gear);
    row.shares([&mut dials.throttle, &mut dials.brake, &mut dials.engine_load, &mut dials.skid], COARSE);
    row.shares([&mut dials.traction_effort, &mut dials.stability_effort, &mut dials.slew], COARSE);
    row.flags([&mut dials.handbrake, &mut dials.airborne]);
    row.list(&mut dials.wheels, |row, wheel| {
        row.real(&mut wheel.steer, FINE / 4.0);
        row.reals([&mut wheel.spin, &mut wheel.slip_speed], 4.0);
        row.shares([&mut wheel.skid], COARSE);
    });
    row.list(&mut view.groups, |row, pose| {
        row.rotation(&mut pose.rotation);
        row.vector(&mut pose.offset, MILLIMETRES);
    });
    row.list(&mut dials.motors, |row, share| {
        row.real(share, COARSE);
        *share = share.clamp(-1.0, 1.0);
    });
    row.option(&mut view.deck, deck);
    row.option(&mut dials.scrape, |row, scrape| {
        row.vector(&mut scrape.point, CENTIMETRES);
        row.vector(&mut scrape.normal, COARSE);
        row.vector(&mut scrape.velocity, 10.0);
    });
}

fn rider(row: &mut Row, view: &mut RiderView, mounts: &[MountId]) {
    let RiderState { seated, standing, shift, phase, seat, previous_seat, progress, velocity, airborne, look, .. } =
        &mut view.state;
    row.transform(standing);
    row.vector(velocity, CENTIMETRES);
    row.reals([&mut look.yaw, &mut look.pitch], CENTIMETRES);
    row.shares([seated, progress], FINE);
    row.vector(shift, MILLIMETRES);
    row.flags([airborne]);
    let mut index = PHASES.iter().position(|known| known == phase).unwrap_or_default();
    row.whole(&mut index);
    *phase = PHASES.get(index).copied().unwrap_or_default();
    for seat in [seat, previous_seat] {
        let place = |seat: SeatId| Some([mounts.iter().position(|mount| *mount == seat.mount)?, seat.index]);
        let mut places = seat.and_then(place);
        row.option(&mut places, |row, places| places.iter_mut().for_each(|place| row.whole(place)));
        *seat = places.and_then(|[mount, index]| Some(mounts.get(mount)?.seat(index)));
    }
    row.option(&mut view.door, Row::whole);
    row.option(&mut view.deck, deck);
}

fn deck(row: &mut Row, (lift, height): &mut Deck) {
    row.whole(lift);
    row.real(height, MILLIMETRES);
}

fn standing(row: &mut Row, (place, standing): &mut (usize, Standing)) {
    row.whole(place);
    let Standing { ai, laps, .. } = standing;
    row.reals([&mut laps.lap_time, &mut laps.covered, &mut laps.behind], CENTIMETRES);
    row.flags([ai, &mut laps.cut, &mut laps.wrong_way]);
    row.option(&mut laps.finish_time, Row::exact);
    row.exact(&mut laps.peak_offset);
    row.whole(&mut laps.resets);
    exact_list(row, &mut laps.splits);
}

/// Something that a mount did, for its sound. It is lost with its snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Happening {
    pub(crate) tick: u32,
    pub(crate) mount: u16,
    what: What,
}

/// Places are in centimetres, and speeds in centimetres a second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum What {
    Footfall([i32; 3], u16),
    Impact([i32; 3], u16),
    Shift(i8),
}

impl Happening {
    pub(crate) fn new(tick: u32, mount: u16, event: &MountEvent) -> Option<Self> {
        let place = |position: Vec3| (position * CENTIMETRES).as_ivec3().to_array();
        let what = match *event {
            MountEvent::Footfall { position, speed } => What::Footfall(place(position), (speed * CENTIMETRES) as u16),
            MountEvent::Impact { position, speed } => What::Impact(place(position), (speed * CENTIMETRES) as u16),
            MountEvent::Shift { gear } => What::Shift(gear),
            _ => return None,
        };
        Some(Self { tick, mount, what })
    }

    pub(crate) fn event(&self) -> MountEvent {
        let place = |place: [i32; 3]| Vec3::from(place.map(|part| part as f32)) / CENTIMETRES;
        let pace = |speed: u16| f32::from(speed) / CENTIMETRES;
        match self.what {
            What::Footfall(at, speed) => MountEvent::Footfall { position: place(at), speed: pace(speed) },
            What::Impact(at, speed) => MountEvent::Impact { position: place(at), speed: pace(speed) },
            What::Shift(gear) => MountEvent::Shift { gear },
        }
    }
}
