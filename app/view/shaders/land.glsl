// Terrain. A layer is four bytes: colour texture, mask, turns and tiling.
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 cell_uv;
layout(location = 3) in uvec3 lower_layers;
layout(location = 4) in uvec3 upper_layers;
uniform vec2 offset;
out vec2 uv;
out vec4 light; // And the clearness.
flat out uvec3 lower, upper;

void main() {
    // A centimetre down, so that porches and floors at ground level do not flicker.
    vec3 point = position + vec3(offset, -0.01);
    light = vec4(min(land_ambient.rgb + sunlight(normalize(normal)), 1.0), clearness(point));
    uv = cell_uv;
    lower = lower_layers;
    upper = upper_layers;
    gl_Position = to_screen * vec4(point, 1);
}
#else
uniform sampler2DArray image, masks;
in vec2 uv;
in vec4 light;
flat in uvec3 lower, upper;
out vec4 color;

void main() {
    uvec3 now = lower, later = upper;
    vec3 ground = vec3(0);
    // All pixels of a triangle loop alike, so mipmaps can be chosen in here.
    do {
        vec2 turned = (now.x & 0x10000u) != 0u ? vec2(1.0 - uv.y, uv.x) : uv;
        turned = (now.x & 0x20000u) != 0u ? 1.0 - turned : turned;
        float keep = textureLod(masks, vec3(turned, now.x >> 8 & 255u), 0.0).r;
        vec3 layer = texture(image, vec3(uv * float(now.x >> 24), now.x & 255u)).rgb;
        ground = mix(layer, ground, keep);
        now = uvec3(now.yz, later.x);
        later = uvec3(later.yz, 0);
    } while (now.x != 0u);
    color = vec4(mix(fog_color.rgb, ground * light.rgb, light.a), 1);
}
#endif
