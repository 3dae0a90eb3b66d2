libcore_a_SOURCES += \
	common/math/beatty.c common/math/beatty.h \
	common/math/fibonacci_numbers.c common/math/fibonacci_numbers.h \
	common/math/histogram.c common/math/histogram.h \
	common/math/interner.c common/math/interner.h \
	common/math/nim_sum.c common/math/nim_sum.h \
	common/math/recurrence.c common/math/recurrence.h \
	common/math/walsh.h
