//! The keys of a road's `features` and `scatter`.

use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{Named, Node, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::track::land::spec::{AreaSpec, HeightsSpec, Names, SlopesSpec};
use crate::track::spec::{Distance, Name, Size};
use crate::track::verge::{Hand, Where};

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct FeatureSpec {
    /// The prop.
    pub(in crate::track) r#use: Name,
    /// Overrides the prop's `let`s.
    #[schemars(with = "Option<Named<Node>>")]
    pub(in crate::track) with: Option<Node>,
    /// Places one, here.
    pub(in crate::track) at: Option<Distance>,
    /// How far along the road that one may move to find room. Default: `0`.
    pub(in crate::track) within: Option<Size>,
    /// Places many, from here. Default: the road's start.
    pub(in crate::track) from: Option<Distance>,
    /// Places many, as far as here. Default: the road's end.
    pub(in crate::track) to: Option<Distance>,
    /// Their spacing. Default: end to end, or 100 m for a row over the road.
    pub(in crate::track) every: Option<Size>,
    /// A prop for each end of a run over the road, such as a tunnel's portal.
    pub(in crate::track) ends: Option<Name>,
    /// With a side, the prop stands beside the road. With none, it stands over it.
    pub(in crate::track) side: Option<Hand>,
    /// From the back of the rail to the prop. Beside the road, a negative one is in front of the rail. Default: 1 m, or
    /// 0.3 m over the road.
    pub(in crate::track) offset: Option<Size>,
    /// Turns a prop beside the road towards the oncoming cars. At `90 deg` it faces them. Default: `0`.
    pub(in crate::track) turn: Option<Spanned<Angle>>,
    /// Reflects a prop beside the road from left to right. Its lettering still reads. Default: `never`.
    pub(in crate::track) mirror: Option<Spanned<Mirror>>,
    /// Which stretches have them. Default: everywhere.
    pub(in crate::track) r#where: Option<Where>,
    /// A tighter bend is a corner. The road's tightest bends always are. Default: `160 m`.
    pub(in crate::track) corner_radius: Option<Size>,
    /// Leaves it out if the circuit's `map` has grandstands of its own. Default: `false`.
    #[serde(default)]
    pub(in crate::track) stand_in: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::track) enum Mirror {
    /// As it was modelled.
    Never,
    /// Every copy.
    Always,
    /// In and before left-hand corners. Model it for a right-hand one.
    Corner,
}

impl FeatureSpec {
    /// One that a map gives, over a stretch of road.
    pub(in crate::track) fn along(prop: &Name, [from, to]: [Distance; 2]) -> Self {
        let (with, at, within, every, ends, side, offset, turn, mirror, r#where, corner_radius) = Default::default();
        let (r#use, from, to) = (prop.clone(), Some(from), Some(to));
        Self {
            r#use,
            with,
            at,
            within,
            from,
            to,
            every,
            ends,
            side,
            offset,
            turn,
            mirror,
            r#where,
            corner_radius,
            stand_in: false,
        }
    }

    fn is_mapped(&self) -> bool {
        matches!(self.from, Some(Distance::Measured(_)))
    }

    pub(in crate::track) fn is_mapped_tunnel(&self) -> bool {
        self.side.is_none() && self.is_mapped()
    }

    pub(in crate::track) fn is_row(&self) -> bool {
        self.every.is_some() || self.r#where.is_some()
    }

    /// Runs over the road are placed first, since they cannot give way, and with them what a map has. Then come
    /// single props, and then rows.
    pub(in crate::track) fn precedence(&self) -> u8 {
        match (&self.at, self.is_row() || self.side.is_some()) {
            _ if self.is_mapped() => 0,
            (None, false) => 0,
            (Some(_), _) => 1,
            (None, true) => 2,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct ScatterSpec {
    /// The prop.
    pub(in crate::track) r#use: Name,
    /// Overrides the prop's `let`s.
    #[schemars(with = "Option<Named<Node>>")]
    pub(in crate::track) with: Option<Node>,
    /// Exactly how many. Raising it moves none of the others. Give this, `per_km` or `per_hectare`.
    pub(in crate::track) count: Option<Spanned<u32>>,
    /// About how many for each kilometre of road.
    pub(in crate::track) per_km: Option<Spanned<f32>>,
    /// About how many for each 100 m by 100 m of the ground that they may stand on.
    pub(in crate::track) per_hectare: Option<Spanned<f32>>,
    /// The nearest and the furthest distance from the tarmac. Default: up to 150 m, or all of an `area`.
    pub(in crate::track) between: Option<Spanned<[Length; 2]>>,
    /// The layers of ground that they stand on. Default: any.
    pub(in crate::track) on: Option<Names>,
    /// The heights that they stand at. Default: any.
    pub(in crate::track) height: Option<Spanned<HeightsSpec>>,
    /// The slopes that they stand on. Default: any.
    pub(in crate::track) slope: Option<Spanned<SlopesSpec>>,
    /// The part of the map that they stand in. Default: all of it.
    pub(in crate::track) area: Option<AreaSpec>,
    /// How many different ones are grown, of a prop that has a tree, a tuft, a boulder or a crowd. Default: `3`.
    pub(in crate::track) variants: Option<Spanned<u32>>,
    /// Those further than this from the tarmac have no colliders. Default: all have.
    pub(in crate::track) collide_within: Option<Size>,
    /// The smallest and the largest size. Default: `[1, 1]`.
    pub(in crate::track) scale: Option<Spanned<[f32; 2]>>,
    /// Gathers them into clumps of about this size.
    pub(in crate::track) groves: Option<Size>,
    /// Where along the road they start. Default: the road's start.
    pub(in crate::track) from: Option<Distance>,
    /// Where along the road they end. Default: the road's end.
    pub(in crate::track) to: Option<Distance>,
    /// Which side has them. Default: `both`.
    pub(in crate::track) side: Option<Hand>,
    /// Leaves them out if the circuit's `map` has woods or a town of its own. Default: `false`.
    #[serde(default)]
    pub(in crate::track) stand_in: bool,
}
