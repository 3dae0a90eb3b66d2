/*
 * Spellings that have a meaning, but almost surely not the one that their writer had in mind. To
 * answer one would be to answer another question, so each is refused, and the message shows how to
 * write either meaning. A number in round brackets of its own is always taken as meant.
 */
#include "base/quote.h"
#include "language/parser.h"

enum {
    SHOWN_BYTES = 40,
    MOST_UNKNOWNS = 3, /* of a quotient that is tested for being exact */
    LARGEST_DIVISOR = 24,
    LARGEST_NUMERATOR = 3, /* the client brackets a number up to this that it fills in */
};

void slip_fail(const struct script *script, struct span word, const char *format, ...)
{
    struct work *work = script->arena->work;
    va_list arguments;
    va_start(arguments, format);
    const char *problem = work_vformat(work, format, arguments);
    va_end(arguments);
    work->is_slip = true;
    script_fail(script, ERROR_SYNTAX, word, "%s", problem);
}

/* Text of the rule for a message, or an ellipsis if it is long or would not be safe to show. */
static const char *shown_text(const struct script *script, struct span text)
{
    bool is_plain = text.length <= SHOWN_BYTES;
    for (size_t i = 0; is_plain && i < text.length; i++)
        is_plain = text.start[i] >= ' ' && text.start[i] <= '~' && text.start[i] != ';';
    return is_plain ? work_format(script->arena->work, "%.*s", (int)text.length, text.start)
                    : "...";
}

static const char *shown(const struct script *script, const struct phrase *phrase)
{
    return shown_text(script, phrase->extent);
}

static bool is_operator(const struct phrase *phrase, enum rule_op op)
{
    return phrase->kind == PHRASE_OPERATOR && phrase->op == op;
}

static bool is_sum(const struct phrase *phrase)
{
    return is_operator(phrase, OP_ADD) || is_operator(phrase, OP_SUBTRACT);
}

static bool is_logic(const struct phrase *phrase)
{
    return is_operator(phrase, OP_BOTH) || is_operator(phrase, OP_EITHER);
}

static int64_t plain_value(const struct phrase *number)
{
    const struct value size = number->kind == PHRASE_PREFIX ? number->last->value : number->value;
    return (size.big ? INT64_MAX : size.word) * (number->kind == PHRASE_PREFIX ? -1 : 1);
}

static bool is_plainly(const struct phrase *phrase, int64_t number)
{
    return phrase_is_plain_number(phrase) && plain_value(phrase) == number;
}

void refuse_split_slip(const struct script *script, const struct phrase *result, bool has_loop)
{
    const bool is_copy = result->kind == PHRASE_CALL &&
                         (span_is(result->word, "sorted") || span_is(result->word, "reversed"));
    if (is_copy || is_operator(result, OP_ADD))
        for (const struct phrase *part = result->first; part; part = part->next)
            refuse_split_slip(script, part, has_loop);
    if (result->kind != PHRASE_EACH || has_loop)
        return;
    const char *start = result->first->extent.start;
    const struct span last = result->last->extent;
    const char *inside =
        shown_text(script, (struct span){start, (size_t)(last.start + last.length - start)});
    slip_fail(script, result->word,
              "a list is one move that leaves all those heaps. For one move each, write only "
              "%s. For the one move, write split(%s)",
              inside, inside);
}

/* The names of a polynomial, and a residue for each. */
struct residues {
    struct span names[MOST_UNKNOWNS];
    int64_t values[MOST_UNKNOWNS];
    int64_t modulus;
};

/* The residue of a polynomial in a few names, or -1 for any other phrase. */
static int64_t residue_of(struct work *work, const struct phrase *phrase, struct residues *at)
{
    work_charge(work, 10);
    if (phrase->kind == PHRASE_NUMBER)
        return phrase->value.big || phrase->is_bracketed ? -1 : phrase->value.word % at->modulus;
    for (size_t i = 0; phrase->kind == PHRASE_NAME && i < MOST_UNKNOWNS; i++) {
        if (!at->names[i].start)
            at->names[i] = phrase->word;
        if (span_matches(at->names[i], phrase->word))
            return at->values[i];
    }
    if (!is_sum(phrase) && !is_operator(phrase, OP_MULTIPLY))
        return -1;
    const int64_t a = residue_of(work, phrase->first, at);
    const int64_t b = residue_of(work, phrase->last, at);
    if (a < 0 || b < 0)
        return -1;
    if (phrase->op == OP_MULTIPLY)
        return a * b % at->modulus;
    return (a + (phrase->op == OP_ADD ? b : at->modulus - b)) % at->modulus;
}

/* Whether a division never has a remainder, as in k*(k+1)/2. */
static bool is_exact(struct work *work, const struct phrase *division)
{
    const struct phrase *divisor = division->last;
    const int64_t modulus = divisor->value.word;
    if (divisor->kind != PHRASE_NUMBER || divisor->is_bracketed || divisor->value.big ||
        modulus < 1 || modulus > LARGEST_DIVISOR)
        return false;
    struct residues at = {.modulus = modulus};
    for (int64_t i = 0; i < modulus * modulus * modulus; i++) {
        at.values[0] = i % modulus;
        at.values[1] = i / modulus % modulus;
        at.values[2] = i / modulus / modulus;
        if (residue_of(work, division->first, &at) != 0)
            return false;
    }
    return true;
}

/* A `/` that may round, as a whole side, a term of its sum, or within its min or max; or NULL. */
static const struct phrase *rounding_term(struct work *work, const struct phrase *side)
{
    if (is_operator(side, OP_DIVIDE))
        return side->word.length == 1 && !is_exact(work, side) ? side : NULL;
    if (is_operator(side, OP_SUBTRACT))
        return rounding_term(work, side->first);
    const bool is_extreme =
        side->kind == PHRASE_CALL && (span_is(side->word, "min") || span_is(side->word, "max"));
    const struct phrase *found = NULL;
    if (is_extreme || is_operator(side, OP_ADD))
        for (const struct phrase *term = side->first; term && !found; term = term->next)
            found = rounding_term(work, term);
    return found;
}

/* k <= n/2 and k > n/2 mean the same whether the half is rounded down or not. The others do not. */
static void refuse_rounded_bound(const struct script *script, const struct phrase *left,
                                 const struct phrase *link)
{
    struct work *work = script->arena->work;
    const enum rule_op op = link->op;
    const struct phrase *division =
        op == OP_AT_MOST || op == OP_GREATER ? NULL : rounding_term(work, link->first);
    if (!division && op != OP_AT_LEAST && op != OP_LESS)
        division = rounding_term(work, left);
    if (!division)
        return;
    const char *dividend = shown(script, division->first);
    const char *divisor = shown(script, division->last);
    const char *sign = shown_text(script, link->word);
    const char *exact = "multiply both sides by the divisor";
    const struct phrase *other = division == left ? link->first : left;
    if ((division == link->first || division == left) && !is_operator(other, OP_DIVIDE)) {
        const bool is_loose = other->kind == PHRASE_OPERATOR && !other->is_bracketed;
        const char *product =
            work_format(work, is_loose ? "%s*(%s)" : "%s*%s", divisor, shown(script, other));
        exact = work_format(work, "write %s %s %s", division == left ? dividend : product, sign,
                            division == left ? product : dividend);
    }
    slip_fail(
        script, division->word,
        "/ rounds down, which changes what %s means here. To compare with the exact fraction, "
        "%s. To round down, write %s//%s",
        sign, exact, dividend, divisor);
}

static void refuse_rounded_bounds(const struct script *script, const struct phrase *chain)
{
    const struct phrase *left = chain->first;
    for (const struct phrase *link = left->next; link; left = link->first, link = link->next)
        if (link->kind == PHRASE_LINK)
            refuse_rounded_bound(script, left, link);
}

static void refuse_power_for_xor(const struct script *script, const struct phrase *power)
{
    if (power->word.length == 1 && (is_plainly(power->first, 1) || is_plainly(power->last, 1)))
        slip_fail(
            script, power->word,
            "^ is a power, and a power with a plain 1 is seldom meant. For xor, write xor(a, b), "
            "as in xor(k&1, 1). For the power, write %s**%s",
            shown(script, power->first), shown(script, power->last));
}

static void refuse_constant_operand(const struct script *script, const struct phrase *logic)
{
    for (const struct phrase *operand = logic->first; operand; operand = operand->next) {
        const bool is_literal = operand->kind == PHRASE_STRING || operand->kind == PHRASE_LIST;
        if (!phrase_is_plain_number(operand) && !is_literal)
            continue;
        const char *text = shown(script, operand);
        slip_fail(
            script, operand->word,
            "as an operand of '%s', %s is a truth value that never changes. To compare with it, "
            "write k == %s, or test several at once, as in k in [1, 3, 4]. If the constant is "
            "meant, put a number in round brackets, as in (1)",
            shown_text(script, logic->word), text, text);
    }
}

/* In Python, 2/3*n is two thirds of n. Larger numerators are seldom written, and often filled in.
 */
static void refuse_fraction_factor(const struct script *script, const struct phrase *product)
{
    for (const struct phrase *factor = product->first; factor; factor = factor->next) {
        if (!is_operator(factor, OP_DIVIDE) || factor->word.length > 1 ||
            !phrase_is_plain_number(factor->first) || !phrase_is_plain_number(factor->last))
            continue;
        const int64_t numerator = plain_value(factor->first);
        const int64_t denominator = plain_value(factor->last);
        if (numerator < 1 || numerator > LARGEST_NUMERATOR || numerator >= denominator)
            continue;
        const char *top = shown(script, factor->first);
        const char *bottom = shown(script, factor->last);
        slip_fail(script, factor->word,
                  "/ rounds down, so this fraction is 0. For that share of n, divide last, as in "
                  "%s*n/%s. For the 0, write %s//%s",
                  top, bottom, top, bottom);
    }
}

static bool is_bare_truth(const struct phrase *phrase)
{
    return !phrase->is_bracketed && (phrase->kind == PHRASE_CHAIN || is_logic(phrase) ||
                                     (phrase->kind == PHRASE_PREFIX && phrase->op == OP_EQUAL));
}

/* An end of a range, as some text plus a plain number. Either may be missing. */
struct range_end {
    struct span base;
    int64_t offset;
};

static struct range_end range_end_of(const struct phrase *end)
{
    if (phrase_is_plain_number(end))
        return (struct range_end){{end->word.start, 0}, plain_value(end)};
    if (!is_sum(end) || !phrase_is_plain_number(end->last))
        return (struct range_end){end->extent, 0};
    return (struct range_end){end->first->extent,
                              plain_value(end->last) * (end->op == OP_ADD ? 1 : -1)};
}

static void refuse_backward_range(const struct script *script, const struct phrase *range)
{
    const struct phrase *from = range->first;
    const struct phrase *to = from->next;
    const struct phrase *step = to->next;
    const struct range_end first = range_end_of(from);
    const struct range_end last = range_end_of(to);
    if (to->kind == PHRASE_ABSENT || !span_matches(first.base, last.base) ||
        (step->kind != PHRASE_ABSENT && !phrase_is_plain_number(step)))
        return;
    const bool falls = step->kind != PHRASE_ABSENT && plain_value(step) < 0;
    if (falls ? first.offset >= last.offset : first.offset <= last.offset)
        return;
    const char *low = shown(script, falls ? from : to);
    const char *high = shown(script, falls ? to : from);
    slip_fail(
        script, range->word,
        "this range is empty, since its ends are in the wrong order. Write %s..%s, or %s..%s by "
        "-1 to count down. If it is meant to be empty, put the numbers in round brackets, as in "
        "3..(1)",
        low, high, high, low);
}

static void refuse_range_slips(const struct script *script, const struct phrase *range)
{
    for (const struct phrase *end = range->first; end != range->last; end = end->next)
        if (is_bare_truth(end))
            slip_fail(
                script, end->word,
                "the range takes all of %s as one of its numbers, and that is 0 or 1. Put a "
                "condition after 'if', as in for k in 1..3 if n > 1. If the 0 or 1 is meant, put "
                "it in round brackets, as in 0..(n > 1)",
                shown(script, end));
    refuse_backward_range(script, range);
}

void refuse_slips(const struct script *script, const struct phrase *phrase)
{
    if (phrase->kind == PHRASE_RANGE)
        refuse_range_slips(script, phrase);
    else if (phrase->kind == PHRASE_CHAIN)
        refuse_rounded_bounds(script, phrase);
    else if (is_operator(phrase, OP_MULTIPLY))
        refuse_fraction_factor(script, phrase);
    else if (is_operator(phrase, OP_POWER))
        refuse_power_for_xor(script, phrase);
    else if (is_logic(phrase))
        refuse_constant_operand(script, phrase);
    for (const struct phrase *child = phrase->first; child; child = child->next)
        refuse_slips(script, child);
}

/* Whether it has a loop over places, which start at 0, or over the vertices of a graph. */
static bool loops_from_zero(const struct phrase *phrase)
{
    const struct phrase *source = phrase->kind == PHRASE_FOR ? phrase->last : NULL;
    if (source && (source->kind == PHRASE_INDEX ||
                   (source->kind == PHRASE_RANGE && is_plainly(source->first, 0))))
        return true;
    for (const struct phrase *child = phrase->first; child; child = child->next)
        if (loops_from_zero(child))
            return true;
    return false;
}

/* last=-1 is written for "no move yet". It becomes 0, which is harmless only if no move is 0. */
static void refuse_negative_default(const struct script *script, const struct phrase *fallback,
                                    const struct phrase *moves)
{
    if (phrase_is_plain_number(fallback) && plain_value(fallback) < 0 && loops_from_zero(moves))
        slip_fail(script, fallback->word,
                  "a state holds no negative number, so this default would be 0, which a loop here "
                  "may give too. For a number that no move gives, write a large one, such as 1e9. "
                  "For 0, write 0");
}

static void refuse_truth_as_result(const struct script *script, const struct phrase *result)
{
    if (is_logic(result) && !result->is_bracketed)
        slip_fail(
            script, result->word,
            "this result is a truth value, 0 or 1. For two kinds of move, put a semicolon between "
            "%s and %s. For "
            "one move that leaves both, write [a, b]. If the 0 or 1 is meant, put it in round "
            "brackets",
            shown(script, result->first), shown(script, result->last));
}

void refuse_rule_slips(const struct script *script, const struct parsed_rule *rule)
{
    refuse_slips(script, rule->fields);
    refuse_slips(script, rule->moves);
    refuse_slips(script, rule->constants);
    for (const struct phrase *field = rule->fields->first; field; field = field->next)
        refuse_negative_default(script, field->last, rule->moves);
    for (const struct phrase *move = rule->moves->first; move; move = move->next)
        refuse_truth_as_result(script, move->first);
}
