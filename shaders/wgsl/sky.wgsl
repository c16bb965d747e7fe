#include "atmosphere"
#include "screen"
#include "tone_map"

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    let direction = normalize(view_ray(pixel.uv));
    return vec4f(finish(sky_color(direction) + sun_disc(direction)), 1.0);
}
