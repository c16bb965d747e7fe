// Flat triangles: shapes, text and sprites over the picture, and labels and lines within the scene.
#include "view"

const SPRITE = 0x10000u;

struct Placement {
    // Where the pixel (0, 0) goes in clip space, and how far one pixel takes.
    origin: vec4f,
    pixel: vec2f,
    uv_scale: vec2f,
}

var<immediate> placement: Placement;
@group(0) @binding(16) var picture_sampler: sampler;
@group(0) @binding(17) var picture: texture_2d<f32>;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // Premultiplied.
    @location(1) color: vec4f,
    @location(2) @interpolate(flat) thickening: f32,
}

@vertex
fn vertex(@location(0) position: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Fragment {
    // Blended in linear light, dark letters would look thinner than they are, and light ones bolder.
    let lightness = sqrt(dot(color.rgb, vec3f(0.3, 0.6, 0.1)) / max(color.a, 1e-4));
    let clip = placement.origin + vec4f(position * placement.pixel, 0.0, 0.0);
    return Fragment(clip, uv * placement.uv_scale, color, mix(1.0, -0.55, lightness));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let texel = textureSample(picture, picture_sampler, in.uv);
    if has(SPRITE) {
        return in.color * vec4f(texel.rgb * texel.a, texel.a);
    }
    return in.color * (texel.r + in.thickening * texel.r * (1.0 - texel.r));
}

struct Line {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn line_vertex(@location(0) position: vec3f, @location(1) color: vec4f) -> Line {
    // A little towards the eye, so that a line along a surface shows.
    return Line(to_clip(position + to_eye(position) * length(position) * 0.002), color);
}

@fragment
fn line_fragment(in: Line) -> @location(0) vec4f {
    return in.color;
}
