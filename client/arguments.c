/*
 * Fits the request in the arguments to its games, which it asks `describe` about. For a file, that
 * also finds the faults that every record would meet, such as bachet:0, so they are told once.
 */
#include "client/drivers.h"
#include "client/prompt/commands.h"
#include "client/request/query.h"
#include "client/util/words.h"
#include "games/registry.h"

struct fitting {
    struct link *link;
    const struct options *options;
    struct request_template *template;
    bool checks; /* a fault in the arguments ends the run */
    enum link_status status;
    struct text refusal; /* a reply line */
};

/* A rule with placeholders is not yet a game, but its fields are those of a rule with no moves. */
static void append_bare_rule(struct span rule, struct text *out)
{
    const char *arrow = memmem(rule.start, rule.length, "->", 2);
    size_t depth = 0;
    bool in_default = false;
    for (const char *at = rule.start; arrow && at < arrow; at++) {
        depth += is_one_of(*at, "([");
        depth -= is_one_of(*at, ")]");
        in_default &= *at != ',' || depth > 1;
        if (!in_default)
            text_append_string(out, *at == '=' ? "=0" : (char[]){*at, '\0'});
        in_default |= *at == '=';
    }
    text_append_string(out, " -> [])");
}

static struct reply ask(struct fitting *fitting, struct text *request)
{
    struct reply reply = {0};
    if (fitting->status == LINK_OK && fitting->refusal.length == 0)
        fitting->status = link_ask(fitting->link, text_span(request), &reply);
    text_free(request);
    return reply;
}

static void keep_fault(struct fitting *fitting, const struct reply *reply)
{
    if (fitting->checks && words_include("syntax unknown invalid", reply->code))
        reply_append(&fitting->refusal, reply);
}

static void learn_form(struct fitting *fitting, struct span game)
{
    bool is_whole = !template_has_placeholder(game);
    bool is_built_in = game_find(game) && !span_is_rule(game);
    form_free(&fitting->template->form);
    if (span_holds(query_game_name(game), '{') || (is_built_in && !fitting->template->format))
        return;
    struct text request = {0};
    text_append_string(&request, "describe ");
    if (!is_whole && span_is_rule(game))
        append_bare_rule(game, &request);
    else
        text_append(&request, is_whole ? game : query_game_name(game));
    struct reply reply = ask(fitting, &request);
    if (reply.ok)
        form_read(&fitting->template->form, reply.body);
    else if (is_whole || span_is(reply.code, "unknown"))
        keep_fault(fitting, &reply);
}

/* The options mean the same for any operand, so they are tried on the smallest. */
static void check_options(struct fitting *fitting, const struct query *query)
{
    enum operand operand = query->verb->operand;
    if (!fitting->checks || query->options.length == 0 || query->verb == &check_verb ||
        operand == OPERAND_GAME || template_has_placeholder(query->options))
        return;
    struct text request = {0};
    text_format(&request, "%.*s %.*s %s", SPAN(query->name), SPAN(query->options),
                operand == OPERAND_POSITION ? "nim 1" : "1");
    struct reply reply = ask(fitting, &request);
    keep_fault(fitting, &reply);
}

static void check_number(struct fitting *fitting, struct span word)
{
    struct text cause = {0};
    if (fitting->refusal.length == 0 && !span_holds(word, '}') && !span_holds(word, '{') &&
        !span_holds(word, '/') && !words_to_number(word, &(uint64_t){0}, &cause))
        keep_fault(fitting, &(struct reply){false, span_of("syntax"), text_span(&cause)});
    text_free(&cause);
}

/* Moves past the heaps of a part. A + that no game can follow is a string. */
static struct span take_heaps(struct scanner *scanner)
{
    struct span heaps = {scanner->word.start, 0};
    for (; scanner->kind == WORD_HEAP || (scanner->kind != WORD_END && scanner->rest.length == 0);
         scanner_advance(scanner))
        heaps = words_between(heaps.start, words_end(scanner->word));
    return heaps;
}

static void fit_part(struct fitting *fitting, struct scanner *scanner, size_t part,
                     struct text *out)
{
    struct request_template *template = fitting->template;
    const struct record_format *format = template->format;
    learn_form(fitting, scanner->word);
    scanner_advance(scanner);
    struct span heaps = take_heaps(scanner);
    for (struct span rest = heaps, word; format && (word = syntax_next_word(&rest)).length > 0;) {
        if (form_is_list(format, word) && template->form.heaps == 2)
            template->paired |= field_bit(part);
        if (template->form.kinds.length == 0 && words_look_numeric(word))
            check_number(fitting, word);
    }
    struct text fitted = {0};
    if (form_append_heaps(&template->form, heaps, format ? format : &(struct record_format){0},
                          fitting->options->as_is, &fitted))
        text_append(out, text_span(&fitted));
    else if (fitting->refusal.length == 0)
        text_format(&fitting->refusal, "err syntax %.*s\n", SPAN(text_span(&fitted)));
    text_free(&fitted);
    if (heaps.length > 0 && format && format->columns) { /* a row only adds to these heaps */
        template->form.heaps = 0;
        template->form.is_rule = false;
    }
}

static void fit_position(struct fitting *fitting, struct text *words)
{
    struct query query = query_read(text_span(words));
    const struct command *command = commands_find(query.name);
    const struct verb *verb = command ? &command->verb : query.verb;
    if (!verb ||
        (verb->operand != OPERAND_POSITION && !(fitting->checks && verb->operand == OPERAND_GAME)))
        return;
    struct text out = {0};
    text_append(&out, words_trim(words_between(words->bytes, query.operands.start)));
    size_t part = 0;
    for (struct scanner scanner = scanner_start(query.operands); scanner.kind != WORD_END;) {
        text_format(&out, " %.*s", SPAN(scanner.word));
        if (scanner.kind == WORD_GAME)
            fit_part(fitting, &scanner, part++, &out);
        else
            scanner_advance(&scanner);
    }
    text_free(words);
    *words = out;
}

static enum status conclude(struct fitting *fitting)
{
    enum status status = STATUS_OK;
    if (fitting->status != LINK_OK) {
        status = link_failure(fitting->status);
    } else if (fitting->refusal.length > 0) {
        fitting->refusal.length--;
        status = single_print(fitting->options, reply_read(text_span(&fitting->refusal)));
    }
    text_free(&fitting->refusal);
    return status;
}

enum status arguments_fit_request(struct link *link, struct options *options)
{
    struct request_template template = {0};
    struct fitting fitting = {link, options, &template, .checks = false};
    struct text words = {0};
    text_append(&words, text_span(&options->words));
    fit_position(&fitting, &words);
    enum status status = conclude(&fitting);
    request_template_free(&template);
    text_free(&options->words);
    options->words = words;
    return status;
}

enum status arguments_fit_template(struct link *link, const struct options *options,
                                   struct text *words, struct request_template *template)
{
    struct fitting fitting = {link, options, template, .checks = !options->json};
    struct query query = query_read(text_span(words));
    check_options(&fitting, &query);
    fit_position(&fitting, words);
    /* Which fields follow the words depends on the last game, and they must be fitted in turn. */
    size_t length = words->length;
    bool sound = fitting.refusal.length > 0 || request_template_complete(template, words, options);
    if (words->length > length)
        fit_position(&fitting, words);
    enum status status = conclude(&fitting);
    if (status != STATUS_OK)
        return status;
    if (!sound || !request_template_read(template, text_span(words)))
        return STATUS_ERROR;
    enum link_status asked = template->has_game ? link_list_games(link, &template->games) : LINK_OK;
    return asked == LINK_OK ? STATUS_OK : link_failure(asked);
}
