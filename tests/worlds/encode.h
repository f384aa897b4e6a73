// Records as bytes, from the structs that the decoders fill. Flags that only say which fields
// are present are worked out here.
#pragma once

#include "worlds/dat_writer.h"

void encode_landblock(buffer *out, const dat_landblock *block);
void encode_landblock_info(buffer *out, const dat_landblock_info *info);
void encode_env_cell(buffer *out, const dat_env_cell *cell);
void encode_setup(buffer *out, const dat_setup *setup);
// With NULL `poses`, every frame has no hooks and its parts at the origin.
void encode_animation(buffer *out, const dat_animation *animation);
void encode_motion_table(buffer *out, const dat_motion_table *table);
void encode_scene(buffer *out, const dat_scene *scene);
// The retail heights, and no sky or textures. Slot n of every terrain type has `scenes[n]`,
// or nothing if that is 0.
void encode_plain_region(buffer *out, const uint32_t scenes[32]);

// The retail table of heights.
float height_of_index(int index);
uint8_t index_of_height(float z);
