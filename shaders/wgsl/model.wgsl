#include "material"

@vertex
fn vertex(input: Input) -> Fragment {
    return place(read_vertex(input), input);
}

@fragment
fn fragment(fragment: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shade(surface_at(fragment, front));
}

@vertex
fn shadow_vertex(input: Input) -> @builtin(position) vec4f {
    return place(read_vertex(input), input).clip;
}

@fragment
fn cutout_shadow(fragment: Fragment) {
    if color_at(fragment).a < material.cutoff {
        discard;
    }
}
