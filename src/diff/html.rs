//! A review as one page that needs no other file, no network and no script. maud escapes all text, and drawings go in
//! as images, so nothing from a recipe can act.

use base64::Engine;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use paddock_pipeline::{Kind, Progress};

use super::change::{Change, Status};
use super::fact::Fact;
use super::line::Lines;
use super::side::Side;
use super::{Review, photograph};

const POLICY: &str = "default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'";
/// Each takes a second or two with no GPU.
const MOST_PHOTOGRAPHED: usize = 12;
/// Bytes of pictures and sound, past which a change gets only its words.
const MOST_MEDIA: usize = 100 << 20;
const MOST_ROWS: usize = 300;
/// A longer list of names is folded.
const MOST_NAMES: usize = 6;

/// One thing to look at or hear, before and after.
struct Exhibit {
    title: String,
    media_type: &'static str,
    both: [Option<Vec<u8>>; 2],
    /// It is one picture that shows before and after together.
    is_of_both: bool,
}

/// Adds to the review's notes what it could not show.
pub(super) fn page(review: &mut Review, sides: [&Side; 2]) -> String {
    let (progress, assets) = (Progress::of_steps(review.changes.len()), sides.map(Side::assets));
    let (mut sections, mut photographed, mut bytes) = (Vec::new(), 0, 0);
    let mut notes = std::collections::BTreeSet::new();
    for (index, change) in review.changes.iter().enumerate() {
        let name = change.names[0].as_str();
        progress.doing(name);
        let data: Vec<_> = assets.iter().filter_map(|assets| Some(assets.get(name)?.1)).collect();
        let mut exhibits = Vec::new();
        if bytes > MOST_MEDIA {
            notes.insert(format!("past {} MiB, changes have no pictures or sound", MOST_MEDIA >> 20));
        } else {
            let lines = match (change.kind, sides.map(|side| side.course(name))) {
                (Kind::Track, [Some(old), Some(new)]) => Some(Lines::new([old, new])),
                _ => None,
            };
            let close_up = lines.as_ref().and_then(Lines::focus).map(|(place, across)| {
                (format!("At {:.0} m", place.distance), photograph::close_up(name, &place, across))
            });
            let whole = photograph::framing(change.kind, name, &data).map(|flags| ("In the game".to_owned(), flags));
            exhibits.extend(lines.and_then(|lines| lines.overlay(name)).map(|drawing| Exhibit {
                title: "The old line over the new".to_owned(),
                media_type: "image/svg+xml",
                both: [None, Some(drawing.into_bytes())],
                is_of_both: true,
            }));
            photographed += usize::from(whole.is_some());
            for (title, framing) in close_up.into_iter().chain(whole) {
                if photographed > MOST_PHOTOGRAPHED {
                    notes.insert(format!("only the first {MOST_PHOTOGRAPHED} changes are rendered"));
                    break;
                }
                let both = each_side(change, sides, |side| {
                    let picture = photograph::take(side.built.as_ref()?, &framing);
                    picture.map_err(|cause| notes.insert(format!("some pictures are missing: {cause}"))).ok()
                });
                exhibits.push(Exhibit { title, media_type: "image/png", both, is_of_both: false });
            }
            exhibits.extend(stored_exhibits(change, sides));
        }
        exhibits.retain(|exhibit| exhibit.both[0] != exhibit.both[1]);
        bytes += exhibits.iter().flat_map(|exhibit| exhibit.both.iter().flatten()).map(Vec::len).sum::<usize>();
        sections.push(section(index, change, &exhibits));
        progress.step_done();
    }
    review.notes.extend(notes);
    document(review, &sections).into_string()
}

fn each_side(
    change: &Change,
    sides: [&Side; 2],
    mut get: impl FnMut(&Side) -> Option<Vec<u8>>,
) -> [Option<Vec<u8>>; 2] {
    [(sides[0], Status::Added), (sides[1], Status::Removed)]
        .map(|(side, absent)| (change.status != absent).then(|| get(side))?)
}

fn stored_exhibits(change: &Change, sides: [&Side; 2]) -> Vec<Exhibit> {
    let name = change.names[0].as_str();
    let binary = |title: &str, extension, media_type| Exhibit {
        title: title.to_owned(),
        media_type,
        is_of_both: false,
        both: each_side(change, sides, |side| side.binary(change.kind, name, extension)),
    };
    let drawing = |file: &str| Exhibit {
        title: file.to_owned(),
        media_type: "image/svg+xml",
        is_of_both: false,
        both: each_side(change, sides, |side| Some(side.drawings(name).get(file)?.as_bytes().to_vec())),
    };
    match change.kind {
        Kind::Sound => vec![binary("Listen", "wav", "audio/wav"), binary("Spectrogram", "png", "image/png")],
        Kind::Effect => vec![binary("Texture", "png", "image/png")],
        _ => sides[usize::from(change.status != Status::Removed)].drawings(name).into_keys().map(drawing).collect(),
    }
}

fn document(review: &Review, sections: &[Markup]) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (review.headline()) " from " (review.old) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { (review.headline()) }
                    p { "Before is " b { (review.old) } ", and after is " b { (review.new) } "." }
                    @if !sections.is_empty() { p.quiet { "Press and hold an after picture to see the before in its place." } }
                    @for note in &review.notes { p.note { "Note: " (note) "." } }
                    nav {
                        @for (index, change) in review.changes.iter().enumerate() {
                            @for name in &change.names { a href={ "#change-" (index) } { (name) } }
                        }
                    }
                }
                @for section in sections { (section) }
            }
        }
    }
}

fn section(index: usize, change: &Change, exhibits: &[Exhibit]) -> Markup {
    let effects = if change.status == Status::Changed { change.effects.clone() } else { change.summary() };
    html! {
        section id={ "change-" (index) } {
            h2 { (change.names.join(", ")) " " small { (change.kind) } }
            div.facts {
                @for (title, facts) in [("In the recipe", &change.edits), ("What that does", &effects)] {
                    @if !facts.is_empty() {
                        div { @if !change.edits.is_empty() { h3 { (title) } } (table(facts)) }
                    }
                }
            }
            @for exhibit in exhibits { (pair(exhibit, &change.names[0])) }
            @if !change.data.is_empty() {
                details { summary { "Baked values that differ: " (change.data.len()) } (table(&change.data)) }
            }
        }
    }
}

fn table(facts: &[Fact]) -> Markup {
    html! {
        table {
            @for fact in facts.iter().take(MOST_ROWS) {
                tr {
                    th { (key(&fact.what)) }
                    @match &fact.values {
                        Some([before, after]) => { td.before { (value(before)) } td.quiet { "→" } td.after { (value(after)) } },
                        None if fact.names.len() > MOST_NAMES => td.quiet colspan="3" {
                            details { summary { (fact.names[..MOST_NAMES / 2].join(", ")) " and more" } (fact.names.join(", ")) }
                        },
                        None => td.quiet colspan="3" { (fact.names.join(", ")) },
                    }
                }
            }
            @if facts.len() > MOST_ROWS { tr { th.quiet { "and " (facts.len() - MOST_ROWS) " more" } } }
        }
    }
}

/// A long path may wrap after a dot, though not at a decimal point.
fn key(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split_inclusive('.').enumerate() {
            @if index > 0 && part.starts_with(char::is_alphabetic) { wbr; }
            (part)
        }
    }
}

/// A colour gets a swatch.
fn value(text: &str) -> Markup {
    let is_colour = text
        .strip_prefix('#')
        .is_some_and(|digits| digits.len() == 6 && digits.chars().all(|digit| digit.is_ascii_hexdigit()));
    html! { @if is_colour { span.swatch style={ "background:" (text) } {} } (text) }
}

fn pair(exhibit: &Exhibit, name: &str) -> Markup {
    let is_sound = exhibit.media_type.starts_with("audio");
    html! {
        h3 { (exhibit.title) }
        div.pair.flips[!is_sound && exhibit.both.iter().all(Option::is_some)] {
            @for (bytes, when) in exhibit.both.iter().zip(["Before", "After"]) {
                @if let Some(bytes) = bytes {
                    @let source = format!("data:{};base64,{}", exhibit.media_type, base64::prelude::BASE64_STANDARD.encode(bytes));
                    figure {
                        @if !exhibit.is_of_both { figcaption { (when) } }
                        @if is_sound {
                            audio controls preload="metadata" src=(source) {}
                        } @else {
                            img alt={ (name) ", " (when) } draggable="false" src=(source);
                        }
                    }
                }
            }
        }
    }
}

#[test]
fn a_key_may_wrap_between_its_names_and_not_in_a_number() {
    assert_eq!(key("parts.rear_window.up").into_string(), "parts.<wbr>rear_window.<wbr>up");
    assert_eq!(key("4.1 cm <through>").into_string(), "4.1 cm &lt;through&gt;");
}
