/* libFuzzer's entry point, for the target that STATEWALK_FUZZ names. build-aux/fuzz runs it. */
#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput (const char *data, size_t size);

int
LLVMFuzzerTestOneInput (const char *data, size_t size)
{
  const SwFuzzTarget *target = sw_fuzz_targets;

  while (target->name != NULL && g_strcmp0 (target->name, g_getenv ("STATEWALK_FUZZ")) != 0)
    target++;
  g_assert_nonnull (target->name);
  target->feed (data, size);
  return 0;
}
