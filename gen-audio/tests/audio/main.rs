//! Sounds measured against theory, linked as one binary.

#[cfg(all(feature = "live", target_os = "linux"))]
mod audition;
mod commands;
mod engines;
mod ladder;
mod matching;
mod mixing;
mod nodes;
mod purity;
mod support;

#[global_allocator]
static ALLOCATOR: assert_no_alloc::AllocDisabler = assert_no_alloc::AllocDisabler;
