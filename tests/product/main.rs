//! Whole-product tests, linked as one binary.

mod architecture;
mod audio;
mod bad_recipes;
mod building;
mod daily;
#[cfg(target_os = "linux")]
mod desk;
mod driving;
mod effects;
mod encodings;
mod export;
mod game;
mod garage;
mod ladder_player;
mod level;
mod model_files;
mod mounting;
mod network;
mod own_model;
mod pack;
mod packages;
mod palette;
mod places;
mod play;
mod poses;
mod release;
mod runtime;
mod saved_recipes;
mod schema;
mod seven_days;
mod stages;
mod support;
mod tracks;
mod tutorial;
mod workflows;
