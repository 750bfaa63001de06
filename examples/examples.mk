# The examples. docs/examples.md describes them.

# Plumbing that the GPU tests share. Compile with -Iexamples, include "common/NAME.h", and link
# $(BUILD)/host/libexample.a -lEGL -lOpenGL -lpng -lm.
EXAMPLE_LIB := $(BUILD)/host/libexample.a
EXAMPLE_CFLAGS := -Iexamples -DQS_SHADER_DIR='"$(CURDIR)/port/shaders"'
$(BUILD)/host/examples/%.o: EXTRA_CFLAGS = $(EXAMPLE_CFLAGS)
$(BUILD)/lint/examples/%: TIDY_FLAGS += $(EXAMPLE_CFLAGS)
$(EXAMPLE_LIB): $(patsubst %.c,$(BUILD)/host/%.o,$(wildcard examples/common/*.c))
	$(call archive,host)
