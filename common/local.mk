noinst_LIBRARIES += libcore.a
libcore_a_SOURCES =

include common/base/local.mk
include common/number/local.mk
include common/math/local.mk
include common/tables/local.mk
include common/quotient/local.mk
include common/language/local.mk
include common/automata/local.mk
include common/model/local.mk
include common/rule/local.mk
include common/law/local.mk
include common/formula/local.mk
include common/games/local.mk
include common/syntax/local.mk
include common/solver/local.mk
include common/protocol/local.mk
