// Text, and what the client does in the world.
#include "protocol/layouts.h"

void layout_nothing(wire *w, message *m) {
    (void)w;
    (void)m;
}

void layout_guid(wire *w, message *m) {
    wire_id(w, "guid", &m->guid);
}

void layout_code(wire *w, message *m) {
    wire_u32(w, "code", &m->notice.code);
}

void layout_text(wire *w, message *m) {
    wire_text(w, "text", &m->notice.text);
}

void layout_code_and_text(wire *w, message *m) {
    layout_code(w, m);
    layout_text(w, m);
}

void layout_server_message(wire *w, message *m) {
    layout_text(w, m);
    wire_u32(w, "chat_type", &m->notice.chat_type);
}

static void speech(wire *w, message *m) {
    layout_text(w, m);
    wire_text(w, "name", &m->notice.name);
    layout_guid(w, m);
}

void layout_hear_speech(wire *w, message *m) {
    speech(w, m);
    wire_u32(w, "chat_type", &m->notice.chat_type);
}

void layout_tell(wire *w, message *m) {
    speech(w, m);
    wire_id(w, "target", &m->notice.target);
    wire_u32(w, "chat_type", &m->notice.chat_type);
    wire_hidden(w, 4, 0);
}

void layout_text_and_name(wire *w, message *m) {
    layout_text(w, m);
    wire_text(w, "name", &m->notice.name);
}

void layout_hear_emote(wire *w, message *m) {
    layout_guid(w, m);
    wire_text(w, "name", &m->notice.name);
    layout_text(w, m);
}

void layout_player_killed(wire *w, message *m) {
    layout_text(w, m);
    wire_id(w, "victim", &m->guid);
    wire_id(w, "killer", &m->notice.target);
}

void layout_question_expired(wire *w, message *m) {
    wire_u32(w, "kind", &m->question.kind);
    wire_u32(w, "context", &m->question.context);
}

void layout_question(wire *w, message *m) {
    layout_question_expired(w, m);
    wire_text(w, "text", &m->question.text);
}

void layout_answer(wire *w, message *m) {
    layout_question_expired(w, m);
    wire_u32(w, "yes", &m->question.is_yes);
}

static void position_and_stamps(wire *w, movement_report *report) {
    wire_position(w, "position", &report->position);
    wire_object(w, "stamps");
    wire_u16(w, "instance", &report->stamps.instance);
    wire_u16(w, "server_control", &report->stamps.server_control);
    wire_u16(w, "teleport", &report->stamps.teleport);
    wire_u16(w, "force_position", &report->stamps.force_position);
    wire_end_object(w);
}

void layout_autonomous_position(wire *w, message *m) {
    position_and_stamps(w, &m->report);
    wire_u8(w, "contact", &m->report.contact);
    wire_align(w);
}

// An axis has three bits in a row, from `bit`.
static void axis(wire *w, uint32_t flags, uint32_t bit, const char *const keys[3], raw_axis *a) {
    if (flags & bit)
        wire_id(w, keys[0], &a->command);
    if (flags & bit << 1)
        wire_u32(w, keys[1], &a->hold_key);
    if (flags & bit << 2)
        wire_f32(w, keys[2], &a->speed);
}

void wire_actions(wire *w, action_list *actions) {
    if (!WIRE_ITEMS(w, *actions))
        return;
    wire_array(w, "actions");
    for (uint32_t i = 0; i < actions->count; i++) {
        wire_array(w, NULL);
        wire_u16(w, NULL, &actions->items[i].command);
        wire_u16(w, NULL, &actions->items[i].stamp);
        wire_f32(w, NULL, &actions->items[i].speed);
        wire_end_array(w);
    }
    wire_end_array(w);
}

void layout_move_to_state(wire *w, message *m) {
    static const char *const keys[3][3] = {{"forward", "forward_hold_key", "forward_speed"},
                                           {"sidestep", "sidestep_hold_key", "sidestep_speed"},
                                           {"turn", "turn_hold_key", "turn_speed"}};
    movement_report *report = &m->report;
    wire_id(w, "flags", &report->flags);
    if (report->flags & RAW_HOLD_KEY)
        wire_u32(w, "hold_key", &report->hold_key);
    if (report->flags & RAW_STYLE)
        wire_id(w, "style", &report->style);
    axis(w, report->flags, RAW_FORWARD, keys[0], &report->forward);
    axis(w, report->flags, RAW_SIDESTEP, keys[1], &report->sidestep);
    axis(w, report->flags, RAW_TURN, keys[2], &report->turn);
    report->actions.count = report->flags >> RAW_ACTIONS_SHIFT;
    wire_actions(w, &report->actions);
    layout_autonomous_position(w, m);
}

void layout_jump(wire *w, message *m) {
    wire_f32(w, "extent", &m->report.extent);
    wire_vec3(w, "velocity", &m->report.velocity);
    position_and_stamps(w, &m->report);
}
