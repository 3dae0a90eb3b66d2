/* The grammar of rules, by recursive descent. Names and shapes are left to the compiler. */
#include "rule/tree.h"

#include <sys/param.h>

enum {
    MOST_NESTING = 200, /* of brackets and signs, which the parser recurses for */
    MOST_HEIGHT = 2000, /* of a tree, to which each operator of a long sum adds */
};

/* How tightly operators bind, loosest first. */
enum binding {
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_BITS_OR,
    BINDS_BITS_AND,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
    BINDS_POWER,
};

static const struct infix {
    const char *mark;
    enum binding binding;
    enum rule_op op;
} infixes[] = {
    {"or", BINDS_OR, OP_EITHER},
    {"||", BINDS_OR, OP_EITHER},
    {"and", BINDS_AND, OP_BOTH},
    {"&&", BINDS_AND, OP_BOTH},
    {"<", BINDS_COMPARISON, OP_LESS},
    {"<=", BINDS_COMPARISON, OP_AT_MOST},
    {">", BINDS_COMPARISON, OP_GREATER},
    {">=", BINDS_COMPARISON, OP_AT_LEAST},
    {"==", BINDS_COMPARISON, OP_EQUAL},
    {"!=", BINDS_COMPARISON, OP_UNEQUAL},
    {"|", BINDS_BITS_OR, OP_OR},
    {"&", BINDS_BITS_AND, OP_AND},
    {"<<", BINDS_SHIFT, OP_SHIFT_LEFT},
    {">>", BINDS_SHIFT, OP_SHIFT_RIGHT},
    {"+", BINDS_SUM, OP_ADD},
    {"-", BINDS_SUM, OP_SUBTRACT},
    {"*", BINDS_PRODUCT, OP_MULTIPLY},
    {"/", BINDS_PRODUCT, OP_DIVIDE},
    {"//", BINDS_PRODUCT, OP_DIVIDE},
    {"%", BINDS_PRODUCT, OP_MODULO},
    {"**", BINDS_POWER, OP_POWER},
    {"^", BINDS_POWER, OP_POWER},
};

/* Each is an operator with a constant on its left: -x is 0 - x, and ~x is -1 - x. */
static const struct prefix {
    const char *mark;
    enum binding binding;
    int constant;
    enum rule_op op;
} prefixes[] = {
    {"not", BINDS_NOT, 0, OP_EQUAL},   {"!", BINDS_SIGN, 0, OP_EQUAL},
    {"-", BINDS_SIGN, 0, OP_SUBTRACT}, {"~", BINDS_SIGN, -1, OP_SUBTRACT},
    {"+", BINDS_SIGN, 0, OP_ADD},
};

/* What to say of a mark that stands where another was expected. */
static const struct {
    const char *mark;
    const char *advice;
} advice[] = {
    {"=", "a comparison is written ==, and a name is given by let or where"},
    {"else", "a choice is written c ? a : b"},
    {"if", "a choice is written c ? a : b"},
    {"in", "'in' follows 'for NAME'; to test a number, write k == 1 or k == 3"},
    {"..", "a range follows 'for NAME in', as in [k for k in 1..n]"},
    {"for", "a list that is made by 'for' has square brackets, and one expression before it"},
};

struct rule_parser {
    const struct rule_source *source;
    struct rule_token token; /* the next, not yet used */
    struct rule_token previous;
    size_t nesting;
};

/* Takes the next token. */
static struct span advance(struct rule_parser *parser)
{
    parser->previous = parser->token;
    parser->token = rule_token_after(parser->source, parser->token.word);
    return parser->previous.word;
}

static bool is_at(const struct rule_parser *parser, const char *mark)
{
    return parser->token.kind == TOKEN_MARK && span_is(parser->token.word, mark);
}

static bool skip(struct rule_parser *parser, const char *mark)
{
    return is_at(parser, mark) && advance(parser).length > 0;
}

static noreturn void fail_expecting(const struct rule_parser *parser, const char *expected)
{
    rule_fail_at(parser->source, ERROR_SYNTAX, parser->token.word, "expected %s", expected);
}

/* For a mark that follows an expression. */
static void expect(struct rule_parser *parser, const char *mark, const char *expected)
{
    if (skip(parser, mark))
        return;
    for (size_t i = 0; i < sizeof advice / sizeof *advice; i++)
        if (is_at(parser, advice[i].mark))
            expected = work_format(parser->source->work, "%s: %s", expected, advice[i].advice);
    fail_expecting(parser, expected);
}

static struct parse_tree *tree_new(const struct rule_parser *parser, enum parse_tree_kind kind,
                                   struct span word)
{
    struct parse_tree *tree = work_allocate(parser->source->work, 1, sizeof *tree);
    *tree = (struct parse_tree){.kind = kind, .word = word};
    return tree;
}

static struct parse_tree *number_new(const struct rule_parser *parser, struct span word, int64_t n)
{
    struct parse_tree *tree = tree_new(parser, TREE_NUMBER, word);
    tree->number = n;
    return tree;
}

/* Returns the parent. A clause, a link or an argument is compiled within those beside it. */
static struct parse_tree *adopt(const struct rule_parser *parser, struct parse_tree *parent,
                                struct parse_tree *child)
{
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
    if (parent->kind == TREE_EACH || parent->kind == TREE_CHAIN || parent->kind == TREE_CALL)
        parent->height = MAX(parent->height + 1, child->height + parent->count);
    else
        parent->height = MAX(parent->height, child->height + 1);
    if (parent->height > MOST_HEIGHT)
        rule_fail_at(parser->source, ERROR_LIMIT, child->word,
                     "more than %d operators or clauses depend on one another: put the cases in a "
                     "list",
                     MOST_HEIGHT);
    return parent;
}

static struct parse_tree *parse_name(struct rule_parser *parser, enum parse_tree_kind kind,
                                     const char *expected)
{
    if (parser->token.kind != TOKEN_NAME)
        fail_expecting(parser, expected);
    return tree_new(parser, kind, advance(parser));
}

static struct parse_tree *parse_expression(struct rule_parser *parser);

/* Reads an expression as the next child, and returns the parent. */
static struct parse_tree *parse_child(struct rule_parser *parser, struct parse_tree *parent)
{
    return adopt(parser, parent, parse_expression(parser));
}

static struct parse_tree *parse_definition(struct rule_parser *parser)
{
    struct parse_tree *let = parse_name(parser, TREE_LET, "a name, as in half = n/2");
    if (!skip(parser, "="))
        fail_expecting(parser, "= and a value, as in half = n/2");
    return parse_child(parser, let);
}

static struct parse_tree *parse_for(struct rule_parser *parser)
{
    struct parse_tree *loop = tree_new(parser, TREE_FOR, advance(parser));
    const bool bracketed = skip(parser, "(");
    do
        adopt(parser, loop, parse_name(parser, TREE_NAME, "a name, as in for k in 1..n"));
    while (skip(parser, ","));
    if ((bracketed && !skip(parser, ")")) || !skip(parser, "in"))
        fail_expecting(parser, "'in', as in for k in 1..n");
    struct parse_tree *source = parse_expression(parser);
    if (!is_at(parser, ".."))
        return adopt(parser, loop, source);
    struct parse_tree *range = adopt(parser, tree_new(parser, TREE_RANGE, advance(parser)), source);
    parse_child(parser, range);
    adopt(parser, range,
          skip(parser, "by") ? parse_expression(parser) : number_new(parser, range->word, 1));
    return adopt(parser, loop, range);
}

static struct parse_tree *parse_clauses(struct rule_parser *parser, struct span word,
                                        struct parse_tree *head)
{
    struct parse_tree *each = adopt(parser, tree_new(parser, TREE_EACH, word), head);
    for (;;) {
        if (is_at(parser, "for"))
            adopt(parser, each, parse_for(parser));
        else if (is_at(parser, "if"))
            adopt(parser, each, parse_child(parser, tree_new(parser, TREE_IF, advance(parser))));
        else if (skip(parser, "let"))
            adopt(parser, each, parse_definition(parser));
        else
            return each;
    }
}

/* The items after the first, and the closing bracket. A comma may follow the last. */
static struct parse_tree *parse_later_items(struct rule_parser *parser, struct parse_tree *tree)
{
    const char *closer = tree->kind == TREE_LIST ? "]" : ")";
    while (skip(parser, ",") && !is_at(parser, closer))
        parse_child(parser, tree);
    expect(parser, closer, tree->kind == TREE_LIST ? "a comma or ]" : "a comma or )");
    return tree;
}

static struct parse_tree *parse_list(struct rule_parser *parser)
{
    struct parse_tree *list = tree_new(parser, TREE_LIST, advance(parser));
    if (skip(parser, "]"))
        return list;
    struct parse_tree *first = parse_expression(parser);
    if (!is_at(parser, "for"))
        return parse_later_items(parser, adopt(parser, list, first));
    struct parse_tree *each = parse_clauses(parser, list->word, first);
    expect(parser, "]", "for, if, let or ]");
    return each;
}

static struct parse_tree *parse_atom(struct rule_parser *parser)
{
    if (parser->token.kind == TOKEN_NUMBER) {
        advance(parser);
        return number_new(parser, parser->previous.word, parser->previous.number);
    }
    if (is_at(parser, "["))
        return parse_list(parser);
    if (is_at(parser, "(")) {
        struct parse_tree *tuple = tree_new(parser, TREE_TUPLE, advance(parser));
        parse_later_items(parser, parse_child(parser, tuple));
        return tuple->count > 1 ? tuple : tuple->first;
    }
    struct parse_tree *name = parse_name(parser, TREE_NAME, "a number, a name or a bracket");
    if (!skip(parser, "("))
        return name;
    name->kind = TREE_CALL;
    return parse_later_items(parser, parse_child(parser, name));
}

static struct parse_tree *parse_binding(struct rule_parser *parser, enum binding loosest);

static struct parse_tree *parse_operand(struct rule_parser *parser, enum binding loosest)
{
    for (const struct prefix *p = prefixes; p < prefixes + sizeof prefixes / sizeof *p; p++) {
        if (!is_at(parser, p->mark))
            continue;
        if (p->binding == BINDS_NOT && loosest > BINDS_NOT)
            fail_expecting(parser, "a number: put 'not' and what it denies in brackets");
        struct parse_tree *tree = tree_new(parser, TREE_OPERATOR, advance(parser));
        tree->op = p->op;
        adopt(parser, tree, number_new(parser, tree->word, p->constant));
        return adopt(parser, tree, parse_binding(parser, p->binding));
    }
    struct parse_tree *tree = parse_atom(parser);
    while (is_at(parser, "[")) {
        tree = adopt(parser, tree_new(parser, TREE_INDEX, advance(parser)), tree);
        parse_child(parser, tree);
        expect(parser, "]", "] after the index");
    }
    return tree;
}

/* The operator that comes next, if it binds at least so tightly. */
static const struct infix *next_infix(const struct rule_parser *parser, enum binding loosest)
{
    for (const struct infix *i = infixes; i < infixes + sizeof infixes / sizeof *i; i++)
        if (is_at(parser, i->mark))
            return i->binding >= loosest ? i : NULL;
    return NULL;
}

static struct parse_tree *parse_infix(struct rule_parser *parser, const struct infix *infix,
                                      struct parse_tree *left)
{
    if (is_at(parser, "^") && parser->previous.kind != TOKEN_NUMBER)
        rule_fail_at(parser->source, ERROR_SYNTAX, parser->token.word,
                     "^ is a power only after a number, as in 2^k: write a**b or xor(a, b)");
    const enum parse_tree_kind kind =
        infix->binding == BINDS_COMPARISON ? TREE_CHAIN : TREE_OPERATOR;
    struct parse_tree *tree = adopt(parser, tree_new(parser, kind, parser->token.word), left);
    tree->op = infix->op;
    if (kind != TREE_CHAIN) {
        advance(parser);
        const enum binding right = infix->binding == BINDS_POWER ? BINDS_SIGN : infix->binding + 1;
        return adopt(parser, tree, parse_binding(parser, right));
    }
    while ((infix = next_infix(parser, BINDS_COMPARISON))) {
        struct parse_tree *link = tree_new(parser, TREE_LINK, advance(parser));
        link->op = infix->op;
        adopt(parser, tree, adopt(parser, link, parse_binding(parser, BINDS_BITS_OR)));
    }
    return tree;
}

static void nest(struct rule_parser *parser)
{
    if (++parser->nesting > MOST_NESTING)
        rule_fail_at(parser->source, ERROR_LIMIT, parser->token.word,
                     "more than %d levels are nested: name the inner ones with let", MOST_NESTING);
}

static struct parse_tree *parse_binding(struct rule_parser *parser, enum binding loosest)
{
    nest(parser);
    struct parse_tree *tree = parse_operand(parser, loosest);
    for (const struct infix *infix = NULL; (infix = next_infix(parser, loosest));)
        tree = parse_infix(parser, infix, tree);
    parser->nesting--;
    return tree;
}

static struct parse_tree *parse_expression(struct rule_parser *parser)
{
    struct parse_tree *tree = parse_binding(parser, BINDS_OR);
    if (!is_at(parser, "?"))
        return tree;
    nest(parser);
    tree = adopt(parser, tree_new(parser, TREE_CHOICE, advance(parser)), tree);
    parse_child(parser, tree);
    expect(parser, ":", "the colon of c ? a : b");
    parse_child(parser, tree);
    parser->nesting--;
    return tree;
}

struct rule_outline rule_parse(const struct rule_source *source)
{
    struct rule_parser parser = {.source = source};
    parser.token = rule_token_after(source, (struct span){source->text.start, strlen("rule(")});
    struct parse_tree *state = tree_new(&parser, TREE_GROUP, source->text);
    struct parse_tree *moves = tree_new(&parser, TREE_GROUP, source->text);
    struct parse_tree *constants = tree_new(&parser, TREE_GROUP, source->text);
    do {
        struct parse_tree *name = parse_name(&parser, TREE_LET, "a name, as in rule(n -> n-1)");
        adopt(&parser, state, skip(&parser, "=") ? parse_child(&parser, name) : name);
    } while (skip(&parser, ","));
    expect(&parser, "->", "-> and the moves, as in rule(n -> n-1)");
    do {
        const struct span word = parser.token.word;
        adopt(&parser, moves, parse_clauses(&parser, word, parse_expression(&parser)));
    } while (skip(&parser, ";"));
    if (is_at(&parser, ","))
        fail_expecting(&parser, "a ; between moves, or brackets around the numbers of a state");
    for (bool more = skip(&parser, "where"); more; more = skip(&parser, ","))
        adopt(&parser, constants, parse_definition(&parser));
    expect(&parser, ")",
           constants->count ? "a comma, or the ) that ends the rule"
                            : "an operator, for, if, let, where, ; or the ) that ends the rule");
    if (parser.token.kind != TOKEN_END)
        fail_expecting(&parser, "a blank after the ) that ends the rule");
    return (struct rule_outline){state, moves, constants};
}
