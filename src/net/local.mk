librowsay_a_SOURCES += \
	src/net/events.c src/net/events.h \
	src/net/http.c src/net/http.h \
	src/net/libpq_options.c src/net/libpq_options.h \
	src/net/mail.c src/net/mail.h \
	src/net/mime.c src/net/mime.h \
	src/net/tls.c src/net/tls.h \
	src/net/transfer.c src/net/transfer.h

check_PROGRAMS += tests/unit/check_net
tests_unit_check_net_LDADD = $(unit_libs)
tests_unit_check_net_SOURCES = $(unit_main) \
	tests/unit/net/events.c \
	tests/unit/net/http.c \
	tests/unit/net/mime.c \
	tests/unit/net/server.c tests/unit/net/server.h \
	tests/unit/net/tls.c
