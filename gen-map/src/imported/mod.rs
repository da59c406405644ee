//! A user's own glTF file, as geometry for a part.

mod geometry;
mod material;
mod source;
#[cfg(test)]
mod tests;

use glam::{Affine3A, Mat4};
use paddock_pipeline::scene::{Mesh, Scene};
use paddock_pipeline::{Diagnostic, Job, Result, Spanned};

use source::{Siblings, Source};

/// Counting each copy of a shared mesh.
const MOST_TRIANGLES: usize = 2_000_000;

/// All that the file's scene shows, as one mesh. Its materials are its own, named `STEM.MATERIAL`.
pub(crate) fn load(job: &Job, file: &Spanned<String>) -> Result<Scene> {
    let bytes = job.read_file(file)?;
    let (folder, name) = file.split_at(file.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    let sibling = |path: &str| {
        let beside = Spanned { value: format!("{folder}{path}"), span: file.span.clone() };
        job.read_file(&beside).map_err(|_| format!("it needs {}, which cannot be read", job.shown_path(&beside)))
    };
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    Ok(read(&bytes, stem, &sibling)
        .map_err(|cause| Diagnostic::error(&file.span, format!("cannot use `{file}`: {cause}")))?)
}

fn read(bytes: &[u8], stem: &str, siblings: Siblings) -> Result<Scene, String> {
    let source = Source::open(bytes, siblings)?;
    let (mut scene, mut whole) = (Scene::default(), Mesh::named(stem));
    let names = material_names(&source, stem);
    let mut triangles = 0;
    for (mesh, transform) in placed_meshes(&source)? {
        for primitive in mesh.primitives() {
            let geometry =
                geometry::read(&source, &primitive).map_err(|cause| format!("mesh {}: {cause}", mesh.index()))?;
            if geometry.triangles.is_empty() {
                continue;
            }
            triangles += geometry.triangles.len().max(geometry.positions.len() / 3);
            if triangles > MOST_TRIANGLES {
                return Err(format!("it has over {MOST_TRIANGLES} triangles"));
            }
            let name = primitive.material().index().map_or_else(|| format!("{stem}."), |index| names[index].clone());
            if !scene.materials.contains_key(&name) {
                scene.materials.insert(name.clone(), material::convert(&source, &primitive.material())?);
            }
            whole.add(&name, &geometry.transformed(transform));
        }
    }
    if triangles == 0 {
        return Err("it has no triangles".to_owned());
    }
    scene.add_shape(stem, None, whole);
    Ok(scene)
}

/// glTF's names may be missing or shared, and those are told apart by number.
fn material_names(source: &Source, stem: &str) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    let name = |(index, material): (usize, gltf::Material)| match material.name().filter(|name| !name.is_empty()) {
        Some(name) if seen.insert(name.to_owned()) => format!("{stem}.{name}"),
        _ => format!("{stem}.#{index}"),
    };
    source.document.materials().enumerate().map(name).collect()
}

fn placed_meshes<'a>(source: &'a Source) -> Result<Vec<(gltf::Mesh<'a>, Affine3A)>, String> {
    let document = &source.document;
    let Some(scene) = document.default_scene().or_else(|| document.scenes().next()) else {
        return Ok(document.meshes().map(|mesh| (mesh, Affine3A::IDENTITY)).collect());
    };
    let mut pending: Vec<_> = scene.nodes().map(|node| (node, Affine3A::IDENTITY)).collect();
    let mut frames = vec![None; document.nodes().len()];
    let mut shown = Vec::new();
    while let Some((node, parent)) = pending.pop() {
        let frame = parent * Affine3A::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()));
        if frames[node.index()].replace(frame).is_some() {
            return Err(format!("node {} has two parents, or is its own ancestor", node.index()));
        }
        pending.extend(node.children().map(|child| (child, frame)));
        shown.extend(node.mesh().map(|mesh| (node, mesh, frame)));
    }
    let mut placed = Vec::new();
    for (node, mesh, frame) in shown {
        // glTF ignores a skinned mesh's own frame. Its first joint carries it here, in the pose in which it was bound.
        let carried =
            |skin: gltf::Skin| Some(frames[skin.joints().next()?.index()]? * source.first_inverse_bind(&skin));
        let transform = node.skin().and_then(carried).unwrap_or(frame);
        if !transform.is_finite() {
            return Err(format!("the transform of node {} is not a number", node.index()));
        }
        // A scale of zero is a way to hide a mesh.
        placed.extend((transform.matrix3.determinant() != 0.0).then_some((mesh, transform)));
    }
    Ok(placed)
}
