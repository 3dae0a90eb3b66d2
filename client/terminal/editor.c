/* Reads lines from the user through libedit, with completion and a history. */
#include "client/terminal/editor.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

#include "client/input/fold.h"
#include "client/terminal/dialogue.h"
#include "client/terminal/screen.h"
#include "client/util/console.h"
#include "client/util/words.h"

enum {
    MOST_LINES = 1000,  /* in the history */
    LONGEST_KEPT = 4096 /* in its file, which is written anew for each line */
};

struct editor {
    EditLine *edit; /* NULL without a terminal */
    History *past;
    char *history_file; /* or NULL */
    const struct completer *completer;
    const char *prompt;
    bool dropped;   /* Ctrl-C ended the line */
    bool continues; /* the line goes on with a rule that an earlier one opened */
    struct text line;
    struct text folded;
};

void completions_offer(struct completions *completions, struct span stem, struct span ending,
                       struct span summary)
{
    struct text *lines = &completions->lines;
    const size_t before = lines->length;
    text_append(lines, stem);
    text_append(lines, ending);
    const struct span word = span_skip(text_span(lines), before);
    if (word.length < completions->start.length ||
        !span_matches((struct span){word.start, completions->start.length}, completions->start)) {
        lines->length = before;
        return;
    }
    text_format(lines, "\t%.*s\n", SPAN(summary));
    completions->count++;
}

/* Takes the next word off `rest`, which starts as `lines`. False when there are no more. */
static bool next_completion(struct span *rest, struct span *word)
{
    struct span line;
    return span_cut(*rest, '\n', &line, rest) && span_cut(line, '\t', word, &line);
}

/* What all of them start with. */
static struct span common_start(const struct completions *completions)
{
    struct span rest = text_span(&completions->lines);
    struct span common = completions->start;
    next_completion(&rest, &common);
    for (struct span word; next_completion(&rest, &word);) {
        size_t same = 0;
        while (same < common.length && same < word.length && common.start[same] == word.start[same])
            same++;
        common.length = same;
    }
    return common;
}

static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

/* To be freed. NULL if the user has no place for the file, or wants none. */
static char *history_path(void)
{
    const char *named = getenv("GRUNDY_HISTORY");
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    struct text path = {0};
    if (named)
        return *named ? strdup(named) : NULL;
    if (state && *state == '/')
        text_format(&path, "%s/grundy/history%c", state, '\0');
    else if (home && *home == '/')
        text_format(&path, "%s/.local/state/grundy/history%c", home, '\0');
    if (path.bytes)
        make_folders(path.bytes);
    return path.bytes;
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

/* libedit would empty any file, and change the mode even of /dev/null. */
static bool may_write(History *past, const char *path)
{
    struct stat file;
    HistEvent event;
    if (stat(path, &file) != 0)
        return true;
    return S_ISREG(file.st_mode) && (history(past, &event, H_LOAD, path) >= 0 || file.st_size == 0);
}

/* The file is a convenience, so trouble with it is passed over. */
static void history_add(History *past, const char *path, const char *line)
{
    HistEvent event;
    history(past, &event, H_ENTER, line);
    if (!path || strlen(line) > LONGEST_KEPT)
        return;
    /* The file is read again, to keep what other prompts have added since. */
    History *shared = history_open(NULL);
    if (may_write(shared, path)) {
        history(shared, &event, H_ENTER, line);
        history(shared, &event, H_SAVE, path);
    }
    history_end(shared);
}

static struct editor *editor_of(EditLine *edit)
{
    void *editor = NULL;
    el_get(edit, EL_CLIENTDATA, &editor);
    return editor;
}

static const char *current_prompt(EditLine *edit)
{
    return editor_of(edit)->prompt;
}

static void list_completions(const struct completions *completions)
{
    size_t width = 0;
    struct span word;
    for (struct span rest = text_span(&completions->lines); next_completion(&rest, &word);)
        width = word.length + 2 > width ? word.length + 2 : width;

    const size_t columns = screen_measure().columns;
    struct text out = {0};
    size_t used = columns;
    for (struct span rest = text_span(&completions->lines); next_completion(&rest, &word);
         used += width) {
        if (used + width >= columns) {
            text_append_char(&out, '\n');
            used = 0;
        }
        text_format(&out, "%-*.*s", (int)width, (int)word.length, word.start);
    }
    text_append_char(&out, '\n');
    screen_flush(&out);
}

/* Types what the completions have in common, or lists them if that adds nothing. */
static unsigned char apply_completions(EditLine *edit, const struct completions *completions)
{
    const struct span common = common_start(completions);
    if (completions->count > 1 && common.length == completions->start.length) {
        list_completions(completions);
        return CC_REDISPLAY;
    }
    const bool whole = completions->count == 1 && !is_one_of(words_end(common)[-1], "=:(");
    struct text word = {0};
    text_format(&word, "%.*s%s%c", (int)common.length, common.start, whole ? " " : "", '\0');
    el_deletestr(edit, (int)completions->start.length);
    el_insertstr(edit, word.bytes);
    text_free(&word);
    return CC_REFRESH;
}

/* Keys that are already waiting were pasted, and not typed. */
static bool is_pasting(void)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
}

/* A tab that completes nothing is a blank. Were it dropped, a pasted 1, 2 and 3 would be 123. */
static unsigned char complete_word(EditLine *edit, wint_t key)
{
    (void)key;
    const struct completer *completer = editor_of(edit)->completer;
    const LineInfo *line = el_line(edit);
    const char *start = line->cursor;
    while (start > line->buffer && !is_blank(start[-1]))
        start--;
    struct completions completions = {.start = words_between(start, line->cursor)};
    if (!editor_of(edit)->continues)
        completer->offer(completer, words_between(line->buffer, start), &completions);
    const bool is_stuck = common_start(&completions).length == completions.start.length;
    unsigned char action = CC_REFRESH;
    if (completions.count == 0 || (is_stuck && is_pasting()))
        el_insertstr(edit, " ");
    else
        action = apply_completions(edit, &completions);
    text_free(&completions.lines);
    return action;
}

static unsigned char drop_line(EditLine *edit, wint_t key)
{
    (void)key;
    editor_of(edit)->dropped = true;
    return CC_EOF;
}

/* Keys that other shells have taught everyone. ~/.editrc may change them. */
static void bind_usual_keys(EditLine *edit)
{
    el_set(edit, EL_EDITOR, "emacs");
    el_set(edit, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(edit, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(edit, EL_BIND, "\\e[1;5C", "em-next-word", NULL);
    el_set(edit, EL_BIND, "\\e[1;5D", "ed-prev-word", NULL);
    el_set(edit, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
}

/* While a line is edited Ctrl-C is a key, since a signal is lost if it falls between two reads. */
static void bind_own_keys(EditLine *edit)
{
    /* el_set() would leak its copies of these names. */
    el_wset(edit, EL_ADDFN, L"grundy-complete", L"Complete the word", complete_word);
    el_wset(edit, EL_ADDFN, L"grundy-drop", L"Drop the line", drop_line);
    el_set(edit, EL_BIND, "^I", "grundy-complete", NULL);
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

static void start_editing(struct editor *editor)
{
    /* A terminal sends UTF-8 even where nobody has set a locale. */
    const char *locale = setlocale(LC_CTYPE, "");
    if (!locale || !strcmp(locale, "C"))
        setlocale(LC_CTYPE, "C.UTF-8");
    dialogue_catch_interrupts();
    editor->past = history_open(editor->history_file);
    editor->edit = el_init("grundy", stdin, stdout, stderr);
    el_set(editor->edit, EL_CLIENTDATA, editor);
    el_set(editor->edit, EL_PROMPT, current_prompt);
    el_set(editor->edit, EL_SIGNAL, 1);
    el_wset(editor->edit, EL_GETCFN, read_character);
    el_set(editor->edit, EL_HIST, history, editor->past);
    bind_usual_keys(editor->edit);
    el_source(editor->edit, NULL);
    bind_own_keys(editor->edit);
}

struct editor *editor_open(const struct completer *completer, bool saves_history)
{
    struct editor *editor = allocate(1, sizeof *editor);
    *editor = (struct editor){.completer = completer, .prompt = ""};
    editor->history_file = saves_history ? history_path() : NULL;
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        start_editing(editor);
    return editor;
}

void editor_close(struct editor *editor)
{
    if (editor->edit) {
        el_end(editor->edit);
        history_end(editor->past);
    }
    text_free(&editor->line);
    text_free(&editor->folded);
    free(editor->history_file);
    free(editor);
}

/* A new size or a return from Ctrl-Z ends libedit's read, so the next takes up the same line. */
static void resume_line(EditLine *edit)
{
    const LineInfo *line = el_line(edit);
    struct text typed = {0};
    text_format(&typed, "%.*s%c", (int)(line->lastchar - line->buffer), line->buffer, '\0');
    if (typed.bytes[0])
        el_push(edit, typed.bytes);
    text_free(&typed);
    console_write(span_of("\r"));
}

static bool read_edited(struct editor *editor)
{
    for (;;) {
        int count = 0;
        editor->dropped = false;
        dialogue_take_interrupt(); /* one from before this line has had its effect */

        el_set(editor->edit, EL_PREP_TERM, 1); /* before the prompt shows, or keys echo twice */
        const char *typed = el_gets(editor->edit, &count);
        const bool signalled = count < 0 && errno == EINTR;
        if (typed) {
            text_append(&editor->line, (struct span){typed, strcspn(typed, "\r\n")});
            return true;
        }
        editor->dropped |= dialogue_take_interrupt();
        if (editor->dropped)
            return console_write(span_of("^C\n"));
        if (signalled)
            resume_line(editor->edit);
        else
            return false;
    }
}

/* What no terminal shows is echoed, so that the output reads as the dialogue that it was. */
static bool read_plain(struct editor *editor)
{
    const size_t start = editor->line.length;
    console_write(span_of(editor->prompt));
    int byte = getchar();
    if (byte == EOF)
        return false;
    for (; byte != EOF && byte != '\n'; byte = getchar())
        if (byte != '\r')
            text_append_char(&editor->line, (char)byte);
    screen_say("%.*s", SPAN(span_skip(text_span(&editor->line), start)));
    return true;
}

/* Joins lines, without their comments, while a rule is open or a line ends in a backslash. */
static bool read_joined(struct editor *editor, const char *prompt)
{
    struct text *line = &editor->line;
    editor->continues = false;
    do {
        editor->prompt = editor->continues ? "   ...> " : prompt;
        line->length = editor->continues ? line->length : 0;
        if (!console_flush() || !(editor->edit ? read_edited(editor) : read_plain(editor)))
            return false;
        line->length = syntax_before_comment(text_span(line)).length;
        const bool has_backslash = words_end_with(text_span(line), '\\');
        line->length -= has_backslash;
        const bool has_open_rule = syntax_depth_after_line(text_span(line), 0) > 0;
        editor->continues = !editor->dropped && (has_backslash || has_open_rule);
        if (editor->continues)
            text_append_char(line, ' ');
    } while (editor->continues || editor->dropped);
    return true;
}

bool editor_read(struct editor *editor, const char *prompt, struct span *line)
{
    if (!read_joined(editor, prompt)) {
        console_write(span_of("\n"));
        return false;
    }
    text_append_char(&editor->line, '\0');
    editor->line.length--;
    *line = words_trim(fold_line(text_span(&editor->line), &editor->folded));
    if (editor->edit && line->length > 0)
        history_add(editor->past, editor->history_file, editor->line.bytes);
    return true;
}
