//! The server owns the seats.

use glam::{Vec3, vec3};
use paddock_net::{Departure, Error, Link, MOST_PLAYERS};
use paddock_sim::{DriveInput, Event, Phase, Refusal, Request, WalkInput};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{POOR_LINK, first_mount, own, play, wait, yard};

/// The second player starts 1.2 m nearer the driver's door.
const BY_THE_DOOR: Vec3 = vec3(3.2, 0.0, 0.0);

#[test]
fn of_two_who_ask_for_one_seat_on_one_tick_one_sits_and_the_other_is_told_why() {
    let mut wins = [0; 2];
    for seed in 0..1000 {
        let mut random = Pcg32::seed_from_u64(seed);
        let links = [(); 2].map(|()| {
            let round_trip = random.random_range(0.0..0.3);
            Link {
                round_trip,
                jitter: random.random_range(0.0..=round_trip / 4.0),
                loss: random.random_range(0.0..0.1),
            }
        });
        let mut network = yard("car", BY_THE_DOOR, false, &links, seed);
        let seat = first_mount(network.server.world()).seat_named("driver").unwrap();
        let tick = network.server.world().tick() + random.random_range(45..55);
        let (mut asked, mut heard) = ([0; 2], [Vec::new(), Vec::new()]);
        play(&mut network, 3.5, |place, it| {
            let events = it.world.events().iter();
            heard[place].extend(events.filter(|event| !matches!(event, Event::Door { .. })).cloned());
            if it.world.tick() == tick {
                assert_eq!(it.client.request(&mut it.world, Request::Mount(seat)), Ok(()), "seed {seed}");
                assert_eq!(own(it).phase(), Phase::Entering);
                asked[place] += 1;
            }
        });
        assert_eq!(asked, [1, 1], "seed {seed}");

        let phases = [0, 1].map(|peer| network.server.rider(peer).unwrap().phase());
        let winner = phases.iter().position(|phase| *phase == Phase::Seated).unwrap();
        let (won, lost) = (&network.participants[winner], &network.participants[1 - winner]);
        assert_eq!(
            [phases[1 - winner], own(lost).phase(), own(won).phase()],
            [Phase::OnFoot, Phase::OnFoot, Phase::Seated]
        );
        assert_eq!(heard[winner], [Event::Seated { rider: won.player, seat }], "seed {seed}");
        let (_, other) = lost.client.others().next().unwrap();
        let told =
            [Event::Refused { rider: lost.player, reason: Refusal::Taken }, Event::Seated { rider: other, seat }];
        assert!(
            heard[1 - winner].len() == 2 && told.iter().all(|it| heard[1 - winner].contains(it)),
            "seed {seed}: {heard:?}"
        );
        assert_eq!(first_mount(&lost.world).occupant(seat.index), Some(other));
        let truth = network.server.rider(1 - winner as u64).unwrap().state().transform.translation;
        assert!(own(lost).state().transform.translation.distance(truth) < 0.01, "seed {seed}");
        wins[winner] += 1;
    }
    assert!(wins.iter().all(|wins| *wins > 400), "neither is favoured: {wins:?}");
}

#[test]
fn walking_getting_in_changing_seats_and_getting_out_need_no_correction() {
    let mut network = yard("car", vec3(6.0, 0.0, 0.0), false, &[Link { loss: 0.0, ..POOR_LINK }], 1);
    let seat = first_mount(network.server.world()).seat_named("driver").unwrap();
    play(&mut network, 2.0, |_, _| {});
    let (mut step, mut worst, mut phases) = (0, 0.0_f32, vec![]);
    play(&mut network, 9.0, |_, it| {
        step += 1;
        let direction = if step < 90 { Vec3::NEG_X } else { Vec3::ZERO };
        let _ = it.world.walk(it.player, WalkInput { direction, jump: step == 10, ..WalkInput::default() });
        let requests = [(120, Request::Mount(seat)), (240, Request::Shuffle), (360, Request::Dismount)];
        for (_, request) in requests.into_iter().filter(|(due, _)| *due == step) {
            it.client.request(&mut it.world, request).unwrap();
        }
        worst = worst.max(it.client.correction().unwrap_or_default());
        phases.push(own(it).phase().name());
    });
    phases.dedup();
    assert_eq!(phases, ["on_foot", "entering", "seated", "shuffling", "seated", "leaving", "on_foot"]);
    assert!(worst < 0.01, "{worst} m");
}

#[test]
fn a_client_that_lies_about_its_place_gets_no_seat_and_drives_nothing() {
    let mut network = yard("car", vec3(30.0, 0.0, 0.0), false, &[POOR_LINK], 2);
    let seat = first_mount(network.server.world()).seat_named("driver").unwrap();
    let liar = &mut network.participants[0];
    liar.world.place_rider(liar.player, BY_THE_DOOR, 0.0).unwrap();
    liar.client.request(&mut liar.world, Request::Mount(seat)).unwrap();
    let refused = Event::Refused { rider: liar.player, reason: Refusal::OutOfReach };
    wait(&mut network, |network| network.participants[0].world.events().contains(&refused));
    assert_eq!(first_mount(network.server.world()).occupant(seat.index), None);

    let mut network = yard("car", BY_THE_DOOR, true, &[POOR_LINK; 2], 2);
    play(&mut network, 2.0, |place, it| {
        if place == 1 {
            it.world.remove_rider(it.client.others().next().map_or(it.player, |(_, other)| other));
            it.world.place_rider(it.player, BY_THE_DOOR, 0.0).unwrap();
            it.world.seat_at_once(it.player, seat).unwrap();
            it.world.drive(it.player, DriveInput { throttle: 1.0, ..DriveInput::default() }).unwrap();
        }
    });
    let car = first_mount(network.server.world());
    assert!(car.input().unwrap().throttle == 0.0 && car.velocity().length() < 0.01);
}

#[test]
fn a_driver_who_leaves_frees_the_seat_and_the_car_rolls_to_a_stop() {
    let mut network = yard("car", BY_THE_DOOR, true, &[POOR_LINK; 2], 3);
    play(&mut network, 5.0, |_, it| {
        drop(it.world.drive(it.player, DriveInput { throttle: 1.0, ..Default::default() }))
    });
    let (seat, driver) =
        (own(&network.participants[0]).seat().unwrap(), network.participants[1].client.others().next());
    let (speed, from) =
        (first_mount(network.server.world()).telemetry().speed, first_mount(network.server.world()).transform());
    assert!(speed > 20.0);
    network.server.disconnect(0, Departure::TimedOut);
    let (mut left, mut skid) = (0, 0.0_f32);
    play(&mut network, 15.0, |place, it| {
        if place == 1 {
            left += usize::from(it.world.events().contains(&Event::Left { rider: driver.unwrap().1, seat }));
            skid = skid.max(first_mount(&it.world).telemetry().skid);
        }
    });
    let (passenger, car) = (&mut network.participants[1], first_mount(network.server.world()));
    assert!(left == 1 && passenger.world.riders().count() == 1 && skid < 0.1, "{left} events, skid {skid}");
    assert!(car.velocity().length() < 0.01 && car.transform().translation.distance(from.translation) > 2.0 * speed);
    (0..3).for_each(|_| {
        let passenger = &mut network.participants[1];
        passenger.client.request(&mut passenger.world, Request::Shuffle).unwrap();
        play(&mut network, 1.0, |_, _| {});
    });
    assert_eq!(network.server.rider(1).unwrap().seat(), Some(seat));
}

#[test]
fn sixteen_play_and_see_each_other_and_there_is_no_room_for_more() {
    let mut network = yard("car", vec3(9.0, 0.0, 0.0), false, &[POOR_LINK; MOST_PLAYERS], 4);
    play(&mut network, 1.0, |_, _| {});
    for participant in &network.participants {
        assert_eq!(participant.client.others().count(), MOST_PLAYERS - 1);
        for (number, rider) in participant.client.others() {
            let [seen, truth] = [participant.world.rider(rider), network.server.rider(number as u64 - 1)]
                .map(|rider| rider.unwrap().state().transform.translation);
            assert!(seen.distance(truth) < 0.01);
        }
    }
    let spare = yard("car", Vec3::ZERO, false, &[Link::default()], 0).participants.remove(0);
    let place = network.connect(spare.world, spare.player, POOR_LINK);
    assert!(matches!(network.participants[place].ended, Some(Error::Full)));

    let spare = yard("car", Vec3::ZERO, false, &[Link::default()], 0).participants.remove(0);
    let place = network.connect_as(network.participants[5].profile.clone(), spare.world, spare.player, POOR_LINK);
    wait(&mut network, |network| network.participants[place].client.number() == Some(6));
}
