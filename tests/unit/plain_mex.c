/* Every move is tried, with no shortcut. */
#include "plain_mex.h"

#include "support.h"

enum {
    MOST_VALUES = 1 << 13, /* a power of two, so that no xor of values reaches it */
};

uint32_t plain_mex(struct plain_game game, const uint32_t *values, size_t heap)
{
    bool seen[MOST_VALUES] = {false};
    for (size_t take = 0; take <= game.longest_take && take <= heap; take++) {
        const size_t rest = heap - take;
        if (game.digits[take] & (rest == 0 ? 1 : 2))
            seen[rest == 0 ? 0 : values[rest]] = true;
        for (size_t a = 1; game.digits[take] & 4 && 2 * a + game.unequal <= rest; a++)
            seen[values[a] ^ values[rest - a]] = true;
    }
    uint32_t value = 0;
    while (seen[value])
        value++;
    assert_true(value < MOST_VALUES - 1);
    return value;
}

static uint32_t *plain_values(struct work *work, struct plain_game game, size_t length)
{
    uint32_t *values = work_allocate(work, length, sizeof *values);
    for (size_t heap = 0; heap < length; heap++)
        values[heap] = plain_mex(game, values, heap);
    return values;
}

uint16_t *plain_split_values(struct work *work, const struct split_rule *rule, size_t length)
{
    const uint32_t *wide = plain_values(work, plain_game_of(rule), length);
    uint16_t *values = work_allocate(work, length, sizeof *values);
    for (size_t heap = 0; heap < length; heap++)
        values[heap] = (uint16_t)wide[heap];
    return values;
}

uint32_t *plain_take_values(struct work *work, const struct take_range *ranges, size_t count,
                            size_t length)
{
    uint8_t *digits = work_allocate_zeroed(work, length + 1, 1);
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t take = ranges[i].first; take <= ranges[i].last && take < length; take++) {
            digits[take] = 3;
            longest = take;
        }
    }
    return plain_values(work, (struct plain_game){digits, longest, false}, length);
}

struct split_rule *split_rule_of(struct work *work, const char *code, bool unequal)
{
    const size_t places = strlen(code) - 2;
    struct split_rule *rule = work_allocate(work, 1, sizeof *rule + places + 1);
    rule->longest_take = (uint16_t)places;
    rule->unequal = unequal;
    for (size_t take = 0; take <= places; take++)
        rule->digits[take] = (uint8_t)(code[take + (take > 0)] - '0');
    return rule;
}

struct split_rule *random_split_rule(struct work *work, size_t most_places)
{
    const size_t places = 1 + test_random_below(most_places);
    char *code = work_allocate_zeroed(work, places + 3, 1);
    code[0] = test_random_below(5) ? '0' : '4';
    code[1] = '.';
    for (size_t i = 0; i < places; i++)
        code[2 + i] = (char)('0' + test_random_below(8));
    return split_rule_of(work, code, test_random_below(4) == 0);
}

void random_ranges(struct take_range *ranges, size_t count, uint32_t widest_gap,
                   uint32_t widest_range)
{
    uint32_t next = 1;
    for (size_t i = 0; i < count; i++) {
        ranges[i].first = next + (uint32_t)test_random_below(widest_gap);
        ranges[i].last = ranges[i].first;
        if (test_random_below(2))
            ranges[i].last += (uint32_t)test_random_below(widest_range);
        next = ranges[i].last + 2;
    }
}
