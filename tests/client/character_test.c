#include "protocol/recordings.h"
#include "session/character.h"
#include "support/test.h"

enum {
    ADDS_TO_SKILL = 0x9010,
    MULTIPLIES_SKILL = 0x5010,
    ADDS_TO_ATTRIBUTE = 0x9001,
    ADDS_TO_VITAL = 0x9002,
    ADDS_TO_ALL_SKILLS = 0xA010,
    VITAE = 0xA06012,
    BENEFICIAL = 0x2000000,
};

// Quickness 100, strength 100, coordination 50, 5 ranks in each skill, and a bonus of 5.
static character recorded_character(void) {
    arena memory = {0};
    character c = {0};
    json lines = recording_lines("tour", ".jsonl", &memory);
    for (size_t i = 0; i < lines.count; i++) {
        uint8_t bytes[1024];
        message m;
        size_t size = bytes_of_hex(json_get(&lines.items[i], "hex")->text, bytes, sizeof bytes);
        assert_null(message_read(bytes, size, &memory, &m, NULL));
        character_apply(&c, &m);
    }
    arena_free(&memory);
    return c;
}

// By way of the wire, so that the layouts are tried too.
static acd_skills after(character *c, message m) {
    buffer bytes = {0};
    arena memory = {0};
    message_write(&m, &bytes);
    assert_null(message_read((const uint8_t *)bytes.bytes, bytes.size, &memory, &m, NULL));
    assert_true(character_apply(c, &m));
    buffer_free(&bytes);
    arena_free(&memory);
    return character_skills(c);
}

static acd_skills cast(character *c, uint32_t spell, uint32_t category, uint32_t power,
                       uint32_t type, uint32_t key, float value) {
    enchantment e = {.spell = spell,
                     .category = category,
                     .power = power,
                     .mod_type = type,
                     .mod_key = key,
                     .mod_value = value};
    return after(c, (message){.kind = MSG_UPDATE_ENCHANTMENT, .enchantments = {&e, 1}});
}

static acd_skills update(character *c, message_kind kind, stat_value value) {
    return after(c, (message){.kind = kind, .stat.value = value});
}

static void the_recorded_character_runs_at_the_rate_that_ace_answered_with(void **state) {
    (void)state;
    character c = recorded_character();
    acd_skills skills = character_skills(&c);
    assert_near(1 + 2.75 * skills.run_skill / (skills.run_skill + 200), 1.9758065, 1e-6);
    assert_near(skills.jump_skill, 85, 0);
    assert_near(skills.burden, 225.0 / 15000, 1e-7);
    assert_false(skills.exhausted);
    character_free(&c);
}

static void in_a_category_only_the_strongest_and_then_the_latest_counts(void **state) {
    (void)state;
    character c = recorded_character();
    assert_near(cast(&c, 1, 7, 50, ADDS_TO_SKILL, SKILL_RUN, 20).run_skill, 130, 0);
    assert_near(cast(&c, 2, 7, 10, ADDS_TO_SKILL, SKILL_RUN, 99).run_skill, 130, 0);
    assert_near(cast(&c, 3, 7, 50, ADDS_TO_SKILL, SKILL_RUN, 25).run_skill, 135, 0);
    assert_near(cast(&c, 4, 8, 1, ADDS_TO_ALL_SKILLS, 0, 3).run_skill, 138, 0);
    message removal = {.kind = MSG_DISPEL_ENCHANTMENTS,
                       .enchantments = {(enchantment[]){{.spell = 1}, {.spell = 3}}, 2}};
    assert_near(after(&c, removal).run_skill, 212, 0);
    character_free(&c);
}

static void attributes_feed_skills_and_multipliers_spare_what_is_added(void **state) {
    (void)state;
    character c = recorded_character();
    assert_near(cast(&c, 1, 1, 1, ADDS_TO_ATTRIBUTE, ATTRIBUTE_STRENGTH, 1).jump_skill, 86, 0);
    assert_near(cast(&c, 2, 2, 1, ADDS_TO_ATTRIBUTE, ATTRIBUTE_QUICKNESS, -500).run_skill, 20, 0);
    assert_near(cast(&c, 3, 3, 1, MULTIPLIES_SKILL, SKILL_RUN, 2).run_skill, 35, 0);
    character_free(&c);
}

static void death_purges_spells_but_not_its_own_penalty(void **state) {
    (void)state;
    character c = recorded_character();
    cast(&c, 1, 1, 1, ADDS_TO_SKILL | BENEFICIAL, SKILL_RUN, 40);
    cast(&c, 2, 2, 1, ADDS_TO_SKILL, SKILL_RUN, -10);
    assert_near(cast(&c, 666, 204, 30, VITAE, 0, 0.8f).run_skill, 119, 0);
    assert_near(after(&c, (message){.kind = MSG_PURGE_BAD_ENCHANTMENTS}).run_skill, 129, 0);
    assert_near(after(&c, (message){.kind = MSG_PURGE_ENCHANTMENTS}).run_skill, 89, 0);
    character_free(&c);
}

static void updates_change_skills_burden_and_stamina(void **state) {
    (void)state;
    character c = recorded_character();
    update(&c, MSG_UPDATE_INT, (stat_value){.key = 344, .value = 5});
    stat_value run = {.key = SKILL_RUN, .ranks = 50, .bonus = 10, .training = SPECIALISED};
    assert_near(update(&c, MSG_UPDATE_SKILL, run).run_skill, 175, 0);
    update(&c, MSG_UPDATE_ATTRIBUTE, (stat_value){.key = ATTRIBUTE_STRENGTH, .start = 10});
    assert_near(update(&c, MSG_UPDATE_INT, (stat_value){.key = 5, .value = 3000}).burden, 2, 0);
    assert_near(update(&c, MSG_UPDATE_INT, (stat_value){.key = 230, .value = 9}).burden, 1, 0);
    assert_true(update(&c, MSG_UPDATE_VITAL_LEVEL, (stat_value){.key = 4}).exhausted);
    assert_false(update(&c, MSG_UPDATE_VITAL, (stat_value){.key = 3, .current = 1}).exhausted);
    character_free(&c);
}

static void vitals_have_maxima_and_no_health_is_a_death(void **state) {
    (void)state;
    character c = recorded_character();
    assert_int_equal(c.level, 1);
    assert_int_equal(c.shown[VITAL_HEALTH].maximum, 30);
    assert_int_equal(c.shown[VITAL_STAMINA].maximum, 60);
    assert_int_equal(c.shown[VITAL_MANA].maximum, 10);
    cast(&c, 1, 1, 1, ADDS_TO_VITAL, 1, 10);
    cast(&c, 666, 204, 30, VITAE, 0, 0.9f);
    assert_int_equal(c.shown[VITAL_HEALTH].maximum, 37);
    assert_false(c.is_dead);
    update(&c, MSG_UPDATE_VITAL_LEVEL, (stat_value){.key = 2});
    update(&c, MSG_UPDATE_VITAL_LEVEL, (stat_value){.key = 2});
    assert_true(c.is_dead);
    assert_int_equal(c.deaths, 1);
    character_free(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recorded_character_runs_at_the_rate_that_ace_answered_with),
        cmocka_unit_test(in_a_category_only_the_strongest_and_then_the_latest_counts),
        cmocka_unit_test(attributes_feed_skills_and_multipliers_spare_what_is_added),
        cmocka_unit_test(death_purges_spells_but_not_its_own_penalty),
        cmocka_unit_test(updates_change_skills_burden_and_stamina),
        cmocka_unit_test(vitals_have_maxima_and_no_health_is_a_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
