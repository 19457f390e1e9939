/* Definitions and actions that nothing mentions. */
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

/* A grammar with this many definitions of its own is likely to follow a standard, rule for rule. */
#define MIN_VOCABULARY 12

/* Whether no other specification or file is known to need a statement, or may. */
static gboolean
is_own (const SwChecker *checker, GHashTable *shared, SwSpan span, const char *name)
{
  GHashTable *used_names = checker->options->used_names;
  GHashTable *used = used_names != NULL && span.source != NULL
                         ? g_hash_table_lookup (used_names, span.source->path)
                         : NULL;

  if (used != NULL && name != NULL && g_hash_table_contains (used, name))
    return FALSE;
  return span.source == checker->compilation->source
             ? !g_hash_table_contains (shared, GUINT_TO_POINTER (span.start))
             : used != NULL;
}

/* The offsets of the main file's statements that its other specifications have too. */
static GHashTable *
list_shared (const SwChecker *checker)
{
  const SwFile *file = checker->compilation->file;
  GHashTable *shared = g_hash_table_new (NULL, NULL);

  for (guint s = 0; s < file->n_specs; s++)
    {
      const SwSpec *spec = file->specs[s];

      for (guint i = 0; spec != checker->compilation->spec && i < spec->n_definitions; i++)
        if (spec->definitions[i]->span.source == checker->compilation->source)
          g_hash_table_add (shared, GUINT_TO_POINTER (spec->definitions[i]->span.start));
      for (guint i = 0; spec != checker->compilation->spec && i < spec->n_actions; i++)
        if (spec->actions[i]->span.source == checker->compilation->source)
          g_hash_table_add (shared, GUINT_TO_POINTER (spec->actions[i]->span.start));
    }
  return shared;
}

/* Counts the mentions of the user's definitions in an expression. FALSE if it embeds anything. */
static gboolean
count_names (const SwExpr *expr, guint *n_names)
{
  *n_names += sw_expr_is_rule (expr);
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    if (!count_names (sw_expr_get_child (expr, i), n_names))
      return FALSE;
  return expr->kind != SW_EXPR_AUGMENTED;
}

/* Whether a definition does no more than name a combination of others, as many of an RFC's do. */
static gboolean
is_synonym (const SwDefinition *definition)
{
  guint n_names = 0;

  return count_names (definition->expr, &n_names) && n_names > 0;
}

static void
check_definitions (SwChecker *checker, GHashTable *mentions, GHashTable *shared)
{
  const SwSpec *spec = checker->compilation->spec;
  guint n_written = 0;

  for (guint i = 0; i < spec->n_definitions; i++)
    n_written += !spec->definitions[i]->is_builtin && !spec->definitions[i]->is_imported;
  for (guint i = 0; i < spec->n_definitions; i++)
    {
      const SwDefinition *definition = spec->definitions[i];
      SwFinding *finding;

      if (g_hash_table_contains (mentions, definition) || definition->is_instance
          || definition->is_exported || definition->is_imported
          || !is_own (checker, shared, definition->span, definition->name))
        continue;
      finding = sw_report_add (
          checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, definition->name_span,
          g_strdup_printf (_ ("%s is defined but never used"),
                           sw_quote_span (checker->quoter, definition->name_span)),
          _ ("Use it where it was meant to go, or delete it."));
      finding->group = SW_GROUP_UNUSED_DEFINITIONS;
      if (n_written >= MIN_VOCABULARY && is_synonym (definition))
        finding->severity = SW_SEVERITY_NOTE;
    }
}

static void
check_actions (SwChecker *checker, GHashTable *mentions, GHashTable *shared)
{
  gboolean has_includes = checker->compilation->file->sources->len > 1;

  for (guint i = 0; i < checker->compilation->spec->n_actions; i++)
    {
      const SwActionDef *action = checker->compilation->spec->actions[i];
      SwFinding *finding;

      if (g_hash_table_contains (mentions, action)
          || !is_own (checker, shared, action->span, action->name)
          || (has_includes && sw_code_is_empty (action->code)))
        continue;
      finding =
          sw_report_add (checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, action->span,
                         g_strdup_printf (_ ("the action %s is never embedded, so it cannot run"),
                                          sw_quote_action (checker->quoter, i)),
                         _ ("Embed it where it was meant to run, or delete it."));
      finding->group = SW_GROUP_UNUSED_ACTIONS;
    }
}

void
sw_check_unused_names (SwChecker *checker)
{
  g_autoptr (GHashTable) mentions = sw_spec_list_mentions (checker->compilation->spec);
  g_autoptr (GHashTable) shared = list_shared (checker);

  if (checker->compilation->only != NULL)
    return;
  check_definitions (checker, mentions, shared);
  check_actions (checker, mentions, shared);
}
