//! Where the ground is. Every answer comes from the full-detail triangles, the ones drawn nearby.

use alula_math::{DVec2, DVec3, Ray, Triangle, UVec2};

use crate::{
    PATCH_QUADS, Terrain,
    layout::{Node, QUADRANTS, TILE_SIDE},
};

/// Where a ray or a moving sphere met the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundHit {
    /// How far the ray or the sphere's centre travelled, in metres. Zero if it began in the ground.
    pub distance: f64,
    /// The point of the ground that it touched.
    pub point: DVec3,
    /// Out of the ground there, of unit length.
    pub normal: DVec3,
}

impl Terrain {
    /// The height of the ground, under water too. Past the map's edge it is the height of the edge.
    pub fn height(&self, x: f64, z: f64) -> f64 {
        self.height_and_normal(x, z).0
    }

    /// The upward unit normal of the triangle at that place.
    pub fn normal(&self, x: f64, z: f64) -> DVec3 {
        self.height_and_normal(x, z).1
    }

    /// [`height`](Self::height) and [`normal`](Self::normal) at once.
    #[inline]
    pub fn height_and_normal(&self, x: f64, z: f64) -> (f64, DVec3) {
        let grid = self.grid();
        let wanted = grid.to_sample(DVec2::new(x, z));
        let sample = wanted.max(DVec2::ZERO).min(grid.cells().as_dvec2());
        let cell = sample.as_uvec2().min(grid.cells() - 1);
        let within = sample - cell.as_dvec2();
        let [north_west, north_east, south_west, south_east] = self.corners(cell).map(|value| grid.metres(value));
        let (corner, from_corner, rise) = if within.x + within.y <= 1.0 {
            (north_west, within, DVec2::new(north_east - north_west, south_west - north_west))
        } else {
            (south_east, within - 1.0, DVec2::new(south_east - south_west, south_east - north_east))
        };
        let slope = DVec2::select(wanted.cmpeq(sample), rise / grid.cell, DVec2::ZERO);
        (corner + rise.dot(from_corner), DVec3::new(-slope.x, 1.0, -slope.y).normalize())
    }

    /// The height at the nearest of some 500 samples across the map. It reads little of a large baked file.
    pub fn rough_height(&self, x: f64, z: f64) -> f64 {
        let (grid, level) = (self.grid(), self.grid().level_within(512));
        let sample = grid.to_sample(DVec2::new(x, z)).min(grid.cells().as_dvec2()) / f64::from(1 << level) + 0.5;
        self.sample(level, sample.as_ivec2()).into()
    }

    /// Whether that place is on the map.
    pub fn contains(&self, x: f64, z: f64) -> bool {
        DVec2::new(x, z).abs().cmple(self.grid().size() * 0.5).all()
    }

    /// Where a ray first meets the map's ground, within `reach` metres.
    pub fn cast_ray(&self, ray: Ray, reach: f64) -> Option<GroundHit> {
        self.cast(ray, reach, 0.0)
    }

    /// Where a sphere first touches the map's ground as its centre moves from `from` to `to`.
    pub fn sweep_sphere(&self, from: DVec3, to: DVec3, radius: f64) -> Option<GroundHit> {
        let direction = (to - from).normalize_or(DVec3::NEG_Y);
        self.cast(Ray { origin: from, direction }, from.distance(to), radius.max(0.0))
    }

    fn cast(&self, ray: Ray, reach: f64, radius: f64) -> Option<GroundHit> {
        if !(ray.origin.is_finite() && ray.direction.is_finite()) {
            return None;
        }
        let (height, normal) = self.height_and_normal(ray.origin.x, ray.origin.z);
        if ray.origin.y < height && self.contains(ray.origin.x, ray.origin.z) {
            return Some(GroundHit { distance: 0.0, point: ray.origin.with_y(height), normal });
        }
        let top = self.layout().top;
        let mut cast = Cast { terrain: self, ray, radius, reach, touched: None };
        cast.visit(UVec2::ZERO, PATCH_QUADS << top, self.node(top, UVec2::ZERO));

        let (triangle, centre) = (cast.touched?, ray.at(cast.reach));
        let point = if radius > 0.0 { triangle.closest_point(centre) } else { centre };
        Some(GroundHit { distance: cast.reach, point, normal: (centre - point).normalize_or(triangle.normal()) })
    }

    /// The values at a cell's corners, in the order of [`QUADRANTS`].
    #[inline]
    fn corners(&self, cell: UVec2) -> [u16; 4] {
        let words = &self.words()[self.layout().sample(0, cell)..];
        [words[0], words[1], words[TILE_SIDE], words[TILE_SIDE + 1]]
    }
}

/// A descent of the quadtree, near to far, that shortens its reach at every touch.
struct Cast<'a> {
    terrain: &'a Terrain,
    ray: Ray,
    radius: f64,
    reach: f64,
    touched: Option<Triangle>,
}

impl Cast<'_> {
    /// Keeps rounding from letting a ray slip between two boxes.
    const SLACK: f64 = 1e-6;

    /// Searches one of the squares of `cells` a side that tile the map, whose heights lie within `around`'s.
    fn visit(&mut self, at: UVec2, cells: u32, around: Node) {
        let terrain = self.terrain;
        if (at * cells).cmpge(terrain.grid().cells()).any() {
            return;
        }
        let node = if cells > PATCH_QUADS { terrain.node((cells / PATCH_QUADS).ilog2(), at) } else { around };
        let bounds = terrain.square_bounds(at, cells, node).grown(self.radius + Self::SLACK);
        if !self.ray.hit_aabb(bounds).is_some_and(|distance| distance <= self.reach) {
            return;
        }
        if cells == 1 {
            return self.touch(at);
        }
        let nearest = usize::from(self.ray.direction.x < 0.0) | usize::from(self.ray.direction.z < 0.0) << 1;
        for order in 0..4 {
            self.visit(at * 2 + QUADRANTS[nearest ^ order], cells / 2, node);
        }
    }

    fn touch(&mut self, cell: UVec2) {
        let (grid, values) = (self.terrain.grid(), self.terrain.corners(cell));
        let [north_west, north_east, south_west, south_east] = std::array::from_fn(|corner| {
            let place = grid.to_world((cell + QUADRANTS[corner]).as_dvec2());
            DVec3::new(place.x, grid.metres(values[corner]), place.y)
        });
        for triangle in [[north_west, south_west, north_east], [north_east, south_west, south_east]].map(Triangle) {
            let distance = match self.radius {
                0.0 => self.ray.hit_triangle(triangle),
                _ if self.ray.hit_aabb(triangle.aabb().grown(self.radius + Self::SLACK)).is_none() => None,
                radius => self.ray.sweep_triangle(radius, triangle),
            };
            if let Some(distance) = distance.filter(|&distance| distance <= self.reach) {
                (self.reach, self.touched) = (distance, Some(triangle));
            }
        }
    }
}
