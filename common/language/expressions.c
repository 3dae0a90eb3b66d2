/* Checks each kind of expression but a call, and spells out the shorthands that tree.h lists. */
#include "language/checker.h"

const struct expression *check_number(struct checker *checker, const struct phrase *phrase)
{
    return expect_number(checker, check_expression(checker, phrase));
}

const struct expression *check_truth(struct checker *checker, const struct phrase *phrase)
{
    return build_truth(checker, check_expression(checker, phrase));
}

/* A tuple is left out: (a, b) + (1, 0) might be meant as a sum of vectors. */
static bool can_be_joined(const struct expression *expression)
{
    return expression->type->kind == TYPE_LIST || expression->type->kind == TYPE_STRING;
}

static const struct expression *check_operator(struct checker *checker, const struct phrase *phrase)
{
    const enum rule_op op = phrase->op;
    const struct expression *a = check_expression(checker, phrase->first);
    const struct expression *b = check_expression(checker, phrase->last);
    if (op == OP_BOTH || op == OP_EITHER || op == OP_EQUAL) /* the last is `not` */
        return build_operator(checker, phrase->word, op, build_truth(checker, a),
                              build_truth(checker, b));
    if (op == OP_ADD && can_be_joined(a) && can_be_joined(b))
        return BUILD(checker, EXPRESSION_JOIN, type_unite(checker, a->type, b), phrase->word, a, b);
    if (op == OP_MULTIPLY && (can_be_joined(a) || can_be_joined(b))) {
        const struct expression *list = can_be_joined(a) ? a : b;
        return BUILD(checker, EXPRESSION_REPEAT, list->type, phrase->word, list,
                     expect_number(checker, list == a ? b : a));
    }
    return build_operator(checker, phrase->word, op, a, b);
}

/* An item of a tuple that is written out or constant; or NULL. */
static const struct expression *tuple_item(struct checker *checker, const struct expression *tuple,
                                           size_t i)
{
    if (tuple->kind == EXPRESSION_CONSTANT)
        return build_constant(checker, tuple->word, tuple->type->items[i], tuple->value.items[i]);
    return tuple->kind == EXPRESSION_ITEMS ? tuple->operands[i] : NULL;
}

static const struct expression *build_comparison(struct checker *checker, struct span word,
                                                 enum rule_op op, const struct expression *a,
                                                 const struct expression *b)
{
    const struct type *type = type_unite(checker, a->type, b);
    if (type->kind == TYPE_NUMBER || type->kind == TYPE_UNKNOWN)
        return build_operator(checker, word, op, a, b);
    const struct expression *codes[] = {letter_code(checker, a), letter_code(checker, b)};
    if (codes[0] && codes[1])
        return build_operator(checker, word, op, codes[0], codes[1]);
    if (type->kind != TYPE_TUPLE || type->count > RULE_MOST_WIDTH || op < OP_EQUAL ||
        !tuple_item(checker, a, 0) || !tuple_item(checker, b, 0))
        return BUILD_OP(checker, EXPRESSION_COMPARE, op, word, a, b);
    const struct expression *all = NULL;
    for (size_t i = 0; i < type->count; i++) {
        const struct expression *test = build_comparison(
            checker, word, op, tuple_item(checker, a, i), tuple_item(checker, b, i));
        all = all ? build_operator(checker, word, op == OP_EQUAL ? OP_BOTH : OP_EITHER, all, test)
                  : test;
    }
    return all;
}

const struct expression *build_search(struct checker *checker, enum expression_kind kind,
                                      struct span word, const struct expression *sequence,
                                      const struct expression *wanted)
{
    const bool is_string = sequence->type->kind == TYPE_STRING;
    type_unite(checker, is_string ? &string_type : type_of_items(checker, sequence), wanted);
    const struct expression *code = is_string ? letter_code(checker, wanted) : NULL;
    return BUILD(checker, kind, &number_type, word, sequence, code ? code : wanted);
}

/* `left op right`, for one link of a chain. Leaves the right operand in `*left`. */
static const struct expression *check_link(struct checker *checker, const struct phrase *link,
                                           const struct expression **left)
{
    const struct span word = link->word;
    const struct expression *item = *left;
    const struct phrase *right = link->first;
    *left = check_expression(checker, right->kind == PHRASE_RANGE ? right->first->next : right);
    if (link->kind == PHRASE_LINK)
        return build_comparison(checker, word, link->op, item, *left);
    const struct expression *test = NULL;
    if (right->kind == PHRASE_RANGE) {
        const struct expression *low = check_expression(checker, right->first);
        test = build_comparison(checker, word, OP_AT_MOST, low, item);
        test = build_operator(checker, word, OP_BOTH, test,
                              build_comparison(checker, word, OP_AT_MOST, item, *left));
    } else {
        test = build_search(checker, EXPRESSION_CONTAINS, word, *left, item);
    }
    if (link->op == OP_EQUAL)
        return test;
    return build_operator(checker, word, OP_EQUAL, test, build_number(checker, word, 0));
}

static const struct expression *check_chain(struct checker *checker, const struct phrase *chain)
{
    const struct expression *left = check_expression(checker, chain->first);
    const struct expression *all = NULL;
    for (const struct phrase *link = chain->first->next; link; link = link->next) {
        const struct expression *test = check_link(checker, link, &left);
        all = all ? build_operator(checker, link->word, OP_BOTH, all, test) : test;
    }
    return all;
}

static const struct expression *check_choice(struct checker *checker, const struct phrase *choice)
{
    const struct expression *test = check_truth(checker, choice->first);
    const struct expression *yes = check_expression(checker, choice->first->next);
    const struct expression *no = check_expression(checker, choice->last);
    return BUILD(checker, EXPRESSION_CHOICE, type_unite(checker, yes->type, no), choice->word, test,
                 yes, no);
}

const struct expression *check_items(struct checker *checker, const struct phrase *phrase)
{
    struct arena *arena = &checker->evaluator.arena;
    const bool is_tuple = phrase->kind == PHRASE_TUPLE;
    const struct expression **items = arena_allocate(arena, phrase->count, sizeof *items);
    const struct type **types = arena_allocate(arena, phrase->count, sizeof *types);
    const struct type *common = &unknown_type;
    size_t count = 0;
    for (const struct phrase *item = phrase->first; item; item = item->next, count++) {
        items[count] = check_expression(checker, item);
        types[count] = items[count]->type;
        common = is_tuple ? common : type_unite(checker, common, items[count]);
    }
    const struct type *type =
        is_tuple ? type_new(checker, TYPE_TUPLE, types, count) : type_list_of(checker, common);
    return BUILD_NODE(checker, EXPRESSION_ITEMS, .type = type, .word = phrase->word,
                      .operands = items, .count = count);
}

const struct expression *check_index(struct checker *checker, const struct expression *sequence,
                                     const struct phrase *index)
{
    const struct expression *place = check_number(checker, index);
    if (!phrase_is_plain_number(index) || place->value.word >= 0)
        return place;
    const struct expression *length =
        sequence->type->kind == TYPE_TUPLE
            ? build_number(checker, index->word, (int64_t)sequence->type->count)
            : BUILD(checker, EXPRESSION_LENGTH, &number_type, index->word, sequence);
    return build_operator(checker, index->word, OP_SUBTRACT, length,
                          check_number(checker, index->last));
}

static const struct expression *check_item(struct checker *checker, const struct phrase *phrase)
{
    const struct expression *list = check_expression(checker, phrase->first);
    const struct expression *index = check_index(checker, list, phrase->last);
    const bool is_known_item = list->type->kind == TYPE_TUPLE &&
                               index->kind == EXPRESSION_CONSTANT && !index->value.big &&
                               (uint64_t)index->value.word < list->type->count;
    const struct type *type =
        is_known_item ? list->type->items[index->value.word] : type_of_items(checker, list);
    const struct expression *item =
        BUILD(checker, EXPRESSION_INDEX, type, phrase->word, list, index);
    return list->type->kind == TYPE_STRING ? build_letter(checker, item) : item;
}

static const struct expression *check_bound(struct checker *checker, const struct phrase *bound)
{
    const bool is_absent = bound->kind == PHRASE_ABSENT;
    const struct expression *number = is_absent ? build_number(checker, bound->word, SLICE_NO_BOUND)
                                                : check_number(checker, bound);
    if (!is_absent && (!phrase_is_plain_number(bound) || number->value.word >= 0))
        return number;
    struct expression from_end = *number;
    from_end.is_from_end = true;
    if (!is_absent && (number->value.big || number->value.word == SLICE_NO_BOUND))
        from_end.value = value_of_word(-INT64_MAX);
    return build(checker, from_end);
}

static const struct expression *check_slice(struct checker *checker, const struct phrase *slice)
{
    const struct expression *list = check_expression(checker, slice->first);
    const struct type *item = type_of_items(checker, list);
    const struct expression *from = check_bound(checker, slice->first->next);
    const struct expression *to = check_bound(checker, slice->first->next->next);
    const struct expression *step = slice->last->kind == PHRASE_ABSENT
                                        ? build_number(checker, slice->word, 1)
                                        : check_number(checker, slice->last);
    return BUILD(checker, EXPRESSION_SLICE,
                 list->type->kind == TYPE_STRING ? list->type : type_list_of(checker, item),
                 slice->word, list, from, to, step);
}

static const struct expression *check_head(struct checker *checker, const struct phrase *head,
                                           const void *context UNUSED)
{
    return check_expression(checker, head);
}

static const struct expression *check_comprehension(struct checker *checker,
                                                    const struct phrase *each)
{
    const struct move_tree body = check_clauses(checker, each, check_head, NULL);
    return BUILD_NODE(checker, EXPRESSION_COMPREHENSION,
                      .type = type_list_of(checker, body.result->type), .word = each->word,
                      .clauses = body.clauses, OPERANDS(body.result));
}

const struct expression *check_expression(struct checker *checker, const struct phrase *phrase)
{
    switch (phrase->kind) {
    case PHRASE_NUMBER:
        return build_constant(checker, phrase->word, &number_type, phrase->value);
    case PHRASE_STRING:
        return build_constant(checker, phrase->word, &string_type, phrase->value);
    case PHRASE_NAME:
        return check_name(checker, phrase);
    case PHRASE_PREFIX:
    case PHRASE_OPERATOR:
        return check_operator(checker, phrase);
    case PHRASE_CHAIN:
        return check_chain(checker, phrase);
    case PHRASE_CHOICE:
        return check_choice(checker, phrase);
    case PHRASE_CALL:
        return check_call(checker, phrase);
    case PHRASE_INDEX:
        return check_item(checker, phrase);
    case PHRASE_SLICE:
        return check_slice(checker, phrase);
    case PHRASE_EACH:
        return check_comprehension(checker, phrase);
    default:
        return check_items(checker, phrase);
    }
}
