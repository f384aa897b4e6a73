// Portal space: a winding tunnel of light, over the whole screen.
uniform vec4 surface; // Seconds, opacity, the screen's width over its height.

#ifdef VERTEX
out vec2 place;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
    place = corner * vec2(surface.z, 1);
    gl_Position = vec4(corner, 0, 1);
}
#else
in vec2 place;
out vec4 color;

void main() {
    float time = surface.x;
    vec2 bend = 0.3 * vec2(sin(0.9 * time), cos(1.3 * time)) * exp(-1.5 * length(place));
    vec2 p = place - bend;
    float radius = length(p), angle = atan(p.y, p.x);
    float depth = 0.9 / (radius + 0.06) + 3.0 * time;
    float ripple = sin(3.0 * angle - 1.7 * depth + time);
    float bands = 0.5 + 0.5 * sin(5.0 * angle + 2.0 * depth + 1.2 * ripple);
    float streaks = pow(0.5 + 0.5 * sin(11.0 * angle + 3.1 * depth + 2.0 * ripple), 14.0);
    vec3 wall = mix(vec3(0.05, 0.01, 0.18), vec3(0.42, 0.14, 0.85), bands * bands);
    wall += streaks * vec3(0.25, 0.45, 0.7);
    vec3 glow = mix(wall, vec3(1.0, 0.93, 1.0), exp(-14.0 * radius * radius));
    color = vec4(glow, surface.y);
}
#endif
