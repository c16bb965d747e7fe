// What a full-screen effect is given.
#include "screen"
#include "view"

struct Effect {
    parameters: mat4x4f,
}

var<immediate> effect: Effect;
@group(0) @binding(16) var scene: texture_2d<f32>;
// The bloom in the last pass, and before that the same as `scene`.
@group(0) @binding(17) var bloom_glow: texture_2d<f32>;

// The picture so far, in linear light.
fn scene_at(uv: vec2f) -> vec3f {
    return textureSampleLevel(scene, clamped, uv, 0.0).rgb;
}
