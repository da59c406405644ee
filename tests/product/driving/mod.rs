//! Driving and racing, with vehicles and circuits built from recipes.

mod assists;
mod built;
mod commands;
mod faults;
mod handling;
mod placing;
mod race;
mod resetting;
mod run;
