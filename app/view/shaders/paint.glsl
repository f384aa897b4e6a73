// Coloured triangles in the world, or with FLAT on the screen, where the font shapes them.
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 font_uv;
layout(location = 2) in vec4 paint;
out vec2 uv;
out vec4 tint;

void main() {
    uv = font_uv;
    tint = paint;
#ifdef FLAT
    gl_Position = vec4(position, 1);
#else
    gl_Position = to_screen * vec4(position, 1);
#endif
}
#else
uniform sampler2D image;
in vec2 uv;
in vec4 tint;
out vec4 color;

void main() {
    color = tint;
#ifdef FLAT
    color.a *= texture(image, uv).r;
#endif
}
#endif
