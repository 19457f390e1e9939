#include "engine/build/compile-grammar.h"

SwCompilation *
sw_compilation_new (SwSource *source, SwHost host)
{
  SwCompilation *compilation = g_atomic_rc_box_new0 (SwCompilation);

  compilation->source = sw_source_ref (source);
  compilation->diagnostics = sw_diagnostics_new ();
  compilation->host = host;
  compilation->start = SW_NONE;
  return compilation;
}

static void
compilation_clear (gpointer data)
{
  SwCompilation *compilation = data;

  g_clear_pointer (&compilation->machine, sw_machine_unref);
  g_clear_pointer (&compilation->file, sw_file_free);
  g_ptr_array_unref (compilation->diagnostics);
  sw_source_unref (compilation->source);
}

SwCompilation *
sw_compilation_ref (SwCompilation *compilation)
{
  return g_atomic_rc_box_acquire (compilation);
}

void
sw_compilation_unref (SwCompilation *compilation)
{
  g_atomic_rc_box_release_full (compilation, compilation_clear);
}

SwCompilation *
sw_compile (SwSource *source, const SwCompileOptions *options)
{
  static const SwCompileOptions defaults = { 0 };
  SwCompilation *compilation;

  if (options == NULL)
    options = &defaults;
  if (options->host == SW_HOST_UNKNOWN)
    return sw_compile_under_guessed_host (source, options);
  compilation = sw_compilation_new (source, options->host);
  if (sw_compile_parse (compilation, options))
    sw_compile_build (compilation, options);
  return compilation;
}

SwMachine *
sw_compilation_rebuild (const SwCompilation *compilation, SwOriginMode origins,
                        const SwLimits *limits, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  SwBuildOptions options = {
    .origins = origins,
    .only = compilation->only,
    .limits = limits,
    .cancellable = cancellable,
  };

  g_return_val_if_fail (compilation->machine != NULL, NULL);
  return sw_build (compilation->file, compilation->spec, &options, diagnostics);
}
