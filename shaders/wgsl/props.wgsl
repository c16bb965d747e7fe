// Trees and rocks. Meshes and their impostors share one way of lighting, so that neither shows where the other begins.
#include "atmosphere"
#include "tone_map"

const MULTISAMPLED = 0x10000u;
const PLOT_PROPS = 1024.0;
const TALLEST = 30.0;
// The impostors' picture has a column for each of these, from level to straight down, and a row for each kind.
const ELEVATIONS = 6u;
const KINDS = 3.0;
const ROCK = 2u;

struct Reach {
    meshes: f32,
    every: f32,
    any: f32,
    shadows: f32,
}

struct Plot {
    // From the camera to its north-west corner at sea level.
    origin: vec3f,
    side: f32,
    reach: Reach,
    conifer: vec3f,
    broadleaf: vec3f,
    rock: vec3f,
}

var<immediate> plot: Plot;

@group(0) @binding(16) var<storage> props: array<vec4u>;
// For meshes, the foliage. For impostors: brightness, the normal's X and Y, and coverage, which multiplies them all.
@group(0) @binding(20) var picture: texture_2d<f32>;

struct Prop {
    foot: vec3f,
    height: f32,
    variety: f32,
    sky: f32,
    kind: u32,
    hillside: vec3f,
    lightness: f32,
}

fn unpack(foot: vec3f, look: vec2u) -> Prop {
    let shares = unpack4x8unorm(look.x);
    let lie = unpack4x8snorm(look.y);
    return Prop(foot, shares.x * TALLEST, shares.y, shares.z, look.x >> 24u, lie.xyz, 2.0 * lie.w);
}

// The later a prop comes in its plot, the sooner it sinks into the painted canopy.
fn planted(index: u32) -> Prop {
    let packed = props[index];
    let place = unpack2x16unorm(packed.x) * plot.side;
    var prop = unpack(plot.origin + vec3f(place.x, bitcast<f32>(packed.y), place.y), packed.zw);
    let reach = min(plot.reach.every * sqrt(PLOT_PROPS / f32(index + 1u)), plot.reach.any * (0.7 + 0.3 * prop.variety));
    prop.height *= saturate((1.0 - length(prop.foot) / min(reach, 350.0 * prop.height)) * 3.5);
    return prop;
}

// The half width and half height of a picture that holds a prop one metre tall, seen from that sine of elevation.
fn frame(kind: u32, sine: f32) -> vec2f {
    let radius = select(select(0.26, 0.46, kind == 1u), 0.88, kind == ROCK);
    let cosine = sqrt(saturate(1.0 - sine * sine));
    return vec2f(radius, max(select(0.53, 0.9, kind == ROCK) * cosine, 0.42 * cosine + radius * sine));
}

// Right, up and towards a viewer.
fn facing(front: vec3f) -> mat3x3f {
    let right = normalize(vec3f(front.z, 0.0, -front.x + 1e-6));
    return mat3x3f(right, cross(front, right), front);
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // The place in the picture. Then, for a mesh, the shade; for an impostor, the share of the next elevation.
    @location(0) surface: vec3f,
    // For a mesh, the normal; for an impostor, the way to the sun among its own axes.
    @location(1) direction: vec3f,
    // Each as it reaches the eye. With the sunlight goes the coverage below which a pixel is left out.
    @location(2) @interpolate(flat) sun: vec4f,
    @location(3) @interpolate(flat) sky: vec3f,
    @location(4) @interpolate(flat) haze: vec3f,
}

// `presence` runs from 0 for nothing to 1 for all of it.
fn lit(prop: Prop, position: vec3f, surface: vec3f, direction: vec3f, presence: f32) -> Fragment {
    let crown = prop.foot + vec3f(0.0, 0.6 * prop.height, 0.0);
    let air = haze(crown);
    let hue = fract(prop.variety * 13.0) - 0.5;
    let color = select(select(plot.conifer, plot.broadleaf, prop.kind == 1u), plot.rock, prop.kind == ROCK)
        * 2.3 * prop.lightness * vec3f(1.0 + select(0.55, 0.1, prop.kind == ROCK) * hue, 1.0, 1.0) * air.transmittance;
    // On a slope that is turned from the sun, each stands in the shadow of the next.
    let sun = sunlight_at(crown) * saturate(0.2 + 1.1 * dot(prop.hillside, view.to_sun));
    let sky = ambient_light(vec3f(0.0, 0.8, 0.0)) * prop.sky;
    return Fragment(to_clip(position), surface, direction, vec4f(color * sun, mix(1.25, 0.42, presence)), color * sky, air.light);
}

fn shade(fragment: Fragment, brightness: f32, facing: f32, coverage: f32) -> vec4f {
    var alpha = 1.0;
    if has(MULTISAMPLED) {
        alpha = saturate((coverage - fragment.sun.w) * 2.2 + 0.5);
    }
    if coverage < fragment.sun.w - select(0.0, 0.2, has(MULTISAMPLED)) {
        discard;
    }
    // Light passes through leaves and around them.
    let light = fragment.sun.rgb * saturate(0.16 + 0.95 * facing) + fragment.sky;
    return vec4f(finish(light * brightness + fragment.haze), alpha);
}

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) surface: vec3f,
}

// From 0 where the mesh takes over to 1 where it ends. Each of the two is whole while the other fades.
fn handover(prop: Prop) -> f32 {
    return length(prop.foot) / max(plot.reach.meshes, 1e-3) * 3.0 - 2.0;
}

// A tree melts away as the camera enters its crown, which would otherwise fill the picture.
fn clear_of_camera(prop: Prop) -> f32 {
    let to_trunk = prop.foot + vec3f(0.0, clamp(-prop.foot.y, 0.3 * prop.height, 0.8 * prop.height), 0.0);
    return max(saturate(length(to_trunk) / (0.15 * prop.height + 1e-3) - 1.2), f32(prop.kind == ROCK));
}

@vertex
fn mesh_vertex(vertex: Vertex, @location(3) foot: vec3f, @location(4) look: vec2u) -> Fragment {
    let prop = unpack(foot, look);
    let turn = vec2f(cos(prop.variety * 99.0), sin(prop.variety * 99.0));
    let axes = mat3x3f(turn.x, 0.0, turn.y, 0.0, 1.0, 0.0, -turn.y, 0.0, turn.x);
    let position = foot + axes * vertex.position * prop.height;
    let presence = saturate(2.0 - 2.0 * handover(prop)) * clear_of_camera(prop);
    return lit(prop, position, vertex.surface, axes * vertex.normal, presence);
}

@fragment
fn mesh(fragment: Fragment) -> @location(0) vec4f {
    let foliage = textureSample(picture, clamped, fragment.surface.xy);
    return shade(fragment, foliage.r * fragment.surface.z, dot(normalize(fragment.direction), view.to_sun), foliage.a);
}

// A corner of a prop's picture as seen from `front`: where it is, and its place among the impostors.
struct Corner {
    position: vec3f,
    surface: vec3f,
}

fn corner_of(prop: Prop, index: u32, front: vec3f) -> Corner {
    let corner = vec2f(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0;
    let sine = saturate(front.y);
    let position = prop.foot + (vec3f(0.0, 0.5, 0.0) + facing(front) * vec3f(corner * frame(prop.kind, sine), 0.0)) * prop.height;
    let column = sine * (f32(ELEVATIONS) - 1.001) + select(0.0, 0.1 + 0.8 * prop.variety, quality() == 0u);
    let place = (vec2f(floor(column), f32(prop.kind)) + 0.5 + corner * vec2f(0.5, -0.5)) / vec2f(f32(ELEVATIONS), KINDS);
    return Corner(position, vec3f(place, fract(column)));
}

@vertex
fn impostor_vertex(@builtin(vertex_index) index: u32) -> Fragment {
    var prop = planted(index >> 2u);
    let presence = saturate(2.0 * handover(prop)) * clear_of_camera(prop);
    prop.height *= f32(presence > 0.0);
    let front = to_eye(prop.foot + vec3f(0.0, 0.5 * prop.height, 0.0));
    let corner = corner_of(prop, index, front);
    return lit(prop, corner.position, corner.surface, view.to_sun * facing(front), presence);
}

@fragment
fn impostor(fragment: Fragment) -> @location(0) vec4f {
    var texel = textureSample(picture, clamped, fragment.surface.xy);
    if quality() > 0u {
        let next = fragment.surface.xy + vec2f(1.0 / f32(ELEVATIONS), 0.0);
        texel = mix(texel, textureSample(picture, clamped, next), fragment.surface.z);
    }
    let seen = texel.xyz / max(texel.a, 0.01);
    let lean = seen.yz * 2.0 - 1.0;
    return shade(fragment, seen.x, dot(vec3f(lean, 0.9 * sqrt(saturate(1.0 - dot(lean, lean)))), fragment.direction), texel.a);
}

struct Shadow {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // The light of shaded ground as it reaches the eye, and how dark the shadow is.
    @location(1) @interpolate(flat) shaded: vec4f,
}

@vertex
fn shadow_vertex(@builtin(vertex_index) index: u32) -> Shadow {
    let prop = planted(index >> 2u);
    let corner = corner_of(prop, index, view.to_sun);
    let facing = dot(prop.hillside, view.to_sun);
    var offset = corner.position - prop.foot;
    offset -= view.to_sun * dot(offset, prop.hillside) / max(facing, 0.25);
    offset.y = -dot(offset.xz, prop.hillside.xz) / prop.hillside.y;
    // The ground is not quite a plane, so the shadow is slid along the line of sight until it is a little above it.
    let distance = length(prop.foot);
    let lift = (0.25 + 0.004 * distance) / max(-dot(prop.foot, prop.hillside), 1.0);
    let position = (prop.foot + offset) * (1.0 - min(lift, 0.1));

    let air = haze(prop.foot);
    let sky = ambient_light(prop.hillside);
    let sun = sunlight_at(prop.foot).g * saturate(facing);
    let darkness = 0.9 * sun / (sun + sky.g + 1e-4) * saturate((1.0 - distance / plot.reach.shadows) * 3.0);
    return Shadow(to_clip(position), corner.surface.xy, vec4f(plot.broadleaf * sky * air.transmittance + air.light, darkness));
}

@fragment
fn shadow(shadow: Shadow) -> @location(0) vec4f {
    return vec4f(finish(shadow.shaded.rgb), 1.0) * shadow.shaded.a * textureSampleBias(picture, clamped, shadow.uv, 1.0).a;
}

struct Portrait {
    @builtin(position) clip: vec4f,
    @location(0) surface: vec3f,
    @location(1) normal: vec3f,
}

// The instance counts through the elevations of each kind.
@vertex
fn portrait_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> Portrait {
    let sine = f32(index % ELEVATIONS) / f32(ELEVATIONS - 1u);
    let axes = facing(vec3f(0.0, sine, sqrt(saturate(1.0 - sine * sine)) + 1e-3));
    let seen = (vertex.position - vec3f(0.0, 0.5, 0.0)) * axes;
    let across = seen.xy / frame(index / ELEVATIONS, sine);
    return Portrait(vec4f(across.x, -across.y, 0.5 + 0.3 * seen.z, 1.0), vertex.surface, vertex.normal * axes);
}

@fragment
fn portrait(portrait: Portrait) -> @location(0) vec4f {
    let foliage = textureSample(picture, clamped, portrait.surface.xy);
    if foliage.a < 0.42 {
        discard;
    }
    return vec4f(foliage.r * portrait.surface.z, normalize(portrait.normal).xy * 0.5 + 0.5, 1.0);
}
