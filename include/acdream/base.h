// Errors, positions and the conventions of the whole interface.
//
// Units are metres, seconds and degrees. x is east, y north and z up. Text is UTF-8.
//
// Structs that end in `reserved` grow into it: start them as {0}, where zero means the default.
// Enums grow too, so give every switch a default. A handle is used by one thread at a time
// unless its declaration says otherwise. Every function that frees a handle accepts NULL.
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
    ACD_ERROR_NOT_FOUND = 4, // No such record, cell, place or object.
    ACD_ERROR_MEMORY = 5,
    ACD_ERROR_BLOCKED = 6, // There is no room, or it is out of reach.
    ACD_ERROR_REFUSED = 7, // A server said no, or ended the connection.
    ACD_ERROR_TIMEOUT = 8, // A server did not answer.
} acd_status;

// Filled in when a call fails. Wherever one is asked for, NULL is allowed.
typedef struct {
    acd_status status;
    char message[1020]; // One line for people: the file, the place in it and the cause.
} acd_error;

typedef struct {
    float x, y, z;
} acd_vec3;

typedef struct {
    float w, x, y, z;
} acd_quat;

// The signed distance of a point p is dot(normal, p) + d.
typedef struct {
    acd_vec3 normal;
    float d;
} acd_plane;

// `cell` is 0xXXYYCCCC: landblock XXYY, then a land cell (1 to 0x40) or a room (from 0x100).
// `origin` is between the feet, measured from the south-west corner of that landblock.
typedef struct {
    uint32_t cell;
    acd_vec3 origin;
    acd_quat rotation;
} acd_position;

// Receives one line of text, without its line end, valid during the call.
typedef void acd_line_fn(void *user, const char *line);

// The library's version, as "major.minor.patch".
ACD_API const char *acd_version(void);

// Frees text that the library returned through a `char **`.
ACD_API void acd_free(void *memory);

// A heading is in degrees clockwise from north; the one returned is from 0 up to 360.
ACD_API acd_quat acd_rotation_of_heading(float heading);
ACD_API float acd_heading_of_rotation(acd_quat rotation);
ACD_API float acd_heading_of_direction(acd_vec3 direction);

// The vector from one position to another, across landblocks.
ACD_API acd_vec3 acd_position_offset(const acd_position *from, const acd_position *to);

#endif
