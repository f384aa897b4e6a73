// What a player asks of its server, and what becomes of that offline. Scripts, followers and .nav
// files all ask through here.
#include "player/player.h"

#include <string.h>

static bool awaits(const acd_player *player, bool for_objects) {
    if (!player_is_live(player))
        return player->play.recall_ticks > 0;
    return player->server.is_awaited(player->server.user, for_objects);
}

bool player_awaits_server(const acd_player *player) {
    return awaits(player, true);
}

bool player_awaits_answer(const acd_player *player) {
    return awaits(player, false);
}

acd_status player_take_refusal(acd_player *player, bool of_touches, acd_error *error) {
    const player_server *server = &player->server;
    return server->refusal ? server->refusal(server->user, of_touches, error) : ACD_OK;
}

acd_status check_text_for_server(const char *what, const char *text, size_t longest,
                                 acd_error *error) {
    if (!text || !*text)
        return error_set(error, ACD_ERROR_ARGUMENT, "the %s is empty", what);
    for (const char *c = text; *c; c++)
        if ((unsigned char)*c < ' ' || (unsigned char)*c > '~')
            return error_set(error, ACD_ERROR_ARGUMENT,
                             "the %s must be printable ASCII, which is all that ACE reads reliably",
                             what);
    if (strlen(text) > longest)
        return error_set(error, ACD_ERROR_ARGUMENT, "the %s is longer than %zu characters", what,
                         longest);
    return ACD_OK;
}

acd_status player_say(acd_player *player, const char *text, acd_error *error) {
    if (!player_is_live(player))
        return error_set(error, ACD_ERROR_ARGUMENT, "say needs a server");
    return player->server.say(player->server.user, text, error);
}

acd_status player_relocate(acd_player *player, const acd_position *to, acd_error *error) {
    if (player_is_live(player))
        return player->server.relocate(player->server.user, to, error);
    acd_player_teleport(player, to);
    return ACD_OK;
}

acd_status acd_player_use(acd_player *player, uint32_t id, acd_error *error) {
    if (player_is_live(player))
        return player->server.use(player->server.user, id, error);
    return scene_use(player, id, error);
}

acd_status acd_player_recall(acd_player *player, const char *name, acd_error *error) {
    const scene_recall *recall = traveller_recall(&player->traveller, player_scene(player), name);
    // A server knows where a recall leads, and whether the character has it.
    scene_recall untried;
    if (!recall && player_is_live(player) && identify_recall(player_scene(player), name, &untried))
        recall = &untried;
    if (!recall)
        return error_set(error, ACD_ERROR_NOT_FOUND, "the traveller has no recall \"%.60s\"", name);
    if (player->phase != ACD_PHASE_IN_WORLD || player->play.recall_ticks > 0)
        return error_set(error, ACD_ERROR_BLOCKED, "the player is too busy to recall");
    if (player->server.recall)
        return player->server.recall(player->server.user, recall, error);
    if (player_is_live(player))
        return error_set(error, ACD_ERROR_ARGUMENT, "this client cannot recall on a server");
    scene_begin_recall(player, recall);
    return ACD_OK;
}
