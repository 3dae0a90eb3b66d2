libcore_a_SOURCES += \
	common/automata/arithmetic.c common/automata/arithmetic.h \
	common/automata/automaton.c common/automata/automaton.h \
	common/automata/digits.c common/automata/digits.h \
	common/automata/draft.c common/automata/draft.h \
	common/automata/halving.c common/automata/halving.h \
	common/automata/minimise.c \
	common/automata/numeration.c common/automata/numeration.h \
	common/automata/subsets.c

check_PROGRAMS += tests/unit/test_automata

check_PROGRAMS += tests/unit/test_prover
