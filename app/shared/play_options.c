#include "shared/play_options.h"

const option PLAY_OPTIONS[] = {
    {"at", "LOC", "start here"},
    {"script", "FILE", "let a script steer, as in walk"},
    {"watch", "TRACE", "watch a trace, with pause and single step"},
    {"screenshot", "FILE", "need no display: run to the end, write a PNG and exit"},
    {"scene", "FILE", "portals, doors and creatures (default: scene.json beside the data files)"},
    {"trace", "FILE", "write every tick when the window closes, for replay"},
    {"keys", "FILE", "rebind keys (default: ~/.config/acdream/keys.txt)"},
    {"size", "WxH", "in pixels (default 1280x720)"},
    {"time", "HH:MM", "time of day (default 10:00)"},
    {"fly", NULL, "start with the free camera"},
    {"zoom", "METRES", "the camera's distance; 0 is first person (default 4.5)"},
    {"orbit", "DEGREES", "turn the camera clockwise from the way the player faces"},
    {"pitch", "DEGREES", "tilt the camera up (default -12)"},
    {"shapes", NULL, "show collision shapes"},
    {NULL, NULL, NULL}};
