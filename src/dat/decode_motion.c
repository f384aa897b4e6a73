// Animations and motion tables.
#include "dat/decoder.h"

enum {
    HOOK_REPLACE_PART = 5,
    ANIMATION_HAS_ROOT_FRAMES = 1,
    MOTION_HAS_VELOCITY = 1,
    MOTION_HAS_OMEGA = 2,
};

static void decode_hook(decoder *d, dat_hook *hook) {
    // A hook does not store its length, so an unknown type hides the rest of the record.
    static const uint8_t payload_sizes[] = {0, 4, 4, 28, 0, 0, 4,  16, 12, 16, 12, 16, 8, 40,
                                            4, 4, 4, 0,  4, 8, 12, 16, 12, 8,  12, 4,  40};
    hook->type = read_u32(&d->in);
    if (hook->type >= COUNT_OF(payload_sizes)) {
        reader_fail(&d->in, "an animation hook has an unknown type");
        return;
    }
    hook->direction = (int32_t)read_u32(&d->in);
    size_t start = d->in.at;
    hook->payload = read_bytes(&d->in, payload_sizes[hook->type]);
    if (hook->type == HOOK_REPLACE_PART) {
        read_u8(&d->in);
        if (read_u16(&d->in) >= 0x8000) // The first half of a long id.
            read_u16(&d->in);
        read_align(&d->in);
    }
    hook->payload_size = (uint32_t)(d->in.at - start);
}

void decode_pose(decoder *d, uint32_t part_count, dat_pose *pose) {
    size_t frame_count = reader_fits(&d->in, part_count, STORED_FRAME);
    pose->frames = read_bytes(&d->in, frame_count * STORED_FRAME);
    dat_hook *hooks = DECODE_LIST(d, dat_hook, &pose->hook_count, 8);
    for (uint32_t i = 0; i < pose->hook_count; i++)
        decode_hook(d, &hooks[i]);
    pose->hooks = hooks;
}

frame dat_pose_frame(const dat_pose *pose, uint32_t part) {
    reader in = reader_of(pose->frames + (size_t)part * STORED_FRAME, STORED_FRAME);
    return read_frame(&in);
}

void decode_animation(decoder *d, void *record) {
    dat_animation *animation = record;
    animation->id = decode_id(d);
    animation->flags = read_u32(&d->in);
    animation->part_count = read_u32(&d->in);
    animation->frame_count = read_u32(&d->in);
    if (animation->flags & ANIMATION_HAS_ROOT_FRAMES)
        animation->root_frames = DECODE_FLAT(d, frame, &animation->frame_count, STORED_FRAME);
    dat_pose *poses = DECODE_ITEMS(d, dat_pose, &animation->frame_count, 4);
    for (uint32_t i = 0; i < animation->frame_count; i++)
        decode_pose(d, animation->part_count, &poses[i]);
    animation->poses = poses;
}

static void decode_motion(decoder *d, dat_motion *motion) {
    motion->key = read_u32(&d->in);
    uint32_t count = read_u8(&d->in);
    motion->bits = read_u8(&d->in);
    uint8_t flags = read_u8(&d->in);
    read_align(&d->in);
    motion->clips = DECODE_FLAT(d, dat_clip, &count, 16);
    motion->clip_count = (uint8_t)count;
    if (flags & MOTION_HAS_VELOCITY)
        motion->velocity = read_vec3(&d->in);
    if (flags & MOTION_HAS_OMEGA)
        motion->omega = read_vec3(&d->in);
}

static const dat_motion *decode_motions(decoder *d, uint32_t *count) {
    dat_motion *motions = DECODE_LIST(d, dat_motion, count, 8);
    for (uint32_t i = 0; i < *count; i++)
        decode_motion(d, &motions[i]);
    return motions;
}

void decode_motion_table(decoder *d, void *record) {
    dat_motion_table *table = record;
    table->id = decode_id(d);
    table->default_style = read_u32(&d->in);
    table->style_defaults = DECODE_FLAT_LIST(d, dat_pair, &table->style_count, 8);
    table->cycles = decode_motions(d, &table->cycle_count);
    table->modifiers = decode_motions(d, &table->modifier_count);
    dat_link *links = DECODE_LIST(d, dat_link, &table->link_count, 8);
    for (uint32_t i = 0; i < table->link_count; i++) {
        links[i].key = read_u32(&d->in);
        links[i].targets = decode_motions(d, &links[i].target_count);
    }
    table->links = links;
}
