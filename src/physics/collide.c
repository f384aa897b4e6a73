// The body against one thing of a cell: its house, its terrain, a building or an object.
#include "physics/nearby.h"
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
    // House 0 stands for all that the layer has not heard of.
    acd_house_access ruling = access == ACD_HOUSE_UNKNOWN ? layer_house_access(layer, 0) : access;
    if (ruling != ACD_HOUSE_CLOSED)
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
    // A walker does not take a slope that is too steep for its ground.
    bool usable = s->is.descending || !s->is.on_walkable || triangle->normal.z >= FLOOR_Z;
    if (usable)
        set_contact(s, *triangle, ground->wet != 0, land->id);
    else
        probe_hit(s, triangle->normal, "too steep to walk up");
    if (below && !usable) {
        s->is.in_bank = true;
        if (rules_of(s)->unstick) // Ground met before a slide must not excuse it.
            drop_contact(s);
    } else if (below) {
        float sunk = height / triangle->normal.z;
        if (s->is.descending) { // The lift uses up part of the descent.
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

bool is_passable(const sweep *s, const obstacle *object) {
    return object->state & ACD_STATE_ETHEREAL ||
           (s->mover->state & ACD_STATE_ETHEREAL && !(object->state & ACD_STATE_STATIC));
}

bool is_ignored(const sweep *s, const obstacle *object, bool passable) {
    const uint32_t ghostly = ACD_STATE_ETHEREAL | ACD_STATE_IGNORE_COLLISIONS;
    if (passable && (s->is.descending || (object->state & ghostly) == ghostly))
        return true;
    return is_own_object(s->mover, object) || players_pass(s->mover->kind, object->kind);
}

verdict collide_shape(sweep *s, const obstacle *object, uint32_t index, bool passable) {
    s->testing = (surface_id){ACD_SURFACE_OBJECT, object->model, -1};
    if (object->shape == SHAPE_MESHES)
        return collide_part(s, &object->meshes[index], passable, true);
    // Only a landing can meet a shape that it does not touch.
    lanes origin = seen_in(object->position.cell, s->trial.id, s->trial.origin.all);
    if (s->shortcuts && !s->is.landing && passes_beside(&object->rounds[index], origin, s->girth))
        return OK;
    s->is.watching = false;
    return collide_round(s, object, &object->rounds[index], passable);
}

static void note_touched(sweep *s, const obstacle *object) {
    for (uint32_t i = 0; i < s->is.touched_count; i++)
        if (s->touched[i] == object)
            return;
    if (s->is.touched_count < MOST_TOUCHED)
        s->touched[s->is.touched_count++] = object;
}

verdict meet_obstacle(sweep *s, const obstacle *object, bool passable, verdict result) {
    if (s->is.descending)
        return result;
    // A static object is part of the world. ACE places a body inside one that is ethereal.
    if (object->state & ACD_STATE_STATIC) {
        s->is.hit_world |= !s->is.grounded;
        return passable && s->is.mode == MODE_FIT && !rules_of(s)->retail_shapes ? OK : result;
    }
    note_touched(s, object);
    if (!passable)
        return result;
    s->is.collision.valid = false; // Whoever set it.
    return OK;
}

// ---- The cell

static verdict hitting_world(sweep *s, verdict result) {
    if (result != OK && !s->is.grounded)
        s->is.hit_world = true;
    return result;
}

verdict collide_building(sweep *s, const building *house) {
    if (!house || !house->shell.mesh->root || is_apart(reach_in(s, house->home, 0), &house->bounds))
        return OK;
    s->testing = (surface_id){ACD_SURFACE_BUILDING, house->shell.model, -1};
    // A shell is solid where its rooms are, so near a room only its faces count.
    return hitting_world(s, collide_part(s, &house->shell, false, !s->is.near_room));
}

verdict collide_cell(sweep *s, const cell *in) {
    verdict result = RARELY(in->house) ? check_house(s, in) : OK;
    if (result != OK)
        return result;
    if (!id_is_room(in->id))
        return collide_terrain(s, in);
    s->testing = (surface_id){ACD_SURFACE_ROOM, in->room.walls.model, -1};
    return hitting_world(s, collide_mesh(s, &in->room.walls, false, true));
}

static const char *stage_of(const sweep_flags *is) {
    if (is->mode != MODE_MOVE)
        return is->mode == MODE_FIT ? "checking the fit" : "pushing out";
    if (is->probing || is->climbing)
        return is->probing ? "looking for support" : "stepping up";
    if (is->descending)
        return "stepping down";
    return is->landing ? "landing" : "moving";
}

NEVER_INLINE void probe_cell(const sweep *s, const cell *in, verdict result) {
    acd_probe sent = probe_of(s, ACD_PROBE_CELL, result, NULL, stage_of(&s->is));
    sent.cell = in->id;
    sent.point = v3_sub(sent.point, block_offset(s->trial.id, in->id));
    s->view->probe(s->view->probe_user, &sent);
}
