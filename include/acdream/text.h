// Text as the library reads and writes it, for programs that add formats of their own.
// Nothing here depends on the locale, and all of it may be called from any thread.
#ifndef ACDREAM_TEXT_H
#define ACDREAM_TEXT_H

#include <acdream/base.h>

enum {
    ACD_NUMBER_TEXT = 32,    // Room for any number, with its terminator.
    ACD_POSITION_TEXT = 384, // Room for any position.
};

// Reads a file of up to 256 MiB, or standard input for "-", as UTF-8 with LF line ends. The file
// is UTF-8, or UTF-16 with a byte-order mark, with any line ends. Other bytes are a FORMAT error
// that names their line. Free `*text` with acd_free.
ACD_API acd_status acd_read_text(const char *path, char **text, acd_error *error);

// Writes to a temporary name and then renames, so a failure leaves an existing file whole.
// "-" is standard output.
ACD_API acd_status acd_write_file(const char *path, const void *bytes, size_t size,
                                  acd_error *error);

// Reads the whole of `text` as one finite number. A decimal comma is taken for a point, unless it
// could as well mark thousands, as in 1,500.
ACD_API bool acd_parse_number(const char *text, float *value);

// Writes the shortest text that reads back as the same float, and returns `text`.
ACD_API const char *acd_format_number(float value, char text[ACD_NUMBER_TEXT]);

// Writes the game's /loc form, "0xA9B40019 [84.000000 7.100000 94.005000] 1.000000 ...".
ACD_API const char *acd_format_loc(const acd_position *position, char text[ACD_POSITION_TEXT]);

// Writes map coordinates as the game shows them, "42.1N, 33.6E".
ACD_API const char *acd_format_coordinates(const acd_position *position,
                                           char text[ACD_POSITION_TEXT]);

// The one of `count` names that `word` is most likely a misspelling of, or NULL if none is near.
ACD_API const char *acd_nearest_name(const char *word, const char *const *names, size_t count);

#endif
