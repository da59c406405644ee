//! Parts that come from elsewhere: another prop, or a glTF file.

use glam::Affine3A;
use indexmap::IndexMap;
use paddock_pipeline::{Diagnostic, Kind, Result, Spanned};

use super::Context;
use super::draft::{Draft, Piece, add, moved_model};
use super::spec::{ModelSpec, Treatment};
use super::workshop::{check_copies, placement};
use crate::solid::{Fault, Solid, within_reach};

const DEEPEST: usize = 12;
const MOST_USES: usize = 5000;

pub(super) fn import(
    context: Context,
    draft: &mut Draft,
    name: &Spanned<String>,
    path: &Spanned<String>,
) -> Result<Piece> {
    let scene = crate::imported::load(context.job, path)?;
    let imported = scene.merged(name.as_str());
    draft.materials.0.extend(scene.materials);
    let mut solid = Solid::default();
    imported.primitives.iter().for_each(|primitive| solid.append(&Solid::from_geometry(&primitive.geometry)));
    Ok(Piece::standing_for(name, imported, solid))
}

/// Adds a prop's parts as one piece for each of its groups. Its groups, sockets and lights take the part's name as
/// a prefix.
pub(super) fn place_prop(
    context: Context,
    draft: &mut Draft,
    name: &Spanned<String>,
    prop: &Spanned<String>,
    treatment: &Treatment,
) -> Result<()> {
    let fault = |fault: Fault| fault.diagnostic(name, &name.span);
    let inner = build(context, draft, prop, treatment)?;
    let place = placement(treatment).map_err(fault)?;
    let turns = treatment.ring.as_ref().map(|ring| ring.transforms()).transpose().map_err(fault)?;
    let turns = turns.unwrap_or_else(|| vec![Affine3A::IDENTITY]);
    let [so_far, each] = [&*draft, &inner].map(|of| of.pieces.iter().map(|piece| piece.solid.faces.len()).sum());
    check_copies(so_far, each, turns.len() * treatment.mirror.count()).map_err(fault)?;

    let merged = by_group(name, &inner);
    let mut reversed = None;
    if inner.has_lettering && treatment.mirror.count() > 1 {
        // Each image is counted below, so making it a second time costs no more of the limit.
        let uses = context.uses.clone();
        let mirrored = Context { is_mirrored: !context.is_mirrored, uses: &uses, ..context };
        reversed = Some(by_group(name, &build(mirrored, draft, prop, treatment)?));
    }
    draft.has_lettering |= inner.has_lettering;

    let bounds = inner.bounds();
    let centre = bounds.min.midpoint(bounds.max);
    for (number, turn) in (1..).zip(&turns) {
        let own_name = if turns.len() > 1 { format!("{name}_{number}") } else { name.value.clone() };
        for image in treatment.mirror.images(&own_name, (*turn * place).transform_point3(centre)) {
            spend(context, prop, each)?;
            let transform = image.transform * *turn * place;
            let carrier = draft.optional_group(treatment.group.as_ref(), transform.transform_point3(centre))?;
            let prefixed = |inner: &String| format!("{}_{inner}", image.name);
            let group_of = |inner: &Option<String>| inner.as_ref().map(prefixed).or(carrier.clone());
            let model = moved_model(inner.model.clone(), transform);
            for (key, mut group) in model.groups {
                group.parent = group_of(&group.parent);
                add(&mut draft.model.groups, prefixed(&key), group, &name.span)?;
            }
            for (key, mut socket) in model.sockets {
                socket.group = group_of(&socket.group);
                add(&mut draft.model.sockets, prefixed(&key), socket, &name.span)?;
            }
            for (key, light) in model.lights {
                add(&mut draft.model.lights, prefixed(&key), light, &name.span)?;
            }
            for (group, piece) in reversed.as_ref().filter(|_| image.is_reflected()).unwrap_or(&merged) {
                let piece = piece.clone().transformed(transform);
                draft.pieces.push(Piece {
                    name: group.as_ref().map_or(image.name.clone(), prefixed),
                    group: group_of(group),
                    solid: within_reach(piece.solid).map_err(fault)?,
                    collide: treatment.collide,
                    allow: treatment.allow.0.clone(),
                    ..piece
                });
            }
        }
    }
    Ok(())
}

/// A prop's pieces and colliders, as one piece for each of its groups.
fn by_group(name: &Spanned<String>, prop: &Draft) -> IndexMap<Option<String>, Piece> {
    let mut merged: IndexMap<Option<String>, Piece> = IndexMap::new();
    let empty = || Piece { colliders: Some(Vec::new()), ..Piece::new(name, Solid::default()) };
    for piece in &prop.pieces {
        merged.entry(piece.group.clone()).or_insert_with(empty).absorb(&Piece { colliders: None, ..piece.clone() });
    }
    for collider in prop.model.colliders.values() {
        let piece = merged.entry(collider.group.clone()).or_insert_with(empty);
        piece.colliders.get_or_insert_default().push(collider.clone());
    }
    merged
}

/// Counts one copy against the limit. A large copy counts as several, so that nesting cannot multiply without end.
fn spend(context: Context, prop: &Spanned<String>, triangles: usize) -> Result<(), Diagnostic> {
    context.uses.set(context.uses.get() + 1 + triangles / 2000);
    if context.uses.get() <= MOST_USES {
        return Ok(());
    }
    Err(Diagnostic::error(&prop.span, format!("props are placed more than {MOST_USES} times in this model"))
        .hint("a prop counts once more for each 2000 triangles; a level can place any number"))
}

fn build(context: Context, draft: &mut Draft, prop: &Spanned<String>, treatment: &Treatment) -> Result<Draft> {
    let chain = [context.chain, &[prop.as_str()]].concat();
    if context.chain.contains(&prop.as_str()) {
        let error = Diagnostic::error(&prop.span, format!("`{prop}` uses itself"));
        return Err(error.hint(format!("the chain is `{}`", chain.join("`, `"))).into());
    }
    if chain.len() > DEEPEST {
        return Err(Diagnostic::error(&prop.span, format!("props are nested more than {DEEPEST} deep")).into());
    }
    spend(context, prop, 0)?;
    let spec: ModelSpec = context.job.load_with(prop, Kind::Prop, treatment.with.as_ref())?.decode()?;
    let mut inner = Draft { materials: draft.materials.clone(), ..Draft::default() };
    super::fill(Context { chain: &chain, ..context }, &spec, &mut inner)?;
    draft.materials = std::mem::take(&mut inner.materials);
    Ok(inner)
}
