//! A glTF file with its buffers, checked so that the `gltf` crate's readers cannot panic on it.

use std::borrow::Cow;

use glam::{Affine3A, Mat4};
use gltf::accessor::{DataType, Dimensions};
use gltf::json::Root;
use gltf::json::validation::Checked;
use gltf::{Accessor, Document, Glb, Image, Semantic};
use paddock_pipeline::gltf_file::{self, Refusal, Resource, Siblings, fetch};

/// How the required extensions begin that are applied, or that a model is still recognisable without.
const UNDERSTOOD: [&str; 3] = ["KHR_texture_transform", "KHR_materials_", "KHR_lights_punctual"];

pub(super) struct Source<'a> {
    pub document: Document,
    buffers: Vec<Vec<u8>>,
    siblings: Siblings<'a>,
}

impl<'a> Source<'a> {
    pub(super) fn open(bytes: &[u8], siblings: Siblings<'a>) -> Result<Self, String> {
        let (json, mut blob) = if bytes.starts_with(b"glTF") {
            let declared = bytes.get(8..12).map(|length| u32::from_le_bytes(bytemuck::pod_read_unaligned(length)));
            if declared.is_none_or(|length| length < 12 || length as usize > bytes.len()) {
                return Err("it is cut short".to_owned());
            }
            let glb = Glb::from_slice(bytes).map_err(|error| format!("it is a damaged GLB: {error}"))?;
            (glb.json, glb.bin)
        } else {
            (Cow::from(bytes), None)
        };
        let json = gltf_file::json(&json).map_err(with_hint)?;
        let mut root = Root::from_str(&json).map_err(|error| format!("it is not glTF 2.0: {error}"))?;
        root.extensions_required.retain(|name| !UNDERSTOOD.iter().any(|start| name.starts_with(start)));
        if let Some(name) = root.extensions_required.first() {
            return Err(format!("it requires the extension {name}; export it again without that"));
        }
        root.materials.iter_mut().for_each(super::material::modernise);
        let mut attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|part| &part.attributes);
        if attributes.any(|(_, accessor)| accessor.value() >= root.accessors.len()) {
            return Err("a mesh names a missing accessor".to_owned());
        }
        // Exporters leave attributes of their own naming, which the crate would refuse the file for.
        for primitive in root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
            primitive.attributes.retain(|semantic, _| matches!(semantic, Checked::Valid(_)));
        }
        let document = Document::from_json(root).map_err(|error| error.to_string())?;
        let buffer = |buffer: gltf::Buffer| match buffer.source() {
            gltf::buffer::Source::Uri(uri) => fetch(uri, Resource::Buffer, siblings).map_err(with_hint),
            gltf::buffer::Source::Bin => blob.take().map(Cow::into_owned).ok_or("its binary chunk is missing".into()),
        };
        let buffers = document.buffers().map(buffer).collect::<Result<_, String>>()?;
        Ok(Self { document, buffers, siblings })
    }

    pub(super) fn buffer(&self, buffer: &gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(Vec::as_slice)
    }

    pub(super) fn image(&self, image: &Image) -> Result<Vec<u8>, String> {
        let json = &self.document.as_json().images[image.index()];
        let view = json.buffer_view.and_then(|view| self.document.views().nth(view.value()));
        match (&json.uri, view.and_then(|view| self.view(&view))) {
            (_, Some(bytes)) => Ok(bytes.to_vec()),
            (Some(uri), None) => fetch(uri, Resource::Image, self.siblings).map_err(with_hint),
            (None, None) => Err(format!("image {} has no data", image.index())),
        }
    }

    /// Checks that each accessor of `primitive` that is read has a type that glTF allows, and lies in its buffer.
    pub(super) fn check(&self, primitive: &gltf::Primitive) -> Result<(), String> {
        use {DataType::*, Dimensions::*};
        let attributes = primitive.attributes().map(|(semantic, accessor)| (Some(semantic), accessor));
        for (semantic, accessor) in attributes.chain(primitive.indices().map(|accessor| (None, accessor))) {
            let allowed = match (semantic, accessor.dimensions(), accessor.data_type()) {
                (Some(Semantic::Positions | Semantic::Normals), shape, data) => (shape, data) == (Vec3, F32),
                (Some(Semantic::TexCoords(_)), shape, data) => matches!((shape, data), (Vec2, U8 | U16 | F32)),
                (Some(Semantic::Colors(_)), shape, data) => matches!((shape, data), (Vec3 | Vec4, U8 | U16 | F32)),
                (None, shape, data) => matches!((shape, data), (Scalar, U8 | U16 | U32)),
                _ => continue,
            };
            if !allowed || !self.holds(&accessor) {
                return Err(format!("accessor {} has the wrong type, or lies outside its buffer", accessor.index()));
            }
        }
        Ok(())
    }

    pub(super) fn first_inverse_bind(&self, skin: &gltf::Skin) -> Affine3A {
        let is_sound = |all: &Accessor| {
            all.dimensions() == Dimensions::Mat4 && all.data_type() == DataType::F32 && self.holds(all)
        };
        let read = |_| skin.reader(|buffer| self.buffer(&buffer)).read_inverse_bind_matrices()?.next();
        let first = skin.inverse_bind_matrices().filter(is_sound).and_then(read);
        first.map_or(Affine3A::IDENTITY, |columns| Affine3A::from_mat4(Mat4::from_cols_array_2d(&columns)))
    }

    fn holds(&self, accessor: &Accessor) -> bool {
        let fits = |view: gltf::buffer::View, offset: usize, count: usize, size: usize| {
            let stride = view.stride().unwrap_or(size);
            let end =
                count.checked_sub(1).and_then(|last| last.checked_mul(stride)?.checked_add(offset)?.checked_add(size));
            stride >= size && end.zip(self.view(&view)).is_some_and(|(end, bytes)| end <= bytes.len())
        };
        let sparse_fits = accessor.sparse().is_none_or(|sparse| {
            let (indices, values) = (sparse.indices(), sparse.values());
            fits(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())
                && fits(values.view(), values.offset(), sparse.count(), accessor.size())
        });
        sparse_fits
            && accessor.view().is_some_and(|view| fits(view, accessor.offset(), accessor.count(), accessor.size()))
    }

    fn view(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        self.buffer(&view.buffer())?.get(view.offset()..)?.get(..view.length())
    }
}

fn with_hint(Refusal { cause, hint }: Refusal) -> String {
    format!("{cause}; {hint}")
}
