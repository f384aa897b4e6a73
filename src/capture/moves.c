#include "capture/moves.h"

void judged_player_free(judged_player *player) {
    character_free(&player->told);
    acd_move_checker_free(player->checker);
}

static bool tell_of_refusal(const move_judge *judge, const judged_player *player,
                            const acd_body *body, acd_refused_move *move) {
    acd_trace *trace;
    acd_status status =
        acd_trace_move(player->checker, judge->view, body, &move->report, &trace, NULL);
    move->from = player->checker->last.report.position;
    move->trace = trace;
    judge->refused(judge->user, move);
    acd_trace_free(trace);
    return status != ACD_ERROR_MEMORY;
}

static acd_body body_of(const move_judge *judge, const judged_player *player) {
    acd_body body = judge->body;
    if (!player->has_description)
        return body;
    // A client learns late that it is exhausted. Skills that are out of range change nothing.
    acd_skills skills = character_skills(&player->told);
    skills.exhausted = false;
    acd_body_set_skills(judge->view, &body, &skills, NULL);
    return body;
}

static bool judge_report(const move_judge *judge, judged_player *player, acd_refused_move *move,
                         acd_capture_totals *totals) {
    const acd_body body = body_of(judge, player);
    if (acd_check_move(player->checker, judge->view, &body, &move->report, &move->verdict, NULL) ==
        ACD_ERROR_MEMORY)
        return false;
    totals->moves++;
    if (move->verdict.outcome == ACD_MOVE_POSSIBLE) {
        player->was_refused = false;
        return true;
    }
    totals->refused_moves++;
    bool is_told = tell_of_refusal(judge, player, &body, move);
    // Nothing sends it back, so if it stays away it is followed from there.
    if (player->was_refused)
        acd_move_checker_restart(player->checker);
    player->was_refused = !player->was_refused;
    return is_told;
}

static bool take_from_server(judged_player *player, const message *m) {
    character_apply(&player->told, m);
    player->has_description |= m->kind == MSG_PLAYER_DESCRIPTION;
    if (m->kind == MSG_PLAYER_CREATE && player->checker)
        acd_move_checker_restart(player->checker);
    return !player->told.out_of_memory;
}

bool judge_message(const move_judge *judge, judged_player *player, const message *m,
                   acd_refused_move where, acd_capture_totals *totals) {
    if (m->kind != MSG_AUTONOMOUS_POSITION && m->kind != MSG_MOVE_TO_STATE && m->kind != MSG_JUMP)
        return take_from_server(player, m);
    if (!player->checker &&
        acd_move_checker_create(&judge->options, &player->checker, NULL) != ACD_OK)
        return false;
    // The client's own counters say when it has taken a teleport or a correction.
    const stamps *now = &m->report.stamps;
    if (now->teleport != player->teleport || now->force_position != player->force_position)
        acd_move_checker_restart(player->checker);
    player->teleport = now->teleport;
    player->force_position = now->force_position;
    where.report.position = m->report.position;
    where.report.jump = m->kind == MSG_JUMP;
    return judge_report(judge, player, &where, totals);
}
