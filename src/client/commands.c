// What is typed. A server would say a line that begins with / aloud, so those commands are a
// client's work. As in the retail client, / and @ are alike, and the server gets the ones that are
// not here.
#include "client/client.h"

#include "base/words.h"
#include "player/objects.h"

#include <acdream/text.h>

#include <stdio.h>

enum {
    MOTION_WAVE = 0x13000087,
    MOST_SPELLINGS = 5,
};

typedef struct {
    acd_live *live;
    const char *name; // The command's first spelling.
    char *rest;
    acd_error *error;
} typed_command;

static acd_status send_text(acd_live *live, message_kind kind, const char *text, const char *name) {
    connection_send(&live->link, &(message){.kind = kind, .notice = {text, name}});
    return ACD_OK;
}

static acd_status misused(const typed_command *c, const char *arguments) {
    return error_set(c->error, ACD_ERROR_ARGUMENT, "write it as /%s %s", c->name, arguments);
}

// Names hold spaces, so a comma ends one. False unless there is text on both sides.
static bool split_at_comma(const typed_command *c, char **name, char **text) {
    char *rest = c->rest;
    *name = trim(next_piece(&rest, ','));
    *text = rest ? trim(rest) : NULL;
    return **name && *text && **text;
}

static acd_status tell(const typed_command *c) {
    char *name, *text;
    if (!split_at_comma(c, &name, &text))
        return misused(c, "NAME, TEXT");
    return send_text(c->live, MSG_SEND_TELL, text, name);
}

static acd_status reply(const typed_command *c) {
    const char *name = c->live->chat.last_teller;
    if (!*c->rest)
        return misused(c, "TEXT");
    if (!*name)
        return error_set(c->error, ACD_ERROR_NOT_FOUND, "no player has sent a tell to reply to");
    acd_status status = check_text_for_server("name to reply to", name, NAME_ROOM, c->error);
    return status == ACD_OK ? send_text(c->live, MSG_SEND_TELL, c->rest, name) : status;
}

static acd_status emote(const typed_command *c) {
    return *c->rest ? send_text(c->live, MSG_EMOTE, c->rest, NULL) : misused(c, "TEXT");
}

static acd_status give(const typed_command *c) {
    char *name, *item;
    if (!split_at_comma(c, &name, &item))
        return misused(c, "NAME, ITEM");
    acd_object taker;
    acd_status status = player_find_named(c->live->player, name, NULL, &taker, c->error);
    return status == ACD_OK ? use_action_give(c->live, taker.id, item, c->error) : status;
}

static acd_status answer(const typed_command *c) {
    if (c->live->chat.asked.kind == 0)
        return error_set(c->error, ACD_ERROR_NOT_FOUND, "no question is waiting for an answer");
    chat_answer(c->live, same_word(c->name, "yes"));
    return ACD_OK;
}

static acd_status show_place(const typed_command *c) {
    char text[ACD_POSITION_TEXT];
    live_tell(c->live, ACD_TEXT_SERVER, "", "Your location is: %s",
              acd_format_loc(&c->live->player->body.mover.position, text));
    return ACD_OK;
}

static acd_status die(const typed_command *c) {
    c->live->chat.wants_to_die = true;
    return send_text(c->live, MSG_DIE, NULL, NULL);
}

static acd_status recall(const typed_command *c) {
    return recall_action_begin(c->live, &(scene_recall){c->name}, c->error);
}

static const struct {
    acd_status (*run)(const typed_command *c);
    bool takes_text;
    const char *name, *spellings[MOST_SPELLINGS];
} COMMANDS[] = {
    {tell, true, "tell", {"tell", "t"}},
    {reply, true, "reply", {"reply", "r", "rp"}},
    {emote, true, "emote", {"emote", "e", "em", "me"}},
    {give, true, "give", {"give"}},
    {answer, false, "yes", {"yes"}},
    {answer, false, "no", {"no"}},
    {show_place, false, "loc", {"loc"}},
    {die, false, "die", {"die"}},
    {recall, false, "lifestone", {"lifestone", "lif", "ls"}},
    {recall, false, "marketplace", {"marketplace", "mar", "mp"}},
    {recall, false, "house", {"house recall", "hor", "hr"}},
    {recall, false, "mansion", {"house mansion_recall", "hom", "hoa"}},
    {recall, false, "hometown", {"allegiance hometown", "ah"}},
    {recall, false, "pkarena", {"pkarena", "pka"}},
    {recall, false, "pklarena", {"pklarena", "pla"}},
};

// What follows the spelling, if the line begins with its words; else NULL.
static char *after_words(char *line, const char *spelling) {
    size_t length = strlen(spelling);
    bool begins = find_word(line, spelling) == line && (!line[length] || line[length] == ' ');
    return begins ? line + length + strspn(line + length, " ") : NULL;
}

static acd_status run_command(acd_live *live, char *line, acd_error *error) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        for (size_t k = 0; k < MOST_SPELLINGS && COMMANDS[i].spellings[k]; k++) {
            char *rest = after_words(line + 1, COMMANDS[i].spellings[k]);
            if (rest && (COMMANDS[i].takes_text || !*rest))
                return COMMANDS[i].run(&(typed_command){live, COMMANDS[i].name, rest, error});
        }
    }
    line[0] = '@';
    return send_text(live, MSG_TALK, line, NULL);
}

// The words are one message, and the gesture goes with the keys.
static acd_status wave(acd_live *live) {
    live->reporter.gesture = MOTION_WAVE & 0xFFFF;
    return send_text(live, MSG_SOUL_EMOTE, "waves.", NULL);
}

acd_status acd_live_say(acd_live *live, const char *text, acd_error *error) {
    acd_status status = check_text_for_server("text", text, LONGEST_SPEECH, error);
    if (status != ACD_OK)
        return status;
    if (live->link.state != CONNECTION_OPEN || live->login.step != LOGIN_IN_WORLD)
        return error_set(error, ACD_ERROR_BLOCKED, "the player is not in the world");
    char copy[LONGEST_SPEECH + 1];
    snprintf(copy, sizeof copy, "%s", text);
    char *line = trim(copy);
    if (*line == '/' || *line == '@')
        return run_command(live, line, error);
    return same_word(line, "*wave*") ? wave(live) : send_text(live, MSG_TALK, text, NULL);
}
