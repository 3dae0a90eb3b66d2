/* Writes JSON straight into the output, so that a row costs no allocation. */
#include "client/output/json_writer.h"

#include "base/quote.h"
#include "client/util/words.h"

static bool is_plain(char letter)
{
    unsigned char byte = (unsigned char)letter;
    return byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\';
}

/* Appends the first character of `value`, which is not plain, and returns its length. */
static size_t append_special(struct text *out, struct span value)
{
    unsigned char byte = (unsigned char)value.start[0];
    size_t length = utf8_length(value);
    if (byte == '"' || byte == '\\')
        text_format(out, "\\%c", byte);
    else if (byte < 0x80)
        text_format(out, "\\u%04x", byte);
    else
        text_append(out, length > 0 ? (struct span){value.start, length} : span_of("\\ufffd"));
    return length > 0 ? length : 1;
}

static void append_quoted(struct text *out, struct span value)
{
    text_append_char(out, '"');
    while (value.length > 0) {
        size_t length = 0;
        while (length < value.length && is_plain(value.start[length]))
            length++;
        text_append(out, (struct span){value.start, length});
        value = span_skip(value, length > 0 ? length : append_special(out, value));
    }
    text_append_char(out, '"');
}

static void begin_member(struct text *out, const char *key)
{
    if (out->length > 0 && !is_one_of(out->bytes[out->length - 1], "{[\n"))
        text_append_char(out, ',');
    if (key) {
        append_quoted(out, span_of(key));
        text_append_char(out, ':');
    }
}

void json_open(struct text *out, const char *key, char bracket)
{
    begin_member(out, key);
    text_append_char(out, bracket);
}

void json_close(struct text *out, char bracket)
{
    text_append_char(out, bracket);
}

void json_string(struct text *out, const char *key, struct span value)
{
    begin_member(out, key);
    append_quoted(out, value);
}

void json_literal(struct text *out, const char *key, const char *literal)
{
    begin_member(out, key);
    text_append_string(out, literal);
}

void json_list(struct text *out, const char *key, struct span values, char joint)
{
    json_open(out, key, '[');
    for (struct span value; values.length > 0;) {
        span_cut(values, joint, &value, &values);
        json_string(out, NULL, value);
    }
    json_close(out, ']');
}

void json_pair(struct text *out, struct span key, struct span value)
{
    json_string(out, NULL, key);
    text_append_char(out, ':');
    append_quoted(out, value);
}
