/*
 * Fits the request in the arguments to its games, which it asks `describe` about. For a file, that
 * also finds the faults that every record would meet, such as bachet:0, so they are told once.
 */
#include "client/request/request_template.h"

#include "client/request/columns.h"
#include "games/registry.h"

struct fitting {
    struct link *link;
    struct request_template *template;
    bool as_is;
    bool has_records;
    bool checks;        /* a fault in the arguments ends the run */
    bool adds_fields;   /* the fields of --record that the words leave out are still to be added */
    struct reply fault; /* the first one; `ok` until then */
};

/* Keeps the reply if the link has failed, or if every record would be refused in the same way. */
static void keep_fault(struct fitting *fitting, struct reply reply)
{
    if (fitting->fault.ok && !reply.ok &&
        (reply.code.length == 0 ||
         (fitting->checks && words_include("syntax unknown invalid", reply.code))))
        fitting->fault = (struct reply){false, pool_copy(reply.code), pool_copy(reply.body)};
}

/* A rule with placeholders is not yet a game, but its fields are those of a rule with no moves. */
static struct span bare_rule(struct span rule)
{
    struct text *bare = pool_text();
    const char *arrow = memmem(rule.start, rule.length, "->", 2);
    size_t depth = 0;
    bool in_default = false;
    for (const char *at = rule.start; arrow && at < arrow; at++) {
        depth += is_one_of(*at, "([");
        depth -= is_one_of(*at, ")]");
        in_default &= *at != ',' || depth > 1;
        if (!in_default)
            text_append_string(bare, *at == '=' ? "=0" : (char[]){*at, '\0'});
        in_default |= *at == '=';
    }
    text_append_string(bare, " -> [])");
    return text_span(bare);
}

/* A single request for a built-in game needs no fitting, and is spared the question. */
static struct game_form learn_form(struct fitting *fitting, struct span game)
{
    const bool is_whole = !template_has_placeholder(game);
    const bool is_built_in = game_find(game) && !span_is_rule(game);
    struct span shape = span_of("");
    if (!fitting->fault.ok || span_holds(query_game_name(game), '{') ||
        (is_built_in && !fitting->has_records))
        return form_read(shape);
    if (!is_whole)
        game = span_is_rule(game) ? bare_rule(game) : query_game_name(game);
    struct reply reply = link_describe(fitting->link, game);
    if (reply.ok)
        reply_next_item(&reply.body, &shape);
    else if (is_whole || span_is(reply.code, "unknown") || reply.code.length == 0)
        keep_fault(fitting, reply);
    return form_read(shape);
}

/*
 * The placeholders for the fields of --record that the words leave out, each after a space. All but
 * the lengths are heaps, unless their names make them a state.
 */
static const char *fields_left_out(const struct fitting *fitting)
{
    const struct record_format *format = &fitting->template->format;
    const struct game_form *form = &fitting->template->form;
    const char *names = "";
    const char *heaps = "";
    size_t count = 0;
    for (size_t i = format->has_groups ? format->width - 1 : 0; i < format->width; i++) {
        const struct named_field *field = &format->fields[format->head_count + i];
        const bool is_heap = !field->is_length && !field->is_used;
        const bool is_named = is_heap && (field->depth == 0 || form->kinds.length > 0);
        names = pool_format("%s%.*s ", names, is_named ? (int)field->name.length : 0,
                            field->name.start);
        if (is_heap)
            heaps = pool_format("%s {%zu}", heaps, i + 1);
        count += is_heap;
    }
    struct span state;
    const size_t named =
        form->is_rule && !fitting->as_is ? form_pick_state(form, span_of(names), &state) : 0;
    const bool is_whole = named > 1 && named == form->width && !columns_are_series(span_of(names));
    return named > 0 && (named >= count || is_whole) ? pool_format(" %.*s", SPAN(state)) : heaps;
}

/* Appends the heaps of the part whose game is in hand, and moves past them. */
static void fit_part(struct fitting *fitting, struct scanner *scanner, size_t part,
                     struct text *out)
{
    struct request_template *template = fitting->template;
    struct game_form *form = &template->form;
    *form = learn_form(fitting, scanner->word);
    scanner_advance(scanner);
    struct span heaps = {scanner->word.start, 0};
    /* A + that no game follows is a string. */
    for (; scanner->kind == WORD_HEAP || (scanner->kind != WORD_END && scanner->rest.length == 0);
         scanner_advance(scanner))
        heaps = words_between(heaps.start, words_end(scanner->word));
    if (scanner->kind == WORD_END && fitting->adds_fields) {
        heaps = words_trim(pool_span("%.*s%s", SPAN(heaps), fields_left_out(fitting)));
        fitting->adds_fields = false;
    }
    for (struct span rest = heaps, word;
         fitting->has_records && (word = syntax_next_word(&rest)).length > 0;) {
        if (form_is_list(&template->format, word) && form->heaps == 2)
            template->paired |= field_bit(part);
        const bool is_number = form->kinds.length == 0 && words_look_numeric(word) &&
                               !span_holds(word, '{') && !span_holds(word, '}') &&
                               !syntax_has_fields(word);
        const char *cause = is_number ? words_to_number(word, &(uint64_t){0}) : NULL;
        if (cause)
            keep_fault(fitting, (struct reply){false, span_of("syntax"), span_of(cause)});
    }
    const char *doubt = form_append_heaps(form, heaps, &template->format, fitting->as_is, out);
    if (doubt && fitting->fault.ok)
        fitting->fault = (struct reply){false, span_of("syntax"), span_of(doubt)};
    if (heaps.length > 0 && template->format.has_rows) { /* a row only adds to these heaps */
        form->heaps = 0;
        form->is_rule = false;
    }
}

/* The verb may be `play`, which the core does not know. */
static struct span fit_position(struct fitting *fitting, struct span words)
{
    const struct query query = query_read(words);
    const enum operand operand = query.verb ? query.verb->operand : OPERAND_POSITION;
    if (operand != OPERAND_POSITION && !(fitting->checks && operand == OPERAND_GAME))
        return words;
    struct text *out = pool_text();
    text_append(out, words_trim(words_between(words.start, query.operands.start)));
    size_t part = 0;
    for (struct scanner scanner = scanner_start(query.operands); scanner.kind != WORD_END;) {
        text_format(out, " %.*s", SPAN(scanner.word));
        if (scanner.kind == WORD_GAME)
            fit_part(fitting, &scanner, part++, out);
        else
            scanner_advance(&scanner);
    }
    return text_span(out);
}

struct reply fit_request(struct link *link, struct span *words, bool as_is)
{
    struct fitting fitting = {link, pool_array(1, sizeof *fitting.template), as_is,
                              .fault.ok = true};
    *words = fit_position(&fitting, *words);
    return fitting.fault;
}

static bool complain_of_no_heap(const struct request_template *template)
{
    static const char cause[] =
        "the game has no heap after it, since a request with placeholders gets no other fields";
    const struct record_format *format = &template->format;
    for (size_t i = 0; i < format->width; i++) {
        const struct named_field *field = &format->fields[format->head_count + i];
        if (!field->is_used && !field->is_length && field->name.length > 0)
            return complain("%s; add one, as in '{%.*s}'", cause, SPAN(field->name));
    }
    if (format->width > 0)
        return complain("%s; give --record a field for the heap", cause);
    const uint64_t unused = ~request_template_layout(template).used | field_bit(SIZE_MAX);
    return complain("%s; add one, as in '{%d}'", cause, __builtin_ctzll(unused) + 1);
}

static bool read_template(struct request_template *template)
{
    if (!template_read(&template->words, template->source, NULL, &template->format))
        return false;
    const bool picks = template->words.slots & 1U << SLOT_FIELD;
    const struct query query = query_read(template->source);
    const enum operand operand = query.verb->operand;
    const struct span game = scanner_first_game(query.operands).word;
    template->appends = !picks && template->format.has_rows;
    template->takes_position = operand == OPERAND_POSITION;
    template->has_game = (operand == OPERAND_POSITION || operand == OPERAND_GAME) &&
                         (game.length == 0 || words_start_with(game, '{'));
    if (operand == OPERAND_NUMBER || query.verb == &check_verb) /* whose rows may hold `to` */
        template->form.heaps = operand == OPERAND_NUMBER;
    if (picks && template->takes_position && !template->has_game && query_lacks_heaps(&query))
        return complain_of_no_heap(template);
    return true;
}

struct reply fit_template(struct link *link, const struct options *options, struct span words,
                          struct request_template *template)
{
    const struct reply reported = {false, span_of(""), span_of("")};
    struct fitting fitting = {.link = link,
                              .template = template,
                              .as_is = options->as_is,
                              .has_records = true,
                              .checks = !options->json,
                              .fault.ok = true};
    /* The options mean the same for any operand, so they are tried on the smallest. */
    struct query trial = query_read(words);
    trial.operands = span_of(trial.verb->operand == OPERAND_POSITION ? "nim 1" : "1");
    if (fitting.checks && trial.options.length > 0 && trial.verb != &check_verb &&
        trial.verb->operand != OPERAND_GAME && !template_has_placeholder(trial.options))
        keep_fault(&fitting, link_ask(link, query_write(&trial)));

    /* A first reading shows which fields of --record the user has placed. */
    if (template->format.width > 0 &&
        !template_read(&template->words, words, NULL, &template->format))
        return reported;
    fitting.adds_fields = options->sized || !(template->words.slots & 1U << SLOT_FIELD);
    template->form = form_read(span_of(""));
    words = fit_position(&fitting, words);
    template->source =
        fitting.adds_fields ? pool_span("%.*s%s", SPAN(words), fields_left_out(&fitting)) : words;
    if (fitting.fault.ok && !read_template(template))
        return reported;
    if (!template->has_game)
        return fitting.fault;
    const struct reply list = link_describe(link, span_of(""));
    template->games = list.ok ? list.body : span_of("");
    keep_fault(&fitting, list);
    return fitting.fault;
}
