// A journey's stops and tasks, and the queue of the links between them.
#include "travel/journey.h"

#define HASTE 1.1f        // The weight of a guess. No real walk is quite straight.
#define HARD_DELAY 60.0f  // Seconds by which a link that is hard to search lets others go first.
#define HARM_SECONDS 2.0f // That a point of health counts as.

journey_stop *journey_add_stop(journey *j, const journey_stop *before, const proof *proved) {
    const proof_progress *end = &proved->now;
    journey_stop *stop = ARENA_NEW(&j->memory, journey_stop, 1);
    const acd_leg *legs = arena_copy(&j->memory, proved->legs.items, end->leg_count, sizeof *legs);
    j->sim.failed |= j->memory.failed;
    if (j->sim.failed)
        return NULL;
    *stop = (journey_stop){before, *end, legs, .source = j->map->exit_count + j->stop_count++,
                           .at = journey_spot(j, &end->walker.body.mover.position)};
    if (before)
        stop->seconds = before->seconds + (float)(end->ticks - before->state.ticks) * ACD_TICK +
                        (end->mechanisms.harm - before->state.mechanisms.harm) * HARM_SECONDS;
    return stop;
}

// ---- Guesses

static guess_question question_of(const journey *j, const journey_task *task) {
    return (guess_question){j->map,      j->prices,         j->sim.run_speed,
                            task->facts, task->goal.object, task->goal_at};
}

static void guess_anew(journey *j, journey_task *task) {
    guess_question question = question_of(j, task);
    j->sim.failed |= !guess_from_exits(&question, task->guesses);
    j->sim.work += j->map->portal_count;
    // Ever more seldom, since stale guesses cost only some tries, and there may be thousands.
    task->next_guess = task->failures + 1 + task->failures / 2;
}

journey_task *journey_add_task(journey *j, const journey_task *pattern) {
    journey_task *task = arena_copy(&j->memory, pattern, 1, sizeof *pattern);
    float *guesses = ARENA_NEW(&j->memory, float, j->map->exit_count);
    bool *has_reached = ARENA_NEW(&j->memory, bool, j->map->exit_count);
    j->sim.failed |= j->memory.failed;
    if (j->sim.failed)
        return NULL;
    task->guesses = guesses;
    task->has_reached = has_reached;
    task->failures = 0;
    guess_anew(j, task);
    return task;
}

void journey_learn(journey *j, journey_task *task, fact known) {
    known.older = task->facts;
    const fact *kept = arena_copy(&j->memory, &known, 1, sizeof known);
    j->sim.failed |= !kept;
    if (kept)
        task->facts = kept;
}

void journey_note_failure(journey *j, journey_task *task) {
    task->failures++;
    if (task->failures >= task->next_guess)
        guess_anew(j, task);
}

float journey_guess(const journey *j, const journey_task *task, map_spot from) {
    guess_question question = question_of(j, task);
    return guess_from(&question, task->guesses, from) + task->then_seconds;
}

// ---- Links

static float guess_of_link(journey *j, const journey_link *link) {
    const journey_task *task = link->task;
    float speed = j->sim.run_speed;
    switch (link->kind) {
    case LINK_TO_GOAL:
        return spot_distance(link->from->at, task->goal_at) / speed + task->then_seconds;
    case LINK_BY_PORTAL: {
        const map_portal *portal = &j->map->portals[link->index];
        if (task->has_reached[portal->exit])
            return INFINITY;
        return spot_distance(link->from->at, portal->at) / speed + j->prices[link->index] +
               task->guesses[portal->exit] + task->then_seconds;
    }
    case LINK_BY_RECALL: {
        const scene_recall *recall = &j->sim.traveller.recalls.items[link->index];
        if (recall->to.cell == 0) // It is shunned.
            return INFINITY;
        return (float)recall_ticks(recall) * ACD_TICK +
               journey_guess(j, task, journey_spot(j, &recall->to));
    }
    case LINK_ARRIVED:
        break;
    }
    return 0;
}

static float rank_of(journey *j, const journey_link *link) {
    float guess = HASTE * guess_of_link(j, link);
    return link->from->seconds + (link->is_hard ? 2 * guess + HARD_DELAY : guess);
}

void journey_queue(journey *j, journey_link link) {
    float rank = rank_of(j, &link);
    if (rank < INFINITY)
        j->sim.failed |= !ARRAY_PUSH(j->links, link) ||
                         !queue_push(&j->open, rank, (uint32_t)j->links.count - 1);
}

void journey_branch(journey *j, const journey_stop *from, journey_task *task, bool with_recalls) {
    journey_queue(j, (journey_link){LINK_TO_GOAL, 0, from, task});
    index_range range = portals_in_space(j->map, from->at.space);
    for (uint32_t i = range.first; i < range.end; i++)
        journey_queue(j, (journey_link){LINK_BY_PORTAL, j->map->by_space[i], from, task});
    for (uint32_t i = 0; with_recalls && j->may_recall && i < j->sim.traveller.recalls.count; i++)
        journey_queue(j, (journey_link){LINK_BY_RECALL, i, from, task});
}

uint32_t link_target(const journey *j, const journey_link *link) {
    return link->kind == LINK_BY_PORTAL ? j->map->portals[link->index].id : link->task->goal.object;
}

static bool may_work(const journey *j, const journey_link *link) {
    if (link->kind != LINK_TO_GOAL && link->kind != LINK_BY_PORTAL)
        return true;
    map_spot to =
        link->kind == LINK_BY_PORTAL ? j->map->portals[link->index].at : link->task->goal_at;
    return facts_allow(link->task->facts, link->from->source, link->from->at, link_target(j, link),
                       to);
}

bool journey_next_link(journey *j, journey_link *link) {
    while (j->open.count > 0) {
        queued next = queue_pop(&j->open);
        *link = j->links.items[next.value];
        // Guesses only ever rise, so a link's is brought up to date when its turn has come.
        float rank = rank_of(j, link);
        if (rank <= next.rank && may_work(j, link))
            return true;
        if (rank > next.rank && rank < INFINITY)
            j->sim.failed |= !queue_push(&j->open, rank, next.value);
    }
    return false;
}
