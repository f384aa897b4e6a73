// Turns a frame's plan into calls to OpenGL.
#include "draw/renderer.h"

#include <limits.h>

#define DEEP_AMBIENT 0.2f
#define ROCK_AMBIENT 0.7f // From outside a dungeon, no carried lamp reaches its rooms.
#define CARRIED_LAMP_HEIGHT 2.0f
#define CARRIED_LAMP_INTENSITY 2.25f

// As shaders/frame.glsl declares it.
typedef struct {
    float to_screen[16];
    texel eye, to_sun, sun, ambient, land_ambient, fog_color, fog_range, carried_lamp;
} frame_constants;

acd_status renderer_open(acd_world *world, const char *folder, bool smooth, renderer **opened,
                         acd_error *error) {
    renderer *r = NEW(renderer, 1);
    asset_cache_init(&r->assets, &r->files);
    r->sky.assets = &r->assets;
    acd_status status = dat_set_open(&r->files, folder, NULL, NULL, error);
    if (status == ACD_OK)
        status = dat_load_region(r->files.portal, DAT_REGION_ID, &r->memory, &r->region, error);
    if (status == ACD_OK)
        status = gpu_init(&r->gpu, smooth, error);
    if (status == ACD_OK) {
        land_textures_init(&r->land, &r->region);
        gpu_load_land(&r->gpu, &r->assets, &r->land);
        load_sky(&r->sky, &r->region);
        r->plan.swirl = model_set_hold(&r->sky, swirl_mesh(&r->assets));
        model_set_upload(&r->sky, &(long){LONG_MAX});
        r->tiles = streamer_start(&r->assets, world, &r->land);
        if (!r->tiles)
            status = error_set(error, ACD_ERROR_MEMORY, "cannot start the loading thread");
    }
    if (status != ACD_OK)
        renderer_close(r);
    *opened = status == ACD_OK ? r : NULL;
    return status;
}

void renderer_close(renderer *r) {
    if (!r)
        return;
    streamer_stop(r->tiles);
    model_set_free(&r->sky);
    free(r->sky_draws.items);
    plan_free(&r->plan);
    gpu_free(&r->gpu);
    asset_cache_free(&r->assets);
    arena_free(&r->memory);
    dat_set_close(&r->files);
    free(r);
}

// ---- What a frame sends ahead

static texel texel_of(vec3 v, float w) {
    return (texel){v.x, v.y, v.z, w};
}

// Fog is pulled in so that it hides where the terrain ends.
static texel fog_range(const day_light *day, float depth) {
    float edge = LAND_RANGE * BLOCK_SIZE;
    float end = day->foggy ? min_float(day->fog_end, edge) : edge;
    float start = day->foggy ? min_float(day->fog_start, 0.8f * end) : 0.8f * end;
    return (texel){.x = end, .y = 1 / max_float(end - start, 1), .z = depth};
}

static void send_constants(renderer *r, const scene *shown) {
    const day_light *day = &r->day;
    vec3 deep = v3_scale(v3(1, 1, 1), r->plan.is_in_rock ? ROCK_AMBIENT : DEEP_AMBIENT);
    vec3 lamp_at = camera_point(&shown->camera, &shown->lamp_bearer);
    lamp_at.z += CARRIED_LAMP_HEIGHT;
    frame_constants constants = {
        .eye = texel_of(shown->camera.eye, 1),
        .to_sun = texel_of(day->to_sun, 0),
        .sun = texel_of(day->sun, 0),
        .ambient = texel_of(v3_mix(daylight_ambient(day), deep, shown->depth), 0),
        .land_ambient = texel_of(v3_scale(day->ambient, day->level), 0),
        .fog_color = texel_of(day->fog, 1),
        .fog_range = fog_range(day, shown->depth),
        .carried_lamp = texel_of(lamp_at, shown->has_lamp ? CARRIED_LAMP_INTENSITY : 0)};
    camera_matrix(&shown->camera, constants.to_screen);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, r->gpu.constants);
    glBufferData(GL_UNIFORM_BUFFER, sizeof constants, &constants, GL_STREAM_DRAW);
}

static void send_table(renderer *r) {
    glBindBuffer(GL_TEXTURE_BUFFER, r->gpu.table);
    glBufferData(GL_TEXTURE_BUFFER, r->plan.table.count * sizeof(texel), r->plan.table.items,
                 GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + UNIT_TABLE);
    glBindTexture(GL_TEXTURE_BUFFER, r->gpu.table_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, r->gpu.table);
    glActiveTexture(GL_TEXTURE0 + UNIT_MASKS);
    glBindTexture(GL_TEXTURE_2D_ARRAY, r->gpu.land_masks);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
}

static void send_paint(renderer *r, const paint_list *marks) {
    const paint_list *lists[] = {&r->plan.openings, &r->plan.shutters, marks};
    span spans[COUNT_OF(lists)];
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        spans[i] = (span){total, lists[i] ? lists[i]->count : 0};
        total += spans[i].count;
    }
    glBindBuffer(GL_ARRAY_BUFFER, r->gpu.paint_buffer);
    glBufferData(GL_ARRAY_BUFFER, total * sizeof(paint_vertex), NULL, GL_STREAM_DRAW);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (spans[i].count > 0)
            glBufferSubData(GL_ARRAY_BUFFER, spans[i].first * sizeof(paint_vertex),
                            spans[i].count * sizeof(paint_vertex), lists[i]->items);
    r->shutters = spans[1];
    r->marks = spans[2];
}

static void plan_sky(renderer *r, const scene *shown) {
    for (uint32_t i = 0; r->day.weather && i < r->day.weather->object_count; i++) {
        sky_piece piece = daylight_sky_piece(&r->day, i, shown->clock);
        const render_model *object = idmap_get(&r->sky.by_id, piece.model);
        for (uint32_t j = 0; object && j < object->part_count; j++) {
            const render_part *part = &object->parts[j];
            frame at = frame_compose((frame){shown->camera.eye, piece.rotation}, part->rest);
            if (part->levels->mesh)
                APPEND(r->sky_draws,
                       (sky_draw){part->levels->mesh, plan_lone_instance(&r->plan, at, part->scale),
                                  piece});
        }
    }
}

void renderer_plan(renderer *r, const scene *shown) {
    r->day = daylight_at(&r->region, shown->clock);
    r->sky_draws.count = 0;
    if (shown->portal_space < 1) {
        plan_frame(&r->plan, r->tiles, shown);
        plan_sky(r, shown);
    }
}

// ---- Draw calls

static const program *use(renderer *r, program_kind kind) {
    glUseProgram(r->gpu.programs[kind].name);
    return &r->gpu.programs[kind];
}

static void count_draw(renderer *r, size_t vertices) {
    r->counts.draw_calls++;
    r->counts.triangles += vertices / 3;
}

static void set_blend(blend_mode mode, bool writes_depth) {
    static const GLenum factors[][2] = {
        [BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_ALPHA_ADD] = {GL_SRC_ALPHA, GL_ONE},
        [BLEND_INVERSE] = {GL_ONE_MINUS_SRC_ALPHA, GL_SRC_ALPHA},
        [BLEND_INVERSE_ADD] = {GL_ONE_MINUS_SRC_ALPHA, GL_ONE},
        [BLEND_ADD] = {GL_ONE, GL_ONE},
    };
    static_assert(COUNT_OF(factors) == BLEND_ADD + 1, "factors for each blend_mode");
    if (mode == BLEND_NONE)
        glDisable(GL_BLEND);
    else
        glEnable(GL_BLEND);
    glBlendFunc(factors[mode][0], factors[mode][1]);
    glDepthMask(writes_depth);
}

static void draw_batch(renderer *r, const program *p, const run *instances, const mesh_batch *batch,
                       float brightness) {
    const material *m = &batch->material;
    glBindVertexArray(instances->mesh->array);
    glBindTexture(GL_TEXTURE_2D, m->texture->name);
    glBindSampler(UNIT_IMAGE, r->gpu.samplers[batch->repeats]);
    glUniform4f(p->surface, m->luminosity, m->alpha, brightness, m->fogged);
    if (m->cut_out)
        glUniform1f(p->least_alpha, m->texture->least_alpha);
    glUniform1i(p->first, (GLint)instances->first);
    glDrawElementsInstanced(GL_TRIANGLES, batch->count, GL_UNSIGNED_INT,
                            buffer_offset(batch->first * sizeof(uint32_t)), instances->count);
    count_draw(r, (size_t)batch->count * instances->count);
}

static void draw_opaque(renderer *r, span runs) {
    set_blend(BLEND_NONE, true);
    for (int cut_out = 0; cut_out < 2; cut_out++) {
        const program *p = use(r, cut_out ? PROGRAM_CUT_OUT : PROGRAM_MESH);
        // Near to far, so that what is hidden is not shaded.
        for (size_t i = runs.count; i > 0; i--) {
            const run *instances = &r->plan.runs.items[runs.first + i - 1];
            for (size_t j = 0; j < instances->mesh->batches.count; j++) {
                const mesh_batch *batch = &instances->mesh->batches.items[j];
                if (batch->material.blend == BLEND_NONE && batch->material.cut_out == cut_out)
                    draw_batch(r, p, instances, batch, 1);
            }
        }
    }
}

static void draw_blended(renderer *r, span runs) {
    for (size_t i = 0; i < runs.count; i++) {
        const run *instances = &r->plan.runs.items[runs.first + i];
        for (size_t j = 0; instances->mesh->blended && j < instances->mesh->batches.count; j++) {
            const mesh_batch *batch = &instances->mesh->batches.items[j];
            bool cut_out = batch->material.cut_out;
            if (batch->material.blend == BLEND_NONE)
                continue;
            set_blend(batch->material.blend, cut_out);
            draw_batch(r, use(r, cut_out ? PROGRAM_CUT_OUT : PROGRAM_MESH), instances, batch, 1);
        }
    }
}

// Pushed back, so that it loses to floors and openings that are level with it at any distance.
static void draw_land(renderer *r) {
    const program *p = use(r, PROGRAM_LAND);
    glBindTexture(GL_TEXTURE_2D_ARRAY, r->gpu.land_colors);
    glBindSampler(UNIT_IMAGE, r->gpu.samplers[true]);
    glPolygonOffset(1, 6);
    for (size_t i = 0; i < r->plan.lands.count; i++) {
        const land_draw *land = &r->plan.lands.items[i];
        glBindVertexArray(land->array);
        glUniform2f(p->offset, land->offset.x, land->offset.y);
        glDrawArrays(GL_TRIANGLES, 0, LAND_VERTICES);
        count_draw(r, LAND_VERTICES);
    }
    glPolygonOffset(0, 0);
}

// At the far plane, so only where nothing else has been drawn.
static void draw_sky(renderer *r) {
    const program *p = use(r, PROGRAM_SKY);
    glEnable(GL_DEPTH_CLAMP);
    for (size_t i = 0; i < r->sky_draws.count; i++) {
        const sky_draw *part = &r->sky_draws.items[i];
        glUniform2f(p->scroll, part->piece.scroll.u, part->piece.scroll.v);
        for (size_t j = 0; j < part->mesh->batches.count; j++) {
            mesh_batch batch = part->mesh->batches.items[j];
            material *m = &batch.material;
            batch.repeats |= part->piece.scroll.u != 0 || part->piece.scroll.v != 0;
            m->fogged = false;
            if (part->piece.luminosity >= 0)
                m->luminosity = part->piece.luminosity;
            if (part->piece.transparency >= 0)
                m->alpha = 1 - part->piece.transparency;
            if (m->blend == BLEND_NONE && (m->alpha < 1 || m->cut_out))
                m->blend = BLEND_ALPHA;
            set_blend(m->blend, false);
            if (m->alpha > 0)
                draw_batch(r, p, &(run){0, part->mesh, part->instance, 1}, &batch,
                           part->piece.brightness);
        }
    }
    glDisable(GL_DEPTH_CLAMP);
}

static void draw_paint(renderer *r, program_kind kind, span vertices) {
    if (vertices.count == 0)
        return;
    use(r, kind);
    glBindVertexArray(r->gpu.paint_array);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, (GLint)vertices.first, (GLsizei)vertices.count);
    glEnable(GL_CULL_FACE);
    count_draw(r, vertices.count);
}

static void draw_marks(renderer *r) {
    set_blend(BLEND_ALPHA, false);
    glPolygonOffset(-1, -8);
    draw_paint(r, PROGRAM_MARKS, r->marks);
    glPolygonOffset(0, 0);
}

// Into the depth and stencil buffers only. An opening may be larger than the hole in its wall, so
// it is pushed behind that wall; and it is not cut by the near plane as the camera goes through.
static void draw_openings(renderer *r, span vertices, GLenum depth_test) {
    set_blend(BLEND_NONE, true);
    glColorMask(false, false, false, false);
    glEnable(GL_DEPTH_CLAMP);
    glDepthFunc(depth_test);
    glPolygonOffset(0.5f, 3);
    draw_paint(r, PROGRAM_MARKS, vertices);
    glPolygonOffset(0, 0);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_DEPTH_CLAMP);
    glColorMask(true, true, true, true);
}

// The exits go first, so that no room paints over the landscape that is seen through them.
static void draw_rooms(renderer *r, const pass *rooms) {
    draw_openings(r, rooms->exits, GL_LEQUAL);
    draw_opaque(r, rooms->runs);
    draw_blended(r, rooms->runs);
    draw_marks(r);
}

static void draw_look_in(renderer *r, const pass *rooms) {
    // Mark where the entrances show: the rooms are drawn only there.
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    draw_openings(r, rooms->entries, GL_LEQUAL);

    // Whatever was behind the openings, the terrain above all, no longer hides anything.
    glStencilFunc(GL_EQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glDepthRange(1, 1);
    draw_openings(r, rooms->entries, GL_ALWAYS);
    glDepthRange(0, 1);
    draw_rooms(r, rooms);

    // Openings come far to near, so the nearest leaves its depth.
    draw_openings(r, rooms->entries, GL_ALWAYS);
    glDisable(GL_STENCIL_TEST);
    glClear(GL_STENCIL_BUFFER_BIT);
}

static void draw_outdoors(renderer *r, const camera *c) {
    window part = r->plan.outside;
    int left = (int)((part.left + 1) / 2 * (float)c->width) - 1;
    int bottom = (int)((part.bottom + 1) / 2 * (float)c->height) - 1;
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, bottom, (int)((part.right + 1) / 2 * (float)c->width) + 2 - left,
              (int)((part.top + 1) / 2 * (float)c->height) + 2 - bottom);
    glClearColor(r->day.fog.x, r->day.fog.y, r->day.fog.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    draw_opaque(r, r->plan.outdoors.runs);
    draw_land(r);
    draw_sky(r);
    set_blend(BLEND_ALPHA, false);
    draw_paint(r, PROGRAM_MARKS, r->shutters);
    for (size_t i = 0; i < r->plan.look_ins.count; i++)
        draw_look_in(r, &r->plan.look_ins.items[i]);
    draw_blended(r, r->plan.outdoors.runs);
    draw_marks(r);
    glDisable(GL_SCISSOR_TEST);
}

static void draw_world(renderer *r, const camera *c) {
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(true);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (!window_is_empty(r->plan.outside))
        draw_outdoors(r, c);
    if (r->plan.is_indoors) {
        glDepthMask(true);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_rooms(r, &r->plan.indoors);
    }
}

static void draw_portal_space(renderer *r, const scene *shown) {
    glUniform4f(use(r, PROGRAM_TUNNEL)->surface, (float)fmod(shown->seconds, 600),
                shown->portal_space, (float)shown->camera.width / (float)shown->camera.height, 0);
    glBindVertexArray(r->gpu.empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    count_draw(r, 3);
}

void renderer_draw(renderer *r, const scene *shown) {
    r->counts = (frame_counts){.rooms = r->plan.room_count};
    render_target_begin(&r->gpu.target, shown->camera.width, shown->camera.height);
    send_constants(r, shown);
    send_table(r);
    send_paint(r, shown->marks);
    if (shown->portal_space < 1)
        draw_world(r, &shown->camera);
    glDisable(GL_DEPTH_TEST);
    set_blend(BLEND_ALPHA, false);
    if (shown->portal_space > 0)
        draw_portal_space(r, shown);
}
