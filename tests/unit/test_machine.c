/*
 * The machine against the plain evaluator. On random rules that use the whole language, both must
 * give the same moves in the same order, and then the same fault. A move counts only the first
 * time.
 */
#include <inttypes.h>

#include "language/evaluator.h"
#include "math/interner.h"
#include "rule/machine.h"
#include "store.h"
#include "support.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PICK(array)  ((array)[test_random_below(COUNT(array))])

enum {
    MOST_STEPS = 100000, /* of the plain evaluator, for one state */
    MOST_NAMES = 64,
    STATES = 4, /* for each rule */
    MOST_LANES = 40,
    MOST_STATES = 140, /* that are run at once */
};

/*
 * The grammar. A capital letter is a nonterminal: Number, Affine number, Condition, a test that may
 * narrow a Range, List, Pairs, String, a small Digit, a Big constant, and the name of a number
 * Variable, or of a list (W). E makes a comprehension of the next one. The first two productions
 * of each are the shortest.
 */
/* clang-format off */
static const char *const numbers[] = {
    "V", "D", "V", "V", "A", "A", "(N + N)", "(N - N)", "(N * N)", "(N // N)", "(N // D)", "(N % N)",
    "(N % D)", "(N ** D)", "(2 ** N)", "(D << N)", "(N >> N)", "(N & N)", "(N | N)", "xor(N, N)",
    "(-N)", "(~N)", "min(N, N)", "max(N, N, N)", "gcd(N, N)", "abs(N)", "isqrt(N)", "popcount(N)",
    "bit_length(N)", "(C ? N : N)", "(N if C else N)", "C", "B", "len(L)", "len(S)", "L[N]", "L[-1]",
    "t[V % 7]", "t[V]", "sum(L)", "min(L)", "max(L)", "gcd(L)", "xor(L)", "sum(EN)", "min(EN)", "xor(EN)", "max(digits(N))", "count(L, N)",
    "index(L, N)", "count(S, S)", "index(S, S)", "count(P, (N, N))", "P[D][N]", "len(adjacency(L))",
};
static const char *const affines[] = {
    "V", "D", "V", "(V + D)", "(V - D)", "(V + V)", "(V - V)", "(D * V)", "(A + A)", "(A - A)",
};
static const char *const conditions[] = {
    "(V < V)", "(V % D != 0)", "(A < A)", "(A <= A)", "(A > A)", "(A >= A)", "(A == A)", "(A != A)",
    "(A % D == D)", "(A % 2 != D)", "(A & 1)", "(D == A & 3)", "(N < N)", "(N == N)", "(A <= A < A)",
    "(C and C)", "(C or C)", "(not C)", "(A in [D, D, 40, D])", "(N in L)", "(N not in L)",
    "(A in A..A)", "is_prime(N)", "any(EC)", "all(EC)", "any(L)", "all(L)", "(L < L)", "(L == L)",
    "(S <= S)", "(S != S)", "(S in S)", "(S[N] == S[N])", "(S[N] in \"ac\")", "((N, N) in P)",
    "((N, N) < (N, N))", "(P >= P)", "(V * V <= A)", "(2 ** V < A)", "(V * (V + 1) // 2 > A)",
    "(A == V ** 2)", "(A >= D << V)", "(A * A != A)", "(A ** V <= A)",
};
static const char *const range_tests[] = {
    "(V <= A)", "(V % 2 == D)", "(R and R)", "(R and R)", "(R or R)", "(R or R)", "(not R)", "(A > A)",
    "(V != A)", "(A == A)", "(A % D == D)", "(V * V < A)", "(V + B > A)", "(B * V % 4 == D)", "C",
};
static const char *const lists[] = {
    "W", "[V, D]", "W", "[N]", "[N, N, N]", "[D, D, D]", "[EN]", "[EN]", "(L + L)", "(L * D)",
    "(L + [])", "L[N:]", "L[:N]", "L[A:A]", "L[::-1]", "L[N:N:N]", "L[-2:]", "L[:-1]", "L[-1:D:-2]",
    "put(L, N, N)", "sorted(L)", "reversed(L)", "divisors(N)", "prime_factors(N)", "digits(N)",
    "zeckendorf(N)", "(C ? L : L)", "adjacency(L + L)[D]", "sorted([EL])[0]", "join([EL])",
};
static const char *const pairs[] = {
    "[(1, 2), (0, 3)]", "[(V, D)]", "[(N, N), (N, N)]", "[EQ]", "sorted(P)", "(P + P)", "P[D:]",
};
static const char *const strings[] = {
    "u", "\"ab\"", "u", "u", "\"\"", "\"a\"", "S[N]", "S[N:]", "S[:N]", "S[::-1]", "(S + S)", "(S * D)",
    "reversed(S)", "join([ES])", "(C ? S : S)", "put(S, N, \"c\")",
};
static const char *const bigs[] = {
    "(2**62)", "(2**63-1)", "(-2**63)", "(2**32)", "(2**64)", "(-1)", "(1000)", "(64)", "(63)",
    "(2**31)", "(2**49)", "(-2**49)", "(2**50)",
};

/* In a clause, X and Y are new names of a number and a list. */
static const char *const clauses[] = {
    " for X in 1..V", " if C", " for X in A..A", " for X in 0..A", " for X in D..V", " for X in N..N",
    " for X in A..A by D", " for X in A..D by -D", " for X in A..A by N", " for X in 0..40", " for X in 1..A if is_prime(Z)", " for X in 0..V by D if 60 % (Z - 20)",
    " for X in 2..V if Z > 5 if sum(digits(Z)) % 3",
    " for X in 0..3 for X in U..7", " for X in -2..70 by 7 let X = 2 ** (U + 2)", " for X in t + t if Z != 5",
    " for X in 1..9 for X in 0..D if 12 % (Z + D)", " for X in 0..8 let Y = t[:Z]", " for X in 0..200",
    " for X in digits(N)", " for X in [N, N]",
    " for X in L", " for X in t + t", " for X, X in P", " for X, X in L", " for Y in [EL]",
    " for X in D.. while C", " for X in 1.. while Z <= A", " for X in 0.. while Z * Z < A",
    " for X in 0..40 if R", " for X in 30..V by -1 if (R or R and R)", " for X in 1.. while Z < 50 and R",
    " for X in 0..30 by D let X = 2 * V if R", " for X, X in [EL]",
    " if C", " if C", " if R", " if R", " if C and C", " if N", " let X = N", " let X = A", " let Y = L",
};

static const struct form {
    const char *state;
    const char *numbers; /* the names of its fields, by kind */
    const char *lists;
    bool has_string;
    const char *results[8];
} forms[] = {
    {"n", "n", "", false, {"A", "A", "(n - V)", "N", "[A, A]", "[N] * N", "split(EN)", "(C ? N : [N, N])"}},
    {"n", "n", "", false, {"(n - V)", "(n - V)", "(n - V * V)", "[V, n - V]", "(n - N)", "[]", "(n - 2 ** V)", "A"}},
    {"a, b", "ab", "", false, {"(A, A)", "(A, b)", "(a - V, b - V)", "(N, N)", "[(A, A), (N, N)]", "(C ? (N, N) : (A, A))", "P", "P[0]"}},
    {"list h", "", "h", false, {"L", "L", "(h[:N] + [N])", "put(h, N, N)", "[L, L]", "split(EL)", "[]", "(C ? L : L)"}},
    {"multiset h, n", "n", "h", false, {"(L, N)", "(h, A)", "(L, N)", "[(L, N), (L, N)]", "[(L, N)] * D", "split((L, N) for x in L)", "[]", "(h + [N], n)"}},
    {"string u, n", "n", "", true, {"(S, N)", "(u, A)", "(S, N)", "[(S, N), (S, N)]", "(u[:N] + u[N:], n)", "(C ? (S, N) : (S, N))", "[]", "(S, A)"}},
};
/* clang-format on */

struct scope {
    char numbers[MOST_NAMES][8];
    char lists[MOST_NAMES][8];
    size_t number_count;
    size_t list_count;
};

/* The inner names are the likelier. */
static const char *pick_name(char names[][8], size_t count, const char *otherwise)
{
    if (count == 0)
        return otherwise;
    return names[test_random_below(2) ? count - 1 : test_random_below(count)];
}

static void expand(struct text *text, const char *pattern, struct scope *scope, int depth);

#define PRODUCE(table) (depth > 0 ? PICK(table) : (table)[test_random_below(2)])

static const char *production(char symbol, struct scope *scope, int depth)
{
    static const char *const digits[] = {"(0)", "(1)", "(1)", "(2)", "(2)", "(3)", "(4)", "(7)"};
    switch (symbol) {
    case 'N':
        return PRODUCE(numbers);
    case 'A':
        return PRODUCE(affines);
    case 'C':
        return PRODUCE(conditions);
    case 'R':
        return PRODUCE(range_tests);
    case 'L':
        return PRODUCE(lists);
    case 'P':
        return PRODUCE(pairs);
    case 'S':
        return PRODUCE(strings);
    case 'Q':
        return "(N, N)";
    case 'B':
        return PICK(bigs);
    case 'D':
        return PICK(digits);
    case 'V':
        return pick_name(scope->numbers, scope->number_count, "len(h)");
    default:
        return pick_name(scope->lists, scope->list_count, "t");
    }
}

/* A clause's new names are in scope only after it, but for the last two, U and Z. */
static void add_clause(struct text *text, const char *pattern, struct scope *scope, int depth)
{
    struct scope after = *scope;
    for (; *pattern; pattern++) {
        char *name = after.numbers[after.number_count - (*pattern == 'Z')];
        if (*pattern == 'U')
            name = after.numbers[after.number_count - 2];
        if (*pattern == 'Y')
            name = after.lists[after.list_count++];
        after.number_count += *pattern == 'X';
        if (*pattern == 'X' || *pattern == 'Y')
            snprintf(name, 8, "v%zu", (after.number_count + after.list_count) % 1000);
        if (strchr("UXYZ", *pattern))
            text_append_string(text, name);
        else if (*pattern == 'E')
            expand(text, (char[]){'E', *++pattern, 0}, scope, depth);
        else
            expand(text, (char[]){*pattern, 0}, scope, depth);
    }
    *scope = after;
}

/* A head, and then a loop and some more clauses, whose names it may use. */
static void add_comprehension(struct text *text, const char *head, struct scope scope, int depth,
                              size_t count)
{
    struct text tail = {0};
    for (size_t i = 0; i < count; i++) {
        const char *clause = PICK(clauses);
        while (i == 0 && !strstr(clause, "for"))
            clause = PICK(clauses);
        add_clause(&tail, clause, &scope, depth);
    }
    expand(text, head, &scope, depth);
    if (count > 0)
        text_append(text, text_span(&tail));
    text_free(&tail);
}

static void expand(struct text *text, const char *pattern, struct scope *scope, int depth)
{
    for (; *pattern; pattern++) {
        if (*pattern == 'E')
            add_comprehension(text, (char[]){*++pattern, 0}, *scope, depth - 1,
                              1 + test_random_below(2));
        else if (*pattern >= 'A' && *pattern <= 'Z')
            expand(text, production(*pattern, scope, depth), scope, depth - 1);
        else
            text_append(text, (struct span){pattern, 1});
    }
}

static void draw_rule(struct text *text)
{
    const struct form *form = &PICK(forms);
    struct scope scope = {0};
    for (const char *name = form->numbers; *name; name++)
        scope.numbers[scope.number_count++][0] = *name;
    for (const char *name = form->lists; *name; name++)
        scope.lists[scope.list_count++][0] = *name;
    text_format(text, "rule(%s -> ", form->state);
    for (size_t moves = 1 + test_random_below(3) / 2; moves > 0; moves--) {
        add_comprehension(text, PICK(form->results), scope, 1 + (int)test_random_below(3),
                          test_random_below(5));
        text_append_string(text, moves > 1 ? "; " : " where t = [3, 0, 5, 5, 1, 12, 2]");
    }
    text_append_string(text, form->has_string ? ")" : ", u = \"abcab\")");
}

/* A compiled rule, a state in both forms, and the moves that one evaluator has given, as text. */
struct trial {
    struct rule_sink sink;
    struct work *work;
    struct span text;
    const struct rule_tree *tree;
    struct rule_program program;
    struct rule_interner interner;
    struct rule_machine *machine;
    struct value fields[RULE_MOST_WIDTH];
    int64_t state[RULE_MOST_WIDTH];
    struct text moves;
    size_t move_start;
    struct interner seen;
    struct cell_list key;
    size_t moves_wanted;
    size_t move_count;
};

static void clear_moves(struct trial *trial)
{
    trial->moves.length = trial->move_count = 0;
    text_append_string(&trial->moves, " ");
    trial->move_start = trial->moves.length;
    interner_clear(&trial->seen);
}

/* Keeps the move that has just been written, if it is new. */
static void end_move(struct trial *trial)
{
    text_append_string(&trial->moves, "; ");
    trial->key.count = 0;
    cell_list_add_bytes(trial->work, &trial->key, trial->moves.bytes + trial->move_start,
                        trial->moves.length - trial->move_start);
    if (interner_add(trial->work, &trial->seen, cell_list_span(&trial->key)) < trial->move_count)
        trial->moves.length = trial->move_start;
    trial->move_start = trial->moves.length;
    trial->move_count = trial->seen.count;
}

static void write_value(struct text *text, struct value value)
{
    for (size_t i = 0; value.items && i < value_length(value); i++)
        write_value(text, value.items[i]);
    if (value.big)
        text_append_string(text, "big ");
    else
        text_format(text, value.items ? "| " : "%" PRId64 " ", value.word);
}

static bool visit_move(void *context, struct value result)
{
    struct trial *trial = context;
    for (size_t piece = 0; piece < value_length(result); piece++)
        for (size_t i = 0; i < trial->tree->width; i++)
            write_value(&trial->moves, trial->tree->width > 1 ? result.items[piece].items[i]
                                                              : result.items[piece]);
    end_move(trial);
    return trial->move_count < trial->moves_wanted;
}

static void write_lane(struct trial *trial, const struct rule_batch *batch, uint64_t lane)
{
    const size_t width = trial->program.width;
    const size_t words = batch->pieces * width;
    if (batch->mask && !rule_mask_has(batch->mask, lane))
        return;
    for (size_t i = 0; i < words; i++) {
        if (rule_column_at(batch->columns[i], lane) < 0) {
            assert_false(batch->is_interval);
            return;
        }
    }
    for (size_t i = 0; words > 0 && i / words < batch->copies; i++) {
        int64_t word = rule_column_at(batch->columns[i % words], lane);
        size_t count = 1;
        const bool is_number = trial->program.kinds[i % width] == FIELD_NUMBER;
        const int64_t *items =
            is_number ? &word : rule_interned_items(&trial->interner, word, &count);
        for (size_t j = 0; j < count; j++)
            text_format(&trial->moves, "%" PRId64 " ", items[j]);
        text_append_string(&trial->moves, is_number ? "" : "| ");
        work_charge(trial->work, 1);
    }
    end_move(trial);
}

static bool take_batch(struct rule_sink *sink, const struct rule_batch *batch)
{
    struct trial *trial = (struct trial *)sink;
    assert_true(trial->move_count < trial->moves_wanted);
    assert_true(batch->is_interval ? sink->takes_intervals : batch->lanes <= RULE_BLOCK);
    for (uint64_t lane = 0; lane < batch->lanes && trial->move_count < trial->moves_wanted; lane++)
        write_lane(trial, batch, lane);
    return trial->move_count < trial->moves_wanted;
}

static void run_plainly(struct work *work, void *argument)
{
    struct trial *trial = argument;
    const struct rule_tree *tree = trial->tree;
    struct evaluator evaluator =
        evaluator_new(work, "the rule", tree->fields, tree->width, tree->variable_count);
    memcpy(evaluator.variables, trial->fields, tree->width * sizeof *trial->fields);
    evaluate_moves(&evaluator, tree, visit_move, trial);
}

static void run_machine(struct work *work UNUSED, void *argument)
{
    struct trial *trial = argument;
    rule_run_moves(trial->machine, trial->state, &trial->sink);
}

/* What an evaluator has given. */
struct account {
    const char *moves;
    const char *fault; /* empty for none */
    bool is_past_limit;
};

static struct account run(struct trial *trial, void (*task)(struct work *, void *), uint64_t steps)
{
    struct work *work = trial->work;
    clear_moves(trial);
    const enum try_end end = work_try(work, steps, task, trial);
    return (struct account){
        work_format(work, "%.*s", (int)trial->moves.length, trial->moves.bytes),
        work_format(work, "%s", end == TRY_FAILED ? work->message : ""),
        end == TRY_SPENT || (end == TRY_FAILED && work->error == ERROR_LIMIT),
    };
}

static int64_t draw_number(void)
{
    static const int64_t corners[] = {0, 1, 64, 600, 1100, INT64_MAX, INT64_MAX - 20, 1LL << 32};
    return test_random_below(8) ? (int64_t)test_random_below(50) : PICK(corners);
}

static void draw_state(struct trial *trial)
{
    for (size_t i = 0; i < trial->program.width; i++) {
        const enum field_kind kind = trial->program.kinds[i];
        trial->fields[i] = value_of_word(trial->state[i] = draw_number());
        if (kind == FIELD_NUMBER)
            continue;
        int64_t words[MOST_LANES];
        const size_t count = test_random_below(test_random_below(3) ? 7 : MOST_LANES);
        struct value *items = work_allocate(trial->work, count + 1, sizeof *items);
        for (size_t j = 0; j < count; j++) {
            const int64_t least = kind == FIELD_MULTISET && j > 0 ? words[j - 1] : 0;
            words[j] = (int64_t)test_random_below(3) + (kind == FIELD_STRING ? 'a' : least);
            items[j] = value_of_word(words[j]);
        }
        trial->fields[i] = value_of_items(items, count);
        trial->state[i] = rule_intern(&trial->interner, words, count);
    }
}

/* How many comparisons ended in each way, so that the test cannot pass by having none. */
static struct {
    size_t refused, with_moves, with_fault, overflowed, in_rows;
} tally;

static void fail_trial(const struct trial *trial, struct account plain, struct account fast)
{
    fail_msg("%.*s at %" PRId64 " %" PRId64 "\nplain:%.500s %s\nmachine:%.500s %s",
             (int)trial->text.length, trial->text.start, trial->state[0], trial->state[1],
             plain.moves, plain.fault, fast.moves, fast.fault);
}

static void compare_moves(struct trial *trial)
{
    trial->sink = (struct rule_sink){take_batch, .takes_intervals = test_random_below(2),
                                     .stops_early = test_random_below(2)};
    trial->moves_wanted = test_random_below(4) ? SIZE_MAX : 1 + test_random_below(20);
    const struct account plain = run(trial, run_plainly, MOST_STEPS);
    if (plain.is_past_limit)
        return;
    const struct account fast = run(trial, run_machine, 4 * MOST_STEPS);
    const bool has_overflowed = fast.is_past_limit;
    if (*fast.fault && has_overflowed && !strstr(plain.moves, "big"))
        fail_trial(trial, plain, fast);
    tally.overflowed += has_overflowed;
    tally.with_moves += trial->move_count > 0;
    tally.with_fault += *plain.fault != 0;
    if (has_overflowed
            ? strncmp(plain.moves, fast.moves, strlen(fast.moves)) != 0
            : strcmp(plain.moves, fast.moves) != 0 || strcmp(plain.fault, fast.fault) != 0)
        fail_trial(trial, plain, fast);
}

/* A digest of some moves that does not depend on their order. */
static uint64_t digest_of(const char *moves)
{
    uint64_t sum = 0;
    for (uint64_t hash = 1; *moves; moves++) {
        hash = (hash ^ hash >> 31 ^ (uint8_t)*moves) * UINT64_C(0x9e3779b97f4a7c15);
        if (*moves == ';') {
            sum += hash;
            hash = 1;
        }
    }
    return sum;
}

struct row_trial {
    struct rule_sink sink;
    struct trial *trial;
    struct rule_column states[RULE_MOST_WIDTH];
    size_t lanes;
    size_t lane; /* whose moves are written */
    bool has_rows;
};

static bool take_row(struct rule_sink *sink, const struct rule_batch *batch)
{
    const struct row_trial *self = (struct row_trial *)sink;
    assert_int_equal(batch->lanes, self->lanes);
    write_lane(self->trial, batch, self->lane);
    return true;
}

static void run_rows(struct work *work UNUSED, void *argument)
{
    struct row_trial *self = argument;
    self->has_rows = false;
    self->has_rows = rule_run_states(self->trial->machine, self->states, self->lanes, &self->sink);
}

static void compare_rows(struct trial *trial)
{
    int64_t items[MOST_STATES];
    for (size_t lane = 0; lane < MOST_STATES; lane++)
        items[lane] = (int64_t)test_random_below(12);
    struct row_trial self = {
        .sink.take = take_row, .trial = trial, .lanes = 1 + test_random_below(MOST_STATES)};
    for (size_t i = 0; i < trial->program.width; i++)
        self.states[i] = (struct rule_column){test_random_below(3) ? NULL : items,
                                              test_random_below(4) ? draw_number() % 20 : 95,
                                              (int64_t)test_random_below(2)};
    trial->moves_wanted = SIZE_MAX;
    for (; self.lane < self.lanes; self.lane += 1 + test_random_below(self.lanes)) {
        clear_moves(trial);
        assert_int_not_equal(work_try(trial->work, MOST_STEPS, run_rows, &self), TRY_FAILED);
        if (!self.has_rows)
            return;
        tally.in_rows += trial->move_count > 0;
        const char *moves =
            work_format(trial->work, "%.*s", (int)trial->moves.length, trial->moves.bytes);
        for (size_t i = 0; i < trial->program.width; i++)
            trial->fields[i] =
                value_of_word(trial->state[i] = rule_column_at(self.states[i], self.lane));
        const struct account plain = run(trial, run_plainly, MOST_STEPS);
        if (!plain.is_past_limit && (*plain.fault || digest_of(plain.moves) != digest_of(moves)))
            fail_trial(trial, plain, (struct account){moves, "(in rows)", false});
    }
}

static void install(struct work *work, struct table *table, void *argument)
{
    struct trial *trial = argument;
    trial->program = rule_compile(work, table, trial->text);
    rule_sequences_init(table_state(table));
}

static void read_rule(struct work *work, void *argument)
{
    struct trial *trial = argument;
    trial->tree = language_read_rule(work, trial->text);
}

static void open_machine(struct trial *trial)
{
    static const struct table_kind kind = {.state_size = sizeof(struct rule_sequences)};
    struct work *work = trial->work;
    struct table *table = table_open(work, &kind, trial->text.start, trial->text.length);
    table_build(work, table, install, trial);
    trial->interner =
        (struct rule_interner){.work = work, .table = table, .sequences = table_state(table)};
    trial->machine = rule_machine_new(&trial->program, trial->interner);
}

static void compare_on_rule(struct work *work, void *text)
{
    struct trial trial = {.work = work, .text = text_span(text)};
    if (work_try(work, 10 * MOST_STEPS, read_rule, &trial) != TRY_DONE)
        return;
    open_machine(&trial);
    tally.refused--;
    for (int i = 0; i < STATES; i++) {
        draw_state(&trial);
        compare_moves(&trial);
    }
    compare_rows(&trial);
    text_free(&trial.moves);
}

TEST(the_machine_agrees_with_the_plain_evaluator)
{
    const size_t count = (size_t)rounds(4000);
    tally.refused = count;
    for (size_t i = 0; i < count; i++) {
        struct text text = {0};
        struct store store;
        draw_rule(&text);
        store_open(&store, 1024 * MIB);
        const struct ending ending = store_run(&store, NULL, compare_on_rule, &text);
        if (ending.end != WORK_DONE && ending.error != ERROR_SYNTAX)
            fail_msg("%.*s: %s", (int)text.length, text.bytes, ending.message);
        store_close(&store);
        text_free(&text);
    }
    assert_true(tally.refused < count / 5);
    assert_true(tally.with_moves > count);
    assert_true(tally.with_fault > count / 10);
    assert_true(tally.overflowed < count / 20);
    assert_true(tally.in_rows > count / 20);
}

/* Numbers of every length, and most of all those at which a SIMD loop must have doubts. */
static int64_t draw_operand(int bits)
{
    const uint64_t edge = bits < 64 ? UINT64_C(1) << bits : 0;
    const uint64_t size = test_random_below(2) ? edge - 2 + test_random_below(4)
                                               : test_random_below(edge ? edge : UINT64_MAX);
    return (int64_t)(test_random_below(8) ? size : -size);
}

static struct rule_column draw_column(int64_t *items, size_t lanes)
{
    static const int lengths[] = {1, 2, 3, 5, 6, 16, 31, 32, 48, 49, 50, 51, 52, 53, 62, 63, 64};
    const int bits = PICK(lengths);
    const struct rule_column even = {NULL, draw_operand(bits), draw_operand(1)};
    for (size_t lane = 0; lane < lanes; lane++)
        items[lane] = draw_operand(bits);
    return test_random_below(2) && rule_progression_fits(even, lanes)
               ? even
               : (struct rule_column){.items = items};
}

WORK_TEST(an_operator_does_to_a_column_what_it_does_to_each_number)
{
    size_t exact = 0;
    for (int round = 0; round < rounds(100000); round++) {
        const enum rule_op op = (enum rule_op)test_random_below(OP_COUNT);
        int64_t items[3][MOST_STATES];
        struct rule_mask mask;
        rule_mask_fill(&mask, 1 + test_random_below(test_random_below(9) ? 8 : MOST_STATES));
        const struct rule_column a = draw_column(items[0], mask.lanes);
        const struct rule_column b = draw_column(items[1], mask.lanes);
        if (test_random_below(2))
            rule_mask_drop(&mask, test_random_below(mask.lanes));
        struct rule_column result = {0};
        bool is_exact =
            !a.items && !b.items && rule_operate_on_progressions(op, &result, &a, &b, mask.lanes);
        if (!is_exact) {
            result.items = items[2];
            is_exact = rule_operate(work, op, items[2], &a, &b, &mask);
        }
        unsigned faults = 0;
        for (struct rule_cursor at = rule_live(&mask); rule_advance(&at);) {
            const int64_t expected = rule_operators[op].one(rule_column_at(a, at.lane),
                                                            rule_column_at(b, at.lane), &faults);
            if (is_exact)
                assert_int_equal(rule_column_at(result, at.lane), expected);
        }
        assert_int_equal(is_exact, faults == 0);
        exact += is_exact;
    }
    assert_true(exact > (size_t)rounds(100000) / 2);
}

static bool count_lanes(struct rule_sink *sink, const struct rule_batch *batch)
{
    ((struct trial *)sink)->move_count += rule_batch_count(batch);
    return true;
}

/* At the state 10^12 no loop could take all its turns. Steps are counted, and do not vary. */
WORK_TEST(a_slow_spelling_costs_what_the_fast_one_does)
{
    static const struct {
        const char *moves;
        uint64_t count;
    } cases[] = {
        {"n-k for k in 0..n if k > 0 and 2*k <= n", 500000000000},
        {"n-k for k in 0..n if n >= k and k%2 == 1 if not n < 5", 500000000000},
        {"r for k in 1..10^18 let r = n-k if r % 5 == 0", 200000000000},
        {"n-a*k for a in [1, 4] for k in 1..n", 1250000000000},
        {"n-k for k in 1.. while 4*k < n", 249999999999},
        {"k for k in 0..n if n == k + k + k + k", 1},
        {"n-k for k in 0..n if k == 2 or k == 3", 2},
        {"n-k for k in 0..n if k in [1, 2, 3]", 3},
        {"n-k for k in 1..n if k*k <= n", 1000000},
        {"n-k for k in 1..n if k*(k+1)//2 == 5050", 1},
        {"n - 2**k for k in 0..n", 40},
        {"[] if any(k > n//2 for k in 1..n)", 1},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct trial trial = {.sink = {count_lanes, .takes_intervals = true},
                              .work = work,
                              .text = span_of(work_format(work, "rule(n -> %s)", cases[i].moves)),
                              .state = {1000000000000}};
        open_machine(&trial);
        assert_int_equal(work_try(work, MOST_STEPS, run_machine, &trial), TRY_DONE);
        assert_int_equal(trial.move_count, cases[i].count);
    }
}

/*
 * The first rule's divisors are found once for the whole loop. The other filters are run once for
 * each k, in the first run, even those whose own loops cannot go in lockstep.
 */
WORK_TEST(what_does_not_change_is_computed_once)
{
    static const char *const rules[] = {
        "rule(n -> n-k for k in 1..9 for j in 1..n if j < len(divisors(n*720720)))",
        "rule(n -> n-k for k in 1..n if len(divisors(k)) == 3)",
        "rule(n -> n-k for k in 2..n if all(k%d for d in 2..k-1))",
        "rule(n -> n-k for k in 1..n if sum(d for d in 1..k-1 if k%d == 0) > k)",
        "rule(n -> n-k for k in 1..n if sum(d for d in 0..3*k by k) % 7)",
    };
    for (size_t i = 0; i < COUNT(rules); i++) {
        struct trial trial = {.sink = {.take = count_lanes},
                              .work = work,
                              .text = span_of(rules[i]),
                              .state = {5000}};
        open_machine(&trial);
        run_machine(work, &trial);
        assert_int_equal(work_try(work, MOST_STEPS, run_machine, &trial), TRY_DONE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_machine_agrees_with_the_plain_evaluator),
        cmocka_unit_test(an_operator_does_to_a_column_what_it_does_to_each_number),
        cmocka_unit_test(a_slow_spelling_costs_what_the_fast_one_does),
        cmocka_unit_test(what_does_not_change_is_computed_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
