//! What each `--quality` spends.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quality {
    /// No multisampling, and coarser shadows, clouds and distant shapes
    Low,
    /// Everything
    High,
    /// For stills: drawn at twice the size, with finer shadows
    Photo,
}

pub(super) struct Settings {
    /// Samples in each pixel. Every adapter has 1 and 4.
    pub(super) samples: u32,
    /// Pixels drawn along each side of one that is shown: 1 or 2.
    pub(super) supersampling: u32,
    pub(super) anisotropy: u16,
    /// The side of each shadow map, in texels.
    pub(super) shadow_size: u32,
    /// Metres from the eye to the end of each cascade. At most four.
    pub(super) cascade_ends: &'static [f32],
    /// The side of each face of the reflection probe, in texels.
    pub(super) probe_size: u32,
    /// Pixels to each side of a texel of ambient occlusion.
    pub(super) occlusion_step: u32,
    pub(super) occlusion_samples: u32,
    pub(super) cloud_slices: u32,
    /// The nearest lamps that light the scene. At most 32.
    pub(super) lights: usize,
    /// How many pixels a coarser level of detail may stray by.
    pub(super) detail_pixels: f32,
}

impl Quality {
    pub(super) fn settings(self) -> Settings {
        match self {
            Self::Low => Settings {
                samples: 1,
                supersampling: 1,
                anisotropy: 1,
                shadow_size: 1024,
                cascade_ends: &[16.0, 110.0],
                probe_size: 64,
                occlusion_step: 2,
                occlusion_samples: 4,
                cloud_slices: 6,
                lights: 8,
                detail_pixels: 2.5,
            },
            Self::High => Settings {
                samples: 4,
                supersampling: 1,
                anisotropy: 16,
                shadow_size: 2048,
                cascade_ends: &[11.0, 38.0, 130.0, 520.0],
                probe_size: 256,
                occlusion_step: 1,
                occlusion_samples: 10,
                cloud_slices: 20,
                lights: 32,
                detail_pixels: 1.0,
            },
            Self::Photo => Settings {
                supersampling: 2,
                shadow_size: 4096,
                probe_size: 512,
                cloud_slices: 32,
                ..Self::High.settings()
            },
        }
    }
}
