// What a walk of a tree could find, and proof that a pass over the cells would find nothing new.
#include "physics/nearby.h"

#include "physics/sweep.h"

// ---- The polygons that a sphere overlaps
//
// Three sieves, each finer and dearer than the last: the slabs, the fences and the exact test.

// Those of a table that a box may meet.
static ALWAYS_INLINE face_bits faces_between(const mesh *shape, const slab_table *table,
                                             lanes least, lanes most) {
    lane_flags low = slabs_at(shape, least), high = slabs_at(shape, most);
    face_bits met = ALL_FACES;
    for (int axis = 0; axis < 3; axis++)
        met &=
            table->begun[axis][(uint32_t)high[axis]] & table->unfinished[axis][(uint32_t)low[axis]];
    return met;
}

// The polygon's bit, unless it is out of reach. It is no nearer than the line where its plane meets
// a fence. The height has the very bits of polygon_overlaps, so a tangent floor is ruled out.
// There is no branch, since the processor would often guess it wrong.
static ALWAYS_INLINE face_bits bit_if_near(const slab_table *table, unsigned index, lanes center,
                                           float radius) {
    lanes distances = four_distances(&table->fences[index], four_of(center));
    lanes outside = lanes_min((lanes){0, 0, 0, INFINITY}, distances), squares = outside * outside;
    lanes height_sq = (lanes)((lane_flags)each(squares[3]) & (lane_flags){-1, -1, -1, 0});
    float inner = radius - EPSILON;
    return (face_bits)(lane_bits(squares + height_sq <= inner * inner) == 15) << index;
}

// The rest of polygon_overlaps. `edges` is the polygon's count, or 4 for any up to that.
static ALWAYS_INLINE void add_if_overlapped(face_set *set, const polygon *face, uint32_t edges,
                                            lanes center, float radius, float height) {
    lanes point = center - lanes_at(&face->plane) * height;
    float inner = radius - EPSILON;
    if (!is_beyond_an_edge(face, edges, point)) {
        bool is_deep = fabsf(height) <= radius - SURE_OVERLAP && radius <= SURE_RADIUS;
        set->bits |= bit_of(face);
        set->sure |= face->always_reached && is_deep ? bit_of(face) : 0;
    } else if (is_near_rim(face, edges, point, inner * inner - height * height, CORNERS_ROUNDED)) {
        set->bits |= bit_of(face);
    }
}

// Keeps those of the set that the sphere does overlap, and that face `up` enough.
static NEVER_INLINE void confirm(face_set *set, lanes center, float radius, lanes up,
                                 float allowance) {
    face_bits left = set->bits;
    for (set->bits = 0; left; left &= left - 1) {
        const polygon *face = lowest_face(set, left);
        lanes normal = lanes_at(&face->plane);
        float height = wide_dot(normal, center) + face->plane.d;
        if (!(wide_dot(up, normal) > allowance) || fabsf(height) > radius - EPSILON)
            continue;
        if (USUALLY(face->edge_count <= 4))
            add_if_overlapped(set, face, 4, center, radius, height);
        else
            add_if_overlapped(set, face, face->edge_count, center, radius, height);
    }
}

static ALWAYS_INLINE bool faces_in_table(const mesh *shape, size_t index, const wide centers[2],
                                         const float radii[2], face_set found[2]) {
    const slab_table *table = &shape->slabs[index];
    lanes foot = centers[FOOT].all, head = centers[HEAD].all;
    face_bits left = faces_between(shape, table, lanes_min(foot - radii[FOOT], head - radii[HEAD]),
                                   lanes_max(foot + radii[FOOT], head + radii[HEAD]));
    face_bits near_foot = 0, near_head = 0;
    for (; left; left &= left - 1) {
        near_foot |= bit_if_near(table, (unsigned)__builtin_ctzll(left), foot, radii[FOOT]);
        near_head |= bit_if_near(table, (unsigned)__builtin_ctzll(left), head, radii[HEAD]);
    }
    found[FOOT] = (face_set){near_foot, 0, &shape->polygons[TABLE_FACES * index]};
    found[HEAD] = (face_set){near_head, 0, &shape->polygons[TABLE_FACES * index]};
    if (!(near_foot | near_head))
        return false;
    if (near_foot)
        confirm(&found[FOOT], foot, radii[FOOT], each(0), -INFINITY);
    // What the foot meets mostly settles the matter, so a bound will then do for the head.
    if (found[FOOT].bits)
        found[HEAD].first = NULL;
    else if (near_head)
        confirm(&found[HEAD], head, radii[HEAD], each(0), -INFINITY);
    return found[FOOT].bits | found[HEAD].bits;
}

static ALWAYS_INLINE bool floors_in_table(const mesh *shape, size_t index, lanes center,
                                          float radius, lanes up, float allowance,
                                          face_set *found) {
    const slab_table *table = &shape->slabs[index];
    bool is_upright = all_three(up == (lanes){0, 0, 1, 0}) && allowance >= LEAST_FLOOR_Z;
    face_bits left = is_upright ? table->floors : ALL_FACES, near = 0;
    // Most rooms have one floor, which needs no looking up.
    if (left & (left - 1))
        left &= faces_between(shape, table, center - radius, center + radius);
    for (; left; left &= left - 1)
        near |= bit_if_near(table, (unsigned)__builtin_ctzll(left), center, radius);
    *found = (face_set){near, 0, &shape->polygons[TABLE_FACES * index]};
    if (near)
        confirm(found, center, radius, up, allowance);
    return found->bits;
}

// Tables share their bits, so a set from two of them is only a bound.
static void join(face_set *all, face_set part) {
    if (part.bits)
        *all = all->bits ? (face_set){all->bits | part.bits, 0, NULL} : part;
}

// A very large mesh has no tables.
static face_set before_any_table(const mesh *shape) {
    return shape->root && shape->table_count == 0 ? UNKNOWN_FACES : (face_set){0};
}

static NEVER_INLINE bool faces_in_tables(const mesh *shape, const wide centers[2],
                                         const float radii[2], face_set found[2]) {
    found[FOOT] = found[HEAD] = before_any_table(shape);
    for (size_t i = 0; i < shape->table_count; i++) {
        face_set part[2];
        faces_in_table(shape, i, centers, radii, part);
        join(&found[FOOT], part[FOOT]);
        join(&found[HEAD], part[HEAD]);
    }
    return found[FOOT].bits | found[HEAD].bits;
}

static NEVER_INLINE bool floors_in_tables(const mesh *shape, lanes center, float radius, lanes up,
                                          float allowance, face_set *found) {
    *found = before_any_table(shape);
    for (size_t i = 0; i < shape->table_count; i++) {
        face_set part;
        floors_in_table(shape, i, center, radius, up, allowance, &part);
        join(found, part);
    }
    return found->bits;
}

// Nearly every mesh has one table, which gets code of its own.
NEVER_INLINE bool faces_touched(const mesh *shape, const wide centers[2], const float radii[2],
                                face_set found[2]) {
    return USUALLY(shape->table_count == 1) ? faces_in_table(shape, 0, centers, radii, found)
                                            : faces_in_tables(shape, centers, radii, found);
}

NEVER_INLINE bool floors_touched(const mesh *shape, lanes center, float radius, lanes up,
                                 float allowance, face_set *found) {
    return USUALLY(shape->table_count == 1)
               ? floors_in_table(shape, 0, center, radius, up, allowance, found)
               : floors_in_tables(shape, center, radius, up, allowance, found);
}

// ---- A quiet pass

void quiet_watch(sweep *s, const cell *home) {
    s->is.watching = s->is.mode == MODE_MOVE && s->is.grounded && !s->is.descending &&
                     !s->is.probing && !s->is.landing && s->shortcuts && !s->view->probe &&
                     home == s->trial.cell;
    if (s->is.watching) {
        s->is.was_quiet = false;
        s->quiet.mesh_count = 0;
    }
}

void quiet_note_mesh(sweep *s, const placed_mesh *placed) {
    quiet_pass *quiet = &s->quiet;
    s->is.watching = s->is.watching && quiet->mesh_count < MOST_QUIET_MESHES;
    if (s->is.watching) {
        quiet->meshes[quiet->mesh_count].placed = placed;
        quiet->meshes[quiet->mesh_count++].is_shell = s->testing.surface == ACD_SURFACE_BUILDING;
    }
}

void quiet_remember(sweep *s, const cell *chosen) {
    if (!s->is.watching || chosen != s->trial.cell || s->list.hole_count > 0)
        return;
    s->is.was_quiet = true;
    s->is.watching = false;
    s->quiet.origin = s->trial.origin.all;
    s->quiet.foot = s->center[FOOT].all;
    s->quiet.head = s->center[HEAD].all;
    s->quiet.cell = chosen;
    s->quiet.near_room = s->is.near_room;
    s->quiet.list_count = s->list.count;
}

// Only a check of the fit asks something new: whether a centre is inside a wall.
static NEVER_INLINE bool may_be_buried(const sweep *s) {
    for (uint32_t i = 0; i < s->quiet.mesh_count; i++) {
        const placed_mesh *placed = s->quiet.meshes[i].placed;
        if (s->quiet.meshes[i].is_shell && s->quiet.near_room && s->is.near_room)
            continue;
        for (uint32_t k = 0; k < s->shape->sphere_count; k++)
            if (bsp_may_bury(placed->mesh, center_in_mesh(placed, &s->trial, (int)k)))
                return true;
    }
    return false;
}

bool quiet_is_repeated(const sweep *s) {
    const quiet_pass *quiet = &s->quiet;
    if (!s->is.was_quiet || s->is.climbing || s->is.probing || s->is.landing)
        return false;
    if (!all_three((s->trial.origin.all == quiet->origin) & (s->center[FOOT].all == quiet->foot) &
                   (s->center[HEAD].all == quiet->head)))
        return false;
    bool same_cells = s->trial.cell == quiet->cell && s->list.hole_count == 0 &&
                      s->list.count == quiet->list_count;
    return same_cells && !(s->is.mode == MODE_FIT && may_be_buried(s));
}

// ---- An attempt that changes nothing

// Only a landing reads `saved` before writing it, and the normals count only under their flags.
NEVER_INLINE bool retry_note(const sweep *s, retry *noted) {
    const cell_table *list = &s->list;
    if (!s->shortcuts || s->view->probe || s->is.landing || s->is.touch != TOUCH_NONE ||
        s->floor.polygon || list->count > MOST_RETRIED_CELLS || list->hole_count > 0 ||
        list->blank_count > 0)
        return false;
    noted->origin = s->trial.origin.all;
    noted->foot = s->center[FOOT].all;
    noted->head = s->center[HEAD].all;
    noted->low = s->low.all;
    noted->id = s->trial.id;
    noted->cell = s->trial.cell;
    noted->list_count = list->count;
    for (uint32_t i = 0; i < MOST_RETRIED_CELLS; i++)
        noted->listed[i] = i < list->count ? list->cells[i] : NULL;
    memcpy(&noted->is, &s->is, sizeof s->is);
    return true;
}

// Bytes are compared, so that no flag can be forgotten. Padding that differs only costs a try.
NEVER_INLINE bool retry_is_repeated(const sweep *s, const retry *noted) {
    retry now;
    bool is_noted = retry_note(s, &now);
    return is_noted && memcmp((const void *)&now, (const void *)noted,
                              offsetof(retry, is) + sizeof now.is) == 0;
}
