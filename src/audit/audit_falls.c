// Falls that hurt. The survey takes them like any other way, so this says where it had no other.
#include "audit/audit.h"

#include "route/move_sim.h"

enum {
    LEAST_SPOTS = 4 // Fewer are a ledge on the way down.
};

// A room may have its rim at the top and its floor at the bottom, so this counts no rooms.
static size_t count_marked_indoors(const auditor *a) {
    size_t count = 0;
    for (size_t i = 0; i < a->survey.spots.count; i++) {
        spot_node *spot = a->survey.spots.items[i];
        bool is_in_own_room = id_is_room(spot->at.cell) && block_of(spot->at.cell) == a->landblock;
        if (is_in_own_room && spot_root(spot)->marked)
            count++;
    }
    return count;
}

// The softest from a marked spot to one that is not, or NULL. Traps have their own finding.
static const survey_link *next_fall(const survey *s) {
    const survey_link *found = NULL;
    for (size_t i = 0; i < s->links.count; i++) {
        const survey_link *link = &s->links.items[i];
        if (spot_root(link->from)->marked && !spot_root(link->to)->marked &&
            spot_is_safe(link->to) && (!found || link->impact < found->impact))
            found = link;
    }
    return found;
}

void report_falls(auditor *a) {
    survey *s = &a->survey;
    if (a->home->room_slots == 0)
        return;
    survey_clear_marks(s);
    for (size_t i = 0; i < a->arrivals.count; i++)
        spot_root(a->arrivals.items[i].spot)->marked = true;
    survey_pass_marks(s, true, HARMLESS_LANDING);
    size_t reached = count_marked_indoors(a);
    for (const survey_link *fall = next_fall(s); fall; fall = next_fall(s)) {
        spot_root(fall->to)->marked = true;
        survey_pass_marks(s, true, HARMLESS_LANDING);
        size_t gain = count_marked_indoors(a) - reached;
        reached += gain;
        if (gain < LEAST_SPOTS)
            continue;
        acd_finding note = {ACD_FINDING_HARD_FALL, .position = spot_position(fall->from)};
        float drop = fall->from->at.origin.z - fall->to->at.origin.z;
        audit_report(a, note,
                     "about %zu square metres of floor were reached only by a fall that hurts, of "
                     "%d m from here",
                     gain, floor_to_int(drop + 0.5f));
    }
}
