libcore_a_SOURCES += \
	common/syntax/notation.c common/syntax/notation.h \
	common/syntax/operands.c common/syntax/operands.h \
	common/syntax/partial_moves.c common/syntax/partial_moves.h \
	common/syntax/reply_line.c common/syntax/reply_line.h \
	common/syntax/sequences.c common/syntax/sequences.h \
	common/syntax/syntax.c common/syntax/syntax.h \
	common/syntax/words.c common/syntax/words.h

check_PROGRAMS += tests/unit/test_words
