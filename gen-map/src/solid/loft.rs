//! A smooth skin through a row of cross-sections, as a hull or a car's body is drawn.
//!
//! The sections' corners are what is interpolated. Each ring is rounded afterwards, so a crease keeps its radius.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, Vec3};
use paddock_pipeline::units::Length;
use paddock_pipeline::{Axis as Direction, Form, Named};
use schemars::JsonSchema;
use serde::Deserialize;

use super::mesh::Builder;
use super::outline::{self, CHORD_ERROR, Corner, Path};
use super::skin::Skin;
use super::spline::Spline;
use super::{Extent, Fault, LEAST, Solid, bounds_of, drawing, optional, plane, require, word};

const MOST_STATIONS: usize = 100;
const MOST_CORNERS: usize = 100;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct LoftSpec {
    /// From 2 to 100 cross-sections, in any order. In each, one of `along`, `up` and `across` is a single length.
    pub stations: Named<Station>,
    /// The section of each station that has none of its own. Default: a rectangle.
    pub outline: Option<Vec<Corner>>,
    /// In place of `outline`: one side of it, mirrored `across` (or `along`, for stations placed by `across`).
    pub half: Option<Vec<Corner>>,
    /// The rounding of corners that give none. Default: `0`.
    pub round: Option<Length>,
    /// Rounds the edge of both ends. Default: `0`.
    pub bevel: Option<Length>,
    /// Whether the skin curves through the stations, or runs straight from each to the next. Default: `true`.
    pub smooth: Option<bool>,
}

/// One length says where the station is. A span stretches the section to fill it.
pub(crate) type Measure = Form<Length, Extent, Length>;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Station {
    /// A length places the station. A span stretches its section to fill it, and may be left out if there is an
    /// outline.
    pub along: Option<Measure>,
    /// A length places the station. A span stretches its section to fill it, and may be left out if there is an
    /// outline.
    pub up: Option<Measure>,
    /// A length places the station. A span stretches its section to fill it, and may be left out if there is an
    /// outline.
    pub across: Option<Measure>,
    /// Its own section. All sections need the same number of corners, starting at the same one. Default: the loft's.
    pub outline: Option<Vec<Corner>>,
    /// One side of its own section. Default: the loft's.
    pub half: Option<Vec<Corner>>,
    /// The rounding of corners that give none. Default: the loft's.
    pub round: Option<Length>,
    /// How far the ends of the section's `x` trail its middle, for a nose that is curved from above. Default: `0`.
    pub bow: Option<Length>,
    /// How far the top of the section's `y` trails its bottom. Default: `0`.
    pub lean: Option<Length>,
}

/// A cross-section in the loft's own frame, where it runs along +Z.
struct Section {
    path: Path,
    position: f32,
    bow: f32,
    lean: f32,
}

impl Section {
    /// What is interpolated. Corners are measured against the bounds, so a section that only stretches keeps its shape.
    fn numbers(&self) -> Vec<f32> {
        let (centre, half) = self.frame();
        let corner = |(point, round): (&Vec3, &f32)| ((point.truncate() - centre) / half).extend(*round).to_array();
        let frame = [centre - half, centre + half, half].into_iter().flat_map(|pair| pair.to_array());
        let corners = self.path.points.iter().zip(&self.path.rounds).flat_map(corner);
        [self.position, self.bow, self.lean].into_iter().chain(frame).chain(corners).collect()
    }

    fn from_numbers(numbers: &[f32]) -> Self {
        let [min, max, half] = [3, 5, 7].map(|at| Vec2::from_slice(&numbers[at..]));
        // Two sides that both swing far can close in on each other between stations.
        let (centre, half) = (min.midpoint(max), ((max - min) / 2.0).max(half / 2.0));
        let corner = |n: &[f32]| ((centre + Vec2::from_slice(n) * half).extend(0.0), n[2]);
        let (points, rounds) = numbers[9..].chunks(3).map(corner).unzip();
        Self { path: Path { points, rounds, closed: true }, position: numbers[0], bow: numbers[1], lean: numbers[2] }
    }

    /// The middle of its bounds, and half their size.
    fn frame(&self) -> (Vec2, Vec2) {
        let bounds = bounds_of(self.path.points.iter().copied()).unwrap_or_default();
        (bounds.min.midpoint(bounds.max).truncate(), (bounds.max - bounds.min).truncate() / 2.0)
    }

    fn place(&self) -> impl Fn(Vec2) -> Vec3 + Copy + use<> {
        let ((centre, half), position, bow, lean) = (self.frame(), self.position, self.bow, self.lean);
        move |point| {
            let share = (point - centre) / half;
            point.extend(position - bow * share.x * share.x - lean * (share.y + 1.0) / 2.0)
        }
    }

    fn distance(&self, other: &Self) -> f32 {
        let (a, b) = (self.place(), other.place());
        let pairs = self.path.points.iter().zip(&other.path.points);
        pairs.map(|(p, q)| a(p.truncate()).distance(b(q.truncate()))).sum::<f32>() / self.path.points.len() as f32
    }
}

impl Station {
    fn measure(&self, direction: Direction) -> Option<&Measure> {
        match direction {
            Direction::Along => self.along.as_ref(),
            Direction::Up => self.up.as_ref(),
            Direction::Across => self.across.as_ref(),
        }
    }

    fn position(&self) -> Result<(Direction, f32), Fault> {
        let single = |direction| match self.measure(direction) {
            Some(Form::Scalar(position)) => Some((direction, position.0)),
            _ => None,
        };
        match [Direction::Along, Direction::Up, Direction::Across].into_iter().filter_map(single).collect::<Vec<_>>()[..]
        {
            [position] => Ok(position),
            _ => Err(Fault::new("exactly one of `along`, `up` and `across` must be a single length")
                .hint("that places the station; the other two are spans, such as `up: [0, 50 cm]`")),
        }
    }

    fn section(&self, loft: &LoftSpec, direction: Direction) -> Result<Section, Fault> {
        let (own_direction, position) = self.position()?;
        require(own_direction == direction, || format!("it must be placed by `{}`, as the first is", word(direction)))?;
        let spans = plane(direction).map(|axis| match self.measure(axis) {
            Some(Form::List(span)) => Some(*span),
            _ => None,
        });
        let is_own = self.outline.is_some() || self.half.is_some();
        let corners = match if is_own { (&self.outline, &self.half) } else { (&loft.outline, &loft.half) } {
            (Some(outline), None) => outline.clone(),
            (None, Some(half)) => whole(half, usize::from(direction == Direction::Up)),
            (Some(_), Some(_)) => return Err(Fault::new("give an `outline` or a `half`, not both")),
            (None, None) => {
                let [u, v] = plane(direction).map(word);
                require(spans.iter().all(Option::is_some), || format!("it needs spans for `{u}` and `{v}`"))?;
                [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|point| Corner { point, round: None }).to_vec()
            }
        };
        require(corners.len() <= MOST_CORNERS, || format!("its section has more than {MOST_CORNERS} corners"))?;
        let mut path = Path::flat(&corners, optional(self.round.or(loft.round), "round")?, true)?;
        let bounds = bounds_of(path.points.iter().copied()).unwrap_or_default();
        require((bounds.max - bounds.min).truncate().min_element() >= LEAST, || "its section has no area".to_owned())?;
        for (axis, span) in spans.into_iter().enumerate() {
            let Some(span) = span else { continue };
            let span = span.solid(word(plane(direction)[axis]))?;
            for point in &mut path.points {
                let share = (point[axis] - bounds.min[axis]) / (bounds.max[axis] - bounds.min[axis]);
                point[axis] = span.min * (1.0 - share) + span.max * share;
            }
        }
        if outline::area(&path.outline()) < 0.0 {
            path.reverse();
        }
        outline::fill(&[path.outline()])?;
        let [bow, lean] = [self.bow, self.lean].map(|length| length.map_or(0.0, |length| length.0));
        Ok(Section { path, position, bow, lean })
    }
}

/// A half section and its mirror image. Ends that lie on the centre line are not repeated.
fn whole(half: &[Corner], axis: usize) -> Vec<Corner> {
    let mirrored = |corner: &Corner| Corner { point: corner.point * (1.0 - 2.0 * Vec2::AXES[axis]), ..*corner };
    let off_centre = half.iter().rev().filter(|corner| corner.point[axis].abs() >= LEAST);
    half.iter().copied().chain(off_centre.map(mirrored)).collect()
}

impl LoftSpec {
    fn sections(&self) -> Result<(Direction, Vec<Section>), Fault> {
        let count = self.stations.len();
        require((2..=MOST_STATIONS).contains(&count), || format!("it needs from 2 to {MOST_STATIONS} stations"))?;
        let mut direction = None;
        let mut sections: Vec<(&str, Section)> = Vec::new();
        for (name, station) in self.stations.iter() {
            let at_station = |fault: Fault| fault.within(&format!("station `{}`", name.value), &name.span);
            let direction = *direction.get_or_insert(station.position().map_err(at_station)?.0);
            let section = station.section(self, direction).map_err(at_station)?;
            for (other_name, other) in &sections {
                let (corners, expected) = (section.path.points.len(), other.path.points.len());
                require(corners == expected, || format!("it has {corners} corners, and `{other_name}` {expected}"))
                    .map_err(at_station)?;
                let is_apart = (section.position - other.position).abs() >= 4.0 * LEAST;
                require(is_apart, || format!("it is in the same place as `{other_name}`")).map_err(at_station)?;
            }
            sections.push((&name.value, section));
        }
        sections.sort_by(|a, b| a.1.position.total_cmp(&b.1.position));
        Ok((direction.unwrap_or(Direction::Along), sections.into_iter().map(|(_, section)| section).collect()))
    }

    pub(super) fn solid(&self) -> Result<Solid, Fault> {
        let (direction, mut sections) = self.sections()?;
        let mut steps = vec![0; sections[0].path.points.len()];
        for section in &sections {
            steps.iter_mut().zip(section.path.steps()).for_each(|(most, own)| *most = own.max(*most));
        }
        // A corner that is rounded anywhere is rounded a little everywhere, so that its points stay apart.
        for section in &mut sections {
            let least = (0.01 * section.frame().1.min_element()).max(4.0 * LEAST);
            for (round, &steps) in section.path.rounds.iter_mut().zip(&steps) {
                *round = if steps > 0 { round.max(least) } else { 0.0 };
            }
        }
        let mut knots = vec![0.0];
        for pair in sections.windows(2) {
            knots.push(knots[knots.len() - 1] + pair[0].distance(&pair[1]));
        }
        let spline = Spline::new(knots, sections.iter().map(Section::numbers).collect(), self.smooth.unwrap_or(true));
        let tracer = Tracer::new(&sections, steps);

        let (knots, last) = (spline.knots(), sections.len() - 1);
        let bevel = optional(self.bevel, "bevel")?;
        let fitted = |section: &Section, gap: f32| {
            Some(bevel.min(0.45 * gap).min(0.45 * section.frame().1.min_element())).filter(|&bevel| bevel >= LEAST)
        };
        let bevels = [fitted(&sections[0], knots[1]), fitted(&sections[last], knots[last] - knots[last - 1])];
        let range = [bevels[0].unwrap_or(0.0), knots[last] - bevels[1].unwrap_or(0.0)];
        let samples = spline.samples(range, CHORD_ERROR).into_iter();
        let samples: Vec<_> = samples.map(|at| Section::from_numbers(&spline.at(at))).collect();
        Skin::check_size(samples.len(), tracer.pieces.iter().sum())?;
        let side: Vec<_> = samples.iter().map(|section| tracer.ring(section)).collect();
        let ahead = |section: &Section, point: &Vec3| point.z - section.place()(point.truncate()).z;
        let is_clear = |next: usize| {
            side[next].iter().all(|point| ahead(&samples[next - 1], point) > 0.0)
                && side[next - 1].iter().all(|point| ahead(&samples[next], point) < 0.0)
        };
        require((1..side.len()).all(is_clear), || "`bow` or `lean` takes one station through the next".to_owned())?;
        let is_simple = |section: &Section| outline::fill(&[section.path.outline()]).is_ok();
        if !samples.iter().all(is_simple) {
            return Err(Fault::new("its section crosses itself between two stations")
                .hint("start every station's outline at the same corner, or add a station between them"));
        }

        // Taken from the spline as the side is, so that the two meet exactly.
        let [near_end, far_end] = [0.0, knots[last]].map(|at| Section::from_numbers(&spline.at(at)));
        let mut builder = Builder::default();
        let mut rings = tracer.end(&near_end, bevels[0], &side[0], false, &mut builder)?;
        rings.reverse();
        let far = tracer.end(&far_end, bevels[1], &side[side.len() - 1], true, &mut builder)?;
        rings.extend(side.into_iter().chain(far));
        Skin { rings, looped: false, circular: false }.add_to(&mut builder);
        Ok(builder.finish().transformed(drawing(direction)))
    }
}

/// Turns every section into a ring with the same number of points.
struct Tracer {
    steps: Vec<usize>,
    /// How many pieces the edge after each rounded point is cut into, so that a bow can bend it.
    pieces: Vec<usize>,
}

impl Tracer {
    fn new(sections: &[Section], steps: Vec<usize>) -> Self {
        let mut pieces = vec![1; steps.iter().map(|steps| steps + 1).sum()];
        for section in sections {
            let (line, half) = (section.path.traced(&steps), section.frame().1);
            for (pieces, (from, to)) in pieces.iter_mut().zip(outline::edges(&line)) {
                let needed = (to.x - from.x).abs() / half.x * (section.bow.abs() / (8.0 * CHORD_ERROR)).sqrt();
                *pieces = (needed.ceil() as usize).clamp(*pieces, 16);
            }
        }
        Self { steps, pieces }
    }

    fn outline(&self, section: &Section) -> Vec<Vec2> {
        let line = section.path.traced(&self.steps);
        let cut = |((from, to), &pieces): ((Vec3, Vec3), &usize)| {
            (0..pieces).map(move |piece| (from + (to - from) * (piece as f32 / pieces as f32)).truncate())
        };
        outline::edges(&line).zip(&self.pieces).flat_map(cut).collect()
    }

    fn ring(&self, section: &Section) -> Vec<Vec3> {
        self.outline(section).into_iter().map(section.place()).collect()
    }

    /// The rings that close one end, from the side's last ring inwards. A flat end gets its cap here.
    fn end(
        &self,
        section: &Section,
        bevel: Option<f32>,
        side: &[Vec3],
        is_last: bool,
        builder: &mut Builder,
    ) -> Result<Vec<Vec<Vec3>>, Fault> {
        let ((centre, half), place) = (section.frame(), section.place());
        let mut rim = self.outline(section);
        let mut rings = Vec::new();
        if let Some(bevel) = bevel {
            let inner: Vec<Vec2> = rim.iter().map(|point| centre + (point - centre) * (1.0 - bevel / half)).collect();
            for t in [0.25, 0.5, 0.75] {
                let curve = |i: usize| outline::conic([side[i], place(rim[i]), place(inner[i])], FRAC_1_SQRT_2, t);
                rings.push((0..rim.len()).map(curve).collect());
            }
            rim = inner;
            rings.push(rim.iter().copied().map(place).collect());
        }
        if section.bow == 0.0 {
            outline::cap(builder, &[outline::distinct(rim, true)], is_last, place)?;
            return Ok(rings);
        }
        let is_seen = |(a, b): (Vec2, Vec2)| a == b || (a - centre).perp_dot(b - centre) > 0.0;
        require(outline::edges(&rim).all(is_seen), || "a bowed end needs a section with no deep notch".to_owned())?;
        for share in [0.85, 0.68, 0.5, 0.25, 0.0] {
            rings.push(rim.iter().map(|point| place(centre + (point - centre) * share)).collect());
        }
        Ok(rings)
    }
}
