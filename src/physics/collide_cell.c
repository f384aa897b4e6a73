// The body against all that one cell holds [find_collisions].
#include "physics/sweep.h"
#include "world/layer.h"

// ---- Houses

static vec3 fence_normal(const sweep *s, const cell *land) {
    const float half = CELL_SIZE / 2;
    vec3 at = v3_add(s->accepted.origin.v, block_offset(land->id, s->accepted.id));
    float x = at.x - (land->land.ground.west + half), y = at.y - (land->land.ground.south + half);
    if (y < -half || y > half)
        return v3(0, y < -half ? -1 : 1, 0);
    return v3(x < -half ? -1 : 1, 0, 0);
}

static NEVER_INLINE verdict check_house(sweep *s, const cell *in) {
    if (!kind_is_player(s->mover->kind) || in == s->first_cell || s->is.house_passed)
        return OK;
    s->is.watching = false;
    const acd_layer *layer = s->view->layer;
    acd_house_access access = layer_house_access(layer, in->house);
    s->is.house_passed = access == ACD_HOUSE_OPEN;
    if (access == ACD_HOUSE_OPEN ||
        (access == ACD_HOUSE_UNKNOWN && layer_house_access(layer, 0) != ACD_HOUSE_CLOSED))
        return OK;
    probe_rule(s, "a house does not let the player in");
    if (access == ACD_HOUSE_CLOSED && !id_is_room(in->id))
        set_normal(s, fence_normal(s, in));
    return COLLIDED;
}

// ---- Terrain

// The foot's lowest point rests on terrain, not its side. Anything below is lifted, however deep.
static verdict collide_terrain(sweep *s, const cell *land) {
    const terrain_cell *ground = &land->land.ground;
    vec3 low = vec3_of(seen_in(land->id, s->trial.id, s->low.all));
    const plane *triangle = terrain_triangle(ground, low.x, low.y);
    if (!triangle)
        return OK;
    if (land->land.open_sea) {
        probe_rule(s, "the open sea lets nobody in");
        return COLLIDED;
    }
    vec3 bottom = vec3_of(seen_in(land->id, s->trial.id, s->center[FOOT].all));
    bottom.z -= s->radius;
    float height = plane_distance(*triangle, bottom) + terrain_water_depth(ground, low.x, low.y);
    if (height > EPSILON)
        return OK;
    s->is.watching = false;
    bool below = !(height >= -EPSILON); // NaN is below.
    if (below && s->is.probing)
        return COLLIDED;
    s->testing = (surface_id){ACD_SURFACE_TERRAIN, 0, -1};
    bool usable = s->is.descending || !s->is.on_walkable || triangle->normal.z >= FLOOR_Z;
    if (usable)
        set_contact(s, *triangle, ground->wet != 0, land->id);
    else
        probe_hit(s, triangle->normal, "too steep to walk up");
    s->is.in_bank |= below && !usable;
    if (below && !usable && rules_of(s)->unstick) // Ground met before a slide must not excuse it.
        drop_contact(s);
    if (usable && below) {
        float sunk = height / triangle->normal.z;
        if (s->is.descending) {
            float share = (1 - (-1 / (s->is.depth * s->is.share)) * sunk) * s->is.share;
            if (share_refused(s, share))
                return COLLIDED;
            s->is.share = share;
        }
        shift(s, v3(0, 0, -sunk));
    }
    if (!s->is.grounded && !s->is.descending) {
        set_normal(s, triangle->normal);
        s->is.hit_world = true;
    }
    // At a slope too steep, ACE asks for retries until they run out, and so stops dead.
    return below && (usable || !rules_of(s)->glide) ? ADJUSTED : OK;
}

// ---- Objects

static bool players_pass(acd_kind a, acd_kind b) {
    if (!kind_is_player(a) || !kind_is_player(b))
        return false;
    bool both_killers = a == b && a != ACD_KIND_PLAYER;
    return !both_killers && a != ACD_KIND_SOLID_PLAYER && b != ACD_KIND_SOLID_PLAYER;
}

static verdict collide_shapes(sweep *s, const obstacle *object, bool passable) {
    verdict result = OK;
    for (uint32_t i = 0; i < object->shape_count && result == OK; i++) {
        s->testing = (surface_id){ACD_SURFACE_OBJECT, object->model, -1};
        s->is.watching &= object->shape == SHAPE_MESHES;
        if (object->shape == SHAPE_MESHES)
            result = collide_part(s, &object->meshes[i], passable, true);
        else if (object->shape == SHAPE_CYLINDERS)
            result = collide_cylinder(s, object, &object->rounds[i], passable);
        else
            result = collide_sphere(s, object, &object->rounds[i], passable);
    }
    return result;
}

static void note_touched(sweep *s, const obstacle *object) {
    for (uint32_t i = 0; i < s->is.touched_count; i++)
        if (s->touched[i] == object)
            return;
    if (s->is.touched_count < MOST_TOUCHED)
        s->touched[s->is.touched_count++] = object;
}

verdict collide_obstacle(sweep *s, const obstacle *object) {
    const mover *m = s->mover;
    bool ethereal = object->state & ACD_STATE_ETHEREAL, fixed = object->state & ACD_STATE_STATIC;
    bool passable = ethereal || (m->state & ACD_STATE_ETHEREAL && !fixed);
    if ((object->id != 0 && object->id == m->id) || (passable && s->is.descending) ||
        (ethereal && object->state & ACD_STATE_IGNORE_COLLISIONS) ||
        players_pass(m->kind, object->kind))
        return OK;
    verdict result = collide_shapes(s, object, passable);
    if (result == OK || s->is.descending)
        return result;
    if (fixed) {
        s->is.hit_world |= !s->is.grounded;
        return ethereal && s->is.mode == MODE_FIT && !rules_of(s)->retail_shapes ? OK : result;
    }
    note_touched(s, object);
    if (!passable)
        return result;
    s->is.collision.valid = false; // Whoever set it.
    return OK;
}

static NEVER_INLINE INLINE_CALLS verdict collide_list(sweep *s, const cell *in, const listing *list,
                                                      size_t count) {
    uint32_t wanted = reach_of(s);
    bool forwards = rules_of(s)->retail_shapes;
    bool bounded = !s->is.landing || !lands_from_afar(s);
    box_query reach = reach_in(s, in->id, 0);
    for (size_t i = 0; i < count; i++) {
        const listing *entry = &list[forwards ? i : count - 1 - i];
        if ((bounded && is_apart(reach, &entry->bounds)) || !(entry->reach & wanted))
            continue;
        verdict result = collide_obstacle(s, entry->obstacle);
        if (result != OK)
            return result;
        reach = reach_in(s, in->id, 0); // A step up moves the body.
    }
    return OK;
}

// The layer's objects come after the world's in a cell's list, which ACE takes from its end.
static verdict collide_objects(sweep *s, const cell *in) {
    const layer_cell *added = layer_cell_of(s->view->layer, in->id);
    if (!added)
        return in->object_count > 0 ? collide_list(s, in, in->objects, in->object_count) : OK;
    bool forwards = rules_of(s)->retail_shapes;
    verdict result = OK;
    if (!forwards)
        result = collide_list(s, in, added->listings.items, added->listings.count);
    if (result == OK && in->object_count > 0)
        result = collide_list(s, in, in->objects, in->object_count);
    if (result == OK && forwards)
        result = collide_list(s, in, added->listings.items, added->listings.count);
    return result;
}

// ---- The cell

static verdict collide_buildings(sweep *s, const cell *land) {
    verdict result = OK;
    for (uint32_t i = 0; i < land->land.building_count && result == OK; i++) {
        const building *house = building_felt(s, land, i);
        if (!house || !house->shell.mesh->root ||
            is_apart(reach_in(s, house->home, 0), &house->bounds))
            continue;
        s->testing = (surface_id){ACD_SURFACE_BUILDING, house->shell.model, -1};
        // A shell is solid where its rooms are, so near a room only its faces count.
        result = collide_part(s, &house->shell, false, !s->is.near_room);
    }
    return result;
}

static verdict collide_contents(sweep *s, const cell *in) {
    verdict result = RARELY(in->house) ? check_house(s, in) : OK;
    if (result == OK && !id_is_room(in->id))
        result = collide_terrain(s, in);
    if (result != OK)
        return result;
    if (id_is_room(in->id)) {
        s->testing = (surface_id){ACD_SURFACE_ROOM, in->room.walls.model, -1};
        result = collide_mesh(s, &in->room.walls, false, true);
    } else {
        result = collide_buildings(s, in);
    }
    if (result != OK) {
        s->is.hit_world |= !s->is.grounded;
        return result;
    }
    return s->is.mode == MODE_PUSH_OUT ? OK : collide_objects(s, in);
}

static NEVER_INLINE void probe_cell(const sweep *s, const cell *in, verdict result) {
    const char *stage = s->is.mode == MODE_FIT        ? "checking the fit"
                        : s->is.mode == MODE_PUSH_OUT ? "pushing out"
                        : s->is.probing               ? "looking for support"
                        : s->is.climbing              ? "stepping up"
                        : s->is.descending            ? "stepping down"
                        : s->is.landing               ? "landing"
                                                      : "moving";
    vec3 point = v3_sub(s->center[FOOT].v, block_offset(s->trial.id, in->id));
    acd_probe sent = {ACD_PROBE_CELL, result, in->id, point, .polygon = -1, .note = stage};
    s->view->probe(s->view->probe_user, &sent);
}

verdict collide_cell(sweep *s, const cell *in) {
    verdict result = collide_contents(s, in);
    if (RARELY(s->view->probe))
        probe_cell(s, in, result);
    return result;
}
