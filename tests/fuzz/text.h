// An input that is a byte of options and then a text file. Linking text.c makes libFuzzer change
// whole numbers and lines too.
#pragma once

#include "fuzz/fuzz.h"

// Offers it in UTF-8 and in UTF-16.
void add_text_seed(uint8_t options, const char *text);
// Offers a file in parts of `lines` lines, each after `opening`, up to `most` parts.
void add_file_seeds(uint8_t options, const char *opening, const char *path, int lines, int most);

// From now on every text file that the library reads holds the input's text, or else what the
// library wrote last. Returns the options.
uint8_t serve_text(const uint8_t *bytes, size_t size);
