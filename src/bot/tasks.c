// Going, following and patrolling: the pilot of a bot's player.
#include "bot/bot.h"

#include "pilot/lookout.h"

#include <stdio.h>
#include <stdlib.h>

// Metres.
#define PASSED_WITHIN 1.0f
#define NEAREST_FOLLOWING 0.5f
#define FARTHEST 100.0f

enum {
    LOST_AFTER_TICKS = 10 * 30,
    SKIP_PAUSE_TICKS = 2 * 30, // A search that fails is the dearest kind.
    MOST_POINTS = 100000,
};

static void drop_pilots(bot_task *task) {
    acd_follower_free(task->follower);
    task->follower = NULL;
    chase_reset(&task->chase);
}

void task_interrupt(acd_bot *bot) {
    drop_pilots(&bot->task);
    bot->task.has_begun = false;
    bot->task.pause_ticks = bot->task.unseen_ticks = 0;
    acd_player_stop(bot->player);
}

void task_free(bot_task *task) {
    drop_pilots(task);
    free(task->points.items);
    *task = (bot_task){0};
}

// ---- Orders

void acd_bot_stop(acd_bot *bot) {
    task_free(&bot->task);
    acd_player_stop(bot->player);
}

// The follower stays, so that it finishes a jump or a use and keeps out of portals that refused.
static void take_points(acd_bot *bot, acd_bot_task kind, position_list points, float within) {
    acd_follower *follower = bot->task.follower;
    bot->task.follower = NULL;
    task_free(&bot->task);
    bot->task = (bot_task){kind, follower, .points = points, .within = within};
}

static acd_status copy_points(const acd_position *points, size_t count, position_list *copy,
                              acd_error *error) {
    acd_status status = ARRAY_RESERVE(*copy, count) ? ACD_OK : error_no_memory(error);
    for (; status == ACD_OK && copy->count < count; copy->count++)
        status = position_checked(&points[copy->count], &copy->items[copy->count], error);
    if (status != ACD_OK)
        free(copy->items);
    return status;
}

acd_status acd_bot_go(acd_bot *bot, const acd_position *goal, float within, acd_error *error) {
    if (!(within >= 0 && within <= FARTHEST))
        return error_set(error, ACD_ERROR_ARGUMENT, "the distance from a goal is from 0 to 100 m");
    position_list copy = {0};
    acd_status status = copy_points(goal, 1, &copy, error);
    if (status == ACD_OK)
        take_points(bot, ACD_TASK_GO, copy, within);
    return status;
}

static bool leads_anywhere(const acd_position *points, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (!(v3_length(position_offset(&points[0], &points[i])) <= 2 * PASSED_WITHIN))
            return true;
    return false;
}

acd_status acd_bot_patrol(acd_bot *bot, const acd_position *points, size_t count,
                          acd_error *error) {
    if (count > MOST_POINTS || !leads_anywhere(points, count))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "a patrol has 2 to %d points, not all within 2 m of the first",
                         MOST_POINTS);
    position_list copy = {0};
    acd_status status = copy_points(points, count, &copy, error);
    if (status == ACD_OK)
        take_points(bot, ACD_TASK_PATROL, copy, 0);
    return status;
}

acd_status acd_bot_follow(acd_bot *bot, uint32_t id, float distance, acd_error *error) {
    bot_task *task = &bot->task;
    if (!(distance >= NEAREST_FOLLOWING && distance <= FARTHEST))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "the distance to follow at is from 0.5 to 100 m");
    // Being told again must not make it forget a portal that the target has taken.
    if (task->kind != ACD_TASK_FOLLOW || task->target != id) {
        task_free(task);
        *task = (bot_task){ACD_TASK_FOLLOW, .chase.options = bot->routes, .target = id};
        task->chase.arrivals = bot->player->trip.arrivals;
    }
    task->chase.distance = distance;
    return ACD_OK;
}

// ---- Steering

static void end_task(acd_bot *bot, acd_news kind, const char *reason) {
    news_add(bot, (acd_bot_event){kind, .text = reason});
    acd_bot_stop(bot);
}

static void make_for(acd_bot *bot, uint32_t point) {
    bot_task *task = &bot->task;
    const acd_position *goal = &task->points.items[point];
    task->point = point;
    task->has_begun = true;
    if (task->follower ||
        acd_follower_create(goal, &bot->routes, &task->follower, &bot->failure) == ACD_OK)
        acd_follower_set_goal(task->follower, goal, task->within, &bot->failure);
}

static acd_follower_state steer_follower(acd_bot *bot) {
    acd_follower_state state = {ACD_ROUTE_SEARCHING};
    if (bot->task.follower) {
        acd_follower_steer(bot->task.follower, bot->player);
        acd_follower_get_state(bot->task.follower, &state);
    }
    return state;
}

static bool has_failed(acd_route_outcome outcome) {
    return outcome != ACD_ROUTE_SEARCHING && outcome != ACD_ROUTE_FOUND &&
           outcome != ACD_ROUTE_ARRIVED;
}

static void go(acd_bot *bot) {
    if (!bot->task.has_begun)
        make_for(bot, 0);
    acd_follower_state state = steer_follower(bot);
    if (state.outcome == ACD_ROUTE_ARRIVED)
        end_task(bot, ACD_NEWS_ARRIVED, "");
    else if (has_failed(state.outcome))
        end_task(bot, ACD_NEWS_FAILED, state.reason);
}

static uint32_t nearest_point(const acd_bot *bot) {
    const position_list *points = &bot->task.points;
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < points->count; i++)
        if (distance_from_player(bot->player, &points->items[i]) <
            distance_from_player(bot->player, &points->items[nearest]))
            nearest = i;
    return nearest;
}

static void pass_point(acd_bot *bot, acd_news kind, const char *reason) {
    bot_task *task = &bot->task;
    news_add(bot, (acd_bot_event){kind, .text = reason, .point = task->point});
    make_for(bot, (task->point + 1) % (uint32_t)task->points.count);
}

static void patrol(acd_bot *bot) {
    bot_task *task = &bot->task;
    if (task->pause_ticks > 0) {
        task->pause_ticks--;
        return;
    }
    if (!task->has_begun)
        make_for(bot, nearest_point(bot));
    if (distance_from_player(bot->player, &task->points.items[task->point]) <= PASSED_WITHIN)
        pass_point(bot, ACD_NEWS_ARRIVED, "");
    acd_follower_state state = steer_follower(bot);
    if (state.outcome == ACD_ROUTE_ARRIVED) {
        pass_point(bot, ACD_NEWS_ARRIVED, "");
    } else if (has_failed(state.outcome)) {
        // What refused it then may not on the next round.
        acd_follower *spent = task->follower;
        task->follower = NULL;
        pass_point(bot, ACD_NEWS_SKIPPED, state.reason);
        acd_follower_free(spent);
        task->pause_ticks = SKIP_PAUSE_TICKS;
    }
}

// A server that has restarted may have given the id to another, so the name must stay too.
static bool sees_target(acd_bot *bot, acd_bot_object *target) {
    bot_task *task = &bot->task;
    if (!sight_track(bot, task->target, target))
        return false;
    if (!*task->target_name)
        snprintf(task->target_name, sizeof task->target_name, "%s", target->name);
    return strncmp(target->name, task->target_name, sizeof task->target_name - 1) == 0;
}

static void follow(acd_bot *bot) {
    bot_task *task = &bot->task;
    acd_bot_object target;
    bool is_seen = sees_target(bot, &target);
    chase_steer(&task->chase, bot->player, is_seen ? &target.position : NULL, &bot->failure);
    if (is_seen)
        task->unseen_ticks = 0;
    else if (task->chase.stage == CHASE_CLOSING_IN && bot->player->phase == ACD_PHASE_IN_WORLD)
        task->unseen_ticks++;
    if (task->unseen_ticks <= LOST_AFTER_TICKS)
        return;
    char reason[BOT_NAME_SIZE + 40];
    snprintf(reason, sizeof reason, "%s has been out of sight for 10 s",
             *task->target_name ? task->target_name : "the object");
    end_task(bot, ACD_NEWS_FAILED, reason);
}

void task_steer(void *user, acd_player *player) {
    acd_bot *bot = user;
    // The nearest point is judged from where the player comes out.
    bool is_placed = player->phase == ACD_PHASE_IN_WORLD || bot->task.has_begun;
    if (bot->state.stage != ACD_BOT_PLAYING || bot->session.is_leaving)
        return;
    if (bot->task.kind == ACD_TASK_FOLLOW)
        follow(bot);
    else if (bot->task.kind == ACD_TASK_GO && is_placed)
        go(bot);
    else if (bot->task.kind == ACD_TASK_PATROL && is_placed)
        patrol(bot);
}
