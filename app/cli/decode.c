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

static int run(app_context *context, const arguments *args) {
    (void)context;
    const char *path = args->words[0], *label = file_label(path);
    acd_error error;
    pcap_t *file = NULL;
    if (open_file(path, label, &file, &error) != ACD_OK)
        return complain(&error);
    acd_capture_options options = {.line = print_line,
                                   .link_type = (uint32_t)pcap_datalink(file),
                                   .packets = option_text(args, "packets")};
    acd_capture *capture;
    acd_capture_totals totals = {0};
    acd_status status = acd_capture_create(&options, &capture, &error);
    if (status == ACD_OK)
        status = read_frames(file, capture, &totals, &error);
    acd_capture_free(capture);
    pcap_close(file);
    if (status == ACD_OK)
        return summarise(label, &totals);
    error_prefix(&error, status, "%s", label);
    return complain(&error);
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

static const option OPTIONS[] = {{"packets", NULL, "one line for each datagram instead"},
                                 {NULL, NULL, NULL}};

const command DECODE_COMMAND = {
    .name = "decode",
    .usage = "CAPTURE.pcap [--packets]",
    .summary = "Print the game's messages in a network capture, one JSON object a line",
    .details = "It reads pcap and pcapng files of Ethernet, loopback and Linux cooked links, and\n"
               "verifies every checksum. Status 1 means that something was damaged or missing.\n\n"
               "Example:\n"
               "  acdream decode run.pcap | grep UpdatePosition",
    .least_words = 1,
    .most_words = 1,
    .options = {OPTIONS},
    .without_world = true,
    .run = run};
