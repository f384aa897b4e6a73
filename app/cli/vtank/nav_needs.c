#include "cli/vtank/nav_needs.h"

#include <math.h>
#include <string.h>

void add_plain(buffer *out, const char *text) {
    size_t begin = out->size;
    buffer_text(out, text);
    if (out->failed)
        return;
    make_plain(out->bytes + begin);
    out->size = begin + strlen(out->bytes + begin);
}

static void add_words(buffer *out, const char *what, const char *const *words, uint32_t count) {
    if (count > 0)
        buffer_format(out, "; needs the %s%s ", what, plural(count));
    for (uint32_t i = 0; i < count; i++) {
        buffer_text(out, i > 0 ? ", " : "");
        add_plain(out, words[i]);
    }
}

static void add_levels(buffer *out, uint32_t least, uint32_t most) {
    if (least && most)
        buffer_format(out, "; needs level %u to %u", least, most);
    else if (least)
        buffer_format(out, "; needs level %u", least);
    else if (most)
        buffer_format(out, "; allows level %u at most", most);
}

static void add_falls(buffer *out, const acd_nav_needs *needs) {
    char metres[48];
    if (needs->falls == 0)
        return;
    buffer_format(out, "; %u fall%s of %s%s m", needs->falls, plural(needs->falls),
                  needs->falls > 1 ? "up to " : "",
                  format_fixed((double)needs->deepest_fall, 1, metres, sizeof metres));
    if (needs->hurting_falls > 0)
        buffer_format(out, ", %u with damage", needs->hurting_falls);
}

void add_needs(buffer *out, const acd_nav_needs *needs, bool with_skills) {
    buffer_format(out, "    %s %ld s", needs->unwalked > 0 ? "what could be walked takes" : "takes",
                  lroundf(needs->seconds));
    add_falls(out, needs);
    if (needs->harm > 0)
        buffer_format(out, "; hotspots take up to %ld health", lroundf(needs->harm));
    add_levels(out, needs->least_level, needs->most_level);
    add_words(out, "flag", needs->flags, needs->flag_count);
    add_words(out, "key", needs->keys, needs->key_count);
    buffer_text(out, "\n");
    if (with_skills && needs->run_skill >= 0)
        buffer_format(out, "    the lowest skills that pass are run %d and jump %d\n",
                      needs->run_skill, needs->jump_skill);
    else if (with_skills)
        buffer_text(out, "    no skills were found that pass\n");
}

static void put_words(buffer *out, const char *key, const char *const *words, uint32_t count) {
    json_begin_array(out, key);
    for (uint32_t i = 0; i < count; i++)
        json_put_string(out, NULL, words[i]);
    json_end_array(out);
}

static void put_skill(buffer *out, const char *key, int32_t skill) {
    if (skill >= 0)
        json_put_integer(out, key, skill);
    else
        json_put_null(out, key);
}

void put_needs(buffer *out, const acd_nav_needs *needs, bool with_skills) {
    json_begin_object(out, "needs");
    json_put_float(out, "seconds", needs->seconds);
    json_put_integer(out, "unwalked", needs->unwalked);
    json_put_integer(out, "falls", needs->falls);
    json_put_integer(out, "hurting_falls", needs->hurting_falls);
    json_put_float(out, "deepest_fall", needs->deepest_fall);
    json_put_float(out, "harm", needs->harm);
    json_put_integer(out, "least_level", needs->least_level);
    json_put_integer(out, "most_level", needs->most_level);
    put_words(out, "flags", needs->flags, needs->flag_count);
    put_words(out, "keys", needs->keys, needs->key_count);
    if (with_skills) {
        put_skill(out, "run_skill", needs->run_skill);
        put_skill(out, "jump_skill", needs->jump_skill);
    }
    json_end_object(out);
}

void add_to_file_needs(file_needs *sum, const acd_nav_needs *needs) {
    sum->seconds += needs->seconds;
    sum->falls += needs->falls;
    if (needs->least_level > sum->least_level)
        sum->least_level = needs->least_level;
    if (needs->run_skill > sum->run_skill)
        sum->run_skill = needs->run_skill;
    if (needs->jump_skill > sum->jump_skill)
        sum->jump_skill = needs->jump_skill;
    sum->has_skills |= needs->run_skill >= 0;
    sum->lacks_skills |= needs->run_skill < 0;
}

void print_file_needs(const file_needs *needs) {
    printf("%7ld %5u %5u ", lroundf(needs->seconds), needs->falls, needs->least_level);
    if (needs->has_skills && !needs->lacks_skills)
        printf("%4d %4d  ", needs->run_skill, needs->jump_skill);
    else
        printf("%4s %4s  ", "-", "-");
}
