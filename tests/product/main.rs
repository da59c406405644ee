//! Whole-product tests, linked as one binary.

mod architecture;
mod audio;
mod bad_recipes;
mod building;
mod daily;
mod driving;
mod effects;
mod export;
mod garage;
mod level;
mod mounting;
mod network;
mod own_model;
mod packages;
mod palette;
mod play;
mod poses;
mod runtime;
mod saved_recipes;
mod schema;
mod seven_days;
mod support;
mod three_page;
mod tracks;
mod tutorial;
mod workflows;
