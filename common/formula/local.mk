libcore_a_SOURCES += \
	common/formula/decision_list.c common/formula/decision_list.h \
	common/formula/examples.c common/formula/examples.h \
	common/formula/features.c \
	common/formula/formula.c common/formula/formula.h \
	common/formula/grammar.c common/formula/grammar.h \
	common/formula/mining.c common/formula/mining.h \
	common/formula/terms.c common/formula/terms.h \
	common/formula/value_fit.c common/formula/value_fit.h \
	common/formula/wording.c common/formula/wording.h

check_PROGRAMS += tests/unit/test_formula
