/* Turns a file's bytes into UTF-8 whose lines end in LF. */
#include "client/input/decoder.h"

#include <errno.h>

#include "client/util/words.h"

enum {
    SIGNATURE_BYTES = 4
};

/* How files start. A ? stands for any byte but NUL. The first match counts. */
static const struct signature {
    char start[SIGNATURE_BYTES + 1];
    size_t length;
    const char *encoding;
    size_t unit;
    const char *refusal;
} signatures[] = {
    {"\xff\xfe\0\0", 4, "UTF-32LE", 4, NULL},
    {"\0\0\xfe\xff", 4, "UTF-32BE", 4, NULL},
    {"\xff\xfe", 2, "UTF-16LE", 2, NULL},
    {"\xfe\xff", 2, "UTF-16BE", 2, NULL},
    {"?\0\0\0", 4, "UTF-32LE", 4, NULL},
    {"\0\0\0?", 4, "UTF-32BE", 4, NULL},
    {"?\0?\0", 4, "UTF-16LE", 2, NULL},
    {"\0?\0?", 4, "UTF-16BE", 2, NULL},
    {"PK\3\4", 4, NULL, 0, "it is a workbook or a zip archive; save it as CSV or text"},
    {"\xd0\xcf\x11\xe0", 4, NULL, 0, "it is an Office document; save it as CSV or text"},
    {"{\\rt", 4, NULL, 0, "it is rich text; save it as plain text"},
    {"%PDF", 4, NULL, 0, "it is a PDF; copy its numbers into a text file"},
    {"\x1f\x8b", 2, NULL, 0, "it is compressed; pipe it through zcat"},
};

static const struct signature *find_signature(struct span raw)
{
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++) {
        const struct signature *signature = &signatures[i];
        size_t at = 0;
        while (at < signature->length && at < raw.length &&
               (signature->start[at] == '?' ? raw.start[at] != '\0'
                                            : raw.start[at] == signature->start[at]))
            at++;
        if (at == signature->length)
            return signature;
    }
    return NULL;
}

/* A first line as short as "5\n" must not wait for more: a coprocess would hang. */
static bool shows_encoding(struct span raw)
{
    return raw.length >= SIGNATURE_BYTES ||
           ((words_end_with(raw, '\n') || words_end_with(raw, '\r')) && !span_holds(raw, '\0') &&
            !words_start_with(raw, '\xff'));
}

static const char *start(struct decoder *decoder)
{
    const struct signature *signature = find_signature(text_span(&decoder->raw));
    decoder->started = true;
    if (!signature)
        return NULL;
    if (signature->refusal)
        return signature->refusal;
    decoder->converter = iconv_open("UTF-8", signature->encoding);
    if ((intptr_t)decoder->converter == -1)
        return "this system cannot convert its encoding; save it as UTF-8";
    decoder->unit = signature->unit;
    return NULL;
}

static void convert(struct decoder *decoder, bool at_end, struct text *out)
{
    char *next = decoder->raw.bytes;
    size_t left = decoder->raw.length;
    while (left > 0) {
        size_t room = 2 * left;
        text_force_room(out, room);
        char *end = out->bytes + out->length;
        size_t converted = iconv(decoder->converter, &next, &left, &end, &room);
        out->length = (size_t)(end - out->bytes);
        if (converted != (size_t)-1 || (errno == EINVAL && !at_end))
            break;
        size_t broken = left < decoder->unit ? left : decoder->unit;
        text_append_string(out, "\xef\xbf\xbd"); /* U+FFFD, which spoils only its own record */
        next += broken;
        left -= broken;
    }
    text_drop(&decoder->raw, decoder->raw.length - left);
}

/* A CR ends its line at once, since the LF that may follow need not have been sent. */
static void unify_line_ends(struct decoder *decoder, struct text *out, size_t from)
{
    if (!decoder->after_cr && !span_holds(span_skip(text_span(out), from), '\r'))
        return;
    char *bytes = out->bytes;
    bool after_cr = decoder->after_cr;
    size_t kept = from;
    for (size_t i = from, end = out->length; i < end; i++) {
        char byte = bytes[i];
        if (byte != '\n' || !after_cr)
            bytes[kept++] = (char)(byte == '\r' ? '\n' : byte);
        after_cr = byte == '\r';
    }
    decoder->after_cr = after_cr;
    out->length = kept;
}

const char *decoder_run(struct decoder *decoder, bool at_end, struct text *out)
{
    if (!decoder->started) {
        if (!at_end && !shows_encoding(text_span(&decoder->raw)))
            return NULL;
        const char *refusal = start(decoder);
        if (refusal)
            return refusal;
    }
    size_t from = out->length;
    if (decoder->unit > 0) {
        convert(decoder, at_end, out);
    } else {
        text_append(out, text_span(&decoder->raw));
        decoder->raw.length = 0;
    }
    unify_line_ends(decoder, out, from);
    return NULL;
}

void decoder_free(struct decoder *decoder)
{
    if (decoder->unit > 0)
        iconv_close(decoder->converter);
    text_free(&decoder->raw);
}
