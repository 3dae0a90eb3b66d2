/* Finds the column of a header whose name sets it apart from the heaps. */
#include "client/input/heading.h"

#include <ctype.h>

#include "client/input/cells.h"
#include "client/util/words.h"

static const char label_words[] = "# id case index idx no nr row answer expected outcome verdict";

/* These also occur in titles, such as "Test data", so they count only between marks. */
static const char cell_words[] =
    "test game round name label number num n count size result winner output";

struct names {
    struct span rest;
    char separator;
};

static struct names names_of(struct span line)
{
    cells_unbracket(&line);
    if (span_holds(words_trim(line), '\t'))
        return (struct names){line, '\t'};
    return (struct names){line, cells_find_separator(line, true)};
}

/* Empty past the last. */
static struct span next_name(struct names *names)
{
    struct span name = span_of("");
    while (name.length == 0 && names->rest.length > 0)
        name = cells_next(&names->rest, names->separator).text;
    return name;
}

static bool is_letter(char byte)
{
    return isalpha((unsigned char)byte) || (signed char)byte < 0;
}

/* The name without the number or the letter that tells it from its like: heap 2, pile_b, A. */
static struct span stem_of(struct span name)
{
    size_t length = name.length;
    if (length == 1 || !is_letter(name.start[length - 2]))
        length--;
    while (length > 0 && !is_letter(name.start[length - 1]))
        length--;
    return (struct span){name.start, length};
}

static bool are_alike(struct span name, struct span other)
{
    return other.length > 0 && !span_is(name, "#") && !span_is(other, "#") &&
           span_matches(stem_of(name), stem_of(other));
}

static bool starts_with_one_of(struct span name, const char *list)
{
    size_t length = 1;
    while (length < name.length && is_letter(name.start[length]))
        length++;
    for (struct span rest = span_of(list); rest.length > 0;)
        if (span_matches((struct span){name.start, length}, span_next_word(&rest)))
            return true;
    return false;
}

static bool has_neighbours_alike(struct names names)
{
    struct span before = span_of("");
    for (struct span name; (name = next_name(&names)).length > 0; before = name)
        if (are_alike(name, before))
            return true;
    return false;
}

/* A name unlike its neighbours' is doubted if it is a label's, or if others do come in a series. */
void heading_read(struct heading *heading, struct span line, size_t skipped)
{
    struct names names = names_of(line);
    bool series = has_neighbours_alike(names);
    struct span before = span_of("");
    struct span name = next_name(&names);
    if (name.length > 0 && is_one_of(name.start[0], "-:=+"))
        return; /* the rule under a header */

    /* A title may hold a comma too, but then with a space after it. */
    bool marked = names.separator != ' ' && !memmem(line.start, line.length, ", ", 2);
    *heading = (struct heading){.marked = marked, .series = series};
    for (struct span after; name.length > 0; before = name, name = after) {
        after = next_name(&names);
        if (++heading->columns <= skipped || heading->stray > 0 || are_alike(name, before) ||
            are_alike(name, after))
            continue;
        if (series || starts_with_one_of(name, label_words) ||
            (names.separator != ' ' && starts_with_one_of(name, cell_words))) {
            heading->stray = heading->columns;
            heading->name = quote(name);
        }
    }
}

/* pandas and R number the rows, from 0 or 1, in a column that their header leaves out. */
void heading_fit(struct heading *heading, const struct row *first)
{
    struct span start = record_field(first->fields, 0);
    bool numbered = first->count == heading->columns + 1 && (heading->marked || heading->series) &&
                    (span_is(start, "0") || span_is(start, "1"));
    if (heading->columns < 2 || !(heading->marked || numbered || first->count == heading->columns))
        heading->stray = 0;
    else if (numbered && heading->stray == 0)
        *heading = (struct heading){.stray = 1, .name = {"with no name"}};
}

bool heading_starts_with_hash(struct span line)
{
    struct names names = names_of(line);
    bool hash = names.separator != ' ' && span_is(next_name(&names), "#");
    /* A tab may just as well indent a comment. */
    return hash && next_name(&names).length > 0 &&
           (names.separator != '\t' || next_name(&names).length > 0);
}
