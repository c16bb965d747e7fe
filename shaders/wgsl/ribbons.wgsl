// Trails: one strip that turns about its own length to face the camera.
#include "vapor"

struct Section {
    position: vec3f,
    radius: f32,
    direction: vec3f,
    along: f32,
    color: vec4f,
    glow: vec3f,
    billow: f32,
}

@group(0) @binding(19) var<storage> sections: array<Section>;

struct Fragment {
    @builtin(position) clip: vec4f,
    // Repeats along it, metres across it, its radius, and how lumpy it is.
    @location(0) place: vec4f,
    @location(1) sun: vec3f,
    // All other light that it passes on, and opacity.
    @location(2) shade: vec4f,
    @location(3) glow: vec3f,
    @location(4) to_sun: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let section = sections[index / 2u];
    let eye = to_eye(section.position);
    let sideways = cross(section.direction, eye);
    let slant = length(sideways);
    let side = sideways / max(slant, 1e-4);
    let drawn = select(0.0, visible_radius(section.position, section.radius), section.radius > 0.0);
    let offset = (f32(index & 1u) * 2.0 - 1.0) * drawn;
    // Seen end on, a strip twists; it fades there instead.
    let fade = section.radius / max(drawn, 1e-6) * clearance(section.position, section.radius) * smoothstep(0.0, 0.025, slant);

    let position = section.position + side * offset;
    let light = light_vapor(section.position, position, section.color.rgb);
    return Fragment(
        to_clip(position),
        vec4f(section.along, offset, drawn, section.billow),
        light.sun,
        vec4f(light.shade, section.color.a * fade),
        section.glow * light.transmittance * fade,
        vec3f(dot(view.to_sun, cross(eye, side)), dot(view.to_sun, side), dot(view.to_sun, eye)),
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let across = in.place.y / max(in.place.z, 1e-6);
    let bump = textureSample(picture, picture_sampler, vec2f(in.place.x, across * 0.15)).b;
    let hollow = (1.0 - bump) * in.place.w;
    let core = saturate((1.0 - across * across) * (1.0 + 0.25 * in.place.w) - hollow * 0.8);
    let cover = core * core * (3.0 - 2.0 * core) * (1.0 - across * across) * gap_to_scene(in.clip, in.place.z + 1e-4);
    let lit = vapor_sunniness(vec2f(0.0, across), in.to_sun, cover) * (1.1 - 0.6 * hollow);
    return blend_vapor(in.shade.rgb + in.sun * lit, cover * in.shade.a, in.glow * cover * cover);
}
