//! Paddock's core as Godot nodes, and the importer of its GLBs. The rest of the add-on is in `bindings/godot-addon`.
//!
//! The nodes work from Godot's internal notifications, and override no `_ready` or `_physics_process`. A user's script
//! on one would replace those. They set themselves up on `POST_ENTER_TREE`, after their children and before that script.

#![allow(unreachable_pub, reason = "the `godot` crate's macros make a `pub` accessor for each property")]

mod asset;
mod audio;
mod convert;
mod driver;
mod effect;
mod import;
mod level;
mod race;
mod rider;
mod time_trial;
mod tree;
mod vehicle;

use godot::prelude::*;

/// Physics priorities. Users' scripts and the race give their input at 0, before the vehicles take it.
const VEHICLE_PRIORITY: i32 = 1;
const FOLLOWER_PRIORITY: i32 = 2;

struct Paddock;

// SAFETY: the only other thread that calls in is the audio thread, for a playback that nothing else holds.
#[gdextension]
unsafe impl ExtensionLibrary for Paddock {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            import::register();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            import::unregister();
        }
    }
}
