# The core against plain, slow versions that share no code with it.
check_LIBRARIES += libreference.a
libreference_a_SOURCES = \
	tests/exhaustive/big_boards.c tests/exhaustive/big_boards.h \
	tests/exhaustive/boards.c tests/exhaustive/boards.h \
	tests/exhaustive/corners.c tests/exhaustive/corners.h \
	tests/exhaustive/expect.c tests/exhaustive/expect.h \
	tests/exhaustive/notation.c tests/exhaustive/notation.h \
	tests/exhaustive/plain_table.c tests/exhaustive/plain_table.h \
	tests/exhaustive/rules.c tests/exhaustive/rules.h \
	tests/exhaustive/rules_named.c \
	tests/exhaustive/scratch.c tests/exhaustive/scratch.h \
	tests/exhaustive/search.c tests/exhaustive/search.h \
	tests/exhaustive/sweep.h \
	tests/exhaustive/theorems.c tests/exhaustive/theorems.h

check_PROGRAMS += \
	tests/exhaustive/test_bots \
	tests/exhaustive/test_corners_fibonacci \
	tests/exhaustive/test_corners_parameters \
	tests/exhaustive/test_corners_theorems \
	tests/exhaustive/test_corners_wythoff \
	tests/exhaustive/test_counts \
	tests/exhaustive/test_faults \
	tests/exhaustive/test_induction \
	tests/exhaustive/test_pattern \
	tests/exhaustive/test_plain_tables \
	tests/exhaustive/test_search_check \
	tests/exhaustive/test_search_moves \
	tests/exhaustive/test_search_ranges

tests_exhaustive_test_bots_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_corners_fibonacci_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_corners_parameters_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_corners_theorems_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_corners_wythoff_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_counts_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_faults_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_induction_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_pattern_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_plain_tables_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_search_check_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_search_moves_LDADD = libreference.a $(UNIT_LIBS)
tests_exhaustive_test_search_ranges_LDADD = libreference.a $(UNIT_LIBS)
