// Text in the encodings that people's editors and the game use, turned into UTF-8.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// For the game's messages and data files, which have this code page everywhere.
void encoding_add_windows_1252(buffer *out, const uint8_t *bytes, size_t size);
// The same as a text of its own. NULL when memory runs out.
const char *encoding_copy_windows_1252(arena *memory, const uint8_t *bytes, size_t size);

// A text is UTF-8, or the UTF-16 that its byte-order mark declares; other bytes are refused.
// Drops the mark and makes every line end a LF.
// `label` names the source in a message. The caller frees `*text`.
acd_status encoding_clean_text(const void *bytes, size_t size, const char *label, char **text,
                               acd_error *error);
// The same for a file, or standard input for "-".
acd_status encoding_read_text(const char *path, unsigned most_mib, char **text, acd_error *error);

// By its first bytes. The second gives what the file is and what to do, or NULL if it may be text.
bool encoding_is_utf16(const char *bytes, size_t size);
const char *encoding_other_kind(const char *bytes, size_t size);
