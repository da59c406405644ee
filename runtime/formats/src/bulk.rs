//! What Paddock keeps in a GLB beside the picture: named arrays, and levels of detail.
//!
//! The document's `extras.paddock.arrays` maps each array's name to a buffer view, or to `null` if it is empty.
//! Arrays are little-endian and tightly packed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// For `#[serde(with)]`: a long array as its bytes in memory, which the build's cache copies whole.
#[doc(hidden)]
pub mod raw {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Pod, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(items))
    }

    pub fn deserialize<'de, T: Pod, A, D: Deserializer<'de>>(deserializer: D) -> Result<A, D::Error>
    where
        A: From<Vec<T>> + std::ops::Deref<Target = [T]>,
    {
        let bytes = <&[u8]>::deserialize(deserializer)?;
        Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect::<Vec<T>>().into())
    }
}

/// The named arrays of one GLB.
#[derive(Debug)]
pub struct Bulk<'a> {
    document: Document,
    bin: &'a [u8],
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Document {
    extras: Extras,
    buffer_views: Vec<View>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Extras {
    paddock: Table,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Table {
    arrays: BTreeMap<String, Option<usize>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct View {
    byte_offset: usize,
    byte_length: usize,
}

/// Splits a chunk of the type `kind` from the start of `bytes`, as section 4.4.3 of the glTF 2.0 specification lays it out.
fn chunk<'a>(bytes: &'a [u8], kind: &[u8; 4]) -> Option<(&'a [u8], &'a [u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.strip_prefix(kind)?.split_at_checked(u32::from_le_bytes(*length) as usize)
}

impl<'a> Bulk<'a> {
    pub fn read(glb: &'a [u8]) -> Result<Self, String> {
        // The header: the magic, version 2, and the file's length.
        let header = glb.strip_prefix(b"glTF\x02\0\0\0").and_then(<[u8]>::split_first_chunk::<4>);
        let (length, _) = header.ok_or("it is no GLB")?;
        let chunks = || {
            let (json, rest) = chunk(glb.get(12..u32::from_le_bytes(*length) as usize)?, b"JSON")?;
            Some((json, if rest.is_empty() { rest } else { chunk(rest, b"BIN\0")?.0 }))
        };
        let (json, bin) = chunks().ok_or("it is no whole GLB: a chunk is cut short")?;
        Ok(Self { document: serde_json::from_slice(json).map_err(|error| error.to_string())?, bin })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.document.extras.paddock.arrays.keys().map(String::as_str)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.document.extras.paddock.arrays.contains_key(name)
    }

    /// A copy of the array `name`.
    pub fn array<T: bytemuck::Pod>(&self, name: &str) -> Result<Vec<T>, String> {
        let bytes = self.bytes(name)?;
        crate::require(bytes.len().is_multiple_of(size_of::<T>()), || format!("the array `{name}` is cut short"))?;
        Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }

    pub(crate) fn bytes(&self, name: &str) -> Result<&[u8], String> {
        let view = self.document.extras.paddock.arrays.get(name).ok_or_else(|| format!("it has no array `{name}`"))?;
        let Some(view) = view else { return Ok(&[]) };
        let view = self.document.buffer_views.get(*view);
        let bytes = view.and_then(|view| self.bin.get(view.byte_offset..)?.get(..view.byte_length));
        bytes.ok_or_else(|| format!("the array `{name}` lies outside the file"))
    }
}

/// A coarser version of a primitive, over the same vertices. They are listed in its `extras.lods`, finest first.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lod {
    /// The accessor of its triangle indices.
    pub indices: usize,
    /// How far its surface may lie from the full one, in the mesh's own metres.
    pub error: f32,
}
