// The queue of clips that a body is playing. The last loops; the others play once [CSequence].
#pragma once

#include "math/wide_frame.h"
#include "motion/table.h"

typedef struct {
    uint32_t clip; // Index in the motion table.
    float rate;
} queued_clip;

typedef struct {
    vec3 velocity, spin; // Added to what the animations' own frames do.
    float frame;         // Of the first clip.
    uint32_t animation;  // Its record, for drawing.
    uint32_t count;
    queued_clip clips[MOST_CLIPS];
} clip_sequence;

// When the queue is full, the playing clip makes room.
void sequence_append(clip_sequence *playing, const motion_table *table, const motion_entry *entry,
                     float speed);
// Removes `count` clips that end before the last `keep`, as far as there are any.
void sequence_remove(clip_sequence *playing, const motion_table *table, uint32_t count,
                     uint32_t keep);

// Plays for `dt`, and returns how the body moves in its own axes. Motion comes only in whole
// frames, so speed is right only on average. `*finished` is the number of clips that ended.
wide_frame sequence_advance(clip_sequence *playing, const motion_table *table, float dt,
                            uint32_t *finished);
