/* The scalar evaluator's functions that make a list from a number, such as its digits. */
#include "rule/program.h"

#include <inttypes.h>

enum {
    MOST_DIGITS = 19,
    MOST_TERMS = 92, /* the Fibonacci numbers below 2^63, from 1, 1 */
    STEPS_PER_TERM = 3,
    STEPS_PER_DIVISOR = 6,
};

static int64_t natural_operand(struct rule_machine *machine, const struct rule_node *node,
                               const char *wanted)
{
    const int64_t n = rule_evaluate(machine, node->a);
    if (n < 0)
        return rule_fault(machine, ERROR_INVALID,
                          "asks for the %s of %" PRId64 ", which is negative", wanted, n);
    return n;
}

int64_t rule_evaluate_divisors(struct rule_machine *machine, const struct rule_node *node)
{
    const int64_t n = natural_operand(machine, node, "factors");
    if (n == 0)
        return 0;
    int64_t primes[RULE_MOST_FACTORS];
    const size_t count = rule_factorise(machine->work, &machine->factors, n, primes);
    const size_t length = rule_count_divisors(primes, count);
    work_charge(machine->work, STEPS_PER_DIVISOR * length);
    const size_t place = machine->lists.count;
    int64_t *items = rule_extend(machine, &machine->lists, 2 * length); /* half is scratch space */
    if (!items)
        return 0;
    rule_list_divisors(primes, count, items);
    machine->lists.count -= length;
    return rule_list_at(place, length);
}

int64_t rule_evaluate_prime_factors(struct rule_machine *machine, const struct rule_node *node)
{
    const int64_t n = natural_operand(machine, node, "factors");
    int64_t primes[RULE_MOST_FACTORS];
    const size_t count = n ? rule_factorise(machine->work, &machine->factors, n, primes) : 0;
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (distinct == 0 || primes[i] != primes[distinct - 1])
            primes[distinct++] = primes[i];
    return rule_list_of(machine, primes, distinct);
}

int64_t rule_evaluate_digits(struct rule_machine *machine, const struct rule_node *node)
{
    uint64_t n = (uint64_t)natural_operand(machine, node, "digits");
    int64_t items[MOST_DIGITS];
    size_t start = MOST_DIGITS;
    do
        items[--start] = (int64_t)(n % 10);
    while ((n /= 10) > 0);
    return rule_list_of(machine, items + start, MOST_DIGITS - start);
}

int64_t rule_evaluate_zeckendorf(struct rule_machine *machine, const struct rule_node *node)
{
    int64_t n = natural_operand(machine, node, "digits");
    int64_t term = 1;
    int64_t before = 1;
    size_t rank = 1;
    for (; before <= n - term; rank++) {
        term += before;
        before = term - before;
    }
    work_charge(machine->work, STEPS_PER_TERM * rank);
    int64_t terms[MOST_TERMS];
    size_t count = 0;
    for (; n > 0; before = term - before, term -= before) {
        terms[count] = term;
        count += term <= n;
        n -= term <= n ? term : 0;
    }
    return rule_list_of(machine, terms, count);
}
