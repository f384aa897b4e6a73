// A class in a scene file, read and written by one table of keys.
#include "scene/scene_file.h"

#include "base/words.h"
#include "format/json_out.h"

#include <string.h>

#define LARGEST_SCALE 1000

typedef enum {
    AS_FLAG,
    AS_COUNT,
    AS_BITS,
    AS_NUMBER,
    AS_TEXT,
} trait_form;

typedef struct {
    const char *key;
    trait_form form;
    size_t place; // In a scene_class; or the bit of a flag.
} trait_key;

#define AT(field) offsetof(scene_class, field)

// What is left out is false, 0 or "".
static const trait_key TRAITS[] = {
    {"weenie", AS_COUNT, AT(traits.weenie)},
    {"name", AS_TEXT, AT(name)},
    {"solid", AS_FLAG, ACD_TRAIT_SOLID},
    {"touch", AS_FLAG, ACD_TRAIT_TOUCH},
    {"use", AS_FLAG, ACD_TRAIT_USE},
    {"hidden", AS_FLAG, ACD_TRAIT_HIDDEN},
    {"inert", AS_FLAG, ACD_TRAIT_INERT},
    {"locked", AS_FLAG, ACD_TRAIT_LOCKED},
    {"pickable", AS_FLAG, ACD_TRAIT_PICKABLE},
    {"open", AS_FLAG, ACD_TRAIT_OPEN},
    {"private", AS_FLAG, ACD_TRAIT_PRIVATE},
    {"hot", AS_FLAG, ACD_TRAIT_HOT},
    {"reach", AS_NUMBER, AT(traits.reach)},
    {"reset", AS_NUMBER, AT(traits.reset_seconds)},
    {"key", AS_TEXT, AT(traits.key)},
    {"flag", AS_TEXT, AT(traits.flag)},
    {"least_level", AS_COUNT, AT(traits.least_level)},
    {"most_level", AS_COUNT, AT(traits.most_level)},
    {"bars", AS_BITS, AT(traits.bars)},
    {"damage", AS_NUMBER, AT(traits.damage)},
    {"damage_type", AS_BITS, AT(traits.damage_type)},
    {"cycle", AS_NUMBER, AT(traits.cycle_seconds)},
};

static acd_status read_id(const json *entry, const char *key, uint32_t *id, int *line,
                          acd_error *error) {
    const json *value = json_member(entry, key, line);
    if (!value || json_id(value, id))
        return ACD_OK;
    return error_set(error, ACD_ERROR_FORMAT, "\"%s\" must be an id such as \"0x02000001\"", key);
}

acd_status scene_read_look(const json *entry, scene_look *look, int *line, acd_error *error) {
    const json *scale = json_member(entry, "scale", line);
    if (scale &&
        !(json_float(scale, &look->scale) && look->scale > 0 && look->scale <= LARGEST_SCALE))
        return error_set(error, ACD_ERROR_FORMAT, "\"scale\" must be a number above 0, up to %d",
                         LARGEST_SCALE);
    acd_status status = read_id(entry, "motion_table", &look->motion_table, line, error);
    return status == ACD_OK ? read_id(entry, "setup", &look->setup, line, error) : status;
}

void scene_write_look(buffer *out, scene_look look, scene_look usual) {
    if (look.setup != usual.setup)
        json_put_id(out, "setup", look.setup);
    if (look.motion_table != usual.motion_table)
        json_put_id(out, "motion_table", look.motion_table);
    if (look.scale != usual.scale)
        json_put_float(out, "scale", look.scale);
}

// Returns what the value should have been, or NULL.
static const char *read_trait(const trait_key *trait, const json *value, scene_class *class) {
    void *field = (char *)class + (trait->form == AS_FLAG ? 0 : trait->place);
    switch (trait->form) {
    case AS_FLAG:
        if (same_word(value->text, "true"))
            class->traits.flags |= (uint32_t)trait->place;
        return same_word(value->text, "true") || same_word(value->text, "false") ? NULL
                                                                                 : "true or false";
    case AS_COUNT:
    case AS_BITS:
        return json_id(value, field) ? NULL : "a whole number";
    case AS_NUMBER:
        return json_float(value, field) ? NULL : "a number";
    case AS_TEXT:
        *(const char **)field = value->text;
        return value->kind == JSON_STRING ? NULL : "text in quotes";
    }
    return NULL;
}

static const trait_key *trait_named(const char *key) {
    for (size_t i = 0; i < COUNT_OF(TRAITS); i++)
        if (*TRAITS[i].key == to_lower(*key) && same_word(TRAITS[i].key, key))
            return &TRAITS[i];
    return NULL;
}

acd_status scene_read_class(const json *entry, scene_class *class, int *line, acd_error *error) {
    const char *keys[COUNT_OF(TRAITS) + 3] = {"setup", "motion_table", "scale"};
    for (size_t i = 0; i < COUNT_OF(TRAITS); i++)
        keys[i + 3] = TRAITS[i].key;
    *class = (scene_class){.look.scale = 1};
    *line = entry->line;
    acd_status status = json_check_keys(entry, keys, COUNT_OF(keys), line, error);
    for (size_t i = 0; entry->kind == JSON_OBJECT && i < entry->count && status == ACD_OK; i++) {
        const json *value = &entry->items[i];
        const trait_key *trait = value->kind == JSON_NULL ? NULL : trait_named(value->key);
        const char *wanted = trait ? read_trait(trait, value, class) : NULL;
        *line = value->line;
        if (wanted)
            status = error_set(error, ACD_ERROR_FORMAT, "\"%s\" must be %s", trait->key, wanted);
    }
    if (status == ACD_OK && class->traits.weenie == 0)
        return error_set(error, ACD_ERROR_FORMAT,
                         "a class must be {\"weenie\": a number above 0, ...}");
    return status == ACD_OK ? scene_read_look(entry, &class->look, line, error) : status;
}

static void write_trait(buffer *out, const trait_key *trait, const scene_class *class) {
    const void *field = (const char *)class + (trait->form == AS_FLAG ? 0 : trait->place);
    switch (trait->form) {
    case AS_FLAG:
        if (class->traits.flags & trait->place)
            json_put_bool(out, trait->key, true);
        break;
    case AS_COUNT:
        if (*(const uint32_t *)field != 0)
            json_put_integer(out, trait->key, *(const uint32_t *)field);
        break;
    case AS_BITS:
        if (*(const uint32_t *)field != 0)
            json_put_id(out, trait->key, *(const uint32_t *)field);
        break;
    case AS_NUMBER:
        if (*(const float *)field != 0)
            json_put_float(out, trait->key, *(const float *)field);
        break;
    case AS_TEXT:
        if (**(const char *const *)field != 0)
            json_put_string(out, trait->key, *(const char *const *)field);
        break;
    }
}

void scene_write_class(buffer *out, const scene_class *class) {
    json_begin_object(out, NULL);
    for (size_t i = 0; i < COUNT_OF(TRAITS); i++)
        write_trait(out, &TRAITS[i], class);
    scene_write_look(out, class->look, (scene_look){.scale = 1});
    json_end_object(out);
}
