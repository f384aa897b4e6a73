// Naming what stands in the way of a journey.
#include "travel/journey.h"

static void begin_cause(buffer *out) {
    if (out->size > 0)
        buffer_text(out, "; ");
}

// In the order in which they would be met.
// NOLINTNEXTLINE(misc-no-recursion): as deep as a journey has stops
static void tell_refusals(const journey *j, const journey_stop *stop, buffer *out) {
    if (!stop)
        return;
    tell_refusals(j, stop->before, out);
    const acd_scene_entry *portal = scene_entry(j->sim.scene, stop->portal);
    if (!portal || portal_admits(portal->traits, &j->sim.traveller))
        return;
    char name[120], cause[200];
    begin_cause(out);
    buffer_format(out, "%s %s", scene_describe(j->sim.scene, stop->portal, name, sizeof name),
                  portal_refusal(portal->traits, &j->sim.traveller, cause, sizeof cause));
}

// What follows the name of a remote door's lever. With the limits lifted the search may end early,
// and then shows nothing about a lever that it has not reached.
static const char *lever_trouble(const door_note *note) {
    if (note->fate == DOOR_IN_WAY)
        return ", which cannot be worked";
    if (note->fate >= DOOR_SHUT_ON_WAY)
        return ", which does not work it";
    if (note->is_past_limit)
        return "";
    return note->fate == DOOR_LEVER_SOUGHT ? ", which is out of reach"
                                           : ", from which no way leads back to it";
}

static void tell_door(const acd_scene *scene, const door_note *note, buffer *out) {
    char name[120], cause[200];
    const acd_traits *traits = door_traits(scene, note->id);
    bool is_locked = traits->flags & ACD_TRAIT_LOCKED;
    begin_cause(out);
    buffer_format(out, "%s ", scene_describe(scene, note->id, name, sizeof name));
    if (note->fate == DOOR_TOO_QUICK && !is_locked)
        buffer_format(out, "closes after %u s, too soon to get through it from its lever",
                      (unsigned)clamp_float(traits->reset_seconds, 0, 1e6f));
    else if (note->fate == DOOR_SHUT_ON_WAY && !is_locked)
        buffer_text(out, "is shut by one of its own links on the way to it");
    else
        buffer_format(out, "%s%s", door_refusal(scene, note->id, cause, sizeof cause),
                      door_is_remote(scene, note->id) ? lever_trouble(note) : "");
}

const char *journey_explain(const journey *j, buffer *out) {
    // Only a journey that ignored the limits can be whole here.
    tell_refusals(j, j->best, out);
    // The doors that were met last are the ones that remained when the others had been gone round.
    int told = 0;
    for (size_t i = j->doors.count; i-- > 0 && told < MOST_DOORS_TOLD;) {
        const door_note *note = &j->doors.items[i];
        // A journey that lifting the limits made whole has gone round the doors beyond them.
        if (note->fate == DOOR_PASSED || (j->best && note->is_past_limit))
            continue;
        if (told == 0 && !j->best)
            tell_refusals(j, note->from, out);
        tell_door(j->sim.scene, note, out);
        told++;
    }
    char name[120];
    if (out->size == 0 && !j->first_failure && j->blind_portal)
        buffer_format(out, "%s leads to a place where no body can arrive",
                      scene_describe(j->sim.scene, j->blind_portal, name, sizeof name));
    if (out->size > 0)
        return out->bytes;
    return j->first_failure ? j->first_failure
                            : "no land, opening or known portal joins the two places";
}
