#include "route/move_sim.h"

#include "math/trig.h"
#include "player/objects.h"
#include "route/leg.h"

#include <stdlib.h>

#define WALK_SPEED 3.12f
#define RUN_SPEED 4.0f
#define SPARE_ROOM 0.15f  // On either side of a wide walk,
#define NARROW_ENDS 1.0f  // except this near its ends.
#define NEAR_ENOUGH 0.06f // To have reached a point.

enum {
    LONGEST_FLIGHT_TICKS = 10 * 30
};

// ---- The objects around

static void put_object(move_sim *s, acd_object object, acd_scene_role role) {
    bool door = role == ACD_SCENE_DOOR;
    object.state |= door ? ACD_STATE_ETHEREAL : 0;
    s->failed |= acd_layer_put(s->layer, &object, NULL) == ACD_ERROR_MEMORY;
    s->failed |= door && !idmap_put(&s->doors, object.id, s);
    s->failed |= role == ACD_SCENE_PORTAL && !idmap_put(&s->portals, object.id, s);
}

static void copy_set(move_sim *s, const idmap *from, idmap *to) {
    for (size_t i = 0; i < from->capacity; i++)
        if (from->slots[i].value)
            s->failed |= !idmap_put(to, from->slots[i].id, s);
}

// A server's portal goes by the id of the scene's at its place, and so has a destination.
static uint32_t id_in_scene(const move_sim *s, const acd_object *served) {
    const acd_scene_item *portal_item;
    for (uint32_t id = 1; (portal_item = move_sim_portal(s, id)); id++)
        if (scene_item_is_at(portal_item, ACD_SCENE_PORTAL, &served->position))
            return id;
    return served->id;
}

// In the order listed, which decides between obstacles that are met at once.
static void copy_layer(move_sim *s, const acd_player *player) {
    const acd_layer *layer = player->layer;
    ARRAY(const layer_object *) all = {0};
    for (size_t i = 0; i < layer->objects.capacity; i++)
        if (layer->objects.slots[i].value)
            s->failed |= !ARRAY_PUSH(all, layer->objects.slots[i].value);
    if (all.count > 0)
        qsort((void *)all.items, all.count, sizeof *all.items, layer_compare_order);
    for (size_t i = 0; i < all.count; i++) {
        acd_object object = layer_object_asked(all.items[i]);
        acd_scene_role role = player_role_of(player, object.id);
        if (s->live && role == ACD_SCENE_PORTAL)
            object.id = id_in_scene(s, &object);
        put_object(s, object, role);
    }
    free((void *)all.items);
    copy_set(s, &layer->open_houses, &s->layer->open_houses);
    copy_set(s, &layer->closed_houses, &s->layer->closed_houses);
}

static void furnish(move_sim *s, uint32_t cell_id) {
    s->last_furnished = block_of(cell_id) | 1;
    if (idmap_get(&s->furnished, block_of(cell_id)))
        return;
    s->failed |= !idmap_put(&s->furnished, block_of(cell_id), s);
    const acd_scene_item *item;
    // Portals come first. A server has the last word on all else.
    acd_scene_role last = s->live ? ACD_SCENE_PORTAL : ACD_SCENE_CREATURE;
    for (size_t i = 0; (item = acd_scene_get(s->scene, i)) && item->role <= last; i++)
        if (scene_item_is_near(item, cell_id) && !idmap_get(&s->layer->objects, item->object.id))
            put_object(s, item->object, item->role);
}

static bool cover(move_sim *s, const acd_position *at) {
    s->work++;
    if (s->last_furnished != (block_of(at->cell) | 1))
        furnish(s, at->cell);
    s->failed |= !view_cover(s->view, at);
    return !s->failed;
}

const acd_scene_item *move_sim_portal(const move_sim *s, uint32_t id) {
    const acd_scene_item *item = acd_scene_get(s->scene, (size_t)id - 1);
    return item && item->role == ACD_SCENE_PORTAL ? item : NULL;
}

static void measure_body(move_sim *s) {
    const mover *m = &s->resting.mover;
    const abilities *able = &s->resting.interpreter.able;
    s->radius = max_float(m->shape.spheres[FOOT].radius, 0.05f);
    s->height = m->shape.spheres[HEAD].center.z + m->shape.spheres[HEAD].radius;
    s->gravity = m->rules.gravity > 0 ? m->rules.gravity : 9.8f;
    s->jump_speeds[0] = WALK_SPEED;
    s->jump_speeds[1] = RUN_SPEED * able->run_rate;
    s->least_launch = jump_speed_of(able, &m->rules, 0.001f);
    s->most_launch = jump_speed_of(able, &m->rules, 1);
}

acd_status move_sim_init(move_sim *s, const acd_player *player, const acd_route_options *options,
                         acd_error *error) {
    *s = (move_sim){.scene = player->scene ? player->scene : player->server.known,
                    .options = *options,
                    .resting = player->body,
                    .live = player_is_live(player),
                    .base = block_of(player->body.mover.position.cell)};
    if (!(s->options.hardest_landing > 0))
        s->options.hardest_landing = HARMLESS_LANDING;
    measure_body(s);
    acd_status status = acd_view_create(player->view->world, &s->view, error);
    if (status == ACD_OK)
        status = acd_layer_create(player->view->world, &s->layer, error);
    if (status != ACD_OK)
        return status;
    acd_view_set_layer(s->view, s->layer);
    copy_layer(s, player);
    return s->failed ? error_no_memory(error) : ACD_OK;
}

void move_sim_free(move_sim *s) {
    acd_layer_free(s->layer);
    acd_view_free(s->view);
    idmap_free(&s->doors);
    idmap_free(&s->portals);
    idmap_free(&s->shunned);
    idmap_free(&s->doubted);
    idmap_free(&s->furnished);
}

// ---- Walks

footing footing_of(const mover *m, uint32_t inside) {
    return (footing){m->position.cell, m->contact_cell, m->position.origin,
                     m->contact,       inside,          .hanging = m->flags & MOVER_WEDGED};
}

static void stand_on(mover *m, const footing *f) {
    m->position.cell = f->cell;
    m->position.origin = f->origin;
    m->contact = f->contact;
    m->contact_cell = f->contact_cell;
    m->flags = MOVER_STANDING | MOVER_ACTIVE | (f->hanging && m->rules.unstick ? MOVER_WEDGED : 0);
}

static uint32_t still_inside(const move_sim *s, uint32_t inside, const mover *m) {
    return inside && object_meets(s->view, inside, m) ? inside : 0;
}

uint32_t move_sim_portal_around(move_sim *s, const mover *m) {
    for (size_t i = 0; i < s->portals.capacity && cover(s, &m->position); i++)
        if (s->portals.slots[i].value && object_meets(s->view, s->portals.slots[i].id, m))
            return s->portals.slots[i].id;
    return 0;
}

static mover_shape widened(mover_shape shape) {
    for (int i = FOOT; i <= HEAD; i++) {
        shape.spheres[i].radius += SPARE_ROOM;
        shape.spheres[i].center.z += i == HEAD && shape.sphere_count > 1 ? -SPARE_ROOM : SPARE_ROOM;
    }
    return shape;
}

// False if the body cannot move, leaves the ground or touches a portal.
static bool stride(move_sim *s, mover *m, vec3 way, walked *so_far) {
    const vec3 *center = &m->shape.spheres[FOOT].center;
    if (center->x != 0 || center->y != 0)
        m->position.rotation = acd_rotation_of_heading(acd_heading_of_direction(way));
    move_report report;
    frame goal = {v3_add(m->position.origin, way), m->position.rotation};
    if (!cover(s, &m->position) || !mover_move(s->view, m, goal, &report) || !mover_stands(m)) {
        so_far->obstructed = true;
        return false;
    }
    so_far->obstructed |= report.obstructed;
    for (uint32_t i = 0; i < report.touched_count; i++)
        if (report.touched[i]->id != so_far->end.inside &&
            idmap_get(&s->portals, report.touched[i]->id))
            so_far->portal = report.touched[i]->id;
    return !so_far->portal;
}

walked move_sim_walk(move_sim *s, const footing *from, vec3 to, gait how) {
    walked result = {.end = *from};
    mover m = s->resting.mover;
    stand_on(&m, from);
    vec3 at = footing_point(s, from);
    const float whole = flat_distance(at, to);
    const float longest = s->radius * (how == GAIT_GROPE ? 0.55f : 0.95f);
    float left = whole;
    // A stride up the steepest slope makes under half its length on the map.
    for (int strides = (int)(2.5f * whole / longest) + 2; left > NEAR_ENOUGH && strides--;) {
        if (how == GAIT_WIDE)
            m.shape = min_float(left, whole - left) > NARROW_ENDS ? widened(s->resting.mover.shape)
                                                                  : s->resting.mover.shape;
        vec3 way = v3_scale(v3(to.x - at.x, to.y - at.y, 0), min_float(longest / left, 1));
        if (!stride(s, &m, way, &result) || (result.obstructed && how != GAIT_GROPE))
            break;
        result.end = footing_of(&m, still_inside(s, result.end.inside, &m));
        at = footing_point(s, &result.end);
        float before = left;
        left = flat_distance(at, to);
        if (before - left < 0.005f)
            break;
    }
    result.reached = left <= NEAR_ENOUGH;
    result.obstructed |= !result.reached;
    return result;
}

bool move_sim_connects(move_sim *s, const footing *from, const footing *to, gait how) {
    vec3 goal = footing_point(s, to);
    walked there = move_sim_walk(s, from, goal, how);
    vec3 end = footing_point(s, &there.end);
    // A place beside a wall cannot be reached exactly: the last stride is refused whole.
    float slack = s->radius * (how == GAIT_GROPE ? 0.5f : 0.25f);
    bool same_space = block_of(there.end.cell) == block_of(to->cell) ||
                      !(id_is_room(there.end.cell) || id_is_room(to->cell));
    return same_space && !there.portal && flat_distance(end, goal) <= slack &&
           fabsf(end.z - goal.z) <= 0.6f * s->radius;
}

static bool fits_at(move_sim *s, mover *m, uint32_t cell_id, vec3 point) {
    acd_position at = {cell_id, v3_sub(point, block_offset(s->base, cell_id)), QUAT_IDENTITY};
    move_report report;
    return (id_is_room(cell_id) || position_rebase(&at)) && cover(s, &at) &&
           mover_place(s->view, m, &at, (place_options){0}, &report) == PLACED;
}

bool move_sim_stand(move_sim *s, uint32_t cell_id, vec3 point, footing *found) {
    mover m = s->resting.mover;
    if (!fits_at(s, &m, cell_id, point) || !(m.flags & MOVER_CONTACT) ||
        m.contact.normal.z < FLOOR_Z)
        return false;
    *found = footing_of(&m, 0);
    return true;
}

bool move_sim_hang(move_sim *s, uint32_t cell_id, vec3 point, footing *found) {
    mover m = s->resting.mover;
    m.shape.step_down = EPSILON; // Else it would be put on the ground below.
    if (!fits_at(s, &m, cell_id, point) || m.flags & MOVER_CONTACT ||
        distance_between(move_sim_point(s, m.position.cell, m.position.origin), point) >
            NEAR_ENOUGH)
        return false;
    sphere foot = m.shape.spheres[FOOT];
    plane level = {{0, 0, 1}, foot.radius - (m.position.origin.z + foot.center.z)};
    *found = (footing){m.position.cell, m.position.cell, m.position.origin, level, .hanging = true};
    return true;
}

bool move_sim_beside_portal(move_sim *s, uint32_t id, int place, footing *found) {
    acd_object portal_item;
    if (!acd_layer_get(s->layer, id, &portal_item))
        return false;
    vec3 middle = move_sim_point(s, portal_item.position.cell, portal_item.position.origin);
    sin_cos angle = trig_sin_cos(2 * PI * place / PLACES_BESIDE_PORTAL);
    float away = (place % 2 ? 1.1f : 2.1f) * portal_item.scale + s->radius;
    vec3 point = v3_add(middle, v3(away * (float)angle.sin, away * (float)angle.cos, 0.5f));
    return move_sim_stand(s, portal_item.position.cell, point, found) &&
           move_sim_walk(s, found, middle, GAIT_GROPE).portal == id;
}

// ---- The real step

void walker_step(move_sim *s, walker *w, const acd_input *input) {
    acd_step_events events = {0};
    w->portal = w->door_count = 0;
    if (cover(s, &w->body.mover.position))
        s->failed |= acd_body_step(s->view, &w->body, input, ACD_TICK, &events) != ACD_OK;
    w->hurt |= events.impact_speed > s->options.hardest_landing;
    for (uint32_t i = 0; i < events.touched_count; i++) {
        uint32_t id = events.touched[i];
        if (idmap_get(&s->doors, id))
            w->doors[w->door_count++] = id;
        else if (!w->portal && id != w->inside && idmap_get(&s->portals, id))
            w->portal = id;
    }
    w->inside = still_inside(s, w->inside, &w->body.mover);
}

bool walker_place(move_sim *s, walker *w, const acd_position *at) {
    furnish(s, at->cell);
    acd_status status = acd_body_place(s->view, &w->body, at, 0, NULL);
    s->failed |= status == ACD_ERROR_MEMORY;
    w->portal = w->door_count = 0;
    w->inside = status == ACD_OK ? move_sim_portal_around(s, &w->body.mover) : 0;
    return status == ACD_OK;
}

bool walker_rest(move_sim *s, walker *w) {
    const acd_leg rest = {.kind = ACD_LEG_REST};
    leg_progress progress = {0};
    acd_input input;
    leg_state state;
    while ((state = leg_steer(s->view, &rest, &progress, &w->body, &input)) == LEG_GOING) {
        walker_step(s, w, &input);
        if (w->hurt || w->portal || w->door_count || s->failed)
            return false;
    }
    return state == LEG_DONE;
}

bool walker_jump(move_sim *s, walker *w, const footing *from, jump how, float reach) {
    *w = (walker){s->resting, .inside = from->inside};
    const mover *m = &w->body.mover;
    stand_on(&w->body.mover, from);
    acd_input input = jump_input(how.heading, how.extent, how.walk);
    for (int tick = 0; tick < LONGEST_FLIGHT_TICKS; tick++) {
        walker_step(s, w, &input);
        input = (acd_input){.run = true};
        if (w->hurt || w->portal || w->door_count || s->failed)
            return false;
        if (mover_stands(m))
            return true;
        if (v3_flat_length_sq(m->velocity) < 1 &&
            flat_distance(move_sim_point(s, m->position.cell, m->position.origin),
                          footing_point(s, from)) < reach)
            return false;
    }
    return false;
}

bool move_sim_arrive(move_sim *s, const acd_scene_item *portal_item, footing *found) {
    walker w = {.body = s->resting};
    if (!portal_item || s->options.no_portals || idmap_get(&s->shunned, portal_item->object.id) ||
        !walker_place(s, &w, &portal_item->destination) || !walker_rest(s, &w))
        return false;
    *found = footing_of(&w.body.mover, w.inside);
    return true;
}
