//! What a script can ask about the game, and the places that it can name.

use std::collections::BTreeMap;

use glam::Vec3;
use paddock_formats::level::Level;
use paddock_formats::model::Joint;
use paddock_sim::{Event, Items, Lift, Mount, MountEvent, MountId, RiderId, SeatId, SeatSurvey, Transform};

use super::condition::Value;
use super::words::{Place, Result, unknown};
use crate::game::{Fit, Frame, Game};

type Fact<T> = (&'static str, fn(&T) -> Value);

const GAME_FACTS: [Fact<Game>; 46] = [
    ("time", |game| Value::Number(game.world.time())),
    ("hash", |game| Value::Text(format!("{:016x}", game.world.state_hash()))),
    ("phase", |game| Some(game.rider().phase().name()).into()),
    ("mount", |game| game.mount().map(Mount::name).into()),
    ("seat", |game| game.rider().seat().and_then(|seat| game.seat_name(seat)).map(|(_, seat)| seat).into()),
    ("last_mount", |game| game.rider().last_mount().and_then(|id| game.world.mount(id)).map(Mount::name).into()),
    ("fits", |game| game.world.has_room(game.rider().state().transform.translation).into()),
    ("speed", |game| {
        let walk = game.rider().state().velocity.with_y(0.0).length();
        game.mount().map_or(walk, |mount| mount.telemetry().speed).into()
    }),
    ("airborne", |game| game.mount().map_or(game.rider().state().airborne, |mount| mount.telemetry().airborne).into()),
    ("food", |game| game.food().unwrap_or(1.0).into()),
    ("prompt", |game| {
        let offer = game.offer.as_ref().filter(|offer| offer.refusal.is_none());
        let name = offer.and_then(|offer| game.seat_name(offer.seat)).map(|(mount, seat)| format!("{mount}.{seat}"));
        name.as_deref().into()
    }),
    ("prompt.text", |game| game.prompt().map(|prompt| prompt.text).as_deref().into()),
    ("hint", |game| game.hint().as_deref().into()),
    ("menu", |game| game.menu().map(|menu| menu.title).as_deref().into()),
    ("menu.rows", |game| {
        let labels = game.menu().map(|menu| menu.rows.into_iter().map(|row| row.label).collect::<Vec<_>>());
        labels.map(|labels| labels.join(", ")).as_deref().into()
    }),
    ("menu.cursor", |game| {
        game.menu().and_then(|it| it.rows.into_iter().nth(it.cursor)).map(|it| it.label).as_deref().into()
    }),
    ("placing", |game| {
        game.preview().map(|(_, berth)| if berth.refusal.is_none() { "fits" } else { "blocked" }).into()
    }),
    ("notice", |game| game.notice().map(|(text, _)| text).into()),
    ("output", |game| Value::Text(game.memory.output.clone())),
    ("paused", |game| game.paused().into()),
    ("level", |game| Value::Text(game.lobby.selection.level.clone())),
    ("quality", |game| Value::Text(format!("{:?}", game.preferences.quality).to_lowercase())),
    ("volume", |game| Value::Number((f64::from(game.preferences.volume) * 100.0).round() / 100.0)),
    ("keys", |game| {
        Value::Text(game.key_rows().iter().map(|(keys, it)| format!("{keys}: {it}")).collect::<Vec<_>>().join("; "))
    }),
    ("tuning", |game| game.shown.tuning.into()),
    ("builds", |game| game.builds.loaded.into()),
    ("build.fault", |game| game.build_fault().into()),
    ("mouse_held", |game| game.wants_mouse().into()),
    ("camera", |game| {
        let own = if game.rig.is_first_person() { "first-person" } else { "boom" };
        Some(if game.free_camera.is_some() { "free" } else { own }).into()
    }),
    ("camera.distance", |game| game.lens().translation.distance(game.rider().state().transform.translation).into()),
    ("camera.y", |game| game.lens().translation.y.into()),
    ("camera.heading", |game| game.lens().heading().to_degrees().into()),
    ("look.yaw", |game| game.rider().state().look.yaw.to_degrees().into()),
    ("look.pitch", |game| game.rig.look().pitch.to_degrees().into()),
    ("race.position", |game| game.standing().map_or(0, |(position, _)| position).into()),
    ("race.laps", |game| game.standing().map_or(0, |(_, standing)| standing.lap_times.len()).into()),
    ("race.time", |game| game.standing().and_then(|(_, it)| it.finish_time).unwrap_or(0.0).into()),
    ("race.distance", |game| game.standing().map_or(0.0, |(_, standing)| standing.covered).into()),
    ("race.splits", |game| game.standing().map_or(0, |(_, standing)| standing.splits.len()).into()),
    ("race.best", |game| game.time_trial.best().map_or(0.0, |best| best.time).into()),
    ("race.ghost", |game| game.time_trial.ghost(0.0).is_some().into()),
    ("players", |game| (1 + game.others().count()).into()),
    ("player_number", |game| game.session().and_then(|session| session.guest.client().number()).unwrap_or(1).into()),
    ("markers.free", |game| game.count_markers(Fit::Free)),
    ("markers.blocked", |game| game.count_markers(Fit::Blocked)),
    ("markers.taken", |game| game.count_markers(Fit::Taken)),
];

/// Of the player, or of a mount.
const PLACE_FACTS: [Fact<Transform>; 5] = [
    ("x", |at| at.translation.x.into()),
    ("y", |at| at.translation.y.into()),
    ("z", |at| at.translation.z.into()),
    ("heading", |at| at.heading().to_degrees().into()),
    ("tilt", |at| (at.rotation * Vec3::Y).angle_between(Vec3::Y).to_degrees().into()),
];

const MOUNT_FACTS: [Fact<Mount>; 16] = [
    ("speed", |mount| mount.telemetry().speed.into()),
    ("steer", |mount| mount.telemetry().steer.into()),
    ("throttle", |mount| mount.telemetry().throttle.into()),
    ("brake", |mount| mount.telemetry().brake.into()),
    ("rpm", |mount| mount.telemetry().rpm.into()),
    ("gear", |mount| f32::from(mount.telemetry().gear).into()),
    ("slip", |mount| mount.telemetry().slip_angle.abs().to_degrees().into()),
    ("skid", |mount| mount.telemetry().skid.into()),
    ("airborne", |mount| mount.telemetry().airborne.into()),
    ("horn", |mount| mount.input().is_some_and(|input| input.horn).into()),
    ("fuel", |mount| (mount.condition().fuel * 1000.0).into()),
    ("health", |mount| mount.condition().health.into()),
    ("lights", |mount| mount.condition().lights.into()),
    ("locked", |mount| mount.condition().locked_by.is_some().into()),
    ("carried", |mount| mount.condition().carried_by.is_some().into()),
    ("paint", |mount| mount.condition().paint.map(|[r, g, b]| format!("rgb-{r}-{g}-{b}")).as_deref().into()),
];

const LIFT_FACTS: [Fact<Lift>; 2] = [
    ("floor", |lift| {
        lift.spec().floors.keys().nth(lift.target()).filter(|_| lift.has_arrived()).map(String::as_str).into()
    }),
    ("waiting", |lift| lift.is_waiting().into()),
];

const SEAT_FACTS: [Fact<SeatSurvey>; 3] = [
    ("offered", |seat| seat.is_offered().into()),
    ("taken", |seat| seat.occupant.is_some().into()),
    ("free_exits", |seat| seat.exits.iter().filter(|exit| exit.fits).count().into()),
];

const COUNTED_EVENTS: [&str; 5] = ["seated", "left", "door_opened", "door_shut", "footfall"];

fn find<T>(facts: &[Fact<T>], name: &str, subject: &T) -> Option<Value> {
    facts.iter().find(|(known, _)| *known == name).map(|(_, read)| read(subject))
}

/// What scripts remember from one command to the next.
pub(in crate::game) struct Memory {
    /// The level's props and lifts, and what `mark` has named.
    pub(super) marks: BTreeMap<String, Transform>,
    /// The least and the greatest value of each watched fact.
    pub(super) watches: BTreeMap<String, [f64; 2]>,
    /// What the last command that printed anything printed.
    pub(super) output: String,
    counts: [usize; COUNTED_EVENTS.len()],
}

impl Memory {
    pub(in crate::game) fn new(level: &Level) -> Self {
        let (marks, watches, output, counts) = Default::default();
        let mut memory = Self { marks, watches, output, counts };
        memory.mark_props(level);
        memory
    }

    pub(in crate::game) fn mark_props(&mut self, level: &Level) {
        let lifts = level.lifts.iter().map(|(name, lift)| (name, lift.position, lift.heading));
        let props = level.props.iter().map(|(name, prop)| (name, prop.position, prop.heading)).chain(lifts);
        self.marks.extend(props.map(|(name, position, heading)| (name.clone(), Transform::upright(position, heading))));
    }

    /// Counts `event` if it is the player's, or that of the mount that they are on or last left.
    pub(in crate::game) fn count(&mut self, event: &Event, player: RiderId, own_mount: Option<MountId>) {
        let index = match *event {
            Event::Seated { rider, .. } if rider == player => 0,
            Event::Left { rider, .. } if rider == player => 1,
            Event::Door { mount, open, .. } if Some(mount) == own_mount => 2 + usize::from(!open),
            Event::Mount { mount, event: MountEvent::Footfall { .. } } if Some(mount) == own_mount => 4,
            _ => return,
        };
        self.counts[index] += 1;
    }
}

impl Game {
    pub(super) fn fact(&self, name: &str) -> Result<Value> {
        let player = self.rider().state().transform;
        let (first, rest) = name.split_once('.').unwrap_or((name, ""));
        let known = find(&GAME_FACTS, name, self)
            .or_else(|| find(&PLACE_FACTS, name, &player))
            .or_else(|| self.outside_facts.get(name).copied().map(Value::Number))
            .or_else(|| self.watched(name))
            .or_else(|| {
                COUNTED_EVENTS
                    .iter()
                    .position(|event| first == "events" && *event == rest)
                    .map(|index| self.memory.counts[index].into())
            });
        if let Some(value) = known {
            return Ok(value);
        }
        if first == "tune" && self.world.mount_named(first).is_none() {
            return self.tune_fact(rest);
        }
        if first == "pack" && self.world.mount_named(first).is_none() {
            return self.count_items(self.pack(), rest);
        }
        if let Some(lift) = self.world.lifts().iter().find(|lift| lift.name() == first) {
            let known = LIFT_FACTS.iter().map(|fact| fact.0).chain(PLACE_FACTS.map(|fact| fact.0));
            let value = find(&LIFT_FACTS, rest, lift).or_else(|| find(&PLACE_FACTS, rest, &lift.transform()));
            return value.ok_or_else(|| unknown(&format!("fact of `{first}` called"), rest, known));
        }
        if first == "distance" {
            return self.distance(player.translation, rest);
        }
        if MOUNT_FACTS.iter().any(|(known, _)| *known == name) {
            return self.mount_fact(self.named_mount("mount")?, name);
        }
        if first == "mount" || self.world.mount_named(first).is_some() {
            return self.mount_fact(self.named_mount(first)?, rest);
        }
        let names = GAME_FACTS
            .iter()
            .map(|fact| fact.0)
            .chain(PLACE_FACTS.map(|fact| fact.0))
            .chain(MOUNT_FACTS.map(|fact| fact.0));
        let of_mounts = self.world.mounts().map(|mount| format!("{}.{rest}", mount.name()));
        let events = COUNTED_EVENTS.map(|event| format!("events.{event}"));
        Err(unknown(
            "fact",
            name,
            names.map(str::to_owned).chain(of_mounts).chain(events).chain(self.outside_facts.keys().cloned()),
        ))
    }

    fn mount_fact(&self, mount: &Mount, name: &str) -> Result<Value> {
        let (part, property) = name.split_once('.').unwrap_or((name, ""));
        if part == "distance" {
            return self.distance(mount.transform().translation, property);
        }
        if part == "store" && !mount.vehicle().model.groups.contains_key(part) {
            return self.count_items(Some(&mount.condition().store), property);
        }
        let (seats, groups) = (&mount.vehicle().seats, &mount.vehicle().model.groups);
        let of_seat = || find(&SEAT_FACTS, property, self.world.survey(mount.id()).get(seats.get_index_of(part)?)?);
        let of_group = || {
            let (index, _, group) = groups.get_full(part)?;
            let (pose, joint) = (mount.groups()[index], group.joint);
            let axis = if joint == Joint::Fixed { Vec3::X } else { joint.rotation(1.0).to_axis_angle().0 };
            let angle = paddock_sim::wrap_angle(2.0 * libm::atan2f(pose.rotation.xyz().dot(axis), pose.rotation.w));
            [("angle", angle.to_degrees()), ("rise", pose.offset.y)]
                .iter()
                .find(|fact| fact.0 == property)
                .map(|fact| fact.1.into())
        };
        let own = find(&MOUNT_FACTS, name, mount).or_else(|| find(&PLACE_FACTS, name, &mount.transform()));
        own.or_else(of_seat).or_else(of_group).ok_or_else(|| {
            let own = MOUNT_FACTS.iter().map(|fact| fact.0).chain(PLACE_FACTS.map(|fact| fact.0)).map(str::to_owned);
            let of_seats = seats.keys().flat_map(|seat| SEAT_FACTS.map(|fact| format!("{seat}.{}", fact.0)));
            let of_groups = groups.keys().flat_map(|group| [format!("{group}.angle"), format!("{group}.rise")]);
            unknown(&format!("fact of `{}` called", mount.name()), name, own.chain(of_seats).chain(of_groups))
        })
    }

    fn count_items(&self, items: Option<&Items>, name: &str) -> Result<Value> {
        let known = self.world.items();
        known.get(name).ok_or_else(|| unknown("item", name, known.keys()))?;
        Ok(Value::Number(items.and_then(|items| items.get(name)).map_or(0.0, |count| f64::from(*count))))
    }

    fn watched(&self, name: &str) -> Option<Value> {
        let (fact, measure) = name.rsplit_once('.')?;
        let [least, most] = *self.memory.watches.get(fact)?;
        let measures = [("min", least), ("max", most), ("range", most - least)];
        measures.into_iter().find(|(known, _)| *known == measure).map(|(_, number)| Value::Number(number))
    }

    pub(in crate::game) fn update_watches(&mut self) {
        let mut watches = self.memory.watches.clone();
        for (fact, [least, most]) in &mut watches {
            if let Ok(Value::Number(number)) = self.fact(fact) {
                (*least, *most) = (least.min(number), most.max(number));
            }
        }
        self.memory.watches = watches;
    }

    /// Seen from above.
    fn distance(&self, from: Vec3, to: &str) -> Result<Value> {
        let place = Place { anchor: Some(to.to_owned()), offset: Vec3::ZERO };
        Ok((self.locate_now(&place)? - from).with_y(0.0).length().into())
    }

    fn count_markers(&self, fit: Fit) -> Value {
        self.markers().iter().filter(|marker| marker.fit == fit).count().into()
    }

    fn lens(&self) -> Transform {
        let camera = self.camera(&Frame::of(&self.world), 1.0, None);
        Transform { translation: camera.position, rotation: camera.rotation }
    }

    fn seat_name(&self, seat: SeatId) -> Option<(&str, &str)> {
        let mount = self.world.mount(seat.mount)?;
        Some((mount.name(), mount.vehicle().seats.get_index(seat.index)?.0))
    }
}
