/* The cost of trying positions one by one, and the refusal once it is too much. */
#include "solver/allowance.h"

#include <inttypes.h>

enum {
    DIGITS_PER_STEP = 32,
};

void allowance_set(struct work *work, uint64_t steps)
{
    if (steps == 0)
        return;
    work->search = work_allocate(work, 1, sizeof *work->search);
    work->search->steps = steps;
}

void allowance_fail(const struct allowance *allowance)
{
    work_fail(allowance->work, ERROR_LIMIT,
              "no theorem covers this, and a search did not finish within search=%" PRIu64
              " steps: a larger search= goes further",
              allowance_size(allowance));
}

void allowance_spend_on(struct allowance *allowance, uint64_t steps, const struct part *part)
{
    size_t digits = 0;
    for (size_t i = 0; i < part->count; i++)
        digits += number_digits_at_least(part->heaps[i]);
    allowance_spend(allowance, steps + digits / DIGITS_PER_STEP);
}
