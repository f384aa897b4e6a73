// Speech, tells, emotes and the server's own commands.
#include "base/words.h"
#include "format/loc.h"
#include "server/state.h"

#include <acdream/text.h>

#include <stdio.h>

enum {
    NO_SUCH_LISTENER = 0x52B,
    CHAT_OWN_TELL = 4,
    LONGEST_ECHO = 1200,
};

static void say_aloud(session *client, message_kind kind, const char *text) {
    thing *player = client->player;
    things_broadcast(client->server, player,
                     (message){.kind = kind,
                               .guid = player->guid,
                               .notice = {text, player->name, .chat_type = CHAT_SPEECH}});
}

void talk_tell(session *listener, const thing *speaker, const char *text) {
    session_send(listener,
                 (message){.kind = MSG_TELL,
                           .guid = speaker->guid,
                           .notice = {text, speaker->name, .target = listener->player->guid,
                                      .chat_type = CHAT_TELL}});
}

static void pass_tell_on(session *client, const notice *tell) {
    server *s = client->server;
    const char *name = tell->name + strspn(tell->name, "+");
    char echo[LONGEST_ECHO];
    for (const thing *t = s->things; t < s->things + s->thing_slots; t++) {
        if (!t->owner || !same_word(t->name + 1, name))
            continue;
        talk_tell(t->owner, client->player, tell->text);
        snprintf(echo, sizeof echo, "You tell %s, \"%s\"", t->name, tell->text);
        session_say_as(client, CHAT_OWN_TELL, echo);
        return;
    }
    session_send_code(client, MSG_WEENIE_ERROR, NO_SUCH_LISTENER);
}

// One that the account may not use gets no answer.
static void obey(session *client, const char *text) {
    char loc[ACD_POSITION_TEXT], answer[ACD_POSITION_TEXT + 32];
    acd_position to;
    if (strncmp(text, "@teleloc ", 9) == 0) {
        if (!client->server->options.unprivileged && !loc_parse(text, false, &to, NULL))
            play_teleport(client, to);
    } else if (strcmp(text, "@myloc") == 0) {
        snprintf(answer, sizeof answer, "Location: %s",
                 acd_format_loc(&client->player->is.position, loc));
        session_say(client, answer);
    } else {
        snprintf(answer, sizeof answer, "Unknown command: %.*s", (int)strcspn(text + 1, " "),
                 text + 1);
        session_say(client, answer);
    }
}

bool talk_take(session *client, const message *m) {
    if (m->kind == MSG_TALK && *m->notice.text == '@')
        obey(client, m->notice.text);
    else if (m->kind == MSG_TALK)
        say_aloud(client, MSG_HEAR_SPEECH, m->notice.text);
    else if (m->kind == MSG_EMOTE)
        say_aloud(client, MSG_HEAR_EMOTE, m->notice.text);
    else if (m->kind == MSG_SOUL_EMOTE)
        say_aloud(client, MSG_HEAR_SOUL_EMOTE, m->notice.text);
    else if (m->kind == MSG_SEND_TELL)
        pass_tell_on(client, &m->notice);
    else if (m->kind == MSG_ANSWER)
        session_say(client, m->question.is_yes ? "You said yes." : "You said no.");
    else
        return false;
    return true;
}
