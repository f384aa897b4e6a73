#include "cli/chart.h"

#include <math.h>
#include <string.h>

#define STOREY 2.0f // Rooms whose floors are within this height share a panel.
#define MARGIN 3.0f

enum {
    MOST_PANELS_A_SHEET = 16,
    SHEET_SPAN = 8, // Landblocks.
};

static const extent NOWHERE = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

bool chart_grow(chart *c, void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return true;
    void *old, *grown;
    memcpy(&old, items, sizeof old);
    c->out_of_memory |= !(grown = realloc(old, (count * 2 + 16) * item_size));
    if (grown) {
        memcpy(items, &grown, sizeof grown);
        *capacity = count * 2 + 16;
    }
    return grown;
}

static void include(extent *e, acd_vec3 p) {
    e->min = (acd_vec3){fminf(e->min.x, p.x), fminf(e->min.y, p.y), fminf(e->min.z, p.z)};
    e->max = (acd_vec3){fmaxf(e->max.x, p.x), fmaxf(e->max.y, p.y), fmaxf(e->max.z, p.z)};
}

static bool is_room(uint32_t cell) {
    return (cell & 0xFFFF) >= 0x100;
}

acd_vec3 chart_point(const chart *c, int sheet, const acd_position *position) {
    return acd_position_offset(&(acd_position){.cell = c->sheets.items[sheet].base}, position);
}

// A room's own faces come before its objects.
static void take_face(void *user, const acd_face *face) {
    chart *c = user;
    for (uint32_t i = 0; i < face->corner_count; i++)
        if (!(fabsf(face->corners[i].x) + fabsf(face->corners[i].y) + fabsf(face->corners[i].z) <
              1e5f))
            return;
    bool is_new = c->rooms.count == 0 || c->rooms.items[c->rooms.count - 1].id != face->cell;
    if (is_room(face->cell) && is_new && face->surface != ACD_SURFACE_ROOM)
        return;
    if (is_room(face->cell) && is_new)
        APPEND(c, rooms, (chart_room){face->cell, .bounds = NOWHERE});
    APPEND(c, faces,
           (chart_face){*face, c->corners.count,
                        .room = is_room(face->cell) ? c->rooms.count - 1 : SIZE_MAX});
    for (uint32_t i = 0; i < face->corner_count; i++)
        APPEND(c, corners, face->corners[i]);
}

static void note_way_out(void *found, const acd_cell_portal *portal) {
    *(bool *)found |= portal->target == 0;
}

static bool opens_outdoors(const chart *c, size_t first_room) {
    bool found = false;
    for (size_t i = first_room; i < c->rooms.count && !found; i++)
        acd_list_cell_portals(c->view, c->rooms.items[i].id, note_way_out, &found, NULL);
    return found;
}

// As that of a dungeon's landblock is.
static bool is_land_blank(const chart *c, size_t first_face) {
    for (size_t i = first_face; i < c->faces.count; i++) {
        const acd_face *face = &c->faces.items[i].face;
        if (face->surface == ACD_SURFACE_BUILDING ||
            (face->surface == ACD_SURFACE_TERRAIN && face->walkable && face->normal.z < 0.9999f))
            return false;
    }
    return true;
}

static int sheet_for(chart *c, uint32_t landblock, bool outdoors) {
    for (size_t i = 0; outdoors && i < c->sheets.count; i++) {
        acd_vec3 apart = chart_point(c, (int)i, &(acd_position){.cell = landblock});
        if (c->sheets.items[i].outdoors &&
            fmaxf(fabsf(apart.x), fabsf(apart.y)) < 192.0f * SHEET_SPAN) {
            c->sheets.items[i].landblocks++;
            return (int)i;
        }
    }
    APPEND(c, sheets, (chart_sheet){landblock, outdoors, 1});
    return (int)c->sheets.count - 1;
}

static void set_level(const chart *c, chart_room *room) {
    const chart_sheet *sheet = &c->sheets.items[room->sheet];
    acd_position middle = {sheet->base | 1,
                           .origin = {(room->bounds.min.x + room->bounds.max.x) / 2,
                                      (room->bounds.min.y + room->bounds.max.y) / 2, 0}};
    float ground = 0;
    if (sheet->outdoors)
        acd_find_terrain(c->view, &middle, &ground, NULL, NULL);
    room->level = room->bounds.min.z - ground;
}

acd_status chart_add_landblock(chart *c, acd_world *world, uint32_t landblock, acd_error *error) {
    size_t first_face = c->faces.count, first_room = c->rooms.count;
    acd_status status = acd_list_faces(world, landblock, take_face, c, error);
    if (status != ACD_OK || c->out_of_memory)
        return status;
    bool dungeon = c->rooms.count > first_room && !opens_outdoors(c, first_room);
    int land = dungeon && is_land_blank(c, first_face) ? -1 : sheet_for(c, landblock, true);
    int indoors = dungeon ? sheet_for(c, landblock, false) : land;
    for (size_t i = first_face; i < c->faces.count && !c->out_of_memory; i++) {
        chart_face *f = &c->faces.items[i];
        f->sheet = f->room == SIZE_MAX ? land : indoors;
        for (size_t k = 0; f->sheet >= 0 && k < f->face.corner_count; k++) {
            acd_vec3 *corner = &c->corners.items[f->first_corner + k];
            *corner = chart_point(c, f->sheet, &(acd_position){landblock, .origin = *corner});
            if (f->face.surface == ACD_SURFACE_ROOM)
                include(&c->rooms.items[f->room].bounds, *corner);
        }
    }
    for (size_t i = first_room; i < c->rooms.count && !c->out_of_memory; i++) {
        c->rooms.items[i].sheet = indoors;
        set_level(c, &c->rooms.items[i]);
    }
    return ACD_OK;
}

// ---- Floors

static void fill_panel(chart *c, chart_panel panel, float above, float up_to) {
    panel.lowest = INFINITY;
    panel.highest = -INFINITY;
    panel.bounds = NOWHERE;
    for (size_t i = 0; i < c->rooms.count; i++) {
        chart_room *room = &c->rooms.items[i];
        if (room->sheet != panel.sheet || room->level <= above || room->level > up_to)
            continue;
        room->panel = (int)c->panels.count;
        panel.rooms++;
        panel.lowest = fminf(panel.lowest, room->level);
        panel.highest = fmaxf(panel.highest, room->level);
        include(&panel.bounds, room->bounds.min);
        include(&panel.bounds, room->bounds.max);
    }
    for (size_t i = 0; panel.has_ground && i < c->faces.count; i++) {
        const chart_face *f = &c->faces.items[i];
        for (size_t k = 0;
             f->sheet == panel.sheet && f->face.surface == ACD_SURFACE_TERRAIN && k < 3; k++)
            include(&panel.bounds, c->corners.items[f->first_corner + k]);
    }
    APPEND(c, panels, panel);
}

// The highest level that is at most `limit`, or -INFINITY.
static float highest_level(const chart *c, int sheet, float limit) {
    float highest = -INFINITY;
    for (size_t i = 0; i < c->rooms.count; i++)
        if (c->rooms.items[i].sheet == sheet && c->rooms.items[i].level <= limit)
            highest = fmaxf(highest, c->rooms.items[i].level);
    return highest;
}

// The ground first, then from the top down.
static void slice_sheet(chart *c, int sheet, float storey) {
    bool outdoors = c->sheets.items[sheet].outdoors;
    if (outdoors)
        fill_panel(c, (chart_panel){sheet, .has_ground = true}, -STOREY, STOREY);
    for (float limit = INFINITY, top; isfinite(top = highest_level(c, sheet, limit));) {
        if (outdoors && top > -STOREY && top <= STOREY) {
            limit = -STOREY;
            continue;
        }
        limit = outdoors && top > 0 ? fmaxf(top - storey, STOREY) : top - storey;
        fill_panel(c, (chart_panel){.sheet = sheet}, limit, top);
    }
}

// The floors of a dungeon share their bounds, so that they can be compared.
static void set_bounds(chart *c, size_t first) {
    extent all = NOWHERE;
    for (size_t i = first; i < c->panels.count; i++) {
        include(&all, c->panels.items[i].bounds.min);
        include(&all, c->panels.items[i].bounds.max);
    }
    for (size_t i = first; i < c->panels.count; i++) {
        chart_panel *panel = &c->panels.items[i];
        extent e = c->sheets.items[panel->sheet].outdoors ? panel->bounds : all;
        float margin = panel->has_ground ? 0 : MARGIN;
        if (!isfinite(e.min.x))
            e = (extent){.max = {192, 192, 0}};
        panel->bounds = (extent){{e.min.x - margin, e.min.y - margin, panel->bounds.min.z},
                                 {e.max.x + margin, e.max.y + margin, panel->bounds.max.z}};
    }
}

void chart_make_panels(chart *c) {
    for (size_t sheet = 0; sheet < c->sheets.count; sheet++) {
        size_t first = c->panels.count;
        float storey = STOREY;
        do {
            c->panels.count = first;
            slice_sheet(c, (int)sheet, storey);
            storey *= 1.5f;
        } while (c->panels.count - first > MOST_PANELS_A_SHEET);
        set_bounds(c, first);
    }
}

static bool overlap(const extent *a, const extent *b) {
    return a->min.x < b->max.x && b->min.x < a->max.x && a->min.y < b->max.y && b->min.y < a->max.y;
}

bool chart_zoom(chart *c, const acd_position *middle, float radius) {
    int home = chart_panel_of(c, middle);
    if (home < 0)
        return false;
    int sheet = c->panels.items[home].sheet;
    acd_vec3 at = chart_point(c, sheet, middle);
    size_t kept = 0;
    for (size_t i = 0; i < c->panels.count; i++) {
        chart_panel panel = c->panels.items[i];
        panel.bounds = (extent){{at.x - radius, at.y - radius, panel.bounds.min.z},
                                {at.x + radius, at.y + radius, panel.bounds.max.z}};
        panel.rooms = 0;
        for (chart_room *room = c->rooms.items; room < c->rooms.items + c->rooms.count; room++) {
            if (room->panel != (int)i)
                continue;
            bool shown = panel.sheet == sheet && overlap(&room->bounds, &panel.bounds);
            room->panel = shown ? (int)kept : -1;
            panel.rooms += shown;
        }
        if (panel.sheet == sheet && (panel.has_ground || panel.rooms > 0))
            c->panels.items[kept++] = panel;
    }
    c->panels.count = kept;
    return kept > 0;
}

static int compare_room(const void *id, const void *room) {
    uint32_t a = *(const uint32_t *)id, b = ((const chart_room *)room)->id;
    return (a > b) - (a < b);
}

chart_room *chart_find_room(const chart *c, uint32_t id) {
    if (c->rooms.count == 0)
        return NULL;
    return bsearch(&id, c->rooms.items, c->rooms.count, sizeof *c->rooms.items, compare_room);
}

int chart_panel_of(const chart *c, const acd_position *position) {
    const chart_room *room = chart_find_room(c, position->cell);
    if (room)
        return room->panel;
    // Outdoors, or in a room that is not drawn, such as a doorway without walls.
    int nearest = -1;
    float least = INFINITY;
    for (size_t i = 0; i < c->panels.count; i++) {
        const chart_panel *panel = &c->panels.items[i];
        const chart_sheet *sheet = &c->sheets.items[panel->sheet];
        acd_vec3 p = chart_point(c, panel->sheet, position);
        if (panel->has_ground && overlap(&(extent){p, p}, &panel->bounds))
            return (int)i;
        if (!sheet->outdoors && is_room(position->cell) &&
            position->cell >> 16 == sheet->base >> 16 && fabsf(p.z - panel->lowest) < least) {
            least = fabsf(p.z - panel->lowest);
            nearest = (int)i;
        }
    }
    return nearest;
}

void chart_free(chart *c) {
    void *lists[] = {
        c->faces.items,  c->corners.items, c->rooms.items, c->sheets.items,
        c->panels.items, c->marks.items,   c->steps.items, (void *)c->path_names.items};
    for (size_t i = 0; i < LENGTH_OF(lists); i++)
        free(lists[i]);
}
