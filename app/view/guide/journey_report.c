#include "guide/journey_report.h"

void journey_report_begin(journey_report *report, const char *goal) {
    free(report->steps.items);
    *report = (journey_report){.is_shown = true};
    snprintf(report->goal, sizeof report->goal, "%s", goal);
}

static void add_step(void *user, const acd_journey_step *step) {
    journey_report *report = user;
    reported_step added = {.end_leg = step->first_leg + step->leg_count};
    snprintf(added.text, sizeof added.text, "%s", step->text);
    APPEND(report->steps, added);
}

static void measure(journey_report *report, const acd_route_info *route, uint64_t ticks) {
    uint64_t done = 0, in_leg = ticks - report->leg_began;
    for (uint32_t i = 0; i < report->leg && i < route->leg_count; i++)
        done += route->legs[i].ticks;
    if (report->leg < route->leg_count)
        done += in_leg < route->legs[report->leg].ticks ? in_leg : route->legs[report->leg].ticks;
    report->seconds = route->seconds;
    report->seconds_done = min_float((float)done * ACD_TICK, route->seconds);
    report->step = 0;
    while (report->step < report->steps.count &&
           report->steps.items[report->step].end_leg <= report->leg)
        report->step++;
}

void journey_report_update(journey_report *report, const acd_follower_state *now, uint64_t ticks) {
    report->outcome = now->outcome;
    snprintf(report->reason, sizeof report->reason, "%s", now->reason);
    if (now->outcome != ACD_ROUTE_FOUND && now->outcome != ACD_ROUTE_ARRIVED)
        return;
    if (now->plans != report->plan) {
        report->steps.count = 0;
        acd_route_list_steps(now->route, add_step, report);
    }
    if (now->plans != report->plan || now->leg != report->leg)
        report->leg_began = ticks;
    report->plan = now->plans;
    report->leg = now->leg;
    acd_route_info route;
    acd_route_get_info(now->route, &route);
    measure(report, &route, ticks);
}
