//! Jumps and crests: named rises on top of a road's own heights, which the land around does not follow.

use indexmap::IndexMap;
use paddock_pipeline::{Diagnostic, Result};

use super::context::Context;
use super::distance::{Reach, Ruler};
use super::road::Road;
use super::series::smoothstep;
use super::spec::RoadSpec;

/// For a crest and a jump: the usual metres of height, the usual length in heights, and the share of it before the top.
const HEIGHT: [f64; 2] = [2.0, 0.8];
const LENGTH: [f64; 2] = [40.0, 30.0];
const APPROACH: [f64; 2] = [0.5, 0.6];
/// The least length in heights. A shorter one is a wall.
const SHORTEST: f64 = 8.0;
const MOST_HUMPS: usize = 2000;

pub(super) struct Hump {
    pub(super) top: f64,
    pub(super) reach: Reach,
    height: f64,
    is_jump: bool,
}

/// Each one's name is added to `ruler`.
pub(super) fn read(context: &Context, spec: &RoadSpec, ruler: &mut Ruler) -> Result<IndexMap<String, Hump>> {
    let (road, mut humps) = (ruler.road, IndexMap::new());
    let all = spec.jumps.iter().map(|it| (it, true)).chain(spec.crests.iter().map(|it| (it, false)));
    for ((name, hump), is_jump) in all {
        let (kind, refuse) = (usize::from(is_jump), |cause: String| Err(Diagnostic::error(&name.span, cause).into()));
        if ruler.names.contains_key(name.as_str()) {
            return refuse(format!("`{name}` already names a place on this road"));
        }
        if humps.len() == MOST_HUMPS {
            return refuse(format!("a road may have at most {MOST_HUMPS} jumps and crests"));
        }
        let height = context.size(hump.height.as_ref(), HEIGHT[kind], 0.05..=20.0);
        let shortest = (SHORTEST * height).max(4.0).ceil();
        let length =
            context.size(hump.length.as_ref(), (LENGTH[kind] * height).max(shortest), shortest..=1000.0) * road.scale;
        let top = ruler.distance(&hump.at)?;
        let reach = Reach { from: top - APPROACH[kind] * length, to: top + (1.0 - APPROACH[kind]) * length };
        if if road.closed { length >= road.length() } else { reach.from < 0.0 || reach.to > road.length() } {
            return refuse(format!("`{name}` is {length:.0} m long, and runs off the road's end"));
        }
        ruler.names.insert(name.value.clone(), top);
        humps.insert(name.value.clone(), Hump { top, reach, height: height * road.scale, is_jump });
    }
    Ok(humps)
}

impl Hump {
    pub(super) fn raise(&self, road: &mut Road) {
        for index in self.reach.stations(road) {
            let distance = road.distance_at(index);
            let foot = if distance < self.top { self.reach.from } else { self.reach.to };
            let share = ((distance - foot) / (self.top - foot)).clamp(0.0, 1.0);
            // A jump is steepest at its lip, where a crest is level.
            let rise =
                self.height * if self.is_jump && distance < self.top { share * share } else { smoothstep(share) };
            let held = road.series().held(index);
            road.stations[held].height += rise;
            road.stations[held].lift += rise;
        }
    }
}
