/* Arithmetic on decimal digits that needs no conversion to binary. */
#pragma once

#include <stdint.h>

#include "base/span.h"

enum {
    DECIMAL_SAFE_DIGITS = 19, /* any number of this many digits fits a word */
    DECIMAL_WORD_SPACE = 24,  /* what decimal_of_word() needs */
};

/* The value of at most DECIMAL_SAFE_DIGITS digits. */
uint64_t decimal_value(struct span digits);

/* The same for any text that short. False if it is not all digits. */
bool decimal_read(struct span word, uint64_t *value);

size_t decimal_length(uint64_t word);

/* Writes the `length` digits of a word. */
void decimal_write(uint64_t word, size_t length, char *digits);

/* The digits of a word, written in `space`. */
struct span decimal_of_word(uint64_t word, char space[DECIMAL_WORD_SPACE]);

/* Without leading zeros, so that zero is empty. */
struct span decimal_trim(struct span digits);

uint64_t decimal_residue(struct span digits, uint64_t divisor);

/* In place. The result must fit the `length` digits, and must not be negative. */
void decimal_add(char *digits, size_t length, uint64_t word);
void decimal_subtract(char *digits, size_t length, uint64_t word);
