/* Names, and the clauses that bring them into scope. */
#include <sys/param.h>

#include "base/quote.h"
#include "base/suggest.h"
#include "language/checker.h"

enum {
    MOST_NAMES = 10000,
};

/* The innermost entry for the word, or NULL. */
static const struct scope_entry *find_entry(const struct checker *checker, struct span word)
{
    work_charge(checker_work(checker), checker->name_count * (2 + word.length));
    for (size_t i = checker->name_count; i-- > 0;)
        if (span_matches(checker->names[i].word, word))
            return &checker->names[i];
    return NULL;
}

const struct expression *find_name(const struct checker *checker, struct span word)
{
    const struct scope_entry *entry = find_entry(checker, word);
    return entry ? entry->meaning : NULL;
}

void declare_name(struct checker *checker, struct span word, const struct expression *meaning)
{
    const struct scope_entry *hidden = find_entry(checker, word);
    if (hidden && hidden < checker->names + checker->outer_names)
        script_fail(&checker->script, ERROR_SYNTAX, word,
                    "the state or a constant has this name already, as letter case is ignored: "
                    "choose another");
    if (hidden && memcmp(hidden->word.start, word.start, word.length) != 0)
        slip_fail(&checker->script, word,
                  "letter case is ignored, so this would hide %s. For two numbers, rename one, "
                  "as in k and k2. To hide the first, spell both alike",
                  quote(hidden->word).string);
    if (checker->name_count == MOST_NAMES)
        script_fail(&checker->script, ERROR_LIMIT, word,
                    "more than %d names are in use: put the values in a list", MOST_NAMES);
    checker->names = work_grow(checker_work(checker), checker->names, &checker->name_capacity,
                               checker->name_count + 1, sizeof *checker->names);
    checker->names[checker->name_count++] = (struct scope_entry){word, meaning};
}

void declare_variable(struct checker *checker, struct span word, const struct type *type,
                      bool is_letter)
{
    const struct expression *variable = BUILD_NODE(checker, EXPRESSION_VARIABLE, .type = type,
                                                   .word = word, .variable = checker->variables++);
    checker->most_variables = MAX(checker->most_variables, checker->variables);
    declare_name(checker, word, is_letter ? build_letter(checker, variable) : variable);
}

static noreturn void fail_unknown_name(struct checker *checker, const struct phrase *name)
{
    struct work *work = checker_work(checker);
    if (advice_for_word(name->word))
        CHECK_FAIL(checker, name, "nothing has this name: %s", advice_for_word(name->word));
    if (checker->width == 0)
        CHECK_FAIL(checker, name,
                   "a constant can use only the constants before it, and not the state: name a "
                   "number of the state with let, and test one with if");
    struct suggestion suggestion = {.word = name->word};
    const char *known = "";
    for (size_t i = 0; i < checker->name_count; i++) {
        const struct span word = checker->names[i].word;
        const char *text = work_format(work, "%.*s", (int)word.length, word.start);
        suggestion_consider(&suggestion, text);
        if (i < RULE_MOST_WIDTH)
            known = work_format(work, "%s%s %.20s", known, i ? "," : "", text);
    }
    if (name->word.length > 1 && suggestion.name && suggestion_is_close(&suggestion))
        CHECK_FAIL(checker, name, "nothing has this name: did you mean %s?",
                   quote(span_of(suggestion.name)).string);
    CHECK_FAIL(checker, name,
               "nothing has this name here: give it by for, let or where. The names here are%s%s",
               known, checker->name_count > RULE_MOST_WIDTH ? " and more" : "");
}

const struct expression *check_name(struct checker *checker, const struct phrase *name)
{
    const struct expression *meaning = find_name(checker, name->word);
    if (!meaning)
        fail_unknown_name(checker, name);
    if (meaning->lowest_variable < checker->width)
        checker->fields_used |= 1U << meaning->lowest_variable;
    struct expression use = *meaning;
    use.word = name->word;
    return build(checker, use);
}

static void check_range(struct checker *checker, const struct phrase *loop, struct clause *clause)
{
    const struct phrase *range = loop->last;
    const struct phrase *to = range->first->next;
    if (clause->count > 1)
        CHECK_FAIL(checker, loop, "there are %zu names, but each item of a range is one number",
                   clause->count);
    clause->kind = CLAUSE_RANGE;
    clause->from = check_number(checker, range->first);
    clause->to = to->kind == PHRASE_ABSENT ? NULL : check_number(checker, to);
    clause->step = to->next->kind == PHRASE_ABSENT ? build_number(checker, range->word, 1)
                                                   : check_number(checker, to->next);
    declare_variable(checker, loop->first->word, &number_type, false);
    if (range->last->kind != PHRASE_ABSENT)
        clause->condition = check_truth(checker, range->last);
}

/* for a, b in pairs: the items are tuples or lists, or else the list is flat. */
static void check_unpacking(struct checker *checker, const struct phrase *loop,
                            struct clause *clause)
{
    const struct expression *source = clause->value;
    const struct type *item = type_of_items(checker, source);
    if (source->type->kind == TYPE_STRING ||
        (item->kind == TYPE_TUPLE && item->count != clause->count))
        CHECK_FAIL(checker, loop, "there are %zu names, but each item is %s", clause->count,
                   source->type->kind == TYPE_STRING ? "a letter" : type_name(checker, item));
    if (item->kind != TYPE_TUPLE && item->kind != TYPE_LIST) {
        item = type_list_of(checker, item);
        clause->value = BUILD(checker, EXPRESSION_GROUPS, type_list_of(checker, item), source->word,
                              source, build_number(checker, loop->word, (int64_t)clause->count));
    }
    const struct phrase *name = loop->first;
    for (size_t i = 0; i < clause->count; i++, name = name->next)
        declare_variable(checker, name->word, item->items[item->kind == TYPE_TUPLE ? i : 0], false);
}

static void check_for(struct checker *checker, const struct phrase *loop, struct clause *clause)
{
    clause->count = loop->count - 1;
    if (loop->last->kind == PHRASE_RANGE) {
        check_range(checker, loop, clause);
        return;
    }
    clause->kind = CLAUSE_EACH;
    clause->value = check_expression(checker, loop->last);
    if (clause->count > 1)
        check_unpacking(checker, loop, clause);
    else
        declare_variable(checker, loop->first->word, type_of_items(checker, clause->value),
                         clause->value->type->kind == TYPE_STRING);
}

static void check_let(struct checker *checker, const struct phrase *let, struct clause *clause)
{
    const struct expression *value = check_expression(checker, let->first);
    const struct expression *code = letter_code(checker, value);
    clause->kind = CLAUSE_LET;
    clause->count = 1;
    clause->value = code ? code : value;
    declare_variable(checker, let->word, clause->value->type, code != NULL);
}

struct move_tree check_clauses(struct checker *checker, const struct phrase *each,
                               head_checker *check_head, const void *context)
{
    const size_t names = checker->name_count;
    const size_t variables = checker->variables;
    struct move_tree move = {0};
    const struct clause **link = &move.clauses;
    for (const struct phrase *phrase = each->first->next; phrase; phrase = phrase->next) {
        struct clause *clause = arena_allocate(&checker->evaluator.arena, 1, sizeof *clause);
        *clause = (struct clause){.kind = CLAUSE_IF, .variable = checker->variables};
        if (phrase->kind == PHRASE_FOR)
            check_for(checker, phrase, clause);
        else if (phrase->kind == PHRASE_LET)
            check_let(checker, phrase, clause);
        else
            clause->condition = check_truth(checker, phrase->first);
        *link = clause;
        link = &clause->next;
    }
    move.result = check_head(checker, each->first, context);
    checker->name_count = names;
    checker->variables = variables;
    return move;
}
