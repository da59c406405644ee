//! Opens a file that may be gzipped or zipped, and stops it from unpacking to too much.

use std::io::{self, BufReader, Read, SeekFrom};

use flate2::read::MultiGzDecoder;
use paddock_pipeline::Stream;
use zip::ZipArchive;

use super::survey::Fault;

/// Bytes of a file that is held in memory whole.
const LARGEST_WHOLE: u64 = 512 << 20;
/// An archive may unpack to this many times its size, or to so many bytes if that is more. A map packs about 15 to 1,
/// and the largest tile of SRTM is 26 MB, however flat.
const MOST_UNPACKED: (u64, u64) = (100, 64 << 20);

enum Packing {
    Plain(Box<dyn Stream>),
    Gzip(Box<dyn Stream>),
    Zip(ZipArchive<Box<dyn Stream>>),
}

pub(super) struct Archive {
    packing: Packing,
    /// Of the file itself, in bytes.
    size: u64,
    /// The index and the name of each file in it. A file that is not a zip has one.
    pub(super) entries: Vec<(usize, String)>,
}

pub(super) fn unreadable(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!("cannot read it: {cause}"))
}

/// In lower case.
pub(super) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, end)| end).to_ascii_lowercase()
}

impl Archive {
    pub(super) fn open(mut stream: Box<dyn Stream>, name: &str) -> Result<Self, Fault> {
        let mut magic = Vec::new();
        stream.by_ref().take(4).read_to_end(&mut magic).map_err(unreadable)?;
        let size = stream.seek(SeekFrom::End(0)).map_err(unreadable)?;
        let (packing, entries) = match magic[..] {
            [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => {
                let zip = ZipArchive::new(stream)
                    .map_err(|cause| Fault::new(format!("this is not a whole zip file: {cause}")))?;
                let names = (0..zip.len()).filter_map(|at| Some((at, zip.name_for_index(at)?.ok()?.into_owned())));
                // Folders, and what macOS adds to each archive.
                let is_file =
                    |name: &str| name.rsplit('/').next().is_some_and(|it| !it.is_empty() && !it.starts_with('.'));
                let entries = names.filter(|(_, name)| is_file(name)).collect();
                (Packing::Zip(zip), entries)
            }
            [0x1f, 0x8b, ..] => {
                let inner = name.rsplit_once('.').filter(|_| extension(name) == "gz").map_or(name, |(stem, _)| stem);
                (Packing::Gzip(stream), vec![(0, inner.to_owned())])
            }
            _ => (Packing::Plain(stream), vec![(0, name.to_owned())]),
        };
        Ok(Self { packing, size, entries })
    }

    /// The entries that have one of `extensions`, or the only entry whatever it is called.
    pub(super) fn entries_of(&self, extensions: &[&str]) -> Vec<(usize, String)> {
        let is_wanted = |name: &str| self.entries.len() == 1 || extensions.contains(&extension(name).as_str());
        self.entries.iter().filter(|(_, name)| is_wanted(name)).cloned().collect()
    }

    /// The file itself, if it is not packed.
    pub(super) fn as_plain(&mut self) -> Option<&mut Box<dyn Stream>> {
        if let Packing::Plain(stream) = &mut self.packing { Some(stream) } else { None }
    }

    /// An entry from its start.
    pub(super) fn reader(&mut self, entry: usize) -> Result<BufReader<impl Read + Send + '_>, Fault> {
        let limit = (self.size * MOST_UNPACKED.0).max(MOST_UNPACKED.1);
        if let Packing::Plain(stream) | Packing::Gzip(stream) = &mut self.packing {
            stream.rewind().map_err(unreadable)?;
        }
        let inner: Box<dyn Read + Send> = match &mut self.packing {
            Packing::Plain(stream) => Box::new(stream),
            Packing::Gzip(stream) => Box::new(MultiGzDecoder::new(stream)),
            Packing::Zip(zip) => {
                let file = zip.by_index(entry).map_err(|cause| unreadable(cause).hint("unzip it first"))?;
                if file.size() > limit {
                    return Err(unreadable(too_much(limit)));
                }
                Box::new(file)
            }
        };
        Ok(BufReader::with_capacity(1 << 16, Limited { inner, limit, left: limit }))
    }

    /// The first `count` bytes of an entry.
    pub(super) fn head(&mut self, entry: usize, count: u64) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        self.reader(entry)?.take(count).read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(bytes)
    }

    pub(super) fn whole(&mut self, entry: usize) -> Result<Vec<u8>, Fault> {
        let bytes = (self.size <= LARGEST_WHOLE).then(|| self.head(entry, LARGEST_WHOLE + 1)).transpose()?;
        let too_large = || Fault::new(format!("it is larger than the limit of {} MiB", LARGEST_WHOLE >> 20));
        bytes.filter(|bytes| bytes.len() as u64 <= LARGEST_WHOLE).ok_or_else(too_large)
    }
}

fn too_much(limit: u64) -> io::Error {
    io::Error::other(format!("it unpacks to more than {} MiB, which is the limit for its size", limit >> 20))
}

/// Unlike [`io::Take`], it fails at its limit, so that a file is never read in part.
struct Limited<R> {
    inner: R,
    limit: u64,
    left: u64,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.left = self.left.checked_sub(count as u64).ok_or_else(|| too_much(self.limit))?;
        Ok(count)
    }
}
