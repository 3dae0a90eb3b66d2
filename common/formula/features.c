/*
 * The features of a start: the numbers and truths that formulas take from its fields.
 *
 * Most features of a list are built in four stages: a view of the list, a slice of that view, a map
 * of each item, and a fold. For example, `xor(x%3 for x in sorted(h)[::2])` has the view sorted(h),
 * the slice [::2], the map x%3 and the fold xor. A string is seen as the list of the places where
 * one letter stands. No feature can fault, since the lists of a start are never empty.
 *
 * The texts below are templates. `@` stands for the sequence, `$` for the name of an item, `#` and
 * `?` for names of indexes, and `~` for the argument of a fold.
 */
#include "formula/grammar.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum {
    MOST_FEATURE_COST = 19,
    MOST_LETTERS = 4,
    OF_ITEMS = INT32_MAX, /* as a lower bound: that of the items */
};

/* A text with symbols that are yet to be filled in. */
struct form {
    const char *text;
    int cost;
    int32_t least;     /* of the result, or of its items */
    bool may_be_empty; /* a view or a slice may give an empty list; a fold can take one */
};

static const struct form views[] = {
    {"@", 0, OF_ITEMS, false},
    {"sorted(@)", 3, OF_ITEMS, false},
    {"[@[#]-@[#-1] for # in 1..len(@)-1]", 6, UNBOUNDED, true},
    {"[@[#]-([0]+@)[#] for # in 0..len(@)-1]", 6, UNBOUNDED, false},
    {"[@[#]-([0]+@)[#]-1 for # in 0..len(@)-1]", 7, UNBOUNDED, false},
    {"[@[#]-# for # in 0..len(@)-1]", 7, UNBOUNDED, false},
    {"[# for # in 0..len(@)-1 if @[#]%2 == 1]", 7, 0, true},
    {"[#+1 for # in 0..len(@)-1 if @[#]%2 == 1]", 8, 1, true},
    {"[#*@[#] for # in 0..len(@)-1]", 8, 0, false},
    {"[@[#] for # in 0..len(@)-1 if @[#] not in @[:#]]", 7, OF_ITEMS, false},
};

static const struct form slices[] = {
    {"@", 0, OF_ITEMS, false},        {"@[1:]", 4, OF_ITEMS, true},
    {"@[:-1]", 4, OF_ITEMS, true},    {"@[::2]", 4, OF_ITEMS, false},
    {"@[1::2]", 4, OF_ITEMS, true},   {"@[::-2]", 5, OF_ITEMS, false},
    {"@[-2::-2]", 6, OF_ITEMS, true},
};

static const struct form folds[] = {
    {"sum(~)", 3, OF_ITEMS, true},  {"xor(~)", 3, 0, true},         {"min(~)", 3, OF_ITEMS, false},
    {"max(~)", 3, OF_ITEMS, false}, {"gcd(~)", 8, OF_ITEMS, false},
};

/* Tests of an item, and the folds of those. */
static const struct form tests[] = {
    {"$%2 == 0", 1, 0, false},   {"$%2 == 1", 2, 0, false},  {"$ > 1", 3, 0, false},
    {"$%3 == 0", 4, 0, false},   {"$ == @[0]", 6, 0, false}, {"count(@, $)%2 == 0", 3, 0, false},
    {"$ > min(@)", 6, 0, false},
};

static const struct form test_folds[] = {
    {"all(~)", 3, 0, true},
    {"sum(~)", 5, 0, true},
    {"index([~]+[1], 1)", 7, 0, true},
};

static const struct form of_sequences[] = {
    {"len(@)", 3, 1, false},
    {"@[0] == @[-1]", 5, 0, false},
    {"@ == @[::-1]", 7, 0, false},
    {"sum(@[#] != @[#-1] for # in 1..len(@)-1)", 8, 0, false},
    {"sum(@[#] > @[?] for # in 0..len(@)-1 for ? in #+1..len(@)-1)", 9, 0, false},
    {"sum(@[#] < @[?] for # in 0..len(@)-1 for ? in #+1..len(@)-1)", 10, 0, false},
    {"sum(@[#-2] == @[#-1] == @[#] for # in 2..len(@)-1)", 11, 0, false},
    {"sum(@[#] not in @[:#] for # in 0..len(@)-1)", 8, 1, false},
};

static const struct form of_lists[] = {
    {"@[0]", 4, OF_ITEMS, false},
    {"@[-1]", 4, OF_ITEMS, false},
    {"count(@, 1)", 5, 0, false},
    {"count(@, 0)", 5, 0, false},
    {"count(@, 2)", 7, 0, false},
    {"count(@, min(@))", 6, 1, false},
    {"count(@, max(@))", 6, 1, false},
    {"index(@, min(@))", 10, 0, false},
    {"index(@, max(@))", 10, 0, false},
    {"sorted(@)[len(@)//2]", 9, OF_ITEMS, false},
    {"@ == sorted(@)", 7, 0, false},
    {"min(sorted(@)[-2:])", 9, OF_ITEMS, false},
    {"max(sorted(@)[:2])", 9, OF_ITEMS, false},
    {"min($ for $ in 1..len(@)+1 if $ not in @)", 9, 1, false},
};

/* Here `~` is a letter, or two, in quotes. */
static const struct form of_words[] = {
    {"count(@, ~)", 4, 0, false},         {"@[0] == ~", 5, 0, false},
    {"@[-1] == ~", 5, 0, false},          {"index(@+~, ~)", 8, 0, false},
    {"index(@[::-1]+~, ~)", 9, 0, false},
};

/* The form with `inner` in place of the symbol. */
static struct form compose(struct work *work, struct form outer, char symbol, struct form inner)
{
    return (struct form){substitute(work, outer.text, symbol, inner.text), outer.cost + inner.cost,
                         outer.least == OF_ITEMS ? inner.least : outer.least,
                         outer.may_be_empty || inner.may_be_empty};
}

/*
 * A string's letters are filled in last, from `word`, since they may look like the template's
 * symbols.
 */
static void add_form(struct grammar *grammar, struct form form, const char *word)
{
    struct work *work = grammar->work;
    if (form.cost > MOST_FEATURE_COST)
        return;
    const char *text = substitute(work, form.text, '$', grammar->item_name);
    text = substitute(work, text, '#', grammar->index_name);
    text = substitute(work, text, '?', grammar->second_index_name);
    struct feature feature = {.snippet = {text, BINDS_ATOM, form.cost}, .least = form.least};
    const char *equals = strstr(text, " == ");
    if (equals && !memchr(text, '(', (size_t)(equals - text))) {
        feature.snippet.binding = BINDS_TEST;
        feature.negation = work_format(work, "%.*s != %s", (int)(equals - text), text, equals + 4);
    } else if (strncmp(text, "all(", 4) == 0) {
        feature.negation = work_format(work, "not %s", text);
    }
    feature.snippet.text = substitute(work, text, '~', word);
    if (feature.negation)
        feature.negation = substitute(work, feature.negation, '~', word);
    grammar_add_feature(grammar, feature);
}

/* The argument of a fold that maps each item of the list: `MAP for $ in LIST`. */
static struct form mapped(struct work *work, struct form map, struct form list)
{
    map.text = work_format(work, "%s for $ in %s", map.text, list.text);
    map.cost += list.cost;
    map.may_be_empty = list.may_be_empty;
    return map;
}

static void add_folds(struct grammar *grammar, struct form list, const char *word)
{
    for (size_t i = 0; i < COUNT_OF(folds); i++) {
        if (list.cost + folds[i].cost > MOST_FEATURE_COST ||
            (list.may_be_empty && !folds[i].may_be_empty))
            continue;
        struct form fold = compose(grammar->work, folds[i], '~', list);
        if (list.least < 0 || list.may_be_empty)
            fold.least = list.least < 0 ? UNBOUNDED : 0;
        add_form(grammar, fold, word);
    }
}

/* The maps are the unary operations, and division by the start's plain numbers. */
static void add_maps(struct grammar *grammar, struct form list, const char *word)
{
    struct work *work = grammar->work;
    for (size_t i = 0; i < grammar->operation_count; i++) {
        const struct operation *map = &grammar->operations[i];
        if (map->function || list.least < map->needs ||
            list.cost + map->snippet.cost + 5 > MOST_FEATURE_COST)
            continue;
        const struct form item = {substitute(work, map->snippet.text, '@', "$"),
                                  map->snippet.cost + 2,
                                  map->modulus || map->needs >= 0 ? 0 : UNBOUNDED, false};
        add_folds(grammar, mapped(work, item, list), word);
    }
    static const char *const divisions[] = {"$%(@+1)", "$%@", "$//@"};
    for (size_t i = 0; i < grammar->problem->width; i++) {
        const struct field *field = &grammar->problem->fields[i];
        const char *name = work_format(work, "%.*s", (int)field->name.length, field->name.start);
        const size_t count = grammar->problem->from > 0 ? COUNT_OF(divisions) : 1;
        for (size_t j = 0; j < count && field->kind == FIELD_NUMBER; j++) {
            const struct form item = {substitute(work, divisions[j], '@', name), 6, UNBOUNDED,
                                      false};
            add_folds(grammar, mapped(work, item, list), word);
        }
    }
}

static void add_view(struct grammar *grammar, struct form view, const char *word)
{
    for (size_t i = 0; i < COUNT_OF(slices); i++) {
        const struct form list = compose(grammar->work, slices[i], '@', view);
        add_folds(grammar, list, word);
        add_maps(grammar, list, word);
    }
}

static void add_list(struct grammar *grammar, struct form list, bool is_sorted)
{
    struct work *work = grammar->work;
    for (size_t i = 0; i < COUNT_OF(views); i++)
        if (!is_sorted || strcmp(views[i].text, "sorted(@)") != 0)
            add_view(grammar, compose(work, views[i], '@', list), "");
    for (size_t i = 0; i < COUNT_OF(of_lists); i++)
        add_form(grammar, compose(work, of_lists[i], '@', list), "");
    for (size_t i = 0; i < COUNT_OF(slices); i++)
        for (size_t j = 0; j < COUNT_OF(tests); j++) {
            const struct form truths = mapped(work, compose(work, tests[j], '@', list),
                                              compose(work, slices[i], '@', list));
            for (size_t k = 0; k < COUNT_OF(test_folds); k++)
                add_form(grammar, compose(work, test_folds[k], '~', truths), "");
        }
}

static void add_string(struct grammar *grammar, struct form string)
{
    static const struct form places[] = {
        {"[# for # in 0..len(@)-1 if @[#] == ~]", 6, 0, true},
        {"[len(@)-1-# for # in 0..len(@)-1 if @[#] == ~]", 7, 0, true},
    };
    struct work *work = grammar->work;
    const struct span letters = grammar->problem->letters;
    for (size_t i = 0; i < letters.length && i < MOST_LETTERS; i++) {
        const char *word = work_format(work, "\"%c\"", letters.start[i]);
        for (size_t j = 0; j < COUNT_OF(of_words); j++)
            add_form(grammar, compose(work, of_words[j], '@', string), word);
        for (size_t j = 0; j < COUNT_OF(places); j++)
            add_view(grammar, compose(work, places[j], '@', string), word);
        for (size_t j = 0; j < letters.length && j < MOST_LETTERS; j++) {
            struct form pairs = compose(work, of_words[0], '@', string);
            pairs.cost += 3;
            add_form(grammar, pairs,
                     work_format(work, "\"%c%c\"", letters.start[i], letters.start[j]));
        }
    }
}

void grammar_add_fields(struct grammar *grammar)
{
    struct work *work = grammar->work;
    const struct formula_problem *problem = grammar->problem;
    struct form numbers = {"", 3, (int32_t)problem->from, false};
    size_t number_count = 0;
    for (size_t i = 0; i < problem->width; i++) {
        const struct field *field = &problem->fields[i];
        const char *name = work_format(work, "%.*s", (int)field->name.length, field->name.start);
        struct form whole = {name, 0, (int32_t)problem->from, false};
        if (field->kind == FIELD_NUMBER) {
            grammar_add_feature(grammar, (struct feature){.snippet = {name, BINDS_ATOM, 2},
                                                          .least = whole.least,
                                                          .numbers = 1U << i});
            numbers.text = number_count++ ? work_format(work, "%s, %s", numbers.text, name) : name;
            continue;
        }
        if (field->kind == FIELD_STRING)
            add_string(grammar, whole);
        else
            add_list(grammar, whole, field->kind == FIELD_MULTISET);
        for (size_t j = 0; j < COUNT_OF(of_sequences); j++)
            add_form(grammar, compose(work, of_sequences[j], '@', whole), "");
    }
    /* A game often treats three or more numbers alike, so their folds are cheap. */
    if (number_count < 3)
        return;
    const char *sum = substitute(work, substitute(work, numbers.text, ' ', ""), ',', "+");
    grammar_add_feature(grammar, (struct feature){.snippet = {sum, BINDS_SUM, 6}});
    for (size_t i = 0; i < grammar->operation_count; i++) {
        const struct operation *fold = &grammar->operations[i];
        if (!(fold->traits & TRAIT_VARIADIC))
            continue;
        const char *text = work_format(work, "%.4s%s)", fold->snippet.text, numbers.text);
        add_form(grammar, (struct form){text, fold->snippet.cost + 2, 0, false}, "");
    }
}
