/* A formula is written as a person would write it: `a > b`, say, and not `not a-b <= 0`. */
#include "formula/wording.h"

#include <inttypes.h>

static const char *operand_text(struct work *work, const struct term *term, size_t side)
{
    const struct snippet operand = term_snippet(work, term->operands[side]);
    if (term_has(term, TRAIT_VARIADIC) && term->operands[side]->operation == term->operation) {
        const char *arguments = strchr(operand.text, '(') + 1;
        return work_format(work, "%.*s", (int)strlen(arguments) - 1, arguments);
    }
    return snippet_within(work, operand, term->operation->operands[side]);
}

/* The operands are put in by position, since a string inside one may look like `@` or `$`. */
struct snippet term_snippet(struct work *work, const struct term *term)
{
    if (term->feature)
        return term->feature->snippet;
    struct snippet snippet = term->operation->snippet;
    const char *second = strchr(snippet.text, '$');
    const size_t length = second ? (size_t)(second - snippet.text) : strlen(snippet.text);
    snippet.text = substitute(work, work_format(work, "%.*s", (int)length, snippet.text), '@',
                              operand_text(work, term, 0));
    if (second)
        snippet.text =
            work_format(work, "%s%s%s", snippet.text, operand_text(work, term, 1), second + 1);
    snippet.cost = term->cost;
    return snippet;
}

struct snippet snippet_plus(struct work *work, struct snippet snippet, int64_t constant)
{
    if (!snippet.text)
        return (struct snippet){work_format(work, "%" PRId64, constant), BINDS_ATOM,
                                constant_cost(constant)};
    if (constant == 0)
        return snippet;
    return (struct snippet){
        work_format(work, "%s%+" PRId64, snippet_within(work, snippet, BINDS_SUM), constant),
        BINDS_SUM, snippet.cost + 2 + constant_cost(constant)};
}

const char *comparison_text(struct work *work, struct literal literal, const struct term *other)
{
    /* A bound that cuts off just the least result, or the greatest, is plainer as an equality. */
    if (!other && literal.constant == 0 && literal.term->least == 0)
        literal.kind = TEST_EQUAL;
    if (!other && literal.kind == TEST_AT_MOST && term_modulus(literal.term) > 0 &&
        literal.constant + 2 == term_modulus(literal.term))
        literal = (struct literal){literal.term, TEST_EQUAL, literal.constant + 1, 0,
                                   !literal.is_negated};
    const char *sign = literal.is_negated ? "!=" : "==";
    if (literal.kind == TEST_AT_MOST && other && literal.constant < 0) {
        sign = literal.is_negated ? ">=" : "<";
        literal.constant++;
    } else if (literal.kind == TEST_AT_MOST) {
        sign = literal.is_negated ? ">" : "<=";
    } else if (literal.is_negated && !other && term_modulus(literal.term) == 2) {
        sign = "==";
        literal.constant = 1 - literal.constant;
    }
    const struct snippet right = other ? term_snippet(work, other) : (struct snippet){0};
    return work_format(
        work, "%s %s %s", snippet_within(work, term_snippet(work, literal.term), BINDS_SUM), sign,
        snippet_within(work, snippet_plus(work, right, literal.constant), BINDS_SUM));
}

static const char *set_text(struct work *work, int32_t base, uint64_t set)
{
    const int first = base + __builtin_ctzll(set);
    if (is_range(set))
        return work_format(work, "%d..%d", first, base + 63 - __builtin_clzll(set));
    const char *items = work_format(work, "%d", first);
    for (set &= set - 1; set; set &= set - 1)
        items = work_format(work, "%s,%d", items, base + __builtin_ctzll(set));
    return work_format(work, "[%s]", items);
}

const char *literal_text(struct work *work, struct literal literal)
{
    const struct term *term = literal.term;
    const struct snippet snippet = term_snippet(work, term);
    if (term->is_truth) {
        if ((literal.kind == TEST_EQUAL && literal.constant == 1) != literal.is_negated)
            return snippet.text;
        return term->feature ? term->feature->negation : work_format(work, "not %s", snippet.text);
    }
    if (literal.kind == TEST_IN)
        return work_format(work, "%s %sin %s", snippet_within(work, snippet, BINDS_SUM),
                           literal.is_negated ? "not " : "",
                           set_text(work, literal.constant, literal.set));
    if (!term_has(term, TRAIT_DIFFERENCE))
        return comparison_text(work, literal, NULL);
    literal.term = term->operands[0];
    return comparison_text(work, literal, term->operands[1]);
}

/*
 * Where `and` and `or` meet there are brackets, so that nobody has to recall which binds first.
 * Tests that look alike, as in `a%2 == 0 and b%2 == 0`, go in the order of their names.
 */
static struct snippet joined(struct work *work, struct snippet a, enum binding binding,
                             struct snippet b)
{
    const char *first = snippet_within(work, a, a.binding == binding ? binding : BINDS_TEST);
    const char *second = snippet_within(work, b, b.binding == binding ? binding : BINDS_TEST);
    if (strcmp(first + 1, second + 1) == 0 && *first > *second)
        return joined(work, b, binding, a);
    const char *word = binding == BINDS_OR ? "or" : "and";
    return (struct snippet){work_format(work, "%s %s %s", first, word, second), binding, 0};
}

/* The conjunction of the literals, or by De Morgan's law its negation. */
static struct snippet conjunction(struct work *work, const struct literal *literals, size_t count,
                                  bool is_negated)
{
    struct literal last = literals[count - 1];
    last.is_negated ^= is_negated;
    const struct snippet test = {literal_text(work, last), BINDS_TEST, 0};
    if (count == 1)
        return test;
    return joined(work, conjunction(work, literals, count - 1, is_negated),
                  is_negated ? BINDS_OR : BINDS_AND, test);
}

struct snippet step_snippet(struct work *work, const struct decision *step, struct snippet rest)
{
    if (!step->is_choice || !rest.text) {
        const struct snippet test = conjunction(work, step->literals, step->count, !step->label);
        return rest.text ? joined(work, test, step->label ? BINDS_OR : BINDS_AND, rest) : test;
    }
    const struct literal *last = &step->literals[step->count - 1];
    const char *guards = conjunction(work, step->literals, step->count - 1, false).text;
    const char *test = literal_text(work, *last);
    if (strcmp(rest.text, conjunction(work, last, 1, true).text) == 0)
        return (struct snippet){work_format(work, "(%s) == (%s)", guards, test), BINDS_TEST, 0};
    return (struct snippet){work_format(work, "%s if %s else %s", test, guards, rest.text),
                            BINDS_CHOICE, 0};
}
