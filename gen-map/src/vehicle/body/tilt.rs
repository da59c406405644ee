//! Puts a model that is tilted for display back on its wheels.

use glam::{Quat, Vec3};

use super::disc::Disc;
use super::islands::{Islands, centre_of};
use super::spec::Direction;
use super::stance::{LEVEL, MOST_SEEDS, SMALLEST, STEERED, Stance, pairs};

/// The radians by which a motorbike may be pitched.
const STEEPEST: f32 = 0.5;

/// Its middle, the line along it, and the radius of its wheels.
type Axle = (Vec3, Vec3, f32);

/// The turn that makes the nearest of `ups` upward, if one is needed. `stance` is how it was found to stand without.
pub(super) fn levelling(islands: &Islands, discs: &[Disc], ups: &[Direction], stance: Option<&Stance>) -> Option<Quat> {
    let nearest = |up: Vec3| ups.iter().map(|it| it.vec3()).max_by(|a, b| a.dot(up).total_cmp(&b.dot(up)));
    if stance.is_some_and(Stance::is_level) {
        return None;
    }
    if let Some(axles) = two_axles(discs) {
        let up = up_from(islands, axles)?;
        return Some(Quat::from_rotation_arc(up, nearest(up)?));
    }
    // A lean is the stance's to take out, so this turns only about the axles.
    let axles = two_in_line(islands, discs).filter(|_| stance.is_none_or(|it| it.wheels().count() == 2))?;
    let up = up_from(islands, axles)?;
    let level = nearest(up)?.reject_from(axles[0].1).try_normalize()?;
    (LEVEL..STEEPEST).contains(&up.distance(level)).then(|| Quat::from_rotation_arc(up, level))
}

/// The largest and furthest apart, of two wheels each.
fn two_axles(discs: &[Disc]) -> Option<[Axle; 2]> {
    let axle = |(a, b): (&Disc, &Disc)| {
        let line = a.hub - b.hub;
        let aim = line.normalize_or_zero().dot(a.axis).abs().min(line.normalize_or_zero().dot(b.axis).abs());
        let is_pair = aim > STEERED && (a.radius / b.radius - 1.0).abs() < 0.05 && line.length() > a.radius;
        is_pair.then_some((a.hub.midpoint(b.hub), line, a.radius))
    };
    let axles: Vec<_> = pairs(&discs[..discs.len().min(2 * MOST_SEEDS)]).filter_map(axle).collect();
    let both = axles.iter().enumerate().flat_map(|(at, a)| axles[..at].iter().map(move |b| (a, b)));
    let in_line = both.filter(|((one, line, radius), (other, parallel, like))| {
        let (across, apart) = (line.normalize(), *one - *other);
        across.dot(parallel.normalize()).abs() > 0.995
            && apart.dot(across).abs() < 0.05 * line.length()
            && apart.length() > radius + like
            && radius.min(*like) >= SMALLEST * radius.max(*like)
    });
    let rank = |(a, b): &(&Axle, &Axle)| a.0.distance(b.0) * a.2.min(b.2);
    in_line.max_by(|a, b| rank(a).total_cmp(&rank(b))).map(|(a, b)| [*a, *b])
}

/// The two largest discs, if they are placed as a motorbike's wheels. The first is the one that is not steered.
fn two_in_line(islands: &Islands, discs: &[Disc]) -> Option<[Axle; 2]> {
    let [a, b] = discs.first_chunk()?;
    let (line, apart) = (a.hub - b.hub).normalize_and_length();
    let [rear, front] = if a.axis.dot(line).abs() < b.axis.dot(line).abs() { [a, b] } else { [b, a] };
    let mut solid = islands.all.iter().filter(|island| island.triangles.len() > 12);
    let is_bike = rear.axis.dot(line).abs() < 0.1
        && rear.axis.dot(front.axis).abs() > STEERED
        && b.radius > 0.6 * a.radius
        && (3.0..9.0).contains(&(apart / a.radius))
        && solid.all(|island| island.size() < 2.5 * apart);
    is_bike.then_some([rear, front].map(|wheel| (wheel.hub, rear.axis, wheel.radius)))
}

/// The normal of the ground that both axles' wheels touch.
fn up_from(islands: &Islands, [(one, line, radius), (other, _, like)]: [Axle; 2]) -> Option<Vec3> {
    let (along, length) = (one - other).reject_from(line).normalize_and_length();
    let body = centre_of(islands.all.iter().filter(|island| island.size() < 3.0 * length));
    let normal = along.cross(line.normalize());
    // The ground is a tangent to wheels of two sizes.
    let slope = (radius - like) / length;
    (normal * normal.dot(body - one).signum() * (1.0 - slope * slope).sqrt() + along * slope).try_normalize()
}
