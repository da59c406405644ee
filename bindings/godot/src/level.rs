//! The root of a level's scene.

use std::cell::OnceCell;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Json, PackedScene, PhysicsRayQueryParameters3D, StaticBody3D};
use godot::prelude::*;
use paddock_formats::level::Level;
use paddock_vehicle::Acoustics;

use crate::asset::{self, Fault};
use crate::convert::Convert;
use crate::import::MARK;
use crate::race::PaddockRace3D;
use crate::tree::{alive, is_editing};
use crate::vehicle::PaddockVehicle3D;

/// A level. It gives the grip of the surfaces under it and the depth of its water, and says how the player starts.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub(crate) struct PaddockLevel3D {
    /// A level's file, from `res://paddock/map`.
    #[export]
    definition: Option<Gd<Json>>,
    /// The instance of the level's GLB.
    #[export]
    #[var(get = get_model)]
    model: Option<Gd<Node3D>>,
    /// Its race, if it has a track.
    #[export]
    #[var(get = get_race)]
    race: Option<Gd<PaddockRace3D>>,
    /// Where the player stands at the start, facing +Z.
    #[export_group(name = "Player", prefix = "player_")]
    #[export]
    #[var(get = get_player_start)]
    player_start: Option<Gd<Node3D>>,
    /// The vehicle that the player starts in, if any.
    #[export]
    #[var(get = get_player_vehicle)]
    player_vehicle: Option<Gd<PaddockVehicle3D>>,
    /// The scene of the player's character, whose root is a [PaddockRider3D].
    #[export]
    player_rig: Option<Gd<PackedScene>>,
    level: OnceCell<Result<Level, Fault>>,
    base: Base<Node3D>,
}

impl PaddockLevel3D {
    pub(crate) fn level(&self) -> Result<&Level, &Fault> {
        self.level.get_or_init(|| asset::load(&self.definition, "definition")).as_ref()
    }

    fn faults_of_nodes(&self) -> impl Iterator<Item = Fault> {
        let model = alive(&self.model).and_then(|model| {
            let path = model.get_scene_file_path();
            let unmarked = format!("{path} was imported without Paddock. Reimport it in the FileSystem dock.");
            if model.has_meta(MARK) { asset::staleness(&model.upcast()) } else { Some(unmarked) }
        });
        model.into_iter().chain(asset::scaling(&self.base()))
    }
}

#[godot_api]
impl PaddockLevel3D {
    /// What the static bodies on the layers `mask` do to the sound at a point: `reverb` is the level of the
    /// reverberation, as a multiple of the direct sound's, `decay` the seconds in which it falls 60 dB, and `outdoors`
    /// the share of the wind that is heard. Call it in a physics step.
    #[func]
    fn get_acoustics(&self, at: Vector3, mask: u32) -> VarDictionary {
        let mut space = self.base().get_world_3d().and_then(|world| world.get_direct_space_state());
        let mut query = PhysicsRayQueryParameters3D::new_gd();
        query.set_from(at);
        query.set_collision_mask(mask);
        let acoustics = Acoustics::from_hits(Acoustics::RAYS.map(|ray| {
            let way: Vector3 = (ray * Acoustics::REACH).convert();
            query.set_to(at + way);
            let hit = space.as_mut()?.intersect_ray(&query);
            hit.get("collider")?.try_to::<Gd<StaticBody3D>>().ok()?;
            Some(hit.get("position")?.try_to::<Vector3>().ok()?.distance_to(at))
        }));
        vdict! { "reverb" => acoustics.reverb, "decay" => acoustics.decay, "outdoors" => acoustics.outdoors }
    }

    #[func]
    fn get_model(&self) -> Option<Gd<Node3D>> {
        alive(&self.model)
    }

    #[func]
    fn get_race(&self) -> Option<Gd<PaddockRace3D>> {
        alive(&self.race)
    }

    #[func]
    fn get_player_start(&self) -> Option<Gd<Node3D>> {
        alive(&self.player_start)
    }

    #[func]
    fn get_player_vehicle(&self) -> Option<Gd<PaddockVehicle3D>> {
        alive(&self.player_vehicle)
    }
}

#[godot_api]
impl INode3D for PaddockLevel3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::READY && !is_editing() {
            let fault = self.level().err().cloned().or_else(|| self.faults_of_nodes().next());
            fault.into_iter().for_each(|fault| asset::report(&self.to_gd().upcast(), &fault));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        asset::warnings(
            asset::load::<Level>(&self.definition, "definition").err().into_iter().chain(self.faults_of_nodes()),
        )
    }
}
