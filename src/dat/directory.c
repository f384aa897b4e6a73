// The B-tree that finds a record by its id.
#include "dat/container.h"
#include "format/reader.h"

enum {
    MOST_ENTRIES = 61,
    COUNT_AT = 4 * (MOST_ENTRIES + 1),
    ENTRIES_AT = COUNT_AT + 4,
    ENTRY_SIZE = 24,
};

// What some modding tools leave in place of a 0.
#define FILLER 0xCDCDCDCDu

typedef struct {
    uint32_t count;
    bool leaf;
    uint8_t bytes[ENTRIES_AT + MOST_ENTRIES * ENTRY_SIZE];
} directory_node;

static uint32_t child_at(const directory_node *n, uint32_t i) {
    return load_u32(n->bytes + 4 * i);
}

static uint32_t id_at(const directory_node *n, uint32_t i) {
    return load_u32(n->bytes + ENTRIES_AT + i * ENTRY_SIZE + 4);
}

static dat_entry entry_at(const directory_node *n, uint32_t i) {
    const uint8_t *b = n->bytes + ENTRIES_AT + i * ENTRY_SIZE;
    return (dat_entry){load_u32(b + 4), load_u32(b + 8), load_u32(b + 12), b[0] & 1};
}

// Returns what is wrong with the node, or NULL.
static const char *read_node(const dat_file *file, uint32_t offset, int level, directory_node *n) {
    if (level == MOST_DIRECTORY_LEVELS)
        return "the tree is too deep";
    // The head first, since only the entries that it counts need be in the chain.
    const char *problem = container_read_chain(file, offset, n->bytes, ENTRIES_AT);
    if (problem)
        return problem;
    n->count = load_u32(n->bytes + COUNT_AT);
    n->leaf = child_at(n, 0) == 0 || child_at(n, 0) == FILLER;
    if (n->count > MOST_ENTRIES)
        return "it has too many entries";
    return container_read_chain(file, offset, n->bytes, ENTRIES_AT + n->count * ENTRY_SIZE);
}

static uint32_t first_not_below(const directory_node *n, uint32_t id) {
    uint32_t low = 0, high = n->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (id_at(n, middle) < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static acd_status damaged(const dat_file *file, uint32_t offset, const char *problem,
                          acd_error *error) {
    return error_set(error, ACD_ERROR_FORMAT, "%s: the directory node at offset %u is damaged: %s",
                     file->path, offset, problem);
}

acd_status directory_find(const dat_file *file, uint32_t id, dat_entry *entry, acd_error *error) {
    directory_node n;
    uint32_t offset = file->root;
    for (int level = 0;; level++) {
        const char *problem = read_node(file, offset, level, &n);
        if (problem)
            return damaged(file, offset, problem, error);
        uint32_t i = first_not_below(&n, id);
        if (i < n.count && id_at(&n, i) == id) {
            *entry = entry_at(&n, i);
            if (entry->size > 0)
                return ACD_OK;
            break;
        }
        if (n.leaf)
            break;
        offset = child_at(&n, i);
    }
    return error_set(error, ACD_ERROR_NOT_FOUND, "%s: has no record 0x%08X", file->path, id);
}

acd_status dat_read(const dat_file *file, uint32_t id, arena *memory, dat_bytes *record,
                    acd_error *error) {
    *record = (dat_bytes){0};
    dat_entry entry;
    acd_status status = directory_find(file, id, &entry, error);
    return status == ACD_OK ? dat_read_entry(file, &entry, memory, record, error) : status;
}

uint32_t directory_levels(const dat_file *file) {
    directory_node n;
    int levels = 0;
    for (uint32_t offset = file->root; !read_node(file, offset, levels, &n);
         offset = child_at(&n, 0)) {
        levels++;
        if (n.leaf)
            break;
    }
    return (uint32_t)levels;
}

typedef struct {
    const dat_file *file;
    uint32_t first, last;
    dat_visit_fn *visit;
    dat_damage_fn *damage; // NULL to stop at a damaged node.
    void *user;
    acd_status status;
    acd_error *error;
} scan;

// Since no two places in the tree allow the same id, a loop of nodes cannot pass this.
static bool ids_rise_between(const directory_node *n, int64_t above, int64_t below) {
    for (uint32_t i = 0; i < n->count; i++) {
        if (id_at(n, i) <= above)
            return false;
        above = id_at(n, i);
    }
    return above < below;
}

// False once the scan is over.
static bool scan_node(scan *s, uint32_t offset, int level, int64_t above, int64_t below) {
    directory_node n;
    const char *problem = read_node(s->file, offset, level, &n);
    if (!problem && !ids_rise_between(&n, above, below))
        problem = "its ids are out of order";
    if (problem) {
        s->status = damaged(s->file, offset, problem, s->error);
        return s->damage && s->damage(s->user, s->error);
    }
    // Children and entries alternate, and a child holds the ids between its two neighbours.
    for (uint32_t i = first_not_below(&n, s->first);; i++) {
        int64_t previous = i > 0 ? id_at(&n, i - 1) : above;
        int64_t next = i < n.count ? id_at(&n, i) : below;
        if (!n.leaf && next > s->first && !scan_node(s, child_at(&n, i), level + 1, previous, next))
            return false;
        if (i == n.count)
            return true;
        dat_entry entry = entry_at(&n, i);
        if (entry.id > s->last)
            return false;
        bool goes_on = entry.size == 0 || s->visit(s->user, &entry);
        if (!goes_on || entry.id == s->last)
            return false;
    }
}

acd_status dat_scan(const dat_file *file, uint32_t first, uint32_t last, dat_visit_fn *visit,
                    void *user, acd_error *error) {
    scan s = {file, first, last, visit, NULL, user, ACD_OK, error};
    scan_node(&s, file->root, 0, -1, INT64_MAX);
    return s.status;
}

void dat_scan_past_damage(const dat_file *file, dat_visit_fn *visit, dat_damage_fn *damage,
                          void *user) {
    acd_error error;
    scan s = {file, 0, UINT32_MAX, visit, damage, user, ACD_OK, &error};
    scan_node(&s, file->root, 0, -1, INT64_MAX);
}
