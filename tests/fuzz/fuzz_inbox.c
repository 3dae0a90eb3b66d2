/*
 * Any bytes into an inbox, cut up in any way: each line comes out once and in order, or is refused
 * for a cause that holds.
 *
 * The first byte of an input sets the limits. Then a byte below 0x80 is sent as it is, one below
 * 0xc0 sends a run of the next byte, 0xff takes a long line away, and any other gives a turn.
 */
#include <sys/socket.h>
#include <unistd.h>

#include "daemon/net/buffers.h"

enum {
    MOST_BYTES = 400 * 1000
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct memory memory;
static struct buffers buffers = {.memory = &memory};

struct inbox_trial {
    struct inbox inbox;
    struct buffer_limits limits;
    size_t line_limit;
    bool was_short; /* of memory, at some time */
    int ends[2];
    struct text stream;
    size_t written;
    size_t matched;
    bool is_mid_line; /* the last line was refused before all of it was sent */
};

/* Blank lines and comments get no reply, so the inbox may pass them on or not. */
static struct span next_request(struct inbox_trial *trial)
{
    while (trial->matched < trial->stream.length) {
        struct span line;
        struct span rest;
        const bool was_mid_line = trial->is_mid_line;
        trial->is_mid_line =
            !span_cut(span_skip(text_span(&trial->stream), trial->matched), '\n', &line, &rest);
        trial->matched = trial->stream.length - rest.length;
        if (!was_mid_line && !core_is_silent(line))
            return line;
    }
    return span_of("");
}

static void check_arrival(struct inbox_trial *trial, enum arrival arrival, struct span line)
{
    if (arrival == ARRIVAL_LINE && core_is_silent(line))
        return;
    const struct span sent = next_request(trial);
    if (arrival == ARRIVAL_LINE) {
        const struct span a = span_skip_blanks(line);
        const struct span b = span_skip_blanks(sent);
        assert(a.length == b.length && memcmp(a.start, b.start, a.length) == 0);
        assert(line.length <= trial->line_limit + 2 * PORTION_BYTES);
        return;
    }
    assert(sent.length >= LONG_LINE_BYTES);
    assert(arrival != ARRIVAL_TOO_LONG || sent.length > trial->line_limit + 1);
    assert(arrival != ARRIVAL_NEVER_FITS || sent.length >= trial->limits.longest_line);
    assert(arrival != ARRIVAL_NO_ROOM || trial->was_short);
}

/* It ends by spoiling the shared buffer, as another connection would. */
static void take_turn(struct inbox_trial *trial, size_t lines)
{
    if (trial->written < trial->stream.length) {
        const struct span unsent = span_skip(text_span(&trial->stream), trial->written);
        const ssize_t count = write(trial->ends[1], unsent.start, unsent.length);
        trial->written += count > 0 ? (size_t)count : 0;
    }
    const bool is_open UNUSED =
        inbox_read(&trial->inbox, trial->ends[0], trial->line_limit, &trial->limits);
    assert(is_open);
    struct span line;
    for (enum arrival arrival; lines-- > 0 && (arrival = inbox_next(&trial->inbox, &line));) {
        check_arrival(trial, arrival, line);
        if (arrival == ARRIVAL_LINE && lines % 2) {
            struct text taken = inbox_take(&trial->inbox, line);
            text_free(&taken);
        }
    }
    inbox_keep(&trial->inbox);
    assert(inbox_bytes(&trial->inbox) == memory.used);
    memset(buffers.input, '!', sizeof buffers.input);
}

static void append_run(struct text *stream, unsigned code, uint8_t byte)
{
    static const size_t lengths[] = {1, 60, 2044, 4088, 4096, 8188, 30000, PORTION_BYTES - 4};
    const size_t length = lengths[code / 8] + code % 8;
    text_force_room(stream, length);
    memset(stream->bytes + stream->length, byte, length);
    stream->length += length;
}

static void play(struct inbox_trial *trial, const uint8_t *data, size_t size)
{
    for (size_t i = 0; i < size && trial->stream.length < MOST_BYTES; i++) {
        const uint8_t code = data[i];
        if (code < 0x80)
            text_append_char(&trial->stream, (char)code);
        else if (code < 0xc0 && i + 1 < size)
            append_run(&trial->stream, code % 64, data[++i]);
        else if (code == 0xff)
            trial->was_short |= inbox_refuse_long_line(&trial->inbox);
        else
            take_turn(trial, code % 4);
    }
    while (trial->written < trial->stream.length)
        take_turn(trial, SIZE_MAX);
    close(trial->ends[1]);
    while (!trial->inbox.has_ended || !trial->inbox.is_drained)
        take_turn(trial, SIZE_MAX);
    close(trial->ends[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    struct inbox_trial trial = {
        .limits = {.portion = data[0] & 1 ? PORTION_BYTES : 2048,
                   .longest_line = data[0] & 2 ? MIB : 20000,
                   .may_grow_line = data[0] & 4},
        .line_limit = data[0] & 8 ? 100000 : 8192,
        .was_short = !(data[0] & 4),
    };
    inbox_init(&trial.inbox, &buffers);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, trial.ends) != 0)
        __builtin_trap();
    play(&trial, data + 1, size - 1);
    const struct span lost UNUSED = next_request(&trial);
    assert(lost.length == 0 && memory.used == 0);
    text_free(&trial.stream);
    return 0;
}
