// What a player asks of its server, and what becomes of that offline. Scripts, followers and .nav
// files all ask through here.
#include "player/player.h"

bool player_awaits_server(const acd_player *player) {
    return player_is_live(player) && player->server.is_awaited(player->server.user);
}

acd_status player_take_refusal(acd_player *player, acd_error *error) {
    return player->server.refusal ? player->server.refusal(player->server.user, error) : ACD_OK;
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
