//! Cargo heeds `[build-dependencies]` only in a package that has a build script.

fn main() {}
