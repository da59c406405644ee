//! A whole level with its own physics, and one player in it.

use glam::{Vec2, Vec3};
use indexmap::IndexMap;
use paddock_formats::best_times::BestTimes;
use paddock_formats::collision::Collision;
use paddock_formats::effect::Effect;
use paddock_formats::level::{AmbientSound, Level, PlacedEffect};
use paddock_formats::vehicle::Role;
use paddock_formats::{Baked, Out};
use paddock_presentation::{Camera, CameraRig, Effects, Frame, Riders, Sounds, follow_time_trial, ghost, livery};
use paddock_sim::{Command, DriveInput, Mount, MountId, Refusal, Request, Rider, RiderId, STEP, WalkInput, World};
use paddock_vehicle::race::TimeTrial;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::objects::Objects;
use crate::reply::{Answer, Fault, Floats, answer, effect_info};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) enum Call {
    New {
        assets: u32,
        level: String,
        laps: Option<u32>,
        #[serde(rename = "bestTimes")]
        best_times: Option<String>,
    },
    Seat {
        vehicle: String,
    },
    Request(Asked),
    Drive(DriveInput),
    Walk {
        direction: Vec3,
        #[serde(default)]
        run: bool,
        #[serde(default)]
        jump: bool,
    },
    FirstPerson(bool),
    Turn(Vec2),
    Step {},
    Hush {},
    Frame {
        alpha: f32,
    },
    Status {},
    BestTimes {},
    StateHash {},
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Asked {
    Race,
    Reset,
    Lights,
    Mount,
    Dismount,
}

pub(crate) struct Game {
    out: Out,
    world: World,
    player: RiderId,
    /// As it was before the last step.
    before: Frame,
    camera: CameraRig,
    riders: Riders,
    effects: Effects,
    placed_effects: IndexMap<String, PlacedEffect>,
    ambience: IndexMap<String, AmbientSound>,
    time_trial: TimeTrial,
    sounds: Sounds,
}

impl Objects {
    pub(crate) fn world(&mut self, id: u32, call: Call, floats: &mut Floats) -> Answer {
        if let Call::New { assets, level: name, laps, best_times } = call {
            let out = self.assets.get(assets)?.clone();
            let mut level: Level = out.load(&name)?;
            level.race.iter_mut().zip(laps).for_each(|(race, laps)| race.laps = laps);
            let best_times = best_times.map(|json| BestTimes::from_bytes(json.as_bytes())).transpose()?;
            let game = Game::new(out, &name, &level, best_times.unwrap_or_default())?;
            let info = game.info(&level, floats);
            self.worlds.put(id, game);
            return Ok(info);
        }
        self.worlds.get(id)?.answer(call, floats)
    }
}

impl Game {
    fn new(out: Out, name: &str, level: &Level, best_times: BestTimes) -> Result<Self, Fault> {
        let (world, player) = World::from_level(&out, level, &Collision::load(&out, name)?, STEP)?;
        let mut riders = Riders::default();
        riders.step(&world, &out, 0.0)?;
        Ok(Self {
            before: Frame::of(&world),
            camera: CameraRig::new(&world, world.rider(player).ok_or(Refusal::NoSuchRider)?),
            effects: Effects::load(&out, out.names::<Effect>())?,
            placed_effects: level.effects.clone(),
            ambience: level.ambience.clone(),
            time_trial: TimeTrial::new(best_times),
            sounds: Sounds::default(),
            riders,
            out,
            world,
            player,
        })
    }

    fn answer(&mut self, call: Call, floats: &mut Floats) -> Answer {
        let refusal = match call {
            Call::New { .. } => None,
            Call::Seat { vehicle } => self.seat(&vehicle)?.err(),
            Call::Request(asked) => self.request(asked).err(),
            Call::Drive(input) => self.world.drive(self.player, input).err(),
            Call::Walk { direction, run, jump } => {
                self.world.walk(self.player, WalkInput { direction, run, jump, face: None }).err()
            }
            Call::FirstPerson(on) => {
                self.camera.set_first_person(on);
                None
            }
            Call::Turn(angles) => {
                let seat = self.rider()?.seat().and_then(|seat| self.world.seat(seat));
                self.camera.turn(angles, seat.filter(|_| self.camera.is_first_person()).map(|(_, seat)| seat.look));
                None
            }
            Call::Step {} => return self.step(),
            Call::Hush {} => {
                self.sounds.hush();
                return self.cues();
            }
            Call::Frame { alpha } => return self.frame(alpha.clamp(0.0, 1.0), floats),
            Call::Status {} => return self.status(),
            Call::BestTimes {} => return answer(self.time_trial.best_times().to_json()),
            Call::StateHash {} => return answer(format!("{:016x}", self.world.state_hash())),
        };
        answer(refusal.map(|refusal| refusal.to_string()))
    }

    fn rider(&self) -> Result<&Rider, Refusal> {
        self.world.rider(self.player).ok_or(Refusal::NoSuchRider)
    }

    fn mount(&self) -> Option<&Mount> {
        self.world.mount(self.rider().ok()?.seat()?.mount)
    }

    /// JavaScript knows a mount by its place among them, as none comes or goes here.
    fn number(&self, id: MountId) -> Option<usize> {
        self.world.mounts().position(|mount| mount.id() == id)
    }

    fn seat(&mut self, name: &str) -> Result<Result<(), Refusal>, Fault> {
        let mount = self.world.mount_named(name).ok_or_else(|| format!("the level has no vehicle `{name}`"))?;
        let seat = mount.seats().find(|(.., seat)| seat.role == Role::Driver).map(|(seat, ..)| seat);
        let at = self.rider()?.state().standing;
        self.world.place_rider(self.player, at.translation, at.heading())?;
        let seated = seat.ok_or(Refusal::NoSuchSeat).and_then(|seat| self.world.seat_at_once(self.player, seat));
        self.cut()?;
        Ok(seated)
    }

    fn request(&mut self, asked: Asked) -> Result<(), Refusal> {
        let request = match asked {
            Asked::Race => Request::Race,
            Asked::Reset => Request::Reset,
            Asked::Dismount => Request::Dismount,
            Asked::Lights => Request::Tend(self.mount().ok_or(Refusal::NotMounted)?.id(), Command::Lights),
            Asked::Mount => Request::Mount(self.world.offer(self.player, None).ok_or(Refusal::OutOfReach)?.seat),
        };
        self.world.request(self.player, request)?;
        if matches!(request, Request::Race | Request::Reset) { self.cut() } else { Ok(()) }
    }

    /// After the player has been put somewhere.
    fn cut(&mut self) -> Result<(), Refusal> {
        self.camera.cut(&self.world, self.world.rider(self.player).ok_or(Refusal::NoSuchRider)?);
        self.before = Frame::of(&self.world);
        Ok(())
    }

    fn step(&mut self) -> Answer {
        self.world.look(self.player, self.camera.head_look(self.rider()?.state()))?;
        self.before = Frame::of(&self.world);
        self.world.step();
        self.camera.step(&self.world, self.world.rider(self.player).ok_or(Refusal::NoSuchRider)?);
        self.riders.step(&self.world, &self.out, STEP)?;
        follow_time_trial(&mut self.time_trial, &self.world, self.player);
        let (camera, velocity) = (self.view(&Frame::of(&self.world), 1.0)?, self.mount().map(Mount::velocity));
        self.effects.follow(&self.world, &self.placed_effects, (camera.position, velocity.unwrap_or_default()));
        self.sounds.step(&self.world, &self.ambience, camera.listener(&self.world, self.rider()?));
        self.cues()
    }

    /// As text, which JavaScript only passes on.
    fn cues(&mut self) -> Answer {
        answer(serde_json::to_string(&self.sounds.take_cues())?)
    }

    fn view(&self, frame: &Frame, alpha: f32) -> Result<Camera, Refusal> {
        let rider = self.rider()?;
        let eyes = self.riders.pose(&self.world, frame, rider, alpha).map(|posed| posed.eyes());
        Ok(self.camera.camera(&self.world, frame.rider(self.player).unwrap_or(rider.state()), eyes, alpha))
    }

    /// A `WorldInfo`.
    fn info(&self, level: &Level, floats: &mut Floats) -> Value {
        let vehicle = |mount: &Mount| {
            let (colours, number_shift) = livery(level, mount);
            json!({
                "name": mount.name(), "asset": mount.asset(), "colours": colours, "numberShift": number_shift,
                "groups": mount.vehicle().model.groups.keys().collect::<Vec<_>>(), "wheels": mount.vehicle().wheels.len(),
                "placed": level.vehicles.contains_key(mount.name()),
            })
        };
        let course = self.world.race().map(|race| race.course()).map(|course| {
            let points = floats.add(course.samples().iter().flat_map(|sample| sample.position.to_array()));
            json!({ "length": course.length(), "closed": course.closed(), "points": points })
        });
        json!({
            "dt": STEP, "sky": level.sky, "white": level.sky.white(), "lights": level.lights, "course": course,
            "vehicles": self.world.mounts().map(vehicle).collect::<Vec<_>>(),
            "riders": self.world.riders().map(Rider::rig).collect::<Vec<_>>(),
            "lifts": self.world.lifts().iter().map(|lift| &lift.spec().asset).collect::<Vec<_>>(),
            "effects": self.effects.systems().map(|(name, system)| effect_info(name, system)).collect::<Vec<_>>(),
        })
    }

    /// A `Frame`.
    fn frame(&self, alpha: f32, floats: &mut Floats) -> Answer {
        let (world, mut frame) = (&self.world, self.before.towards(&self.world, alpha));
        self.riders.adjust_seats(world, &mut frame);
        let camera = self.view(&frame, alpha)?;
        let mounts = world.mounts().zip(&frame.mounts);
        let vehicles: Vec<_> =
            mounts.map(|(mount, now)| floats.look(now.state(mount), mount.condition().lights)).collect();
        let pose = |rider: &Rider| {
            let posed = self.riders.pose(world, &frame, rider, alpha)?;
            let joints = floats.skin(posed.character, &posed.posture, camera.first_person && rider.id() == self.player);
            Some(json!({ "translation": posed.frame.translation, "rotation": posed.frame.rotation, "joints": joints }))
        };
        let riders: Vec<_> = world.riders().map(pose).collect();
        let quads =
            |(_, system)| floats.quads(system, camera.position, camera.rotation, |point| frame.lag(world, point));
        let effects: Vec<_> = self.effects.systems().map(quads).collect();
        let ghost = ghost(&self.time_trial, world, self.player, alpha).map(|(mount, at, opacity)| {
            let vehicle = self.number(mount.id());
            json!({ "vehicle": vehicle, "translation": at.translation, "rotation": at.rotation, "opacity": opacity })
        });
        Ok(json!({
            "camera": camera, "vehicles": vehicles, "riders": riders, "lifts": frame.lifts, "effects": effects, "ghost": ghost,
        }))
    }

    /// A `Status`.
    fn status(&self) -> Answer {
        let race = self.world.race().map(|race| {
            let standings = race.standings().iter().map(|standing| {
                let mut row = json!(standing.laps);
                (row["vehicle"], row["ai"]) = (self.number(standing.mount).into(), standing.ai.into());
                row
            });
            json!({
                "laps": race.laps(), "countdown": race.countdown(), "standings": standings.collect::<Vec<_>>(),
                "bestTime": self.time_trial.best().map(|best| best.time), "splitGap": self.time_trial.split_gap(),
            })
        });
        let (vehicle, telemetry) =
            (self.mount().and_then(|it| self.number(it.id())), self.mount().map(Mount::telemetry));
        Ok(json!({ "time": self.world.time(), "vehicle": vehicle, "telemetry": telemetry, "race": race }))
    }
}
