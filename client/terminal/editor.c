/* Reads lines from the user through libedit, with completion and a history. */
#include "client/terminal/editor.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

#include "client/input/fold.h"
#include "client/link/link.h"
#include "client/terminal/screen.h"

#define MOST_LINES   1000 /* in the history */
#define LONGEST_KEPT 4096 /* in its file, which is written anew for each line */

struct editor {
    completer *complete;
    void *context;
    const char *history_file; /* or NULL */
    struct text *line;
    EditLine *edit; /* NULL without a terminal */
    History *past;
    const char *prompt;
    bool dropped;   /* Ctrl-C ended the line */
    bool continues; /* the line goes on with a rule that an earlier one opened */
};

/* The editor that is reading a line, for the functions that libedit calls. */
static struct editor *reading;

void completions_offer(struct completions *completions, const char *word, const char *summary)
{
    if (strncasecmp(word, completions->start.start, completions->start.length) != 0)
        return;
    text_format(completions->lines, "%s\t%s\n", word, summary);
    if (completions->count++ == 0)
        completions->common = span_of(word);
    while (strncmp(word, completions->common.start, completions->common.length) != 0)
        completions->common.length--;
    completions->width = MAX(completions->width, strlen(word));
}

/* NULL if the user has no place for the file, or wants none. Its folders are made. */
static const char *history_path(void)
{
    const char *named = getenv("GRUNDY_HISTORY");
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (named)
        return *named ? named : NULL;
    const bool has_state = state && *state == '/';
    if (!has_state && !(home && *home == '/'))
        return NULL;
    const char *path = has_state ? pool_format("%s/grundy/history", state)
                                 : pool_format("%s/.local/state/grundy/history", home);
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(pool_copy(words_between(path, slash)).start, S_IRWXU);
    return path;
}

static History *history_open(const char *path)
{
    History *past = history_init();
    HistEvent event;
    history(past, &event, H_SETSIZE, MOST_LINES);
    history(past, &event, H_SETUNIQUE, 1);
    if (path)
        history(past, &event, H_LOAD, path);
    return past;
}

/* The file is a convenience, so trouble with it is passed over. */
static void history_add(History *past, const char *path, const char *line)
{
    HistEvent event;
    history(past, &event, H_ENTER, line);
    if (!path || strlen(line) > LONGEST_KEPT)
        return;
    /*
     * The file is read again, to keep what other prompts have added since. libedit would empty a
     * file that is no history, and would change the mode even of /dev/null.
     */
    History *shared = history_open(NULL);
    struct stat file;
    if (stat(path, &file) != 0 ||
        (S_ISREG(file.st_mode) &&
         (history(shared, &event, H_LOAD, path) >= 0 || file.st_size == 0))) {
        history(shared, &event, H_ENTER, line);
        history(shared, &event, H_SAVE, path);
    }
    history_end(shared);
}

static const char *current_prompt(EditLine *edit)
{
    (void)edit;
    return reading->prompt;
}

static void list_completions(const struct completions *completions)
{
    const size_t width = completions->width + 2;
    const size_t across = MAX((screen_measure().columns - 1) / width, 1);
    struct text *out = pool_text();
    struct span rest = text_span(completions->lines);
    struct span line;
    for (size_t i = 0; span_cut(rest, '\n', &line, &rest); i++) {
        span_cut(line, '\t', &line, &(struct span){0});
        text_format(out, "%s%-*.*s", i % across == 0 ? "\n" : "", (int)width, SPAN(line));
    }
    text_append_char(out, '\n');
    console_write(text_span(out));
}

/*
 * Types what the choices have in common, or lists them if that adds nothing. A tab that completes
 * nothing is a blank. Were it dropped, a pasted 1, 2 and 3 would be 123.
 */
static unsigned char complete_word(EditLine *edit, wint_t key)
{
    (void)key;
    const LineInfo *line = el_line(edit);
    const char *start = line->cursor;
    while (start > line->buffer && !is_blank(start[-1]))
        start--;
    struct completions choices = {words_between(start, line->cursor), .lines = pool_text()};
    if (!reading->continues)
        reading->complete(reading->context, words_between(line->buffer, start), &choices);
    const bool is_stuck = choices.common.length == choices.start.length;
    /* Keys that are already waiting were pasted, and not typed. */
    const bool is_pasted = poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
    if (choices.count == 0 || (is_stuck && is_pasted)) {
        el_insertstr(edit, " ");
    } else if (is_stuck && choices.count > 1) {
        list_completions(&choices);
        return CC_REDISPLAY;
    } else {
        const bool is_whole =
            choices.count == 1 && !is_one_of(words_end(choices.common)[-1], "=:(");
        el_deletestr(edit, (int)choices.start.length);
        el_insertstr(edit, pool_format("%.*s%s", SPAN(choices.common), is_whole ? " " : ""));
    }
    return CC_REFRESH;
}

static unsigned char drop_line(EditLine *edit, wint_t key)
{
    (void)key;
    (void)edit;
    reading->dropped = true;
    return CC_EOF;
}

static void bind_keys(EditLine *edit)
{
    /* Other shells have taught these to everyone. ~/.editrc may change them. */
    el_set(edit, EL_EDITOR, "emacs");
    el_set(edit, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(edit, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(edit, EL_BIND, "\\e[1;5C", "em-next-word", NULL);
    el_set(edit, EL_BIND, "\\e[1;5D", "ed-prev-word", NULL);
    el_set(edit, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    el_source(edit, NULL);

    /* el_set() would leak its copies of these names. */
    el_wset(edit, EL_ADDFN, L"grundy-complete", L"Complete the word", complete_word);
    el_wset(edit, EL_ADDFN, L"grundy-drop", L"Drop the line", drop_line);
    el_set(edit, EL_BIND, "^I", "grundy-complete", NULL);
    /* Ctrl-C is a key here, since a signal is lost if it falls between two reads. */
    el_set(edit, EL_BIND, "^C", "grundy-drop", NULL);
    el_set(edit, EL_BIND, "-a", "^C", "grundy-drop", NULL);
    el_set(edit, EL_SETTY, "-d", "-intr", NULL);
}

/* libedit's own reader drops what it cannot decode, which would join the numbers around it. */
static int read_character(EditLine *edit, wchar_t *character)
{
    (void)edit;
    mbstate_t state = {0};
    size_t length;
    do {
        char byte;
        const ssize_t count = read(STDIN_FILENO, &byte, 1);
        if (count != 1)
            return (int)count;
        length = mbrtowc(character, &byte, 1, &state);
    } while (length == (size_t)-2);
    if (length == (size_t)-1)
        *character = L'?';
    return 1;
}

struct editor *editor_open(completer *complete, void *context, bool saves_history)
{
    struct editor *editor = pool_array(1, sizeof *editor);
    *editor = (struct editor){complete, context, saves_history ? history_path() : NULL, pool_text(),
                              .prompt = ""};
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return editor;
    /* A terminal sends UTF-8 even where nobody has set a locale. */
    const char *locale = setlocale(LC_CTYPE, "");
    if (!locale || !strcmp(locale, "C"))
        setlocale(LC_CTYPE, "C.UTF-8");
    link_catch_interrupts();
    editor->past = history_open(editor->history_file);
    editor->edit = el_init("grundy", stdin, stdout, stderr);
    el_set(editor->edit, EL_PROMPT, current_prompt);
    el_set(editor->edit, EL_SIGNAL, 1);
    el_wset(editor->edit, EL_GETCFN, read_character);
    el_set(editor->edit, EL_HIST, history, editor->past);
    bind_keys(editor->edit);
    return editor;
}

void editor_close(struct editor *editor)
{
    if (editor->edit) {
        el_end(editor->edit);
        history_end(editor->past);
    }
}

static bool read_edited(struct editor *editor)
{
    for (;;) {
        int count = 0;
        editor->dropped = false;
        link_take_interrupt(); /* one from before this line has had its effect */

        el_set(editor->edit, EL_PREP_TERM, 1); /* before the prompt shows, or keys echo twice */
        const char *typed = el_gets(editor->edit, &count);
        const bool signalled = count < 0 && errno == EINTR;
        if (typed) {
            text_append(editor->line, (struct span){typed, strcspn(typed, "\r\n")});
            return true;
        }
        editor->dropped |= link_take_interrupt();
        if (editor->dropped)
            return console_write(span_of("^C\n"));
        if (!signalled)
            return false;
        /* A new size or a return from Ctrl-Z ends libedit's read, so the next one resumes it. */
        const LineInfo *line = el_line(editor->edit);
        if (line->lastchar > line->buffer)
            el_push(editor->edit, pool_copy(words_between(line->buffer, line->lastchar)).start);
        console_write(span_of("\r"));
    }
}

/* What no terminal shows is echoed, so that the output reads as the dialogue that it was. */
static bool read_plain(struct editor *editor)
{
    const size_t start = editor->line->length;
    console_write(span_of(editor->prompt));
    int byte = getchar();
    if (byte == EOF)
        return false;
    for (; byte != EOF && byte != '\n'; byte = getchar())
        if (byte != '\r')
            text_append_char(editor->line, (char)byte);
    screen_say("%.*s", SPAN(span_skip(text_span(editor->line), start)));
    return true;
}

/* Joins lines, without their comments, while a rule is open or a line ends in a backslash. */
bool editor_read(struct editor *editor, const char *prompt, struct span *typed)
{
    struct text *line = editor->line;
    reading = editor;
    editor->continues = false;
    do {
        editor->prompt = editor->continues ? "   ...> " : prompt;
        if (!editor->continues)
            line->length = 0;
        if (!console_flush() || !(editor->edit ? read_edited(editor) : read_plain(editor))) {
            console_write(span_of("\n"));
            return false;
        }
        line->length = syntax_before_comment(text_span(line)).length;
        const bool has_backslash = words_end_with(text_span(line), '\\');
        line->length -= has_backslash;
        const bool has_open_rule = syntax_depth_after_line(text_span(line), 0) > 0;
        editor->continues = !editor->dropped && (has_backslash || has_open_rule);
        if (editor->continues)
            text_append_char(line, ' ');
    } while (editor->continues || editor->dropped);
    *typed = words_trim(fold_line(text_span(line), false, pool_text()));
    if (editor->edit && typed->length > 0)
        history_add(editor->past, editor->history_file, pool_copy(text_span(line)).start);
    return true;
}
