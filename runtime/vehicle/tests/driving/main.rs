//! Driving and racing, with vehicles and circuits built from recipes. Nothing here links the `paddock` command.

mod assists;
mod built;
mod faults;
mod handling;
mod hosting;
mod integrator;
mod placing;
mod race;
mod resetting;
mod run;
mod stages;
