/*
 * Cuts a line into words. Spans point into the line.
 *
 * Blanks separate words, except inside a "string", a [list] or a call. A *call* is rule(...),
 * only(...), loses(...) or value(...). Inside a string, brackets and `#` are text.
 */
#pragma once

#include "base/span.h"

/* Takes the next word off a request, a position or a reply's item. Past the last it is empty. */
struct span syntax_next_word(struct span *rest);

/* The name of the call that the text starts with, such as "only"; or an empty span. */
struct span syntax_call_name(struct span text);

/*
 * Takes the next word off `rest` if it is an option. That is key=value, or a call other than a
 * rule, whose key is its name and whose value is the whole word.
 */
bool syntax_next_option(struct span *rest, struct span *key, struct span *value);

/* Like span_cut(), but passes over strings and lists: `[1,2],"a,b"` has just one comma. */
bool syntax_cut(struct span word, char mark, struct span *before, struct span *after);

/*
 * Follows calls through a text, byte by byte. It returns the depth after the byte at `at`, given
 * the depth before it. The depth is 0 outside a call; other values mean nothing to the caller.
 */
size_t syntax_rule_depth(struct span text, size_t at, size_t depth);

/* The same for a whole line, up to its comment. */
size_t syntax_depth_after_line(struct span line, size_t depth);

/*
 * The text before its first comment. A comment runs from a `#` to the end of the line. Outside a
 * call, that `#` must start a word, so letters=.# holds none.
 */
struct span syntax_before_comment(struct span text);

/* Removes every comment from a text of one line or several, and returns the new length. */
size_t syntax_drop_comments(char *bytes, size_t length);
