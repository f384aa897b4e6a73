// The input is a .met or an .af file. Its routes are edited, and it is written and read again.
#include "fuzz/text.h"

#include <acdream/navfile.h>

enum {
    IS_AF = 1,
    EDITS_OFTEN = 2,
};

void prepare_target(void) {
    add_text_seed(
        0,
        "1\nCondAct\n5\nCType\nAType\nCData\nAData\nState\nn\nn\nn\nn\nn\n2\ni\n1\ni\n3\nd\n0.5\n"
        "TABLE\n2\nK\nV\nn\nn\n3\ni\n13\nTABLE\n2\nk\nv\nn\nn\n1\ns\nx\nba\n8\n<a>\n<b>"
        "i\n4\nba\n0\n"
        "i\n4\nba\n74\ndoor\n1\nuTank2 NAV 1.2\n4\n1\n0\n33.825\n42.07125\n0.391666666666667\n0\n"
        "s\nDefault\ni\n4\ni\n4\ns\n\nba\n48\ndoor\n1\nuTank2 NAV "
        "1.2\n1\n1\n4\n1\n2\n3\n0\n\ns\nLast\n");
    add_text_seed(
        IS_AF,
        "~~ {\r\nSTATE: {Default} ~~ {\r\n\tIF: Always\r\n\t\tDO: EmbedNav a {a} {0 -1 1 0 10 20 "
        "0.5}\r\n"
        "~~ }\r\nNAV: a once ~~ {\r\n\tpnt 1 2 3 ~~ start\r\n\r\n\tchk 1 2 2.08E-05\r\n~~ }\r\n"
        "NAV: b follow\r\n\tflw 50000001 {Leader}");
    add_text_seed(
        IS_AF | EDITS_OFTEN,
        "NAV: nav0 circular\n\tprt 1 2 3 80000288\n\trcl 1 2 3 {Portal Recall}\n\tpau 1 2 3 1500\n"
        "\tvnd 1 2 3 7C95B01C {{{a}}}\n\tptl 1 2 3 4 5 6 14 {Gate}\n\ttlk 1 2 3 4 5 6 37 {Crier}\n"
        "\tjmp 1 2 3 90 {True} 0.00004\nNAV: nav1 linear\n\tcht 1 2 3 {/ub bct a /ub jumpsw 90 "
        "300}\n"
        "\tcht 1 2 3 {/vt jump 90 true 300 strafeleft}\nNAV: nav2 once\n\tcht 1 2 3 {/mt face "
        "10}\n");
}

// Turns it round if that can be done, and else drops its first node. Then adds a point.
static void edit(acd_nav_file *file, size_t index) {
    const acd_nav *nav = acd_nav_file_get(file, index)->nav;
    const acd_nav point = {ACD_NAV_ONCE, .count = 1, .nodes = &(acd_nav_node){.at = {1, -2, 4e-5}}};
    acd_nav *changed, *joined;
    acd_error error;
    if (!accepted(acd_nav_reverse(nav, &changed, &error), &error) &&
        !accepted(acd_nav_slice(nav, 1, nav->count - 1, &changed, &error), &error))
        return;
    EXPECT(acd_nav_join(changed, &point, &joined, NULL) == ACD_OK);
    EXPECT(acd_nav_file_replace(file, index, joined, NULL) == ACD_OK);
    acd_nav_free(changed);
    acd_nav_free(joined);
}

static void expect_same_nodes(const acd_nav *a, const acd_nav *b) {
    EXPECT(a->kind == b->kind && a->count == b->count);
    for (size_t i = 0; i < a->count; i++)
        EXPECT(a->nodes[i].type == b->nodes[i].type && a->nodes[i].id == b->nodes[i].id);
}

static void write_and_compare(const acd_nav_file *file) {
    acd_nav_file *again;
    acd_error error;
    const char *path = acd_nav_file_format(file) == ACD_FORMAT_AF ? "out.af" : "out.met";
    if (!accepted(acd_nav_file_write(file, path, &error), &error))
        return;
    EXPECT(acd_nav_file_read(path, &again, NULL) == ACD_OK);
    size_t i = 0;
    for (; acd_nav_file_get(file, i); i++) {
        EXPECT(acd_nav_file_get(again, i));
        expect_same_nodes(acd_nav_file_get(file, i)->nav, acd_nav_file_get(again, i)->nav);
    }
    EXPECT(!acd_nav_file_get(again, i));
    acd_nav_file_free(again);
}

static void convert(const acd_nav *nav, const char *path) {
    acd_nav *again;
    acd_error error;
    if (!accepted(acd_nav_write(nav, path, &error), &error))
        return;
    EXPECT(acd_nav_read(path, &again, NULL) == ACD_OK);
    expect_same_nodes(nav, again);
    acd_nav_free(again);
}

void run_input(const uint8_t *bytes, size_t size) {
    uint8_t options = serve_text(bytes, size);
    acd_nav_file *file;
    acd_error error;
    if (!accepted(acd_nav_file_read(options & IS_AF ? "in.af" : "in.met", &file, &error), &error))
        return;
    for (size_t i = 0; acd_nav_file_get(file, i); i += options & EDITS_OFTEN ? 1 : 2) {
        read_line(NULL, acd_nav_file_get(file, i)->name);
        read_line(NULL, acd_nav_file_get(file, i)->state);
        edit(file, i);
    }
    write_and_compare(file);
    if (acd_nav_file_get(file, 0)) {
        convert(acd_nav_file_get(file, 0)->nav, "out.af");
        convert(acd_nav_file_get(file, 0)->nav, "out.met");
    }
    acd_nav_file_free(file);
}
