librowsay_a_SOURCES += \
	src/web/account/account.c \
	src/web/account/cookie.c src/web/account/cookie.h \
	src/web/account/handlers.h \
	src/web/account/name.c src/web/account/name.h \
	src/web/account/own_keys.c src/web/account/own_keys.h \
	src/web/account/password.c src/web/account/password.h \
	src/web/account/proxy.c src/web/account/proxy.h \
	src/web/account/recognise.c src/web/account/recognise.h \
	src/web/account/sign_in.c \
	src/web/account/verify.c src/web/account/verify.h

assets += templates/pages/account.cs templates/pages/sign_in.cs

check_PROGRAMS += tests/unit/check_account
tests_unit_check_account_LDADD = $(unit_libs)
tests_unit_check_account_SOURCES = $(unit_main) \
	tests/unit/web/account.c \
	tests/unit/web/exchange.c tests/unit/web/exchange.h
