// The sky, with the sun or the moon, and the stars.
#include "atmosphere"
#include "screen"
#include "tone_map"

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    let direction = normalize(view_ray(pixel.uv));
    // The square of the angle from the sun, in units of its radius. It is drawn half as large again as life.
    let off_sun = dot(direction - view.to_sun, direction - view.to_sun) * 2.0e4;
    let disc = saturate(4.0 - 3.5 * off_sun) * 24.0;
    let aureole = 0.6 / (1.0 + 0.05 * off_sun) * (1.0 - 0.8 * air.night);
    let sun = open_sunlight(0.0) * (disc * saturate(direction.y * 400.0) + aureole * saturate(direction.y * 30.0));
    let color = finish(mix(air.fog_light, sky_color(direction) + sun, unfogged(CLOUD_DEPTH)));
    return vec4f(select(color, dither(color, pixel.clip.xy), has(TONE_MAPPED)), 1.0);
}

struct Star {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat) light: vec3f,
}

// A triangle around each star.
@vertex
fn star_vertex(@builtin(vertex_index) index: u32) -> Star {
    var bits = vec4u(index / 3u) * vec4u(0x8DA6B343u, 0xD8163841u, 0xCB1AB31Fu, 0x9E3779B9u);
    bits = (bits ^ (bits >> vec4u(15u))) * 0x7FEB352Du;
    let luck = vec4f((bits ^ (bits >> vec4u(13u))) >> vec4u(8u)) / 16777216.0;
    let direction = vec3f(cos(luck.x * 2.0 * PI), 0.0, sin(luck.x * 2.0 * PI)) * sqrt(1.0 - luck.y * luck.y) + vec3f(0.0, luck.y, 0.0);
    let corner = f32(index % 3u) * (2.0 * PI / 3.0);
    let offset = 2.0 * vec2f(cos(corner), sin(corner));
    let clip = view.to_clip * vec4f(direction, 0.0);
    let brightness = 0.016 / (luck.z + 0.012) * air.night * saturate(luck.y * 5.0) * unfogged(CLOUD_DEPTH);
    let light = mix(vec3f(1.0, 0.8, 0.6), vec3f(0.7, 0.85, 1.0), luck.w) * brightness;
    return Star(vec4f(clip.xy + offset * 2.2 / view.size * clip.w, 0.0, clip.w), offset, light);
}

@fragment
fn star(star: Star) -> @location(0) vec4f {
    let falloff = saturate(1.0 - dot(star.offset, star.offset));
    return vec4f(finish(star.light * falloff * falloff), 0.0);
}
