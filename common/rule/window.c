/* Finds the window of an interval's line, and slides it there. */
#include "rule/window.h"

#include <stdlib.h>

#include "tables/tally.h"

enum {
    FIRST_CAPACITY = 64,
    KEPT_WINDOWS = 4,
    MEMORY_SHARE = 4,   /* the windows are dropped when they hold this part of the memory */
    KEY_BIAS = 1 << 30, /* so that a small negative number fits one cell of a key */
    STEPS_PER_STATE = 8,
    STEPS_PER_LINE = 30,
    STEPS_PER_WORD = 3,
};

#define KEPT UINT32_MAX /* in place of the line of an open window */

/* It holds the states of its line whose indexes are from `first` to just below `end`. */
struct rule_window {
    struct tally tally;
    int64_t first;
    int64_t end;
    bool is_kept;
    int64_t step; /* of one that is kept: 1 or -1 */
};

/* The state of index t is origin + t * step, in arithmetic that wraps. */
struct window_line {
    uint64_t origin[RULE_MOST_WIDTH];
    uint64_t step[RULE_MOST_WIDTH];
};

static uint32_t cell_at(const struct rule_windows *windows, const struct window_line *line,
                        int64_t index)
{
    int64_t state[RULE_MOST_WIDTH];
    work_charge(windows->work, STEPS_PER_STATE);
    for (size_t i = 0; i < windows->memo->width; i++)
        state[i] = (int64_t)(line->origin[i] + (uint64_t)index * line->step[i]);
    return rule_memo_cell(windows->memo, state);
}

static void free_tally(struct rule_windows *windows, const struct rule_window *window)
{
    const struct tally *tally = &window->tally;
    if (window->is_kept) {
        table_resize(windows->work, windows->table, tally->full[0], 0, 1);
    } else if (tally->full[0]) {
        windows->bytes -= tally_bytes(tally->capacity, tally->counts);
        work_resize(windows->work, tally->full[0], 0, 1);
    }
}

/* Replaces a window's tally by a copy of `source` with room for a value. */
static void replace_tally(struct rule_windows *windows, struct rule_window *window,
                          struct tally source, uint32_t value, bool has_counts)
{
    size_t capacity = FIRST_CAPACITY;
    while (capacity <= value)
        capacity *= 2;
    const size_t bytes = tally_bytes(capacity, has_counts);
    work_charge(windows->work, 100 + bytes / 4);
    void *block = window->is_kept ? table_resize(windows->work, windows->table, NULL, bytes, 1)
                                  : memset(work_resize(windows->work, NULL, bytes, 1), 0, bytes);
    tally_move(&source, block, capacity, has_counts);
    free_tally(windows, window);
    window->tally = source;
    windows->bytes += window->is_kept ? 0 : bytes;
}

/* Says false, and adds nothing, if the state is not solved. */
static bool add(struct rule_windows *windows, struct rule_window *window, uint32_t cell)
{
    const uint32_t value = cell & CELL_VALUE;
    if (cell && value >= window->tally.capacity)
        replace_tally(windows, window, window->tally, value, window->tally.counts);
    if (cell)
        tally_add(&window->tally, value);
    return cell != 0;
}

/*
 * Drops the states outside a stretch. Many windows only ever grow, so a window has no counts until
 * it must first drop a state. It then starts afresh.
 */
static void trim(struct rule_windows *windows, struct rule_window *window,
                 const struct window_line *line, int64_t first, int64_t end)
{
    struct tally *tally = &window->tally;
    if (window->first < window->end && !tally->counts &&
        (window->first < first || window->end > end)) {
        replace_tally(windows, window, (struct tally){0}, 0, true);
        window->end = window->first;
    }
    for (; window->first < MIN(first, window->end); window->first++)
        tally_remove(tally, cell_at(windows, line, window->first) & CELL_VALUE);
    for (; window->end > MAX(end, window->first); window->end--)
        tally_remove(tally, cell_at(windows, line, window->end - 1) & CELL_VALUE);
    if (window->first == window->end)
        window->first = window->end = first;
}

static struct rule_window *open_kept_window(struct rule_windows *windows, int64_t step)
{
    if (!*windows->kept)
        *windows->kept =
            table_resize(windows->work, windows->table, NULL, KEPT_WINDOWS, sizeof **windows->kept);
    struct rule_window *window = &(*windows->kept)[windows->open.count];
    if (window->step != step) {
        free_tally(windows, window);
        *window = (struct rule_window){.is_kept = true, .step = step};
    }
    cell_list_add(windows->work, &windows->open, KEPT);
    return window;
}

/* Two intervals of one state may lie on one line, so the key also has the interval's rank. */
static struct rule_window *open_window(struct rule_windows *windows, const struct window_line *line)
{
    const size_t width = windows->memo->width;
    const size_t known = windows->lines.count;
    work_charge(windows->work, STEPS_PER_LINE);
    windows->key.count = 0;
    cell_list_add(windows->work, &windows->key, (uint32_t)windows->open.count);
    for (size_t i = 0; i < width; i++) {
        cell_list_add_word(windows->work, &windows->key, line->origin[i] + KEY_BIAS);
        cell_list_add_word(windows->work, &windows->key, line->step[i] + KEY_BIAS);
    }
    if (known == windows->capacity)
        windows->windows = work_grow(windows->work, windows->windows, &windows->capacity, known + 1,
                                     sizeof *windows->windows);
    const uint32_t id = interner_add(windows->work, &windows->lines, cell_list_span(&windows->key));
    if (id == known) {
        windows->windows[id] = (struct rule_window){0};
        windows->bytes += 2 * (sizeof(struct rule_window) + windows->key.count * sizeof(uint32_t));
    }
    cell_list_add(windows->work, &windows->open, id);
    return &windows->windows[id];
}

/* Sets the line of an interval, and returns the index of its first state. */
static int64_t find_line(const struct rule_column *columns, size_t width, struct window_line *line)
{
    const struct rule_column *moving = columns;
    while (moving->step == 0)
        moving++;
    const int64_t first =
        llabs(moving->step) == 1 ? moving->first * moving->step : moving->first / moving->step;
    for (size_t i = 0; i < width; i++) {
        line->step[i] = (uint64_t)columns[i].step;
        line->origin[i] = (uint64_t)columns[i].first - (uint64_t)first * line->step[i];
    }
    return first;
}

uint64_t rule_windows_open(struct rule_windows *windows, const struct rule_column *columns,
                           uint32_t lanes)
{
    struct window_line line = {0};
    const int64_t first = find_line(columns, windows->memo->width, &line);
    const int64_t end = first + lanes;
    const bool is_kept = windows->memo->width == 1 && llabs(columns->step) == 1 &&
                         windows->open.count < KEPT_WINDOWS;
    struct rule_window *window =
        is_kept ? open_kept_window(windows, columns->step) : open_window(windows, &line);
    trim(windows, window, &line, first, end);
    while (window->first > first &&
           add(windows, window, cell_at(windows, &line, window->first - 1)))
        window->first--;
    if (window->first > first)
        trim(windows, window, &line, first, first);
    while (window->end < end && !(windows->memo->is_outcome && tally_word(&window->tally, 0) & 1) &&
           add(windows, window, cell_at(windows, &line, window->end)))
        window->end++;
    return (uint64_t)(window->end - first);
}

void rule_windows_begin(struct rule_windows *windows)
{
    windows->open.count = 0;
    if (windows->bytes < windows->work->limits->memory_mib * MIB / MEMORY_SHARE)
        return;
    for (size_t i = 0; i < windows->lines.count; i++)
        free_tally(windows, &windows->windows[i]);
    interner_clear(&windows->lines);
    windows->bytes = 0;
}

/* Each tally skips its own long runs, and between those they are read together by words. */
uint32_t rule_windows_absent(const struct rule_windows *windows, uint32_t value)
{
    const struct cell_list *open = &windows->open;
    for (;;) {
        work_charge(windows->work, STEPS_PER_WORD * open->count);
        uint64_t present = 0;
        uint32_t next = value - value % 64 + 64;
        for (size_t i = 0; i < open->count; i++) {
            const struct tally *tally = open->items[i] == KEPT
                                            ? &(*windows->kept)[i].tally
                                            : &windows->windows[open->items[i]].tally;
            const uint64_t word = tally_word(tally, value / 64);
            present |= word;
            if (word == UINT64_MAX)
                next = tally_next_absent(tally, next);
        }
        const uint64_t gaps = ~present >> value % 64;
        if (gaps)
            return value + (uint32_t)__builtin_ctzll(gaps);
        value = next;
    }
}
