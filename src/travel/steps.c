// A route told to people: its legs gathered into steps, each of which ends in something to do.
#include "travel/route.h"

#include "base/words.h"
#include "player/mechanisms.h"

#include <acdream/text.h>
#include <acdream/travel.h>

#include <stdio.h>
#include <string.h>

enum {
    STEP_TEXT = 512
};

typedef struct {
    const acd_route *route;
    acd_journey_step step;
    float metres;
    uint32_t jumps, doors;
    char text[STEP_TEXT];
} step_teller;

static void say(step_teller *t, const char *text) {
    size_t used = strlen(t->text);
    snprintf(t->text + used, sizeof t->text - used, "%s", text);
}

static void say_count(step_teller *t, const char *before, uint32_t count, const char *what) {
    char text[64];
    snprintf(text, sizeof text, "%s%u %s%s", before, count, what, count == 1 ? "" : "s");
    if (count > 0)
        say(t, text);
}

static void say_place(step_teller *t, const acd_position *at) {
    char text[ACD_POSITION_TEXT];
    if (id_is_room(at->cell))
        snprintf(text, sizeof text, "0x%08X [%ld %ld %ld]", at->cell, lroundf(at->origin.x),
                 lroundf(at->origin.y), lroundf(at->origin.z));
    else
        acd_format_coordinates(at, text);
    say(t, text);
}

static void say_run(step_teller *t) {
    char text[64];
    snprintf(text, sizeof text, "run %ld m", lroundf(t->metres));
    say(t, text);
    say_count(t, " with ", t->jumps, "jump");
    say_count(t, " through ", t->doors, "door");
    say(t, " to ");
}

static void say_what_it_works(step_teller *t, const acd_scene_entry *lever) {
    char text[160];
    if (lever->activates_count == 0)
        return;
    say(t, ", which works ");
    say(t, scene_describe(route_scene(t->route), lever->activates[0], text, sizeof text));
}

static void say_plate(step_teller *t, uint32_t id) {
    const acd_scene *scene = route_scene(t->route);
    char text[160];
    say_run(t);
    say(t, scene_describe(scene, id, text, sizeof text));
    say(t, " and tread on it");
    say_what_it_works(t, scene_entry(scene, id));
}

static void say_object(step_teller *t, const acd_leg *leg) {
    const acd_scene *scene = route_scene(t->route);
    const acd_scene_entry *entry = scene_entry(scene, leg->object);
    char text[160];
    say_run(t);
    say(t, scene_describe(scene, leg->object, text, sizeof text));
    if (leg->kind == ACD_LEG_DOOR) {
        bool has_key = traveller_has_key(route_traveller(t->route), entry->traits);
        snprintf(text, sizeof text, " and open it with the key %.60s", entry->traits->key);
        say(t, has_key ? text : " and open it from behind");
        return;
    }
    say(t, leg->kind == ACD_LEG_PORTAL ? " and enter it" : " and use it");
    if (entry->role == ACD_SCENE_PORTAL) {
        say(t, ", which leads to ");
        say_place(t, &leg->end);
    } else {
        say_what_it_works(t, entry);
    }
}

// Returns whether the leg ends the step.
static bool add_leg(step_teller *t, const acd_leg *leg) {
    t->step.leg_count++;
    t->step.seconds += (float)leg->ticks * ACD_TICK;
    t->step.end = leg->end;
    t->metres += leg->length;
    switch (leg->kind) {
    case ACD_LEG_JUMP:
        t->jumps++;
        return false;
    case ACD_LEG_RUN:
    case ACD_LEG_REST:
    case ACD_LEG_WAIT:
        return false;
    case ACD_LEG_DOOR:
        if (door_traits(route_scene(t->route), leg->object)->flags & ACD_TRAIT_LOCKED)
            break;
        t->doors++;
        return false;
    case ACD_LEG_PORTAL:
    case ACD_LEG_USE:
        break;
    case ACD_LEG_RECALL:
        say(t, "recall (");
        say(t, acd_route_recall_name(t->route, leg));
        say(t, ") to ");
        say_place(t, &leg->end);
        return true;
    }
    say_object(t, leg);
    return true;
}

void acd_route_list_steps(const acd_route *route, acd_journey_step_fn *visit, void *user) {
    acd_route_info info;
    acd_route_get_info(route, &info);
    step_teller t = {route};
    for (uint32_t i = 0; i < info.leg_count; i++) {
        bool ends_step = add_leg(&t, &info.legs[i]);
        uint32_t plate = route_plate_of_leg(route, i);
        if (plate && !ends_step) {
            say_plate(&t, plate);
            ends_step = true;
        }
        // Coming to rest after a teleport belongs to it.
        while (ends_step && i + 1 < info.leg_count && info.legs[i + 1].kind == ACD_LEG_REST) {
            i++;
            add_leg(&t, &info.legs[i]);
        }
        if (!ends_step && i + 1 < info.leg_count)
            continue;
        if (!ends_step) {
            say_run(&t);
            say_place(&t, &t.step.end);
        }
        text_disarm(t.text, false);
        t.step.text = t.text;
        visit(user, &t.step);
        t = (step_teller){route, .step.first_leg = i + 1};
    }
}
