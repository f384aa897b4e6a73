// The rows of the panel of position and timings.
#pragma once

#include "draw/renderer.h"
#include "hud/labels.h"

#define TIMED_FRAMES 120

// Seconds, for each of the last frames. {0} is before the first.
typedef struct {
    float whole[TIMED_FRAMES], own[TIMED_FRAMES]; // Until the next frame; of our processor time.
    size_t count;                                 // Of frames so far.
    double own_so_far;                            // In the frame that is under way.
} frame_times;

void frame_times_add(frame_times *times, float whole);

void dev_tools_add_place(const acd_position *here, uint32_t camera_cell);
void dev_tools_add_player(const acd_player_state *state, float day_share);
void dev_tools_add_server(const acd_live *live);
void dev_tools_add_frames(const frame_times *times, const frame_counts *drawn);
