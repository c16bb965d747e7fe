// What every shader of a view shares. Positions are along the world's axes, measured from the camera.
//
// Slots: 0 to 6 and 15 are the view's, 7 to 14 the landscape's, and 16 up each draw's own.
// Variant bits: 0 to 7 are the view's, 8 to 15 the landscape's, and 16 up each draw's own.

const PI = 3.14159265;

const SHADOWS = 1u;
const LIGHTS = 2u;
const TONE_MAPPED = 4u;
const ATMOSPHERE = 8u;
const SKYBOX = 16u;
const SOFT_SHADOWS = 32u;

fn has(feature: u32) -> bool {
    return (variant() & feature) != 0u;
}

// From 0 for low to 3 for ultra.
fn quality() -> u32 {
    return (variant() >> 6u) & 3u;
}

struct View {
    to_clip: mat4x4f,
    // The camera's place in the world, as near as 32 bits come.
    eye: vec3f,
    seconds: f32,
    right: vec3f,
    // Half the picture's width and height at a depth of 1.
    half_width: f32,
    up: vec3f,
    half_height: f32,
    forward: vec3f,
    // 1 in perspective, else 0.
    perspective: f32,
    size: vec2f,
    near: f32,
    exposure: f32,
    to_sun: vec3f,
    // What a white surface that faces the sun gives back.
    sunlight: vec3f,
    // Likewise for the sky: the mean, then its change along X, Y and Z.
    ambient: array<vec4f, 4>,
}

@group(0) @binding(0) var<uniform> view: View;
// Trilinear and clamped.
@group(0) @binding(1) var clamped: sampler;

fn to_clip(position: vec3f) -> vec4f {
    return view.to_clip * vec4f(position, 1.0);
}

fn to_eye(position: vec3f) -> vec3f {
    return normalize(mix(-view.forward, -position, view.perspective));
}

// The way through a point of the picture, from (0, 0) at its top left to (1, 1). It reaches a depth of 1.
fn view_ray(uv: vec2f) -> vec3f {
    let across = (uv * 2.0 - 1.0) * vec2f(view.half_width, view.half_height);
    return view.forward + view.right * across.x - view.up * across.y;
}
