//! A vehicle's `body`: a user's own glTF, taken apart into a body, wheels that turn true, and a place to sit.
//!
//! `layout` stands the model up, `sorting` decides what moves with what, and `assembly` works out the rest.

mod assembly;
mod bodywork;
mod cabin;
mod clutter;
mod coarse;
mod disc;
mod facing;
mod fittings;
mod heightmap;
mod hulls;
pub(crate) mod inspect;
mod islands;
mod layout;
mod loose_wheel;
mod materials;
mod names;
mod saddle;
mod scale;
mod seats;
mod section;
mod sitter;
mod sorting;
mod spec;
mod split;
mod stance;
mod steering;
mod tilt;
mod windows;

use glam::Vec3;
use paddock_formats::model::{Collider, Group, Joint};
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::scene::{Geometry, Mesh, simplify_together};
use paddock_pipeline::{Diagnostic, Job, Named, Recipe, Result, Spanned};
use serde::Deserialize;

use assembly::{Assembly, Unit};
use layout::Layout;
use loose_wheel::LooseWheel;
pub(super) use materials::PREFIX;
use materials::Worn;
pub(super) use names::is_named_glass;
pub(super) use seats::STOCK_WHEEL;
use sorting::{Fate, Sorting};
pub(super) use spec::Written;
use spec::{BodySpec, Direction};

use super::seat::SeatSpec;
use crate::checks::Checks;
use crate::imported;
use crate::lint::Fitted;
use crate::model::Rule;
use crate::model::spec::{GroupSpec, PartSpec};
use crate::model::{Draft, Piece, add};
use crate::palette::Palette;

/// In a file, counting each copy of a shared mesh. A million vertices make about two million.
const MOST_TRIANGLES: usize = 6_000_000;
const USUAL_BUDGET: f32 = 150_000.0;
/// No line of the recipe could mend these in a model. The recipe's own parts are still checked.
const UNCHECKED: [Rule; 6] = [Rule::Floating, Rule::Coplanar, Rule::Grounded, Rule::Tyre, Rule::Seat, Rule::Door];

/// What a vehicle's geometry is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Drawing,
    /// A level only measures it.
    Measuring,
}

/// What a body adds to a recipe that has no seats of its own. The groups and parts are a steering wheel's, if it lacks one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Suggested {
    pub seats: Named<SeatSpec>,
    pub groups: Named<GroupSpec>,
    pub parts: Named<PartSpec>,
}

/// Adds the body to `draft`, and its wheels to `wheels` if the recipe has none there.
pub(super) fn add_body(
    job: &Job,
    written: Written,
    (palette, purpose): (&Palette, Purpose),
    draft: &mut Draft,
    wheels: &mut Vec<Fitted<Wheel>>,
) -> Result<Suggested> {
    let spec = BodySpec::from(written);
    let mut checks = Checks::default();
    let budget = checks.or(&spec.triangles, USUAL_BUDGET, 1000.0..=2_000_000.0) as usize;
    let mut contents = imported::open(job, &spec.file, MOST_TRIANGLES)?;
    let mut notes = Vec::new();
    let read_wheel = |file| {
        let wheel = imported::open(job, file, MOST_TRIANGLES / 4)?;
        notes.extend(wheel.left_out.note(file));
        LooseWheel::of(wheel, file, &mut contents.materials)
    };
    let loose = spec.wheel.as_ref().map(read_wheel).transpose()?;
    let worn = checks.ok(materials::worn(&contents.materials, &spec, palette));
    let layout = checks.ok(Layout::of(contents, &spec, loose.as_ref()));
    let Some((mut worn, layout)) = checks.finish(worn.zip(layout))? else { return Ok(Suggested::default()) };
    if layout.wheels.is_empty() && wheels.is_empty() && spec.wheels.as_ref().is_none_or(|names| !names.0.is_empty()) {
        return Err(no_wheels(&spec, &layout).into());
    }
    if purpose == Purpose::Drawing {
        notes.into_iter().chain(remarks(&spec, &layout)).for_each(|remark| job.report(remark));
    }

    let sorting = Sorting::of(&layout);
    let own: Vec<&Wheel> = wheels.iter().map(|wheel| &wheel.value).collect();
    let Assembly { mut units, wheels: found, control, seats, outlook, .. } =
        Assembly::of(layout, &sorting, &spec, (&own, loose.as_ref()))?;
    let at_file = |name: &str| Spanned { value: name.to_owned(), span: spec.file.span.clone() };
    for (name, wheel) in found {
        let spinning = Group { parent: None, pivot: wheel.hub, joint: Joint::Spin { axis: Vec3::X } };
        add(&mut draft.model.groups, wheel.group.clone(), spinning, &spec.file.span)?;
        let axle = paddock_formats::setup::axle_of(&name);
        draft.families.entry(format!("wheel_{axle}")).or_default().push(wheel.group.clone());
        wheels.push(Fitted { name: at_file(axle), baked_name: name, value: wheel, allow: Vec::new() });
    }
    let steered = control.as_ref().map(|control| control.name.to_owned());
    control.map(|control| control.add_to(draft, &spec.file.span)).transpose()?;
    for fitting in &sorting.fittings {
        add(&mut draft.model.groups, fitting.name.clone(), fitting.group.clone(), &spec.file.span)?;
    }
    let group_of = |fate: Fate| match fate {
        Fate::Wheel(index) => Some(wheels[index].value.group.clone()),
        Fate::Fitting(index) => Some(sorting.fittings[index].name.clone()),
        Fate::Steering => steered.clone(),
        Fate::Body | Fate::Caliper(_) => None,
    };
    // A wheel that the recipe generates takes the place of the model's.
    let is_generated = |group: &String| draft.pieces.iter().any(|piece| piece.name == *group);
    units.retain(|unit| !group_of(unit.fate).as_ref().is_some_and(is_generated));

    let fixed: Vec<_> =
        units.iter().filter(|unit| !matches!(unit.fate, Fate::Wheel(_))).map(|unit| &unit.solid).collect();
    let mut hulls = hulls::around(&fixed, &wheels.iter().map(|wheel| &wheel.value).collect::<Vec<_>>());
    if purpose == Purpose::Drawing {
        let one_way = outlook.map(|outlook| outlook.clear(&mut units, &mut worn, |it| !it.has_sides));
        let mut shares: Vec<_> = units.iter_mut().flat_map(|unit| &mut unit.shares).collect();
        let fronts: usize = shares.iter().map(|share| share.geometry.triangles.len()).sum();
        let backs: usize = one_way.iter().flat_map(|one_way| shares.iter().map(|share| one_way.count(share))).sum();
        let mut all: Vec<&mut Geometry> = shares.iter_mut().map(|share| &mut share.geometry).collect();
        draft.is_simplified =
            simplify_together(&mut all, (budget as u64 * fronts as u64 / (fronts + backs).max(1) as u64) as usize);
        one_way.iter().for_each(|one_way| units.iter_mut().for_each(|unit| one_way.add_backs(unit, &mut worn)));
    }
    let bodywork = spec.bodywork.as_ref().map(|colour| palette.colour(colour)).transpose()?;
    let mut has_panels = false;
    for unit in units {
        let group = group_of(unit.fate);
        let name = group.clone().unwrap_or(if unit.fate == Fate::Body { "body" } else { "fork" }.to_owned());
        let surface = &worn[unit.shares[0].material].name;
        let collider = |shape| Collider { group: None, surface: surface.clone(), shape };
        let colliders = Some(hulls.drain(..).map(collider).collect());
        let bodywork = bodywork.filter(|_| !matches!(unit.fate, Fate::Wheel(_)));
        let mut piece = piece(unit, &at_file(&name), &worn, purpose, draft);
        match (bodywork, purpose) {
            (Some(colour), Purpose::Drawing) => has_panels |= bodywork::split(&mut piece.imported, colour, draft),
            // A rough copy has no texture to go by, and a level needs only the material's name.
            (Some(_), Purpose::Measuring) => {
                let first = piece.imported.primitives[0].geometry.clone();
                piece.imported.add(&bodywork::material_name(), &first);
            }
            (None, _) => {}
        }
        draft.pieces.push(Piece { group, colliders, allow: UNCHECKED.to_vec(), ..piece });
    }
    if let Some(colour) = spec.bodywork.as_ref().filter(|_| purpose == Purpose::Drawing && !has_panels) {
        let error = Diagnostic::error(&colour.span, format!("no face of `{}` is near this colour", spec.file));
        return Err(error.hint("pick it from the model's texture, and not from a lit picture").into());
    }

    let text = format!("kind: vehicle\n{}\n{}", seats::text(&seats), seats::stock_wheel(&seats).unwrap_or_default());
    Recipe::parse("the body's seats", &text)?.decode()
}

fn piece(unit: Unit, name: &Spanned<String>, worn: &[Worn], purpose: Purpose, draft: &mut Draft) -> Piece {
    let mut mesh = Mesh::named(name.as_str());
    let mut roughs = unit.rough.into_iter();
    for (share, rough) in unit.shares.into_iter().map(|share| (share, roughs.next().unwrap_or_default())) {
        let Worn { name, material, is_replaced, .. } = &worn[share.material];
        let mut geometry = if purpose == Purpose::Drawing { share.geometry } else { rough }.shaded();
        geometry.colours.retain(|_| !is_replaced);
        draft.materials.0.entry(name.clone()).or_insert_with(|| material.clone());
        mesh.add(name, &geometry);
    }
    Piece::standing_for(name, mesh, unit.solid)
}

fn no_wheels(spec: &BodySpec, layout: &Layout) -> Diagnostic {
    const LISTED: usize = 6;
    if let Some(wheel) = &spec.wheel {
        let error =
            Diagnostic::error(&wheel.span, format!("found no two wheel arches in `{}` to put this in", spec.file));
        return error.hint("say where they are: give the vehicle `wheels`, each with `hub`, `radius` and `width`");
    }
    let contents = &layout.islands.contents;
    let mut nodes: Vec<&str> = contents.patches.iter().map(|patch| contents.nodes[patch.node].name.as_str()).collect();
    nodes.dedup();
    let more = if nodes.len() > LISTED { format!(" and {} more", nodes.len() - LISTED) } else { String::new() };
    let place = match spec.wheels.as_ref().and_then(|names| names.0.first()) {
        Some(name) => (&name.span, "what `wheels` names".to_owned()),
        None => (&spec.file.span, format!("`{}`{more}", nodes[..nodes.len().min(LISTED)].join("`, `"))),
    };
    let message =
        format!("found no wheels in `{}`: nothing in {} is round and stands on two axles", spec.file, place.1);
    Diagnostic::error(place.0, message)
        .hint("name them with `wheels: [NODE or MATERIAL]` under `body`; `paddock map inspect FILE` lists the names")
        .hint(
            "if they are fused to the body, give the vehicle `wheels` with `hub`, `radius` and `width` to cut them out",
        )
        .hint("if they are in a file of their own, write `wheel: FILE` under `body`")
        .hint("if it has none, write `wheels: []` under `body`")
}

/// A warning if it may drive backwards, and notes of what was scaled and left out.
fn remarks(spec: &BodySpec, layout: &Layout) -> impl Iterator<Item = Diagnostic> {
    let (file, Layout { forward, scale, .. }) = (&spec.file, layout);
    let [ahead, behind] = [forward.value, -forward.value].map(Direction::nearest);
    let facing = Diagnostic::warning(&file.span, format!("`{file}` is taken to face {ahead}, but {}", forward.reason))
        .hint(format!(
            "under `body`, write `forward: {ahead}` if that is right, and `forward: {behind}` if it drives backwards"
        ));
    let size = Diagnostic::note(format!(
        "`{file}` is scaled by {}, to {:.2} m long: {}. `length` under `body` overrides that",
        scale.value,
        layout.size().z,
        scale.reason
    ));
    let mut left_out = layout.islands.contents.left_out.clone();
    left_out.0.extend(clutter::phrases(&layout.clutter));
    [forward.is_guess.then_some(facing), scale.is_guess.then_some(size), left_out.note(file)].into_iter().flatten()
}
