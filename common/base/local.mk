libcore_a_SOURCES += \
	common/base/arena.c common/base/arena.h \
	common/base/limit.c common/base/limit.h \
	common/base/memory.c common/base/memory.h \
	common/base/octet.h \
	common/base/quote.c common/base/quote.h \
	common/base/socket_path.c common/base/socket_path.h \
	common/base/span.c common/base/span.h \
	common/base/suggest.c common/base/suggest.h \
	common/base/text.c common/base/text.h \
	common/base/work.c common/base/work.h \
	common/base/work_memory.c common/base/work_private.h
