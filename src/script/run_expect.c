// The `expect` lines.
#include "script/runner.h"

#include "player/objects.h"

#include <acdream/text.h>

#define EXPECTED_WITHIN 1.0f

static acd_script_outcome expect_blocked(const script_turn *t) {
    acd_script_outcome outcome = script_walk_to(t);
    if (outcome == ACD_SCRIPT_DONE)
        return done_if(error_set(t->why, ACD_ERROR_BLOCKED, "not as expected: the way is free"));
    return outcome == ACD_SCRIPT_BLOCKED ? ACD_SCRIPT_DONE : outcome;
}

static acd_status expect_door(const script_turn *t) {
    acd_object door;
    acd_status status = player_find_named(t->player, t->line->text, NULL, &door, t->why);
    if (status != ACD_OK)
        return status;
    bool open = door.state & ACD_STATE_ETHEREAL;
    if (open == (t->line->expected == EXPECT_OPEN))
        return ACD_OK;
    return error_set(t->why, ACD_ERROR_BLOCKED, "not as expected: %.60s is %s", t->line->text,
                     open ? "open" : "closed");
}

static bool holds(const script_line *line, const acd_body_state *body) {
    const acd_position *at = &body->position;
    switch (line->expected) {
    case EXPECT_AT:
        return v3_length(position_offset(at, &line->position)) <= EXPECTED_WITHIN;
    case EXPECT_CELL:
        return at->cell == line->id;
    case EXPECT_LANDBLOCK:
        return block_of(at->cell) == block_of(line->id);
    case EXPECT_GROUNDED:
        return body->ground == ACD_GROUND_STANDING;
    case EXPECT_AIRBORNE:
        return body->ground != ACD_GROUND_STANDING;
    case EXPECT_INDOORS:
        return id_is_room(at->cell);
    default:
        return !id_is_room(at->cell);
    }
}

acd_script_outcome script_expect(const script_turn *t) {
    expectation expected = t->line->expected;
    if (expected == EXPECT_BLOCKED)
        return expect_blocked(t);
    if (expected == EXPECT_OPEN || expected == EXPECT_CLOSED)
        return done_if(expect_door(t));
    acd_body_state body;
    acd_body_get_state(&t->player->body, &body);
    if (holds(t->line, &body))
        return ACD_SCRIPT_DONE;
    char where[ACD_POSITION_TEXT];
    return done_if(error_set(t->why, ACD_ERROR_BLOCKED, "not as expected: the player is %s at %s",
                             body.ground == ACD_GROUND_STANDING ? "grounded" : "airborne",
                             acd_format_loc(&body.position, where)));
}
