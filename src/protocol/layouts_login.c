// From the character list to the log-off.
#include "protocol/layouts.h"

void layout_character_list(wire *w, message *m) {
    character_list *list = &m->characters;
    wire_hidden(w, 4, 0);
    WIRE_COUNTED(w, list->characters);
    wire_array(w, "characters");
    for (uint32_t i = 0; i < list->characters.count; i++) {
        listed_character *character = &list->characters.items[i];
        wire_object(w, NULL);
        wire_id(w, "guid", &character->guid);
        wire_text(w, "name", &character->name);
        wire_u32(w, "delete_seconds", &character->delete_seconds);
        wire_end_object(w);
    }
    wire_end_array(w);
    wire_hidden(w, 4, 0);
    wire_u32(w, "slots", &list->slots);
    wire_text(w, "account", &list->account);
    wire_u32(w, "chat", &list->chat);
    wire_u32(w, "expansion", &list->expansion);
}

void layout_server_name(wire *w, message *m) {
    wire_i32(w, "online", &m->server.online);
    wire_i32(w, "max_online", &m->server.max_online);
    wire_text(w, "name", &m->server.name);
}

void layout_ddd_interrogation(wire *w, message *m) {
    wire_u32(w, "region", &m->interrogation.region);
    wire_u32(w, "name_language", &m->interrogation.name_language);
    wire_u32(w, "product", &m->interrogation.product);
    wire_numbers(w, "languages", &m->interrogation.languages);
}

// Iterations come as runs: a length below zero and its first number, or one number alone.
static void iteration_runs(wire *w, int32_t iterations) {
    for (int64_t left = iterations; left > 0 && !w->in.problem;) {
        int64_t run = (int32_t)wire_hidden(w, 4, (uint32_t)-left);
        if (run < 0)
            wire_hidden(w, 4, 1);
        left -= run < 0 ? -run : 1;
    }
}

void layout_ddd_response(wire *w, message *m) {
    wire_u32(w, "language", &m->files.language);
    WIRE_COUNTED(w, m->files.files);
    wire_array(w, "files");
    for (uint32_t i = 0; i < m->files.files.count; i++) {
        ddd_file *file = &m->files.files.items[i];
        wire_object(w, NULL);
        wire_i32(w, "type", &file->type);
        wire_i32(w, "id", &file->id);
        wire_i32(w, "iterations", &file->iterations);
        iteration_runs(w, file->iterations);
        wire_end_object(w);
    }
    wire_end_array(w);
    wire_hidden(w, 4, 0);
    wire_hidden(w, 4, 0);
}

static void fixed_numbers(wire *w, const char *key, uint32_t *numbers, size_t count) {
    wire_array(w, key);
    for (size_t i = 0; i < count; i++)
        wire_u32(w, NULL, &numbers[i]);
    wire_end_array(w);
}

void layout_character_create(wire *w, message *m) {
    character_create *c = &m->create;
    wire_text(w, "account", &c->account);
    wire_hidden(w, 4, 1);
    wire_u32(w, "heritage", &c->heritage);
    wire_u32(w, "gender", &c->gender);
    fixed_numbers(w, "appearance", c->appearance, COUNT_OF(c->appearance));
    wire_array(w, "shades");
    for (size_t i = 0; i < COUNT_OF(c->shades); i++)
        wire_f64(w, NULL, &c->shades[i]);
    wire_end_array(w);
    wire_i32(w, "template", &c->template_index);
    fixed_numbers(w, "attributes", c->attributes, COUNT_OF(c->attributes));
    wire_u32(w, "slot", &c->slot);
    wire_u32(w, "class", &c->class_id);
    wire_numbers(w, "skills", &c->skills);
    wire_text(w, "name", &c->name);
    wire_u32(w, "start_area", &c->start_area);
    wire_u32(w, "admin", &c->admin);
    wire_u32(w, "sentinel", &c->sentinel);
}

void layout_character_created(wire *w, message *m) {
    wire_u32(w, "result", &m->notice.code);
    if (m->notice.code != 1)
        return;
    wire_id(w, "guid", &m->guid);
    wire_text(w, "name", &m->notice.name);
    wire_hidden(w, 4, 0);
}

void layout_enter_world(wire *w, message *m) {
    wire_id(w, "guid", &m->guid);
    wire_text(w, "account", &m->notice.name);
}

void layout_log_off(wire *w, message *m) {
    if (wire_has_more(w, m->guid != 0))
        layout_guid(w, m);
}

void layout_account_boot(wire *w, message *m) {
    if (wire_has_more(w, m->notice.text != NULL))
        layout_text(w, m);
}

void layout_account_banned(wire *w, message *m) {
    wire_u32(w, "seconds", &m->notice.code);
    layout_account_boot(w, m);
}
