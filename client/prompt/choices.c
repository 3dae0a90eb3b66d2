/* The ways to finish a word that has been started. */
#include "client/prompt/choices.h"

void choices_offer(struct choices *choices, const char *stem, struct span ending,
                   const char *summary)
{
    struct text *lines = &choices->lines;
    const size_t before = lines->length;
    text_append_string(lines, stem);
    text_append(lines, ending);
    const struct span word = span_skip(text_span(lines), before);
    if (word.length < choices->start.length ||
        !span_matches((struct span){word.start, choices->start.length}, choices->start)) {
        lines->length = before;
        return;
    }
    text_format(lines, "\t%s\n", summary);
    choices->count++;
}

bool choices_next(struct span *rest, struct span *word)
{
    struct span line;
    return span_cut(*rest, '\n', &line, rest) && span_cut(line, '\t', word, &line);
}

struct span choices_common(const struct choices *choices)
{
    struct span rest = text_span(&choices->lines);
    struct span common = choices->start;
    choices_next(&rest, &common);
    for (struct span word; choices_next(&rest, &word);) {
        size_t same = 0;
        while (same < common.length && same < word.length && common.start[same] == word.start[same])
            same++;
        common.length = same;
    }
    return common;
}
