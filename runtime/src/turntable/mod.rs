//! `--view`: one asset, and a camera that goes round it.

mod effect;
mod reload;
mod subject;

use std::path::Path;

use anyhow::Result;
use glam::{Quat, Vec3};
use paddock_formats::Out;
use paddock_formats::effect::Effect;

use self::effect::Demonstration;
use self::reload::Reloads;
use self::subject::Subject;
use crate::Cli;
use crate::cli::Framing;
use crate::figures::Figures;
use crate::model::Model;
use crate::render::{Camera, ModelId, Renderer, Scene};
use crate::show::{Asked, Input, Show};
use crate::stats::Stats;

const STEP: f32 = 1.0 / 60.0;
/// Radians a second that it turns by itself, until the user takes hold.
const SPIN: f32 = 0.3;
/// Radians for each count of the mouse.
const DRAG: f32 = 0.005;
/// The share of the distance that a notch of the wheel takes off.
const ZOOM: f32 = 0.1;

pub(crate) struct Turntable {
    name: String,
    /// `None` when the name is that of a file.
    out: Option<(Out, Figures)>,
    reloads: Option<Reloads>,
    framing: Framing,
    aspect: f32,
    /// Whether it is only there for one picture.
    still: bool,
    subject: Option<Subject>,
    floor: Option<ModelId>,
    effect: Option<Demonstration>,
    time: f32,
    /// What the user and the spin have added to the framing.
    yaw: f32,
    pitch: f32,
    zoom: f32,
    dragging: bool,
    spinning: bool,
    closed: bool,
}

impl Turntable {
    pub(crate) fn new(cli: &Cli, name: &str) -> Result<Self> {
        let out = if cli.viewed_file().is_some() { None } else { Some(crate::open_out(cli)?) };
        let name = &out.as_ref().map_or_else(|| Ok(name.to_owned()), |out| subject::find(out, name))?;
        let out = out.map(|out| if cli.is_headless() { Ok(out) } else { reload::hold(out, name, None) }).transpose()?;
        let effect = out.iter().find(|out| subject::has::<Effect>(out, name)).map(|out| Demonstration::new(out, name));
        Ok(Self {
            name: name.to_owned(),
            effect: effect.transpose()?,
            reloads: out.clone().filter(|_| !cli.is_headless()).map(|out| Reloads::new(out, name, &cli.framing)),
            out: out.map(|out| (out.clone(), Figures::new(out))),
            floor: None,
            framing: cli.framing.clone(),
            aspect: cli.size[0] as f32 / cli.size[1] as f32,
            still: cli.is_headless(),
            subject: None,
            time: 0.0,
            yaw: 0.0,
            pitch: 0.0,
            zoom: 1.0,
            dragging: false,
            spinning: !cli.is_headless() && cli.framing.eye.is_none(),
            closed: false,
        })
    }

    fn load(&mut self, renderer: &mut Renderer) -> Result<Subject> {
        let mut subject = match (&self.effect, &mut self.out) {
            (Some(effect), _) => Subject::empty(effect.bounds()),
            (None, Some((out, figures))) => Subject::of_asset(out, &self.name, &self.framing, figures, renderer)?,
            (None, None) => Subject::of_file(Path::new(&self.name), renderer)?,
        };
        if subject.landscape {
            // From far enough to see it all, the level's own haze would hide it.
            let range = self.camera(&subject).position.distance(self.target(&subject));
            subject.sky.visibility = subject.sky.visibility.max(range * 8.0);
        } else {
            // An asset's ground is at zero, and what is below that is meant to be buried.
            let height = if self.out.is_some() { 0.0 } else { subject.bounds.min.y };
            subject.scenery.push(*self.floor.get_or_insert_with(|| renderer.add(Model::floor(height - 0.002))));
        }
        Ok(subject)
    }

    fn target(&self, subject: &Subject) -> Vec3 {
        self.framing.target.unwrap_or(subject.bounds.centre())
    }

    fn camera(&self, subject: &Subject) -> Camera {
        let (framing, target) = (&self.framing, self.target(subject));
        let fov_y = f32::from(framing.fov.unwrap_or(if framing.eye.is_some() { 55 } else { 30 })).to_radians();
        let offset = framing.eye.map(|eye| eye - target).unwrap_or_else(|| {
            let elevation = framing.degrees_up.unwrap_or(if subject.landscape { 35.0 } else { 14.0 });
            let turn = Quat::from_rotation_y(framing.angle.unwrap_or(35.0).to_radians())
                * Quat::from_rotation_x(-elevation.clamp(-89.9, 89.9).to_radians());
            turn * Vec3::Z * framing.distance.unwrap_or_else(|| self.fitting_distance(subject, turn, fov_y))
        });
        let raised = Quat::from_axis_angle(offset.cross(Vec3::Y).normalize_or(Vec3::X), self.pitch) * offset;
        Camera::looking_at(target + Quat::from_rotation_y(self.yaw) * raised * self.zoom, target, fov_y)
    }

    /// The least distance from which every corner of the bounds is in the picture, and a margin.
    fn fitting_distance(&self, subject: &Subject, turn: Quat, fov_y: f32) -> f32 {
        let slope = libm::tanf(fov_y / 2.0) * 0.95;
        let needed = |corner: u8| {
            let which = glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            let seen =
                turn.inverse() * (Vec3::select(which, subject.bounds.max, subject.bounds.min) - self.target(subject));
            seen.z + (seen.x.abs() / self.aspect).max(seen.y.abs()) / slope
        };
        (0..8).map(needed).fold(0.2, f32::max)
    }
}

impl Show for Turntable {
    fn dt(&self) -> f32 {
        STEP
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::Key { name, down } if name == "MouseLeft" => (self.dragging, self.spinning) = (down, false),
            Input::Key { name, down: true } if name == "Escape" => self.closed = true,
            Input::Mouse(moved) if self.dragging => {
                self.yaw -= moved.x * DRAG;
                self.pitch = (self.pitch + moved.y * DRAG).clamp(-0.6, 0.9);
            }
            Input::Wheel(notches) => self.zoom = (self.zoom * libm::expf(-ZOOM * notches)).clamp(0.002, 20.0),
            Input::FocusLost => self.dragging = false,
            _ => {}
        }
    }

    fn step(&mut self, _: &mut Stats) -> Result<Asked> {
        self.take_news();
        self.time += STEP;
        if self.spinning {
            self.yaw += SPIN * STEP;
        }
        self.effect.iter_mut().for_each(|effect| effect.step(self.time, STEP));
        let ready = self.effect.is_none() || self.time >= effect::STILL_AT;
        Ok(Asked { end: self.closed || (self.still && ready), ..Asked::default() })
    }

    fn wants_mouse(&self) -> bool {
        self.dragging
    }

    fn scene(&mut self, renderer: &mut Renderer, alpha: f32) -> Result<Scene> {
        let subject = match self.subject.take() {
            Some(subject) => subject,
            None => self.load(renderer)?,
        };
        let camera = self.camera(&subject);
        let (placed, lag) = (&Default::default(), |_| Vec3::ZERO);
        let quads = self.effect.as_mut().map(|effect| effect.particles.quads(renderer, &camera, placed, lag));
        let scene = Scene {
            camera,
            focus: self.framing.target.unwrap_or(if subject.landscape {
                camera.position
            } else {
                subject.bounds.centre()
            }),
            sky: subject.sky.clone(),
            time: self.time + (alpha - 1.0) * STEP,
            scenery: subject.scenery.clone(),
            figures: subject.figures.clone(),
            lights: subject.lights.clone(),
            beams: Vec::new(),
            quads: quads.transpose()?.unwrap_or_default(),
        };
        self.subject = Some(subject);
        Ok(scene)
    }

    fn hud(&mut self, painter: &egui::Painter, _: &Scene, _: &Stats) {
        self.reloads.iter().for_each(|reloads| reloads.paint(painter));
    }

    fn finish(&mut self) -> Result<serde_json::Map<String, serde_json::Value>> {
        Ok(serde_json::Map::new())
    }
}
