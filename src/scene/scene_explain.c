// An object of a scene as a player is told of it: in words, and on the radar.
#include "scene/radar.h"
#include "scene/scene.h"

#include <acdream/text.h>

enum {
    MOST_NAMED_LINKS = 3
};

static void say_links(buffer *out, const acd_scene *scene, const char *lead, const uint32_t *ids,
                      uint32_t count) {
    char name[120];
    for (uint32_t i = 0; i < count && i < MOST_NAMED_LINKS; i++) {
        buffer_text(out, i == 0 ? lead : ", ");
        buffer_text(out, scene_describe(scene, ids[i], name, sizeof name));
    }
    if (count > MOST_NAMED_LINKS)
        buffer_format(out, " and %u more", count - MOST_NAMED_LINKS);
    if (count > 0)
        buffer_text(out, ".");
}

static void say_limits(buffer *out, const acd_traits *traits) {
    if (traits->least_level > 1)
        buffer_format(out, " It needs level %u.", traits->least_level);
    if (traits->most_level > 0)
        buffer_format(out, " It allows level %u at most.", traits->most_level);
    if (*traits->flag)
        buffer_format(out, " It needs the flag %s.", traits->flag);
    if (traits->bars & ACD_BARS_ALL)
        buffer_text(out, " It admits nobody.");
    else if (traits->bars)
        buffer_text(out, " It bars some kinds of character.");
    if (traits->flags & ACD_TRAIT_PRIVATE)
        buffer_text(out, " It is a house's.");
}

static void say_portal(buffer *out, const acd_scene_entry *portal) {
    const acd_position *to = &portal->destination;
    char place[ACD_POSITION_TEXT];
    if (!portal_works(portal)) {
        buffer_text(out, "A portal that leads nowhere.");
        return;
    }
    if (id_is_room(to->cell))
        buffer_format(out, "A portal to 0x%08X [%ld %ld %ld], indoors.", to->cell,
                      lroundf(to->origin.x), lroundf(to->origin.y), lroundf(to->origin.z));
    else
        buffer_format(out, "A portal to %s.", acd_format_coordinates(to, place));
    if (!(portal->traits->flags & ACD_TRAIT_TOUCH))
        buffer_text(out, " It ignores a touch, and must be used.");
    say_limits(out, portal->traits);
}

static void say_door(buffer *out, const acd_scene_entry *door) {
    const acd_traits *traits = door->traits;
    bool is_inert = traits->flags & ACD_TRAIT_INERT;
    if (is_inert || (!(traits->flags & ACD_TRAIT_USE) && door->activator_count == 0))
        buffer_text(out, "A door that nothing moves.");
    else if (!(traits->flags & ACD_TRAIT_USE))
        buffer_text(out, "A door that cannot be opened by hand.");
    else if (!(traits->flags & ACD_TRAIT_LOCKED))
        buffer_text(out, "A door.");
    else if (*traits->key)
        buffer_format(out, "A locked door. It opens with the key %s, or from behind.", traits->key);
    else
        buffer_text(out, "A locked door without a key. It opens from behind.");
    if (traits->flags & ACD_TRAIT_LOCKED && traits->flags & ACD_TRAIT_PICKABLE)
        buffer_text(out, " It can be picked.");
    if (!is_inert && traits->reset_seconds > 0 && traits->reset_seconds < 1e6f)
        buffer_format(out, " After %ld s it is as it was.", lroundf(traits->reset_seconds));
}

static void say_kind(buffer *out, const acd_scene_entry *entry) {
    switch (entry->role) {
    case ACD_SCENE_PORTAL:
        say_portal(out, entry);
        break;
    case ACD_SCENE_DOOR:
        say_door(out, entry);
        break;
    case ACD_SCENE_CREATURE:
        buffer_text(out, can_be_used(entry) ? "Somebody to talk to." : "A creature.");
        break;
    case ACD_SCENE_SWITCH:
        buffer_text(out, "A switch.");
        break;
    case ACD_SCENE_PLATE:
        buffer_text(out, "A plate, which acts at a touch.");
        break;
    case ACD_SCENE_HOTSPOT:
        if (hotspot_harm(entry) > 0)
            buffer_format(out, "A hotspot that takes up to %ld health at a time.",
                          lroundf(hotspot_harm(entry)));
        else
            buffer_text(out, "A hotspot that takes no health.");
        break;
    case ACD_SCENE_LIFESTONE:
        buffer_text(out, "A lifestone. A use makes its recall lead here.");
        break;
    case ACD_SCENE_HOUSE:
    case ACD_SCENE_THING:
        buffer_text(out, "A thing.");
        break;
    }
}

acd_status acd_scene_explain(const acd_scene *scene, uint32_t id, char **text, acd_error *error) {
    const acd_scene_entry *entry = scene_entry(scene, id);
    *text = NULL;
    if (!entry)
        return error_set(error, ACD_ERROR_NOT_FOUND, "the scene has no object %u", id);
    buffer out = {0};
    say_kind(&out, entry);
    say_links(&out, scene, " It is worked by ", entry->activators, entry->activator_count);
    say_links(&out, scene, " It works ", entry->activates, entry->activates_count);
    if (entry->traits->flags & ACD_TRAIT_HIDDEN)
        buffer_text(&out, " Players are not shown it.");
    if (entry->spawned)
        buffer_text(&out, " A generator makes it, so it may be absent.");
    return buffer_take(&out, text, error);
}

// A scene keeps no radar properties, so each kind has those that are usual for it.
uint32_t acd_scene_blip_color(const acd_scene_entry *entry) {
    if (entry->traits->flags & ACD_TRAIT_HIDDEN)
        return 0;
    if (entry->role == ACD_SCENE_CREATURE)
        return radar_rgb(can_be_used(entry) ? RADAR_YELLOW : RADAR_GOLD);
    if (entry->role == ACD_SCENE_LIFESTONE)
        return radar_rgb(RADAR_BLUE);
    return portal_works(entry) ? radar_rgb(RADAR_PURPLE) : 0;
}
