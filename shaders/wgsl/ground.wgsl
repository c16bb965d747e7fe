// The terrain's patches, coloured from the tiles that were painted for them.
#include "lighting"
#include "tone_map"

// One colour all over.
const PLAIN = 0x10000u;
// Too far away for any detail but that of cliffs to show.
const FAR = 0x20000u;

struct Ground {
    // The sample that the camera is over, and the map's last.
    eye_sample: vec2i,
    last_sample: vec2i,
    // From the camera to that sample at the height of a stored 0.
    origin: vec3f,
    // Metres for each unit of a vertex's height.
    step: f32,
    cell: vec2f,
    // The camera's X and Z, less a whole number of every period of the detail.
    detail_origin: vec2f,
    color: vec3f,
    mipmap_bias: f32,
    // How many mipmaps sharper slanted ground may be read, and the cells that a pixel spans for each metre of distance.
    sharpening: vec2f,
}

var<immediate> ground: Ground;

@group(0) @binding(16) var<storage> vertices: array<u32>;
@group(0) @binding(17) var colors: texture_2d_array<f32>;
@group(0) @binding(18) var normals: texture_2d_array<f32>;
@group(0) @binding(19) var tile_sampler: sampler;
// The grain of grass and of stone, and stone's slopes.
@group(0) @binding(20) var detail: texture_2d<f32>;
@group(0) @binding(21) var repeating: sampler;

struct Patch {
    @builtin(instance_index) index: u32,
    // The column and row of its corner, the cells in a quad's side, and its tile's layer.
    @location(0) place: vec4u,
    // Its corner's place in the tile, and what each cell adds to that.
    @location(1) tile: vec3f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // The place in the tile, and how much of the tile a pixel would span if it faced the eye.
    @location(1) uv: vec3f,
    @location(2) @interpolate(flat) layer: u32,
    @location(3) transmittance: vec3f,
    @location(4) haze: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, square: Patch) -> Fragment {
    let packed = vertices[square.index * 81u + index];
    let corner = vec2i(square.place.xy);
    // Whole numbers up to the last step, so that neighbours put a shared vertex in the very same place.
    let sample = min(corner + vec2i(vec2u(packed & 15u, (packed >> 4u) & 15u) * square.place.z), ground.last_sample);
    let across = vec2f(sample - ground.eye_sample) * ground.cell;
    let position = ground.origin + vec3f(across.x, f32(packed >> 8u) * ground.step, across.y);
    let uv = vec3f(square.tile.xy, 0.0) + vec3f(vec2f(sample - corner), length(position) * ground.sharpening.y) * square.tile.z;
    let air = haze(position);
    return Fragment(to_clip(position), position, uv, square.place.w, air.transmittance, air.light);
}

// Detail repeats every so many metres. Each of these divides 4096.
const FINE = 4096.0 / 1000.0;
const COARSE = 4096.0 / 86.0;
const CRAGS = 4096.0 / 29.0;

fn detail_at(place: vec2f) -> vec4f {
    return textureSample(detail, repeating, place) * 2.0 - 1.0;
}

// How much lighter the detail makes the ground, and in `xyz` how it bends the normal.
fn detailed(position: vec3f, normal: vec3f, stony: f32) -> vec4f {
    let place = position.xz + ground.detail_origin;
    var above = vec4f(0.0);
    if !has(FAR) {
        let coarse = detail_at(place * (select(1.0, 3.0, quality() == 0u) / COARSE));
        above = vec4f(vec3f(coarse.z, 0.0, coarse.w) * (0.07 + 0.5 * stony), mix(0.7 * coarse.x, 0.7 * coarse.y, stony));
    }
    if !has(FAR) && quality() > 0u {
        let fine = detail_at(place.yx / FINE);
        above = above * vec4f(1.0, 1.0, 1.0, 0.7) + 0.7 * vec4f(vec3f(fine.w, 0.0, fine.z) * (0.07 + 0.5 * stony), mix(fine.x, fine.y, stony));
    }

    // Cliffs take theirs from the side, so that it is not stretched.
    let height = 1.5 * (position.y + view.eye.y);
    var side: vec4f;
    if quality() < 2u {
        let wall = detail_at(vec2f(place.x + place.y, height) / CRAGS);
        side = vec4f(0.5 * wall.z, wall.w, 0.5 * wall.z, wall.y);
    } else {
        let east = detail_at(vec2f(place.y, height) / CRAGS);
        let south = detail_at(vec2f(place.x, height) / CRAGS);
        let facing = normal.xz * normal.xz + 1e-4;
        let southward = smoothstep(0.3, 0.7, facing.y / (facing.x + facing.y));
        side = mix(vec4f(0.0, east.w, east.z, east.y), vec4f(south.z, south.w, 0.0, south.y), southward);
    }
    return above * saturate(normal.y * 1.6 - 0.2) + side * stony * saturate(3.0 - 3.3 * normal.y) * 0.8;
}

@fragment
fn fragment(fragment: Fragment) -> @location(0) vec4f {
    let position = fragment.position;
    let uv = fragment.uv.xy;
    // Never sharper than its distance allows, or a finer tile would show as it arrived.
    let slant = 0.5 * log2(max(dot(dpdx(uv), dpdx(uv)), dot(dpdy(uv), dpdy(uv))) / (fragment.uv.z * fragment.uv.z));
    let bias = ground.mipmap_bias - clamp(slant, -ground.sharpening.x, ground.sharpening.x);
    let lie = textureSampleBias(normals, tile_sampler, uv, fragment.layer, bias);
    let lean = lie.xy * 2.0 - 1.0;
    let smooth_normal = vec3f(lean.x, sqrt(saturate(1.0 - dot(lean, lean))), lean.y);
    if has(PLAIN) {
        let light = light_surface(Surface(position, smooth_normal, smooth_normal, ground.color, 1.0, vec3f(0.0), 0.5, 0.0));
        return vec4f(finish(light * fragment.transmittance + fragment.haze), 1.0);
    }

    let painted = textureSampleBias(colors, tile_sampler, uv, fragment.layer, bias);
    let grain = detailed(position, smooth_normal, lie.z) * (1.0 - 0.85 * lie.w);
    let normal = normalize(smooth_normal + grain.xyz);
    let color = painted.rgb * painted.rgb * max(1.0 + grain.w, 0.2);

    var sun = open_sunlight(position.y) * object_shadow(position, smooth_normal);
    if has(SHADED) {
        // The mesh strays with distance, and the map's own ground never does.
        let shade = shade_at(position);
        let near = saturate(1.0 - dot(position, view.forward) / (20.0 * air.shade_texel));
        sun *= sun_share(shade, shade.ground + near * max(position.y - shade.ground, 0.0));
    }
    // Grass and rubble stand up into a low sun, so they dim more slowly than smooth snow does.
    let facing = saturate(dot(normal, view.to_sun));
    let lit = facing * mix(0.82 + 0.2 / (facing + 0.12), 0.75 + 0.25 * facing, lie.w * painted.r);
    var light = color * (sun * lit + ambient_light(normal) * painted.a);
    if has(LIGHTS) {
        light += lamplight(Finish(normal, to_eye(position), 1.0, color, vec3f(0.0), 1.0), position);
    }
    return vec4f(finish(light * fragment.transmittance + fragment.haze), 1.0);
}
