//! The error that levels of detail promise, seen by drawing the same view with them and without.

use image::RgbImage;

use super::{picture, printed};
use crate::support::{Sandbox, root, run};

/// Of 255, by which the shading of a pixel may differ.
const SHADING: u8 = 32;

/// How many pixels of `picture` have a colour that `other` has nowhere within `reach` pixels. As edges are smoothed,
/// any colour between those that it has there will do.
fn misplaced(picture: &RgbImage, other: &RgbImage, reach: u32) -> usize {
    let is_misplaced = |(x, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
        let around = |middle: u32, size: u32| middle.saturating_sub(reach)..size.min(middle + reach + 1);
        let near =
            around(*x, other.width()).flat_map(|x| around(*y, other.height()).map(move |y| other.get_pixel(x, y)));
        (0..3).any(|channel| {
            near.clone().all(|it| it[channel].saturating_add(SHADING) < pixel[channel])
                || near.clone().all(|it| it[channel].saturating_sub(SHADING) > pixel[channel])
        })
    };
    picture.enumerate_pixels().filter(is_misplaced).count()
}

/// Copies `out/` to `full/`, with no levels of detail.
fn copy_in_full_detail(project: &Sandbox) {
    project.copy_in(&project.dir().join("out"), "full");
    let mut glb = std::fs::read(project.dir().join("out/map/street.glb")).unwrap();
    let before = paddock_formats::manifest::hash(&glb);
    let keys: Vec<_> = (0..glb.len()).filter(|at| glb[*at..].starts_with(b"\"lods\"")).collect();
    keys.into_iter().for_each(|at| glb[at + 1] = b'_');
    project.replace("full/manifest.json", &before, &paddock_formats::manifest::hash(&glb));
    project.write("full/map/street.glb", glb);
}

#[test]
fn nothing_moves_further_in_the_picture_than_the_quality_allows() {
    const DISTANCES: [u32; 5] = [50, 100, 200, 400, 800];
    let project = Sandbox::new();
    project.copy_in(&root().join("tests/product/runtime/lod/recipes"), "recipes");
    run(project.paddock().arg("build"));
    copy_in_full_detail(&project);
    for (quality, pixels) in [("low", 3), ("high", 1)] {
        let [coarse, full] = ["out", "full"].map(|out| {
            let shots = DISTANCES.map(|metres| {
                let eye = format!("{},8,{}", metres / 5, 43 - metres.cast_signed());
                format!("camera free {eye} at 0,16,43 fov 24\nshot {out}-{metres}.png\nprint triangles\n")
            });
            let script = project.write("see.play", format!("hide hud\n{}", shots.concat()));
            let flags = ["play", "--headless", "--size", "256x256", "--quality", quality, "--out", out, "--script"];
            printed(&run(project.paddock().env("XDG_RUNTIME_DIR", project.dir()).args(flags).arg(script)), "triangles")
        });
        assert!(coarse.last() < full.last(), "no level of detail was drawn: {coarse:?} against {full:?}");
        for metres in DISTANCES {
            let [coarse, full] = ["out", "full"].map(|out| picture(&project, &format!("{out}-{metres}.png")));
            let wrong = misplaced(&coarse, &full, pixels) + misplaced(&full, &coarse, pixels);
            assert!(wrong <= 8, "at {metres} m on `{quality}`, {wrong} pixels are over {pixels} from their place");
        }
    }
}
