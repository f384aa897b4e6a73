// What a server adds: its objects, its clock and its talk.
#include "play/game.h"

typedef struct {
    game *game;
    figure_update *player;
    float dt;
} casting;

static void cue_object(void *user, const acd_live_object *seen) {
    const casting *cast = user;
    const acd_object *object = &seen->object;
    if (seen->role == ACD_LIVE_SELF) {
        cast->player->setup = object->setup;
        cast->player->scale = object->scale;
        cast->game->own_looks = seen->appearance;
        cast->player->looks = &cast->game->own_looks;
        return;
    }
    figure_pose now = {object->position, seen->animation, seen->frame};
    bool named = seen->role != ACD_LIVE_THING && seen->role != ACD_LIVE_DOOR;
    game_cue(cast->game,
             &(figure_update){.id = object->id,
                              .setup = object->setup,
                              .scale = object->scale,
                              .looks = &seen->appearance,
                              .before = now,
                              .now = now,
                              .is_portal = seen->role == ACD_LIVE_PORTAL,
                              .name = named ? seen->name : NULL},
             cast->dt);
}

void live_cue_objects(game *g, figure_update *player, float dt) {
    acd_live_state state;
    acd_live_get_state(g->live, &state);
    if (state.server_time > 0)
        g->clock = state.server_time;
    player->setup = 0;
    acd_live_list_objects(g->live, cue_object, &(casting){g, player, dt});
}

void live_hear(void *user, acd_text_kind kind, const char *speaker, const char *text) {
    const char *verb = kind == ACD_TEXT_SPEECH    ? " says: "
                       : kind == ACD_TEXT_TELL    ? " tells you: "
                       : kind == ACD_TEXT_WARNING ? "Warning: "
                                                  : "Server: ";
    bool spoken = kind == ACD_TEXT_SPEECH || kind == ACD_TEXT_TELL;
    while (*text) {
        size_t length = strcspn(text, "\n");
        if (length > 0)
            game_notice(user, "%s%s%.*s", spoken ? speaker : "", verb, (int)length, text);
        text += length + (text[length] != 0);
    }
}

void live_say(game *g, const char *text) {
    acd_error error;
    if (acd_live_say(g->live, text, &error) != ACD_OK)
        game_notice(g, "Not sent: %s", error.message);
}
