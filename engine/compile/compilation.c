#include "engine/compile/compilation.h"

#include <glib/gi18n-lib.h>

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

SwCompilation *
sw_compilation_read (SwSource *source, const SwReader *reader, const SwCompileOptions *options)
{
  SwReadResult read = reader->read (source, &(SwReadOptions){
                                                .host = options->host,
                                                .include_folders = options->include_folders,
                                                .overlays = options->overlays,
                                                .limits = options->limits,
                                                .cancellable = options->cancellable,
                                                .neighbours = options->neighbours,
                                                .spec = options->spec,
                                                .entry = options->entry,
                                                .notation = options->notation,
                                            });
  SwCompilation *compilation = sw_compilation_new (source, read.host);
  gboolean is_table = reader->tree != SW_TREE_GRAMMAR;

  g_assert ((read.file != NULL || read.statechart != NULL)
            == (sw_diagnostics_find_error (read.diagnostics) == NULL));
  g_ptr_array_extend_and_steal (compilation->diagnostics, read.diagnostics);
  compilation->reader = reader;
  compilation->notation = options->notation;
  compilation->spec_name = g_strdup (options->spec);
  compilation->entry = g_strdup (options->entry);
  compilation->title = _ (reader->title);
  compilation->has = (SwFeatures){ .state_names = is_table,
                                   .grammar = !is_table,
                                   .host_code = reader->has_host_code,
                                   .ragel_syntax = reader->is_ragel,
                                   .unmatched_rule = is_table };
  compilation->file = read.file;
  compilation->statechart = read.statechart;
  compilation->reject_unmatched =
      options->notation.unmatched != SW_UNMATCHED_DEFAULT
          ? is_table && options->notation.unmatched == SW_UNMATCHED_REJECT
          : read.statechart != NULL && !read.statechart->ignores_unmatched;
  memcpy (compilation->other_hosts, read.other_hosts, sizeof read.other_hosts);
  return compilation;
}

static void
compilation_clear (gpointer data)
{
  SwCompilation *compilation = data;

  g_free (compilation->spec_name);
  g_free (compilation->entry);
  g_clear_pointer (&compilation->effects, sw_effects_unref);
  g_clear_pointer (&compilation->classes, sw_named_classes_free);
  g_clear_pointer (&compilation->machine, sw_machine_unref);
  g_clear_pointer (&compilation->uses, sw_uses_free);
  g_clear_pointer (&compilation->file, sw_file_free);
  g_clear_pointer (&compilation->statechart, sw_statechart_free);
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

const SwNamedClasses *
sw_compilation_get_classes (const SwCompilation *compilation)
{
  SwNamedClasses **classes = (SwNamedClasses **) &compilation->classes;

  if (compilation->spec != NULL && g_once_init_enter (classes))
    g_once_init_leave (classes, sw_named_classes_new (compilation->spec));
  return *classes;
}

guint
sw_compilation_count_states (const SwCompilation *compilation)
{
  const SwMachine *machine = compilation->machine;

  return compilation->statechart != NULL ? sw_statechart_count_states (compilation->statechart)
                                         : machine->n_states - (machine->error != SW_NONE);
}

char *
sw_compilation_dup_heading (const SwCompilation *compilation)
{
  const SwMachine *machine = compilation->machine;
  guint n_states = sw_compilation_count_states (compilation);

  if (compilation->statechart != NULL)
    {
      const SwStatechart *chart = compilation->statechart;

      /* Translators: as in "door.mmd: Mermaid state diagram, 4 states" */
      return g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%s: %s, %u state", "%s: %s, %u states", n_states),
          compilation->source->path, chart->form != NULL ? chart->form : compilation->title,
          n_states);
    }

  const SwDefinition *entry = compilation->spec != NULL ? compilation->spec->entry : NULL;

  return compilation->reader->dup_heading (compilation->source->path,
                                           entry != NULL ? entry->name : machine->name,
                                           compilation->host, n_states);
}
