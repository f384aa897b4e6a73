// For servers: could a character have got from one reported position to the next in that time?
#ifndef ACDREAM_MOVE_CHECK_H
#define ACDREAM_MOVE_CHECK_H

#include <acdream/trace.h>

// Follows the reports of one character. It remembers the last that was possible, and what speed
// and height the character may still have in hand.
typedef struct acd_move_checker acd_move_checker;

typedef struct {
    float lag; // Seconds by which a report may be later than the one after it is. Default 0.2.
    // Every jump comes as a report of its own, as the game's clients send it. Otherwise any move
    // may have had jumps in it, and so can be a quarter faster.
    bool jumps_are_reported;
    uint8_t reserved[27];
} acd_move_check_options;

typedef struct {
    double time; // In seconds, by any clock.
    acd_position position;
    bool jump; // It takes off from there.
    uint8_t reserved_bytes[3];
    float held_up; // Seconds that it may have waited behind a lost packet, on top of the lag.
    uint32_t reserved[4];
} acd_move_report;

typedef enum {
    ACD_MOVE_POSSIBLE = 0,
    ACD_MOVE_TOO_FAST = 1,
    ACD_MOVE_THROUGH_WALL = 2,
    ACD_MOVE_TOO_HIGH = 3, // Also a jump in mid-air, and staying up for too long.
    ACD_MOVE_NOWHERE = 4,  // It is not finite, or its cell is absent or does not hold it.
} acd_move_outcome;

typedef struct {
    acd_move_outcome outcome;
    float seconds;    // Since the last report that was possible.
    float distance;   // From there, on the map.
    float allowed;    // The farthest that it could have gone.
    char reason[160]; // For people, or "" if it was possible.
    uint32_t reserved[8];
} acd_move_verdict;

// `options` may be NULL.
ACD_API acd_status acd_move_checker_create(const acd_move_check_options *options,
                                           acd_move_checker **checker, acd_error *error);
ACD_API void acd_move_checker_free(acd_move_checker *checker);

// The next report is taken on trust, as the first is. For a teleport or a correction.
ACD_API void acd_move_checker_restart(acd_move_checker *checker);

// Judges a report against the last that was possible, among the objects of the view's layer.
// `body` gives the character's size, skills and rules, and need not be placed. Where there is
// doubt, the move is possible. A refusal is no failure of the call.
ACD_API acd_status acd_check_move(acd_move_checker *checker, acd_view *view, const acd_body *body,
                                  const acd_move_report *report, acd_move_verdict *verdict,
                                  acd_error *error);

// What an honest character does instead: it runs from the last possible report straight at this
// one for that time, up to a minute, and jumps first if that is higher than a step. The caller
// frees the trace. Fails as acd_body_place does, and with ACD_ERROR_ARGUMENT before any report.
ACD_API acd_status acd_trace_move(const acd_move_checker *checker, acd_view *view,
                                  const acd_body *body, const acd_move_report *report,
                                  acd_trace **trace, acd_error *error);

#endif
