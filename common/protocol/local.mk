libcore_a_SOURCES += \
	common/protocol/core.c common/protocol/core.h \
	common/protocol/move_options.c common/protocol/move_options.h \
	common/protocol/request.c common/protocol/request.h \
	common/protocol/request_starts.c \
	common/protocol/verb_arrange.c \
	common/protocol/verb_batch.c \
	common/protocol/verb_check.c \
	common/protocol/verb_classify.c \
	common/protocol/verb_count.c \
	common/protocol/verb_describe.c \
	common/protocol/verb_help.c \
	common/protocol/verb_infer.c \
	common/protocol/verb_law.c \
	common/protocol/verb_losing.c \
	common/protocol/verb_move.c \
	common/protocol/verb_pattern.c \
	common/protocol/verb_period.c \
	common/protocol/verb_ping.c \
	common/protocol/verb_quotient.c \
	common/protocol/verb_sample.c \
	common/protocol/verb_zeckendorf.c \
	common/protocol/verbs.c common/protocol/verbs.h
