// What the descriptions of several types of record share.
#include "inspect/describe.h"

void describe_each(reporter *r, const char *key, report_shape shape, const void *items,
                   uint32_t count, size_t size, describe_fn *describe) {
    report_open(r, REPORT_LIST, key);
    for (uint32_t i = 0; i < count; i++) {
        report_open(r, shape, NULL);
        describe(r, (const char *)items + i * size);
        report_close(r);
    }
    report_close(r);
}

void describe_pair(reporter *r, const void *item) {
    const dat_pair *pair = item;
    report_id(r, "key", pair->key);
    report_id(r, "value", pair->value);
}
