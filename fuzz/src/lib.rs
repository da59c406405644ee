//! Joins libFuzzer to the checks in `tests/robustness`.

/// Makes a program that fuzzes one `paddock_robustness::Target`, starting from its seeds.
#[macro_export]
macro_rules! fuzz {
    ($target:expr) => {
        libfuzzer_sys::fuzz_target!(init: $target.sow(), |input: &[u8]| {
            ($target.check)(input);
        });
        libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], length: usize, longest: usize, seed: u32| {
            paddock_fuzz::mutate(buffer, length, longest, seed)
        });
    };
}

/// Takes turns between libFuzzer's edits of bytes and ours of numbers, words and lines. Gives the new length.
pub fn mutate(buffer: &mut [u8], length: usize, longest: usize, seed: u32) -> usize {
    if seed.is_multiple_of(2) {
        return libfuzzer_sys::fuzzer_mutate(buffer, length, longest);
    }
    let edited = paddock_robustness::mutate(&buffer[..length], seed);
    let length = edited.len().min(longest);
    buffer[..length].copy_from_slice(&edited[..length]);
    length
}
