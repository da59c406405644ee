//! What each station of a road is made of and painted with, from the road's keys and its sections'.

use glam::{DVec3, Vec3};
use paddock_formats::track::Stretch;
use paddock_pipeline::Result;

use super::context::Context;
use super::distance::Ruler;
use super::road::Road;
use super::spec::{CentreLineSpec, LineStyle, Name, RoadSpec};
use crate::palette::packed;

const WEAR: f32 = 0.5;
/// Metres over which one material fades into the next.
const BLEND: f64 = 14.0;
/// What traffic takes from the colour of a white, loose road, so that snow shows against snow. A darker one loses less.
const TRODDEN: DVec3 = DVec3::new(0.8, 0.77, 0.72);

/// Materials are indices into the scene's collision surfaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Coat {
    pub(super) material: u16,
    /// What a tyre meets. A loose material is packed down in a road.
    pub(super) surface: u16,
    pub(super) is_loose: bool,
    pub(super) edge_line: Option<u16>,
    pub(super) centre_line: Option<(LineStyle, u16)>,
    pub(super) wear: f32,
}

pub(super) struct Surfacing {
    /// By station. Each lasts to the next station.
    pub(super) coats: Vec<Coat>,
    /// By station, if the road fades from one material into another or into the land. Otherwise it is empty.
    pub(super) colours: Vec<Vec3>,
}

impl Surfacing {
    pub(super) fn read(context: &mut Context, spec: &RoadSpec, ruler: &Ruler) -> Result<Self> {
        let (road, series) = (ruler.road, ruler.road.series());
        let wear = context.number(&spec.wear, WEAR, 0.0..=1.0) as f32;
        let own =
            coat(context, spec.material.as_ref(), [spec.lines.as_ref(), None], [spec.centre_line.as_ref(), None], wear);
        let mut coats = vec![own; series.count];
        for section in spec.sections.values() {
            if section.material.is_none()
                && section.lines.is_none()
                && section.centre_line.is_none()
                && section.wear.is_none()
            {
                continue;
            }
            let wear = context.number(&section.wear, wear, 0.0..=1.0) as f32;
            let lines = [section.lines.as_ref(), spec.lines.as_ref()];
            let centre = [section.centre_line.as_ref(), spec.centre_line.as_ref()];
            let (start, end) = ruler.reach(Some(&section.from), Some(&section.to))?.stations(road).into_inner();
            let end = if !road.closed && end == series.segments() as isize { end + 1 } else { end };
            // A section that only changes the paint lies on whatever an earlier one has laid.
            let mut last: Option<(u16, Coat)> = None;
            for index in (start..end).filter_map(|index| series.get(index)) {
                let under = coats[index].material;
                if last.is_none_or(|(known, _)| known != under) {
                    let material =
                        section.material.clone().unwrap_or_else(|| Name::argument("a default", context.name_of(under)));
                    last = Some((under, coat(context, Some(&material), lines, centre, wear)));
                }
                coats[index] = last.map_or(own, |(_, coat)| coat);
            }
        }
        let blend = context.size(spec.blend.as_ref(), BLEND, 0.0..=500.0) * road.scale;
        let mut colours: Vec<DVec3> = Vec::new();
        if coats.iter().any(|coat| coat.is_loose || coat.material != coats[0].material) {
            for run in coats.chunk_by(|a, b| a.material == b.material) {
                let colour = context.colour_of(run[0].material).as_dvec3();
                let trodden = if run[0].is_loose { DVec3::ONE - TRODDEN * colour.min_element() } else { DVec3::ONE };
                colours.extend(std::iter::repeat_n(colour * trodden, run.len()));
            }
            colours = series.blurred(&colours, blend / road.step / 4.0);
        }
        Ok(Self { coats, colours: colours.into_iter().map(|colour| colour.as_vec3().max(Vec3::ZERO)).collect() })
    }

    /// Whether the mesh needs a cross-section at a station, to show a ragged edge or a fade.
    pub(super) fn needs_rib(&self, road: &Road, index: usize) -> bool {
        let before = road.series().shifted(index, -1);
        let fades = || self.colours.get(index).is_some_and(|colour| !colour.abs_diff_eq(self.colours[before], 1e-4));
        self.coats[index] != self.coats[before]
            || road.stations[index].since_anchor.is_multiple_of(2) && (self.coats[index].is_loose || fades())
    }

    /// Each run of one surface, as the index of its first station and its coat.
    pub(super) fn runs(&self) -> impl Iterator<Item = (usize, &Coat)> {
        let starts = |(index, coat): &(usize, &Coat)| *index == 0 || coat.surface != self.coats[index - 1].surface;
        self.coats.iter().enumerate().filter(starts)
    }

    pub(super) fn stretches(&self, context: &Context, road: &Road) -> Vec<Stretch> {
        let stretch = |(index, coat): (usize, &Coat)| Stretch {
            from: road.stations[index].distance as f32,
            surface: context.name_of(coat.surface).to_owned(),
        };
        self.runs().map(stretch).collect()
    }
}

/// `lines` and `centre` are what was asked for here, and what the road has. A loose surface takes no paint from the road.
fn coat(
    context: &mut Context,
    material: Option<&Name>,
    lines: [Option<&Name>; 2],
    centre: [Option<&CentreLineSpec>; 2],
    wear: f32,
) -> Coat {
    let material = context.material(material, "tarmac");
    let is_loose = context.palette.surface(context.name_of(material)).loose;
    let packed = is_loose.then(|| packed(context.name_of(material)));
    let surface = packed.map_or(material, |name| context.scene.collision.surface(&name));
    let named = lines[0].or(lines[1].filter(|_| !is_loose));
    let paint = named.filter(|name| name.as_str() != "none");
    let has_lines = paint.is_some() || named.is_none() && !is_loose;
    let centre = centre[0].or(centre[1].filter(|_| !is_loose)).filter(|line| line.style != LineStyle::None);
    Coat {
        material,
        surface,
        is_loose,
        edge_line: has_lines.then(|| context.material(paint, "line_white")),
        centre_line: centre.map(|line| (line.style, context.material(line.material.as_ref().or(paint), "line_white"))),
        wear,
    }
}
