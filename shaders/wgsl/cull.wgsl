// Finds the objects in a view, picks each one's level of detail, and packs them for indirect draws.
#include "quaternion"

const LEVELS = 8u;
const NONE = 0xffffffffu;
const GROUP = 64u;

struct Object {
    // The high part of the position. In the packed copy: all of it, from the camera.
    position: vec3f,
    // In the packed copy: the bits of how far, in metres, its level of detail strays.
    batch: u32,
    rotation: vec4f,
    scale: vec3f,
    first_joint: u32,
    tint: vec2u,
    // The top 16 bits of each float of the position's remainder.
    remainder: vec2u,
}

struct Batch {
    center: vec3f,
    radius: f32,
    // How far each level of detail strays from the full one. Those that do not exist stray infinitely.
    errors: array<vec4f, 2>,
    first_instance: u32,
    // The kinds of view that draw it, as bits.
    views: u32,
}

struct Draw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    // In a plan: the index of the counter that says how many there are.
    first_instance: u32,
}

struct Culling {
    planes: array<vec4f, 6>,
    eye: vec3f,
    object_count: u32,
    eye_remainder: vec3f,
    draw_count: u32,
    // The error allowed at a place is a dot product with this.
    allowed_error: vec4f,
    least_radius: f32,
    view: u32,
}

@group(0) @binding(0) var<uniform> culling: Culling;
@group(0) @binding(1) var<storage> objects: array<Object>;
@group(0) @binding(2) var<storage> batches: array<Batch>;
@group(0) @binding(3) var<storage> plans: array<Draw>;
// One for each level of each batch.
@group(0) @binding(4) var<storage, read_write> counters: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> starts: array<u32>;
// For each object: its place among those of its level, times `LEVELS`, plus that level.
@group(0) @binding(6) var<storage, read_write> tickets: array<u32>;
@group(0) @binding(7) var<storage, read_write> instances: array<Object>;
@group(0) @binding(8) var<storage, read_write> draws: array<Draw>;

fn from_eye(object: Object) -> vec3f {
    let remainder = bitcast<vec3f>(vec3u(object.remainder.x << 16u, object.remainder.x & 0xffff0000u, object.remainder.y << 16u));
    return (object.position - culling.eye) + (remainder - culling.eye_remainder);
}

fn largest_scale(object: Object) -> f32 {
    return max(max(abs(object.scale.x), abs(object.scale.y)), abs(object.scale.z));
}

fn inside(plane: vec4f, center: vec3f) -> f32 {
    return dot(plane.xyz, center) + plane.w;
}

@compute @workgroup_size(GROUP)
fn count(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= culling.object_count {
        return;
    }
    let object = objects[id.x];
    var ticket = NONE;
    if object.batch != NONE {
        let batch = batches[object.batch];
        let scale = largest_scale(object);
        let center = from_eye(object) + rotate(object.rotation, batch.center * object.scale);
        let radius = batch.radius * scale;
        let planes = culling.planes;
        let within = min(min(min(inside(planes[0], center), inside(planes[1], center)), inside(planes[2], center)),
            min(min(inside(planes[3], center), inside(planes[4], center)), inside(planes[5], center)));
        if within >= -radius && radius > culling.least_radius && (batch.views & culling.view) != 0u {
            let nearest = inside(culling.allowed_error, center) - radius * length(culling.allowed_error.xyz);
            let allowed = vec4f(max(nearest, 0.0) / scale);
            let fitting = vec4u(batch.errors[0] <= allowed) + vec4u(batch.errors[1] <= allowed);
            let level = max(fitting.x + fitting.y + fitting.z + fitting.w, 1u) - 1u;
            ticket = atomicAdd(&counters[object.batch * LEVELS + level], 1u) * LEVELS + level;
        }
    }
    tickets[id.x] = ticket;
}

@compute @workgroup_size(GROUP)
fn write_draws(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= culling.draw_count {
        return;
    }
    var draw = plans[id.x];
    let counter = draw.first_instance;
    draw.instance_count = atomicLoad(&counters[counter]);
    draw.first_instance = batches[counter / LEVELS].first_instance;
    for (var finer = counter / LEVELS * LEVELS; finer < counter; finer++) {
        draw.first_instance += atomicLoad(&counters[finer]);
    }
    // Each part of a model writes the same value here.
    starts[counter] = draw.first_instance;
    draws[id.x] = draw;
}

@compute @workgroup_size(GROUP)
fn pack(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= culling.object_count {
        return;
    }
    let ticket = tickets[id.x];
    if ticket != NONE {
        var object = objects[id.x];
        object.position = from_eye(object);
        let level = ticket % LEVELS;
        let place = starts[object.batch * LEVELS + level] + ticket / LEVELS;
        object.batch = bitcast<u32>(batches[object.batch].errors[level / 4u][level % 4u] * largest_scale(object));
        instances[place] = object;
    }
}
