// The surface of the sea and of lakes. The bed under shallow water is already tinted in the ground's tiles.
#include "lighting"
#include "tone_map"

struct Water {
    // From the camera to the mesh's origin, on the surface.
    origin: vec3f,
    // 1 for the sea, and less for calmer water.
    swell: f32,
    color: vec3f,
    // The depth from which the bed is hidden.
    opaque_depth: f32,
    // The camera's X and Z, less a whole number of every period of the waves.
    wave_origin: vec2f,
}

var<immediate> water: Water;

// The slopes of waves, how rough the wind makes them, and foam.
@group(0) @binding(20) var waves: texture_2d<f32>;
@group(0) @binding(21) var repeating: sampler;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) transmittance: vec3f,
    @location(2) haze: vec3f,
}

@vertex
fn vertex(@location(0) place: vec2f) -> Fragment {
    let position = water.origin + vec3f(place.x, 0.0, place.y);
    let air = haze(position);
    return Fragment(to_clip(position), position, air.transmittance, air.light);
}

// `repeats` is how often the pattern fits in 4096 m.
fn waves_at(place: vec2f, repeats: f32, drift: vec2f) -> vec4f {
    return textureSample(waves, repeating, place * (repeats / 4096.0) + fract(drift * view.seconds)) * 2.0 - 1.0;
}

// How much of the sky the land hides along a reflected ray, and in `y` how far off that land is.
fn hidden_by_land(position: vec3f, ray: vec3f) -> vec2f {
    var hidden = vec2f(0.0);
    var distance = 2600.0;
    for (var step = 0; step < 5; step++) {
        let at = position + ray * distance;
        let share = saturate((shade_at(at).ground - at.y) / (0.03 * distance));
        hidden = mix(hidden, vec2f(1.0, distance), share);
        distance *= 0.45;
    }
    return hidden;
}

@fragment
fn fragment(fragment: Fragment) -> @location(0) vec4f {
    let position = fragment.position;
    let place = position.xz + water.wave_origin;
    let inverse_distance = inverseSqrt(dot(position, position));
    let eye = -position * inverse_distance;

    let chop = waves_at(place, 61.0, vec2f(0.021, 0.008));
    let long = waves_at(place.yx, 7.0, vec2f(0.002, -0.006));
    var slope = chop.xy + 0.55 * long.yx;
    var wind = 1.0 + 0.35 * long.z;
    if quality() > 0u {
        slope += 0.8 * waves_at(place.yx, 311.0, vec2f(-0.03, 0.05)).yx;
        wind += 0.6 * waves_at(place, 1.0, vec2f(0.0)).z;
    }
    slope *= 0.3 * water.swell * wind;
    // Waves too small to see still lean their visible faces towards the eye, and spread the sun's glint.
    let unresolved = saturate(0.0012 / inverse_distance) * water.swell * wind;
    let normal = normalize(vec3f(slope.x, 1.0, slope.y) + eye * (0.02 + 0.09 * unresolved));
    let facing = saturate(dot(normal, eye));
    let fresnel = 0.02 + 0.98 * fifth_power(1.0 - facing);

    let shade = shade_at(position);
    let depth = position.y - shade.ground;
    let sun = open_sunlight(position.y) * sun_share(shade, position.y);
    let ambient = ambient_light(vec3f(0.0, 1.0, 0.0));
    let daylight = sun * saturate(view.to_sun.y) + ambient;

    var ray = 2.0 * facing * normal - eye;
    ray.y = abs(ray.y);
    var mirrored = sky_color(ray);
    if quality() > 1u {
        let hidden = hidden_by_land(position, ray);
        mirrored = mix(mirrored, daylight * vec3f(0.028, 0.045, 0.022) + mirrored * hidden.y * 5e-5, hidden.x);
    }
    let between = normalize(view.to_sun + eye);
    let aligned = dot(normal, between);
    let spread = 0.002 + 0.022 * unresolved;
    let lobe = 1.0 + (1.0 - aligned * aligned) / (3.0 * spread);
    let glint = (0.02 + 0.98 * fifth_power(1.0 - dot(between, eye))) / (spread * lobe * lobe * lobe * lobe * (4.0 * facing + 0.6));

    // Breakers roll up the shallows.
    let surge = abs(fract(depth * 0.45 + view.seconds * 0.11 + 0.6 * long.z) - 0.5);
    let foam = saturate((chop.w + 0.55 - 2.2 * surge - 0.22 * depth) * 2.5) * saturate(water.swell * 2.0 - 1.0) * 0.7;

    let reflectance = fresnel * saturate(0.5 + 0.5 * depth);
    let opacity = (1.0 - reflectance) * smoothstep(0.45, 0.9, depth / water.opaque_depth);
    let light = mix(mirrored * reflectance + sun * glint + water.color * daylight * opacity, daylight * 0.55, foam);
    let alpha = mix(reflectance + opacity, 1.0, foam);
    return vec4f(finish(light * fragment.transmittance + fragment.haze * alpha), alpha);
}
