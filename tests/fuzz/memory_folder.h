// A data folder on the heap, where the sanitizer sees a read past the end of a file, as it would
// not in a mapping. The linker sends the library's calls here.
#pragma once

#include "dat/dat.h"

#define MEMORY_FOLDER "memory"

// Copies the file into the folder, beside a small sound one of the other kind.
void memory_folder_set(bool is_cell_file, const void *bytes, size_t size);
// Checks the folder, and inspects one record.
void memory_folder_examine(uint32_t id, bool as_json);

// The demo world's files, and a way to hear of each of their records.
const dat_set *demo_files(void);
typedef void record_fn(const dat_file *file, uint32_t id, dat_bytes record);
void visit_demo_records(record_fn *visit);
