// Errors, positions and the conventions of the whole interface.
//
// Units. Metres, seconds and degrees; x is east, y north and z up. Text and paths are UTF-8.
//
// Growth. A struct with `reserved` fields grows into them, and one without never changes. Start
// each as {0}, or {} in C++: zero is the default. Enums and flags grow too, so give every switch a
// default, and in other languages take an enum as a 32-bit integer. A bool is one byte.
//
// Ownership. A pointer may be NULL only where that is said. What a call is given, with all that it
// points to, is not kept unless that is said; callbacks and their `user` are. What comes back
// through a `**` is the caller's to free, and is NULL after a failure. Freeing NULL does nothing.
//
// Threads. There is no global state. A handle is used by one thread at a time, though not always
// the same one, unless its declaration allows more. A callback runs inside the call that causes it
// unless that is said, and must return: no exception or longjmp may pass through the library.
#ifndef ACDREAM_BASE_H
#define ACDREAM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(ACD_BUILDING) && defined(_WIN32)
#define ACD_API __declspec(dllexport)
#elif defined(ACD_BUILDING)
#define ACD_API __attribute__((visibility("default")))
#elif defined(__cplusplus)
#define ACD_API extern "C"
#else
#define ACD_API
#endif

typedef enum {
    ACD_OK = 0,
    ACD_ERROR_ARGUMENT = 1,  // The call was wrong, or a value is out of range.
    ACD_ERROR_IO = 2,        // A file could not be read or written.
    ACD_ERROR_FORMAT = 3,    // Input is damaged, or not what it should be.
    ACD_ERROR_NOT_FOUND = 4, // No such record, cell or object.
    ACD_ERROR_MEMORY = 5,
    ACD_ERROR_BLOCKED = 6, // There is no room, or it is out of reach.
    ACD_ERROR_REFUSED = 7, // A server said no, or ended the connection.
    ACD_ERROR_TIMEOUT = 8, // A server did not answer.
} acd_status;

// Filled in when a call fails, and meaningless otherwise. Wherever one is asked for, NULL is
// allowed.
typedef struct {
    acd_status status;
    char message[1020]; // One line for people: the file, the place in it and the cause.
} acd_error;

typedef struct {
    float x, y, z;
} acd_vec3;

// A rotation. Placing a body or an object normalises it, and takes all zero as facing north.
typedef struct {
    float w, x, y, z;
} acd_quat;

// The signed distance of a point p is dot(normal, p) + d.
typedef struct {
    acd_vec3 normal;
    float d;
} acd_plane;

// `cell` is 0xXXYYCCCC: landblock XXYY, then a land cell (1 to 0x40) or a room (from 0x100).
// `origin` is between the feet, measured from the south-west corner of that landblock, whose side
// is 192 m. Outdoors, placing a body finds the right cell, so a position is moved by its `origin`.
typedef struct {
    uint32_t cell;
    acd_vec3 origin;
    acd_quat rotation;
} acd_position;

// Receives one line of text, without its line end, valid during the call.
typedef void acd_line_fn(void *user, const char *line);

// The library's version, as "major.minor.patch". The text is constant.
ACD_API const char *acd_version(void);

// Frees text or an array from a call that says to.
ACD_API void acd_free(void *memory);

// A heading is in degrees clockwise from north; the one returned is from 0 up to 360. That of a
// direction ignores its z.
ACD_API acd_quat acd_rotation_of_heading(float heading);
ACD_API float acd_heading_of_rotation(acd_quat rotation);
ACD_API float acd_heading_of_direction(acd_vec3 direction);

// The vector from one position to another, across landblocks.
ACD_API acd_vec3 acd_position_offset(const acd_position *from, const acd_position *to);

#endif
