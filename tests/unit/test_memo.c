/* The memo against a plain list of what was stored in it, however its states are scattered. */
#include "rule/memo.h"
#include "support.h"

enum {
    STATES = 1500,
    MOST_WIDTH = 4,
    MOST_PIECES = 3,
    MOST_LANES = 150,
};

struct trial {
    struct rule_memo memo;
    int bits[MOST_WIDTH]; /* of the numbers that are drawn */
    int64_t states[STATES][MOST_WIDTH];
    uint32_t cells[STATES];
    size_t count;
};

static uint32_t plain_cell(const struct trial *trial, const int64_t *state)
{
    for (size_t i = 0; i < trial->memo.width; i++)
        if (state[i] < 0)
            return CELL_NO_MOVE;
    for (size_t i = 0; i < trial->count; i++)
        if (trial->states[i][0] == state[0] &&
            memcmp(trial->states[i], state, trial->memo.width * sizeof *state) == 0)
            return trial->cells[i];
    return 0;
}

/* Mostly of a few bits, and now and then much larger, so that a hash table's keys must change. */
static int64_t draw(int bits)
{
    const int length = test_random_below(2000) ? bits : (int)test_random_below(64);
    return (int64_t)test_random_below(UINT64_C(1) << length);
}

/* A progression that may leave the box at either end; or numbers of stored states, and others. */
static struct rule_column draw_column(const struct trial *trial, size_t field, const size_t *picks,
                                      int64_t *items)
{
    if (test_random_below(2))
        return (struct rule_column){NULL, (int64_t)test_random_below(200) - 5,
                                    test_random_below(2) ? (int64_t)test_random_below(5) - 2 : 0};
    for (size_t lane = 0; lane < MOST_LANES; lane++)
        items[lane] =
            test_random_below(9) ? trial->states[picks[lane]][field] : draw(trial->bits[field]) - 1;
    return (struct rule_column){.items = items};
}

static uint32_t plain_sum(const struct trial *trial, const struct rule_batch *batch, size_t lane)
{
    uint32_t known = CELL_KNOWN;
    uint32_t sum = 0;
    for (size_t piece = 0; piece < batch->pieces; piece++) {
        int64_t state[MOST_WIDTH] = {0};
        rule_read_lane(batch->columns + piece * trial->memo.width, trial->memo.width, lane, state);
        const uint32_t cell = plain_cell(trial, state);
        if (cell == CELL_NO_MOVE)
            return cell;
        known &= cell;
        sum ^= batch->copies % 2 ? cell & CELL_VALUE : 0;
    }
    return known | sum;
}

static void check_batch(const struct trial *trial)
{
    static int64_t items[MOST_PIECES * MOST_WIDTH][MOST_LANES];
    struct rule_column columns[MOST_PIECES * MOST_WIDTH];
    struct rule_mask mask;
    size_t picks[MOST_LANES];
    const struct rule_batch batch = {.columns = columns,
                                     .pieces = test_random_below(MOST_PIECES + 1),
                                     .copies = test_random_below(4) ? 1 : 2 + test_random_below(2),
                                     .lanes = 1 + test_random_below(MOST_LANES),
                                     .mask = test_random_below(2) ? &mask : NULL};
    rule_mask_fill(&mask, batch.lanes);
    for (size_t lane = 0; lane < MOST_LANES; lane++) {
        picks[lane] = test_random_below(trial->count);
        if (lane < batch.lanes && test_random_below(3) == 0)
            rule_mask_drop(&mask, lane);
    }
    for (size_t i = 0; i < batch.pieces * trial->memo.width; i++)
        columns[i] = draw_column(trial, i % trial->memo.width, picks, items[i]);
    uint32_t cells[RULE_BLOCK];
    rule_memo_read(&trial->memo, test_random_below(4) ? READER_BUILDS : READER_LOCKS, &batch,
                   cells);
    const uint32_t *cell = cells;
    for (struct rule_cursor at = rule_batch_live(&batch); rule_advance(&at);)
        assert_int_equal(*cell++, plain_sum(trial, &batch, at.lane));
}

/* How many memos ended in each form, so that the test cannot pass by missing one. */
static struct {
    size_t bytes, words, packed, unpacked;
} tally;

static void fill_and_check(struct work *work, struct table *table, void *argument)
{
    static const int lengths[] = {0, 2, 3, 5, 8, 9, 11, 15, 20, 30, 59, 61, 63};
    struct trial *trial = argument;
    const size_t width = 1 + test_random_below(MOST_WIDTH);
    const bool is_dense = test_random_below(2);
    const int value_bits = (int)test_random_below(12);
    rule_memo_init(&trial->memo, width, false, false);
    for (size_t i = 0; i < width; i++)
        trial->bits[i] = is_dense ? 11 / (int)width : lengths[test_random_below(13)];
    for (size_t round = 0; round < STATES; round++) {
        int64_t *state = trial->states[trial->count];
        for (size_t i = 0; i < width; i++)
            state[i] = draw(trial->bits[i]);
        assert_int_equal(rule_memo_cell(&trial->memo, state), plain_cell(trial, state));
        if (plain_cell(trial, state))
            continue;
        const uint32_t cell =
            CELL_KNOWN | (uint32_t)(draw(value_bits) % (is_dense ? 300 : 1 << 30));
        rule_memo_store(work, table, &trial->memo, state, cell);
        trial->cells[trial->count++] = cell;
        if (round % 64 == 0)
            check_batch(trial);
    }
    for (size_t i = 0; i < trial->count; i++)
        assert_int_equal(rule_memo_cell(&trial->memo, trial->states[i]), trial->cells[i]);
    assert_int_equal(trial->memo.boxed + trial->memo.hashed, trial->count);
    if (trial->memo.boxed > trial->memo.hashed)
        ++*(trial->memo.box.cell_size == 1 ? &tally.bytes : &tally.words);
    else
        ++*(trial->memo.hash.states ? &tally.unpacked : &tally.packed);
}

WORK_TEST(a_memo_gives_back_what_was_stored)
{
    static const struct table_kind kind = {0};
    for (int round = 0; round < MAX(rounds(200), 150); round++)
        table_build(work, table_open_private(work, &kind), fill_and_check,
                    work_allocate_zeroed(work, 1, sizeof(struct trial)));
    assert_true(tally.bytes > 0 && tally.words > 0 && tally.packed > 0 && tally.unpacked > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_memo_gives_back_what_was_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
