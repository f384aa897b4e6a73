// Starting and stopping commands. Each start gives the number of clips that will play once.
#include "motion/animator.h"

#include <assert.h>

enum {
    REFUSED = -1,
    // Re-laying a modifier can start a main motion, which re-lays again.
    MOST_STARTS = 64,
};

typedef struct {
    animator *a;
    const motion_table *table;
    int starts_left;
} request;

typedef struct {
    const motion_entry *entry; // May be NULL.
    float speed;
} stage;

static int start(request *r, played wanted, bool stopping);

static int clips_of(const motion_entry *entry) {
    return entry ? entry->clip_count : 0;
}

static const motion_entry *link_between(const request *r, played from, played to) {
    return table_link(r->table, r->a->stance, from.command, from.speed, to.command, to.speed);
}

static played at_rest(const request *r) {
    return (played){table_rest(r->table, r->a->stance), 1};
}

// Replaces the looping clip. Links that are waiting stay in front, unless there is no room.
static int rebuild(request *r, const stage *stages, int count) {
    clip_sequence *playing = &r->a->sequence;
    int clips = 0;
    for (int i = 0; i < count; i++)
        clips += clips_of(stages[i].entry);
    if (clips > MOST_CLIPS)
        assets_report_limit(r->table->store, LIMIT_CLIPS,
                            "MotionTable 0x%08X plays %d clips for one command; all but the last "
                            "%d are skipped",
                            r->table->id, clips, MOST_CLIPS);
    if ((int)playing->count - 1 + clips > MOST_CLIPS)
        animator_drop_links(r->a, r->table);
    playing->velocity = playing->spin = v3(0, 0, 0);
    sequence_remove(playing, r->table, 1, 0);
    for (int i = 0; i < count; i++)
        if (stages[i].entry)
            sequence_append(playing, r->table, stages[i].entry, stages[i].speed);
    return max_int(clips - 1, 0);
}

static void lay(clip_sequence *playing, const motion_entry *entry, float speed) {
    playing->velocity = v3_add(playing->velocity, v3_scale(entry->velocity, speed));
    playing->spin = v3_add(playing->spin, v3_scale(entry->spin, speed));
}

// When the list is full, the oldest makes room.
static void push_modifier(request *r, played modifier) {
    animator *a = r->a;
    if (a->modifier_count == MOST_MODIFIERS)
        assets_report_limit(r->table->store, LIMIT_MODIFIERS,
                            "a body with MotionTable 0x%08X was given over %d modifiers at once; "
                            "the oldest has stopped",
                            r->table->id, MOST_MODIFIERS);
    else
        a->modifier_count++;
    memmove(a->modifiers + 1, a->modifiers, (a->modifier_count - 1) * sizeof modifier);
    a->modifiers[0] = modifier;
}

static played take_modifier(animator *a, uint32_t at) {
    assert(at < a->modifier_count);
    played taken = a->modifiers[at];
    memmove(a->modifiers + at, a->modifiers + at + 1, (--a->modifier_count - at) * sizeof taken);
    return taken;
}

static uint32_t find_modifier(const animator *a, uint32_t command) {
    uint32_t at = 0;
    while (at < a->modifier_count && a->modifiers[at].command != command)
        at++;
    return at;
}

// A modifier goes back to the front. The game takes them from there too, so of two it lays the
// newest twice and the other not at all.
static void relay_modifiers(request *r) {
    animator *a = r->a;
    const uint32_t laid_on = a->main.command;
    for (uint32_t left = a->modifier_count; left > 0 && a->modifier_count > 0; left--) {
        start(r, take_modifier(a, a->relays_all ? a->modifier_count - 1 : 0), false);
        if (a->relays_all && a->main.command != laid_on) // Then that start has laid the rest.
            return;
    }
}

static int start_stance(request *r, played wanted) {
    animator *a = r->a;
    if (wanted.command == a->stance)
        return 0;
    played rest = {at_rest(r).command, wanted.speed};
    const motion_entry *cycle = table_cycle(r->table, wanted.command, rest.command);
    if (!cycle)
        return REFUSED;
    // It comes to rest, and then changes stance, if need be by way of the default one.
    const motion_entry *to_rest =
        a->main.command == rest.command ? NULL : link_between(r, a->main, rest);
    const motion_entry *change = link_between(r, (played){rest.command, a->main.speed}, wanted);
    const motion_entry *onward = NULL;
    if (!change) {
        uint32_t usual = r->table->default_stance;
        change = link_between(r, at_rest(r), (played){usual, 1});
        onward = table_link(r->table, usual, table_rest(r->table, usual), 1, wanted.command, 1);
    }
    if (cycle->bits & ENTRY_NO_MODIFIERS)
        a->modifier_count = 0;
    float speed = wanted.speed;
    int clips = rebuild(
        r, (stage[]){{to_rest, speed}, {change, speed}, {onward, speed}, {cycle, speed}}, 4);
    a->stance = wanted.command;
    a->main = rest;
    relay_modifiers(r);
    return clips;
}

static bool same_sign(float a, float b) {
    return (a < 0) == (b < 0) && (a > 0) == (b > 0);
}

static void change_speed(animator *a, const motion_entry *cycle, float speed) {
    float *rate = &a->sequence.clips[a->sequence.count - 1].rate;
    if (fabsf(a->main.speed) > EPSILON)
        *rate *= speed / a->main.speed;
    else if (fabsf(speed) < EPSILON)
        *rate = 0;
    lay(&a->sequence, cycle, -a->main.speed);
    lay(&a->sequence, cycle, speed);
    a->main.speed = speed;
}

static int start_main(request *r, played wanted) {
    animator *a = r->a;
    played old = a->main, rest = at_rest(r);
    const motion_entry *cycle = table_cycle(r->table, a->stance, wanted.command);
    if (!cycle)
        cycle = table_cycle(r->table, r->table->default_stance, wanted.command);
    if (!cycle || (cycle->bits & ENTRY_ONLY_FROM_REST && old.command != rest.command &&
                   old.command != wanted.command))
        return REFUSED;
    // The same motion in the same direction only changes its rate.
    if (wanted.command == old.command && a->sequence.count > 0 &&
        same_sign(wanted.speed, old.speed)) {
        change_speed(a, cycle, wanted.speed);
        return 0;
    }
    if (cycle->bits & ENTRY_NO_MODIFIERS)
        a->modifier_count = 0;
    // Without a direct link, or to reverse, it goes by way of rest.
    const motion_entry *first = link_between(r, old, wanted), *second = NULL;
    if (!first || !same_sign(wanted.speed, old.speed)) {
        first = link_between(r, old, rest);
        second = link_between(r, rest, wanted);
    }
    float speed = wanted.speed;
    float direct_speed = old.speed < 0 && speed > 0 ? -speed : speed;
    float first_speed = second ? old.speed : direct_speed;
    int clips = rebuild(r, (stage[]){{first, first_speed}, {second, speed}, {cycle, speed}}, 3);
    // A turn or a sidestep that was the main motion goes on as a modifier.
    if (old.command & CLASS_MODIFIER && wanted.command != old.command &&
        wanted.command != rest.command)
        push_modifier(r, old);
    a->main = wanted;
    relay_modifiers(r);
    return clips;
}

static int start_action(request *r, played wanted) {
    played current = r->a->main, rest = at_rest(r);
    const motion_entry *cycle = table_cycle(r->table, r->a->stance, current.command);
    const motion_entry *action = link_between(r, current, wanted), *away = NULL, *back = NULL;
    if (!action) { // Then it is played from rest, with links there and back.
        away = link_between(r, current, rest);
        action = away ? link_between(r, rest, wanted) : NULL;
        back = link_between(r, rest, current);
    }
    if (!cycle || !action)
        return REFUSED;
    rebuild(r, (stage[]){{away, 1}, {action, wanted.speed}, {back, 1}, {cycle, current.speed}}, 4);
    relay_modifiers(r);
    // The game counts the way there in place of the way back.
    return clips_of(away) * (back ? 2 : 1) + clips_of(action);
}

static int stop(request *r, uint32_t command) {
    animator *a = r->a;
    if (command == a->main.command)
        return max_int(start(r, at_rest(r), true), 0);
    uint32_t at = find_modifier(a, command);
    const motion_entry *entry =
        at < a->modifier_count ? table_modifier(r->table, a->stance, command) : NULL;
    if (!entry)
        return REFUSED;
    lay(&a->sequence, entry, -take_modifier(a, at).speed);
    return 0;
}

static int start_modifier(request *r, played wanted) {
    animator *a = r->a;
    const motion_entry *cycle = table_cycle(r->table, a->stance, a->main.command);
    const motion_entry *entry = table_modifier(r->table, a->stance, wanted.command);
    if (!cycle || cycle->bits & ENTRY_NO_MODIFIERS || !entry)
        return REFUSED;
    stop(r, wanted.command);
    if (a->modifier_count == MOST_MODIFIERS) { // Once forgotten, it could never be stopped.
        played oldest = a->modifiers[MOST_MODIFIERS - 1];
        const motion_entry *laid = table_modifier(r->table, a->stance, oldest.command);
        if (laid)
            lay(&a->sequence, laid, -oldest.speed);
    }
    push_modifier(r, wanted);
    lay(&a->sequence, entry, wanted.speed);
    return 0;
}

// Turns and sidesteps are main motions from rest, and modifiers during anything else.
static int start(request *r, played wanted, bool stopping) {
    if (r->starts_left == 0) {
        assets_report_limit(r->table->store, LIMIT_STARTS,
                            "in MotionTable 0x%08X one command starts over %d others; the rest are "
                            "not played",
                            r->table->id, MOST_STARTS);
        return REFUSED;
    }
    r->starts_left--;
    if (!stopping && r->a->main.command & CLASS_MODIFIER && wanted.command == at_rest(r).command)
        return 0;
    // A command of several classes is tried as each in turn.
    int clips = wanted.command & CLASS_STANCE ? start_stance(r, wanted) : REFUSED;
    if (clips == REFUSED && wanted.command & CLASS_MAIN)
        clips = start_main(r, wanted);
    if (clips == REFUSED && wanted.command & CLASS_ACTION)
        clips = start_action(r, wanted);
    if (clips == REFUSED && wanted.command & CLASS_MODIFIER)
        clips = start_modifier(r, wanted);
    return clips;
}

void animator_init(animator *a, const motion_table *table) {
    memset(a, 0, sizeof *a);
    request r = {a, table, MOST_STARTS};
    a->stance = table->default_stance;
    a->main = at_rest(&r);
    int clips = rebuild(&r, &(stage){table_cycle(table, a->stance, a->main.command), 1}, 1);
    animator_add_pending(a, table, MOTION_READY, clips, 0);
}

void animator_init_doing(animator *a, const motion_table *table, uint32_t command) {
    animator_init(a, table);
    if (command)
        animator_start(a, table, (played){command, 1}, 0);
    animator_drop_links(a, table);
}

void animator_pose_object(const animator *a, acd_object *object) {
    if (!(object->state & ACD_STATE_HAS_MESH))
        return;
    object->animation = a->sequence.animation;
    object->frame = (uint32_t)max_int(floor_to_int(a->sequence.frame), 0);
}

bool animator_start(animator *a, const motion_table *table, played wanted, uint8_t note) {
    int clips = start(&(request){a, table, MOST_STARTS}, wanted, false);
    if (clips != REFUSED)
        animator_add_pending(a, table, wanted.command, clips, note);
    return clips != REFUSED;
}

bool animator_stop(animator *a, const motion_table *table, uint32_t command) {
    int clips = stop(&(request){a, table, MOST_STARTS}, command);
    if (clips != REFUSED)
        animator_add_pending(a, table, MOTION_READY, clips, 0);
    return clips != REFUSED;
}
