librowsay_a_SOURCES += \
	src/web/chat/conversations.c \
	src/web/chat/facts.c \
	src/web/chat/feedback.c \
	src/web/chat/handlers.h
