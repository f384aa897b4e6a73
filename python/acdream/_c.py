"""The part of the C interface that this package uses, under its C names. Enums are c_int."""

from __future__ import annotations

from ctypes import (CFUNCTYPE, POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_float,
                    c_int, c_int8, c_size_t, c_ssize_t, c_uint8, c_uint32, c_uint64, c_void_p)
from typing import Any

ACD_TICK = c_float(0.033333335).value
ACD_RECORD_ALL = 0xFFFFFFFF
ACD_POSITION_TEXT = 384
ACD_PLACE_NO_SLIDE = 1


class acd_world(Structure): ...
class acd_view(Structure): ...
class acd_scene(Structure): ...
class acd_body(Structure): ...
class acd_player(Structure): ...
class acd_trace(Structure): ...
class acd_route(Structure): ...
class acd_follower(Structure): ...
class acd_live(Structure): ...
class acd_socket(Structure): ...


acd_line_fn = CFUNCTYPE(None, c_void_p, c_char_p)
acd_pilot_fn = CFUNCTYPE(None, c_void_p, POINTER(acd_player))
acd_text_fn = CFUNCTYPE(None, c_void_p, c_int, c_char_p, c_char_p)


class acd_error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * 1020)]


class acd_vec3(Structure):
    _fields_ = [("x", c_float), ("y", c_float), ("z", c_float)]


class acd_quat(Structure):
    _fields_ = [("w", c_float), ("x", c_float), ("y", c_float), ("z", c_float)]


class acd_position(Structure):
    _fields_ = [("cell", c_uint32), ("origin", acd_vec3), ("rotation", acd_quat)]


class acd_plane(Structure):
    _fields_ = [("normal", acd_vec3), ("d", c_float)]


class acd_world_options(Structure):
    _fields_ = [("warn", acd_line_fn), ("warn_user", c_void_p), ("budget_kb", c_uint32),
                ("background_loading", c_bool), ("reserved", c_uint8 * 43)]


class acd_rules(Structure):
    _fields_ = [("glide", c_bool), ("fresh_cells", c_bool), ("retail_shapes", c_bool),
                ("full_reach", c_bool), ("free_buried", c_bool), ("retail_limits", c_bool),
                ("unstick", c_bool), ("over_ledges", c_bool), ("default_step_up", c_float),
                ("gravity", c_float), ("jump_speed", c_float), ("air_steering", c_float),
                ("retail_ticks", c_bool), ("reserved", c_uint8 * 23)]


class acd_skills(Structure):
    _fields_ = [("run_skill", c_float), ("jump_skill", c_float), ("burden", c_float),
                ("run_rate", c_float), ("exhausted", c_bool), ("reserved", c_uint8 * 15)]


class acd_body_options(Structure):
    _fields_ = [("rules", POINTER(acd_rules)), ("skills", POINTER(acd_skills)), ("setup", c_uint32),
                ("motion_table", c_uint32), ("scale", c_float), ("state", c_uint32),
                ("kind", c_int), ("id", c_uint32), ("reserved", c_uint32 * 8)]


class acd_input(Structure):
    _fields_ = [("forward", c_int8), ("right", c_int8), ("turn", c_int8), ("run", c_bool),
                ("face", c_bool), ("charge", c_int8), ("reserved_bytes", c_uint8 * 2),
                ("heading", c_float), ("jump", c_float), ("reserved", c_uint32 * 4)]


class acd_step_events(Structure):
    _fields_ = [("flags", c_uint32), ("from_cell", c_uint32), ("impact_speed", c_float),
                ("launch_velocity", acd_vec3), ("touched_count", c_uint32),
                ("touched", c_uint32 * 8), ("reserved", c_uint32 * 5)]


class acd_body_state(Structure):
    _fields_ = [("position", acd_position), ("ground", c_int), ("flags", c_uint32),
                ("velocity", acd_vec3), ("achieved", acd_vec3), ("contact", acd_plane),
                ("contact_cell", c_uint32), ("sliding_normal", acd_vec3), ("motion", c_uint32),
                ("animation", c_uint32), ("frame", c_float), ("radius", c_float),
                ("height", c_float), ("step_up", c_float), ("step_down", c_float),
                ("reserved", c_uint32 * 10)]


class acd_player_options(Structure):
    _fields_ = [("body", acd_body_options), ("scene", POINTER(acd_scene)),
                ("record_ticks", c_uint32), ("portal_seconds", c_float),
                ("reserved", c_uint32 * 12)]


class acd_event(Structure):
    _fields_ = [("kind", c_int), ("id", c_uint32), ("flags", c_uint32), ("position", acd_position),
                ("extent", c_float), ("speed", c_float), ("velocity", acd_vec3),
                ("message", c_char_p), ("reserved", c_uint32 * 6)]


class acd_player_state(Structure):
    _fields_ = [("body", acd_body_state), ("pose", acd_position), ("phase", c_int),
                ("charge", c_float), ("autorun", c_bool), ("reserved_bytes", c_uint8 * 3),
                ("ticks", c_uint64), ("airborne_ticks", c_uint64), ("arrivals", c_uint32),
                ("failed_teleports", c_uint32), ("last_failure", c_char_p),
                ("reserved", c_uint32 * 14)]


class acd_route_options(Structure):
    _fields_ = [("budget_kb", c_uint32), ("slice", c_uint32), ("hardest_landing", c_float),
                ("no_jumps", c_bool), ("no_portals", c_bool), ("no_walk_key", c_bool),
                ("reserved_bytes", c_uint8 * 1), ("reserved", c_uint32 * 12)]


class acd_leg(Structure):
    _fields_ = [("kind", c_int), ("walk", c_bool), ("stop", c_bool),
                ("reserved_bytes", c_uint8 * 2),
                ("to", acd_position), ("end", acd_position), ("heading", c_float),
                ("extent", c_float), ("object", c_uint32), ("ticks", c_uint32),
                ("reserved", c_uint32 * 6)]


class acd_route_info(Structure):
    _fields_ = [("outcome", c_int), ("leg_count", c_uint32), ("legs", POINTER(acd_leg)),
                ("reason", c_char_p), ("work", c_uint64), ("peak_bytes", c_uint64),
                ("start", acd_position), ("length", c_float), ("seconds", c_float),
                ("jumps", c_uint32), ("doors", c_uint32), ("portals", c_uint32),
                ("goal_shift", c_float), ("reserved", c_uint32 * 8)]


class acd_follower_state(Structure):
    _fields_ = [("outcome", c_int), ("leg", c_uint32), ("reason", c_char_p),
                ("route", POINTER(acd_route)), ("plans", c_uint32), ("reserved", c_uint32 * 9)]


class acd_live_options(Structure):
    _fields_ = [("account", c_char_p), ("password", c_char_p), ("character", c_char_p),
                ("rules", POINTER(acd_rules)), ("on_text", acd_text_fn), ("user", c_void_p),
                ("record_ticks", c_uint32), ("portal_seconds", c_float),
                ("create_character", c_bool), ("airborne_heartbeat", c_bool),
                ("allow_demo_world", c_bool), ("reserved", c_uint8 * 37)]


class acd_live_state(Structure):
    _fields_ = [("stage", c_int), ("id", c_uint32), ("server_time", c_double),
                ("round_trip", c_float), ("reports", c_uint32), ("echoes", c_uint32),
                ("corrections", c_uint32), ("dropped", c_uint32), ("unconfirmed", c_bool),
                ("is_using", c_bool), ("knows_surroundings", c_bool), ("reserved", c_uint8 * 41)]


class acd_object(Structure):
    _fields_ = [("id", c_uint32), ("setup", c_uint32), ("state", c_uint32), ("kind", c_int),
                ("scale", c_float), ("position", acd_position), ("animation", c_uint32),
                ("frame", c_uint32), ("reserved", c_uint32 * 5)]


class acd_palette_change(Structure):
    _fields_ = [("palette", c_uint32), ("offset", c_uint32), ("length", c_uint32)]


class acd_texture_change(Structure):
    _fields_ = [("part", c_uint32), ("old_texture", c_uint32), ("new_texture", c_uint32)]


class acd_part_change(Structure):
    _fields_ = [("part", c_uint32), ("model", c_uint32)]


class acd_appearance(Structure):
    _fields_ = [("palettes", POINTER(acd_palette_change)),
                ("textures", POINTER(acd_texture_change)), ("parts", POINTER(acd_part_change)),
                ("palette_count", c_uint32), ("texture_count", c_uint32), ("part_count", c_uint32),
                ("base_palette", c_uint32), ("placement", c_uint32), ("translucency", c_float),
                ("revision", c_uint32), ("reserved", c_uint32 * 5)]


class acd_live_object(Structure):
    _fields_ = [("name", c_char_p), ("appearance", acd_appearance), ("object", acd_object),
                ("role", c_int), ("animation", c_uint32), ("frame", c_float),
                ("reserved", c_uint32 * 7)]


class acd_socket_options(Structure):
    _fields_ = [("host", c_char_p), ("record", c_char_p), ("port", c_uint32),
                ("reserved", c_uint32 * 7)]


acd_live_object_fn = CFUNCTYPE(None, c_void_p, POINTER(acd_live_object))

# The result, then the parameters.
FUNCTIONS: dict[str, list[Any]] = {
    "acd_version": [c_char_p],
    "acd_rotation_of_heading": [acd_quat, c_float],
    "acd_heading_of_rotation": [c_float, acd_quat],
    "acd_position_offset": [acd_vec3, POINTER(acd_position), POINTER(acd_position)],
    "acd_format_loc": [c_char_p, POINTER(acd_position), c_char_p],
    "acd_format_coordinates": [c_char_p, POINTER(acd_position), c_char_p],
    "acd_parse_rules": [c_int, c_char_p, POINTER(acd_rules), POINTER(acd_error)],
    "acd_world_open": [c_int, c_char_p, POINTER(acd_world_options), POINTER(POINTER(acd_world)),
        POINTER(acd_error)],
    "acd_world_close": [None, POINTER(acd_world)],
    "acd_world_place_name": [c_char_p, POINTER(acd_world), c_size_t],
    "acd_view_create": [c_int, POINTER(acd_world), POINTER(POINTER(acd_view)), POINTER(acd_error)],
    "acd_view_free": [None, POINTER(acd_view)],
    "acd_parse_location": [c_int, POINTER(acd_view), c_char_p, c_uint32, POINTER(acd_position),
        POINTER(acd_error)],
    "acd_scene_read": [c_int, POINTER(acd_world), c_char_p, POINTER(POINTER(acd_scene)),
        POINTER(acd_error)],
    "acd_scene_free": [None, POINTER(acd_scene)],
    "acd_body_size": [c_size_t],
    "acd_body_init": [c_int, POINTER(acd_view), POINTER(acd_body), POINTER(acd_body_options),
        POINTER(acd_error)],
    "acd_body_place": [c_int, POINTER(acd_view), POINTER(acd_body), POINTER(acd_position), c_uint32,
        POINTER(acd_error)],
    "acd_body_step": [c_int, POINTER(acd_view), POINTER(acd_body), POINTER(acd_input), c_float,
        POINTER(acd_step_events)],
    "acd_body_get_state": [None, POINTER(acd_body), POINTER(acd_body_state)],
    "acd_player_create": [c_int, POINTER(acd_world), POINTER(acd_player_options),
        POINTER(POINTER(acd_player)), POINTER(acd_error)],
    "acd_player_free": [None, POINTER(acd_player)],
    "acd_player_view": [POINTER(acd_view), POINTER(acd_player)],
    "acd_player_place": [c_int, POINTER(acd_player), POINTER(acd_position), c_uint32,
        POINTER(acd_error)],
    "acd_player_key": [None, POINTER(acd_player), c_int, c_bool],
    "acd_player_stop": [None, POINTER(acd_player)],
    "acd_player_face": [None, POINTER(acd_player), c_float],
    "acd_player_jump": [None, POINTER(acd_player), c_float],
    "acd_player_use": [c_int, POINTER(acd_player), c_uint32, POINTER(acd_error)],
    "acd_player_teleport": [None, POINTER(acd_player), POINTER(acd_position)],
    "acd_player_update": [c_int, POINTER(acd_player), c_double, POINTER(acd_error)],
    "acd_player_set_pilot": [None, POINTER(acd_player), acd_pilot_fn, c_void_p],
    "acd_player_poll": [c_bool, POINTER(acd_player), POINTER(acd_event)],
    "acd_player_get_state": [None, POINTER(acd_player), POINTER(acd_player_state)],
    "acd_player_trace": [c_int, POINTER(acd_player), POINTER(POINTER(acd_trace)),
        POINTER(acd_error)],
    "acd_trace_write": [c_int, POINTER(acd_trace), c_char_p, POINTER(acd_error)],
    "acd_trace_free": [None, POINTER(acd_trace)],
    "acd_route_create": [c_int, POINTER(acd_player), POINTER(acd_position),
        POINTER(acd_route_options), POINTER(POINTER(acd_route)), POINTER(acd_error)],
    "acd_route_free": [None, POINTER(acd_route)],
    "acd_route_search": [c_int, POINTER(acd_route), c_uint32, POINTER(acd_error)],
    "acd_route_get_info": [None, POINTER(acd_route), POINTER(acd_route_info)],
    "acd_follower_create": [c_int, POINTER(acd_position), POINTER(acd_route_options),
        POINTER(POINTER(acd_follower)), POINTER(acd_error)],
    "acd_follower_free": [None, POINTER(acd_follower)],
    "acd_follower_steer": [None, c_void_p, POINTER(acd_player)],
    "acd_follower_cancel": [None, POINTER(acd_follower)],
    "acd_follower_get_state": [None, POINTER(acd_follower), POINTER(acd_follower_state)],
    "acd_live_create": [c_int, POINTER(acd_world), POINTER(acd_live_options),
        POINTER(POINTER(acd_live)), POINTER(acd_error)],
    "acd_live_free": [None, POINTER(acd_live)],
    "acd_live_player": [POINTER(acd_player), POINTER(acd_live)],
    "acd_live_get_state": [None, POINTER(acd_live), POINTER(acd_live_state)],
    "acd_live_say": [c_int, POINTER(acd_live), c_char_p, POINTER(acd_error)],
    "acd_live_log_off": [None, POINTER(acd_live)],
    "acd_live_list_objects": [None, POINTER(acd_live), acd_live_object_fn, c_void_p],
    "acd_socket_open": [c_int, POINTER(acd_socket_options), POINTER(POINTER(acd_socket)),
        POINTER(acd_error)],
    "acd_socket_close": [c_int, POINTER(acd_socket), POINTER(acd_error)],
    "acd_socket_exchange": [c_int, POINTER(acd_socket), POINTER(acd_live), c_double,
        POINTER(acd_error)],
    "acd_socket_descriptor": [c_ssize_t, POINTER(acd_socket)],
}
