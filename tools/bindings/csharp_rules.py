"""What the safe C# layer must know and C's types do not say. The headers say it in words."""

# Types that would clash with .NET's own, or read badly.
RENAMED = {"acd_object": "LayerObject", "acd_event": "PlayerEvent", "acd_status": "ErrorCode",
           "acd_walkmap": "WalkMap", "acd_walkmap_options": "WalkMapOptions"}

# These are written in csharp/*.cs.
FUNCTIONS_BY_HAND = {"acd_free", "acd_body_size", "acd_body_init", "acd_view_set_layer",
                     "acd_crowd_create", "acd_crowd_step", "acd_crowd_get_states",
                     "acd_chase_steer", "acd_scene_ids_in"}
TYPES_BY_HAND = {"acd_error", "acd_picture", "acd_work_fn", "acd_parallel_fn"}
FIELDS_LEFT_OUT = {"acd_crowd_options.parallel", "acd_follower_state.route",
                   "acd_script_state.follower"}

# Structs that must be given back to the library, so are handles. Their fields are those of XInfo.
STRUCTS_AS_HANDLES = {"acd_audit"}

# Besides options, and the callback `warn`.
MAY_BE_NULL = {
    "acd_audit_landblock": "world",
    "acd_check_output": "data_folder",
    "acd_content_read": "world content",
    "acd_fewest_portals": "traveller",
    "acd_live_listen": "listener",
    "acd_live_set_scene": "scene",
    "acd_map_create_world": "world scene",
    "acd_map_path_add_steps": "scene",
    "acd_map_path_list_marks": "map",
    "acd_nav_file_find": "which",
    "acd_nav_of_route": "scene",
    "acd_nav_of_trace": "scene traveller",
    "acd_nav_read_route": "which",
    "acd_place_in_landblock": "scene",
    "acd_player_set_pilot": "pilot",
    "acd_player_set_scene": "scene",
    "acd_scene_merge": "scene_text",
    "acd_scene_parse_location": "view",
    "acd_scene_read": "path",
    "acd_scene_read_files": "world",
    "acd_script_text_of_route": "scene",
    "acd_traveller_add_recall": "scene destination",
    "acd_view_set_probe": "probe",
}
# Structs for which NULL and zero are the same, besides options.
ZERO_IS_DEFAULT = {"acd_pen", "acd_bot_filter"}
# Outputs whose absence changes what the call does. It gets an overload without them.
OPTIONAL_OUTPUTS = {"acd_nav_check.mended", "acd_bot_wait.event"}
READ_AND_WRITTEN = {"acd_walk_random_place.seed"}

# Handles that belong to another, and that it may replace or not have.
REPLACEABLE = {"acd_bot_player", "acd_bot_live"}
MAY_RETURN_NO_HANDLE = {"acd_bot_live", "acd_replay_result"}
LENT_OUTPUTS = {"acd_bot_add_companion.companion"}

# Callbacks that must not call the library.
BARRING_CALLBACKS = {"acd_probe_fn", "acd_text_fn", "acd_message_fn", "acd_world_options.warn"}
# Calls that run a handle's callbacks, which must not begin such a call again.
DRIVES = {"acd_player_update.player", "acd_script_run.player", "acd_map_path_add_script.player",
          "acd_map_path_add_script.runner", "acd_bot_update.bot", "acd_bot_wait.bot",
          "acd_capture_add.capture", "acd_capture_finish.capture",
          "acd_capture_check_moves.capture"}

# The constants with each prefix become an enum, which these fields and parameters have.
FLAGS = {
    "ACD_BARS": "acd_traits.bars acd_traveller_set_standing.bars",
    "ACD_CAMERA": "acd_sweep_camera.flags",
    "ACD_CAST": "acd_cast_options.flags",
    "ACD_LOCATION": "acd_parse_location.flags acd_scene_parse_location.flags",
    "ACD_NEEDS": "acd_nav_find_needs.flags",
    "ACD_PLACE": "acd_body_place.flags acd_player_place.flags",
    "ACD_STATE": "acd_object.state acd_body_options.state",
    "ACD_STEP": "acd_step_events.flags acd_event.flags",
    "ACD_TRAIT": "acd_traits.flags",
    "ACD_WITH": "acd_script_options.kept",
}
