// `decode`: a capture file's frames, handed to the library.
#include "cli/cli.h"

#ifdef ACDREAM_HAS_PCAP
#include <errno.h>
#include <inttypes.h>
#include <pcap/pcap.h>
#include <string.h>

static void print_line(void *user, const char *line) {
    (void)user;
    puts(line);
}

// ---- Checking moves

typedef struct {
    const char *trace_path; // NULL for none, and once it has been written.
    acd_status status;
    acd_error error;
} move_printer;

static void pass_over_line(void *user, const char *line) {
    (void)user;
    (void)line;
}

static void put_position(buffer *out, const char *key, const acd_position *position) {
    json_begin_object(out, key);
    json_put_cell_and_pos(out, position);
    json_end_object(out);
}

static void print_refusal(void *user, const acd_refused_move *move) {
    static const char *const OUTCOMES[] = {"possible", "too_fast", "through_wall", "too_high",
                                           "nowhere"};
    static_assert(COUNT_OF(OUTCOMES) == ACD_MOVE_NOWHERE + 1, "a name for each outcome");
    move_printer *p = user;
    if (p->status != ACD_OK)
        return;
    buffer out = {0};
    json_begin_object(&out, NULL);
    json_put_integer(&out, "packet", (int64_t)move->packet);
    json_put_float(&out, "time", (float)move->report.time);
    json_put_integer(&out, "connection", move->connection);
    json_put_string(&out, "outcome", OUTCOMES[move->verdict.outcome]);
    json_put_string(&out, "reason", move->verdict.reason);
    put_position(&out, "from", &move->from);
    put_position(&out, "to", &move->report.position);
    p->status = print_json(&out, &p->error);
    if (p->status != ACD_OK || !p->trace_path || !move->trace)
        return;
    p->status = acd_trace_write(move->trace, p->trace_path, &p->error);
    p->trace_path = NULL;
}

static acd_status open_world(app_context *context, const arguments *args,
                             acd_move_check_options *options, acd_error *error) {
    const char *trace = option_text(args, "trace");
    if (!option_text(args, "check") && (trace || option_text(args, "lag")))
        return error_set(error, ACD_ERROR_ARGUMENT, "--trace and --lag need --check");
    if (!option_text(args, "check"))
        return ACD_OK;
    if (option_text(args, "packets"))
        return error_set(error, ACD_ERROR_ARGUMENT, "--check and --packets do not go together");
    acd_status status = option_number(args, "lag", 0.001f, 60, &options->lag, error);
    return status == ACD_OK ? app_context_open(context, args, false, error) : status;
}

// ---- The file

static acd_status open_file(const char *path, const char *label, pcap_t **file, acd_error *error) {
    char problem[PCAP_ERRBUF_SIZE];
    FILE *stream = file_is_standard_stream(path) ? stdin : file_open(path, "rb");
    if (!stream)
        return error_set(error, ACD_ERROR_IO, "%s: cannot be read: %s", label, strerror(errno));
    *file = pcap_fopen_offline(stream, problem);
    if (*file)
        return ACD_OK;
    fclose(stream);
    return error_set(error, ACD_ERROR_FORMAT, "%s: is not a pcap or pcapng file: %s", label,
                     problem);
}

// What comes before any damage to the file is still decoded.
static acd_status read_frames(pcap_t *file, acd_capture *capture, acd_capture_totals *totals,
                              acd_error *error) {
    struct pcap_pkthdr *header;
    const unsigned char *bytes;
    acd_status status = ACD_OK;
    uint64_t frames = 0;
    int result = 0;
    for (; status == ACD_OK; frames++) {
        result = pcap_next_ex(file, &header, &bytes);
        if (result != 1)
            break;
        double seconds = (double)header->ts.tv_sec + (double)header->ts.tv_usec / 1e6;
        status = acd_capture_add(capture, seconds, bytes, header->caplen, error);
    }
    if (status == ACD_OK)
        status = acd_capture_finish(capture, totals, error);
    if (status == ACD_OK && result == PCAP_ERROR)
        return error_set(error, ACD_ERROR_FORMAT, "frame %" PRIu64 ": %s", frames + 1,
                         pcap_geterr(file));
    return status;
}

static void warn(const char *label, uint64_t count, const char *what) {
    if (count > 0)
        print_warning("%s: %s: %" PRIu64, label, what, count);
}

static int summarise(const char *label, const acd_capture_totals *t) {
    warn(label, t->damaged_packets, "packets left out as damaged or cut short");
    warn(label, t->unverified_packets, "packets not verified, for lack of their handshake");
    warn(label, t->lost_messages, "messages missing from the capture");
    warn(label, t->malformed_messages, "malformed messages");
    if (t->packets == 0) {
        acd_error none;
        error_set(&none, ACD_ERROR_NOT_FOUND,
                  "%s: none of its %" PRIu64 " frames is the game's traffic", label,
                  t->foreign_frames);
        complain(&none);
        return EXIT_NO;
    }
    return t->damaged_packets + t->lost_messages + t->malformed_messages > 0 ? EXIT_NO : EXIT_YES;
}

static acd_status decode(app_context *context, const arguments *args, pcap_t *file,
                         const acd_move_check_options *check, acd_capture_totals *totals,
                         acd_error *error) {
    acd_capture_options options = {.line = context->world ? pass_over_line : print_line,
                                   .link_type = (uint32_t)pcap_datalink(file),
                                   .packets = option_text(args, "packets")};
    move_printer printer = {option_text(args, "trace")};
    acd_capture *capture;
    acd_status status = acd_capture_create(&options, &capture, error);
    if (status == ACD_OK && context->world)
        status = acd_capture_check_moves(capture, context->view, &context->body, check,
                                         print_refusal, &printer, error);
    if (status == ACD_OK)
        status = read_frames(file, capture, totals, error);
    acd_capture_free(capture);
    if (status != ACD_OK)
        return error_prefix(error, status, "%s", file_label(args->words[0]));
    *error = printer.error;
    return printer.status;
}

static int run(app_context *context, const arguments *args) {
    const char *path = args->words[0], *label = file_label(path);
    acd_error error;
    acd_move_check_options check = {0};
    pcap_t *file = NULL;
    if (open_world(context, args, &check, &error) != ACD_OK ||
        open_file(path, label, &file, &error) != ACD_OK)
        return complain(&error);
    acd_capture_totals totals = {0};
    acd_status status = decode(context, args, file, &check, &totals, &error);
    pcap_close(file);
    if (status != ACD_OK)
        return complain(&error);
    int exit_status = summarise(label, &totals);
    if (context->world)
        fprintf(stderr,
                "acdream: %" PRIu64 " of %" PRIu64 " reported positions were not possible\n",
                totals.refused_moves, totals.moves);
    return totals.refused_moves > 0 ? EXIT_NO : exit_status;
}
#else
static int run(app_context *context, const arguments *args) {
    (void)context;
    (void)args;
    acd_error error;
    error_set(&error, ACD_ERROR_ARGUMENT,
              "this acdream was built without libpcap; install it (libpcap-dev) and build again");
    return complain(&error);
}
#endif

static const option OPTIONS[] = {
    {"packets", NULL, "one line for each datagram instead"},
    {"check", NULL, "one line for each reported move that was not possible instead"},
    {"lag", "S", "with --check: how much the delay of reports varies (default 0.2)"},
    {"trace", "FILE", "with --check: write an honest attempt at the first such move", ROLE_OUTPUT,
     ACD_FORMAT_TRACE},
    {NULL, NULL, NULL}};

const command DECODE_COMMAND = {
    .name = "decode",
    .usage = "CAPTURE.pcap [--packets | --check]",
    .summary = "Print the game's messages in a network capture, one JSON object a line",
    .details =
        "It reads pcap and pcapng files of Ethernet, loopback and Linux cooked links, and\n"
        "verifies every checksum. Status 1 means that something was damaged or missing,\n"
        "or with --check that a move was not possible. That needs the server's data files.\n\n"
        "Examples:\n"
        "  acdream decode run.pcap | grep UpdatePosition\n"
        "  acdream decode run.pcap --check --dat ~/ac",
    .least_words = 1,
    .most_words = 1,
    .word_role = ROLE_POSITIONS,
    .options = {OPTIONS},
    .without_world = true,
    .run = run};
