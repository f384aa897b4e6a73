// What a route asks of a character, found by walking it.
#include "scene/traveller.h"
#include "vtank/navfile_check.h"

#include <stdlib.h>

enum {
    MOST_LAPS = 8, // A portal that has been passed may show another that refuses.
    SKILL_STEP = 25,
    HIGHEST_SKILL = 800, // Where the run rate stops rising.
};

typedef struct {
    acd_nav_needs shown; // First, so that the caller's pointer is also this one.
    acd_traveller holds; // The flags and the keys.
} owned_needs;

typedef struct {
    acd_world *world;
    const acd_nav *nav;
    acd_player_options player;
    acd_traveller traveller; // The player's, and all that the route has asked for.
    acd_skills skills;       // The player's.
    uint32_t unchecked;      // Legs, with those skills.
    acd_status status;
    acd_error *error;
} surveyor;

// ---- Portals and locks

static acd_status take_gate(surveyor *s, const acd_traits *traits, owned_needs *made) {
    acd_nav_needs *needs = &made->shown;
    if (traits->least_level > needs->least_level)
        needs->least_level = traits->least_level;
    if (traits->most_level && (!needs->most_level || traits->most_level < needs->most_level))
        needs->most_level = traits->most_level;
    acd_status status = traveller_qualify(&made->holds, traits, s->error);
    return status == ACD_OK ? traveller_qualify(&s->traveller, traits, s->error) : status;
}

// Walks laps until the traveller has all that is asked for. `tally` gets the last.
static acd_status qualify(surveyor *s, owned_needs *made, nav_tally *tally) {
    id_list *gates = tally->gates;
    for (int lap = 1;; lap++) {
        size_t known = gates->count;
        *tally = (nav_tally){.gates = gates};
        acd_status status =
            nav_measure((nav_walker){s->world, &s->player}, s->nav, tally, s->error);
        for (size_t i = known; status == ACD_OK && i < gates->count; i++)
            status = take_gate(s, scene_entry(s->player.scene, gates->items[i])->traits, made);
        bool is_whole = tally->toll.faults + tally->toll.unchecked == 0;
        if (status != ACD_OK || is_whole || gates->count == known || lap == MOST_LAPS)
            return status;
    }
}

// ---- Skills

typedef struct {
    int32_t run, jump;
} skill_pair;

// Too low a skill may also turn a leg into one that is unchecked.
static bool passes(surveyor *s, skill_pair tried) {
    acd_skills skills = s->skills;
    skills.run_skill = (float)tried.run;
    skills.jump_skill = (float)tried.jump;
    skills.run_rate = 0;
    acd_player_options player = s->player;
    player.body.skills = &skills;
    nav_tally tally = {.stops_at_fault = true};
    if (s->status == ACD_OK)
        s->status = nav_measure((nav_walker){s->world, &player}, s->nav, &tally, s->error);
    return s->status == ACD_OK && tally.toll.faults == 0 && tally.toll.unchecked <= s->unchecked;
}

// By halving, between a pair that fails and one that passes.
static skill_pair narrow(surveyor *s, skill_pair low, skill_pair high) {
    while (high.run - low.run > 1 || high.jump - low.jump > 1) {
        skill_pair middle = {(low.run + high.run) / 2, (low.jump + high.jump) / 2};
        if (passes(s, middle))
            high = middle;
        else
            low = middle;
    }
    return high;
}

static skill_pair lower(surveyor *s, skill_pair least, skill_pair passing) {
    return passes(s, least) ? least : narrow(s, least, passing);
}

// A jump can also go too far, so the search climbs from below. The player's own skills may lie in a
// window that its steps miss.
static bool find_passing(surveyor *s, skill_pair *found) {
    for (int32_t skill = 0; skill <= HIGHEST_SKILL; skill += SKILL_STEP) {
        *found = (skill_pair){skill, skill};
        if (!passes(s, *found))
            continue;
        if (skill > 0)
            *found = narrow(s, (skill_pair){skill - SKILL_STEP, skill - SKILL_STEP}, *found);
        return true;
    }
    *found = (skill_pair){(int32_t)s->skills.run_skill, (int32_t)s->skills.jump_skill};
    return passes(s, *found);
}

static acd_status find_skills(surveyor *s, acd_nav_needs *needs) {
    skill_pair pair;
    if (!find_passing(s, &pair))
        return s->status;
    if (pair.run > 0)
        pair = lower(s, (skill_pair){0, pair.jump}, pair);
    if (pair.jump > 0)
        pair = lower(s, (skill_pair){pair.run, 0}, pair);
    needs->run_skill = pair.run;
    needs->jump_skill = pair.jump;
    return s->status;
}

// ---- The whole

static void show(owned_needs *made, const nav_tally *tally) {
    acd_nav_needs *needs = &made->shown;
    needs->seconds = (float)tally->ticks * ACD_TICK;
    needs->unwalked = tally->toll.faults + tally->toll.unchecked;
    needs->falls = tally->toll.falls;
    needs->hurting_falls = tally->toll.hurting_falls;
    needs->deepest_fall = tally->toll.falls > 0 ? fall_of_landing(tally->toll.hardest_landing) : 0;
    needs->harm = tally->toll.harm;
    needs->flags = made->holds.flags.items;
    needs->flag_count = (uint32_t)made->holds.flags.count;
    needs->keys = made->holds.keys.items;
    needs->key_count = (uint32_t)made->holds.keys.count;
}

acd_status acd_nav_find_needs(acd_world *world, const acd_nav *nav,
                              const acd_player_options *player, uint32_t flags,
                              acd_nav_needs **needs, acd_error *error) {
    *needs = NULL;
    owned_needs *made = malloc(sizeof *made);
    if (!made)
        return error_no_memory(error);
    *made = (owned_needs){{.run_skill = -1, .jump_skill = -1}, traveller_new()};
    surveyor s = {world, nav, .skills = {.run_skill = 100, .jump_skill = 100}, .error = error};
    if (player)
        s.player = *player;
    if (s.player.body.skills)
        s.skills = *s.player.body.skills;
    acd_status status = traveller_copy(&s.traveller, s.player.traveller, error);
    s.player.traveller = &s.traveller;

    id_list gates = {0};
    nav_tally tally = {.gates = &gates};
    if (status == ACD_OK)
        status = qualify(&s, made, &tally);
    show(made, &tally);
    s.unchecked = tally.toll.unchecked;
    if (status == ACD_OK && flags & ACD_NEEDS_SKILLS)
        status = find_skills(&s, &made->shown);
    free(gates.items);
    traveller_clear(&s.traveller);
    if (status == ACD_OK)
        *needs = &made->shown;
    else
        acd_nav_needs_free(&made->shown);
    return status;
}

void acd_nav_needs_free(acd_nav_needs *needs) {
    if (needs)
        traveller_clear(&((owned_needs *)needs)->holds);
    free(needs);
}
