/*
 * The random numbers of all the C tests. They are the same on every run, unless the environment
 * asks for others (GRUNDY_TEST_SEED=N) or for N times as many cases (GRUNDY_TEST_SCALE=N).
 */
#pragma once

#include <gmp.h>
#include <stdint.h>

/* How many random cases to run, given how many the suite runs. */
int rounds(int usual);

uint64_t test_random(void);
uint64_t test_random_below(uint64_t bound);

/* A number of up to `bits` bits: uniform, or made of long runs of zeros and ones. */
void draw_bits(mpz_t number, int bits);
