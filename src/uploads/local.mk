librowsay_a_SOURCES += \
	src/uploads/change.c src/uploads/change.h \
	src/uploads/choices.c src/uploads/choices.h \
	src/uploads/delete.c src/uploads/delete.h \
	src/uploads/follow.c src/uploads/follow.h
