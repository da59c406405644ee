//! The low level of a GLB: its one buffer, the views and accessors into it, and the container.

use bytemuck::Pod;
use glam::Vec3;
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Stride, Target, View};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Buffer, Index, Root};
use paddock_gltf::{MaterialWriter, container};
use serde::Serialize;
use serde_json::json;

use paddock_gltf::bounds_of;

use super::Profile;

/// A glTF document and its binary chunk, which is buffer 0.
#[derive(Debug)]
pub(super) struct GlbBuilder {
    pub(super) root: Root,
    bin: Vec<u8>,
    pub(super) materials: MaterialWriter,
    pub(super) profile: Profile,
}

#[derive(Serialize)]
struct Whole<'a> {
    #[serde(flatten)]
    root: &'a Root,
    #[serde(flatten)]
    materials: &'a MaterialWriter,
}

impl GlbBuilder {
    pub(super) fn new(profile: Profile) -> Self {
        let mut root = Root::default();
        root.asset.generator = Some("Paddock".to_owned());
        root.push(Buffer { byte_length: 0_u64.into(), name: None, uri: None, extensions: None, extras: None });
        Self { root, bin: Vec::new(), materials: MaterialWriter::default(), profile }
    }

    /// Stores `bytes`, which must not be empty.
    pub(super) fn view(&mut self, bytes: &[u8], stride: Option<usize>, target: Option<Target>) -> Index<View> {
        let offset = self.store(bytes);
        self.root.push(View {
            buffer: Index::new(0),
            byte_length: bytes.len().into(),
            byte_offset: Some(offset.into()),
            byte_stride: stride.map(Stride),
            name: None,
            target: target.map(Valid),
            extensions: None,
            extras: None,
        })
    }

    /// Stores `items`, each one element of the accessor, in a view of their own.
    pub(super) fn accessor<T: Pod>(
        &mut self,
        items: &[T],
        component: ComponentType,
        shape: Type,
        target: Option<Target>,
    ) -> Index<Accessor> {
        let view = self.view(bytemuck::cast_slice(items), None, target);
        self.accessor_over(view, items.len(), component, shape)
    }

    /// Vertex positions, with the bounds that glTF asks for.
    pub(super) fn positions(&mut self, points: &[Vec3]) -> Index<Accessor> {
        let index = self.accessor(points, ComponentType::F32, Type::Vec3, Some(Target::ArrayBuffer));
        self.set_bounds(index, points.iter().copied());
        index
    }

    /// Triangle indices, in 16 bits where they fit.
    pub(super) fn indices(&mut self, indices: &[u32]) -> Index<Accessor> {
        let target = Some(Target::ElementArrayBuffer);
        // The largest value of a type restarts a strip, and glTF forbids it.
        if indices.iter().all(|&index| index < u32::from(u16::MAX)) {
            let short: Vec<u16> = indices.iter().map(|&index| index as u16).collect();
            self.accessor(&short, ComponentType::U16, Type::Scalar, target)
        } else {
            self.accessor(indices, ComponentType::U32, Type::Scalar, target)
        }
    }

    /// The whole file.
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        if self.bin.is_empty() {
            self.root.buffers.clear();
        } else {
            self.root.buffers[0].byte_length = self.bin.len().into();
        }
        self.materials.extensions().iter().for_each(|name| self.use_extension(name));
        let json = serde_json::to_vec(&Whole { root: &self.root, materials: &self.materials });
        container::join(&json.expect("a glTF document has only string keys"), &self.bin)
    }

    /// Appends to the binary chunk on a four-byte boundary, and returns the offset.
    pub(super) fn store(&mut self, bytes: &[u8]) -> usize {
        let offset = self.bin.len().next_multiple_of(4);
        self.bin.resize(offset, 0);
        self.bin.extend_from_slice(bytes);
        offset
    }

    pub(super) fn accessor_over(
        &mut self,
        view: Index<View>,
        count: usize,
        component: ComponentType,
        shape: Type,
    ) -> Index<Accessor> {
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: count.into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            min: None,
            max: None,
            name: None,
            normalized: false,
            sparse: None,
            extensions: None,
            extras: None,
        })
    }

    pub(super) fn set_bounds(&mut self, index: Index<Accessor>, points: impl Iterator<Item = Vec3>) {
        let bounds = bounds_of(points);
        let accessor = &mut self.root.accessors[index.value()];
        (accessor.min, accessor.max) = (Some(json!(bounds.min)), Some(json!(bounds.max)));
    }

    pub(super) fn normalised(&mut self, index: Index<Accessor>) -> Index<Accessor> {
        self.root.accessors[index.value()].normalized = true;
        index
    }

    pub(super) fn use_extension(&mut self, name: &str) {
        if !self.root.extensions_used.iter().any(|used| used == name) {
            self.root.extensions_used.push(name.to_owned());
        }
    }

    pub(super) fn require_extension(&mut self, name: &str) {
        self.use_extension(name);
        if !self.root.extensions_required.iter().any(|required| required == name) {
            self.root.extensions_required.push(name.to_owned());
        }
    }
}
