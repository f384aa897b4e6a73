#include "guide/map_view.h"

#include <epoxy/gl.h>

// Metres across.
#define OUTDOOR_SPAN 160.0f
#define INDOOR_SPAN 90.0f
#define LEAST_SPAN 15.0f
#define LARGEST_SPAN 1000.0f
#define LEAST_WORLD_SPAN 400.0f
#define WORLD_SPAN (255 * BLOCK_SIZE)
#define PORTAL_SPAN 12000.0f // Of the world's picture. In a wider one, portals would hide the land.

#define MARGIN 0.25f // Of the canvas, on each side.
#define LARGEST_MARGIN 256

// ---- On the thread

static void keep_mark(void *user, const acd_map_mark *mark) {
    loaded_map *loaded = user;
    if (mark->kind != ACD_MARK_THING && mark->kind != ACD_MARK_PLACE)
        APPEND(loaded->marks, *mark);
}

static int compare_marks(const void *first, const void *second) {
    const acd_map_mark *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

// A dungeon by itself, and open country with the landblocks round it.
static acd_status make_local_map(acd_world *world, const acd_position *here, acd_map **map,
                                 acd_error *error) {
    if (id_is_room(here->cell)) {
        acd_status status = acd_map_create(world, &here->cell, 1, NULL, map, error);
        if (status != ACD_OK)
            return status;
        const acd_map_floor *floor =
            acd_map_get_floor(*map, (size_t)acd_map_find_floor(*map, here));
        if (floor && floor->dungeon)
            return ACD_OK;
        acd_map_free(*map);
    }
    uint32_t landblocks[9];
    size_t count = 0;
    for (int x = block_x(here->cell) - 1; x <= block_x(here->cell) + 1; x++)
        for (int y = block_y(here->cell) - 1; y <= block_y(here->cell) + 1; y++)
            if (block_on_map(x, y) && acd_world_has_landblock(world, block_at(x, y)))
                landblocks[count++] = block_at(x, y);
    return acd_map_create(world, landblocks, count, NULL, map, error);
}

static acd_status make_map(map_view *view, const map_order *order, acd_error *error) {
    loaded_map *made = &view->made;
    *made = (loaded_map){.landblock = block_of(order->here.cell)};
    view->has_made = true;
    acd_status status =
        order->is_world ? acd_map_create_world(view->world, view->scene, NULL, &made->map, error)
                        : make_local_map(view->world, &order->here, &made->map, error);
    if (status == ACD_OK && view->scene)
        status = acd_map_list_marks(made->map, view->scene, keep_mark, made, error);
    if (made->marks.count > 1)
        qsort(made->marks.items, made->marks.count, sizeof *made->marks.items, compare_marks);
    return status;
}

static bool is_in_picture(const map_picture *p, const acd_map *map, const acd_map_mark *mark) {
    const map_order *order = &p->order;
    acd_pixel at = acd_map_pixel(&p->viewport, &mark->position);
    bool is_crowded = order->is_world && (float)order->width / order->scale > PORTAL_SPAN;
    return at.x >= 0 && at.y >= 0 && at.x < (float)order->width && at.y < (float)order->height &&
           (!mark->hidden || order->shows_hidden) && (!is_crowded || mark->kind == ACD_MARK_TOWN) &&
           acd_map_find_floor(map, &mark->position) == p->viewport.floor;
}

static void draw_links(const map_picture *p, const acd_scene *objects, const acd_map_mark *mark) {
    const acd_scene_entry *entry = mark->id ? acd_scene_get_entry(objects, mark->id - 1) : NULL;
    float zoom = p->order.symbol_zoom;
    acd_pen pen = {acd_mark_get_look(mark->kind)->color, 1.5f * zoom, 7 * zoom};
    for (uint32_t i = 0; entry && !p->order.is_world && i < entry->activates_count; i++) {
        const acd_scene_entry *worked = acd_scene_get_entry(objects, entry->activates[i] - 1);
        acd_draw_line(&p->viewport.picture, acd_map_pixel(&p->viewport, &mark->position),
                      acd_map_pixel(&p->viewport, &worked->position), &pen);
    }
}

static void draw_marks(map_picture *p, const loaded_map *loaded, const acd_scene *objects) {
    for (size_t i = 0; i < loaded->marks.count; i++) {
        const acd_map_mark *mark = &loaded->marks.items[i];
        if (!is_in_picture(p, loaded->map, mark))
            continue;
        APPEND(p->marks, *mark);
        acd_map_draw_cover(&p->viewport, mark);
        draw_links(p, objects, mark);
    }
    for (size_t i = 0; i < p->marks.count; i++) {
        const acd_map_mark *mark = &p->marks.items[i];
        acd_draw_symbol(&p->viewport.picture, acd_map_pixel(&p->viewport, &mark->position), mark,
                        p->order.symbol_zoom);
    }
}

static bool fits_order(const loaded_map *loaded, const map_order *order) {
    return loaded->map && (order->is_world || loaded->landblock == block_of(order->here.cell));
}

static int32_t floor_of(const acd_map *map, const map_order *order) {
    return order->is_world ? 0 : acd_map_find_floor(map, &order->here);
}

static void draw(void *user) {
    map_view *view = user;
    map_picture *p = &view->coming;
    const map_order *order = &p->order;
    const loaded_map *loaded = &view->maps[order->is_world];
    if (!fits_order(loaded, order)) {
        if (make_map(view, order, &p->error) != ACD_OK)
            return;
        loaded = &view->made;
    }
    p->viewport =
        (acd_map_viewport){{NEW(uint8_t, 3 * (size_t)order->width * (size_t)order->height),
                            order->width, order->height},
                           order->corner,
                           order->scale,
                           floor_of(loaded->map, order)};
    if (p->viewport.floor < 0)
        error_set(&p->error, ACD_ERROR_NOT_FOUND, "there is no floor here");
    else
        p->is_drawn = acd_map_draw(loaded->map, &p->viewport, &p->error) == ACD_OK;
    if (p->is_drawn)
        draw_marks(p, loaded, view->scene);
}

// ---- What is in view

acd_map_viewport map_view_fit(const map_view *view, const acd_position *here, int width,
                              int height) {
    acd_position center = *here;
    float across = (float)min_int(width, height), span = OUTDOOR_SPAN;
    const acd_map *shown = map_view_shown(view), *world = view->maps[true].map;
    const acd_map_floor *floor =
        shown ? acd_map_get_floor(shown, (size_t)view->shown.viewport.floor) : NULL;
    if (view->shows_world) {
        box land = {.max = {WORLD_SPAN, WORLD_SPAN, 0}};
        if (world)
            land = (box){acd_map_get_floor(world, 0)->min, acd_map_get_floor(world, 0)->max};
        center = (acd_position){1, v3_mix(land.min, land.max, 0.5f)};
        span = max_float(land.max.x - land.min.x, land.max.y - land.min.y);
    } else if (floor && !floor->ground) {
        span = INDOOR_SPAN;
    }
    if (view->is_panned)
        center = view->center;
    if (view->spans[view->shows_world] > 0)
        span = view->spans[view->shows_world];
    float scale = across / span;
    center.origin = v3_add(center.origin, v3_div(v3((float)-width, (float)height, 0), 2 * scale));
    return (acd_map_viewport){{NULL, width, height}, center, scale, view->shown.viewport.floor};
}

static acd_position position_at(const acd_map_viewport *canvas, float x, float y) {
    acd_position at = canvas->corner;
    at.origin = v3_along(at.origin, v3(x, -y, 0), 1 / canvas->scale);
    return at;
}

void map_view_pan(map_view *view, const acd_map_viewport *canvas, acd_pixel by) {
    view->center = position_at(canvas, (float)canvas->picture.width / 2 - by.x,
                               (float)canvas->picture.height / 2 - by.y);
    view->is_panned = true;
}

// A map that follows the player goes on doing so. Otherwise what is under the pointer stays there.
void map_view_zoom(map_view *view, const acd_map_viewport *canvas, acd_pixel at, float notches) {
    float width = (float)canvas->picture.width, height = (float)canvas->picture.height;
    float before = min_float(width, height) / canvas->scale, span = before * powf(1.4f, -notches);
    span = view->shows_world ? clamp_float(span, LEAST_WORLD_SPAN, 1.1f * WORLD_SPAN)
                             : clamp_float(span, LEAST_SPAN, LARGEST_SPAN);
    view->spans[view->shows_world] = span;
    float share = 1 - span / before;
    if (view->is_panned || view->shows_world)
        map_view_pan(view, canvas,
                     (acd_pixel){share * (width / 2 - at.x), share * (height / 2 - at.y)});
}

void map_view_recenter(map_view *view) {
    view->is_panned = false;
    view->spans[true] = 0;
}

const acd_map *map_view_shown(const map_view *view) {
    bool is_shown = view->shown.is_drawn && view->shown.order.is_world == view->shows_world;
    return is_shown ? view->maps[view->shows_world].map : NULL;
}

// ---- Pictures coming and going

static void free_loaded(loaded_map *loaded) {
    acd_map_free(loaded->map);
    free(loaded->marks.items);
    *loaded = (loaded_map){0};
}

static void upload(map_view *view, const acd_picture *picture) {
    if (!view->texture)
        glGenTextures(1, &view->texture);
    glBindTexture(GL_TEXTURE_2D, view->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, picture->width, picture->height, 0, GL_RGB,
                 GL_UNSIGNED_BYTE, picture->pixels);
}

static void take_picture(map_view *view) {
    if (!job_take(&view->job))
        return;
    if (view->has_made) {
        loaded_map *loaded = &view->maps[view->coming.order.is_world];
        free_loaded(loaded);
        *loaded = view->made;
        view->has_made = false;
    }
    free(view->shown.marks.items);
    view->shown = view->coming;
    view->is_current = true;
    if (view->shown.is_drawn)
        upload(view, &view->shown.viewport.picture);
    free(view->shown.viewport.picture.pixels);
    view->shown.viewport.picture.pixels = NULL;
}

static bool covers(const map_view *view, const acd_map_viewport *canvas, const map_order *wanted) {
    const map_picture *p = &view->shown;
    if (!view->is_current || p->order.is_world != wanted->is_world)
        return false;
    // One that failed is not tried again in the same cell.
    if (!p->is_drawn)
        return p->order.here.cell == wanted->here.cell;
    const loaded_map *loaded = &view->maps[wanted->is_world];
    acd_pixel corner = acd_map_pixel(&p->viewport, &canvas->corner);
    float slack = (float)(p->order.width - canvas->picture.width) / 8;
    return fits_order(loaded, wanted) && floor_of(loaded->map, wanted) == p->viewport.floor &&
           p->order.scale == wanted->scale && p->order.symbol_zoom == wanted->symbol_zoom &&
           p->order.shows_hidden == wanted->shows_hidden && corner.x >= slack &&
           corner.y >= slack &&
           corner.x + (float)canvas->picture.width + slack <= (float)p->order.width &&
           corner.y + (float)canvas->picture.height + slack <= (float)p->order.height;
}

void map_view_update(map_view *view, acd_world *world, const acd_scene *objects,
                     const acd_map_viewport *canvas, map_order wanted) {
    take_picture(view);
    int longer = max_int(canvas->picture.width, canvas->picture.height);
    int margin = min_int((int)(MARGIN * (float)longer) + 4, LARGEST_MARGIN);
    wanted.is_world = view->shows_world;
    wanted.corner = position_at(canvas, (float)-margin, (float)-margin);
    wanted.scale = canvas->scale;
    wanted.width = (canvas->picture.width + 2 * margin + 3) / 4 * 4; // As OpenGL aligns rows.
    wanted.height = canvas->picture.height + 2 * margin;
    if (view->job.is_started || !wanted.here.cell || covers(view, canvas, &wanted))
        return;
    view->world = world;
    view->scene = objects;
    view->coming = (map_picture){wanted};
    job_start(&view->job, draw, view);
}

void map_view_forget(map_view *view) {
    job_wait(&view->job);
    take_picture(view);
    free_loaded(&view->maps[false]);
    free_loaded(&view->maps[true]);
    free(view->shown.marks.items);
    view->shown = (map_picture){0};
    view->is_current = false;
}

void map_view_free(map_view *view) {
    map_view_forget(view);
    if (view->texture)
        glDeleteTextures(1, &view->texture);
}
