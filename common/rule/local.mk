libcore_a_SOURCES += \
	common/rule/blocks.c \
	common/rule/clauses.c \
	common/rule/columns.c \
	common/rule/compiler.c \
	common/rule/dense.c common/rule/dense.h \
	common/rule/draft.c common/rule/draft.h \
	common/rule/exact.c \
	common/rule/fill.c common/rule/fill.h \
	common/rule/hash.c common/rule/hash.h \
	common/rule/lanes.c common/rule/lanes.h \
	common/rule/linear.c common/rule/linear.h common/rule/linear_parts.h \
	common/rule/linear_expressions.c \
	common/rule/linear_guards.c \
	common/rule/linear_operators.c \
	common/rule/lists.c \
	common/rule/lockstep.c \
	common/rule/losers.c common/rule/losers.h \
	common/rule/machine.c common/rule/machine.h \
	common/rule/memo.c common/rule/memo.h \
	common/rule/number_lists.c \
	common/rule/operators.c common/rule/operators.h \
	common/rule/options.c common/rule/options.h \
	common/rule/order.c common/rule/order.h \
	common/rule/places.c common/rule/places.h \
	common/rule/program.h \
	common/rule/ranges.c \
	common/rule/reading.c \
	common/rule/refusal.c common/rule/refusal.h \
	common/rule/scalar.c \
	common/rule/sequences.c common/rule/sequences.h \
	common/rule/subtraction.c common/rule/subtraction.h \
	common/rule/sweep.c common/rule/sweep.h \
	common/rule/unroll.c \
	common/rule/values.c common/rule/values.h \
	common/rule/walker.c common/rule/walker.h \
	common/rule/window.c common/rule/window.h

# At -O2, gcc vectorises only the loops whose length it knows.
$(patsubst %,common/rule/%.o,dense lanes operators options places reading): AM_CFLAGS += -ftree-vectorize

check_PROGRAMS += tests/unit/test_machine tests/unit/test_interning tests/unit/test_memo \
	tests/unit/test_rule_search
