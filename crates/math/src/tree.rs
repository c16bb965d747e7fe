//! A bounding volume hierarchy, over a world's colliders or a mesh's triangles.

use crate::{Aabb, DVec3, Ray};

const LEAF_ITEMS: usize = 4;

/// Nested boxes around numbered items, for finding those near a ray or a point.
#[derive(Debug, Default)]
pub struct BoundsTree {
    /// In depth-first order, so a node's first child follows it.
    nodes: Vec<Node>,
    items: Vec<u32>,
}

#[derive(Debug)]
struct Node {
    bounds: Aabb,
    /// A leaf's first place in `items`, or a branch's second child.
    index: u32,
    /// Zero for a branch.
    count: u8,
    /// The first child holds the lower half along this axis.
    axis: u8,
}

impl BoundsTree {
    /// Around all the items.
    pub fn bounds(&self) -> Aabb {
        self.nodes.first().map_or(Aabb::EMPTY, |root| root.bounds)
    }

    /// Sorts items `0..count` into a new tree. `centers` is scratch space.
    pub fn build(&mut self, count: usize, centers: &mut Vec<(DVec3, u32)>, bounds: impl Fn(usize) -> Aabb) {
        centers.clear();
        centers.extend((0..count).map(|item| (bounds(item).center(), item as u32)));
        self.nodes.clear();
        self.items.clear();
        if count > 0 {
            self.split(centers);
        }
        self.refit(bounds);
    }

    /// Follows items that have moved. It is much quicker than building, but the tree slowly gets worse.
    pub fn refit(&mut self, bounds: impl Fn(usize) -> Aabb) {
        for at in (0..self.nodes.len()).rev() {
            self.nodes[at].bounds = match &self.nodes[at] {
                Node { count: 0, index, .. } => self.nodes[at + 1].bounds.union(self.nodes[*index as usize].bounds),
                leaf => self.items_of(leaf).fold(Aabb::EMPTY, |all, item| all.union(bounds(item))),
            };
        }
    }

    /// Visits the items that a box of `half_size` may touch as its centre follows a ray, roughly from near to far.
    /// `visit` shortens the reach when it finds a hit.
    pub fn sweep(&self, ray: Ray, half_size: DVec3, reach: &mut f64, mut visit: impl FnMut(usize, &mut f64)) {
        // Halving from at most 2^32 items bounds the depth.
        let (mut stack, mut depth) = ([0; 34], self.nodes.len().min(1));
        let margin = half_size + 1e-7;
        while depth > 0 {
            depth -= 1;
            let (at, node) = (stack[depth], &self.nodes[stack[depth] as usize]);
            let grown = Aabb { min: node.bounds.min - margin, max: node.bounds.max + margin };
            if !ray.hit_aabb(grown).is_some_and(|distance| distance <= *reach) {
                continue;
            } else if node.count > 0 {
                self.items_of(node).for_each(|item| visit(item, reach));
            } else {
                let is_rising = ray.direction[node.axis.into()] > 0.0;
                [stack[depth], stack[depth + 1]] = if is_rising { [node.index, at + 1] } else { [at + 1, node.index] };
                depth += 2;
            }
        }
    }

    fn items_of(&self, leaf: &Node) -> impl Iterator<Item = usize> {
        self.items[leaf.index as usize..][..leaf.count.into()].iter().map(|&item| item as usize)
    }

    fn split(&mut self, centers: &mut [(DVec3, u32)]) {
        let (at, bounds) = (self.nodes.len(), Aabb::EMPTY);
        if centers.len() <= LEAF_ITEMS {
            self.nodes.push(Node { bounds, index: self.items.len() as u32, count: centers.len() as u8, axis: 0 });
            return self.items.extend(centers.iter().map(|&(_, item)| item));
        }
        let axis = Aabb::from_points(centers.iter().map(|&(center, _)| center)).size().max_position();
        let middle = centers.len() / 2;
        centers.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
        self.nodes.push(Node { bounds, index: 0, count: 0, axis: axis as u8 });
        self.split(&mut centers[..middle]);
        self.nodes[at].index = self.nodes.len() as u32;
        self.split(&mut centers[middle..]);
    }
}
