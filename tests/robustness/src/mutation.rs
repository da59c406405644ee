//! Edits that tend to keep a text well formed, and so get past the parsers, where flipping bits seldom does.

use std::ops::Range;

use paddock_pipeline::random::{self, Random};
use rand::Rng;
use rand::seq::IndexedRandom;

/// The edges of what is allowed, and of what the number types hold.
const NUMBERS: &str = "0 -0 1 -1 2 3 0.5 0.001 0.00001 1e-9 1e-30 1e-44 90 180 -180 360 255 256 1000 65536 1e6 1e9 -1e9 \
                       4294967295 18446744073709551615 3e38 -3e38 1e39 1e308";
const PIECES: [&str; 24] = [
    "[]", "{}", "null", "\"\"", "(", ")", "[", "]", "{", "}", ",", ";", ": ", "\"", "-", "^", "$", "#", "\n", "\r",
    "\t", "é", "鈴", "\u{feff}",
];

/// `input` with a few edits, which `seed` decides.
pub fn mutate(input: &[u8], seed: u32) -> Vec<u8> {
    let (mut text, mut random) = (input.to_vec(), random::seeded(&seed.to_string()));
    for _ in 0..random.random_range(1..=3) {
        let (range, replacement) = edit(&text, &mut random);
        text.splice(range, replacement);
    }
    text
}

fn edit(text: &[u8], random: &mut Random) -> (Range<usize>, Vec<u8>) {
    let number = |byte: u8| byte.is_ascii_digit() || byte == b'.';
    let word = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
    let line = |byte: u8| byte != b'\n';
    let at = random.random_range(0..=text.len());
    match random.random_range(0..16) {
        0..8 => {
            let numbers: Vec<&str> = NUMBERS.split_whitespace().collect();
            (run(text, number, random), numbers.choose(random).unwrap().as_bytes().into())
        }
        8 => (run(text, number, random), text[run(text, number, random)].into()),
        9 | 10 => (run(text, word, random), text[run(text, word, random)].into()),
        11 => (run(text, line, random), Vec::new()),
        12 => (run(text, line, random), text[run(text, line, random)].into()),
        13 => (at..at, PIECES.choose(random).unwrap().as_bytes().into()),
        14 => (at..text.len().min(at + 1), vec![random.random()]),
        _ => (at..text.len().min(at + random.random_range(0..40)), Vec::new()),
    }
}

/// One of the stretches of `text` whose bytes all `belong`. It is empty if there is none.
fn run(text: &[u8], belong: impl Fn(u8) -> bool, random: &mut Random) -> Range<usize> {
    let starts: Vec<usize> =
        (0..text.len()).filter(|&at| belong(text[at]) && (at == 0 || !belong(text[at - 1]))).collect();
    starts
        .choose(random)
        .map_or(0..0, |&start| start..start + text[start..].iter().take_while(|&&byte| belong(byte)).count())
}

/// `input` with a few bytes changed in place, for a format that any change of length would end.
#[cfg(test)]
pub(crate) fn overwrite(input: &[u8], seed: u32) -> Vec<u8> {
    let (mut bytes, mut random) = (input.to_vec(), random::seeded(&seed.to_string()));
    for _ in 0..random.random_range(1..=3) {
        bytes[random.random_range(0..input.len())] = random.random();
    }
    bytes
}
