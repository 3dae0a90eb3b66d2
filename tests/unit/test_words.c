/* Where words, options and comments end. */
#include "syntax/syntax.h"

#include "support.h"

static void assert_text(struct text *text, const char *expected)
{
    text_append_char(text, '\0');
    assert_string_equal(text->bytes, expected);
    text_free(text);
}

/* `expected` has a | after each word. */
static void assert_words(const char *line, const char *expected)
{
    struct text found = {0};
    for (struct span rest = span_of(line), word; (word = syntax_next_word(&rest)).length > 0;)
        text_format(&found, "%.*s|", (int)word.length, word.start);
    assert_text(&found, expected);
}

TEST(calls_lists_and_strings_are_single_words)
{
    assert_words(" nim\t1  123456789012 3", "nim|1|123456789012|3|");
    assert_words("law LOSES(f(n) > 1) only( n ) value(1 )",
                 "law|LOSES(f(n) > 1)|only( n )|value(1 )|");
    assert_words("rule(s -> s if s == \")\") \"[\" 2", "rule(s -> s if s == \")\")|\"[\"|2|");
    assert_words("[3, 1] 1234567890/[ ]/\"]\" leave=[1, 2],[3]",
                 "[3, 1]|1234567890/[ ]/\"]\"|leave=[1, 2],[3]|");
    assert_words("evaluate(a b) ] 2", "evaluate(a|b)|]|2|");
    assert_words("rule(n -> (n 5", "rule(n -> (n 5|");
}

TEST(calls_are_options_but_rules_and_states_are_not)
{
    struct text found = {0};
    struct span rest = span_of("a=1 only(x == 1) letters=\"=\" rule(n, m=1 -> n)");
    struct span key;
    struct span value;
    while (syntax_next_option(&rest, &key, &value))
        text_format(&found, "%.*s:%.*s|", (int)key.length, key.start, (int)value.length,
                    value.start);
    assert_text(&found, "a:1|only:only(x == 1)|letters:\"=\"|");
    rest = span_of("\"a=b\"");
    assert_false(syntax_next_option(&rest, &key, &value));
    assert_int_equal(syntax_count_members(span_of("[1,2]/3,\",\",\"\"")), 3);
}

TEST(a_state_is_joined_and_opened_by_its_fields)
{
    struct text fields = {0};
    syntax_add_field(&fields, span_of("\"a/b\""));
    assert_false(syntax_has_fields(text_span(&fields)));
    syntax_add_field(&fields, span_of("[1,2]"));
    assert_true(syntax_has_fields(text_span(&fields)));
    assert_text(&fields, "\"a/b\"/[1,2]");

    struct span field = span_of("[1,2]");
    assert_int_equal(syntax_open_field(&field), '[');
    assert_true(span_is(field, "1,2"));
    assert_int_equal(syntax_open_field(&field), 0);
    field = span_of("\"ab]");
    assert_int_equal(syntax_open_field(&field), 0);
}

static void assert_uncommented(const char *lines, const char *expected)
{
    struct text text = {0};
    text_append_string(&text, lines);
    text.length = syntax_drop_comments(text.bytes, text.length);
    assert_text(&text, expected);
}

TEST(comments_end_with_their_lines)
{
    assert_uncommented("nim 1 # one", "nim 1 ");
    assert_uncommented("letters=.# \"#\" 1#2", "letters=.# \"#\" 1#2");
    assert_uncommented("rule(s -># a \" or )\n \"#\"#b\n) 1#2 #c", "rule(s ->\n \"#\"\n) 1#2 ");
}

TEST(a_request_may_end_in_a_comment)
{
    assert_string_equal(ask("classify nim 1 2 # 3"), "ok N");
    assert_string_equal(ask("value rule(n -> n-1) 3\t#) rule("), "ok 1");
    assert_starts_with(ask("classify nim 1 2#3"), "err syntax");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_lists_and_strings_are_single_words),
        cmocka_unit_test(calls_are_options_but_rules_and_states_are_not),
        cmocka_unit_test(a_state_is_joined_and_opened_by_its_fields),
        cmocka_unit_test(comments_end_with_their_lines),
        cmocka_unit_test(a_request_may_end_in_a_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
