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

// The land that a reflected ray meets, in rough colours, or else the sky.
fn mirrored_land(position: vec3f, ray: vec3f, sky: vec3f, ambient: vec3f) -> vec3f {
    var seen = sky;
    var distance = 4200.0;
    for (var step = 0; step < 6; step++) {
        let at = position + ray * distance;
        let shade = shade_at(at);
        let color = mix(vec3f(0.03, 0.05, 0.022), vec3f(0.1), saturate((at.y - position.y) / 900.0));
        let light = color * (0.6 * open_sunlight(at.y) * sun_share(shade, shade.ground) + 0.7 * ambient);
        seen = mix(seen, light + sky * distance * 2.5e-5, saturate((shade.ground - at.y) / (0.03 * distance)));
        distance *= 0.5;
    }
    return seen;
}

@fragment
fn fragment(fragment: Fragment) -> @location(0) vec4f {
    let position = fragment.position;
    let place = position.xz + water.wave_origin;
    let inverse_distance = inverseSqrt(dot(position, position));
    let eye = -position * inverse_distance;

    var gusts = 0.0;
    var slope = vec2f(0.0);
    if quality() > 0u {
        gusts = waves_at(place, 1.0, vec2f(0.0)).z;
        slope = 0.8 * waves_at(place.yx, 311.0, vec2f(-0.03, 0.05)).yx;
    }
    // Each pattern is bent by the next larger, so that its repeats do not line up when seen from high above.
    let long = waves_at(place.yx + gusts * vec2f(130.0, -90.0), 7.0, vec2f(0.002, -0.006));
    let chop = waves_at(place + (long.z + 5.0 * gusts) * vec2f(8.0, 6.0), 61.0, vec2f(0.021, 0.008));
    let wind = 1.0 + 0.35 * long.z + 0.6 * gusts;
    slope += chop.xy + 0.55 * long.yx;
    slope *= 0.3 * water.swell * wind;
    // Waves too small to see still lean their visible faces towards the eye, and spread the sun's glint.
    let unresolved = saturate(0.0012 / inverse_distance) * water.swell * wind;
    let normal = normalize(vec3f(slope.x, 1.0, slope.y) + eye * (0.02 * water.swell + 0.09 * unresolved));
    let facing = saturate(dot(normal, eye));
    let fresnel = 0.02 + 0.98 * fifth_power(1.0 - facing);

    let shade = shade_at(position);
    let depth = position.y - shade.ground;
    let sun = open_sunlight(position.y) * sun_share(shade, position.y);
    let ambient = ambient_light(vec3f(0.0, 1.0, 0.0));
    let daylight = sun * saturate(view.to_sun.y) + ambient;

    var ray = 2.0 * facing * normal - eye;
    ray.y = abs(ray.y);
    var mirrored = select(mirrored_sky(ray, 0.1), sky_color(ray), has(ATMOSPHERE));
    if quality() > 1u {
        mirrored = mirrored_land(position, ray, mirrored, ambient);
    }
    let between = normalize(view.to_sun + eye);
    let aligned = dot(normal, between);
    let spread = 0.002 + 0.04 * unresolved;
    let lobe = 1.0 + (1.0 - aligned * aligned) / (3.0 * spread);
    let glint = (0.02 + 0.98 * fifth_power(1.0 - dot(between, eye))) / (spread * lobe * lobe * lobe * lobe * (10.0 * facing + 4.0));

    // Breakers roll up the shallows.
    let surge = abs(fract(depth * 0.45 + view.seconds * 0.11 + 0.6 * long.z) - 0.5);
    // Lakes have none, and far away they would be thinner than a pixel.
    let surf = saturate(water.swell * 2.0 - 1.0) * saturate(1800.0 * inverse_distance - 0.3);
    let foam = saturate((chop.w + 0.55 - 2.2 * surge - 0.22 * depth) * 2.5) * surf * 0.7;

    let reflectance = fresnel * saturate(0.5 + 0.5 * depth);
    let opacity = (1.0 - reflectance) * smoothstep(0.45, 0.9, depth / water.opaque_depth);
    let light = mix(mirrored * reflectance + sun * glint + water.color * daylight * opacity, daylight * 0.55, foam);
    let alpha = mix(reflectance + opacity, 1.0, foam);
    return vec4f(finish(light * fragment.transmittance + fragment.haze * alpha), alpha);
}
