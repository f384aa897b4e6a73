// What a body can collide with in a landblock, in a form that another engine can take.
#pragma once

#include "peers.h"
#include "suite.h"

#include "world/world.h"

typedef struct {
    ARRAY(vec3) corners;       // Three for each triangle.
    ARRAY(round_shape) rounds; // Upright cylinders, and with no height spheres.
    vec3 offset;               // It has been added to the corners, but not to the rounds.
} soup;

// For a dungeon, without the land over it.
soup soup_of(const block *b, bool dungeon, vec3 offset);
void soup_add_triangle(soup *all, vec3 a, vec3 b, vec3 c);
// Adds triangles for the rounds.
void soup_add_prisms(soup *all);
