#include "engine/check/report/finding-id.h"

#include "engine/base/bisect.h"
#include "engine/base/compare.h"

#include <string.h>

#define ID_LENGTH 16
/* So many bytes of the marked text count, so that a long union may grow at its end. */
#define MAX_TEXT 48

/* A definition or a named action. */
typedef struct
{
  SwSpan span;
  const char *spec;
  const char *name;
  gboolean is_action;
} Statement;

static int
compare_places (SwSpan a, SwSpan b)
{
  if (a.source == b.source)
    return SW_COMPARE (a.start, b.start);
  return g_strcmp0 (a.source != NULL ? a.source->path : NULL,
                    b.source != NULL ? b.source->path : NULL);
}

static int
compare_statements (gconstpointer a, gconstpointer b)
{
  return compare_places (((const Statement *) a)->span, ((const Statement *) b)->span);
}

static GArray *
list_statements (const SwSpec *spec)
{
  GArray *statements = g_array_new (FALSE, FALSE, sizeof (Statement));

  for (guint i = 0; spec != NULL && i < spec->n_definitions; i++)
    {
      const SwDefinition *definition = spec->definitions[i];
      Statement statement = { definition->span, definition->written_in, definition->name, FALSE };

      if (!definition->is_builtin)
        g_array_append_val (statements, statement);
    }
  for (guint i = 0; spec != NULL && i < spec->n_actions; i++)
    {
      const SwActionDef *action = spec->actions[i];
      Statement statement = { action->span, action->written_in, action->name, TRUE };

      if (action->name != NULL)
        g_array_append_val (statements, statement);
    }
  g_array_sort (statements, compare_statements);
  return statements;
}

static const Statement *
find_statement (const GArray *statements, SwSpan span)
{
  const Statement *items = (const Statement *) statements->data;
  guint n_before = SW_BISECT (i, statements->len, compare_places (items[i].span, span) <= 0);

  return n_before > 0 && sw_span_contains (items[n_before - 1].span, span) ? &items[n_before - 1]
                                                                           : NULL;
}

/* A spreadsheet chooses a table's quotes and separators, so they count as white space. */
static gboolean
is_layout (char byte, gboolean is_table)
{
  return g_ascii_isspace (byte) || byte == '\0' || (is_table && strchr ("\",;|", byte) != NULL);
}

/* Appends the start of the text, with one space for each run of white space and comments. */
static void
append_text (GString *subject, SwSpan span, const SwFile *file)
{
  guint n_comments = file != NULL ? file->n_comments : 0;
  guint next = SW_BISECT (i, n_comments, compare_places (file->comments[i], span) <= 0);
  gboolean has_gap = TRUE;

  for (guint32 at = span.start, length = 0; at < span.end; at++)
    {
      char byte = span.source->text[at];

      if (next < n_comments && file->comments[next].source == span.source
          && file->comments[next].start == at)
        {
          at = file->comments[next++].end - 1;
          has_gap = TRUE;
        }
      else if (is_layout (byte, file == NULL))
        has_gap = TRUE;
      else if (length++ >= MAX_TEXT && (byte & 0xc0) != 0x80)
        break;
      else
        {
          g_string_append (subject, has_gap && subject->len > 0 ? " " : "");
          g_string_append_c (subject, byte);
          has_gap = FALSE;
        }
    }
}

static char *
dup_subject (const SwCompilation *compilation, const GArray *statements, SwSpan span)
{
  const Statement *statement = find_statement (statements, span);
  GString *subject = g_string_new (NULL);

  if (statement != NULL)
    g_string_printf (subject, statement->is_action ? "%s: action %s" : "%s: %s", statement->spec,
                     statement->name);
  else if (compilation->spec != NULL && span.source == compilation->source)
    g_string_assign (subject, compilation->spec->name);
  /* A statement that is marked as a whole, or by its name, stays the same whatever it holds. */
  if (statement != NULL && span.start == statement->span.start)
    return g_string_free (subject, FALSE);
  g_string_append (subject, subject->len > 0 ? ":" : "");
  append_text (subject, span, compilation->file);
  return g_string_free (subject, FALSE);
}

/* Notes come last, since they are made only on request. */
static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  const SwFinding *first = *(SwFinding *const *) a;
  const SwFinding *second = *(SwFinding *const *) b;
  int order =
      SW_COMPARE (first->severity == SW_SEVERITY_NOTE, second->severity == SW_SEVERITY_NOTE);

  return order != 0 ? order : compare_places (first->span, second->span);
}

/* counts has how many findings each key has had so far. */
static char *
dup_id (const SwFinding *finding, GHashTable *counts)
{
  GString *key = g_string_new (sw_finding_kind_get_name (finding->kind));
  g_autofree char *ranked = NULL;
  guint rank;
  char *id;

  g_string_append_c (key, ' ');
  for (const char *at = finding->subject; *at != '\0'; at++)
    if (*at != ' ')
      g_string_append_c (key, *at);
  rank = GPOINTER_TO_UINT (g_hash_table_lookup (counts, key->str));
  ranked = g_strdup_printf ("%s %u", key->str, rank);
  g_hash_table_insert (counts, g_string_free (key, FALSE), GUINT_TO_POINTER (rank + 1));
  id = g_compute_checksum_for_string (G_CHECKSUM_SHA256, ranked, -1);
  id[ID_LENGTH] = '\0';
  return id;
}

void
sw_identify_findings (SwReport *report)
{
  g_autoptr (GArray) statements = list_statements (report->compilation->spec);
  g_autoptr (GPtrArray) findings = g_ptr_array_new ();
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_ptr_array_extend (findings, report->findings, NULL, NULL);
  g_ptr_array_sort (findings, compare_ranks);
  for (guint i = 0; i < findings->len; i++)
    {
      SwFinding *finding = findings->pdata[i];

      finding->subject = dup_subject (report->compilation, statements, finding->span);
      finding->id = dup_id (finding, counts);
    }
}
