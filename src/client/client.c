// What every part of the client may ask and say: its state, a line to the user, one to the server.
#include "client/client.h"

#include "base/words.h"

#include <stdarg.h>
#include <stdio.h>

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

acd_status acd_live_say(acd_live *live, const char *text, acd_error *error) {
    acd_status status = check_text_for_server("text", text, LONGEST_SPEECH, error);
    if (status != ACD_OK)
        return status;
    if (live->link.state != CONNECTION_OPEN || live->login.step != LOGIN_IN_WORLD)
        return error_set(error, ACD_ERROR_BLOCKED, "the player is not in the world");
    connection_send(&live->link, &(message){.kind = MSG_TALK, .notice.text = text});
    return ACD_OK;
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
                                  live->has_played && link->heard_up_to >= live->surroundings_due,
                              .is_using = live->use.stage != USE_NONE,
                              .is_dead = c->is_dead,
                              .deaths = c->deaths,
                              .level = (uint32_t)c->level,
                              .health = c->shown[VITAL_HEALTH],
                              .stamina = c->shown[VITAL_STAMINA],
                              .mana = c->shown[VITAL_MANA],
                              .may_retry = link->may_retry};
}
