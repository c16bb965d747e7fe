// The steps by which a model is drawn: `place`, `surface_at` and `shade`. A game's own material calls the same three,
// and changes what it likes in between.
#include "lighting"
#include "quaternion"
#include "tone_map"

const RIGID = 0x10000u;
const SKINNED = 0x20000u;
const TEXTURED = 0x40000u;
const NORMAL_MAPPED = 0x80000u;
const EMISSIVE_MAPPED = 0x100000u;
const ROUGHNESS_MAPPED = 0x200000u;
const UNLIT = 0x400000u;
const CUTOUT = 0x800000u;
const TRANSLUCENT = 0x1000000u;
const ADDITIVE = 0x2000000u;
const SHOWS_BACKS = 0x4000000u;
const MULTISAMPLED = 0x8000000u;

// The brightest tint that can be stored.
const TINT_RANGE = 15.0;

struct Material {
    color: vec4f,
    emissive: vec3f,
    cutoff: f32,
    roughness: f32,
    metallic: f32,
    first_vertex: u32,
    first_influence: u32,
    // Four vectors of a game's own numbers.
    parameters: mat4x4f,
}

var<immediate> material: Material;
@group(0) @binding(16) var material_sampler: sampler;
@group(0) @binding(17) var color_map: texture_2d<f32>;
@group(0) @binding(18) var normal_map: texture_2d<f32>;
@group(0) @binding(19) var emissive_map: texture_2d<f32>;
@group(0) @binding(20) var roughness_map: texture_2d<f32>;
// The top three rows of each joint's matrix.
@group(0) @binding(21) var<storage> joints: array<mat3x4f>;
// For each vertex: four joints of 16 bits, then four weights of 8.
@group(0) @binding(22) var<storage> influences: array<array<u32, 3>>;
// Slot 23 holds a game's own vertex data.

// As stored.
struct Input {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) root_of_color: vec4f,
    @location(4) joint: u32,
    @location(5) origin: vec3f,
    @location(6) rotation: vec4f,
    @location(7) scale: vec3f,
    @location(8) first_joint: u32,
    @location(9) tint: vec4f,
    // How far, in metres, this level of detail strays from the whole model.
    @location(10) error: f32,
}

// Posed, in the model's space.
struct Vertex {
    // Counts through the model's vertices, for looking up a game's own data.
    index: u32,
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

fn read_vertex(input: Input) -> Vertex {
    let color = vec4f(input.root_of_color.rgb * input.root_of_color.rgb, input.root_of_color.a);
    var vertex = Vertex(input.index - material.first_vertex, input.position, input.normal * 2.0 - 1.0, input.uv, color);
    if has(RIGID | SKINNED) {
        let rows = joint_rows(input, vertex.index);
        vertex.position = vec4f(vertex.position, 1.0) * rows;
        vertex.normal = vec4f(vertex.normal, 0.0) * rows;
    }
    return vertex;
}

fn joint_rows(input: Input, index: u32) -> mat3x4f {
    if has(RIGID) {
        return joints[input.first_joint + input.joint];
    }
    let packed = influences[material.first_influence + index];
    let at = input.first_joint + vec4u(packed[0] & 0xffffu, packed[0] >> 16u, packed[1] & 0xffffu, packed[1] >> 16u);
    let weight = unpack4x8unorm(packed[2]);
    return joints[at.x] * weight.x + joints[at.y] * weight.y + joints[at.z] * weight.z + joints[at.w] * weight.w;
}

fn place(vertex: Vertex, input: Input) -> Fragment {
    let position = input.origin + rotate(input.rotation, vertex.position * input.scale);
    // As dividing by the scale, but safe where that is zero.
    let stretch = abs(input.scale.yzx * input.scale.zxy) * select(vec3f(1.0), vec3f(-1.0), input.scale < vec3f(0.0));
    let normal = rotate(input.rotation, vertex.normal * stretch);
    // A coarse level lies inside the finer one that casts its shadow, so it is lit from where that one's surface is.
    let outwards = select(1.0, sign(dot(normal, view.to_sun)), has(SHOWS_BACKS));
    let lit_at = position + normal * (outwards * input.error * inverseSqrt(max(dot(normal, normal), 1e-30)));
    return Fragment(to_clip(position), lit_at, normal, vertex.uv, vertex.color * input.tint * material.color * TINT_RANGE);
}

fn color_at(fragment: Fragment) -> vec4f {
    if has(TEXTURED) {
        return fragment.color * textureSample(color_map, material_sampler, fragment.uv);
    }
    return fragment.color;
}

fn surface_at(fragment: Fragment, front: bool) -> Surface {
    let color = color_at(fragment);
    let normal = normalize(fragment.normal) * select(1.0, -1.0, has(SHOWS_BACKS) && !front);
    var surface = Surface(
        fragment.position, normal, normal, color.rgb, color.a, material.emissive, material.roughness, material.metallic,
    );
    if has(NORMAL_MAPPED) {
        surface.normal = bend_normal(normal, fragment);
    }
    if has(EMISSIVE_MAPPED) {
        surface.emissive *= textureSample(emissive_map, material_sampler, fragment.uv).rgb;
    }
    if has(ROUGHNESS_MAPPED) {
        let factors = textureSample(roughness_map, material_sampler, fragment.uv);
        surface.roughness *= factors.g;
        surface.metallic *= factors.b;
    }
    return surface;
}

// The tangents come from how the texture coordinates change across the screen, so meshes need carry none.
fn bend_normal(normal: vec3f, fragment: Fragment) -> vec3f {
    let bend = textureSample(normal_map, material_sampler, fragment.uv).xyz * 2.0 - 1.0;
    let along_x = dpdx(fragment.position);
    let across_x = cross(dpdy(fragment.position), normal);
    let across_y = cross(normal, along_x);
    let gradients = mat2x3f(across_x, across_y) * transpose(mat2x2f(dpdx(fragment.uv), dpdy(fragment.uv)));
    let longest = max(dot(gradients[0], gradients[0]), dot(gradients[1], gradients[1]));
    let scale = sign(dot(along_x, across_x)) * inverseSqrt(max(longest, 1e-36));
    return normalize((gradients[0] * bend.x - gradients[1] * bend.y) * scale + normal * bend.z);
}

fn shade(surface: Surface) -> vec4f {
    var coverage = 1.0;
    if has(CUTOUT) {
        // An edge one pixel wide, which multisampling then smooths.
        coverage = saturate((surface.alpha - material.cutoff) / max(fwidth(surface.alpha), 1e-4) + 0.5);
        if coverage <= select(0.499, 0.0, has(MULTISAMPLED)) {
            discard;
        }
    }
    // A material's own alpha makes glass, which keeps its reflections. A texture's or a tint's thins all of the surface.
    let body = select(1.0, clamp(material.color.a, 1e-3, 1.0), has(TRANSLUCENT) && !has(ADDITIVE | UNLIT));
    var light = surface.color + surface.emissive;
    if !has(UNLIT) {
        var glass = surface;
        glass.color *= body;
        glass.emissive *= body;
        light = light_surface(glass);
    }
    let air = haze(surface.position);
    let alpha = saturate(surface.alpha);
    if has(ADDITIVE) {
        return vec4f(finish(light * air.transmittance * alpha), 0.0);
    }
    let color = finish(light * air.transmittance + air.light * body);
    if has(TRANSLUCENT) {
        return vec4f(color * (alpha / body), alpha);
    }
    return vec4f(color, coverage);
}
