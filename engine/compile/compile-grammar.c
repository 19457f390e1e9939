#include "engine/compile/compile-grammar.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMES_LISTED 20

/* Adds a name to a list for a message, of which it is the one at this index. */
static void
append_name (GString *list, guint index, const char *name)
{
  if (index <= MAX_NAMES_LISTED)
    g_string_append_printf (list, "%s%s", index > 0 ? ", " : "",
                            index < MAX_NAMES_LISTED ? name : "…");
}

static char *
list_specs (const SwFile *file, gboolean need_instance)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0, n = 0; i < file->n_specs; i++)
    if (!need_instance || file->specs[i]->n_instances > 0)
      append_name (names, n++, file->specs[i]->name);
  return g_string_free (names, FALSE);
}

/* In a file that instantiates nothing: the specification with that definition, or else the last
 * that defines anything. */
static const SwSpec *
find_fragment_spec (const SwFile *file, const char *entry)
{
  const SwSpec *found = file->specs[0];

  for (guint i = 0; i < file->n_specs; i++)
    {
      const SwSpec *spec = file->specs[i];

      if (entry != NULL && sw_spec_find_definition (spec, entry) != NULL)
        return spec;
      if (!spec->definitions[spec->n_definitions - 1]->is_builtin)
        found = spec;
    }
  return found;
}

static const SwSpec *
find_only_instantiated_spec (SwCompilation *compilation)
{
  const SwFile *file = compilation->file;
  const SwSpec *found = NULL;

  for (guint i = 0; i < file->n_specs; i++)
    if (file->specs[i]->n_instances > 0 && found != NULL)
      {
        g_autofree char *names = list_specs (file, TRUE);

        sw_diagnostics_add (compilation->diagnostics, SW_SEVERITY_ERROR, file->specs[i]->span,
                            _ ("this file has several specifications; choose one with --spec: %s"),
                            names)
            ->cause = SW_CAUSE_UNCLEAR_SPEC;
        return NULL;
      }
    else if (file->specs[i]->n_instances > 0)
      found = file->specs[i];
  return found;
}

static const SwSpec *
choose_spec (SwCompilation *compilation, const SwCompileOptions *options)
{
  const SwFile *file = compilation->file;
  SwSpan start = { compilation->source, 0, 0 };
  g_autofree char *names = NULL;
  const SwSpec *spec;

  if (file->n_specs == 0)
    {
      sw_diagnostics_add (compilation->diagnostics, SW_SEVERITY_ERROR, start,
                          _ ("this file has no Ragel specification, which would start with “%s”"),
                          "%%{ machine NAME;");
      return NULL;
    }
  if (options->spec == NULL)
    return sw_file_has_instance (file) ? find_only_instantiated_spec (compilation)
                                       : find_fragment_spec (file, options->entry);
  spec = sw_file_find_spec (file, options->spec);
  if (spec != NULL)
    return spec;
  names = list_specs (file, FALSE);
  sw_diagnostics_add (compilation->diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                      _ ("%s has no specification “%s”; it has: %s"), compilation->source->path,
                      options->spec, names)
      ->cause = SW_CAUSE_UNCLEAR_SPEC;
  return NULL;
}

static void
report_fragment (SwCompilation *compilation, const char *entry)
{
  const SwSpec *spec = compilation->spec;
  g_autoptr (GString) names = g_string_new (NULL);
  SwDiagnostic *error;

  /* The last come first, because they are built from the others. */
  for (guint i = spec->n_definitions, n = 0; i-- > 0 && !spec->definitions[i]->is_builtin;)
    append_name (names, n++, spec->definitions[i]->name);
  if (names->len == 0)
    error = sw_diagnostics_add (compilation->diagnostics, SW_SEVERITY_ERROR, spec->span,
                                _ ("“%s” defines no machine; add one, such as “main := 'a';”"),
                                spec->name);
  else if (entry != NULL)
    error = sw_diagnostics_add (compilation->diagnostics, SW_SEVERITY_ERROR, spec->span,
                                _ ("“%s” has no definition “%s”; it has: %s"), spec->name, entry,
                                names->str);
  else
    error = sw_diagnostics_add (
        compilation->diagnostics, SW_SEVERITY_ERROR, spec->span,
        _ ("“%s” is a fragment with no “:=”; choose a definition with --entry: %s"), spec->name,
        names->str);
  error->cause = names->len > 0 ? SW_CAUSE_FRAGMENT : SW_CAUSE_OTHER;
}

/* The includer's actions may steer the machine, so it would be wrong to run it without them. */
static void
point_to_includers (SwCompilation *compilation)
{
  const SwFile *file = compilation->file;
  g_autofree char *paths = g_strjoinv (", ", (char **) file->includers);

  g_ptr_array_set_size (compilation->diagnostics, 0);
  sw_diagnostics_add (compilation->diagnostics, SW_SEVERITY_ERROR, file->undefined_span,
                      /* Translators: the first is an error such as "no action named..." */
                      _ ("%s; choose a definition with --entry, or open a file that includes this "
                         "one: %s"),
                      file->undefined, paths)
      ->cause = SW_CAUSE_FRAGMENT;
}

/* By its name in generated code, by a label's own name if only one has it, or by its number. */
static guint32
find_start (const SwMachine *machine, const char *name)
{
  const SwEntry *entry = sw_machine_find_entry (machine, name);
  g_autofree char *suffix = g_strconcat ("_", name, NULL);
  guint n_labels = 0;

  if (entry != NULL)
    return entry->state;
  for (guint i = 0; i < machine->n_entries; i++)
    if (!machine->entries[i].is_instance && g_str_has_suffix (machine->entries[i].name, suffix))
      {
        entry = &machine->entries[i];
        n_labels++;
      }
  return n_labels == 1 ? entry->state : sw_machine_find_state (machine, name);
}

guint32
sw_grammar_find_start (const SwCompilation *compilation, const char *entry)
{
  const SwDefinition *named = sw_spec_find_definition (compilation->spec, entry);

  return named != NULL && !named->is_instance ? SW_NONE : find_start (compilation->machine, entry);
}

static gboolean
choose_start (SwCompilation *compilation, const char *entry)
{
  const SwMachine *machine = compilation->machine;
  g_autoptr (GString) names = g_string_new (NULL);

  compilation->start = entry != NULL ? find_start (machine, entry) : machine->start;
  if (compilation->start != SW_NONE)
    return TRUE;
  for (guint i = 0; i < machine->n_entries; i++)
    append_name (names, i, machine->entries[i].name);
  sw_diagnostics_add (compilation->diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                      _ ("“%s” has no entry point or definition “%s”; its entry points are: %s"),
                      machine->name, entry, names->str);
  g_clear_pointer (&compilation->machine, sw_machine_unref);
  return FALSE;
}

gboolean
sw_compile_grammar (SwCompilation *compilation, const SwCompileOptions *options)
{
  const SwSpec *spec = choose_spec (compilation, options);
  const SwDefinition *named = NULL;
  SwBuildOptions build = {
    .origins = options->origins,
    .limits = options->limits,
    .cancellable = options->cancellable,
    .observer = options->observer,
    .observer_data = options->observer_data,
  };

  compilation->spec = spec;
  if (spec == NULL)
    return FALSE;
  if (spec->entry != NULL)
    named = spec->entry;
  else if (options->entry != NULL)
    named = sw_spec_find_definition (spec, options->entry);
  if (named != NULL && !named->is_instance)
    build.only = compilation->only = named;
  else if (spec->n_instances == 0)
    {
      report_fragment (compilation, options->entry);
      return FALSE;
    }
  else if (compilation->file->includers != NULL)
    {
      point_to_includers (compilation);
      return FALSE;
    }
  compilation->machine = sw_build (compilation->file, spec, &build, compilation->diagnostics);
  if (compilation->machine == NULL
      || !choose_start (compilation, build.only == NULL ? options->entry : NULL))
    return FALSE;
  compilation->uses = sw_uses_new (spec, build.only);
  return TRUE;
}
