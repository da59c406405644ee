//! What any vehicle may have, the hover bike on long frames, and saves. The scripts in `tests/play/garage` do the rest.

mod electric;
mod hover;
mod instruments;
mod lift;
mod saves;
mod traits;

use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec3, vec3};
use paddock_formats::Out;
use paddock_formats::collision::{Collision, Shape, Solid};
use paddock_formats::vehicle::{Role, Vehicle};
use paddock_sim::{DriveInput, Mount, RiderId, Transform, World};

fn vehicle(name: &str) -> Vehicle {
    static OUT: LazyLock<Out> = LazyLock::new(|| Out::open(crate::support::demo()).unwrap());
    OUT.load(name).unwrap()
}

fn block(centre: Vec3, size: Vec3) -> Solid {
    Solid { shape: Shape::Box { centre, size, rotation: Quat::IDENTITY }, surface: 0 }
}

/// One vehicle with its driver, on level ground with whatever `scenery` adds.
struct Ride {
    world: World,
    driver: RiderId,
}

impl Ride {
    fn new(vehicle: Vehicle, at: Transform, mut scenery: Collision, dt: f32) -> Self {
        scenery.surfaces = vec!["ground".to_owned()];
        scenery.solids.push(block(Vec3::NEG_Y, vec3(4000.0, 2.0, 4000.0)));
        let mut world = World::new(dt, &scenery, &Default::default());
        let seat = vehicle.seats.values().position(|seat| seat.role == Role::Driver).unwrap();
        let mount = world.add_mount("it", "it", Arc::new(vehicle), at);
        let driver = world.add_rider("driver", "mannequin", vec3(-50.0, 0.0, -50.0), 0.0);
        world.seat_at_once(driver, mount.seat(seat)).unwrap();
        Self { world, driver }
    }

    fn mount(&self) -> &Mount {
        self.world.mounts().next().unwrap()
    }

    /// Returns its forward speed at the end.
    fn hold(&mut self, seconds: f32, input: DriveInput) -> f32 {
        self.world.drive(self.driver, input).unwrap();
        (0..(seconds / self.world.dt()).round() as usize).for_each(|_| self.world.step());
        self.mount().telemetry().speed
    }
}

fn throttle(turbo: bool) -> DriveInput {
    DriveInput { throttle: 1.0, turbo, ..DriveInput::default() }
}
