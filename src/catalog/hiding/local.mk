librowsay_a_SOURCES += \
	src/catalog/hiding/credentials.c src/catalog/hiding/credentials.h \
	src/catalog/hiding/findings.c src/catalog/hiding/findings.h \
	src/catalog/hiding/hiding.c src/catalog/hiding/hiding.h
