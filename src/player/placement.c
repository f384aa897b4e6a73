// Changes to a player's body from outside: where it is, what it is and what it can do.
#include "player/player.h"

acd_status player_put_body(acd_player *player, const acd_position *position, uint32_t flags,
                           acd_error *error) {
    acd_position asked; // A copy, since it may be the body's own.
    acd_status status = position_checked(position, &asked, error);
    if (status == ACD_OK)
        status = scene_bring_near(player, &asked, error);
    if (status == ACD_OK)
        status = acd_body_place(player->view, &player->body, &asked, flags, error);
    if (status != ACD_OK)
        return status;
    record_placement(player, &asked, flags);
    player->previous = player->body.mover.position;
    player->last_step = (acd_step_events){0};
    world_load_ahead(player->view->world, &player->previous, 1);
    return scene_bring_near(player, &player->previous, error);
}

acd_status acd_player_place(acd_player *player, const acd_position *position, uint32_t flags,
                            acd_error *error) {
    acd_status status = player_put_body(player, position, flags, error);
    if (status != ACD_OK || (flags & ACD_PLACE_KEEP_MOTION && player->phase != ACD_PHASE_NOWHERE))
        return status;
    controls_forget_actions(&player->controls);
    player->phase = player->body.mover.in_cell ? ACD_PHASE_IN_WORLD : ACD_PHASE_NOWHERE;
    return scene_after_arrival(player, error);
}

acd_status player_change_body(acd_player *player, acd_body_options options, acd_error *error) {
    const acd_body *old = &player->body;
    acd_body changed;
    options.rules = options.rules ? options.rules : &old->mover.rules;
    acd_status status = acd_body_init(player->view, &changed, &options, error);
    if (status != ACD_OK)
        return status;
    if (!options.skills)
        changed.interpreter.able = old->interpreter.able;
    if (old->mover.in_cell)
        status = acd_body_place(player->view, &changed, &old->mover.position, 0, error);
    if (status != ACD_OK)
        return status;
    player->body = changed;
    record_snapshot(player);
    return ACD_OK;
}

acd_status acd_player_set_skills(acd_player *player, const acd_skills *skills, acd_error *error) {
    acd_status status = acd_body_set_skills(player->view, &player->body, skills, error);
    if (status == ACD_OK)
        record_event(player, (trace_event){EVENT_SKILLS, .able = player->body.interpreter.able});
    return status;
}
