//! The window and its surface, through resizing, minimising and loss.

use std::sync::Arc;

use anyhow::{Context, Result};
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};

use crate::Cli;
use crate::render::{Gpu, Renderer};
use crate::show::{Show, draw};
use crate::stats::Stats;

pub(super) struct Canvas {
    pub(super) renderer: Renderer,
    /// Whether the system says that none of the window can be seen.
    pub(super) hidden: bool,
    /// `None` once it is lost, until the next frame makes another.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface has to be given `config` again.
    stale: bool,
    holding_mouse: bool,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

impl Canvas {
    pub(super) fn open(events: &ActiveEventLoop, cli: &Cli) -> Result<Self> {
        let size = LogicalSize::new(cli.size[0], cli.size[1]);
        let attributes = Window::default_attributes().with_title(cli.title()).with_inner_size(size);
        let window = Arc::new(events.create_window(attributes).context("cannot open a window")?);
        let instance = Gpu::instance();
        // With no driver there is no surface either, and the missing driver is the thing to say.
        let surface = instance.create_surface(Arc::clone(&window));
        let gpu = Gpu::open(&instance, surface.as_ref().ok())?;
        let surface = surface.context("cannot draw to the window")?;
        let plain = |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let format = surface.get_capabilities(&gpu.adapter).formats.into_iter().find(plain);
        let (format, config) = format
            .zip(surface.get_default_config(&gpu.adapter, cli.size[0], cli.size[1]))
            .context("the graphics adapter cannot draw 8-bit colour to this window")?;
        Ok(Self {
            renderer: Renderer::new(gpu, format, cli.preferences.quality)?,
            hidden: false,
            surface: Some(surface),
            config: wgpu::SurfaceConfiguration { format, present_mode: wgpu::PresentMode::AutoVsync, ..config },
            stale: true,
            holding_mouse: false,
            instance,
            window,
        })
    }

    /// In pixels, as it was last drawn.
    pub(super) fn size(&self) -> [u32; 2] {
        [self.config.width, self.config.height]
    }

    pub(super) fn toggle_full_screen(&self) {
        self.window.set_fullscreen(self.window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
    }

    pub(super) fn hold_mouse(&mut self, hold: bool) {
        if hold == self.holding_mouse {
            return;
        }
        // X11 cannot lock the pointer, and macOS cannot confine it. A grab that fails is tried again next frame.
        let modes: &[_] =
            if hold { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
        if modes.iter().any(|&mode| self.window.set_cursor_grab(mode).is_ok()) {
            self.window.set_cursor_visible(!hold);
            self.holding_mouse = hold;
        }
    }

    /// False if there was nothing to draw on.
    pub(super) fn draw(&mut self, show: &mut dyn Show, alpha: f32, stats: &mut Stats) -> Result<bool> {
        let Some(picture) = stats.time("wait", || self.next_picture())? else { return Ok(false) };
        let cost = draw(show, &mut self.renderer, (&picture.texture, alpha), stats)?;
        stats.time("present", || self.renderer.gpu().queue.present(picture));
        stats.end_frame(cost, &mut self.renderer);
        Ok(true)
    }

    fn next_picture(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        // Asking each frame covers a resize and a change of DPI alike. A minimised window may have no size.
        let (gpu, pixels) = (self.renderer.gpu(), self.window.inner_size());
        if self.hidden || pixels.width == 0 || pixels.height == 0 {
            return Ok(None);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost
                .insert(self.instance.create_surface(Arc::clone(&self.window)).context("cannot draw to the window")?),
        };
        let size = [pixels.width, pixels.height].map(|side| side.min(gpu.device.limits().max_texture_dimension_2d));
        if std::mem::take(&mut self.stale) || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            surface.configure(&gpu.device, &self.config);
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(picture) => return Ok(Some(picture)),
            CurrentSurfaceTexture::Suboptimal(picture) => {
                self.stale = true;
                return Ok(Some(picture));
            }
            CurrentSurfaceTexture::Outdated => self.stale = true,
            CurrentSurfaceTexture::Lost => (self.surface, self.stale) = (None, true),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Validation => {}
        }
        gpu.check().map(|()| None)
    }
}
