# One non-recursive build. Each folder lists its own files in a local.mk.

AM_CPPFLAGS = -include config.h -I$(srcdir)/common $(GMP_CFLAGS) \
	-DSYSCONFDIR='"$(sysconfdir)"'
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wcast-qual \
	$(CLANG_CFLAGS) $(WERROR_CFLAGS) $(LTO_CFLAGS)
CORE_LIBS = libcore.a $(GMP_LIBS) -lm

# Only the two installed programs are optimised at link time.
AM_LDFLAGS = $(NO_LTO_LDFLAGS)
grundy_LDFLAGS =
grundyd_LDFLAGS =

# $(call sources,PATTERNS): the files of the source tree that match, named from its top.
sources = $(patsubst $(srcdir)/%,%,$(sort $(wildcard $(addprefix $(srcdir)/,$1))))

bin_PROGRAMS =
sbin_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LIBRARIES =
check_LIBRARIES =
CLEANFILES =
EXTRA_DIST = LICENSE .clang-format .clang-tidy .flake8 .ci/run $(call sources,scripts/*) \
	$(call sources,debian/source/*) \
	$(addprefix debian/,changelog control copyright grundy.lintian-overrides rules)
TESTS = $(check_PROGRAMS)

include common/local.mk
include daemon/local.mk
include client/local.mk
include docs/local.mk
include tests/unit/local.mk
include tests/exhaustive/local.mk
include tests/system/local.mk
include tests/fuzz/local.mk
include tests/bench/local.mk

installcheck-local:
	test "$$('$(DESTDIR)$(bindir)/grundy' --local classify fibonacci 89)" = P
	'$(DESTDIR)$(sbindir)/grundyd' --check-config --config '$(INSTALLED_CONFIG)'

coverage:
	GRUNDY_BUILDDIR=. $(srcdir)/scripts/coverage

distclean-local:
	rm -rf coverage

# The flags that let scripts/lint parse any source file.
lint-flags:
	@printf '%s\n' $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) \
		$(filter-out $(LTO_CFLAGS),$(AM_CFLAGS)) $(EVENT_CFLAGS) \
		$(CONFIG_CFLAGS) $(EDIT_CFLAGS) $(SYSTEMD_CFLAGS) $(CMOCKA_CFLAGS) \
		-I$(srcdir)/tests/unit

list-tests:
	@printf '%s\n' $(TESTS)

.PHONY: coverage lint-flags list-tests
