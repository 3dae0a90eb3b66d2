/* Standard output as a place to draw and to talk. */
#include "client/terminal/screen.h"

#include <assert.h>
#include <langinfo.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "client/util/console.h"

enum {
    FEWEST_COLUMNS = 40,
    FEWEST_ROWS = 16
};

/* The process's own locale will not tell, since the editor may have changed it. */
static bool user_has_utf8(void)
{
    const locale_t locale = newlocale(LC_CTYPE_MASK, "", NULL);
    if (!locale)
        return false;
    const bool utf8 = !strcmp(nl_langinfo_l(CODESET, locale), "UTF-8");
    freelocale(locale);
    return utf8;
}

struct screen screen_measure(void)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);

    return (struct screen){
        .style = display_style(STDOUT_FILENO),
        .columns = size.ws_col ? MAX(size.ws_col, (size_t)FEWEST_COLUMNS) : 80,
        .rows = size.ws_row ? MAX(size.ws_row, (size_t)FEWEST_ROWS) : 24,
        .unicode = user_has_utf8(),
    };
}

void screen_wrap(const struct screen *screen, struct text *out, size_t start)
{
    size_t space = start;
    for (size_t i = start; i < out->length; i++) {
        if (out->bytes[i] == ' ')
            space = i;
        if (i - start >= screen->columns - 1 && space > start) {
            out->bytes[space] = '\n';
            start = space + 1;
        }
    }
    text_append_char(out, '\n');
}

void screen_say(const char *format, ...)
{
    const struct screen screen = screen_measure();
    struct text words = {0};
    va_list values;
    va_start(values, format);
    text_vformat(&words, format, values);
    va_end(values);

    struct text out = {0};
    display_words(&out, screen.style, text_span(&words));
    screen_wrap(&screen, &out, 0);
    screen_flush(&out);
    text_free(&words);
}

void screen_flush(struct text *text)
{
    console_write(text_span(text));
    text_free(text);
}

void screen_repeat(struct text *out, const char *string, size_t count)
{
    while (count-- > 0)
        text_append_string(out, string);
}

void screen_shorten(struct text *out, struct span words, size_t columns)
{
    static const char dots[] = "...";
    assert(columns >= strlen(dots));
    if (words.length <= columns)
        text_append(out, words);
    else
        text_format(out, "%.*s%s", (int)(columns - strlen(dots)), words.start, dots);
}
