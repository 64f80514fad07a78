librowsay_a_SOURCES += \
	src/catalog/share/call.c src/catalog/share/call.h \
	src/catalog/share/redact.c src/catalog/share/redact.h \
	src/catalog/share/share.c src/catalog/share/share.h

check_PROGRAMS += tests/unit/check_share
tests_unit_check_share_LDADD = $(unit_libs)
tests_unit_check_share_SOURCES = $(unit_main) $(unit_fixture) \
	tests/unit/share/gate.c
