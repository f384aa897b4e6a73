// Places that the survey entered and could not leave: a second try, a second opinion, and a /loc.
#include "audit/audit.h"

#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>

#define ESCAPE_RANGE 8.0f // From where a trap is entered, within which every way out is tried.
#define SAME_CRACK 2.0f   // Traps narrower than this, and this near each other, are one.
#define SAME_PLACE 0.1f

enum {
    MOST_SPOTS_TRIED = 48, // For a trap's /loc.
};

typedef struct {
    spot_node *root;
    const survey_link *way_in;
    box bounds;
    size_t spot_count;
    bool has_own_room, has_other_room, has_own_land;
} trap;

typedef ARRAY(trap) trap_list;

static bool enters_trap(const survey_link *link) {
    return spot_is_safe(link->from) && !spot_is_safe(link->to);
}

bool try_to_escape(auditor *a) {
    survey *s = &a->survey;
    bool tried = false;
    for (size_t i = 0; i < s->links.count; i++)
        if (enters_trap(&s->links.items[i]))
            tried |= survey_try_hard(
                s, box_around(spot_point(s, s->links.items[i].to), ESCAPE_RANGE), true);
    return tried;
}

// ---- The planner's opinion

// A body can walk into gaps where it cannot be put.
static bool can_be_put_at(auditor *a, const acd_position *place) {
    acd_body body = a->unplaced;
    acd_status status = acd_body_place(a->view, &body, place, 0, NULL);
    a->out_of_memory |= status == ACD_ERROR_MEMORY;
    return status == ACD_OK && mover_stands(&body.mover) &&
           v3_length(position_offset(place, &body.mover.position)) < SAME_PLACE;
}

// In the open if there is one, since the way into a trap may itself start from a mere ledge.
static acd_position safe_place_near(auditor *a, const spot_node *from) {
    const survey *s = &a->survey;
    acd_position best = spot_position(from);
    float least = INFINITY;
    for (size_t i = 0; i < s->spots.count; i++) {
        spot_node *spot = s->spots.items[i];
        acd_position place = spot_position(spot);
        float distance = v3_length_sq(v3_sub(spot_point(s, spot), spot_point(s, from)));
        if (distance < least && !spot->blocked && spot->group != spot && spot_is_safe(spot) &&
            can_be_put_at(a, &place)) {
            least = distance;
            best = place;
        }
    }
    return best;
}

bool plan_escapes(auditor *a) {
    bool escaped = false;
    for (size_t i = 0; i < a->survey.links.count; i++) {
        const survey_link *link = &a->survey.links.items[i];
        spot_node *group = spot_root(link->to);
        if (!enters_trap(link) || group->planned_from)
            continue;
        acd_position safe = safe_place_near(a, link->from);
        survey_walker_move(&a->survey.walker, &link->from->at, &link->move);
        group->planned_from = true;
        group->safe = plan_among_walls(a, &safe).is_found;
        escaped |= group->safe;
    }
    return escaped;
}

// ---- Listing each once

static trap *find_trap(const trap_list *traps, spot_node *member) {
    for (size_t i = 0; i < traps->count; i++)
        if (traps->items[i].root == spot_root(member))
            return &traps->items[i];
    return NULL;
}

static void list_traps(auditor *a, trap_list *traps) {
    const survey *s = &a->survey;
    traps->count = 0;
    for (size_t i = 0; i < s->links.count; i++) {
        const survey_link *link = &s->links.items[i];
        if (enters_trap(link) && !find_trap(traps, link->to))
            a->out_of_memory |= !ARRAY_PUSH(*traps, (trap){spot_root(link->to), link, box_empty()});
    }
    for (size_t i = 0; i < s->spots.count; i++) {
        spot_node *spot = s->spots.items[i];
        trap *t = spot_is_safe(spot) ? NULL : find_trap(traps, spot);
        if (!t)
            continue;
        bool own = block_of(spot->at.cell) == a->home->id, indoors = id_is_room(spot->at.cell);
        t->bounds = box_with(t->bounds, spot_point(s, spot));
        t->spot_count++;
        t->has_own_room |= own && indoors;
        t->has_other_room |= !own && indoors;
        t->has_own_land |= own && !indoors;
    }
}

static bool is_crack(const trap *t) {
    return v3_length(v3_sub(t->bounds.max, t->bounds.min)) < SAME_CRACK;
}

// A crack holds the body at many points, between which it cannot move.
static void join_cracks(const trap_list *traps) {
    for (const trap *t = traps->items; t < traps->items + traps->count; t++) {
        box around = box_widened(t->bounds, SAME_CRACK);
        for (const trap *other = traps->items; other < t; other++)
            if (is_crack(t) && is_crack(other) && !boxes_apart(&around, &other->bounds))
                spots_join(other->root, t->root);
    }
}

// The audits of two landblocks both walk a building on their border.
static bool is_ours(const trap *t) {
    return t->has_own_room || (t->has_own_land && !t->has_other_room);
}

// ---- A /loc that shows it

// Puts the survey's body where a person would who pasted the place's /loc.
static bool paste(auditor *a, const acd_position *place) {
    char text[ACD_POSITION_TEXT];
    acd_position read;
    acd_status status = acd_parse_location(a->view, acd_format_loc(place, text), 0, &read, NULL);
    a->out_of_memory |= status == ACD_ERROR_MEMORY;
    return status == ACD_OK && audit_drop_body(a, &read, NULL) == ACD_OK;
}

static bool is_in(const survey *s, const trap *t) {
    spot_node *spot = survey_find_spot(s);
    return spot && spot_root(spot) == t->root;
}

// The body may have to be dropped into a place that is too tight to put it in.
static bool find_place_at(auditor *a, const trap *t, const spot_node *spot,
                          const acd_position *safe, acd_position *place) {
    static const float HEIGHTS[] = {0, 0.25f, 0.5f, 1, 2};
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        *place = spot_position(spot);
        place->origin.z += HEIGHTS[i];
        if (paste(a, place) && is_in(&a->survey, t) && !plan_among_walls(a, safe).is_found)
            return true;
    }
    return false;
}

static bool find_place_inside(auditor *a, const trap *t, acd_position *place) {
    const survey *s = &a->survey;
    const acd_position safe = safe_place_near(a, t->way_in->from);
    size_t seen = 0, every = t->spot_count / MOST_SPOTS_TRIED + 1;
    for (size_t i = 0; i < s->spots.count; i++) {
        if (spot_root(s->spots.items[i]) != t->root)
            continue;
        if (seen % every == 0 && find_place_at(a, t, s->spots.items[i], &safe, place))
            return true;
        seen++;
    }
    return false;
}

static acd_position facing_along(const survey_link *link) {
    const survey_move *move = &link->move;
    acd_position place = spot_position(link->from);
    place.rotation = acd_rotation_of_heading(
        move->charge > 0 ? move->heading
                         : acd_heading_of_direction(v3(move->east, move->north, 0)));
    return place;
}

// One whose move also leads in from its pasted /loc, and a run rather than a jump, if there is one.
static const survey_link *plainest_way_in(auditor *a, const trap *t) {
    survey *s = &a->survey;
    const survey_link *best = NULL;
    for (size_t i = 0; i < s->links.count; i++) {
        const survey_link *link = &s->links.items[i];
        bool is_plainer = !best || (best->move.charge > 0 && link->move.charge == 0);
        if (!is_plainer || !enters_trap(link) || spot_root(link->to) != t->root)
            continue;
        acd_position place = facing_along(link);
        if (!paste(a, &place))
            continue;
        foothold pasted = foothold_of(&s->walker.body);
        survey_move_end end = survey_walker_move(&s->walker, &pasted, &link->move);
        if (ends_standing(end) && is_in(s, t))
            best = link;
    }
    return best ? best : t->way_in;
}

static void report_trap(auditor *a, const trap *t) {
    acd_finding finding = {ACD_FINDING_TRAP, !a->start_guessed};
    bool inside = find_place_inside(a, t, &finding.position);
    const survey_link *link = inside ? t->way_in : plainest_way_in(a, t);
    finding.trace = survey_walker_trace(&a->survey.walker, &link->from->at, &link->move);
    bool jumps = link->move.charge > 0;
    vec3 size = v3_sub(t->bounds.max, t->bounds.min);
    int east = floor_to_int(size.x + 1.5f), north = floor_to_int(size.y + 1.5f);
    if (inside) {
        audit_report(a, finding,
                     "a place of about %d by %d m can be entered%s, but no run or jump leads out",
                     east, north, jumps ? " by a jump" : "");
        return;
    }
    char end[ACD_POSITION_TEXT];
    acd_format_loc(&a->survey.walker.body.mover.position, end);
    strchr(end, ']')[1] = 0; // The rotation says nothing here.
    finding.position = facing_along(link);
    audit_report(a, finding,
                 "a place of about %d by %d m can be entered by a %s ahead from here to %s, but no "
                 "run or jump leads out",
                 east, north, jumps ? "jump" : "run", end);
}

void report_traps(auditor *a) {
    survey *s = &a->survey;
    // Unsafe spots that links join are one trap.
    for (size_t i = 0; i < s->links.count; i++)
        if (!spot_is_safe(s->links.items[i].from))
            spots_join(s->links.items[i].from, s->links.items[i].to);
    trap_list traps = {0};
    list_traps(a, &traps);
    if (traps.count > 0) {
        join_cracks(&traps);
        list_traps(a, &traps);
    }
    for (size_t i = 0; i < traps.count; i++)
        if (is_ours(&traps.items[i]))
            report_trap(a, &traps.items[i]);
    free(traps.items);
}
