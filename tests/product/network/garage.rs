//! Two players in the garage, on a poor link.

use glam::{Vec3, vec3};
use paddock_net::{Departure, Error, SimulatedNetwork};
use paddock_sim::{Command, Condition, DriveInput, Event, HOST, MountId, Refusal, Request, Transform, World};

use super::{Demo, POOR_LINK, own, play};

/// Players start within reach of the vehicle `name`, or the first in it.
fn garage(name: &str, seated: bool) -> Demo {
    let mut demo = Demo::new(false, 3);
    demo.level.race = None;
    let placed = &demo.level.vehicles[name];
    demo.level.player.position = Transform::upright(placed.position, placed.heading).point(vec3(1.8, 0.0, 0.6));
    demo.level.player.heading = placed.heading - std::f32::consts::FRAC_PI_2;
    demo.level.player.seated_in = seated.then(|| name.to_owned());
    demo
}

/// That with two players.
fn beside(name: &str, seated: bool) -> (SimulatedNetwork, MountId) {
    let demo = garage(name, seated);
    let mut network = demo.serve(1);
    (0..2).for_each(|_| demo.join(&mut network, POOR_LINK));
    play(&mut network, 0.5, |_, _| {});
    let id = network.server.world().mount_named(name).unwrap().id();
    (network, id)
}

fn ask(network: &mut SimulatedNetwork, player: usize, request: Request) -> Result<(), Refusal> {
    let it = &mut network.participants[player];
    let answer = it.client.request(&mut it.world, request);
    play(network, 0.8, |_, _| {});
    answer
}

/// The server's, and then each player's.
fn worlds(network: &SimulatedNetwork) -> [&World; 3] {
    [network.server.world(), &network.participants[0].world, &network.participants[1].world]
}

#[track_caller]
fn all_see(network: &SimulatedNetwork, name: &str, holds: impl Fn(&Condition) -> bool) {
    let conditions = worlds(network).map(|world| world.mount_named(name).unwrap().condition());
    assert!(conditions.into_iter().all(holds), "{conditions:#?}");
}

#[test]
fn what_one_player_does_to_a_vehicle_holds_for_the_other() {
    let (mut network, bike) = beside("motorbike", false);
    let tend = |network: &mut SimulatedNetwork, player, command| ask(network, player, Request::Tend(bike, command));
    for command in [Command::Paint(Some([1, 2, 3])), Command::Refuel, Command::Store(0), Command::Lights, Command::Lock]
    {
        assert_eq!(tend(&mut network, 0, command), Ok(()), "{command:?}");
    }
    all_see(&network, "motorbike", |it| {
        it.paint == Some([1, 2, 3])
            && it.fuel > 0.0119
            && it.store["fuel_can"] == 1
            && it.lights
            && it.locked_by == Some(HOST)
    });
    assert_eq!(ask(&mut network, 1, Request::Mount(bike.seat(0))), Err(Refusal::Locked));
    assert_eq!(tend(&mut network, 1, Command::Take(0)), Err(Refusal::Locked));
    assert_eq!(tend(&mut network, 1, Command::Unlock), Err(Refusal::NotYourLock));
    assert_eq!(tend(&mut network, 0, Command::Unlock), Ok(()));

    // Both reach for the one can at once, and each is allowed it as far as they can tell.
    for it in &mut network.participants {
        assert_eq!(it.client.request(&mut it.world, Request::Tend(bike, Command::Take(0))), Ok(()));
    }
    let mut refused = 0;
    play(&mut network, 1.0, |_, it| {
        refused += it
            .world
            .events()
            .iter()
            .filter(|it| matches!(it, Event::Refused { reason: Refusal::NoneLeft, .. }))
            .count();
    });
    let cans = |world: &World| world.packs().values().filter_map(|pack| pack.get("fuel_can")).sum::<u32>();
    assert_eq!((refused, worlds(&network).map(cans)), (1, [3; 3]));

    assert_eq!(tend(&mut network, 1, Command::PickUp), Ok(()));
    assert!(worlds(&network).iter().all(|world| world.mount(bike).is_none()));
    let point = own(&network.participants[1]).state().transform.translation + Vec3::X * 4.0;
    assert_eq!(tend(&mut network, 0, Command::Place(point, 0.0)), Err(Refusal::NoVehicle));
    let on_the_first = own(&network.participants[0]).state().transform.translation;
    assert_eq!(tend(&mut network, 1, Command::Place(on_the_first, 0.0)), Err(Refusal::InTheWay));
    assert_eq!(tend(&mut network, 1, Command::Place(point, 0.0)), Ok(()));
    for world in worlds(&network) {
        assert!(world.mount(bike).unwrap().transform().translation.distance(point) < 0.05);
    }
}

#[test]
fn a_guest_who_leaves_takes_no_vehicle_away_and_locks_the_host_out_of_none() {
    for command in [Command::PickUp, Command::Lock] {
        let (mut network, bike) = beside("motorbike", false);
        assert_eq!(ask(&mut network, 1, Request::Tend(bike, command)), Ok(()));
        assert!(ask(&mut network, 0, Request::Tend(bike, Command::Unlock)).is_err());
        network.server.disconnect(1, Departure::Quit);
        play(&mut network, 1.0, |_, _| {});
        let unlocked = ask(&mut network, 0, Request::Tend(bike, Command::Unlock));
        assert_eq!(unlocked, if command == Command::Lock { Ok(()) } else { Err(Refusal::NoNeed) });
        assert_eq!(ask(&mut network, 0, Request::Mount(bike.seat(0))), Ok(()));
    }
}

#[test]
fn a_guest_who_rejoins_at_once_still_has_their_seat_or_what_they_carry() {
    for carries in [true, false] {
        let (mut network, bike) = beside("motorbike", false);
        assert_eq!(ask(&mut network, 1, Request::Tend(bike, Command::Store(0))), Ok(()));
        let request = if carries { Request::Tend(bike, Command::PickUp) } else { Request::Mount(bike.seat(0)) };
        assert_eq!(ask(&mut network, 1, request), Ok(()));
        let (profile, demo) = (network.participants[1].profile.clone(), garage("motorbike", false));
        let (world, player) = World::from_level(&super::OUT, &demo.level, &demo.collision, paddock_sim::STEP).unwrap();
        let pack = |it: &paddock_net::Participant| it.world.packs()[&own(it).player().unwrap()].clone();
        let before = pack(&network.participants[1]);
        network.connect_as(profile, world, player, POOR_LINK);
        play(&mut network, 3.0, |_, _| {});
        let [host, old, new] = &network.participants[..] else { panic!() };
        assert!(matches!(old.ended, Some(Error::Replaced)) && new.ended.is_none());
        assert_eq!((new.client.number(), host.client.others().count(), pack(new)), (Some(2), 1, before));
        assert_eq!(new.world.carried_by(new.player).count(), usize::from(carries));
        assert_eq!(own(new).seat(), (!carries).then(|| bike.seat(0)));
    }
}

#[test]
fn each_new_vehicle_is_predicted_exactly_and_shown_to_its_passenger_or_onlooker() {
    for name in ["motorbike", "bicycle", "hover_bike", "gyrocopter"] {
        let (mut network, id) = beside(name, true);
        let (start, mut worst) = (network.server.world().mount(id).unwrap().transform().translation, 0_f32);
        play(&mut network, 7.0, |player, it| {
            let lifts_off = it.world.tick() % 240 > 30;
            let _ =
                it.world.drive(it.player, DriveInput { throttle: 1.0, handbrake: lifts_off, ..DriveInput::default() });
            worst = worst.max(it.client.correction().filter(|_| player == 0).unwrap_or_default());
        });
        let [true_one, _, shown] = worlds(&network).map(|world| world.mount(id).unwrap());
        let (there, seen) = (true_one.transform().translation, shown.transform().translation);
        assert!(there.distance(start) > 25.0 && worst < 0.05, "`{name}` went to {there}, corrected by {worst} m");
        assert!(seen.distance(there) < 0.5 * true_one.velocity().length(), "`{name}` is at {there}, seen at {seen}");
        assert_eq!(
            shown.telemetry().motors.iter().filter(|share| **share > 0.5).count(),
            2 * usize::from(name == "gyrocopter")
        );
        assert!((shown.condition().fuel - true_one.condition().fuel).abs() < 2e-5);
    }
}

#[test]
fn a_car_stands_on_a_moving_lift_for_its_driver_and_for_its_passenger() {
    let (mut network, car) = beside("yard_car", true);
    let platform = network.server.world().lifts()[0].transform();
    network
        .server
        .world_mut()
        .place_mount(car, Transform { translation: platform.translation + Vec3::Y * 0.06, ..platform });
    play(&mut network, 1.5, |_, _| {});
    let it = &mut network.participants[0];
    assert_eq!(it.client.request(&mut it.world, Request::Lift { lift: 0, floor: 2 }), Ok(()));
    play(&mut network, 8.0, |player, it| {
        let over =
            it.world.mount(car).unwrap().transform().translation.y - it.world.lifts()[0].transform().translation.y;
        assert!((0.03..0.09).contains(&over), "player {player} sees it {over} m over the platform");
    });
    assert!(
        worlds(&network).iter().all(|world| world.lifts()[0].transform().translation.y == platform.translation.y + 8.0)
    );
}

#[test]
fn a_friend_who_has_the_code_may_use_a_locked_vehicle_and_nobody_is_sent_it() {
    let (mut network, safari) = beside("safari", false);
    let tend = |network: &mut SimulatedNetwork, player, command| ask(network, player, Request::Tend(safari, command));
    assert_eq!(tend(&mut network, 0, Command::Lock), Ok(()));
    assert_eq!(tend(&mut network, 1, Command::EnterCode(1234)), Err(Refusal::Locked), "it has no code yet");
    assert_eq!(tend(&mut network, 1, Command::SetCode(Some(1))), Err(Refusal::NotYourLock));
    assert_eq!(tend(&mut network, 0, Command::SetCode(Some(1234))), Ok(()));
    let codes = worlds(&network).map(|world| world.mount(safari).unwrap().condition().keypad.as_ref().unwrap().code);
    assert_eq!(codes, [1234, 0, 0]);

    // Only the server can tell that a code is wrong, and it then takes no other for a while.
    for code in [4321, 1234] {
        assert_eq!(tend(&mut network, 1, Command::EnterCode(code)), Ok(()));
        assert_eq!(tend(&mut network, 1, Command::Store(0)), Err(Refusal::Locked));
    }
    assert_eq!(tend(&mut network, 1, Command::EnterCode(1234)), Ok(()));
    assert_eq!(tend(&mut network, 1, Command::Store(0)), Ok(()));
    for command in [Command::PickUp, Command::Paint(None)] {
        assert_eq!(tend(&mut network, 1, command), Err(Refusal::Locked));
    }
    assert_eq!(tend(&mut network, 1, Command::Unlock), Err(Refusal::NotYourLock));
    assert_eq!(tend(&mut network, 0, Command::SetCode(Some(9))), Ok(()));
    assert_eq!(ask(&mut network, 1, Request::Mount(safari.seat(0))), Err(Refusal::Locked));
    assert_eq!(tend(&mut network, 1, Command::EnterCode(9)), Ok(()));
    assert_eq!(ask(&mut network, 1, Request::Mount(safari.seat(0))), Ok(()));
    play(&mut network, 2.0, |_, _| {});
    assert!(network.server.world().mount(safari).unwrap().occupant(0).is_some());
}
