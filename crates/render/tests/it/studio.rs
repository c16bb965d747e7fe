//! A renderer to take pictures with, and ways to look at them.

use std::ops::{Deref, DerefMut};

use alula_assets::{Color, Image, Mesh, shapes};
use alula_math::{Camera, Projection, Quat, Transform, Vec2};
use alula_render::{Canvas, Frame, GpuOptions, Material, ModelId, ObjectId, Quality, Renderer, Sky, View};

pub(crate) const RED: Color = Color::linear(0.6, 0.0, 0.0);
pub(crate) const GREEN: Color = Color::linear(0.0, 0.6, 0.0);
pub(crate) const BLUE: Color = Color::linear(0.0, 0.0, 0.6);
pub(crate) const GREY: Color = Color::linear(0.5, 0.5, 0.5);

/// Starts dark, with no sun and no bloom, looking along -Z at a square from -2 to 2. Any validation message fails the test.
pub(crate) struct Studio {
    pub renderer: Renderer,
    pub camera: Camera,
    pub canvas: Canvas,
    pub size: [u32; 2],
    pub seconds: f64,
}

impl Studio {
    pub(crate) fn new() -> Self {
        let mut renderer = Renderer::headless(&GpuOptions { validate: true, ..Default::default() }).unwrap();
        renderer.settings = Quality::Low.into();
        renderer.environment.sky = Sky::Plain { background: Color::BLACK, ambient: Color::BLACK };
        renderer.environment.sun.color = Color::BLACK;
        renderer.environment.sun.shadow_distance = 0.0;
        renderer.environment.bloom = 0.0;
        let projection = Projection::Orthographic { height: 4.0, near: 0.0, far: 100.0 };
        let camera = Camera { transform: Transform::from_xyz(0.0, 0.0, 10.0), projection };
        Self { renderer, camera, canvas: Canvas::new(), size: [128, 128], seconds: 0.0 }
    }

    pub(crate) fn place(
        &mut self,
        mesh: Mesh,
        material: impl Into<Material>,
        at: impl Into<Transform>,
    ) -> (ModelId, ObjectId) {
        let model = self.add_mesh(mesh, material).unwrap();
        (model, self.add_object(model, &at.into()).unwrap())
    }

    pub(crate) fn look_from(&mut self, eye: [f64; 3], target: [f64; 3]) {
        self.camera.projection = Projection::default();
        self.camera.look_from(eye, target);
    }

    pub(crate) fn shoot(&mut self) -> Picture {
        self.shoot_views(&[self.camera.into()])
    }

    pub(crate) fn shoot_views(&mut self, views: &[View]) -> Picture {
        let frame = Frame { size: self.size, views, canvas: &mut self.canvas, seconds: self.seconds };
        Picture { image: self.renderer.screenshot(frame).unwrap(), camera: self.camera }
    }

    /// Draws without waiting, as a game does.
    pub(crate) fn draw(&mut self) {
        let frame =
            Frame { size: self.size, views: &[self.camera.into()], canvas: &mut self.canvas, seconds: self.seconds };
        assert!(self.renderer.draw(frame).unwrap());
    }
}

impl Deref for Studio {
    type Target = Renderer;

    fn deref(&self) -> &Renderer {
        &self.renderer
    }
}

impl DerefMut for Studio {
    fn deref_mut(&mut self) -> &mut Renderer {
        &mut self.renderer
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.finish().unwrap();
            assert_eq!(self.validation_messages(), [""; 0]);
        }
    }
}

/// A square of that side that faces +Z, with its texture upright.
pub(crate) fn card(side: f32) -> Mesh {
    let mut mesh = shapes::plane(Vec2::splat(side), 1);
    let stand = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    mesh.positions.iter_mut().chain(&mut mesh.normals).for_each(|vector| *vector = stand * *vector);
    mesh
}

pub(crate) fn unlit(color: Color) -> Material {
    Material { unlit: true, ..color.into() }
}

pub(crate) struct Picture {
    pub image: Image,
    camera: Camera,
}

impl Picture {
    pub(crate) fn pixel(&self, x: u32, y: u32) -> Color {
        Color::from_srgb8(self.image.pixel(x, y))
    }

    /// What is seen where that point of the world falls.
    pub(crate) fn at(&self, point: [f64; 3]) -> Color {
        let viewport = alula_math::Viewport::sized(self.image.width as f32, self.image.height as f32);
        let pixel = self.camera.project(point, viewport).expect("the point is behind the camera");
        self.pixel(pixel.x as u32, pixel.y as u32)
    }

    pub(crate) fn pixels(&self) -> impl Iterator<Item = Color> + Clone {
        self.image.levels[0].as_chunks().0.iter().map(|pixel| Color::from_srgb8(*pixel))
    }

    pub(crate) fn count(&self, wanted: impl Fn(Color) -> bool) -> usize {
        self.pixels().filter(|color| wanted(*color)).count()
    }

    /// How many pixels are not nearly as they are in `other`.
    pub(crate) fn changes_from(&self, other: &Self) -> usize {
        self.pixels().zip(other.pixels()).filter(|(a, b)| !alike(*a, *b)).count()
    }
}

pub(crate) fn alike(a: Color, b: Color) -> bool {
    [a.r - b.r, a.g - b.g, a.b - b.b].iter().all(|difference| difference.abs() < 0.02)
}

#[track_caller]
pub(crate) fn assert_color(seen: Color, expected: Color) {
    assert!(alike(seen, expected), "saw {seen:?}, not {expected:?}");
}
