//! One palette recipe, checked.

use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3, Vec4};
use indexmap::IndexMap;
use paddock_formats::palette::Surface;
use paddock_pipeline::memo::Key;
use paddock_pipeline::picture;
use paddock_pipeline::scene::{Material, Texture, Wrap};
use paddock_pipeline::{Diagnostic, Form, Job, Recipe, Result, Spanned};

use super::colours::Colours;
use super::grain::{Grain, Layer, Pattern};
use super::spec::{GrainSpec, MaterialSpec, PaletteSpec, PatternSpec, SurfaceSpec};
use super::srgb;
use crate::checks::Checks;

/// The time to make a grain grows with this and with its pixels.
const MOST_LAYERS: usize = 16;

pub(super) struct Sheet {
    pub spec: PaletteSpec,
    pub colours: Colours,
    pub materials: IndexMap<String, Entry>,
    /// Of a material that says nothing of its own.
    pub surface: Surface,
}

pub(super) struct Entry {
    /// All but its texture.
    pub material: Material,
    pub texture: Option<Arc<LazyTexture>>,
    pub surface: Surface,
    pub digest: OnceLock<[u8; 32]>,
}

/// Most jobs use few of a palette's textures, so each is made when it is first asked for.
pub(super) struct LazyTexture {
    /// The grain's name, or the file's.
    pub name: Spanned<String>,
    pub origin: Origin,
    made: OnceLock<MadeTexture>,
}

pub(super) struct MadeTexture {
    pub texture: Texture,
    pub has_holes: bool,
    /// Its linear colour from afar.
    pub mean: Vec3,
}

pub(super) enum Origin {
    Grain(Grain),
    File { bytes: Vec<u8>, tile: Option<f32> },
}

impl LazyTexture {
    fn new(name: &Spanned<String>, origin: Origin) -> Arc<Self> {
        Arc::new(Self { name: name.clone(), origin, made: OnceLock::new() })
    }

    pub(super) fn get(&self) -> &MadeTexture {
        self.made.get_or_init(|| match &self.origin {
            Origin::Grain(grain) => {
                let texture = Key::new("grain").with_debug(grain).remember(|| grain.texture());
                MadeTexture { mean: Vec3::splat(texture.gain.recip()), texture, has_holes: false }
            }
            // The palette's own job reports an image that does not decode.
            Origin::File { bytes, tile } => {
                let image = picture::decode(bytes).unwrap_or_default();
                let wrap = [if tile.is_some() { Wrap::Repeat } else { Wrap::Clamp }; 2];
                // A prime stride falls on no one column.
                let texels = image.pixels().step_by(61).map(|texel| srgb::from_bytes([texel[0], texel[1], texel[2]]));
                MadeTexture {
                    texture: Texture { tile: *tile, wrap, ..Texture::new(picture::for_gltf(bytes)) },
                    has_holes: picture::has_holes(&image),
                    mean: (texels.clone().sum::<Vec3>() / texels.len().max(1) as f32).max(Vec3::splat(1e-3)),
                }
            }
        })
    }
}

impl Sheet {
    /// `stock` is the built-in palette, whose materials pass their surfaces on to those of the same names.
    pub(super) fn read(job: &Job, recipe: &Recipe, stock: Option<&Self>) -> Result<Self> {
        let spec: PaletteSpec = recipe.decode()?;
        let mut checks = Checks::default();
        let colours = Colours::read(job, &spec, &mut checks);
        let mut reader = Reader { job, colours: &colours, grains: IndexMap::new(), checks };
        for (name, grain) in &spec.grains {
            let grain = reader.grain(name, grain);
            reader.grains.insert(name.value.clone(), LazyTexture::new(name, Origin::Grain(grain)));
        }
        let plain = Surface::new(1.0, 0.012);
        let surface = reader.surface(&spec.surface, &plain);
        let entry = |(name, form): (&Spanned<String>, _)| {
            let inherited = stock.and_then(|stock| stock.passed_on(name, &spec.surface, &surface));
            (name.value.clone(), reader.entry(name, &in_full(form), inherited.as_ref().unwrap_or(&surface)))
        };
        let materials = spec.materials.iter().map(entry).collect();
        let checks = reader.checks;
        checks.finish(Self { spec, colours, materials, surface })
    }

    /// The surface of its material `name`, in another palette whose own `surface:` is `given` and comes to `usual`.
    /// That takes the place of this palette's defaults, but not of what the material says for itself.
    fn passed_on(&self, name: &str, given: &SurfaceSpec, usual: &Surface) -> Option<Surface> {
        let (own, surface) = (in_full(self.spec.materials.get(name)?).surface, &self.materials.get(name)?.surface);
        let source = |is_own: bool, is_given: bool| if is_given && !is_own { usual } else { surface };
        Some(Surface {
            grip: source(own.grip.is_some(), given.grip.is_some()).grip,
            drag: source(own.drag.is_some(), given.drag.is_some()).drag,
            sliding: source(own.sliding.is_some(), given.sliding.is_some()).sliding.clone(),
            rolling: source(own.rolling.is_some(), given.rolling.is_some()).rolling.clone(),
            loose: source(own.loose.is_some(), given.loose.is_some()).loose,
            wet_grip: source(own.wet_grip.is_some(), given.wet_grip.is_some()).wet_grip,
            sounds: given.sounds.except(&own.sounds).over(&surface.sounds),
        })
    }
}

pub(super) fn in_full(form: &Form<Spanned<String>, Spanned<String>, MaterialSpec>) -> MaterialSpec {
    match form {
        Form::Scalar(colour) | Form::List(colour) => {
            MaterialSpec { colour: Some(colour.clone()), ..Default::default() }
        }
        Form::Map(spec) => spec.clone(),
    }
}

struct Reader<'a> {
    job: &'a Job<'a>,
    colours: &'a Colours,
    grains: IndexMap<String, Arc<LazyTexture>>,
    checks: Checks,
}

impl Reader<'_> {
    fn colour(&mut self, text: Option<&Spanned<String>>) -> Vec4 {
        text.and_then(|text| self.checks.ok(self.colours.resolve(text))).unwrap_or(Vec4::ONE)
    }

    fn entry(&mut self, name: &Spanned<String>, spec: &MaterialSpec, usual: &Surface) -> Entry {
        if spec.colour.is_none() && spec.texture.is_none() && spec.decal.is_none() {
            let error = Diagnostic::error(&name.span, format!("the material `{name}` has no colour"));
            self.checks.fault(
                error.hint("add `colour:`. YAML takes a bare `#` for a comment, so write \"#c8161d\" in quotes"),
            );
        }
        let colour = self.colour(spec.colour.as_ref());
        let mut material = Material {
            colour: colour.truncate(),
            roughness: self.checks.or(&spec.roughness, 0.8, 0.0..=1.0),
            metallic: self.checks.or(&spec.metallic, 0.0, 0.0..=1.0),
            emissive: colour.truncate() * self.checks.or(&spec.emissive, 0.0, 0.0..=1000.0),
            double_sided: spec.double_sided,
            ..Material::default()
        };
        material.set_opacity(colour.w * self.checks.or(&spec.opacity, 1.0, 0.0..=1.0));
        let (texture, surface) = (self.texture(name, spec), self.surface(&spec.surface, usual));
        Entry { material, texture, surface, digest: OnceLock::new() }
    }

    fn texture(&mut self, name: &Spanned<String>, spec: &MaterialSpec) -> Option<Arc<LazyTexture>> {
        let (file, tile) = match (&spec.grain, &spec.texture, &spec.decal) {
            (None, None, None) => return None,
            (Some(grain), None, None) => {
                let known = self.grains.keys().map(String::as_str);
                let unknown = || Diagnostic::unknown(&grain.span, "grain", grain, known).into();
                return self.checks.ok(self.grains.get(grain.as_str()).cloned().ok_or_else(unknown));
            }
            (None, Some(texture), None) => (&texture.file, Some(self.checks.within(&texture.tile, 0.001..=10_000.0))),
            (None, None, Some(file)) => (file, None),
            _ => {
                let error = Diagnostic::error(&name.span, format!("the material `{name}` has more than one texture"));
                self.checks
                    .fault(error.hint("keep one of `grain`, `texture` and `decal`; `null` removes an inherited one"));
                return None;
            }
        };
        let bytes = self.checks.ok(self.job.read_file(file))?;
        Some(LazyTexture::new(file, Origin::File { bytes, tile }))
    }

    fn surface(&mut self, spec: &SurfaceSpec, usual: &Surface) -> Surface {
        let names = |given: &Option<Vec<Spanned<String>>>, usual: &Vec<String>| match given {
            Some(names) => names.iter().map(|name| name.trim_start_matches("builtin:").to_owned()).collect(),
            None => usual.clone(),
        };
        Surface {
            grip: self.checks.or(&spec.grip, usual.grip, 0.0..=3.0),
            drag: self.checks.or(&spec.drag, usual.drag, 0.0..=1.0),
            sliding: names(&spec.sliding, &usual.sliding),
            rolling: names(&spec.rolling, &usual.rolling),
            loose: spec.loose.unwrap_or(usual.loose),
            wet_grip: spec.wet_grip.as_ref().map(|share| self.checks.within(share, 0.0..=1.0)).or(usual.wet_grip),
            sounds: spec.sounds.over(&usual.sounds),
        }
    }

    fn grain(&mut self, name: &str, spec: &GrainSpec) -> Grain {
        let pixels = self.checks.or(&spec.pixels, 256.0, 16.0..=2048.0) as usize;
        if let Some(given) = spec.pixels.as_ref().filter(|_| !pixels.is_power_of_two()) {
            let error = Diagnostic::error(&given.span, "a texture that repeats needs a power of two for its side");
            self.checks.fault(error.hint(format!("try {}", pixels.next_power_of_two())));
        }
        if spec.layers.value.len() > MOST_LAYERS {
            self.checks
                .fault(Diagnostic::error(&spec.layers.span, format!("a grain has at most {MOST_LAYERS} layers")));
        }
        let mut layers = Vec::new();
        for (layer_name, layer) in &spec.layers.value {
            let tint = self.colour(layer.rest.tint.as_ref()).truncate();
            let tint = (tint / tint.max_element()).min(Vec3::ONE);
            let strength = tint * self.checks.within(&layer.rest.strength, 0.0..=1.0);
            layers.push(Layer {
                seed: format!("{name}/{layer_name}"),
                pattern: self.pattern(&layer.variant),
                strength,
            });
        }
        Grain { tile: self.checks.within(&spec.tile, 0.001..=10_000.0), pixels, layers }
    }

    fn pattern(&mut self, spec: &PatternSpec) -> Pattern {
        let (checks, sizes) = (&mut self.checks, || 0.0001..=10_000.0);
        match spec {
            PatternSpec::Noise { size, stretch, octaves } => Pattern::Noise {
                size: checks.within(size, sizes()) * Vec2::new(checks.or(stretch, 1.0, 0.01..=100.0), 1.0),
                octaves: checks.or(octaves, 1.0, 1.0..=8.0) as u32,
            },
            PatternSpec::Blocks { width, height, stagger, joint, shade } => Pattern::Blocks {
                size: Vec2::new(checks.within(width, sizes()), checks.within(height, sizes())),
                stagger: checks.or(stagger, 0.5, 0.0..=1.0),
                joint: checks.or(joint, 0.0, 0.0..=100.0),
                shade: checks.or(shade, 0.5, -3.0..=1.0),
            },
        }
    }
}
