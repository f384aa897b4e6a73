// The sums that have been published for the retail files, by which a user can prove the decoders.
#pragma once

#include "dat/records.h"

enum {
    MOST_TOTALS = 10,
};

// The totals of one kind of record. Each record adds to them in the same order.
typedef struct {
    const char *names[MOST_TOTALS];
    uint64_t values[MOST_TOTALS];
    int count;
} totals;

void totals_add_record(totals *t, const dat_record *record);
