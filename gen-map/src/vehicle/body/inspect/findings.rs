//! What a `body` makes of a file. Lengths are in metres, and places in the vehicle's frame.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use paddock_pipeline::Result;
use serde::Serialize;

use super::{drawing, list};
use crate::imported::Contents;
use crate::vehicle::body::assembly::Assembly;
use crate::vehicle::body::clutter;
use crate::vehicle::body::layout::Layout;
use crate::vehicle::body::loose_wheel::LooseWheel;
use crate::vehicle::body::seats::{self, cm, point};
use crate::vehicle::body::sorting::{Fate, Sorting};
use crate::vehicle::body::spec::{BodySpec, Direction};

#[derive(Serialize)]
pub(super) struct Findings {
    up: String,
    forward: Found<String>,
    scale: Found<f32>,
    size: Vec3,
    wheels: Vec<WheelReport>,
    /// The nodes that turn with the driver's hands.
    steering: BTreeSet<String>,
    /// The degrees of tilt that were taken out of it.
    levelled: f32,
    /// The nodes of each door and seat that moves, by its group.
    groups: BTreeMap<String, BTreeSet<String>>,
    left_out: Vec<String>,
    /// As a recipe would have them.
    seats: String,
    #[serde(skip)]
    pub(super) drawing: String,
}

#[derive(Serialize)]
struct Found<T> {
    value: T,
    reason: String,
    guessed: bool,
}

#[derive(Serialize)]
struct WheelReport {
    name: String,
    hub: Vec3,
    radius: f32,
    width: f32,
    /// The degrees of steering and camber that were taken out of it.
    straightened: f32,
    nodes: BTreeSet<String>,
    materials: BTreeSet<String>,
    /// The nodes of what lies in it and stays with the body.
    calipers: BTreeSet<String>,
}

impl Findings {
    pub(super) fn of(contents: Contents, spec: &BodySpec, loose: Option<&LooseWheel>) -> Result<Self> {
        let mut layout = Layout::of(contents, spec, loose)?;
        let sorting = Sorting::of(&layout);
        let (islands, contents) = (&layout.islands.all, &layout.islands.contents);
        let patches = |fate: Fate| {
            let own = islands.iter().zip(&sorting.fates).filter(move |(_, own)| **own == fate);
            own.map(|(island, _)| &contents.patches[island.patch])
        };
        let nodes_of = |fate: Fate| patches(fate).map(|patch| contents.nodes[patch.node].name.clone()).collect();
        let wheels = layout.wheels.iter().enumerate().map(|(index, wheel)| WheelReport {
            name: wheel.name.clone(),
            hub: wheel.hub,
            radius: wheel.found.radius,
            width: wheel.found.width,
            straightened: (libm::asinf(wheel.found.axis.with_x(0.0).length().min(1.0)).to_degrees() * 10.0).round()
                / 10.0,
            nodes: nodes_of(Fate::Wheel(index)),
            materials: patches(Fate::Wheel(index))
                .map(|patch| contents.material_name(patch.material).to_owned())
                .collect(),
            calipers: nodes_of(Fate::Caliper(index)),
        });
        let (forward, scale) = (&layout.forward, &layout.scale);
        let facing = Direction::nearest(forward.value).to_string();
        let findings = Self {
            up: Direction::nearest(layout.up).to_string(),
            forward: Found { value: facing, reason: forward.reason.clone(), guessed: forward.is_guess },
            scale: Found { value: scale.value, reason: scale.reason.clone(), guessed: scale.is_guess },
            size: layout.size(),
            wheels: wheels.collect(),
            steering: nodes_of(Fate::Steering),
            levelled: layout.tilt.to_degrees().round(),
            groups: sorting
                .fittings
                .iter()
                .enumerate()
                .map(|(at, it)| (it.name.clone(), nodes_of(Fate::Fitting(at))))
                .collect(),
            left_out: clutter::phrases(&layout.clutter).chain(contents.left_out.0.iter().cloned()).collect(),
            seats: String::new(),
            drawing: String::new(),
        };
        let clutter = std::mem::take(&mut layout.clutter);
        let assembly = Assembly::of(layout, &sorting, spec, (&[], loose))?;
        let drawing = drawing::of(&spec.file, &findings.summary(), &assembly, &sorting.fittings, &clutter);
        Ok(Self { seats: seats::text(&assembly.seats), drawing, ..findings })
    }

    fn summary(&self) -> Vec<String> {
        let Self { up, forward, scale, size, .. } = self;
        let doubt = |guessed: bool| if guessed { "a guess: " } else { "" };
        let mut lines = vec![format!("  up: {up}")];
        lines.push(format!("  forward: {} ({}{})", forward.value, doubt(forward.guessed), forward.reason));
        lines.push(format!("  scale: {} ({}{})", scale.value, doubt(scale.guessed), scale.reason));
        lines.push(format!("  size: {} long, {} wide, {} tall", cm(size.z), cm(size.x), cm(size.y)));
        lines.extend((!self.steering.is_empty()).then(|| format!("  steering: {}", list(&self.steering))));
        lines.extend((self.levelled > 0.0).then(|| format!("  levelled by {} deg", self.levelled)));
        lines.extend(self.groups.iter().map(|(name, nodes)| format!("  {name}: {}", list(nodes))));
        lines.extend(self.left_out.iter().map(|what| format!("  left out: {what}")));
        lines
    }

    pub(super) fn text(&self) -> String {
        let mut lines = self.summary();
        lines.push(if self.wheels.is_empty() { "\nWheels\n  none found" } else { "\nWheels" }.to_owned());
        for WheelReport { name, hub, radius, width, straightened, nodes, materials, calipers } in &self.wheels {
            lines.push(format!("  {name}: hub {}, radius {}, width {}", point(*hub), cm(*radius), cm(*width)));
            lines.extend((*straightened > 0.0).then(|| format!("    straightened by {straightened} deg")));
            lines.extend((!nodes.is_empty()).then(|| format!("    turns: {} ({})", list(nodes), list(materials))));
            lines.extend((!calipers.is_empty()).then(|| format!("    stays with the body: {}", list(calipers))));
        }
        lines.push(format!("\nUnless the recipe has its own\n{}", self.seats));
        lines.join("\n")
    }
}
