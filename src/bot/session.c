// A bot on a server: logging in, turning what the client learns into events, and logging in again.
#include "bot/bot.h"

#include "client/client.h"

#include <zlib.h>

// Seconds.
#define FIRST_PAUSE 1.0
#define LONGEST_PAUSE 60.0
#define SETTLED_AFTER 60.0 // A connection that has lasted this long starts the pauses afresh.
#define LONGEST_LAG 0.5    // After a longer stall, the ticks that were missed are let go.

static void hear(void *user, acd_text_kind kind, const char *speaker, const char *text) {
    acd_bot *bot = user;
    const object_table *objects = &bot->session.live->objects;
    const known_object *self = objects_find(objects, objects->self);
    speaker = sight_plain_name(speaker);
    // A bot that answers what it hears would talk to itself for ever.
    if (!self || strcmp(speaker, sight_plain_name(self->name)) != 0)
        news_add(bot, (acd_bot_event){ACD_NEWS_HEARD, kind, text, .object.name = speaker});
}

// Takes the place of the last client, if there is one.
static acd_status make_client(acd_bot *bot, const acd_traveller *traveller, acd_error *error) {
    bot_session *s = &bot->session;
    acd_live *live;
    acd_status status = acd_live_create(bot->world, &s->login, &live, error);
    if (status == ACD_OK && traveller)
        status = acd_player_set_traveller(live->player, traveller, error);
    if (status != ACD_OK) {
        acd_live_free(live);
        return status;
    }
    // By a new port, for the server may still hold a session for the old one.
    if (s->live) {
        live->link.attempt = s->live->link.attempt + 1;
        acd_live_listen(live, s->live->link.listener, s->live->link.listener_user);
    }
    acd_live_free(s->live);
    s->live = live;
    s->deaths = s->corrections = 0;
    bot->player = live->player;
    bot->state.stage = ACD_BOT_LOGGING_IN;
    acd_live_set_scene(live, bot->scene);
    acd_player_set_pilot(bot->player, task_steer, bot);
    return ACD_OK;
}

static const char *keep_text(buffer *kept, const char *text) {
    if (text)
        buffer_text(kept, text);
    return kept->bytes;
}

acd_status session_open(acd_bot *bot, const acd_bot_options *options, acd_error *error) {
    bot_session *s = &bot->session;
    s->login = *options->login;
    s->login.account = keep_text(&s->account, s->login.account);
    s->login.password = keep_text(&s->password, s->login.password);
    s->login.character = keep_text(&s->character, s->login.character);
    if (s->account.failed || s->password.failed || s->character.failed)
        return error_no_memory(error);
    if (s->login.rules) {
        s->rules = *s->login.rules;
        s->login.rules = &s->rules;
    }
    s->login.on_text = hear;
    s->login.user = bot;
    acd_status status = make_client(bot, options->traveller, error);
    return status == ACD_OK ? acd_socket_open(options->server, &s->socket, error) : status;
}

// From 1 to 1.5, so that the bots of a server that restarts do not all come back at once.
static double stagger(const buffer *account) {
    return 1 + (double)(crc32(0, (const Bytef *)account->bytes, (uInt)account->size) % 100) / 200;
}

static void lose_connection(acd_bot *bot, const acd_live_state *live, const acd_error *cause) {
    bot_session *s = &bot->session;
    bool was_playing = bot->state.stage != ACD_BOT_LOGGING_IN;
    // A server that has never answered is more likely a wrong address than one that is down.
    bool is_known = bot->state.logins > 0 || cause->status == ACD_ERROR_REFUSED;
    task_interrupt(bot);
    if (s->is_leaving || !live->may_retry || !is_known) {
        bot->state.stage = ACD_BOT_CLOSED;
        bot->failure = *cause;
        return;
    }
    if (was_playing && bot->state.seconds - s->playing_since > SETTLED_AFTER)
        s->pause = 0;
    s->pause = fmin(fmax(2 * s->pause, FIRST_PAUSE), LONGEST_PAUSE);
    s->retry_at = bot->state.seconds + s->pause * stagger(&s->account);
    bot->state.stage = ACD_BOT_DISCONNECTED;
    news_add(bot, (acd_bot_event){ACD_NEWS_DISCONNECTED, .text = cause->message});
}

static void take_state(acd_bot *bot, const acd_live_state *live) {
    bot_session *s = &bot->session;
    if (bot->state.stage == ACD_BOT_LOGGING_IN) {
        if (live->stage != ACD_LIVE_PLAYING || !live->knows_surroundings)
            return;
        s->playing_since = bot->state.seconds;
        news_set_stage(bot, ACD_BOT_PLAYING, ACD_NEWS_LOGGED_IN);
    }
    news_set_vitals(bot, live->health, live->stamina, live->mana);
    if (live->deaths != s->deaths) {
        task_interrupt(bot);
        news_set_stage(bot, ACD_BOT_DEAD, ACD_NEWS_DIED);
    }
    if (bot->state.stage == ACD_BOT_DEAD && !live->is_dead)
        news_set_stage(bot, ACD_BOT_PLAYING, ACD_NEWS_REVIVED);
    bot->state.corrections += live->corrections - s->corrections;
    s->deaths = live->deaths;
    s->corrections = live->corrections;
}

void session_update(acd_bot *bot, double elapsed) {
    bot_session *s = &bot->session;
    // The traveller is carried over, since a server does not say where its recalls lead.
    if (bot->state.stage == ACD_BOT_DISCONNECTED && bot->state.seconds >= s->retry_at)
        make_client(bot, &bot->player->traveller, &bot->failure);
    // What still comes is taken, or waiting on the socket would return at once for the whole pause.
    if (bot->state.stage == ACD_BOT_DISCONNECTED)
        acd_socket_exchange(s->socket, s->live, bot->now, NULL);
    if (bot->state.stage == ACD_BOT_DISCONNECTED || bot->state.stage == ACD_BOT_CLOSED ||
        acd_player_update(bot->player, fmin(elapsed, LONGEST_LAG), &bot->failure) != ACD_OK)
        return;
    acd_error cause;
    acd_live_state live;
    acd_status status = acd_socket_exchange(s->socket, s->live, bot->now, &cause);
    acd_live_get_state(s->live, &live);
    if (status != ACD_OK)
        lose_connection(bot, &live, &cause);
    else if (live.stage == ACD_LIVE_CLOSED)
        bot->state.stage = ACD_BOT_CLOSED;
    else
        take_state(bot, &live);
}

void session_log_off(acd_bot *bot) {
    bot->session.is_leaving = true;
    acd_live_log_off(bot->session.live);
    if (bot->state.stage == ACD_BOT_DISCONNECTED)
        bot->state.stage = ACD_BOT_CLOSED;
}

acd_status session_close(acd_bot *bot, acd_error *error) {
    bot_session *s = &bot->session;
    if (s->socket && bot->has_clock) {
        // The second time disconnects.
        acd_live_log_off(s->live);
        acd_live_log_off(s->live);
        acd_socket_exchange(s->socket, s->live, bot->now, NULL);
    }
    acd_live_free(s->live);
    buffer_free(&s->account);
    buffer_free(&s->password);
    buffer_free(&s->character);
    return acd_socket_close(s->socket, error);
}
