#include "sweep.h"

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

int draw(int least, int most)
{
    const int choices = most - least + 1;
    return least + (int)gmp_urandomm_ui(generator, (unsigned long)choices);
}

bool one_in(int chances)
{
    return draw(1, chances) == 1;
}

void draw_bits(mpz_t number, int bits)
{
    (one_in(2) ? mpz_urandomb : mpz_rrandomb)(number, generator, (mp_bitcnt_t)bits);
}
