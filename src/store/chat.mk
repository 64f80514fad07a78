librowsay_a_SOURCES += \
	src/store/conversations.c src/store/conversations.h \
	src/store/facts.c src/store/facts.h \
	src/store/feedback.c src/store/feedback.h \
	src/store/listing.c src/store/listing.h \
	src/store/turns.c src/store/turns.h

assets += \
	src/store/migrations/002_conversations.sql \
	src/store/migrations/003_facts_and_feedback.sql

tests_unit_check_store_SOURCES += tests/unit/store/chat.c
