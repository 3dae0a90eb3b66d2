/* Subtraction games: take a member of a set from one heap. Bachet's game has the set 1 to M. */
#include "games/subtract/subtract.h"

#include <math.h>

#include "base/quote.h"
#include "base/suggest.h"
#include "math/fibonacci_numbers.h"
#include "number/numeral.h"

enum {
    /* A longer test for primality could not be interrupted in time. */
    LONGEST_TESTED_BITS = 4096,
    PRIMALITY_ROUNDS = 24, /* with no more than this, GMP does the Baillie-PSW test alone */
};

static void offer_squares(struct work *work UNUSED, const struct part *part, struct move_sink *sink)
{
    /* No request lasts for 2^32 moves. */
    for (uint64_t root = 1; root <= UINT32_MAX && root * root <= part->heaps[0].word; root++)
        if (!offer_take(sink, 0, number_of(root * root)))
            return;
}

static bool contains_square(struct work *work, const struct rules *rules UNUSED, struct number take)
{
    const struct number root = number_root(work, take);
    return number_equal(work, number_multiply(work, root, root), take);
}

static const struct set_form squares_form = {offer_squares, contains_square};

static void offer_fibonacci(struct work *work, const struct part *part, struct move_sink *sink)
{
    const struct number_mark mark = number_mark(work);
    struct number pair[2] = {number_of(1), number_of(1)};
    while (!number_less(work, part->heaps[0], pair[1]) && offer_take(sink, 0, pair[1])) {
        const struct number next = number_add(work, pair[0], pair[1]);
        pair[0] = pair[1];
        pair[1] = next;
        number_release(work, mark, pair, 2);
    }
    number_release(work, mark, NULL, 0);
}

static bool contains_fibonacci(struct work *work, const struct rules *rules UNUSED,
                               struct number take)
{
    return fibonacci_is_number(work, take);
}

static const struct set_form fibonacci_form = {offer_fibonacci, contains_fibonacci};

static void offer_primes(struct work *work, const struct part *part, struct move_sink *sink)
{
    struct sieve *sieve = &((struct subtract_set *)part->rules->detail)->sieve;
    for (uint64_t take = 2; take <= part->heaps[0].word; take++) {
        if (take >= sieve->length)
            *sieve = sieve_reach(work, 2 * take);
        work_charge(work, 1);
        if (sieve_is_prime(*sieve, take) && !offer_take(sink, 0, number_of(take)))
            return;
    }
}

/*
 * The Baillie-PSW test is exact below 2^64. Past that, it can only prove that a take is not prime.
 */
static bool contains_prime(struct work *work, const struct rules *rules UNUSED, struct number take)
{
    const size_t bits = number_bits(work, take);
    if (bits <= LONGEST_TESTED_BITS) {
        struct number_view view;
        work_charge(work, 10000 + bits * bits);
        const bool passes = mpz_probab_prime_p(number_integer(work, take, &view), PRIMALITY_ROUNDS);
        if (!passes || number_is_word(take))
            return passes;
    }
    work_fail(work, ERROR_LIMIT, "a take is proved prime only below 2^64, and %s is larger",
              number_brief(work, take));
}

static const struct set_form primes_form = {offer_primes, contains_prime};

void subtract_offer_powers(struct move_sink *sink, const struct part *part, const bool wanted[2])
{
    struct work *work = sink->work;
    const struct number base = part->rules->parameter;
    const struct number_mark mark = number_mark(work);
    struct number power = number_of(1);
    for (size_t exponent = 0; !number_less(work, part->heaps[0], power); exponent++) {
        if ((wanted[exponent % 2] && !offer_take(sink, 0, power)) || number_is(base, 1))
            break;
        power = number_multiply(work, power, base);
        number_release(work, mark, &power, 1);
    }
    number_release(work, mark, NULL, 0);
}

static void offer_all_powers(struct work *work UNUSED, const struct part *part,
                             struct move_sink *sink)
{
    subtract_offer_powers(sink, part, (const bool[]){true, true});
}

/* Logarithms name the one exponent that could do, and the power then decides. */
static bool contains_power(struct work *work, const struct rules *rules, struct number take)
{
    if (number_is(rules->parameter, 1))
        return number_is(take, 1);
    const double exponent = round(number_log10(take) / number_log10(rules->parameter));
    return number_equal(work, take,
                        number_power(work, rules->parameter, number_of((uint64_t)exponent)));
}

const struct set_form subtract_powers_form = {offer_all_powers, contains_power};

static const struct {
    const char *name;
    const struct set_form *form;
    struct sequence (*sequence)(void);
} named_sets[] = {
    {"squares", &squares_form, sequence_of_square_takes},
    {"primes", &primes_form, sequence_of_prime_takes},
    {"fibonacci", &fibonacci_form, sequence_of_fibonacci_takes},
};

static void read_named_set(struct work *work, struct subtract_set *set)
{
    struct suggestion nearest = {.word = set->name};
    for (size_t i = 0; i < sizeof named_sets / sizeof *named_sets; i++) {
        if (span_is(set->name, named_sets[i].name)) {
            set->form = named_sets[i].form;
            set->sequence = named_sets[i].sequence();
            return;
        }
        suggestion_consider(&nearest, named_sets[i].name);
    }
    if (suggestion_is_close(&nearest))
        work_fail(work, ERROR_SYNTAX, "%s is not a set: did you mean %s?", quote(set->name).string,
                  nearest.name);
    work_fail(work, ERROR_SYNTAX,
              "%s is not a set: write a list such as 1-5,9, or squares, primes, fibonacci or "
              "powers-of-B",
              quote(set->name).string);
}

static void read_powers(struct work *work, struct rules *rules, struct span base)
{
    struct subtract_set *set = rules->detail;
    if (base.length == 0)
        work_fail(work, ERROR_SYNTAX, "powers-of- needs a base, as in subtract:powers-of-2");
    rules->parameter = numeral_read(work, base);
    if (number_is(rules->parameter, 0))
        work_fail(work, ERROR_INVALID, "the base of %s must be at least 1",
                  quote(set->name).string);
    struct member_range *ranges = work_allocate(work, 2, sizeof *ranges);
    ranges[0] = (struct member_range){number_of(1), number_of(1)};
    ranges[1] = (struct member_range){rules->parameter, rules->parameter};
    set->ranges = ranges;
    set->range_count = 2;
    set->form = &subtract_powers_form;
    rules->theory = &subtract_closed_theory;
}

static void read_list(struct work *work, struct rules *rules)
{
    struct subtract_set *set = rules->detail;
    subtract_list_read(work, set);
    set->form = &subtract_list_form;
    rules->period_test =
        (struct period_test){PERIOD_OF_TAKES, set->ranges[set->range_count - 1].last.word};
    if (subtract_list_has_closed_form(work, set))
        rules->theory = &subtract_closed_theory;
    else
        set->sequence = subtract_list_sequence(work, set);
}

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    if (parameter.length >= 2 && parameter.start[0] == '{' &&
        parameter.start[parameter.length - 1] == '}')
        parameter = (struct span){parameter.start + 1, parameter.length - 2};
    if (parameter.length == 0)
        work_fail(work, ERROR_SYNTAX, "subtract needs a set, as in subtract:1,3,4");
    struct subtract_set *set = work_allocate(work, 1, sizeof *set);
    *set = (struct subtract_set){.name = parameter};
    rules->detail = set;

    const char initial = ascii_lower(parameter.start[0]);
    const bool is_number = initial == 'f' && span_count_digits(span_skip(parameter, 1)) > 0;
    if (span_strip(&parameter, "powers-of-"))
        read_powers(work, rules, parameter);
    else if (initial >= 'a' && initial <= 'z' && !is_number && !span_holds(parameter, ','))
        read_named_set(work, set);
    else
        read_list(work, rules);
}

static bool same_rules(struct work *work, const struct rules *a, const struct rules *b)
{
    const struct subtract_set *left = subtract_set_of(a);
    const struct subtract_set *right = subtract_set_of(b);
    if (left->form != right->form || left->range_count != right->range_count)
        return false;
    work_charge(work, left->range_count);
    for (size_t i = 0; i < left->range_count; i++)
        if (!number_equal(work, left->ranges[i].first, right->ranges[i].first) ||
            !number_equal(work, left->ranges[i].last, right->ranges[i].last))
            return false;
    return true;
}

static void moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    subtract_set_of(part->rules)->form->moves(work, part, sink);
}

static const char *refuse(struct work *work, const struct part *part, const struct move *move)
{
    const struct subtract_set *set = subtract_set_of(part->rules);
    const struct number take = move->takes[0].amount;
    if (set->form->contains(work, part->rules, take))
        return NULL;
    return work_format(work, "%s is not in the set %s", number_brief(work, take),
                       quote(set->name).string);
}

/* No automaton knows the squares or the primes, or a list of hundreds. */
static const char *as_rule(struct work *work, const struct rules *rules)
{
    const size_t most_ranges = 200;
    const struct subtract_set *set = subtract_set_of(rules);
    if (set->form == &subtract_powers_form)
        return work_format(work,
                           "rule(n -> n - base**k for k in 0.. while base**k <= n where base = %s)",
                           number_string(work, rules->parameter));
    if (set->form != &subtract_list_form || set->range_count > most_ranges)
        return NULL;
    const char *moves = "";
    for (size_t i = 0; i < set->range_count; i++)
        moves = work_format(work, "%s%sn-k for k in %s..%s", moves, i ? "; " : "",
                            number_string(work, set->ranges[i].first),
                            number_string(work, set->ranges[i].last));
    return work_format(work, "rule(n -> %s)", moves);
}

const struct game subtract_game = {
    .name = "subtract",
    .usage = "subtract:SET HEAP...",
    .summary = "take a member of SET from one heap: a list such as 1,3,4 or 1-5,9, or squares, "
               "primes, fibonacci or powers-of-B",
    .move_help = "name a member of the set, as in take=3; among several heaps, heap=2 says which",
    .shape = &heaps_shape,
    .configure = configure,
    .same_rules = same_rules,
    .as_rule = as_rule,
    .moves = moves,
    .refuse = refuse,
    .theory = {&subtract_tabled_theory, &subtract_tabled_theory},
};

static void configure_bachet(struct work *work, struct rules *rules, struct span parameter)
{
    struct member_range *takes = work_allocate(work, 1, sizeof *takes);
    struct subtract_set *set = work_allocate(work, 1, sizeof *set);
    rules->parameter = rules_read_number(work, rules, parameter);
    *takes = (struct member_range){number_of(1), rules->parameter};
    *set = (struct subtract_set){.form = &subtract_list_form, .ranges = takes, .range_count = 1};
    rules->detail = set;
    rules->period_test = (struct period_test){PERIOD_OF_TAKES, rules->parameter.word};
}

static const char *refuse_bachet(struct work *work, const struct part *part,
                                 const struct move *move)
{
    const struct number most = part->rules->parameter;
    if (number_less(work, most, move->takes->amount))
        return work_format(work, "a move takes at most %s", number_brief(work, most));
    return NULL;
}

const struct game bachet_game = {
    .name = "bachet",
    .usage = "bachet:M HEAP...",
    .summary = "take 1 to M tokens from one heap",
    .move_help = "take=2 takes 2 tokens, and among several heaps heap=3 take=2 says from which",
    .shape = &heaps_shape,
    .configure = configure_bachet,
    .as_rule = as_rule,
    .moves = moves,
    .refuse = refuse_bachet,
    .theory = {&bachet_theory, &bachet_theory},
};
