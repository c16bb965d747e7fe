#include "screen"
#include "tone_map"

@group(0) @binding(16) var faces: texture_cube<f32>;

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    // Cube maps are left-handed.
    let direction = view_ray(pixel.uv) * vec3f(1.0, 1.0, -1.0);
    return vec4f(finish(textureSample(faces, clamped, direction).rgb), 1.0);
}
