libcore_a_SOURCES += \
	common/quotient/candidate.c common/quotient/candidate.h \
	common/quotient/table.c common/quotient/table.h \
	common/quotient/text.c \
	common/quotient/verifier.c common/quotient/verifier.h
