// A bot's life and its clock, which offline also brings back the dead.
#include "bot/bot.h"

#include <stdlib.h>

#define LONGEST_FRAME 2.0 // Offline, as for a player.
#define CLOCK_SLACK 1e-6

enum {
    LIVE_SLICE = 20000, // So that planning does not stall the connection.
    FIRST_PLAYER_ID = 0x50000001,
};

static acd_status begin_offline(acd_bot *bot, const acd_bot_options *options, acd_error *error) {
    acd_player_options player = {.scene = options->scene, .traveller = options->traveller};
    if (options->body)
        player.body = *options->body;
    acd_status status = acd_player_create(bot->world, &player, &bot->player, error);
    if (status == ACD_OK)
        status = acd_player_place(bot->player, options->start, 0, error);
    if (status != ACD_OK)
        return status;
    acd_player_set_pilot(bot->player, task_steer, bot);
    bot->offline =
        (bot_rehearsal){bot->player->body.mover.position, .id = FIRST_PLAYER_ID, .name = "Bot"};
    bot->state.health = bot->state.stamina = bot->state.mana = (acd_vital){FULL_VITAL, FULL_VITAL};
    news_set_stage(bot, ACD_BOT_PLAYING, ACD_NEWS_LOGGED_IN);
    return bot->failure.status == ACD_OK ? ACD_OK : error_no_memory(error);
}

static acd_status free_bot(acd_bot *bot, acd_error *error) {
    if (!bot->session.live)
        acd_player_free(bot->player);
    acd_status status = session_close(bot, error);
    task_free(&bot->task);
    idmap_free_with_values(&bot->seen);
    news_free(&bot->news);
    free((void *)bot->offline.companions.items);
    free(bot);
    return status;
}

acd_status acd_bot_create(acd_world *world, const acd_bot_options *options, acd_bot **bot,
                          acd_error *error) {
    *bot = NULL;
    if (!options || !options->login == !options->start)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "a bot needs either a login, or a place to start offline");
    acd_bot *made = calloc(1, sizeof *made);
    if (!made)
        return error_no_memory(error);
    made->world = world;
    made->scene = options->scene;
    if (options->routes)
        made->routes = *options->routes;
    if (options->login && made->routes.slice == 0)
        made->routes.slice = LIVE_SLICE;
    acd_status status =
        options->login ? session_open(made, options, error) : begin_offline(made, options, error);
    if (status == ACD_OK)
        *bot = made;
    else
        free_bot(made, NULL);
    return status;
}

void acd_bot_log_off(acd_bot *bot) {
    acd_bot_stop(bot);
    if (bot_is_live(bot))
        session_log_off(bot);
    else
        bot->state.stage = ACD_BOT_CLOSED;
}

acd_status acd_bot_close(acd_bot *bot, acd_error *error) {
    if (!bot)
        return ACD_OK;
    if (bot->offline.host) {
        acd_bot_log_off(bot);
        return ACD_OK;
    }
    for (size_t i = 0; i < bot->offline.companions.count; i++)
        free_bot(bot->offline.companions.items[i], NULL);
    return free_bot(bot, error);
}

acd_player *acd_bot_player(acd_bot *bot) {
    return bot->player;
}

acd_live *acd_bot_live(acd_bot *bot) {
    return bot->session.live;
}

void acd_bot_get_state(const acd_bot *bot, acd_bot_state *state) {
    *state = bot->state;
    state->task = bot->task.kind;
    state->point = bot->task.point;
}

// ---- Time

static void tick_death(acd_bot *bot) {
    bot_rehearsal *offline = &bot->offline;
    acd_bot_state *state = &bot->state;
    if (offline->dead_ticks > 1) {
        offline->dead_ticks--;
    } else if (offline->dead_ticks == 1) {
        const scene_recall *stone =
            traveller_recall(&bot->player->traveller, bot->scene, "lifestone");
        acd_player_teleport(bot->player, stone ? &stone->to : &offline->start);
        offline->dead_ticks = 0;
    } else if (bot->player->phase == ACD_PHASE_IN_WORLD) {
        news_set_vitals(bot, (acd_vital){FULL_VITAL, FULL_VITAL}, state->stamina, state->mana);
        news_set_stage(bot, ACD_BOT_PLAYING, ACD_NEWS_REVIVED);
    }
}

static void tick_company(acd_bot *host) {
    for (size_t i = 0; bot_in_company(host, i); i++) {
        acd_bot *bot = bot_in_company(host, i);
        bot->state.seconds += (double)ACD_TICK;
        if (bot->state.stage != ACD_BOT_CLOSED)
            acd_player_update(bot->player, (double)ACD_TICK, &bot->failure);
        if (bot->state.stage == ACD_BOT_DEAD)
            tick_death(bot);
        sight_look(bot);
        if (bot->failure.status != ACD_OK)
            host->failure = bot->failure;
    }
}

static acd_status pass_time(acd_bot *bot, double seconds, acd_error *error) {
    acd_bot *host = bot_in_company(bot, 0);
    if (host->failure.status == ACD_OK && bot_is_live(host)) {
        host->state.seconds += seconds;
        session_update(host, seconds);
        sight_look(host);
    } else if (host->failure.status == ACD_OK) {
        double *unspent = &host->offline.unspent;
        *unspent += fmin(seconds, LONGEST_FRAME);
        while (*unspent + CLOCK_SLACK >= (double)ACD_TICK) {
            *unspent = fmax(*unspent - (double)ACD_TICK, 0);
            tick_company(host);
        }
    }
    if (error && host->failure.status != ACD_OK)
        *error = host->failure;
    return host->failure.status;
}

acd_status acd_bot_update(acd_bot *bot, double now, acd_error *error) {
    acd_bot *host = bot_in_company(bot, 0);
    if (!isfinite(now) || (host->has_clock && now < host->now))
        return error_set(error, ACD_ERROR_ARGUMENT, "the time must be a number, and never go back");
    double elapsed = host->has_clock ? now - host->now : 0;
    host->has_clock = true;
    host->now = now;
    return pass_time(host, elapsed, error);
}

acd_status acd_bot_wait(acd_bot *bot, double seconds, acd_bot_event *event, acd_error *error) {
    if (event)
        *event = (acd_bot_event){.text = "", .object.name = ""};
    if (!(seconds >= 0))
        return error_set(error, ACD_ERROR_ARGUMENT, "the time to wait must be 0 or more");
    // A caller who is slow over each event must not starve the connection.
    acd_status status =
        bot_is_live(bot) ? acd_bot_update(bot, acd_clock(), error) : pass_time(bot, 0, error);
    const double end = bot->state.seconds + seconds - CLOCK_SLACK;
    while (status == ACD_OK) {
        bool has_event = event && acd_bot_poll(bot, event);
        if (has_event || bot->state.seconds >= end || bot->state.stage == ACD_BOT_CLOSED)
            break;
        if (!bot_is_live(bot)) {
            status = pass_time(bot, (double)ACD_TICK, error);
            continue;
        }
        acd_socket_wait(bot->session.socket, fmin(end - bot->state.seconds, (double)ACD_TICK / 2));
        status = acd_bot_update(bot, acd_clock(), error);
    }
    return status;
}
