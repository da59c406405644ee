//! One effect's particles or marks, drawn as instances of a quad. The add-on's `effect.gdshaderinc` unpacks them.

use glam::Vec3;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Json, Material, MultiMesh, MultiMeshInstance3D, QuadMesh, geometry_instance_3d};
use godot::prelude::*;
use paddock_formats::effect::{Effect, Space};
use paddock_formats::level::PlacedEffect;
use paddock_particles::{Emitter, Segment, Sprite, System};

use crate::FOLLOWER_PRIORITY;
use crate::asset::{self, Fault};
use crate::convert::{Convert, instance_rows, rigid};
use crate::tree::{is_editing, step_length};

/// A transform, a colour and custom data.
const FLOATS: usize = 20;
/// The emitter that is the node itself. A vehicle's are numbered from zero.
const OWN_KEY: u64 = u64::MAX;

/// Smoke, dust, sparks or skid marks, from Paddock's simulation.
///
/// Under a [PaddockVehicle3D], it is run by the tyres and sockets that name its effect. Anywhere else, turn on
/// [member emitting], and it emits along its own Y axis.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub(crate) struct PaddockEffect3D {
    /// An effect's file, from `res://paddock/fx`.
    #[export]
    definition: Option<Gd<Json>>,
    /// Its shader must include `res://addons/paddock/shaders/effect.gdshaderinc`.
    #[export]
    material: Option<Gd<Material>>,
    /// Whether the node itself emits.
    #[export]
    #[var(set = set_emitting)]
    emitting: bool,
    /// Makes it emit round the camera, as rain must. The node's position is then from there.
    #[export]
    weather: bool,
    inputs: Vec<(String, f32)>,
    running: Option<Running>,
    base: Base<Node3D>,
}

struct Running {
    system: System,
    shown: Gd<MultiMeshInstance3D>,
    instances: Gd<MultiMesh>,
    buffer: PackedFloat32Array,
    /// Where the node was a step ago, while it emits.
    last_position: Option<Vec3>,
    /// An effect is idle most of the time, and then takes no notifications.
    is_awake: bool,
    /// Whether it has been given an emitter for the next step, and whether what is drawn is out of date.
    is_fed: bool,
    has_changed: bool,
}

impl PaddockEffect3D {
    /// The effect's name in a vehicle's or a surface's JSON.
    pub(crate) fn effect_name(&self) -> Option<String> {
        let path = self.definition.as_ref()?.get_path().to_string();
        Some(path.rsplit('/').next()?.strip_suffix(".json")?.to_owned())
    }

    pub(crate) fn emit(&mut self, key: u64, emitter: &Emitter, inputs: &[(&str, f32)]) {
        if let Some(running) = &mut self.running {
            running.system.emit(key, emitter, inputs);
            running.is_fed = true;
        }
        self.set_awake(true);
    }

    fn set_awake(&mut self, is_awake: bool) {
        if self.running.as_mut().is_some_and(|it| std::mem::replace(&mut it.is_awake, is_awake) != is_awake) {
            self.base_mut().set_physics_process_internal(is_awake);
            self.base_mut().set_process_internal(is_awake);
        }
    }

    fn start(&mut self) -> Result<(), Fault> {
        let effect = asset::load::<Effect>(&self.definition, "definition")?;
        let (mut instances, mut shown) = (MultiMesh::new_gd(), MultiMeshInstance3D::new_alloc());
        instances.set_transform_format(TransformFormat::TRANSFORM_3D);
        instances.set_use_colors(true);
        instances.set_use_custom_data(true);
        instances.set_mesh(&QuadMesh::new_gd());
        shown.set_multimesh(&instances);
        shown.set_material_override(self.material.as_ref());
        shown.set_cast_shadows_setting(geometry_instance_3d::ShadowCastingSetting::OFF);
        shown.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        shown.set_as_top_level(true);
        shown.hide();
        let system = System::new(&effect, self.base().get_path().hash_u32().into());
        let mut base = self.base_mut();
        base.add_child_ex(&shown).internal(godot::classes::node::InternalMode::BACK).done();
        base.set_physics_process_priority(FOLLOWER_PRIORITY);
        drop(base);
        let buffer = PackedFloat32Array::new();
        self.running = Some(Running {
            system,
            shown,
            instances,
            buffer,
            last_position: None,
            is_awake: false,
            is_fed: false,
            has_changed: false,
        });
        self.set_awake(self.emitting);
        Ok(())
    }

    fn step(&mut self) {
        let Some(dt) = step_length(&self.base()) else { return };
        let mut own = self.emitting.then(|| rigid(self.base().get_global_transform()));
        let camera = self.weather.then(|| self.base().get_viewport()?.get_camera_3d()).flatten();
        let offset = if camera.is_some() { self.base().get_position().convert() } else { Vec3::ZERO };
        own.iter_mut().zip(&camera).for_each(|(own, camera)| own.translation = camera.get_global_position().convert());
        let Some(running) = &mut self.running else { return };
        if let Some(mut own) = own {
            let mut velocity = running.last_position.map_or(Vec3::ZERO, |last| (own.translation - last) / dt);
            if camera.is_some() {
                own.translation = PlacedEffect::weather_centre(own.translation, std::mem::take(&mut velocity)) + offset;
            }
            let inputs: Vec<_> = self.inputs.iter().map(|(name, value)| (name.as_str(), *value)).collect();
            running.system.emit(OWN_KEY, &Emitter::new(own.translation, own.rotation * Vec3::Y, velocity), &inputs);
        }
        let was_idle = own.is_none() && !running.is_fed && running.system.count() == 0;
        running.system.step(dt);
        (running.last_position, running.is_fed, running.has_changed) = (own.map(|own| own.translation), false, true);
        if was_idle {
            running.fill();
            self.set_awake(false);
        }
    }

    fn draw(&mut self) {
        let mut node = self.base().clone();
        let Some(running) = &mut self.running else { return };
        if std::mem::take(&mut running.has_changed) {
            running.fill();
        }
        // A flame stays on its pipe, which is drawn between the last two steps.
        if running.system.effect().space == Space::Local && running.system.count() > 0 {
            running.shown.set_position(node.get_global_transform_interpolated().origin - node.get_global_position());
        }
    }
}

impl Running {
    fn fill(&mut self) {
        let room = self.system.count().next_power_of_two();
        if self.buffer.len() < room * FLOATS {
            self.instances.set_instance_count(room as i32);
            self.buffer.resize(room * FLOATS);
        }
        let (mut min, mut max, mut count) = (Vec3::MAX, Vec3::MIN, 0);
        let all = self.system.segments().map(of_segment).chain(self.system.sprites().map(of_sprite));
        for (slot, (columns, rest, reach)) in self.buffer.as_mut_slice().chunks_exact_mut(FLOATS).zip(all) {
            slot.iter_mut().zip(instance_rows(columns).chain(rest)).for_each(|(slot, number)| *slot = number);
            (min, max, count) = (min.min(columns[3] - reach), max.max(columns[3] + reach), count + 1);
        }
        self.shown.set_visible(count > 0);
        if count > 0 {
            self.instances.set_custom_aabb(Aabb::new(min.convert(), (max - min).convert()));
            self.instances.set_buffer(&self.buffer);
            self.instances.set_visible_instance_count(count);
        }
    }
}

/// The transform's columns, the colour with the custom data, and how far the quad reaches from the last column.
type Instance = ([Vec3; 4], [f32; 8], f32);

fn of_sprite(Sprite { position, stretch, size, rotation, frame, colour, .. }: Sprite) -> Instance {
    let columns = [stretch, Vec3::new(size, rotation, frame as f32), Vec3::ZERO, position];
    (columns, [colour.x, colour.y, colour.z, colour.w, 0.0, 0.0, 0.0, 0.0], size + stretch.length())
}

fn of_segment(Segment { from, to, .. }: Segment) -> Instance {
    let [right, ahead_left, ahead_right] = [from.right, to.left, to.right].map(|corner| corner - from.left);
    // The Compatibility renderer keeps these as half floats.
    let (start, colour) = (from.along.floor(), from.colour);
    let rest = [colour.x, colour.y, colour.z, colour.w, to.colour.w, from.along - start, to.along - start, 0.0];
    ([right, ahead_left, ahead_right, from.left], rest, right.length() + ahead_right.length())
}

#[godot_api]
impl PaddockEffect3D {
    #[func]
    fn set_emitting(&mut self, emitting: bool) {
        self.emitting = emitting;
        self.set_awake(true);
    }

    /// Sets an input of the node's own emitter, such as `speed` or `slip`.
    #[func]
    fn set_input(&mut self, name: String, value: f32) {
        self.inputs.retain(|(known, _)| *known != name);
        self.inputs.push((name, value));
    }

    /// How many particles, or pieces of a mark, are alive.
    #[func]
    fn get_count(&self) -> i64 {
        self.running.as_ref().map_or(0, |running| running.system.count() as i64)
    }
}

#[godot_api]
impl INode3D for PaddockEffect3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::POST_ENTER_TREE if !is_editing() && self.running.is_none() => {
                self.start().unwrap_or_else(|fault| asset::report(&self.to_gd().upcast(), &fault));
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => self.step(),
            Node3DNotification::INTERNAL_PROCESS => self.draw(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        asset::warnings(asset::load::<Effect>(&self.definition, "definition").err())
    }
}
