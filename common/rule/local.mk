libcore_a_SOURCES += \
	common/rule/clauses.c \
	common/rule/compiler.c \
	common/rule/draft.c \
	common/rule/lexer.c \
	common/rule/linear.h \
	common/rule/machine.c \
	common/rule/memo.c common/rule/memo.h \
	common/rule/operators.c common/rule/operators.h \
	common/rule/parser.c \
	common/rule/program.h \
	common/rule/sequences.c common/rule/sequences.h \
	common/rule/tree.h \
	common/rule/values.c common/rule/values.h \
	common/rule/window.c
