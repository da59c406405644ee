//! `match`: the recipe of a physical engine that sounds like some recordings.

mod cylinders;
mod descent;
mod design;
mod hearing;
mod page;
mod passage;
mod profile;
mod recipe;
mod search;
mod study;

use std::path::PathBuf;

use paddock_files::{Claim, Purpose};
use paddock_formats::sound::{MAX_CYLINDERS, Sound};
use paddock_pipeline::{Diagnostic, Diagnostics, Kind, Progress, Result, shown};
use serde_json::json;

pub(crate) use self::hearing::{Heard, Told};
use self::passage::Excerpt;
use self::search::Search;
use self::study::{Distance, Study};
use crate::cli::Source;
use crate::take::RATE;
use crate::{patch, revs};

const MAX_RECORDINGS: usize = 16;
const RECIPE: Claim = Claim::Named(&["yaml", "yml"]);
const PAGE: Claim = Claim::Named(&["html", "htm"]);
/// Decibels, in bands or in orders. An engine that has not been matched at all is often nearer than this.
const UNMATCHED: f64 = 6.0;
/// Seconds between the revs that `--json` lists.
const LISTED: f64 = 0.05;

#[derive(clap::Args, Debug)]
pub(crate) struct Args {
    /// Recordings of one engine, steady or revving: WAV, FLAC, MP3, Ogg Vorbis or M4A
    #[arg(required = true, value_name = "RECORDING", num_args = 1..=MAX_RECORDINGS)]
    recordings: Vec<PathBuf>,
    /// How many cylinders it has, or rotors
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_CYLINDERS as i64))]
    cylinders: u8,
    /// 2 for a two-stroke or a rotary
    #[arg(long, default_value = "4", value_parser = ["2", "4"])]
    strokes: String,
    /// Roughly its revs at some point: once, or once for each recording [default: found by ear]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = parse_rpm)]
    rpm: Vec<f64>,
    /// Believe `--cylinders` and `--rpm`, though it sounds otherwise
    #[arg(long)]
    sure: bool,
    /// Multiplies the time spent searching, from 0.05 to 20
    #[arg(long, default_value_t = 1.0, value_parser = parse_effort)]
    effort: f64,
    /// The recipe to write
    #[arg(short, long, value_name = "YAML")]
    output: PathBuf,
    /// Also write a page with both sounds and their spectra
    #[arg(long, value_name = "HTML")]
    page: Option<PathBuf>,
}

fn parse_rpm(text: &str) -> Result<f64, String> {
    let rpm = text.to_lowercase().trim_end_matches("rpm").trim().parse().ok();
    rpm.filter(|rpm| (100.0..=30_000.0).contains(rpm)).ok_or("expected RPM from 100 to 30000".to_owned())
}

fn parse_effort(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|it| (0.05..=20.0).contains(it)).ok_or("expected a number from 0.05 to 20".to_owned())
}

/// The sound of a recipe that is in no file yet.
fn compile(source: &Source, text: &str) -> Result<Sound> {
    const NAME: &str = "matched_engine";
    let project = source.args.open_with(source.builtins.clone(), &[(NAME, text.to_owned())])?;
    let mut sound = project.with_job(NAME, Kind::Sound, patch::compile).result?;
    // It is to follow a track exactly.
    sound.inputs.values_mut().for_each(|input| input.smoothing = 0.0);
    Ok(sound)
}

pub(crate) fn run(args: &Args, source: &Source) -> Result<()> {
    const BASE: &str = "builtin:road_engine";
    let mut writer = source.writer(&args.recordings);
    writer.check(&args.output, RECIPE)?;
    // A recipe may hold the user's own work, so it is not enough that they named it.
    let unedited = Claim::Generated(writer.purpose(Purpose::of_file(&args.output, "a matched engine".to_owned())));
    writer.check(&args.output, unedited)?;
    args.page.iter().try_for_each(|page| writer.check(page, PAGE))?;
    if args.rpm.len() > 1 && args.rpm.len() != args.recordings.len() {
        let message = format!("`--rpm` has {} values for {} recordings", args.rpm.len(), args.recordings.len());
        return Err(Diagnostic::failure(message).hint("give one, or one for each, as in `--rpm 900,4000`").into());
    }
    let strokes = if args.strokes == "2" { 2 } else { 4 };
    let told = Told { cylinders: args.cylinders.into(), strokes, rpm: None, is_sure: args.sure };
    // A fault of the project's is found now, and not after the search.
    compile(source, &format!("kind: sound\nextends: {BASE}\nnodes: {{ motor: {{ engine: {{ cylinders: 1 }} }} }}"))?;

    let progress = Progress::new("tracking the revs");
    let hear = |(nth, path): (usize, &PathBuf)| {
        Heard::from_file(path, Told { rpm: args.rpm.get(nth).or(args.rpm.first()).copied(), ..told })
    };
    let all: Vec<Heard> = args.recordings.iter().enumerate().map(hear).collect::<Result<_>>()?;
    let excerpts = Excerpt::choose(&all, told);
    let (rough, fine) =
        (Study::new(&all, &excerpts, told, revs::RATE, false), Study::new(&all, &excerpts, told, RATE, true));
    let design = Search { rough: &rough, fine: &fine, told, effort: args.effort, progress: &progress }.run()?;

    let ends = all.iter().flat_map(|heard| heard.range).map(|hertz| hertz * told.rpm_a_hertz());
    let range = recipe::rev_range([0.0, 1.0].map(|share| revs::quantile(ends.clone(), share)), strokes);
    let gain = recipe::gain(&design, range)?;
    // What is measured is the recipe as it is written, with its rounding.
    let sound = compile(source, &recipe::text(&design, BASE, range, gain, &[]))?;
    let performance = fine.perform_with(&design, &sound)?;
    let distances: Vec<Distance> = (0..all.len()).map(|nth| fine.distance(&performance, nth)).collect();
    let summary = |name: &str, nth: usize| {
        let Distance { bands_db, orders_db } = distances[nth];
        format!("{name}, at {}: within {bands_db:.1} dB in bands and {orders_db:.1} dB in orders", all[nth].revs(told))
    };
    if let Some(nth) = distances.iter().position(|distance| distance.bands_db.max(distance.orders_db) > UNMATCHED) {
        let error = Diagnostic::failure(format!("the best engine found is unlike {}", summary(&all[nth].name, nth)));
        let hint = "if those revs are wrong, record a slower climb. If not, check `--cylinders` and `--strokes`";
        return Err(error.hint(hint).into());
    }
    let name = |nth: usize| args.recordings[nth].file_name().unwrap_or_default().to_string_lossy().into_owned();
    let notes = (0..all.len()).map(|nth| format!("Matched to {}.", summary(&name(nth), nth)));
    let advice = "It holds no samples. The numbers are those that sound alike, and need not be the real engine's.";
    let text = recipe::text(&design, BASE, range, gain, &notes.chain([advice.to_owned()]).collect::<Vec<_>>());
    writer.write(&args.output, text.as_bytes(), unedited)?;
    if let Some(path) = &args.page {
        let section = |(nth, heard): (usize, &Heard)| -> Result<page::Section> {
            let mut views = fine.compare(&performance, nth);
            views.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (hertz, spectra) = views.swap_remove(views.len() / 2);
            Ok(page::Section {
                title: summary(&name(nth), nth),
                sounds: [heard.recording.at_rate(RATE), passage::imitate(&sound, heard, RATE, told)?],
                spectra,
                rpm: hertz * told.rpm_a_hertz(),
                lines_an_order: f64::from(strokes / 2),
            })
        };
        let sections: Vec<page::Section> = all.iter().enumerate().map(section).collect::<Result<_>>()?;
        writer.write(path, page::html(&sections, &text).as_bytes(), PAGE)?;
    }
    writer.commit()?;
    drop(progress);
    let doubts = all.iter().filter_map(|heard| Some(format!("{} {}", heard.name, heard.doubt.as_ref()?)));
    let hint = "the match holds at the revs that were heard, but check `--cylinders`";
    doubts.for_each(|doubt| Diagnostics::from(Diagnostic::note(doubt).hint(hint)).print());

    let recordings = all.iter().zip(&distances).map(|(heard, distance)| {
        let times = (0..=(heard.track.seconds() / LISTED) as usize).map(|nth| nth as f64 * LISTED);
        let times = times.filter(|time| heard.is_clear_at(*time));
        let revs: Vec<[f64; 2]> =
            times.map(|time| [time, (heard.track.at(time) * told.rpm_a_hertz()).round()]).collect();
        json!({ "file": heard.name, "bands_db": distance.bands_db, "orders_db": distance.orders_db, "revs": revs })
    });
    let lines =
        (0..all.len()).map(|nth| summary(&all[nth].name, nth)).chain([format!("Wrote {}", shown(&args.output))]);
    let report = json!({ "file": shown(&args.output), "recordings": recordings.collect::<Vec<_>>() });
    source.args.print(&report, &lines.collect::<Vec<_>>().join("\n"));
    Ok(())
}
