// Every message that acdream reads or writes, a row each. To add one:
//   1. Give it a row here. `decode` shows it from then on.
//   2. Unless a layout here fits, write one in the layouts_*.c of its subject. That one function
//      reads it, writes it and shows it (see wire.h). Its fields go in a struct of message*.h.
//   3. To act on it, begin at inbox_take in client/inbox.c. To send it, call connection_send.
//   4. Give its bytes a row in tests/protocol/layouts_test.c.
//
// A row is MESSAGE(kind, code, queue, name in `decode`, layout). The code is an opcode, or the type
// of a game action or event. Kinds are looked up from the top, so the most frequent come first.
// Whoever includes this defines MESSAGE, to make an enum, declarations or a table of the rows.

// Objects: remote/object_messages.c takes these.
MESSAGE(MSG_UPDATE_POSITION, 0xF748, OBJECTS, "UpdatePosition", layout_update_position)
MESSAGE(MSG_UPDATE_MOTION, 0xF74C, OBJECTS, "UpdateMotion", layout_update_motion)
MESSAGE(MSG_VECTOR_UPDATE, 0xF74E, OBJECTS, "VectorUpdate", layout_vector_update)
MESSAGE(MSG_SET_STATE, 0xF74B, OBJECTS, "SetState", layout_set_state)
MESSAGE(MSG_CREATE_OBJECT, 0xF745, OBJECTS, "CreateObject", layout_object)
MESSAGE(MSG_UPDATE_OBJECT, 0xF7DB, OBJECTS, "UpdateObject", layout_object)
MESSAGE(MSG_DELETE_OBJECT, 0xF747, OBJECTS, "DeleteObject", layout_delete_object)
MESSAGE(MSG_PLAYER_CREATE, 0xF746, OBJECTS, "PlayerCreate", layout_guid)
MESSAGE(MSG_PLAYER_TELEPORT, 0xF751, OBJECTS, "PlayerTeleport", layout_player_teleport)
MESSAGE(MSG_PICKUP_EVENT, 0xF74A, OBJECTS, "PickupEvent", layout_pickup)
MESSAGE(MSG_PARENT_EVENT, 0xF749, OBJECTS, "ParentEvent", layout_parent)
MESSAGE(MSG_OBJ_DESC_EVENT, 0xF625, OBJECTS, "ObjDescEvent", layout_appearance)
MESSAGE(MSG_SOUND, 0xF750, OBJECTS, "Sound", layout_sound)
MESSAGE(MSG_PLAY_EFFECT, 0xF755, OBJECTS, "PlayEffect", layout_effect)
MESSAGE(MSG_UPDATE_RESTRICTIONS, EVENT(0x0248), TEXT, "UpdateRestrictions", layout_restrictions)

// What is carried: remote/inventory.c.
MESSAGE(MSG_CONTAINED, EVENT(0x0022), TEXT, "Contained", layout_contained)
MESSAGE(MSG_WIELDED, EVENT(0x0023), TEXT, "Wielded", layout_item_and_location)
MESSAGE(MSG_INVENTORY_FAILED, EVENT(0x00A0), TEXT, "InventoryFailed", layout_item_and_code)
MESSAGE(MSG_REMOVE_ITEM, 0x0024, TEXT, "RemoveItem", layout_item)

// What the player does.
MESSAGE(MSG_AUTONOMOUS_POSITION, ACTION(0xF753), ACTIONS, "AutonomousPosition",
        layout_autonomous_position)
MESSAGE(MSG_MOVE_TO_STATE, ACTION(0xF61C), ACTIONS, "MoveToState", layout_move_to_state)
MESSAGE(MSG_JUMP, ACTION(0xF61B), ACTIONS, "Jump", layout_jump)
MESSAGE(MSG_LOGIN_COMPLETE, ACTION(0x00A1), ACTIONS, "LoginComplete", layout_nothing)
MESSAGE(MSG_TALK, ACTION(0x0015), ACTIONS, "Talk", layout_text)
MESSAGE(MSG_USE, ACTION(0x0036), ACTIONS, "Use", layout_guid)
MESSAGE(MSG_USE_WITH_TARGET, ACTION(0x0035), ACTIONS, "UseWithTarget", layout_item_and_target)
MESSAGE(MSG_WIELD, ACTION(0x001A), ACTIONS, "Wield", layout_item_and_location)
MESSAGE(MSG_PUT_AWAY, ACTION(0x0019), ACTIONS, "PutAway", layout_put_away)
MESSAGE(MSG_GIVE, ACTION(0x00CD), ACTIONS, "Give", layout_give)
MESSAGE(MSG_SEND_TELL, ACTION(0x005D), ACTIONS, "SendTell", layout_text_and_name)
MESSAGE(MSG_EMOTE, ACTION(0x01DF), ACTIONS, "Emote", layout_text)
MESSAGE(MSG_SOUL_EMOTE, ACTION(0x01E1), ACTIONS, "SoulEmote", layout_text)
MESSAGE(MSG_ANSWER, ACTION(0x0275), ACTIONS, "Answer", layout_answer)
MESSAGE(MSG_DIE, ACTION(0x0279), ACTIONS, "Die", layout_nothing)
MESSAGE(MSG_CHANGE_COMBAT_MODE, ACTION(0x0053), ACTIONS, "ChangeCombatMode", layout_mode)
MESSAGE(MSG_CAST_TARGETED, ACTION(0x004A), ACTIONS, "CastTargeted", layout_cast_targeted)
MESSAGE(MSG_CAST_UNTARGETED, ACTION(0x0048), ACTIONS, "CastUntargeted", layout_cast_untargeted)
MESSAGE(MSG_RECALL_LIFESTONE, ACTION(0x0063), ACTIONS, "RecallLifestone", layout_nothing)
MESSAGE(MSG_RECALL_MARKETPLACE, ACTION(0x028D), ACTIONS, "RecallMarketplace", layout_nothing)
MESSAGE(MSG_RECALL_HOUSE, ACTION(0x0262), ACTIONS, "RecallHouse", layout_nothing)
MESSAGE(MSG_RECALL_MANSION, ACTION(0x0278), ACTIONS, "RecallMansion", layout_nothing)
MESSAGE(MSG_RECALL_HOMETOWN, ACTION(0x02AB), ACTIONS, "RecallHometown", layout_nothing)
MESSAGE(MSG_RECALL_ARENA, ACTION(0x0027), ACTIONS, "RecallArena", layout_nothing)
MESSAGE(MSG_RECALL_LITE_ARENA, ACTION(0x0026), ACTIONS, "RecallLiteArena", layout_nothing)

// Text and answers: client/chat.c shows them, and uses and recalls wait for them.
MESSAGE(MSG_SERVER_MESSAGE, 0xF7E0, TEXT, "ServerMessage", layout_server_message)
MESSAGE(MSG_HEAR_SPEECH, 0x02BB, TEXT, "HearSpeech", layout_hear_speech)
MESSAGE(MSG_POPUP, EVENT(0x0004), TEXT, "Popup", layout_text)
MESSAGE(MSG_TRANSIENT_TEXT, EVENT(0x02EB), TEXT, "TransientText", layout_text)
MESSAGE(MSG_TELL, EVENT(0x02BD), TEXT, "Tell", layout_tell)
MESSAGE(MSG_HEAR_EMOTE, 0x01E0, TEXT, "HearEmote", layout_hear_emote)
MESSAGE(MSG_HEAR_SOUL_EMOTE, 0x01E2, TEXT, "HearSoulEmote", layout_hear_emote)
MESSAGE(MSG_QUESTION, EVENT(0x0274), TEXT, "Question", layout_question)
MESSAGE(MSG_QUESTION_EXPIRED, EVENT(0x0276), TEXT, "QuestionExpired", layout_question_expired)
MESSAGE(MSG_OWN_DEATH, EVENT(0x01AC), TEXT, "OwnDeath", layout_text)
MESSAGE(MSG_PLAYER_KILLED, 0x019E, TEXT, "PlayerKilled", layout_player_killed)
MESSAGE(MSG_USE_DONE, EVENT(0x01C7), TEXT, "UseDone", layout_code)
MESSAGE(MSG_WEENIE_ERROR, EVENT(0x028A), TEXT, "WeenieError", layout_code)
MESSAGE(MSG_WEENIE_ERROR_WITH_STRING, EVENT(0x028B), TEXT, "WeenieErrorWithString",
        layout_code_and_text)

// The character: session/character.c.
MESSAGE(MSG_PLAYER_DESCRIPTION, EVENT(0x0013), TEXT, "PlayerDescription", layout_player_description)
MESSAGE(MSG_UPDATE_INT, 0x02CD, TEXT, "UpdateInt", layout_update_int)
MESSAGE(MSG_UPDATE_SKILL, 0x02DD, TEXT, "UpdateSkill", layout_update_skill)
MESSAGE(MSG_UPDATE_ATTRIBUTE, 0x02E3, TEXT, "UpdateAttribute", layout_update_attribute)
MESSAGE(MSG_UPDATE_VITAL, 0x02E7, TEXT, "UpdateVital", layout_update_vital)
MESSAGE(MSG_UPDATE_VITAL_LEVEL, 0x02E9, TEXT, "UpdateVitalLevel", layout_update_vital_level)
MESSAGE(MSG_SPELL_LEARNT, EVENT(0x02C1), TEXT, "SpellLearnt", layout_spell)
MESSAGE(MSG_SPELL_REMOVED, EVENT(0x01A8), TEXT, "SpellRemoved", layout_spell)
MESSAGE(MSG_UPDATE_ENCHANTMENT, EVENT(0x02C2), TEXT, "UpdateEnchantment", layout_enchantment)
MESSAGE(MSG_UPDATE_ENCHANTMENTS, EVENT(0x02C4), TEXT, "UpdateEnchantments", layout_enchantments)
MESSAGE(MSG_REMOVE_ENCHANTMENT, EVENT(0x02C3), TEXT, "RemoveEnchantment", layout_remove_enchantment)
MESSAGE(MSG_DISPEL_ENCHANTMENT, EVENT(0x02C7), TEXT, "RemoveEnchantment", layout_remove_enchantment)
MESSAGE(MSG_REMOVE_ENCHANTMENTS, EVENT(0x02C5), TEXT, "RemoveEnchantments",
        layout_remove_enchantments)
MESSAGE(MSG_DISPEL_ENCHANTMENTS, EVENT(0x02C8), TEXT, "RemoveEnchantments",
        layout_remove_enchantments)
MESSAGE(MSG_PURGE_ENCHANTMENTS, EVENT(0x02C6), TEXT, "PurgeEnchantments", layout_nothing)
MESSAGE(MSG_PURGE_BAD_ENCHANTMENTS, EVENT(0x0312), TEXT, "PurgeBadEnchantments", layout_nothing)

// Logging in and off: session/login.c.
MESSAGE(MSG_CHARACTER_LIST, 0xF658, TEXT, "CharacterList", layout_character_list)
MESSAGE(MSG_SERVER_NAME, 0xF7E1, TEXT, "ServerName", layout_server_name)
MESSAGE(MSG_DDD_INTERROGATION, 0xF7E5, FILES, "DDDInterrogation", layout_ddd_interrogation)
MESSAGE(MSG_DDD_RESPONSE, 0xF7E6, FILES, "DDDResponse", layout_ddd_response)
MESSAGE(MSG_DDD_END, 0xF7EA, FILES, "DDDEnd", layout_nothing)
MESSAGE(MSG_CHARACTER_CREATE, 0xF656, LOGIN, "CharacterCreate", layout_character_create)
MESSAGE(MSG_CHARACTER_CREATE_RESPONSE, 0xF643, TEXT, "CharacterCreateResponse",
        layout_character_created)
MESSAGE(MSG_ENTER_WORLD_REQUEST, 0xF7C8, LOGIN, "EnterWorldRequest", layout_nothing)
MESSAGE(MSG_ENTER_WORLD_READY, 0xF7DF, TEXT, "EnterWorldReady", layout_nothing)
MESSAGE(MSG_ENTER_WORLD, 0xF657, LOGIN, "EnterWorld", layout_enter_world)
MESSAGE(MSG_LOG_OFF, 0xF653, LOGIN, "LogOff", layout_log_off)
MESSAGE(MSG_CHARACTER_ERROR, 0xF659, TEXT, "CharacterError", layout_code)
MESSAGE(MSG_ACCOUNT_BOOT, 0xF7DC, TEXT, "AccountBoot", layout_account_boot)
MESSAGE(MSG_ACCOUNT_BANNED, 0xF7C1, TEXT, "AccountBanned", layout_account_banned)
