/* The nearest name, by edit distance; swapping two neighbours counts as one edit. */
#include "base/suggest.h"

#include <sys/param.h>

enum {
    LONGEST = 32, /* letters past these are not compared */
};

static bool same_letter(struct span a, size_t i, struct span b, size_t j)
{
    return ascii_lower(a.start[i]) == ascii_lower(b.start[j]);
}

static size_t edit_distance(struct span a, struct span b)
{
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= LONGEST; i++)
        cost[i][0] = cost[0][i] = i;
    for (size_t i = 1; i <= a.length; i++) {
        for (size_t j = 1; j <= b.length; j++) {
            size_t best = cost[i - 1][j - 1] + !same_letter(a, i - 1, b, j - 1);
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a, i - 1, b, j - 2) &&
                same_letter(a, i - 2, b, j - 1))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a.length][b.length];
}

void suggestion_consider(struct suggestion *suggestion, const char *name)
{
    const struct span word = {suggestion->word.start, MIN(suggestion->word.length, LONGEST)};
    const struct span other = {name, strnlen(name, LONGEST)};
    const bool abbreviates = word.length >= 3 && word.length < other.length &&
                             span_matches(word, (struct span){name, word.length});
    const size_t distance = abbreviates ? 1 : edit_distance(word, other);
    if (!suggestion->name || distance < suggestion->distance) {
        suggestion->name = name;
        suggestion->distance = distance;
    }
}

bool suggestion_is_close(const struct suggestion *suggestion)
{
    return suggestion->name && suggestion->distance <= 1 + MIN(suggestion->word.length / 4, 3);
}

const char *suggestion_hint(struct work *work, const struct suggestion *suggestion,
                            const char *verb)
{
    if (suggestion_is_close(suggestion))
        return work_format(work, "did you mean '%s'?", suggestion->name);
    return work_format(work, "'%s' lists them all", verb);
}
