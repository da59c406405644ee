//! Reads a road's `kerbs`, `run_off`, `rails`, `ditches` and `snow_banks`, and each section's changes to them, into bands.

use std::ops::RangeInclusive;

use paddock_pipeline::{Diagnostic, Result};

use super::context::{Context, or_stock};
use super::distance::Ruler;
use super::mesh::rail::RailShape;
use super::mesh::section::{self, KerbShape};
use super::spec::{DitchSpec, KerbSpec, RailSpec, RoadSpec, RunOffSpec, SnowBankSpec};
use super::verge::{Band, Bands, Hand, Where};
use crate::model::Take;

/// Metres.
const RUN_OFF_WIDTH: f64 = 10.0;
const RAIL_OFFSET: f64 = 3.0;
const POST_SPACING: f64 = 4.0;
const DITCH_DEPTH: f64 = 0.4;
const BANK_HEIGHT: f64 = 0.7;
/// A rail's section is drawn once for every few metres of road, so a richer one belongs in `features`.
const MOST_SECTION_EDGES: usize = 64;

/// The shapes that bands refer to by index.
#[derive(Default)]
pub(super) struct Styles {
    pub(super) kerbs: Vec<KerbShape>,
    pub(super) rails: Vec<RailShape>,
}

impl Styles {
    pub(super) fn bands(&mut self, context: &mut Context, spec: &RoadSpec, ruler: &Ruler) -> Result<Bands> {
        let mut bands = Bands::default();
        let whole = ruler.reach(None, None)?;
        let (kerbs, run_off) = (spec.kerbs.clone().unwrap_or_default(), spec.run_off.clone().unwrap_or_default());
        let rails = spec.rails.clone().unwrap_or_default();
        let mut layers = vec![(whole, spec.kerbs.clone(), spec.run_off.clone(), spec.rails.clone())];
        add_relief(context, &mut bands, whole.stations(ruler.road), (&spec.ditches, &spec.snow_banks));
        // A section takes its looks and sizes from the road. It applies all along itself unless it says `where`.
        for section in spec.sections.values() {
            let all_along = |own: Option<Where>| own.or(Some(Where::Everywhere));
            let kerbs = section.kerbs.clone().map(|own| KerbSpec {
                with: own.with.or(kerbs.with.clone().filter(|_| own.r#use.is_none())),
                r#use: own.r#use.or(kerbs.r#use.clone()),
                width: own.width.or(kerbs.width.clone()),
                r#where: all_along(own.r#where),
                ..own
            });
            let run_off = section.run_off.clone().map(|own| RunOffSpec {
                material: own.material.or(run_off.material.clone()),
                width: own.width.or(run_off.width.clone()),
                r#where: all_along(own.r#where),
                side: own.side.or(Some(Hand::Both)),
                ..own
            });
            let rails = section.rails.clone().map(|own| RailSpec {
                with: own.with.or(rails.with.clone().filter(|_| own.r#use.is_none())),
                post: own.post.or(rails.post.clone().filter(|_| own.r#use.is_none())),
                r#use: own.r#use.clone().or(rails.r#use.clone()),
                post_spacing: own.post_spacing.or(rails.post_spacing.clone()),
                offset: own.offset.or(rails.offset.clone()),
                solid: own.solid.or(rails.solid.filter(|_| own.r#use.is_none())),
                ..own
            });
            let reach = ruler.reach(Some(&section.from), Some(&section.to))?;
            bands.paving.extend(
                section.verge.as_ref().map(|name| (reach.stations(ruler.road), context.material(Some(name), ""))),
            );
            layers.push((reach, kerbs, run_off, rails));
            add_relief(context, &mut bands, reach.stations(ruler.road), (&section.ditches, &section.snow_banks));
        }
        for (reach, kerbs, run_off, rails) in layers {
            let band = |(selection, size, style)| Band { stretch: reach.stations(ruler.road), selection, size, style };
            if let Some(spec) = kerbs {
                let style = self.add_kerb(context, &spec)?;
                let (along, hand) = (spec.r#where.unwrap_or(Where::Corners), spec.side.unwrap_or(Hand::Both));
                let width = context.size(spec.width.as_ref(), self.kerbs[usize::from(style)].width, 0.1..=10.0);
                bands.kerbs.push(band((context.selection(along, hand, spec.corner_radius.as_ref()), width, style)));
            }
            if let Some(spec) = run_off {
                let material = context.material(spec.material.as_ref(), "gravel");
                let (along, hand) = (spec.r#where.unwrap_or(Where::Corners), spec.side.unwrap_or(Hand::Outside));
                let width = context.size(spec.width.as_ref(), RUN_OFF_WIDTH, 0.0..=60.0);
                bands.run_off.push(band((
                    context.selection(along, hand, spec.corner_radius.as_ref()),
                    width,
                    material,
                )));
            }
            if let Some(spec) = rails {
                let style = self.add_rail(context, &spec)?;
                let (along, hand) = (spec.r#where.unwrap_or(Where::Everywhere), spec.side.unwrap_or(Hand::Both));
                let offset = context.size(spec.offset.as_ref(), RAIL_OFFSET, 0.5..=60.0);
                bands.rails.push(band((context.selection(along, hand, spec.corner_radius.as_ref()), offset, style)));
            }
        }
        Ok(bands)
    }

    fn add_kerb(&mut self, context: &mut Context, spec: &KerbSpec) -> Result<u16> {
        let name = or_stock(spec.r#use.as_ref(), "kerb");
        let mesh = context.prop(&name, spec.with.as_ref(), Take::default())?.scene.merged(name.as_str());
        let shape = KerbShape::of(&mesh, |material| context.scene.collision.surface(material));
        let no_top = || Diagnostic::error(&name.span, format!("`{name}` has no top over its middle, so it is no kerb"));
        self.kerbs.push(shape.ok_or_else(no_top)?);
        Ok(self.kerbs.len() as u16 - 1)
    }

    fn add_rail(&mut self, context: &mut Context, spec: &RailSpec) -> Result<u16> {
        let name = or_stock(spec.r#use.as_ref(), "guard_rail");
        let prop = context.prop(&name, spec.with.as_ref(), Take::default())?;
        let section = section::slice(&prop.scene.merged(name.as_str()), 0.499);
        if !(1..=MOST_SECTION_EDGES).contains(&section.len()) {
            let cause = format!(
                "a rail's cross-section needs 1 to {MOST_SECTION_EDGES} sides, and `{name}` has {}",
                section.len()
            );
            return Err(Diagnostic::error(&name.span, cause).hint("it is cut half way `along`").into());
        }
        // The stock rail comes with the stock post. Any other, such as a wall, has one only if it is named.
        let post = (spec.post.is_some() || spec.r#use.is_none()).then(|| or_stock(spec.post.as_ref(), "guard_post"));
        let spacing = context.size(spec.post_spacing.as_ref(), POST_SPACING, 0.5..=100.0) as f32;
        let post = post.map(|post| -> Result<_> {
            let prop = context.prop(&post, None, Take::default())?;
            Ok((context.scene.add_prefab(post.as_str(), &prop.scene), spacing))
        });
        self.rails.push(RailShape { section, post: post.transpose()?, is_solid: spec.solid.unwrap_or(true) });
        Ok(self.rails.len() as u16 - 1)
    }
}

fn add_relief(
    context: &mut Context,
    bands: &mut Bands,
    stretch: RangeInclusive<isize>,
    (ditches, banks): (&Option<DitchSpec>, &Option<SnowBankSpec>),
) {
    let band = |context: &Context, (along, hand): (Option<Where>, Option<Hand>), size: f64, style: u16| {
        let selection = context.selection(along.unwrap_or(Where::Everywhere), hand.unwrap_or(Hand::Both), None);
        Band { stretch: stretch.clone(), selection, size, style }
    };
    if let Some(spec) = ditches {
        let depth = context.size(spec.depth.as_ref(), DITCH_DEPTH, 0.0..=1.5);
        bands.ditches.push(band(context, (spec.r#where, spec.side), depth, 0));
    }
    if let Some(spec) = banks {
        let height = context.size(spec.height.as_ref(), BANK_HEIGHT, 0.0..=2.5);
        let material = context.material(spec.material.as_ref(), "snow");
        bands.snow_banks.push(band(context, (spec.r#where, spec.side), height, material));
    }
}
