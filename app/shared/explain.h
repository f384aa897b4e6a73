// Probes as lines of text.
#pragma once

#include <acdream/world.h>

#include <stdio.h>

typedef struct {
    FILE *out;        // For every probe, or NULL.
    bool floor_lines; // One line on standard error for each indoor floor search.
    bool is_paused;
    uint64_t tick;   // Set by the caller before each tick.
    uint64_t headed; // One more than the tick whose heading was printed last.
} explainer;

// `out` may be NULL. Reads ACDREAM_PROBE_INDOOR_BSP.
explainer explainer_make(FILE *out);
// The probe to use with the explainer as its `user`, or NULL if it would print nothing.
acd_probe_fn *explainer_probe(const explainer *e);
