check_LIBRARIES += libsupport.a
libsupport_a_SOURCES = \
	tests/unit/plain_game.h tests/unit/plain_mex.c tests/unit/plain_mex.h \
	tests/unit/disturb.c tests/unit/disturb.h \
	tests/unit/random.c tests/unit/random.h \
	tests/unit/store.c tests/unit/store.h \
	tests/unit/support.c tests/unit/support.h
UNIT_LIBS = libsupport.a $(CORE_LIBS) $(CMOCKA_LIBS)

# A test is built from the one source file of its own name.
LDADD = $(UNIT_LIBS)
check_PROGRAMS += \
	tests/unit/test_explain \
	tests/unit/test_fibonacci \
	tests/unit/test_fibonacci_values \
	tests/unit/test_number \
	tests/unit/test_numeral \
	tests/unit/test_period \
	tests/unit/test_protocol \
	tests/unit/test_quotient_table \
	tests/unit/test_quotient_verifier \
	tests/unit/test_rule \
	tests/unit/test_rule_table \
	tests/unit/test_scale \
	tests/unit/test_sequence \
	tests/unit/test_split_values \
	tests/unit/test_subtract \
	tests/unit/test_table_cache \
	tests/unit/test_table_faults \
	tests/unit/test_take_values \
	tests/unit/test_numeration

# The examples of docs/architecture.md are compiled, so that the page stays true.
check_PROGRAMS += tests/unit/test_examples
nodist_tests_unit_test_examples_SOURCES = tests/unit/examples.c
tests_unit_test_examples_SOURCES = tests/unit/test_examples.c
CLEANFILES += tests/unit/examples.c
tests/unit/examples.c: docs/architecture.md
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed -n '/^```c$$/,/^```$$/{/^```/!p}' $< >$@
