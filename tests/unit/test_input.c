/* The reading of bytes and rows, where the real program seldom meets the corners. */
#include "support.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "client/input/reader.h"

#define BYTES(literal) ((struct span){(literal), sizeof(literal) - 1})

static void assert_span_equal(struct span found, struct span wanted)
{
    assert_int_equal(found.length, wanted.length);
    assert_memory_equal(found.start, wanted.start, wanted.length);
}

static void assert_decodes(struct span raw, size_t piece, struct span wanted)
{
    int file = memfd_create("input", 0);
    assert_int_equal(write(file, raw.start, raw.length), raw.length);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    struct source source;
    assert_true(source_open(&source, path, MIB));
    source.read_bytes = piece;
    struct text *text = pool_text();
    for (struct span line; source_peek(&source, &line); source_take(&source, line)) {
        text_append(text, line);
        text_append_char(text, '\n');
    }
    assert_null(source.failure);
    assert_span_equal(text_span(text), wanted);
    source_rewind(&source);
    close(source.descriptor);
    close(file);
}

TEST(a_file_decodes_alike_however_it_is_cut)
{
    const struct span cases[][2] = {
        {BYTES("1\r\n2\r3\n\r\n4"), BYTES("1\n2\n3\n\n4\n")},
        {BYTES("\xff\xfe"
               "1\0\r\0\n\0\x3d\xd8\x00\xde"),
         BYTES("1\n\U0001f600\n")},
        {BYTES("\xfe\xff\0"
               "1\0\r\0\n\xff\x12"),
         BYTES("1\n\uff12\n")},
        {BYTES("\xef\xbb\xbf"
               "1"),
         BYTES("1\n")},
        {BYTES("\xef"), BYTES("\xef\n")},
        {BYTES("\xff\xfe\0\0"
               "1\0\0\0\r\0\0\0"),
         BYTES("1\n")},
        {BYTES("\xff\xfe"
               "1\0"
               "2"),
         BYTES("1\ufffd\n")},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (size_t piece = 1; piece <= cases[i][0].length; piece++)
            assert_decodes(cases[i][0], piece, cases[i][1]);
}

static struct span random_line(struct text *line, const char *const *pieces, size_t count)
{
    line->length = 0;
    for (uint64_t left = test_random_below(12); left > 0; left--)
        text_append_string(line, pieces[test_random_below(count)]);
    return text_span(line);
}

/* A named separator turns the shortcut off. */
TEST(plain_lines_split_as_any_other_does)
{
    static const char *const pieces[] = {"0", "7", "12345678", " ", " ", "\t", "x"};
    const struct layout layout = {.used = UINT64_MAX, .numbers = UINT64_MAX};
    struct text text = {0};
    struct row quick = row_make();
    struct row slow = row_make();
    for (int i = 0; i < 20000; i++) {
        struct span line = random_line(&text, pieces, sizeof pieces / sizeof *pieces);
        row_split(&quick, line, &layout, (struct dialect){0});
        row_split(&slow, line, &layout, (struct dialect){.separator = ' '});
        assert_span_equal(quick.fields, slow.fields);
        assert_int_equal(quick.count, slow.count);
        assert_string_equal(quick.problem ? quick.problem : "", slow.problem ? slow.problem : "");
    }
    text_free(&text);
}

/* Keeps the runs of digits, with a space after each. */
static struct span digit_runs(struct span span, struct text *runs)
{
    runs->length = 0;
    while (span.length > 0) {
        size_t digits = span_count_digits(span);
        text_append(runs, (struct span){span.start, digits});
        text_append_string(runs, digits > 0 ? " " : "");
        span = span_skip(span, digits > 0 ? digits : 1);
    }
    return text_span(runs);
}

TEST(no_punctuation_joins_cuts_or_drops_a_number)
{
    static const char *const pieces[] = {"1",      "23",     "456",    " ",    "\t",  ",", ";",
                                         "|",      "\"",     "'",      "[",    "]",   "=", "\u00a0",
                                         "\u2009", "\u200b", "\ufeff", "\x1a", "\xff"};
    struct text text = {0};
    struct text before = {0};
    struct text after = {0};
    struct row row = row_make();
    size_t accepted = 0;
    for (int i = 0; i < 100000; i++) {
        struct layout layout = {.picks = i % 2, .used = UINT64_MAX, .numbers = UINT64_MAX};
        struct span line = random_line(&text, pieces, sizeof pieces / sizeof *pieces);
        row_split(&row, line, &layout, (struct dialect){0});
        if (!row.problem) {
            accepted++;
            assert_span_equal(digit_runs(row.fields, &after), digit_runs(line, &before));
        }
    }
    assert_true(accepted > 10000);
    text_free(&after);
    text_free(&before);
    text_free(&text);
}

/* A rival reading may take the whole input for one record. */
TEST(a_builder_that_only_counts_keeps_no_number)
{
    struct record_format format = {0};
    assert_true(record_format_read(&format,
                                   &(struct options){.limits = default_limits, .record = "n a*n"}));
    struct record_builder builder = record_builder_make(&format, false);
    for (const char *number = "278"; *number; number++) {
        assert_null(record_builder_add(&builder, (struct span){number, 1}, false));
        assert_int_equal(builder.is_begun, *number != '8');
    }
    assert_int_equal(format.fields[1].value->capacity, 0);
}

TEST(the_pool_frees_what_came_after_a_mark_and_keeps_the_rest)
{
    size_t *squares = NULL;
    for (size_t count = 0; count < 100; count++) {
        squares = pool_grow(squares, count, sizeof *squares);
        squares[count] = count * count;
    }
    const struct pool_block *mark = pool_mark();
    assert_string_equal(pool_format("%s%d", pool_copy(BYTES("heap ")).start, 7), "heap 7");
    pool_release(mark);
    assert_ptr_equal(pool_mark(), mark);
    for (size_t i = 0; i < 100; i++)
        assert_int_equal(squares[i], i * i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_decodes_alike_however_it_is_cut),
        cmocka_unit_test(plain_lines_split_as_any_other_does),
        cmocka_unit_test(no_punctuation_joins_cuts_or_drops_a_number),
        cmocka_unit_test(a_builder_that_only_counts_keeps_no_number),
        cmocka_unit_test(the_pool_frees_what_came_after_a_mark_and_keeps_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
