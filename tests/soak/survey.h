// The world's shape, worked out again from the records of the data files. It knows nothing of
// collision trees or of which cell lists what. Only the positions of scenery come from the engine.
#pragma once

#include "soak/solid.h"

#include <acdream/world.h>

#include <stddef.h>

typedef struct survey survey;

// Aborts when memory runs out.
survey *survey_new(acd_world *world);
void survey_free(survey *map);

// Of the polygons seen so far: those that a body must never enter.
double survey_well_formed_share(const survey *map);

// Where a point of an object at `position` is on the whole map.
dvec survey_locate(const acd_position *position, acd_vec3 local);

typedef struct {
    bool exists, open_sea;
    double height; // Where a body stands, which in water is lower than the terrain.
    double normal_z;
} terrain_sample;

terrain_sample survey_terrain(survey *map, dvec at);

// How far a point is outside a cell; negative inside, and infinite if there is no such cell.
double survey_outside_cell(survey *map, uint32_t cell, dvec at);
// The landblock of a room that is in a dungeon, else 0.
uint32_t survey_dungeon(survey *map, uint32_t cell);

typedef struct {
    size_t count;
    const solid *const *items; // Until the next call.
} solid_list;

// The solids of a dungeon, or of the open world for 0, whose bounds are within `reach` of `at`.
solid_list survey_near(survey *map, uint32_t dungeon, dvec at, double reach);
// Whether a body in this cell must collide with it: it is of that cell, or of one that an opening
// leads to. An object must also reach through that opening, since the game does not feel or draw
// what only pokes through a wall.
bool survey_is_felt(survey *map, const solid *shape, uint32_t cell);
