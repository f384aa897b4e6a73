// What the server and others say: speech, tells, emotes, questions, deaths, and errors in words.
#include "client/client.h"

#include "session/results.h"

#include <stdio.h>

enum {
    PLAYER_IDS = 5, // Their top digit.
    OFFER_OF_ALLEGIANCE = 1,
    OFFER_OF_FELLOWSHIP = 4,
};

static void show_result(acd_live *live, const notice *result) {
    result_meaning meaning = result_meaning_of(result->code);
    char unknown[48];
    snprintf(unknown, sizeof unknown, "The server reports error 0x%04X.", result->code);
    const char *text = meaning.text ? meaning.text : unknown;
    // Trying the keys in turn is the client's own doing.
    bool is_ours = result->code == RESULT_WRONG_KEY && live->use.stage == USE_UNLOCKING;
    if (meaning.kind == RESULT_IS_ROUTINE || is_ours)
        return;
    if (result->text && *result->text)
        live_tell(live, ACD_TEXT_SERVER, "", "%s (%s)", text, result->text);
    else
        live_tell(live, ACD_TEXT_SERVER, "", "%s", text);
}

static void take_tell(acd_live *live, const message *m) {
    chat_state *chat = &live->chat;
    chat->told_at = live->link.now;
    if (m->guid >> 28 == PLAYER_IDS)
        snprintf(chat->last_teller, sizeof chat->last_teller, "%s", m->notice.name);
    live_tell(live, ACD_TEXT_TELL, m->notice.name, "%s", m->notice.text);
}

static void answer(acd_live *live, const question *asked, bool yes) {
    connection_send(&live->link,
                    &(message){.kind = MSG_ANSWER, .question = {asked->kind, asked->context, yes}});
}

void chat_answer(acd_live *live, bool yes) {
    answer(live, &live->chat.asked, yes);
    live->chat.asked.kind = 0;
}

// Without an answer, ACE would ask nothing more of that kind.
static void take_expiry(acd_live *live, const question *expired) {
    if (expired->kind != OFFER_OF_ALLEGIANCE && expired->kind != OFFER_OF_FELLOWSHIP)
        answer(live, expired, false);
    if (expired->kind == live->chat.asked.kind)
        live->chat.asked.kind = 0;
}

bool chat_take(acd_live *live, const message *m) {
    const notice *said = &m->notice;
    switch (m->kind) {
    case MSG_SERVER_MESSAGE:
    case MSG_POPUP:
    case MSG_TRANSIENT_TEXT:
    case MSG_OWN_DEATH:
        live_tell(live, ACD_TEXT_SERVER, "", "%s", said->text);
        return true;
    case MSG_PLAYER_KILLED:
        if (m->guid != live->objects.self)
            live_tell(live, ACD_TEXT_SERVER, "", "%s", said->text);
        return true;
    case MSG_HEAR_SPEECH:
        live_tell(live, ACD_TEXT_SPEECH, said->name, "%s", said->text);
        return true;
    case MSG_HEAR_EMOTE:
    case MSG_HEAR_SOUL_EMOTE:
        live_tell(live, ACD_TEXT_EMOTE, said->name, "%s", said->text);
        return true;
    case MSG_TELL:
        take_tell(live, m);
        return true;
    case MSG_QUESTION:
        live->chat.asked = (question){m->question.kind, m->question.context};
        live_tell(live, ACD_TEXT_SERVER, "", "%s (/yes or /no)", m->question.text);
        return true;
    case MSG_QUESTION_EXPIRED:
        take_expiry(live, &m->question);
        return true;
    case MSG_USE_DONE:
    case MSG_WEENIE_ERROR:
    case MSG_WEENIE_ERROR_WITH_STRING:
        show_result(live, said);
        return true;
    default:
        return false;
    }
}
