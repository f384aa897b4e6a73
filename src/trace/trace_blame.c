// Why a replay may differ from its trace, other than by a fault: the file has been rounded, the
// rules are not the trace's own, or a rule has been corrected since it was written.
#include "trace/trace.h"

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

// A file that has all its digits has more than these: its tick of 1/30 s alone does.
enum {
    MOST_ROUNDED_DECIMALS = 8,
    MOST_ROUNDED_DIGITS = 7,
};

typedef struct {
    unsigned long parts[3];
} version;

// A release that changed what a preset does. Add one whenever a pinned hash changes.
static const struct {
    const char *version;
    const char *in_all, *in_retail; // What changed, or NULL.
} CORRECTIONS[] = {
    {"0.2.0", "reversed animations and placement",
     "rims, ceilings, buildings, doors and getting stuck"},
};

// The last release whose traces named no writer.
static const char UNNAMED[] = "0.1.0";

static version version_of(const char *text) {
    version parsed = {{0}};
    for (int i = 0; i < 3 && is_digit(*text); i++) {
        char *end;
        parsed.parts[i] = strtoul(text, &end, 10);
        text = *end == '.' ? end + 1 : end;
    }
    return parsed;
}

static bool is_before(const char *first, const char *second) {
    version a = version_of(first), b = version_of(second);
    for (int i = 0; i < 3; i++)
        if (a.parts[i] != b.parts[i])
            return a.parts[i] < b.parts[i];
    return false;
}

static float rounded(float exact, int decimals) {
    double scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    return (float)(round((double)exact * scale) / scale);
}

// How many decimals leave a number this many significant digits.
static int decimals_for(float exact, int digits) {
    double size = fabs((double)exact);
    for (; size >= 1 && digits > 0; size /= 10)
        digits--;
    for (; size > 0 && size < 0.1; size *= 10)
        digits++;
    return digits;
}

// Whether `stored` is `exact`, cut to the length of the longest number in the file.
static bool rounds_to(const acd_trace *trace, float exact, float stored) {
    if (exact == stored || trace->most_decimals == 0)
        return false;
    if (trace->most_decimals <= MOST_ROUNDED_DECIMALS &&
        rounded(exact, trace->most_decimals) == stored)
        return true;
    return trace->most_digits <= MOST_ROUNDED_DIGITS &&
           rounded(exact, decimals_for(exact, trace->most_digits)) == stored;
}

// Either the tick has been rounded, or that alone accounts for each value that differs.
static bool looks_rounded(const acd_trace *trace, size_t row, const trace_output *got) {
    if (rounds_to(trace, ACD_TICK, trace->inputs.items[row].dt))
        return true;
    for (int i = 0; i < OUTPUTS; i++) {
        trace_value ours = got->values[i], stored = trace->outputs.items[row].values[i];
        if (!(trace->output_columns >> i & 1) || same_output(i, ours, stored))
            continue;
        if (output_is_hex(i) || !rounds_to(trace, ours.number, stored.number))
            return false;
    }
    return true;
}

static void blame_version(buffer *out, const acd_trace *trace) {
    bool is_ace = rules_equal(&trace->header.rules, &(acd_rules){0});
    bool is_named = strncmp(trace->writer, TRACE_WRITER, strlen(TRACE_WRITER)) == 0;
    if (*trace->writer && !is_named)
        return;
    const char *written = is_named ? trace->writer + strlen(TRACE_WRITER) : UNNAMED;
    version shown = version_of(written);
    if (is_before(ACD_VERSION, written))
        buffer_format(out,
                      " (acdream %lu.%lu.%lu wrote the trace, and may have corrected a rule of "
                      "this version, %s)",
                      shown.parts[0], shown.parts[1], shown.parts[2], ACD_VERSION);
    for (size_t i = 0; i < COUNT_OF(CORRECTIONS); i++) {
        const char *subject =
            is_ace || !CORRECTIONS[i].in_retail ? CORRECTIONS[i].in_all : CORRECTIONS[i].in_retail;
        if (!subject || !is_before(written, CORRECTIONS[i].version))
            continue;
        // ACE's own traces name no writer either, but only acdream has other rules.
        bool is_ours = is_named || !is_ace;
        buffer_format(out,
                      " (%sacdream %lu.%lu.%lu wrote the trace, %s version %s has since "
                      "corrected rules for %s)",
                      is_ours ? "" : "if ", shown.parts[0], shown.parts[1], shown.parts[2],
                      is_ours ? "and" : "then", CORRECTIONS[i].version, subject);
        return;
    }
}

void trace_blame(buffer *out, const acd_trace *trace, const acd_rules *rules, size_t row,
                 const trace_output *got) {
    if (!rules_equal(rules, &trace->header.rules)) {
        buffer_text(out, " (the trace was made under other rules: ");
        rules_write(out, &trace->header.rules);
        buffer_text(out, ")");
    } else if (looks_rounded(trace, row, got)) {
        buffer_text(out, " (the file's numbers seem to have been rounded, as a spreadsheet does; a "
                         "replay needs every digit)");
    } else {
        blame_version(out, trace);
    }
}
