//! Groups, sockets and lights.

use glam::Vec3;
use paddock_formats::model::{Group, Joint, Light, Reading, Socket};
use paddock_pipeline::{Diagnostic, Named, OneOf, Result, Spanned};

use super::draft::{Draft, add};
use super::placement::{moved_joint, turned};
use super::spec::{FollowSpec, GroupSpec, JointSpec, LightSpec, ReadingSpec, SocketSpec};
use crate::palette::Palette;

pub(super) fn add_groups(draft: &mut Draft, groups: &Named<GroupSpec>) -> Result<()> {
    // Parents go first, whatever the order in the recipe.
    let mut waiting: Vec<_> = groups.iter().collect();
    while let Some(&(first, first_spec)) = waiting.first() {
        let is_ready = |spec: &GroupSpec| spec.rest.parent.iter().all(|name| draft.group(name, Vec3::ZERO).is_ok());
        let Some(ready) = waiting.iter().position(|(_, spec)| is_ready(spec)) else {
            let mut parents = waiting.iter().filter_map(|(_, spec)| spec.rest.parent.as_ref());
            return Err(match parents.find(|parent| !groups.contains_key(parent.as_str())) {
                Some(name) => Diagnostic::unknown(&name.span, "group", name, groups.keys().map(|key| key.as_str())),
                None => {
                    let span = first_spec.rest.parent.as_ref().map_or(&first.span, |parent| &parent.span);
                    Diagnostic::error(span, format!("the parents of `{first}` go round in a circle"))
                }
            }
            .into());
        };
        let (name, spec) = waiting.remove(ready);
        let joint = match spec.variant {
            None => Joint::Fixed,
            Some(JointSpec::Hinge { axis, range }) => Joint::Hinge { axis: axis.0, range: range.map(|angle| angle.0) },
            Some(JointSpec::Spin { axis }) => Joint::Spin { axis: axis.0 },
            Some(JointSpec::Steer { axis, lock }) => Joint::Steer { axis: axis.0, lock: lock.0 },
            Some(JointSpec::Follow(ref follow)) => following(name, follow)?,
        };
        let images = spec.rest.mirror.images(name, spec.rest.pivot.vec3());
        for image in &images {
            let pivot = image.transform.transform_point3(spec.rest.pivot.vec3());
            let parent = draft.optional_group(spec.rest.parent.as_ref(), pivot)?;
            let group = Group { parent, pivot, joint: moved_joint(joint, image.transform) };
            add(&mut draft.model.groups, image.name.clone(), group, &name.span)?;
        }
        if images.len() > 1 {
            draft.families.insert(name.value.clone(), images.into_iter().map(|image| image.name).collect());
        }
    }
    Ok(())
}

fn following(name: &Spanned<String>, spec: &OneOf<ReadingSpec, FollowSpec>) -> Result<Joint, Diagnostic> {
    let (reading, over) = match spec.variant {
        ReadingSpec::Speed(over) => (Reading::Speed, over.map(|it| it.0)),
        ReadingSpec::Rpm(over) => (Reading::Rpm, over.map(|it| it.0)),
        ReadingSpec::Gear(over) => (Reading::Gear, over),
        ReadingSpec::Throttle(over) => (Reading::Throttle, over),
        ReadingSpec::Brake(over) => (Reading::Brake, over),
        ReadingSpec::Handbrake(over) => (Reading::Handbrake, over),
    };
    let (axis, range, travel) = (spec.rest.axis.0, spec.rest.range.map(|angle| angle.0), spec.rest.travel.vec3());
    if (over[1] - over[0]).abs() < 1e-3 || range[0] == range[1] && travel == Vec3::ZERO {
        let hint = "give it two different readings, and a `range` of two different angles or a `travel`";
        return Err(Diagnostic::error(&name.span, format!("the group `{name}` would never move")).hint(hint));
    }
    Ok(Joint::Follow { reading, over, axis, range, travel })
}

pub(super) fn add_sockets(draft: &mut Draft, sockets: &Named<SocketSpec>) -> Result<()> {
    for (name, spec) in sockets {
        for image in spec.mirror.images(name, spec.at.vec3()) {
            let position = image.transform.transform_point3(spec.at.vec3());
            let group = draft.optional_group(spec.group.as_ref(), position)?;
            let socket = Socket { group, position, rotation: turned(spec.turn.rotation(), image.transform) };
            add(&mut draft.model.sockets, image.name, socket, &name.span)?;
        }
    }
    Ok(())
}

pub(super) fn add_lights(draft: &mut Draft, lights: &Named<LightSpec>, palette: &Palette) -> Result<()> {
    for (name, spec) in lights {
        if spec.intensity < 0.0 || spec.range.0 <= 0.0 {
            let message = format!("the light `{name}` needs a `range` above zero and an `intensity` of zero or more");
            return Err(Diagnostic::error(&name.span, message).into());
        }
        let colour = spec.colour.as_ref().map(|colour| palette.colour(colour)).transpose()?.unwrap_or(Vec3::ONE);
        for image in spec.mirror.images(name, spec.at.vec3()) {
            let position = image.transform.transform_point3(spec.at.vec3());
            let light = Light { position, colour, intensity: spec.intensity, range: spec.range.0 };
            add(&mut draft.model.lights, image.name, light, &name.span)?;
        }
    }
    Ok(())
}
