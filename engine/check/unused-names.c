/* Definitions and actions that nothing mentions. */
#include "engine/check/checker.h"

#include <glib/gi18n-lib.h>

/* A file with more unused names than this is a library, such as the rules of a whole RFC. */
#define MAX_LEFTOVERS 3

typedef struct
{
  guint8 *definitions; /* by index, whether some expression mentions it */
  guint8 *actions;
} Mentions;

static void
note_action (Mentions *mentions, const SwActionDef *action)
{
  if (action != NULL)
    mentions->actions[action->index] = TRUE;
}

static void
note_mentions (Mentions *mentions, const SwExpr *expr)
{
  if (expr->kind == SW_EXPR_REFERENCE)
    mentions->definitions[expr->definition->index] = TRUE;
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    note_action (mentions, expr->augmented.embeddings[i].action);
  for (guint i = 0; expr->kind == SW_EXPR_SCANNER && i < expr->scanner.n_patterns; i++)
    note_action (mentions, expr->scanner.patterns[i].action);
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    note_mentions (mentions, sw_expr_get_child (expr, i));
}

/* Whether a statement stands in the main file, and no other specification there includes it. */
static gboolean
is_own (const SwChecker *checker, GHashTable *shared, SwSpan span)
{
  return span.source == checker->compilation->source
         && !g_hash_table_contains (shared, GUINT_TO_POINTER (span.start));
}

static GHashTable *
list_shared (const SwChecker *checker)
{
  const SwFile *file = checker->compilation->file;
  GHashTable *shared = g_hash_table_new (NULL, NULL);

  for (guint s = 0; s < file->n_specs; s++)
    {
      const SwSpec *spec = file->specs[s];

      for (guint i = 0; spec != checker->spec && i < spec->n_definitions; i++)
        if (spec->definitions[i]->span.source == checker->compilation->source)
          g_hash_table_add (shared, GUINT_TO_POINTER (spec->definitions[i]->span.start));
      for (guint i = 0; spec != checker->spec && i < spec->n_actions; i++)
        if (spec->actions[i]->span.source == checker->compilation->source)
          g_hash_table_add (shared, GUINT_TO_POINTER (spec->actions[i]->span.start));
    }
  return shared;
}

/* Makes notes of the findings from first on, if there are many. */
static void
excuse_library (SwChecker *checker, guint first)
{
  GPtrArray *findings = checker->report->findings;

  for (guint i = first; findings->len - first > MAX_LEFTOVERS && i < findings->len; i++)
    ((SwFinding *) findings->pdata[i])->severity = SW_SEVERITY_NOTE;
}

void
sw_check_unused_names (SwChecker *checker)
{
  const SwSpec *spec = checker->spec;
  g_autofree guint8 *definitions = g_new0 (guint8, spec->n_definitions);
  g_autofree guint8 *actions = g_new0 (guint8, spec->n_actions + 1);
  g_autoptr (GHashTable) shared = list_shared (checker);
  Mentions mentions = { definitions, actions };
  guint first = checker->report->findings->len;

  if (checker->compilation->only != NULL)
    return;
  for (guint i = 0; i < spec->n_definitions; i++)
    note_mentions (&mentions, spec->definitions[i]->expr);

  for (guint i = 0; i < spec->n_definitions; i++)
    {
      const SwDefinition *definition = spec->definitions[i];

      if (!definitions[i] && !definition->is_instance && !definition->is_exported
          && !definition->is_imported && is_own (checker, shared, definition->span))
        sw_checker_add (checker, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, definition->name_span,
                        g_strdup_printf (_ ("%s is defined but never used"),
                                         sw_quote_span (checker, definition->name_span)),
                        _ ("Use it where it was meant to go, or delete it."));
    }
  excuse_library (checker, first);

  first = checker->report->findings->len;
  for (guint i = 0; i < spec->n_actions; i++)
    if (!actions[i] && is_own (checker, shared, spec->actions[i]->span)
        && !(checker->compilation->file->sources->len > 1 && sw_checker_is_empty (checker, i)))
      sw_checker_add (checker, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, spec->actions[i]->span,
                      g_strdup_printf (_ ("the action %s is never embedded, so it cannot run"),
                                       sw_quote_action (checker, i)),
                      _ ("Embed it where it was meant to run, or delete it."));
  excuse_library (checker, first);
}
