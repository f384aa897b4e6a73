#include "play/chat.h"

void chat_hear(void *user, acd_text_kind kind, const char *speaker, const char *text) {
    static const char *const leads[] = {"Server: ", " says: ", " tells you: ", "Warning: ", " "};
    static_assert(COUNT_OF(leads) == ACD_TEXT_EMOTE + 1, "a lead for each acd_text_kind");
    static const uint32_t colors[COUNT_OF(leads)] = {GREEN, WHITE, GOLD, RED, GREY};
    assert(kind < COUNT_OF(leads));
    bool spoken = kind == ACD_TEXT_SPEECH || kind == ACD_TEXT_TELL || kind == ACD_TEXT_EMOTE;
    // A notice for each line, so that nobody can pass a second line off as another's.
    for (text += strspn(text, "\n"); *text; text += strspn(text, "\n")) {
        size_t length = strcspn(text, "\n");
        char line[NOTICE_TEXT];
        snprintf(line, sizeof line, "%s%s%.*s", spoken ? speaker : "", leads[kind], (int)length,
                 text);
        notices_add_colored(user, colors[kind], line);
        text += length;
    }
}

void chat_say(acd_live *live, const char *text, notices *out) {
    acd_error error;
    if (acd_live_say(live, text, &error) != ACD_OK)
        notices_add(out, "Not sent: %s", error.message);
}
