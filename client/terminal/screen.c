/* Standard output as a place to draw and to talk. */
#include "client/terminal/screen.h"

#include <langinfo.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "client/util/console.h"

enum {
    FEWEST_COLUMNS = 40,
    FEWEST_ROWS = 16
};

static size_t measure(size_t reported, size_t fewest, size_t usual)
{
    if (reported == 0)
        return usual;
    return reported < fewest ? fewest : reported;
}

struct screen screen_measure(void)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    setlocale(LC_CTYPE, "");
    return (struct screen){
        .style = style_of(STDOUT_FILENO),
        .columns = measure(size.ws_col, FEWEST_COLUMNS, 80),
        .rows = measure(size.ws_row, FEWEST_ROWS, 24),
        .unicode = !strcmp(nl_langinfo(CODESET), "UTF-8"),
    };
}

/* Turns spaces into line ends. */
static void wrap(struct text *paragraph, size_t columns)
{
    size_t line = 0;
    size_t space = 0;
    for (size_t i = 0; i < paragraph->length; i++) {
        if (paragraph->bytes[i] == ' ')
            space = i;
        if (i - line >= columns - 1 && space > line) {
            paragraph->bytes[space] = '\n';
            line = space + 1;
        }
    }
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
    wrap(&out, screen.columns);
    text_append_char(&out, '\n');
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
