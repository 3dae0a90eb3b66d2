/* `count heaps=` and `total`, against plain enumeration. */
#include <stdlib.h>
#include <string.h>

#include "boards.h"
#include "expect.h"
#include "notation.h"
#include "search.h"
#include "sweep.h"

enum {
    ALL_VALUES = 256,
    LONGEST_SUM = 9,
};

static const char *const moduli[] = {
    "1",
    "2",
    "6",
    "7",
    "64",
    "3600",
    "1000000007",
    "4294967296",
    "18446744073709551616",
    "999999999999999999",
    "1000000000000000000000000000000000000000000",
};

/* The answer itself, and its remainder by one of the moduli. */
static void expect_number(const char *verb, const char *rest, mpz_srcptr wanted)
{
    expect(format("%s %s", verb, rest), format("ok %s", decimal(wanted)));
    const char *modulus = ONE_OF(moduli);
    mpz_ptr remainder = scratch_number();
    mpz_mod(remainder, wanted, parse_decimal(modulus));
    expect(format("%s mod=%s %s", verb, modulus, rest), format("ok %s", decimal(remainder)));
}

static mpz_ptr small(long n)
{
    return parse_decimal(format("%ld", n));
}

struct sums {
    const struct rulebook *rules;
    bool misere;
    bool ordered;
    int from;
    int upto;
    long counts[2]; /* of P and of N */
};

static void enumerate(struct sums *sums, struct board board, int left, int least)
{
    if (left == 0) {
        sums->counts[board.count ? !is_lost(&board) : sums->misere]++;
        return;
    }
    board.count++;
    for (int heap = least; heap <= sums->upto; heap++) {
        board.parts[board.count - 1] = one_heap(sums->rules, sums->misere, heap).parts[0];
        enumerate(sums, board, left - 1, sums->ordered ? sums->from : heap);
    }
}

static bool acts_as_nim(const struct rulebook *rules)
{
    return !strcmp(rules->name, "nim") || !strcmp(rules->name, "matchsticks") ||
           starts_with(rules->name, "bachet") || starts_with(rules->name, "subtract");
}

static void compare_small_sums(const struct rulebook *rules, bool misere)
{
    const bool is_sum = rules->family == TAKE_AND_BREAK || rules->family == FIBONACCI;
    for (int heaps = 0; heaps <= MOST_PARTS; heaps++) {
        struct sums sums = {rules, misere, one_in(2), draw(0, 3), draw(1, 8), {0}};
        const char *rest =
            format("heaps=%d ordered=%s from=%d upto=%d %s", heaps, sums.ordered ? "yes" : "no",
                   sums.from, sums.upto, write_game(rules, misere));
        if (!is_sum || (misere && heaps > 1 && !acts_as_nim(rules))) {
            expect_prefix(format("count %s", rest), "err unsupported");
            continue;
        }
        enumerate(&sums, (struct board){.misere = misere}, heaps, sums.from);
        expect_number("count", rest, small(sums.counts[0]));
        expect_number("count outcome=N", rest, small(sums.counts[1]));
    }
}

/* ways[k][x]: the sums of k heaps whose values have the xor x. */
struct ways {
    mpz_t ways[LONGEST_SUM + 1][ALL_VALUES];
};

static void add_heap(struct ways *table, int length, int value)
{
    for (int x = 0; x < ALL_VALUES; x++)
        mpz_add(table->ways[length][x ^ value], table->ways[length][x ^ value],
                table->ways[length - 1][x]);
}

/* The values are those that `values` lists, which is held to the search elsewhere. */
static void compare_by_values(const char *range, int heaps, bool ordered)
{
    const struct list rows = items_of(format("values %s", range));
    struct ways *table = scratch_array(1, sizeof *table);
    for (int cell = 0; cell < (heaps + 1) * ALL_VALUES; cell++)
        mpz_init_set_ui(table->ways[cell / ALL_VALUES][cell % ALL_VALUES], cell == 0);
    /* Finishing one heap before the next counts each multiset once. */
    for (int step = 0; step < heaps * rows.count; step++) {
        const char *row = rows.items[ordered ? step % rows.count : step / heaps];
        add_heap(table, 1 + (ordered ? step / rows.count : step % heaps),
                 (int)strtol(text_after(row, " "), NULL, 10));
    }
    mpz_ptr winning = scratch_number();
    for (int x = 1; x < ALL_VALUES; x++)
        mpz_add(winning, winning, table->ways[heaps][x]);
    const char *rest = format("heaps=%d ordered=%s %s", heaps, ordered ? "yes" : "no", range);
    expect_number("count", rest, table->ways[heaps][0]);
    expect_number("count outcome=N", rest, winning);
    for (int cell = 0; cell < (heaps + 1) * ALL_VALUES; cell++)
        mpz_clear(table->ways[cell / ALL_VALUES][cell % ALL_VALUES]);
    scratch_clear();
}

TEST(small_sums)
{
    for_each_game(3, compare_small_sums);
}

TEST(longer_sums)
{
    static const char *const names[] = {"nim", "lasker", "fibonacci", "grundy", "subtract:squares"};
    for (int round = 0; round < rounds(50); round++)
        compare_by_values(format("from=%d upto=%d %s", draw(0, 70), draw(60, 200), ONE_OF(names)),
                          draw(2, LONGEST_SUM), one_in(2));
}

static const char *random_periodic_game(void)
{
    const int a = draw(1, 9);
    const char *const names[] = {
        "kayles",
        "dawson-chess",
        format("bachet:%d", draw(1, 200)),
        format("subtract:%d-%d", a, a + draw(0, 40)),
        format("subtract:%d,%d", a, a + draw(2, 40)),
        format("subtract:1-%d,%d", a, a + draw(2, 40)),
        format("subtract:%d,%d,%d", 2 * a, 5 * a, 7 * a),
        format("subtract:powers-of-%d", a),
        random_subtraction_game(12)->name,
    };
    return ONE_OF(names);
}

TEST(periodic_sums_anywhere)
{
    for (int round = 0; round < rounds(200); round++) {
        const char *base = one_in(2) ? "0^1" : "10^30";
        compare_by_values(format("from=%s+%d upto=%s+%d %s", base, draw(0, 50), base, draw(40, 250),
                                 random_periodic_game()),
                          draw(1, 5), one_in(2));
    }
}

static void expect_same(const char *request, const char *other)
{
    expect(request, format("ok %s", expect_prefix(other, "ok ")));
}

/* `value nim` writes a number out. */
TEST(huge_ranges_and_sets)
{
    expect_same("count heaps=2 upto=10^100 nim", "value nim 10^100");
    expect_same("count heaps=2 ordered=no from=8 upto=10^100 lasker", "value nim 10^100-7");
    expect_same("count heaps=5 from=0 upto=2^100-1 nim", "value nim 2^400");
    expect_same("count heaps=3 from=10^100 upto=10^100+5 lasker", "value nim 0");
    expect_same("count heaps=2 upto=1000000000000000000000000000001e30 bachet:10^30",
                "value nim 1000000000000000000000000000001e60");
    expect_same("count heaps=3 from=0 upto=2^200-1 bachet:2^100-1", "value nim 2^500");
    /* Each period of subtract:1,3,4 has the values 0 1 0 1 2 3 2, and 13 pairs of them lose. */
    expect_same("count heaps=2 from=0 upto=7e50-1 subtract:1e20,3e20,4e20", "value nim 13e100");
    /* Of n even and n odd heaps, half the sums lose. */
    expect_same("count heaps=10^18 mod=10^9+7 upto=2 subtract:1", "value nim 359738130");
    expect("count heaps=10^18 upto=1 kayles", "ok 1");
    expect("count heaps=10^18+1 upto=1 misere nim", "ok 1");
    expect("count heaps=10^18 ordered=no upto=0 kayles", "ok 0");
    expect_same("total of=losing upto=2e40 bachet:1",
                "value nim 10000000000000000000000000000000000000001e40");
}

static void add_takes(long totals[3], const struct board *board)
{
    const struct plies plies = legal_plies(board);
    int least = LARGEST_HEAP;
    int greatest = 0;
    for (int i = 0; i < plies.count; i++) {
        const struct board after = board_after(board, &plies.items[i]);
        int take = 0;
        for (int j = 0; j < plies.items[i].touched; j++)
            take += plies.items[i].takes[j];
        least = is_lost(&after) && take < least ? take : least;
        greatest = is_lost(&after) && take > greatest ? take : greatest;
    }
    free(plies.items);
    totals[1] += least <= greatest ? least : 0;
    totals[2] += greatest;
}

static void add_start(long totals[3], struct board board)
{
    if (is_valid(&board) && is_lost(&board))
        totals[0] += board.parts[0].heaps[0] + board.parts[0].heaps[1];
    else if (is_valid(&board))
        add_takes(totals, &board);
}

static void compare_totals(const struct rulebook *rules, bool misere)
{
    static const char *const measures[] = {"losing", "least-take", "greatest-take"};
    const int upto = draw(reach_of(rules) / 2, reach_of(rules));
    const int from = one_in(2) ? draw(0, 2) : draw(0, upto + 1);
    long totals[3] = {0};
    for (int b = from; b <= upto; b++) {
        if (!has_two_piles(rules))
            add_start(totals, one_heap(rules, misere, b));
        for (int a = 0; a <= b && has_two_piles(rules); a++)
            add_start(totals, two_heaps(rules, misere, a, b));
    }
    for (int i = 0; i < LENGTH_OF(measures); i++)
        expect_number(format("total of=%s", measures[i]),
                      format("from=%d upto=%d %s", from, upto, write_game(rules, misere)),
                      small(totals[i]));
}

TEST(totals)
{
    for_each_game(10, compare_totals);
}

/* A search= too small for every loser leaves only the period. */
TEST(totals_by_periods)
{
    for (int round = 0; round < rounds(100); round++) {
        const char *base = one_in(2) ? "0^1" : "10^30";
        const char *range = format("from=%s+%d upto=%s+%d %s", base, draw(0, 150), base,
                                   draw(3000, 4000), random_periodic_game());
        const struct list losers = items_of(format("losing %s", range));
        mpz_ptr total = scratch_number();
        for (int i = 0; i < losers.count; i++)
            mpz_add(total, total, parse_decimal(losers.items[i]));
        expect_number("total of=losing search=150", range, total);
        scratch_clear();
    }
}

/* The difference of two totals is one opening's take, so an error in either would show. */
TEST(fibonacci_totals_of_huge_openings)
{
    static const char *const factors[] = {"2", "2", "1", "3/2", "12/5", "3", "7/2", "10"};
    for (int round = 0; round < rounds(60); round++) {
        mpz_ptr heap = scratch_number();
        draw_bits(heap, draw(8, 150));
        const char *n = decimal(heap);
        const char *game = format("%sfibonacci:%s", one_in(4) ? "misere " : "", ONE_OF(factors));
        const struct list moves = items_of(format("moves brief=yes max=999 %s %s", game, n));
        const char *range = format("from=%s upto=%s %s", n, n, game);
        const bool wins = moves.count > 1;
        expect(format("total of=least-take %s", range),
               format("ok %s", wins ? text_after(moves.items[1], "=") : "0"));
        expect(format("total of=greatest-take %s", range),
               format("ok %s", wins ? text_after(moves.items[moves.count - 1], "=") : "0"));
        scratch_clear();
    }
}

TEST(published_answers)
{
    expect("count heaps=3 ordered=no from=0 upto=29 subtract:squares", "ok 1160");
    expect("count heaps=6 outcome=N from=0 upto=8 subtract:2,3,5,7", "ok 450304");
    expect("count heaps=9 ordered=no upto=124 octal:4.330300003", "ok 2259208528408");
    expect("total of=greatest-take upto=100 fibonacci", "ok 728");
    expect("count heaps=3 outcome=N upto=100 rule(n -> n-d for d in divisors(n) if d < n)",
           "ok 735494");
}

/* A rule is enumerated, where the game that it copies has a formula. */
TEST(rules_agree_with_their_games)
{
    static const char *const twins[][2] = {
        {"rule(n, m=n-1 -> (n-k, 2*k) for k in 1..min(n, m))", "fibonacci"},
        {"rule(n -> [i, n-k-i] for k in 1..2 for i in 0..(n-k)/2)", "kayles"},
        {"rule(n -> n-k for k in 1..n)", "nim"},
    };
    static const char *const requests[] = {
        "total of=losing upto=150",
        "total of=least-take upto=150",
        "total of=greatest-take from=9 upto=150",
        "total of=greatest-take upto=15 misere",
        "count heaps=4 ordered=no from=0 upto=150",
    };
    for (int i = 0; i < LENGTH_OF(twins); i++)
        for (int j = 0; j < LENGTH_OF(requests); j++)
            expect_same(format("%s %s", requests[j], twins[i][0]),
                        format("%s %s", requests[j], twins[i][1]));
    expect_same("count heaps=3 upto=6 rule(a, b -> (i, b) for i in 0..a-1; (a, i) for i in 0..b-1)",
                "count heaps=6 upto=6 nim");
    expect_prefix("total of=least-take upto=5 rule(n -> [n-1, n-1] if n > 0)", "err unsupported");
}

/* The splits of such a heap never end, so only its quotient's period can close them. */
TEST(takes_of_huge_misere_heaps)
{
    for (int extra = 0; extra < 12; extra++)
        expect_same(format("total of=greatest-take from=12e30+%d upto=12e30+%d misere kayles",
                           extra, extra),
                    format("total of=greatest-take from=%d upto=%d misere kayles", 240 + extra,
                           240 + extra));
}

TEST(a_count_is_held_to_the_limit_on_digits)
{
    const size_t digits = test_settings.limits.digits;
    test_settings.limits.digits = 40;
    expect_prefix("count heaps=60 ordered=no upto=60 kayles", "ok ");
    expect_prefix("count heaps=99 ordered=no upto=99 kayles", "err limit ask with mod=");
    expect_prefix("count heaps=99 ordered=no upto=99 mod=10^39 kayles", "ok ");
    test_settings.limits.digits = digits;
}

TEST(refusals)
{
    static const char *const cases[][2] = {
        {"count heaps=2 kayles", "err syntax 'count' needs upto="},
        {"count mod=0 upto=5 nim", "err syntax mod= must be at least 1"},
        {"total upto=5 nim", "err syntax 'total' needs of="},
        {"count outcome=N upto=10^9 candy", "err limit"},
        {"count heaps=10^18 upto=5 kayles", "err limit ask with mod="},
        {"count heaps=10^18 ordered=no mod=7 upto=5 kayles", "err limit counting with ordered=no"},
        {"count heaps=3 upto=10^100000 nim", "err limit counting with such long values"},
        {"count heaps=2 upto=10^9 fibonacci", "err limit going through every start"},
        {"total of=least-take upto=10^9 kayles", "err limit going through every start"},
        {"total of=losing upto=10^15 rule(n -> n-isqrt(n) if n > 0)", "err limit"},
        {"total of=losing upto=10^99 subtract:1e20-3e20", "err limit going through every losing"},
        {"total of=losing upto=10^12 wythoff", "err limit going through every losing start"},
        {"total of=least-take upto=10^100000 fibonacci", "err limit a total over so many terms"},
    };
    for (int i = 0; i < LENGTH_OF(cases); i++)
        expect_prefix(cases[i][0], cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_sums),
        cmocka_unit_test(longer_sums),
        cmocka_unit_test(periodic_sums_anywhere),
        cmocka_unit_test(huge_ranges_and_sets),
        cmocka_unit_test(totals),
        cmocka_unit_test(totals_by_periods),
        cmocka_unit_test(fibonacci_totals_of_huge_openings),
        cmocka_unit_test(published_answers),
        cmocka_unit_test(rules_agree_with_their_games),
        cmocka_unit_test(takes_of_huge_misere_heaps),
        cmocka_unit_test(a_count_is_held_to_the_limit_on_digits),
        cmocka_unit_test(refusals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
