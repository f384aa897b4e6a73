// BSP trees, read without recursion so that a deep one cannot overflow a thread's stack.
#include "dat/decoder.h"

#include "base/array.h"

#include <stdlib.h>

enum {
    TAG_LEAF = 0x4C454146,
    USUAL_NODES = 128,
    POSITIVE = 1,
    NEGATIVE = 2,
};

// The letters of other tags, such as BPOL and BPFL, promise children that are not there.
static uint32_t children_of(uint32_t tag) {
    switch (tag) {
    case 0x42506E6E: // BPnn
    case 0x4250496E: // BPIn
        return POSITIVE;
    case 0x4270494E: // BpIN
    case 0x42706E4E: // BpnN
        return NEGATIVE;
    case 0x4250494E: // BPIN
    case 0x42506E4E: // BPnN
    case DAT_TAG_PORTAL:
        return POSITIVE | NEGATIVE;
    default:
        return 0;
    }
}

static void decode_polygon_keys(decoder *d, const key_map *keys, uint32_t count, dat_node *node) {
    if (count == 0)
        return;
    uint32_t *polygons = DECODE_ITEMS(d, uint32_t, &count, 2);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = key_map_find(keys, read_u16(&d->in));
        if (index != DAT_NO_INDEX)
            polygons[node->polygon_count++] = index;
    }
    node->polygons = polygons;
}

static void decode_portal_refs(decoder *d, const key_map *keys, uint32_t count, dat_node *node) {
    dat_portal_ref *portals = DECODE_ITEMS(d, dat_portal_ref, &count, 4);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = key_map_find(keys, read_u16(&d->in));
        uint16_t portal = read_u16(&d->in);
        if (index != DAT_NO_INDEX)
            portals[node->portal_count++] = (dat_portal_ref){index, portal};
    }
    node->portals = portals;
}

static void decode_before_children(decoder *d, tree_kind kind, dat_node *node) {
    *node = (dat_node){.tag = read_u32(&d->in), .positive = DAT_NO_INDEX, .negative = DAT_NO_INDEX};
    node->leaf = node->tag == TAG_LEAF;
    if (node->tag == DAT_TAG_PORTAL && kind != TREE_DRAWING)
        reader_fail(&d->in, "a portal node is not in a drawing tree");
    if (node->leaf)
        read_u32(&d->in); // The leaf's number.
    else
        read_words(&d->in, &node->plane, 4);
}

static void decode_after_children(decoder *d, tree_kind kind, const key_map *keys, dat_node *node) {
    if (kind == TREE_PHYSICS && node->leaf) {
        node->solid = read_u32(&d->in) != 0;
        read_words(&d->in, &node->bounds, 4);
        decode_polygon_keys(d, keys, read_u32(&d->in), node);
        if (node->polygon_count > MOST_LEAF_POLYGONS)
            reader_fail(&d->in, "a BSP leaf lists more than 65535 polygons");
    } else if (kind == TREE_PHYSICS) {
        read_words(&d->in, &node->bounds, 4);
    } else if (kind == TREE_DRAWING && !node->leaf) {
        read_words(&d->in, &node->bounds, 4);
        uint32_t polygon_count = read_u32(&d->in);
        uint32_t portal_count = node->tag == DAT_TAG_PORTAL ? read_u32(&d->in) : 0;
        if (d->solid_only) {
            read_bytes(&d->in, 2 * (size_t)reader_fits(&d->in, polygon_count, 2));
            read_bytes(&d->in, 4 * (size_t)reader_fits(&d->in, portal_count, 4));
            return;
        }
        decode_polygon_keys(d, keys, polygon_count, node);
        decode_portal_refs(d, keys, portal_count, node);
    }
}

// The link to the child that is stored next, or NULL when the node has them all.
static uint32_t *next_child(dat_node *node) {
    uint32_t children = children_of(node->tag);
    if (children & POSITIVE && node->positive == DAT_NO_INDEX)
        return &node->positive;
    if (children & NEGATIVE && node->negative == DAT_NO_INDEX)
        return &node->negative;
    return NULL;
}

dat_tree decode_tree(decoder *d, tree_kind kind, const key_map *polygon_keys) {
    ARRAY(dat_node) nodes = {0};
    uint32_t path[DAT_MAX_TREE_DEPTH];
    uint32_t depth = 0, levels = 0;
    do {
        if (depth == DAT_MAX_TREE_DEPTH) {
            reader_fail(&d->in, "a BSP tree is more than 2048 levels deep");
            break;
        }
        if (nodes.count == nodes.capacity && !ARRAY_RESERVE(nodes, 2 * nodes.count + USUAL_NODES)) {
            decoder_no_memory(d);
            break;
        }
        if (depth == levels)
            levels++;
        // Down: a node's head is stored before its children.
        path[depth++] = (uint32_t)nodes.count;
        decode_before_children(d, kind, &nodes.items[nodes.count++]);
        // Up, to the first node that lacks a child: its tail is stored after them.
        for (; depth > 0; depth--) {
            dat_node *node = &nodes.items[path[depth - 1]];
            uint32_t *link = next_child(node);
            if (link) {
                *link = (uint32_t)nodes.count;
                break;
            }
            decode_after_children(d, kind, polygon_keys, node);
        }
    } while (depth > 0 && !d->in.problem);

    dat_tree tree = {(uint32_t)nodes.count,
                     arena_copy(d->memory, nodes.items, nodes.count, sizeof(dat_node)), levels};
    free(nodes.items);
    if (!tree.nodes)
        decoder_no_memory(d);
    return tree;
}
