//! The demo's race, through a link with a 150 ms round trip, 30 ms of jitter and 5% loss.

use paddock_net::SimulatedNetwork;
use paddock_sim::{DriveInput, Phase, Request, STEP, World};

use super::{Demo, POOR_LINK, autopilot, own, play};

fn results(world: &World) -> Vec<(String, Vec<f32>, Option<f32>)> {
    let standings = world.race().unwrap().standings().iter();
    standings.map(|it| (it.name.clone(), it.lap_times.clone(), it.finish_time)).collect()
}

fn ask(network: &mut SimulatedNetwork, place: usize, request: Request) {
    let asker = &mut network.participants[place];
    asker.client.request(&mut asker.world, request).unwrap();
}

#[test]
fn a_lap_with_a_passenger_is_predicted_closely_and_all_agree_on_the_result() {
    let demo = Demo::new(true, 1);
    let mut network = demo.serve(1);
    (0..2).for_each(|_| demo.join(&mut network, POOR_LINK));
    play(&mut network, 1.0, |_, _| {});

    let driver = &mut network.participants[0];
    driver.world.drive(driver.player, DriveInput { throttle: 1.0, steer: 1.0, ..DriveInput::default() }).unwrap();
    let before = driver.world.mount_named("car").unwrap().telemetry().clone();
    driver.client.step(&mut driver.world);
    let after = driver.world.mount_named("car").unwrap().telemetry();
    assert!(
        after.throttle == 1.0 && after.steer > before.steer && after.speed > before.speed,
        "it answers in one step"
    );

    ask(&mut network, 0, Request::Race);
    play(&mut network, 1.0, |_, it| drop(it.world.drive(it.player, DriveInput::default())));
    let (mut corrections, seat) = (Vec::new(), own(&network.participants[1]).seat());
    let (bytes, started) = (network.participants[0].bytes_received, network.server.world().time());
    let is_over = |world: &World| results(world).iter().filter(|(.., finish)| finish.is_some()).count() == 5;
    while !is_over(network.server.world()) {
        assert!(network.server.world().time() < 200.0, "{:?}", results(network.server.world()));
        network.step(|place, it| {
            autopilot::drive(&mut it.world, it.player, 0.0);
            corrections.extend(it.client.correction().filter(|metres| place == 0 && *metres > 0.0));
            assert!(place != 1 || own(it).seat() == seat);
            for rider in it.world.riders().filter(|rider| rider.name().starts_with("player")) {
                let (mount, seat) = it.world.seat(rider.seat().unwrap()).unwrap();
                assert_eq!((rider.phase(), rider.state().transform), (Phase::Seated, mount.hips(seat)));
            }
        });
        if network.participants.len() == 2 && network.server.world().time() > started + 30.0 {
            let (world, player) = World::from_level(&super::OUT, &demo.level, &demo.collision, STEP).unwrap();
            network.connect(world, player, POOR_LINK);
        }
    }
    let rate = (network.participants[0].bytes_received - bytes) as f64 / (network.server.world().time() - started);
    let large = corrections.iter().filter(|metres| **metres >= 0.25).count();
    let worst = corrections.iter().copied().fold(0.0, f32::max);
    println!("{} corrections, {large} of 25 cm or more, the worst {worst} m; {rate:.0} B/s", corrections.len());
    assert!(large * 100 <= corrections.len() && rate < 20_000.0);

    play(&mut network, 1.0, |_, _| {});
    for participant in &network.participants {
        assert_eq!(results(&participant.world), results(network.server.world()));
    }
}

#[test]
fn a_second_driver_joins_the_grid_waits_for_the_start_and_sees_a_rival_where_it_is() {
    let demo = Demo::new(true, 1);
    let mut network = demo.serve(2);
    (0..2).for_each(|_| demo.join(&mut network, POOR_LINK));
    ask(&mut network, 1, Request::Dismount);
    play(&mut network, 2.0, |_, _| {});
    let seat = network.server.world().mount_named("garage_car").unwrap().seat_named("driver").unwrap();
    for waypoint in [glam::vec3(0.0, 0.0, 3.0), glam::vec3(17.5, 0.0, 3.0), glam::vec3(17.5, 0.0, 8.0)] {
        play(&mut network, 6.0, |_, it| {
            let direction = waypoint - own(it).state().transform.translation;
            let _ = it.world.walk(it.player, paddock_sim::WalkInput { direction, run: true, ..Default::default() });
        });
    }
    ask(&mut network, 1, Request::Mount(seat));
    play(&mut network, 2.0, |_, _| {});
    ask(&mut network, 0, Request::Race);
    play(&mut network, 1.0, |_, _| {});
    ask(&mut network, 1, Request::Race);
    play(&mut network, 1.0, |_, _| {});

    let place_of = |world: &World, name: &str| world.mount_named(name).unwrap().transform().translation;
    let slot = place_of(network.server.world(), "garage_car");
    assert!(slot.distance(place_of(network.server.world(), "white")) < 15.0);
    let (mut truth, mut errors) = (Vec::new(), Vec::new());
    for _ in 0..900 {
        let world = network.server.world();
        if world.race().unwrap().countdown().is_some() {
            assert!(place_of(world, "garage_car").distance(slot) < 0.1);
        }
        truth.push((world.tick(), place_of(world, "white"), world.mount_named("white").unwrap().velocity().length()));
        network.step(|place, it| {
            autopilot::drive(&mut it.world, it.player, 0.0);
            let [rival, own] = ["white", "garage_car"].map(|name| place_of(&it.world, name));
            errors.extend((place == 1 && rival.distance(own) < 40.0).then_some((it.world.tick(), rival)));
        });
    }
    let at_speed = errors.iter().filter_map(|(tick, seen)| {
        truth.iter().find(|(then, _, speed)| then == tick && *speed > 15.0).map(|(_, truth, _)| truth.distance(*seen))
    });
    let at_speed: Vec<f32> = at_speed.collect();
    let worst = at_speed.iter().copied().fold(0.0, f32::max);
    assert!(at_speed.len() > 100 && worst < 1.5, "over {} steps, a rival was up to {worst} m out", at_speed.len());
    for participant in &network.participants {
        let names: Vec<_> = results(&participant.world).into_iter().map(|(name, ..)| name).collect();
        assert!(names.len() == 6 && names.contains(&"garage_car".to_owned()), "{names:?}");
    }
}

#[test]
fn names_are_in_everyones_standings_and_two_alike_are_told_apart() {
    let demo = Demo::new(true, 3);
    let mut network = demo.serve(1);
    for key in [1, 2] {
        let (world, player) = World::from_level(&super::OUT, &demo.level, &demo.collision, STEP).unwrap();
        let profile = paddock_net::Profile { key: [key; 32], name: "Zoë".parse().ok() };
        let place = network.connect_as(profile, world, player, POOR_LINK);
        super::wait(&mut network, |network| network.participants[place].world.tick() > 0);
    }
    let first = &mut network.participants[0];
    first.client.request(&mut first.world, Request::Race).unwrap();
    play(&mut network, 9.0, |_, it| {
        let _ = it.world.drive(it.player, DriveInput { throttle: 0.6, ..Default::default() });
    });
    for world in network.participants.iter().map(|it| &it.world).chain([network.server.world()]) {
        let drivers: Vec<_> = world.race().unwrap().report().cars.into_iter().filter_map(|car| car.driver).collect();
        let mut names: Vec<_> = world.riders().filter_map(|rider| rider.nickname()).collect();
        names.sort_unstable();
        assert_eq!((drivers, names), (vec!["Zoë".to_owned()], vec!["Zoë", "Zoë (2)"]));
    }
}

#[test]
fn where_the_player_starts_on_pole_each_friend_gets_a_car_which_leaves_with_them() {
    let mut demo = Demo::new(true, 1);
    let pole = super::OUT.load::<paddock_formats::track::Track>("circuit").unwrap().grid[0];
    (demo.level.vehicles["car"].position, demo.level.vehicles["car"].heading) = (pole.position, pole.heading);
    let mut network = demo.serve(3);
    let standing = network.server.world().mounts().count();
    (0..3).for_each(|_| demo.join(&mut network, POOR_LINK));
    play(&mut network, 1.0, |_, _| {});
    let car_of = |it: &paddock_net::Participant| {
        it.world.mount(it.world.mount_driven_by(it.player).unwrap()).unwrap().name().to_owned()
    };
    assert_eq!(network.participants.iter().map(car_of).collect::<Vec<_>>(), ["car", "car_2", "car_3"]);

    ask(&mut network, 1, Request::Race);
    play(&mut network, 14.0, |_, it| autopilot::drive(&mut it.world, it.player, 0.0));
    for participant in &network.participants {
        let (world, names) = (&participant.world, results(&participant.world));
        assert!(["car", "car_2", "car_3"].iter().all(|car| names.iter().any(|(name, ..)| name == car)), "{names:?}");
        assert!(
            world.mount_named("car_3").unwrap().velocity().length() > 10.0 && world.mounts().count() == standing + 2
        );
    }
    let peer = (0..8).find(|peer| network.server.rider(*peer).is_some_and(|it| it.name().ends_with('3'))).unwrap();
    network.server.disconnect(peer, paddock_net::Departure::Quit);
    play(&mut network, 1.0, |_, _| {});
    assert_eq!(network.participants[0].world.mounts().count(), standing + 1);
}

#[test]
fn a_car_that_is_rammed_gives_way_on_the_client_as_it_does_on_the_server() {
    let mut demo = Demo::new(true, 1);
    demo.level.race.as_mut().unwrap().racers.clear();
    let grid = super::OUT.load::<paddock_formats::track::Track>("circuit").unwrap().grid;
    for (name, slot) in [("car", grid[6]), ("garage_car", grid[0])] {
        (demo.level.vehicles[name].position, demo.level.vehicles[name].heading) = (slot.position, slot.heading);
    }
    let mut network = demo.serve(4);
    demo.join(&mut network, POOR_LINK);
    play(&mut network, 1.0, |_, _| {});
    let mut worst = 0.0_f32;
    for (seconds, throttle, brake) in [(4.5, 1.0, 0.0), (1.0, 0.0, 1.0), (8.0, 0.0, 0.0)] {
        play(&mut network, seconds, |_, it| {
            let _ = it.world.drive(it.player, DriveInput { throttle, brake, ..DriveInput::default() });
            worst = worst.max(it.client.correction().unwrap_or_default());
        });
    }
    let [there, here] = [network.server.world(), &network.participants[0].world]
        .map(|world| world.mount_named("garage_car").unwrap().transform().translation);
    assert!(there.distance(grid[0].position) > 2.0 && there.distance(here) < 0.1, "{there} and {here}");
    assert!(worst < 0.25, "the driver was moved by {worst} m");
}
