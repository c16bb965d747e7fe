#include "view"

const KNEE = 0.7;

fn shoulder(light: vec4f) -> vec4f {
    let room = 1.0 - KNEE;
    return min(light, 1.0 - room * room / (max(light, vec4f(KNEE)) - KNEE + room));
}

// Leaves colours as they are up to a knee, then rolls them off as film does: orange goes through yellow to white.
fn tone_map(light: vec3f) -> vec3f {
    let color = light * view.exposure;
    let peak = max(max(color.r, color.g), max(color.b, KNEE));
    let mapped = shoulder(vec4f(color + 0.04 * max(peak - 3.0, 0.0), peak));
    // Up to a few times sunlight the hue is kept, so that paint and sunsets keep their colour.
    return mix(color * (mapped.a / peak), mapped.rgb, 1.0 - 36.0 / (36.0 + peak * peak));
}

// Noise of under one display level breaks up the bands in a smooth sky.
fn dither(color: vec3f, pixel: vec2f) -> vec3f {
    let noise = fract(52.98 * fract(dot(pixel, vec2f(0.0671, 0.00584)))) - 0.5;
    return color + sqrt(max(color, vec3f(0.0))) * (noise * 0.007);
}

// The last step of every fragment in the scene. With no pass to follow, tone mapping is done here.
fn finish(light: vec3f) -> vec3f {
    if has(TONE_MAPPED) {
        return tone_map(light);
    }
    // Keeps an infinity or a NaN from spreading through the bloom.
    return min(max(light, vec3f(0.0)), vec3f(30000.0));
}
