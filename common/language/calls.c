/* The functions of the language, and the types that each takes and gives. */
#include "language/checker.h"

struct builtin;

typedef const struct expression *call_checker(struct checker *checker, const struct phrase *call,
                                              const struct builtin *function);

struct builtin {
    const char *name;
    size_t arguments; /* 0 for any number of them */
    call_checker *check;
    enum expression_kind kind;
    enum rule_op op;
};

static const struct expression *of_number(struct checker *checker, const struct phrase *call,
                                          const struct builtin *function)
{
    const struct expression *n = check_number(checker, call->first);
    if (function->kind == EXPRESSION_OPERATOR)
        return build_operator(checker, call->word, function->op, n,
                              build_number(checker, call->word, 0));
    const bool is_test = function->kind == EXPRESSION_IS_PRIME;
    return BUILD(checker, function->kind, is_test ? &number_type : &number_list_type, call->word,
                 n);
}

static const struct expression *check_numbers(struct checker *checker, const struct phrase *call)
{
    const struct expression *list = check_expression(checker, call->first);
    const enum type_kind kind = list->type->kind;
    if (kind == TYPE_NUMBER || kind == TYPE_STRING ||
        !type_common(checker, type_of_items(checker, list), &number_type))
        CHECK_FAIL(checker, call, "this function takes %sone list of numbers, and not %s",
                   kind == TYPE_NUMBER ? "several numbers or " : "",
                   type_name(checker, list->type));
    return list;
}

static const struct expression *of_numbers(struct checker *checker, const struct phrase *call,
                                           const struct builtin *function)
{
    if (call->count == 1) {
        const struct expression *list = check_numbers(checker, call);
        return BUILD_OP(checker, function->kind, function->op, call->word, list);
    }
    const struct expression *result = check_number(checker, call->first);
    for (const struct phrase *later = call->first->next; later; later = later->next)
        result =
            build_operator(checker, call->word, function->op, result, check_number(checker, later));
    return result;
}

static const struct expression *of_pairs(struct checker *checker, const struct phrase *call,
                                         const struct builtin *function)
{
    const struct expression *pairs = check_numbers(checker, call);
    return BUILD(checker, function->kind, type_list_of(checker, &number_list_type), call->word,
                 pairs);
}

/* What a function that copies a sequence gives. */
static const struct type *type_of_copy(struct checker *checker, const struct expression *sequence)
{
    const struct type *item = type_of_items(checker, sequence);
    return sequence->type->kind == TYPE_STRING ? &string_type : type_list_of(checker, item);
}

static const struct expression *of_sequence(struct checker *checker, const struct phrase *call,
                                            const struct builtin *function)
{
    const struct expression *sequence = check_expression(checker, call->first);
    const struct type *copy = type_of_copy(checker, sequence);
    return BUILD(checker, function->kind, function->kind == EXPRESSION_LENGTH ? &number_type : copy,
                 call->word, sequence);
}

static const struct expression *of_item(struct checker *checker, const struct phrase *call,
                                        const struct builtin *function)
{
    const struct expression *sequence = check_expression(checker, call->first);
    return build_search(checker, function->kind, call->word, sequence,
                        check_expression(checker, call->last));
}

static const struct expression *check_put(struct checker *checker, const struct phrase *call,
                                          const struct builtin *function)
{
    const struct expression *sequence = check_expression(checker, call->first);
    const struct type *type = type_of_copy(checker, sequence);
    const struct expression *index = check_index(checker, sequence, call->first->next);
    const struct expression *item = check_expression(checker, call->last);
    if (type->kind != TYPE_STRING)
        type = type_list_of(checker, type_unite(checker, type->items[0], item));
    else if (!(item = letter_code(checker, item)))
        CHECK_FAIL(
            checker, call->last,
            "put() takes one letter here: for any other string t, write s[:i] + t + s[i+1:]");
    return BUILD(checker, function->kind,
                 sequence->type->kind == TYPE_TUPLE ? sequence->type : type, call->word, sequence,
                 index, item);
}

static const struct expression *check_join(struct checker *checker, const struct phrase *call,
                                           const struct builtin *function)
{
    const struct expression *pieces = check_expression(checker, call->first);
    const struct type *type = type_of_items(checker, pieces);
    if (pieces->type->kind == TYPE_STRING)
        return pieces;
    if (type->kind != TYPE_STRING && type->kind != TYPE_LIST)
        CHECK_FAIL(checker, call, "this function takes a list of strings, or a list of lists");
    return BUILD(checker, function->kind, type, call->word, pieces);
}

/* It is only a list, but one that is sure to be meant as the heaps that a move leaves. */
static const struct expression *check_split(struct checker *checker, const struct phrase *call,
                                            const struct builtin *function UNUSED)
{
    if (call->count > 1)
        return check_items(checker, call);
    const struct expression *heaps = check_expression(checker, call->first);
    if (heaps->type->kind != TYPE_LIST)
        CHECK_FAIL(checker, call, "split() takes heaps, as in split(n-k for k in 1..3)");
    return heaps;
}

static const struct builtin builtins[] = {
    {"min", 0, of_numbers, EXPRESSION_FOLD, OP_MIN},
    {"max", 0, of_numbers, EXPRESSION_FOLD, OP_MAX},
    {"gcd", 0, of_numbers, EXPRESSION_FOLD, OP_GCD},
    {"xor", 0, of_numbers, EXPRESSION_FOLD, OP_XOR},
    {"sum", 0, of_numbers, EXPRESSION_FOLD, OP_ADD},
    {"any", 1, of_numbers, EXPRESSION_ANY, 0},
    {"all", 1, of_numbers, EXPRESSION_ALL, 0},
    {"abs", 1, of_number, EXPRESSION_OPERATOR, OP_ABS},
    {"isqrt", 1, of_number, EXPRESSION_OPERATOR, OP_ISQRT},
    {"popcount", 1, of_number, EXPRESSION_OPERATOR, OP_POPCOUNT},
    {"bit_length", 1, of_number, EXPRESSION_OPERATOR, OP_BIT_LENGTH},
    {"is_prime", 1, of_number, EXPRESSION_IS_PRIME, 0},
    {"divisors", 1, of_number, EXPRESSION_DIVISORS, 0},
    {"prime_factors", 1, of_number, EXPRESSION_PRIME_FACTORS, 0},
    {"digits", 1, of_number, EXPRESSION_DIGITS, 0},
    {"zeckendorf", 1, of_number, EXPRESSION_ZECKENDORF, 0},
    {"len", 1, of_sequence, EXPRESSION_LENGTH, 0},
    {"sorted", 1, of_sequence, EXPRESSION_SORTED, 0},
    {"reversed", 1, of_sequence, EXPRESSION_REVERSED, 0},
    {"count", 2, of_item, EXPRESSION_COUNT, 0},
    {"index", 2, of_item, EXPRESSION_FIND, 0},
    {"put", 3, check_put, EXPRESSION_PUT, 0},
    {"join", 1, check_join, EXPRESSION_FLATTEN, 0},
    {"adjacency", 1, of_pairs, EXPRESSION_ADJACENCY, 0},
    {"split", 0, check_split, EXPRESSION_ITEMS, 0},
    {0},
};

static noreturn void fail_unknown_function(struct checker *checker, const struct phrase *call)
{
    if (find_name(checker, call->word))
        CHECK_FAIL(checker, call,
                   "this is no function: a product is written n*(k), and an item a[k]");
    if (advice_for_function(call->word))
        CHECK_FAIL(checker, call, "there is no such function: %s", advice_for_function(call->word));
    const char *all = "";
    for (const struct builtin *function = builtins; function->name; function++)
        all = work_format(checker_work(checker), "%s %s", all, function->name);
    CHECK_FAIL(checker, call, "no function has this name: they are%s", all);
}

const struct expression *check_call(struct checker *checker, const struct phrase *call)
{
    static const char *const counts[] = {NULL, "one argument", "two arguments", "three arguments"};
    const struct builtin *function = builtins;
    while (function->name && !span_is(call->word, function->name))
        function++;
    if (!function->name)
        fail_unknown_function(checker, call);
    if (function->arguments && call->count != function->arguments)
        CHECK_FAIL(checker, call, "this function takes %s, not %zu", counts[function->arguments],
                   call->count);
    return function->check(checker, call, function);
}
