#include "material"

// The game's own vertex data: how freely each vertex moves.
@group(0) @binding(23) var<storage> freedom: array<f32>;

@vertex
fn flutter(input: Input) -> Fragment {
    var vertex = read_vertex(input);
    let phase = vertex.position.x * 4.0 + vertex.position.z - view.seconds * 5.0;
    let reach = 0.2 * freedom[vertex.index];
    vertex.position.y += reach * sin(phase);
    vertex.normal = vec3f(-4.0, 0.0, -1.0) * reach * cos(phase) + vec3f(0.0, 1.0, 0.0);
    return place(vertex, input);
}

@fragment
fn stripes(fragment: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    var surface = surface_at(fragment, front);
    let stripe = sin((fragment.uv.x + abs(fragment.uv.y - 0.5)) * 18.0);
    surface.color = mix(surface.color, material.parameters[0].rgb, saturate(stripe / fwidth(stripe) + 0.5));
    return shade(surface);
}
