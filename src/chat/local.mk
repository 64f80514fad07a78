librowsay_a_SOURCES += \
	src/chat/attempt.c src/chat/attempt.h \
	src/chat/chat.c src/chat/chat.h \
	src/chat/clarify.c src/chat/clarify.h \
	src/chat/context.c src/chat/context.h \
	src/chat/extraction.c src/chat/extraction.h \
	src/chat/fact.c src/chat/fact.h \
	src/chat/forget.c src/chat/forget.h \
	src/chat/given_query.c src/chat/given_query.h \
	src/chat/history.c src/chat/history.h \
	src/chat/memory.c src/chat/memory.h \
	src/chat/message.c src/chat/message.h \
	src/chat/review.c src/chat/review.h \
	src/chat/talk.c src/chat/talk.h \
	src/chat/topics.c src/chat/topics.h \
	src/chat/turn.c src/chat/turn.h \
	src/chat/view_wish.c src/chat/view_wish.h \
	src/chat/viewing.c src/chat/viewing.h

assets += templates/prompts/facts.cs

check_PROGRAMS += tests/unit/check_chat
tests_unit_check_chat_LDADD = $(unit_libs)
tests_unit_check_chat_SOURCES = $(unit_main) \
	tests/unit/chat/fact.c \
	tests/unit/chat/message.c \
	tests/unit/chat/view_wish.c
