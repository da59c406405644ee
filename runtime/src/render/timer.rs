//! Times each pass on the GPU, with timestamps that are read some frames later so that nothing waits for them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use indexmap::IndexMap;
use wgpu::{BufferUsages, QUERY_SIZE};

use super::gpu::Gpu;

/// Two for each of a frame's passes, of which there are about twenty.
const QUERIES: u32 = 128;
/// Frames whose timestamps may be on their way. Any more go untimed.
const MOST_WAITING: usize = 8;

/// One frame's time in each group of passes, and from the start of the first to the end of the last as `whole`. A GPU
/// may overlap passes, so that can be less than their sum.
pub(crate) type PassTimes = IndexMap<&'static str, Duration>;

struct Waiting {
    passes: Vec<&'static str>,
    buffer: wgpu::Buffer,
    /// Whether mapping it worked, once that is known.
    is_mapped: Arc<OnceLock<bool>>,
}

pub(super) struct Timer {
    /// With the buffer that they resolve into. An adapter may have none.
    queries: Option<(wgpu::QuerySet, wgpu::Buffer)>,
    /// Of the frame that is being recorded.
    passes: RefCell<Vec<&'static str>>,
    waiting: VecDeque<Waiting>,
    spare: Vec<wgpu::Buffer>,
}

impl Timer {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let queries = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: QUERIES };
            let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
            (gpu.device.create_query_set(&descriptor), gpu.buffer((QUERIES * QUERY_SIZE) as usize, usage))
        });
        Self { queries, passes: RefCell::default(), waiting: VecDeque::new(), spare: Vec::new() }
    }

    pub(super) fn start_frame(&mut self) {
        self.passes.get_mut().clear();
    }

    /// For the descriptor of one more pass of `group`.
    pub(super) fn pass(&self, group: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let mut passes = self.passes.borrow_mut();
        let first = 2 * passes.len() as u32;
        let (query_set, _) = self.queries.as_ref().filter(|_| first < QUERIES)?;
        passes.push(group);
        let (beginning_of_pass_write_index, end_of_pass_write_index) = (Some(first), Some(first + 1));
        Some(wgpu::RenderPassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index })
    }

    pub(super) fn end_frame(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        let passes = std::mem::take(self.passes.get_mut());
        let Some((queries, resolved)) = self.queries.as_ref().filter(|_| self.waiting.len() < MOST_WAITING) else {
            return;
        };
        let buffer = self.spare.pop().unwrap_or_else(|| gpu.buffer(resolved.size() as usize, BufferUsages::MAP_READ));
        encoder.resolve_query_set(queries, 0..2 * passes.len() as u32, resolved, 0);
        encoder.copy_buffer_to_buffer(resolved, 0, &buffer, 0, resolved.size());
        let is_mapped = Arc::new(OnceLock::new());
        let tell = Arc::clone(&is_mapped);
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |mapped| _ = tell.set(mapped.is_ok()));
        self.waiting.push_back(Waiting { passes, buffer, is_mapped });
    }

    /// Those of the frames that the GPU has finished since this was last asked.
    pub(super) fn finished(&mut self, gpu: &Gpu) -> Vec<PassTimes> {
        let (mut frames, period) = (Vec::new(), f64::from(gpu.queue.get_timestamp_period()));
        while let Some(Waiting { passes, buffer, .. }) = self.waiting.pop_front_if(|it| it.is_mapped.get().is_some()) {
            let Ok(bytes) = buffer.get_mapped_range(..) else { continue };
            let stamps: Vec<[u64; 2]> =
                bytes.chunks_exact(size_of::<[u64; 2]>()).map(bytemuck::pod_read_unaligned).collect();
            frames.extend(pass_times(passes.into_iter().zip(stamps).collect(), period));
            drop(bytes);
            buffer.unmap();
            self.spare.push(buffer);
        }
        frames
    }
}

/// `period` is the nanoseconds in a tick. Vulkan lets the count wrap round, and then the frame has no times.
fn pass_times(stamps: Vec<(&'static str, [u64; 2])>, period: f64) -> Option<PassTimes> {
    let between = |start: u64, end: u64| Some(Duration::from_nanos((end.checked_sub(start)? as f64 * period) as u64));
    let mut times = PassTimes::new();
    for &(group, [start, end]) in &stamps {
        *times.entry(group).or_default() += between(start, end)?;
    }
    let (first, last) = (stamps.iter().map(|(_, it)| it[0]).min()?, stamps.iter().map(|(_, it)| it[1]).max()?);
    times.insert("whole", between(first, last)?);
    Some(times)
}

#[test]
fn passes_are_summed_by_group_and_a_count_that_wraps_gives_no_times() {
    let times = pass_times(vec![("shadows", [100, 130]), ("shadows", [120, 160]), ("glow", [170, 180])], 2.0).unwrap();
    let nanoseconds: Vec<_> = times.iter().map(|(group, time)| (*group, time.as_nanos())).collect();
    assert_eq!(nanoseconds, [("shadows", 140), ("glow", 20), ("whole", 160)]);
    assert!(pass_times(vec![("glow", [u64::MAX - 5, 3])], 1.0).is_none());
}
