//! A new build under the turntable. The camera stays where the user put it.

use std::collections::BTreeMap;

use anyhow::Result;
use paddock_formats::Out;
use paddock_formats::effect::Effect;
use paddock_formats::level::Level;
use paddock_formats::pose::Rig;
use paddock_formats::track::Track;
use paddock_formats::vehicle::Vehicle;

use super::Turntable;
use super::effect::Demonstration;
use super::subject::{find, has, load};
use crate::cli::Framing;
use crate::model::Model;
use crate::particles::Particles;
use crate::reload::{self, Follower, News};

struct Build {
    out: Out,
    /// The recipes that changed, in words.
    changed: String,
    models: BTreeMap<String, Model>,
    effect: Option<Demonstration>,
}

pub(super) struct Reloads {
    follower: Follower<Build>,
    fault: Option<String>,
}

pub(super) fn hold(out: Out, name: &str, earlier: Option<&Out>) -> Result<Out> {
    reload::hold(out, &[name.to_owned()], earlier)
}

impl Reloads {
    pub(super) fn new(out: Out, name: &str, framing: &Framing) -> Self {
        let (name, riders) = (name.to_owned(), framing.riders.clone());
        let follower = Follower::new(out, false, move |old, out| {
            let out = hold(out, &name, Some(old))?;
            // Whatever the subject will read has to load now, while the old one can still be kept.
            find(&out, &name)?;
            load::<Track>(&out, &name)?;
            for placed in load::<Level>(&out, &name)?.iter().flat_map(|level| level.vehicles.values()) {
                out.load::<Vehicle>(&placed.asset)?;
            }
            riders.iter().try_for_each(|rig| out.load::<Rig>(rig).map(drop))?;
            Particles::changed(old, &out)?;
            let build = Build {
                changed: crate::game::changed_recipes(old, &out),
                models: reload::changed_models(old, &out, &name)?,
                effect: has::<Effect>(&out, &name).then(|| Demonstration::new(&out, &name)).transpose()?,
                out: out.clone(),
            };
            Ok((out, build))
        });
        Self { follower, fault: None }
    }

    pub(super) fn paint(&self, painter: &egui::Painter) {
        self.fault.iter().for_each(|text| crate::hud::panels::warning(painter, text));
    }
}

impl Turntable {
    pub(super) fn take_news(&mut self) {
        let Some((reloads, (out, figures))) = self.reloads.as_mut().zip(self.out.as_mut()) else { return };
        let Some(news) = reloads.follower.news(false) else { return };
        reloads.fault = None;
        match news {
            News::Build(build) => {
                eprintln!("reloaded {}", build.changed);
                figures.reload(build.out.clone(), build.models);
                (*out, self.effect, self.subject) = (build.out, build.effect, None);
            }
            News::Fault(cause) => eprintln!("{}", reloads.fault.insert(reload::kept(&cause))),
            News::Mended => {}
        }
    }
}
