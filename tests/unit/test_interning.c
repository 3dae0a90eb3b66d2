/* Lists and strings as words: each has one word, which gives it back, whatever gets in the way. */
#include "disturb.h"
#include "rule/sequences.h"
#include "support.h"

enum {
    LISTS = 1500,
    MOST_ITEMS = 60,
};

/* The lists are distinct. Their lengths and items lie on both sides of what fits in a word. */
static size_t make_list(size_t serial, int64_t *items)
{
    static const int64_t bases[] = {0, 1, 127, 128, INT64_MAX - (1 << 17)};
    static const int64_t spreads[] = {1, 2, 127, (1 << 16) - 1, 1 << 16};
    const size_t length = 2 + serial % MOST_ITEMS;
    const int64_t base = bases[serial / MOST_ITEMS % 5];
    for (size_t i = 0; i < length; i++)
        items[i] = base + (i % 3 == 1 ? spreads[serial / MOST_ITEMS / 5] : 0);
    return length;
}

static void initialise(struct work *work UNUSED, struct table *table, void *argument UNUSED)
{
    if (table_peek(table).length == 0)
        rule_sequences_init(table_state(table));
    table_publish(table, 1);
}

static struct rule_interner open_interner(struct work *work)
{
    static const struct table_kind kind = {.state_size = sizeof(struct rule_sequences)};
    struct table *table = table_open(work, &kind, "", 0);
    while (table_peek(table).length == 0)
        table_build(work, table, initialise, NULL);
    return (struct rule_interner){.work = work, .table = table, .sequences = table_state(table)};
}

/* The digest counts the lists that keep their word, and that it gives back. */
static void intern_all(struct work *work, void *argument)
{
    struct reading *reading = argument;
    struct rule_interner interner = open_interner(work);
    int64_t words[LISTS];
    int64_t items[MOST_ITEMS + 2];
    for (size_t i = 0; i < LISTS; i++)
        words[i] = rule_intern(&interner, items, make_list(i, items));
    reading->digest = 0;
    for (size_t i = 0; i < LISTS; i++) {
        const size_t length = make_list(i, items);
        size_t count = 0;
        const int64_t *found = rule_interned_items(&interner, words[i], &count);
        reading->digest += words[i] >= 0 && count == length &&
                           memcmp(found, items, length * sizeof *items) == 0 &&
                           rule_intern(&interner, items, length) == words[i];
    }
}

static void assert_all_come_back(disturbance *read)
{
    struct store store;
    store_open(&store, 64 * MIB);
    assert_int_equal(read(&store, intern_all, 0), LISTS);
    store_close(&store);
}

TEST(a_word_gives_back_its_list)
{
    assert_all_come_back(read_undisturbed);
    assert_all_come_back(read_short_of_memory);
}

TEST(threads_share_the_words)
{
    assert_all_come_back(read_in_threads);
}

WORK_TEST(the_empty_list_has_a_word_and_a_negative_item_has_none)
{
    struct rule_interner interner = open_interner(work);
    const int64_t items[] = {0, 5, -1};
    size_t count = 1;
    const int64_t empty = rule_intern(&interner, items, 0);
    rule_interned_items(&interner, empty, &count);
    assert_int_equal(count, 0);
    assert_int_not_equal(empty, rule_intern(&interner, items, 1));
    assert_int_equal(rule_intern(&interner, items, 3), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_word_gives_back_its_list),
        cmocka_unit_test(threads_share_the_words),
        cmocka_unit_test(the_empty_list_has_a_word_and_a_negative_item_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
