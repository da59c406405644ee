//! The settings of an AI driver.

use godot::prelude::*;
use paddock_formats::level::{Line, USUAL_PACE};

use crate::asset;
use crate::vehicle::PaddockVehicle3D;

/// The racing driver. Add it to a [PaddockVehicle3D] that is in a [PaddockRace3D], and it drives that vehicle.
///
/// It plans its lap when the race starts or restarts, so changes take effect then.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub(crate) struct PaddockDriver {
    /// The share of the tyres' grip that it dares to use.
    #[export(range = (0.1, 1.0, 0.01))]
    #[init(val = USUAL_PACE)]
    pace: f32,
    /// Whether it follows the racing line. If not, it keeps to the middle of the road.
    #[export]
    #[init(val = true)]
    racing_line: bool,
    base: Base<Node>,
}

impl PaddockDriver {
    pub(crate) fn settings(&self) -> (Line, f32) {
        (if self.racing_line { Line::Racing } else { Line::Centre }, self.pace)
    }
}

#[godot_api]
impl INode for PaddockDriver {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_placed = self.base().get_parent().is_some_and(|parent| parent.try_cast::<PaddockVehicle3D>().is_ok());
        asset::warnings((!is_placed).then(|| "It must be a child of the PaddockVehicle3D that it drives.".to_owned()))
    }
}
