//! Files of other 3D formats, and how to make a glTF of each.

use paddock_gltf::Fault;

/// Each with its extension, and how its files begin.
const FORMATS: [(&str, &str, &[&str]); 8] = [
    ("an FBX file", "fbx", &["Kaydara FBX Binary", "; FBX"]),
    ("a Blender file", "blend", &["BLENDER"]),
    ("a USD file", "usdz", &["PXR-USDC", "#usda"]),
    ("a ZIP archive", "zip", &["PK\x03\x04"]),
    ("a Wavefront OBJ file", "obj", &[]),
    ("a COLLADA file", "dae", &[]),
    ("an STL file", "stl", &["solid "]),
    ("a PLY file", "ply", &["ply\n", "ply\r"]),
];

/// What a file that could not be read is instead, and what to do about it.
pub(super) fn recognise(name: &str, bytes: &[u8]) -> Option<Fault> {
    if bytes.is_empty() {
        return Some(Fault::new("it is empty", "export or download it again"));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Some(Fault::new("it is a Git LFS pointer, not the model", "run `git lfs pull`"));
    }
    if bytes.trim_ascii_start().get(..14).is_some_and(|start| start.eq_ignore_ascii_case(b"<!doctype html")) {
        return Some(Fault::new(
            "it is a web page, not the model",
            "download it again, by the link to the file itself",
        ));
    }
    if bytes.starts_with(b"glTF") || bytes.starts_with(b"{") {
        return None;
    }
    let extension = name.rsplit('.').next().unwrap_or_default();
    let by_name = || FORMATS.iter().find(|format| format.1.eq_ignore_ascii_case(extension));
    let by_start = || FORMATS.iter().find(|format| format.2.iter().any(|start| bytes.starts_with(start.as_bytes())));
    let (what, extension, _) = by_name().or_else(by_start)?;
    let export = "File > Export > glTF 2.0";
    let hint = match *extension {
        "fbx" => format!("convert it in Blender with File > Import > FBX and then {export}, or run `FBX2glTF -b FILE`"),
        "blend" => format!("open it in Blender, and use {export}"),
        "zip" => "unpack it, and name the `.gltf` or `.glb` that is inside".to_owned(),
        _ => format!("convert it in Blender with File > Import and then {export}"),
    };
    Some(Fault::new(format!("it is {what}, and only glTF 2.0 is read"), hint))
}
