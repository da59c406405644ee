//! How a place reverberates, for a page that has physics of its own.

use paddock_vehicle::Acoustics;
use serde::Deserialize;

use crate::reply::{Answer, answer};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) enum Call {
    Rays {},
    Measure { distances: [Option<f32>; Acoustics::RAYS.len()] },
}

impl Call {
    pub(crate) fn answer(self) -> Answer {
        match self {
            Self::Rays {} => answer(Acoustics::RAYS.map(|ray| ray * Acoustics::REACH)),
            Self::Measure { distances } => answer(Acoustics::from_hits(distances)),
        }
    }
}
