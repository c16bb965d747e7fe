// The shadows that objects cast in the sun, from up to four cascades that share the sun's axes.
#include "view"

struct Shadows {
    // The sun's axes. The third points at it.
    axes: array<vec4f, 3>,
    // For each cascade: a place along those axes, times `w`, plus `xyz`, gives texture coordinates and depth.
    cascades: array<vec4f, 4>,
    // The depth in the view at which each cascade ends.
    ends: vec4f,
    // One texel, in texture coordinates.
    texel: f32,
}

@group(0) @binding(2) var<uniform> shadows: Shadows;
@group(0) @binding(3) var shadow_map: texture_depth_2d_array;
@group(0) @binding(4) var shadow_sampler: sampler_comparison;

// From 0 in full shadow to 1 in the open.
fn object_shadow(position: vec3f, normal: vec3f) -> f32 {
    if !has(SHADOWS) {
        return 1.0;
    }
    // Selected rather than indexed, since software devices gather slowly.
    let depth = dot(position, view.forward);
    let beyond = vec3f(depth) > shadows.ends.xyz;
    let near = select(shadows.cascades[0], shadows.cascades[1], beyond.x);
    let cascade = select(near, select(shadows.cascades[2], shadows.cascades[3], beyond.z), beyond.y);
    let layer = i32(beyond.x) + i32(beyond.y) + i32(beyond.z);

    // Lifting the point by the filter's reach keeps a surface from shading itself.
    let facing = dot(normal, view.to_sun);
    let reach = select(0.8, 1.5, has(SOFT_SHADOWS)) * sqrt(saturate(1.0 - facing * facing)) + 0.6;
    let lifted = position + normal * (reach * shadows.texel / cascade.w);
    let along = vec3f(dot(lifted, shadows.axes[0].xyz), dot(lifted, shadows.axes[1].xyz), dot(lifted, shadows.axes[2].xyz));
    let at = along * cascade.w + cascade.xyz;

    var open = 0.0;
    if has(SOFT_SHADOWS) {
        let step = vec2f(0.5, -0.5) * shadows.texel;
        open = 0.25 * (shadow_tap(at, step.xx, layer) + shadow_tap(at, step.xy, layer)
            + shadow_tap(at, step.yx, layer) + shadow_tap(at, step.yy, layer));
    } else {
        open = shadow_tap(at, vec2f(0.0), layer);
    }
    return max(open, saturate(depth / shadows.ends.w * 20.0 - 19.0));
}

fn shadow_tap(at: vec3f, offset: vec2f, layer: i32) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + offset, layer, at.z);
}
