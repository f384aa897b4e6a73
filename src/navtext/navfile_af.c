// Reading metaf's .af files: states, which are passed over, and NAV: sections of one node a line.
#include "navtext/navfile_sections.h"

#include "base/words.h"

#include <string.h>

const char *const AF_KINDS[] = {"", "circular", "linear", "follow", "once"};
const char *const AF_KEYWORDS[] = {"pnt", "prt", "rcl", "pau", "cht",
                                   "vnd", "ptl", "tlk", "chk", "jmp"};

enum {
    MOST_TRANSFORMS = 1000
};

typedef struct {
    const char *tag;
    const double *transform;
} moved_route;

typedef struct {
    acd_nav_file *file;
    acd_error *error;
    char *rest;           // Of the line.
    nav_section *section; // That is open, or NULL.
    bool in_state, has_target;
    moved_route *moved; // Room for MOST_TRANSFORMS, once there is one.
    size_t moved_count;
} af_reader;

// ---- Values. Each is false once it has set the error.

static bool refuse(const af_reader *a, const char *name, const char *form, const char *word) {
    if (word && *word)
        error_set(a->error, ACD_ERROR_FORMAT, "%s must be %s, not \"%.40s\"", name, form, word);
    else
        error_set(a->error, ACD_ERROR_FORMAT, "%s is missing", name);
    return false;
}

static bool take_number(af_reader *a, const char *name, double *value) {
    const char *word = next_word(&a->rest);
    const char *end = word ? scan_double_or_comma(word, value) : NULL;
    return (end && !*end) || refuse(a, name, "a number", word);
}

static bool take_time(af_reader *a, const char *name, double *value) {
    const char *word = a->rest + strspn(a->rest, " \t");
    if (!take_number(a, name, value))
        return false;
    return !may_mark_thousands(word, ',') ||
           refuse(a, name, "milliseconds, with a point for decimals and nothing for thousands",
                  word);
}

static bool take_point(af_reader *a, acd_map_point *point) {
    return take_number(a, "the east-west coordinate", &point->east) &&
           take_number(a, "the north-south coordinate", &point->north) &&
           take_number(a, "the height", &point->height);
}

static bool take_id(af_reader *a, int32_t *id) {
    const char *word = next_word(&a->rest);
    return (word && parse_hex(word, (uint32_t *)id)) || refuse(a, "the id", "8 hex digits", word);
}

static bool take_class(af_reader *a, int32_t *id) {
    const char *word = next_word(&a->rest);
    return (word && parse_whole(word, (uint32_t *)id)) ||
           refuse(a, "the object's class", "a whole number", word);
}

// In braces, where a doubled brace stands for one.
static bool take_string(af_reader *a, const char *name, const char **text) {
    char *at = a->rest + strspn(a->rest, " \t"), *kept = at;
    if (*at != '{')
        return refuse(a, name, "in braces", at);
    *text = kept;
    for (at++; *at && (*at != '}' || at[1] == '}'); at++) {
        if ((*at == '{' || *at == '}') && at[1] == *at)
            at++;
        *kept++ = *at;
    }
    *kept = 0;
    if (!*at) {
        error_set(a->error, ACD_ERROR_FORMAT,
                  "%s has no closing brace (~~ begins a comment, even between braces)", name);
        return false;
    }
    a->rest = at + 1;
    return true;
}

static bool take_spell(af_reader *a, int32_t *id) {
    const char *name;
    if (!take_string(a, "the spell", &name))
        return false;
    *id = nav_recall_named(name);
    return *id || refuse(a, "the spell", "a recall that VTank knows", name);
}

static bool take_flag(af_reader *a, bool *flag) {
    const char *word;
    if (!take_string(a, "the jump's walk key", &word))
        return false;
    *flag = same_name(word, "True");
    return *flag || same_name(word, "False") ||
           refuse(a, "the jump's walk key", "True or False", word);
}

static bool take_end(af_reader *a) {
    const char *extra = trim(a->rest);
    if (*extra)
        error_set(a->error, ACD_ERROR_FORMAT, "\"%.40s\" follows the line's last value", extra);
    return !*extra;
}

// ---- Lines

static bool take_details(af_reader *a, acd_nav_node *node) {
    switch (node->type) {
    case ACD_NODE_POINT:
    case ACD_NODE_CHECKPOINT:
        break;
    case ACD_NODE_OLD_PORTAL:
        return take_id(a, &node->id);
    case ACD_NODE_RECALL:
        return take_spell(a, &node->id);
    case ACD_NODE_PAUSE:
        return take_time(a, "the length of the pause", &node->milliseconds);
    case ACD_NODE_CHAT:
        return take_string(a, "the chat text", &node->text);
    case ACD_NODE_VENDOR:
        return take_id(a, &node->id) && take_string(a, "the vendor's name", &node->text);
    case ACD_NODE_USE:
    case ACD_NODE_TALK:
        node->flag = true;
        return take_point(a, &node->object_at) && take_class(a, &node->id) &&
               take_string(a, "the object's name", &node->text);
    case ACD_NODE_JUMP:
        return take_number(a, "the jump's heading", &node->heading) && take_flag(a, &node->flag) &&
               take_time(a, "the jump's charge time", &node->milliseconds);
    }
    return true;
}

static size_t index_of(const char *word, const char *const *words, size_t count) {
    size_t index = 0;
    while (index < count && !same_word(word, words[index]))
        index++;
    return index;
}

static acd_status read_target(af_reader *a, const char *keyword) {
    owned_nav *nav = a->section->read;
    const char *name;
    if (a->has_target || !same_word(keyword, "flw"))
        return error_set(a->error, ACD_ERROR_FORMAT,
                         "a follow route has one flw line, and no other");
    if (!take_id(a, &nav->shown.target_id) || !take_string(a, "the target's name", &name) ||
        !take_end(a))
        return ACD_ERROR_FORMAT;
    a->has_target = true;
    nav->shown.target = arena_text(&nav->text, name, strlen(name));
    return nav->shown.target ? ACD_OK : error_no_memory(a->error);
}

static acd_status read_node(af_reader *a, const char *keyword, int line) {
    owned_nav *nav = a->section->read;
    if (nav->shown.kind == ACD_NAV_FOLLOW)
        return read_target(a, keyword);
    size_t type = index_of(keyword, AF_KEYWORDS, COUNT_OF(AF_KEYWORDS));
    if (type == COUNT_OF(AF_KEYWORDS))
        return error_set(
            a->error, ACD_ERROR_FORMAT,
            "a node begins with pnt, prt, rcl, pau, cht, vnd, ptl, tlk, chk or jmp, not "
            "\"%.40s\"",
            keyword);
    if (nav->shown.count == MOST_NAV_NODES)
        return error_set(a->error, ACD_ERROR_FORMAT,
                         "the route has more than the limit of %d nodes", MOST_NAV_NODES);
    acd_nav_node node = {(acd_node_type)type, .line = (uint32_t)line};
    if (!take_point(a, &node.at) || !take_details(a, &node) || !take_end(a))
        return ACD_ERROR_FORMAT;
    return nav_add(nav, node) ? ACD_OK : error_no_memory(a->error);
}

static acd_status close_section(af_reader *a) {
    bool lacks_target =
        a->section && a->section->read->shown.kind == ACD_NAV_FOLLOW && !a->has_target;
    a->section = NULL;
    a->has_target = false;
    return lacks_target ? error_set(a->error, ACD_ERROR_FORMAT,
                                    "the follow route before this has no flw line")
                        : ACD_OK;
}

// A replacement is written from the word for the kind on.
static acd_status open_section(af_reader *a, const line_reader *r) {
    const char *tag = next_word(&a->rest), *word = next_word(&a->rest);
    size_t kind = word ? index_of(word, AF_KINDS, COUNT_OF(AF_KINDS)) : COUNT_OF(AF_KINDS);
    if (kind == COUNT_OF(AF_KINDS))
        return error_set(a->error, ACD_ERROR_FORMAT,
                         "NAV: is followed by a tag, and circular, linear, once or follow");
    if (!take_end(a))
        return ACD_ERROR_FORMAT;
    acd_status status = nav_add_section(a->file, tag, r->line, &a->section, a->error);
    if (status != ACD_OK)
        return status;
    a->section->read->shown.kind = (acd_nav_kind)kind;
    a->section->begin = (size_t)(word - r->start);
    return ACD_OK;
}

// Of a rule's actions only "EmbedNav TAG {name} {a b c d e f g}" bears on a route.
static acd_status read_rule(af_reader *a, const char *word) {
    if (same_word(word, "DO:"))
        word = next_word(&a->rest);
    const char *tag = word && same_word(word, "EmbedNav") ? next_word(&a->rest) : NULL, *text;
    if (!tag)
        return ACD_OK;
    if (!take_string(a, "the route's name", &text))
        return ACD_ERROR_FORMAT;
    if (!*trim(a->rest))
        return ACD_OK;
    if (!take_string(a, "the transform", &text))
        return ACD_ERROR_FORMAT;
    if (a->moved_count == MOST_TRANSFORMS)
        return error_set(a->error, ACD_ERROR_FORMAT, "more than the limit of %d rules move a route",
                         MOST_TRANSFORMS);
    if (!a->moved)
        a->moved = ARENA_NEW(&a->file->memory, moved_route, MOST_TRANSFORMS);
    double *transform = ARENA_NEW(&a->file->memory, double, TRANSFORM_SIZE);
    if (!a->moved || !transform)
        return error_no_memory(a->error);
    a->moved[a->moved_count++] = (moved_route){tag, transform};
    a->rest = (char *)text;
    for (int i = 0; i < TRANSFORM_SIZE; i++)
        if (!take_number(a, "one of the transform's seven values", &transform[i]))
            return ACD_ERROR_FORMAT;
    return take_end(a) ? ACD_OK : ACD_ERROR_FORMAT;
}

static bool take_label(af_reader *a, const char *label) {
    size_t length = strlen(label);
    for (size_t i = 0; i < length; i++)
        if (to_lower(a->rest[i]) != label[i])
            return false;
    a->rest += length;
    return true;
}

static acd_status read_line(af_reader *a, const line_reader *r) {
    if (take_label(a, "state:")) {
        a->in_state = true;
        return close_section(a);
    }
    if (take_label(a, "nav:")) {
        acd_status status = close_section(a);
        return status == ACD_OK ? open_section(a, r) : status;
    }
    const char *word = next_word(&a->rest);
    if (a->section)
        return read_node(a, word, r->line);
    // Among rules, a node shows that the line which opens its section is damaged.
    if (a->in_state && !same_word(word, "pnt"))
        return read_rule(a, word);
    return error_set(a->error, ACD_ERROR_FORMAT,
                     "\"%.40s\" is in no NAV: section, and is no part of a STATE: section", word);
}

// ---- The whole

static void move_point(acd_map_point *p, const double *t) {
    *p = (acd_map_point){t[0] * p->east + t[1] * p->north + t[4],
                         t[2] * p->east + t[3] * p->north + t[5], p->height + t[6]};
}

// Of several transforms for one section, the first counts.
static void move_route(const af_reader *a, nav_section *section) {
    for (size_t i = 0; i < a->moved_count && !section->transform; i++)
        if (strcmp(a->moved[i].tag, section->shown.name) == 0)
            section->transform = a->moved[i].transform;
    for (size_t i = 0; section->transform && i < section->read->nodes.count; i++) {
        acd_nav_node *node = &section->read->nodes.items[i];
        move_point(&node->at, section->transform);
        if (node_has_object(node))
            move_point(&node->object_at, section->transform);
    }
}

acd_status af_read(line_reader *r, acd_nav_file *file, acd_error *error) {
    af_reader a = {file, error};
    // metaf writes its comments even for a meta with no rules.
    if (!r->rest[strspn(r->rest, " \t\r\n")]) {
        r->line = 1;
        return error_set(error, ACD_ERROR_FORMAT, "the file is empty");
    }
    for (char *line = nav_next_line(r); line; line = nav_next_line(r)) {
        char *comment = strstr(line, "~~");
        if (comment)
            *comment = 0;
        a.rest = line + strspn(line, " \t\x1A");
        if (!*a.rest)
            continue;
        acd_status status = read_line(&a, r);
        if (status != ACD_OK)
            return status;
        if (a.section)
            a.section->end = nav_offset(r);
    }
    for (size_t i = 0; i < file->sections.count; i++)
        move_route(&a, &file->sections.items[i]);
    return close_section(&a);
}
