/* Signs that rows which read well as they are hold counts. */
#include "client/input/hunch.h"

#include "client/util/words.h"

/* Smaller counts than these fit too often by chance. */
enum {
    LEAST_COUNT = 3,
    LEAST_CONSTANT_LENGTH = 5
};

static bool is_number(struct span word, size_t wanted)
{
    size_t number = 0;
    return words_to_count(word, &number) && number == wanted;
}

void hunch_add(struct hunch *hunch, const struct row *row)
{
    const size_t above = hunch->rows++;
    if (above == 0 && row->problem.length == 0)
        words_to_count(row->fields, &hunch->first);
    if (hunch->run == above && is_number(row->fields, hunch->first + above))
        hunch->run++;

    struct span rest = row->fields;
    const size_t length = row->count - 1;
    if (hunch->sized < above || !is_number(span_next_word(&rest), length))
        return;
    hunch->sized++;
    hunch->varied |= above > 0 && length != hunch->longest;
    if (hunch->longest < length)
        hunch->longest = length;
}

/* In the output of `seq 10 20`, the 10 is no count. */
bool hunch_is_counted(const struct hunch *hunch)
{
    return hunch->first >= LEAST_COUNT && hunch->first == hunch->rows - 1 &&
           hunch->run < hunch->rows;
}

bool hunch_is_sized(const struct hunch *hunch)
{
    return hunch->rows >= 2 && hunch->sized == hunch->rows &&
           hunch->longest >= (hunch->varied ? LEAST_COUNT : LEAST_CONSTANT_LENGTH);
}
