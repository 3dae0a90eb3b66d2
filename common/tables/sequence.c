/* Builds a sequence's table as far as a request needs and may, and reads values from it. */
#include "tables/sequence.h"

#include "base/quote.h"

enum {
    /* A request for one more value builds this many, since others will follow. */
    LEAST_GROWTH = 256,
    FIRST_CHECKPOINT = 256,
};

size_t sequence_next_checkpoint(size_t length)
{
    if (length < FIRST_CHECKPOINT)
        return FIRST_CHECKPOINT;
    const int top_bit = 63 - __builtin_clzll(length);
    const size_t spacing = (size_t)1 << (top_bit - 3);
    return (length | (spacing - 1)) + 1;
}

void sequence_table_extend(struct work *work, struct table *table, size_t wanted)
{
    const struct sequence_kind *kind = (const struct sequence_kind *)table_kind_of(table);
    struct sequence_state *state = table_state(table);
    const size_t length = (wanted + SEQUENCE_BLOCK - 1) / SEQUENCE_BLOCK * SEQUENCE_BLOCK;
    void *values = table_reserve(work, table, length, kind->width);
    if (kind->prepare)
        kind->prepare(work, table, length);

    while (state->built < length && !state->overflow) {
        const uint64_t steps = kind->build(work, table, values, state->built);
        state->built += SEQUENCE_BLOCK;
        state->steps += steps;
        const bool spent =
            state->steps >= SEQUENCE_DEFAULT_STEPS || state->built >= SEQUENCE_DEFAULT_MOST;
        if (spent && !state->default_reach && sequence_is_checkpoint(state->built))
            state->default_reach = state->built;
        table_publish(table, state->built < wanted ? state->built : wanted);
        work_charge(work, steps);
    }
    table_publish(table, wanted);
}

struct sequence sequence_of(const struct sequence_kind *kind, const void *key, size_t key_size,
                            struct period_test test)
{
    return (struct sequence){
        .kind = kind, .key = key, .key_size = key_size, .test = test, .stretch = number_of(1)};
}

static struct sequence_state *state_of(const struct sequence *sequence)
{
    return table_state(sequence->table);
}

/* Catches up with the shared table. The period comes first, so that the values will hold it. */
static void refresh(struct work *work, struct sequence *sequence)
{
    if (!sequence->table)
        sequence->table =
            table_open(work, &sequence->kind->table, sequence->key, sequence->key_size);
    sequence->period.length = state_of(sequence)->period_length;
    sequence->period.start = state_of(sequence)->period_start;
    const struct table_view view = table_peek(sequence->table);
    const size_t overflow = state_of(sequence)->overflow;
    const size_t length = overflow ? word_min(view.length, overflow) : view.length;
    sequence->values = (struct value_array){view.items, length, sequence->kind->width};
}

/* Threads may search at once, since whatever they find is the same. */
static void seek_period(struct work *work, struct sequence *sequence)
{
    struct sequence_state *state = state_of(sequence);
    const size_t length = sequence->values.length;
    if (sequence->test.theorem != PERIOD_UNPROVABLE && state->examined < length) {
        work_charge(work, 4 * length);
        const struct table_period period = period_find(&sequence->values, sequence->test);
        if (period.length) {
            state->period_start = period.start;
            state->period_length = period.length;
        }
        state->examined = length;
    }
    if (state->period_length)
        refresh(work, sequence);
}

size_t sequence_longest_table(const struct work *work)
{
    return work->tables->scan > SEQUENCE_DEFAULT_MOST ? word_min(work->tables->scan, SEQUENCE_MOST)
                                                      : SEQUENCE_DEFAULT_MOST;
}

/* How many values this request may have built. It is settled once the table is that long. */
static size_t most_built(const struct work *work, const struct sequence *sequence)
{
    if (work->tables->scan)
        return word_min(work->tables->scan, SEQUENCE_MOST);
    const size_t default_reach = state_of(sequence)->default_reach;
    return default_reach ? default_reach : SEQUENCE_DEFAULT_MOST;
}

static size_t reach(const struct work *work, const struct sequence *sequence)
{
    const size_t overflow = state_of(sequence)->overflow;
    return word_min(most_built(work, sequence), overflow ? overflow : SIZE_MAX);
}

static const char *how_to_go_further(struct work *work, const struct sequence *sequence)
{
    const size_t most = most_built(work, sequence);
    if (reach(work, sequence) < most)
        return "the next value is too large for a table, whatever scan= is";
    if (most == SEQUENCE_MOST)
        return work_format(work, "no scan= looks through more than %zu values", most);
    return work_format(work, "a scan= above %zu looks further", most);
}

/*
 * The message names the request's reach. The length of the table would depend on earlier requests.
 */
static noreturn void fail_past_table(struct work *work, const struct sequence *sequence)
{
    const struct number known =
        number_multiply(work, number_of(reach(work, sequence)), sequence->stretch);
    work_fail(work, ERROR_LIMIT, "the values of %s are known for heaps below %s, and %s: %s",
              quote(work->tables->game).string, number_brief(work, known),
              sequence->test.theorem == PERIOD_UNPROVABLE ? "no theorem gives them a period"
                                                          : "no period is proved in them",
              how_to_go_further(work, sequence));
}

static noreturn void fail_past_missing_take(struct work *work, const struct sequence *sequence)
{
    work_fail(work, ERROR_LIMIT,
              "the values of %s are known at most for heaps below %s, since a take of that size "
              "does not fit a table of %zu values: scan=N allows a table of N, up to %d",
              quote(work->tables->game).string, number_brief(work, sequence->missing_take),
              sequence_longest_table(work), SEQUENCE_MOST);
}

/* If the game can have no proved period, an entry past the longest table is refused at once. */
static void refuse_if_hopeless(struct work *work, const struct sequence *sequence, uint64_t entry)
{
    const size_t longest = work->tables->scan ? most_built(work, sequence) : SEQUENCE_DEFAULT_MOST;
    if (sequence->test.theorem == PERIOD_UNPROVABLE && entry >= longest)
        work_fail(work, ERROR_LIMIT,
                  "no theorem gives the values of %s a period, and this heap is past their table: "
                  "scan=N carries it to heaps below N, up to %d",
                  quote(work->tables->game).string, SEQUENCE_MOST);
}

/* Goes on until the table holds the entry or a period is proved. */
static void learn(struct work *work, struct sequence *sequence, uint64_t entry)
{
    for (;;) {
        refresh(work, sequence);
        const size_t length = sequence->values.length;
        if (entry < length || sequence->period.length)
            return;
        refuse_if_hopeless(work, sequence, entry);
        const size_t most = reach(work, sequence);
        if (length >= most || sequence_is_checkpoint(length))
            seek_period(work, sequence);
        if (sequence->period.length)
            return;
        if (length >= most)
            fail_past_table(work, sequence);
        const size_t enough = (word_min(entry, SEQUENCE_MOST) / LEAST_GROWTH + 1) * LEAST_GROWTH;
        table_reach(work, sequence->table,
                    word_min(word_min(enough, most), sequence_next_checkpoint(length)));
    }
}

static bool has_missing_take(const struct sequence *sequence)
{
    return !number_is(sequence->missing_take, 0);
}

uint64_t sequence_stand_in(struct work *work, struct number heap, struct table_period period)
{
    const uint64_t base = (uint64_t)1 << 62;
    if (heap.word < base)
        return heap.word;
    return base - base % period.length + number_residue(work, heap, period.length);
}

uint64_t sequence_cover(struct work *work, struct sequence *sequence, struct number heap)
{
    if (has_missing_take(sequence) && !number_less(work, heap, sequence->missing_take))
        fail_past_missing_take(work, sequence);
    const struct number entry =
        number_is(sequence->stretch, 1) ? heap : number_divide(work, heap, sequence->stretch);
    if (entry.word >= sequence->values.length && !sequence->period.length)
        learn(work, sequence, entry.word);
    return sequence_stand_in(work, entry, sequence->period);
}

struct table_period sequence_period(struct work *work, struct sequence *sequence)
{
    if (has_missing_take(sequence))
        fail_past_missing_take(work, sequence);
    if (sequence->period.length)
        return sequence->period;
    if (sequence->test.theorem == PERIOD_UNPROVABLE)
        work_fail(work, ERROR_LIMIT,
                  "no period can be proved, whatever scan= is: this game's moves have no bound");
    learn(work, sequence, UINT64_MAX);
    return sequence->period;
}

bool sequence_repeats_at(struct work *work, struct sequence *sequence, struct number heap)
{
    const uint64_t entry = sequence_cover(work, sequence, heap);
    if (!sequence->period.length)
        seek_period(work, sequence);
    return sequence->period.length &&
           entry >= period_proof_length(sequence->period, sequence->test);
}

static struct number first_heap_of(struct work *work, const struct sequence *sequence,
                                   struct number entry)
{
    return number_multiply(work, entry, sequence->stretch);
}

/*
 * How far past `entry` the value next occurs, or more than `most` if it is not that near. The table
 * grows only as the search does.
 */
static uint64_t distance_to(struct work *work, struct sequence *sequence, uint32_t value,
                            uint64_t entry, uint64_t most)
{
    for (uint64_t distance = 0; distance <= most; distance++) {
        const struct table_period *period = &sequence->period;
        if (period->length && distance >= period->start + period->length)
            break;
        if (!period->length && entry + distance >= sequence->values.length)
            sequence_cover(work, sequence,
                           first_heap_of(work, sequence, number_of(entry + distance)));
        work_charge(work, 2);
        if (sequence_at(sequence, entry + distance) == value)
            return distance;
    }
    return UINT64_MAX;
}

bool sequence_find(struct work *work, struct sequence *sequence, uint32_t value,
                   struct number *heap, const struct number *last)
{
    const uint64_t covered = sequence_cover(work, sequence, *heap);
    if (sequence_at(sequence, covered) == value)
        return true;

    const struct number entry = number_divide(work, *heap, sequence->stretch);
    uint64_t most = UINT64_MAX;
    if (last)
        most = number_subtract(work, number_divide(work, *last, sequence->stretch), entry).word;
    const uint64_t distance = distance_to(work, sequence, value, covered, most);
    if (distance == UINT64_MAX) {
        /* Only a range that ends before the missing take is known to hold none. */
        if (!number_is(sequence->missing_take, 0))
            sequence_cover(work, sequence, last ? *last : sequence->missing_take);
        return false;
    }
    *heap = first_heap_of(work, sequence, number_add(work, entry, number_of(distance)));
    sequence_cover(work, sequence, *heap);
    return true;
}

/* Adds a stretch of the table, `times` over. */
static void add_entries(struct histogram *histogram, const struct sequence *sequence, size_t from,
                        size_t to, struct number times)
{
    struct work *work = histogram->work;
    struct histogram_layer *layer =
        histogram_add_list(histogram, number_multiply(work, times, sequence->stretch));
    work_charge(work, 2 * (to - from));
    for (size_t entry = from; entry < to; entry++)
        histogram_note(work, layer, value_array_at(&sequence->values, entry));
}

void sequence_histogram(struct work *work, struct sequence *sequence, struct number bound,
                        struct histogram *histogram)
{
    if (number_is(bound, 0))
        return;
    /* The bound may fall among the heaps of the last entry. */
    const struct number last = number_previous(work, bound);
    const struct number entries = number_divide(work, last, sequence->stretch);
    const struct number rest = number_subtract(work, bound, first_heap_of(work, sequence, entries));
    histogram_note(work, histogram_add_list(histogram, rest), sequence_value(work, sequence, last));

    const struct table_period period = sequence->period;
    size_t once = entries.word;
    if (period.length && once > period.start + period.length) {
        const struct number inside = number_subtract(work, entries, number_of(period.start));
        add_entries(histogram, sequence, period.start, period.start + period.length,
                    number_divide(work, inside, number_of(period.length)));
        once = period.start + number_residue(work, inside, period.length);
    }
    add_entries(histogram, sequence, 0, once, number_of(1));
}
