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

static void tell_door(const acd_scene *scene, const door_note *note, buffer *out) {
    char name[120], cause[200];
    const acd_traits *traits = door_traits(scene, note->id);
    begin_cause(out);
    buffer_format(out, "%s ", scene_describe(scene, note->id, name, sizeof name));
    if (note->fate == DOOR_TOO_QUICK && !(traits->flags & ACD_TRAIT_LOCKED))
        buffer_format(out, "closes after %u s, too soon to get there from its lever",
                      (unsigned)clamp_float(traits->reset_seconds, 0, 1e6f));
    else
        buffer_text(out, door_refusal(scene, note->id, cause, sizeof cause));
}

const char *journey_explain(const journey *j, buffer *out) {
    // Only a journey that ignored the limits can be whole here.
    tell_refusals(j, j->best, out);
    // The doors that were met last are the ones that remained when the others had been gone round.
    int told = 0;
    for (size_t i = j->doors.count; i-- > 0 && told < MOST_DOORS_TOLD;) {
        const door_note *note = &j->doors.items[i];
        if (note->fate == DOOR_PASSED)
            continue;
        if (told == 0 && !j->best)
            tell_refusals(j, note->from, out);
        tell_door(j->sim.scene, note, out);
        told++;
    }
    if (out->size > 0)
        return out->bytes;
    return j->first_failure ? j->first_failure
                            : "no land, opening or known portal joins the two places";
}
