#include "transport/frames.h"

#include "transport/packet.h"

enum {
    LINK_ETHERNET = 1,
    ETHERNET_HEADER = 14,
    TYPE_IPV4 = 0x0800,
    TYPE_VLAN = 0x8100,
    TYPE_OUTER_VLAN = 0x88A8,
    IP_HEADER = 20,
    IP_PROTOCOL_UDP = 17,
    IP_FRAGMENT_BITS = 0x3FFF,
    UDP_HEADER = 8,
    NO_TYPE = -1,
};

typedef struct {
    uint32_t link_type;
    size_t header;
    int type_at; // Of the Ethernet type. Without one, the IP version has to tell.
} link_layout;

static const link_layout *layout_of(uint32_t link_type) {
    static const link_layout layouts[] = {
        {LINK_ETHERNET, ETHERNET_HEADER, 12},
        {0, 4, NO_TYPE},   // BSD loopback, also Npcap's.
        {108, 4, NO_TYPE}, // OpenBSD's.
        {113, 16, 14},     // Linux cooked.
        {276, 20, 0},      // Its second version.
        {12, 0, NO_TYPE},  // Raw IP, by libpcap's number and the two that files use.
        {101, 0, NO_TYPE},
        {228, 0, NO_TYPE},
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        if (layouts[i].link_type == link_type)
            return &layouts[i];
    return NULL;
}

bool frame_link_is_known(uint32_t link_type) {
    return layout_of(link_type) != NULL;
}

static uint16_t big_16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static uint32_t big_32(const uint8_t *bytes) {
    return (uint32_t)big_16(bytes) << 16 | big_16(bytes + 2);
}

static bool skip_link_header(reader *r, const link_layout *layout) {
    const uint8_t *header = read_bytes(r, layout->header);
    if (!header || layout->type_at == NO_TYPE)
        return header != NULL;
    uint16_t type = big_16(header + layout->type_at);
    while (type == TYPE_VLAN || type == TYPE_OUTER_VLAN) {
        const uint8_t *tag = read_bytes(r, 4);
        type = tag ? big_16(tag + 2) : 0;
    }
    return type == TYPE_IPV4;
}

bool frame_read(uint32_t link_type, const uint8_t *bytes, size_t size, udp_datagram *datagram) {
    reader r = reader_of(bytes, size);
    const uint8_t *ip =
        skip_link_header(&r, layout_of(link_type)) ? read_bytes(&r, IP_HEADER) : NULL;
    if (!ip || ip[0] >> 4 != 4 || ip[9] != IP_PROTOCOL_UDP || (big_16(ip + 6) & IP_FRAGMENT_BITS))
        return false;
    read_bytes(&r, (size_t)(ip[0] & 15) * 4 - IP_HEADER); // Its options.
    const uint8_t *udp = read_bytes(&r, UDP_HEADER);
    if (!udp || big_16(udp + 4) < UDP_HEADER)
        return false;
    size_t sent = (size_t)big_16(udp + 4) - UDP_HEADER;
    *datagram = (udp_datagram){{big_32(ip + 12), big_16(udp)},
                               {big_32(ip + 16), big_16(udp + 2)},
                               udp + UDP_HEADER,
                               sent < reader_left(&r) ? sent : reader_left(&r)};
    return true;
}

static void add_little(buffer *out, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        wire_hidden(&(wire){.out = out}, 4, words[i]);
}

static void add_big(buffer *out, const uint32_t *halves, size_t count) {
    for (size_t i = 0; i < count; i++)
        buffer_add(out, (uint8_t[]){(uint8_t)(halves[i] >> 8), (uint8_t)halves[i]}, 2);
}

void pcap_add_header(buffer *out) {
    const uint32_t magic = 0xA1B2C3D4, version = 4 << 16 | 2, longest = 65535;
    add_little(out, (uint32_t[]){magic, version, 0, 0, longest, LINK_ETHERNET}, 6);
}

static void add_record(buffer *out, double time, const udp_datagram *d) {
    uint32_t udp_size = (uint32_t)(UDP_HEADER + d->size), ip_size = IP_HEADER + udp_size;
    uint64_t microseconds = (uint64_t)(time * 1e6 + 0.5);
    // The record's own header, then Ethernet's with no addresses.
    add_little(out,
               (uint32_t[]){(uint32_t)(microseconds / 1000000), (uint32_t)(microseconds % 1000000),
                            ETHERNET_HEADER + ip_size, ETHERNET_HEADER + ip_size},
               4);
    add_big(out, (uint32_t[]){0, 0, 0, 0, 0, 0, TYPE_IPV4}, 7);
    // IP's header, whose checksum is the complement of its folded sum.
    uint32_t from = d->from.address, to = d->to.address, sum = 0;
    uint32_t ip[10] = {
        0x4500,     ip_size,       0,        0,          64 << 8 | IP_PROTOCOL_UDP, 0,
        from >> 16, from & 0xFFFF, to >> 16, to & 0xFFFF};
    for (size_t i = 0; i < COUNT_OF(ip); i++)
        sum += ip[i];
    while (sum > 0xFFFF)
        sum = (sum & 0xFFFF) + (sum >> 16);
    ip[5] = ~sum;
    add_big(out, ip, COUNT_OF(ip));
    // UDP's, which may go without one.
    add_big(out, (uint32_t[]){d->from.port, d->to.port, udp_size, 0}, 4);
    buffer_add(out, d->bytes, d->size);
}

void pcap_add_record(buffer *out, double time, const udp_datagram *datagram) {
    if (datagram->size < PACKET_HEADER_SIZE ||
        !(load_u32(datagram->bytes + 4) & PACKET_LOGIN_REQUEST)) {
        add_record(out, time, datagram);
        return;
    }
    arena memory = {0};
    buffer masked = {0};
    packet p;
    if (packet_read(datagram->bytes, datagram->size, &memory, &p, NULL)) {
        p.login.password = "********";
        packet_write(&p, &masked);
        if (!masked.failed)
            add_record(out, time,
                       &(udp_datagram){datagram->from, datagram->to, (const uint8_t *)masked.bytes,
                                       masked.size});
    }
    buffer_free(&masked);
    arena_free(&memory);
}
