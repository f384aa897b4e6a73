// Looking into the data files themselves. These take a path and not a world, so that they work
// on files too damaged to make one. They may be called from any thread.
#ifndef ACDREAM_DATA_H
#define ACDREAM_DATA_H

#include <acdream/base.h>

typedef struct {
    acd_line_fn *warn; // Told of oddities that do not stop the call. May be NULL.
    void *user;        // Passed to `warn`.
    bool json;         // The report is one line of JSON, not text for people.
    uint8_t reserved[39];
} acd_data_options;

// Decodes every record, and reports totals, how near the files come to each fixed limit, bytes left
// over and faults: the records and the parts of a directory that cannot be read. Faults do not make
// the call fail.
// `path` is the data folder or a file in it. `options` and `fault_count` may be NULL.
// Free `*report` with acd_free.
ACD_API acd_status acd_check_data(const char *path, const acd_data_options *options, char **report,
                                  size_t *fault_count, acd_error *error);

// Reports the fields of the record with this id, from each file that has one, or fails with
// ACD_ERROR_NOT_FOUND. The other arguments are as above.
ACD_API acd_status acd_inspect_record(const char *path, uint32_t id,
                                      const acd_data_options *options, char **report,
                                      acd_error *error);

#endif
