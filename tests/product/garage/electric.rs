//! A motor, and its battery.

use glam::Vec3;
use paddock_formats::Out;
use paddock_sim::{DriveInput, STEP, Transform};

use super::{Ride, throttle};
use crate::support::{Sandbox, run};

fn electric(motor: &str) -> Ride {
    let project = Sandbox::new();
    let keys = format!("battery: {{ start: 50% }}\nmotion: {{ wheeled: {{ electric: {{ {motor} }} }} }}");
    project.write("recipes/it.yaml", format!("extends: builtin:hatchback\nlet: {{ fuel: electric }}\n{keys}"));
    run(project.paddock().arg("map"));
    let vehicle = Out::open(project.dir().join("out")).unwrap().load("it").unwrap();
    let mut ride = Ride::new(vehicle, Transform::upright(Vec3::ZERO, 0.0), Default::default(), STEP);
    ride.world.set_player(ride.driver, paddock_sim::HOST, None).unwrap();
    ride
}

#[test]
fn a_motor_has_no_idle_or_gears_and_gives_back_some_of_what_it_took() {
    let (mut ride, mut freewheeling) = (electric(""), electric("regeneration: 0 Nm"));
    let joules = |ride: &Ride| ride.mount().condition().fuel * 3.6e9;
    ride.hold(1.0, DriveInput::default());
    assert!(ride.mount().telemetry().rpm < 1.0);
    let (full, speed) = (joules(&ride), ride.hold(8.0, throttle(false)));
    let (drawn, kinetic) = (full - joules(&ride), 0.5 * 1350.0 * speed * speed);
    assert!(ride.mount().telemetry().gear == 1 && speed > 22.0, "{speed}");
    assert!((1.15..1.9).contains(&(drawn / kinetic)), "{drawn} J for {kinetic} J");

    let (low, left) = (joules(&ride), ride.hold(30.0, DriveInput::default()));
    assert!(
        left < 0.5 && (0.35..0.75).contains(&((joules(&ride) - low) / drawn)),
        "{} of {drawn} J",
        joules(&ride) - low
    );
    freewheeling.hold(8.0, throttle(false));
    let low = joules(&freewheeling);
    assert!(freewheeling.hold(30.0, DriveInput::default()) > 10.0 && joules(&freewheeling) <= low);
}
