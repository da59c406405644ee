//! A vehicle's `livery`: flat marks that are projected onto its bodywork, as decals.

mod numbers;
mod projection;
mod spec;

use glam::{Affine2, Vec2, Vec3};
use paddock_formats::livery::{LAST_NUMBER, Livery, Mark, NUMBER, NUMBERS_ACROSS, number_corner};
use paddock_formats::model::Bounds;
use paddock_pipeline::scene::{Alpha, Material, Slot, Texture, Wrap};
use paddock_pipeline::units::Length;
use paddock_pipeline::{Diagnostic, Job, Named, Result, Spanned, picture};

pub(super) use self::numbers::Roundel;
use self::projection::{Bodywork, Decal, View};
pub(super) use self::spec::MarkSpec;
use self::spec::{Shape, Treatment};
use super::{VehicleSpec, worn};
use crate::checks::Checks;
use crate::model::Built;
use crate::palette::Palette;
use crate::solid::{Fault, LEAST, lettering, overlap, require, triangles};

const MOST_MARKS: usize = 200;
/// Metres by which a mark stands off the bodywork, and off each mark under it.
const LIFT: [f32; 2] = [0.0015, 0.0006];
/// Lettering of which a smaller share than this lands on the bodywork cannot be read.
const LEGIBLE: f32 = 0.7;
/// Metres. A stripe runs this far each way.
const ENDLESS: f32 = 2000.0;

/// The material of each mark.
pub(super) fn materials(marks: &Named<MarkSpec>) -> Vec<String> {
    marks.iter().map(|(name, mark)| material_name(name, mark)).collect()
}

fn material_name(name: &str, mark: &MarkSpec) -> String {
    match (&mark.variant, &mark.rest.material) {
        (Shape::Number { .. }, _) => NUMBER.to_owned(),
        (_, Some(material)) => material.value.clone(),
        (_, None) => name.to_owned(),
    }
}

/// `origin` is where the model's is in the recipe's frame. Nothing in the groups of the `wheels` is painted.
pub(super) fn paint(
    job: &Job,
    spec: &VehicleSpec,
    (built, origin, wheels): (&mut Built, Vec3, &[&str]),
    palette: &Palette,
) -> Result<Livery> {
    let (mut livery, mut checks) = (Livery::default(), Checks::default());
    let number = checks.or(&spec.number, 0.0, 0.0..=LAST_NUMBER.into()) as u8;
    if let Some((name, _)) = spec.livery.get_index(MOST_MARKS) {
        return Err(Diagnostic::error(&name.span, format!("a livery has at most {MOST_MARKS} marks")).into());
    }
    let bodywork = (!spec.livery.is_empty()).then(|| Bodywork::of(built, origin, wheels));
    let (own, mut laid) = (built.scene.materials.clone(), Vec::<(Bounds, f32)>::new());
    for ((name, mark), bodywork) in spec.livery.iter().zip(bodywork.iter().cycle()) {
        let on = if mark.rest.on.0.is_empty() { &spec.paint.0 } else { &mark.rest.on.0 };
        let on: Vec<String> =
            on.iter().map(|name| worn(name.clone(), &built.scene.materials)).collect::<Result<_, _>>()?;
        let (material, under) = (material_name(name, mark), on.first().and_then(|name| own.get(name)));
        let Some((finish, aspect)) = checks.ok(finish(job, (name, mark), (spec.roundel, under), palette)) else {
            continue;
        };
        if mark.rest.material.is_none() && own.contains_key(&material) {
            let error = Diagnostic::error(&name.span, format!("`{material}` is also the name of one of its materials"));
            return Err(error.hint("rename the mark").into());
        }
        let is_worn_otherwise = built.scene.materials.get(&material).is_some_and(|worn| worn.colour != finish.colour);
        if let Some(colour) = mark.rest.colour.as_ref().filter(|_| is_worn_otherwise) {
            let error = Diagnostic::error(&colour.span, format!("`{material}` already has another colour here"));
            return Err(error.hint("all that wears one material has one colour").into());
        }
        let fault = |fault: Fault| fault.diagnostic(name, &name.span).into();
        let Some(decals) = checks.ok(decals(mark, aspect, number).map_err(fault)) else { continue };
        let Some(landed) = checks.ok(bodywork.project(&decals, &on).map_err(fault)) else { continue };
        let is_read = !matches!(mark.variant, Shape::Stripe(_) | Shape::Panel(_));
        let is_blank = number == 0 && material == NUMBER && !name.span.is_in_project();
        if landed.share == 0.0 || is_read && !is_blank && landed.share < LEGIBLE {
            let share =
                if landed.share == 0.0 { "none".to_owned() } else { format!("only {:.0}%", 100.0 * landed.share) };
            let hint =
                "the drawing beside its JSON shows where its panels are, and `on` says which materials take a mark";
            job.report(
                Diagnostic::warning(&name.span, format!("{share} of `{name}` lands on the bodywork")).hint(hint),
            );
        }
        let Some(bounds) = landed.bounds() else { continue };
        let covered = laid.iter().filter(|(other, _)| overlap(*other, bounds));
        let lift = covered.map(|(_, lift)| lift + LIFT[1]).fold(LIFT[0], f32::max);
        laid.push((bounds, lift));
        landed.add_to(built, &material, lift);
        built.scene.materials.entry(material.clone()).or_insert(finish);
        livery.number = livery.number.or((material == NUMBER).then_some(number));
        let is_exact = !built.scene.nodes[0].extras.contains_key("simplified");
        let bounds = is_exact.then_some(Bounds { min: bounds.min - origin, max: bounds.max - origin });
        livery.marks.insert(name.value.clone(), Mark { material, bounds });
    }
    let has_place = materials(&spec.livery).iter().any(|material| material == NUMBER);
    if let Some(given) = spec.number.as_ref().filter(|_| number > 0 && !has_place) {
        checks.fault(no_place_for(given));
    }
    checks.finish(livery)
}

pub(crate) fn no_place_for(number: &Spanned<u32>) -> Diagnostic {
    Diagnostic::error(&number.span, "this vehicle has no place for a race number")
        .hint("give its recipe one, such as `livery: { door: { number: { height: 36 cm }, at: { up: 55 cm } } }`")
}

/// A mark's material, with its picture's width over its height. `under` is the paint that it lies on.
fn finish(
    job: &Job,
    (name, mark): (&Spanned<String>, &MarkSpec),
    (roundel, under): (Roundel, Option<&Material>),
    palette: &Palette,
) -> Result<(Material, f32)> {
    let mut material =
        Material { roughness: under.map_or(0.35, |paint| paint.roughness.min(0.6)), ..Material::default() };
    let is_picture = matches!(mark.variant, Shape::Picture { .. } | Shape::Number { .. });
    if let Some(given) = &mark.rest.material {
        if is_picture {
            let error = Diagnostic::error(&given.span, format!("`{name}` cannot have a `material`"));
            return Err(error.hint("a picture or a number has only a `colour`").into());
        }
        palette.check(given)?;
        material = palette.material(given).unwrap_or_default();
    }
    if let Some(colour) = &mark.rest.colour {
        material.colour = palette.colour(colour)?;
    }
    let (image, has_holes, aspect) = match &mark.variant {
        Shape::Number { .. } => (numbers::picture(roundel), true, 1.0),
        Shape::Picture { file, .. } => {
            let bytes = job.read_file(file)?;
            let unusable = |cause| Diagnostic::error(&file.span, format!("cannot use the image `{file}`: {cause}"));
            let pixels = picture::decode(&bytes).map_err(unusable)?;
            (picture::for_gltf(&bytes), picture::has_holes(&pixels), pixels.width() as f32 / pixels.height() as f32)
        }
        _ => return Ok((material, 1.0)),
    };
    material.maps.insert(Slot::Colour, Texture { wrap: [Wrap::Clamp; 2], ..Texture::new(image) });
    material.alpha = if has_holes { Alpha::Mask(0.5) } else { Alpha::Opaque };
    Ok((material, aspect))
}

fn rectangle(min: Vec2, max: Vec2) -> Vec<Vec2> {
    vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

/// The mark as each of its views has it, with its mirror image.
fn decals(mark: &MarkSpec, aspect: f32, number: u8) -> Result<Vec<Decal>, Fault> {
    let Treatment { from, at, turn, mirror, .. } = &mark.rest;
    let size = |length: Length| {
        require((LEAST..=100.0).contains(&length.0), || "its size must be from 1 mm to 100 m".to_owned())
            .map(|()| length.0)
    };
    let framed = |size: Vec2| {
        let to_picture = Affine2::from_translation(Vec2::splat(0.5)) * Affine2::from_scale(Vec2::new(1.0, -1.0) / size);
        (vec![rectangle(-size / 2.0, size / 2.0)], to_picture)
    };
    let plain = |triangles: Vec<[Vec2; 3]>| (triangles.into_iter().map(Vec::from).collect(), Affine2::IDENTITY);
    let (polygons, to_uv) = match &mark.variant {
        Shape::Stripe(span) => {
            size(Length(span.max - span.min))?;
            (vec![rectangle(Vec2::new(-ENDLESS, span.min), Vec2::new(ENDLESS, span.max))], Affine2::IDENTITY)
        }
        Shape::Panel(corners) => plain(triangles(corners)?),
        Shape::Text { text, height, width } => plain(lettering(text, Length(size(*height)?), *width)?),
        Shape::Picture { width, .. } => framed(Vec2::new(1.0, 1.0 / aspect) * size(*width)?),
        Shape::Number { height } => {
            let (polygons, to_square) = framed(Vec2::splat(size(*height)? / numbers::FILL));
            let square = Affine2::from_scale(Vec2::splat(f32::from(NUMBERS_ACROSS).recip()));
            (polygons, Affine2::from_translation(number_corner(number)) * square * to_square)
        }
    };
    let mut views: Vec<View> = from.0.iter().flat_map(|side| side.views()).copied().collect();
    views.extend([View::Left, View::Right].into_iter().filter(|_| from.0.is_empty()));
    let mut all = Vec::new();
    for (view, image) in
        views.iter().flat_map(|view| mirror.images("", Vec3::ZERO).into_iter().map(move |it| (*view, it)))
    {
        let axes = match mark.variant {
            Shape::Stripe(_) => view.stripe_axes(),
            Shape::Panel(_) => view.outline_axes(),
            _ => view.reading_axes(),
        };
        // An outline is reflected whole. Lettering only changes places, and slants the same way on both sides.
        let is_read = !matches!(mark.variant, Shape::Stripe(_) | Shape::Panel(_));
        let axes = axes.map(|axis| if is_read { axis } else { image.transform.transform_vector3(axis) });
        let is_opposite = is_read && (view == View::Right) != (image.transform.matrix3.determinant() < 0.0);
        let (sin, cos) = libm::sincosf(if is_opposite { -turn.0 } else { turn.0 });
        let axes = [axes[0] * cos + axes[1] * sin, axes[1] * cos - axes[0] * sin];
        all.push(Decal {
            view,
            origin: image.transform.transform_point3(at.vec3()),
            axes,
            polygons: polygons.clone(),
            to_uv,
        });
    }
    Ok(all)
}
