// The sky, and what the air does to the light of the sun and of all that is seen through it.
#include "view"

// What is seen is `light + transmittance * surface`.
struct Haze {
    transmittance: vec3f,
    light: vec3f,
}

fn sky_color(direction: vec3f) -> vec3f {
    let height = 1.0 - saturate(direction.y);
    let blue = mix(vec3f(0.13, 0.29, 0.68), vec3f(0.62, 0.72, 0.85), height * height * height * height);
    let toward = saturate(dot(direction, view.to_sun));
    return blue * smoothstep(-0.15, 0.2, view.to_sun.y) + view.sunlight * 0.15 * pow(toward, 16.0);
}

fn sun_disc(direction: vec3f) -> vec3f {
    return view.sunlight * 40.0 * smoothstep(0.99993, 0.99997, dot(direction, view.to_sun));
}

fn haze(position: vec3f) -> Haze {
    if !has(ATMOSPHERE) {
        return Haze(vec3f(1.0), vec3f(0.0));
    }
    let distance = length(position);
    let transmittance = exp(-distance * vec3f(1.6e-5, 2.1e-5, 3.0e-5));
    return Haze(transmittance, sky_color(position / distance) * (1.0 - transmittance));
}

// The sunlight that reaches a place, before objects cast their shadows.
fn sunlight_at(position: vec3f) -> vec3f {
    return view.sunlight;
}

// What a white surface that faces that way gives back from the sky and the ground.
fn ambient_light(direction: vec3f) -> vec3f {
    let change = mat3x3f(view.ambient[1].rgb, view.ambient[2].rgb, view.ambient[3].rgb) * direction;
    return max(view.ambient[0].rgb + change, vec3f(0.0));
}
