//! `paddock map inspect`: what is in a glTF file, and what a vehicle's `body` would make of it.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use glam::Vec3;
use paddock_formats::model::Bounds;
use paddock_pipeline::{Diagnostic, ProjectArgs, Result, Spanned};
use serde::Serialize;

use super::MOST_TRIANGLES;
use super::assembly::Assembly;
use super::layout::Layout;
use super::seats::{cm, point};
use super::sorting::{Fate, Sorting};
use super::spec::{BodySpec, Direction};
use crate::imported::{self, Contents};
use crate::palette::srgb;
use crate::solid::bounds_of;

/// As for a file that a recipe names.
const MOST_BYTES: u64 = 512 << 20;
/// Deeper nodes are indented no further.
const DEEPEST: usize = 16;

#[derive(clap::Args, Debug)]
pub(crate) struct Args {
    /// A .glb or .gltf
    file: PathBuf,
}

#[derive(Serialize)]
struct Report {
    triangles: usize,
    vertices: usize,
    /// In the file's frame and units, as are those of the nodes.
    bounds: Bounds,
    nodes: Vec<NodeReport>,
    materials: Vec<MaterialReport>,
    up: String,
    forward: Found<String>,
    scale: Found<f32>,
    /// In the vehicle's frame and in metres, as is all that follows.
    size: Vec3,
    wheels: Vec<WheelReport>,
    /// The nodes that turn with the driver's hands.
    steering: BTreeSet<String>,
    /// As a recipe would have them.
    seats: String,
}

#[derive(Serialize)]
struct Found<T> {
    value: T,
    reason: String,
    guessed: bool,
}

#[derive(Serialize)]
struct NodeReport {
    name: String,
    depth: usize,
    triangles: usize,
    bounds: Option<Bounds>,
    materials: BTreeSet<String>,
}

#[derive(Serialize)]
struct MaterialReport {
    name: String,
    triangles: usize,
    colour: String,
    opacity: f32,
    textured: bool,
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

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    // A pipe has no size to go by.
    if file.metadata()?.len() <= MOST_BYTES && file.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MOST_BYTES {
        return Ok(bytes);
    }
    Err(std::io::Error::other(format!("it is larger than the limit of {} MiB", MOST_BYTES >> 20)))
}

pub(crate) fn run(args: &Args, project: &ProjectArgs) -> Result<()> {
    let file = Spanned::argument("the command", &args.file.to_string_lossy());
    let bytes = read(&args.file).map_err(|cause| Diagnostic::failure(format!("cannot read `{file}`: {cause}")))?;
    let sibling = |name: &str| {
        let path = args.file.with_file_name(name);
        read(&path).map_err(|_| format!("it needs {}, which cannot be read", path.display()))
    };
    let contents = imported::parse(&file, &bytes, &sibling, MOST_TRIANGLES)?;
    drop(bytes);
    let report = Report::of(contents, &BodySpec::of(file.clone()))?;
    project.print(&report, &report.text(&file));
    Ok(())
}

fn union(all: impl Iterator<Item = Bounds>) -> Option<Bounds> {
    bounds_of(all.flat_map(|bounds| [bounds.min, bounds.max]))
}

fn listed(contents: &Contents) -> (Vec<NodeReport>, Vec<MaterialReport>) {
    let mut nodes: Vec<NodeReport> = Vec::new();
    for node in &contents.nodes {
        let depth = node.parent.map_or(0, |parent| nodes[parent].depth + 1);
        nodes.push(NodeReport {
            name: node.name.clone(),
            depth,
            triangles: 0,
            bounds: None,
            materials: BTreeSet::new(),
        });
    }
    let materials = contents.materials.iter().map(|(name, material)| MaterialReport {
        name: name.clone(),
        triangles: 0,
        colour: srgb::to_css(material.colour),
        opacity: material.opacity,
        textured: material.texture.is_some(),
    });
    let mut materials: Vec<MaterialReport> = materials.collect();
    for patch in &contents.patches {
        let (node, material) = (&mut nodes[patch.node], &mut materials[patch.material]);
        node.triangles += patch.geometry.triangles.len();
        material.triangles += patch.geometry.triangles.len();
        node.bounds = union(node.bounds.into_iter().chain([patch.geometry.bounds()]));
        node.materials.insert(material.name.clone());
    }
    (nodes, materials)
}

impl Report {
    fn of(contents: Contents, spec: &BodySpec) -> Result<Self> {
        let (nodes, materials) = listed(&contents);
        let vertices = contents.patches.iter().map(|patch| patch.geometry.positions.len()).sum();
        let layout = Layout::of(contents, spec)?;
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
        let whole = union(islands.iter().map(|island| island.bounds)).unwrap_or_default();
        let facing = Direction::nearest(forward.value).to_string();
        Ok(Self {
            triangles: nodes.iter().map(|node| node.triangles).sum(),
            vertices,
            bounds: union(nodes.iter().filter_map(|node| node.bounds)).unwrap_or_default(),
            nodes,
            materials,
            up: Direction::nearest(layout.up).to_string(),
            forward: Found { value: facing, reason: forward.reason.clone(), guessed: forward.is_guess },
            scale: Found { value: scale.value, reason: scale.reason.clone(), guessed: scale.is_guess },
            size: whole.max - whole.min,
            wheels: wheels.collect(),
            steering: nodes_of(Fate::Steering),
            seats: Assembly::of(layout, &sorting, spec, &[])?.seats,
        })
    }

    fn text(&self, file: &str) -> String {
        let Self { triangles, vertices, up, forward, scale, size, .. } = self;
        let span = |Bounds { min, max }: Bounds| {
            let spans = [0, 1, 2].map(|axis| format!("{} {:.3} to {:.3}", ["x", "y", "z"][axis], min[axis], max[axis]));
            spans.join(", ").replace("-0.000", "0.000")
        };
        let list =
            |names: &BTreeSet<String>| names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
        let mut lines =
            vec![format!("{file}: {triangles} triangles, {vertices} vertices, {}\n\nNodes", span(self.bounds))];
        for NodeReport { name, depth, triangles, bounds, materials } in &self.nodes {
            let mesh = bounds.map(|bounds| format!(": {triangles} triangles of {}, {}", list(materials), span(bounds)));
            lines.push(format!("  {}{name}{}", "  ".repeat(DEEPEST.min(*depth)), mesh.unwrap_or_default()));
        }
        lines.push("\nMaterials".to_owned());
        for MaterialReport { name, triangles, colour, opacity, textured } in &self.materials {
            let clear = if *opacity < 1.0 { format!(", opacity {opacity:.2}") } else { String::new() };
            let (name, texture) =
                (if name.is_empty() { "(none)" } else { name }, if *textured { ", textured" } else { "" });
            lines.push(format!("  {name}: {triangles} triangles, {colour}{texture}{clear}"));
        }
        let doubt = |guessed: bool| if guessed { "a guess, as " } else { "" };
        lines.push(format!("\nAs a vehicle's body\n  up: {up}"));
        lines.push(format!("  forward: {} ({}{})", forward.value, doubt(forward.guessed), forward.reason));
        lines.push(format!("  scale: {} ({}{})", scale.value, doubt(scale.guessed), scale.reason));
        lines.push(format!("  size: {} long, {} wide, {} tall", cm(size.z), cm(size.x), cm(size.y)));
        lines.extend((!self.steering.is_empty()).then(|| format!("  steering: {}", list(&self.steering))));
        lines.push(if self.wheels.is_empty() { "\nWheels\n  none found" } else { "\nWheels" }.to_owned());
        for WheelReport { name, hub, radius, width, straightened, nodes, materials, calipers } in &self.wheels {
            lines.push(format!("  {name}: hub {}, radius {}, width {}", point(*hub), cm(*radius), cm(*width)));
            lines.extend((*straightened > 0.0).then(|| format!("    straightened by {straightened} deg")));
            lines.push(format!("    turns: {} ({})", list(nodes), list(materials)));
            lines.extend((!calipers.is_empty()).then(|| format!("    stays with the body: {}", list(calipers))));
        }
        lines.push(format!("\nUnless the recipe has its own\n{}", self.seats));
        lines.join("\n")
    }
}
