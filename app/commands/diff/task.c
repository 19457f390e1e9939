#include "app/commands/diff/task.h"

#include "app/cli/file-options.h"
#include "app/cli/program.h"
#include "app/cli/report.h"
#include "app/commands/diff/diff-output.h"
#include "engine/base/paths.h"

#include <string.h>

static char *
pick (GStrv values, guint side)
{
  char *value = values ? values[values[1] ? side : 0] : NULL;

  return value && *value != '\0' ? value : NULL;
}

GStrv
sw_diff_command_dup_folders (const SwDiffCommand *options, const SwIncluder *includer, guint side)
{
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();

  if (options->own_folders[side])
    g_strv_builder_addv (folders, (const char **) options->own_folders[side]);
  if (options->include_folders)
    g_strv_builder_addv (folders, (const char **) options->include_folders);
  if (includer && includer->include_folders)
    g_strv_builder_addv (folders, (const char **) includer->include_folders);
  return g_strv_builder_end (folders);
}

gboolean
sw_diff_task_load (const SwDiffCommand *options, GStrv paths, SwVersions *versions, GError **error)
{
  const char *const locations[2] = { paths[0], paths[1] ? paths[1] : paths[0] };
  const SwLimits *limits = sw_program_get_limits ();

  if (options->range)
    return sw_versions_load (versions, locations, options->range, limits, error);
  return (versions->sources[0] = sw_command_load (locations[0], error))
         && (versions->sources[1] = sw_command_load (locations[1], error));
}

static SwFileOptions
borrow_file_options (const SwDiffCommand *options, guint side)
{
  return (SwFileOptions){
    .as = pick (options->notations, side),
    .host = pick (options->hosts, side),
    .spec = pick (options->specs, side),
    .entry = pick (options->entries, side),
    .notation = options->notation,
  };
}

gboolean
sw_diff_command_resolve (SwDiffCommand *options)
{
  for (guint side = 0; side < 2; side++)
    {
      const SwFileOptions borrowed = borrow_file_options (options, side);

      if (!sw_file_options_resolve (&borrowed, &options->compile[side]))
        return FALSE;
    }
  /* In two revisions, one folder has each side's own files. */
  if (!options->range)
    options->diff.shared_folders = (const char *const *) options->include_folders;
  return TRUE;
}

void
sw_diff_task_clear (SwDiffTask *pair)
{
  g_clear_pointer (&pair->diff, sw_diff_free);
  for (guint side = 0; side < 2; side++)
    g_clear_pointer (&pair->compilations[side], sw_compilation_unref);
  sw_versions_clear (&pair->versions);
}

const SwCompilation *
sw_diff_task_compile (const SwDiffCommand *options, SwDiffTask *pair)
{
  for (guint side = 0; side < 2; side++)
    {
      g_auto (GStrv) folders = sw_diff_command_dup_folders (options, pair->includer, side);
      SwCompileOptions own = options->compile[side];

      own.include_folders = (const char *const *) folders;
      if (pair->includer && !own.spec)
        own.spec = pair->includer->spec;
      pair->compilations[side] = sw_compile (pair->versions.sources[side], &own);
      if (sw_diff_wants_rejection (pair->compilations[side]))
        {
          own.notation.unmatched = SW_UNMATCHED_REJECT;
          sw_compilation_unref (pair->compilations[side]);
          pair->compilations[side] = sw_compile (pair->versions.sources[side], &own);
        }
      if (!pair->compilations[side]->machine)
        return pair->compilations[side];
    }
  return NULL;
}

gboolean
sw_diff_task_report (const SwDiffCommand *options, const SwDiffTask *pair)
{
  for (guint side = 0; side < 2; side++)
    {
      const SwFileOptions borrowed = borrow_file_options (options, side);

      if (!sw_file_options_report (&borrowed, pair->compilations[side]))
        return FALSE;
    }
  return TRUE;
}

/* The path, and what tells the two sides apart if both are in one file. */
static char *
dup_name (const SwDiffCommand *options, SwSource *const sources[2], guint side)
{
  const char *paths[2] = { sources[0]->path, sources[1]->path };
  const GStrv lists[] = { options->specs, options->entries, options->hosts };
  GString *name = g_string_new (paths[side]);

  for (guint i = 0; i < G_N_ELEMENTS (lists) && g_str_equal (paths[0], paths[1]); i++)
    if (pick (lists[i], side) && lists[i][1])
      g_string_append_printf (name, " (%s)", pick (lists[i], side));
  return g_string_free (name, FALSE);
}

static void
add_option (GString *out, const char *name, const char *value)
{
  g_autofree char *quoted = value ? g_shell_quote (value) : NULL;

  if (value)
    g_string_append_printf (out, " %s %s", name, quoted);
}

/* What `trace` needs to load one side, but for --entry. It cannot load a revision. */
static char *
dup_trace_arguments (const SwDiffCommand *options, const SwDiffTask *pair, guint side)
{
  const SwSource *source = pair->versions.sources[side];
  const char *spec = pick (options->specs, side);

  if (source->files)
    return NULL;

  const char *path = source->path;
  g_autofree char *quoted = g_shell_quote (path);
  g_auto (GStrv) folders = sw_diff_command_dup_folders (options, pair->includer, side);
  GString *out = g_string_new (strpbrk (path, " \t'\"\\$`*?[]{}()<>|&;#~!") ? quoted : path);

  if (g_str_has_prefix (path, SW_PATTERN_PATH))
    {
      g_autofree char *pattern = g_strndup (source->text, source->length - 1);

      add_option (g_string_truncate (out, 0), "--regex", pattern);
      g_string_erase (out, 0, 1);
    }
  add_option (out, "--as", pick (options->notations, side));
  add_option (out, "--host", pick (options->hosts, side));
  for (guint i = 0; folders[i]; i++)
    add_option (out, "-I", folders[i]);
  add_option (out, "--spec", !spec && pair->includer ? pair->includer->spec : spec);
  add_option (out, "--unmatched",
              sw_unmatched_get_id (pair->compilations[side]->notation.unmatched));
  add_option (out, "--columns", options->notation.columns);
  add_option (out, "--depth", options->notation.depth);
  g_string_append (out, options->notation.search ? " --search" : "");
  g_string_append (out, options->notation.ignore_case ? " --ignore-case" : "");
  g_string_append (out, options->diff.no_eof ? " --no-eof" : "");
  return g_string_free (out, FALSE);
}

static void
print_text (const SwDiffCommand *options, const SwDiffTask *pair)
{
  SwDiffLabel labels[2];

  for (guint side = 0; side < 2; side++)
    labels[side] =
        (SwDiffLabel){ dup_name (options, pair->versions.sources, side),
                       dup_trace_arguments (options, pair, side), pick (options->entries, side) };
  sw_diff_print_text (pair->diff, labels);
  for (guint side = 0; side < 2; side++)
    {
      g_free (labels[side].name);
      g_free (labels[side].trace_arguments);
    }
}

gboolean
sw_diff_task_run (const SwDiffCommand *options, SwDiffTask *pair)
{
  g_autoptr (GError) error = NULL;
  const SwDiffSide sides[2] = { { pair->compilations[0], pick (options->entries, 0) != NULL },
                                { pair->compilations[1], pick (options->entries, 1) != NULL } };

  pair->diff = sw_diff (&sides[0], &sides[1], &options->diff, &error);
  if (!pair->diff)
    sw_fail_with_error (error);
  return pair->diff != NULL;
}

int
sw_diff_task_print (const SwDiffCommand *options, const SwDiffTask *pair, const char *through)
{
  if (options->is_json)
    sw_diff_print_json (pair->diff, through);
  else
    print_text (options, pair);
  if (pair->diff->kind == SW_DIFF_UNKNOWN)
    return SW_EXIT_UNDECIDED;
  return pair->diff->kind == SW_DIFF_EQUAL ? SW_EXIT_OK : SW_EXIT_FAILED;
}
