//! As `paddock-features`, for the dependencies that only programs with a sound device or a window have.
