libcore_a_SOURCES += \
	common/language/arithmetic.h \
	common/language/evaluator.h \
	common/language/factors.c common/language/factors.h \
	common/language/operators.h \
	common/language/tree.h \
	common/language/value.h
