//! `paddock fx`.

use crate::support::{Sandbox, fails, run};

fn preview(sandbox: &Sandbox, arguments: &[&str]) -> (Vec<u64>, image::RgbaImage) {
    let printed = run(sandbox.paddock().args(["fx", "preview", "--json", "-o", "new/sheet.png"]).args(arguments));
    let result: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let counts = result["moments"].as_array().unwrap().iter().map(|moment| moment["count"].as_u64().unwrap());
    (counts.collect(), image::open(sandbox.dir().join("new/sheet.png")).unwrap().into_rgba8())
}

#[test]
fn a_preview_needs_no_project_and_shows_smoke_that_follows_slip() {
    let sandbox = Sandbox::new();
    let pale = |picture: &image::RgbaImage| picture.pixels().filter(|pixel| pixel[2] > 140).count();
    let (full, thick) = preview(&sandbox, &["tyre_smoke"]);
    let (slight, thin) = preview(&sandbox, &["tyre_smoke", "--set", "slip=0"]);
    // 22 a second and one every 45 cm at 20 km/h, for 1.2 s.
    assert_eq!(full[5], 41);
    assert!(slight[5] < full[5] && full[11] < 10, "{full:?} {slight:?}");
    assert!(pale(&thick) > 3 * pale(&thin));
    assert!(fails(sandbox.paddock().args(["fx", "preview", "tyre_smoke", "--set", "slip=2"])).contains("from 0 to 1"));
    assert!(fails(sandbox.paddock().args(["fx", "preview", "tyre_smok"])).contains("did you mean `tyre_smoke`?"));
}

#[test]
fn an_input_of_a_preview_may_have_a_unit() {
    let sandbox = Sandbox::new();
    let sparks = |setting: &str| preview(&sandbox, &["sparks", "--set", setting]).0;
    assert_eq!(sparks("speed=36km/h"), sparks("speed=10"));
    assert_ne!(sparks("speed=36km/h"), sparks("speed=20"));
    for setting in ["speed=200km/h", "speed=10kg"] {
        assert!(fails(sandbox.paddock().args(["fx", "preview", "sparks", "--set", setting])).contains("from 1 to 30"));
    }
}

#[test]
fn an_effect_takes_the_users_own_frames() {
    let sandbox = Sandbox::new();
    sandbox.write("recipes/leaves.yaml", "extends: builtin:tyre_smoke\ntexture: { file: leaf.png }");
    let leaf = |width| image::RgbaImage::from_pixel(width, 8, image::Rgba([0, 255, 0, 255]));
    leaf(24).save(sandbox.dir().join("recipes/leaf.png")).unwrap();
    run(sandbox.paddock().arg("fx"));
    assert!(sandbox.read("out/fx/leaves.json").contains("\"frames\": 3"));
    assert!(preview(&sandbox, &["leaves"]).1.pixels().any(|pixel| pixel[1] > 180 && pixel[0] < 60));
    for (output, cause) in [("recipes/leaf.png", "own texture"), ("recipes/leaves.yaml", "end its name in `.png`")] {
        assert!(fails(sandbox.paddock().args(["fx", "preview", "leaves", "-o", output])).contains(cause));
    }
    leaf(20).save(sandbox.dir().join("recipes/leaf.png")).unwrap();
    assert!(fails(sandbox.paddock().arg("fx")).contains("it is 20 by 8 pixels"));
}
