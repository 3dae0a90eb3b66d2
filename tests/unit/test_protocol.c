/* The door, the grammar of requests, the errors and the limits. */
#include "support.h"

#include <stdio.h>

struct refusal {
    const char *request;
    const char *code;
    const char *cause;
};

static void assert_refusals(const struct refusal *refusals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *reply = ask("%s", refusals[i].request);
        assert_starts_with(reply, "err ");
        assert_starts_with(reply + strlen("err "), refusals[i].code);
        assert_contains(reply, refusals[i].cause);
    }
}

#define ASSERT_REFUSALS(list) assert_refusals(list, sizeof(list) / sizeof *(list))

TEST(blanks_case_and_line_ends_do_not_matter)
{
    const char *const reply = "ok N heap=1 take=2 to nim 1 4 5";
    assert_string_equal(ask(" \tMOVE  Order=HEAP\tNim 3\t4  5 \r"), reply);
    assert_string_equal(ask("\xef\xbb\xbfmove nim 3 4 5"), reply);
    assert_string_equal(ask("move MISERE Bachet:02 2"), "ok N take=1 to misere bachet:02 1");
}

TEST(blank_lines_and_comments_get_no_reply)
{
    static const char *const lines[] = {"", " \t", "\r", "# ping", "  #", "\xef\xbb\xbf# a title"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        assert_true(core_is_silent(span_of(lines[i])));
        assert_string_equal(ask("%s", lines[i]), "");
    }
    assert_false(core_is_silent(span_of("ping #")));
}

TEST(an_unreadable_request_is_told_what_is_wrong)
{
    static const struct refusal refusals[] = {
        {"classify", "syntax", "needs a position"},
        {"classify misere", "syntax", "needs a position"},
        {"classify nim", "syntax", "no heap"},
        {"classify 3 4", "syntax", "name of a game is missing"},
        {"classify nim 3 +", "syntax", "on each side"},
        {"classify + nim 3", "syntax", "on each side"},
        {"classify nim 3 +1", "syntax", "word of its own"},
        {"classify nim 3 kayles 4", "syntax", "' + '"},
        {"classify nim 3 + misere nim 4", "syntax", "before the first game"},
        {"classify nim 3 to nim 1", "syntax", "'to' is a word too many"},
        {"classify nim:2 3", "syntax", "nothing after a colon"},
        {"classify kayles:2 3", "syntax", "nothing after a colon"},
        {"classify bachet 3", "syntax", "needs a number"},
        {"classify fibonacci 3/", "syntax", "a number on each side of its /"},
        {"move breif=yes nim 3", "syntax", "did you mean brief=?"},
        {"move colour=red nim 3", "syntax", "which takes brief=no|yes order=take|heap"},
        {"classify max=3 nim 3", "syntax", "'max' is no option of 'classify'"},
        {"move brief=maybe nim 3", "syntax", "'maybe'"},
        {"move brief= yes nim 3", "syntax", "has no value"},
        {"move brief=yes brief=no nim 3", "syntax", "twice"},
        {"move nim 3 brief=yes", "syntax", "straight after the verb"},
        {"move misere brief=yes nim 3", "syntax", "straight after the verb"},
        {"losing nim max=3", "syntax", "straight after the verb"},
        {"losing nim 3", "syntax", "'3' is a word too many"},
        {"losing", "syntax", "needs a game"},
        {"count nim", "syntax", "upto="},
        {"period scan=0 kayles", "syntax", "at least 1"},
        {"zeckendorf", "syntax", "needs a number"},
        {"zeckendorf 1 2", "syntax", "too many"},
        {"arrange", "syntax", "number of sweets"},
        {"ping pong", "syntax", "too many"},
        {"stats now", "syntax", "too many"},
        {"check nim 3", "syntax", "needs the move once"},
        {"check take=1 nim 3 to nim 2", "syntax", "needs the move once"},
        {"check nim 3 to", "syntax", "after 'to'"},
        {"check heap=1 nim 3 4", "syntax", "lacks take="},
        {"check take=1 nim 3 4", "syntax", "lacks heap="},
        {"check take=1 nim 3 + nim 4", "syntax", "lacks part="},
        {"check heap=1,2 take=1 wythoff 3 4", "syntax", "a take for each heap"},
        {"check take=1 split=2 kayles 3", "syntax", "two pieces"},
        {"sample digits=2 from=3 nim", "syntax", "not both"},
        {"sample digits=0 nim", "syntax", "at least 1"},
        {"sample heaps=0 nim", "syntax", "at least 1"},
        {"sample near=yes outcome=P nim", "syntax", "outcome=P"},
    };
    ASSERT_REFUSALS(refusals);
}

TEST(other_errors_have_their_codes)
{
    static const struct refusal refusals[] = {
        {"clasify nim 3", "unknown", "did you mean 'classify'?"},
        {"xyzzy", "unknown", "'help' lists them all"},
        {"nim 3 4", "unknown", "'classify'"},
        {"move wytoff 3 4", "unknown", "did you mean 'wythoff'?"},
        {"move fib 3", "unknown", "did you mean 'fibonacci'?"},
        {"help kyles", "unknown", "did you mean 'kayles'?"},
        {"classify wythoff 3", "invalid", "2 piles, not 1"},
        {"classify fibonacci 3 4", "invalid", "1 heap, not 2"},
        {"classify candy 0 4", "invalid", "candy 0 0"},
        {"classify bachet:0 4", "invalid", "at least 1"},
        {"sample heaps=3 candy", "invalid", "must be 2"},
        {"values wythoff", "syntax", "upto="},
        {"period nim", "unsupported", "'nim'"},
        {"period misere kayles", "unsupported", "normal play"},
        {"value wythoff 9000 9001", "limit", "piles of 8000"},
        {"value scan=10^9 candy 10^6 4", "limit", "piles of 131071"},
        {"classify scan=99 officers 100 + kayles 5", "limit", "values of 'officers' are known"},
        {"classify scan=99 grundy 5 + Officers 100 + nim 1", "limit", "values of 'Officers'"},
        {"count upto=10^5001 euclid", "limit", "10^5000"},
        {"classify search=1000 misere grundy 40", "limit", "search=1000"},
        {"classify misere grundy 10^30", "limit", "that a search holds"},
    };
    ASSERT_REFUSALS(refusals);
}

TEST(words_as_people_write_them_are_read)
{
    static const char *const answers[][2] = {
        {"move mis\u00e8re nim 2", "ok N take=1 to misere nim 1"},
        {"move subtract:{1,3,4} 8", "ok N take=1 to subtract:{1,3,4} 7"},
        {"check subtract:1,2,1e9 1e9 to subtract:1-2,1000000000 0", "ok winning"},
        {"moves all=yes brief=yes subtract:F5-2^3-1 9",
         "ok N count=3 more=no ; take=5 ; take=6 ; take=7"},
        {"period octal:\u00b777", "ok preperiod=71 period=12"},
        {"classify MIS\u00c8RE nim 1 1", "ok N"},
        {"check mise\u0300re nim 2 to mis\u00e8re nim 1", "ok winning"},
    };
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++)
        assert_string_equal(ask("%s", answers[i][0]), answers[i][1]);
}

TEST(other_spellings_are_told_the_right_one)
{
    static const struct refusal refusals[] = {
        {"classify nim 1..7", "syntax", "is a range"},
        {"classify nim *3 *5", "syntax", "without stars"},
        {"classify subtract:{1, 3} 5", "syntax", "without spaces"},
        {"classify subtract:1..5 9", "syntax", "1-5"},
        {"classify subtract:{} 9", "syntax", "needs a set"},
        {"classify subtract:2^4-1 9", "invalid", "- joins two ends"},
        {"classify octal:7\u00b7\u00b77 9", "syntax", "not an octal code"},
        {"classify S(1,2) 5", "unknown", "subtract:1,2"},
        {"classify .77 5", "unknown", "octal:0.77"},
        {"period 0.137", "syntax", "octal:0.137"},
        {"period \u00b707", "unknown", "octal:0.07"},
        {"period S(2,4,7)", "unknown", "subtract:2,4,7"},
        {"period {2, 4, 70}", "unknown", "subtract:2,4,70"},
        {"period 2,4,7", "syntax", "subtract:2,4,7"},
        {"period S(2..7)", "unknown", "subtract:A,B,C"},
        {"value *12+*7", "unknown", "'nim 12 7'"},
        {"classify *3+*5", "unknown", "'nim 3 5'"},
        {"classify Treblecross 6", "unknown", "N+2 of octal:0.007"},
        {"classify silver-dollar 2 5", "unknown", "'staircase'"},
        {"classify fibonacci nim 13", "syntax", "write 'fibonacci', without 'nim'"},
        {"classify wythoff game 3 5", "syntax", "write 'wythoff', without 'game'"},
        {"classify nim misere 1 1", "syntax", "before the first game"},
        {"classify chess 3", "unknown", "'chess': 'games' lists them all"},
    };
    ASSERT_REFUSALS(refusals);
    assert_contains(ask("check heap=1 take=1 candy 1 1"),
                    "cannot be split: eat both, by take=1,1,");
    assert_string_equal(ask("check take=1,1 candy 1 1"), "ok winning to candy 0 0");
}

TEST(each_limit_names_its_setting)
{
    static const struct refusal refusals[] = {
        {"classify nim 1 2 + nim 3 4", "limit", "limits.heaps = 3"},
        {"check nim 1 to nim + nim + nim + nim", "limit", "limits.heaps = 3"},
        {"arrange 1 2 3 4", "limit", "limits.heaps = 3"},
        {"sample heaps=4 nim", "limit", "limits.heaps = 3"},
        {"sample digits=10^8 nim", "limit", "limits.digits = 10000000"},
        {"losing max=10^18 fibonacci", "limit", "limits.reply_mib = 1"},
        {"values upto=10^18 nim", "limit", "limits.reply_mib = 1"},
        {"moves all=yes max=10^30 nim 10^18", "limit", "limits.reply_mib = 1"},
        {"moves max=10^18 fibonacci 7^100000", "limit", "limits.reply_mib = 1"},
        {"sample max=10^18 digits=99 nim", "limit", "limits.reply_mib = 1"},
        {"zeckendorf 10^9999", "limit", "limits.reply_mib = 1"},
        {"value nim 2^4000000", "limit", "limits.reply_mib = 1"},
    };
    test_settings.limits.heaps = 3;
    test_settings.limits.reply_mib = 1;
    test_settings.limits.line_mib = 1;
    ASSERT_REFUSALS(refusals);
    assert_string_equal(ask("classify nim 1 2 3"), "ok P");
    assert_string_equal(ask("classify nim %0*d", (int)MIB - 13, 1), "ok N");
    assert_contains(ask("classify nim %0*d", (int)MIB - 12, 1), "limits.line_mib = 1");
    test_settings.limits = default_limits;
}

TEST(numbers_that_are_converted_last_land_in_their_places)
{
    char expected[2000];
    assert_true(snprintf(expected, sizeof expected, "ok 1%0300d 1%0300d ; 1%0300d 1%0300d", 0, 0, 1,
                         1) < (int)sizeof expected);
    assert_string_equal(ask("values from=100^150 max=2 nim"), expected);
}

TEST(help_knows_every_verb_game_and_option)
{
    for (size_t i = 0; i < VERB_COUNT; i++) {
        assert_contains(ask("help"), verbs[i]->summary);
        assert_contains(ask("help %s", verbs[i]->name), verbs[i]->example);
        if (verbs[i]->answer)
            assert_starts_with(ask("%s", verbs[i]->example), "ok");
        for (const struct verb_option *const *option = verbs[i]->options; *option; option++)
            assert_contains(ask("help %s", verbs[i]->name), (*option)->summary);
    }
    for (size_t i = 0; i < game_count; i++) {
        assert_contains(ask("games"), games[i]->usage);
        assert_contains(ask("help %s", games[i]->name), games[i]->move_help);
    }
    assert_contains(ask("help scan="), option_scan.summary);
    assert_contains(ask("help kayles"),
                    "two neighbours from a row, which may split it (octal:0.77)");
    assert_contains(ask("help numbers"), "F300");
}

TEST(describe_gives_the_names_and_shapes_of_games)
{
    assert_contains(ask("describe"), " ; name=bachet parameter=required site=no summary=");
    assert_contains(ask("describe"), " ; name=wythoff parameter=optional site=no summary=");
    assert_contains(ask("describe"), " ; name=kayles parameter=none site=no summary=take one");
    assert_starts_with(ask("describe misere Kayles"),
                       "ok game=octal noun=heap heaps=0 width=1 start=1 independent=yes rising=no "
                       "limit=no move=take names=n ; rule=kayles: take one token");
    assert_starts_with(
        ask("describe wythoff:2"),
        "ok game=wythoff noun=pile heaps=2 width=1 start=2 independent=no rising=yes");
    const char *sum = ask("describe Staircase 2^3 01 + fibonacci F6/2");
    assert_starts_with(sum, "ok position=staircase 8 1 + fibonacci 8/2 ; game=staircase noun=step");
    assert_contains(sum, " ; game=fibonacci noun=heap heaps=1 width=2 start=1");
    assert_starts_with(ask("describe chess"), "err unknown");
    assert_starts_with(ask("describe bachet:0"), "err invalid");
    assert_starts_with(ask("describe wythoff 1"), "err invalid");
    assert_starts_with(ask("describe misere"), "err syntax");
}

TEST(a_site_may_name_its_own_games)
{
    static const struct game_alias names[] = {{"classroom", "subtract:1,3,4", NULL},
                                              {"pins", "kayles", NULL}};
    test_settings.aliases = (struct alias_list){names, 2};
    assert_string_equal(ask("move ClassRoom 8"), "ok N take=1 to classroom 7");
    assert_string_equal(ask("check pins 3 to octal:.77 1 1"), "ok winning");
    assert_contains(ask("games"), "classroom: another name for subtract:1,3,4");
    assert_contains(ask("help pins"), "octal:CODE");
    assert_contains(ask("move clasroom 8"), "did you mean 'classroom'?");
    test_settings.aliases = (struct alias_list){0};
}

TEST(a_site_name_comes_before_any_other_meaning)
{
    static const struct game_alias names[] = {{"describe", "lasker", NULL},
                                              {"euclid", "nim", NULL}};
    test_settings.aliases = (struct alias_list){names, 2};
    assert_string_equal(ask("value euclid 1 2 4"), "ok 7");
    assert_starts_with(ask("help describe"), "ok describe: another name for lasker");
    assert_contains(ask("help describe"), describe_verb.example);
    assert_starts_with(ask("describe describe"), "ok game=lasker");
    assert_contains(ask("describe"), "name=describe parameter=none site=yes summary=lasker");
    test_settings.aliases = (struct alias_list){0};
}

TEST(a_site_name_must_be_new_and_must_mean_a_game)
{
    static const struct game_alias refused[] = {
        {"nim", "kayles", NULL}, {"kayles", "nim", NULL},  {"misere", "nim", NULL},
        {"to", "nim", NULL},     {"f12", "nim", NULL},     {"", "nim", NULL},
        {"2nd", "nim", NULL},    {"a b", "nim", NULL},     {"mine", "nim 3", NULL},
        {"mine", "nmi", NULL},   {"mine", "bachet", NULL}, {"mine", "", NULL},
    };
    struct core *core = core_new(default_limits.memory_mib);
    struct context *context = context_new(core);
    struct text problem = {0};
    assert_int_equal(core_check_alias(context, &default_limits,
                                      &(struct game_alias){"my-game_2", "wythoff:2", NULL},
                                      &problem),
                     ERROR_NONE);
    assert_int_equal(problem.length, 0);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        assert_int_not_equal(core_check_alias(context, &default_limits, &refused[i], &problem),
                             ERROR_NONE);
        assert_true(problem.length > 0);
        text_free(&problem);
    }
    context_free(context);
    core_free(core);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blanks_case_and_line_ends_do_not_matter),
        cmocka_unit_test(blank_lines_and_comments_get_no_reply),
        cmocka_unit_test(an_unreadable_request_is_told_what_is_wrong),
        cmocka_unit_test(other_errors_have_their_codes),
        cmocka_unit_test(words_as_people_write_them_are_read),
        cmocka_unit_test(other_spellings_are_told_the_right_one),
        cmocka_unit_test(each_limit_names_its_setting),
        cmocka_unit_test(numbers_that_are_converted_last_land_in_their_places),
        cmocka_unit_test(help_knows_every_verb_game_and_option),
        cmocka_unit_test(describe_gives_the_names_and_shapes_of_games),
        cmocka_unit_test(a_site_may_name_its_own_games),
        cmocka_unit_test(a_site_name_comes_before_any_other_meaning),
        cmocka_unit_test(a_site_name_must_be_new_and_must_mean_a_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
