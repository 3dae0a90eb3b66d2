/* The latency histogram, against the sorted durations themselves. */
#include <stdlib.h>

#include "daemon/net/stats.h"
#include "support.h"

enum {
    SAMPLES = 2000
};

static int by_size(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

TEST(quantiles_are_at_most_an_eighth_too_high)
{
    static struct latency latency;
    static uint64_t durations[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        durations[i] = test_random() >> test_random_below(64);
        latency_record(&latency, durations[i], 1);
    }
    qsort(durations, SAMPLES, sizeof *durations, by_size);
    for (unsigned thousandths = 1; thousandths <= 1000; thousandths++) {
        uint64_t exact = durations[SAMPLES * thousandths / 1000 - 1];
        uint64_t found = latency_quantile(&latency, thousandths);
        assert_true(found >= exact && found - exact <= exact / 8);
    }
    assert_int_equal(latency_quantile(&latency, 1000), durations[SAMPLES - 1]);
}

TEST(a_batch_counts_once_for_each_request)
{
    static struct latency latency;
    assert_int_equal(latency_quantile(&latency, 500), 0);
    latency_record(&latency, 7, 99);
    latency_record(&latency, 5000, 1);
    latency_record(&latency, UINT64_MAX, 0);
    assert_int_equal(latency_quantile(&latency, 990), 7);
    assert_int_equal(latency_quantile(&latency, 1000), 5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_are_at_most_an_eighth_too_high),
        cmocka_unit_test(a_batch_counts_once_for_each_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
