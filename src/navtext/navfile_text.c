// The text of a .nav file's nodes, for people and for a server.
#include "navtext/navfile.h"

#include "base/words.h"
#include "format/encoding.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static bool is_utf8(const char *text) {
    while (*text && utf8_length(text) > 0)
        text += utf8_length(text);
    return !*text;
}

// A file keeps its names' bytes, which are the game's own code page unless an editor has been at
// it.
void nav_add_node_text(buffer *out, const acd_nav_node *node) {
    const char *bytes = node->text ? node->text : "";
    if (is_utf8(bytes))
        buffer_text(out, bytes);
    else
        encoding_add_windows_1252(out, (const uint8_t *)bytes, strlen(bytes));
}

// The byte of the game's code page for a character, or 0.
static uint8_t code_of(const char *character, size_t length, bool *failed) {
    uint8_t found = length == 1 ? (uint8_t)*character : 0;
    buffer known = {0};
    for (unsigned code = 0x80; !found && code <= 0xFF; code++) {
        known.size = 0;
        encoding_add_windows_1252(&known, &(uint8_t){(uint8_t)code}, 1);
        if (!known.failed && known.size == length && memcmp(known.bytes, character, length) == 0)
            found = (uint8_t)code;
    }
    *failed |= known.failed;
    buffer_free(&known);
    return found;
}

// A name that the code page cannot hold is none of the game's, and stays as it is.
bool nav_add_in_code_page(owned_nav *nav, acd_nav_node node) {
    buffer bytes = {0};
    const char *at = node.text ? node.text : "";
    for (; *at && utf8_length(at) > 0; at += utf8_length(at)) {
        uint8_t code = code_of(at, utf8_length(at), &bytes.failed);
        if (!code)
            break;
        buffer_add(&bytes, &code, 1);
    }
    if (!*at && bytes.size > 0 && !is_utf8(bytes.bytes))
        node.text = bytes.bytes;
    bool added = !bytes.failed && nav_add(nav, node);
    buffer_free(&bytes);
    return added;
}

static const char *verb_of(acd_node_type type) {
    switch (type) {
    case ACD_NODE_CHAT:
        return "typing";
    case ACD_NODE_VENDOR:
        return "opening the vendor";
    case ACD_NODE_TALK:
        return "talking to";
    default:
        return "using";
    }
}

bool nav_describe_node(const acd_nav_node *node, char text[NODE_TEXT]) {
    buffer name = {0};
    nav_add_node_text(&name, node);
    // A long one is cut between two characters.
    int length = name.size < 200 ? (int)name.size : 200;
    while (length > 0 && (unsigned char)name.bytes[length] >> 6 == 2)
        length--;
    if (node->type == ACD_NODE_RECALL && nav_recall_name(node->id))
        snprintf(text, NODE_TEXT, "casting %s", nav_recall_name(node->id));
    else if (node->type == ACD_NODE_RECALL)
        snprintf(text, NODE_TEXT, "casting the recall spell %d", node->id);
    else if (node->type == ACD_NODE_OLD_PORTAL)
        snprintf(text, NODE_TEXT, "using the portal 0x%08X", (uint32_t)node->id);
    else
        snprintf(text, NODE_TEXT, "%s \"%.*s\"", verb_of(node->type), length,
                 length ? name.bytes : "");
    bool described = !name.failed;
    buffer_free(&name);
    return described;
}

const char *acd_nav_describe_node(const acd_nav_node *node, char text[ACD_NODE_TEXT]) {
    static_assert((int)ACD_NODE_TEXT == (int)NODE_TEXT, "one size");
    char number[NAV_NUMBER_TEXT];
    if (node_is_point(node))
        snprintf(text, NODE_TEXT, "%s", node->type == ACD_NODE_POINT ? "point" : "checkpoint");
    else if (node->type == ACD_NODE_PAUSE)
        snprintf(text, NODE_TEXT, "pausing for %s s",
                 format_fixed(node->milliseconds / 1000, 1, number, sizeof number));
    else if (node->type == ACD_NODE_JUMP)
        snprintf(text, NODE_TEXT, "jumping on the heading %s",
                 format_fixed(node->heading, 0, number, sizeof number));
    else if (!nav_describe_node(node, text))
        text[0] = 0;
    return text;
}
