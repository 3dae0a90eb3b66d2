/* Checks a whole rule or formula: its constants, its state, and what its moves leave. */
#include "language/checker.h"

static const struct field_spelling {
    const char *word;
    const struct type *type;
    const char *example; /* of a result, and of a sum of such */
} field_kinds[] = {
    [FIELD_NUMBER] = {NULL, &number_type, "n-1, or a sum of states, as [a, b]"},
    [FIELD_LIST] = {"list", &number_list_type, "h[1:], or a sum of states, as [h[:i], h[i:]]"},
    [FIELD_MULTISET] = {"multiset", &number_list_type, "h[1:] + [k]"},
    [FIELD_STRING] = {"string", &string_type, "s[1:], or a sum of states, as [s[:i], s[i:]]"},
};

static void open_checker(struct checker *checker, struct work *work, struct span text,
                         const char *subject)
{
    *checker = (struct checker){.script = {&checker->evaluator.arena, text, subject},
                                .evaluator = {.arena = {.work = work}, .subject = subject}};
}

static void declare_field(struct checker *checker, const struct field *field)
{
    declare_variable(checker, field->name, field_kinds[field->kind].type, false);
    checker->outer_names++;
    checker->width++;
}

static enum field_kind check_field_kind(struct checker *checker, const struct phrase *kind)
{
    if (kind->kind == PHRASE_ABSENT)
        return FIELD_NUMBER;
    for (enum field_kind found = FIELD_LIST; found <= FIELD_STRING; found++)
        if (span_is(kind->word, field_kinds[found].word))
            return found;
    CHECK_FAIL(checker, kind,
               "a comma stands between the names of a state, and only list, multiset or string "
               "before one");
}

static void check_field(struct checker *checker, const struct phrase *phrase,
                        struct rule_tree *rule)
{
    const bool has_default = phrase->last->kind != PHRASE_ABSENT;
    if (rule->width == RULE_MOST_WIDTH)
        CHECK_FAIL(checker, phrase, "a state has at most %d numbers: for more, use a list",
                   RULE_MOST_WIDTH);
    if (has_default ? rule->start == 0 : rule->start < rule->width)
        CHECK_FAIL(checker, phrase,
                   "the numbers without a default come first, and there is at least one");
    struct field *field = &rule->fields[rule->width++];
    *field = (struct field){.name = phrase->word, .kind = check_field_kind(checker, phrase->first)};
    if (has_default && field->kind != FIELD_NUMBER)
        CHECK_FAIL(checker, phrase, "only a number can have a default");
    if (has_default)
        field->fallback = check_number(checker, phrase->last);
    rule->start += !has_default;
    declare_field(checker, field);
}

/* What the results of one kind of move are checked against. */
struct result_context {
    const struct type *state;
    const char *example;
    bool has_loop; /* a `for` or a `let` follows the result */
};

/* Under a string state, [c for c in s if ...] is a Python habit for the string of those letters. */
static void refuse_split_into_letters(struct checker *checker, const struct phrase *phrase,
                                      const struct expression *result)
{
    if (phrase->kind == PHRASE_EACH && result->kind == EXPRESSION_COMPREHENSION &&
        letter_code(checker, result->operands[0]))
        CHECK_FAIL(checker, phrase,
                   "this leaves each letter as a game of its own. For the string of those letters, "
                   "write join(c for ...). For the separate games, write split(c for ...)");
}

/* Gives a list of states. Each side of a choice may be one state, or a list of them. */
static const struct expression *check_result(struct checker *checker, const struct phrase *phrase,
                                             const void *argument)
{
    const struct result_context *context = argument;
    const struct type *states = type_list_of(checker, context->state);
    if (phrase->kind == PHRASE_CHOICE) {
        const struct expression *test = check_truth(checker, phrase->first);
        const struct expression *yes = check_result(checker, phrase->first->next, context);
        const struct expression *no = check_result(checker, phrase->last, context);
        return BUILD(checker, EXPRESSION_CHOICE, states, phrase->word, test, yes, no);
    }
    const struct expression *result = check_expression(checker, phrase);
    const bool is_split = phrase->kind == PHRASE_CALL && span_is(phrase->word, "split");
    if (!is_split && type_common(checker, result->type, context->state))
        return BUILD(checker, EXPRESSION_ITEMS, states, phrase->word, result);
    if (!type_common(checker, result->type, states))
        CHECK_FAIL(
            checker, phrase, "this result is %s, but a state is %s: write one state, as %s%s",
            type_name(checker, result->type), type_name(checker, context->state), context->example,
            phrase->kind == PHRASE_EACH ? ". Put no square brackets around the moves" : "");
    refuse_split_into_letters(checker, phrase, result);
    refuse_split_slip(&checker->script, phrase, context->has_loop);
    return result;
}

static struct result_context context_for(struct checker *checker, const struct rule_tree *rule)
{
    const struct type *types[RULE_MOST_WIDTH];
    for (size_t i = 0; i < rule->width; i++)
        types[i] = field_kinds[rule->fields[i].kind].type;
    if (rule->width > 1)
        return (struct result_context){.state = type_new(checker, TYPE_TUPLE, types, rule->width),
                                       .example =
                                           "(a, b), or a sum of states, as [(a, b), (c, d)]"};
    const struct field_spelling *kind = &field_kinds[rule->fields[0].kind];
    return (struct result_context){.state = kind->type, .example = kind->example};
}

static void check_moves(struct checker *checker, const struct phrase *group, struct rule_tree *rule)
{
    struct move_tree *moves = work_allocate(checker_work(checker), group->count, sizeof *moves);
    struct result_context context = context_for(checker, rule);
    for (const struct phrase *each = group->first; each; each = each->next) {
        context.has_loop = false;
        for (const struct phrase *clause = each->first->next; clause; clause = clause->next)
            context.has_loop |= clause->kind != PHRASE_IF;
        moves[rule->move_count++] = check_clauses(checker, each, check_result, &context);
    }
    rule->moves = moves;
}

const struct rule_tree *language_read_rule(struct work *work, struct span text)
{
    struct checker checker;
    open_checker(&checker, work, text, "the rule");
    const struct parsed_rule parsed = parse_rule(&checker.script);
    refuse_rule_slips(&checker.script, &parsed);
    for (const struct phrase *let = parsed.constants->first; let; let = let->next) {
        declare_name(&checker, let->word,
                     build_folded(&checker, check_expression(&checker, let->first)));
        checker.outer_names++;
    }
    struct rule_tree *rule = work_allocate_zeroed(work, 1, sizeof *rule);
    for (const struct phrase *field = parsed.fields->first; field; field = field->next)
        check_field(&checker, field, rule);
    check_moves(&checker, parsed.moves, rule);
    rule->variable_count = checker.most_variables;
    return rule;
}

struct formula language_read_formula(struct work *work, struct span text,
                                     const struct field *fields, size_t width)
{
    struct span name;
    struct span rest;
    span_cut(text, '(', &name, &rest);
    struct checker checker;
    open_checker(&checker, work, text,
                 work_format(work, "%.*s(...)", (int)name.length, name.start));
    const struct phrase *phrase = parse_formula(&checker.script);
    refuse_slips(&checker.script, phrase);
    for (size_t i = 0; i < width; i++)
        declare_field(&checker, &fields[i]);
    const struct expression *root = check_number(&checker, phrase);
    return (struct formula){root, checker.most_variables, checker.script.subject,
                            checker.fields_used};
}
