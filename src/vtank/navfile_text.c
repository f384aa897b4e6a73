// The text of a .nav file's nodes, for people and for a server.
#include "vtank/navfile.h"

#include "base/words.h"
#include "format/encoding.h"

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
    if (node->type == ACD_NODE_RECALL)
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
