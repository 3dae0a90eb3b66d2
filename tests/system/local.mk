# Each test_*.py is one of automake's tests, so that `make -j check` runs several at once.
TESTS += $(SYSTEM_TESTS)
EXTRA_DIST += $(call sources,tests/system/*.py tests/stored/*) tests/system/pytest.ini

TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON) -B -m pytest
AM_TESTS_ENVIRONMENT = export GRUNDY_BINDIR='$(abs_top_builddir)';
