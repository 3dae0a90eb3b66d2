/* Most edits of single bytes only break a request's syntax. These edits of words keep it whole. */
#include <stdlib.h>

#include "protocol/core.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

static size_t draw_below(unsigned *seed, size_t bound)
{
    return (size_t)rand_r(seed) % bound;
}

static void write_number(struct text *text, unsigned *seed)
{
    static const char *const edges[] = {"2^16",  "2^31", "2^32", "2^63", "2^64",
                                        "2^128", "1e19", "F92",  "F93",  "1e399"};
    if (draw_below(seed, 4) == 0)
        text_format(text, "%s%+d", edges[draw_below(seed, sizeof edges / sizeof *edges)],
                    (int)draw_below(seed, 5) - 2);
    else
        text_append_word(text, draw_below(seed, (size_t)2 << draw_below(seed, 9)));
}

static void write_game(struct text *text, unsigned *seed)
{
    const struct game *game = games[draw_below(seed, game_count)];
    text_append_string(text, game->name);
    if (strchr(game->usage, ':') && draw_below(seed, 3) > 0) {
        text_append_string(text, strcmp(game->name, "octal") != 0 ? ":" : ":0.");
        write_number(text, seed);
    }
}

/* Writes another word of the kind, or one that may follow it. */
static void rewrite_word(struct text *text, struct span word, unsigned *seed)
{
    struct span key;
    struct span value;
    if (verb_find(word)) {
        text_append_string(text, verbs[draw_below(seed, VERB_COUNT)]->name);
    } else if (span_cut(word, '=', &key, &value)) {
        text_append(text, key);
        text_append_char(text, '=');
        write_number(text, seed);
    } else if (game_find(word)) {
        text_append_string(text, draw_below(seed, 4) == 0 ? "misere " : "");
        write_game(text, seed);
    } else {
        write_number(text, seed);
        if (draw_below(seed, 8) == 0) {
            text_append_string(text, " + ");
            write_game(text, seed);
        }
        if (draw_below(seed, 4) == 0) {
            text_append_char(text, ' ');
            write_number(text, seed);
        }
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    if (size == 0 || draw_below(&seed, 2) == 0)
        return LLVMFuzzerMutate(data, size, max_size);

    const char *line = (const char *)data;
    size_t start = draw_below(&seed, size);
    while (start > 0 && line[start - 1] != ' ')
        start--;
    struct span rest = {line + start, size - start};
    struct text mutant = {0};
    text_append(&mutant, (struct span){line, start});
    rewrite_word(&mutant, span_next_word(&rest), &seed);
    text_append(&mutant, rest);

    size = mutant.length < max_size ? mutant.length : max_size;
    memcpy(data, text_span(&mutant).start, size);
    text_free(&mutant);
    return size;
}
