noinst_LIBRARIES += libdaemon.a
libdaemon_a_CPPFLAGS = $(AM_CPPFLAGS) $(EVENT_CFLAGS) $(CONFIG_CFLAGS) $(SYSTEMD_CFLAGS)
libdaemon_a_SOURCES = daemon/allocated.h \
	daemon/buffers.c daemon/buffers.h \
	daemon/command.c daemon/command.h \
	daemon/config_file.c daemon/config_file.h \
	daemon/config_parse.c daemon/config_parse.h \
	daemon/config_print.c daemon/config_print.h \
	daemon/config_scan.c daemon/config_scan.h \
	daemon/connection.c daemon/connection.h \
	daemon/hub.c daemon/hub.h \
	daemon/inbox.c daemon/inbox.h \
	daemon/job.c daemon/job.h \
	daemon/latency.c daemon/latency.h \
	daemon/listener.c daemon/listener.h \
	daemon/log.c daemon/log.h \
	daemon/loop.c daemon/loop.h \
	daemon/outbox.c daemon/outbox.h \
	daemon/pipeline.c daemon/pipeline.h \
	daemon/refusals.c daemon/refusals.h \
	daemon/resident.c daemon/resident.h \
	daemon/schedule.c daemon/schedule.h \
	daemon/server.c daemon/server.h \
	daemon/service.c daemon/service.h \
	daemon/settings.c daemon/settings.h \
	daemon/socket_file.c daemon/socket_file.h \
	daemon/stats.c daemon/stats.h \
	daemon/workers.c daemon/workers.h
DAEMON_LIBS = libdaemon.a $(EVENT_LIBS) $(CONFIG_LIBS) $(SYSTEMD_LIBS)

sbin_PROGRAMS += grundyd
grundyd_SOURCES = daemon/main.c
grundyd_LDADD = $(DAEMON_LIBS) $(CORE_LIBS)

check_PROGRAMS += tests/unit/test_inbox tests/unit/test_latency tests/unit/test_schedule
tests_unit_test_inbox_LDADD = libdaemon.a $(UNIT_LIBS)
tests_unit_test_latency_LDADD = libdaemon.a $(UNIT_LIBS)
tests_unit_test_schedule_LDADD = libdaemon.a $(UNIT_LIBS)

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
