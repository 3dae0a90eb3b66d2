noinst_LIBRARIES += libdaemon.a
libdaemon_a_CPPFLAGS = $(AM_CPPFLAGS) $(EVENT_CFLAGS) $(CONFIG_CFLAGS) $(SYSTEMD_CFLAGS)
libdaemon_a_SOURCES = \
	daemon/util/allocated.h \
	daemon/util/log.c daemon/util/log.h \
	daemon/util/machine.c daemon/util/machine.h \
	daemon/config/config.h \
	daemon/config/load.c \
	daemon/config/parse.c \
	daemon/config/print.c \
	daemon/config/scan.c \
	daemon/config/settings.c daemon/config/settings.h \
	daemon/work/policy.c daemon/work/policy.h \
	daemon/work/threads.c daemon/work/threads.h \
	daemon/work/workers.c daemon/work/workers.h \
	daemon/net/buffers.h \
	daemon/net/connection.c \
	daemon/net/inbox.c \
	daemon/net/listener.c daemon/net/listener.h \
	daemon/net/outbox.c \
	daemon/net/pipeline.c daemon/net/pipeline.h \
	daemon/net/service.c daemon/net/service.h \
	daemon/net/socket_file.c \
	daemon/net/stats.c daemon/net/stats.h \
	daemon/loop.c \
	daemon/server.c daemon/server.h \
	daemon/systemd.c daemon/systemd.h
DAEMON_LIBS = libdaemon.a $(EVENT_LIBS) $(CONFIG_LIBS) $(SYSTEMD_LIBS)

sbin_PROGRAMS += grundyd
grundyd_SOURCES = daemon/main.c
grundyd_LDADD = $(DAEMON_LIBS) $(CORE_LIBS)

check_PROGRAMS += tests/unit/test_inbox tests/unit/test_latency tests/unit/test_policy
tests_unit_test_inbox_LDADD = libdaemon.a $(UNIT_LIBS)
tests_unit_test_latency_LDADD = libdaemon.a $(UNIT_LIBS)
tests_unit_test_policy_LDADD = libdaemon.a $(UNIT_LIBS)

# The units name the installed program, so they are made from templates.
SERVICE_UNITS = systemd/system/grundyd.service systemd/user/grundyd.service
EXTRA_DIST += $(SERVICE_UNITS:=.in) etc/grundyd.conf
CLEANFILES += $(SERVICE_UNITS)

$(SERVICE_UNITS): %: %.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed 's|@sbindir[@]|$(sbindir)|g' $< >$@

if INSTALL_UNITS
systemdsystemunit_DATA = systemd/system/grundyd.service
systemduserunit_DATA = systemd/user/grundyd.service
dist_systemdsystemunit_DATA = systemd/system/grundyd.socket
dist_systemduserunit_DATA = systemd/user/grundyd.socket
endif

# An administrator's configuration is neither overwritten nor removed.
INSTALLED_CONFIG = $(DESTDIR)$(sysconfdir)/grundy/grundyd.conf

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(sysconfdir)/grundy'
	test -e '$(INSTALLED_CONFIG)' || $(INSTALL_DATA) $(srcdir)/etc/grundyd.conf '$(INSTALLED_CONFIG)'

uninstall-local:
	! cmp -s $(srcdir)/etc/grundyd.conf '$(INSTALLED_CONFIG)' || rm '$(INSTALLED_CONFIG)'
