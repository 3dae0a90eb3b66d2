# `make fuzz` builds each fuzzer with clang's libFuzzer and sanitizers, and gives it a short run
# that is seeded. For a long run of one: make fuzz-core FUZZ_OPTIONS=-max_total_time=1200
#
# The fuzzer NAME is tests/fuzz/fuzz_NAME.c. Beside it stand NAME.seeds, an input a line with the
# escapes of printf's %b, and perhaps NAME.dict, words for libFuzzer to try. Its line here gives the
# inputs of a short run, the longest input in bytes, and the sources that it may need.
FUZZER_core = 50000 300 common/% tests/fuzz/door.c tests/fuzz/mutator.c
FUZZER_rule = 5000 160 common/% tests/fuzz/door.c
FUZZER_reader = 3000 200 common/% client/%
FUZZER_move_input = 10000 60 common/% client/%
FUZZER_config = 10000 300 common/% daemon/config/% daemon/util/%
FUZZER_inbox = 2000 60 common/% daemon/%

FUZZ_CC = clang
# Operands of comparisons include addresses, which would make each short run another.
FUZZ_OPTIONS = -seed=1 -use_cmp=0 -use_memmem=0 -reload=0 -runs=$(word 1,$(FUZZER_$*))
FUZZ_CFLAGS = -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all

FUZZ_FILES = $(call sources,$(addprefix tests/fuzz/*.,c h seeds dict))
FUZZERS = $(patsubst tests/fuzz/fuzz_%.c,%,$(filter tests/fuzz/fuzz_%.c,$(FUZZ_FILES)))
FUZZ_CODE = $(filter %.c,$(libcore_a_SOURCES) $(libdaemon_a_SOURCES) $(libclient_a_SOURCES) \
	$(FUZZ_FILES))
EXTRA_DIST += $(FUZZ_FILES)

fuzzing/%.o: %.c config.h
	@$(MKDIR_P) $(@D)
	$(AM_V_CC)$(FUZZ_CC) $(DEFS) $(DEFAULT_INCLUDES) $(libdaemon_a_CPPFLAGS) $(libclient_a_CPPFLAGS) \
		-std=c11 $(FUZZ_CFLAGS) -MMD -MP -c -o $@ $<

-include $(wildcard $(FUZZ_CODE:%.c=fuzzing/%.d))

# $(call fuzz_objects,NAME)
fuzz_objects = $(patsubst %.c,fuzzing/%.o,$(filter tests/fuzz/fuzz_$1.c $(FUZZER_$1),$(FUZZ_CODE)))

# The product goes through an archive, so that a line may name a folder of which it links a part.
.SECONDEXPANSION:
$(FUZZERS:%=fuzzing/fuzz_%): fuzzing/fuzz_%: $$(call fuzz_objects,$$*)
	@rm -f $@.a && $(AR) crs $@.a $(filter-out fuzzing/tests/%,$^)
	$(AM_V_CCLD)$(FUZZ_CC) $(FUZZ_CFLAGS) -o $@ $(filter fuzzing/tests/%,$^) $@.a \
		$(filter-out %.a,$(CLIENT_LIBS) $(DAEMON_LIBS) $(CORE_LIBS))

# What a run finds stays in fuzzing/NAME.corpus for the next. An input that fails is saved beside it.
$(FUZZERS:%=fuzz-%): fuzz-%: fuzzing/fuzz_%
	@$(MKDIR_P) fuzzing/$*.corpus
	@n=0; while IFS= read -r seed; do printf %b "$$seed" >fuzzing/$*.corpus/seed-$$((n += 1)); \
		done <$(srcdir)/tests/fuzz/$*.seeds
	$< $(addprefix -dict=,$(wildcard $(srcdir)/tests/fuzz/$*.dict)) -artifact_prefix=fuzzing/$*- \
		-max_len=$(word 2,$(FUZZER_$*)) -timeout=60 $(FUZZ_OPTIONS) fuzzing/$*.corpus \
		2>fuzzing/$*.log || { tail -n 100 fuzzing/$*.log; exit 1; }
	@sed -En 's/^(#[0-9]+.DONE|Done)/$*: &/p' fuzzing/$*.log

fuzzers: $(FUZZERS:%=fuzzing/fuzz_%)
fuzz: $(FUZZERS:%=fuzz-%)

clean-local: clean-fuzzing
clean-fuzzing:
	rm -rf fuzzing

.PHONY: fuzzers fuzz $(FUZZERS:%=fuzz-%) clean-fuzzing
