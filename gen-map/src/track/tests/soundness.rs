//! What must hold of every track, judged from its triangles alone.

use std::collections::{BTreeMap, HashMap};

use glam::Vec3;

use crate::track::Made;
use crate::track::survey::to_plan;

const CELL: f32 = 4.0;

/// Triangles, by the squares of the map that they touch.
pub(super) struct Sheet {
    triangles: Vec<[Vec3; 3]>,
    cells: HashMap<(i32, i32), Vec<usize>>,
    large: Vec<usize>,
}

impl Sheet {
    pub(super) fn new(triangles: Vec<[Vec3; 3]>) -> Self {
        let (mut cells, mut large) = (HashMap::<_, Vec<usize>>::new(), Vec::new());
        for (index, [a, b, c]) in triangles.iter().enumerate() {
            let [min, max] = [a.min(*b).min(*c), a.max(*b).max(*c)].map(|at| (at / CELL).floor().as_ivec3());
            if (max.x - min.x) * (max.z - min.z) > 400 {
                large.push(index);
                continue;
            }
            for cell in (min.x..=max.x).flat_map(|x| (min.z..=max.z).map(move |z| (x, z))) {
                cells.entry(cell).or_default().push(index);
            }
        }
        Self { triangles, cells, large }
    }

    /// The index and height of each triangle that is over or under `point`, by at least `inset` of its size.
    fn hits(&self, point: Vec3, inset: f64) -> impl Iterator<Item = (usize, f32)> {
        let cell = (point / CELL).floor().as_ivec3();
        self.cells.get(&(cell.x, cell.z)).into_iter().flatten().chain(&self.large).filter_map(move |&index| {
            let [a, b, c] = self.triangles[index].map(|corner| to_plan(corner) - to_plan(point));
            let areas = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
            let weights = areas.map(|area| area / areas.iter().sum::<f64>());
            let height: f64 =
                self.triangles[index].iter().zip(weights).map(|(at, weight)| f64::from(at.y) * weight).sum();
            weights.iter().all(|weight| *weight >= inset).then_some((index, height as f32))
        })
    }

    pub(super) fn heights(&self, point: Vec3) -> Vec<f32> {
        self.hits(point, -1e-9).map(|(_, height)| height).collect()
    }
}

impl Made {
    /// The welded mesh of roads and terrain.
    pub(super) fn ground(&self) -> Sheet {
        let mesh = &self.built.scene.collision.meshes[0];
        Sheet::new(mesh.triangles.iter().map(|corners| corners.map(|at| mesh.positions[at as usize])).collect())
    }

    /// The palette material of the ground at `point`.
    pub(super) fn surface(&self, ground: &Sheet, point: Vec3) -> &str {
        let (collision, (index, _)) = (&self.built.scene.collision, ground.hits(point, -1e-9).next().unwrap());
        &collision.surfaces[usize::from(collision.meshes[0].surfaces[index])]
    }

    pub(super) fn assert_sound(&self) {
        assert_eq!(self.unsoundness(), Ok(()));
    }

    pub(super) fn unsoundness(&self) -> Result<(), String> {
        let (ground, road) = (self.ground(), Sheet::new(self.triangles("road")));
        for (index, [a, b, c]) in ground.triangles.iter().enumerate() {
            let (centre, [a, b, c]) = ((a + b + c) / 3.0, [a, b, c].map(|corner| to_plan(*corner)));
            if (b - a).perp_dot(c - a) <= 0.0 {
                return Err(format!("a fold at {centre}"));
            }
            // Only a bridge may lie over other ground.
            let over_road = road.hits(centre, 0.01).any(|(_, height)| (0.02..4.5).contains(&(centre.y - height)));
            if over_road
                || ground.hits(centre, 0.01).any(|(other, height)| other != index && (height - centre.y).abs() < 0.02)
            {
                return Err(format!("ground overlaps at {centre}"));
            }
        }
        self.check_welded()?;
        let things = self.built.track.dressing.keys().map(|name| if name == "posts" { "post_" } else { name });
        for (name, [a, b, c]) in
            things.chain(["rail"]).flat_map(|name| self.triangles(name).into_iter().map(move |at| (name, at)))
        {
            let headroom = 4.4 * (self.course[0].left_width / 3.0).min(1.0);
            let is_on_road =
                |at: &Vec3| road.hits(*at, 0.0).any(|(_, height)| (0.0..headroom).contains(&(at.y - height)));
            if let Some(point) = [a, a.midpoint(b), (a + b + c) / 3.0].into_iter().find(is_on_road) {
                return Err(format!("`{name}` is on the road at {point}"));
            }
        }
        for sample in &self.course[1..self.course.len() - 1] {
            for point in [sample.position, sample.point(sample.line_offset)] {
                if !road.heights(point).iter().any(|height| (height - point.y).abs() < 0.1) {
                    return Err(format!("the course is off the tarmac at {point}"));
                }
            }
        }
        Ok(())
    }

    /// Every edge must have a triangle on both sides, but for those of the map's rim and of bridges.
    fn check_welded(&self) -> Result<(), String> {
        let mesh = &self.built.scene.collision.meshes[0];
        let mut balance: BTreeMap<[u32; 2], i32> = BTreeMap::new();
        for (from, to) in mesh.triangles.iter().flat_map(|[a, b, c]| [(*a, *b), (*b, *c), (*c, *a)]) {
            *balance.entry([from.min(to), from.max(to)]).or_default() += if from < to { 1 } else { -1 };
        }
        let plan = |vertex: u32| to_plan(mesh.positions[vertex as usize]);
        let bridges = Sheet::new(self.triangles("bridge"));
        let is_on_bridge = |vertex: u32| bridges.hits(mesh.positions[vertex as usize], -1e-3).next().is_some();
        for ([from, to], _) in balance.into_iter().filter(|(_, balance)| *balance != 0) {
            let sides =
                (0..mesh.positions.len() as u32).map(|at| (plan(to) - plan(from)).perp_dot(plan(at) - plan(from)));
            let (least, most) = sides.fold((0.0, 0.0), |(least, most), side| (side.min(least), side.max(most)));
            let is_rim = least > -1e-6 || most < 1e-6;
            if !(is_rim || is_on_bridge(from) && is_on_bridge(to)) {
                return Err(format!("a gap at {}", mesh.positions[from as usize]));
            }
        }
        Ok(())
    }
}
