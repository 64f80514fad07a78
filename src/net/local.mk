librowsay_a_SOURCES += \
	src/net/events.c src/net/events.h \
	src/net/http.c src/net/http.h \
	src/net/transfer.c src/net/transfer.h
