#include "scene/traveller.h"

#include "base/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

acd_traveller traveller_new(void) {
    return (acd_traveller){1, ACD_BARS_NON_KILLERS | ACD_BARS_NON_OLTHOI};
}

acd_status acd_traveller_create(acd_traveller **traveller, acd_error *error) {
    *traveller = malloc(sizeof **traveller);
    if (!*traveller)
        return error_no_memory(error);
    **traveller = traveller_new();
    return ACD_OK;
}

void traveller_clear(acd_traveller *traveller) {
    free((void *)traveller->flags.items);
    free((void *)traveller->keys.items);
    free(traveller->recalls.items);
    arena_free(&traveller->memory);
    *traveller = traveller_new();
}

void acd_traveller_free(acd_traveller *traveller) {
    if (traveller)
        traveller_clear(traveller);
    free(traveller);
}

acd_status acd_traveller_copy(const acd_traveller *traveller, acd_traveller **copy,
                              acd_error *error) {
    acd_status status = acd_traveller_create(copy, error);
    if (status == ACD_OK)
        status = traveller_copy(*copy, traveller, error);
    if (status != ACD_OK) {
        acd_traveller_free(*copy);
        *copy = NULL;
    }
    return status;
}

void acd_traveller_set_level(acd_traveller *traveller, uint32_t level) {
    traveller->level = level;
}

void acd_traveller_set_standing(acd_traveller *traveller, uint32_t bars) {
    traveller->standing = bars;
}

static bool has_word(const word_list *list, const char *word) {
    for (size_t i = 0; i < list->count; i++)
        if (same_name(list->items[i], word))
            return true;
    return false;
}

static acd_status add_word(acd_traveller *traveller, word_list *list, const char *word,
                           acd_error *error) {
    if (same_name(word, "") || strpbrk(word, "\r\n"))
        return error_set(error, ACD_ERROR_ARGUMENT, "a flag or a key's code is one line of text");
    if (has_word(list, word))
        return ACD_OK;
    const char *kept = arena_text(&traveller->memory, word, strlen(word));
    return kept && ARRAY_PUSH(*list, kept) ? ACD_OK : error_no_memory(error);
}

acd_status acd_traveller_add_flag(acd_traveller *traveller, const char *flag, acd_error *error) {
    return add_word(traveller, &traveller->flags, flag, error);
}

acd_status acd_traveller_add_key(acd_traveller *traveller, const char *code, acd_error *error) {
    return add_word(traveller, &traveller->keys, code, error);
}

static scene_recall *own_recall(const acd_traveller *traveller, const scene_recall *wanted) {
    for (size_t i = 0; i < traveller->recalls.count; i++) {
        scene_recall *own = &traveller->recalls.items[i];
        if (own->spell == wanted->spell && (own->spell || same_word(own->name, wanted->name)))
            return own;
    }
    return NULL;
}

static acd_status keep_recall(acd_traveller *traveller, scene_recall recall, acd_error *error) {
    scene_recall *own = own_recall(traveller, &recall);
    if (own) {
        own->to = recall.to;
        return ACD_OK;
    }
    recall.name = arena_text(&traveller->memory, recall.name, strlen(recall.name));
    return recall.name && ARRAY_PUSH(traveller->recalls, recall) ? ACD_OK : error_no_memory(error);
}

// A server may have spells of its own, which are known only by their numbers.
bool identify_recall(const acd_scene *scene, const char *name, scene_recall *recall) {
    scene_recall by_name;
    if (scene_find_recall(scene, name, recall)) {
        // A name that several spells share would later be taken for the first of them.
        if (scene_find_recall(scene, recall->name, &by_name) && by_name.spell != recall->spell)
            recall->name = name;
        return true;
    }
    *recall = (scene_recall){name};
    return is_digit(*name) && parse_whole(name, &recall->spell) && recall->spell != 0;
}

acd_status acd_traveller_add_recall(acd_traveller *traveller, const acd_scene *scene,
                                    const char *name, const acd_position *destination,
                                    acd_error *error) {
    scene_recall recall;
    if (!identify_recall(scene, name, &recall))
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "no recall is called \"%.60s\"; give lifestone, marketplace, house, "
                         "mansion, hometown, or a spell's name or number",
                         name);
    if (destination)
        recall.to = *destination;
    if (recall.to.cell == 0)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "where the recall \"%.60s\" leads is not known; say so as %.60s=LOC", name,
                         name);
    acd_status status = position_checked(&recall.to, &recall.to, error);
    return status == ACD_OK ? keep_recall(traveller, recall, error) : status;
}

const scene_recall *traveller_recall(const acd_traveller *traveller, const acd_scene *scene,
                                     const char *name) {
    scene_recall wanted;
    return identify_recall(scene, name, &wanted) ? own_recall(traveller, &wanted) : NULL;
}

acd_status traveller_copy(acd_traveller *to, const acd_traveller *from, acd_error *error) {
    *to = traveller_new();
    if (!from)
        return ACD_OK;
    to->level = from->level;
    to->standing = from->standing;
    to->has_unknown_keys = from->has_unknown_keys;
    acd_status status = ACD_OK;
    for (size_t i = 0; i < from->flags.count && status == ACD_OK; i++)
        status = acd_traveller_add_flag(to, from->flags.items[i], error);
    for (size_t i = 0; i < from->keys.count && status == ACD_OK; i++)
        status = acd_traveller_add_key(to, from->keys.items[i], error);
    for (size_t i = 0; i < from->recalls.count && status == ACD_OK; i++)
        status = keep_recall(to, from->recalls.items[i], error);
    return status;
}

// ---- Whom they let through

bool traveller_has_key(const acd_traveller *traveller, const acd_traits *door) {
    return *door->key && (traveller->has_unknown_keys || has_word(&traveller->keys, door->key));
}

static bool is_too_high(const acd_traits *portal, const acd_traveller *traveller) {
    return portal->most_level != 0 && traveller->level > portal->most_level;
}

static bool lacks_flag(const acd_traits *portal, const acd_traveller *traveller) {
    return *portal->flag && !has_word(&traveller->flags, portal->flag);
}

static uint32_t bars_met(const acd_traits *portal, const acd_traveller *traveller) {
    return portal->bars & (traveller->standing | ACD_BARS_ALL);
}

bool portal_admits(const acd_traits *portal, const acd_traveller *traveller) {
    return traveller->level >= portal->least_level && !is_too_high(portal, traveller) &&
           !lacks_flag(portal, traveller) && !bars_met(portal, traveller);
}

acd_status traveller_qualify(acd_traveller *traveller, const acd_traits *traits, acd_error *error) {
    if (traveller->level < traits->least_level)
        traveller->level = traits->least_level;
    if (is_too_high(traits, traveller))
        traveller->level = traits->most_level;
    traveller->standing &= ~traits->bars;
    acd_status status = ACD_OK;
    if (!same_name(traits->flag, ""))
        status = acd_traveller_add_flag(traveller, traits->flag, error);
    if (status == ACD_OK && !same_name(traits->key, ""))
        status = acd_traveller_add_key(traveller, traits->key, error);
    return status;
}

static const char *bar_in_words(uint32_t bars) {
    static const struct {
        uint32_t bar;
        const char *words;
    } BARS[] = {{ACD_BARS_ALL, "admits nobody"},
                {ACD_BARS_KILLERS, "bars player killers"},
                {ACD_BARS_LITE_KILLERS, "bars PK-lite players"},
                {ACD_BARS_NON_KILLERS, "admits only player killers"},
                {ACD_BARS_NON_OLTHOI, "admits only Olthoi"},
                {ACD_BARS_OLTHOI, "bars Olthoi"},
                {ACD_BARS_DEATH_PENALTY, "bars those with a death penalty"},
                {ACD_BARS_NEW_ACCOUNTS, "bars new accounts"},
                {ACD_BARS_NO_EXPANSION, "needs the expansion"}};
    for (size_t i = 0; i < COUNT_OF(BARS); i++)
        if (bars & BARS[i].bar)
            return BARS[i].words;
    return "bars this character";
}

const char *portal_refusal(const acd_traits *portal, const acd_traveller *traveller, char *text,
                           size_t size) {
    char level[48] = "", flag[100] = "";
    if (traveller->level < portal->least_level)
        snprintf(level, sizeof level, "needs level %u", portal->least_level);
    else if (is_too_high(portal, traveller))
        snprintf(level, sizeof level, "allows level %u at most", portal->most_level);
    if (lacks_flag(portal, traveller))
        snprintf(flag, sizeof flag, "%sneeds the flag %.60s", *level ? " and " : "", portal->flag);
    if (bars_met(portal, traveller))
        snprintf(text, size, "%s", bar_in_words(bars_met(portal, traveller)));
    else
        snprintf(text, size, "%s%s", level, flag);
    return text;
}
