#include "route/move_sim.h"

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

static void add_to_set(move_sim *sim, idmap *set, uint32_t id) {
    sim->failed |= !idmap_put(set, id, sim);
}

// Of a server's portals that the scene lacks, any may take the traveller.
static void put_object(move_sim *sim, acd_object object, acd_scene_role role) {
    const acd_scene_entry *entry = scene_entry(sim->scene, object.id);
    if (role == ACD_SCENE_DOOR) {
        // An ethereal object that ignores collisions, as a server's doors do, is never touched.
        object.state = (object.state | ACD_STATE_ETHEREAL) & ~(uint32_t)ACD_STATE_IGNORE_COLLISIONS;
        add_to_set(sim, &sim->doors, object.id);
    } else if (entry ? portal_takes_on_touch(entry, &sim->traveller) : role == ACD_SCENE_PORTAL) {
        add_to_set(sim, &sim->portals, object.id);
    } else if (entry && hotspot_harm(entry) > 0) {
        add_to_set(sim, &sim->hotspots, object.id);
    }
    sim->failed |= acd_layer_put(sim->layer, &object, NULL) == ACD_ERROR_MEMORY;
}

static void copy_set(move_sim *sim, const idmap *from, idmap *to) {
    for (size_t i = 0; i < from->capacity; i++)
        if (from->slots[i].value)
            sim->failed |= !idmap_put(to, from->slots[i].id, sim);
}

// In the order listed, which decides between obstacles that are met at once.
static void copy_layer(move_sim *sim, const acd_player *player) {
    const acd_layer *layer = player->layer;
    ARRAY(const layer_object *) all = {0};
    for (size_t i = 0; i < layer->objects.capacity; i++)
        if (layer->objects.slots[i].value)
            sim->failed |= !ARRAY_PUSH(all, layer->objects.slots[i].value);
    if (all.count > 0)
        qsort((void *)all.items, all.count, sizeof *all.items, layer_compare_order);
    for (size_t i = 0; i < all.count; i++) {
        acd_object object = layer_object_asked(all.items[i]);
        acd_scene_role role = player_role_of(player, object.id);
        // A server's object goes by the id of the scene's, which says what it does.
        object.id = player_scene_id(player, object.id);
        put_object(sim, object, role);
    }
    free((void *)all.items);
    copy_set(sim, &layer->open_houses, &sim->layer->open_houses);
    copy_set(sim, &layer->closed_houses, &sim->layer->closed_houses);
}

static void furnish(move_sim *sim, uint32_t cell_id) {
    sim->last_furnished = block_of(cell_id) | 1;
    if (idmap_get(&sim->furnished, block_of(cell_id)))
        return;
    add_to_set(sim, &sim->furnished, block_of(cell_id));
    id_list near = {0};
    sim->failed |= !scene_list_near(sim->scene, cell_id, &near);
    for (size_t i = 0; i < near.count && !sim->failed; i++) {
        acd_scene_role role = scene_entry(sim->scene, near.items[i])->role;
        // A server has the last word on what may have moved or gone.
        bool is_movable = role == ACD_SCENE_CREATURE || role == ACD_SCENE_THING;
        if ((sim->live && is_movable) || idmap_get(&sim->layer->objects, near.items[i]))
            continue;
        const placed_item *placed;
        sim->failed |= scene_place_item(sim->scene, near.items[i], &placed, NULL) != ACD_OK;
        if (placed)
            put_object(sim, placed->item.object, role);
    }
    free(near.items);
}

// Readies the world round a place for one unit of work. False once memory has run out.
static bool cover(move_sim *sim, const acd_position *at) {
    sim->work++;
    if (sim->last_furnished != (block_of(at->cell) | 1))
        furnish(sim, at->cell);
    sim->failed |= !view_cover(sim->view, at);
    return !sim->failed;
}

bool move_sim_object(move_sim *sim, uint32_t id, acd_object *object) {
    const acd_scene_entry *entry = scene_entry(sim->scene, id);
    if (entry)
        furnish(sim, entry->position.cell);
    return acd_layer_get(sim->layer, id, object);
}

static void set_solid(move_sim *sim, uint32_t id, bool is_solid) {
    acd_object door;
    if (!acd_layer_get(sim->layer, id, &door))
        return;
    set_flag(&door.state, ACD_STATE_ETHEREAL, !is_solid);
    sim->failed |= acd_layer_put(sim->layer, &door, NULL) == ACD_ERROR_MEMORY;
    if (is_solid)
        idmap_remove(&sim->doors, id);
    else
        add_to_set(sim, &sim->doors, id);
}

void move_sim_bar_doors(move_sim *sim, const id_list *doors) {
    for (size_t i = 0; i < sim->barred.count; i++)
        set_solid(sim, sim->barred.items[i], false);
    sim->barred.count = 0;
    for (size_t i = 0; i < doors->count; i++) {
        set_solid(sim, doors->items[i], true);
        sim->failed |= !ARRAY_PUSH(sim->barred, doors->items[i]);
    }
}

static bool is_hazard(move_sim *sim, uint32_t id) {
    if (id == sim->target || idmap_get(&sim->portals, id))
        return true;
    bool is_exception = idmap_get(&sim->exceptions, id);
    bool is_avoided = idmap_get(&sim->hotspots, id) && sim->may_harm == is_exception;
    sim->met_hotspot |= is_avoided;
    return is_avoided;
}

static void measure_body(move_sim *sim) {
    const mover *m = &sim->resting.mover;
    const abilities *able = &sim->resting.interpreter.able;
    sim->radius = max_float(m->shape.spheres[FOOT].radius, 0.05f);
    sim->height = m->shape.spheres[HEAD].center.z + m->shape.spheres[HEAD].radius;
    sim->gravity = m->rules.gravity > 0 ? m->rules.gravity : 9.8f;
    sim->walk_speed = WALK_SPEED;
    sim->run_speed = RUN_SPEED * able->run_rate;
    sim->least_launch = jump_speed_of(able, &m->rules, 0.001f);
    sim->most_launch = jump_speed_of(able, &m->rules, 1);
}

acd_status move_sim_init(move_sim *sim, const acd_player *player, const acd_route_options *options,
                         acd_error *error) {
    *sim = (move_sim){.scene = player_scene(player),
                      .options = *options,
                      .resting = player->body,
                      .live = player_is_live(player),
                      .base = block_of(player->body.mover.position.cell)};
    if (!(sim->options.hardest_landing > 0))
        sim->options.hardest_landing = HARMLESS_LANDING;
    measure_body(sim);
    acd_status status = traveller_copy(&sim->traveller, &player->traveller, error);
    if (status == ACD_OK)
        status = acd_view_create(player->view->world, &sim->view, error);
    if (status == ACD_OK)
        status = acd_layer_create(player->view->world, &sim->layer, error);
    if (status != ACD_OK)
        return status;
    acd_view_set_layer(sim->view, sim->layer);
    copy_layer(sim, player);
    return sim->failed ? error_no_memory(error) : ACD_OK;
}

void move_sim_free(move_sim *sim) {
    acd_layer_free(sim->layer);
    acd_view_free(sim->view);
    idmap_free(&sim->doors);
    idmap_free(&sim->portals);
    idmap_free(&sim->hotspots);
    idmap_free(&sim->shunned);
    idmap_free(&sim->exceptions);
    free(sim->barred.items);
    traveller_clear(&sim->traveller);
    idmap_free(&sim->furnished);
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

static uint32_t still_inside(const move_sim *sim, uint32_t inside, const mover *m) {
    return inside && object_meets(sim->view, inside, m) ? inside : 0;
}

uint32_t move_sim_portal_around(move_sim *sim, const mover *m) {
    for (size_t i = 0; i < sim->portals.capacity && cover(sim, &m->position); i++)
        if (sim->portals.slots[i].value && object_meets(sim->view, sim->portals.slots[i].id, m))
            return sim->portals.slots[i].id;
    return 0;
}

static mover_shape widened(mover_shape shape) {
    for (int i = FOOT; i <= HEAD; i++) {
        shape.spheres[i].radius += SPARE_ROOM;
        shape.spheres[i].center.z += i == HEAD && shape.sphere_count > 1 ? -SPARE_ROOM : SPARE_ROOM;
    }
    return shape;
}

// False if the body cannot move, leaves the ground or touches a hazard.
static bool stride(move_sim *sim, mover *m, vec3 way, walked *so_far) {
    const vec3 *center = &m->shape.spheres[FOOT].center;
    // Only a shape that is off centre cares which way it faces.
    if (center->x != 0 || center->y != 0)
        m->position.rotation = acd_rotation_of_heading(acd_heading_of_direction(way));
    move_report report;
    frame goal = {v3_add(m->position.origin, way), m->position.rotation};
    if (!cover(sim, &m->position) || !mover_move(sim->view, m, goal, &report) || !mover_stands(m)) {
        so_far->obstructed = true;
        return false;
    }
    so_far->obstructed |= report.obstructed;
    for (uint32_t i = 0; i < report.touched_count; i++)
        if (report.touched[i]->id != so_far->end.inside && is_hazard(sim, report.touched[i]->id))
            so_far->hazard = report.touched[i]->id;
    return !so_far->hazard;
}

walked move_sim_walk(move_sim *sim, const footing *from, vec3 to, gait how) {
    walked result = {.end = *from};
    mover m = sim->resting.mover;
    stand_on(&m, from);
    vec3 at = footing_point(sim, from);
    const float whole = flat_distance(at, to);
    const float longest = sim->radius * (how == GAIT_GROPE ? 0.55f : 0.95f);
    float left = whole;
    // A stride up the steepest slope makes under half its length on the map.
    const int most_strides = (int)(2.5f * whole / longest) + 2;
    const mover_shape *own = &sim->resting.mover.shape;
    for (int i = 0; i < most_strides && left > NEAR_ENOUGH; i++) {
        if (how == GAIT_WIDE)
            m.shape = min_float(left, whole - left) > NARROW_ENDS ? widened(*own) : *own;
        vec3 way = v3_scale(v3(to.x - at.x, to.y - at.y, 0), min_float(longest / left, 1));
        bool moved = stride(sim, &m, way, &result);
        if (!moved || (result.obstructed && how != GAIT_GROPE))
            break;
        result.end = footing_of(&m, still_inside(sim, result.end.inside, &m));
        at = footing_point(sim, &result.end);
        float before = left;
        left = flat_distance(at, to);
        if (before - left < 0.005f)
            break;
    }
    result.reached = left <= NEAR_ENOUGH;
    result.obstructed |= !result.reached;
    return result;
}

bool move_sim_connects(move_sim *sim, const footing *from, const footing *to, gait how) {
    vec3 goal = footing_point(sim, to);
    walked there = move_sim_walk(sim, from, goal, how);
    vec3 end = footing_point(sim, &there.end);
    // A place beside a wall cannot be reached exactly: the last stride is refused whole.
    float slack = sim->radius * (how == GAIT_GROPE ? 0.5f : 0.25f);
    bool same_space = block_of(there.end.cell) == block_of(to->cell) ||
                      !(id_is_room(there.end.cell) || id_is_room(to->cell));
    return same_space && !there.hazard && flat_distance(end, goal) <= slack &&
           fabsf(end.z - goal.z) <= 0.6f * sim->radius;
}

static bool fits_at(move_sim *sim, mover *m, uint32_t cell_id, vec3 point) {
    acd_position at = {cell_id, v3_sub(point, block_offset(sim->base, cell_id)), QUAT_IDENTITY};
    move_report report;
    return (id_is_room(cell_id) || position_rebase(&at)) && cover(sim, &at) &&
           mover_place(sim->view, m, &at, (place_options){0}, &report) == PLACED;
}

bool move_sim_stand(move_sim *sim, uint32_t cell_id, vec3 point, footing *found) {
    mover m = sim->resting.mover;
    if (!fits_at(sim, &m, cell_id, point) || !(m.flags & MOVER_CONTACT) ||
        m.contact.normal.z < FLOOR_Z)
        return false;
    *found = footing_of(&m, 0);
    return true;
}

bool move_sim_hang(move_sim *sim, uint32_t cell_id, vec3 point, footing *found) {
    mover m = sim->resting.mover;
    m.shape.step_down = EPSILON; // Else it would be put on the ground below.
    if (!fits_at(sim, &m, cell_id, point) || m.flags & MOVER_CONTACT ||
        distance_between(position_point(sim, &m.position), point) > NEAR_ENOUGH)
        return false;
    sphere foot = m.shape.spheres[FOOT];
    plane level = {{0, 0, 1}, foot.radius - (m.position.origin.z + foot.center.z)};
    *found = (footing){m.position.cell, m.position.cell, m.position.origin, level, .hanging = true};
    return true;
}

// ---- The real step

static void forget_step(walker *w) {
    w->step = (acd_step_events){0};
    w->hazard = 0;
    w->touches_door = false;
}

void walker_step(move_sim *sim, walker *w, const acd_input *input) {
    const acd_position before = w->body.mover.position;
    forget_step(w);
    if (cover(sim, &before))
        sim->failed |= acd_body_step(sim->view, &w->body, input, ACD_TICK, &w->step) != ACD_OK;
    w->is_touch_known = step_knows_touch(&w->step, &before, &w->body.mover.position);
    w->hurt |= w->step.impact_speed > sim->options.hardest_landing;
    for (uint32_t i = 0; i < w->step.touched_count; i++) {
        uint32_t id = w->step.touched[i];
        if (idmap_get(&sim->doors, id))
            w->touches_door = true;
        else if (!w->hazard && id != w->inside && is_hazard(sim, id))
            w->hazard = id;
    }
    w->inside = still_inside(sim, w->inside, &w->body.mover);
}

bool walker_place(move_sim *sim, walker *w, const acd_position *at) {
    furnish(sim, at->cell);
    acd_status status = acd_body_place(sim->view, &w->body, at, 0, NULL);
    sim->failed |= status == ACD_ERROR_MEMORY;
    forget_step(w);
    w->inside = status == ACD_OK ? move_sim_portal_around(sim, &w->body.mover) : 0;
    return status == ACD_OK;
}

// One that is ethereal here, or 0.
static uint32_t shut_door_around(const move_sim *sim, const mover *m, const mechanisms *state) {
    for (size_t i = 0; i < sim->doors.capacity; i++) {
        uint32_t id = sim->doors.slots[i].id;
        if (sim->doors.slots[i].value && !door_lets_through(state, sim->scene, id) &&
            object_meets(sim->view, id, m))
            return id;
    }
    return 0;
}

bool walker_arrive(move_sim *sim, walker *w, const acd_position *at, const mechanisms *state) {
    const walker before = *w;
    id_list made_solid = {0};
    bool is_placed = walker_place(sim, w, at);
    while (is_placed && !sim->failed) {
        uint32_t door = shut_door_around(sim, &w->body.mover, state);
        if (!door)
            break;
        sim->failed |= !ARRAY_PUSH(made_solid, door);
        set_solid(sim, door, true);
        *w = before;
        is_placed = walker_place(sim, w, at);
    }
    for (size_t i = 0; i < made_solid.count; i++)
        set_solid(sim, made_solid.items[i], false);
    free(made_solid.items);
    return is_placed;
}

// Any of these spoils a move that the search tries.
static bool met_trouble(const move_sim *sim, const walker *w) {
    return w->hurt || w->hazard || w->touches_door || sim->failed;
}

bool walker_rest(move_sim *sim, walker *w) {
    const acd_leg rest = {.kind = ACD_LEG_REST};
    leg_progress progress = {0};
    acd_input input;
    do {
        leg_state state = leg_steer(sim->view, &rest, &progress, &w->body, &input);
        if (state != LEG_GOING)
            return state == LEG_DONE;
        walker_step(sim, w, &input);
    } while (!met_trouble(sim, w));
    return false;
}

bool walker_jump(move_sim *sim, walker *w, const footing *from, jump how, float reach) {
    *w = (walker){sim->resting, .inside = from->inside};
    const mover *m = &w->body.mover;
    stand_on(&w->body.mover, from);
    acd_input input = jump_input(how.heading, how.extent, how.walk);
    for (int tick = 0; tick < LONGEST_FLIGHT_TICKS; tick++) {
        walker_step(sim, w, &input);
        input = (acd_input){.run = true};
        if (met_trouble(sim, w))
            return false;
        if (mover_stands(m))
            return true;
        if (v3_flat_length_sq(m->velocity) < 1 &&
            flat_distance(position_point(sim, &m->position), footing_point(sim, from)) < reach)
            return false;
    }
    return false;
}

bool move_sim_can_arrive(move_sim *sim, const acd_position *destination) {
    walker w = {.body = sim->resting};
    return walker_arrive(sim, &w, destination, &(mechanisms){0}) && walker_rest(sim, &w);
}
