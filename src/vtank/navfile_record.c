// Recording a route: a trace is replayed into a dense track of points, jumps, uses and recalls,
// which is then thinned and proved.
#include "player/objects.h"
#include "vtank/navfile_check.h"
#include "vtank/navfile_export.h"
#include "vtank/navfile_levers.h"
#include "vtank/navfile_points.h"

#include <stdio.h>
#include <stdlib.h>

// Metres.
#define POINT_SPACING 0.5f
#define SAME_SPOT 0.02f
#define SHORTEST_TELEPORT 1.5f
#define LONGEST_TICK 10.0f  // A body that gets farther in one was put there.
#define DOOR_WITHIN 5.0f    // A door that opens farther off was opened by somebody else.
#define PORTAL_WITHIN 10.0f // A server takes its time, while the body runs on.
#define PORTAL_APPROACH 2.5f
#define SAME_WALK 1.0f

enum {
    SHORTEST_RECALL_TICKS = 2 * 30,
};

typedef struct {
    const acd_trace *trace;
    const acd_scene *scene;
    // Is put where the walker was, to see what the scene has there. Its traveller gets what the
    // walker must have had.
    acd_player *scout;
    owned_nav *track;
    size_t row, event;     // Of the trace: the latest, and the next.
    idmap shut;            // The objects that are solid.
    acd_position standing; // Where the body last stood; in cell 0 just after a teleport.
    acd_position last_point;
    lever_finder levers;
    uint32_t near_cell;
    id_list near;     // The scene's objects around that.
    id_list hotspots; // That the walker has met.
    mechanisms burns; // What those did to it.
    trace_input jump; // That is under way from `standing`, with the heading that it had.
    bool is_jumping, is_out_of_memory;
} track_maker;

static float distance(const acd_position *a, const acd_position *b) {
    return v3_length(position_offset(a, b));
}

static const acd_nav_node *last_node(const acd_nav *nav) {
    return nav->count > 0 ? &nav->nodes[nav->count - 1] : NULL;
}

// Unless the track already ends in a point within `spacing`.
static void add_point(track_maker *m, const acd_position *at, float spacing) {
    const acd_nav_node *last = last_node(&m->track->shown);
    if (!at->cell || (last && node_is_point(last) && distance(&m->last_point, at) < spacing))
        return;
    m->last_point = *at;
    m->is_out_of_memory |= !nav_add(m->track, (acd_nav_node){.at = acd_map_point_of(at)});
}

static void add_use(track_maker *m, acd_leg_kind kind, uint32_t id, const acd_position *from) {
    const acd_scene_item *item = acd_scene_get(m->scene, id - 1);
    m->is_out_of_memory |=
        !item || !nav_add_leg(m->track, &(acd_leg){kind, .to = item->object.position, .object = id},
                              from, NULL, m->scene);
}

// ---- Jumps

// A jump node goes forward, left or right. Any other jump needs UtilityBelt's command.
static void add_jump(track_maker *m) {
    const acd_input *keys = &m->jump.input;
    acd_nav_node node = {ACD_NODE_JUMP, .at = acd_map_point_of(&m->standing)};
    long ms = lroundf(min_float(keys->jump, 1) * 1000);
    char command[48];
    if (keys->forward == (keys->right ? 0 : 1)) {
        static const double DIRECTIONS[] = {0.00004, 0.00003, 0.00005};
        node.heading = round((double)keys->heading * 10) / 10;
        node.flag = !keys->run;
        node.milliseconds = (double)ms + DIRECTIONS[keys->right + 1];
    } else {
        static const char *const AHEAD[] = {"x", "", "w"}, *const ASIDE[] = {"z", "", "c"};
        snprintf(command, sizeof command, "/ub jump%s%s%s %ld %ld", keys->run ? "" : "s",
                 AHEAD[keys->forward + 1], ASIDE[keys->right + 1], lroundf(keys->heading) % 360,
                 ms);
        node.type = ACD_NODE_CHAT;
        node.text = command;
    }
    add_point(m, &m->standing, SAME_SPOT);
    m->is_out_of_memory |= !nav_add(m->track, node);
}

static int8_t sign_of(int8_t key) {
    return key < 0 ? (int8_t)-1 : (int8_t)(key != 0);
}

static void take_tick(track_maker *m, const acd_body_state *before, const acd_body_state *now) {
    trace_input row = m->trace->inputs.items[m->row];
    bool stands = now->ground == ACD_GROUND_STANDING;
    if (row.input.jump > 0 && before->ground == ACD_GROUND_STANDING && !stands) {
        row.input.heading = acd_heading_of_rotation(now->position.rotation);
        row.input.forward = sign_of(row.input.forward);
        row.input.right = sign_of(row.input.right);
        m->jump = row;
        m->is_jumping = m->standing.cell != 0;
    }
    if (!stands)
        return;
    // A hop on the spot leads nowhere.
    if (m->is_jumping && distance(&m->standing, &now->position) >= POINT_SPACING)
        add_jump(m);
    m->is_jumping = false;
    m->standing = now->position;
    add_point(m, &now->position, POINT_SPACING);
}

// ---- Objects

static bool scout_at(track_maker *m, const acd_position *at) {
    acd_status status = acd_player_place(m->scout, at, 0, NULL);
    m->is_out_of_memory |= status == ACD_ERROR_MEMORY;
    return status == ACD_OK;
}

static void qualify_for(track_maker *m, uint32_t id) {
    const acd_traits *traits = scene_entry(m->scene, id)->traits;
    m->is_out_of_memory |=
        traveller_qualify(&m->scout->traveller, traits, NULL) == ACD_ERROR_MEMORY;
}

// A trace shows a door that opens as an object that stops being solid.
static void take_object(track_maker *m, const acd_object *object) {
    bool was_shut = idmap_get(&m->shut, object->id);
    if (!(object->state & ACD_STATE_ETHEREAL)) {
        m->is_out_of_memory |= !was_shut && !idmap_put(&m->shut, object->id, m);
        return;
    }
    idmap_remove(&m->shut, object->id);
    if (!was_shut || !m->standing.cell || !scout_at(m, &m->standing))
        return;
    uint32_t id = player_object_at(m->scout, &object->position, "");
    if (!id || player_role_of(m->scout, id) != ACD_SCENE_DOOR)
        return;
    door_answer answer = door_answer_to(&m->scout->mechanisms, m->scene, id, &object->position,
                                        &m->scout->traveller, &m->standing);
    bool by_lever = nav_take_lever(&m->levers, id, m->row);
    m->is_out_of_memory |= m->levers.is_out_of_memory;
    if (by_lever || answer == DOOR_IS_UNUSABLE ||
        distance(&m->standing, &object->position) > DOOR_WITHIN)
        return;
    if (answer == DOOR_IS_LOCKED)
        qualify_for(m, id);
    add_point(m, &m->standing, POINT_SPACING);
    add_use(m, ACD_LEG_DOOR, id, &m->standing);
}

// The nearest of the scene's portals around `from` that lead to `to`, or NULL.
static const acd_scene_item *find_portal(track_maker *m, const acd_position *from,
                                         const acd_position *to) {
    const acd_scene_item *found = NULL;
    float nearest = INFINITY;
    if (!scout_at(m, from) && !(m->standing.cell && scout_at(m, &m->standing)))
        return NULL;
    const idmap *objects = &m->scout->layer->objects;
    for (size_t i = 0; i < objects->capacity; i++) {
        uint32_t id = objects->slots[i].id;
        if (!objects->slots[i].value || player_role_of(m->scout, id) != ACD_SCENE_PORTAL)
            continue;
        float gap = player_gap_to(m->scout, id);
        const acd_scene_item *portal =
            gap <= PORTAL_WITHIN ? acd_scene_get(m->scene, id - 1) : NULL;
        if (portal && gap < nearest && distance(&portal->destination, to) <= PORTAL_WITHIN) {
            nearest = gap;
            found = portal;
        }
    }
    return found;
}

// Or NULL.
static const scene_recall *find_recall(const track_maker *m, const acd_position *to) {
    const acd_traveller *own = &m->scout->traveller;
    if (m->row < SHORTEST_RECALL_TICKS || !m->standing.cell)
        return NULL;
    const scene_recall *recall = recall_leading_to(own->recalls.items, own->recalls.count, to);
    return recall ? recall : scene_recall_to(m->scene, to);
}

static acd_status take_teleport(track_maker *m, const acd_position *from, const acd_position *to,
                                acd_error *error) {
    const acd_scene_item *portal = find_portal(m, from, to);
    const scene_recall *recall = find_recall(m, to);
    owned_nav *track = m->track;
    if (portal) {
        // A point inside the portal, or past it, would take the body before the node that uses it.
        const acd_position *centre = &portal->object.position;
        float approach = max_float(distance(from, centre) + POINT_SPACING, PORTAL_APPROACH);
        while (track->shown.count > 1 && node_is_point(last_node(&track->shown)) &&
               nav_metres_to(last_node(&track->shown)->at, centre) < approach)
            nav_truncate(track, track->shown.count - 1);
        add_use(m, ACD_LEG_PORTAL, portal->object.id, from);
        qualify_for(m, portal->object.id);
    } else if (recall) {
        m->is_out_of_memory |= !nav_add_recall(track, recall, from);
    } else if (track->shown.count <= 1) {
        nav_truncate(track, 0); // The walk has yet to begin.
    } else if (!m->is_out_of_memory) {
        char where[ACD_POSITION_TEXT];
        return error_set(
            error, ACD_ERROR_BLOCKED,
            "at tick %zu the body is teleported from %s, and no portal of the scene or "
            "recall of the traveller does that",
            m->row, acd_format_loc(from, where));
    }
    m->standing.cell = 0;
    m->is_jumping = false;
    return ACD_OK;
}

// A trace holds no harm, so the scene tells what the walker must have taken.
static void take_hotspots(track_maker *m, const mover *walker) {
    acd_step_events step = {0};
    const acd_position *at = &walker->position;
    if (at->cell != m->near_cell)
        m->is_out_of_memory |= !scene_list_near(m->scene, at->cell, &m->near);
    m->near_cell = at->cell;
    for (size_t i = 0; i < m->near.count && step.touched_count < ACD_TOUCHED_CAPACITY; i++) {
        uint32_t id = m->near.items[i];
        if (hotspot_harm(scene_entry(m->scene, id)) == 0)
            continue;
        if (m->scout->body.mover.position.cell != at->cell)
            scout_at(m, at);
        if (!object_meets(m->scout->view, id, walker))
            continue;
        step.touched[step.touched_count++] = id;
        m->is_out_of_memory |= !id_list_has(&m->hotspots, id) && !ARRAY_PUSH(m->hotspots, id);
    }
    mechanisms_tick(&m->burns, m->scene, &step, true, at);
}

// ---- The trace

// Those before the latest row. Returns whether one put the body elsewhere.
static bool take_events(track_maker *m) {
    bool was_placed = false;
    for (; m->event < m->trace->events.count; m->event++) {
        const trace_event *event = &m->trace->events.items[m->event];
        if (event->row > m->row)
            break;
        if (event->kind == EVENT_PUT)
            take_object(m, &event->object);
        was_placed |= event->kind == EVENT_TELEPORT;
    }
    return was_placed;
}

// With other data files, or after a rule was corrected, the same keys may lead somewhere else.
static bool has_strayed(const track_maker *m, const acd_position *at) {
    enum {
        CELL_AND_ORIGIN = 0xF
    };
    if ((m->trace->output_columns & CELL_AND_ORIGIN) != CELL_AND_ORIGIN)
        return false;
    const trace_value *v = m->trace->outputs.items[m->row].values;
    acd_position written = {v[OUTPUT_CELL].bits, {v[1].number, v[2].number, v[3].number}};
    return distance(&written, at) > SAME_WALK;
}

static acd_status take_row(track_maker *m, const acd_body_state *before, const acd_body_state *now,
                           acd_error *error) {
    if (has_strayed(m, &now->position))
        return error_set(
            error, ACD_ERROR_BLOCKED,
            "at tick %zu the trace does not replay with these data files; replay says why", m->row);
    float most = take_events(m) ? SHORTEST_TELEPORT : LONGEST_TICK;
    acd_status status = ACD_OK;
    if (distance(&before->position, &now->position) > most)
        status = take_teleport(m, &before->position, &now->position, error);
    take_tick(m, before, now);
    return m->is_out_of_memory ? error_no_memory(error) : status;
}

static acd_status make_track(track_maker *m, acd_replay *replay, acd_error *error) {
    acd_replay_state before, now;
    acd_replay_get_state(replay, &now);
    acd_status status = take_row(m, &now.body, &now.body, error);
    while (status == ACD_OK && now.tick < now.ticks) {
        before = now;
        status = acd_replay_run(replay, 1, error);
        acd_replay_get_state(replay, &now);
        m->row++;
        if (status == ACD_OK && m->scene)
            take_hotspots(m, &replay_body(replay)->mover);
        if (status == ACD_OK)
            status = take_row(m, &before.body, &now.body, error);
    }
    add_point(m, &m->standing, SAME_SPOT);
    if (status == ACD_OK && m->is_out_of_memory)
        return error_no_memory(error);
    if (status == ACD_OK && nav_first_point(&m->track->shown) == m->track->shown.count)
        return error_set(error, ACD_ERROR_BLOCKED, "the body never stands on the ground");
    return status;
}

// It meets no hotspot that the walk did not, but may stay longer in one, as before a jump.
static acd_status check_harm(nav_walker walker, const acd_nav *nav, float walked,
                             acd_error *error) {
    nav_tally tally = {0};
    acd_status status = walked > 0 ? nav_measure(walker, nav, &tally, error) : ACD_OK;
    if (status != ACD_OK || lroundf(tally.toll.harm) <= lroundf(walked))
        return status;
    return error_set(error, ACD_ERROR_BLOCKED,
                     "hotspots would take up to %ld health on the route, and %ld on the walk",
                     lroundf(tally.toll.harm), lroundf(walked));
}

static acd_status shorten(nav_walker walker, const track_maker *m, float tolerance, acd_nav **nav,
                          acd_error *error) {
    acd_nav *sketch, *thinned = NULL;
    acd_status status = nav_sketch(walker, &m->track->shown, tolerance, &sketch, error);
    if (status == ACD_OK)
        status = nav_mend_until_sound(walker, true, &sketch, error);
    if (status == ACD_OK && !node_equal(last_node(sketch), last_node(&m->track->shown)))
        status = error_set(error, ACD_ERROR_BLOCKED, "no route leads to where the walk ends");
    // The points that were given back to a failing leg are not needed once it has a way round.
    if (status == ACD_OK)
        status = nav_thin(walker, sketch, tolerance, &thinned, error);
    if (status == ACD_OK)
        status = check_harm(walker, thinned, m->burns.harm, error);
    acd_nav_free(sketch);
    return nav_finish((owned_nav *)thinned, status, nav);
}

static acd_player_options walker_like(const acd_replay *replay, const acd_scene *scene,
                                      const acd_traveller *traveller, body_recipe *body) {
    body_get_recipe(replay_body(replay), body);
    body->options.id = 0; // A server's id for it could be that of an item of the scene.
    return (acd_player_options){.body = body->options, .scene = scene, .traveller = traveller};
}

acd_status acd_nav_of_trace(acd_world *world, const acd_trace *trace, const acd_scene *scene,
                            const acd_traveller *traveller, float tolerance, acd_nav **nav,
                            acd_error *error) {
    acd_replay *replay;
    *nav = NULL;
    acd_status status = acd_replay_start(world, trace, NULL, &replay, error);
    if (status != ACD_OK)
        return status;
    body_recipe body;
    acd_player_options walker = walker_like(replay, scene, traveller, &body);
    track_maker m = {trace, scene, .track = nav_create(ACD_NAV_ONCE)};
    m.levers = (lever_finder){scene, m.track};
    status = m.track ? acd_player_create(world, &walker, &m.scout, error) : error_no_memory(error);
    if (status == ACD_OK)
        status = make_track(&m, replay, error);
    // A server sends the skills after the trace has begun, so the last ones count.
    if (status == ACD_OK) {
        walker = walker_like(replay, scene, &m.scout->traveller, &body);
        status = shorten((nav_walker){world, &walker, &m.hotspots}, &m, tolerance, nav, error);
    }
    idmap_free(&m.shut);
    free(m.near.items);
    free(m.hotspots.items);
    acd_player_free(m.scout);
    acd_nav_free((acd_nav *)m.track);
    acd_replay_free(replay);
    return status;
}
