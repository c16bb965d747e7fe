//! The main loop in a window.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use alula_input::Gamepads;
use alula_math::UVec2;
use alula_render::Renderer;
use anyhow::{Context as _, Result, anyhow};
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize, Size},
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{CursorGrabMode, Fullscreen, WindowId},
};

use super::{Plan, Start, erased::Hooks, interrupt, session::Session};
use crate::{Context, Cursor, window::DEFAULT_SIZE};

/// While nothing can be seen, the game goes on at this pace without drawing.
const UNSEEN_FRAME: Duration = Duration::from_millis(50);

pub(super) fn play(plan: Plan, start: Start) -> Result<()> {
    let advice = "run it on a desktop, or pass --headless";
    let events = EventLoop::new().map_err(|error| anyhow!("cannot open a window: {}; {advice}", cause(&error)))?;
    let mut app = App { plan: Some(plan), start, running: None, result: Ok(()) };
    let looped = events.run_app(&mut app).context("the connection to the desktop was lost");
    app.result.and(looped)
}

/// winit starts its messages with the place in its own source.
fn cause(error: &impl ToString) -> String {
    let message = error.to_string();
    let cause = message.strip_prefix("os error at ").and_then(|rest| Some(rest.split_once(": ")?.1));
    cause.unwrap_or(&message).trim_end_matches('.').to_owned()
}

struct App<'a> {
    /// Waits here until the system allows a window.
    plan: Option<Plan>,
    start: Start<'a>,
    running: Option<Running<'a>>,
    result: Result<()>,
}

struct Running<'a> {
    game: Box<dyn Hooks + 'a>,
    cx: Context,
    session: Session,
    gamepads: Option<Gamepads>,
    window: Arc<winit::window::Window>,
    applied: Applied,
    last_frame: Instant,
    is_occluded: bool,
    has_area: bool,
    was_drawn: bool,
    /// The last redraw showed nothing. Wayland asks for no other until one does.
    owes_picture: bool,
    /// The last movement of the mouse, while its echo is still to come.
    echo: Option<(f64, f64)>,
}

/// What the real window was last told.
#[derive(Default)]
struct Applied {
    title: String,
    fullscreen: bool,
    cursor: Cursor,
    grab: Option<CursorGrabMode>,
    text_entry: bool,
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self.plan.take().map(|plan| Running::open(plan, self.start, events)) {
            Some(Ok(running)) => self.running = Some(running),
            Some(Err(error)) => {
                self.result = Err(error);
                events.exit();
            }
            None => {}
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.running.iter_mut().for_each(|running| running.handle(&event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.running.iter_mut().for_each(|running| running.handle_device(&event));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(running) = &mut self.running else { return };
        // Some desktops send a hidden window no redraws at all.
        if running.last_frame.elapsed() >= UNSEEN_FRAME && !std::mem::take(&mut running.was_drawn) {
            if running.owes_picture && running.can_be_seen() {
                running.redraw()
            } else {
                running.update()
            }
            running.window.request_redraw();
        }
        events.set_control_flow(ControlFlow::WaitUntil(running.last_frame + UNSEEN_FRAME));
        if running.session.is_over(&running.cx) {
            events.exit();
        }
    }

    /// The swapchain must go while the event loop is still alive.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Running { mut game, mut cx, session, .. }) = self.running.take() {
            self.result = session.finish(&mut *game, &mut cx).map(drop);
        }
    }
}

impl<'a> Running<'a> {
    fn open(mut plan: Plan, start: Start<'a>, events: &ActiveEventLoop) -> Result<Self> {
        let size: Size = match plan.options.size {
            Some(size) => PhysicalSize::new(size.x, size.y).into(),
            None => LogicalSize::new(DEFAULT_SIZE.x, DEFAULT_SIZE.y).into(),
        };
        // It stays out of sight while the game loads, and if that fails.
        let attributes = winit::window::Window::default_attributes().with_inner_size(size).with_visible(false);
        let window = events.create_window(attributes.with_title(&plan.window.title));
        let window = Arc::new(window.map_err(|error| anyhow!("cannot open a window: {}", cause(&error)))?);
        plan.window.follow(window.inner_size().into());
        plan.window.scale = window.scale_factor() as f32;
        let (mut renderer, shown) = (Renderer::for_window(&plan.gpu, window.clone())?, window.clone());
        renderer.before_showing(move || shown.pre_present_notify());
        let (mut session, mut cx) = Session::open(plan, renderer);
        #[cfg(feature = "egui")]
        cx.attach_egui(window.clone());
        let mut game = start(&mut cx)?;
        session.begin(&mut *game, &mut cx)?;
        interrupt::watch();

        let (gamepads, applied, last_frame) = (Gamepads::open(), Applied::default(), Instant::now());
        let mut running = Self {
            game,
            cx,
            session,
            gamepads,
            window,
            applied,
            last_frame,
            is_occluded: false,
            has_area: true,
            was_drawn: false,
            owes_picture: false,
            echo: None,
        };
        running.window.set_visible(true);
        running.apply_changes();
        running.window.request_redraw();
        Ok(running)
    }

    fn handle(&mut self, event: &WindowEvent) {
        self.cx.input.handle_window_event(event);
        #[cfg(feature = "egui")]
        self.cx.handle_egui_event(event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.cx.quit(),
            WindowEvent::Focused(has_focus) => self.cx.window.has_focus = *has_focus,
            WindowEvent::Occluded(is_occluded) => self.is_occluded = *is_occluded,
            WindowEvent::DroppedFile(path) => self.cx.window.dropped_files.push(path.clone()),
            // On X11, `scale_factor()` goes on giving the old one.
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => self.cx.window.scale = *scale_factor as f32,
            // Asking for the size would be a round trip on X11, where winit panics if the window has been destroyed.
            WindowEvent::Resized(size) => {
                self.has_area = self.cx.window.follow((*size).into());
                // The desktop has its own ways in and out of fullscreen.
                let fullscreen = self.window.fullscreen().is_some();
                if std::mem::replace(&mut self.applied.fullscreen, fullscreen) != fullscreen {
                    self.cx.window.fullscreen = fullscreen;
                }
            }
            WindowEvent::RedrawRequested if !self.session.is_over(&self.cx) && self.can_be_seen() => self.redraw(),
            _ => {}
        }
    }

    fn handle_device(&mut self, event: &DeviceEvent) {
        // X11 reports each movement twice while the pointer is confined. See
        // https://github.com/rust-windowing/winit/issues/2846
        if let DeviceEvent::MouseMotion { delta } = *event
            && cfg!(target_os = "linux")
            && self.applied.grab == Some(CursorGrabMode::Confined)
            && self.echo.replace(delta) == Some(delta)
        {
            self.echo = None;
        } else {
            self.cx.input.handle_device_event(event);
        }
    }

    fn can_be_seen(&self) -> bool {
        !self.is_occluded && self.has_area && self.window.is_minimized() != Some(true)
    }

    fn redraw(&mut self) {
        self.update();
        match self.cx.draw() {
            Ok(was_drawn) => (self.was_drawn, self.owes_picture) = (was_drawn, !was_drawn),
            Err(error) => self.cx.fail(error),
        }
        if self.was_drawn {
            self.window.request_redraw();
        }
    }

    fn update(&mut self) {
        self.gamepads.iter_mut().for_each(|gamepads| gamepads.poll(&mut self.cx.input));
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        self.session.update(&mut *self.game, &mut self.cx, (self.last_frame - before).as_secs_f64());
        self.apply_changes();
    }

    fn apply_changes(&mut self) {
        let (wanted, applied, window) = (&mut self.cx.window, &mut self.applied, &self.window);
        self.cx.renderer.set_vsync(wanted.vsync);
        if applied.title != wanted.title {
            applied.title.clone_from(&wanted.title);
            window.set_title(&wanted.title);
        }
        if std::mem::replace(&mut applied.fullscreen, wanted.fullscreen) != wanted.fullscreen {
            window.set_fullscreen(wanted.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if std::mem::replace(&mut applied.text_entry, wanted.text_entry) != wanted.text_entry {
            window.set_ime_allowed(wanted.text_entry);
        }
        let request = |size: UVec2| window.request_inner_size(PhysicalSize::new(size.x, size.y));
        // A desktop that answers at once sends no event.
        if let Some(size) = wanted.wanted_size.take().and_then(request) {
            self.has_area = wanted.follow(size.into());
        }

        let cursor = if wanted.has_focus { wanted.cursor } else { Cursor::Free };
        if applied.cursor != cursor {
            window.set_cursor_visible(cursor == Cursor::Free);
            // X11 cannot lock the pointer, and macOS cannot confine it. A window that is not yet shown can do neither.
            let modes: &[_] = match cursor {
                Cursor::Captured => &[CursorGrabMode::Locked, CursorGrabMode::Confined],
                Cursor::Free | Cursor::Hidden => &[CursorGrabMode::None],
            };
            applied.grab = modes.iter().copied().find(|&mode| window.set_cursor_grab(mode).is_ok());
            applied.cursor = if applied.grab.is_some() || cursor != Cursor::Captured { cursor } else { Cursor::Hidden };
        }
    }
}
