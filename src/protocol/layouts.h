// The layout of each message's body, for the table in message.c. See wire.h.
#pragma once

#include "protocol/message.h"

typedef void layout(wire *w, message *m);

layout layout_character_list, layout_server_name, layout_ddd_interrogation, layout_ddd_response,
    layout_character_create, layout_character_created, layout_enter_world, layout_log_off,
    layout_account_boot, layout_account_banned;

layout layout_nothing, layout_guid, layout_code, layout_text, layout_code_and_text,
    layout_server_message, layout_hear_speech, layout_tell, layout_move_to_state,
    layout_autonomous_position, layout_jump;

layout layout_object, layout_delete_object, layout_set_state, layout_vector_update,
    layout_player_teleport, layout_pickup, layout_parent, layout_appearance, layout_sound,
    layout_effect, layout_update_position, layout_update_motion;

layout layout_player_description, layout_update_int, layout_update_skill, layout_update_attribute,
    layout_update_vital, layout_update_vital_level, layout_enchantment, layout_enchantments,
    layout_remove_enchantment, layout_remove_enchantments;

// The list's count must be known.
void wire_actions(wire *w, action_list *actions);
void wire_movement(wire *w, movement *move);
