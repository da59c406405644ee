//! Imports Paddock's GLBs as a Godot user would have built them, from the arrays and levels of detail in the file.

mod collision;
mod courses;
mod materials;
mod mesh;
mod model;
mod scenery;

use std::cell::RefCell;

use godot::classes::gltf_state::HandleBinaryImageMode;
use godot::classes::{
    FileAccess, GltfDocument, GltfDocumentExtension, GltfState, IGltfDocumentExtension, MultiMeshInstance3D,
};
use godot::global::Error;
use godot::prelude::*;
use paddock_formats::Baked;
use paddock_formats::collision::Collision;
use paddock_formats::json::Header;
use paddock_formats::level::Level;
use paddock_formats::model::Prop;
use paddock_formats::pose::Rig;
use paddock_formats::track::Track;
use paddock_formats::vehicle::Vehicle;
use paddock_gltf::{Document, Tree};

use crate::asset::Fault;
use crate::tree::{children, descendants};

/// The metadata of an imported root that says what it was imported from.
pub(crate) const MARK: &str = "paddock_source";
/// The metadata that holds a track's course.
pub(crate) const COURSE: &str = "course";
/// A vehicle's parts as one mesh, and the metres from which that is shown: while it is unused, while the vehicle is
/// driven, and while no part has moved.
pub(crate) const FAR: &str = "FromAfar";
pub(crate) const FAR_FROM: [f32; 3] = [1e6, 50.0, 15.0];

thread_local! {
    static IMPORTER: RefCell<Option<Gd<GltfDocumentExtension>>> = const { RefCell::new(None) };
}

pub(crate) fn register() {
    let importer = PaddockImporter::new_gd().upcast();
    GltfDocument::register_gltf_document_extension(&importer);
    IMPORTER.set(Some(importer));
}

pub(crate) fn unregister() {
    IMPORTER.take().iter().for_each(GltfDocument::unregister_gltf_document_extension);
}

pub(crate) fn mark_of(path: &GString) -> String {
    format!("{} {}", env!("CARGO_PKG_VERSION"), FileAccess::get_md5(path))
}

/// Turns a level's GLB into scenery with `MultiMesh`es, collision and `Path3D`s, and gives paint its clear coat.
///
/// It takes only a GLB of the default profile that has Paddock's JSON of the same name beside it.
#[derive(GodotClass)]
#[class(tool, init, base = GltfDocumentExtension)]
struct PaddockImporter;

/// The path of the file that is being imported, and the `format` of the JSON beside it.
fn source(state: &Gd<GltfState>) -> Option<(GString, String)> {
    let stem = state.get_base_path().path_join(&state.get_filename());
    let [glb, json] = ["glb", "json"].map(|end| GString::from(&format!("{stem}.{end}")));
    let exist = FileAccess::file_exists(&glb) && FileAccess::file_exists(&json);
    let header = Header::read(exist.then(|| FileAccess::get_file_as_bytes(&json))?.as_slice()).ok()?;
    [Level::FORMAT, Track::FORMAT, Vehicle::FORMAT, Prop::FORMAT, Rig::FORMAT]
        .contains(&&*header.format)
        .then_some((glb, header.format))
}

fn read(document: &Document) -> Result<(Tree, Vec<mesh::Mesh>), paddock_gltf::Fault> {
    let (tree, meshes) = (Tree::read(document)?, document.meshes()?);
    document.check_size(&tree, &tree.order, &meshes, [usize::MAX; 2])?;
    Ok((tree, meshes.iter().map(|mesh| mesh::Mesh::read(document, mesh)).collect::<Result<_, _>>()?))
}

fn rebuild(state: &Gd<GltfState>, root: &mut Gd<Node>, path: &GString, format: &str) -> Result<(), Fault> {
    let bytes = FileAccess::get_file_as_bytes(path);
    let document = Document::from_glb(bytes.as_slice()).map_err(|fault| fault.cause)?;
    let materials = materials::finished(state, &document.materials());
    root.set_meta(MARK, &mark_of(path).to_variant());
    if format == Rig::FORMAT {
        return Ok(());
    }
    let (tree, meshes) = read(&document).map_err(|fault| fault.cause)?;
    children::<Node>(root).into_iter().for_each(Gd::free);
    if matches!(format, Level::FORMAT | Track::FORMAT) {
        scenery::add(root, &tree, &meshes, &materials);
        // The editor loads a new import into the old one's resources where their ids match, which a `MultiMesh` refuses.
        let hash = FileAccess::get_md5(path);
        for (number, node) in descendants::<MultiMeshInstance3D>(root).iter().enumerate() {
            node.get_multimesh()
                .iter_mut()
                .for_each(|it| it.set_scene_unique_id(&format!("MultiMesh_{hash}_{number}")));
        }
        collision::add(root, &Collision::from_glb(bytes.as_slice())?);
        courses::add(root, bytes.as_slice(), &state.get_filename().to_string())
    } else {
        model::add(root, &tree, &meshes, &materials, format == Vehicle::FORMAT);
        Ok(())
    }
}

#[godot_api]
impl IGltfDocumentExtension for PaddockImporter {
    fn import_preflight(&mut self, state: Option<Gd<GltfState>>, extensions: PackedStringArray) -> Error {
        let is_other_profile =
            ["OMI_physics_body", "EXT_meshopt_compression"].iter().any(|name| extensions.contains(*name));
        let Some(mut state) = state.filter(|state| !is_other_profile && source(state).is_some()) else {
            return Error::ERR_SKIP;
        };
        // Else Godot writes each texture out beside the GLB, and imports that too.
        state.set_handle_binary_image_mode(HandleBinaryImageMode::EMBED_AS_UNCOMPRESSED);
        Error::OK
    }

    fn import_post(&mut self, state: Option<Gd<GltfState>>, root: Option<Gd<Node>>) -> Error {
        let Some(((state, mut root), (path, format))) = state.clone().zip(root).zip(state.as_ref().and_then(source))
        else {
            return Error::OK;
        };
        rebuild(&state, &mut root, &path, &format).map_or_else(
            |fault| {
                godot_error!("{path} is damaged ({fault}). Run `paddock build --force`.");
                Error::ERR_FILE_CORRUPT
            },
            |()| Error::OK,
        )
    }
}
