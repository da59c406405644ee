//! The user's own recording, for a `player`.

use paddock_formats::sound::Clip;
use paddock_pipeline::{Diagnostic, Job, Result, Spanned};

use crate::decode::{FORMATS, Recording};

/// Of all of a sound's recordings together: 128 MB.
const MAX_FRAMES: usize = 1 << 25;

/// Appends the file to `samples`, in mono.
pub(super) fn load(job: &Job, file: &Spanned<String>, samples: &mut Vec<f32>) -> Result<Clip> {
    let unusable = |cause: String| Diagnostic::error(&file.span, format!("cannot play `{file}`: {cause}"));
    let Recording { samples: mono, rate } =
        Recording::decode(job.read_file(file)?).map_err(|cause| unusable(cause).hint(FORMATS))?;
    if samples.len() + mono.len() > MAX_FRAMES {
        let hint = format!("a sound's recordings may have {MAX_FRAMES} frames in all");
        return Err(unusable("it is too long".to_owned()).hint(hint).into());
    }
    let clip = Clip { start: samples.len(), frames: mono.len(), rate };
    samples.extend(mono);
    Ok(clip)
}
