// A bot's queue of events, and the changes of its state that make some.
#include "bot/bot.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NEWS = 4096 // Arriving in a town brings hundreds of objects at once.
};

struct queued_event {
    queued_event *next;
    acd_bot_event event;
    char texts[];
};

static queued_event *take_oldest(news_queue *news) {
    queued_event *oldest = news->oldest;
    if (oldest) {
        news->oldest = oldest->next;
        news->count--;
    }
    return oldest;
}

void news_add(acd_bot *bot, acd_bot_event event) {
    const char *text = event.text ? event.text : "";
    const char *name = event.object.name ? event.object.name : "";
    size_t text_size = strlen(text) + 1, name_size = strlen(name) + 1;
    queued_event *added = malloc(sizeof *added + text_size + name_size);
    if (!added) {
        error_no_memory(&bot->failure);
        return;
    }
    added->next = NULL;
    added->event = event;
    added->event.text = memcpy(added->texts, text, text_size);
    added->event.object.name = memcpy(added->texts + text_size, name, name_size);

    news_queue *news = &bot->news;
    if (news->count == MOST_NEWS)
        free(take_oldest(news));
    if (news->oldest)
        news->newest->next = added;
    else
        news->oldest = added;
    news->newest = added;
    news->count++;
}

bool acd_bot_poll(acd_bot *bot, acd_bot_event *event) {
    queued_event *oldest = take_oldest(&bot->news);
    *event = oldest ? oldest->event : (acd_bot_event){.text = "", .object.name = ""};
    if (!oldest)
        return false;
    free(bot->news.taken);
    bot->news.taken = oldest;
    return true;
}

void news_set_stage(acd_bot *bot, acd_bot_stage stage, acd_news kind) {
    bot->state.stage = stage;
    if (kind == ACD_NEWS_LOGGED_IN)
        bot->state.logins++;
    if (kind == ACD_NEWS_DIED)
        bot->state.deaths++;
    news_add(bot, (acd_bot_event){kind});
}

static bool same_vital(acd_vital a, acd_vital b) {
    return a.current == b.current && a.maximum == b.maximum;
}

void news_set_vitals(acd_bot *bot, acd_vital health, acd_vital stamina, acd_vital mana) {
    acd_bot_state *s = &bot->state;
    if (same_vital(s->health, health) && same_vital(s->stamina, stamina) &&
        same_vital(s->mana, mana))
        return;
    s->health = health;
    s->stamina = stamina;
    s->mana = mana;
    news_add(bot, (acd_bot_event){ACD_NEWS_VITALS});
}

void news_free(news_queue *news) {
    while (news->oldest)
        free(take_oldest(news));
    free(news->taken);
}
