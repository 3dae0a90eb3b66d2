libcore_a_SOURCES += \
	common/law/candidates.c common/law/candidates.h \
	common/law/check.c common/law/check.h \
	common/law/claim.c common/law/claim.h \
	common/law/ending.c \
	common/law/hunt.c common/law/hunt.h \
	common/law/keep.h \
	common/law/law.c common/law/law.h \
	common/law/learner.c common/law/learner.h \
	common/law/periodic.c \
	common/law/teacher.c common/law/teacher.h \
	common/law/translate.c common/law/translate.h

# What turns a law into answers.
libcore_a_SOURCES += \
	common/law/maximum_nim.c \
	common/law/options.c common/law/options.h \
	common/law/ranges.c \
	common/law/reader.c common/law/reader.h \
	common/law/solutions.c common/law/solutions.h \
	common/law/theorems.c common/law/theorems.h

check_PROGRAMS += tests/unit/test_linear
check_PROGRAMS += tests/unit/test_law_answers
