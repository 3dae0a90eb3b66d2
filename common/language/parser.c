/* The grammar, by recursive descent. Names and types are left to the checker. */
#include "language/parser.h"

#include <sys/param.h>

enum {
    MOST_NESTING = 200, /* of brackets and signs, which the parser recurses for */
    MOST_HEIGHT = 2000, /* of a tree, to which each operator of a long sum adds */
};

/* How tightly operators bind, loosest first. */
enum precedence {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_BITS_OR,
    LEVEL_BITS_AND,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN,
    LEVEL_POWER,
};

static const struct infix_mark {
    const char *mark;
    enum precedence level;
    enum rule_op op;
} infixes[] = {
    {"or", LEVEL_OR, OP_EITHER},
    {"||", LEVEL_OR, OP_EITHER},
    {"and", LEVEL_AND, OP_BOTH},
    {"&&", LEVEL_AND, OP_BOTH},
    {"<", LEVEL_COMPARISON, OP_LESS},
    {"<=", LEVEL_COMPARISON, OP_AT_MOST},
    {">", LEVEL_COMPARISON, OP_GREATER},
    {">=", LEVEL_COMPARISON, OP_AT_LEAST},
    {"==", LEVEL_COMPARISON, OP_EQUAL},
    {"!=", LEVEL_COMPARISON, OP_UNEQUAL},
    {"in", LEVEL_COMPARISON, OP_EQUAL},
    {"not", LEVEL_COMPARISON, OP_UNEQUAL}, /* as the start of `not in` */
    {"|", LEVEL_BITS_OR, OP_OR},
    {"&", LEVEL_BITS_AND, OP_AND},
    {"<<", LEVEL_SHIFT, OP_SHIFT_LEFT},
    {">>", LEVEL_SHIFT, OP_SHIFT_RIGHT},
    {"+", LEVEL_SUM, OP_ADD},
    {"-", LEVEL_SUM, OP_SUBTRACT},
    {"*", LEVEL_PRODUCT, OP_MULTIPLY},
    {"/", LEVEL_PRODUCT, OP_DIVIDE},
    {"//", LEVEL_PRODUCT, OP_DIVIDE},
    {"%", LEVEL_PRODUCT, OP_MODULO},
    {"**", LEVEL_POWER, OP_POWER},
    {"^", LEVEL_POWER, OP_POWER},
};

/* Each is an operator with a constant on its left: -x is 0 - x, and ~x is -1 - x. */
static const struct prefix_mark {
    const char *mark;
    enum precedence level;
    int constant;
    enum rule_op op;
} prefixes[] = {
    {"not", LEVEL_NOT, 0, OP_EQUAL},   {"!", LEVEL_SIGN, 0, OP_EQUAL},
    {"-", LEVEL_SIGN, 0, OP_SUBTRACT}, {"~", LEVEL_SIGN, -1, OP_SUBTRACT},
    {"+", LEVEL_SIGN, 0, OP_ADD},
};

struct phrase_parser {
    const struct script *script;
    struct lexeme token; /* the next, not yet used */
    struct lexeme previous;
    size_t nesting;
};

/* Takes the next token. */
static struct span advance(struct phrase_parser *parser)
{
    parser->previous = parser->token;
    parser->token = lexeme_after(parser->script, parser->token.word);
    return parser->previous.word;
}

static bool is_mark(struct lexeme token, const char *mark)
{
    return token.kind == LEXEME_MARK && span_is(token.spelling, mark);
}

static bool is_at(const struct phrase_parser *parser, const char *mark)
{
    return is_mark(parser->token, mark);
}

static bool skip(struct phrase_parser *parser, const char *mark)
{
    return is_at(parser, mark) && advance(parser).length > 0;
}

static noreturn void fail_expecting(const struct phrase_parser *parser, const char *expected)
{
    script_fail(parser->script, ERROR_SYNTAX, parser->token.word, "expected %s", expected);
}

/* The same, with what the word that stands there may have been meant as. */
static noreturn void fail_advising(const struct phrase_parser *parser, const char *expected)
{
    const char *advice = advice_for_word(parser->token.spelling);
    script_fail(parser->script, ERROR_SYNTAX, parser->token.word, "expected %s%s%s", expected,
                advice ? ": " : "", advice ? advice : "");
}

/* For a mark that follows an expression. */
static void expect(struct phrase_parser *parser, const char *mark, const char *expected)
{
    if (!skip(parser, mark))
        fail_advising(parser, expected);
}

static struct phrase *phrase_new(const struct phrase_parser *parser, enum phrase_kind kind,
                                 struct span word)
{
    struct phrase *phrase = arena_allocate(parser->script->arena, 1, sizeof *phrase);
    *phrase = (struct phrase){.kind = kind, .word = word, .extent = word};
    return phrase;
}

/* Stretches a phrase's extent over another piece of the text. */
static struct phrase *cover(struct phrase *phrase, struct span text)
{
    const char *start = MIN(phrase->extent.start, text.start);
    const char *end = MAX(phrase->extent.start + phrase->extent.length, text.start + text.length);
    phrase->extent = (struct span){start, (size_t)(end - start)};
    return phrase;
}

/* Returns the parent. A clause, a link or an argument is checked within those beside it. */
static struct phrase *adopt(const struct phrase_parser *parser, struct phrase *parent,
                            struct phrase *child)
{
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
    if (parent->kind == PHRASE_EACH || parent->kind == PHRASE_CHAIN || parent->kind == PHRASE_CALL)
        parent->height = MAX(parent->height + 1, child->height + parent->count);
    else
        parent->height = MAX(parent->height, child->height + 1);
    if (parent->height > MOST_HEIGHT)
        script_fail(parser->script, ERROR_LIMIT, child->word,
                    "more than %d operators or clauses depend on one another: put the cases in a "
                    "list",
                    MOST_HEIGHT);
    return cover(parent, child->extent);
}

static struct phrase *parse_name(struct phrase_parser *parser, enum phrase_kind kind,
                                 const char *expected)
{
    if (parser->token.kind != LEXEME_NAME)
        fail_expecting(parser, expected);
    return phrase_new(parser, kind, advance(parser));
}

static struct phrase *parse_expression(struct phrase_parser *parser);
static struct phrase *parse_level(struct phrase_parser *parser, enum precedence loosest);

/* Reads an expression as the next child, and returns the parent. */
static struct phrase *parse_child(struct phrase_parser *parser, struct phrase *parent)
{
    return adopt(parser, parent, parse_expression(parser));
}

static struct phrase *parse_child_if(struct phrase_parser *parser, struct phrase *parent,
                                     bool is_there)
{
    return is_there ? parse_child(parser, parent)
                    : adopt(parser, parent, phrase_new(parser, PHRASE_ABSENT, parent->word));
}

static struct phrase *parse_definition(struct phrase_parser *parser)
{
    const char *expected =
        "one name, = and a value, as in half = n/2; a condition is written with if";
    struct phrase *let = parse_name(parser, PHRASE_LET, expected);
    if (!skip(parser, "="))
        fail_expecting(parser, expected);
    return parse_child(parser, let);
}

/* `while` may also be a name, but no name is followed by the start of an expression. */
static bool is_at_while(const struct phrase_parser *parser)
{
    if (parser->token.kind != LEXEME_NAME || !span_is(parser->token.word, "while"))
        return false;
    const struct lexeme next = lexeme_after(parser->script, parser->token.word);
    return next.kind != LEXEME_MARK || is_mark(next, "(") || is_mark(next, "not") ||
           is_mark(next, "!") || is_mark(next, "~");
}

static struct phrase *parse_range(struct phrase_parser *parser, struct phrase *from)
{
    struct phrase *range = adopt(parser, phrase_new(parser, PHRASE_RANGE, advance(parser)), from);
    const bool is_open = is_at(parser, "by") || is_at_while(parser);
    parse_child_if(parser, range, !is_open);
    parse_child_if(parser, range, skip(parser, "by"));
    const bool has_while =
        parser->token.kind == LEXEME_NAME && span_is(parser->token.word, "while");
    if (has_while)
        advance(parser);
    else if (is_open)
        fail_expecting(parser, "'while', to stop a range that has no end");
    return parse_child_if(parser, range, has_while);
}

static struct phrase *parse_for(struct phrase_parser *parser)
{
    struct phrase *loop = phrase_new(parser, PHRASE_FOR, advance(parser));
    const bool bracketed = skip(parser, "(");
    do
        adopt(parser, loop, parse_name(parser, PHRASE_NAME, "a name, as in for k in 1..n"));
    while (skip(parser, ","));
    if ((bracketed && !skip(parser, ")")) || !skip(parser, "in"))
        fail_expecting(parser, "'in', as in for k in 1..n");
    struct phrase *source = parse_expression(parser);
    return adopt(parser, loop, is_at(parser, "..") ? parse_range(parser, source) : source);
}

static struct phrase *parse_clauses(struct phrase_parser *parser, struct span word,
                                    struct phrase *head)
{
    struct phrase *each = adopt(parser, phrase_new(parser, PHRASE_EACH, word), head);
    for (;;) {
        if (is_at(parser, "for"))
            adopt(parser, each, parse_for(parser));
        else if (is_at(parser, "if"))
            adopt(parser, each,
                  parse_child(parser, phrase_new(parser, PHRASE_IF, advance(parser))));
        else if (skip(parser, "let"))
            adopt(parser, each, parse_definition(parser));
        else
            return each;
    }
}

/* The items after the first, and the closing bracket. A comma may follow the last. */
static struct phrase *parse_later_items(struct phrase_parser *parser, struct phrase *phrase)
{
    const char *closer = phrase->kind == PHRASE_LIST ? "]" : ")";
    while (skip(parser, ",") && !is_at(parser, closer))
        parse_child(parser, phrase);
    expect(parser, closer, phrase->kind == PHRASE_LIST ? "a comma or ]" : "a comma or )");
    return cover(phrase, parser->previous.word);
}

static struct phrase *parse_list(struct phrase_parser *parser)
{
    struct phrase *list = phrase_new(parser, PHRASE_LIST, advance(parser));
    if (skip(parser, "]"))
        return cover(list, parser->previous.word);
    struct phrase *first = parse_expression(parser);
    if (!is_at(parser, "for"))
        return parse_later_items(parser, adopt(parser, list, first));
    struct phrase *each = parse_clauses(parser, list->word, first);
    expect(parser, "]", "for, if, let or ]");
    return cover(each, parser->previous.word);
}

static struct phrase *parse_call(struct phrase_parser *parser, struct phrase *call)
{
    call->kind = PHRASE_CALL;
    struct phrase *first = parse_expression(parser);
    if (!is_at(parser, "for"))
        return parse_later_items(parser, adopt(parser, call, first));
    adopt(parser, call, parse_clauses(parser, first->word, first));
    expect(parser, ")", "for, if, let or )");
    return cover(call, parser->previous.word);
}

static struct phrase *parse_atom(struct phrase_parser *parser)
{
    const struct lexeme token = parser->token;
    if (token.kind == LEXEME_NUMBER || token.kind == LEXEME_STRING) {
        struct phrase *literal = phrase_new(
            parser, token.kind == LEXEME_NUMBER ? PHRASE_NUMBER : PHRASE_STRING, token.word);
        literal->value = lexeme_value(parser->script, token);
        advance(parser);
        return literal;
    }
    if (is_at(parser, "["))
        return parse_list(parser);
    if (is_at(parser, "(")) {
        struct phrase *tuple = phrase_new(parser, PHRASE_TUPLE, advance(parser));
        parse_later_items(parser, parse_child(parser, tuple));
        tuple->first->is_bracketed |= tuple->count == 1;
        return tuple->count > 1 ? tuple : cover(tuple->first, tuple->extent);
    }
    if (is_at(parser, "*") && parser->previous.kind == LEXEME_MARK &&
        is_one_of(parser->previous.word.start[0], "([,"))
        fail_advising(parser, "an item");
    struct phrase *name = parse_name(parser, PHRASE_NAME, "a number, a name or a bracket");
    return skip(parser, "(") ? parse_call(parser, name) : name;
}

static struct phrase *parse_subscript(struct phrase_parser *parser, struct phrase *list)
{
    struct phrase *phrase = adopt(parser, phrase_new(parser, PHRASE_INDEX, advance(parser)), list);
    parse_child_if(parser, phrase, !is_at(parser, ":"));
    if (skip(parser, ":")) {
        phrase->kind = PHRASE_SLICE;
        parse_child_if(parser, phrase, !is_at(parser, ":") && !is_at(parser, "]"));
        parse_child_if(parser, phrase, skip(parser, ":") && !is_at(parser, "]"));
    }
    expect(parser, "]", "] after the index, or the : of a slice such as h[1:3]");
    return cover(phrase, parser->previous.word);
}

static struct phrase *parse_operand(struct phrase_parser *parser, enum precedence loosest)
{
    for (const struct prefix_mark *p = prefixes; p < prefixes + sizeof prefixes / sizeof *p; p++) {
        if (!is_at(parser, p->mark))
            continue;
        if (p->level == LEVEL_NOT && loosest > LEVEL_NOT)
            fail_expecting(parser, "a number: put 'not' and what it denies in brackets");
        struct phrase *phrase = phrase_new(parser, PHRASE_PREFIX, advance(parser));
        phrase->op = p->op;
        adopt(parser, phrase, phrase_new(parser, PHRASE_NUMBER, phrase->word));
        phrase->first->value = value_of_word(p->constant);
        return adopt(parser, phrase, parse_level(parser, p->level));
    }
    struct phrase *phrase = parse_atom(parser);
    while (is_at(parser, "["))
        phrase = parse_subscript(parser, phrase);
    return phrase;
}

/* The operator that comes next, if it binds at least so tightly. */
static const struct infix_mark *next_infix(const struct phrase_parser *parser,
                                           enum precedence loosest)
{
    for (const struct infix_mark *i = infixes; i < infixes + sizeof infixes / sizeof *i; i++)
        if (is_at(parser, i->mark))
            return i->level >= loosest ? i : NULL;
    return NULL;
}

/* A comparison, or `in`, and what stands on its right. */
static struct phrase *parse_link(struct phrase_parser *parser, const struct infix_mark *infix)
{
    const bool is_member = skip(parser, "not") || is_at(parser, "in");
    if (is_member && !is_at(parser, "in"))
        fail_expecting(parser, "'in', as in k not in [2, 5]");
    struct phrase *link =
        phrase_new(parser, is_member ? PHRASE_MEMBER : PHRASE_LINK, advance(parser));
    link->op = infix->op;
    struct phrase *right = parse_level(parser, LEVEL_BITS_OR);
    if (!is_member || !is_at(parser, ".."))
        return adopt(parser, link, right);
    struct phrase *range = adopt(parser, phrase_new(parser, PHRASE_RANGE, advance(parser)), right);
    adopt(parser, range, parse_level(parser, LEVEL_BITS_OR));
    parse_child_if(parser, range, false);
    return adopt(parser, link, parse_child_if(parser, range, false));
}

static struct phrase *parse_infix(struct phrase_parser *parser, const struct infix_mark *infix,
                                  struct phrase *left)
{
    if (is_at(parser, "^") && left->kind != PHRASE_NUMBER)
        script_fail(parser->script, ERROR_SYNTAX, parser->token.word,
                    "^ is a power only after a number, as in 2^k: write a**b or xor(a, b)");
    const enum phrase_kind kind = infix->level == LEVEL_COMPARISON ? PHRASE_CHAIN : PHRASE_OPERATOR;
    struct phrase *phrase = adopt(parser, phrase_new(parser, kind, parser->token.word), left);
    phrase->op = infix->op;
    if (kind != PHRASE_CHAIN) {
        advance(parser);
        const enum precedence right = infix->level == LEVEL_POWER ? LEVEL_SIGN : infix->level + 1;
        return adopt(parser, phrase, parse_level(parser, right));
    }
    while ((infix = next_infix(parser, LEVEL_COMPARISON)))
        adopt(parser, phrase, parse_link(parser, infix));
    return phrase;
}

static void nest(struct phrase_parser *parser)
{
    if (++parser->nesting > MOST_NESTING)
        script_fail(parser->script, ERROR_LIMIT, parser->token.word,
                    "more than %d levels are nested: name the inner ones with let", MOST_NESTING);
}

static struct phrase *parse_level(struct phrase_parser *parser, enum precedence loosest)
{
    nest(parser);
    struct phrase *phrase = parse_operand(parser, loosest);
    for (const struct infix_mark *infix = NULL; (infix = next_infix(parser, loosest));)
        phrase = parse_infix(parser, infix, phrase);
    parser->nesting--;
    return phrase;
}

/* An `if` starts a choice if `else` follows its condition. Otherwise it starts a clause. */
static bool is_at_choice(const struct phrase_parser *parser)
{
    int depth = 0;
    for (struct lexeme token = parser->token; is_at(parser, "if") && token.kind != LEXEME_END;) {
        token = lexeme_after(parser->script, token.word);
        depth += is_mark(token, "(") + is_mark(token, "[");
        depth -= is_mark(token, ")") + is_mark(token, "]");
        if (depth < 0 || (depth == 0 && (is_mark(token, "if") || is_mark(token, "for") ||
                                         is_mark(token, "let") || is_mark(token, ";"))))
            return false;
        if (depth == 0 && is_mark(token, "else"))
            return true;
    }
    return false;
}

static struct phrase *parse_expression(struct phrase_parser *parser)
{
    struct phrase *first = parse_level(parser, LEVEL_OR);
    const bool is_as_in_c = is_at(parser, "?");
    if (!is_as_in_c && !is_at_choice(parser))
        return first;
    nest(parser);
    struct phrase *choice = phrase_new(parser, PHRASE_CHOICE, advance(parser));
    if (is_as_in_c) {
        parse_child(parser, adopt(parser, choice, first));
        expect(parser, ":", "the colon of c ? a : b");
    } else {
        adopt(parser, parse_child(parser, choice), first);
        expect(parser, "else", "the else of a if c else b");
    }
    parse_child(parser, choice);
    parser->nesting--;
    return choice;
}

static struct phrase *parse_field(struct phrase_parser *parser)
{
    struct phrase *name = parse_name(parser, PHRASE_NAME, "a name, as in rule(n -> n-1)");
    const bool has_kind = parser->token.kind == LEXEME_NAME;
    struct phrase *field =
        phrase_new(parser, PHRASE_FIELD, has_kind ? advance(parser) : name->word);
    name->kind = has_kind ? PHRASE_NAME : PHRASE_ABSENT;
    return parse_child_if(parser, adopt(parser, field, name), skip(parser, "="));
}

/* A parser that stands after the first bracket. */
static struct phrase_parser parser_of(const struct script *script)
{
    struct span name;
    struct span rest;
    const bool has_bracket = span_cut(script->text, '(', &name, &rest);
    name.length += has_bracket;
    return (struct phrase_parser){.script = script, .token = lexeme_after(script, name)};
}

static void expect_end(struct phrase_parser *parser, const char *expected)
{
    expect(parser, ")", expected);
    if (parser->token.kind != LEXEME_END)
        fail_expecting(parser, "a blank after the ) that ends it");
}

struct parsed_rule parse_rule(const struct script *script)
{
    struct phrase_parser parser = parser_of(script);
    struct phrase *fields = phrase_new(&parser, PHRASE_GROUP, script->text);
    struct phrase *moves = phrase_new(&parser, PHRASE_GROUP, script->text);
    struct phrase *constants = phrase_new(&parser, PHRASE_GROUP, script->text);
    do
        adopt(&parser, fields, parse_field(&parser));
    while (skip(&parser, ","));
    expect(&parser, "->", "-> and the moves, as in rule(n -> n-1)");
    do {
        const struct span word = parser.token.word;
        adopt(&parser, moves, parse_clauses(&parser, word, parse_expression(&parser)));
    } while (skip(&parser, ";"));
    if (is_at(&parser, ","))
        fail_expecting(&parser, "a ; between moves, or brackets, as in (a, b) or k in [1, 3]");
    for (bool more = skip(&parser, "where"); more; more = skip(&parser, ","))
        adopt(&parser, constants, parse_definition(&parser));
    expect_end(&parser, constants->count
                            ? "a comma, or the ) that ends the rule"
                            : "an operator, for, if, let, where, ; or the ) that ends the rule");
    return (struct parsed_rule){fields, moves, constants};
}

const struct phrase *parse_formula(const struct script *script)
{
    struct phrase_parser parser = parser_of(script);
    const struct phrase *phrase = parse_expression(&parser);
    expect_end(&parser, "an operator, or the ) that ends it");
    return phrase;
}

bool phrase_is_plain_number(const struct phrase *phrase)
{
    if (phrase->kind == PHRASE_PREFIX && phrase->op == OP_SUBTRACT && !phrase->is_bracketed &&
        phrase->first->value.word == 0)
        phrase = phrase->last;
    return phrase->kind == PHRASE_NUMBER && !phrase->is_bracketed;
}
