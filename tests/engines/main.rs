//! The web package, the game that is made with it, and the Godot add-on, as `./dev engines` has built them.

mod game;
#[cfg(unix)]
mod godot;
mod package;
#[path = "../product/support.rs"]
#[allow(dead_code, reason = "it is the product tests' too")]
mod support;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use support::{paddock, root, run};

/// Has the package, its tarball and the site.
fn browser_folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("browser");
    assert!(folder.join("site/index.html").exists(), "run these tests with `./dev engines`");
    folder
}

/// The demo in the web profile, as a packed game has it: with no manifest, and no GLB of its track.
fn assets() -> &'static Path {
    static PACKED: OnceLock<PathBuf> = OnceLock::new();
    PACKED.get_or_init(|| {
        let [out, packed] = ["demo_web", "demo_packed"].map(|name| Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
        run(paddock().args(["build", "--profile=web", "--recipes"]).arg(root().join("recipes")).arg("--out").arg(&out));
        let _ = std::fs::remove_dir_all(&packed);
        for file in support::files_under(&out)
            .iter()
            .filter(|it| it.contains('/') && !it.starts_with('.') && *it != "map/circuit.glb")
        {
            std::fs::create_dir_all(packed.join(file).with_file_name("")).unwrap();
            std::fs::copy(out.join(file), packed.join(file)).unwrap();
        }
        assert!(out.join("map/circuit.glb").exists());
        packed
    })
}
