// What a fragment of C in the docs may use without declaring it.
#pragma once

#include <acdream/acdream.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern acd_error error;
extern acd_status status;
extern acd_world *world;
extern acd_view *view;
extern acd_layer *layer;
extern acd_scene *scene;
extern acd_player *player;
extern acd_body *body, *bodies;
extern acd_crowd *crowd;
extern acd_live *live;
extern acd_socket *socket;
extern acd_position start, goal;
extern acd_input input, *inputs;
extern acd_step_events *events;
extern size_t count;
extern float seconds;
