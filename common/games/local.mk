libcore_a_SOURCES += \
	common/games/candy.c \
	common/games/euclid.c \
	common/games/lasker.c \
	common/games/nim.c \
	common/games/registry.c common/games/registry.h \
	common/games/staircase.c \
	common/games/wythoff.c \
	common/games/fibonacci/fibonacci.c common/games/fibonacci/fibonacci.h \
	common/games/fibonacci/golden_digits.c \
	common/games/fibonacci/numeration.c common/games/fibonacci/numeration.h \
	common/games/fibonacci/proof.c \
	common/games/fibonacci/term_walk.c \
	common/games/fibonacci/totals.c \
	common/games/fibonacci/values.c \
	common/games/fibonacci/zeckendorf.c common/games/fibonacci/zeckendorf.h \
	common/games/moore/moore.c common/games/moore/moore.h \
	common/games/moore/theory.c \
	common/games/moore/values.c \
	common/games/octal/octal.c \
	common/games/octal/split_kernel.c common/games/octal/split_kernel.h \
	common/games/octal/split_plan.c common/games/octal/split_plan.h \
	common/games/octal/split_values.c common/games/octal/split_values.h \
	common/games/rule/answers.h common/games/rule/laws.h \
	common/games/rule/explain.c \
	common/games/rule/guess.c \
	common/games/rule/listing.c \
	common/games/rule/ranges.c \
	common/games/rule/rule.c \
	common/games/rule/sources.c \
	common/games/rule/states.c common/games/rule/states.h \
	common/games/rule/theorem.c \
	common/games/subtract/closed_forms.c \
	common/games/subtract/list.c \
	common/games/subtract/primes.c \
	common/games/subtract/subtract.c common/games/subtract/subtract.h \
	common/games/subtract/table.c
