// A file of any of the three formats, as its bytes and the routes that lie among them.
#pragma once

#include "navtext/navfile.h"

enum {
    MOST_ROUTES = 10000
};

typedef struct {
    acd_nav_entry shown;
    owned_nav *read, *replacement; // The second is NULL while the route is unchanged.
    size_t begin, end;             // The part of the file's text that a replacement rewrites.
    const double *transform;       // That a rule of an .af file moves it by, or NULL.
} nav_section;

struct acd_nav_file {
    acd_file_format format;
    const char *label;
    buffer text;
    buffer utf16; // The file's own bytes, if `text` had to be decoded from them.
    const char *line_end;
    ARRAY(nav_section) sections;
    arena memory;
};

// ---- navfile_sections.c

// Adds one with an empty route, which begins at that line. `*section` lasts until the next is
// added.
acd_status nav_add_section(acd_nav_file *file, const char *name, int line, nav_section **section,
                           acd_error *error);
// A name from the file as UTF-8. NULL when memory runs out.
const char *nav_keep_name(acd_nav_file *file, const char *bytes);

// Each reader cuts up a copy of the file's text, and leaves `r` at the line of a fault. Each
// rewriter adds what takes the place of a section's part of the text.

// ---- navfile_met.c

acd_status met_read(line_reader *r, acd_nav_file *file, acd_error *error);
acd_status met_rewrite(buffer *out, const acd_nav_file *file, const nav_section *section,
                       acd_error *error);
// What VTank calls a route that has no name.
#define MET_NO_NAME "[None]"
// A meta with one rule, which loads the route. `name` may be "".
acd_status met_write_new(buffer *out, const acd_nav *nav, const char *name, acd_error *error);

// ---- navfile_af.c and navfile_af_write.c

enum {
    TRANSFORM_SIZE = 7
};

// By acd_nav_kind and acd_node_type.
extern const char *const AF_KINDS[ACD_NAV_ONCE + 1];
extern const char *const AF_KEYWORDS[ACD_NODE_JUMP + 1];

acd_status af_read(line_reader *r, acd_nav_file *file, acd_error *error);
acd_status af_rewrite(buffer *out, const acd_nav_file *file, const nav_section *section,
                      acd_error *error);
acd_status af_write_new(buffer *out, const acd_nav *nav, const char *name, acd_error *error);
