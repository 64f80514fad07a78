librowsay_a_SOURCES += \
	src/catalog/access/follow.c src/catalog/access/follow.h \
	src/catalog/access/inspect.c src/catalog/access/inspect.h \
	src/catalog/access/restriction.c src/catalog/access/restriction.h \
	src/catalog/access/role.c src/catalog/access/role.h \
	src/catalog/access/secrets.c src/catalog/access/secrets.h \
	src/catalog/access/trial.c src/catalog/access/trial.h \
	src/catalog/access/withhold.c src/catalog/access/withhold.h
