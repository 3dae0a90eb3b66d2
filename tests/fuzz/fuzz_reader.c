/* Any bytes as a file. How they are cut into reads, encoded or quoted changes no record. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unistr.h>

#include "client/input/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* An input's first byte chooses one of these, and its second the size of a read. */
static const struct reading_case {
    const char *request;
    struct options options;
} commands[] = {
    {"value nim {2} {3}", {0}},
    {"value nim", {0}},
    {"value wythoff", {0}},
    {"value", {0}},
    {"value nim", {.count_line = true, .skip = 1}},
    {"value bachet:{1} {2}", {.separator = "tab", .until = "0 0"}},
    {"value nim", {.record = "n a*n", .until = "0"}},
    {"value subtract:{s} {a}", {.record = "m s*m a*2", .count_line = true}},
    {"", {0}},
    {"value bachet:{k}", {.head = "t k"}},
    {"value nim", {.head = "k", .record = "a*k n p*(n-1)*k*2"}},
    {"value nim {b} {a-1}", {0}},
    {"value bachet:{k}", {.head = "k m", .records = "m", .until = "0"}},
    {"value rule(v -> g[v] where g=[{a}]) {k*2}", {.record = "n (k a*k)*n"}},
    {"value rule(n -> n-1 if \"{2}\") {1}", {.as_is = true}},
};

/* All that a run shows. */
struct outcome {
    struct text records; /* a line each: its number and fields, or ! and its problem */
    struct text messages;
    bool sound;
};

static struct text messages;

/* These three stand in for the console. */
bool complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&messages, format, arguments);
    va_end(arguments);
    return false;
}

bool complain_at(const char *file, size_t line, struct span message)
{
    return complain("%s:%zu: %.*s", file, line, SPAN(message));
}

void console_write_error(struct span bytes, bool is_progress)
{
    text_append(&messages, is_progress ? span_of("") : bytes);
}

static void require(bool holds, const char *what, struct span one, struct span other)
{
    if (holds)
        return;
    fprintf(stderr, "%s\n---\n%.*s\n---\n%.*s\n", what, (int)one.length, one.start,
            (int)other.length, other.start);
    abort();
}

static bool are_equal(struct span one, struct span other)
{
    return one.length == other.length && !memcmp(one.start, other.start, one.length);
}

static void put_on_standard_input(struct span bytes)
{
    int file = memfd_create("input", 0);
    if (pwrite(file, bytes.start, bytes.length, 0) < 0 || dup2(file, STDIN_FILENO) < 0)
        abort();
    close(file);
}

static void add_record(const struct request_template *template, const struct record *record,
                       struct text *out)
{
    struct text request = {0};
    if (record->problem)
        text_format(&request, "!%s", record->problem);
    else if (template->words.count > 0)
        request_template_fill(template, &template->words, record->fields, 1, &request);
    else
        text_format(&request, "=%.*s", (int)record->fields.length, record->fields.start);
    struct span shown = text_span(&request);
    require(!span_holds(shown, '\n') && !span_holds(shown, '\r'), "a record has a line end", shown,
            record->fields);
    text_format(out, "%zu ", record->line);
    text_append(out, shown);
    text_append_char(out, '\n');
    text_free(&request);
}

static struct outcome run(const struct reading_case *command, struct span bytes, size_t read_bytes,
                          bool is_file)
{
    static struct link *link;
    if (!link)
        link = link_open(&(struct options){.local = true, .limits = default_limits});
    const struct pool_block *mark = pool_mark();
    struct options options = command->options;
    options.limits = default_limits;
    options.words = span_of(command->request);
    struct request_template *template = pool_array(1, sizeof *template);
    struct record_reader reader = {0};
    put_on_standard_input(bytes);
    if (!record_format_read(&template->format, &options) ||
        (options.words.length > 0 && !fit_template(link, &options, options.words, template).ok) ||
        !rows_open(&reader.rows, &options, template))
        abort();
    reader.rows.source.read_bytes = read_bytes;
    reader.rows.source.is_file = is_file;

    struct outcome outcome = {.sound = reader_start(&reader)};
    for (struct record record; outcome.sound && reader_next(&reader, &record);)
        add_record(template, &record, &outcome.records);
    outcome.sound = outcome.sound && reader_conclude(&reader);
    outcome.messages = messages;
    messages = (struct text){0};

    source_rewind(&reader.rows.source); /* which closes its converter */
    pool_release(mark);
    return outcome;
}

static void outcome_free(struct outcome *outcome)
{
    text_free(&outcome->records);
    text_free(&outcome->messages);
}

static void require_same(const char *what, const struct outcome *whole, struct outcome other)
{
    /* A file may be refused before its records or after them, if its end only looks like a
     * terminator. */
    if (!whole->sound && !other.sound &&
        (whole->records.length == 0 || other.records.length == 0)) {
        outcome_free(&other);
        return;
    }
    struct span records[] = {text_span(&whole->records), text_span(&other.records)};
    struct span said[] = {text_span(&whole->messages), text_span(&other.messages)};
    require(are_equal(records[0], records[1]), what, records[0], records[1]);
    require(are_equal(said[0], said[1]) && whole->sound == other.sound, what, said[0], said[1]);
    outcome_free(&other);
}

static size_t count_letters(struct span text)
{
    size_t count = 0;
    for (bool in_braces = false; text.length > 0; text = span_skip(text, 1)) {
        in_braces = text.start[0] == '{' || (in_braces && text.start[0] != '}');
        count += !in_braces && is_letter_byte(text.start[0]);
    }
    return count;
}

/* A record with letters of its own stands for one that the core would refuse. */
static bool has_failed(const struct reading_case *command, const struct outcome *outcome)
{
    struct span lines = text_span(&outcome->records);
    for (struct span line; span_cut(lines, '\n', &line, &lines);)
        if (line.start[span_count_digits(line) + 1] == '!' ||
            (*command->request && count_letters(line) != count_letters(span_of(command->request))))
            return true;
    return !outcome->sound;
}

/* A pipe may fail where a file does not. If it does not fail, it gives what the file gives. */
static void check_pipe(const struct reading_case *command, const struct outcome *file,
                       struct outcome pipe)
{
    /* A pipe stops at a terminator inside a row, where a file may find that row to be a title. */
    bool stops_early = command->options.until &&
                       (command->options.record || command->options.head) &&
                       has_failed(command, file);
    if (has_failed(command, &pipe) || stops_early)
        outcome_free(&pipe);
    else
        require_same("a pipe gives other records", file, pipe);
}

/* As Windows saves text: UTF-16 with a byte-order mark, and CRLF. */
static void check_encoded(const struct reading_case *command, struct span text, size_t read_bytes)
{
    if (u8_check((const uint8_t *)text.start, text.length) || span_holds(text, '\r'))
        return;
    struct text plain = {0};
    struct text crlf = {0};
    text_append_string(&plain, "\ufeff\n");
    text_append(&plain, text);
    for (size_t i = 0; i < plain.length; i++)
        text_append(&crlf,
                    plain.bytes[i] == '\n' ? span_of("\r\n") : (struct span){plain.bytes + i, 1});
    size_t units = 0;
    uint16_t *wide = u8_to_u16((const uint8_t *)crlf.bytes, crlf.length, NULL, &units);
    struct outcome whole = run(command, text_span(&plain), plain.length, true);
    require_same("UTF-16 reads otherwise", &whole,
                 run(command, (struct span){(const char *)wide, 2 * units}, read_bytes, true));
    outcome_free(&whole);
    free(wide);
    text_free(&plain);
    text_free(&crlf);
}

/* Whatever a quoted name holds, its row and the next are read. */
static void check_quoted(struct span name, size_t read_bytes)
{
    struct text table = {0};
    text_append_string(&table, "name,a,b\n\"");
    for (size_t i = 0; i < name.length; i++)
        text_append(&table,
                    name.start[i] == '"' ? span_of("\"\"") : (struct span){name.start + i, 1});
    text_append_string(&table, "\",3,5\nBo,4,6\n");
    struct outcome outcome = run(&commands[0], text_span(&table), read_bytes, false);
    struct span rest = text_span(&outcome.records);
    bool right = span_strip(&rest, "2 value nim 3 5\n") &&
                 span_is(span_skip(rest, span_count_digits(rest)), " value nim 4 6\n");
    struct span records = text_span(&outcome.records);
    bool is_total = memmem(records.start, records.length, "add up", 6);
    require(right || is_total || span_holds(name, '\0'), "a quoted name spoils a row",
            text_span(&table), text_span(&outcome.records));
    outcome_free(&outcome);
    text_free(&table);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    const struct reading_case *command =
        &commands[(uint8_t)(data[0] - 'a') % (sizeof commands / sizeof *commands)];
    size_t read_bytes = data[1] % 16U + 1;
    struct span bytes = {(const char *)data + 2, size - 2};

    struct outcome whole = run(command, bytes, size, true);
    require_same("smaller reads give another result", &whole,
                 run(command, bytes, read_bytes, true));
    check_pipe(command, &whole, run(command, bytes, read_bytes, false));
    check_encoded(command, bytes, read_bytes);
    check_quoted(bytes, read_bytes);
    outcome_free(&whole);
    return 0;
}
