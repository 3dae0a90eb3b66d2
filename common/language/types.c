/* The types of expressions: how they are made, matched and named. */
#include "language/checker.h"

enum {
    DEEPEST_NAME = 2, /* a message does not spell out the lists within lists */
};

const struct type number_type = {.kind = TYPE_NUMBER};
const struct type string_type = {.kind = TYPE_STRING};
const struct type unknown_type = {.kind = TYPE_UNKNOWN};
const struct type number_list_type = {TYPE_LIST, 1, (const struct type *const[]){&number_type}};

const struct type *type_new(struct checker *checker, enum type_kind kind,
                            const struct type *const *items, size_t count)
{
    struct arena *arena = &checker->evaluator.arena;
    const struct type **copy = arena_allocate(arena, count, sizeof *copy);
    struct type *type = arena_allocate(arena, 1, sizeof *type);
    *type = (struct type){kind, count, memcpy(copy, items, count * sizeof *copy)};
    return type;
}

const struct type *type_list_of(struct checker *checker, const struct type *item)
{
    return item == &number_type ? &number_list_type : type_new(checker, TYPE_LIST, &item, 1);
}

const struct type *type_common(struct checker *checker, const struct type *a, const struct type *b)
{
    if (a == b || a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN)
        return a->kind == TYPE_UNKNOWN ? b : a;
    if (a->kind != b->kind || a->count != b->count)
        return NULL;
    work_charge(checker_work(checker), 20 * a->count);
    const struct type **items = arena_allocate(&checker->evaluator.arena, a->count, sizeof *items);
    for (size_t i = 0; i < a->count; i++)
        if (!(items[i] = type_common(checker, a->items[i], b->items[i])))
            return NULL;
    return type_new(checker, a->kind, items, a->count);
}

const struct type *type_unite(struct checker *checker, const struct type *type,
                              const struct expression *expression)
{
    const struct type *common = type_common(checker, type, expression->type);
    const bool has_string = type->kind == TYPE_STRING || expression->type->kind == TYPE_STRING;
    if (!common)
        CHECK_FAIL(checker, expression, "%s does not go with %s: %s",
                   type_name(checker, expression->type), type_name(checker, type),
                   has_string ? "a letter stands in double quotes, as in \"0\""
                              : "give them one shape");
    return common;
}

const struct type *type_of_items(struct checker *checker, const struct expression *sequence)
{
    const struct type *type = sequence->type;
    if (type->kind == TYPE_NUMBER)
        CHECK_FAIL(checker, sequence,
                   "this is a number, where a list is needed, or a range such as 1..n%s",
                   sequence->kind == EXPRESSION_VARIABLE && sequence->variable < checker->width
                       ? ". A field is a number unless list, multiset or string stands before it"
                       : "");
    const struct type *item = type->kind == TYPE_STRING ? &number_type : &unknown_type;
    for (size_t i = 0; item && i < type->count; i++)
        item = type_common(checker, item, type->items[i]);
    if (!item)
        CHECK_FAIL(checker, sequence,
                   "the items of this tuple differ in shape, so take one by a plain index");
    return item;
}

static const char *name_within(struct checker *checker, const struct type *type, size_t depth)
{
    struct work *work = checker_work(checker);
    const char *article = depth ? "" : "a ";
    const char *plural = depth ? "s" : "";
    if (type->kind == TYPE_LIST && type->items[0]->kind != TYPE_UNKNOWN && depth < DEEPEST_NAME)
        return work_format(work, "%slist%s of %s", article, plural,
                           name_within(checker, type->items[0], depth + 1));
    if (type->kind != TYPE_TUPLE) {
        static const char *const nouns[] = {[TYPE_NUMBER] = "number",
                                            [TYPE_STRING] = "string",
                                            [TYPE_LIST] = "list",
                                            [TYPE_UNKNOWN] = "number"};
        return work_format(work, "%s%s%s", article, nouns[type->kind], plural);
    }
    for (size_t i = 0; depth == 0 && i < type->count; i++)
        if (type->items[i]->kind != TYPE_NUMBER)
            return work_format(work, "a tuple of %zu with %s in place %zu", type->count,
                               type->items[i]->kind == TYPE_STRING ? "a string" : "a list", i + 1);
    return work_format(work, "%stuple%s of %zu", article, plural, type->count);
}

const char *type_name(struct checker *checker, const struct type *type)
{
    return name_within(checker, type, 0);
}
