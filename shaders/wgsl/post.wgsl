// From the scene's light to the picture: bloom and tone mapping.
#include "effect"
#include "tone_map"

const BLOOM = 0x10000u;

// Four bilinear taps, that many of the source's texels from the middle.
fn blur(uv: vec2f, texels: f32) -> vec3f {
    let reach = texels / vec2f(textureDimensions(scene));
    let across = vec2f(reach.x, -reach.y);
    return 0.25 * (scene_at(uv + reach) + scene_at(uv - reach) + scene_at(uv + across) + scene_at(uv - across));
}

@fragment
fn shrink(pixel: Pixel) -> @location(0) vec4f {
    // The cap keeps a glint of one pixel from flashing as a large blot.
    return vec4f(min(blur(pixel.uv, 0.8), vec3f(60.0)), 1.0);
}

// Blended over the next larger level, so that the glow is bright close in and has a long, faint skirt.
@fragment
fn spread(pixel: Pixel) -> @location(0) vec4f {
    return vec4f(blur(pixel.uv, 0.7), 1.0) * 0.6;
}

@fragment
fn present(pixel: Pixel) -> @location(0) vec4f {
    var light = scene_at(pixel.uv);
    if has(TONE_MAPPED) {
        return vec4f(light, 1.0);
    }
    if has(BLOOM) {
        light = mix(light, textureSampleLevel(bloom_glow, clamped, pixel.uv, 0.0).rgb, effect.parameters[0].x);
    }
    return vec4f(dither(tone_map(light), pixel.clip.xy), 1.0);
}
