#include "view"

// Leaves colours as they are up to a knee, then rolls them off towards white as film does.
fn tone_map(light: vec3f) -> vec3f {
    let knee = 0.7;
    let room = 1.0 - knee;
    let color = light * view.exposure;
    let peak = max(max(color.r, color.g), max(color.b, knee));
    let mapped = 1.0 - room * room / (peak - knee + room);
    let bleach = 1.0 - 1.0 / (0.2 * (peak - mapped) + 1.0);
    return mix(color * (mapped / peak), vec3f(mapped), bleach);
}

// The last step of every fragment in the scene. With no pass to follow, tone mapping is done here.
fn finish(light: vec3f) -> vec3f {
    if has(TONE_MAPPED) {
        return tone_map(light);
    }
    // Keeps an infinity or a NaN from spreading through the bloom.
    return min(max(light, vec3f(0.0)), vec3f(30000.0));
}
