//! A track's points as an editor shows them, and the change to the recipe that moves one.

use glam::Vec3;
use paddock_files::edit::Edit;
use paddock_pipeline::{Diagnostic, Form, Job, Named, Node, Result, Spanned};
use serde::Serialize;

use super::qualified;
use super::spec::{PointSpec, RoadSpec, Spec, TrackSpec};

/// The keys of a point, in the order X, Y, Z.
const AXES: [&str; 3] = ["across", "up", "along"];

/// One of the points that a road passes through.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Handle {
    /// As the recipe has it, or its number in a list, from 1. A side road's has the road's name before it.
    pub name: String,
    /// In the level. The height is zero if `has_height` is not set.
    pub position: Vec3,
    pub has_height: bool,
    #[serde(skip)]
    scale: f32,
    /// The keys down to its road's `points`.
    #[serde(skip)]
    points: Vec<String>,
    #[serde(skip)]
    place: Place,
    #[serde(skip)]
    node: Node,
}

enum Place {
    Named(String),
    /// It is `None` in a list that is inherited or has a `repeat`, where no text is this point's alone.
    Listed(Option<usize>),
}

fn child(node: &Node, wanted: &str) -> Option<Node> {
    node.decode::<Named<Node>>().ok()?.into_iter().find(|(key, _)| key.value == wanted).map(|(_, child)| child)
}

/// Those of the job's track. A road that comes from a file has none.
pub fn handles(job: &Job) -> Result<Vec<Handle>> {
    let (spec, root) = (Spec::from(job.recipe().decode::<TrackSpec>()?), job.recipe().decode::<Node>()?);
    let mut all = Vec::new();
    for (road_name, RoadSpec { centreline, .. }) in &spec.roads {
        let road = road_name.iter().flat_map(|name| ["side_roads", name.as_ref()]);
        let points: Vec<String> = road.chain(["centreline", "points"]).map(str::to_owned).collect();
        let Some(node) = points.iter().try_fold(root.clone(), |node, key| child(&node, key)) else { continue };
        let listed: Vec<(String, Place, Node)> = match node.decode::<Form<Named<Node>, Vec<Node>, Named<Node>>>()? {
            Form::Map(named) | Form::Scalar(named) => {
                named.into_iter().map(|(name, it)| (name.value.clone(), Place::Named(name.value), it)).collect()
            }
            Form::List(items) => {
                let is_copied = items.windows(2).any(|pair| std::ptr::eq(pair[0].span().text(), pair[1].span().text()));
                let is_own = node.span().is_in_project() && node.span().path() == job.recipe().path() && !is_copied;
                let number = |(index, it)| (format!("{}", index + 1), Place::Listed(is_own.then_some(index)), it);
                items.into_iter().enumerate().map(number).collect()
            }
        };
        let scale = centreline.scale.as_ref().map_or(1.0, |scale| scale.value);
        for (name, place, node) in listed {
            let PointSpec { along, across, up, .. } = node.decode()?;
            let (name, position) =
                (qualified(road_name.as_ref(), &name), Vec3::new(across.0, up.unwrap_or_default().0, along.0) * scale);
            all.push(Handle { name, position, has_height: up.is_some(), scale, points: points.clone(), place, node });
        }
    }
    Ok(all)
}

impl Handle {
    /// The edits that take it to the X, Y and Z that are given, to the nearest centimetre.
    pub fn edits(&self, to: [Option<f32>; 3]) -> Result<Vec<Edit>> {
        let mut changes = Vec::new();
        for ((axis, from), to) in AXES.into_iter().zip(self.position.to_array()).zip(to) {
            let (old, is_unset) = (child(&self.node, axis), axis == "up" && !self.has_height);
            let Some(to) = to.filter(|to| is_unset || (to - from).abs() >= 0.005) else { continue };
            let text = old.as_ref().map(|old| old.span().text());
            changes.push((axis.to_owned(), moved(text, from / self.scale, to / self.scale), old.is_some()));
        }
        let key = |rest: [String; 2]| self.points.iter().cloned().chain(rest).collect();
        match &self.place {
            Place::Named(name) => {
                Ok(changes.into_iter().map(|(axis, value, _)| Edit::new(key([name.clone(), axis]), value)).collect())
            }
            _ if changes.is_empty() => Ok(Vec::new()),
            Place::Listed(Some(index)) if changes.iter().all(|(.., is_written)| *is_written) => {
                let mut edit = Edit::new(self.points.clone(), String::new());
                edit.parts =
                    changes.into_iter().map(|(axis, value, _)| (vec![index.to_string(), axis], value)).collect();
                Ok(vec![edit])
            }
            Place::Listed(_) => {
                let cause = "a point in a list moves only by the keys that it has, and in the recipe that lists it";
                let hint = "give the points names, as in `hairpin: { along: 215 m, across: 70 m }`";
                Err(Diagnostic::error(self.node.span(), cause).hint(hint).into())
            }
        }
    }
}

/// The handle called `name`.
pub fn handle(job: &Job, name: &Spanned<String>) -> Result<Handle> {
    let mut all = handles(job)?;
    match all.iter().position(|handle| handle.name == name.value) {
        Some(index) => Ok(all.swap_remove(index)),
        None => Err(Diagnostic::unknown(&name.span, "point", name, all.iter().map(|it| it.name.as_str())).into()),
    }
}

/// What to write for a length that was `text`, and is to go `from` one number of metres `to` another. An expression
/// stays, with an offset after it, so that the point still follows the `let`s that it names.
fn moved(text: Option<&str>, from: f32, to: f32) -> String {
    let metres = |length: f32| format!("{} m", (f64::from(length) * 100.0).round() / 100.0 + 0.0);
    let is_sum = |text: &&str| text.chars().all(|it| it.is_alphanumeric() || " _.+-*/()".contains(it));
    // A number, with or without a unit, has no sign or operator past its start.
    let is_number = |text: &&str| {
        let digits = text.trim_start_matches('-');
        digits.starts_with(|it: char| it.is_ascii_digit() || it == '.') && !digits.contains(['+', '-', '*', '/'])
    };
    let Some(text) = text.map(|text| text.trim_start_matches('$')).filter(|it| is_sum(it) && !is_number(it)) else {
        return metres(to);
    };
    let earlier = [(" + ", 1.0), (" - ", -1.0)].into_iter().find_map(|(sign, sense)| {
        let (head, tail) = text.rsplit_once(sign)?;
        Some((head, sense * tail.strip_suffix(" m")?.parse::<f32>().ok()?))
    });
    let (head, offset) = earlier.unwrap_or((text, 0.0));
    match offset + to - from {
        offset if offset.abs() < 0.005 => head.to_owned(),
        offset => format!("{head} {} {}", if offset < 0.0 { '-' } else { '+' }, metres(offset.abs())),
    }
}

#[test]
fn a_number_is_replaced_and_an_expression_gains_one_offset() {
    for (text, from, to, expected) in [
        (None, 0.0, 3.004, "3 m"),
        (Some("-25 m"), -25.0, -0.001, "0 m"),
        (Some("70ft"), 21.3, 20.25, "20.25 m"),
        (Some("straight"), 95.0, 98.2, "straight + 3.2 m"),
        (Some("$straight"), 95.0, 90.0, "straight - 5 m"),
        (Some("2 * straight + 3 m"), 193.0, 189.0, "2 * straight - 1 m"),
        (Some("straight - 5 m"), 90.0, 95.0, "straight"),
        (Some("max(a, b)"), 9.0, 10.0, "10 m"),
    ] {
        assert_eq!(moved(text, from, to), expected);
    }
}
