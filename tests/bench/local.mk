# `make bench` runs every row, and `make bench ROWS='WORD...'` those whose name holds a word.
BENCH_TOOLS = tests/bench/echo tests/bench/load tests/bench/plain_mex tests/bench/plain_rules \
	tests/bench/plain_lists tests/bench/set_str
EXTRA_PROGRAMS += $(BENCH_TOOLS)
CLEANFILES += $(BENCH_TOOLS)
EXTRA_DIST += tests/bench/tool.h $(call sources,tests/bench/*.py)

tests_bench_echo_LDADD =
tests_bench_load_LDADD =
tests_bench_plain_lists_LDADD =
tests_bench_plain_mex_LDADD =
tests_bench_plain_rules_LDADD =
tests_bench_set_str_LDADD = $(GMP_LIBS)

bench: grundy grundyd $(BENCH_TOOLS)
	@GRUNDY_BINDIR=. PYTHONPATH=$(srcdir)/tests/system \
		$(PYTHON) -B $(srcdir)/tests/bench/bench.py $(ROWS)

.PHONY: bench
