#include "lighting"
#include "screen"
#include "tone_map"

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    return vec4f(finish(textureSample(skybox, clamped, to_skybox(view_ray(pixel.uv))).rgb), 1.0);
}
