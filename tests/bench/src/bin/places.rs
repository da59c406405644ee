//! `paddock map track` on Monaco against the Blender script on its bare circuit, and on the same map in a large extract.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use paddock_bench::{Targets, blender_track, corpus, most_draws, program, report_cost, root};
use paddock_formats::track::{Course, Track};

const EXTRACT_BYTES: usize = 200_000_000;

/// The course of `glb` as the Blender script reads one: a point every 5 m, with its widths.
fn write_survey(glb: &Path, survey: &Path) -> Result<()> {
    let track: Track = paddock_formats::from_text(&std::fs::read(glb.with_extension("json"))?, glb)?;
    let course = Course::from_glb(&std::fs::read(glb)?, "track", &track).map_err(anyhow::Error::msg)?;
    let samples = (0..(course.length() / 5.0) as u32).map(|nth| course.at(5.0 * nth as f32));
    let rows = samples.map(|it| format!("{},{},{},{}\n", it.position.x, -it.position.z, it.right_width, it.left_width));
    Ok(std::fs::write(survey, "# x_m,y_m,w_tr_right_m,w_tr_left_m\n".to_owned() + &rows.collect::<String>())?)
}

/// `map`, and far from it as many houses as fill [`EXTRACT_BYTES`].
fn write_extract(map: &str, extract: &Path) -> Result<()> {
    let (mut file, mut written) = (BufWriter::new(File::create(extract)?), 0);
    file.write_all(map.rsplit_once("</osm>").context("the map has no end")?.0.as_bytes())?;
    for house in 1_000_000_000_000_u64.. {
        let (lat, lon) = (-30.0 + (house % 1000) as f64 * 1e-3, (house / 1000 % 1000) as f64 * 1e-3);
        let node = |nth: u64| {
            format!(
                "<node id=\"{}\" lat=\"{:.7}\" lon=\"{:.7}\"/>\n",
                4 * house + nth,
                lat + (nth / 2) as f64 * 1e-4,
                lon + (nth % 2) as f64 * 1e-4
            )
        };
        let corners = [0, 1, 3, 2, 0].map(|nth| format!("<nd ref=\"{}\"/>", 4 * house + nth)).concat();
        let text = format!(
            "{}<way id=\"{house}\">{corners}<tag k=\"building\" v=\"yes\"/></way>\n",
            [0, 1, 2, 3].map(node).concat()
        );
        file.write_all(text.as_bytes())?;
        written += text.len();
        if written > EXTRACT_BYTES {
            break;
        }
    }
    Ok(file.write_all(b"</osm>\n")?)
}

fn main() -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let [glb, survey, extract] = ["track.glb", "survey.csv", "extract.osm"].map(|name| folder.path().join(name));
    let (map, heights): (PathBuf, Vec<PathBuf>) =
        match corpus().map(|it| std::path::absolute(it.join("places/monaco"))).transpose()? {
            Some(monaco) => (monaco.join("monaco.osm.gz"), vec!["--elevation".into(), monaco.join("N43E007.hgt.zip")]),
            None => {
                println!("PADDOCK_CORPUS is not set, so a small invented map stands in for Monaco");
                (root().join("tests/places/park.osm"), Vec::new())
            }
        };
    let paddock = |map: &Path| -> Result<Command> {
        let mut command = program("paddock")?;
        command.current_dir(folder.path()).args(["map", "track"]).arg(map).args(&heights).arg("-o").arg(&glb);
        Ok(command)
    };
    let place = report_cost("Monaco, with its buildings and heights", &mut paddock(&map)?, 5)?;
    write_survey(&glb, &survey)?;
    let blender =
        report_cost("Its bare circuit, in Blender", &mut blender_track(&survey, &folder.path().join("peer.glb")), 2)?;
    let text = paddock_bench::output(Command::new("gzip").arg("-cdf").arg(&map))?;
    write_extract(&text, &extract)?;
    let large = report_cost("The same in a 200 MB extract", &mut paddock(&extract)?, 2)?;
    let mut play = program("paddock")?;
    play.arg("play").arg("--track").arg(&map).args(&heights);

    let mut targets = Targets::default();
    targets.at_most("its time over Blender's for the bare circuit", place.cpu_seconds / blender.cpu_seconds, 1.0);
    targets.at_most("its draw calls", most_draws(&mut play, folder.path(), (22, 5))?, 300.0);
    targets.at_most("memory with the 200 MB extract over without", large.peak_megabytes / place.peak_megabytes, 1.2);
    Ok(targets.exit_code())
}
