//! What the renderer promises, seen in small pictures.

use super::{QUICK, brighter, is_red, picture, play, play_script, share};
use crate::support::{Sandbox, run};

#[test]
fn the_driver_is_seen_through_the_glass_and_the_brake_lights_light() {
    let sandbox = Sandbox::new();
    let script = "hide hud
        teleport 0,-30
        wait 1 s
        camera free car+0.4,1.5,2.6 at car+0.4,1,0 fov 12
        shot empty.png
        sit car.driver
        wait 0.1 s
        shot occupied.png
        assist automatic off
        camera free car+0,0.9,-6 at car+0,0.8,-2 fov 18
        shot coasting.png
        hold S
        wait 0.3 s
        shot braking.png";
    play_script(&sandbox, script, &QUICK);
    let [empty, occupied, coasting, braking] =
        ["empty", "occupied", "coasting", "braking"].map(|name| picture(&sandbox, &format!("{name}.png")));
    let driver = brighter(&occupied, &empty, 12) + brighter(&empty, &occupied, 12);
    assert!(driver > 0.05, "the driver changes {driver} of the windscreen");
    let lamps = brighter(&braking, &coasting, 25);
    assert!(lamps > 0.005, "braking brightens {lamps} of the car's tail");
}

#[test]
fn smoke_hides_what_is_behind_it() {
    let sandbox = Sandbox::new();
    let view = |effect: &str| {
        let file = format!("{effect}.png");
        run(play(&sandbox).args(QUICK).args(["--view", effect, "--elevation", "50", "--shot", &file]));
        picture(&sandbox, &file)
    };
    let (smoke, marks) = (view("tyre_smoke"), view("skid_marks"));
    let floor = i32::from(marks.get_pixel(160, 90)[1]);
    assert!(share(&smoke, [0.0, 1.0], |[_, green, _]| green > floor + 30) > 0.03);
    assert!(share(&marks, [0.0, 1.0], |[_, green, _]| green < floor - 40) > 0.01);
}

/// A mark that fought with the ground for depth would lose pixels as it got farther away.
#[test]
fn a_mark_is_as_whole_from_a_kilometre_as_from_close_by() {
    let sandbox = Sandbox::new();
    let darkened = |distance: &str, fov: &str| {
        let framing =
            ["--view", "skid_marks", "--elevation", "12", "--target", "0,0,0", "--distance", distance, "--fov", fov];
        run(play(&sandbox).args(["--quality", "low", "--size", "640x1280", "--shot", "marks.png"]).args(framing));
        let marks = picture(&sandbox, "marks.png");
        let floor = i32::from(marks.get_pixel(320, 640)[1]);
        share(&marks, [0.45, 0.55], |[_, green, _]| green < floor - 20)
    };
    let (near, far) = (darkened("100", "10"), darkened("1000", "1"));
    assert!(near > 0.005 && (far / near - 1.0).abs() < 0.15, "it covers {near} close by, and {far} from afar");
}

/// Eight degrees up, the clouds' noise passes from one mipmap to the next.
#[test]
fn a_cloud_has_no_seam() {
    let sandbox = Sandbox::new();
    let framing = ["--view", "car", "--eye", "0,5,10", "--target=-98.5,19,-0.4", "--fov", "1"];
    run(play(&sandbox).args(framing).args(["--size", "128x128", "--shot", "sky.png"]));
    let sky = picture(&sandbox, "sky.png");
    let reds: Vec<f32> = sky.rows().map(|row| row.map(|pixel| f32::from(pixel[0])).sum::<f32>() / 128.0).collect();
    assert!(reds.iter().any(|red| (red - reds[0]).abs() > 10.0), "no cloud is in view: {reds:?}");
    assert!(reds.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 6.0), "{reds:?}");
}

#[test]
fn first_person_shows_the_hands_and_not_the_inside_of_the_head() {
    let sandbox = Sandbox::new();
    play_script(&sandbox, "hide hud\nsit car.driver\ncamera first-person\nwait 1 s\nshot cockpit.png\n", &QUICK);
    let cockpit = picture(&sandbox, "cockpit.png");
    assert!(share(&cockpit, [0.15, 0.5], |[red, _, blue]| blue > red + 25) > 0.05, "no sky through the windscreen");
    assert!(share(&cockpit, [0.75, 1.0], is_red) > 0.02, "no sleeves at the foot of the picture");
}

/// Each side of the probe is drawn apart, and one that was missed would mirror nothing, or rubbish.
#[test]
fn paint_mirrors_the_scenery_on_every_side() {
    let sandbox = Sandbox::new();
    let wall = |name: &str, size: &str| format!("  {name}: {{ box: {{ {size} }}, material: {name} }}\n");
    let walls = [
        wall("red", "along: [9, 10], up: [0, 30], across: [-8, 8]"),
        wall("green", "along: [-10, -9], up: [0, 30], across: [-8, 8]"),
        wall("blue", "along: [-8, 8], up: [0, 30], across: [9, 10]"),
        wall("yellow", "along: [-8, 8], up: [0, 30], across: [-10, -9]"),
    ];
    let ball = "  ball: { sphere: { centre: { up: 1 }, radius: 1 }, material: mirror }\n";
    sandbox.write("recipes/court.yaml", format!("kind: prop\nparts:\n{}{ball}", walls.concat()));
    let lamps = ["red", "green", "blue", "yellow"].map(|name| format!("  {name}: {{ colour: {name}, emissive: 1 }}\n"));
    let mirror = "  mirror: { colour: white, roughness: 0, metallic: 1 }\n";
    sandbox.write("recipes/palette.yaml", format!("kind: palette\nmaterials:\n{}{mirror}", lamps.concat()));
    run(sandbox.paddock().arg("map"));
    let mut view = sandbox.paddock();
    view.args(["play", "--view", "out/map/court.glb", "--eye", "0,6,-0.01", "--target", "0,1,0", "--fov", "24"]);
    run(view.args(["--size", "128x128", "--shot", "ball.png"]));
    let ball = picture(&sandbox, "ball.png");
    // From above, +Z is up the picture and +X is on its left.
    for (x, y, lit) in [
        (64, 32, [true, false, false]),
        (64, 96, [false, true, false]),
        (32, 64, [false, false, true]),
        (96, 64, [true, true, false]),
    ] {
        let pixel = ball.get_pixel(x, y).0;
        assert_eq!(pixel.map(|level| level > 120), lit, "{pixel:?} at {x}, {y}");
    }
}

#[test]
fn the_turntable_frames_a_tracks_road_and_the_heads_of_riders() {
    let sandbox = Sandbox::new();
    let view = |flags: &[&str]| {
        run(play(&sandbox).args(QUICK).args(["--shot", "view.png", "--view"]).args(flags));
        picture(&sandbox, "view.png")
    };
    let grass = share(&view(&["circuit"]), [0.0, 1.0], |[red, green, blue]| green > red.max(blue) + 10);
    assert!((0.85..0.99).contains(&grass), "grass fills {grass} of the picture, and the road the rest");
    let horse = view(&["horse", "--riders", "mannequin", "--angle", "90"]);
    assert!(share(&horse, [0.0, 0.025], is_red) == 0.0, "the riders reach the top of the picture");
    assert!(share(&horse, [0.025, 0.3], is_red) > 0.0, "the riders are too far away");
}
