//! The core, for a page that has physics of its own: a vehicle, a race, an effect and a rider.

use std::sync::Arc;

use glam::Vec3;
use paddock_formats::level::{Line, USUAL_PACE};
use paddock_formats::palette::Surface;
use paddock_formats::track::Course;
use paddock_particles::System;
use paddock_rig::{Character, Seating};
use paddock_vehicle::race::{Race, grid_slots};
use paddock_vehicle::{
    BodyContact, BodyState, Conditions, DriveInput, Ground, GroundMaterial, Transform, Triangle, VehicleInstance,
    WheelContact,
};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::objects::Objects;
use crate::reply::{Answer, Fault, Floats, answer, effect_info};

/// More than any page could draw.
const GRID_SLOTS: usize = 100;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub(crate) enum Call {
    New {
        assets: u32,
        name: String,
    },
    Probe {
        body: BodyState,
    },
    Reset {
        body: BodyState,
        ground: GivenGround,
    },
    Step {
        body: BodyState,
        dt: f32,
        input: Option<DriveInput>,
        gravity: Option<Vec3>,
        power: Option<f32>,
        water_depth: Option<f32>,
    },
    Update {
        body: BodyState,
        ground: GivenGround,
        contact: Option<BodyContact>,
        dt: f32,
    },
    HoldDoor {
        seat: String,
    },
    Telemetry {},
    SetSurfaces {
        assets: u32,
        name: String,
    },
    Sounds {
        listener: Option<Vec3>,
    },
    Look {
        headlights: bool,
    },
    Save {},
    /// The numbers are the bytes after the JSON.
    Restore {},
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum GivenGround {
    Triangles(Vec<Triangle>),
    Hits(Vec<Option<Hit>>),
}

#[derive(Deserialize)]
pub(crate) struct Hit {
    point: Vec3,
    normal: Vec3,
    #[serde(default)]
    material: GroundMaterial,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum RaceCall {
    New { assets: u32, track: String, laps: u32 },
    Add { vehicle: u32, position: Vec3, driver: Option<DriverOptions> },
    Step { bodies: Vec<BodyState>, inputs: Vec<DriveInput>, dt: f32 },
    Standing { car: usize },
    Reset { car: usize },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DriverOptions {
    line: Option<Line>,
    pace: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum EffectCall {
    New { assets: u32, name: String, surfaces: String, seed: u32 },
    Step { vehicles: Vec<u32>, dt: f32 },
    Quads { camera: Transform },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum RiderCall {
    New { assets: u32, rig: String, vehicle: u32, seat: String },
    Solve { hide_head: bool },
}

pub(crate) struct Effect {
    name: String,
    system: System,
    surfaces: Vec<Surface>,
    time: f64,
}

pub(crate) struct Rider {
    character: Character,
    seating: Seating,
    vehicle: u32,
}

fn check(fault: Option<&str>) -> Result<(), Fault> {
    fault.map_or(Ok(()), |cause| Err(cause.into()))
}

fn seat_named(vehicle: &VehicleInstance, seat: &str) -> Result<usize, Fault> {
    vehicle.vehicle().seats.get_index_of(seat).ok_or_else(|| format!("the vehicle has no seat `{seat}`").into())
}

impl GivenGround {
    fn contacts(&self, vehicle: &VehicleInstance, body: &BodyState) -> Result<Vec<Option<WheelContact>>, Fault> {
        check(body.fault())?;
        let wheels = vehicle.controller().probes(body);
        match self {
            Self::Triangles(triangles) => Ok(wheels.map(|wheel| wheel.touch_triangles(triangles)).collect()),
            Self::Hits(hits) if hits.len() != wheels.len() => {
                Err(format!("`hits` needs {} items", wheels.len()).into())
            }
            Self::Hits(hits) => Ok(wheels
                .zip(hits)
                .map(|(wheel, hit)| hit.as_ref().and_then(|it| wheel.touch_plane(it.point, it.normal, it.material)))
                .collect()),
        }
    }
}

impl Objects {
    pub(crate) fn vehicle(&mut self, id: u32, call: Call, bytes: &[u8], floats: &mut Floats) -> Answer {
        if let Call::New { assets, name } = &call {
            self.vehicles.put(id, VehicleInstance::new(Arc::new(self.assets.get(*assets)?.load(name)?))?);
        }
        let vehicle = self.vehicles.get(id)?;
        match call {
            Call::New { .. } => {
                let (spec, data) = (vehicle.controller().spec(), vehicle.vehicle());
                return Ok(json!({
                    "mass": spec.mass, "centreOfMass": spec.centre_of_mass, "inertia": spec.inertia, "bounds": data.model.bounds,
                    "groups": data.model.groups.keys().collect::<Vec<_>>(), "seats": data.seats.keys().collect::<Vec<_>>(),
                    "sound": data.sound, "revs": data.motion.rev_range(),
                }));
            }
            Call::Probe { body } => {
                check(body.fault())?;
                let wheels = vehicle.controller().probes(&body);
                let rays = wheels.map(|it| json!({ "origin": it.hub, "direction": -it.up, "length": it.ray_length() }));
                return Ok(
                    json!({ "rays": rays.collect::<Vec<_>>(), "bounds": vehicle.controller().ground_bounds(&body) }),
                );
            }
            Call::Reset { body, ground } => vehicle.reset(&body, Ground::Contacts(&ground.contacts(vehicle, &body)?)),
            Call::Step { body, dt, input, gravity, power, water_depth } => {
                let mut conditions = Conditions::new(dt);
                conditions.gravity = gravity.unwrap_or(conditions.gravity);
                conditions.power = power.unwrap_or(conditions.power);
                conditions.water_depth = water_depth.unwrap_or(conditions.water_depth);
                check(body.fault().or(conditions.fault()))?;
                return answer(vehicle.step(&body, &conditions, input));
            }
            Call::Update { body, ground, contact, dt } => {
                check(Conditions::new(dt).fault())?;
                vehicle.update(&body, Ground::Contacts(&ground.contacts(vehicle, &body)?), contact, dt);
                return answer(vehicle.events().collect::<Vec<_>>());
            }
            Call::HoldDoor { seat } => vehicle.hold_door(seat_named(vehicle, &seat)?),
            Call::Telemetry {} => return answer(vehicle.controller().telemetry()),
            Call::SetSurfaces { assets, name } => {
                let json = self.assets.get(assets)?.bytes(&format!("map/{name}.json"))?;
                vehicle.set_surfaces(Surface::all_from_bytes(&json)?.values());
            }
            Call::Sounds { listener } => {
                vehicle.set_listener(listener);
                let held = vehicle.surface_sounds().map(|it| {
                    let inputs: Map<_, _> =
                        it.inputs.iter().map(|&(name, value)| (name.to_owned(), value.into())).collect();
                    json!({ "sound": it.sound, "position": it.position, "inputs": inputs })
                });
                let inputs: Map<_, _> =
                    vehicle.sound_inputs().map(|(name, value)| (name.to_owned(), value.into())).collect();
                let shots = vehicle.one_shots().map(
                    |it| json!({ "sound": it.sound, "position": it.position, "inputs": { it.input.0: it.input.1 } }),
                );
                return Ok(
                    json!({ "inputs": inputs, "held": held.collect::<Vec<_>>(), "oneShots": shots.collect::<Vec<_>>() }),
                );
            }
            Call::Look { headlights } => return Ok(floats.look(vehicle.state(), headlights)),
            Call::Save {} => {
                let mut numbers = Vec::new();
                vehicle.save(&mut numbers);
                return Ok(floats.add(numbers));
            }
            Call::Restore {} => {
                let (numbers, mut own) =
                    (bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)).collect::<Vec<_>>(), Vec::new());
                vehicle.save(&mut own);
                check((numbers.len() != own.len()).then_some("that is not a save of this vehicle"))?;
                vehicle.restore(&numbers);
            }
        }
        Ok(Value::Null)
    }

    pub(crate) fn race(&mut self, id: u32, call: RaceCall) -> Answer {
        const NO_CAR: &str = "the race has no such car";
        match call {
            RaceCall::New { assets, track, laps } => {
                let (track, course) = Course::load(self.assets.get(assets)?, &track)?;
                let grid = grid_slots(&track, &course, GRID_SLOTS, None);
                self.races.put(id, Race::new(&track, Arc::new(course), laps));
                answer(grid)
            }
            RaceCall::Add { vehicle, position, driver } => {
                let ai = driver.map(|driver| (driver.line.unwrap_or(Line::Racing), driver.pace.unwrap_or(USUAL_PACE)));
                answer(self.races.get(id)?.add_car(self.vehicles.get(vehicle)?.vehicle(), position, ai)?)
            }
            RaceCall::Step { bodies, mut inputs, dt } => {
                let race = self.races.get(id)?;
                check(Conditions::new(dt).fault().or(bodies.iter().find_map(BodyState::fault)))?;
                check(
                    ([bodies.len(), inputs.len()] != [race.car_count(); 2])
                        .then_some("each car needs a body and an input"),
                )?;
                race.step(&bodies, &mut inputs, dt);
                answer(inputs)
            }
            RaceCall::Standing { car } => {
                let race = self.races.get(id)?;
                let mut standing = answer(race.laps(car).ok_or(NO_CAR)?)?;
                (standing["position"], standing["needsReset"]) =
                    (race.position(car).into(), race.needs_reset(car).into());
                Ok(standing)
            }
            RaceCall::Reset { car } => answer(self.races.get(id)?.reset(car).ok_or(NO_CAR)?),
        }
    }

    pub(crate) fn effect(&mut self, id: u32, call: EffectCall, floats: &mut Floats) -> Answer {
        match call {
            EffectCall::New { assets, name, surfaces, seed } => {
                let out = self.assets.get(assets)?;
                let surfaces =
                    Surface::all_from_bytes(&out.bytes(&format!("map/{surfaces}.json"))?)?.into_values().collect();
                let system = System::new(&out.load(&name)?, seed.into());
                let info = effect_info(&name, &system);
                self.effects.put(id, Effect { name, system, surfaces, time: 0.0 });
                Ok(info)
            }
            EffectCall::Step { vehicles, dt } => {
                check(Conditions::new(dt).fault())?;
                let Effect { name, system, surfaces, time } = self.effects.get(id)?;
                for vehicle in vehicles {
                    let emissions = self
                        .vehicles
                        .get(vehicle)?
                        .state()
                        .emissions(vehicle, *time, |it| surfaces.get(usize::from(it)));
                    emissions
                        .filter(|it| it.effect == name)
                        .for_each(|it| system.emit(it.key, &it.emitter, it.inputs()));
                }
                system.step(dt);
                *time += f64::from(dt);
                Ok(Value::Null)
            }
            EffectCall::Quads { camera } => {
                Ok(floats.quads(&self.effects.get(id)?.system, camera.translation, camera.rotation, |_| Vec3::ZERO))
            }
        }
    }

    pub(crate) fn rider(&mut self, id: u32, call: RiderCall, floats: &mut Floats) -> Answer {
        match call {
            RiderCall::New { assets, rig, vehicle, seat } => {
                let (character, own) = (Character::load(self.assets.get(assets)?, &rig)?, self.vehicles.get(vehicle)?);
                let index = seat_named(own, &seat)?;
                let seating = character.seating(own.vehicle(), index);
                let seating =
                    seating.ok_or_else(|| format!("none of the poses in the assets suits the seat `{seat}`"))?;
                own.adjust_seat(index, seating.adjustment());
                self.riders.put(id, Rider { character, seating, vehicle });
                Ok(Value::Null)
            }
            RiderCall::Solve { hide_head } => {
                let Rider { character, seating, vehicle } = self.riders.get(id)?;
                let state = self.vehicles.get(*vehicle)?.state();
                let posture = seating.solve(&state.vehicle.model.group_transforms(state.groups), state.telemetry.steer);
                Ok(json!({ "joints": floats.skin(character, &posture, hide_head), "eyes": character.eyes(&posture) }))
            }
        }
    }
}
