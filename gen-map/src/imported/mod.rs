//! A user's own glTF file, as geometry for a part or for a vehicle's body.

#[cfg(test)]
mod tests;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use glam::{Affine3A, Mat4};
use indexmap::IndexMap;
use paddock_gltf::{Channels, Document, Fault, Tree};
use paddock_pipeline::gltf_file::{self, LeftOut, Materials, Siblings};
use paddock_pipeline::scene::{Geometry, Material, Mesh, Scene};
use paddock_pipeline::{Diagnostic, Job, Result, Spanned};
use serde_json::Value;

/// Of a part's file, counting each copy of a shared mesh.
const MOST_TRIANGLES: usize = 2_000_000;
/// Counting each copy of a shared mesh.
const MOST_PATCHES: usize = 200_000;
/// In characters. Each node that shows a mesh has a copy of its name.
const LONGEST_NAME: usize = 200;

/// All that a file's scene shows, in the scene's frame.
pub(crate) struct Contents {
    /// A parent comes just before its children.
    pub nodes: Vec<Node>,
    /// Those that are worn. A name that is missing or shared is `#` and the material's number, and the material of
    /// triangles that have none has an empty name.
    pub materials: IndexMap<String, Material>,
    pub patches: Vec<Patch>,
    pub left_out: LeftOut,
}

pub(crate) struct Node {
    /// Its own, or else `#` and its number in the file.
    pub name: String,
    /// That of its mesh, which is often the better one.
    pub mesh_name: Option<String>,
    /// An index among the nodes that come before it.
    pub parent: Option<usize>,
    /// Whether its `extras` say that it is for a physics engine.
    pub is_collider: bool,
}

/// The triangles of one node that wear one material.
pub(crate) struct Patch {
    /// An index into [`Contents::nodes`].
    pub node: usize,
    /// An index into [`Contents::materials`].
    pub material: usize,
    /// It has no normals if the file gives none.
    pub geometry: Geometry,
}

/// All that the file's scene shows, as one mesh. Its materials are its own, named `STEM.MATERIAL`.
pub(crate) fn load(job: &Job, file: &Spanned<String>) -> Result<Scene> {
    let contents = open(job, file, MOST_TRIANGLES)?;
    contents.left_out.note(file).into_iter().for_each(|note| job.report(note));
    Ok(contents.into_scene(stem(file)))
}

/// Reads a file that a recipe names.
pub(crate) fn open(job: &Job, file: &Spanned<String>, most_triangles: usize) -> Result<Contents> {
    Ok(parse(file, job.read_file(file)?, &|path, resource| job.read_sibling(file, path, resource), most_triangles)?)
}

/// Reads the bytes of the file that `file` names.
pub(crate) fn parse(
    file: &Spanned<String>,
    bytes: Vec<u8>,
    siblings: Siblings,
    most_triangles: usize,
) -> Result<Contents, Diagnostic> {
    let refusal =
        |Fault { cause, hint }| Diagnostic::error(&file.span, format!("cannot use `{file}`: {cause}")).hint(hint);
    read(file, bytes, siblings, most_triangles).map_err(refusal)
}

/// A file's name, without its folder and its extension.
pub(crate) fn stem(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn read(name: &str, bytes: Vec<u8>, siblings: Siblings, most_triangles: usize) -> Result<Contents, Fault> {
    let mut file = gltf_file::open(name, &bytes, siblings, most_triangles)?;
    drop(bytes);
    give_meshes_nodes(&mut file.document);
    let document = &file.document;
    let (tree, meshes) = (Tree::read(document)?, document.meshes()?);
    let shown = tree.shown(document)?;
    document.check_size(&tree, &shown, &meshes, [most_triangles, MOST_PATCHES])?;
    let skins = if shown.iter().any(|&at| tree.nodes[at].skin.is_some()) { document.skins()? } else { Vec::new() };
    let primitives = meshes.iter().flat_map(|mesh| &mesh.primitives);
    let tinted: BTreeSet<usize> =
        primitives.filter(|it| it.attributes.contains_key("COLOR_0")).filter_map(|it| it.material).collect();

    let (names, mut reader) = (material_names(document), Materials::of(&file));
    let mut contents =
        Contents { nodes: vec![], materials: IndexMap::new(), patches: vec![], left_out: LeftOut::default() };
    let (mut places, mut worn) = (vec![None; tree.nodes.len()], BTreeMap::<_, (usize, Channels)>::new());
    for index in shown {
        let (own, node) = (&tree.nodes[index], contents.nodes.len());
        let mesh = own.mesh.map(|mesh| &meshes[mesh]);
        places[index] = Some(node);
        contents.nodes.push(Node {
            name: own.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("#{index}")),
            mesh_name: mesh.and_then(|mesh| Some(mesh.name.as_ref()?.chars().take(LONGEST_NAME).collect())),
            parent: tree.parents[index].and_then(|parent| places[parent]),
            is_collider: says_collider(&own.extras),
        });
        let Some(mesh) = mesh else { continue };
        let skin = own.skin.and_then(|skin| skins.get(skin)).into_iter().flatten();
        let joints: Vec<Mat4> = skin.map(|(joint, inverse)| tree.worlds[*joint] * *inverse).collect();
        let copies = own.copies(document)?.into_iter().map(|copy| Affine3A::from_mat4(tree.worlds[index] * copy));
        // A scale of zero is a way to hide a mesh.
        for transform in copies.filter(|transform| transform.matrix3.determinant() != 0.0) {
            for primitive in mesh.primitives.iter().filter(|primitive| primitive.has_triangles()) {
                if let Entry::Vacant(entry) = worn.entry(primitive.material) {
                    let finish = primitive.material.map(|at| reader.read(at, tinted.contains(&at))).transpose()?;
                    let finish = finish.unwrap_or_default();
                    finish.fault.map_or(Ok(()), Err)?;
                    let name = primitive.material.map_or("", |at| &names[at]).to_owned();
                    let material = contents.materials.insert_full(name, finish.material).0;
                    entry.insert((material, finish.channels));
                }
                let (material, channels) = worn[&primitive.material];
                let mut geometry =
                    document.geometry(primitive, own.weights.as_ref().unwrap_or(&mesh.weights), channels)?;
                // glTF ignores a skinned mesh's own frame.
                match &document.influences(primitive, geometry.positions.len(), joints.len())?[..] {
                    [] => geometry.transform(transform),
                    influences => geometry.skin(influences, &joints),
                }
                if !geometry.positions.iter().all(|point| point.is_finite()) {
                    return Err(Fault::damaged(format!("the mesh of nodes[{index}] is scaled beyond any size")));
                }
                contents.patches.extend((!geometry.triangles.is_empty()).then_some(Patch { node, material, geometry }));
            }
        }
    }
    if contents.patches.is_empty() {
        return Err(Fault::new("it has no triangles", "export the model's meshes with it"));
    }
    Ok(Contents { left_out: reader.left_out, ..contents })
}

/// A file that is only a library of meshes shows each once.
fn give_meshes_nodes(document: &mut Document) {
    if document.list("nodes").iter().all(|node| node["mesh"].is_null()) {
        for mesh in 0..document.list("meshes").len() {
            let name = document.list("meshes")[mesh]["name"].as_str().map(str::to_owned);
            document.push("nodes", serde_json::json!({ "name": name, "mesh": mesh }));
        }
    }
}

/// Games mark their collision shapes with a key of their own choosing, such as `"data": "collision"`.
fn says_collider(extras: &Value) -> bool {
    let says = |text: &str| ["collision", "collider"].iter().any(|word| text.eq_ignore_ascii_case(word));
    extras.as_object().into_iter().flatten().any(|(_, value)| value.as_str().is_some_and(says))
}

/// glTF's names may be missing or shared, and those are told apart by number.
fn material_names(document: &Document) -> Vec<String> {
    let mut seen = HashSet::new();
    let name = |(index, material): (usize, &Value)| match material["name"].as_str().filter(|name| !name.is_empty()) {
        Some(name) if seen.insert(name.to_owned()) => name.to_owned(),
        _ => format!("#{index}"),
    };
    document.list("materials").iter().enumerate().map(name).collect()
}

impl Contents {
    pub(crate) fn material_name(&self, index: usize) -> &str {
        self.materials.get_index(index).map_or("", |(name, _)| name)
    }

    fn into_scene(self, stem: &str) -> Scene {
        let materials = self.materials.into_iter().map(|(name, material)| (format!("{stem}.{name}"), material));
        let mut scene = Scene { materials: materials.collect(), ..Scene::default() };
        let (names, mut whole) = (scene.materials.keys().collect::<Vec<_>>(), Mesh::named(stem));
        self.patches.into_iter().for_each(|patch| whole.add(names[patch.material], &patch.geometry.shaded()));
        scene.add_shape(stem, None, whole);
        scene
    }
}
