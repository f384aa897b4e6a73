// The fixed capacities that a data file can reach, whichever module has them, so that a check of
// the files can say how near they come.
#pragma once

enum {
    // Past these a record, or a part of the directory, is refused as damaged.
    LARGEST_RECORD = 128 << 20, // As stored, and unpacked.
    MOST_DIRECTORY_LEVELS = 16,
    DAT_MAX_TREE_DEPTH = 2048,
    MOST_LEAF_POLYGONS = 65535,

    // A room's furniture can reach outdoors and so use another entrance's rooms, and so on.
    DEEPEST_USE = 256,
    // The game lists an object in cells by no more of its cylinders.
    MOST_LISTING_CYLINDERS = 10,

    MOST_CLIPS = 32,    // In a body's queue.
    MOST_MODIFIERS = 6, // Playing at once. Keys give two: a turn and a sidestep.
    // Frames and clip ends in one tick. A sound table needs a few; a damaged one must not hang.
    MOST_WORK = 16384,

    // Of the window.
    LARGEST_IMAGE_SIDE = 4096,
    PALETTE_SIZE = 2048,
    MOST_LAND_TEXTURES = 255,
};
