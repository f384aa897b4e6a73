// What the player carries. Items are objects like any other, with a holder in place of a position.
#include "remote/objects.h"

#include "base/words.h"

bool object_is_carried(const object_table *t, const known_object *o) {
    if (o->in_world || !o->holder)
        return false;
    const known_object *pack = objects_find(t, o->holder);
    return o->holder == t->self || (pack && !pack->in_world && pack->holder == t->self);
}

static bool is_wanted(const known_object *o, const item_filter *wanted) {
    return o->object.id > wanted->after && (!wanted->type || o->item_type & wanted->type) &&
           (!wanted->location || o->wielded_location & wanted->location) &&
           (!wanted->name || same_name(o->name, wanted->name));
}

const known_object *inventory_find(const object_table *t, item_filter wanted) {
    const known_object *first = NULL;
    for (size_t i = 0; i < t->known.capacity; i++) {
        const known_object *o = t->known.slots[i].value;
        if (o && object_is_carried(t, o) && is_wanted(o, &wanted) &&
            (!first || o->object.id < first->object.id))
            first = o;
    }
    return first;
}

// A keyring passes for a key, but is used only on keys.
const known_object *inventory_next_key(const object_table *t, uint32_t after) {
    const known_object *key = inventory_find(t, (item_filter){ITEM_KEY, .after = after});
    while (key && key->target_type != 0 && !(key->target_type & ITEM_MISCELLANEOUS))
        key = inventory_find(t, (item_filter){ITEM_KEY, .after = key->object.id});
    return key;
}

// A new item may be put in its pack before it is described, but the description says so too.
bool inventory_apply(object_table *t, const message *m) {
    if (m->kind != MSG_CONTAINED && m->kind != MSG_WIELDED && m->kind != MSG_REMOVE_ITEM)
        return false;
    known_object *o = objects_find(t, m->guid);
    if (!o || m->guid == t->self)
        return true;
    if (m->kind == MSG_REMOVE_ITEM) {
        objects_forget(t, o);
        return true;
    }
    o->holder = m->kind == MSG_WIELDED ? t->self : m->item.target;
    o->wielded_location = m->item.location;
    objects_leave_world(t, o);
    return true;
}
