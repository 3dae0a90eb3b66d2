/*
 * Turns a checked tree into the nodes of a program. This is a code generator: it refuses nothing.
 *
 * It writes each node in the form that the machine runs fastest. `if a and b` becomes two filters,
 * and any(...) a search that stops at the first turn to pass its filters. A result whose states are
 * written out becomes one expression for each word, so that no list is made for it.
 */
#include "rule/draft.h"

#include "model/game.h"

#define NOT_WRITTEN SIZE_MAX

static struct rule_node *add_operator(struct draft *draft, enum rule_op op, struct rule_node *a,
                                      struct rule_node *b)
{
    return rule_draft_add(draft,
                          (struct rule_node){.kind = NODE_OPERATOR, .op = op, .a = a, .b = b});
}

static struct rule_node *add_number(struct draft *draft, int64_t number)
{
    return rule_draft_constant(draft, value_of_word(number));
}

static struct rule_node *add_variable(struct draft *draft, size_t slot)
{
    return rule_draft_add(draft, (struct rule_node){.kind = NODE_VARIABLE, .variable = slot});
}

static struct rule_node *compile_type(struct draft *draft, const struct type *type)
{
    struct rule_node node = {.kind = NODE_TYPE};
    struct rule_node **link = &node.a;
    if (type->kind == TYPE_STRING)
        node.a = compile_type(draft, &number_type);
    for (size_t i = 0; type->kind != TYPE_STRING && i < type->count; i++, link = &(*link)->next)
        *link = compile_type(draft, type->items[i]);
    return rule_draft_add(draft, node);
}

/* The length of a sequence whose items can each be evaluated alone, or else NOT_WRITTEN. */
static size_t written_length(const struct expression *sequence)
{
    if (sequence->kind == EXPRESSION_CONSTANT)
        return value_length(sequence->value);
    if (sequence->kind != EXPRESSION_CHOICE)
        return sequence->kind == EXPRESSION_ITEMS ? sequence->count : NOT_WRITTEN;
    const size_t length = written_length(sequence->operands[1]);
    return length > 0 && length == written_length(sequence->operands[2]) ? length : NOT_WRITTEN;
}

/* An item of such a sequence. That of `c ? (a, b) : (x, y)` is `c ? a : x`. */
static const struct expression *written_item(const struct draft *draft,
                                             const struct expression *sequence, size_t index)
{
    if (sequence->kind == EXPRESSION_ITEMS)
        return sequence->operands[index];
    struct expression *item = work_allocate(draft->work, 1, sizeof *item);
    *item = (struct expression){.kind = sequence->kind};
    if (sequence->kind == EXPRESSION_CONSTANT) {
        item->value = sequence->value.items[index];
        return item;
    }
    const struct expression **operands = work_allocate(draft->work, 3, sizeof *operands);
    operands[0] = sequence->operands[0];
    operands[1] = written_item(draft, sequence->operands[1], index);
    operands[2] = written_item(draft, sequence->operands[2], index);
    item->operands = operands;
    item->count = 3;
    return item;
}

static struct rule_node *compile(struct draft *draft, const struct expression *expression);

/* Appends a clause, whose expressions belong to the loops so far. Returns its link to the next. */
static struct rule_node **append(struct draft *draft, struct rule_node **link,
                                 struct rule_node clause)
{
    struct rule_node *const operands[] = {clause.a, clause.b, clause.c};
    for (size_t i = 0; i < sizeof operands / sizeof *operands; i++)
        for (struct rule_node *operand = operands[i]; operand; operand = operand->next)
            rule_draft_hoist(draft, operand, draft->loops);
    clause.variable = draft->scope;
    if (clause.kind == NODE_IF)
        clause.number = (int64_t)draft->cache_count++;
    *link = rule_draft_add(draft, clause);
    return &(*link)->next;
}

/* The same for a `for` or a `let`, whose variables then come into scope. */
static struct rule_node **append_binding(struct draft *draft, struct rule_node **link,
                                         struct rule_node clause)
{
    link = append(draft, link, clause);
    if (clause.kind != NODE_LET && is_tracked(draft))
        draft->loops |= 1ULL << draft->scope;
    draft->scope += (size_t)clause.number;
    return link;
}

static bool is_zero(const struct rule_node *node)
{
    return node->kind == NODE_CONSTANT && node->number == 0;
}

/* Appends the filters that pass where a test has the given truth. */
static struct rule_node **append_filters(struct draft *draft, struct rule_node **link,
                                         struct rule_node *test, bool truth)
{
    if (test->kind == NODE_OPERATOR && test->op == (truth ? OP_BOTH : OP_EITHER))
        return append_filters(draft, append_filters(draft, link, test->a, truth), test->b, truth);
    if (test->kind == NODE_OPERATOR && (test->op == OP_EQUAL || test->op == OP_UNEQUAL) &&
        (is_zero(test->a) || is_zero(test->b)))
        return append_filters(draft, link, is_zero(test->a) ? test->b : test->a,
                              truth == (test->op == OP_UNEQUAL));
    return append(
        draft, link,
        (struct rule_node){.kind = NODE_IF, .op = truth ? OP_UNEQUAL : OP_EQUAL, .a = test});
}

static struct rule_node **append_clause(struct draft *draft, struct rule_node **link,
                                        const struct clause *clause)
{
    if (clause->kind == CLAUSE_IF)
        return append_filters(draft, link, compile(draft, clause->condition), true);
    struct rule_node node = {.kind = NODE_RANGE, .number = (int64_t)clause->count};
    if (clause->kind == CLAUSE_RANGE) {
        node.a = compile(draft, clause->from);
        node.b = clause->to ? compile(draft, clause->to) : NULL;
        node.c = compile(draft, clause->step);
    } else {
        node.kind = clause->kind == CLAUSE_EACH ? NODE_EACH : NODE_LET;
        node.a = compile(draft, clause->value);
    }
    struct rule_node **next = append_binding(draft, link, node);
    if (clause->kind == CLAUSE_RANGE && clause->condition) {
        struct rule_node *loop = *link;
        loop->d = compile(draft, clause->condition);
        rule_draft_hoist(draft, loop->d, draft->loops);
        loop->uses |= loop->d->uses;
    }
    return next;
}

static struct rule_node **append_unrolled(struct draft *draft, struct rule_node **link)
{
    const struct unrolled_loop *loop = draft->unrolled;
    return append_binding(
        draft, link,
        (struct rule_node){.kind = NODE_RANGE,
                           .number = 1,
                           .is_unrolled = true,
                           .a = add_number(draft, loop->first_row),
                           .b = add_number(draft, loop->first_row + (int64_t)loop->rows - 1),
                           .c = add_number(draft, 1)});
}

static struct rule_node **append_clauses(struct draft *draft, struct rule_node **link,
                                         const struct clause *clause,
                                         const struct expression *result)
{
    while (clause) {
        draft->scope = rule_slot_of(draft, clause->variable);
        if (rule_unroll(draft, &clause, result->size)) {
            link = append_unrolled(draft, link);
        } else {
            link = append_clause(draft, link, clause);
            clause = clause->next;
        }
    }
    return link;
}

/* The clauses of a comprehension: to make its list, or to look for an item of the given truth. */
static struct rule_node *compile_comprehension(struct draft *draft, const struct expression *list,
                                               const bool *truth)
{
    const uint64_t loops = draft->loops;
    const size_t scope = draft->scope;
    const struct unrolled_loop *unrolled = draft->unrolled;
    struct rule_node *first = NULL;
    struct rule_node **link = append_clauses(draft, &first, list->clauses, list->operands[0]);
    struct rule_node *item = compile(draft, list->operands[0]);
    const bool is_number = list->operands[0]->type->kind == TYPE_NUMBER;
    if (truth)
        append(draft, append_filters(draft, link, item, *truth),
               (struct rule_node){.kind = NODE_FOUND});
    else
        append(draft, link,
               (struct rule_node){.kind = NODE_YIELD,
                                  .a = item,
                                  .number = (int64_t)(is_number ? draft->scope : scope)});
    first->is_map = first->kind <= NODE_EACH && first->number == 1 && !first->d &&
                    first->next->kind == NODE_YIELD && !first->next->makes_lists;
    draft->loops = loops;
    draft->scope = scope;
    draft->unrolled = unrolled;
    return first;
}

/* all(x for ...) is that no x is false. */
static struct rule_node *compile_exists(struct draft *draft, const struct expression *call)
{
    const bool is_any = call->kind == EXPRESSION_ANY;
    struct rule_node *clauses = compile_comprehension(draft, call->operands[0], &is_any);
    struct rule_node *exists = rule_draft_add(
        draft, (struct rule_node){.kind = NODE_EXISTS, .op = OP_EITHER, .a = clauses});
    return is_any ? exists : add_operator(draft, OP_EQUAL, exists, add_number(draft, 0));
}

static struct rule_node *compile_call(struct draft *draft, const struct expression *call,
                                      enum rule_node_kind kind);

/* `sum(digits(n))` becomes `sum(d for d in digits(n))`, which can be run in lockstep. */
static struct rule_node *compile_fold(struct draft *draft, const struct expression *call)
{
    const struct expression *list = call->operands[0];
    struct rule_node node = {.kind = NODE_FOLD, .op = call->op};
    if (list->kind == EXPRESSION_COMPREHENSION) {
        node.a = compile_comprehension(draft, list, NULL);
    } else if (list->kind == EXPRESSION_DIGITS) {
        struct rule_node *digit = add_variable(draft, draft->scope);
        const struct rule_node loop = {.kind = NODE_EACH, .a = compile(draft, list), .number = 1};
        const struct rule_node yield = {.kind = NODE_YIELD, .a = digit, .number = INT32_MAX};
        append(draft, append(draft, &node.a, loop), yield);
        node.a->is_map = true;
    } else {
        return compile_call(draft, call, NODE_LIST);
    }
    return rule_draft_add(draft, node);
}

/* `d` is the type of what it looks for, and `number` says that this is a substring. */
static struct rule_node *compile_search(struct draft *draft, const struct expression *call)
{
    const struct expression *item = call->operands[1];
    struct rule_node node = {.kind = NODE_LIST, .function = call->kind};
    node.number = call->operands[0]->type->kind == TYPE_STRING && item->type->kind == TYPE_STRING;
    node.a = compile(draft, call->operands[0]);
    node.b = compile(draft, item);
    node.d = compile_type(draft, item->type);
    if (call->kind != EXPRESSION_CONTAINS || node.d->a || node.a->kind != NODE_CONSTANT ||
        rule_list_length(node.a->number) == 0)
        return rule_draft_add(draft, node);
    node.a = rule_draft_sorted(draft, call->operands[0]->value);
    return rule_draft_add(draft, (struct rule_node){.kind = NODE_MEMBER, .a = node.a, .b = node.b});
}

/* A node with the expression's operands. Those of EXPRESSION_ITEMS are linked from `a`. */
static struct rule_node *compile_call(struct draft *draft, const struct expression *call,
                                      enum rule_node_kind kind)
{
    struct rule_node node = {.kind = kind, .op = call->op, .function = call->kind};
    struct rule_node **const operands[] = {&node.a, &node.b, &node.c, &node.d};
    struct rule_node **link = &node.a;
    for (size_t i = 0; i < call->count; i++, link = &(*link)->next) {
        if (call->kind != EXPRESSION_ITEMS)
            link = operands[i];
        *link = compile(draft, call->operands[i]);
        (*link)->is_from_end = call->operands[i]->is_from_end;
    }
    if (call->kind == EXPRESSION_COMPARE || call->kind == EXPRESSION_SORTED)
        node.d = compile_type(draft, call->operands[0]->type);
    return rule_draft_add(draft, node);
}

static struct rule_node *compile(struct draft *draft, const struct expression *expression)
{
    struct rule_node *cell = rule_look_up_unrolled(draft, expression);
    if (cell)
        return cell;
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
        return rule_draft_constant(draft, expression->value);
    case EXPRESSION_VARIABLE:
        return add_variable(draft, rule_slot_of(draft, expression->variable));
    case EXPRESSION_OPERATOR:
        return compile_call(draft, expression, NODE_OPERATOR);
    case EXPRESSION_CHOICE:
        return compile_call(draft, expression, NODE_CHOICE);
    case EXPRESSION_IS_PRIME:
        return compile_call(draft, expression, NODE_IS_PRIME);
    case EXPRESSION_LENGTH:
        return compile_call(draft, expression, NODE_LENGTH);
    case EXPRESSION_INDEX:
        return compile_call(draft, expression, NODE_INDEX);
    case EXPRESSION_COMPREHENSION:
        return rule_draft_add(
            draft, (struct rule_node){.kind = NODE_LIST,
                                      .function = EXPRESSION_COMPREHENSION,
                                      .a = compile_comprehension(draft, expression, NULL)});
    case EXPRESSION_ADJACENCY: /* of a list that is no constant, which hardly occurs */
        return rule_draft_add(draft, (struct rule_node){.kind = NODE_OVERFLOW});
    case EXPRESSION_FOLD:
        return compile_fold(draft, expression);
    case EXPRESSION_CONTAINS:
    case EXPRESSION_COUNT:
    case EXPRESSION_FIND:
        return compile_search(draft, expression);
    case EXPRESSION_ANY:
    case EXPRESSION_ALL:
        if (expression->operands[0]->kind == EXPRESSION_COMPREHENSION)
            return compile_exists(draft, expression);
        return compile_call(draft, expression, NODE_LIST);
    default:
        return compile_call(draft, expression, NODE_LIST);
    }
}

/* Whether each word of each state in a list can be evaluated alone. */
static bool is_written_out(const struct draft *draft, const struct expression *states)
{
    const size_t width = draft->tree->width;
    const size_t count = written_length(states);
    if (count > RULE_MOST_COLUMNS || count * width > RULE_MOST_COLUMNS)
        return false;
    for (size_t i = 0; width > 1 && i < count; i++)
        if (written_length(written_item(draft, states, i)) != width)
            return false;
    return true;
}

static struct rule_node compile_result(struct draft *draft, const struct expression *states)
{
    const size_t width = draft->tree->width;
    struct rule_node node = {.kind = NODE_LEAVE};
    if (states->kind == EXPRESSION_REPEAT) { /* the copies need not be made */
        node.b = compile(draft, states->operands[1]);
        states = states->operands[0];
    }
    if (!is_written_out(draft, states)) {
        node.a = compile(draft, states);
        return node;
    }
    node.kind = NODE_PIECES;
    node.number = (int64_t)written_length(states);
    struct rule_node **link = &node.a;
    for (size_t i = 0; i < (size_t)node.number * width; i++, link = &(*link)->next) {
        const struct expression *state = written_item(draft, states, i / width);
        const enum field_kind kind = draft->tree->fields[i % width].kind;
        *link = compile(draft, width > 1 ? written_item(draft, state, i % width) : state);
        if (kind != FIELD_NUMBER)
            *link = rule_draft_add(
                draft, (struct rule_node){.kind = NODE_WORD, .a = *link, .number = kind});
    }
    return node;
}

static bool may_be_several(const struct expression *states)
{
    if (states->kind == EXPRESSION_CHOICE)
        return may_be_several(states->operands[1]) || may_be_several(states->operands[2]);
    return written_length(states) > 1;
}

static struct rule_node *compile_move(struct draft *draft, const struct move_tree *move)
{
    struct rule_node *first = NULL;
    draft->loops = 0;
    draft->scope = draft->tree->width;
    draft->unrolled = NULL;
    struct rule_node **link = append_clauses(draft, &first, move->clauses, move->result);
    append(draft, link, compile_result(draft, move->result));
    return rule_draft_add(draft, (struct rule_node){.kind = NODE_EXISTS, .a = first});
}

struct rule_program rule_compile(struct work *work, struct table *table, struct span text)
{
    const struct rule_tree *tree = language_read_rule(work, text);
    struct draft draft = {.work = work, .tree = tree};
    struct rule_program program = {.width = tree->width,
                                   .start = tree->start,
                                   .names = "",
                                   .text = text,
                                   .variable_count = MAX(tree->variable_count, tree->width) + 1};
    struct rule_node *defaults = NULL;
    struct rule_node *moves = NULL;
    struct rule_node **link = &defaults;
    for (size_t i = 0; i < tree->width; i++) {
        const struct field *field = &tree->fields[i];
        const struct span name = rules_normal_form(work, field->name);
        program.names = work_format(work, "%s%s%.*s", program.names, i ? "," : "", (int)name.length,
                                    name.start);
        program.kinds[i] = field->kind;
        draft.scope = i;
        if (field->fallback) {
            *link = compile(&draft, field->fallback);
            link = &(*link)->next;
        }
    }
    link = &moves;
    for (size_t i = 0; i < tree->move_count; i++, link = &(*link)->next) {
        *link = compile_move(&draft, &tree->moves[i]);
        program.may_split |= may_be_several(tree->moves[i].result);
    }
    program.defaults = defaults;
    program.moves = moves;
    rule_draft_install(&draft, table, &program);
    return program;
}
