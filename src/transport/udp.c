#include "transport/udp.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <time.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
typedef SOCKET socket_handle;
#define poll WSAPoll
#define close closesocket
#else
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
typedef int socket_handle;
#endif

enum {
    RECEIVE_BUFFER = 1 << 20 // Entering the world brings hundreds of datagrams at once.
};

#ifdef _WIN32
static void start_network(void) {
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
}

static bool stop_blocking(socket_handle handle) {
    return ioctlsocket(handle, FIONBIO, &(u_long){1}) == 0;
}

static const char *last_problem(void) {
    return WSAGetLastError() == WSAEADDRINUSE ? "the port is in use" : "the network is not ready";
}

// Windows reports an oversized datagram, and an earlier one that found no listener, as errors.
static bool is_passing_error(void) {
    return WSAGetLastError() == WSAEMSGSIZE || WSAGetLastError() == WSAECONNRESET;
}

double clock_steady(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}
#else
static void start_network(void) {
}

static bool stop_blocking(socket_handle handle) {
    return fcntl(handle, F_SETFL, O_NONBLOCK) == 0 && fcntl(handle, F_SETFD, FD_CLOEXEC) == 0;
}

static const char *last_problem(void) {
    return strerror(errno);
}

static bool is_passing_error(void) {
    return errno == EINTR;
}

double clock_steady(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
#endif

double clock_calendar(void) {
    return (double)time(NULL);
}

static struct sockaddr_in address_of(endpoint at) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(at.port), .sin_addr.s_addr = htonl(at.address)};
}

static endpoint endpoint_of(const struct sockaddr_in *address) {
    return (endpoint){ntohl(address->sin_addr.s_addr), ntohs(address->sin_port)};
}

acd_status udp_resolve(const char *host, uint32_t *address, acd_error *error) {
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM}, *found;
    start_network();
    int problem = getaddrinfo(host, NULL, &wanted, &found);
    if (problem)
        return error_set(error, ACD_ERROR_NOT_FOUND, "%s: has no IPv4 address: %s", host,
                         gai_strerror(problem));
    *address = endpoint_of((const struct sockaddr_in *)found->ai_addr).address;
    freeaddrinfo(found);
    return ACD_OK;
}

acd_status udp_open(udp_socket *s, endpoint local, acd_error *error) {
    start_network();
    socket_handle handle = socket(AF_INET, SOCK_DGRAM, 0);
    *s = (udp_socket){.handle = (intptr_t)handle, .is_open = handle != (socket_handle)-1};
    struct sockaddr_in address = address_of(local);
    socklen_t size = sizeof address;
    if (!s->is_open || !stop_blocking(handle) ||
        bind(handle, (struct sockaddr *)&address, size) != 0 ||
        getsockname(handle, (struct sockaddr *)&address, &size) != 0) {
        error_set(error, ACD_ERROR_IO, "cannot open a UDP socket: %s", last_problem());
        udp_close(s);
        return ACD_ERROR_IO;
    }
    setsockopt(handle, SOL_SOCKET, SO_RCVBUF, (const char *)&(int){RECEIVE_BUFFER}, sizeof(int));
    s->local = endpoint_of(&address);
    return ACD_OK;
}

void udp_close(udp_socket *s) {
    if (s->is_open)
        close((socket_handle)s->handle);
    s->is_open = false;
}

void udp_send(const udp_socket *s, endpoint to, const void *bytes, size_t size) {
    struct sockaddr_in address = address_of(to);
    sendto((socket_handle)s->handle, bytes, size, 0, (struct sockaddr *)&address, sizeof address);
}

bool udp_receive(const udp_socket *s, endpoint *from, void *bytes, size_t *size) {
    struct sockaddr_in address;
    int64_t received;
    do {
        received = recvfrom((socket_handle)s->handle, bytes, *size, 0, (struct sockaddr *)&address,
                            &(socklen_t){sizeof address});
    } while (received < 0 && is_passing_error());
    if (received < 0)
        return false;
    *from = endpoint_of(&address);
    *size = (size_t)received;
    return true;
}

void udp_wait(const udp_socket *s, double seconds) {
    struct pollfd awaited = {.fd = (socket_handle)s->handle, .events = POLLIN};
    poll(&awaited, 1, seconds > 0 ? (int)ceil(fmin(seconds, 3600) * 1000) : 0);
}
