// Items that are carried, and spells.
#include "protocol/layouts.h"

void layout_item(wire *w, message *m) {
    wire_id(w, "item", &m->guid);
}

void layout_item_and_target(wire *w, message *m) {
    layout_item(w, m);
    wire_id(w, "target", &m->item.target);
}

void layout_item_and_location(wire *w, message *m) {
    layout_item(w, m);
    wire_id(w, "location", &m->item.location);
}

void layout_item_and_code(wire *w, message *m) {
    layout_item(w, m);
    wire_u32(w, "code", &m->item.code);
}

void layout_put_away(wire *w, message *m) {
    layout_item(w, m);
    wire_id(w, "container", &m->item.target);
    wire_u32(w, "slot", &m->item.slot);
}

void layout_contained(wire *w, message *m) {
    layout_put_away(w, m);
    wire_u32(w, "kind", &m->item.kind);
}

void layout_give(wire *w, message *m) {
    wire_id(w, "target", &m->item.target);
    layout_item(w, m);
    wire_u32(w, "amount", &m->item.amount);
}

void layout_mode(wire *w, message *m) {
    wire_u32(w, "mode", &m->magic.mode);
}

void layout_cast_untargeted(wire *w, message *m) {
    wire_u32(w, "spell", &m->magic.spell);
}

void layout_cast_targeted(wire *w, message *m) {
    wire_id(w, "target", &m->guid);
    layout_cast_untargeted(w, m);
}

void layout_spell(wire *w, message *m) {
    wire_u16(w, "spell", &m->magic.spell);
    wire_hidden(w, 2, 0);
}
