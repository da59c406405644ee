//! A race: the core's timing and drivers, over vehicles that are nodes.

use std::sync::Arc;

use glam::Vec3;
use godot::classes::Json;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use paddock_formats::track::{Course, Track};
use paddock_vehicle::race::{COUNTDOWN, Driver, Race, grid_slots};
use paddock_vehicle::{BodyState, DriveInput, Transform};

use crate::asset::{self, Fault};
use crate::convert::{Convert, rigid};
use crate::driver::PaddockDriver;
use crate::import::COURSE;
use crate::level::PaddockLevel3D;
use crate::time_trial::KeptTrial;
use crate::tree::{alive, ancestor, children, is_editing, step_length, tag};
use crate::vehicle::PaddockVehicle3D;

type Car = Gd<PaddockVehicle3D>;

/// A race on one track, with a grid, a countdown, laps and standings.
///
/// Its entrants are [member pole] and then its [PaddockVehicle3D] children, in grid order. Those with a [PaddockDriver]
/// are driven by it, and are put back on the road if they get stuck. They line up at the end of the frame in
/// which the race is added. After adding a vehicle, call [method restart].
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub(crate) struct PaddockRace3D {
    /// A track's file, from `res://paddock/map`.
    #[export]
    track: Option<Gd<Json>>,
    /// The track's node in an imported level, under `Courses`. The race is run in that node's frame.
    #[export]
    #[var(get = get_course)]
    course: Option<Gd<Node3D>>,
    /// With zero it is practice, which does not end. An open road is one lap.
    #[export(range = (0.0, 1000.0))]
    #[init(val = 3)]
    laps: u32,
    /// Seconds for which the grid is held.
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    #[init(val = COUNTDOWN)]
    countdown: f32,
    /// Seconds from one entrant's start to the next's, in a race against the clock. With zero, all start together.
    #[export(range = (0.0, 600.0, 0.1))]
    interval: f32,
    /// Where the best times of [member pole] are kept, with their ghosts. If it is empty, they last only as long as this node.
    #[export]
    best_times_file: GString,
    /// A vehicle from anywhere in the scene, usually the player's, that starts ahead of the children.
    #[export]
    #[var(get = get_pole)]
    pole: Option<Car>,
    running: Option<Running>,
    trial: KeptTrial,
    base: Base<Node3D>,
}

struct Running {
    race: Race,
    /// Where the course is, which may move.
    frame: Transform,
    /// As it is run, which on an open road is one.
    laps: u32,
    entrants: Vec<Entrant>,
    /// Seconds to the start. It is `None` once that has come.
    waiting: Option<f32>,
    /// Scratch space.
    bodies: Vec<BodyState>,
    inputs: Vec<DriveInput>,
}

struct Entrant {
    car: Option<Car>,
    is_ai: bool,
    /// The laps that have been announced.
    laps: usize,
}

impl PaddockRace3D {
    fn load(&self) -> Result<(Track, Course, Transform), Fault> {
        let track = asset::load::<Track>(&self.track, "track")?;
        let found =
            alive(&self.course).and_then(|node| Some((tag::<PackedByteArray>(&node.clone().upcast(), COURSE)?, node)));
        let (bytes, node) = found.ok_or("`course` needs the track's node in the level's model, under `Courses`.")?;
        let course = Course::from_bytes(bytes.as_slice(), track.closed)?;
        if (course.length() - track.length).abs() > 1.0 {
            let lengths = format!("`course` is {:.0} m long and `track` {:.0} m", course.length(), track.length);
            return Err(format!("{lengths}. One is stale, or they are of two tracks."));
        }
        let level = ancestor::<PaddockLevel3D>(&self.to_gd().upcast());
        let surfaces = level.and_then(|level| Some(level.bind().level().ok()?.surfaces.clone()));
        let course = course.on(&track, &surfaces.unwrap_or_default());
        let frame = if node.is_inside_tree() { rigid(node.get_global_transform()) } else { Transform::default() };
        Ok((track, course, frame))
    }

    fn line_up(&mut self) -> Result<(), Fault> {
        let earlier = self.running.take().into_iter().flat_map(|running| running.entrants);
        earlier.filter_map(|entrant| alive(&entrant.car)).for_each(|mut car| car.bind_mut().obey(None, false));
        let (track, course, frame) = self.load()?;
        let pole = alive(&self.pole);
        let others = children(&self.to_gd().upcast()).into_iter().filter(|car: &Car| Some(car) != pole.as_ref());
        // One that could not load has said so.
        let with_data = |car: Car| car.bind().vehicle().map(|vehicle| (vehicle, car.clone()));
        let cars: Vec<_> = pole.clone().into_iter().chain(others).filter_map(with_data).collect();
        let longest = cars.iter().map(|(it, _)| it.model.bounds.max.z - it.model.bounds.min.z).reduce(f32::max);
        let slots = grid_slots(&track, &course, cars.len(), longest);
        if slots.len() < cars.len() {
            return Err(format!("The road has room on its grid for {} of the {} vehicles.", slots.len(), cars.len()));
        }
        let laps = if course.closed() { self.laps } else { 1 };
        let (mut race, mut entrants) = (Race::new(&track, Arc::new(course), self.laps), Vec::new());
        race.set_interval(self.interval);
        for ((vehicle, mut car), slot) in cars.into_iter().zip(slots) {
            let ai = children::<PaddockDriver>(&car.clone().upcast()).first().map(|driver| driver.bind().settings());
            race.add_car(&vehicle, slot.translation, ai).map_err(|error| format!("{}: {error}.", car.get_name()))?;
            car.bind_mut().teleport((frame * slot).convert(), 0.0);
            entrants.push(Entrant { car: Some(car), is_ai: ai.is_some(), laps: 0 });
        }
        let waiting = Some(self.countdown);
        self.running = Some(Running { race, frame, laps, entrants, waiting, bodies: Vec::new(), inputs: Vec::new() });
        Ok(())
    }

    fn step(&mut self) {
        let Some(dt) = step_length(&self.base()) else { return };
        let Some(running) = &mut self.running else { return };
        if let Some(course) = alive(&self.course).filter(|course| course.is_inside_tree()) {
            running.frame = rigid(course.get_global_transform());
        }
        let Some(left) = running.waiting.map(|left| left - dt) else {
            let ended = running.advance(dt);
            self.follow_pole();
            for (car, lap, seconds, position) in ended {
                // A handler may restart the race, or free the vehicle.
                let still_holds = |race: &Self| {
                    car.is_instance_valid() && race.running.as_ref().is_some_and(|it| it.waiting.is_none())
                };
                if still_holds(self) {
                    self.signals().lap_completed().emit(&car, lap, seconds);
                }
                if let Some(position) = position.filter(|_| still_holds(self)) {
                    self.signals().vehicle_finished().emit(&car, position);
                }
            }
            return;
        };
        running.waiting = (left > 0.0).then_some(left);
        for Entrant { car, is_ai, .. } in &running.entrants {
            alive(car).into_iter().for_each(|mut car| car.bind_mut().obey(is_ai.then(Driver::waiting), left > 0.0));
        }
        if left <= 0.0 {
            self.signals().started().emit();
        }
    }

    fn follow_pole(&mut self) {
        let pole = alive(&self.pole);
        let number = self.number_of(&pole).map(|(_, number)| number);
        let (Some(running), Some(number), Some(pole)) = (&self.running, number, pole) else { return };
        let (vehicle, at) = (pole.get_scene_file_path().to_string(), running.bodies[number].transform);
        let followed = self.trial.follow(&self.best_times_file, (&running.race, number), &vehicle, at);
        followed.unwrap_or_else(|fault| asset::report(&self.to_gd().upcast(), &fault));
    }

    fn number_of(&self, vehicle: &Option<Car>) -> Option<(&Running, usize)> {
        let running = self.running.as_ref().filter(|_| vehicle.is_some())?;
        Some((running, running.entrants.iter().position(|entrant| alive(&entrant.car) == *vehicle)?))
    }
}

impl Running {
    /// Returns each lap that ended: whose it is, its number and time, and the finishing position if it was the last.
    fn advance(&mut self, dt: f32) -> Vec<(Car, i64, f64, Option<i64>)> {
        let (turn, gone) = (self.frame.rotation.inverse(), BodyState::new(Transform::default(), Vec3::NAN, Vec3::ZERO));
        self.bodies.clear();
        self.inputs.clear();
        for car in self.entrants.iter().map(|entrant| alive(&entrant.car).filter(|car| car.is_inside_tree())) {
            self.inputs.push(car.as_ref().map(|car| car.bind().controls()).unwrap_or_default());
            self.bodies.push(car.map_or(gone, |car| {
                let at = rigid(car.get_global_transform());
                let local = Transform { translation: self.frame.local(at.translation), rotation: turn * at.rotation };
                BodyState::new(
                    local,
                    turn * car.get_linear_velocity().convert(),
                    turn * car.get_angular_velocity().convert(),
                )
            }));
        }
        self.race.step(&self.bodies, &mut self.inputs, dt);
        let mut ended = Vec::new();
        for number in 0..self.entrants.len() {
            let Some(mut car) = alive(&self.entrants[number].car) else { continue };
            if self.race.needs_reset(number) {
                self.reset(number);
            } else if self.entrants[number].is_ai {
                car.bind_mut().obey(Some(self.inputs[number]), false);
            }
            let (Some(laps), told) = (self.race.laps(number), &mut self.entrants[number].laps) else { continue };
            if let Some(&seconds) = laps.lap_times.get(*told) {
                *told += 1;
                let position = laps.finish_time.and(self.race.position(number)).map(|position| position as i64);
                ended.push((car, *told as i64, seconds.into(), position));
            }
        }
        ended
    }

    fn reset(&mut self, number: usize) {
        if let Some((mut car, at)) = alive(&self.entrants[number].car).zip(self.race.reset(number)) {
            car.bind_mut().teleport((self.frame * at).convert(), 0.0);
        }
    }

    fn standing(&self, number: usize) -> Option<VarDictionary> {
        let (car, laps) = (alive(&self.entrants[number].car)?, self.race.laps(number)?);
        Some(vdict! {
            "vehicle" => &car,
            "position" => self.race.position(number)? as i64,
            "lap_times" => &PackedFloat32Array::from(&laps.lap_times[..]),
            "lap_time" => laps.lap_time,
            "splits" => &PackedFloat32Array::from(&laps.splits[..]),
            "best_lap" => laps.best_lap().unwrap_or(0.0),
            "behind" => laps.behind,
            "distance" => laps.covered,
            "finished" => laps.finish_time.is_some(),
            "finish_time" => laps.finish_time.unwrap_or(0.0),
            "wrong_way" => laps.wrong_way,
            "cut" => laps.cut,
            "resets" => laps.resets,
        })
    }
}

#[godot_api]
impl PaddockRace3D {
    #[func]
    fn get_course(&self) -> Option<Gd<Node3D>> {
        alive(&self.course)
    }

    #[func]
    fn get_pole(&self) -> Option<Gd<PaddockVehicle3D>> {
        alive(&self.pole)
    }

    /// The countdown has ended.
    #[signal]
    fn started();

    /// `lap` counts from 1.
    #[signal]
    fn lap_completed(vehicle: Gd<PaddockVehicle3D>, lap: i64, seconds: f64);

    /// A vehicle has done its last lap. `position` counts from 1.
    #[signal]
    fn vehicle_finished(vehicle: Gd<PaddockVehicle3D>, position: i64);

    /// Puts every entrant on the grid, and counts down again.
    #[func]
    fn restart(&mut self) {
        self.line_up().unwrap_or_else(|fault| asset::report(&self.to_gd().upcast(), &fault));
    }

    /// Puts an entrant back on the road where it last was by right. Returns false for any other vehicle.
    #[func]
    fn reset_vehicle(&mut self, vehicle: Option<Gd<PaddockVehicle3D>>) -> bool {
        let number = self.number_of(&vehicle).map(|(_, number)| number);
        self.running.as_mut().zip(number).map(|(running, number)| running.reset(number)).is_some()
    }

    /// The laps of the race that is being run: zero in practice, and one on an open road.
    #[func]
    fn get_lap_count(&self) -> u32 {
        self.running.as_ref().map_or(self.laps, |running| running.laps)
    }

    /// Seconds to the start, or zero once it has come.
    #[func]
    fn get_time_to_start(&self) -> f64 {
        self.running.as_ref().and_then(|running| running.waiting).map_or(0.0, f64::from)
    }

    /// The best time from line to line that [member pole] has ever set on this road, or zero.
    #[func]
    fn get_best_time(&self) -> f32 {
        self.trial.trial.best().map_or(0.0, |best| best.time)
    }

    /// Where that run was at this time of the lap, as a global [Transform3D], or null if it is not on the road.
    #[func]
    fn get_ghost(&self) -> Variant {
        let at = self.running.as_ref().zip(self.trial.trial.ghost(0.0)).map(|(running, at)| running.frame * at);
        at.map_or_else(Variant::nil, |at| at.convert().to_variant())
    }

    /// An entrant's `vehicle`, `position`, `lap_times`, `lap_time`, `splits`, `best_lap`, seconds `behind` the leader, `distance`
    /// past the start line, `finished`, `finish_time`, `wrong_way`, `cut` and `resets`. It is empty for any other vehicle.
    #[func]
    fn get_standing(&self, vehicle: Option<Gd<PaddockVehicle3D>>) -> VarDictionary {
        self.number_of(&vehicle).and_then(|(running, number)| running.standing(number)).unwrap_or_default()
    }

    /// The [method get_standing] of each entrant, with the leader first.
    #[func]
    fn get_standings(&self) -> Array<VarDictionary> {
        let Some(running) = &self.running else { return Array::new() };
        let mut numbers: Vec<_> = (0..running.entrants.len()).collect();
        numbers.sort_by_cached_key(|number| running.race.position(*number));
        numbers.into_iter().filter_map(|number| running.standing(number)).collect()
    }
}

#[godot_api]
impl INode3D for PaddockRace3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY if !is_editing() => {
                self.base_mut().set_physics_process_internal(true);
                // By then `pole` is ready too, wherever it is in the tree.
                self.base_mut().call_deferred("restart", &[]);
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => self.step(),
            Node3DNotification::EXIT_TREE => {
                let entrants = self.running.iter().flat_map(|running| &running.entrants);
                entrants.filter_map(|entrant| alive(&entrant.car)).for_each(|mut car| car.bind_mut().obey(None, false));
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        asset::warnings(self.load().err())
    }
}
