// Writing a route as a section of an .af file. Where it replaces one, the comments and the lines of
// unchanged nodes keep their bytes.
#include "navtext/navfile_sections.h"

#include "base/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    buffer *out;
    const char *line_end;
    const double *transform; // That the reader will apply, or NULL.
    const char *fault;       // What the line being written cannot hold, or NULL.
} af_writer;

// ---- Values

// metaf refuses an exponent without a decimal point.
static void put_number(af_writer *w, double value) {
    char text[NAV_NUMBER_TEXT];
    if (!isfinite(value)) {
        w->fault = "a number that is not finite";
        return;
    }
    const char *exponent = strchr(nav_format_number(value, text), 'E');
    int power = exponent ? (int)strtol(exponent + 1, NULL, 10) : 0;
    if (!exponent || strchr(text, '.'))
        buffer_format(w->out, " %s", text);
    else if (power < 0)
        buffer_format(w->out, " %s0.%0*d", value < 0 ? "-" : "", -power, exponent[-1] - '0');
    else
        buffer_format(w->out, " %.*s.0%s", (int)(exponent - text), text, exponent);
}

static void put_point(af_writer *w, acd_map_point p) {
    const double *t = w->transform;
    if (t) {
        double east = p.east - t[4], north = p.north - t[5], area = t[0] * t[3] - t[1] * t[2];
        p = (acd_map_point){(t[3] * east - t[1] * north) / area,
                            (t[0] * north - t[2] * east) / area, p.height - t[6]};
    }
    put_number(w, p.east);
    put_number(w, p.north);
    put_number(w, p.height);
}

static void put_string(af_writer *w, const char *text) {
    text = text ? text : "";
    if (strstr(text, "~~") || strpbrk(text, "\r\n"))
        w->fault = "a text with ~~ or a line break";
    buffer_text(w->out, " {");
    for (; *text; text++) {
        buffer_add(w->out, text, 1);
        if (*text == '{' || *text == '}')
            buffer_add(w->out, text, 1);
    }
    buffer_text(w->out, "}");
}

static void put_details(af_writer *w, const acd_nav_node *node) {
    switch (node->type) {
    case ACD_NODE_POINT:
    case ACD_NODE_CHECKPOINT:
        break;
    case ACD_NODE_OLD_PORTAL:
        buffer_format(w->out, " %08X", (uint32_t)node->id);
        break;
    case ACD_NODE_RECALL:
        if (!nav_recall_name(node->id))
            w->fault = "a recall spell that metaf has no name for";
        put_string(w, nav_recall_name(node->id));
        break;
    case ACD_NODE_PAUSE:
        put_number(w, node->milliseconds);
        break;
    case ACD_NODE_CHAT:
        put_string(w, node->text);
        break;
    case ACD_NODE_VENDOR:
        buffer_format(w->out, " %08X", (uint32_t)node->id);
        put_string(w, node->text);
        break;
    case ACD_NODE_USE:
    case ACD_NODE_TALK:
        put_point(w, node->object_at);
        buffer_format(w->out, " %d", node->id);
        put_string(w, node->text);
        break;
    case ACD_NODE_JUMP:
        put_number(w, node->heading);
        put_string(w, node->flag ? "True" : "False");
        put_number(w, node->milliseconds);
        break;
    }
}

// ---- Lines

static acd_status put_node(af_writer *w, const acd_nav *nav, size_t index, acd_error *error) {
    const acd_nav_node *node = &nav->nodes[index];
    buffer_format(w->out, "\t%s", AF_KEYWORDS[node->type]);
    put_point(w, node->at);
    put_details(w, node);
    buffer_text(w->out, w->line_end);
    return w->fault ? error_set(error, ACD_ERROR_ARGUMENT, "node %zu: an .af file cannot hold %s",
                                index + 1, w->fault)
                    : ACD_OK;
}

static acd_status put_target(af_writer *w, const acd_nav *nav, acd_error *error) {
    buffer_format(w->out, "\tflw %08X", (uint32_t)nav->target_id);
    put_string(w, nav->target);
    buffer_text(w->out, w->line_end);
    return w->fault ? error_set(error, ACD_ERROR_ARGUMENT, "an .af file cannot hold %s", w->fault)
                    : ACD_OK;
}

// metaf takes only letters, digits and underscores in a tag, and no digit first.
static void put_tag(buffer *out, const char *name) {
    if (!*name || strcmp(name, MET_NO_NAME) == 0)
        name = "nav0";
    if (is_digit(*name))
        buffer_text(out, "_");
    for (; *name; name++) {
        bool is_letter = (*name >= 'a' && *name <= 'z') || (*name >= 'A' && *name <= 'Z');
        buffer_add(out, is_letter || is_digit(*name) ? name : "_", 1);
    }
}

acd_status af_write_new(buffer *out, const acd_nav *nav, const char *name, acd_error *error) {
    af_writer w = {out, "\r\n"};
    buffer_text(out, "NAV: ");
    put_tag(out, name);
    buffer_format(out, " %s ~~ {\r\n", AF_KINDS[nav->kind]);
    acd_status status = nav->kind == ACD_NAV_FOLLOW ? put_target(&w, nav, error) : ACD_OK;
    for (size_t i = 0; i < nav_node_count(nav) && status == ACD_OK; i++)
        status = put_node(&w, nav, i, error);
    buffer_text(out, "~~ }\r\n");
    return status;
}

// ---- In place of a section

typedef struct {
    const char *text;
    size_t size, whole_size;  // Without and with its line end.
    const acd_nav_node *node; // That was read from it, or NULL.
    bool is_reused;
} old_line;

typedef struct {
    ARRAY(old_line) lines; // The first is the rest of the NAV: line.
    uint32_t first_number;
    size_t passed; // Those before this one have had their comments written.
} old_section;

static bool split_lines(old_section *old, const acd_nav_file *file, const nav_section *section) {
    const char *at = file->text.bytes + section->begin;
    at += strcspn(at, " \t~\r\n"); // Past the kind.
    do {
        size_t size = strcspn(at, "\r\n"), whole = size + nav_line_break_length(at + size);
        if (!ARRAY_PUSH(old->lines, (old_line){at, size, whole}))
            return false;
        at += whole;
    } while (at < file->text.bytes + section->end);
    const acd_nav *read = &section->read->shown;
    for (size_t i = 0; i < read->count; i++)
        old->lines.items[read->nodes[i].line - old->first_number].node = &read->nodes[i];
    return true;
}

static old_line *line_of(const old_section *old, const acd_nav_node *node) {
    size_t index = node->line - old->first_number;
    old_line *line = index < old->lines.count ? &old->lines.items[index] : NULL;
    return line && line->node && node_equal(line->node, node) ? line : NULL;
}

// From `offset` on. The last line of a file may have no end.
static void copy_line(const af_writer *w, const old_line *line, size_t offset) {
    buffer_add(w->out, line->text + offset, line->whole_size - offset);
    if (line->whole_size == line->size)
        buffer_text(w->out, w->line_end);
}

// Blank lines and comments, also that of a node which is gone.
static void copy_comments(const af_writer *w, old_section *old, size_t before) {
    for (; old->passed < before; old->passed++) {
        const old_line *line = &old->lines.items[old->passed];
        size_t indent = strspn(line->text, " \t"), comment = indent;
        while (comment < line->size && strncmp(line->text + comment, "~~", 2) != 0)
            comment++;
        if (comment == indent)
            copy_line(w, line, 0);
        else if (comment < line->size && !line->is_reused)
            copy_line(w, line, comment);
    }
}

static acd_status merge_nodes(af_writer *w, old_section *old, const acd_nav *nav,
                              acd_error *error) {
    for (size_t i = 0; i < nav_node_count(nav); i++)
        if (line_of(old, &nav->nodes[i]))
            line_of(old, &nav->nodes[i])->is_reused = true;
    acd_status status = nav->kind == ACD_NAV_FOLLOW ? put_target(w, nav, error) : ACD_OK;
    for (size_t i = 0; i < nav_node_count(nav) && status == ACD_OK; i++) {
        const old_line *line = line_of(old, &nav->nodes[i]);
        if (line) {
            copy_comments(w, old, (size_t)(line - old->lines.items));
            copy_line(w, line, 0);
        } else {
            status = put_node(w, nav, i, error);
        }
    }
    copy_comments(w, old, old->lines.count);
    return status;
}

acd_status af_rewrite(buffer *out, const acd_nav_file *file, const nav_section *section,
                      acd_error *error) {
    af_writer w = {out, file->line_end, section->transform};
    old_section old = {.first_number = section->shown.line, .passed = 1};
    acd_status status = split_lines(&old, file, section) ? ACD_OK : error_no_memory(error);
    if (status == ACD_OK) {
        buffer_text(out, AF_KINDS[section->shown.nav->kind]);
        copy_line(&w, &old.lines.items[0], 0);
        status = merge_nodes(&w, &old, section->shown.nav, error);
    }
    free(old.lines.items);
    return status;
}
