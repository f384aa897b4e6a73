#include "navtext/navfile_chat.h"

#include "base/array.h"
#include "base/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    FULL_CHARGE_MS = 1000,
    // The fifth decimal of a jump node's time.
    JUMP_LEFT = 4,
    JUMP_RIGHT = 5,
};

static const chat_command REFUSED = {CHAT_STILL};

// `list` has a space before and after each word.
static bool is_among(const char *word, const char *list) {
    char spaced[40];
    int length = snprintf(spaced, sizeof spaced, " %s ", word);
    return length < (int)sizeof spaced && strstr(list, spaced);
}

static bool begins_with(const char *word, const char *start) {
    return strncmp(word, start, strlen(start)) == 0;
}

static const char *word_or_nothing(char **rest) {
    const char *word = next_word(rest);
    return word ? word : "";
}

static bool read_number(const char *word, float most, float *value) {
    return parse_decimal(word, value) && *value >= 0 && *value <= most;
}

static bool read_whole(const char *word, float most, float *value) {
    return word[strspn(word, "0123456789")] == 0 && read_number(word, most, value);
}

static bool add_keys(const char *letters, uint32_t *keys) {
    static const char LETTERS[] = "swxzc";
    static const acd_key KEYS[] = {ACD_KEY_WALK, ACD_KEY_FORWARD, ACD_KEY_BACK, ACD_KEY_LEFT,
                                   ACD_KEY_RIGHT};
    for (; *letters; letters++) {
        const char *found = strchr(LETTERS, *letters);
        if (!found)
            return false;
        *keys |= 1u << KEYS[found - LETTERS];
    }
    return true;
}

// UtilityBelt's and Mag-Tools': jump[keys] [heading] [ms]. One number alone is the charge.
static chat_command read_keyed_jump(const char *verb, char *rest, bool takes_heading) {
    chat_command jump = {CHAT_JUMP, .keys = *verb == 's' ? 1u << ACD_KEY_WALK : 0};
    const char *first = word_or_nothing(&rest), *second = word_or_nothing(&rest);
    const char *charge = *second ? second : first;
    float ms = 0;
    jump.turns = *second;
    if (!add_keys(strstr(verb, "jump") + 4, &jump.keys) || next_word(&rest))
        return REFUSED;
    if (jump.turns && !(takes_heading && read_whole(first, 359, &jump.heading)))
        return REFUSED;
    if (*charge && !read_whole(charge, FULL_CHARGE_MS, &ms))
        return REFUSED;
    jump.charge = ms / FULL_CHARGE_MS;
    return jump;
}

static chat_command aimed_jump(double heading, bool walk, double ms, acd_key way) {
    return (chat_command){CHAT_JUMP, 1u << way | (walk ? 1u << ACD_KEY_WALK : 0), true,
                          (float)fmod(heading, 360), (float)fmin(floor(ms) / FULL_CHARGE_MS, 1)};
}

// VTank's: jump heading true|false ms [direction].
static chat_command read_aimed_jump(char *rest) {
    float heading, ms;
    const char *degrees = word_or_nothing(&rest), *walk = word_or_nothing(&rest);
    const char *charge = word_or_nothing(&rest), *way = word_or_nothing(&rest);
    if (!parse_decimal(degrees, &heading) || !is_among(walk, " true false ") ||
        !read_number(charge, INFINITY, &ms))
        return REFUSED;
    acd_key key = ACD_KEY_FORWARD;
    if (same_word(way, "strafeleft"))
        key = ACD_KEY_LEFT;
    else if (same_word(way, "straferight"))
        key = ACD_KEY_RIGHT;
    else if (*way && !same_word(way, "forward"))
        return REFUSED;
    return aimed_jump((double)heading, *walk == 't', (double)ms, key);
}

// use[l|i][p] NAME, which may be "TOOL on NAME"; portal[p] NAME; and closestportal.
static chat_command read_use(const char *verb, char *rest) {
    chat_command use = {CHAT_USE};
    chat_object *object = &use.object;
    char none[] = "";
    char *name = rest ? trim(rest) : none;
    char *on = strstr(name, " on ");
    object->is_portal = strstr(verb, "portal");
    object->is_part = verb[strlen(verb) - 1] == 'p';
    if (on && !object->is_portal) {
        *on = 0;
        object->by_pick = strstr(name, "lockpick");
        object->by_key = !object->by_pick;
        name = trim(on + strlen(" on "));
    } else {
        object->is_carried = begins_with(verb, "usei");
    }
    if (!*name && !same_word(verb, "closestportal"))
        return REFUSED;
    int length = snprintf(object->name, sizeof object->name, "%s", name);
    return length < (int)sizeof object->name ? use : (chat_command){CHAT_UNKNOWN};
}

static chat_command read_plugin_command(const char *plugin, const char *verb, char *rest) {
    bool is_jump = begins_with(verb, "jump");
    if (same_word(plugin, "/vt") && is_jump)
        return verb[4] ? REFUSED : read_aimed_jump(rest);
    if (same_word(plugin, "/ub") && is_jump)
        return read_keyed_jump(verb, rest, true);
    if (same_word(plugin, "/mt") && (is_jump || begins_with(verb, "sjump")))
        return read_keyed_jump(verb, rest, false);
    if (same_word(verb, "face")) {
        chat_command turn = {CHAT_TURN, .turns = true};
        return read_number(word_or_nothing(&rest), 360, &turn.heading) ? turn : REFUSED;
    }
    if (is_among(verb, " use usep usel uselp usei useip closestportal portal portalp "))
        return read_use(verb, rest);
    // An expression acts only through functions of these names.
    bool acts = same_word(verb, "mexec") && (strstr(rest, "actiontry") || strstr(rest, "motion"));
    bool moves = is_among(verb, " cast castp movement follow followp delay ");
    return (chat_command){acts || moves ? CHAT_UNKNOWN : CHAT_STILL};
}

static const char *recall_of_command(const char *name, const char *next) {
    static const struct {
        const char *names, *next, *recall;
    } COMMANDS[] = {{" lifestone lif ls ", NULL, "lifestone"},
                    {" marketplace mar mp ", NULL, "marketplace"},
                    {" hor hr ", NULL, "house"},
                    {" house ", "recall", "house"},
                    {" hom hoa ", NULL, "mansion"},
                    {" house ", "mansion_recall", "mansion"},
                    {" ah ", NULL, "hometown"},
                    {" allegiance ", "hometown", "hometown"}};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (is_among(name, COMMANDS[i].names) &&
            (!COMMANDS[i].next || same_word(next, COMMANDS[i].next)))
            return COMMANDS[i].recall;
    return NULL;
}

// The game takes its commands after a slash or an @.
static chat_command read_game_command(const char *name, const char *next) {
    const char *recall = recall_of_command(name, next);
    if (recall || is_among(name, " pkarena pka pklarena pla "))
        return (chat_command){CHAT_RECALL, .recall = recall};
    bool is_speech = is_among(name, " say s tell t reply r retell rt emote e em me fellow f "
                                    "allegiance a patron p vassals v monarch m covassals c cg ct "
                                    "clfg crp cs loc ");
    return (chat_command){is_speech ? CHAT_STILL : CHAT_UNKNOWN};
}

static chat_command read_line(char *rest) {
    const char *first = word_or_nothing(&rest), *verb = word_or_nothing(&rest);
    // A broadcast to the player's clients reaches this one too.
    while (same_word(first, "/ub") && is_among(verb, " bc bct ")) {
        if (same_word(verb, "bct"))
            next_word(&rest);
        first = word_or_nothing(&rest);
        if (is_digit(*first)) // A delay between the clients.
            first = word_or_nothing(&rest);
        verb = word_or_nothing(&rest);
    }
    if (is_among(first, " /vt /ub /mt "))
        return read_plugin_command(first, verb, rest);
    bool is_command = *first == '/' || *first == '@';
    return is_command ? read_game_command(first + 1, verb) : (chat_command){CHAT_STILL};
}

static acd_key key_of_jump(const acd_nav_node *node) {
    double way = fmod(round(node->milliseconds * 100000), 10);
    if (way == JUMP_LEFT)
        return ACD_KEY_LEFT;
    return way == JUMP_RIGHT ? ACD_KEY_RIGHT : ACD_KEY_FORWARD;
}

chat_command nav_command_of(const acd_nav_node *node) {
    if (node->type == ACD_NODE_JUMP)
        return aimed_jump(node->heading, node->flag, node->milliseconds, key_of_jump(node));
    if (node->type != ACD_NODE_CHAT || !node->text)
        return (chat_command){CHAT_STILL};
    char line[2048];
    int length = snprintf(line, sizeof line, "%s", node->text);
    for (char *at = line; *at; at++)
        *at = to_lower(*at);
    chat_command command = read_line(line);
    bool is_cut = length >= (int)sizeof line && strchr(line, '/');
    return is_cut ? (chat_command){CHAT_UNKNOWN} : command;
}

displacement nav_displacement_by(const acd_nav_node *node) {
    chat_command command = nav_command_of(node);
    chat_effect effect = command.effect;
    if (node->type == ACD_NODE_RECALL || node->type == ACD_NODE_OLD_PORTAL || effect == CHAT_RECALL)
        return MOVED_SURELY;
    if (command.object.is_portal || (node->type == ACD_NODE_USE && node->id == CLASS_PORTAL))
        return MOVED_SURELY;
    if (node_has_object(node))
        return node->id == CLASS_DOOR ? MOVED_NOT : MOVED_PERHAPS;
    return effect == CHAT_STILL ? MOVED_NOT : MOVED_PERHAPS;
}
