/* The tables of splitting games, with each kernel that this processor can run. */
#include "plain_mex.h"
#include "support.h"

enum {
    RING_SIZE = 256,
    MOST_PROBES = 300,
};

static enum kernel_choice chosen;

/* Defines a test that is run once for each kernel, which is then `chosen`. */
#define KERNEL_TEST(name)                                                                          \
    static void name##_body(struct work *work);                                                    \
    static void name(void **state)                                                                 \
    {                                                                                              \
        chosen = *(const enum kernel_choice *)*state;                                              \
        if (!split_kernel_for(chosen))                                                             \
            skip();                                                                                \
        assert_int_equal(run_work(name##_body), ERROR_NONE);                                       \
    }                                                                                              \
    static void name##_body(struct work *work)

static struct code_ring random_ring(struct work *work, unsigned codes[RING_SIZE])
{
    struct code_set *sets = work_allocate(work, RING_SIZE + SEQUENCE_BLOCK, sizeof *sets);
    for (size_t i = 0; i < RING_SIZE; i++)
        codes[i] = (unsigned)test_random_below(CODE_COUNT + 20);
    for (size_t i = 0; i < RING_SIZE + SEQUENCE_BLOCK; i++)
        sets[i] = code_set_of(codes[i % RING_SIZE]);
    return (struct code_ring){sets, RING_SIZE};
}

/* In no order: that may only cost time. */
static struct probes random_probes(struct work *work, size_t count)
{
    struct split_probe *items = work_allocate(work, count + 1, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        const uint8_t code = (uint8_t)test_random_below(CODE_COUNT);
        items[i] = (struct split_probe){(uint32_t)test_random_below(RING_SIZE), code,
                                        code & split_kernel_for(chosen)->group_bits};
    }
    return (struct probes){items, count};
}

KERNEL_TEST(gather_finds_the_xor_of_each_probe)
{
    unsigned codes[RING_SIZE];
    const struct code_ring ring = random_ring(work, codes);
    for (size_t count = 0; count < MOST_PROBES; count++) {
        const struct probes probes = random_probes(work, count);
        const size_t from = RING_SIZE + SEQUENCE_BLOCK * count;
        struct code_set found[SEQUENCE_BLOCK];
        split_kernel_for(chosen)->gather(ring, probes, from, found);

        uint64_t expected[SEQUENCE_BLOCK][2] = {{0}};
        for (size_t i = 0; i < SEQUENCE_BLOCK; i++)
            for (const struct split_probe *probe = probes.items; probe < probes.items + count;
                 probe++) {
                const unsigned code = codes[(from + i - probe->distance) % RING_SIZE] ^ probe->code;
                if (code < CODE_COUNT)
                    expected[i][code / 64] |= (uint64_t)1 << code % 64;
            }
        assert_memory_equal(found, expected, sizeof expected);
    }
}

KERNEL_TEST(search_finds_the_first_split)
{
    for (size_t rest = 2; rest < 700; rest++) {
        /* Of the exact size, so that a sanitizer sees a read past its end. */
        uint16_t *values = work_resize(work, NULL, rest, sizeof *values);
        for (size_t i = 0; i < rest; i++)
            values[i] = (uint16_t)(test_random_below(16) | test_random_below(8) << 12);
        for (int round = 0; round < 20; round++) {
            const size_t end = rest / 2 + 1;
            const size_t first = round % 2 ? 1 : 1 + test_random_below(end);
            const uint16_t wanted = values[test_random_below(rest)];
            size_t a = first;
            while (a < end && (values[a] ^ values[rest - a]) != wanted)
                a++;
            assert_int_equal(split_kernel_for(chosen)->search(values, rest, first, end, wanted), a);
        }
        work_resize(work, values, 0, 1);
    }
}

KERNEL_TEST(sift_marks_the_values_in_its_window)
{
    static uint8_t seen[UINT16_MAX];
    for (size_t rest = 2; rest < 2 * (size_t)SIFT_STRETCH; rest++) {
        const size_t ceiling = (size_t)512 << test_random_below(7);
        uint16_t *values = work_resize(work, NULL, rest, sizeof *values);
        for (size_t i = 0; i < rest; i++)
            values[i] = (uint16_t)test_random_below(ceiling);
        const struct value_window window = {seen, (unsigned)test_random_below(ceiling)};
        const size_t one_in = 1 + test_random_below(8);
        uint8_t expected[WINDOW_SLOTS];
        for (size_t slot = 0; slot < WINDOW_SLOTS; slot++)
            expected[slot] = slot % (WINDOW_SLOTS - 1) == 0 || test_random_below(one_in) > 0;
        memcpy(seen + window.base, expected, WINDOW_SLOTS);

        const size_t end = rest / 2 + 1;
        const size_t first = rest % 2 ? 1 : 1 + test_random_below(end);
        for (size_t a = first; a < end; a++) {
            const unsigned slot = (unsigned)(values[a] ^ values[rest - a]) - window.base;
            if (slot < WINDOW_SLOTS)
                expected[slot] = 1;
        }
        split_kernel_for(chosen)->sift(values, rest, first, end, window);
        assert_memory_equal(seen + window.base, expected, WINDOW_SLOTS);
        work_resize(work, values, 0, 1);
    }
}

/* The table itself, which a sequence would stop building at its period. */
static struct table *build(struct work *work, const struct split_rule *rule,
                           enum kernel_choice kernel, size_t length)
{
    const struct sequence sequence = sequence_of_splits(rule, kernel);
    struct table *table = table_open(work, &sequence.kind->table, sequence.key, sequence.key_size);
    table_reach(work, table, length);
    return table;
}

/* Each kernel's table has the plain values, at the same cost, so that all reach equally far. */
static const uint16_t *build_with_each_kernel(struct work *work, const struct split_rule *rule,
                                              size_t length)
{
    const struct table *portable = build(work, rule, KERNEL_PORTABLE, length);
    const struct sequence_state *expected = table_state(portable);
    for (enum kernel_choice kernel = KERNEL_PORTABLE + 1; kernel < KERNEL_CHOICES; kernel++) {
        if (!split_kernel_for(kernel))
            continue;
        const struct table *table = build(work, rule, kernel, length);
        const struct sequence_state *state = table_state(table);
        assert_memory_equal(table_peek(table).items, table_peek(portable).items, 2 * length);
        assert_int_equal(state->steps, expected->steps);
    }
    return table_peek(portable).items;
}

static void compare_whole(struct work *work, const struct split_rule *rule, size_t length)
{
    assert_memory_equal(build_with_each_kernel(work, rule, length),
                        plain_split_values(work, rule, length), 2 * length);
}

WORK_TEST(random_codes)
{
    for (int round = 0; round < 100; round++)
        compare_whole(work, random_split_rule(work, 4), 2000);
    for (int round = 0; round < 15; round++)
        compare_whole(work, random_split_rule(work, 40), 1000);
}

/* A split into equal pieces would leave the value 0, and so hide a heap that has it. */
WORK_TEST(pieces_that_must_differ)
{
    for (unsigned n = 0; n < 512; n++)
        compare_whole(work, split_rule_of(work, work_format(work, "0.%03o", n), true), 600);
}

/* Between them: late rare heaps, classes that alternate, and values past 256. */
WORK_TEST(games_that_strain_sparse_space)
{
    static const char *const codes[] = {"0.16",  "0.56", "0.127", "0.354", "0.376", "0.104",
                                        "0.106", "0.14", "0.644", "0.454", "4.045"};
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++)
        compare_whole(work, split_rule_of(work, codes[i], false), 7000);
    compare_whole(work, split_rule_of(work, "0.6", false), 24000);
    compare_whole(work, split_rule_of(work, "4.", true), 12000);
}

/* Several windows of values are sifted, by one take and by three. */
WORK_TEST(games_with_no_sparse_space)
{
    compare_whole(work, split_rule_of(work, "0.007", false), 20000);
    compare_whole(work, split_rule_of(work, "4.000077", false), 9000);
    compare_whole(work, split_rule_of(work, "0.00007", true), 9000);
}

/* Checks heaps at random, and those whose values are the largest so far. */
static void compare_some(struct work *work, const char *code, bool unequal, size_t length)
{
    const struct split_rule *rule = split_rule_of(work, code, unequal);
    const uint16_t *values = build_with_each_kernel(work, rule, length);
    uint32_t *wide = work_allocate(work, length, sizeof *wide);
    uint16_t largest = 0;
    for (size_t heap = 0; heap < length; heap++) {
        wide[heap] = values[heap];
        if (values[heap] >= largest || test_random_below(length) < 300)
            assert_int_equal(values[heap], plain_mex(plain_game_of(rule), wide, heap));
        if (values[heap] > largest)
            largest = values[heap];
    }
}

WORK_TEST(heaps_past_the_ring)
{
    compare_some(work, "0.6", false, 100000);
    compare_some(work, "4.", true, 100000);
    compare_some(work, "0.376", false, 200000);
}

static enum kernel_choice kernels[] = {KERNEL_PORTABLE, KERNEL_AVX2, KERNEL_AVX512};

#define WITH_KERNEL(test, index, name)                                                             \
    {                                                                                              \
#test " " name, test, NULL, NULL, &kernels[index]                                          \
    }
#define WITH_EACH_KERNEL(test)                                                                     \
    WITH_KERNEL(test, 0, "portable"), WITH_KERNEL(test, 1, "avx2"), WITH_KERNEL(test, 2, "avx512")

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_EACH_KERNEL(gather_finds_the_xor_of_each_probe),
        WITH_EACH_KERNEL(search_finds_the_first_split),
        WITH_EACH_KERNEL(sift_marks_the_values_in_its_window),
        cmocka_unit_test(random_codes),
        cmocka_unit_test(pieces_that_must_differ),
        cmocka_unit_test(games_that_strain_sparse_space),
        cmocka_unit_test(games_with_no_sparse_space),
        cmocka_unit_test(heaps_past_the_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
