// Objects, rooms and the sky, as instances. CUT_OUT adds the alpha test, and SKY is for the sky.
uniform vec4 surface; // Luminosity, alpha, share of outside light, whether fogged.

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_uv;
// An instance is three rows of a matrix, then: first lamp, lamp count, share indoors, whether a
// room. A lamp is its position and falloff, then its colour and intensity.
uniform samplerBuffer table;
uniform int first;
uniform vec2 scroll;
out vec2 uv;
centroid out vec4 light; // And the clearness.

vec3 direct(vec3 to_lamp, float falloff, vec4 lamp, vec3 n) {
    float d = length(to_lamp);
    if (d == 0.0 || d >= 1.5 * falloff)
        return vec3(0);
    return lamp.rgb * lamp.a * max(0.0, dot(n, to_lamp)) / (d * d);
}

// What the game bakes into the walls of a room.
vec3 baked(vec3 to_lamp, float falloff, vec4 lamp, vec3 n) {
    float d = length(to_lamp);
    if (d == 0.0 || d >= 1.3 * falloff)
        return vec3(0);
    float facing = max(0.0, (0.5 * d + dot(n, to_lamp)) / 1.5);
    float spread = d <= 1.0 ? d : d * d * d;
    return lamp.rgb * min(1.0, lamp.a * (1.0 - d / (1.3 * falloff)) * facing / spread);
}

vec3 lamplight(vec4 lighting, vec3 point, vec3 n) {
    vec3 sum = direct(carried_lamp.xyz - point, 10.0, vec4(1, 1, 1, carried_lamp.w), n);
    for (int i = 0; i < int(lighting.y); i++) {
        vec4 place = texelFetch(table, int(lighting.x) + 2 * i);
        vec4 lamp = texelFetch(table, int(lighting.x) + 2 * i + 1);
        vec3 to_lamp = place.xyz - point;
        sum += lighting.w > 0.0 ? baked(to_lamp, place.w, lamp, n)
                                : direct(to_lamp, place.w, lamp, n);
    }
    return sum;
}

void main() {
    int at = first + 4 * gl_InstanceID;
    mat3x4 rows = mat3x4(texelFetch(table, at), texelFetch(table, at + 1),
                         texelFetch(table, at + 2));
    vec4 lighting = texelFetch(table, at + 3);
    vec3 point = vec4(position, 1) * rows;
    // Cofactors, since a part may be scaled unevenly.
    mat3 m = mat3(rows);
    vec3 n = normal * mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    n *= inversesqrt(max(dot(n, n), 1e-30));

    vec3 base = surface.x + surface.z * ambient.rgb;
    vec3 lit = clamp(base + surface.z * sunlight(n), 0.0, 1.0);
    if (lighting.z > 0.0)
        lit = mix(lit, clamp(base + lamplight(lighting, point, n), 0.0, 1.0), lighting.z);
    // The weather does not reach deep indoors.
    light = vec4(lit, surface.w > 0.0 ? mix(clearness(point), 1.0, fog_range.z) : 1.0);
    uv = texture_uv + scroll;
    gl_Position = to_screen * vec4(point, 1);
#ifdef SKY
    gl_Position.z = gl_Position.w;
#endif
}
#else
uniform sampler2D image;
uniform float least_alpha; // Of 255.
in vec2 uv;
centroid in vec4 light;
out vec4 color;

void main() {
    vec4 texel = texture(image, uv);
    color = vec4(mix(fog_color.rgb, texel.rgb * light.rgb, light.a), texel.a * surface.y);
#ifdef CUT_OUT
    if (color.a * 255.0 < least_alpha - 0.5)
        discard;
#endif
}
#endif
