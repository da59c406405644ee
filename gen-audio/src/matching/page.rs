//! A page on which to hear and see each recording beside its match.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, html};

use super::profile::{Figure, band_centre};
use super::study::Pair;
use crate::take::RATE;
use crate::{spectrogram, wav};

/// The most seconds of each sound, which keeps a page to a few megabytes.
const LONGEST: usize = 20;
/// Both are played at this RMS, if their peaks allow.
const LEVEL: f32 = 0.12;
const COLOURS: [&str; 2] = ["#222", "#d33"];
const STYLE: &str = "body { font: 16px system-ui, sans-serif; max-width: 64em; margin: 2em auto; padding: 0 1em }
.pair { display: grid; grid-template-columns: 1fr 1fr; gap: 1em } figure { margin: 0 0 1em }
img, audio, svg { width: 100% } text { font-size: 11px; fill: #555 } pre { background: #f4f4f4; padding: 1em; overflow: auto }";

pub(super) struct Section {
    pub(super) title: String,
    /// The recording and the match, at [`RATE`].
    pub(super) sounds: [Vec<f32>; 2],
    /// The bands and the lines at one speed.
    pub(super) spectra: [Vec<Pair>; 2],
    pub(super) rpm: f64,
    pub(super) lines_an_order: f64,
}

fn data(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

/// From 0 to -40 dB, with a label under every third point.
fn chart(pairs: &[Pair], lines_an_order: f64) -> Markup {
    let x = |nth: usize| 44 + nth * 420 / pairs.len().max(2).saturating_sub(1);
    let y = |level: f64| 10.0 - 5.0 * level;
    let points = |side: usize| -> Vec<String> {
        pairs.iter().enumerate().map(|(nth, pair)| format!("{},{:.1}", x(nth), y(pair.1[side]))).collect()
    };
    let label = |figure: Figure| match figure {
        Figure::Band(third) if third % 3 == 0 => Some(format!("{:.0}", band_centre(third))),
        Figure::Line(line) if line % 2 == 0 => Some((line as f64 / lines_an_order).to_string()),
        _ => None,
    };
    html! {
        svg viewBox="0 0 480 232" role="img" {
            @for level in [0.0, -10.0, -20.0, -30.0, -40.0] {
                path d=(format!("M44 {}h420", y(level))) stroke="#ddd" {}
                text x="0" y=(y(level) + 4.0) { (level) " dB" }
            }
            @for (nth, pair) in pairs.iter().enumerate() {
                @if let Some(label) = label(pair.0) { text x=(x(nth)) y="226" text-anchor="middle" { (label) } }
            }
            @for (side, colour) in COLOURS.iter().enumerate() {
                polyline points=(points(side).join(" ")) fill="none" stroke=(colour) stroke-width="2" {}
            }
        }
    }
}

fn section(Section { title, sounds, spectra, rpm, lines_an_order }: &Section) -> Markup {
    let sounds = sounds.each_ref().map(|all| {
        let samples = &all[..all.len().min(LONGEST * RATE as usize)];
        let rms = (samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32).sqrt();
        let gain = (LEVEL / rms).min(0.99 / samples.iter().fold(0.0, |peak, it| it.abs().max(peak)));
        samples.iter().map(|sample| sample * gain).collect::<Vec<f32>>()
    });
    html! {
        h2 { (title) }
        div.pair {
            @for ((name, samples), colour) in ["Recording", "Match"].iter().zip(&sounds).zip(COLOURS) {
                figure {
                    figcaption style=(format!("color: {colour}")) { b { (name) } }
                    audio controls loop src=(data("audio/wav", &wav::encode(samples, RATE))) {}
                    img alt="Its spectrogram" src=(data("image/png", &spectrogram::png(samples, RATE)));
                }
            }
            @for (name, pairs) in ["Third-octave bands, in hertz,", "Orders of the crank"].iter().zip(spectra) {
                figure { figcaption { (name) " at " (rpm.round()) " RPM" } (chart(pairs, *lines_an_order)) }
            }
        }
    }
}

pub(super) fn html(sections: &[Section], recipe: &str) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; title { "A matched engine" } style { (STYLE) } }
            body {
                h1 { "A matched engine" }
                @for each in sections { (section(each)) }
                h2 { "The recipe" }
                pre { (recipe) }
            }
        }
    };
    page.into_string()
}
