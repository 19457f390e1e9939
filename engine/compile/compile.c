#include "engine/compile/compile-grammar.h"
#include "engine/compile/table-machine.h"
#include "engine/read/table/table.h"

#include <glib/gi18n-lib.h>

SwCompilation *
sw_compilation_new (SwSource *source, SwHost host)
{
  SwCompilation *compilation = g_atomic_rc_box_new0 (SwCompilation);

  compilation->source = sw_source_ref (source);
  compilation->diagnostics = sw_diagnostics_new ();
  compilation->title = "Ragel";
  compilation->has = (SwFeatures){ .grammar = TRUE, .host_code = TRUE };
  compilation->host = host;
  compilation->start = SW_NONE;
  return compilation;
}

static void
compilation_clear (gpointer data)
{
  SwCompilation *compilation = data;

  g_clear_pointer (&compilation->effects, sw_effects_unref);
  g_clear_pointer (&compilation->machine, sw_machine_unref);
  g_clear_pointer (&compilation->file, sw_file_free);
  g_clear_pointer (&compilation->table, sw_table_free);
  g_clear_pointer (&compilation->undefined, g_ptr_array_unref);
  g_strfreev (compilation->includers);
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

SwEffects *
sw_compilation_get_effects (const SwCompilation *compilation)
{
  SwEffects **effects = (SwEffects **) &compilation->effects;

  if (g_once_init_enter (effects))
    g_once_init_leave (effects, sw_effects_new (compilation->machine));
  return *effects;
}

static void
choose_table_start (SwCompilation *compilation, const char *entry)
{
  const SwMachine *machine = compilation->machine;

  compilation->start = entry != NULL ? sw_machine_find_state (machine, entry) : machine->start;
  if (compilation->start != SW_NONE)
    return;
  sw_diagnostics_add (compilation->diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                      _ ("%s has no state “%s”"), compilation->source->path, entry);
  g_clear_pointer (&compilation->machine, sw_machine_unref);
}

static SwCompilation *
compile_table (SwSource *source, const SwCompileOptions *options)
{
  SwCompilation *compilation = sw_compilation_new (source, SW_HOST_UNKNOWN);

  compilation->title = _ ("Transition table");
  compilation->has = (SwFeatures){ .state_names = TRUE, .unmatched_rule = TRUE };
  compilation->reject_unmatched = options->reject_unmatched;
  compilation->table =
      sw_table_read (source, options->limits, options->cancellable, compilation->diagnostics);
  if (compilation->table != NULL)
    compilation->machine = sw_build_table (compilation->table, options, compilation->diagnostics);
  if (compilation->machine != NULL)
    choose_table_start (compilation, options->entry);
  return compilation;
}

SwCompilation *
sw_compile (SwSource *source, const SwCompileOptions *options)
{
  static const SwCompileOptions defaults = { 0 };
  SwCompilation *compilation;
  SwCompileOptions resolved;

  if (options == NULL)
    options = &defaults;
  resolved = *options;
  if (resolved.origins == SW_ORIGINS_FOR_LABELS)
    resolved.origins = sw_is_table_path (source->path) ? SW_ORIGINS_MERGED : SW_ORIGINS_NONE;
  options = &resolved;
  if (sw_is_table_path (source->path))
    return compile_table (source, options);
  if (options->host == SW_HOST_UNKNOWN)
    return sw_compile_under_guessed_host (source, options);
  compilation = sw_compilation_new (source, options->host);
  if (sw_compile_parse (compilation, options))
    sw_compile_build (compilation, options);
  return compilation;
}

/* Keeping origins apart only narrows what is lit, and can multiply a grammar's states by thousands.
 * It is given up long before the user's limit. */
static SwLimits
limit_states_apart (const SwMachine *machine, const SwLimits *limits)
{
  SwLimits lower;

  for (guint i = 0; i < SW_N_LIMITS; i++)
    lower.values[i] = sw_limits_get (limits, i);
  lower.values[SW_LIMIT_STATES] =
      MIN (lower.values[SW_LIMIT_STATES], 50000 + 16 * (guint64) machine->n_states);
  return lower;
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
  SwCompileOptions table_options = {
    .reject_unmatched = compilation->reject_unmatched,
    .origins = origins,
    .limits = limits,
    .cancellable = cancellable,
  };

  g_return_val_if_fail (compilation->machine != NULL, NULL);
  if (compilation->table != NULL)
    return sw_build_table (compilation->table, &table_options, diagnostics);

  SwLimits lower = limit_states_apart (compilation->machine, limits);

  if (origins == SW_ORIGINS_APART)
    options.limits = &lower;
  return sw_build (compilation->file, compilation->spec, &options, diagnostics);
}
