// The route editor's panel, and its route in the world.
#pragma once

#include "author/route_editor.h"
#include "guide/route_lines.h"
#include "panels/request.h"

// `here` is where the player stands.
void show_route_editor(route_editor *e, acd_player *player, const acd_position *here, bool *is_open,
                       notices *out, panel_request *request);

// Its legs, and where the body stops on the way to the chosen node.
void paint_edited_route(const line_painter *p, const route_editor *e);
// The nodes' numbers. While the chosen one is dragged, it is at `dragged_to`, which may be NULL.
void draw_node_numbers(const route_editor *e, const camera *c, const ui_point *dragged_to);
// The index of the one whose number is there, or -1.
int node_at_point(const route_editor *e, const camera *c, ui_point point);
