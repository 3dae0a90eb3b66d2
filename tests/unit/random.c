/* One Mersenne twister, seeded from the environment. */
#include "random.h"

#include <math.h>
#include <stdlib.h>

static gmp_randstate_t generator;

static double setting(const char *name)
{
    const char *value = getenv(name);
    return value ? strtod(value, NULL) : 1;
}

__attribute__((constructor)) static void seed_generator(void)
{
    gmp_randinit_mt(generator);
    gmp_randseed_ui(generator, (unsigned long)setting("GRUNDY_TEST_SEED"));
}

int rounds(int usual)
{
    return (int)ceil(usual * setting("GRUNDY_TEST_SCALE"));
}

uint64_t test_random(void)
{
    return gmp_urandomb_ui(generator, 64);
}

uint64_t test_random_below(uint64_t bound)
{
    return gmp_urandomm_ui(generator, bound);
}

void draw_bits(mpz_t number, int bits)
{
    (test_random_below(2) ? mpz_rrandomb : mpz_urandomb)(number, generator, (mp_bitcnt_t)bits);
}
