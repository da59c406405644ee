#![no_main]

paddock_fuzz::fuzz!(paddock_robustness::TRACK_FILE);
