/* The evidence that a first row of one number is a count. */
#include "client/input/census.h"

#include "client/util/words.h"

void census_add(struct census *census, const struct row *row)
{
    census->width = census->rows++ == 0 || census->width == row->count ? row->count : 0;
    census->wide += row->count > 1;
    census->sized += row->count > 1 && row->count == census->above;
    if (!words_to_count(row->fields, &census->above))
        census->above = 0;
}

bool census_is_suspect(const struct census *census)
{
    bool uniform = census->rows >= 2 && census->width > 0;
    return census->wide > 0 &&
           (uniform || census->rows == census->first || census->sized == census->wide);
}
