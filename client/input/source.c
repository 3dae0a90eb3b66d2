/* The lines of the input. */
#include "client/input/source.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/util/console.h"
#include "client/util/words.h"

enum {
    READ_BYTES = 64 * 1024
};

bool source_open(struct source *source, const char *path)
{
    *source = (struct source){.name = "stdin", .descriptor = STDIN_FILENO};
    if (path && strcmp(path, "-") != 0) {
        source->name = path;
        source->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    }
    struct stat about;
    if (source->descriptor < 0 || fstat(source->descriptor, &about) != 0)
        return complain("cannot read %s: %s", source->name, strerror(errno));
    if (S_ISREG(about.st_mode))
        source->size = (size_t)about.st_size;
    return true;
}

void source_close(struct source *source)
{
    if (source->descriptor > STDIN_FILENO)
        close(source->descriptor);
    decoder_free(&source->decoder);
    text_free(&source->lines.text);
}

/* The unfinished line is dropped: it may be a number cut short. */
static void fail(struct source *source, const char *cause)
{
    complain("cannot read %s: %s", source->name, cause);
    source->ended = source->failed = true;
}

void source_fill(struct source *source)
{
    struct text *raw = &source->decoder.raw;
    text_force_room(raw, READ_BYTES);
    ssize_t count = read(source->descriptor, raw->bytes + raw->length, READ_BYTES);
    if (count < 0) {
        if (errno != EINTR && errno != EAGAIN)
            fail(source, strerror(errno));
        return;
    }
    raw->length += (size_t)count;
    source->offset += (size_t)count;
    source->ended = count == 0;

    queue_compact(&source->lines);
    const char *refusal = decoder_run(&source->decoder, source->ended, &source->lines.text);
    struct span held = queue_span(&source->lines);
    if (refusal)
        fail(source, refusal);
    else if (source->ended && (held.length > 0 ? !words_end_with(held, '\n') : source->overlong))
        text_append_char(&source->lines.text, '\n');
}

enum line_status source_next_line(struct source *source, struct span *line)
{
    if (queue_take_line(&source->lines, line)) {
        bool overlong = source->overlong;
        source->overlong = false;
        source->line++;
        return overlong ? LINE_OVERLONG : LINE_WHOLE;
    }
    if (source->overlong || queue_span(&source->lines).length > LONGEST_MIB * MIB) {
        source->overlong = true;
        queue_clear(&source->lines);
    }
    return source->ended ? LINE_NO_MORE : LINE_AWAITED;
}

size_t source_percent(const struct source *source)
{
    size_t held = queue_span(&source->lines).length;
    if (source->size == 0 || source->offset > source->size || held > source->offset)
        return 0;
    return (source->offset - held) * 100 / source->size;
}
