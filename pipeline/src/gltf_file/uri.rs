//! The rule on what a model's URIs may reach.
//!
//! A model is often a stranger's, and whatever it names is copied into a GLB that may then be published. So it never
//! reaches the network, or a file outside its own folder. An image alone may also be anywhere among the project's
//! recipes, since packs of models share a `../textures`.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use paddock_gltf::Fault;
use percent_encoding::percent_decode_str;

const OUTSIDE: &str = "it lies outside the model's own folder";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Buffer,
    Image,
}

/// Reads a file by its path from the model's folder, if [`confine`] lets it. The error says why not.
pub type Siblings<'a> = &'a dyn Fn(&str, Resource) -> Result<Vec<u8>, String>;

/// The bytes of a buffer's or an image's `uri`.
pub(super) fn fetch(uri: &str, resource: Resource, siblings: Siblings) -> Result<Vec<u8>, Fault> {
    if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
        let damaged = |why: String| Fault::new(format!("a data URI is damaged: {why}"), "export it again");
        let (head, data) = uri.split_once(',').ok_or_else(|| damaged("it has no data".to_owned()))?;
        if !head.to_ascii_lowercase().ends_with(";base64") {
            return Ok(percent_decode_str(data).collect());
        }
        return BASE64_STANDARD_NO_PAD.decode(data.trim_end_matches('=')).map_err(|why| damaged(why.to_string()));
    }
    let path = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    let bytes = if path.starts_with('/') || path.contains(':') {
        Err("Paddock reads only files by relative path".to_owned())
    } else if resource == Resource::Buffer && path.split('/').any(|part| part == "..") {
        Err(OUTSIDE.to_owned())
    } else {
        siblings(&path, resource)
    };
    bytes.map_err(|why| {
        Fault::new(
            format!("it needs `{}`, which cannot be read: {why}", path.escape_debug()),
            "put that file beside the model and name it plainly, or export one .glb, which holds everything",
        )
    })
}

/// An error if `file` really lies where the `model` that names it may not reach, whether by `..` or by a link.
/// A file that is missing passes, and so fails when it is read.
pub fn confine(file: &Path, resource: Resource, model: &Path, recipes: Option<&Path>) -> Result<(), String> {
    let Ok(real) = paddock_files::canonical(file) else { return Ok(()) };
    let folder = Path::new(".").join(model.with_file_name(""));
    let allowed = [Some(folder.as_path()), recipes.filter(|_| resource == Resource::Image)];
    let holds = |folder: &Path| paddock_files::canonical(folder).is_ok_and(|folder| real.starts_with(folder));
    if allowed.into_iter().flatten().any(holds) { Ok(()) } else { Err(OUTSIDE.to_owned()) }
}
