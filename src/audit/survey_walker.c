#include "audit/survey_walker.h"

#include "world/rooms.h"

#include <assert.h>
#include <string.h>

#define CLOSE_ENOUGH 0.2f
#define LEAST_PROGRESS 0.02f
#define BOTTOMLESS 20.0f // A fall this far below the lowest room will not end.

enum {
    LEAD_IN_TICKS = 10, // An animation may start slowly.
    MOST_RUN_TICKS = 60,
    MOST_FLIGHT_TICKS = 20 * 30,
    DOGGED_TICKS = 10,
};

foothold foothold_of(const acd_body *body) {
    const mover *m = &body->mover;
    return (foothold){m->position.cell, m->position.origin, m->contact, m->contact_cell,
                      m->flags & (MOVER_STANDING | MOVER_IN_WATER | MOVER_WEDGED)};
}

static void stand_on(survey_walker *surveyor, const foothold *from) {
    mover *m = &surveyor->body.mover;
    surveyor->body = surveyor->at_rest;
    m->position.cell = from->cell;
    m->position.origin = from->origin;
    m->contact = from->contact;
    m->contact_cell = from->contact_cell;
    m->flags = from->flags | MOVER_ACTIVE;
    surveyor->impact = 0;
    surveyor->touched_count = 0;
}

static bool is_in_own_room(const survey_walker *surveyor) {
    uint32_t id = surveyor->body.mover.position.cell;
    return id_is_room(id) && block_of(id) == surveyor->home->id;
}

void survey_walker_note_cell(survey_walker *surveyor) {
    if (!is_in_own_room(surveyor))
        return;
    uint32_t slot = (surveyor->body.mover.position.cell & 0xFFFF) - FIRST_ROOM;
    assert(slot < surveyor->home->room_slots);
    surveyor->entered[slot] = true;
}

static void record(survey_walker *surveyor, const trace_input *input) {
    trace_output output = trace_output_of(&surveyor->body);
    surveyor->out_of_memory |= !trace_add_row(surveyor->trace, input, &output);
}

static void note_touch(survey_walker *surveyor, uint32_t id) {
    for (uint32_t i = 0; i < surveyor->touched_count; i++)
        if (surveyor->touched[i] == id)
            return;
    if (surveyor->touched_count < ACD_TOUCHED_CAPACITY)
        surveyor->touched[surveyor->touched_count++] = id;
}

// Returns whether something was in the way.
static bool tick(survey_walker *surveyor, const acd_input *input) {
    acd_step_events events = {0};
    surveyor->out_of_memory |=
        acd_body_step(surveyor->view, &surveyor->body, input, ACD_TICK, &events) != ACD_OK;
    surveyor->ticks++;
    surveyor->impact = max_float(surveyor->impact, events.impact_speed);
    for (uint32_t i = 0; i < events.touched_count; i++)
        note_touch(surveyor, events.touched[i]);
    if (events.flags & ACD_STEP_CHANGED_CELL)
        survey_walker_note_cell(surveyor);
    if (surveyor->trace)
        record(surveyor, &(trace_input){ACD_TICK, *input});
    return events.flags & ACD_STEP_OBSTRUCTED;
}

typedef struct {
    bool dropped;
    vec3 center;
} void_watch;

static void watch_for_void(void *user, const acd_probe *probe) {
    if (probe->kind == ACD_PROBE_RULE && strstr(probe->note, "in no cell"))
        *(void_watch *)user = (void_watch){true, probe->point};
}

// The engine drops a move that would end in no cell, and says so only to a probe. A room beyond
// that this one cannot see is no hole, but a fault of the portal.
static bool is_at_void(survey_walker *surveyor, const acd_input *input) {
    if (!is_in_own_room(surveyor) || v3_length_sq(surveyor->body.achieved) > 0)
        return false;
    acd_body again = surveyor->body;
    void_watch watch = {0};
    acd_view_set_probe(surveyor->view, watch_for_void, &watch);
    acd_body_step(surveyor->view, &again, input, ACD_TICK, NULL);
    acd_view_set_probe(surveyor->view, NULL, NULL);
    return watch.dropped &&
           !room_at_feet(surveyor->home, v3_sub(watch.center, v3(0, 0, FOOT_CENTER)));
}

static survey_move_end come_to_rest(survey_walker *surveyor) {
    const mover *m = &surveyor->body.mover;
    const acd_input idle = {0};
    for (int i = 1; !mover_stands(m); i++) {
        bool obstructed = tick(surveyor, &idle);
        bool fell_out =
            is_in_own_room(surveyor) && m->position.origin.z < surveyor->lowest - BOTTOMLESS;
        if ((obstructed && is_at_void(surveyor, &idle)) || fell_out)
            return MOVE_HOLE;
        if (i == MOST_FLIGHT_TICKS)
            return MOVE_LOST;
    }
    return MOVE_ARRIVED;
}

static survey_move_end run_towards(survey_walker *surveyor, const acd_position *goal, bool dogged) {
    const mover *m = &surveyor->body.mover;
    vec3 way = position_offset(&m->position, goal);
    float left = sqrtf(v3_flat_length_sq(way));
    acd_input input = {
        .forward = 1, .run = true, .face = true, .heading = acd_heading_of_direction(way)};
    int patience = dogged ? DOGGED_TICKS : 1;
    bool obstructed = false;
    for (int i = 0; i < MOST_RUN_TICKS && left > CLOSE_ENOUGH; i++) {
        obstructed = tick(surveyor, &input);
        if (!mover_stands(m))
            return come_to_rest(surveyor);
        way = position_offset(&m->position, goal);
        float before = left;
        left = sqrtf(v3_flat_length_sq(way));
        if (!obstructed && 2 * left < before)
            return MOVE_ARRIVED; // One more stride would pass it.
        if (before - left < LEAST_PROGRESS && (obstructed || i >= LEAD_IN_TICKS))
            patience--;
        if (patience == 0)
            return is_at_void(surveyor, &input) ? MOVE_HOLE : MOVE_BLOCKED;
        if (obstructed)
            input.heading = acd_heading_of_direction(way);
    }
    return obstructed ? MOVE_BLOCKED : MOVE_ARRIVED;
}

static survey_move_end jump(survey_walker *surveyor, const survey_move *move) {
    bool sideways = move->pace == PACE_SIDESTEP;
    acd_input input = {.forward = !sideways,
                       .right = sideways,
                       .run = move->pace == PACE_RUN,
                       .face = true,
                       .heading = move->heading - (sideways ? 90 : 0),
                       .jump = move->charge};
    const mover *m = &surveyor->body.mover;
    const acd_position start = m->position;
    tick(surveyor, &input);
    if (move->timid) {
        // A rim holds the body for the first tick, as a wall does for all.
        tick(surveyor, &(acd_input){0});
        vec3 gone = quat_unrotate(m->position.rotation, position_offset(&start, &m->position));
        if (gone.y < 3 * LEAST_PROGRESS)
            return MOVE_LOST;
    }
    return come_to_rest(surveyor);
}

survey_move_end survey_walker_move(survey_walker *surveyor, const foothold *from,
                                   const survey_move *move) {
    stand_on(surveyor, from);
    acd_position goal = {from->cell, v3_add(from->origin, v3(move->east, move->north, 0)),
                         QUAT_IDENTITY};
    survey_move_end end = run_towards(surveyor, &goal, move->dogged);
    return move->charge > 0 && ends_standing(end) ? jump(surveyor, move) : end;
}

acd_trace *survey_walker_trace(survey_walker *surveyor, const foothold *from,
                               const survey_move *move) {
    stand_on(surveyor, from);
    trace_header header = trace_header_of(&surveyor->body);
    acd_trace *trace = trace_create("the audit", "", &header);
    surveyor->trace = trace;
    surveyor->out_of_memory |= !trace || !trace_add_snapshot(trace, &surveyor->body);
    if (!surveyor->out_of_memory) {
        record(surveyor, &(trace_input){0});
        survey_walker_move(surveyor, from, move);
    }
    surveyor->trace = NULL;
    if (!surveyor->out_of_memory)
        return trace;
    acd_trace_free(trace);
    return NULL;
}
