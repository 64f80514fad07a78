AC_INIT([Rowsay], [0.2.0], [], [rowsay])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_SRCDIR([src/base/settings.c])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB

PKG_CHECK_MODULES([DEPS], [glib-2.0 >= 2.74 json-c >= 0.16 libcurl >= 7.88 fcgi libpq mysqlclient openssl
                           sqlite3 >= 3.40 libsodium libcmark-gfm xlsxwriter yaml-0.1 zlib libzip expat])
PKG_CHECK_MODULES([CHECK], [check >= 0.15], [],
                  [AC_MSG_WARN([Check is missing: "make check" will not build])])

# These ship no pkg-config file.
AC_DEFUN([ROWSAY_NEED],
         [AC_SEARCH_LIBS([$1], [$2], [], [AC_MSG_ERROR([lib$2 is missing: install $3])], [$4])])
ROWSAY_NEED([log], [m], [libc6-dev])
ROWSAY_NEED([sb_stemmer_new], [stemmer], [libstemmer-dev])
ROWSAY_NEED([csv_parse], [csv], [libcsv-dev])
ROWSAY_NEED([hdf_init], [neo_utl], [clearsilver-dev], [-pthread])
ROWSAY_NEED([cs_init], [neo_cs], [clearsilver-dev], [-pthread])

AC_ARG_VAR([CLEARSILVER_CFLAGS], [C compiler flags for ClearSilver])
: "${CLEARSILVER_CFLAGS:=-isystem /usr/include/ClearSilver}"

# As system headers, the libraries' own code raises no warnings.
DEPS_CFLAGS=$(echo " $DEPS_CFLAGS" | sed 's/ -I/ -isystem /g')
# A newer libxlsxwriter brings minizip's folder, whose zip.h would hide that of libzip.
DEPS_CFLAGS=$(echo "$DEPS_CFLAGS" | sed -E 's, -isystem \S+/minizip\b,,g')
# A newer GLib is not to warn of calls whose replacements the oldest lacks.
DEPS_CFLAGS="$DEPS_CFLAGS -DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74"

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [MODE_CFLAGS="$MODE_CFLAGS -Werror"])
AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers], [build with ASan and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
      [MODE_CFLAGS="$MODE_CFLAGS -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_ARG_ENABLE([thread-sanitizer], [AS_HELP_STRING([--enable-thread-sanitizer], [build with ThreadSanitizer])])
AS_IF([test "$enable_thread_sanitizer" = yes], [MODE_CFLAGS="$MODE_CFLAGS -fsanitize=thread"])
AM_CONDITIONAL([THREAD_SANITIZER], [test "$enable_thread_sanitizer" = yes])
AC_SUBST([MODE_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
