#include "fuzz/pieces.h"

#include "worlds/dat_writer.h"

#include <stdlib.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

enum {
    MOST_PIECES = 64,
    LARGEST_PIECE = 4096,
};

bool piece_read(reader *r, piece *next) {
    next->options = read_u8(r);
    next->size = read_u16(r);
    next->bytes = read_bytes(r, next->size);
    return !r->problem;
}

void piece_write(buffer *out, piece added) {
    put_u8(out, added.options);
    put_u16(out, (uint32_t)added.size);
    buffer_add(out, added.bytes, added.size);
}

uint8_t *piece_copy(piece original) {
    uint8_t *copy = malloc(original.size ? original.size : 1);
    EXPECT(copy);
    return memcpy(copy, original.bytes, original.size);
}

// Most changes keep the length, since what follows a field of another length is nonsense.
static piece mutated(piece old, uint8_t *scratch, uint32_t *dice) {
    static const uint32_t words[] = {0,          0xFFFFFFFF, 0x7FC00000, 0x7F800000, 0x7F7FFFFF,
                                     0xFF7FFFFF, 0x80000000, 1,          0x4B000000, 0x2B000000};
    size_t size = old.size < LARGEST_PIECE ? old.size : LARGEST_PIECE;
    memcpy(scratch, old.bytes, size);
    uint32_t how = size < 8 ? 0 : roll(dice, 4);
    if (how == 0)
        size = LLVMFuzzerMutate(scratch, size, LARGEST_PIECE);
    else if (how == 1)
        memcpy(scratch + size % 4 + roll(dice, size / 4) * 4, &words[roll(dice, COUNT_OF(words))],
               4);
    else
        LLVMFuzzerMutate(scratch + roll(dice, size - 7), 8, 8);
    return (piece){old.options, scratch, size};
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    piece pieces[MOST_PIECES + 1];
    uint8_t scratch[LARGEST_PIECE];
    reader r = reader_of(bytes, size);
    uint8_t options = read_u8(&r);
    size_t count = 0;
    while (count < MOST_PIECES && piece_read(&r, &pieces[count]))
        count++;
    if (count == 0)
        return LLVMFuzzerMutate(bytes, size, room);
    uint32_t dice = seed, chosen = roll(&dice, count), other = roll(&dice, count);
    piece old = pieces[chosen];
    switch (roll(&dice, 16)) {
    case 0:
        options = (uint8_t)roll(&dice, 256);
        break;
    case 1:
        memmove(&pieces[chosen], &pieces[chosen + 1], (--count - chosen) * sizeof(piece));
        break;
    case 2:
        memmove(&pieces[other + 1], &pieces[other], (count++ - other) * sizeof(piece));
        pieces[other] = old;
        break;
    case 3:
        pieces[chosen] = pieces[other];
        pieces[other] = old;
        break;
    case 4:
    case 5:
        pieces[chosen].options = (uint8_t)roll(&dice, 256);
        break;
    default:
        pieces[chosen] = mutated(old, scratch, &dice);
    }
    buffer out = {0};
    put_u8(&out, options);
    for (size_t i = 0; i < count; i++)
        piece_write(&out, pieces[i]);
    size = out.size < room ? out.size : room;
    memcpy(bytes, out.bytes, size);
    buffer_free(&out);
    return size;
}

static void read_text(void *unused, acd_text_kind kind, const char *speaker, const char *text) {
    (void)kind;
    read_line(unused, speaker);
    EXPECT(!strpbrk(text, "\x1B\r\b"));
}

acd_live *client_create(void) {
    acd_live_options options = {
        "testaccount",           "any", "Tester", .on_text = read_text, .create_character = true,
        .allow_demo_world = true};
    acd_live *live;
    EXPECT(acd_live_create(demo_world(), &options, &live, NULL) == ACD_OK);
    return live;
}

static void read_object(void *unused, const acd_live_object *o) {
    (void)unused;
    const acd_appearance *look = &o->appearance;
    volatile size_t sum = strlen(o->name);
    sum += look->palette_count ? look->palettes[look->palette_count - 1].length : 0;
    sum += look->texture_count ? look->textures[look->texture_count - 1].new_texture : 0;
    sum += look->part_count ? look->parts[look->part_count - 1].model : 0;
    (void)sum;
    expect_finite(&o->object.position);
}

void client_update(acd_live *live, double now) {
    acd_error error;
    accepted(acd_live_update(live, now, &error), &error);
    for (acd_datagram sent; acd_live_take(live, &sent);)
        EXPECT(sent.size <= 484);
    acd_live_list_objects(live, read_object, NULL);
}
