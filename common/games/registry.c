/* The table of games, and the reading of a game's name. */
#include "games/registry.h"

#include "base/quote.h"
#include "base/suggest.h"

enum {
    LONGEST_ADVISED = 200, /* bytes of a word whose numbers a hint repeats */
};

/* In the order of `games`. X(nim) stands for `nim_game`. */
/* clang-format off */
#define GAME_LIST(X) \
    X(fibonacci) \
    X(candy) \
    X(wythoff) \
    X(nim) \
    X(bachet) \
    X(subtract) \
    X(octal) \
    X(grundy) \
    X(lasker) \
    X(moore) \
    X(staircase) \
    X(euclid) \
    X(rule)
/* clang-format on */

#define GAME_DECLARE(name) extern const struct game name##_game;
#define GAME_ADDRESS(name) &name##_game,
GAME_LIST(GAME_DECLARE)
const struct game *const games[] = {GAME_LIST(GAME_ADDRESS)};

const size_t game_count = sizeof games / sizeof *games;

static const struct game_alias aliases[] = {
    {"matchsticks", "bachet:2", "take 1 or 2 tokens from one heap"},
    {"kayles", "octal:0.77", "take one token or two neighbours from a row, which may split it"},
    {"dawson-chess", "octal:0.137",
     "take a token with its neighbours from a row, which may split it"},
    {"dawson-kayles", "octal:0.07", "take two neighbours from a row, which may split it"},
    {"officers", "octal:0.6",
     "take one token from a heap, and leave the rest as one heap or two, neither empty"},
};

const struct alias_list builtin_aliases = {aliases, sizeof aliases / sizeof *aliases};

struct spelling {
    struct span name;
    struct span parameter; /* its start is NULL without a colon */
};

static struct spelling spelling_of(struct span word)
{
    struct spelling spelling = {span_of("rule"), word};
    if (span_is_rule(word))
        return spelling;
    if (!span_cut(word, ':', &spelling.name, &spelling.parameter))
        spelling.parameter.start = NULL;
    return spelling;
}

static const struct game *game_named(struct span name)
{
    for (size_t i = 0; i < game_count; i++)
        if (span_is(name, games[i]->name))
            return games[i];
    return NULL;
}

const struct game_alias *alias_find(struct alias_list list, struct span name)
{
    for (size_t i = 0; i < list.count; i++)
        if (span_is(name, list.items[i].name))
            return list.items + i;
    return NULL;
}

const char *alias_meaning(struct work *work, const struct game_alias *alias)
{
    if (!span_is_rule(span_of(alias->meaning)))
        return alias->meaning;
    const struct span form = rules_normal_form(work, span_of(alias->meaning));
    return work_format(work, "%.*s", (int)form.length, form.start);
}

const struct game *game_find(struct span word)
{
    const struct span name = spelling_of(word).name;
    const struct game_alias *alias = alias_find(builtin_aliases, name);
    return game_named(alias ? spelling_of(span_of(alias->meaning)).name : name);
}

static void suggest_aliases(struct suggestion *suggestion, struct alias_list list)
{
    for (size_t i = 0; i < list.count; i++)
        suggestion_consider(suggestion, list.items[i].name);
}

void suggest_games(struct suggestion *suggestion, struct alias_list site)
{
    for (size_t i = 0; i < game_count; i++)
        suggestion_consider(suggestion, games[i]->name);
    suggest_aliases(suggestion, builtin_aliases);
    suggest_aliases(suggestion, site);
}

static bool starts_with_any(struct span word, const char *starts)
{
    for (struct span rest = span_of(starts), start; (start = span_next_word(&rest)).length > 0;)
        if (start.length <= word.length &&
            span_matches(start, (struct span){word.start, start.length}))
            return true;
    return false;
}

/* The word's runs of digits, with `joint` between them; or the example, if those may mislead. */
static const char *numbers_in(struct work *work, struct span word, const char *joint,
                              const char *example)
{
    const char *numbers = "";
    for (size_t digits = 0; word.length > 0 && word.length <= LONGEST_ADVISED;
         word = span_skip(word, digits > 0 ? digits : 1)) {
        digits = span_count_digits(word);
        if (digits > 0)
            numbers = work_format(work, "%s%s%.*s", numbers, *numbers ? joint : "", (int)digits,
                                  word.start);
        else if (*numbers && !is_one_of(word.start[0], ",.)} +*\u00b7"))
            return example;
    }
    return *numbers ? numbers : example;
}

/* What to write for a word that starts as a game does in books or on judges' sites; or NULL. */
static const char *advice_on(struct work *work, struct span word)
{
    if (starts_with_any(word, ". \u00b7"))
        return work_format(work, "an octal code is written as in octal:0.%s",
                           numbers_in(work, word, "", "77"));
    if (starts_with_any(word, "0. 4. 0\u00b7 4\u00b7"))
        return work_format(work, "an octal code is written as in octal:%s",
                           numbers_in(work, word, ".", "0.77"));
    const bool is_bare_list = span_count_digits(word) > 0 && span_holds(word, ',');
    if (is_bare_list || starts_with_any(word, "{ s( s{ subtract( subtract{")) {
        const bool is_whole_list = (is_bare_list || is_one_of(word.start[word.length - 1], ")}")) &&
                                   !span_holds(word, '.');
        return work_format(work, "a subtraction set is written as in subtract:%s",
                           is_whole_list ? numbers_in(work, word, ",", "A,B,C") : "A,B,C");
    }
    if (starts_with_any(word, "*"))
        return work_format(work, "nimbers are heaps of nim, as in 'nim %s'",
                           numbers_in(work, word, " ", "1"));
    if (starts_with_any(word, "treblecross"))
        return "an empty strip of N squares is the heap N+2 of octal:0.007";
    if (starts_with_any(word, "silver-dollar silverdollar"))
        return "coins that slide to the left are 'staircase', whose steps are the gaps to the left "
               "of the coins, from the rightmost coin";
    return NULL;
}

static noreturn void fail_unknown(struct work *work, struct alias_list site, struct span name)
{
    const char *advice = advice_on(work, name);
    if (name.length > 0 && ascii_is_digit(name.start[0]))
        work_fail(work, ERROR_SYNTAX, "the name of a game is missing before %s%s%s",
                  quote(name).string, advice ? ": " : "", advice ? advice : "");
    struct suggestion suggestion = {.word = name};
    suggest_games(&suggestion, site);
    suggestion_consider(&suggestion, "misere");
    work_fail(work, ERROR_UNKNOWN, "no game is called %s: %s", quote(name).string,
              advice ? advice : suggestion_hint(work, &suggestion, "games"));
}

/* A site's name may stand for a built-in one, which stands for a game. */
static struct spelling expand(struct work *work, struct alias_list list, struct spelling spelling)
{
    const struct game_alias *alias = alias_find(list, spelling.name);
    if (!alias || span_is_rule(spelling.parameter))
        return spelling;
    if (spelling.parameter.start)
        work_fail(work, ERROR_SYNTAX, "'%s' stands for %s, and takes nothing after a colon",
                  alias->name, quote(span_of(alias->meaning)).string);
    return spelling_of(span_of(alias->meaning));
}

struct site_blame {
    struct cleanup guard;
    struct work *work;
    struct span name;
};

/* The user wrote only a name, so the refusal must say where the rule with the slip is. */
static void blame_site(struct cleanup *guard)
{
    const struct site_blame *blame = (const struct site_blame *)guard;
    struct work *work = blame->work;
    char slip[sizeof work->message];
    memcpy(slip, work->message, sizeof slip);
    if (work->is_slip)
        snprintf(work->message, sizeof work->message,
                 "games.%.*s in the daemon's configuration must be mended: %.500s",
                 (int)blame->name.length, blame->name.start, slip);
}

static const struct rules *read_site_rule(struct work *work, const struct game *game,
                                          struct span name, struct span rule, enum play play)
{
    struct site_blame *blame = work_allocate(work, 1, sizeof *blame);
    *blame = (struct site_blame){.work = work, .name = name};
    work_guard(work, &blame->guard, blame_site);
    const struct rules *rules = rules_new(work, game, name, rule, play);
    work_unguard(work);
    return rules;
}

const struct rules *game_read(struct work *work, struct alias_list site, struct span word,
                              enum play play)
{
    /* The site's names come first, so that no later release takes one away. */
    struct spelling spelling = expand(work, site, spelling_of(word));
    const struct game *game = span_is_rule(word) ? &rule_game : game_named(spelling.name);
    if (!game) {
        spelling = expand(work, builtin_aliases, spelling);
        game = game_named(spelling.name);
    }
    if (!game)
        fail_unknown(work, site, spelling.name);
    if (site.count > 0 && span_is_rule(spelling.parameter) && alias_find(site, word))
        return read_site_rule(work, game, word, spelling.parameter, play);
    return rules_new(work, game, word, spelling.parameter, play);
}

/* What had a meaning in 0.1.0. This list never grows: a site may already use any other name. */
static bool is_reserved(struct span name)
{
    static const char *const names[] = {
        "bachet",    "candy",    "dawson-chess", "dawson-kayles", "euclid",
        "fibonacci", "grundy",   "kayles",       "lasker",        "matchsticks",
        "misere",    "moore",    "nim",          "octal",         "officers",
        "staircase", "subtract", "to",           "wythoff",
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (span_is(name, names[i]))
            return true;
    return name.start[0] == 'f' && ascii_is_digit(name.start[1]); /* F300 is a number */
}

void alias_check(struct work *work, const struct game_alias *alias)
{
    const struct span name = span_of(alias->name);
    const char *const letters = "abcdefghijklmnopqrstuvwxyz0123456789-_";
    if (name.length == 0 || name.start[0] < 'a' || strspn(alias->name, letters) < name.length)
        work_fail(work, ERROR_SYNTAX,
                  "a name starts with a letter, and has only letters, digits, - and _");
    if (is_reserved(name))
        work_fail(work, ERROR_INVALID, "%s already has a meaning", quote(name).string);
    if (strpbrk(alias->meaning, " \t") && !span_is_rule(span_of(alias->meaning)))
        work_fail(work, ERROR_SYNTAX, "%s is not one game without heaps, such as subtract:1,3,4",
                  quote(span_of(alias->meaning)).string);
    game_read(work, (struct alias_list){0}, span_of(alias->meaning), PLAY_NORMAL);
}
