//! Makes a recipe's tools and then its parts, in the order written.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3};
use indexmap::IndexMap;
use paddock_formats::model::Collider;
use paddock_pipeline::{Diagnostic, Diagnostics, Result, Spanned};

use super::draft::{Draft, Piece, name_taken};
use super::spec::{ModelSpec, PartSpec, Source, Treatment};
use super::{Context, borrowed, generated};
use crate::solid::{Fault, MOST_TRIANGLES, Quarry, Solid, SolidSpec, overlap, require, trimmed, within_reach};

const MOST_PIECES: usize = 5000;
/// Faulty entries to report. More are nearly always copies of one.
const MOST_FAULTS: usize = 20;
/// The material of a tool that has none. What it cuts keeps its own on the new faces.
const UNPAINTED: u32 = (1 << 30) - 1;

/// A tool or part as it was first made, before anything was taken out of it.
struct Stock {
    /// Before `mirror`.
    first: Piece,
    /// The same with its letters back to front, if it is text.
    reversed: Option<Piece>,
    images: Vec<Solid>,
}

pub(super) struct Workshop<'a> {
    context: Context<'a>,
    spec: &'a ModelSpec,
    draft: &'a mut Draft,
    stock: IndexMap<&'a str, Stock>,
    /// Pieces that are being cut. Their solids are out of date, and only bound them, until the end.
    quarries: BTreeMap<usize, Quarry>,
    triangles: usize,
    names: BTreeSet<String>,
}

fn is_picture(draft: &Draft, material: u32) -> bool {
    let texture = draft.materials.0.get_index(material as usize).and_then(|(_, material)| material.texture());
    texture.is_some_and(|texture| texture.tile.is_none())
}

pub(super) fn add_parts<'a>(context: Context<'a>, spec: &'a ModelSpec, draft: &'a mut Draft) -> Result<()> {
    let names = draft.pieces.iter().map(|piece| piece.name.clone()).collect();
    let mut shop =
        Workshop { context, spec, draft, stock: IndexMap::new(), quarries: BTreeMap::new(), triangles: 0, names };
    let mut errors = Diagnostics::default();
    let (mut failed, mut faults) = (BTreeSet::new(), 0);
    let tools = spec.tools.iter().map(|tool| (tool, true));
    for ((name, part), is_tool) in tools.chain(spec.parts.iter().map(|part| (part, false))) {
        // What is made from a faulty entry is passed over, so that one fault gives one message.
        let treatment = &part.rest.rest;
        let copied = part
            .rest
            .variant
            .iter()
            .filter_map(|source| if let Source::Copy(name) = source { Some(name) } else { None });
        let mut needs = copied.chain(&treatment.cut.0).chain(&treatment.within.0).chain(&treatment.out_of);
        let is_blocked = needs.any(|needed| failed.contains(needed.as_str()));
        if is_blocked || shop.make(name, part, is_tool).map_err(|found| errors.extend(found)).is_err() {
            failed.insert(name.as_str());
            faults += usize::from(!is_blocked);
        }
        if faults >= MOST_FAULTS {
            break;
        }
        if shop.triangles > MOST_TRIANGLES || shop.draft.pieces.len() > MOST_PIECES {
            let message = format!("a model may have up to {MOST_PIECES} parts and {MOST_TRIANGLES} triangles");
            return Err(Diagnostic::error(&name.span, message).hint("lower a `repeat`, a `ring` or `segments`").into());
        }
    }
    for (index, quarry) in shop.quarries {
        let piece = &mut shop.draft.pieces[index];
        match quarry.rest() {
            Ok(rest) => piece.solid = rest,
            Err(fault) => errors.push(fault.diagnostic(&piece.part, &piece.part.span)),
        }
    }
    errors.or_ok(())
}

impl<'a> Workshop<'a> {
    fn make(&mut self, name: &'a Spanned<String>, part: &PartSpec, is_tool: bool) -> Result<()> {
        let (source, treatment) = (part.rest.variant.as_ref(), &part.rest.rest);
        let fault = |fault: Fault| fault.diagnostic(name, &name.span);
        check_keys(part, is_tool).map_err(fault)?;
        if self.stock.contains_key(name.as_str()) {
            return Err(name_taken(name, &name.span).into());
        }
        let material = self.material(treatment.material.as_ref())?;
        let no_material =
            || fault(Fault::new("it has no material").hint("add `material:` with a name from the palette"));
        let (context, own_material) = (self.context, material.ok_or_else(no_material));
        let piece = match (&part.variant, source) {
            (Some(spec), _) => {
                let surface = treatment.material.as_ref().map(|name| name.value.clone()).unwrap_or_default();
                let collider = |shape| Collider { group: None, surface: surface.clone(), shape };
                let colliders = spec.shapes().map(|shapes| shapes.into_iter().map(collider).collect());
                Piece { colliders, ..Piece::new(name, spec.solid().map_err(fault)?.painted(UNPAINTED)) }
            }
            (None, Some(Source::Copy(original))) => Piece::new(name, self.stock(original)?.first.solid.clone()),
            (None, Some(Source::File(path))) => borrowed::import(self.context, self.draft, name, path)?,
            (None, Some(Source::Tree(spec))) => generated::grown(context, self.draft, name, &**spec, own_material?)?,
            (None, Some(Source::Tuft(spec))) => generated::grown(context, self.draft, name, spec, own_material?)?,
            (None, Some(Source::Boulder(spec))) => generated::grown(context, self.draft, name, spec, own_material?)?,
            (None, Some(Source::Crowd(spec))) => generated::grown(context, self.draft, name, spec, own_material?)?,
            (None, Some(Source::Building(spec))) => {
                generated::building(context, self.draft, name, spec, own_material?)?
            }
            (None, Some(Source::Use(prop))) => {
                let first = self.draft.pieces.len();
                borrowed::place_prop(self.context, self.draft, name, prop, treatment)?;
                return (first..self.draft.pieces.len()).try_for_each(|index| self.count(index));
            }
            (None, None) => {
                let none =
                    Fault::new("it has no shape").hint("give it a solid such as `box`, or `copy`, `use` or `file`");
                return Err(fault(none).into());
            }
        };
        let reversed = match (&part.variant, source) {
            (Some(SolidSpec::Text(text)), _) => {
                let flip = text.frame() * Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * text.frame().inverse();
                Some(piece.clone().transformed(flip))
            }
            (None, Some(Source::Copy(original))) => {
                self.stock(original)?.reversed.as_ref().map(|reversed| Piece::new(name, reversed.solid.clone()))
            }
            _ => None,
        };
        let piece = if piece.coat.is_some() { piece } else { self.coated(piece, material) };
        let is_bare = piece.solid.faces.iter().any(|face| face.material == UNPAINTED);
        if is_bare && !is_tool && treatment.out_of.is_none() {
            return Err(no_material().into());
        }
        let first = self.shaped(piece, treatment)?;
        // A cut may leave nothing of it this way round, which is no fault of the part as it was written.
        let reversed = reversed.and_then(|piece| self.shaped(self.coated(piece, material), treatment).ok());
        self.draft.has_lettering |= reversed.is_some() || material.is_some_and(|it| is_picture(self.draft, it));

        let mut images = Vec::new();
        for image in treatment.mirror.images(name, first.centre()) {
            let mut piece = match image.is_reflected() != self.context.is_mirrored {
                true => self.with_decals_reversed(reversed.as_ref().unwrap_or(&first).clone()),
                false => first.clone(),
            };
            piece = piece.transformed(image.transform);
            images.push(piece.solid.clone());
            if is_tool {
                self.triangles += piece.solid.faces.len();
                continue;
            }
            if let Some(host) = &treatment.out_of {
                piece = self.taken(piece, host, treatment, image.transform)?;
            }
            let group = self.draft.optional_group(treatment.group.as_ref(), piece.centre())?.or(piece.group.clone());
            let (collide, allow) = (treatment.collide, treatment.allow.0.clone());
            self.draft.pieces.push(Piece { name: image.name, group, collide, allow, ..piece });
            self.count(self.draft.pieces.len() - 1)?;
        }
        self.stock.insert(name, Stock { first, reversed, images });
        Ok(())
    }

    fn coated(&self, mut piece: Piece, material: Option<u32>) -> Piece {
        if let Some(material) = material {
            let solid = piece.solid.painted(material);
            piece.solid = if is_picture(self.draft, material) { solid.with_decal_uvs() } else { solid };
            piece.imported.primitives.clear();
            piece.coat = Some(material);
        }
        piece
    }

    /// So that they read rightly once they are mirrored.
    fn with_decals_reversed(&self, mut piece: Piece) -> Piece {
        for face in piece.solid.faces.iter_mut().filter(|face| is_picture(self.draft, face.material)) {
            face.uvs = face.uvs.map(|uv| uv.with_x(1.0 - uv.x));
        }
        piece
    }

    fn count(&mut self, index: usize) -> Result<()> {
        let piece = &self.draft.pieces[index];
        self.triangles += piece.solid.faces.len();
        if self.names.insert(piece.name.clone()) {
            Ok(())
        } else {
            Err(name_taken(&piece.name, &piece.part.span).into())
        }
    }

    fn material(&mut self, name: Option<&Spanned<String>>) -> Result<Option<u32>> {
        name.map(|name| self.draft.materials.index(name, self.context.palette)).transpose()
    }

    fn stock(&self, name: &Spanned<String>) -> Result<&Stock, Diagnostic> {
        self.stock.get(name.as_str()).ok_or_else(|| self.missing(name))
    }

    fn missing(&self, name: &Spanned<String>) -> Diagnostic {
        if self.spec.tools.contains_key(name.as_str()) || self.spec.parts.contains_key(name.as_str()) {
            return Diagnostic::error(&name.span, format!("`{name}` cannot be used here")).hint(
                "tools are made first, then parts, in order; each can name only an earlier one that is no `use`",
            );
        }
        let known = self.spec.tools.keys().chain(self.spec.parts.keys());
        Diagnostic::unknown(&name.span, "tool or part", name, known.map(|name| name.as_str()))
    }

    /// Grows, places and cuts a piece, and copies it round its ring.
    fn shaped(&self, mut piece: Piece, treatment: &Treatment) -> Result<Piece> {
        let name = piece.part.clone();
        let fault = |fault: Fault| fault.diagnostic(&name, &name.span);
        if let Some(distance) = treatment.grow {
            piece.solid = piece.solid.grown(distance.0).map_err(fault)?;
            piece.colliders = None;
        }
        piece = piece.transformed(placement(treatment).map_err(fault)?);
        piece.solid = within_reach(piece.solid).map_err(fault)?;
        if !treatment.cut.0.is_empty() || !treatment.within.0.is_empty() {
            let own = piece.solid.faces.first().map_or(UNPAINTED, |face| face.material);
            let cutter = |solid: &Solid| {
                let mut solid = solid.clone();
                solid.faces.iter_mut().filter(|face| face.material == UNPAINTED).for_each(|face| face.material = own);
                solid
            };
            let bounds = piece.solid.bounds();
            let reaching = |name| -> Result<Vec<Solid>, Diagnostic> {
                Ok(self
                    .stock(name)?
                    .images
                    .iter()
                    .filter(|solid| overlap(solid.bounds(), bounds))
                    .map(cutter)
                    .collect())
            };
            let within = treatment.within.0.iter().map(reaching).collect::<Result<Vec<_>, _>>()?;
            let without = treatment.cut.0.iter().map(reaching).collect::<Result<Vec<_>, _>>()?;
            let solid = trimmed(&piece.solid, &within, &without.concat()).map_err(fault)?;
            require(!solid.faces.is_empty(), || "`cut` and `within` leave nothing of it".to_owned()).map_err(fault)?;
            (piece.solid, piece.colliders) = (solid, None);
        }
        if treatment.flat {
            piece.solid = piece.solid.faceted();
        }
        let turns = treatment.ring.as_ref().map(|ring| ring.transforms()).transpose().map_err(fault)?;
        let copies = turns.as_ref().map_or(1, Vec::len) * treatment.mirror.count();
        check_copies(self.triangles, piece.solid.faces.len(), copies).map_err(fault)?;
        let Some(turns) = turns else { return Ok(piece) };
        let one = piece.clone();
        turns[1..].iter().for_each(|&turn| piece.absorb(&one.clone().transformed(turn)));
        piece.solid = within_reach(piece.solid).map_err(fault)?;
        Ok(piece)
    }

    /// The piece of `host` that is inside `cutter`. The host is left with a hole.
    fn taken(
        &mut self,
        cutter: Piece,
        host: &Spanned<String>,
        treatment: &Treatment,
        image: Affine3A,
    ) -> Result<Piece> {
        let name = &cutter.part;
        let fault = |fault: Fault| fault.diagnostic(name, &name.span);
        let (material, edges) = (self.material(treatment.material.as_ref())?, self.material(treatment.edges.as_ref())?);
        let mut hosts = self.draft.pieces_named(host);
        hosts.retain(|&index| self.stock.contains_key(self.draft.pieces[index].part.as_str()));
        if hosts.is_empty() {
            let tool = Diagnostic::error(&host.span, format!("`{host}` is a tool, and `out_of` needs a part"));
            return Err(if self.stock.contains_key(host.as_str()) { tool } else { self.missing(host) }.into());
        }
        for index in hosts {
            let whole = &self.draft.pieces[index];
            if !overlap(whole.solid.bounds(), cutter.solid.bounds()) {
                continue;
            }
            let edges = edges.unwrap_or_else(|| whole.main_material().unwrap_or_default());
            let quarry = self.quarries.entry(index).or_insert_with(|| Quarry::new(&whole.solid));
            let knife = cutter.solid.clone().painted(edges);
            let Some(inside) = quarry.take(knife, treatment.gap.map(|gap| gap.0)).map_err(fault)? else { continue };

            let offset = image.transform_vector3(treatment.offset.unwrap_or_default().vec3());
            let mut solid = within_reach(inside.transformed(Affine3A::from_translation(offset))).map_err(fault)?;
            if let Some(material) = material {
                solid = solid.painted(material);
                solid = if is_picture(self.draft, material) { solid.with_decal_uvs() } else { solid };
            }
            let (group, coat) = (whole.group.clone(), material.or(whole.coat));
            self.draft.pieces[index].colliders = None;
            return Ok(Piece { group, coat, host: Some(index), ..Piece::new(name, solid) });
        }
        let hint = "its solid must overlap what earlier parts have left of that one";
        Err(fault(Fault::new(format!("it takes nothing out of `{host}`")).hint(hint)).into())
    }
}

/// Refuses copies that would not fit beside the triangles `so_far`, before they take any memory.
pub(super) fn check_copies(so_far: usize, each: usize, copies: usize) -> Result<(), Fault> {
    require(copies == 1 || so_far + each * copies <= MOST_TRIANGLES, || {
        format!("with its {copies} copies the model has over {MOST_TRIANGLES} triangles")
    })
}

/// `scale`, then `turn`, then `at`.
pub(super) fn placement(treatment: &Treatment) -> Result<Affine3A, Fault> {
    let scale = treatment.scale.unwrap_or(1.0);
    require((0.001..=1000.0).contains(&scale), || "its `scale` must be between 0.001 and 1000".to_owned())?;
    Ok(Affine3A::from_translation(treatment.at.vec3())
        * treatment.turn.transform()
        * Affine3A::from_scale(Vec3::splat(scale)))
}

/// Refuses keys that would do nothing where they are.
fn check_keys(part: &PartSpec, is_tool: bool) -> Result<(), Fault> {
    let (source, keys) = (part.rest.variant.as_ref(), &part.rest.rest);
    let refuse = |applies: bool, keys: &[(&str, bool)], reason: &str| match keys.iter().find(|key| applies && key.1) {
        Some((key, _)) => Err(Fault::new(format!("`{key}` {reason}"))),
        None => Ok(()),
    };
    require(part.variant.is_none() || source.is_none(), || {
        "it has both a solid and `copy`, `use` or `file`".to_owned()
    })?;
    let (is_used, is_file) = (matches!(source, Some(Source::Use(_))), matches!(source, Some(Source::File(_))));
    let out_of = ("out_of", keys.out_of.is_some());
    let shaping = [
        ("cut", !keys.cut.0.is_empty()),
        ("within", !keys.within.0.is_empty()),
        ("grow", keys.grow.is_some()),
        ("flat", keys.flat),
        out_of,
    ];
    refuse(is_used || is_file, &shaping, "works on solids, not on `use` or `file`")?;
    let is_generated =
        source.is_some_and(|source| !matches!(source, Source::Copy(_) | Source::Use(_) | Source::File(_)));
    refuse(is_generated, &shaping, "works on solids, not on a plant, a boulder, a crowd or a building")?;
    require(!(is_tool && is_generated), || "a plant, a boulder, a crowd or a building cannot be a tool".to_owned())?;
    refuse(is_used, &[("material", keys.material.is_some())], "cannot repaint a prop; pass it a parameter in `with`")?;
    refuse(!is_used, &[("with", keys.with.is_some())], "needs `use`")?;
    let taking = [("gap", keys.gap.is_some()), ("edges", keys.edges.is_some()), ("offset", keys.offset.is_some())];
    refuse(keys.out_of.is_none(), &taking, "needs `out_of`")?;
    require(keys.gap.is_none_or(|gap| gap.0 >= 0.0), || "its `gap` cannot be negative".to_owned())?;
    let drawn = [
        ("use", is_used),
        ("file", is_file),
        out_of,
        ("group", keys.group.is_some()),
        ("collide", keys.collide.is_some()),
    ];
    refuse(is_tool, &drawn, "is for parts, and this is a tool")
}
