/* Writes a quotient's monoid. Its generators are the heaps that no sum of earlier ones equals. */
#include "number/reply.h"
#include "quotient/candidate.h"

enum {
    LETTERS = 26,
};

static bool is_generator(const struct candidate *proved, size_t element)
{
    return element != 0 && proved->least[element].earlier == 0;
}

/* The generators are called a to z, then a1 to z1, and so on. */
static void write_generator(struct work *work, const struct candidate *proved, element_t generator)
{
    size_t rank = 0;
    work_charge(work, generator);
    for (size_t element = 1; element < generator; element++)
        rank += is_generator(proved, element);
    *reply_extend(work, 1) = (char)('a' + rank % LETTERS);
    if (rank >= LETTERS)
        reply_number(work, number_of(rank / LETTERS));
}

static void write_sum(struct work *work, const struct candidate *proved, struct least_sum sum)
{
    size_t power = 1;
    for (; proved->least[sum.earlier].heap == sum.heap; power++)
        sum = proved->least[sum.earlier];
    if (sum.earlier != 0)
        write_sum(work, proved, proved->least[sum.earlier]);
    write_generator(work, proved, proved->elements[sum.heap]);
    if (power > 1)
        reply_format(work, "^%zu", power);
}

void quotient_write_element(struct work *work, const struct candidate *proved, element_t element)
{
    if (element == 0)
        reply_string(work, "1");
    else
        write_sum(work, proved, proved->least[element]);
}

/*
 * Adds a heap to the least sum of `x`. Returns the new sum's element if it is that element's least
 * sum, and otherwise the order of the monoid.
 */
static size_t extend_least(const struct candidate *proved, size_t x, uint32_t heap)
{
    if (x == proved->monoid.order)
        return x;
    const element_t product = monoid_times(&proved->monoid, x, proved->elements[heap]);
    const struct least_sum least = proved->least[product];
    return least.earlier == x && least.heap == heap ? product : proved->monoid.order;
}

/* The same for the least sum of `x` less one copy of a heap that it holds. */
static size_t shorten_least(const struct candidate *proved, size_t x, uint32_t heap)
{
    const struct least_sum least = proved->least[x];
    return least.heap == heap
               ? least.earlier
               : extend_least(proved, shorten_least(proved, least.earlier, heap), least.heap);
}

/* A sum needs a relation if it is not the least sum of its element, but each sum inside it is. */
static bool needs_relation(const struct candidate *proved, struct least_sum sum)
{
    const size_t order = proved->monoid.order;
    if (sum.earlier == 0 || proved->least[sum.earlier].heap > sum.heap ||
        extend_least(proved, sum.earlier, sum.heap) < order)
        return false;
    for (size_t x = sum.earlier; x != 0; x = proved->least[x].earlier)
        if (extend_least(proved, shorten_least(proved, sum.earlier, proved->least[x].heap),
                         sum.heap) == order)
            return false;
    return true;
}

static void write_comma(struct work *work, size_t *count)
{
    if ((*count)++ > 0)
        reply_string(work, ",");
}

static void write_elements(struct work *work, const struct candidate *proved, const char *key,
                           bool (*is_listed)(const struct candidate *, size_t))
{
    size_t count = 0;
    reply_step(work, "%s=", key);
    for (element_t element = 0; element < proved->monoid.order; element++) {
        if (is_listed(proved, element)) {
            write_comma(work, &count);
            quotient_write_element(work, proved, element);
        }
    }
    reply_string(work, count ? "" : "none");
}

static bool is_losing(const struct candidate *proved, size_t element)
{
    return proved->monoid.loses[element];
}

void quotient_write_monoid(struct work *work, const struct candidate *proved)
{
    size_t count = 0;
    write_elements(work, proved, "generators", is_generator);
    reply_step(work, "relations=");
    for (size_t generator = 1; generator < proved->monoid.order; generator++) {
        for (uint32_t x = 1; is_generator(proved, generator) && x < proved->monoid.order; x++) {
            const struct least_sum sum = {x, proved->least[generator].heap};
            work_charge(work, 50);
            if (needs_relation(proved, sum)) {
                write_comma(work, &count);
                write_sum(work, proved, sum);
                reply_string(work, "=");
                quotient_write_element(work, proved, monoid_times(&proved->monoid, x, generator));
            }
        }
    }
    reply_string(work, count ? "" : "none");
    write_elements(work, proved, "losers", is_losing);
}
