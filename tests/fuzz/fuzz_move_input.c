/* The libFuzzer target for typed moves: any bytes as a player's line, on one of several boards. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/play/play.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const positions[] = {
    "nim 3 4 5",
    "fibonacci 20/7",
    "wythoff:2 5 8",
    "candy 7 5",
    "grundy 3 7",
    "moore:2 3 4 5",
    "staircase 2 0 3",
    "candy 4 1 + kayles 9 0 + fibonacci 9",
    "rule(n -> [i, n-k-i] for k in 1..2 for i in 0..(n-k)/2) 7 2",
    "rule(n, m=n-1 -> (n-k, 2*k) for k in 1..min(n, m)) 12",
    "nim 3 + rule(a, b -> (i, a-i) for i in 1..a/2; [] if b == 1) 4 9 6 1",
    "rule(multiset h -> h[:-1] + [k] for k in 0..h[-1]-1) [3,1] [2]",
    "rule(string s, row=0 -> [(s[:i], i), (s[i+1:], row)] for i in 0..len(s)-1) \"a+[,A\" + nim 2",
};

#define BOARD_COUNT (sizeof positions / sizeof *positions)

static const struct board *boards[BOARD_COUNT];

static void require(bool holds, const char *promise, struct span words)
{
    if (holds)
        return;
    dprintf(STDERR_FILENO, "broken: %s: %.*s\n", promise, SPAN(words));
    abort();
}

/* The legal move that the line means, or an empty span. */
static struct span understand(const struct board *board, struct span line)
{
    const struct move_input input = move_input_read(board, line);
    return input.unknown.length == 0 ? infer_move(board, input) : span_of("");
}

/* What the player is told that they did is true: typed in turn, it leads to the same position. */
static void check_narration(const struct board *board, struct span move)
{
    const struct span english = span_of(move_text_english(board, move));
    const struct span again = understand(board, english);
    require(span_equals(move_words_read(move).to, move_words_read(again).to),
            "a move is read back as it is told", english);
}

static void set_up(void)
{
    struct link *link = link_open(&(struct options){.local = true, .limits = default_limits});
    for (size_t i = 0; i < BOARD_COUNT; i++) {
        boards[i] = board_read(link, "", span_of(positions[i]));
        require(boards[i], "a board is read", span_of(positions[i]));
    }
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
}

/* The first byte chooses the board. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || memchr(data, '\n', size) || memchr(data, '\r', size))
        return -1;
    if (!boards[0])
        set_up();
    const struct board *board = boards[(data[0] - (size_t)'a') % BOARD_COUNT];
    const struct pool_block *mark = pool_mark();
    const struct span move = understand(board, (struct span){(const char *)data + 1, size - 1});
    if (move.length > 0)
        check_narration(board, move);
    pool_release(mark);
    return 0;
}
