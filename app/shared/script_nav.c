// A .nav file as a script: the follower walks, and this does the nodes that need a server.
#include "shared/script.h"

#include "shared/arguments.h"

#include <string.h>

// Text that is not UTF-8 is taken for Latin-1, as the game's own nearly is.
static const char *as_utf8(const char *bytes, char *text, size_t size) {
    bool valid = true;
    for (const uint8_t *at = (const uint8_t *)bytes; valid && *at;) {
        int trailing = (*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0);
        valid = *at < 0x80 || (*at >= 0xC2 && *at <= 0xF4);
        for (at++; valid && trailing-- > 0; at += valid)
            valid = *at >> 6 == 2;
    }
    size_t used = 0;
    for (const uint8_t *at = (const uint8_t *)bytes;
         *at && (used + 5 < size || (valid && *at >> 6 == 2)); at++) {
        bool widen = !valid && *at >= 0x80;
        if (widen)
            text[used++] = (char)(0xC0 | *at >> 6);
        text[used++] = (char)(widen ? *at & 0xBF : *at);
    }
    text[used] = 0;
    return text;
}

const char *describe_node(const acd_nav_node *node, char text[256]) {
    char name[200];
    if (node->type == ACD_NODE_RECALL)
        snprintf(text, 256, "casting the recall spell %d", node->id);
    else if (node->type == ACD_NODE_OLD_PORTAL)
        snprintf(text, 256, "using the portal 0x%08X", (uint32_t)node->id);
    else
        snprintf(text, 256, "%s \"%s\"",
                 node->type == ACD_NODE_CHAT     ? "typing"
                 : node->type == ACD_NODE_VENDOR ? "opening the vendor"
                 : node->type == ACD_NODE_TALK   ? "talking to"
                                                 : "using",
                 as_utf8(node->text, name, sizeof name));
    return text;
}

// A line for one of VTank's fellow plugins must not be said aloud.
static bool act(void *user, const acd_nav_node *node) {
    script_runner *runner = user;
    const script_server *server = runner->server;
    char text[1024], what[256];
    as_utf8(node->text, text, sizeof text);
    describe_node(node, what);
    if (server && (node->type == ACD_NODE_USE || node->type == ACD_NODE_TALK))
        return server->use(server->user, text, &runner->why) == ACD_OK;
    if (server && node->type == ACD_NODE_CHAT && *text && *text != '/')
        return server->say(server->user, text, &runner->why) == ACD_OK;
    if (server && (node->type == ACD_NODE_RECALL || node->type == ACD_NODE_OLD_PORTAL)) {
        refuse(&runner->why, ACD_ERROR_ARGUMENT, "%s is beyond this client", what);
        return false;
    }
    snprintf(text, sizeof text, "node %td is skipped: %s", node - runner->script->nav->nodes + 1,
             what);
    if (runner->note)
        runner->note(runner->note_user, text);
    return true;
}

script_outcome script_follow_nav(script_runner *runner, acd_player *player) {
    acd_nav_options options = {
        {.slice = runner->server ? LIVE_SEARCH_SLICE : 0}, act, runner, .offline = !runner->server};
    if (!runner->nav_follower &&
        acd_nav_follower_create(runner->script->nav, &options, &runner->nav_follower, &runner->why))
        return OUTCOME_FAILED;
    acd_nav_state state;
    acd_nav_follower_steer(runner->nav_follower, player);
    acd_nav_follower_get_state(runner->nav_follower, &state);
    if (state.outcome == ACD_ROUTE_FOUND)
        return OUTCOME_RUNNING;
    if (state.outcome == ACD_ROUTE_ARRIVED)
        return OUTCOME_DONE;
    refuse(&runner->why, ACD_ERROR_BLOCKED, "node %u: %s", state.node + 1,
           state.outcome == ACD_ROUTE_CANCELLED ? runner->why.message : state.reason);
    return state.outcome == ACD_ROUTE_NO_ROUTE  ? OUTCOME_NO_ROUTE
           : state.outcome == ACD_ROUTE_BLOCKED ? OUTCOME_BLOCKED
                                                : OUTCOME_FAILED;
}
