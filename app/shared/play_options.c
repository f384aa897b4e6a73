#include "shared/play_options.h"

const option PLAY_OPTIONS[] = {
    {"at", "LOC", "start here", ROLE_LOCATION},
    {"script", "FILE", "let a script steer, as in walk", ROLE_SCRIPT},
    ROUTE_OPTION,
    {"watch", "TRACE", "watch a trace, with pause and single step", ROLE_POSITIONS},
    {"screenshot", "FILE", "need no display: run to the end, write a picture and exit", ROLE_OUTPUT,
     PICTURE_FORMATS},
    SCENE_OPTION,
    TRAVELLER_OPTIONS,
    {"trace", "FILE", "write every tick when the window closes, for replay", ROLE_OUTPUT,
     ACD_FORMAT_TRACE},
    {"keys", "FILE", "rebind keys (default: ~/.config/acdream/keys.txt)", ROLE_INPUT},
    {"size", "WxH", "in pixels (default 1280x720)"},
    {"time", "HH:MM", "time of day (default 10:00)"},
    {"fly", NULL, "start with the free camera"},
    {"zoom", "METRES", "the camera's distance; 0 is first person (default 4.5)"},
    {"orbit", "DEGREES", "turn the camera clockwise from the way the player faces"},
    {"pitch", "DEGREES", "tilt the camera up (default -12)"},
    {"shapes", NULL, "show collision shapes"},
    {NULL, NULL, NULL}};
