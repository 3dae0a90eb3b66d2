/*
 * Turns a checked tree into the nodes of a program. This is a code generator: it refuses nothing.
 *
 * It writes each node in the form that the machine runs fastest. `if a and b` becomes two filters.
 * A result whose states are written out becomes one expression for each word, so that no list is
 * made. An expression that does not change in a loop is hoisted: it is cached when it is first
 * needed, and not before the loop, where it might fault although the rule never reaches it.
 */
#include "rule/program.h"

#include <sys/param.h>

#include "math/interner.h"
#include "model/game.h"

enum {
    STEPS_TO_COMPILE = 60, /* a node */
    STEPS_PER_NODE = 1,
    STEPS_PER_LIST = 8,
    STEPS_PER_SEARCH = 6,
    LEAST_HOISTED_STEPS = 4, /* a single cheap operator is as quick as its cache */
    MOST_CONSTANTS = 1 << 30,
};

#define NOT_WRITTEN  SIZE_MAX
#define PAST_64_BITS (-1) /* in place of a constant list */

struct compiler {
    struct work *work;
    const struct rule_tree *tree;
    struct rule_node **nodes; /* by serial number */
    size_t node_count;
    size_t node_capacity;
    struct rule_numbers constants;
    struct interner known_lists; /* the constant lists by address, since they are shared */
    struct rule_numbers placed;  /* for each of those, the list in `constants` */
    size_t cache_count;
    bool may_split;
    uint64_t loops; /* a bit for the first variable of each loop around the node in hand */
    size_t scope;   /* the first variable that is free there */
};

static bool is_tracked(const struct compiler *compiler)
{
    return compiler->tree->variable_count <= RULE_MOST_TRACKED;
}

static bool is_constant_from(const struct rule_node *node, int64_t least)
{
    return node->kind == NODE_CONSTANT && node->number >= least;
}

/* Of the node itself, and not of its operands. */
static bool may_fail(const struct rule_node *node)
{
    if (node->kind != NODE_OPERATOR)
        return node->kind == NODE_INDEX || (node->kind >= NODE_OVERFLOW && node->kind <= NODE_LIST);
    if (node->op == OP_DIVIDE || node->op == OP_MODULO)
        return !is_constant_from(node->b, 1);
    if (node->op == OP_POWER || node->op == OP_SHIFT_LEFT || node->op == OP_SHIFT_RIGHT)
        return !is_constant_from(node->b, 0);
    return node->op == OP_ISQRT;
}

static uint64_t own_steps(const struct rule_node *node)
{
    if (node->kind == NODE_OPERATOR)
        return STEPS_PER_NODE + rule_operators[node->op].steps;
    if (node->kind == NODE_MEMBER || node->kind == NODE_IS_PRIME)
        return STEPS_PER_SEARCH;
    if ((node->kind >= NODE_OVERFLOW && node->kind <= NODE_LIST) || node->kind == NODE_PIECES)
        return STEPS_PER_LIST;
    return node->kind <= NODE_VARIABLE ? 0 : 2 * STEPS_PER_NODE;
}

static bool is_clause(const struct rule_node *node)
{
    return node->kind >= NODE_RANGE;
}

/* Sums up what is known of a node's operands. Clauses charge for themselves as they run. */
static void analyse(const struct compiler *compiler, struct rule_node *node)
{
    rule_set_function(node);
    node->steps = own_steps(node);
    node->may_fail = may_fail(node);
    node->is_scalar = node->kind >= NODE_OVERFLOW && node->kind <= NODE_LIST;
    node->makes_lists = node->is_scalar;
    node->uses = node->kind == NODE_VARIABLE && is_tracked(compiler) ? 1ULL << node->variable : 0;
    const struct rule_node *const operands[] = {node->a, node->b, node->c, node->d};
    for (size_t i = 0; i < sizeof operands / sizeof *operands; i++) {
        for (const struct rule_node *operand = operands[i]; operand; operand = operand->next) {
            node->steps += is_clause(operand) ? 0 : operand->steps;
            node->has_loop |= operand->has_loop || is_clause(operand);
            node->makes_lists |= operand->makes_lists;
            node->may_fail |= operand->may_fail;
            node->is_scalar |= operand->is_scalar;
            node->uses |= operand->uses;
        }
    }
    if (is_tracked(compiler) && node->a && is_clause(node->a))
        node->uses &= (1ULL << node->a->variable) - 1;
    if (node->kind == NODE_HOISTED) {
        node->steps = own_steps(node);
        node->is_scalar = false;
    }
}

static struct rule_node *add(struct compiler *compiler, struct rule_node model)
{
    work_charge(compiler->work, STEPS_TO_COMPILE);
    struct rule_node *node = work_allocate(compiler->work, 1, sizeof *node);
    *node = model;
    analyse(compiler, node);
    node->serial = compiler->node_count++;
    compiler->nodes = work_grow(compiler->work, compiler->nodes, &compiler->node_capacity,
                                compiler->node_count, sizeof *compiler->nodes);
    return compiler->nodes[node->serial] = node;
}

static struct rule_node *add_operator(struct compiler *compiler, enum rule_op op,
                                      struct rule_node *a, struct rule_node *b)
{
    return add(compiler, (struct rule_node){.kind = NODE_OPERATOR, .op = op, .a = a, .b = b});
}

static struct rule_node *add_number(struct compiler *compiler, int64_t number)
{
    return add(compiler, (struct rule_node){.kind = NODE_CONSTANT, .number = number});
}

/* Wraps each part of an expression that one of the loops does not change in a NODE_HOISTED. */
static void hoist(struct compiler *compiler, struct rule_node *node, uint64_t loops)
{
    if (node->kind == NODE_HOISTED || is_clause(node) || node->steps < LEAST_HOISTED_STEPS)
        return;
    const int used = node->uses ? 64 - __builtin_clzll(node->uses) : 0;
    const uint64_t idle = loops >> used << used;
    struct rule_node *const operands[] = {node->a, node->b, node->c, node->d};
    for (size_t i = 0; i < sizeof operands / sizeof *operands; i++)
        for (struct rule_node *operand = operands[i]; operand; operand = operand->next)
            hoist(compiler, operand, loops & ~idle);
    if (idle && node->kind != NODE_WORD) {
        struct rule_node *inner = add(compiler, *node);
        *node = (struct rule_node){.kind = NODE_HOISTED,
                                   .a = inner,
                                   .b = add_number(compiler, (int64_t)compiler->scope),
                                   .number = (int64_t)compiler->cache_count++,
                                   .variable = (size_t)__builtin_ctzll(idle),
                                   .next = node->next,
                                   .is_from_end = node->is_from_end,
                                   .serial = node->serial};
        inner->next = NULL;
    }
    analyse(compiler, node);
}

/* Adds room for some numbers, and says where it starts. */
static size_t extend(const struct compiler *compiler, struct rule_numbers *numbers, size_t more)
{
    if (numbers->count + more > MOST_CONSTANTS)
        work_fail_memory(compiler->work, SIZE_MAX);
    work_charge(compiler->work, STEPS_PER_SEARCH * more);
    numbers->items = work_grow(compiler->work, numbers->items, &numbers->capacity,
                               numbers->count + more + 1, sizeof *numbers->items);
    numbers->count += more;
    return numbers->count - more;
}

static int64_t place_list(struct compiler *compiler, struct value list);

static int64_t copy_list(struct compiler *compiler, struct value list)
{
    const size_t place = extend(compiler, &compiler->constants, value_length(list));
    for (size_t i = 0; i < value_length(list); i++) {
        const struct value item = list.items[i];
        const int64_t word = item.items ? place_list(compiler, item) : item.word;
        if (item.big || (item.items && word == PAST_64_BITS))
            return PAST_64_BITS;
        compiler->constants.items[place + i] = word;
    }
    return rule_list_at(place, value_length(list)) | RULE_CONSTANT_LIST;
}

/* Puts a list among the program's constants, unless it is there already. */
static int64_t place_list(struct compiler *compiler, struct value list)
{
    const uint64_t address = (uintptr_t)list.items;
    const uint32_t key[] = {(uint32_t)address, (uint32_t)(address >> 32), (uint32_t)list.word};
    const size_t id = interner_add(compiler->work, &compiler->known_lists,
                                   (struct cell_span){key, sizeof key / sizeof *key});
    if (id == compiler->placed.count) {
        extend(compiler, &compiler->placed, 1);
        const int64_t copy = copy_list(compiler, list);
        compiler->placed.items[id] = copy;
    }
    return compiler->placed.items[id];
}

static struct rule_node *compile_constant(struct compiler *compiler, struct value value)
{
    const int64_t word = value.items ? place_list(compiler, value) : value.word;
    if (value.big || (value.items && word == PAST_64_BITS))
        return add(compiler, (struct rule_node){.kind = NODE_OVERFLOW});
    return add_number(compiler, word);
}

static struct rule_node *compile_type(struct compiler *compiler, const struct type *type)
{
    struct rule_node node = {.kind = NODE_TYPE};
    struct rule_node **link = &node.a;
    if (type->kind == TYPE_STRING)
        node.a = compile_type(compiler, &number_type);
    for (size_t i = 0; type->kind != TYPE_STRING && i < type->count; i++, link = &(*link)->next)
        *link = compile_type(compiler, type->items[i]);
    return add(compiler, node);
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
static const struct expression *written_item(const struct compiler *compiler,
                                             const struct expression *sequence, size_t index)
{
    if (sequence->kind == EXPRESSION_ITEMS)
        return sequence->operands[index];
    struct expression *item = work_allocate(compiler->work, 1, sizeof *item);
    *item = (struct expression){.kind = sequence->kind};
    if (sequence->kind == EXPRESSION_CONSTANT) {
        item->value = sequence->value.items[index];
        return item;
    }
    const struct expression **operands = work_allocate(compiler->work, 3, sizeof *operands);
    operands[0] = sequence->operands[0];
    operands[1] = written_item(compiler, sequence->operands[1], index);
    operands[2] = written_item(compiler, sequence->operands[2], index);
    item->operands = operands;
    item->count = 3;
    return item;
}

static bool is_letter(const struct expression *string)
{
    return string->type->kind == TYPE_STRING && written_length(string) == 1;
}

static struct rule_node *compile(struct compiler *compiler, const struct expression *expression);

static struct rule_node *compile_letter(struct compiler *compiler, const struct expression *string)
{
    return compile(compiler, written_item(compiler, string, 0));
}

/* Appends a clause, whose expressions belong to the loops so far. Returns its link to the next. */
static struct rule_node **append(struct compiler *compiler, struct rule_node **link,
                                 struct rule_node clause)
{
    struct rule_node *const operands[] = {clause.a, clause.b, clause.c};
    for (size_t i = 0; i < sizeof operands / sizeof *operands; i++)
        for (struct rule_node *operand = operands[i]; operand; operand = operand->next)
            hoist(compiler, operand, compiler->loops);
    clause.variable = compiler->scope;
    if (clause.kind == NODE_IF)
        clause.number = (int64_t)compiler->cache_count++;
    *link = add(compiler, clause);
    return &(*link)->next;
}

static bool is_zero(const struct rule_node *node)
{
    return node->kind == NODE_CONSTANT && node->number == 0;
}

/* Appends the filters that pass where a test has the given truth. */
static struct rule_node **append_filters(struct compiler *compiler, struct rule_node **link,
                                         struct rule_node *test, bool truth)
{
    if (test->kind == NODE_OPERATOR && test->op == (truth ? OP_BOTH : OP_EITHER))
        return append_filters(compiler, append_filters(compiler, link, test->a, truth), test->b,
                              truth);
    if (test->kind == NODE_OPERATOR && (test->op == OP_EQUAL || test->op == OP_UNEQUAL) &&
        (is_zero(test->a) || is_zero(test->b)))
        return append_filters(compiler, link, is_zero(test->a) ? test->b : test->a,
                              truth == (test->op == OP_UNEQUAL));
    return append(
        compiler, link,
        (struct rule_node){.kind = NODE_IF, .op = truth ? OP_UNEQUAL : OP_EQUAL, .a = test});
}

static struct rule_node **append_clause(struct compiler *compiler, struct rule_node **link,
                                        const struct clause *clause)
{
    compiler->scope = clause->variable;
    if (clause->kind == CLAUSE_IF)
        return append_filters(compiler, link, compile(compiler, clause->condition), true);
    struct rule_node node = {.kind = NODE_RANGE, .number = (int64_t)clause->count};
    if (clause->kind == CLAUSE_RANGE) {
        node.a = compile(compiler, clause->from);
        node.b = clause->to ? compile(compiler, clause->to) : NULL;
        node.c = compile(compiler, clause->step);
    } else {
        node.kind = clause->kind == CLAUSE_EACH ? NODE_EACH : NODE_LET;
        node.a = compile(compiler, clause->value);
    }
    struct rule_node **next = append(compiler, link, node);
    compiler->scope += clause->count;
    if (clause->kind != CLAUSE_LET && is_tracked(compiler))
        compiler->loops |= 1ULL << clause->variable;
    if (clause->kind == CLAUSE_RANGE && clause->condition) {
        struct rule_node *loop = *link;
        loop->d = compile(compiler, clause->condition);
        hoist(compiler, loop->d, compiler->loops);
        loop->uses |= loop->d->uses;
    }
    return next;
}

static struct rule_node **append_clauses(struct compiler *compiler, struct rule_node **link,
                                         const struct clause *clause)
{
    for (; clause; clause = clause->next)
        link = append_clause(compiler, link, clause);
    return link;
}

/* The clauses of a comprehension: to make its list, or to look for an item of the given truth. */
static struct rule_node *compile_comprehension(struct compiler *compiler,
                                               const struct expression *list, const bool *truth)
{
    const uint64_t loops = compiler->loops;
    const size_t scope = compiler->scope;
    struct rule_node *first = NULL;
    struct rule_node **link = append_clauses(compiler, &first, list->clauses);
    struct rule_node *item = compile(compiler, list->operands[0]);
    const bool is_number = list->operands[0]->type->kind == TYPE_NUMBER;
    if (truth)
        append(compiler, append_filters(compiler, link, item, *truth),
               (struct rule_node){.kind = NODE_FOUND});
    else
        append(compiler, link,
               (struct rule_node){.kind = NODE_YIELD,
                                  .a = item,
                                  .number = (int64_t)(is_number ? compiler->scope : scope)});
    first->is_map = first->kind <= NODE_EACH && first->number == 1 && !first->d &&
                    first->next->kind == NODE_YIELD && !first->next->makes_lists;
    compiler->loops = loops;
    compiler->scope = scope;
    return first;
}

/* all(x for ...) is that no x is false. */
static struct rule_node *compile_exists(struct compiler *compiler, const struct expression *call)
{
    const bool is_any = call->kind == EXPRESSION_ANY;
    struct rule_node *clauses = compile_comprehension(compiler, call->operands[0], &is_any);
    struct rule_node *exists = add(compiler, (struct rule_node){.kind = NODE_EXISTS, .a = clauses});
    return is_any ? exists : add_operator(compiler, OP_EQUAL, exists, add_number(compiler, 0));
}

/* `d` is the type of what it looks for, and `number` says that this is a substring. */
static struct rule_node *compile_search(struct compiler *compiler, const struct expression *call)
{
    const struct expression *item = call->operands[1];
    const bool is_text = call->operands[0]->type->kind == TYPE_STRING;
    struct rule_node node = {.kind = NODE_LIST, .function = call->kind};
    node.number = is_text && item->type->kind == TYPE_STRING && !is_letter(item);
    node.a = compile(compiler, call->operands[0]);
    node.b = is_text && is_letter(item) ? compile_letter(compiler, item) : compile(compiler, item);
    node.d = compile_type(compiler, is_text && !node.number ? &number_type : item->type);
    if (call->kind != EXPRESSION_CONTAINS || node.d->a || node.a->kind != NODE_CONSTANT ||
        rule_list_length(node.a->number) == 0)
        return add(compiler, node);
    const struct value set = call->operands[0]->value;
    node.a->number = copy_list(compiler, set);
    rule_sort_numbers(compiler->work,
                      compiler->constants.items + compiler->constants.count - value_length(set),
                      value_length(set));
    return add(compiler, (struct rule_node){.kind = NODE_MEMBER, .a = node.a, .b = node.b});
}

/* A node with the expression's operands. Those of EXPRESSION_ITEMS are linked from `a`. */
static struct rule_node *compile_call(struct compiler *compiler, const struct expression *call,
                                      enum rule_node_kind kind)
{
    struct rule_node node = {.kind = kind, .op = call->op, .function = call->kind};
    struct rule_node **const operands[] = {&node.a, &node.b, &node.c, &node.d};
    struct rule_node **link = &node.a;
    for (size_t i = 0; i < call->count; i++, link = &(*link)->next) {
        if (call->kind != EXPRESSION_ITEMS)
            link = operands[i];
        *link = compile(compiler, call->operands[i]);
        (*link)->is_from_end = call->operands[i]->is_from_end;
    }
    if (call->kind == EXPRESSION_COMPARE || call->kind == EXPRESSION_SORTED)
        node.d = compile_type(compiler, call->operands[0]->type);
    return add(compiler, node);
}

static struct rule_node *compile(struct compiler *compiler, const struct expression *expression)
{
    const struct expression *const *operands = expression->operands;
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
        return compile_constant(compiler, expression->value);
    case EXPRESSION_VARIABLE:
        return add(compiler,
                   (struct rule_node){.kind = NODE_VARIABLE, .variable = expression->variable});
    case EXPRESSION_OPERATOR:
        return compile_call(compiler, expression, NODE_OPERATOR);
    case EXPRESSION_CHOICE:
        return compile_call(compiler, expression, NODE_CHOICE);
    case EXPRESSION_IS_PRIME:
        return compile_call(compiler, expression, NODE_IS_PRIME);
    case EXPRESSION_LENGTH:
        return compile_call(compiler, expression, NODE_LENGTH);
    case EXPRESSION_INDEX:
        return compile_call(compiler, expression, NODE_INDEX);
    case EXPRESSION_COMPREHENSION:
        return add(compiler,
                   (struct rule_node){.kind = NODE_LIST,
                                      .function = EXPRESSION_COMPREHENSION,
                                      .a = compile_comprehension(compiler, expression, NULL)});
    case EXPRESSION_CONTAINS:
    case EXPRESSION_COUNT:
    case EXPRESSION_FIND:
        return compile_search(compiler, expression);
    case EXPRESSION_ANY:
    case EXPRESSION_ALL:
        if (operands[0]->kind == EXPRESSION_COMPREHENSION)
            return compile_exists(compiler, expression);
        break;
    case EXPRESSION_COMPARE:
        if (is_letter(operands[0]) && is_letter(operands[1]))
            return add_operator(compiler, expression->op, compile_letter(compiler, operands[0]),
                                compile_letter(compiler, operands[1]));
        break;
    default:
        break;
    }
    return compile_call(compiler, expression, NODE_LIST);
}

/* Whether each word of each state in a list can be evaluated alone. */
static bool is_written_out(const struct compiler *compiler, const struct expression *states)
{
    const size_t width = compiler->tree->width;
    const size_t count = written_length(states);
    if (count > RULE_MOST_COLUMNS / width)
        return false;
    for (size_t i = 0; width > 1 && i < count; i++)
        if (written_length(written_item(compiler, states, i)) != width)
            return false;
    return true;
}

static struct rule_node compile_result(struct compiler *compiler, const struct expression *states)
{
    const size_t width = compiler->tree->width;
    struct rule_node node = {.kind = NODE_LEAVE};
    if (states->kind == EXPRESSION_REPEAT) { /* the copies need not be made */
        node.b = compile(compiler, states->operands[1]);
        states = states->operands[0];
    }
    if (!is_written_out(compiler, states)) {
        node.a = compile(compiler, states);
        return node;
    }
    node.kind = NODE_PIECES;
    node.number = (int64_t)written_length(states);
    struct rule_node **link = &node.a;
    for (size_t i = 0; i < (size_t)node.number * width; i++, link = &(*link)->next) {
        const struct expression *state = written_item(compiler, states, i / width);
        const enum field_kind kind = compiler->tree->fields[i % width].kind;
        *link = compile(compiler, width > 1 ? written_item(compiler, state, i % width) : state);
        if (kind != FIELD_NUMBER)
            *link =
                add(compiler, (struct rule_node){
                                  .kind = NODE_WORD, .a = *link, .number = kind == FIELD_MULTISET});
    }
    return node;
}

static bool may_be_several(const struct expression *states)
{
    if (states->kind == EXPRESSION_CHOICE)
        return may_be_several(states->operands[1]) || may_be_several(states->operands[2]);
    return written_length(states) > 1;
}

static struct rule_node *compile_move(struct compiler *compiler, const struct move_tree *move)
{
    struct rule_node *first = NULL;
    compiler->loops = 0;
    compiler->scope = compiler->tree->width;
    struct rule_node **link = append_clauses(compiler, &first, move->clauses);
    append(compiler, link, compile_result(compiler, move->result));
    compiler->may_split |= may_be_several(move->result);
    return add(compiler, (struct rule_node){.kind = NODE_EXISTS, .a = first});
}

static struct rule_node *moved(const struct rule_node *node, struct rule_node *copies)
{
    return node ? &copies[node->serial] : NULL;
}

/* Copies the program into one array of the table's, so that a failure leaves nothing behind. */
static void install(const struct compiler *compiler, struct table *table,
                    struct rule_program *program)
{
    const size_t node_bytes = compiler->node_count * sizeof(struct rule_node);
    const size_t constant_bytes = compiler->constants.count * sizeof *program->constants;
    const size_t name_bytes = strlen(program->names) + 1;
    struct rule_node *nodes =
        table_resize(compiler->work, table, NULL,
                     node_bytes + constant_bytes + name_bytes + program->text.length, 1);
    for (size_t i = 0; i < compiler->node_count; i++) {
        struct rule_node *node = memcpy(&nodes[i], compiler->nodes[i], sizeof *node);
        struct rule_node **const links[] = {&node->a, &node->b, &node->c, &node->d, &node->next};
        for (size_t j = 0; j < sizeof links / sizeof *links; j++)
            *links[j] = moved(*links[j], nodes);
    }
    char *rest = (char *)nodes + node_bytes;
    program->defaults = moved(program->defaults, nodes);
    program->moves = moved(program->moves, nodes);
    program->constants = memcpy(rest, compiler->constants.items, constant_bytes);
    program->names = memcpy(rest + constant_bytes, program->names, name_bytes);
    program->text.start =
        memcpy(rest + constant_bytes + name_bytes, program->text.start, program->text.length);
    program->cache_count = compiler->cache_count;
}

struct rule_program rule_compile(struct work *work, struct table *table, struct span text)
{
    const struct rule_tree *tree = language_read_rule(work, text);
    struct compiler compiler = {.work = work, .tree = tree};
    struct rule_program program = {.width = tree->width,
                                   .start = tree->start,
                                   .names = "",
                                   .text = text,
                                   .variable_count = MAX(tree->variable_count, tree->width)};
    struct rule_node *defaults = NULL;
    struct rule_node *moves = NULL;
    struct rule_node **link = &defaults;
    extend(&compiler, &compiler.constants, 0);
    for (size_t i = 0; i < tree->width; i++) {
        const struct field *field = &tree->fields[i];
        const struct span name = rules_normal_form(work, field->name);
        program.names = work_format(work, "%s%s%.*s", program.names, i ? "," : "", (int)name.length,
                                    name.start);
        program.kinds[i] = field->kind;
        compiler.scope = i;
        if (field->fallback) {
            *link = compile(&compiler, field->fallback);
            link = &(*link)->next;
        }
    }
    link = &moves;
    for (size_t i = 0; i < tree->move_count; i++, link = &(*link)->next)
        *link = compile_move(&compiler, &tree->moves[i]);
    program.defaults = defaults;
    program.moves = moves;
    program.may_split = compiler.may_split;
    install(&compiler, table, &program);
    return program;
}
