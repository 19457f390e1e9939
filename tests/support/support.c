#include "tests/support/support.h"

#include <string.h>

SwCompilation *
sw_test_compile_file (const char *name, const char *text, const SwCompileOptions *options)
{
  const SwCompileOptions defaults = { 0 };
  g_autoptr (SwSource) source = sw_source_new (name, text, strlen (text));

  return sw_compile (source, options != NULL ? options : &defaults);
}

SwCompilation *
sw_test_compile (const char *statements, const SwCompileOptions *options)
{
  g_autofree char *text = g_strdup_printf ("%%%%{ machine test;\n%s\n}%%%%\n", statements);
  SwCompileOptions as_c = options != NULL ? *options : (SwCompileOptions){ 0 };

  if (as_c.host == SW_HOST_UNKNOWN)
    as_c.host = SW_HOST_C;

  SwCompilation *compilation = sw_test_compile_file ("test.rl", text, &as_c);
  if (compilation->machine == NULL)
    g_error ("%s: %s", statements, sw_diagnostics_find_error (compilation->diagnostics)->message);
  return compilation;
}

SwMachine *
sw_test_build (const char *statements)
{
  g_autoptr (SwCompilation) compilation = sw_test_compile (statements, NULL);

  return sw_machine_ref (compilation->machine);
}
