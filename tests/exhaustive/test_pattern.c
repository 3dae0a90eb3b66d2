/* Each item of `pattern`, worked out from its definition on the table that other verbs give. */
#include <stdlib.h>

#include "boards.h"
#include "expect.h"
#include "notation.h"
#include "sweep.h"

enum {
    MOST_HEAP = 300,
    MOST_PILE = 28,
    MOST_LENGTH = MOST_HEAP / 2,
    INVALID = -1,
};

struct sheet {
    int upto;
    bool pairs;
    bool has_values;                         /* else a cell is 0 for P and 1 for N */
    int cells[MOST_PILE + 1][MOST_HEAP + 1]; /* one heap is row 0 */
    struct list items;
};

static int number_after(const char *request)
{
    return (int)strtol(expect_prefix(request, "ok "), NULL, 10);
}

static void fill(struct sheet *sheet, const struct rulebook *rules, bool misere)
{
    for (int a = 0; a <= (sheet->pairs ? sheet->upto : 0); a++)
        for (int b = 0; b <= sheet->upto; b++) {
            const struct board board =
                sheet->pairs ? two_heaps(rules, misere, a, b) : one_heap(rules, misere, b);
            const char *position = write_board(&board);
            if (!is_valid(&board))
                sheet->cells[a][b] = INVALID;
            else if (sheet->has_values)
                sheet->cells[a][b] = number_after(format("value %s", position));
            else
                sheet->cells[a][b] = *expect_prefix(format("classify %s", position), "ok ") == 'N';
        }
}

static bool values_repeat(const struct sheet *sheet, int start, int period)
{
    const int *values = sheet->cells[0];
    for (int n = start; n + period <= sheet->upto; n++)
        if (values[n + period] - values[n] != values[start + period] - values[start])
            return false;
    return true;
}

static bool outcomes_repeat(const struct sheet *sheet, int start, int period)
{
    for (int a = sheet->pairs ? start : 0; a <= (sheet->pairs ? sheet->upto : 0); a++)
        for (int b = start; b <= sheet->upto; b++) {
            const int first = sheet->pairs ? start + (a - start) % period : 0;
            if (sheet->cells[a][b] == INVALID ||
                !sheet->cells[a][b] != !sheet->cells[first][start + (b - start) % period])
                return false;
        }
    return true;
}

/* The least period, or 0; and its least start. */
static int least_period(const struct sheet *sheet, bool (*repeats)(const struct sheet *, int, int),
                        int *start)
{
    for (int period = 1; period <= sheet->upto + 1; period++)
        for (*start = 0; 2 * *start <= sheet->upto && *start + 4 * period <= sheet->upto + 1;
             ++*start)
            if (repeats(sheet, *start, period))
                return period;
    return 0;
}

static void add_values(struct sheet *sheet)
{
    int start = 0;
    const int period = least_period(sheet, values_repeat, &start);
    if (period)
        list_add(&sheet->items, format("values preperiod=%d period=%d saltus=%d", start, period,
                                       sheet->cells[0][start + period] - sheet->cells[0][start]));
}

static const char *write_start(const struct sheet *sheet, int a, int b)
{
    return sheet->pairs ? format("%d/%d", a, b) : format("%d", b);
}

static bool add_outcomes(struct sheet *sheet)
{
    int start = 0;
    const int period = least_period(sheet, outcomes_repeat, &start);
    struct list residues = {0};
    for (int a = 0; a < (sheet->pairs ? period : 1); a++)
        for (int b = 0; b < period; b++) {
            const int round = (start + period - 1) / period * period;
            if (sheet->cells[sheet->pairs ? round + a : 0][round + b] == 0)
                list_add(&residues, write_start(sheet, a, b));
        }
    if (residues.count)
        list_add(&sheet->items, format("outcomes preperiod=%d period=%d losing=%s", start, period,
                                       join(residues, ",")));
    return residues.count;
}

/* Gauss and Jordan's elimination without fractions. False if there is no one solution. */
static bool eliminate(mpz_ptr rows[][MOST_LENGTH + 1], int length)
{
    mpz_ptr previous = parse_decimal("1");
    for (int column = 0; column < length; column++) {
        for (int row = column + 1; row < length && !mpz_sgn(rows[column][column]); row++)
            for (int i = 0; i <= length; i++)
                mpz_swap(rows[column][i], rows[row][i]);
        if (!mpz_sgn(rows[column][column]))
            return false;
        for (int row = 0; row < length; row++)
            for (int i = column + 1; i <= length && row != column; i++) {
                mpz_mul(rows[row][i], rows[row][i], rows[column][column]);
                mpz_submul(rows[row][i], rows[row][column], rows[column][i]);
                mpz_divexact(rows[row][i], rows[row][i], previous);
            }
        mpz_set(previous, rows[column][column]);
    }
    return true;
}

/* The integer coefficients that the last terms fit, if there are any. */
static bool solve(const int *end, int length, long *coefficients)
{
    static mpz_ptr rows[MOST_LENGTH][MOST_LENGTH + 1];
    for (int row = 0; row < length; row++)
        for (int i = 0; i <= length; i++) {
            rows[row][i] = scratch_number();
            mpz_set_si(rows[row][i], end[-1 - row - (i + 1) % (length + 1)]);
        }
    if (!eliminate(rows, length))
        return false;
    const mpz_srcptr determinant = rows[length - 1][length - 1];
    for (int row = 0; row < length; row++) {
        if (!mpz_divisible_p(rows[row][length], determinant))
            return false;
        mpz_divexact(rows[row][length], rows[row][length], determinant);
        coefficients[row] = mpz_get_si(rows[row][length]);
    }
    return true;
}

static bool predicts(const int *term, int length, const long *coefficients)
{
    __int128_t sum = 0;
    for (int i = 0; i < length; i++)
        sum += (__int128_t)coefficients[i] * term[-1 - i];
    return sum == *term;
}

static void add_losers(struct sheet *sheet)
{
    int losers[MOST_HEAP];
    int count = 0;
    for (int heap = 1; heap <= sheet->upto; heap++)
        if (sheet->cells[0][heap] == 0)
            losers[count++] = heap;
    for (int length = 1; 2 * length + 4 <= count; length++) {
        long coefficients[MOST_LENGTH];
        if (!solve(losers + count, length, coefficients))
            continue;
        int first = count - length;
        while (first > 0 && predicts(losers + first - 1 + length, length, coefficients))
            first--;
        if (count - first < 2 * length + 4)
            continue;
        struct list written = {0};
        long next = 0;
        for (int i = 0; i < length; i++) {
            list_add(&written, format("%ld", coefficients[i]));
            next += coefficients[i] * losers[count - 1 - i];
        }
        if (losers[first] > sheet->upto / 2 || next <= sheet->upto)
            return;
        list_add(&sheet->items,
                 format("losers from=%d recurrence=%s", losers[first], join(written, ",")));
        return;
    }
}

static void add_records(struct sheet *sheet)
{
    int largest = INVALID;
    int zeros = 0;
    const char *at = NULL;
    const char *last = NULL;
    for (int b = 0; b <= sheet->upto; b++)
        for (int a = 0; a <= (sheet->pairs ? b : 0); a++) {
            if (sheet->cells[a][b] > largest) {
                largest = sheet->cells[a][b];
                at = write_start(sheet, a, b);
            }
            if (sheet->cells[a][b] == 0 && b > 0) {
                zeros++;
                last = write_start(sheet, a, b);
            }
        }
    if (sheet->has_values)
        list_add(&sheet->items, format("largest value=%d at=%s", largest, at));
    if (zeros)
        list_add(&sheet->items, format("zeros count=%d last=%s", zeros, last));
}

static void add_sparse(struct sheet *sheet)
{
    int fewest = sheet->upto / 8 + 1;
    const char *item = NULL;
    for (unsigned mask = 1; mask < 2 * MOST_HEAP; mask++) {
        int rare = 0;
        int last = 0;
        for (int heap = 0; heap <= sheet->upto; heap++)
            if (!__builtin_parity((unsigned)sheet->cells[0][heap] & mask)) {
                rare++;
                last = heap;
            }
        if (rare < fewest) {
            fewest = rare;
            item = format("sparse mask=0x%x rare=%d last=%d", mask, rare, last);
        }
    }
    if (item)
        list_add(&sheet->items, item);
}

static void compare_pattern(const struct rulebook *rules, bool misere)
{
    struct sheet *sheet = scratch_array(1, sizeof *sheet);
    sheet->pairs = has_two_piles(rules);
    const int most = sheet->pairs ? MOST_PILE : misere && rules->splits ? 14 : MOST_HEAP;
    sheet->upto = draw(0, one_in(4) ? most / 8 : most);
    const char *request =
        format("pattern search=10^6 upto=%d %s", sheet->upto, write_game(rules, misere));
    sheet->has_values = !misere || text_after(reply_to(request), "largest");
    fill(sheet, rules, misere);

    list_add(&sheet->items, format("checked=%d", sheet->upto));
    if (sheet->has_values && !sheet->pairs)
        add_values(sheet);
    if (!add_outcomes(sheet) && !sheet->pairs)
        add_losers(sheet);
    if (sheet->items.count == 1)
        list_add(&sheet->items, "law found=no");
    add_records(sheet);
    if (!misere && !sheet->pairs)
        add_sparse(sheet);
    expect_list(request, sheet->items);
}

TEST(every_item)
{
    for_each_game(40, compare_pattern);
}

TEST(known_laws)
{
    static const char *const cases[][2] = {
        {"lasker", "values preperiod=1 period=4 saltus=4"},
        {"fibonacci", "losers from=1 recurrence=1,1"},
        {"fibonacci:3", "losers from=2 recurrence=1,0,0,1"},
        {"candy", "outcomes preperiod=1 period=5 losing=2/2,2/3,3/2,3/3"},
        {"upto=300 rule(n, m=n-1 -> (n-k, 2*k) for k in 1..min(n, m))",
         "losers from=1 recurrence=1,1"},
        {"rule(a, b -> (i, p-i) for p in [a, b] for i in 1..p/2; [] if min(a, b) == 1)",
         "outcomes preperiod=1 period=5 losing=2/2,2/3,3/2,3/3"},
        {"rule(a, b, c -> (a-1, b, c); (a, b-1, c); (a, b, c-1))",
         "outcomes preperiod=0 period=2 losing=0/0/0,0/1/1,1/0/1,1/1/0"},
        {"misere subtract:1,3,4", "values preperiod=0 period=7 saltus=0"},
        {"upto=30000 officers", "sparse mask=0x1ee rare=1584 last=20627"},
    };
    for (int i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(reply_to(format("pattern %s", cases[i][0])), cases[i][1]);
    expect("pattern search=10^5 misere kayles",
           "ok checked=1000 ; law found=no ; zeros count=5 last=20");
    expect_prefix("pattern subtract:squares", "ok checked=1000 ; law found=no ; largest");
    expect_prefix("pattern officers", "ok checked=1000 ; law found=no ; largest");
    expect_prefix("pattern upto=10^12 kayles", "err limit going through every start");
}

TEST(a_run_of_losers_is_no_recurrence)
{
    expect_prefix("pattern subtract:512,576", "ok checked=1000 ; law found=no");
    expect_prefix("pattern rule(n -> n/3 if n>2; n-n/3 if n>2)", "ok checked=1000 ; law found=no");
}

TEST(a_misere_search_reports_how_far_it_got)
{
    static const char *const wild[] = {
        "grundy", "rule(a, b -> [(i, b), (a-1-i, b)] for i in 0..a-1; (a, b-1))"};
    for (int i = 0; i < LENGTH_OF(wild); i++) {
        const char *reply = reply_to(format("pattern search=20000 misere %s", wild[i]));
        const long reached = strtol(text_after(reply, "ok checked="), NULL, 10);
        assert_in_range(reached, 2, 59);
        const char *whole = reply_to(format("pattern upto=%ld misere %s", reached, wild[i]));
        assert_string_equal(text_after(reply, "zeros"), text_after(whole, "zeros"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item),
        cmocka_unit_test(known_laws),
        cmocka_unit_test(a_run_of_losers_is_no_recurrence),
        cmocka_unit_test(a_misere_search_reports_how_far_it_got),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
