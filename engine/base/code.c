#include "engine/base/code.h"

const char *
sw_variable_get_name (SwVariable variable)
{
  static const char *const names[SW_N_VARIABLES] = { "p",     "pe",  "eof", "cs", "top",
                                                     "stack", "act", "ts",  "te", "data" };

  return names[variable];
}
