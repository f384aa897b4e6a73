// The builder's panel: the scene's file and its audit. And in the world, what players are not
// shown.
#pragma once

#include "author/findings.h"
#include "author/scene_watch.h"
#include "guide/route_lines.h"
#include "panels/request.h"

// `objects` may be NULL.
void show_builder(const scene_watch *watch, const acd_scene *objects, finding_list *findings,
                  bool *shows_hidden, bool *is_open, panel_request *request);

// Each of these has a part that lies in the world, and one that is drawn over it, through walls.
void paint_hidden_objects(const line_painter *p, const acd_scene *objects);
void draw_hidden_names_and_links(const camera *c, const acd_scene *objects);
void paint_finding(const line_painter *p, const shown_finding *finding);
void draw_finding(const camera *c, const finding_list *findings);
