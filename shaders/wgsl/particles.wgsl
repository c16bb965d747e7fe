// Particles. Each is a quad whose place, size and colour are a formula of its age.
#include "vapor"

const PAGE_SLOTS = 32u;

const PUFF = 0u;
const SPRITE = 1u;
const DOT = 2u;
const BEAM = 3u;

struct Birth {
    position: vec3f,
    time: f32,
    velocity: vec3f,
    life: f32,
}

struct Kind {
    color: vec4f,
    glow: vec3f,
    glow_life: f32,
    final_velocity: vec3f,
    drag: f32,
    size: vec2f,
    swirl: f32,
    spin: f32,
    stretch: f32,
    shape: u32,
}

@group(0) @binding(19) var<storage> births: array<Birth>;
@group(0) @binding(20) var<storage> kinds: array<Kind>;
// For each page: its origin, and the time since it opened.
@group(0) @binding(21) var<storage> places: array<vec4f>;
@group(0) @binding(22) var<storage> order: array<u32>;

struct Fragment {
    @builtin(position) clip: vec4f,
    // Texture coordinates or, on a streak, metres from its middle; then the radius, and a streak's half length.
    @location(0) place: vec4f,
    // Sunlight, and how far it has faded.
    @location(1) sun: vec4f,
    // All other light that it passes on, and its opacity when whole.
    @location(2) @interpolate(flat) shade: vec4f,
    // Its own light, and how much of its heat is left.
    @location(3) @interpolate(flat) glow: vec4f,
    // The way to the sun along the picture's axes, and the shape or, for a puff, minus the life spent.
    @location(4) @interpolate(flat) to_sun: vec4f,
}

fn travelled(birth: Birth, kind: Kind, age: f32) -> vec3f {
    let coasted = (1.0 - exp(-kind.drag * age)) / kind.drag;
    return birth.position + birth.velocity * coasted + kind.final_velocity * (age - coasted);
}

// The end of a line or, if that is behind the camera, the point where the line comes into view.
fn before_camera(end: vec3f, other: vec3f) -> vec3f {
    let depths = vec2f(dot(end, view.forward), dot(other, view.forward)) - view.near;
    return select(end, mix(end, other, depths.x / (depths.x - depths.y)), depths.x < 0.0 && depths.y > 0.0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let slot = order[index / 4u];
    let birth = births[slot];
    let kind = kinds[slot / PAGE_SLOTS];
    let page = places[slot / PAGE_SLOTS];
    let age = page.w - birth.time;
    let spent = saturate(age / birth.life);
    let left = 1.0 - spent;
    let corner = vec2f(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0;
    // Lives are random to their last bit, so they serve as seeds.
    let seed = bitcast<u32>(birth.life) * 2654435761u;
    let random = unpack4x8snorm(seed ^ (seed >> 15u));

    let wander = sin(random.xyz * 40.0 + spent * (3.0 + random.wzx)) * kind.swirl * spent;
    var head = page.xyz + wander + travelled(birth, kind, age);
    var tail = page.xyz + wander + travelled(birth, kind, max(age - kind.stretch, 0.0));
    var radius = 0.5 * mix(kind.size.y, kind.size.x, left * left * left) * (1.0 + 0.3 * random.x);
    var fade = select(smoothstep(0.0, 0.05, spent), 1.0, kind.shape == DOT) * smoothstep(0.0, 0.75, left);
    if kind.shape == BEAM {
        let other = head + birth.velocity;
        tail = before_camera(other, head);
        head = before_camera(head, other);
        radius = 0.5 * kind.size.x;
        fade = 1.0;
    }
    let end = select(tail, head, corner.x > 0.0);
    let drawn = visible_radius(end, radius);
    let thinning = radius / drawn;
    let streak = kind.shape >= DOT;
    if kind.shape == PUFF && view.perspective > 0.0 {
        // Close up, each puff fills the picture and a few look like many, so the rest are not paid for.
        let needed = max((0.1 + 0.1 * f32(quality())) * length(head) / radius, 0.3);
        fade *= saturate(5.0 * needed - 2.0 * (random.w + 1.0));
    }
    // A streak's width changes along it, so its fragments divide by their own.
    fade *= select(thinning * thinning * clearance(head, radius), radius, streak);

    let turn = random.y * PI * f32(kind.shape == PUFF || kind.spin != 0.0) + random.z * kind.spin * age;
    var across = view.right * cos(turn) + view.up * sin(turn);
    var down = view.right * sin(turn) - view.up * cos(turn);
    var place = vec4f(corner * 0.5 + 0.5, drawn, 0.0);
    var position = head;
    if streak {
        let sideways = cross(head - tail, to_eye(0.5 * (head + tail)));
        let half_length = 0.5 * length(sideways);
        down = select(down, sideways / (2.0 * half_length), half_length > 1e-3 * radius);
        across = cross(to_eye(end), down);
        place = vec4f(corner * vec2f(half_length + drawn, drawn), drawn, half_length);
        position = end;
        // A spark's light is spread along its streak.
        fade *= select(sqrt(radius / (drawn + half_length)), 1.0, kind.shape == BEAM);
    } else {
        let path = head - tail;
        let reach = dot(across * corner.x + down * corner.y, path) * inverseSqrt(max(dot(path, path), 1e-9));
        position = mix(tail, head, 0.5 + 0.5 * reach);
    }
    if kind.shape == PUFF {
        place = vec4f((place.xy + vec2f(f32((seed >> 30u) & 1u), f32(seed >> 31u))) * 0.5, place.zw);
    }
    position += (across * corner.x + down * corner.y) * drawn;

    let light = light_vapor(head, position, kind.color.rgb);
    let heat = saturate(1.0 - spent / (kind.glow_life * (1.0 + 0.35 * random.z)));
    let to_sun = vec3f(dot(view.to_sun, across), dot(view.to_sun, down), dot(view.to_sun, to_eye(head)));
    let hidden = age < 0.0 || left == 0.0 || (!streak && fade == 0.0);
    return Fragment(
        select(to_clip(position), vec4f(0.0, 0.0, -1.0, 1.0), hidden),
        place,
        vec4f(light.sun, fade),
        vec4f(light.shade, kind.color.a),
        vec4f(kind.glow * light.transmittance, heat),
        vec4f(to_sun, select(f32(kind.shape), -spent, kind.shape == PUFF)),
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let texel = textureSample(picture, picture_sampler, in.place.xy);
    var cover = texel.a;
    var heat = in.glow.w;
    var lit = vapor_sunniness(vec2f(0.0), in.to_sun.xyz, 1.0);
    var tint = vec3f(1.0);
    if in.to_sun.w <= 0.0 {
        // The thin parts go first, so an old puff is wisps and not a faint ball.
        let fray = -in.to_sun.w;
        cover = saturate(cover * (1.0 + 0.25 * fray) - (0.08 + 0.55 * fray) * (1.0 - texel.b));
        cover = cover * cover * (3.0 - 2.0 * cover);
        lit = vapor_sunniness(texel.rg * 2.0 - 1.0, in.to_sun.xyz, cover);
        // The billows' tops cool first, and fire shows longest in the creases.
        heat = saturate(heat * (0.7 + 0.65 * texel.a) - texel.b * (0.45 - 0.15 * heat));
    } else if in.to_sun.w == f32(SPRITE) {
        tint = texel.rgb;
    } else {
        let offset = vec2f(max(abs(in.place.x) - in.place.w, 0.0), in.place.y) / in.place.z;
        let core = saturate(1.0 - dot(offset, offset));
        cover = core * core * core / in.place.z;
    }
    if cover <= 0.0 {
        discard;
    }
    cover *= in.sun.a * gap_to_scene(in.clip, 0.8 * in.place.z);
    return blend_vapor((in.shade.rgb + in.sun.rgb * lit) * tint, cover * in.shade.a, cooled(in.glow.rgb, heat) * tint * cover);
}

// As a glow cools, its weaker colours go first: white to yellow to red.
fn cooled(glow: vec3f, heat: f32) -> vec3f {
    let share = glow / max(max(glow.r, glow.g), max(glow.b, 1e-6));
    let square = heat * heat;
    return glow * square * mix(vec3f(square), vec3f(1.0), saturate(share * 8.0 - 7.0));
}
