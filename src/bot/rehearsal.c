// What stands in for other players when a bot is offline: companions, speech and death.
#include "bot/bot.h"

#include <stdio.h>

enum {
    DEAD_TICKS = 3 * 30,
};

static acd_status refuse_live(acd_error *error) {
    return error_set(error, ACD_ERROR_ARGUMENT, "that is only for a bot that is offline");
}

acd_status acd_bot_add_companion(acd_bot *bot, const char *name, const acd_position *at,
                                 acd_bot **companion, acd_error *error) {
    acd_bot *host = bot_in_company(bot, 0);
    *companion = NULL;
    if (bot_is_live(bot))
        return refuse_live(error);
    acd_status status = check_text_for_server("companion's name", name, BOT_NAME_SIZE - 1, error);
    if (status != ACD_OK)
        return status;
    bot_rehearsal *company = &host->offline;
    if (!ARRAY_RESERVE(company->companions, company->companions.count + 1))
        return error_no_memory(error);
    body_recipe body;
    body_get_recipe(&bot->player->body, &body);
    acd_bot_options options = {bot->scene, &bot->player->traveller, &bot->routes, .start = at,
                               .body = &body.options};
    status = acd_bot_create(bot->world, &options, companion, error);
    if (status != ACD_OK)
        return status;
    company->companions.items[company->companions.count++] = *companion;
    bot_rehearsal *own = &(*companion)->offline;
    own->host = host;
    own->id = company->id + (uint32_t)company->companions.count;
    snprintf(own->name, sizeof own->name, "%s", name);
    return ACD_OK;
}

acd_status acd_bot_kill(acd_bot *bot, acd_error *error) {
    acd_bot_state *state = &bot->state;
    if (bot_is_live(bot))
        return refuse_live(error);
    if (state->stage != ACD_BOT_PLAYING)
        return error_set(error, ACD_ERROR_BLOCKED, "the bot is dead or has logged off");
    task_interrupt(bot);
    bot->player->play.recall_ticks = 0;
    bot->offline.dead_ticks = DEAD_TICKS;
    news_set_vitals(bot, (acd_vital){0, FULL_VITAL}, state->stamina, state->mana);
    news_set_stage(bot, ACD_BOT_DEAD, ACD_NEWS_DIED);
    return ACD_OK;
}

acd_status acd_bot_hear(acd_bot *bot, acd_text_kind kind, const char *speaker, const char *text,
                        acd_error *error) {
    if (bot_is_live(bot))
        return refuse_live(error);
    news_add(bot, (acd_bot_event){ACD_NEWS_HEARD, kind, text, .object.name = speaker});
    return ACD_OK;
}

acd_status acd_bot_say(acd_bot *bot, const char *text, acd_error *error) {
    if (bot_is_live(bot))
        return acd_live_say(bot->session.live, text, error);
    acd_status status = check_text_for_server("text", text, LONGEST_SPEECH, error);
    for (size_t i = 0; status == ACD_OK && bot_in_company(bot, i); i++) {
        acd_bot *listener = bot_in_company(bot, i);
        acd_bot_object speaker;
        if (sight_track(listener, bot->offline.id, &speaker))
            status = acd_bot_hear(listener, ACD_TEXT_SPEECH, speaker.name, text, error);
    }
    return status;
}
