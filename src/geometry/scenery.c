#include "geometry/scenery.h"

#include "geometry/terrain.h"
#include "math/trig.h"

enum {
    SALT_FREQUENCY = 23399,
    SALT_X = 45773,
    SALT_Y = 72719,
    SALT_ROTATION = 63127,
    SALT_SCALE = 32593,
};

typedef struct {
    assets *store;
    const dat_region *region;
    const outdoor_records *records;
    const scenery_visitor *visitor;
    uint64_t building_cells;
    uint32_t x, y; // The vertex being worked on, in the whole world.
} generator;

static acd_status absent_if_damaged(assets *store, uint32_t id, acd_status status,
                                    const acd_error *error) {
    if (status == ACD_ERROR_FORMAT)
        assets_report_damage(store, id, error);
    return status == ACD_ERROR_MEMORY ? status : ACD_OK;
}

acd_status outdoor_records_load(assets *store, uint32_t block_id, arena *memory,
                                outdoor_records *records) {
    const dat_file *file = store->files->cell;
    acd_error error;
    *records = (outdoor_records){.id = block_id};
    acd_status status = dat_load_landblock(file, block_id, memory, &records->land, &error);
    records->has_land = status == ACD_OK;
    records->land.id = block_id | DAT_LANDBLOCK_LOW;
    if (!records->has_land)
        return absent_if_damaged(store, block_id | DAT_LANDBLOCK_LOW, status, &error);
    status = dat_load_landblock_info(file, block_id, memory, &records->info, &error);
    if (status != ACD_OK)
        records->info = (dat_landblock_info){0};
    return absent_if_damaged(store, block_id | DAT_LANDBLOCK_INFO_LOW, status, &error);
}

bool outdoor_position(uint32_t block_id, frame stored, acd_position *position) {
    *position = (acd_position){block_id | 1, stored.origin, stored.rotation};
    return position_rebase(position) && block_of(position->cell) == block_id;
}

static acd_status make_scene(assets *store, uint32_t id, arena *scratch, const void **asset,
                             acd_error *error) {
    dat_scene scene;
    acd_status status = dat_load_scene(store->files->portal, id, scratch, &scene, error);
    if (status != ACD_OK)
        return status;
    scene.objects =
        arena_copy(&store->memory, scene.objects, scene.object_count, sizeof *scene.objects);
    *asset = arena_copy(&store->memory, &scene, 1, sizeof scene);
    return scene.objects && *asset ? ACD_OK : error_no_memory(error);
}

// ACE's constant is not quite 2^-32.
static double fraction(uint32_t hash) {
    return hash * 2.3283064e-10;
}

static double noise(const generator *g, uint32_t index, uint32_t salt) {
    return fraction(1813693831u * g->y - 1109124029u * g->x -
                    (index + salt) * (1360117743u * g->x * g->y + 1888038839u));
}

static float displaced(const generator *g, uint32_t index, uint32_t salt, float base, float range) {
    return range <= 0 ? base : (float)(noise(g, index, salt) * (double)range + (double)base);
}

static vec3 offset_from_vertex(const generator *g, const dat_scene_object *object, uint32_t index) {
    float a = displaced(g, index, SALT_X, object->base.origin.x, object->displace_x);
    float b = displaced(g, index, SALT_Y, object->base.origin.y, object->displace_y);
    double quadrant =
        fraction(1813693831u * g->y - g->x * (1870387557u * g->y + 1109124029u) - 402451965u);
    if (quadrant < 0.5)
        return quadrant < 0.25 ? v3(a, b, 0) : v3(-b, a, 0);
    return quadrant < 0.75 ? v3(-a, -b, 0) : v3(b, -a, 0);
}

// The client keeps the pitch of a tilted base as it turns. ACE tilts every one the same way on the
// map.
static quat turned_base(quat base, float heading, uint32_t reach) {
    axes own = quat_axes(base);
    if (reach == REACH_ACE)
        return quat_turned_to(heading, own.x.z + own.y.z);
    quat upright = quat_turned_to(heading, 0);
    if (own.y.z == 0)
        return upright;
    sin_cos half = trig_sin_cos(trig_asin((double)clamp_float(own.y.z, -1, 1)) / 2);
    return quat_normalize(quat_mul(upright, (quat){(float)half.cos, (float)half.sin, 0, 0}));
}

static quat rotation_of(const generator *g, const dat_scene_object *object, uint32_t index,
                        vec3 ground_normal, uint32_t reach) {
    float heading;
    if (object->align) {
        vec3 uphill = v3(-ground_normal.x, -ground_normal.y, 0);
        heading = v3_normalize(&uphill) ? heading_of_unit(uphill) : 0;
    } else if (object->max_rotation > 0) {
        heading = (float)(noise(g, index, SALT_ROTATION) * (double)object->max_rotation);
    } else {
        return object->base.rotation;
    }
    return turned_base(object->base.rotation, heading, reach);
}

static float scale_of(const generator *g, const dat_scene_object *object, uint32_t index) {
    if (object->min_scale == object->max_scale)
        return object->max_scale;
    double ratio = (double)(object->max_scale / object->min_scale);
    return (float)(trig_pow(ratio, noise(g, index, SALT_SCALE)) * (double)object->min_scale);
}

static bool circle_inside(frame at, vec3 center, float radius) {
    vec3 c = frame_out(at, center);
    return c.x >= radius && c.y >= radius && c.x < BLOCK_SIZE - radius && c.y < BLOCK_SIZE - radius;
}

// By the shape before it is scaled.
static bool inside_landblock(const model *m, frame at) {
    if (m->has_mesh || (m->cylinder_count == 0 && m->sphere_count > 0))
        return circle_inside(at, m->sorting_sphere.center, m->sorting_sphere.radius);
    for (uint32_t i = 0; i < m->cylinder_count; i++)
        if (!circle_inside(at, m->cylinders[i].base, m->cylinders[i].radius))
            return false;
    return true;
}

// Returns the ground's triangle, or NULL if nothing may grow there.
static const plane *find_spot(const generator *g, const dat_scene_object *object, vec3 point,
                              acd_position *at, terrain_cell *ground) {
    if (!outdoor_position(g->records->id, (frame){point, QUAT_IDENTITY}, at))
        return NULL;
    int index = (int)(at->cell & 0xFFFF) - 1;
    *ground = terrain_cell_build(&g->records->land, g->region->heights, index / CELLS_PER_SIDE,
                                 index % CELLS_PER_SIDE);
    if (terrain_is_road(ground, point.x, point.y) || g->building_cells >> index & 1)
        return NULL;
    const plane *triangle = terrain_triangle(ground, at->origin.x, at->origin.y);
    if (!triangle || triangle->normal.z < object->min_slope ||
        triangle->normal.z > object->max_slope)
        return NULL;
    return triangle;
}

static void offer_instance(const generator *g, const instance *grown, uint32_t reach) {
    if (inside_landblock(grown->model, position_frame(&grown->position)) && isfinite(grown->scale))
        g->visitor->visit(g->visitor->user, grown, reach);
}

static acd_status offer_object(const generator *g, const dat_scene_object *object, uint32_t index,
                               vec3 vertex) {
    // Whether it grows at this vertex, and where. One with a weenie is left to the server.
    if (!(noise(g, index, SALT_FREQUENCY) < (double)object->frequency) || object->weenie)
        return ACD_OK;
    vec3 point = v3_add(vertex, offset_from_vertex(g, object, index));
    if (!(point.x >= 0 && point.y >= 0 && point.x < BLOCK_SIZE && point.y < BLOCK_SIZE))
        return ACD_OK;
    const model *shape;
    if (model_get(g->store, object->model, &shape, NULL) == ACD_ERROR_MEMORY)
        return ACD_ERROR_MEMORY;
    // The visitor is asked before the ground is, which costs more.
    const scenery_visitor *visitor = g->visitor;
    float largest = max_float(max_float(object->min_scale, object->max_scale), 1);
    if (!shape || !shape->complete ||
        (visitor->wanted && !visitor->wanted(visitor->user, shape, point, largest)))
        return ACD_OK;
    acd_position at;
    terrain_cell ground;
    const plane *triangle = find_spot(g, object, point, &at, &ground);
    if (!triangle)
        return ACD_OK;
    at.origin.z = terrain_height(triangle, at.origin.x, at.origin.y);
    instance grown = {shape, at, 1, scale_of(g, object, index), shape->has_mesh};
    grown.position.rotation = rotation_of(g, object, index, triangle->normal, REACH_ACE);
    // Only a tilted one stands differently under the two kinds of reach.
    if (quat_is_upright(object->base.rotation)) {
        offer_instance(g, &grown, REACH_BOTH);
        return ACD_OK;
    }
    offer_instance(g, &grown, REACH_ACE);
    grown.position.rotation = rotation_of(g, object, index, triangle->normal, REACH_FULL);
    offer_instance(g, &grown, REACH_FULL);
    return ACD_OK;
}

static uint32_t scene_id_at(const generator *g, uint16_t terrain_word) {
    const dat_region *region = g->region;
    uint32_t type = terrain_word >> 2 & 31, slot = terrain_word >> 11;
    if (type >= region->terrain_type_count || slot >= region->terrain_types[type].scene_type_count)
        return 0;
    uint32_t scene_type = region->terrain_types[type].scene_types[slot];
    if (scene_type >= region->scene_type_count || region->scene_types[scene_type].scene_count == 0)
        return 0;
    const dat_scene_type *choice = &region->scene_types[scene_type];
    uint32_t pick = g->y * (712977289u * g->x + 1813693831u) - 1109124029u * g->x + 2139937281u;
    return choice->scenes[(uint32_t)(choice->scene_count * fraction(pick))];
}

static acd_status offer_vertex(generator *g, int column, int row) {
    g->x = (uint32_t)(block_x(g->records->id) * CELLS_PER_SIDE + column);
    g->y = (uint32_t)(block_y(g->records->id) * CELLS_PER_SIDE + row);
    uint32_t id = scene_id_at(g, g->records->land.terrain[column * 9 + row]);
    const void *asset = NULL;
    if (dat_type_of(id) == DAT_SCENE &&
        assets_get(g->store, id, make_scene, &asset, NULL) == ACD_ERROR_MEMORY)
        return ACD_ERROR_MEMORY;
    const dat_scene *scene = asset;
    vec3 vertex = v3((float)column * CELL_SIZE, (float)row * CELL_SIZE, 0);
    acd_status status = ACD_OK;
    for (uint32_t i = 0; scene && i < scene->object_count && status == ACD_OK; i++)
        status = offer_object(g, &scene->objects[i], i, vertex);
    return status;
}

acd_status scenery_generate(assets *store, const dat_region *region, const outdoor_records *records,
                            const scenery_visitor *visitor) {
    generator g = {.store = store, .region = region, .records = records, .visitor = visitor};
    // Nothing grows in a land cell that has a building.
    for (uint32_t i = 0; i < records->info.building_count; i++) {
        acd_position at;
        if (outdoor_position(records->id, records->info.buildings[i].frame, &at))
            g.building_cells |= 1ull << ((at.cell & 0xFFFF) - 1);
    }
    acd_status status = ACD_OK;
    for (int i = 0; records->has_land && i < DAT_VERTICES && status == ACD_OK; i++)
        status = offer_vertex(&g, i / 9, i % 9);
    return status;
}
