//! A user's own glTF file, as geometry for a part or for a vehicle's body.

mod foreign;
mod geometry;
mod material;
mod source;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::HashSet;

use indexmap::IndexMap;
use paddock_pipeline::gltf_file::Siblings;
use paddock_pipeline::scene::{Geometry, Material, Mesh, Scene};
use paddock_pipeline::{Diagnostic, Job, Result, Spanned};

pub(crate) use geometry::shaded;
use source::Source;
pub(crate) use tree::Node;

/// Of a part's file, counting each copy of a shared mesh.
const MOST_TRIANGLES: usize = 2_000_000;
/// Counting each copy of a shared mesh.
const MOST_PATCHES: usize = 200_000;

/// All that a file's scene shows, in the scene's frame.
pub(crate) struct Contents {
    /// A parent comes just before its children.
    pub nodes: Vec<Node>,
    /// Those that are worn. A name that is missing or shared is `#` and the material's number, and the material of
    /// triangles that have none has an empty name.
    pub materials: IndexMap<String, Material>,
    pub patches: Vec<Patch>,
}

/// The triangles of one node that wear one material.
pub(crate) struct Patch {
    /// An index into [`Contents::nodes`].
    pub node: usize,
    /// An index into [`Contents::materials`].
    pub material: usize,
    /// It has no normals if the file gives none. See [`shaded`].
    pub geometry: Geometry,
}

/// All that the file's scene shows, as one mesh. Its materials are its own, named `STEM.MATERIAL`.
pub(crate) fn load(job: &Job, file: &Spanned<String>) -> Result<Scene> {
    Ok(open(job, file, MOST_TRIANGLES)?.into_scene(stem(file)))
}

/// Reads a file that a recipe names.
pub(crate) fn open(job: &Job, file: &Spanned<String>, most_triangles: usize) -> Result<Contents> {
    let bytes = job.read_file(file)?;
    Ok(parse(file, &bytes, &|path, resource| job.read_sibling(file, path, resource), most_triangles)?)
}

/// Reads the bytes of the file that `file` names.
pub(crate) fn parse(
    file: &Spanned<String>,
    bytes: &[u8],
    siblings: Siblings,
    most_triangles: usize,
) -> Result<Contents, Diagnostic> {
    read(bytes, siblings, most_triangles).map_err(|cause| {
        let refusal = |cause: &str| Diagnostic::error(&file.span, format!("cannot use `{file}`: {cause}"));
        foreign::recognise(file, bytes).map_or_else(|| refusal(&cause), |(cause, hint)| refusal(&cause).hint(hint))
    })
}

/// A file's name, without its folder and its extension.
pub(crate) fn stem(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn read(bytes: &[u8], siblings: Siblings, most_triangles: usize) -> Result<Contents, String> {
    let source = Source::open(bytes, siblings)?;
    let (nodes, shown) = tree::read(&source)?;
    let (mut triangles, mut count) = (0_usize, 0);
    for (mesh, primitive) in shown.iter().flat_map(|at| at.mesh.primitives().map(move |each| (at.mesh.index(), each))) {
        source.check(&primitive).map_err(|cause| format!("mesh {mesh}: {cause}"))?;
        (triangles, count) = (triangles.saturating_add(geometry::size(&primitive)), count + 1);
        if triangles > most_triangles {
            return Err(format!("it has over {most_triangles} triangles"));
        }
        if count > MOST_PATCHES {
            return Err(format!("it has over {MOST_PATCHES} meshes"));
        }
    }
    let names = material_names(&source);
    let mut contents = Contents { nodes, materials: IndexMap::new(), patches: Vec::new() };
    for tree::Placed { node, mesh, transform } in shown {
        for primitive in mesh.primitives() {
            let geometry =
                geometry::read(&source, &primitive).map_err(|cause| format!("mesh {}: {cause}", mesh.index()))?;
            if geometry.triangles.is_empty() {
                continue;
            }
            let geometry = geometry.transformed(transform);
            if !geometry.positions.iter().all(|point| point.is_finite()) {
                return Err(format!("mesh {} is scaled beyond any size", mesh.index()));
            }
            let name = primitive.material().index().map_or("", |index| names[index].as_str());
            let material = match contents.materials.get_index_of(name) {
                Some(index) => index,
                None => {
                    let material = material::convert(&source, &primitive.material())?;
                    contents.materials.insert_full(name.to_owned(), material).0
                }
            };
            contents.patches.push(Patch { node, material, geometry });
        }
    }
    if contents.patches.is_empty() {
        return Err("it has no triangles".to_owned());
    }
    Ok(contents)
}

/// glTF's names may be missing or shared, and those are told apart by number.
fn material_names(source: &Source) -> Vec<String> {
    let mut seen = HashSet::new();
    let name = |(index, material): (usize, gltf::Material)| match material.name().filter(|name| !name.is_empty()) {
        Some(name) if seen.insert(name.to_owned()) => name.to_owned(),
        _ => format!("#{index}"),
    };
    source.document.materials().enumerate().map(name).collect()
}

impl Contents {
    pub(crate) fn material_name(&self, index: usize) -> &str {
        self.materials.get_index(index).map_or("", |(name, _)| name)
    }

    fn into_scene(self, stem: &str) -> Scene {
        let materials = self.materials.into_iter().map(|(name, material)| (format!("{stem}.{name}"), material));
        let mut scene = Scene { materials: materials.collect(), ..Scene::default() };
        let (names, mut whole) = (scene.materials.keys().collect::<Vec<_>>(), Mesh::named(stem));
        self.patches.into_iter().for_each(|patch| whole.add(names[patch.material], &shaded(patch.geometry)));
        scene.add_shape(stem, None, whole);
        scene
    }
}
