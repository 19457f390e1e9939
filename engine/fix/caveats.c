#include "engine/fix/caveats.h"

#include <glib/gi18n-lib.h>

/* Whether a replacement lies inside a span, and leaves some of it. */
static gboolean
cuts_into (const SwEdit *edit, SwSpan span)
{
  for (guint i = 0; i < edit->replacements->len; i++)
    {
      SwSpan own = sw_edit_get_replacement (edit, i)->span;

      if (own.source == span.source && own.start > span.start && own.end < span.end)
        return TRUE;
    }
  return FALSE;
}

gboolean
sw_edit_changes_host_code (const SwEdit *edit, const SwCompilation *compilation)
{
  const SwFile *file = compilation->file;

  for (guint i = 0; file != NULL && i < compilation->spec->n_actions; i++)
    if (cuts_into (edit, compilation->spec->actions[i]->span))
      return TRUE;
  for (guint i = 0; file != NULL && i < file->n_segments; i++)
    if (file->segments[i].command == NULL && cuts_into (edit, file->segments[i].span))
      return TRUE;
  return FALSE;
}

/* Whether another specification of the file includes the one that was checked. */
static gboolean
is_shared_in_file (const SwCompilation *compilation)
{
  const SwFile *file = compilation->file;
  g_autoptr (GHashTable) starts = g_hash_table_new (NULL, NULL);

  for (guint s = 0; file != NULL && s < file->n_specs; s++)
    for (guint i = 0; file->specs[s] == compilation->spec && i < file->specs[s]->n_definitions; i++)
      if (file->specs[s]->definitions[i]->span.source == compilation->source)
        g_hash_table_add (starts, GUINT_TO_POINTER (file->specs[s]->definitions[i]->span.start));
  for (guint s = 0; file != NULL && s < file->n_specs; s++)
    for (guint i = 0; file->specs[s] != compilation->spec && i < file->specs[s]->n_definitions; i++)
      {
        SwSpan span = file->specs[s]->definitions[i]->span;

        if (span.source == compilation->source
            && g_hash_table_contains (starts, GUINT_TO_POINTER (span.start)))
          return TRUE;
      }
  return FALSE;
}

static gboolean
is_shared (const SwEdit *edit, const SwReport *report)
{
  const SwCompilation *compilation = report->compilation;
  GHashTable *used = report->used_names != NULL
                         ? g_hash_table_lookup (report->used_names, compilation->source->path)
                         : NULL;

  for (guint i = 0; i < edit->replacements->len; i++)
    if (sw_edit_get_replacement (edit, i)->span.source != compilation->source)
      return TRUE;
  return compilation->only != NULL || (used != NULL && g_hash_table_size (used) > 0)
         || is_shared_in_file (compilation) || sw_compilation_has_includers (compilation);
}

gboolean
sw_list_caveats (const SwEdit *edit, const SwReport *before, const SwReport *after,
                 GStrvBuilder *clauses)
{
  const SwCompilation *compilation = before->compilation;
  const char *caveats[] = {
    edit->caveat,
    sw_edit_changes_host_code (edit, compilation) ? _ ("changes host code") : NULL,
    is_shared (edit, before) ? _ ("other machines that use this text were not checked") : NULL,
    after->n_gaps > 0 ? _ ("the edited machine was checked only in part") : NULL,
  };
  gboolean has_any = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (caveats); i++)
    if (caveats[i] != NULL)
      {
        g_strv_builder_add (clauses, caveats[i]);
        has_any = TRUE;
      }
  return has_any;
}
