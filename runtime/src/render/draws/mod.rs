//! Decides what each view draws: culling, levels of detail, instancing, and the order of what is seen through.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec4};

use super::scene::{Figure, ModelId, Presence, Quad, Scene};
use super::views::{Purpose, View};
use crate::model::{Aabb, Coverage, Layout, Part, Shading, Shape};

/// The draw calls that one view aims to spend on a level's cells. Past it, runs of cells are joined across the
/// smallest gaps, which draws a few triangles that were culled.
const CELL_DRAWS: usize = 12;

/// The triangles that cost about as much as a draw call. Copies are drawn finer than they need be, with others, if that
/// adds fewer than this.
const TRIANGLES_PER_DRAW: usize = 20_000;

/// The nearest blended things are drawn strictly in order, each with a call. Those behind them share calls.
const SORTED_DRAWS: usize = 12;

/// The share of the usual error that a figure is allowed on screen. Its parts lie close upon one another, as the
/// letters on a number plate do, and would cut through.
const FIGURE_ERROR: f32 = 0.3;

/// Metres by which a door or a limb may swing outside a figure's bounds at rest.
const SWING: f32 = 1.5;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Instance {
    /// Into the frame whose origin is the eye.
    rows: [[f32; 4]; 3],
    /// Where its joints and its materials start in [`Draws::figures`].
    starts: [u32; 2],
}

fn rows(transform: &Affine3A) -> [Vec4; 3] {
    let matrix = Mat4::from(*transform);
    [0, 1, 2].map(|row| matrix.row(row))
}

impl Instance {
    fn new(mut transform: Affine3A, eye: Vec3, starts: [u32; 2]) -> Self {
        transform.translation -= eye.to_vec3a();
        Self { rows: rows(&transform).map(Vec4::into), starts }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Draw {
    Mesh { model: ModelId, part: Part, instances: Range<u32> },
    Quads(Range<u32>),
}

/// One frame's calls, and the data that they index.
#[derive(Default)]
pub(super) struct Draws {
    pub(super) instances: Vec<Instance>,
    pub(super) figures: Vec<Vec4>,
    pub(super) quads: Vec<Quad>,
    /// For each view, its opaque draws.
    pub(super) opaque: Vec<Vec<Draw>>,
    /// For the camera, from far to near.
    pub(super) blended: Vec<Draw>,
}

/// A blended part that waits to be sorted.
struct Pane {
    distance: f32,
    model: ModelId,
    part: Part,
    instance: Instance,
}

/// A copy of a shape that a view sees.
struct Sighting {
    detail: usize,
    bounds: Aabb,
    instance: Instance,
}

impl Draws {
    pub(super) fn plan<'a>(scene: &Scene, layouts: &[Layout], views: impl Iterator<Item = &'a View>) -> Self {
        let mut draws = Self::default();
        let eye = scene.camera.position;
        // The first instance places scenery, which is already in the level's frame.
        draws.instances.push(Instance::new(Affine3A::IDENTITY, eye, [0; 2]));
        let mut figures = Vec::new();
        for figure in &scene.figures {
            let joints = draws.figures.len() as u32;
            draws.figures.extend(figure.joints.iter().flat_map(rows));
            let (material, shift) = figure.uv_shift.unwrap_or_default();
            draws.figures.push(shift.extend(material as f32).extend(0.0));
            figures.push((figure, Instance::new(figure.transform, eye, [joints, draws.figures.len() as u32])));
            draws.figures.extend(&figure.materials);
        }
        figures.sort_by_key(|(figure, _)| figure.model);
        let mut panes = Vec::new();
        for view in views {
            let mut list = List { view, instances: &mut draws.instances, panes: &mut panes, opaque: Vec::new() };
            // The probe is inside one of the figures, and would see nothing else.
            let figures = if view.purpose == Purpose::Probe { &[] } else { &figures[..] };
            for group in figures.chunk_by(|a, b| a.0.model == b.0.model) {
                let model = group[0].0.model;
                let Layout::Jointed { shape, .. } = &layouts[model.0] else { continue };
                let strictness = if view.purpose == Purpose::Camera { FIGURE_ERROR } else { 1.0 };
                let absent = if view.purpose == Purpose::Shadow { Presence::SeenOnly } else { Presence::ShadowOnly };
                for (figure, instance) in group.iter().filter(|(figure, _)| figure.presence == Presence::Ghost) {
                    let bounds = shape.bounds.transformed(&figure.transform);
                    let parts = &shape.details[shape.detail_within(view.error_at(bounds))].parts;
                    for Part { indices, shading } in parts.iter().cloned() {
                        let shading = Shading { coverage: Coverage::Blended, is_mapped: false, ..shading };
                        list.pane(model, &Part { indices, shading }, bounds, *instance);
                    }
                }
                let is_drawn = |figure: &Figure| ![absent, Presence::Ghost].contains(&figure.presence);
                let seen = group.iter().filter(|(figure, _)| is_drawn(figure)).filter_map(|(figure, instance)| {
                    let bounds = shape.bounds.transformed(&figure.transform);
                    let swung = Aabb { min: bounds.min - SWING, max: bounds.max + SWING };
                    let detail = shape.detail_within(view.error_at(bounds) * strictness);
                    view.sees(swung).then_some(Sighting { detail, bounds, instance: *instance })
                });
                list.copies(model, shape, seen.collect());
            }
            scene.scenery.iter().for_each(|&model| list.scenery(model, &layouts[model.0]));
            draws.opaque.push(list.opaque);
        }
        draws.sort_blended(scene, panes);
        draws
    }

    /// Marks come first, since they lie under everything. Then panes and particles go from far to near.
    fn sort_blended(&mut self, scene: &Scene, mut panes: Vec<Pane>) {
        let distance = |quad: &Quad| match quad.lying > 0.0 {
            true => f32::INFINITY,
            false => quad.corners[0].midpoint(quad.corners[3]).distance(scene.camera.position),
        };
        let mut quads: Vec<_> = scene.quads.iter().map(|quad| (distance(quad), quad)).collect();
        quads.sort_by(|a, b| b.0.total_cmp(&a.0));
        panes.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        let shared = panes.len().saturating_sub(SORTED_DRAWS);
        panes[..shared].sort_by_key(|pane| (pane.model, pane.part.indices.start));
        let mut drawn = 0;
        for (index, pane) in panes.into_iter().enumerate() {
            let behind = quads.partition_point(|quad| quad.0 > pane.distance) as u32;
            if index >= shared && behind > drawn {
                self.blended.push(Draw::Quads(std::mem::replace(&mut drawn, behind)..behind));
            }
            let at = self.instances.len() as u32;
            self.instances.push(pane.instance);
            match self.blended.last_mut() {
                Some(Draw::Mesh { model, part, instances }) if (*model, &*part) == (pane.model, &pane.part) => {
                    instances.end = at + 1;
                }
                _ => self.blended.push(Draw::Mesh { model: pane.model, part: pane.part, instances: at..at + 1 }),
            }
        }
        if quads.len() as u32 > drawn {
            self.blended.push(Draw::Quads(drawn..quads.len() as u32));
        }
        self.quads = quads.into_iter().map(|(_, quad)| *quad).collect();
    }
}

/// One view's draws, as they are gathered.
struct List<'a> {
    view: &'a View,
    instances: &'a mut Vec<Instance>,
    panes: &'a mut Vec<Pane>,
    opaque: Vec<Draw>,
}

impl List<'_> {
    fn scenery(&mut self, model: ModelId, layout: &Layout) {
        let (Layout::Scenery { cells, repeats }, view) = (layout, self.view) else { return };
        for repeat in repeats {
            // What goes from the picture is within the error. A shadow or a reflection can spare twice as much.
            let sides = if view.purpose == Purpose::Camera { 2.0 } else { 1.0 };
            let clusters = repeat.clusters.iter();
            let clusters = clusters.filter(|it| view.sees(it.bounds) && it.reach * sides > view.error_at(it.bounds));
            let seen = clusters.flat_map(|it| &it.copies).filter(|copy| view.sees(copy.bounds)).filter_map(|copy| {
                let error = view.error_at(copy.bounds);
                let detail = repeat.shape.detail_within(error / copy.scale);
                let instance = Instance::new(copy.transform, view.eye, [0; 2]);
                let is_large_enough = copy.bounds.half().max_element() * sides > error;
                is_large_enough.then_some(Sighting { detail, bounds: copy.bounds, instance })
            });
            self.copies(model, &repeat.shape, shared_details(&repeat.shape, seen.collect()));
        }
        self.cells(model, cells);
    }

    fn copies(&mut self, model: ModelId, shape: &Shape, mut seen: Vec<Sighting>) {
        seen.sort_by_key(|sighting| sighting.detail);
        for group in seen.chunk_by(|a, b| a.detail == b.detail) {
            let first = self.instances.len() as u32;
            self.instances.extend(group.iter().map(|sighting| sighting.instance));
            for part in &shape.details[group[0].detail].parts {
                if part.shading.is_blended() {
                    group.iter().for_each(|sighting| self.pane(model, part, sighting.bounds, sighting.instance));
                } else {
                    self.push(model, part.clone(), first..first + group.len() as u32);
                }
            }
        }
    }

    fn cells(&mut self, model: ModelId, cells: &[Shape]) {
        // Each cell's part at the detail wanted, and whether it is in view.
        let mut wanted = Vec::new();
        for cell in cells {
            let part = &cell.details[cell.detail_within(self.view.error_at(cell.bounds))].parts[0];
            match (part.shading.is_blended(), self.view.sees(cell.bounds)) {
                (true, true) => self.pane(model, part, cell.bounds, self.instances[0]),
                (true, false) => {}
                (false, seen) => wanted.push((part, seen)),
            }
        }
        wanted.sort_by_key(|(part, _)| part.indices.start);
        for part in joined(&wanted, self.view.purpose == Purpose::Shadow) {
            self.push(model, part, 0..1);
        }
    }

    fn pane(&mut self, model: ModelId, part: &Part, bounds: Aabb, instance: Instance) {
        if self.view.purpose == Purpose::Camera {
            // From inside a car, its own glass is nearer than anything outside it.
            let distance = bounds.centre().distance(self.view.eye);
            self.panes.push(Pane { distance, model, part: part.clone(), instance });
        }
    }

    fn push(&mut self, model: ModelId, part: Part, instances: Range<u32>) {
        match self.opaque.last_mut() {
            Some(Draw::Mesh { model: last, part: before, instances: same })
                if self.view.purpose == Purpose::Shadow
                    && before.shading.shadows_like(part.shading)
                    && (*last, before.indices.end, &*same) == (model, part.indices.start, &instances) =>
            {
                before.indices.end = part.indices.end;
            }
            _ => self.opaque.push(Draw::Mesh { model, part, instances }),
        }
    }
}

/// Gives the copies of each level of detail the next finer one that is in use, where that is cheaper than a call.
fn shared_details(shape: &Shape, mut seen: Vec<Sighting>) -> Vec<Sighting> {
    let mut counts = vec![0; shape.details.len()];
    seen.iter().for_each(|sighting| counts[sighting.detail] += 1);
    let (mut drawn_as, mut finer) = (Vec::from_iter(0..counts.len()), None);
    for (detail, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
        let added = |finer: &usize| (shape.details[*finer].triangles() - shape.details[detail].triangles()) * count;
        drawn_as[detail] = finer.filter(|finer| added(finer) < TRIANGLES_PER_DRAW).unwrap_or(detail);
        finer = Some(drawn_as[detail]);
    }
    seen.iter_mut().for_each(|sighting| sighting.detail = drawn_as[sighting.detail]);
    seen
}

/// Joins the visible `parts`, which are in the buffer's order, into about [`CELL_DRAWS`] runs.
fn joined(parts: &[(&Part, bool)], is_shadow: bool) -> Vec<Part> {
    // Each visible run, with the indices between it and the one before if all of those may be drawn.
    let mut runs: Vec<(Part, Option<u32>)> = Vec::new();
    let follows = |a: &Part, b: &Part| {
        a.indices.end == b.indices.start && (a.shading == b.shading || is_shadow && a.shading.shadows_like(b.shading))
    };
    for stretch in parts.chunk_by(|a, b| follows(a.0, b.0)) {
        let mut end = None;
        for (part, _) in stretch.iter().filter(|(_, seen)| *seen) {
            runs.push(((*part).clone(), end.map(|end| part.indices.start - end)));
            end = Some(part.indices.end);
        }
    }
    let mut gaps: Vec<u32> = runs.iter().filter_map(|(_, gap)| *gap).collect();
    gaps.sort_unstable();
    let joins = runs.len().saturating_sub(CELL_DRAWS).min(gaps.len());
    let widest = gaps[..joins].last().copied().unwrap_or(0);
    let mut parts: Vec<Part> = Vec::new();
    for (part, gap) in runs {
        match parts.last_mut() {
            Some(last) if gap.is_some_and(|gap| gap <= widest) => last.indices.end = part.indices.end,
            _ => parts.push(part),
        }
    }
    parts
}

#[cfg(test)]
mod tests;
