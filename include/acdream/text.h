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
// "-" is standard output. Only another DAT file replaces a DAT file; anything else is
// ACD_ERROR_ARGUMENT. A signal to the calling thread leaves no temporary file.
ACD_API acd_status acd_write_file(const char *path, const void *bytes, size_t size,
                                  acd_error *error);

// What can be written, as bits.
typedef enum {
    ACD_FORMAT_SCRIPT = 1,   // .txt
    ACD_FORMAT_TRACE = 2,    // .csv, or .txt
    ACD_FORMAT_NAV = 4,      // .nav
    ACD_FORMAT_SCENE = 8,    // .json, or .txt
    ACD_FORMAT_CAPTURE = 16, // .pcap or .cap
    ACD_FORMAT_PNG = 32,
    ACD_FORMAT_JPEG = 64, // .jpg or .jpeg
    ACD_FORMAT_BMP = 128,
    ACD_FORMAT_TGA = 256,
    ACD_FORMAT_AF = 512,
    ACD_FORMAT_MET = 1024,
    ACD_FORMAT_SQL = 2048,
} acd_file_format;

// Picks one of `formats` by the extension, or the lowest if that says nothing. ACD_ERROR_ARGUMENT
// if `path`, or the file that it links to, is named as another format. `format` may be NULL.
ACD_API acd_status acd_output_format(const char *path, uint32_t formats, acd_file_format *format,
                                     acd_error *error);

// Says before the work whether `path` could be written, and changes nothing. `data_folder` is as
// for acd_world_open, or NULL. ACD_ERROR_ARGUMENT for a DAT file, and for the places.json,
// scene.json and keys.txt of that folder or of any other that holds a client_portal.dat.
ACD_API acd_status acd_check_output(const char *path, const char *data_folder, acd_error *error);

// Whether two paths lead to one file by any links, or will once it is written. "-" is standard
// input. False for a device or a pipe, which holds nothing to lose.
ACD_API bool acd_same_file(const char *a, const char *b);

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
