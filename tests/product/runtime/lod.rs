//! The error that levels of detail promise, seen by drawing the same view with them and without.

use std::collections::BTreeSet;

use image::RgbImage;

use super::{picture, printed};
use crate::support::{Sandbox, root, run};

/// Of 255, by which the shading of a pixel may differ.
const SHADING: u8 = 32;

/// The pixels of `picture` that have a colour that `other` has nowhere within `reach` pixels. As edges are smoothed,
/// any colour between those that it has there will do.
fn misplaced(picture: &RgbImage, other: &RgbImage, reach: u32) -> BTreeSet<(u32, u32)> {
    let is_misplaced = |(x, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
        let around = |middle: u32, size: u32| middle.saturating_sub(reach)..size.min(middle + reach + 1);
        let near =
            around(*x, other.width()).flat_map(|x| around(*y, other.height()).map(move |y| other.get_pixel(x, y)));
        (0..3).any(|channel| {
            near.clone().all(|it| it[channel].saturating_add(SHADING) < pixel[channel])
                || near.clone().all(|it| it[channel].saturating_sub(SHADING) > pixel[channel])
        })
    };
    picture.enumerate_pixels().filter(is_misplaced).map(|(x, y, _)| (x, y)).collect()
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
            let wrong = &misplaced(&coarse, &full, pixels) | &misplaced(&full, &coarse, pixels);
            // A sliver that is narrower than the error, such as the rim of a pane, may go. A wider patch may not.
            let starts_patch =
                |(x, y): &&(u32, u32)| (0..=pixels).all(|dx| (0..=pixels).all(|dy| wrong.contains(&(x + dx, y + dy))));
            assert_eq!(wrong.iter().find(starts_patch), None, "a patch is wrong at {metres} m on `{quality}`");
            assert!(wrong.len() <= 256 * 256 / 1000, "{} pixels are wrong at {metres} m on `{quality}`", wrong.len());
        }
    }
}
