// What every shader knows of the frame. It mirrors frame_constants in draw/renderer.c.
layout(std140) uniform frame {
    mat4 to_screen;
    vec4 eye;
    vec4 to_sun, sun;
    vec4 ambient, land_ambient;
    vec4 fog_color;
    vec4 fog_range;    // End, one over the depth of the fog, and how deep indoors the eye is.
    vec4 carried_lamp; // Position, intensity.
};

vec3 sunlight(vec3 normal) {
    return max(0.0, dot(normal, to_sun.xyz)) * sun.rgb;
}

// 1 where there is no fog.
float clearness(vec3 point) {
    return clamp((fog_range.x - distance(point, eye.xyz)) * fog_range.y, 0.0, 1.0);
}
