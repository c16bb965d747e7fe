// Clouds, as puffs that face the eye and are lit by how deep in their cloud each pixel lies.
#include "atmosphere"
#include "screen"
#include "tone_map"

// The normal's X and Y, how open to the light each place is, and opacity.
@group(0) @binding(20) var pictures: texture_2d<f32>;

struct Puff {
    // The middle and the radius of the puff, and of its cloud's base.
    @location(0) ball: vec4f,
    @location(1) cloud: vec4f,
    // Opacity, and a number from 0 to 1 to vary it by.
    @location(2) look: vec2f,
}

// Lengths are in the cloud's radii, from the middle of its base.
struct Fragment {
    @builtin(position) clip: vec4f,
    // The place in the picture, the height, and the light that comes through the cloud's rim from behind.
    @location(0) uv: vec4f,
    // How far the puff is towards the sun, its height, its radius and its opacity.
    @location(1) @interpolate(flat) middle: vec4f,
    // Those two directions among the picture's axes.
    @location(2) @interpolate(flat) sunwards: vec3f,
    @location(3) @interpolate(flat) upwards: vec3f,
    @location(4) @interpolate(flat) sun: vec3f,
    @location(5) @interpolate(flat) sky: vec3f,
    @location(6) @interpolate(flat) haze: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, puff: Puff) -> Fragment {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let variety = fract(puff.look.y * vec4f(1.0, 7.0, 31.0, 101.0));
    // Each leans its own way, so that they do not all turn together as the eye passes over or under.
    let front = normalize(-puff.ball.xyz);
    let right = normalize(cross(vec3f(variety.x - 0.5, 1.0, variety.y - 0.5), front) + 1e-6);
    let axes = mat3x3f(right * sign(variety.x - 0.4999), cross(front, right) * sign(variety.y - 0.4999), front);
    let position = puff.ball.xyz + axes * vec3f(corner, 0.0) * puff.ball.w;
    let uv = (corner * 0.5 + 0.5 + step(vec2f(0.5), variety.zw)) * 0.5;
    let height = (position.y - puff.cloud.y) / puff.cloud.w;

    let size = puff.ball.w / puff.cloud.w;
    let from_foot = (puff.ball.xyz - puff.cloud.xyz) / puff.cloud.w;
    let middle = vec4f(dot(from_foot - vec3f(0.0, 0.2, 0.0), view.to_sun), from_foot.y, size, puff.look.x);

    let air = haze(puff.ball.xyz);
    let sun = open_sunlight(puff.ball.y) * air.transmittance;
    let across = (from_foot + axes * vec3f(corner, 0.0) * size * 0.6 - vec3f(0.0, 0.1, 0.0)) * vec3f(1.0, 1.8, 1.0);
    let rim = saturate(length(cross(across, front)) * 1.1 - 0.2);
    let lining = 0.16 * rim * rim / (1.12 + dot(front, view.to_sun));
    let sky = ambient_light(vec3f(0.0, 0.6, 0.0)) * air.transmittance;
    let upwards = vec3f(axes[0].y, axes[1].y, axes[2].y);
    return Fragment(to_clip(position), vec4f(uv, height, lining), middle, view.to_sun * axes, upwards, sun, sky, air.light);
}

fn opacity(puff: Fragment, picture: vec4f) -> f32 {
    // The small mipmaps are blurred out to the square's edge, which would then crawl.
    let inside = saturate((1.0 - length(fract(puff.uv.xy * 2.0) * 2.0 - 1.0)) * 3.2);
    return min(picture.a, inside) * puff.middle.w * smoothstep(-0.05, 0.05, puff.uv.z + 0.06 * (picture.z - 0.7));
}

@fragment
fn fragment(puff: Fragment) -> @location(0) vec4f {
    let picture = textureSample(pictures, clamped, puff.uv.xy);
    let lean = picture.xy * 2.0 - 1.0;
    let normal = vec3f(lean, sqrt(saturate(1.0 - dot(lean, lean))));
    let facing = dot(normal, puff.sunwards);
    let height = puff.middle.y + dot(normal, puff.upwards) * puff.middle.z;

    // Light soaks in from the sunny side, and little of it reaches the base or the creases.
    let exposed = saturate(0.38 + 0.36 * puff.middle.x + (0.22 + 0.4 * puff.middle.z) * facing);
    let lofty = saturate(0.3 + 1.3 * height + 0.22 * dot(normal, puff.upwards));
    let sun = (0.07 + 0.48 * exposed) * (0.12 + 0.88 * lofty) * (0.72 + 0.28 * picture.z) + puff.uv.w;
    let light = puff.sun * sun + puff.sky * (0.55 + 0.3 * lofty);
    let alpha = opacity(puff, picture);
    return vec4f(finish(light + puff.haze) * alpha, alpha);
}

// Leaves only depth, and only where the puff hides more than it shows.
@fragment
fn dense(puff: Fragment) -> @location(0) vec4f {
    if opacity(puff, textureSample(pictures, clamped, puff.uv.xy)) < 0.5 {
        discard;
    }
    return vec4f(0.0);
}

const CIRRUS_HEIGHT = 9500.0;

// How much of the sky it covers, from 0 to 1.
var<immediate> cover: f32;

@group(0) @binding(21) var repeating: sampler;

// A thin, streaked veil far above the cumulus. Here `pictures` holds its sheets, its streaks and two waverings.
@fragment
fn cirrus(pixel: Pixel) -> @location(0) vec4f {
    let direction = normalize(view_ray(pixel.uv));
    // Bent as the Earth's curve would bend it, so that it meets the horizon.
    let position = direction * (CIRRUS_HEIGHT - view.eye.y) / (max(direction.y, 0.0) + 0.035);
    let place = (view.eye.xz + position.xz) * mat2x2f(0.8, 0.6, -0.6, 0.8);
    let broad = textureSample(pictures, repeating, place / vec2f(260e3, 150e3)) * 2.0 - 1.0;
    let fine = textureSample(pictures, repeating, place / vec2f(75e3, 21e3) + 0.16 * broad.zw) * 2.0 - 1.0;
    let thickness = saturate(broad.x + 0.4 * fine.y + 0.25 * fine.x + cover - 0.42);
    let clear = saturate(direction.y * 9.0) * saturate((CIRRUS_HEIGHT - view.eye.y) / 2000.0) * unfogged(CLOUD_DEPTH);
    let alpha = thickness * thickness * (3.0 - 2.0 * thickness) * 0.45 * clear;
    let light = open_sunlight(position.y) * (0.33 + 0.1 / (1.15 - dot(direction, view.to_sun))) + 0.7 * ambient_light(vec3f(0.0, 1.0, 0.0));
    return vec4f(finish(light) * alpha, alpha);
}
