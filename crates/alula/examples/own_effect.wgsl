#include "effect"

@fragment
fn vignette(pixel: Pixel) -> @location(0) vec4f {
    let darkness = effect.parameters[0].x * smoothstep(0.25, 0.75, distance(pixel.uv, vec2f(0.5)));
    return vec4f(scene_at(pixel.uv) * (1.0 - darkness), 1.0);
}
