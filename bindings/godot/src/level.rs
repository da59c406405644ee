//! The root of a level's scene.

use std::cell::OnceCell;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Json, PackedScene};
use godot::prelude::*;
use paddock_formats::level::Level;

use crate::asset::{self, Fault};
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
