#include "draw/gpu.h"

#include "shaders.h"

enum {
    LARGEST_LAND_SIDE = 1024,
    SMOOTH_SAMPLES = 4,
};

static void attach_stage(GLuint name, GLenum stage, const char *defines, const char *text,
                         acd_error *log) {
    const char *pieces[] = {"#version 330 core\n",
                            stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "", defines,
                            frame_glsl, text};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(pieces), pieces, NULL);
    glCompileShader(shader);
    if (!log->message[0])
        glGetShaderInfoLog(shader, sizeof log->message, NULL, log->message);
    glAttachShader(name, shader);
    glDeleteShader(shader);
}

static acd_status build_program(program *p, const char *defines, const char *text,
                                acd_error *error) {
    acd_error log = {0};
    GLuint name = p->name = glCreateProgram();
    attach_stage(name, GL_VERTEX_SHADER, defines, text, &log);
    attach_stage(name, GL_FRAGMENT_SHADER, defines, text, &log);
    glLinkProgram(name);
    GLint linked;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        if (!log.message[0])
            glGetProgramInfoLog(name, sizeof log.message, NULL, log.message);
        return error_set(error, ACD_ERROR_IO, "the OpenGL driver refused a shader: %s",
                         log.message);
    }
    *p = (program){name,
                   glGetUniformLocation(name, "surface"),
                   glGetUniformLocation(name, "first"),
                   glGetUniformLocation(name, "scroll"),
                   glGetUniformLocation(name, "offset"),
                   glGetUniformLocation(name, "least_alpha")};
    glUseProgram(name);
    glUniform1i(glGetUniformLocation(name, "masks"), UNIT_MASKS);
    glUniform1i(glGetUniformLocation(name, "table"), UNIT_TABLE);
    return ACD_OK;
}

static bool is_software(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "Software");
}

static void make_samplers(gpu *g, bool smooth) {
    glGenSamplers(2, g->samplers);
    for (int repeats = 0; repeats < 2; repeats++) {
        GLuint sampler = g->samplers[repeats];
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                            smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        if (!is_software() && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
            glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    }
}

static void make_buffers(gpu *g) {
    glGenBuffers(1, &g->constants);

    glGenBuffers(1, &g->table);
    glBindBuffer(GL_TEXTURE_BUFFER, g->table);
    glGenTextures(1, &g->table_texture);

    glGenVertexArrays(1, &g->empty_array);
    glGenVertexArrays(1, &g->paint_array);
    glBindVertexArray(g->paint_array);
    glGenBuffers(1, &g->paint_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, g->paint_buffer);
    const int stride = sizeof(paint_vertex);
    glVertexAttribPointer(0, 3, GL_FLOAT, false, stride, NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, true, stride,
                          buffer_offset(offsetof(paint_vertex, color)));
    for (int i = 0; i < 2; i++)
        glEnableVertexAttribArray(i);
}

acd_status gpu_init(gpu *g, bool smooth, acd_error *error) {
    static const struct {
        const char *defines, *text;
    } sources[] = {
        [PROGRAM_MESH] = {"", mesh_glsl},
        [PROGRAM_CUT_OUT] = {"#define CUT_OUT\n", mesh_glsl},
        [PROGRAM_SKY] = {"#define SKY\n", mesh_glsl},
        [PROGRAM_LAND] = {"", land_glsl},
        [PROGRAM_MARKS] = {"", paint_glsl},
        [PROGRAM_TUNNEL] = {"", tunnel_glsl},
    };
    static_assert(COUNT_OF(sources) == PROGRAM_COUNT, "a source for each program");
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        acd_status status =
            build_program(&g->programs[i], sources[i].defines, sources[i].text, error);
        if (status != ACD_OK)
            return status;
    }
    smooth |= !is_software();
    make_samplers(g, smooth);
    make_buffers(g);
    GLint most;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    g->target.samples = smooth && most >= SMOOTH_SAMPLES ? SMOOTH_SAMPLES : 0;
    glGenFramebuffers(2, g->target.frames);
    glGenRenderbuffers(3, g->target.buffers);
    return ACD_OK;
}

// The layers of an array texture have one size, so smaller pictures are stretched. Frees them.
static GLuint upload_layers(picture *layers, uint32_t count, bool masks) {
    uint32_t side = 1;
    for (uint32_t i = 0; i < count; i++)
        while (side < LARGEST_LAND_SIDE && (side < layers[i].width || side < layers[i].height))
            side *= 2;
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D_ARRAY, name);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, masks ? GL_R8 : GL_RGBA8, side, side, count, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    for (uint32_t i = 0; i < count; i++) {
        picture sized = layers[i];
        if (sized.width != side || sized.height != side) {
            sized = picture_resized(&layers[i], side, side);
            free(layers[i].pixels);
        }
        for (uint32_t j = 0; masks && j < side * side; j++)
            sized.pixels[j].r = sized.pixels[j].a;
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, i, side, side, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                        sized.pixels);
        free(sized.pixels);
    }
    if (!masks)
        glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return name;
}

void gpu_load_land(gpu *g, asset_cache *assets, const land_textures *textures) {
    picture layers[MOST_LAND_TEXTURES];
    for (uint32_t i = 0; i < textures->color_count; i++)
        layers[i] = load_picture(assets, textures->colors[i]);
    if (textures->color_count == 0)
        layers[0] = picture_placeholder();
    g->land_colors = upload_layers(layers, max_int(textures->color_count, 1), false);
    for (uint32_t i = 0; i < textures->mask_count; i++)
        layers[i] = i == NO_MASK ? picture_new(1, 1) : load_picture(assets, textures->masks[i]);
    g->land_masks = upload_layers(layers, textures->mask_count, true);
}

void gpu_free(gpu *g) {
    for (int i = 0; i < PROGRAM_COUNT; i++)
        glDeleteProgram(g->programs[i].name);
    glDeleteSamplers(2, g->samplers);
    glDeleteBuffers(3, (GLuint[]){g->constants, g->table, g->paint_buffer});
    glDeleteTextures(3, (GLuint[]){g->table_texture, g->land_colors, g->land_masks});
    glDeleteVertexArrays(2, (GLuint[]){g->paint_array, g->empty_array});
    glDeleteFramebuffers(2, g->target.frames);
    glDeleteRenderbuffers(3, g->target.buffers);
}

void render_target_begin(render_target *c, int width, int height) {
    for (int i = 0; i < 3 && (width != c->width || height != c->height); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, c->buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, i < 2 ? c->samples : 0,
                                         i == 1 ? GL_DEPTH24_STENCIL8 : GL_RGBA8, width, height);
        glBindFramebuffer(GL_FRAMEBUFFER, c->frames[i / 2]);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  i == 1 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, c->buffers[i]);
    }
    c->width = width;
    c->height = height;
    glBindFramebuffer(GL_FRAMEBUFFER, c->frames[0]);
    glViewport(0, 0, width, height);
}

static void copy_frame(const render_target *c, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, c->width, c->height, 0, 0, c->width, c->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

// Samples can only be resolved into a buffer of the same format, which a window's may not be.
static GLuint resolved(const render_target *c) {
    if (c->samples)
        copy_frame(c, c->frames[0], c->frames[1]);
    return c->frames[c->samples ? 1 : 0];
}

void render_target_show(const render_target *c) {
    copy_frame(c, resolved(c), 0);
}

picture render_target_read(const render_target *c) {
    picture upturned = picture_new(c->width, c->height), result = picture_new(c->width, c->height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved(c));
    glReadPixels(0, 0, c->width, c->height, GL_RGBA, GL_UNSIGNED_BYTE, upturned.pixels);
    for (int y = 0; y < c->height; y++)
        memcpy(&result.pixels[y * c->width], &upturned.pixels[(c->height - 1 - y) * c->width],
               c->width * sizeof(pixel));
    free(upturned.pixels);
    return result;
}
