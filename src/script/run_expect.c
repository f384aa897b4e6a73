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

acd_script_outcome script_expect(const script_turn *t) {
    const script_line *line = t->line;
    acd_body_state body;
    acd_body_get_state(&t->player->body, &body);
    const acd_position *at = &body.position;
    bool grounded = body.ground == ACD_GROUND_STANDING;
    bool holds = false;
    switch (line->expected) {
    case EXPECT_BLOCKED:
        return expect_blocked(t);
    case EXPECT_OPEN:
    case EXPECT_CLOSED:
        return done_if(expect_door(t));
    case EXPECT_AT:
        holds = v3_length(position_offset(at, &line->position)) <= EXPECTED_WITHIN;
        break;
    case EXPECT_CELL:
        holds = at->cell == line->id;
        break;
    case EXPECT_LANDBLOCK:
        holds = block_of(at->cell) == block_of(line->id);
        break;
    case EXPECT_GROUNDED:
    case EXPECT_AIRBORNE:
        holds = grounded == (line->expected == EXPECT_GROUNDED);
        break;
    case EXPECT_INDOORS:
    case EXPECT_OUTDOORS:
        holds = id_is_room(at->cell) == (line->expected == EXPECT_INDOORS);
        break;
    }
    if (holds)
        return ACD_SCRIPT_DONE;
    char where[ACD_POSITION_TEXT];
    return done_if(error_set(t->why, ACD_ERROR_BLOCKED, "not as expected: the player is %s at %s",
                             grounded ? "grounded" : "airborne", acd_format_loc(at, where)));
}
