//! Runs in a window: whole steps to keep up with the clock, and a frame drawn between the last two.

mod canvas;
mod error;
mod pads;
mod widgets;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use glam::Vec2;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::WindowId;

use self::canvas::Canvas;
pub(crate) use self::error::show_error;
use self::pads::Pads;
use self::widgets::Widgets;
use crate::outputs::Output;
use crate::show::{Input, Show, shoot};
use crate::stats::Stats;
use crate::{Cli, interrupt};

/// The most seconds that one frame catches up on. After a longer stall the game slows, and does not leap.
const LONGEST_FRAME: f32 = 0.5;

/// How long to sleep between steps while there is nothing to draw on.
const HIDDEN_WAIT: Duration = Duration::from_millis(30);

/// A touchpad's pixels to one notch of a wheel.
const NOTCH: f32 = 40.0;

pub(crate) fn run(show: &mut dyn Show, cli: &Cli, stats: &mut Stats) -> Result<()> {
    interrupt::catch();
    let events =
        EventLoop::new().ok().context("there is no display to open a window on: add --headless to run without one")?;
    let mut app = App {
        show,
        cli,
        stats,
        canvas: None,
        pads: Pads::new(),
        widgets: Widgets::default(),
        clock: None,
        owed: 0.0,
        focused: true,
        outcome: Ok(()),
    };
    events.run_app(&mut app)?;
    app.outcome
}

struct App<'a> {
    show: &'a mut dyn Show,
    cli: &'a Cli,
    stats: &'a mut Stats,
    canvas: Option<Canvas>,
    pads: Pads,
    widgets: Widgets,
    /// When the last frame began. It starts after the first, so that loading takes no time from the game.
    clock: Option<Instant>,
    /// Seconds that have passed and are not yet stepped.
    owed: f32,
    focused: bool,
    outcome: Result<()>,
}

impl App<'_> {
    /// Steps and draws. False once the show has ended.
    fn frame(&mut self, events: &ActiveEventLoop) -> Result<bool> {
        let Some(canvas) = &mut self.canvas else { return Ok(true) };
        if interrupt::is_asked() {
            return Ok(false);
        }
        self.pads.poll(|input| self.show.input(input), self.focused);
        let started = Instant::now();
        self.owed += self.clock.map_or(0.0, |clock| (started - clock).as_secs_f32().min(LONGEST_FRAME));
        self.owed = self.show.owed()?.unwrap_or(self.owed);
        while self.owed >= self.show.dt() {
            self.owed -= self.show.dt();
            let asked = self.show.step(self.stats)?;
            for path in &asked.shots {
                let size = canvas.size();
                shoot(self.show, &mut canvas.renderer, size, (self.cli, Output::Snapshot, path), self.stats)?;
            }
            if asked.end {
                return Ok(false);
            }
        }
        canvas.hold_mouse(self.focused && self.show.wants_mouse());
        let alpha = self.owed / self.show.dt();
        let drawn = canvas.draw(self.show, alpha, self.stats)?;
        events.set_control_flow(if drawn { ControlFlow::Poll } else { ControlFlow::wait_duration(HIDDEN_WAIT) });
        self.clock = Some(if self.clock.is_some() { started } else { Instant::now() });
        Ok(true)
    }

    fn key(&mut self, event: &KeyEvent) {
        let down = event.state.is_pressed();
        // The text goes first, so that the key that opens the console is not typed into it.
        if let Some(text) = event.text.as_ref().filter(|_| down) {
            self.show.input(Input::Text(text.to_string()));
        }
        match (event.physical_key, &self.canvas) {
            (PhysicalKey::Code(KeyCode::F11), Some(canvas)) if down && !event.repeat => canvas.toggle_full_screen(),
            (PhysicalKey::Code(code), _) if !event.repeat => {
                self.show.input(Input::Key { name: format!("{code:?}"), down })
            }
            _ => {}
        }
    }

    fn end(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        // The surface must go before the event loop's connection to the display does.
        let last = self.canvas.take().zip(self.cli.shot.as_ref());
        let shot = last.map_or(Ok(()), |(mut canvas, path)| {
            let size = canvas.size();
            shoot(self.show, &mut canvas.renderer, size, (self.cli, Output::Shot, path), self.stats)
        });
        self.outcome = outcome.and(shot);
        events.exit();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.canvas.is_none() {
            match Canvas::open(events, self.cli) {
                Ok(canvas) => {
                    self.stats.set_adapter(canvas.renderer.gpu());
                    self.canvas = Some(canvas);
                }
                Err(error) => self.end(events, Err(error)),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let mut typed = false;
        if let Some(overlay) = self.canvas.as_mut().map(|canvas| canvas.renderer.overlay()) {
            typed = overlay.is_typed_in();
            let held = self.show.wants_mouse();
            overlay.events.extend(self.widgets.events(&event, typed).into_iter().filter(|_| !held));
        }
        match event {
            WindowEvent::KeyboardInput { event, .. } if typed && event.state.is_pressed() => {}
            WindowEvent::CloseRequested if !events.exiting() => self.end(events, Ok(())),
            WindowEvent::Occluded(hidden) => self.canvas.iter_mut().for_each(|canvas| canvas.hidden = hidden),
            WindowEvent::Focused(true) => self.focused = true,
            WindowEvent::Focused(false) => {
                self.focused = false;
                self.show.input(Input::FocusLost);
            }
            // A synthetic press is a key that was already down when the window took the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::MouseInput { state, button, .. } => {
                self.show.input(Input::Key { name: format!("Mouse{button:?}"), down: state.is_pressed() });
            }
            WindowEvent::MouseWheel { delta, .. } => self.show.input(Input::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / NOTCH,
            })),
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, true) = (event, self.focused) {
            self.show.input(Input::Mouse(Vec2::new(delta.0 as f32, delta.1 as f32)));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match self.frame(events) {
            Ok(true) => {}
            ended => self.end(events, ended.map(drop)),
        }
    }
}
