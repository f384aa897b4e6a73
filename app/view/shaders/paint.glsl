// Coloured triangles in the world.
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 paint;
out vec4 tint;

void main() {
    tint = paint;
    gl_Position = to_screen * vec4(position, 1);
}
#else
in vec4 tint;
out vec4 color;

void main() {
    color = tint;
}
#endif
