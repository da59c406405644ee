//! Mounting and walking, on mounts and scenery that are built in code.

mod exits;
mod fixtures;
mod offers;
mod seats;
mod walking;
