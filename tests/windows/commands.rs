//! The commands, on a project that was built on Linux and checked out on Windows.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Sandbox, exits, fails, files_under, root, run};
use crate::{on_drive_z, paddock_exe};

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]);
    git
}

/// The bytes of each file, the cache apart.
fn contents(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let files = files_under(folder).into_iter().filter(|file| !file.starts_with(".cache"));
    files.map(|file| (file.clone(), fs::read(folder.join(file)).unwrap())).collect()
}

#[track_caller]
fn assert_same(linux: &Path, windows: &Path) {
    let [linux, windows] = [linux, windows].map(contents);
    let differing: Vec<_> = linux.iter().filter(|file| !windows.contains(file)).map(|(name, _)| name).collect();
    assert!(differing.is_empty() && !linux.is_empty() && linux.len() == windows.len(), "{differing:?}");
}

#[test]
fn the_demos_text_passes_check_in_a_checkout_with_crlf_and_a_build_gives_linuxs_bytes() {
    let (linux, windows) = (Sandbox::demo_copy(), Sandbox::new());
    linux.write(".gitignore", fs::read(root().join(".gitignore")).unwrap());
    run(linux.paddock().arg("build"));
    for step in [&["init"][..], &["add", "-A"], &["commit", "-m", "Start"]] {
        run(git(linux.dir()).args(step));
    }
    let clone = windows.dir().join("Mes projets/Zoë & Björn's 鈴鹿");
    run(git(linux.dir()).args(["clone", "--config", "core.autocrlf=true", "."]).arg(&clone));
    for file in ["recipes/vehicles/car.yaml", "out/map/car.json"] {
        assert!(fs::read_to_string(clone.join(file)).unwrap().contains("\r\n"));
    }

    run(paddock_exe(windows.dir()).args(["check", "--recipes"]).arg(on_drive_z(&clone.join("recipes"))));
    run(paddock_exe(&clone.join("recipes/vehicles")).arg("diff"));
    run(paddock_exe(&clone).arg("build"));
    assert_same(&linux.dir().join("out"), &clone.join("out"));
    assert_eq!(run(git(&clone).args(["diff", "--stat"])), "");

    let car = clone.join("recipes/vehicles/racers/car_blue.yaml");
    fs::write(&car, fs::read_to_string(&car).unwrap().replace("paint_blue", "paint_green")).unwrap();
    exits(paddock_exe(&clone).arg("check"), 3);
    let said = exits(paddock_exe(&clone).args(["diff", "HEAD", "--html", r"..\revue é.html"]), 3).stdout;
    assert!(String::from_utf8_lossy(&said).contains("paint_green"));
    assert!(windows.read("Mes projets/revue é.html").contains("data:image/png"));
}

#[test]
fn a_new_project_takes_backslashes_and_delivers_to_another_drive() {
    let home = Sandbox::new();
    let drive_c = PathBuf::from(std::env::var_os("WINEPREFIX").unwrap()).join("drive_c");
    let game = tempfile::Builder::new().prefix("Mon jeu é ").tempdir_in(drive_c).unwrap();
    let on_drive_c = format!(r"C:\{}", game.path().file_name().unwrap().display());
    run(paddock_exe(home.dir()).args(["new", r"Mes projets\Course à pied"]));
    let (name, project) = ("Mes projets/Course à pied", home.dir().join("Mes projets/Course à pied"));
    home.copy_in(&root().join("tests/small-project/survey"), &format!("{name}/relevés"));
    home.write(
        &format!("{name}/recipes/lap.yaml"),
        "extends: builtin:dressed_track\r\ncentreline:\r\n  file: ..\\relevés\\loop.csv\r\n",
    );
    let settings = format!(
        "deliveries:\r\n  car:\r\n    asset: {{ name: car }}\r\n    to: {on_drive_c}\\autos\\car.glb\r\n  \
        engine:\r\n    ladder: {{ sound: engine, rungs: 3 }}\r\n    to: ..\\sons\r\n"
    );
    home.write(&format!("{name}/paddock.yaml"), settings);

    let said = run(paddock_exe(&project).arg("build"));
    assert_eq!(
        fs::read(game.path().join("autos/car.glb")).unwrap(),
        fs::read(project.join("out/map/car.glb")).unwrap()
    );
    assert!(home.dir().join("Mes projets/sons/ladder.json").exists(), "{said}");
    // The same folder, as someone might type it.
    run(paddock_exe(home.dir()).args(["check", "--recipes"]).arg(on_drive_z(&project.join("recipes/")).to_lowercase()));

    fs::write(game.path().join("autos/car.glb"), "edited").unwrap();
    let said = fails(paddock_exe(&project).arg("build"));
    assert!(said.contains(&format!(r"{on_drive_c}\autos\car.glb was edited")) && !said.contains(r"\\?\"), "{said}");
    let said = fails(paddock_exe(&project).args(["schema", "-o", r"RECIPES\..\Recipes\CAR.yaml"]));
    assert!(said.contains("will not write"), "{said}");

    fs::remove_file(project.join("paddock.yaml")).unwrap();
    run(home.paddock().current_dir(&project).arg("check"));
}

#[test]
fn each_importer_and_exporter_gives_linuxs_bytes() {
    let home = Sandbox::new();
    home.copy_in(&root().join("tests/small-project/survey"), "mes données");
    home.write(
        "mes données/vehicles.xml",
        include_str!("../product/seven_days/fixtures/dune_cart.xml").replace('\n', "\r\n"),
    );
    let ring = (0..36)
        .map(|step| libm::sincos(f64::from(step * 10).to_radians()))
        .map(|(y, x)| (45.0 + y / 500.0, 7.0 + x / 300.0));
    let (gpx, geojson): (String, Vec<_>) =
        ring.map(|(lat, lon)| (format!(r#"<trkpt lat="{lat}" lon="{lon}"/>"#), [lon, lat])).unzip();
    home.write("mes données/tour.gpx", format!("<gpx><trk><trkseg>{gpx}</trkseg></trk></gpx>"));
    home.write(
        "mes données/tour.geojson",
        serde_json::json!({ "type": "LineString", "coordinates": geojson }).to_string(),
    );
    for (asset, folder) in [("car", "map"), ("mannequin", "pose")] {
        home.write(
            &format!("mes données/{asset}.glb"),
            fs::read(crate::support::demo().join(format!("{folder}/{asset}.glb"))).unwrap(),
        );
    }
    let commands = [
        "map|track|../mes données/loop.csv|-o|du csv/é.glb",
        "map|track|../mes données/tour.gpx|-o|du gpx/é.glb",
        "map|track|../mes données/tour.geojson|-o|du geojson/é.glb",
        "pose|fit|../mes données/mannequin.glb|--vehicle|car|--seat|driver|-o|assis/é.glb",
        "import|7dtd|../mes données/vehicles.xml|-o|du mod",
        "export|7dtd|motorbike|-o|vers le mod",
        "audio|render|v8|--sweep|--seconds|3|-o|sons/é.wav",
        "audio|ladder|four|--rungs|3|-o|sons/échelle",
        "fx|preview|tyre_smoke|-o|fumée.png",
    ];
    let [linux, windows] =
        ["linux", "windows"].map(|system| home.write(&format!("{system}/.keep"), "").with_file_name(""));
    for command in commands {
        run(home.paddock().current_dir(&linux).args(command.split('|')));
        run(paddock_exe(&windows).args(command.replace('/', r"\").split('|')));
    }
    assert_same(&linux, &windows);
    let inspected = run(paddock_exe(home.dir()).args(["map", "inspect", r"mes données\car.glb"]));
    assert_eq!(inspected.replace('\\', "/"), run(home.paddock().args(["map", "inspect", "mes données/car.glb"])));
}
