//! Keeps the sound on the right device, as headsets come and go and sound servers restart.
//!
//! It has a thread of its own, since opening a device takes time. None of it runs on the audio thread.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{CHUNK, Render, Speaker, Stream, Wish, shared};

/// Between two looks at the devices. Only some hosts say when the default changes, so all are asked.
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// Between two tries at opening a device while there is none.
const RETRY_EVERY: Duration = Duration::from_secs(1);
/// With no device, sound is rendered this often and dropped. It would otherwise all be heard when one came.
const UNHEARD_STEP: Duration = Duration::from_millis(20);

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// It plays on the device of this name now.
    Moved(String),
    /// There is no device to play on, until one comes.
    Silenced,
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Moved(name) => write!(f, "The sound is now on {name}."),
            Self::Silenced => write!(f, "The sound device has gone. The sound will be back when there is one."),
        }
    }
}

/// Sound plays for as long as this is kept. It moves to the system's default device whenever that changes. A device
/// that was chosen by name is waited for if it goes.
pub struct Playing {
    changes: Receiver<Change>,
    /// The thread ends when the sender goes.
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Playing {
    /// For when [`Speaker::open`] finds no default device: it starts as soon as there is one. `rate` is that of `render`.
    pub fn awaiting_a_device(
        buffer: Duration,
        rate: u32,
        render: impl FnMut(&mut [[f32; 2]]) + Send + 'static,
    ) -> Self {
        Self::follow(Wish { name: None, buffer }, None, shared(render), rate)
    }

    /// The next that has not been reported.
    pub fn change(&self) -> Option<Change> {
        self.changes.try_recv().ok()
    }

    pub(super) fn follow(wish: Wish, mut stream: Option<Stream>, render: Render, rate: u32) -> Self {
        let ((tell, changes), (alive, ended)) = (mpsc::channel(), mpsc::channel());
        let mut told = whereabouts(stream.as_ref());
        let thread = std::thread::spawn(move || {
            let (mut tried, mut woke) = (Instant::now(), Instant::now());
            let pause = |stream: &Option<Stream>| if stream.is_some() { LOOK_EVERY } else { UNHEARD_STEP };
            while ended.recv_timeout(pause(&stream)) == Err(RecvTimeoutError::Timeout) {
                let slept = std::mem::replace(&mut woke, Instant::now()).elapsed();
                if stream.is_none() {
                    discard(&render, (slept.min(RETRY_EVERY).as_secs_f64() * f64::from(rate)) as usize);
                }
                if stream.as_ref().map_or(tried.elapsed() > RETRY_EVERY, Stream::is_outdated) {
                    // First, as some devices take only one stream.
                    drop(stream);
                    let speaker = Speaker::open(wish.name.as_deref(), wish.buffer);
                    stream = speaker.and_then(|speaker| speaker.stream(render.clone(), rate)).ok();
                    tried = Instant::now();
                    let now = whereabouts(stream.as_ref());
                    if std::mem::replace(&mut told, now.clone()) != now {
                        let _ = tell.send(now);
                    }
                }
            }
        });
        Self { changes, thread: Some((alive, thread)) }
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.thread.take() {
            drop(alive);
            // A panic there has been printed already.
            let _ = thread.join();
        }
    }
}

fn whereabouts(stream: Option<&Stream>) -> Change {
    stream.map_or(Change::Silenced, |stream| Change::Moved(stream.speaker.name()))
}

fn discard(render: &Render, frames: usize) {
    let (Some(mut render), mut unheard) = (render.try_lock(), [[0.0; 2]; CHUNK]) else { return };
    (0..frames).step_by(CHUNK).for_each(|done| render(&mut unheard[..CHUNK.min(frames - done)]));
}
