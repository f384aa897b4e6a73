// The check of reported moves.
//
// The keys between two reports are not known, so nothing is replayed. Each test is instead a bound
// that no keys can beat: on speed, on height, and on where the centre of the foot can pass.
#pragma once

#include "body/body.h"
#include "query/cast.h"

#include <acdream/move_check.h>

// The most that a body can do.
typedef struct {
    float run_speed;    // On the map, on foot or in a level flight.
    float launch_speed; // On the map, as it leaves the ground.
    float jump_speed, jump_height, gravity;
    float radius, step_up, step_down;
    float neck;           // From the centre of the foot up to that of the head.
    bool walks_off_rims;  // So it can have fallen between any two reports.
    acd_cast_options ray; // What stops the centre of its foot.
} body_limits;

// A report, and where it puts the foot.
typedef struct {
    acd_move_report report;
    acd_position foot;
    acd_ground ground;
    float slope;        // Of the ground that it stands on: the rise for each metre.
    uint32_t dungeon;   // The landblock, if no way leads outdoors from it; or 0.
    float flight_speed; // The most that it can have had in the air; 0 if it cannot have been there.
    body_limits limits; // By its skills at that time.
    uint64_t layer_serial;
} checked_report;

struct acd_move_checker {
    acd_move_check_options options;
    bool has_begun;
    checked_report last;
    checked_report footing; // The last on ground that can be walked on.
    checked_report takeoff; // The last jump; or long ago.
    checked_report unaided; // Since then it can have touched nothing but land too steep to climb,
    checked_report falling; // or nothing at all.
    double rested;          // When it was last known to be neither falling nor sliding.
    bool is_boosted;        // It came to `last` up a slope on which a skid may not have slowed.
    float spare;            // Metres that it could have gone by `last`, and has not.
    float skids;            // The share of a skid that a landing may still add to that.
    float since_footing;    // Metres that it could have gone between `footing` and `last`.
    struct {                // Finding a body's pace takes a while, so it is kept.
        uint32_t motion_table;
        float run_rate, speed;
    } pace;
};

// The most that it can have touched between two reports, to keep it as high as the second.
typedef enum {
    SUPPORT_FIRM,
    SUPPORT_STEEP_LAND,
    SUPPORT_NONE,
} support;

// One report being judged.
typedef struct {
    const acd_move_checker *checker;
    acd_view *view;
    const acd_body *body;
    body_limits limits;
    checked_report now;
    support support;
    float skids;
    bool may_be_boosted;
    acd_move_verdict *verdict;
} hearing;

// ---- footing.c

// Fills in `now`, from its report. The view then covers it.
acd_status locate_report(hearing *h, acd_error *error);
bool is_near_ground(const hearing *h);
// Whether the centre of its foot is. No search could tell, for there is as much room there as
// above.
bool is_under_the_land(const hearing *h);
// For a report that finds no ground underfoot: whether a body can stand there all the same.
bool may_jump_from_the_air(const hearing *h);

// ---- limits.c

acd_status find_limits(acd_move_checker *checker, acd_view *view, const acd_body *body,
                       body_limits *limits, acd_error *error);
// Raises the speeds to those of `earlier`, which a move or a flight may have begun with.
void widen_limits(body_limits *limits, const body_limits *earlier);

// ---- ways.c

// All the ways of up to `length` on the map from one place of the foot to another.
typedef struct {
    const acd_view *view;
    const body_limits *limits;
    acd_position from, to;
    float length;
    float ceiling;         // It can rise to this z by a jump that it is known to have made,
    float lift;            // and anywhere this far above the ground.
    float speed;           // The most that it can have in a flight, which a slope turns upwards.
    uint64_t layer_serial; // A door that has shut since then was open.
    bool shuns_steep_land; // That then gives no lift.
    bool is_careful;       // The lattice is as fine for a long way as for a short one.
} move_ways;

typedef enum {
    WAY_FOUND,
    WAY_UNKNOWN, // There are too many places to try, so the player has the benefit of the doubt.
    WAY_NONE,
    WAY_NO_MEMORY,
} way_result;

static inline bool may_be_a_way(way_result result) {
    return result == WAY_FOUND || result == WAY_UNKNOWN;
}

bool is_in_line(const move_ways *ways);
// One that passes through nothing, and rises only where it could.
way_result find_way(const move_ways *ways);

// Ground beside the way, or a wall at its end, that can have kept it as high as `to`.
way_result find_support(const move_ways *ways);

// The last report, on the way to one that is in the air.
typedef struct {
    acd_position foot;
    float length;     // Of the ways from there on.
    float seconds;    // The least that it has flown since, unless it has touched ground.
    bool walls_count; // Anything beside it may have slowed its fall.
} flight_so_far;

// Ground on the way that it could have got to, and from which it could be in the air at `to`.
way_result find_launch(const move_ways *ways, const flight_so_far *flight);

// ---- support.c

// Sets `h->support`. WAY_NONE if it is higher than it could be after so long without firm ground.
way_result judge_support(hearing *h, move_ways since_last);
