AC_PREREQ([2.71])
AC_INIT([grundy], [0.3.0])
AC_CONFIG_SRCDIR([common/protocol/core.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

dnl The compiler.

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
: "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB

AC_CHECK_SIZEOF([long])
AS_IF([test "$ac_cv_sizeof_long" -ne 8], [AC_MSG_ERROR([grundy needs a 64-bit machine])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings fatal])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR_CFLAGS], [-Werror])])

dnl Integer constants are enumerators here, which C makes ints. clang 19 warns as if this were C++.
AC_CHECK_DECL([__clang__], [AC_SUBST([CLANG_CFLAGS], [-Wno-enum-float-conversion])])

dnl The objects are fat, so that the many test programs can be linked without the wait.
AC_ARG_ENABLE([lto],
    [AS_HELP_STRING([--disable-lto], [link faster, and answer small requests more slowly])], [],
    [AS_CASE([$CFLAGS], [*-fsanitize*|*--coverage*|*-O0*], [enable_lto=no], [enable_lto=yes])])
AS_IF([test "$enable_lto" = yes], [
    AC_MSG_CHECKING([whether link-time optimisation works])
    lto="-flto=auto -ffat-lto-objects" plain_cflags=$CFLAGS
    CFLAGS="$CFLAGS $lto -Werror"
    AC_LINK_IFELSE([AC_LANG_SOURCE([int main(void) { return 0; }])],
        [AC_SUBST([LTO_CFLAGS], [$lto])
         AC_SUBST([NO_LTO_LDFLAGS], [-fno-lto])],
        [enable_lto=no])
    CFLAGS=$plain_cflags
    AC_MSG_RESULT([$enable_lto])])

dnl For x86, gcc zeroes a struct with `rep stos`, whose start alone is felt in a small request.
AS_IF([test "$enable_lto" = yes], [
    AC_MSG_CHECKING([whether small structs can be zeroed by plain stores])
    stores=-mmemset-strategy=vector_loop:256:noalign,libcall:-1:noalign
    CFLAGS="$CFLAGS $stores -Werror"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([int main(void) { return 0; }])],
        [LTO_CFLAGS="$LTO_CFLAGS $stores"; AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
    CFLAGS=$plain_cflags])

dnl The rule engine's SIMD loops get a version for AVX2, which is chosen as the program starts.
AC_CACHE_CHECK([for target_clones], [grundy_cv_target_clones], [
    AC_RUN_IFELSE([AC_LANG_SOURCE([[
        __attribute__((target_clones("avx2", "default"))) static int zero(void) { return 0; }
        int (*const volatile function)(void) = zero;
        int main(void) { return function(); }]])],
        [grundy_cv_target_clones=yes], [grundy_cv_target_clones=no], [grundy_cv_target_clones=no])])
AS_IF([test "$grundy_cv_target_clones" = yes],
    [AC_DEFINE([HAVE_TARGET_CLONES], [1], [Whether a function can have a version for AVX2.])])

dnl Libraries.

AC_CHECK_HEADER([sys/queue.h], [],
    [AC_MSG_ERROR([grundy needs sys/queue.h, which glibc has and musl leaves to another package])])
PKG_CHECK_MODULES([GMP], [gmp >= 6.2])
PKG_CHECK_MODULES([EVENT], [libevent_core >= 2.1])
PKG_CHECK_MODULES([CONFIG], [libconfig >= 1.5])
PKG_CHECK_MODULES([EDIT], [libedit])
AC_CHECK_LIB([unistring], [uc_decimal_value], [AC_SUBST([UNISTRING_LIBS], [-lunistring])],
    [AC_MSG_ERROR([libunistring is missing])])

AC_ARG_WITH([systemd],
    [AS_HELP_STRING([--without-systemd], [leave out libsystemd and the units (default: if found)])])
AS_CASE([$with_systemd],
    [no], [],
    [yes], [PKG_CHECK_MODULES([SYSTEMD], [libsystemd])],
    [PKG_CHECK_MODULES([SYSTEMD], [libsystemd], [with_systemd=yes], [with_systemd=no])])
AS_IF([test "$with_systemd" = yes],
    [AC_DEFINE([HAVE_SYSTEMD], [1], [Define to talk to systemd through libsystemd.])])
AM_CONDITIONAL([INSTALL_UNITS], [test "$with_systemd" = yes])

dnl What only the tests need. It may be installed later, so what is missing gets its usual place.

PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [CMOCKA_LIBS=-lcmocka])

AC_ARG_VAR([PYTHON], [a Python 3 that has pytest, for the system tests])
AC_CACHE_CHECK([for a Python with pytest], [ac_cv_path_PYTHON],
    [AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
        [AS_IF(["$ac_path_PYTHON" -c 'import pytest' 2>&AS_MESSAGE_LOG_FD],
            [ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:])],
        [ac_cv_path_PYTHON=/usr/bin/python3], [/usr/bin$PATH_SEPARATOR$PATH])])
PYTHON=$ac_cv_path_PYTHON

dnl Automake would take this call apart if it saw it in TESTS.
AC_SUBST([SYSTEM_TESTS], ['$(call sources,tests/system/test_*.py)'])

dnl The man pages come made in a tarball; a checkout needs lowdown for them.

AC_CHECK_PROG([LOWDOWN], [lowdown], [lowdown])
AM_CONDITIONAL([INSTALL_MAN], [test -n "$LOWDOWN" || test -f "$srcdir/docs/grundy.1"])
AM_COND_IF([INSTALL_MAN], [], [AC_MSG_WARN([without lowdown there will be no man pages])])

dnl Other programs' folders.

dnl GRUNDY_FOLDER(VARIABLE, PACKAGE, PACKAGE'S VARIABLE, FOLDER UNDER THE PREFIX, CONTENTS)
dnl With --prefix=/usr, the folder is where pkg-config says that PACKAGE keeps its files. Any other
dnl prefix keeps the whole installation inside itself, where these programs look too.
AC_DEFUN([GRUNDY_FOLDER], [
    AC_ARG_WITH([$1], [AS_HELP_STRING([--with-$1=DIR], [where to install $5])], [$1=$withval],
        [AS_IF([test "${prefix%/}" = /usr],
            [$1=$($PKG_CONFIG --variable=$3 $2 2>&AS_MESSAGE_LOG_FD)])])
    AS_CASE([$$1],
        [''|yes], [$1='${prefix}/$4'],
        [no], [AC_MSG_ERROR([--with-$1 needs a folder])])
    AC_SUBST([$1])])

GRUNDY_FOLDER([systemdsystemunitdir], [systemd], [systemdsystemunitdir], [lib/systemd/system],
    [the system units])
GRUNDY_FOLDER([systemduserunitdir], [systemd], [systemduserunitdir], [share/systemd/user],
    [the user units])
GRUNDY_FOLDER([bashcompletiondir], [bash-completion], [completionsdir],
    [share/bash-completion/completions], [completion for bash])
GRUNDY_FOLDER([zshcompletiondir], [zsh], [completionsdir], [share/zsh/site-functions],
    [completion for zsh])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
