//! Laws that must hold for any input, checked on seeded random ones.

use alula_math::{
    Aabb, Camera, DVec3, Overlap, Plane, Projection, Quat, Ray, Sphere, Transform, Triangle, Vec3, Viewport, dvec3,
    vec2,
};

struct Dice(fastrand::Rng);

impl Dice {
    fn range(&mut self, low: f64, high: f64) -> f64 {
        low + self.0.f64() * (high - low)
    }

    fn point(&mut self, reach: f64) -> DVec3 {
        DVec3::from_array([(); 3].map(|()| self.range(-reach, reach)))
    }

    fn transform(&mut self, reach: f64) -> Transform {
        let rotation = Quat::from_scaled_axis(self.point(3.0).as_vec3());
        let scale = self.range(0.5, 2.0) as f32;
        Transform::from_translation(self.point(reach)).with_rotation(rotation).with_uniform_scale(scale)
    }

    fn triangle(&mut self) -> Triangle {
        Triangle([(); 3].map(|()| self.point(3.0)))
    }

    fn ray(&mut self) -> Ray {
        let origin = self.point(6.0);
        Ray::new(origin, self.point(2.0) - origin)
    }

    /// Up to 100 km from the origin.
    fn camera(&mut self) -> Camera {
        let projection = match self.0.bool() {
            true => Projection::perspective(self.range(0.3, 2.0) as f32),
            false => Projection::Orthographic { height: self.range(5.0, 50.0) as f32, near: 0.1, far: 40.0 },
        };
        Camera { transform: self.transform(1e5), projection }
    }
}

fn for_many(mut law: impl FnMut(&mut Dice)) {
    (0..2000).for_each(|seed| law(&mut Dice(fastrand::Rng::with_seed(seed))));
}

#[track_caller]
fn assert_near(a: DVec3, b: DVec3, tolerance: f64) {
    assert!(a.distance(b) <= tolerance, "{a} is not {b}");
}

/// Checks a hit against marching along the ray, given each point's distance from the shape.
#[track_caller]
fn assert_first_contact(ray: Ray, hit: Option<f64>, distance: impl Fn(DVec3) -> f64) {
    if let Some(hit) = hit {
        assert!(distance(ray.at(hit)) < 1e-7, "the hit is off the shape");
    }
    let before = (0..100).map(|i| f64::from(i) * 0.2).take_while(|&along| along < hit.unwrap_or(f64::MAX) - 1e-6);
    assert!(before.into_iter().all(|along| distance(ray.at(along)) > 0.0), "an earlier contact was missed");
}

const VIEWPORT: Viewport = Viewport { origin: vec2(100.0, 50.0), size: vec2(1600.0, 900.0) };

#[test]
fn transforms_compose_and_invert_as_their_matrices_do() {
    for_many(|dice| {
        let (a, point) = (dice.transform(100.0), dice.point(10.0));
        let b = dice.transform(100.0).with_scale([1.0, -2.0, 3.0]);
        assert_near((a * b).transform_point(point), (a.to_affine() * b.to_affine()).transform_point3(point), 1e-4);
        assert_near((a.inverse() * a).transform_point(point), point, 1e-4);
        assert_near(b.inverse_transform_point(b.transform_point(point)), point, 1e-10);
        let split = Transform::from_matrix(b.to_matrix_around(DVec3::ZERO));
        assert_near(split.transform_point(point), b.transform_point(point), 1e-3);
    });
}

#[test]
fn looking_faces_the_target_even_straight_up() {
    for_many(|dice| {
        let start = dice.transform(100.0);
        for offset in [dice.point(10.0), DVec3::Y, DVec3::NEG_Y] {
            let looking = start.looking_at(start.translation + offset, Vec3::Y);
            assert_near(looking.forward().as_dvec3(), offset.normalize(), 1e-5);
            assert!(looking.up().y > -1e-5 && looking.right().y.abs() < 1e-5);
        }
        assert_eq!(start.looking_at(start.translation, Vec3::Y), start);
    });
}

#[test]
fn right_and_up_are_right_and_up_on_screen_and_depth_is_reversed() {
    for projection in [Projection::default(), Projection::Orthographic { height: 9.0, near: 0.1, far: 50.0 }] {
        let pixel = Camera { projection, ..Camera::default() }.project([1.0, 1.0, -5.0], VIEWPORT).unwrap();
        assert!(pixel.x > VIEWPORT.center().x && pixel.y < VIEWPORT.center().y);
        let depth = |z: f32| projection.matrix(1.0).project_point3(Vec3::NEG_Z * z).z;
        assert!((depth(0.1) - 1.0).abs() < 1e-6 && (0.0..0.01).contains(&depth(49.9)));
    }
}

#[test]
fn pixels_rays_and_matrices_agree_far_from_the_origin() {
    for_many(|dice| {
        let (camera, depth) = (dice.camera(), dice.range(0.2, 30.0));
        let pixel = VIEWPORT.origin + VIEWPORT.size * vec2(dice.0.f32(), dice.0.f32());
        let point = camera.unproject(pixel, depth, VIEWPORT);
        assert!(camera.project(point, VIEWPORT).unwrap().distance(pixel) < 1e-3);
        assert!(camera.ray(pixel, VIEWPORT).hit_sphere(Sphere::new(point, 1e-6)).is_some());
        let clip =
            camera.relative_view_projection(VIEWPORT.aspect()).project_point3((point - camera.position()).as_vec3());
        assert!((VIEWPORT.center() + clip.truncate() * VIEWPORT.size * 0.5).distance(pixel) < 0.02);
        assert_eq!(camera.project(camera.unproject(pixel, -depth, VIEWPORT), VIEWPORT), None);
    });
}

#[test]
fn a_frustum_holds_just_what_is_on_screen() {
    for_many(|dice| {
        let camera = dice.camera();
        let (frustum, point) = (camera.frustum(VIEWPORT.aspect()), camera.position() + dice.point(20.0));
        let is_on_screen = camera.project(point, VIEWPORT).is_some_and(|pixel| VIEWPORT.contains(pixel));
        assert_eq!(frustum.contains(point), is_on_screen);

        let aabb = Aabb::new(point, point + dice.point(4.0));
        let inside = aabb.corners().into_iter().filter(|&corner| frustum.contains(corner)).count();
        assert_eq!(frustum.overlap(aabb) == Overlap::Inside, inside == 8);
        assert!(inside == 0 || frustum.intersects_aabb(aabb) && frustum.intersects_sphere(aabb.bounding_sphere()));
    });
}

#[test]
fn transformed_bounds_hold_their_contents() {
    for_many(|dice| {
        let (aabb, transform) =
            (Aabb::new(dice.point(5.0), dice.point(5.0)), dice.transform(9.0).with_scale([-3.0, 1.0, 2.0]));
        let corners = aabb.corners().map(|corner| transform.transform_point(corner));
        let (fitted, moved) = (Aabb::from_points(corners), aabb.transformed(&transform.to_affine()));
        assert_near(fitted.min, moved.min, 1e-9);
        assert_near(fitted.max, moved.max, 1e-9);
        assert!(
            corners.iter().all(|&corner| aabb.grown(1e-6).bounding_sphere().transformed(&transform).contains(corner))
        );
    });
}

#[test]
fn rays_stop_at_their_first_contact() {
    for_many(|dice| {
        let (ray, radius, triangle) = (dice.ray(), dice.range(0.1, 2.0), dice.triangle());
        let [a, b, _] = triangle.0;
        let (aabb, plane) = (Aabb::new(a, b), Plane::new(a, b));
        assert_first_contact(ray, ray.hit_sphere(Sphere::new(a, radius)), |p| p.distance(a) - radius);
        assert_first_contact(ray, ray.hit_aabb(aabb), |p| aabb.distance(p));
        assert_first_contact(ray, ray.hit_plane(plane), |p| plane.distance(p) * plane.distance(ray.origin).signum());
        let to_segment = |p: DVec3| alula_math::closest_on_segment([a, b], p).distance(p);
        assert_first_contact(ray, ray.hit_capsule([a, b], radius), |p| to_segment(p) - radius);
        assert_first_contact(ray, ray.sweep_triangle(radius, triangle), |p| {
            triangle.closest_point(p).distance(p) - radius
        });
    });
}

#[test]
fn rays_hit_a_triangle_inside_and_on_its_edges_only() {
    for_many(|dice| {
        let (triangle, origin, along) = (dice.triangle(), dice.point(9.0), dice.range(0.0, 1.0));
        let [a, b, c] = triangle.0;
        for (inward, hits) in [(0.5, true), (0.0, true), (-0.001, false)] {
            let target = a.lerp(b, along).lerp(c, inward);
            let hit = Ray::new(origin, target - origin).hit_triangle(triangle);
            assert_eq!(hit.is_some_and(|hit| (hit - origin.distance(target)).abs() < 1e-6), hits);
            assert!(!hits || triangle.closest_point(origin).distance(origin) <= target.distance(origin) + 1e-9);
        }
    });
}

#[test]
fn degenerate_shapes_give_plain_answers() {
    let (ray, unit) = (Ray::new([0.0, 0.0, 5.0], DVec3::NEG_Z), Aabb::new([0.0; 3], [1.0; 3]));
    assert_eq!(ray.hit_aabb(unit), Some(4.0), "along an edge");
    assert_eq!(ray.hit_aabb(Aabb::EMPTY), None);
    assert_eq!(ray.hit_plane(Plane::new([1.0, 0.0, 0.0], DVec3::X)), None);
    assert_eq!(ray.hit_triangle(Triangle([DVec3::ZERO; 3])), None);
    assert_eq!(ray.sweep_triangle(1.0, Triangle([DVec3::ZERO; 3])), Some(4.0));
    assert_eq!(Ray::new(dvec3(0.0, 0.0, 5.0), DVec3::ZERO).hit_aabb(unit), None);
    assert!(!Camera::default().frustum(1.0).intersects_aabb(Aabb::EMPTY));
}
