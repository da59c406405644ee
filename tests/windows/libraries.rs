//! The C library and the Godot library.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Sandbox, demo, root, run};
use crate::{built, on_drive_z, paddock_exe, wine};

fn compile(source: &Path, program: &Path, libraries: &[&Path]) {
    let mut compiler = Command::new(std::env::var_os("CC_x86_64_pc_windows_gnu").unwrap());
    compiler.args(["-Wall", "-Werror", "-I"]).arg(root().join("bindings/c/include"));
    run(compiler.arg(source).args(libraries).arg("-o").arg(program));
}

#[test]
fn the_c_example_drives_through_the_dll_and_writes_its_engine() {
    let home = Sandbox::new();
    let library = home.write("paddock_c.dll", fs::read(built("paddock_c.dll")).unwrap());
    compile(&root().join("bindings/c/examples/drive.c"), &home.dir().join("drive.exe"), &[&library]);
    let assets = ["map/car.json", "audio/straight_six.json"].map(|file| on_drive_z(&demo().join(file)));
    run(wine("drive.exe", home.dir()).args(assets).arg("engine.wav"));
    let wav = hound::WavReader::open(home.dir().join("engine.wav")).unwrap();
    assert_eq!(wav.duration(), 12 * 48_000);
    assert!(wav.into_samples::<f32>().any(|sample| sample.unwrap() > 0.1));
}

/// There is no Godot for Windows here, so this does what Godot does first: it loads the library, and finds its entry.
#[test]
fn a_new_godot_project_gets_a_dll_that_loads_with_nothing_beside_it() {
    let home = Sandbox::new();
    run(paddock_exe(home.dir()).args(["new", "Jeu à moi", "--godot"]));
    let extension = home.read("Jeu à moi/addons/paddock/paddock.gdextension");
    let value = |key: &str| extension.lines().find(|line| line.starts_with(key)).unwrap().split('"').nth(1).unwrap();
    let (entry, library) = (value("entry_symbol"), value("windows").replace("res://addons/paddock/", ""));
    let loader = "#include <windows.h>\n\
        int main(int count, char **words) { return count != 3 || !GetProcAddress(LoadLibraryA(words[1]), words[2]); }";
    compile(&home.write("load.c", loader), &home.dir().join("load.exe"), &[]);
    let addon = home.dir().join("Jeu à moi/addons/paddock");
    run(wine(home.dir().join("load.exe"), &addon).args([&library.replace('/', r"\"), entry]));

    let scene = home.read("Jeu à moi/paddock/race_day.tscn");
    assert!(scene.contains("res://paddock/") && !scene.contains('\\'), "{scene}");
}
