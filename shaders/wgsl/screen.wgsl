#include "screen"

// One triangle that covers the picture, behind everything in it.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Pixel {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Pixel(vec4f(uv * 2.0 - 1.0, 0.0, 1.0), uv);
}
