//! What one frame shows.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Mat4, Quat, Vec2, Vec3, Vec4};
use paddock_formats::level::Sky;
use paddock_formats::model::Light;

/// Metres to the near plane. Depth is reversed and floating, so it may be this close at no cost in the distance.
pub(super) const NEAR: f32 = 0.04;

/// It faces its own +Z, with +X on its left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub(crate) position: Vec3,
    pub(crate) rotation: Quat,
    /// Radians from the top of the picture to the bottom.
    pub(crate) fov_y: f32,
}

impl Camera {
    pub(crate) fn looking_at(position: Vec3, target: Vec3, fov_y: f32) -> Self {
        let forward = (target - position).normalize_or(Vec3::Z);
        let left = Vec3::Y.cross(forward).normalize_or(Vec3::X);
        Self { position, rotation: Quat::from_mat3(&Mat3::from_cols(left, forward.cross(left), forward)), fov_y }
    }

    pub(crate) fn forward(&self) -> Vec3 {
        self.rotation * Vec3::Z
    }

    /// Half the picture's width and height, one metre from the eye.
    pub(super) fn half_extent(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) * libm::tanf(self.fov_y / 2.0)
    }

    /// From a position relative to the eye.
    pub(super) fn to_clip(self, aspect: f32) -> Mat4 {
        let projection = glam::camera::rh::proj::directx::perspective_infinite_reverse(self.fov_y, aspect, NEAR);
        projection * glam::camera::rh::view::look_to_mat4(Vec3::ZERO, self.forward(), self.rotation * Vec3::Y)
    }

    /// Where `point` is on a screen of `size`, from its top left corner, unless it is behind the camera.
    pub(crate) fn project(&self, point: Vec3, size: Vec2) -> Option<Vec2> {
        let clip = self.to_clip(size.x / size.y) * (point - self.position).extend(1.0);
        (clip.w > NEAR).then(|| (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * size)
    }
}

/// A model that a [`super::Renderer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ModelId(pub(super) usize);

/// Which passes draw a figure. In first person the player is seen without a head, but has a whole shadow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Whole,
    SeenOnly,
    ShadowOnly,
    /// It is seen through, and has no shadow.
    Ghost,
}

/// A jointed model, placed and posed.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub(crate) model: ModelId,
    pub(crate) transform: Affine3A,
    pub(crate) joints: Vec<Affine3A>,
    /// For each of the model's materials, its colour and the gain of its emission. A ghost has minus its opacity
    /// in place of that.
    pub(crate) materials: Vec<Vec4>,
    /// One material whose UVs are moved, and by how much.
    pub(crate) uv_shift: Option<(usize, Vec2)>,
    pub(crate) presence: Presence,
}

/// A particle, or one segment of a ribbon.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Quad {
    /// The texture's top left, top right, bottom left and bottom right.
    pub(crate) corners: [Vec3; 4],
    /// Premultiplied, for the top edge and the bottom edge. With no alpha, the colour is added.
    pub(crate) colours: [[f32; 4]; 2],
    /// The texture coordinates of the first corner and the last.
    pub(crate) uvs: [f32; 4],
    /// Which of the textures given to [`super::Renderer::set_quad_textures`].
    pub(crate) layer: f32,
    /// 1 if sun, sky and lamps light it, and 0 if it shines by itself. 2 is lit weather, which a roof keeps off.
    pub(crate) lit: f32,
    /// Over how many metres it fades into what it meets.
    pub(crate) softness: f32,
    /// 1 for a mark on a surface, and 0 for something in the air.
    pub(crate) lying: f32,
}

/// A light that shines one way, as a headlamp does.
pub(crate) struct Beam {
    pub(crate) light: Light,
    /// A unit vector.
    pub(crate) direction: Vec3,
}

pub(crate) struct Scene {
    pub(crate) camera: Camera,
    /// Where reflections are right: in the open air, at what the player is most likely to be looking at.
    pub(crate) focus: Vec3,
    pub(crate) sky: Sky,
    /// Seconds, for the drift of the clouds.
    pub(crate) time: f32,
    pub(crate) scenery: Vec<ModelId>,
    pub(crate) figures: Vec<Figure>,
    pub(crate) lights: Vec<Light>,
    pub(crate) beams: Vec<Beam>,
    pub(crate) quads: Vec<Quad>,
}
