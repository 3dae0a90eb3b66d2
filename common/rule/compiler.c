/* Turns a rule's tree into a program: resolves its names, checks its shapes, makes its constants.
 */
#include "rule/program.h"

#include "base/quote.h"
#include "base/suggest.h"
#include "model/game.h"

enum {
    MOST_NAMES = 10000,
};

/* So many lists around a number or a tuple. */
struct rule_shape {
    size_t lists;
    size_t tuple; /* its length, or 0 for a number */
    bool is_open; /* the innermost list is empty, so its items may have any shape */
};

static const struct rule_shape a_number = {0};

/* A compiled expression. */
struct rule_term {
    uint32_t node;
    struct rule_shape shape;
};

struct rule_name {
    struct span word;
    struct rule_shape shape;
    enum rule_node_kind kind; /* NODE_CONSTANT or NODE_VARIABLE */
    int64_t number;
};

struct rule_compiler {
    const struct rule_source *source;
    struct rule_draft draft;
    struct rule_machine machine; /* its lists become the program's constants */
    struct rule_name *names;     /* those in scope, the innermost last */
    size_t name_count;
    size_t name_capacity;
    size_t outer_names; /* the constants and the state, which no other name may hide */
    size_t variables;   /* in scope */
};

static const struct rule_function {
    const char *name;
    enum rule_node_kind kind; /* NODE_FOLD: of several numbers, or of one list */
    enum rule_op op;
} functions[] = {
    {"min", NODE_FOLD, OP_MIN},
    {"max", NODE_FOLD, OP_MAX},
    {"gcd", NODE_FOLD, OP_GCD},
    {"xor", NODE_FOLD, OP_XOR},
    {"sum", NODE_FOLD, OP_ADD},
    {"abs", NODE_OPERATOR, OP_ABS},
    {"isqrt", NODE_OPERATOR, OP_ISQRT},
    {"popcount", NODE_OPERATOR, OP_POPCOUNT},
    {"bit_length", NODE_OPERATOR, OP_BIT_LENGTH},
    {"is_prime", NODE_IS_PRIME, 0},
    {"len", NODE_LENGTH, 0},
    {"divisors", NODE_DIVISORS, 0},
    {"prime_factors", NODE_PRIME_FACTORS, 0},
    {"digits", NODE_DIGITS, 0},
};

#define FAIL(compiler, tree, ...)                                                                  \
    rule_fail_at((compiler)->source, ERROR_SYNTAX, (tree)->word, __VA_ARGS__)

static const char *shape_name(const struct rule_compiler *compiler, struct rule_shape shape)
{
    struct work *work = compiler->source->work;
    if (shape.lists > 1)
        return "a list of lists";
    if (shape.lists == 0)
        return shape.tuple ? work_format(work, "a tuple of %zu", shape.tuple) : "a number";
    if (shape.is_open)
        return "a list";
    return shape.tuple ? work_format(work, "a list of tuples of %zu", shape.tuple)
                       : "a list of numbers";
}

/* Whether a value of the first shape may stand where the second is wanted. */
static bool fits(struct rule_shape shape, struct rule_shape wanted)
{
    if (shape.is_open)
        return shape.lists <= wanted.lists;
    return !wanted.is_open && shape.lists == wanted.lists && shape.tuple == wanted.tuple;
}

static struct rule_shape list_of(struct rule_shape item)
{
    item.lists++;
    return item;
}

static struct rule_shape item_of(const struct rule_compiler *compiler,
                                 const struct parse_tree *tree, struct rule_shape shape)
{
    if (shape.lists > 0)
        shape.lists--;
    else if (shape.tuple > 0)
        shape = a_number;
    else if (!shape.is_open)
        FAIL(compiler, tree, "this is a number, where a list is needed, or a range such as 1..n");
    return shape;
}

/* The shape that serves for both. */
static struct rule_shape unite(const struct rule_compiler *compiler, const struct parse_tree *tree,
                               struct rule_shape a, struct rule_shape b)
{
    if (!fits(a, b) && !fits(b, a))
        FAIL(compiler, tree, "%s does not go with %s: give them one shape", shape_name(compiler, b),
             shape_name(compiler, a));
    return fits(a, b) ? b : a;
}

static uint32_t add(struct rule_compiler *compiler, struct rule_node node)
{
    return rule_draft_add(&compiler->draft, node);
}

static uint32_t add_constant(struct rule_compiler *compiler, int64_t number)
{
    return add(compiler, (struct rule_node){.kind = NODE_CONSTANT, .number = number});
}

static uint32_t add_pair(struct rule_compiler *compiler, enum rule_node_kind kind, enum rule_op op,
                         uint32_t a, uint32_t b)
{
    return add(compiler,
               (struct rule_node){.kind = (uint8_t)kind, .op = (uint8_t)op, .a = a, .b = b});
}

static struct rule_term add_list_of_one(struct rule_compiler *compiler, struct rule_term item)
{
    const struct rule_node list = {.kind = NODE_LIST, .a = item.node, .number = 1};
    return (struct rule_term){add(compiler, list), list_of(item.shape)};
}

/* Runs a node now, and drops it with all that were made after the first `kept`. */
static int64_t run_now(struct rule_compiler *compiler, uint32_t node, size_t kept)
{
    const int64_t value = rule_run_constant(&compiler->machine, node);
    compiler->draft.program.node_count = kept;
    return value;
}

static void declare(struct rule_compiler *compiler, struct rule_name name)
{
    work_charge(compiler->source->work, compiler->outer_names * (2 + name.word.length));
    for (size_t i = 0; i < compiler->outer_names; i++)
        if (span_matches(compiler->names[i].word, name.word))
            FAIL(compiler, &name,
                 "the state or a constant has this name already, as letter case is ignored: choose "
                 "another");
    if (compiler->name_count == MOST_NAMES)
        rule_fail_at(compiler->source, ERROR_LIMIT, name.word,
                     "more than %d names are in use: put the values in a list", MOST_NAMES);
    compiler->names = work_grow(compiler->source->work, compiler->names, &compiler->name_capacity,
                                compiler->name_count + 1, sizeof name);
    compiler->names[compiler->name_count++] = name;
}

static int64_t new_variable(struct rule_compiler *compiler)
{
    if (compiler->variables == compiler->draft.program.variable_count)
        compiler->draft.program.variable_count++;
    return (int64_t)compiler->variables++;
}

static void declare_variable(struct rule_compiler *compiler, const struct parse_tree *name,
                             struct rule_shape shape)
{
    declare(compiler, (struct rule_name){name->word, shape, NODE_VARIABLE, new_variable(compiler)});
}

static const struct rule_name *find_name(const struct rule_compiler *compiler, struct span word)
{
    work_charge(compiler->source->work, compiler->name_count * (2 + word.length));
    for (size_t i = compiler->name_count; i-- > 0;)
        if (span_matches(compiler->names[i].word, word))
            return &compiler->names[i];
    return NULL;
}

static struct rule_term compile_name(struct rule_compiler *compiler, const struct parse_tree *tree)
{
    const struct rule_name *name = find_name(compiler, tree->word);
    if (name) {
        const struct rule_node node = {.kind = (uint8_t)name->kind, .number = name->number};
        return (struct rule_term){add(compiler, node), name->shape};
    }
    if (compiler->draft.program.width == 0)
        FAIL(compiler, tree, "a constant can use only the constants before it, and not the state");
    struct suggestion suggestion = {.word = tree->word};
    for (const struct rule_name *known = compiler->names;
         known < compiler->names + compiler->name_count; known++)
        suggestion_consider(&suggestion, work_format(compiler->source->work, "%.*s",
                                                     (int)known->word.length, known->word.start));
    if (tree->word.length > 1 && suggestion.name && suggestion_is_close(&suggestion))
        FAIL(compiler, tree, "nothing has this name: did you mean %s?",
             quote(span_of(suggestion.name)).string);
    FAIL(compiler, tree, "nothing has this name here: give it by for, let or where");
}

static struct rule_term compile(struct rule_compiler *compiler, const struct parse_tree *tree);

static uint32_t as_number(const struct rule_compiler *compiler, const struct parse_tree *tree,
                          struct rule_term term)
{
    if (!fits(term.shape, a_number))
        FAIL(compiler, tree, "this is %s, where a number is needed: use an index, or len()",
             shape_name(compiler, term.shape));
    return term.node;
}

static uint32_t compile_number(struct rule_compiler *compiler, const struct parse_tree *tree)
{
    return as_number(compiler, tree, compile(compiler, tree));
}

static struct rule_term number_term(uint32_t node)
{
    return (struct rule_term){node, a_number};
}

static struct rule_term compile_operator(struct rule_compiler *compiler,
                                         const struct parse_tree *tree)
{
    if (tree->op == OP_SUBTRACT && tree->first->kind == TREE_NUMBER &&
        tree->last->kind == TREE_NUMBER) /* a negative number, so that a list of them is constant */
        return number_term(add_constant(compiler, tree->first->number - tree->last->number));
    const struct rule_term a = compile(compiler, tree->first);
    const struct rule_term b = compile(compiler, tree->last);
    if (tree->op == OP_ADD && a.shape.lists && b.shape.lists)
        return (struct rule_term){add_pair(compiler, NODE_JOIN, 0, a.node, b.node),
                                  unite(compiler, tree, a.shape, b.shape)};
    if (tree->op == OP_MULTIPLY && (a.shape.lists || b.shape.lists)) {
        const struct rule_term list = a.shape.lists ? a : b;
        const uint32_t copies = a.shape.lists ? as_number(compiler, tree->last, b)
                                              : as_number(compiler, tree->first, a);
        return (struct rule_term){add_pair(compiler, NODE_REPEAT, 0, list.node, copies),
                                  list.shape};
    }
    as_number(compiler, tree->first, a);
    as_number(compiler, tree->last, b);
    return number_term(add_pair(compiler, NODE_OPERATOR, tree->op, a.node, b.node));
}

/* a < b < c is a < b and b < c, where a variable keeps b. */
static uint32_t compile_links(struct rule_compiler *compiler, uint32_t left,
                              const struct parse_tree *link)
{
    if (!link->next)
        return add_pair(compiler, NODE_OPERATOR, link->op, left,
                        compile_number(compiler, link->first));
    struct rule_node kept = {.kind = NODE_KEEP, .number = new_variable(compiler)};
    kept.a = compile_number(compiler, link->first);
    const uint32_t test = add_pair(compiler, NODE_OPERATOR, link->op, left, add(compiler, kept));
    const struct rule_node again = {.kind = NODE_VARIABLE, .number = kept.number};
    const uint32_t rest = compile_links(compiler, add(compiler, again), link->next);
    compiler->variables--;
    return add_pair(compiler, NODE_OPERATOR, OP_BOTH, test, rest);
}

/* A result may be a state or a list of states, and so may each side of a choice of results. */
static struct rule_term compile_choice(struct rule_compiler *compiler,
                                       const struct parse_tree *tree, bool is_result)
{
    if (tree->kind != TREE_CHOICE)
        return compile(compiler, tree);
    const uint32_t test = compile_number(compiler, tree->first);
    struct rule_term yes = compile_choice(compiler, tree->first->next, is_result);
    struct rule_term no = compile_choice(compiler, tree->last, is_result);
    if (is_result && !yes.shape.lists != !no.shape.lists) {
        struct rule_term *state = yes.shape.lists ? &no : &yes;
        *state = add_list_of_one(compiler, *state);
    }
    const struct rule_node choice = {.kind = NODE_CHOICE, .a = test, .b = yes.node, .c = no.node};
    return (struct rule_term){add(compiler, choice), unite(compiler, tree, yes.shape, no.shape)};
}

static const struct rule_function *find_function(const struct rule_compiler *compiler,
                                                 const struct parse_tree *call)
{
    const char *all = "";
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (span_is(call->word, functions[i].name))
            return &functions[i];
    if (span_is(call->word, "range"))
        FAIL(compiler, call, "a range is written 1..n or 1..n by 2, and holds both its ends");
    if (find_name(compiler, call->word))
        FAIL(compiler, call, "this is no function: a product is written n*(k), and an item a[k]");
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        all = work_format(compiler->source->work, "%s %s", all, functions[i].name);
    FAIL(compiler, call, "no function has this name: they are%s", all);
}

static struct rule_term compile_call(struct rule_compiler *compiler, const struct parse_tree *tree)
{
    const struct rule_function *function = find_function(compiler, tree);
    const struct rule_term first = compile(compiler, tree->first);
    if (function->kind == NODE_FOLD && tree->count > 1) {
        uint32_t node = as_number(compiler, tree->first, first);
        for (const struct parse_tree *later = tree->first->next; later; later = later->next)
            node = add_pair(compiler, NODE_OPERATOR, function->op, node,
                            compile_number(compiler, later));
        return number_term(node);
    }
    if (tree->count > 1)
        FAIL(compiler, tree, "this function takes one argument, not %zu", tree->count);
    if (function->kind == NODE_LENGTH)
        item_of(compiler, tree->first, first.shape);
    else if (function->kind != NODE_FOLD)
        as_number(compiler, tree->first, first);
    else if (!fits(first.shape, list_of(a_number)) && (first.shape.lists || !first.shape.tuple))
        FAIL(compiler, tree, "this function takes several numbers, or one list of numbers");
    return (struct rule_term){add_pair(compiler, function->kind, function->op, first.node, 0),
                              {.lists = function->kind >= NODE_DIVISORS}};
}

/* A list or a tuple. One whose items are all constant is made now. */
static struct rule_term compile_items(struct rule_compiler *compiler, const struct parse_tree *tree)
{
    const size_t before = compiler->draft.program.node_count;
    struct rule_node list = {.kind = NODE_LIST, .number = (int64_t)tree->count};
    struct rule_shape shape = {.is_open = true};
    bool is_constant = tree->count > 0;
    uint32_t last = 0;
    for (const struct parse_tree *item = tree->first; item; item = item->next) {
        const struct rule_term term = compile(compiler, item);
        if (tree->kind == TREE_TUPLE)
            as_number(compiler, item, term);
        shape = unite(compiler, item, shape, term.shape);
        is_constant &= compiler->draft.nodes[term.node].kind == NODE_CONSTANT;
        *(last ? &compiler->draft.nodes[last].next : &list.a) = term.node;
        last = term.node;
    }
    const uint32_t node = add(compiler, list);
    return (struct rule_term){
        is_constant ? add_constant(compiler, run_now(compiler, node, before)) : node,
        tree->kind == TREE_TUPLE ? (struct rule_shape){.tuple = tree->count} : list_of(shape)};
}

static struct rule_term compile_index(struct rule_compiler *compiler, const struct parse_tree *tree)
{
    const struct rule_term list = compile(compiler, tree->first);
    const struct rule_shape item = item_of(compiler, tree->first, list.shape);
    const uint32_t index = compile_number(compiler, tree->last);
    return (struct rule_term){add_pair(compiler, NODE_INDEX, 0, list.node, index), item};
}

static struct rule_term compile_result(struct rule_compiler *compiler,
                                       const struct parse_tree *tree)
{
    const size_t width = compiler->draft.program.width;
    const struct rule_term result = compile_choice(compiler, tree, true);
    const struct rule_term list = result.shape.lists ? result : add_list_of_one(compiler, result);
    const struct rule_shape state = {.tuple = width > 1 ? width : 0};
    if (!fits(list.shape, list_of(state)))
        FAIL(compiler, tree, "this result is %s, but a state is %s: write one state, as %s",
             shape_name(compiler, result.shape), shape_name(compiler, state),
             width > 1 ? "(a, b), or a sum of states, as [(a, b), (c, d)]"
                       : "n-1, or a sum of states, as [a, b]");
    return (struct rule_term){add_pair(compiler, NODE_LEAVE, 0, list.node, 0), list.shape};
}

static struct rule_term compile_yield(struct rule_compiler *compiler, const struct parse_tree *tree)
{
    const struct rule_term item = compile(compiler, tree);
    const struct rule_node node = {
        .kind = NODE_YIELD, .a = item.node, .yields_lists = !fits(item.shape, a_number)};
    return (struct rule_term){add(compiler, node), list_of(item.shape)};
}

/* Compiles the source of a `for`, and declares its names. */
static struct rule_node compile_for(struct rule_compiler *compiler, const struct parse_tree *tree)
{
    const struct parse_tree *source = tree->last;
    struct rule_node loop = {.kind = NODE_FOR, .b = (uint32_t)tree->count - 1};
    struct rule_shape item = a_number;
    if (source->kind == TREE_RANGE) {
        struct rule_node range = {.kind = NODE_RANGE, .a = compile_number(compiler, source->first)};
        range.b = compile_number(compiler, source->first->next);
        range.c = compile_number(compiler, source->last);
        loop.a = add(compiler, range);
    } else {
        const struct rule_term list = compile(compiler, source);
        loop.a = list.node;
        item = item_of(compiler, source, list.shape);
    }
    if (loop.b > 1 && !item.lists && !item.is_open && item.tuple != loop.b)
        FAIL(compiler, tree, "there are %u names, but each item is %s%s", loop.b,
             shape_name(compiler, item),
             item.tuple ? "" : ": index a flat list, as in e[2*i] and e[2*i+1]");
    loop.number = (int64_t)compiler->variables;
    for (const struct parse_tree *name = tree->first; name != source; name = name->next)
        declare_variable(compiler, name, loop.b > 1 ? item_of(compiler, name, item) : item);
    return loop;
}

typedef struct rule_term head_compiler(struct rule_compiler *, const struct parse_tree *);

/* The clauses from this one on, and last the expression that stands before them all. */
static struct rule_term compile_clauses(struct rule_compiler *compiler,
                                        const struct parse_tree *clause,
                                        const struct parse_tree *head, head_compiler *compile_head)
{
    if (!clause)
        return compile_head(compiler, head);
    const size_t names = compiler->name_count;
    const size_t variables = compiler->variables;
    struct rule_node node = {.kind = NODE_IF, .op = OP_UNEQUAL, .number = (int64_t)variables};
    if (clause->kind == TREE_FOR) {
        node = compile_for(compiler, clause);
    } else if (clause->kind == TREE_IF) {
        node.a = compile_number(compiler, clause->first);
    } else {
        const struct rule_term value = compile(compiler, clause->first);
        node.kind = NODE_LET;
        node.a = value.node;
        declare_variable(compiler, clause, value.shape);
    }
    const struct rule_term rest = compile_clauses(compiler, clause->next, head, compile_head);
    compiler->name_count = names;
    compiler->variables = variables;
    node.c = rest.node;
    node.yields_lists = compiler->draft.nodes[rest.node].yields_lists;
    return (struct rule_term){add(compiler, node), rest.shape};
}

static struct rule_term compile(struct rule_compiler *compiler, const struct parse_tree *tree)
{
    switch (tree->kind) {
    case TREE_NUMBER:
        return number_term(add_constant(compiler, tree->number));
    case TREE_NAME:
        return compile_name(compiler, tree);
    case TREE_OPERATOR:
        return compile_operator(compiler, tree);
    case TREE_CHAIN:
        return number_term(
            compile_links(compiler, compile_number(compiler, tree->first), tree->first->next));
    case TREE_CHOICE:
        return compile_choice(compiler, tree, false);
    case TREE_CALL:
        return compile_call(compiler, tree);
    case TREE_INDEX:
        return compile_index(compiler, tree);
    case TREE_EACH: {
        const struct rule_term items =
            compile_clauses(compiler, tree->first->next, tree->first, compile_yield);
        return (struct rule_term){add_pair(compiler, NODE_COLLECT, 0, items.node, 0), items.shape};
    }
    default:
        return compile_items(compiler, tree);
    }
}

static void compile_constants(struct rule_compiler *compiler, const struct parse_tree *group)
{
    for (const struct parse_tree *name = group->first; name; name = name->next) {
        const size_t before = compiler->draft.program.node_count;
        const struct rule_term value = compile(compiler, name->first);
        declare(compiler, (struct rule_name){name->word, value.shape, NODE_CONSTANT,
                                             run_now(compiler, value.node, before)});
        compiler->outer_names++;
    }
}

static void compile_state(struct rule_compiler *compiler, const struct parse_tree *group)
{
    struct rule_program *program = &compiler->draft.program;
    for (const struct parse_tree *name = group->first; name; name = name->next) {
        if (program->width == RULE_MOST_WIDTH)
            FAIL(compiler, name, "a state has at most %d numbers: pack some as the bits of one",
                 RULE_MOST_WIDTH);
        if (name->first ? program->start == 0 : program->start < program->width)
            FAIL(compiler, name,
                 "the numbers without a default come first, and there is at least one");
        if (name->first)
            program->defaults[program->width] = compile_number(compiler, name->first);
        const struct span word = rules_normal_form(compiler->source->work, name->word);
        program->names = work_format(compiler->source->work, "%s%s%.*s", program->names,
                                     program->width++ ? "," : "", (int)word.length, word.start);
        program->start += !name->first;
        declare_variable(compiler, name, a_number);
        compiler->outer_names++;
    }
}

struct rule_program rule_compile(const struct rule_source *source)
{
    const struct rule_outline outline = rule_parse(source);
    struct rule_compiler compiler = {.source = source,
                                     .draft = {.work = source->work, .program.names = ""}};
    compiler.machine = rule_machine_new(source->work, &compiler.draft.program);
    add_constant(&compiler, 0);
    compile_constants(&compiler, outline.constants);
    compile_state(&compiler, outline.state);
    uint32_t last = 0;
    for (const struct parse_tree *moves = outline.moves->first; moves; moves = moves->next) {
        const uint32_t node =
            compile_clauses(&compiler, moves->first->next, moves->first, compile_result).node;
        *(last ? &compiler.draft.nodes[last].next : &compiler.draft.program.moves) = node;
        last = node;
    }
    compiler.draft.program.constants = compiler.machine.lists.items;
    compiler.draft.program.constant_count = compiler.machine.lists.count;
    return compiler.draft.program;
}
