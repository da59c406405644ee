//! Reads a user's character: finds its bones, stands it up facing +Z, and measures it in metres.

pub(crate) mod armature;

use glam::{Mat3, Mat4, Vec3};
use indexmap::IndexMap;
use paddock_formats::pose::{Bone, Side};
use paddock_gltf::{Document, Fault};
use paddock_pipeline::gltf_file::{self, LeftOut, Materials, Siblings};

use crate::clip::Binding;
use crate::figure::Figure;
use crate::humanoid::{self, BoneMap, Override};
use crate::shell::{self, Shell};
use armature::Armature;

/// Heights that are taken to be in metres, as glTF says they are.
pub(crate) const BELIEVABLE: std::ops::RangeInclusive<f32> = 0.5..=3.5;
/// Metres in a unit that exporters get wrong: centimetres, the same mistake backwards, millimetres, inches, feet.
const UNITS: [f32; 7] = [0.01, 100.0, 0.001, 0.0254, 0.3048, 0.1, 10.0];

pub(crate) struct Imported {
    pub(crate) document: Document,
    pub(crate) map: BoneMap,
    pub(crate) binding: Binding,
    pub(crate) figure: Figure,
    pub(crate) warnings: Vec<Fault>,
    /// What the figure lacks, and the document still has.
    pub(crate) left_out: LeftOut,
}

/// `height` is the character's in metres, for a file whose own scale is not to be used.
pub(crate) fn read(
    (name, bytes): (&str, &[u8]),
    siblings: Siblings,
    overrides: &[Override],
    height: Option<f32>,
) -> Result<Imported, Fault> {
    let file = gltf_file::open(name, bytes, siblings, shell::MOST_TRIANGLES)?;
    let (document, mut reader, mut worn) = (&file.document, Materials::of(&file), IndexMap::new());
    let armature = Armature::read(document)?;
    let has_colours =
        document.meshes()?.iter().flat_map(|it| &it.primitives).any(|it| it.attributes.contains_key("COLOR_0"));
    let mut shells = shell::read(document, (&armature.tree, &armature.bind, &armature.skins), |material| {
        if !worn.contains_key(&material) {
            worn.insert(material, reader.read(material, has_colours)?);
        }
        Ok(worn[&material].channels)
    })?;
    let (map, notes) = humanoid::find(document, &armature, &shells, overrides)?;
    let unread = worn.values().filter_map(|finish| finish.fault.as_ref()).chain(file.missing_images.values());
    let mut warnings: Vec<Fault> =
        unread.map(|fault| Fault::new(format!("a texture is not copied in: {fault}"), &fault.hint)).collect();
    warnings.extend(notes);

    let owners = owners(&armature, &map, &shells);
    let mut left_out = reader.left_out;
    for apart in shells.extract_if(.., |shell| !is_worn(shell, &owners)) {
        left_out.0.insert(format!("`{}`, which no bone carries", armature.tree.label(apart.node)));
    }
    for (node, _) in shells.iter_mut().flat_map(|shell| &mut shell.influences).flatten() {
        *node = owners[*node].unwrap_or(Bone::HIPS).index();
    }
    shells.iter_mut().for_each(|shell| shell.material = shell.material.and_then(|own| worn.get_index_of(&own)));
    let name_of =
        |at: usize| document.list("materials")[at]["name"].as_str().map_or(format!("material_{at}"), str::to_owned);
    let materials = worn.into_iter().map(|(at, finish)| (name_of(at), finish.material)).collect();
    let joints = map.0.iter().map(|(bone, (node, _))| (*bone, armature.position(*node))).collect();
    let mut figure = Figure { joints, shells, materials };

    let upright = upright(&armature, &map);
    figure.transform(upright);
    let (floor, top) = figure.span();
    let scale = metres_per_unit(top - floor, height, &mut warnings)?;
    let [left, right] = Side::BOTH.map(|side| figure.joints[&Bone::upper_leg(side)]);
    let standing = Mat4::from_scale(Vec3::splat(scale)) * Mat4::from_translation(-left.midpoint(right).with_y(floor));
    figure.transform(standing);
    let binding = Binding { armature, owners, to_rig: standing * upright, metres_per_unit: scale };
    Ok(Imported { document: file.document, map, binding, figure, warnings, left_out })
}

fn metres_per_unit(saved: f32, height: Option<f32>, warnings: &mut Vec<Fault>) -> Result<f32, Fault> {
    if !(saved.is_normal() && saved > 0.0) {
        return Err(Fault::new("its head is not above its feet", "check which bone is the head, and override it"));
    }
    if height.is_some() || BELIEVABLE.contains(&saved) {
        return Ok(height.map_or(1.0, |height| height / saved));
    }
    let hint = "give its real height: `--height \"176 cm\"` on the command line, or `height:` in a recipe";
    let giving = |heights: std::ops::RangeInclusive<f32>| UNITS.into_iter().find(|it| heights.contains(&(saved * it)));
    let unit = giving(1.2..=2.4).or_else(|| giving(BELIEVABLE));
    let unit = unit.ok_or_else(|| {
        Fault::new(format!("it is {saved:.3} m tall, which is no person's height in any usual unit"), hint)
    })?;
    warnings.push(Fault::new(format!("it is {saved:.3} units tall, so a unit is taken to be {unit} m"), hint));
    Ok(unit)
}

/// The turn that stands the body up, facing +Z. A body is nearly always modelled square to its mesh's axes, and
/// a spine is never quite straight, so an axis that is close is preferred to the body's own direction.
fn upright(armature: &Armature, map: &BoneMap) -> Mat4 {
    let pair = |bone: fn(Side) -> Bone| Side::BOTH.map(|side| armature.position(map[bone(side)]));
    let ([left_hip, right_hip], [left_arm, right_arm]) = (pair(Bone::upper_leg), pair(Bone::upper_arm));
    let snapped = |direction: Vec3, within: f32| {
        let axes = armature.axes.into_iter().flat_map(|axis| [axis, -axis]);
        axes.into_iter().find(|axis| axis.dot(direction) > within).unwrap_or(direction)
    };
    let up = snapped((left_arm + right_arm - left_hip - right_hip).normalize_or(Vec3::Y), 0.9);
    let square = |direction: Vec3| direction.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
    let left = square(snapped(square(left_hip - right_hip), 0.995));
    Mat4::from_mat3(Mat3::from_cols(left, up, left.cross(up)).transpose())
}

/// The bone that each node moves with: its own, or its nearest ancestor's.
///
/// A joint outside them all that still moves the mesh, such as one of a garment's own skeleton, takes the nearest
/// bone. One that is far from every bone belongs to something else in the scene, and stays.
fn owners(armature: &Armature, map: &BoneMap, shells: &[Shell]) -> Vec<Option<Bone>> {
    let mut owners = vec![None; armature.bind.len()];
    map.0.iter().for_each(|(bone, (node, _))| owners[*node] = Some(*bone));
    for &node in &armature.tree.order {
        owners[node] = owners[node].or(armature.tree.parents[node].and_then(|parent| owners[parent]));
    }
    let mut weighted = vec![false; owners.len()];
    let influences = shells.iter().filter(|shell| shell.skinned).flat_map(|shell| &shell.influences).flatten();
    influences.for_each(|&(node, weight)| weighted[node] |= weight > 0.0);
    let reach = armature.distance(map[Bone::HIPS], map[Bone::HEAD]);
    for node in (0..owners.len()).filter(|&node| weighted[node]) {
        let carries_body = armature.tree.within(map[Bone::HIPS], node);
        let distance = |(bone, _): &(&Bone, _)| distance_to_bone(armature, map, **bone, armature.position(node));
        owners[node] = owners[node].or(carries_body.then_some(Bone::HIPS)).or_else(|| {
            let nearest = map.0.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            nearest.filter(|nearest| distance(nearest) < 0.6 * reach).map(|(bone, _)| *bone)
        });
    }
    owners
}

/// From the first nine tenths of the bone, so that a point on a joint goes to the bone that starts there.
fn distance_to_bone(armature: &Armature, map: &BoneMap, bone: Bone, point: Vec3) -> f32 {
    let start = armature.position(map[bone]);
    let next = map.0.iter().find(|(child, _)| child.parent() == Some(bone));
    let line = next.map_or(Vec3::ZERO, |(_, (node, _))| armature.position(*node) - start);
    let along = (point - start).dot(line) / line.length_squared().max(f32::MIN_POSITIVE);
    point.distance(start + line * along.clamp(0.0, 0.9))
}

/// Whether a mesh is the body, its clothes or something that it holds, rather than scenery.
fn is_worn(shell: &Shell, owners: &[Option<Bone>]) -> bool {
    shell.influences.iter().flatten().any(|&(node, weight)| weight > 0.0 && owners[node].is_some())
}
