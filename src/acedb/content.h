// A builder's SQL as an audit needs it: the database, by landblock, and which rows are to be
// judged.
#pragma once

#include "acedb/database.h"

#include <acdream/audit.h>

#include <math.h>

typedef struct {
    ARRAY(const db_instance *) instances; // In the order of reading.
    ARRAY(const db_link *) links;         // Only those to be judged.
    bool is_judged;                       // Some row of it is.
} content_block;

struct acd_content {
    database db;
    uint32_t base_file_count; // The files that come first, and are not judged.
    idmap blocks;
    idmap linked;   // The set of guids that some link, sound or not, has as its child.
    idmap scripted; // The set of guids that some object's script can activate.
};

// NULL if it has no row there, or is NULL.
const content_block *content_block_of(const acd_content *content, uint32_t landblock);

static inline bool content_judges(const acd_content *content, db_source source) {
    return source.file >= content->base_file_count;
}

static inline const char *content_file(const acd_content *content, db_source source) {
    return content->db.files.items[source.file].label;
}

#define UNMOVED 0.05f // Places that are nearer are the same, to the audit and to its corrections.

// A corrected height is written to the millimetre.
static inline float written_height(float height) {
    return roundf(height * 1000) / 1000;
}

// A landblock's own guids are 0x7LLLL000 to 0x7LLLLFFF.
static inline uint32_t first_guid_of(uint32_t landblock) {
    return 0x70000000u | landblock >> 16 << 12;
}

static inline uint32_t landblock_of_guid(uint32_t guid) {
    return guid >> 12 << 16;
}
