/* Takes a sequence as far as a request needs, or as far as its work or its scan= allows. */
#include "tables/sequence.h"

#include "base/quote.h"

enum {
    /* A request for one more value builds this many, since others will follow. */
    LEAST_GROWTH = 256,
};

static const uint64_t stand_in_base = (uint64_t)1 << 62;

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

/* Catches up with the shared table. The cycle comes first, so that the values will hold it. */
static void refresh(struct work *work, struct sequence *sequence)
{
    if (!sequence->table)
        sequence->table =
            table_open(work, &sequence->kind->table, sequence->key, sequence->key_size);
    sequence->cycle.length = state_of(sequence)->cycle_length;
    sequence->cycle.start = state_of(sequence)->cycle_start;
    const struct table_view view = table_peek(sequence->table);
    const size_t overflow = state_of(sequence)->overflow;
    const size_t length = overflow ? word_min(view.length, overflow) : view.length;
    sequence->values = (struct value_array){view.items, length, sequence->kind->width};
}

/* Threads may search at once, since whatever they find is the same. */
static void seek_cycle(struct work *work, struct sequence *sequence)
{
    struct sequence_state *state = state_of(sequence);
    const size_t length = sequence->values.length;
    if (sequence->test.theorem != PERIOD_UNPROVABLE && state->examined < length) {
        work_charge(work, 4 * length);
        const struct cycle cycle = period_find(&sequence->values, sequence->test);
        if (cycle.length) {
            state->cycle_start = cycle.start;
            state->cycle_length = cycle.length;
        }
        state->examined = length;
    }
    if (state->cycle_length)
        refresh(work, sequence);
}

size_t sequence_longest_table(const struct work *work)
{
    return work->scan > SEQUENCE_DEFAULT_MOST ? word_min(work->scan, SEQUENCE_MOST)
                                              : SEQUENCE_DEFAULT_MOST;
}

/* How many values this request may have built. It is settled once the table is that long. */
static size_t allowance(const struct work *work, const struct sequence *sequence)
{
    if (work->scan)
        return word_min(work->scan, SEQUENCE_MOST);
    const size_t default_reach = state_of(sequence)->default_reach;
    return default_reach ? default_reach : SEQUENCE_DEFAULT_MOST;
}

static size_t reach(const struct work *work, const struct sequence *sequence)
{
    const size_t overflow = state_of(sequence)->overflow;
    return word_min(allowance(work, sequence), overflow ? overflow : SIZE_MAX);
}

static const char *how_to_go_further(struct work *work, const struct sequence *sequence)
{
    const size_t most = allowance(work, sequence);
    if (reach(work, sequence) < most)
        return "the next value is too large for a table, whatever scan= is";
    if (most == SEQUENCE_MOST)
        return work_format(work, "no scan= looks through more than %zu values", most);
    return work_format(work, "a scan= above %zu looks further", most);
}

/* It names the request's reach, not the table's length, which depends on earlier requests. */
static noreturn void fail_past_table(struct work *work, const struct sequence *sequence)
{
    const struct number known =
        number_multiply(work, number_of(reach(work, sequence)), sequence->stretch);
    work_fail(work, ERROR_LIMIT, "the values of %s are known for heaps below %s, and %s: %s",
              quote(work->game).string, number_brief(work, known),
              sequence->test.theorem == PERIOD_UNPROVABLE ? "no theorem gives them a period"
                                                          : "no period is proved in them",
              how_to_go_further(work, sequence));
}

static noreturn void fail_past_horizon(struct work *work, const struct sequence *sequence)
{
    work_fail(work, ERROR_LIMIT,
              "the values of %s are known at most for heaps below %s, since a take of that size "
              "does not fit a table of %zu values: scan=N allows a table of N, up to %d",
              quote(work->game).string, number_brief(work, sequence->horizon),
              sequence_longest_table(work), SEQUENCE_MOST);
}

/* Goes on until the table holds the entry or a cycle is proved. */
static void learn(struct work *work, struct sequence *sequence, uint64_t entry)
{
    for (;;) {
        refresh(work, sequence);
        const size_t length = sequence->values.length;
        if (entry < length || sequence->cycle.length)
            return;
        const size_t most = reach(work, sequence);
        if (length >= most || sequence_is_checkpoint(length))
            seek_cycle(work, sequence);
        if (sequence->cycle.length)
            return;
        if (length >= most)
            fail_past_table(work, sequence);
        const size_t enough = (word_min(entry, SEQUENCE_MOST) / LEAST_GROWTH + 1) * LEAST_GROWTH;
        table_reach(work, sequence->table,
                    word_min(word_min(enough, most), sequence_next_checkpoint(length)));
    }
}

static bool has_horizon(const struct sequence *sequence)
{
    return !number_is(sequence->horizon, 0);
}

uint64_t sequence_cover(struct work *work, struct sequence *sequence, struct number heap)
{
    if (has_horizon(sequence) && !number_less(work, heap, sequence->horizon))
        fail_past_horizon(work, sequence);
    const struct number entry =
        number_is(sequence->stretch, 1) ? heap : number_divide(work, heap, sequence->stretch);
    if (entry.word >= sequence->values.length && !sequence->cycle.length)
        learn(work, sequence, entry.word);
    if (entry.word < stand_in_base)
        return entry.word;
    const uint64_t period = sequence->cycle.length;
    return stand_in_base - stand_in_base % period + number_residue(work, entry, period);
}

struct cycle sequence_cycle(struct work *work, struct sequence *sequence)
{
    if (has_horizon(sequence))
        fail_past_horizon(work, sequence);
    if (sequence->test.theorem == PERIOD_UNPROVABLE)
        work_fail(work, ERROR_LIMIT,
                  "no period can be proved, whatever scan= is: this game's moves have no bound");
    learn(work, sequence, UINT64_MAX);
    return sequence->cycle;
}

bool sequence_repeats_at(struct work *work, struct sequence *sequence, struct number heap)
{
    const uint64_t entry = sequence_cover(work, sequence, heap);
    if (!sequence->cycle.length)
        seek_cycle(work, sequence);
    return sequence->cycle.length && entry >= period_proof_length(sequence->cycle, sequence->test);
}
