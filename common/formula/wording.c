/* A formula is written as a person would write it: `a > b`, say, and not `not a-b <= 0`. */
#include "formula/wording.h"

#include <inttypes.h>

static const char *operand_text(struct work *work, const struct term *term, size_t side)
{
    const struct phrase operand = term_phrase(work, term->operands[side]);
    if (term_has(term, TRAIT_VARIADIC) && term->operands[side]->operation == term->operation) {
        const char *arguments = strchr(operand.text, '(') + 1;
        return work_format(work, "%.*s", (int)strlen(arguments) - 1, arguments);
    }
    return phrase_within(work, operand, term->operation->operands[side]);
}

/* The operands go in at one stroke, since a string in one may look like a symbol. */
struct phrase term_phrase(struct work *work, const struct term *term)
{
    if (term->feature)
        return term->feature->phrase;
    struct phrase phrase = term->operation->phrase;
    const char *second = strchr(phrase.text, '$');
    const size_t length = second ? (size_t)(second - phrase.text) : strlen(phrase.text);
    phrase.text = substitute(work, work_format(work, "%.*s", (int)length, phrase.text), '@',
                             operand_text(work, term, 0));
    if (second)
        phrase.text =
            work_format(work, "%s%s%s", phrase.text, operand_text(work, term, 1), second + 1);
    phrase.cost = term->cost;
    return phrase;
}

struct phrase phrase_plus(struct work *work, struct phrase phrase, int64_t constant)
{
    if (!phrase.text)
        return (struct phrase){work_format(work, "%" PRId64, constant), BINDS_ATOM,
                               constant_cost(constant)};
    if (constant == 0)
        return phrase;
    return (struct phrase){
        work_format(work, "%s%+" PRId64, phrase_within(work, phrase, BINDS_SUM), constant),
        BINDS_SUM, phrase.cost + 2 + constant_cost(constant)};
}

const char *comparison_text(struct work *work, struct literal literal, const struct term *other)
{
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
    const struct phrase right = other ? term_phrase(work, other) : (struct phrase){0};
    return work_format(work, "%s %s %s",
                       phrase_within(work, term_phrase(work, literal.term), BINDS_SUM), sign,
                       phrase_within(work, phrase_plus(work, right, literal.constant), BINDS_SUM));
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
    const struct phrase phrase = term_phrase(work, term);
    if (term->is_truth) {
        if ((literal.kind == TEST_EQUAL && literal.constant == 1) != literal.is_negated)
            return phrase.text;
        return term->feature ? term->feature->negation : work_format(work, "not %s", phrase.text);
    }
    if (literal.kind == TEST_IN)
        return work_format(work, "%s %sin %s", phrase_within(work, phrase, BINDS_SUM),
                           literal.is_negated ? "not " : "",
                           set_text(work, literal.constant, literal.set));
    if (!term_has(term, TRAIT_DIFFERENCE))
        return comparison_text(work, literal, NULL);
    literal.term = term->operands[0];
    return comparison_text(work, literal, term->operands[1]);
}
