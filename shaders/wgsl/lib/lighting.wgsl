// Physically based shading by the sun, the sky and the lamps.
#include "atmosphere"
#include "shadow"

struct Surface {
    position: vec3f,
    // The normal for shading, and that of the mesh itself.
    normal: vec3f,
    mesh_normal: vec3f,
    color: vec3f,
    alpha: f32,
    emissive: vec3f,
    roughness: f32,
    metallic: f32,
}

struct Lamp {
    position: vec3f,
    inverse_range_squared: f32,
    color: vec3f,
    cone_offset: f32,
    // A spot's direction, scaled so that a dot product plus `cone_offset` runs from 0 at its rim to 1 in its core.
    cone_axis: vec3f,
    // 0 for a light so far off that `position` is only the way to it.
    nearby: f32,
}

// The view is cut into cells, across the picture and by the logarithm of depth.
const CELLS = vec3u(32u, 18u, 16u);

struct LampCells {
    slices_per_octave: f32,
    first_slice: f32,
    // Where each cell's list starts, and where the last ends; then the lists.
    words: array<u32>,
}

@group(0) @binding(5) var<storage> lamps: array<Lamp>;
@group(0) @binding(6) var<storage> lamp_cells: LampCells;

@group(0) @binding(15) var skybox: texture_cube<f32>;

// How a surface gives light back to the eye.
struct Finish {
    normal: vec3f,
    to_eye: vec3f,
    facing: f32,
    diffuse: vec3f,
    specular: vec3f,
    // Roughness squared.
    slope: f32,
}

// Lambert and GGX, for a light under which a white surface that faces it gives back 1.
fn reflected(surface: Finish, to_light: vec3f) -> vec3f {
    let lit = saturate(dot(surface.normal, to_light));
    let between = to_light + surface.to_eye;
    let length_squared = max(dot(between, between), 1e-8);
    let aligned = dot(surface.normal, between);
    let slope_squared = surface.slope * surface.slope;
    let spread = 1.0 + min(aligned * aligned / length_squared, 1.0) * (slope_squared - 1.0);
    let masking = mix(2.0 * lit * surface.facing, lit + surface.facing, surface.slope);
    let fresnel = mix(surface.specular, vec3f(1.0), fifth_power(1.0 - 0.5 * sqrt(length_squared)));
    return lit * (surface.diffuse + fresnel * (0.5 * slope_squared / (spread * spread * masking)));
}

fn fifth_power(x: f32) -> f32 {
    let square = x * x;
    return square * square * x;
}

fn lamplight(surface: Finish, position: vec3f) -> vec3f {
    let clip = to_clip(position);
    let slice = log2(max(dot(position, view.forward), 1e-3)) * lamp_cells.slices_per_octave + lamp_cells.first_slice;
    let cell = vec3u(clamp(vec3f((clip.xy / clip.w * 0.5 + 0.5) * vec2f(CELLS.xy), slice), vec3f(0.0), vec3f(CELLS - 1u)));
    let index = (cell.z * CELLS.y + cell.y) * CELLS.x + cell.x;
    let end = lamp_cells.words[index + 1u];
    var sum = vec3f(0.0);
    for (var at = lamp_cells.words[index]; at < end; at++) {
        let lamp = lamps[lamp_cells.words[at]];
        let offset = lamp.position - position * lamp.nearby;
        let distance_squared = max(dot(offset, offset), 0.01);
        let to_light = offset * inverseSqrt(distance_squared);
        let spent = distance_squared * lamp.inverse_range_squared;
        let edge = saturate(1.0 - spent * spent) * saturate(lamp.cone_offset - dot(to_light, lamp.cone_axis));
        sum += reflected(surface, to_light) * lamp.color * (edge * edge / distance_squared);
    }
    return sum;
}

// Cube maps are left-handed.
fn to_skybox(direction: vec3f) -> vec3f {
    return direction * vec3f(1.0, 1.0, -1.0);
}

// The sky as a surface of that roughness mirrors it.
fn mirrored_sky(direction: vec3f, roughness: f32) -> vec3f {
    let blurred = ambient_light(direction);
    if has(SKYBOX) {
        let level = log2(f32(textureDimensions(skybox).x) * roughness * roughness);
        return mix(textureSampleLevel(skybox, clamped, to_skybox(direction), level).rgb, blurred, smoothstep(0.3, 0.7, roughness));
    }
    if has(ATMOSPHERE) && quality() > 0u {
        let above_horizon = saturate(0.5 + direction.y / (roughness * roughness * 4.0));
        let sharp = mix(ambient_light(vec3f(0.0, -1.0, 0.0)), sky_color(direction), above_horizon);
        return mix(sharp, blurred, smoothstep(0.3, 0.8, roughness));
    }
    return blurred;
}

// The light that leaves a surface for the eye, before any haze.
fn light_surface(surface: Surface) -> vec3f {
    let roughness = clamp(surface.roughness, 0.08, 1.0);
    let eye = to_eye(surface.position);
    let facing = max(dot(surface.normal, eye), 1e-3);
    let diffuse = surface.color * (1.0 - surface.metallic);
    let specular = mix(vec3f(0.04), surface.color, surface.metallic);
    let response = Finish(surface.normal, eye, facing, diffuse, specular, roughness * roughness);

    let sun = sunlight_at(surface.position) * object_shadow(surface.position, surface.mesh_normal);
    let sheen = mix(specular, max(vec3f(1.0 - roughness), specular), fifth_power(1.0 - facing) * (1.0 - roughness));
    var light = surface.emissive + reflected(response, view.to_sun) * sun
        + diffuse * ambient_light(surface.normal) + sheen * mirrored_sky(reflect(-eye, surface.normal), roughness);
    if has(LIGHTS) {
        light += lamplight(response, surface.position);
    }
    return light;
}
