/* The operations on numbers that a formula may use, and how they and the features are computed. */
#include "formula/grammar.h"

#include <ctype.h>

enum {
    LOOP_VARIABLES = 8, /* more than any formula has open at once */
    CACHED_RESULTS = 2048,
    MOST_MODULI = 12,
};

static int64_t distance(int64_t a, int64_t b, unsigned *faults)
{
    return absolute(a - b, 0, faults);
}

/* clang-format off */
#define INFIX(text, binding, cost) {text, binding, cost}, {binding, (binding) + 1}
#define CALL(text, cost)           {text, BINDS_ATOM, cost}, {BINDS_CHOICE, BINDS_CHOICE}
#define SHIFT  (TRAIT_MONOTONE | TRAIT_INJECTIVE)
#define FOLD   (TRAIT_SYMMETRIC | TRAIT_VARIADIC)
#define UNARY(vocabulary, traits, least)            vocabulary, traits, .needs = (least)
#define BINARY(vocabulary, traits, least, function) vocabulary, traits, least, function, .modulus = 0
#define MULTIPLE(factor, cost) {{#factor "*@", BINDS_PRODUCT, cost}, {BINDS_ATOM}, \
                                UNARY(VOCABULARY_LINEAR, SHIFT | TRAIT_SCALE, UNBOUNDED)}

/* Of two that give the same results at the same cost, the earlier is used. `#` is a free name. */
static const struct operation operations[] = {
    {INFIX("@+1", BINDS_SUM, 3),     UNARY(VOCABULARY_LINEAR, SHIFT, UNBOUNDED)},
    {INFIX("@-1", BINDS_SUM, 3),     UNARY(VOCABULARY_LINEAR, SHIFT, UNBOUNDED)},
    MULTIPLE(2, 3), MULTIPLE(3, 5), MULTIPLE(4, 6), MULTIPLE(5, 7), MULTIPLE(6, 8),
    {{"@**2", BINDS_PRODUCT, 4}, {BINDS_ATOM}, UNARY(VOCABULARY_NONLINEAR, TRAIT_INJECTIVE, 0)},
    {CALL("popcount(@)", 5),         UNARY(VOCABULARY_BINARY, TRAIT_KEEPS_SIGN, 0)},
    {CALL("bit_length(@)", 6),       UNARY(VOCABULARY_BINARY, TRAIT_MONOTONE, 0)},
    {{"@ & -@", BINDS_BITS, 7}, {BINDS_ATOM}, UNARY(VOCABULARY_BINARY, TRAIT_KEEPS_SIGN, 0)},
    {{"bit_length(@ & -@)", BINDS_ATOM, 8}, {BINDS_ATOM},
                                     UNARY(VOCABULARY_BINARY, TRAIT_KEEPS_SIGN, 0)},
    {{"@//(@ & -@)", BINDS_PRODUCT, 8}, {BINDS_ATOM},
                                     UNARY(VOCABULARY_NONLINEAR, TRAIT_KEEPS_SIGN, 1)},
    {CALL("min(zeckendorf(@))", 7),  UNARY(VOCABULARY_ZECKENDORF, TRAIT_KEEPS_SIGN, 1)},
    {CALL("max(zeckendorf(@))", 8),  UNARY(VOCABULARY_ZECKENDORF, TRAIT_MONOTONE, 1)},
    {CALL("len(zeckendorf(@))", 7),  UNARY(VOCABULARY_ZECKENDORF, TRAIT_KEEPS_SIGN, 0)},
    {CALL("isqrt(@)", 7),            UNARY(VOCABULARY_NONLINEAR, TRAIT_MONOTONE, 0)},
    {CALL("is_prime(@)", 5),         UNARY(VOCABULARY_NONLINEAR, TRAIT_TRUTH, 0)},
    {CALL("len(divisors(@))", 8),    UNARY(VOCABULARY_NONLINEAR, 0, 0)},
    {CALL("len(prime_factors(@))", 8), UNARY(VOCABULARY_NONLINEAR, 0, 0)},
    {CALL("sum(len(prime_factors(#)) == 1 for # in divisors(@))", 9),
                                     UNARY(VOCABULARY_NONLINEAR, 0, 0)},
    {CALL("sum(digits(@))", 9),      UNARY(VOCABULARY_NONLINEAR, 0, 0)},

    {{"@+$", BINDS_SUM, 2}, {BINDS_SUM, BINDS_SUM},
                        BINARY(VOCABULARY_LINEAR, TRAIT_SYMMETRIC | TRAIT_MONOTONE, UNBOUNDED, add)},
    {INFIX("@-$", BINDS_SUM, 2), BINARY(VOCABULARY_LINEAR, TRAIT_DIFFERENCE, UNBOUNDED, subtract)},
    {{"abs(@-$)", BINDS_ATOM, 4}, {BINDS_SUM, BINDS_PRODUCT},
                                 BINARY(VOCABULARY_LINEAR, TRAIT_SYMMETRIC, UNBOUNDED, distance)},
    {CALL("min(@, $)", 4),  BINARY(VOCABULARY_LINEAR, FOLD | TRAIT_MONOTONE, UNBOUNDED, least)},
    {CALL("max(@, $)", 4),  BINARY(VOCABULARY_LINEAR, FOLD | TRAIT_MONOTONE, UNBOUNDED, greatest)},
    {CALL("xor(@, $)", 4),  BINARY(VOCABULARY_BINARY, FOLD, 0, bits_xor)},
    {{"@ & $", BINDS_BITS, 7}, {BINDS_ATOM, BINDS_ATOM},
                            BINARY(VOCABULARY_BINARY, TRAIT_SYMMETRIC, 0, bits_and)},
    {{"@ | $", BINDS_BITS, 8}, {BINDS_ATOM, BINDS_ATOM},
                            BINARY(VOCABULARY_BINARY, TRAIT_SYMMETRIC, 0, bits_or)},
    {INFIX("@*$", BINDS_PRODUCT, 5),
                 BINARY(VOCABULARY_NONLINEAR, TRAIT_SYMMETRIC | TRAIT_MONOTONE, 0, multiply)},
    {INFIX("@%$", BINDS_PRODUCT, 5),  BINARY(VOCABULARY_NONLINEAR, 0, 1, modulo)},
    {INFIX("@//$", BINDS_PRODUCT, 6), BINARY(VOCABULARY_NONLINEAR, 0, 1, divide)},
    {CALL("gcd(@, $)", 6),  BINARY(VOCABULARY_NONLINEAR, FOLD | TRAIT_KEEPS_SIGN, 0, gcd)},
};
/* clang-format on */

const char *substitute(struct work *work, const char *pattern, char symbol, const char *text)
{
    const char *place = strchr(pattern, symbol);
    if (!place)
        return pattern;
    work_charge(work, 200);
    return work_format(work, "%.*s%s%s", (int)(place - pattern), pattern, text,
                       substitute(work, place + 1, symbol, text));
}

const char *snippet_within(struct work *work, struct snippet snippet, enum binding binding)
{
    return snippet.binding >= binding ? snippet.text : work_format(work, "(%s)", snippet.text);
}

/* The first of the letters that is no field's name. There are more of them than fields. */
static const char *free_name(const struct grammar *grammar, const char *letters)
{
    for (size_t i = 0; i < grammar->problem->width; i++) {
        const struct span name = grammar->problem->fields[i].name;
        if (name.length == 1 && tolower(name.start[0]) == *letters)
            return free_name(grammar, letters + 1);
    }
    return work_format(grammar->work, "%c", *letters);
}

static void add_operation(struct grammar *grammar, struct operation operation)
{
    operation.snippet.text =
        substitute(grammar->work, operation.snippet.text, '#', grammar->index_name);
    grammar->operations =
        work_grow(grammar->work, grammar->operations, &grammar->operation_capacity,
                  grammar->operation_count + 1, sizeof operation);
    grammar->operations[grammar->operation_count++] = operation;
}

void grammar_add_modulus(struct grammar *grammar, int32_t modulus)
{
    size_t moduli = 0;
    for (size_t i = 0; i < grammar->operation_count; i++) {
        if (grammar->operations[i].modulus == modulus)
            return;
        moduli += grammar->operations[i].modulus != 0;
    }
    if (modulus < 2 || moduli == MOST_MODULI)
        return;
    const int cost = modulus == 2 ? 2 : modulus < 10 ? 3 : 4;
    struct operation operation = {.operands = {BINDS_PRODUCT}, .needs = UNBOUNDED};
    operation.snippet =
        (struct snippet){work_format(grammar->work, "@%%%d", modulus), BINDS_PRODUCT, cost};
    operation.modulus = modulus;
    add_operation(grammar, operation);
    operation.snippet =
        (struct snippet){work_format(grammar->work, "@//%d", modulus), BINDS_PRODUCT, cost + 2};
    operation.modulus = 0;
    operation.traits = TRAIT_MONOTONE;
    add_operation(grammar, operation);
}

struct grammar *grammar_new(struct work *work, const struct formula_problem *problem)
{
    struct grammar *grammar = work_allocate_zeroed(work, 1, sizeof *grammar);
    grammar->work = work;
    grammar->problem = problem;
    grammar->evaluator = evaluator_new(work, "a formula", problem->fields, problem->width,
                                       problem->width + LOOP_VARIABLES);
    grammar->item_name = free_name(grammar, "xyzuvwtsr");
    grammar->index_name = free_name(grammar, "ikdefgpql");
    grammar->second_index_name = free_name(grammar, "jxyzuvwts");
    for (int32_t modulus = 2; modulus <= 4; modulus++)
        grammar_add_modulus(grammar, modulus);
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++)
        if ((operations[i].vocabulary & ~problem->vocabulary) == 0)
            add_operation(grammar, operations[i]);
    return grammar;
}

void grammar_add_feature(struct grammar *grammar, struct feature feature)
{
    grammar->features = work_grow(grammar->work, grammar->features, &grammar->feature_capacity,
                                  grammar->feature_count + 1, sizeof feature);
    grammar->features[grammar->feature_count++] = feature;
}

static const struct expression *read_in(struct work *work, const char *text,
                                        const struct field *fields, size_t width)
{
    const char *word = work_format(work, "value(%s)", text);
    return language_read_formula(work, span_of(word), fields, width).root;
}

const struct expression *grammar_read(struct grammar *grammar, const char *text)
{
    return read_in(grammar->work, text, grammar->problem->fields, grammar->problem->width);
}

static int32_t result_of(struct grammar *grammar, const struct expression *expression)
{
    const struct arena_mark mark = arena_mark(&grammar->evaluator.arena);
    const struct value result = evaluate(&grammar->evaluator, expression);
    arena_release(&grammar->evaluator.arena, mark);
    return result.big ? NO_RESULT : narrowed(result.word);
}

int32_t grammar_evaluate(struct grammar *grammar, const struct expression *expression,
                         const struct value *start)
{
    memcpy(grammar->evaluator.variables, start, grammar->problem->width * sizeof *start);
    return result_of(grammar, expression);
}

int32_t feature_result(struct grammar *grammar, struct feature *feature, size_t row)
{
    if (!feature->expression) {
        feature->expression = grammar_read(grammar, feature->snippet.text);
        feature->results = work_allocate(grammar->work, MOST_ROWS, sizeof *feature->results);
        for (size_t i = 0; i < MOST_ROWS; i++)
            feature->results[i] = NO_RESULT;
    }
    if (feature->results[row] == NO_RESULT)
        feature->results[row] =
            grammar_evaluate(grammar, feature->expression, grammar->rows[row].start);
    return feature->results[row];
}

/* An entry of a direct-mapped cache. The same few operands come again and again. */
struct cached_result {
    uint32_t key; /* the operand less INT32_MIN, which is never 0 */
    int32_t result;
};

void operation_apply(struct grammar *grammar, struct operation *unary, const int32_t *operands,
                     int32_t *results, size_t count)
{
    struct work *work = grammar->work;
    if (!unary->expression) {
        const struct field operand = {.name = span_of(grammar->item_name)};
        const char *text = substitute(work, unary->snippet.text, '@', grammar->item_name);
        unary->expression = read_in(work, text, &operand, 1);
        unary->cache = work_allocate_zeroed(work, CACHED_RESULTS, sizeof *unary->cache);
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t key = (uint32_t)operands[i] - (uint32_t)INT32_MIN;
        struct cached_result *entry = &unary->cache[key % CACHED_RESULTS];
        if (entry->key != key) {
            grammar->evaluator.variables[0] = value_of_word(operands[i]);
            *entry = (struct cached_result){key, result_of(grammar, unary->expression)};
        }
        results[i] = entry->result;
    }
}
