//! It has no code. Its dependencies have every feature that any of Paddock's programs gives them, so Cargo compiles
//! each of them once, whichever program is asked for.
