// What particles and ribbons share: how thin stuff is lit, and how it meets what is behind it.
#include "lighting"
#include "tone_map"

const DEPTH_TESTED = 0x10000u;

@group(0) @binding(16) var picture_sampler: sampler;
@group(0) @binding(17) var picture: texture_2d<f32>;
@group(0) @binding(18) var scene_depth: texture_depth_2d;

// What reaches the eye from a vapour, through the haze.
struct VaporLight {
    // To be multiplied by `vapor_sunniness`.
    sun: vec3f,
    shade: vec3f,
    transmittance: vec3f,
}

// `edge` is a point of the same puff at which to look for shadow, so that it darkens by degrees.
fn light_vapor(position: vec3f, edge: vec3f, color: vec3f) -> VaporLight {
    let air = haze(position);
    let eye = to_eye(position);
    var around = ambient_light(normalize(eye + vec3f(0.0, 1.01, 0.0)));
    if has(LIGHTS) {
        // Light gets through from every side.
        around += 0.5 * lamplight(Finish(vec3f(0.0), eye, 1.0, vec3f(1.0), vec3f(0.0), 1.0), position);
    }
    let sun = sunlight_at(position) * object_shadow(edge, view.to_sun);
    return VaporLight(color * sun * air.transmittance, color * around * air.transmittance + air.light, air.transmittance);
}

// `slope` and `to_sun` are along the picture's axes, the third towards the eye. Thin edges shine against the sun.
fn vapor_sunniness(slope: vec2f, to_sun: vec3f, thickness: f32) -> f32 {
    let behind = saturate(-to_sun.z);
    let scattered = behind * behind * behind * behind * (1.5 - 1.2 * thickness);
    return saturate(0.48 + 0.52 * dot(slope, to_sun.xy) + 0.3 * to_sun.z) + scattered;
}

// Anything thinner than about two pixels would flicker, so it is drawn that wide and fainter.
fn visible_radius(position: vec3f, radius: f32) -> f32 {
    let clip_per_metre = abs((view.to_clip * vec4f(view.up, 0.0)).y);
    return max(radius, 2.8 * to_clip(position).w / (clip_per_metre * view.size.y));
}

// Falls to 0 as the camera comes close, so that flying through smoke neither blinds nor pops.
fn clearance(position: vec3f, radius: f32) -> f32 {
    return smoothstep(0.6 * radius, 2.4 * radius + 1e-4, length(position) - view.near);
}

// Falls to 0 over the last `softness` metres before the scene, so that no hard line shows where the two meet.
fn gap_to_scene(clip: vec4f, softness: f32) -> f32 {
    let scene = max(textureLoad(scene_depth, vec2u(clip.xy), 0), 1e-12);
    let flat = (scene - clip.z) / (view.to_clip * vec4f(view.forward, 0.0)).z;
    let gap = select(flat, view.near * (clip.z - scene) / (scene * clip.z), view.perspective > 0.0) / softness;
    // What is well behind the one sample read here may still show in a pixel's others. The depth test decides.
    return saturate(select(gap, max(gap, -gap - 1.0), has(DEPTH_TESTED)));
}

fn blend_vapor(color: vec3f, alpha: f32, glow: vec3f) -> vec4f {
    return vec4f(finish(color) * alpha + finish(glow), alpha);
}
