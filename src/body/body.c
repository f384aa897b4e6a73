// Making, placing and reading a body.
#include "body/body.h"

#include <acdream/text.h>

size_t acd_body_size(void) {
    return sizeof(acd_body);
}

static acd_status check_skills(const acd_skills *skills, acd_error *error) {
    if (skills->run_skill >= 0 && skills->run_skill <= 1e6f && skills->jump_skill >= 0 &&
        skills->jump_skill <= 1e6f && skills->burden >= 0 && skills->burden <= 1e6f &&
        skills->run_rate >= 0 && skills->run_rate <= 100)
        return ACD_OK;
    return error_set(error, ACD_ERROR_ARGUMENT,
                     "skills and burden must be from 0 to a million, and a run rate up to 100");
}

// Leaves only what the body is, and forgets all that has happened to it.
static void start_afresh(acd_body *body, const motion_table *table, abilities able) {
    const mover *old = &body->mover;
    mover fresh = {.position = {.rotation = QUAT_IDENTITY},
                   .state = old->state,
                   .shape = old->shape,
                   .id = old->id,
                   .kind = old->kind,
                   .rules = old->rules};
    *body = (acd_body){.mover = fresh,
                       .setup = body->setup,
                       .motion_table = table->id,
                       .scale = body->scale,
                       .clock = (double)NAN};
    const motion_context who = {&body->interpreter, &body->mover, table};
    motion_init(&who, able);
    motion_ground_changed(&who); // A new creature is Falling until its placement finds ground.
}

static acd_status find_setup(acd_view *view, uint32_t id, const model **setup, acd_error *error) {
    if (dat_type_of(id) == DAT_SETUP)
        return model_get(&view->world->assets, id, setup, error);
    return error_set(error, ACD_ERROR_NOT_FOUND, "0x%08X is not a Setup: those start with 0x02",
                     id);
}

acd_status acd_body_init(acd_view *view, acd_body *body, const acd_body_options *options,
                         acd_error *error) {
    acd_body_options asked = options ? *options : (acd_body_options){0};
    acd_rules rules = asked.rules ? *asked.rules : rules_retail();
    acd_skills skills =
        asked.skills ? *asked.skills : (acd_skills){.run_skill = 100, .jump_skill = 100};
    float scale = asked.scale != 0 ? asked.scale : 1;
    if (!(scale >= 0.01f && scale <= 100))
        return error_set(error, ACD_ERROR_ARGUMENT, "a body's scale must be from 0.01 to 100");
    if ((unsigned)asked.kind > ACD_KIND_SOLID_PLAYER)
        return error_set(error, ACD_ERROR_ARGUMENT, "that is not a kind of body");
    const model *setup = NULL;
    const motion_table *table = NULL;
    acd_status status = rules_check(&rules, error);
    if (status == ACD_OK)
        status = check_skills(&skills, error);
    if (status == ACD_OK)
        status = find_setup(view, asked.setup ? asked.setup : HUMAN_SETUP, &setup, error);
    if (status == ACD_OK)
        status = motion_table_get(
            view, asked.motion_table ? asked.motion_table : HUMAN_MOTION_TABLE, &table, error);
    if (status != ACD_OK)
        return status;
    mover m = {.state = asked.state ? asked.state : ACD_STATE_WALKER,
               .shape = mover_shape_of(setup, scale),
               .id = asked.id,
               .kind = asked.kind ? asked.kind : ACD_KIND_PLAYER,
               .rules = rules};
    if (m.shape.sphere_count > 0 && !(m.shape.spheres[FOOT].radius > 0))
        return error_set(error, ACD_ERROR_FORMAT, "the first sphere of Setup 0x%08X has no size",
                         setup->id);
    if (kind_is_player(m.kind) && !(m.shape.step_up > 0) && rules.default_step_up > 0)
        m.shape.step_up = rules.default_step_up;
    // With none it would never find a polygon floor again, and so be held wherever it stood.
    if (rules.unstick && !(m.shape.step_down > 0))
        m.shape.step_down = m.shape.spheres[FOOT].radius;
    *body = (acd_body){.mover = m, .setup = setup->id, .scale = scale};
    start_afresh(body, table, abilities_of(&skills, &rules));
    return ACD_OK;
}

void body_get_recipe(const acd_body *body, body_recipe *recipe) {
    const mover *m = &body->mover;
    const abilities *able = &body->interpreter.able;
    recipe->rules = m->rules;
    recipe->skills = (acd_skills){
        .run_rate = able->run_rate, .jump_skill = able->jump_skill, .burden = able->burden};
    recipe->options =
        (acd_body_options){&recipe->rules, &recipe->skills, body->setup, body->motion_table,
                           body->scale,    m->state,        m->kind,     .id = m->id};
}

static const char *why_nowhere(const acd_view *view, uint32_t cell_id) {
    if (!id_is_room(cell_id))
        return "the data files have no land there";
    const cell *room = find_cell(&view->near, cell_id);
    if (!room)
        return "the data files have no such room";
    return room->room.opening_count == 0 ? "that room has no openings, and the game lets nobody in"
                                         : "it is outside that room";
}

static bool is_open_sea(const acd_view *view, acd_position at) {
    const cell *land = id_is_room(at.cell) ? NULL : locate_cell(&view->near, &at, at.origin, 0);
    return land && land->land.open_sea;
}

static acd_status refuse_place(const acd_view *view, const acd_position *at, placement outcome,
                               acd_error *error) {
    char text[ACD_POSITION_TEXT];
    *(strchr(acd_format_loc(at, text), ']') + 1) = 0;
    if (outcome == PLACE_NO_ROOM && is_open_sea(view, *at))
        return error_set(error, ACD_ERROR_BLOCKED, "%s is in open sea, which no body can enter",
                         text);
    if (outcome == PLACE_NO_ROOM)
        return error_set(error, ACD_ERROR_BLOCKED, "there is no room for the body at %s", text);
    if (outcome == PLACE_OTHER_LANDBLOCK)
        return error_set(error, ACD_ERROR_BLOCKED, "a body at %s would end in another landblock",
                         text);
    return error_set(error, ACD_ERROR_NOT_FOUND, "no cell holds %s: %s", text,
                     why_nowhere(view, at->cell));
}

acd_status acd_body_place(acd_view *view, acd_body *body, const acd_position *position,
                          uint32_t flags, acd_error *error) {
    acd_body placed = *body;
    motion_context who = {&placed.interpreter, &placed.mover, NULL};
    acd_position at;
    acd_status status = position_checked(position, &at, error);
    if (status == ACD_OK)
        status = motion_table_get(view, body->motion_table, &who.table, error);
    if (status != ACD_OK)
        return status;
    // A land id whose point lies in another landblock belongs there, however far that is.
    acd_position covered = at;
    if (!id_is_room(at.cell))
        position_rebase(&covered);
    if (!view_cover(view, &covered))
        return error_no_memory(error);
    if (!(flags & ACD_PLACE_KEEP_MOTION))
        start_afresh(&placed, who.table, body->interpreter.able);
    bool as_server = flags & ACD_PLACE_AS_SERVER;
    move_report report;
    placement outcome =
        mover_place(view, &placed.mover, &at,
                    (place_options){!(flags & ACD_PLACE_NO_SLIDE), as_server}, &report);
    if (outcome != PLACED && !(outcome == PLACED_NOWHERE && as_server))
        return refuse_place(view, &at, outcome, error);
    if (outcome == PLACED)
        body_after_commit(&who, &report, NULL);
    if (flags & ACD_PLACE_KEEP_MOTION)
        placed.mover.velocity = v3(0, 0, 0);
    else
        animator_drop_links(&placed.interpreter.animator, who.table);
    placed.mover.flags |= MOVER_ACTIVE;
    placed.stuck_for = 0;
    *body = placed;
    return ACD_OK;
}

acd_status acd_body_set_skills(acd_view *view, acd_body *body, const acd_skills *skills,
                               acd_error *error) {
    motion_context who;
    acd_status status = check_skills(skills, error);
    if (status == ACD_OK)
        status = body_motion_context(view, body, &who, error);
    if (status != ACD_OK)
        return status;
    float old_rate = body->interpreter.able.run_rate;
    body->interpreter.able = abilities_of(skills, &body->mover.rules);
    if (body->interpreter.able.run_rate != old_rate && body->mover.in_cell)
        motion_reapply(&who);
    return ACD_OK;
}

static acd_ground ground_of(const mover *m) {
    if (!m->in_cell)
        return ACD_GROUND_NOWHERE;
    if (m->flags & MOVER_ON_WALKABLE)
        return ACD_GROUND_STANDING;
    return m->flags & MOVER_CONTACT ? ACD_GROUND_STEEP : ACD_GROUND_AIRBORNE;
}

void acd_body_get_state(const acd_body *body, acd_body_state *state) {
    const mover *m = &body->mover;
    const clip_sequence *playing = &body->interpreter.animator.sequence;
    const sphere *top = &m->shape.spheres[HEAD];
    *state = (acd_body_state){.position = m->position,
                              .ground = ground_of(m),
                              .flags = m->flags,
                              .velocity = m->velocity,
                              .achieved = body->achieved,
                              .motion = body->interpreter.animator.main.command,
                              .animation = playing->animation,
                              .frame = playing->frame,
                              .radius = m->shape.spheres[FOOT].radius,
                              .height = top->center.z + top->radius,
                              .step_up = m->shape.step_up,
                              .step_down = m->shape.step_down};
    if (m->flags & MOVER_CONTACT) {
        state->contact = m->contact;
        state->contact_cell = m->contact_cell;
    }
    if (m->flags & MOVER_SLIDING)
        state->sliding_normal = m->sliding_normal;
}
