/* Takes a reply line apart, and puts one together. */
#include "syntax/reply_line.h"

static bool starts_with_word(struct span line, const char *word)
{
    const size_t length = strlen(word);
    return line.length >= length && !memcmp(line.start, word, length) &&
           (line.length == length || line.start[length] == ' ');
}

bool reply_is_line(struct span line)
{
    return starts_with_word(line, "ok") || starts_with_word(line, "err");
}

struct reply reply_read(struct span line)
{
    if (line.length >= 2 && line.start[0] == 'o')
        return (struct reply){true, span_of(""), span_skip(line, line.length > 2 ? 3 : 2)};
    span_next_word(&line);
    const struct span code = span_next_word(&line);
    return (struct reply){false, code, span_skip_blanks(line)};
}

void reply_append(struct text *out, const struct reply *reply)
{
    text_append_string(out, reply->ok ? "ok" : "err ");
    text_append(out, reply->code);
    if (reply->body.length > 0)
        text_append_char(out, ' ');
    text_append(out, reply->body);
    text_append_char(out, '\n');
}

static const char item_joint[] = " ; ";

/* Most items are short, and memmem() takes longer to start than this takes to finish. */
static const char *find_joint(struct span items)
{
    const char *last = items.start + items.length - 1;
    for (const char *at = items.start; at < last && (at = memchr(at, ';', (size_t)(last - at)));
         at++)
        if (at > items.start && at[-1] == ' ' && at[1] == ' ')
            return at - 1;
    return NULL;
}

bool reply_next_item(struct span *rest, struct span *item)
{
    if (rest->length == 0)
        return false;
    const char *end = find_joint(*rest);
    *item = end ? (struct span){rest->start, (size_t)(end - rest->start)} : *rest;
    *rest = span_skip(*rest, item->length + (end ? strlen(item_joint) : 0));
    return true;
}

size_t reply_count_rows(struct span rows)
{
    size_t count = 1;
    for (size_t i = 0; i < rows.length; i++)
        count += rows.start[i] == ';';
    return count;
}

struct span reply_last_row(struct span rows)
{
    const char *joint = memrchr(rows.start, ';', rows.length);
    return joint ? span_skip_blanks(span_skip(rows, (size_t)(joint - rows.start) + 1)) : rows;
}

struct span reply_item_value(struct span items, const char *key)
{
    for (struct span item; reply_next_item(&items, &item);)
        for (struct span name, value; syntax_next_option(&item, &name, &value);)
            if (span_is(name, key))
                return (struct span){value.start, value.length + item.length};
    return span_of("");
}

/* The reply to `help losing` starts with such a word too, so what follows the word counts. */
enum verdict reply_verdict(const struct reply *reply)
{
    struct span body = reply->body;
    if (!reply->ok || body.length == 0)
        return VERDICT_NONE;
    if ((body.length == 1 || body.start[1] == ' ') && (*body.start == 'N' || *body.start == 'P'))
        return *body.start == 'N' ? VERDICT_WIN : VERDICT_LOSE;
    if (span_is(body, "yes") || span_is(body, "winning") || span_strip(&body, "winning to ") ||
        span_strip(&body, "proved ") || span_strip(&body, "unproved "))
        return VERDICT_WIN;
    if (span_is(body, "no") || span_is(body, "losing") || span_strip(&body, "losing to ") ||
        span_is(body, "illegal") || span_strip(&body, "illegal ; ") ||
        span_strip(&body, "refuted "))
        return VERDICT_LOSE;
    return VERDICT_NONE;
}
