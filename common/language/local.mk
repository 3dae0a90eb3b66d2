libcore_a_SOURCES += \
	common/language/advice.c \
	common/language/arithmetic.h \
	common/language/build.c \
	common/language/calls.c \
	common/language/checker.c common/language/checker.h \
	common/language/evaluator.c common/language/evaluator.h \
	common/language/expressions.c \
	common/language/factors.c common/language/factors.h \
	common/language/functions.c \
	common/language/integers.c \
	common/language/lexer.c \
	common/language/operators.h \
	common/language/parser.c common/language/parser.h \
	common/language/scope.c \
	common/language/slips.c \
	common/language/tree.h \
	common/language/types.c \
	common/language/value.c common/language/value.h

check_PROGRAMS += tests/unit/test_language tests/unit/test_work
