AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir)/tests/unit -DSYSCONFDIR='"$(sysconfdir)"' \
	-DPKGDATADIR='"$(pkgdatadir)"' $(DEPS_CFLAGS) $(CLEARSILVER_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes \
	-Wvla -Wno-missing-field-initializers $(MODE_CFLAGS)
AM_LDFLAGS = -Wl,--as-needed
ARFLAGS = cr

# The program, the unit tests and the benchmarks link this one library.
noinst_LIBRARIES = librowsay.a
librowsay_a_SOURCES =
nodist_librowsay_a_SOURCES = assets.c
LDADD = librowsay.a $(DEPS_LIBS)

bin_PROGRAMS =
EXTRA_PROGRAMS =
EXTRA_DIST = CHANGELOG.md LICENSE README.md scripts/embed $(assets)
CLEANFILES = assets.c $(EXTRA_PROGRAMS)

# Templates and static files are compiled in, so the program is one file that runs from anywhere.
assets =
assets.c: $(assets) scripts/embed Makefile
	$(AM_V_GEN)(cd $(srcdir) && scripts/embed $(assets)) >$@.tmp && mv $@.tmp $@

check_PROGRAMS =
TESTS = $(check_PROGRAMS)
AM_TESTS_ENVIRONMENT = export G_SLICE=always-malloc G_DEBUG=fatal-criticals;
unit_main = tests/unit/unit.c tests/unit/unit.h
unit_libs = $(LDADD) $(CHECK_LIBS)

# From the bottom layer up: a folder includes only folders of the groups above it here.
include src/base/local.mk

include src/sql/local.mk
include src/english/local.mk
include src/shm/local.mk
include src/net/local.mk

include src/db/local.mk
include src/store/local.mk
include src/model/local.mk
include src/search/local.mk
include src/sheets/local.mk

include src/knowledge/local.mk

include src/catalog/local.mk

include src/semantic/local.mk
include src/semantic/lift/local.mk

include src/link/local.mk

include src/analysis/local.mk
include src/planner/local.mk
include src/present/local.mk

include src/pipeline/local.mk

include src/boards/local.mk
include src/chat/local.mk
include src/teach/local.mk
include src/uploads/local.mk

include src/jobs/local.mk

include src/web/local.mk

include src/server/local.mk

include src/cli/local.mk

include man/local.mk
include systemd/local.mk
include tests/local.mk
include tests/fuzz/local.mk
include bench/local.mk
