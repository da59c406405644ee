//! How a vehicle sits on ground that is not level. The build and the simulation both place vehicles by this.

use glam::{Mat2, Mat3, Quat, Vec2, Vec3, Vec3Swizzles};

/// The shares of a vehicle's size at which the ground is felt, in turn. The first finds the slope close by, so that
/// the others need look only a little above and below where they expect the ground.
const SPREADS: [f32; 3] = [0.25, 1.0, 1.0];
/// Keeps the fit solvable for supports in one line, which then stay upright across that line.
const RIDGE: f32 = 1e-4;
/// In metres. A support that is no deeper in the ground than this is on it.
const SUNK: f32 = 0.01;

/// A vehicle's place and attitude, parallel to the ground under it and with no support below that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resting {
    pub position: Vec3,
    pub rotation: Quat,
    /// The widest gap under a support, as when another is on a kerb. It is infinite if one has no ground at all.
    pub warp: f32,
}

impl Resting {
    /// Straight above or below `position`. `supports` are the points that carry it, such as the bottoms of its tyres,
    /// in its own frame. `ground` gives the height of the ground near a point, if there is any.
    pub fn on(ground: impl Fn(Vec3) -> Option<f32>, supports: &[Vec3], position: Vec3, heading: f32) -> Option<Self> {
        let turn = Quat::from_rotation_y(heading);
        let mut position = position.with_y(ground(position).unwrap_or(position.y));
        let mut rotation = turn;
        for spread in SPREADS {
            let felt = supports.iter().filter_map(|support| {
                let point = position + rotation * (*support * spread);
                Some(turn.inverse() * (point.with_y(ground(point)?) - position))
            });
            if let Some((height, slope)) = plane_through(&felt.collect::<Vec<_>>()) {
                let (up, forward) = (Vec3::new(-slope.x, 1.0, -slope.y).normalize(), Vec3::new(0.0, slope.y, 1.0));
                let axes = Mat3::from_cols(up.cross(forward.normalize()), up, forward.normalize());
                (position.y, rotation) = (position.y + height, (turn * Quat::from_mat3(&axes)).normalize());
            }
        }
        let points = supports.iter().map(|support| position + rotation * *support);
        let depths: Vec<f32> = points.filter_map(|point| Some(ground(point)? - point.y)).collect();
        let deepest = depths.iter().copied().reduce(f32::max)?;
        let warp = depths.iter().map(|depth| deepest - depth).fold(0.0, f32::max);
        let warp = if depths.len() < supports.len() { f32::INFINITY } else { warp };
        Some(Self { position: position + Vec3::Y * deepest, rotation, warp })
    }

    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// Whether `point` is under the plane that the vehicle rests on.
    pub fn is_above(&self, point: Vec3) -> bool {
        (self.position - point).dot(self.up()) > SUNK
    }
}

/// By least squares: the plane's height over the origin, and its rise along X and Z.
fn plane_through(points: &[Vec3]) -> Option<(f32, Vec2)> {
    let mean = points.iter().copied().reduce(|sum, point| sum + point)? / points.len() as f32;
    let (mut spread, mut rise) = (Mat2::ZERO, Vec2::ZERO);
    for offset in points.iter().map(|point| *point - mean) {
        spread += Mat2::from_cols(offset.xz() * offset.x, offset.xz() * offset.z);
        rise += offset.xz() * offset.y;
    }
    let ridge = RIDGE * (spread.x_axis.x + spread.y_axis.y).max(RIDGE);
    let slope = (spread + Mat2::IDENTITY * ridge).inverse() * rise;
    Some((mean.y - slope.dot(mean.xz()), slope))
}
