// The sky, and what the air, the clouds and the mountains do to light on its way.
#include "view"

// Mountains and clouds cast shadows.
const SHADED = 0x100u;

struct Air {
    // How much of the light each metre at sea level takes: of red, green and blue by gas, and of all by dust.
    extinction: vec4f,
    // The way to the sun along the ground, in X and Z.
    sun_bearing: vec2f,
    // The camera's height in the scale heights of gas and of dust.
    eye_heights: vec2f,
    // The sunlight at sea level, and what it has gained on the highest peaks.
    low_sunlight: vec3f,
    // How much of the light each metre of the cloud around the camera takes.
    fog: f32,
    sunlight_gain: vec3f,
    // How bright the stars are.
    night: f32,
    // What the inside of a cloud looks like.
    fog_light: vec3f,
    cloud_base: f32,
    // A position's X and Z, times `xy`, plus `zw`, is its place in the shade map.
    to_shade_map: vec4f,
    // The heights, from the camera, that 0 and 1 in the shade map stand for are `x` and `x + y`.
    shade_heights: vec2f,
    // Metres between its texels.
    shade_texel: f32,
}

@group(0) @binding(7) var<uniform> air: Air;
@group(0) @binding(8) var sky_table: texture_2d<f32>;
@group(0) @binding(9) var shade_map: texture_2d<f32>;

const SCALE_HEIGHTS = vec2f(8000.0, 1400.0);
const HIGHEST_PEAKS = 4000.0;
const CLOUD_DEPTH = 350.0;

// What is seen is `light + transmittance * surface`.
struct Haze {
    transmittance: vec3f,
    light: vec3f,
}

// Below the horizon this is the colour that great distance has.
fn sky_color(direction: vec3f) -> vec3f {
    let place = sqrt(saturate(vec2f(0.5 - 0.5 * dot(direction.xz, air.sun_bearing), direction.y)));
    return textureSampleLevel(sky_table, clamped, place, 0.0).rgb;
}

// The share of the light from that far off that comes through the cloud around the camera.
fn unfogged(distance: f32) -> f32 {
    return exp(-air.fog * min(distance, CLOUD_DEPTH));
}

fn haze(position: vec3f) -> Haze {
    if !has(ATMOSPHERE) {
        return Haze(vec3f(1.0), vec3f(0.0));
    }
    let distance = max(length(position), 1e-3);
    // The mean density of air that thins exponentially, from the thicker end of the path to the thinner.
    let rise = position.y / SCALE_HEIGHTS;
    let thinning = max(abs(rise), vec2f(1e-3));
    let density = exp(-max(air.eye_heights + min(rise, vec2f(0.0)), vec2f(0.0))) * (1.0 - exp(-thinning)) / thinning;
    // A pilot's eye sees through the blue of the air below as a camera does not, so steep paths are thinned.
    let path = distance + 0.7 * min(position.y, 0.0);
    let clear = exp(-path * (air.extinction.rgb * density.x + air.extinction.a * density.y));
    let light = sky_color(vec3f(position.x, 0.0, position.z) / distance) * (1.0 - clear);
    let seen = unfogged(distance);
    return Haze(clear * seen, mix(air.fog_light, light, seen));
}

// What the shade map knows of a place. Heights are from the camera.
struct Shade {
    // Below the first the land hides all of the sun, and above the second none of it.
    shadow: vec2f,
    ground: f32,
    // The share of the sunlight that comes through the clouds.
    unclouded: f32,
}

fn shade_at(position: vec3f) -> Shade {
    let texel = textureSampleLevel(shade_map, clamped, position.xz * air.to_shade_map.xy + air.to_shade_map.zw, 0.0);
    let heights = air.shade_heights.x + texel.xyz * air.shade_heights.y;
    return Shade(heights.xy, heights.z, texel.w);
}

// The share of the sun that is seen from that height. The slack covers what the map's texels are too coarse to know.
fn sun_share(shade: Shade, height: f32) -> f32 {
    let slack = 0.12 * air.shade_texel;
    return shade.unclouded * saturate((height - shade.shadow.x + slack) / (shade.shadow.y - shade.shadow.x + 1.5 * slack));
}

// Thinner air takes less of it, so at sunset the peaks glow on after the valleys have dimmed.
fn open_sunlight(height: f32) -> vec3f {
    if !has(ATMOSPHERE) {
        return view.sunlight;
    }
    return air.low_sunlight + air.sunlight_gain * saturate((view.eye.y + height) / HIGHEST_PEAKS);
}

// The sunlight that reaches a place, before objects cast their shadows.
fn sunlight_at(position: vec3f) -> vec3f {
    if !has(SHADED) {
        return open_sunlight(position.y);
    }
    var shade = shade_at(position);
    shade.unclouded = max(shade.unclouded, saturate((view.eye.y + position.y - air.cloud_base) / 300.0));
    return open_sunlight(position.y) * sun_share(shade, max(position.y, shade.ground));
}

// What a white surface that faces that way gives back from the sky and the ground.
fn ambient_light(direction: vec3f) -> vec3f {
    let change = mat3x3f(view.ambient[1].rgb, view.ambient[2].rgb, view.ambient[3].rgb) * direction;
    return max(view.ambient[0].rgb + change, vec3f(0.0));
}
