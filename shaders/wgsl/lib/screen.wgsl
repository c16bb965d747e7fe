// A point of the picture, for shaders that cover all of it.
struct Pixel {
    @builtin(position) clip: vec4f,
    // From (0, 0) at the top left to (1, 1).
    @location(0) uv: vec2f,
}
