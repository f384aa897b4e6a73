// What every part of the client may ask and say: its state, a line to the user, a refusal.
#include "client/client.h"

#include "base/words.h"
#include "session/results.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    REFUSAL_TICKS = 3,             // A pilot that is waiting takes it in the next.
    LONGEST_ORDER_TICKS = 15 * 30, // ACE waits no longer for the player to obey.
};

void live_tell(acd_live *live, acd_text_kind kind, const char *speaker, const char *format, ...) {
    char name[256], text[4096];
    if (!live->on_text)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    snprintf(name, sizeof name, "%s", speaker);
    text_disarm(name, false);
    text_disarm(text, true);
    live->on_text(live->user, kind, name, text);
}

bool live_is_reporting(const acd_live *live) {
    return live->player->phase == ACD_PHASE_IN_WORLD && live->link.state == CONNECTION_OPEN &&
           live->login.step == LOGIN_IN_WORLD && objects_find(&live->objects, live->objects.self);
}

acd_status live_check_in_world(const acd_live *live, acd_error *error) {
    if (!live_is_reporting(live))
        return error_set(error, ACD_ERROR_BLOCKED, "the player is not in the world");
    if (live->character.is_dead)
        return error_set(error, ACD_ERROR_BLOCKED, "the character is dead");
    return ACD_OK;
}

bool live_is_busy(const acd_live *live) {
    const server_hold *hold = &live->hold;
    bool is_ordered = hold->orders.step != ORDER_NONE &&
                      live->player->ticks - hold->ordered_at < LONGEST_ORDER_TICKS;
    return live->use.stage != USE_NONE || live->recall.stage != RECALL_NONE || is_ordered;
}

void live_refuse(acd_live *live, acd_status status, const char *format, ...) {
    refusal_note *note = &live->refusal;
    *note = (refusal_note){.why.status = status, .until = live->player->ticks + REFUSAL_TICKS};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note->why.message, sizeof note->why.message, format, arguments);
    va_end(arguments);
    text_disarm(note->why.message, false);
}

void live_refuse_by_code(acd_live *live, const char *name, uint32_t code) {
    result_meaning meaning = result_meaning_of(code);
    acd_status status = meaning.kind == RESULT_IS_PASSING ? ACD_ERROR_BLOCKED : ACD_ERROR_REFUSED;
    if (meaning.text)
        live_refuse(live, status, "%s: %s", name, meaning.text);
    else
        live_refuse(live, status, "%s: the server answers with error 0x%04X", name, code);
}

static acd_live_stage stage_of(const acd_live *live) {
    if (live->link.state == CONNECTION_CLOSED)
        return ACD_LIVE_CLOSED;
    if (live->link.state != CONNECTION_OPEN)
        return ACD_LIVE_CONNECTING;
    if (live->login.step == LOGIN_LEAVING)
        return ACD_LIVE_LOGGING_OFF;
    return live->has_played ? ACD_LIVE_PLAYING : ACD_LIVE_LOGGING_IN;
}

void acd_live_get_state(const acd_live *live, acd_live_state *state) {
    const connection *link = &live->link;
    const character *c = &live->character;
    *state = (acd_live_state){.stage = stage_of(live),
                              .id = live->objects.self,
                              .server_time = link->now + link->server_clock_offset,
                              .round_trip = link->round_trip,
                              .reports = live->reporter.reports,
                              .echoes = live->reporter.echoes,
                              .corrections = live->corrections,
                              .dropped = (uint32_t)link->dropped,
                              .unconfirmed = live->warned_of_silence,
                              .knows_surroundings =
                                  live->has_played && live->objects.loading.count == 0 &&
                                  connection_has_heard(link, live->surroundings_due),
                              .is_using = live_is_busy(live),
                              .is_dead = c->is_dead,
                              .deaths = c->deaths,
                              .level = (uint32_t)c->level,
                              .health = c->shown[VITAL_HEALTH],
                              .stamina = c->shown[VITAL_STAMINA],
                              .mana = c->shown[VITAL_MANA],
                              .may_retry = link->may_retry};
}
