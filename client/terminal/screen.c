/* Standard output as a place to draw and to talk. */
#include "client/terminal/screen.h"

#include <langinfo.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define FEWEST_COLUMNS 40
#define FEWEST_ROWS    16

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

void screen_say(const char *format, ...)
{
    const struct screen screen = screen_measure();
    const struct pool_block *mark = pool_mark();
    struct text *out = pool_text();
    va_list values;
    va_start(values, format);
    display_words(out, screen.style, span_of(pool_vformat(format, values)));
    va_end(values);
    for (size_t i = 0, start = 0, space = 0; i < out->length; i++) {
        if (out->bytes[i] == ' ')
            space = i;
        if (i - start >= screen.columns - 1 && space > start) {
            out->bytes[space] = '\n';
            start = space + 1;
        }
    }
    text_append_char(out, '\n');
    console_write(text_span(out));
    pool_release(mark);
}

const char *screen_shorten(struct span words, size_t columns)
{
    return words.length <= columns ? pool_copy(words).start
                                   : pool_format("%.*s...", (int)columns - 3, words.start);
}
