/* Writes an automaton for Graphviz, or as a word automaton of Walnut. */
#include "client/output/automaton.h"

struct alphabet {
    struct span base; /* a number, "fibonacci" or "pell" */
    struct span tracks;
    size_t radix;
};

bool automaton_suits(const char *path)
{
    return words_include(".dot .txt", words_extension(path)) ||
           complain("law -o writes a .dot file for Graphviz or a .txt file for Walnut, not %s",
                    quote(span_of(path)).string);
}

/* A letter's digits, from the first track's, which is its lowest. */
static const char *digits_of(const struct alphabet *alphabet, size_t letter)
{
    const char *digits = "";
    for (size_t track = 0; track < syntax_count_members(alphabet->tracks); track++) {
        digits = pool_format("%s %zu", digits, letter % alphabet->radix);
        letter /= alphabet->radix;
    }
    return digits + (*digits == ' ');
}

/* Walnut's outputs are numbers, so P and no are 0, and N and yes are 1. */
static void append_state(struct text *out, const struct alphabet *alphabet, struct span item,
                         bool is_graph)
{
    const struct span state = syntax_value(item, "state");
    struct span output = syntax_value(item, "output");
    if (!is_graph && !words_are_digits(output))
        output = span_of(words_include("n yes", output) ? "1" : "0");
    text_format(out, is_graph ? "%.*s [label=\"%.*s\"];\n" : "\n%.*s %.*s\n", SPAN(state),
                SPAN(output));
    size_t letter = 0;
    const struct pool_block *mark = pool_mark();
    for (struct span rest = syntax_value(item, "next"), next; syntax_next_member(&rest, &next);) {
        const char *digits = digits_of(alphabet, letter++);
        if (is_graph)
            text_format(out, "%.*s -> %.*s [label=\"%s\"];\n", SPAN(state), SPAN(next), digits);
        else
            text_format(out, "%s -> %.*s\n", digits, SPAN(next));
        pool_release(mark);
    }
}

bool automaton_save(const char *path, struct span items)
{
    struct alphabet alphabet = {0};
    for (struct span item; alphabet.base.length == 0 && reply_next_item(&items, &item);) {
        alphabet.base = syntax_value(item, "base");
        alphabet.tracks = syntax_value(item, "tracks");
    }
    if (alphabet.base.length == 0)
        return complain("this law has no automaton to write");
    if (!words_to_count(alphabet.base, &alphabet.radix) || alphabet.radix == 0)
        alphabet.radix = span_is(alphabet.base, "pell") ? 3 : 2;
    struct text *out = pool_text();
    const bool is_graph = span_is(words_extension(path), ".dot");
    if (is_graph)
        text_format(out,
                    "digraph law {\nrankdir=LR;\nnode [shape=circle];\n"
                    "label=\"reads %.*s in base %.*s, the highest digits first\";\n"
                    "start [shape=point];\nstart -> 0;\n",
                    SPAN(alphabet.tracks), SPAN(alphabet.base));
    const struct span base = span_is(alphabet.base, "fibonacci") ? span_of("fib") : alphabet.base;
    for (size_t left = is_graph ? 0 : syntax_count_members(alphabet.tracks); left > 0; left--)
        text_format(out, "msd_%.*s%s", SPAN(base), left > 1 ? " " : "\n");
    for (struct span item;
         reply_next_item(&items, &item) && syntax_value(item, "state").length > 0;)
        append_state(out, &alphabet, item, is_graph);
    text_append_string(out, is_graph ? "}\n" : "");
    return display_save(path, text_span(out));
}

struct span automaton_hide_tables(struct span items)
{
    struct text *kept = pool_text();
    for (struct span item; reply_next_item(&items, &item);) {
        const struct span tracks = syntax_value(item, "tracks");
        item.length -= tracks.length > 0 ? strlen(" tracks=") + tracks.length : 0;
        if (syntax_value(item, "state").length == 0)
            words_join(kept, " ; ", item);
    }
    return text_span(kept);
}
