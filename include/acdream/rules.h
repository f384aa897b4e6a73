// The few ways in which one engine can behave differently.
#ifndef ACDREAM_RULES_H
#define ACDREAM_RULES_H

#include <acdream/base.h>

// All zero is the `ace` preset: ACE's engine to the bit. A NULL `rules` in options is `retail`
// instead. Take a preset from acd_parse_rules; each field can then be set alone.
typedef struct {
    // The retail client's side of the known differences.
    bool glide;         // The client's rims and slides: it glides where ACE loses the step.
    bool fresh_cells;   // Test only the cells that the body touches now.
    bool retail_shapes; // Objects in listed order; no slips in the cylinder rules.
    bool full_reach;    // The world is built as the client does, and solid wherever it reaches.
    bool free_buried;   // Placement pushes a buried body out of a wall, not deeper in.
    bool retail_limits; // Burden and stamina limit running and jumping; retail's bars to a jump.
    // Our own.
    bool unstick;          // Nobody hangs for ever on a steep face or in a trough.
    bool over_ledges;      // A walker goes over a drop instead of being held at its rim.
    float default_step_up; // For a Setup whose step-up height is 0.
    float gravity;         // In m/s/s. Default 9.8.
    float jump_speed;      // If not 0, every jump leaves at once at this many m/s.
    float air_steering;    // The share of ground speed that keys add in the air.
    bool retail_ticks;     // The client's side again: its quanta, its least move, and sledding.
    uint8_t reserved[23];
} acd_rules;

// Reads a preset (retail, ace or arcade) and any changes to it: "ace,glide=1,gravity=5".
ACD_API acd_status acd_parse_rules(const char *text, acd_rules *rules, acd_error *error);

#endif
