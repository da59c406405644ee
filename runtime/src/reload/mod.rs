//! Follows `out/` as it is rebuilt. A build is read whole, and checked, before any of it is played.

mod content;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::Result;
use paddock_formats::Out;

pub(crate) use self::content::{changed_models, hold};

/// Between two looks at the manifest, and between two tries at a build that would not load.
const LOOK_EVERY: Duration = Duration::from_millis(20);
const RETRY_EVERY: Duration = Duration::from_millis(500);

pub(crate) enum News<T> {
    Build(T),
    /// Why `out/` cannot be played.
    Fault(String),
    /// `out/` is again the build that is playing.
    Mended,
}

/// Reads the new build beside the one that is playing. It gives the new one with its files held, and what to swap in.
type Load<T> = Box<dyn FnMut(&Out, Out) -> Result<(Out, T)> + Send>;

pub(crate) struct Watch<T> {
    playing: Out,
    load: Load<T>,
    /// What was wrong at the last look, and the last fault that was news.
    seen: Option<String>,
    told: Option<String>,
}

pub(crate) enum Follower<T> {
    /// The thread ends when the sender goes.
    Thread { news: Receiver<News<T>>, _alive: Sender<()> },
    /// It looks only when asked to, so a script that does not ask plays the same whatever `out/` does.
    OnDemand(Watch<T>),
}

impl<T> Watch<T> {
    fn look(&mut self) -> Option<News<T>> {
        let loaded = Out::open(self.playing.dir()).map_err(Into::into).and_then(|out| {
            (out.manifest() != self.playing.manifest()).then(|| (self.load)(&self.playing, out)).transpose()
        });
        let before = self.seen.take();
        match loaded {
            Ok(None) => self.told.take().map(|_| News::Mended),
            Ok(Some((out, build))) => {
                (self.playing, self.told) = (out, None);
                Some(News::Build(build))
            }
            Err(error) => {
                self.seen = Some(crate::describe(&error));
                // A read that the next build overtook fails too, so only a fault that is seen twice is news.
                let cause = before.filter(|before| Some(before) == self.seen.as_ref() && self.seen != self.told)?;
                self.told = Some(cause.clone());
                Some(News::Fault(cause))
            }
        }
    }

    fn pause(&self) -> Duration {
        if self.told.is_some() || self.seen.is_some() { RETRY_EVERY } else { LOOK_EVERY }
    }
}

impl<T: Send + 'static> Follower<T> {
    pub(crate) fn new(
        playing: Out,
        on_demand: bool,
        load: impl FnMut(&Out, Out) -> Result<(Out, T)> + Send + 'static,
    ) -> Self {
        let mut watch = Watch { playing, load: Box::new(load), seen: None, told: None };
        if on_demand {
            return Self::OnDemand(watch);
        }
        let ((tell, news), (_alive, ended)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            while ended.recv_timeout(watch.pause()) == Err(RecvTimeoutError::Timeout) {
                watch.look().into_iter().for_each(|news| drop(tell.send(news)));
            }
        });
        Self::Thread { news, _alive }
    }

    /// Every piece must be acted on, as each build is given as its changes from the last.
    pub(crate) fn news(&mut self, awaited: bool) -> Option<News<T>> {
        match self {
            Self::Thread { news, .. } => news.try_recv().ok(),
            Self::OnDemand(watch) => awaited.then(|| watch.look()).flatten(),
        }
    }
}

/// What the player is told of a fault.
pub(crate) fn kept(cause: &str) -> String {
    format!("Playing the last good build, as {cause}")
}
