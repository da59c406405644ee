//! Props that stand over the road: a gantry, or a tunnel made of one segment repeated.
//!
//! Each is modelled straight, with any gap between its legs. That gap is stretched to clear the rails, and what
//! lies outside it keeps its thickness. A run is bent to follow the road, and a single prop stays square.

use glam::{Quat, Vec3};
use paddock_formats::collision::Shape;
use paddock_formats::model::Light;
use paddock_pipeline::scene::Mesh;
use paddock_pipeline::{Diagnostic, Result};

use super::claims::Claim;
use super::spec::FeatureSpec;
use super::{Dressing, RAIL_DEPTH, Site, TRAFFIC_HEIGHT, Tunnel, driven, tries};
use crate::track::context::Context;
use crate::track::distance::Reach;
use crate::track::footprint::Footprint;
use crate::track::network::deck_edge;
use crate::track::road::{LEFT, RIGHT};
use crate::track::spec::Name;
use crate::track::survey::{to_plan, to_world};
use crate::track::verge::{Hand, Where};

/// Metres from the back of the rail to a leg or wall.
const OFFSET: f64 = 0.3;
/// Metres from its middle within which a prop that spans a road must have nothing at the height of traffic.
const LEAST_GAP: f32 = 1.0;
/// Segments of a run that share one mesh.
const SEGMENTS_PER_MESH: usize = 8;

/// How one copy of a prop lies on the road.
#[derive(Clone, Copy)]
struct Lie {
    prop: usize,
    /// Half the gap between its legs, as modelled.
    gap: f32,
    /// The distance of its origin, and the metres of road for each of its own: negative if it is turned about.
    distance: f64,
    stretch: f64,
    bends: bool,
    offset: f64,
}

impl Dressing<'_> {
    pub(super) fn add_spanning(
        &mut self,
        context: &mut Context,
        site: &Site,
        spec: &FeatureSpec,
    ) -> Result<Option<Reach>> {
        let road = site.ruler.road;
        let offset = context.size(spec.offset.as_ref(), OFFSET, 0.0..=100.0);
        let gap = self.gap(site.prop, &spec.r#use)?;
        let lie = Lie { prop: site.prop, gap, distance: 0.0, stretch: road.scale, bends: false, offset };
        if let Some(at) = &spec.at {
            let mut lies =
                tries(context, site.ruler, spec, site.ruler.distance(at)?).map(|distance| Lie { distance, ..lie });
            let Some(lie) = lies.find(|lie| self.fits(site, lie)) else { return Ok(None) };
            self.add_lies(context, site, &[lie])?;
            return Ok(Some(Reach { from: road.wrap(lie.distance), to: road.wrap(lie.distance) }));
        }
        let reach = site.ruler.reach(spec.from.as_ref(), spec.to.as_ref())?;
        if spec.is_row() {
            let spacing = context.size(spec.every.as_ref(), 100.0, 2.0..=600e3) * road.scale;
            let along = spec.r#where.unwrap_or(Where::Everywhere);
            let chosen = context.selection(along, Hand::Both, spec.corner_radius.as_ref()).stations(road, 0.0);
            for distance in (0..=(reach.length() / spacing) as usize).map(|nth| reach.from + nth as f64 * spacing) {
                if chosen[LEFT][road.index_at(distance)] && self.fits(site, &Lie { distance, ..lie }) {
                    self.add_lies(context, site, &[Lie { distance, ..lie }])?;
                }
            }
            return Ok(None);
        }
        let bounds = self.props[site.prop].mesh.bounds();
        let (start, length) = (f64::from(bounds.min.z), f64::from(bounds.max.z - bounds.min.z).max(0.5));
        let segments = (reach.length() / (length * road.scale)).round().max(1.0);
        let stretch = reach.length() / (segments * length);
        let segment = |nth: usize| Lie {
            distance: reach.from + (nth as f64 * length - start) * stretch,
            stretch,
            bends: true,
            ..lie
        };
        let mut lies: Vec<Lie> = (0..segments as usize).map(segment).collect();
        if let Some(name) = &spec.ends {
            let prop = self.load(context, name, Default::default())?;
            let end = Lie { prop, gap: self.gap(prop, name)?, ..lie };
            lies.extend([Lie { distance: reach.from, ..end }, Lie { distance: reach.to, stretch: -road.scale, ..end }]);
        }
        if let Some(blocked) = lies.iter().find(|lie| !self.fits(site, lie)) {
            if spec.is_mapped_tunnel() {
                return Ok(None);
            }
            let cause = format!(
                "`{}` would land on a road, a bridge or another prop near {:.0} m",
                site.label,
                road.wrap(blocked.distance)
            );
            return Err(Diagnostic::error(&site.label.span, cause)
                .hint("move `from` or `to`, or make the prop narrower")
                .into());
        }
        lies.chunks(SEGMENTS_PER_MESH).try_for_each(|lies| self.add_lies(context, site, lies))?;
        self.tunnels
            .extend(spec.is_mapped_tunnel().then(|| Tunnel { reach, roof: f64::from(bounds.max.y) * road.scale }));
        Ok(Some(reach))
    }

    fn gap(&self, prop: usize, name: &Name) -> Result<f32> {
        let mut gap = f32::INFINITY;
        for geometry in self.props[prop].mesh.primitives.iter().map(|primitive| &primitive.geometry) {
            for triangle in &geometry.triangles {
                let low = triangle
                    .map(|corner| geometry.positions[corner as usize])
                    .into_iter()
                    .filter(|at| at.y < TRAFFIC_HEIGHT);
                let (least, most) =
                    low.fold((f32::INFINITY, f32::NEG_INFINITY), |(least, most), at| (least.min(at.x), most.max(at.x)));
                gap = gap.min(least.max(-most));
            }
        }
        if !(LEAST_GAP..f32::INFINITY).contains(&gap) {
            let cause = format!(
                "`{name}` cannot stand over the road: it needs legs, and a gap {TRAFFIC_HEIGHT} m high between them"
            );
            return Err(Diagnostic::error(&name.span, cause).hint("to stand it beside the road, give a `side`").into());
        }
        Ok(gap)
    }

    /// Where a point of the prop goes, and how it is turned there.
    fn bend(&self, site: &Site, lie: &Lie, point: Vec3) -> (Vec3, Quat) {
        let (road, facing) = (site.ruler.road, lie.stretch.signum());
        let along = f64::from(point.z) * lie.stretch;
        let (distance, beyond) = if lie.bends { (lie.distance + along, 0.0) } else { (lie.distance, along) };
        let station = road.at(distance);
        let [left, right] = [LEFT, RIGHT].map(|side| {
            self.network.verges[site.road][side][road.index_at(distance)].rail + RAIL_DEPTH + lie.offset * road.scale
        });
        let within = point.x.clamp(-lie.gap, lie.gap);
        let across = f64::from(within / lie.gap) * (left + right) / 2.0 + f64::from(point.x - within) * road.scale;
        let offset = (left - right) / 2.0 + across * facing;
        // Tilted as a whole, so that a beam stays straight and each leg still meets its verge.
        let [high, low] = [LEFT, RIGHT].map(|side| station.height_beside(side, f64::INFINITY));
        let ground = (high + low) / 2.0 + (high - low) / 2.0 * f64::from(within / lie.gap) * facing;
        let at = station.at + station.left * offset + station.forward() * beyond;
        let turn = Quat::from_rotation_y(libm::atan2(station.left.y * facing, station.left.x * facing) as f32);
        (to_world(at, ground + f64::from(point.y) * road.scale), turn)
    }

    /// The ground under the prop from `across[0]` to `across[1]`, at the height of traffic or in all.
    fn footprint(&self, site: &Site, lie: &Lie, own: &Footprint, across: [f64; 2]) -> Footprint {
        let ends = [-1.0, 1.0].map(|end| -(own.centre.y + end * own.half.y) as f32);
        let corners =
            across.into_iter().flat_map(|x| ends.map(|z| self.bend(site, lie, Vec3::new(x as f32, 0.0, z)).0));
        let middle = lie.distance - if lie.bends { own.centre.y * lie.stretch } else { 0.0 };
        Footprint::around(site.ruler.road.at(middle).left, corners.map(to_plan))
    }

    /// What each leg claims, and what the whole prop does overhead.
    fn claims_of(&self, site: &Site, lie: &Lie) -> [Claim; 2] {
        let own = self.props[lie.prop].claim;
        let (base, whole) = (own.base, own.whole());
        let crown = self.footprint(site, lie, whole, [-1.0, 1.0].map(|end| whole.centre.x + end * whole.half.x));
        [-1.0, 1.0].map(|end: f64| {
            let across = [end * f64::from(lie.gap), base.centre.x + end * base.half.x];
            Claim { base: self.footprint(site, lie, &base, across), crown: Some(crown) }
        })
    }

    fn fits(&self, site: &Site, lie: &Lie) -> bool {
        let road = site.ruler.road;
        let is_clear =
            |claim: &Claim| claim.base.outline(2.0 * road.scale).all(|point| self.network.is_clear(point, 0.0, driven));
        let claims = self.claims_of(site, lie);
        let mut overhead = claims[0].whole().outline(2.0 * road.scale);
        claims.iter().all(|claim| self.claims.is_free(claim) && is_clear(claim))
            && (self.network.decks.is_empty() || overhead.all(|point| self.network.is_clear(point, 0.0, deck_edge)))
    }

    /// Adds the copies to the scene as one mesh.
    fn add_lies(&mut self, context: &mut Context, site: &Site, lies: &[Lie]) -> Result<()> {
        let mut mesh = Mesh::default();
        for lie in lies {
            let name = self.count(site.label)?;
            if mesh.name.is_empty() {
                mesh.name = name;
            }
            let claims = self.claims_of(site, lie);
            claims.into_iter().for_each(|claim| self.claims.take(claim));
            self.outlines.entry(site.label.value.clone()).or_default().push(*claims[0].whole());
            let prop = &self.props[lie.prop];
            for primitive in &prop.mesh.primitives {
                let mut geometry = primitive.geometry.clone();
                for (position, normal) in geometry.positions.iter_mut().zip(&mut geometry.normals) {
                    let (moved, turn) = self.bend(site, lie, *position);
                    (*position, *normal) = (moved, turn * *normal);
                }
                mesh.add(&primitive.material, &geometry);
            }
            for collider in prop.model.colliders.values() {
                let points = hull(&collider.shape).into_iter().map(|point| self.bend(site, lie, point).0).collect();
                context.scene.collision.add_solid(Shape::Hull { points }, &collider.surface);
            }
            let moved = |light: &Light| Light { position: self.bend(site, lie, light.position).0, ..*light };
            let lights: Vec<Light> = prop.model.lights.values().map(moved).collect();
            self.lights.extend(lights);
        }
        context.scene.add_shape(mesh.name.clone(), None, mesh);
        Ok(())
    }
}

/// Points whose hull holds the shape, since only a hull can be bent.
fn hull(shape: &Shape) -> Vec<Vec3> {
    let corners = |centre: Vec3, half: Vec3, turn: Quat| {
        let sign = |corner: u8, bit: u8| if corner & bit == 0 { -1.0 } else { 1.0 };
        (0..8)
            .map(|corner| centre + turn * (half * Vec3::new(sign(corner, 1), sign(corner, 2), sign(corner, 4))))
            .collect()
    };
    let rod = |from: Vec3, to: Vec3, radius: f32, caps: f32| {
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        corners(from.midpoint(to), Vec3::new(radius, from.distance(to) / 2.0 + caps, radius), turn)
    };
    match *shape {
        Shape::Box { centre, size, rotation } => corners(centre, size / 2.0, rotation),
        Shape::Sphere { centre, radius } => rod(centre, centre, radius, radius),
        Shape::Capsule { from, to, radius } => rod(from, to, radius, radius),
        Shape::Cylinder { from, to, radius } => rod(from, to, radius, 0.0),
        Shape::Hull { ref points } => points.clone(),
    }
}
