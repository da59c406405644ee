//! Stands a level's props on its land.

use std::collections::{HashMap, HashSet};
use std::f32::consts::PI;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use glam::{Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::level::Placement;
use paddock_formats::model::{Light, Model};
use paddock_pipeline::scene::{Pose, Scene, SceneNode};
use paddock_pipeline::units::Length;
use paddock_pipeline::{Diagnostic, Form, Job, Kind, Named, Result, Spanned};

use super::land::{self, Land};
use super::plan::Footprint;
use super::spec::{PropSpec, Side, Spot};
use crate::checks::Checks;
use crate::palette::Palette;
use crate::prefabs::{Made, Prefabs};

/// Of all the placements together. A forest of 100,000 trees has about a twentieth of this.
const MOST_COLLIDERS: usize = 5_000_000;
/// With more placements than this, the review files show only the first of each `repeat`, so as to stay readable.
const MOST_TO_REVIEW: usize = 1500;

#[derive(Default)]
pub(super) struct Props {
    pub placed: IndexMap<String, Placed>,
    pub lights: Vec<Light>,
}

pub(super) struct Placed {
    pub placement: Placement,
    pub footprint: Footprint,
    /// Its share of the scene's collision solids.
    pub solids: Range<usize>,
    /// Whether it is a second or later copy of a `repeat`.
    is_repeat: bool,
}

struct Prefab {
    asset: String,
    model: Model,
    mesh: usize,
    footprint: Footprint,
}

struct Yard<'a> {
    job: &'a Job<'a>,
    palette: &'a Palette,
    scene: &'a mut Scene,
    prefabs: Vec<Prefab>,
    /// Indices into `prefabs`, by a hash of the model and the mesh.
    alike: HashMap<u64, Vec<usize>>,
}

impl Props {
    pub(super) fn place(
        job: &Job,
        specs: &Named<PropSpec>,
        palette: &Palette,
        land: &Land,
        scene: &mut Scene,
        checks: &mut Checks,
    ) -> Self {
        let mut props = Self::default();
        let parent = (!specs.is_empty()).then(|| scene.add_node(SceneNode::named("props")));
        let mut yard = Yard { job, palette, scene, prefabs: Vec::new(), alike: HashMap::new() };
        let mut made = Prefabs::expecting(specs.values().map(|spec| (&spec.prop, spec.with.as_ref())));
        let (mut chosen, mut colliders) = (Vec::new(), 0);
        for (name, spec) in specs {
            let prefab = made.get(&spec.prop, (spec.with.as_ref(), Default::default()), || yard.prefab(spec));
            let Some(prefab) = checks.ok(prefab) else { continue };
            let copies = copies(name, spec, land::checked(spec.at.as_ref(), checks));
            colliders += copies.len() * yard.prefabs[prefab].model.colliders.len();
            if colliders > MOST_COLLIDERS {
                let error = Diagnostic::error(&name.span, format!("the props have over {MOST_COLLIDERS} colliders"));
                checks.fault(error.hint("give the prop a few `colliders` of its own, in place of one for each part"));
                return props;
            }
            chosen.push((name, spec, prefab, copies));
        }
        let mut written = HashSet::new();
        for (name, spec, prefab, copies) in chosen {
            let is_repeat = !written.insert(name.span.text());
            let (prefab, scene) = (&yard.prefabs[prefab], &mut *yard.scene);
            let scale = checks.or(&spec.scale, 1.0, 0.001..=1000.0);
            for (copy, spot, heading) in copies {
                let pose = Pose { translation: land.position(spot), rotation: Quat::from_rotation_y(heading), scale };
                scene.add_instance(&copy, prefab.mesh, parent, pose);
                let first = scene.collision.solids.len();
                scene.collision.add_model(&prefab.model, scale, pose.rotation, pose.translation);
                props.lights.extend(prefab.model.lights.values().map(|light| moved(light, pose)));
                let (asset, position) = (prefab.asset.clone(), pose.translation);
                let placed = Placed {
                    placement: Placement {
                        asset,
                        position,
                        heading,
                        rotation: None,
                        colours: IndexMap::new(),
                        number: None,
                    },
                    footprint: prefab.footprint.placed(pose),
                    solids: first..scene.collision.solids.len(),
                    is_repeat,
                };
                if props.placed.insert(copy.clone(), placed).is_some() {
                    let error = Diagnostic::error(&name.span, format!("`{copy}` is also the name of a mirrored copy"));
                    checks.fault(error.hint("rename one of them"));
                }
            }
        }
        props
    }

    /// Those that the JSON and the plan show.
    pub(super) fn for_review(&self) -> impl Iterator<Item = (&String, &Placed)> {
        self.placed.iter().filter(|(_, placed)| self.placed.len() <= MOST_TO_REVIEW || !placed.is_repeat)
    }
}

impl Yard<'_> {
    /// Props that come out the same share one mesh, even where their parameters differ.
    fn prefab(&mut self, spec: &PropSpec) -> Result<Made> {
        let recipe = self.job.load_with(&spec.prop, Kind::Prop, spec.with.as_ref())?;
        let built = crate::prop::build(self.job, &recipe, self.palette, Default::default())?;
        let mesh = self.scene.add_prefab(recipe.name(), &built.scene);
        let meshes = &mut self.scene.meshes;
        let mut hasher = DefaultHasher::new();
        format!("{:?}", built.model).hash(&mut hasher);
        for primitive in &meshes[mesh].primitives {
            (&primitive.material, bytemuck::cast_slice::<_, u8>(&primitive.geometry.positions)).hash(&mut hasher);
        }
        let alike = self.alike.entry(hasher.finish()).or_default();
        let is_same = |known: &Prefab| known.model == built.model && meshes[known.mesh] == meshes[mesh];
        if let Some(&index) = alike.iter().find(|&&index| is_same(&self.prefabs[index])) {
            meshes.pop();
            return Ok(Made { index, triangles: 0 });
        }
        let made = Made::of(self.prefabs.len(), &meshes[mesh]);
        alike.push(made.index);
        let (asset, footprint) = (recipe.name().to_owned(), Footprint::of(&meshes[mesh]));
        self.prefabs.push(Prefab { asset, model: built.model, mesh, footprint });
        Ok(made)
    }
}

/// The name, spot and heading of the placement and of each mirror image. The prop itself is never mirrored, so its
/// words still read.
fn copies(name: &Spanned<String>, spec: &PropSpec, spot: Spot) -> Vec<(String, Spot, f32)> {
    let sides = match &spec.mirror {
        None => &[][..],
        Some(Form::Scalar(side) | Form::Map(side)) => std::slice::from_ref(side),
        Some(Form::List(sides)) => sides,
    };
    let mut copies = vec![(name.value.clone(), spot, spec.heading.0)];
    for side in [Side::Along, Side::Across].into_iter().filter(|side| sides.contains(side)) {
        let pair = |(name, spot, heading): (String, Spot, f32)| {
            let (offset, words, image, turned) = match side {
                Side::Across => {
                    (spot.across.0, ["left", "right"], Spot { across: Length(-spot.across.0), ..spot }, -heading)
                }
                Side::Along => {
                    (spot.along.0, ["front", "rear"], Spot { along: Length(-spot.along.0), ..spot }, PI - heading)
                }
            };
            let own = usize::from(offset < 0.0);
            [(format!("{name}_{}", words[own]), spot, heading), (format!("{name}_{}", words[1 - own]), image, turned)]
        };
        copies = copies.into_iter().flat_map(pair).collect();
    }
    copies
}

fn moved(light: &Light, Pose { translation, rotation, scale }: Pose) -> Light {
    let position: Vec3 = translation + rotation * (light.position * scale);
    Light { position, colour: light.colour, intensity: light.intensity * scale * scale, range: light.range * scale }
}
