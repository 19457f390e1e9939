/* Definitions and actions that nothing mentions. */
#include "engine/check/analysis/syntax.h"
#include "engine/check/checks/checks.h"
#include "engine/host/eval/runtime.h"

#include <glib/gi18n-lib.h>

/* A grammar that uses so many names for single keys has a table of them, and need not use all. */
#define MIN_NAMED_KEYS 3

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

/* Whether some state of the machine goes on with a key of a range. */
static gboolean
reads_some (const SwMachine *machine, SwRange range)
{
  for (const SwState *state = machine->states; state < machine->states + machine->n_states; state++)
    for (const SwTransition *at = state->transitions;
         at < state->transitions + state->n_transitions; at++)
      if (at->low <= range.high && range.low <= at->high
          && machine->edges[sw_state_get_edge (state, at)].target != machine->error)
        return TRUE;
  return FALSE;
}

/* The set of the source texts of the literals that went into the machine. */
static GHashTable *
list_literals (SwChecker *checker)
{
  const SwBuiltSyntax *syntax = sw_checker_get_syntax (checker);
  GHashTable *literals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint32 i = 0; i < syntax->exprs.length; i++)
    if (syntax->exprs.items[i]->kind == SW_EXPR_LITERAL
        && syntax->exprs.items[i]->span.source != NULL)
      g_hash_table_add (literals, sw_span_dup_text (syntax->exprs.items[i]->span));
  return literals;
}

/* Whether an expression brings in something that the machine then lacks: an action, a word, or a
 * class of which it takes no key. Any other only gives a name to what is there already. */
static gboolean
adds_something (const SwMachine *machine, GHashTable *literals, const SwExpr *expr)
{
  g_autofree char *text = expr->kind == SW_EXPR_LITERAL ? sw_span_dup_text (expr->span) : NULL;
  gboolean is_new =
      text != NULL && expr->literal.n_sets > 0 && !g_hash_table_contains (literals, text);

  for (guint i = 0; is_new && expr->literal.n_sets == 1 && i < expr->literal.sets->n_ranges; i++)
    is_new = !reads_some (machine, expr->literal.sets->ranges[i]);
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    is_new |= expr->augmented.embeddings[i].action != NULL;
  for (guint i = 0; !is_new && i < sw_expr_count_children (expr); i++)
    is_new = adds_something (machine, literals, sw_expr_get_child (expr, i));
  return is_new;
}

static gboolean
names_key (const SwDefinition *definition)
{
  const SwExpr *expr = definition->expr;

  return definition->span.source != NULL && expr->kind == SW_EXPR_LITERAL
         && expr->literal.n_sets == 1 && expr->literal.sets->n_ranges == 1
         && expr->literal.sets->ranges[0].low == expr->literal.sets->ranges[0].high;
}

static gboolean
has_table_of_keys (const SwSpec *spec, GHashTable *mentions)
{
  guint n = 0;

  for (guint i = 0; i < spec->n_definitions; i++)
    n += names_key (spec->definitions[i]) && g_hash_table_contains (mentions, spec->definitions[i]);
  return n >= MIN_NAMED_KEYS;
}

/* Flex may put a definition's text in place of its name, which leaves no mention in the tree. */
static gboolean
is_expanded (const SwDefinition *definition)
{
  const SwSource *source = definition->span.source;
  g_autofree char *mention = g_strdup_printf ("{%s}", definition->name);

  return memmem (source->text, source->length, mention, strlen (mention)) != NULL;
}

static void
check_definitions (SwChecker *checker, GHashTable *mentions, GHashTable *shared)
{
  const SwSpec *spec = checker->compilation->spec;
  gboolean has_table = has_table_of_keys (spec, mentions);
  g_autoptr (GHashTable) literals = NULL;

  for (guint i = 0; i < spec->n_definitions; i++)
    {
      const SwDefinition *definition = spec->definitions[i];
      SwFinding *finding;

      if (g_hash_table_contains (mentions, definition) || definition->is_instance
          || definition->is_exported || definition->is_imported
          || !is_own (checker, shared, definition->span, definition->name)
          || (spec->lexer != NULL && is_expanded (definition)))
        continue;
      finding = sw_report_add (
          checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, definition->name_span,
          g_strdup_printf (
              _ ("%s is defined but never used, so it plays no part in what the machine accepts"),
              sw_quote_span (checker->quoter, definition->name_span)),
          _ ("Use it where it was meant to go, or delete it."));
      finding->group = SW_GROUP_UNUSED_DEFINITIONS;
      if (literals == NULL)
        literals = list_literals (checker);
      if (spec->lexer != NULL || (has_table && names_key (definition))
          || !adds_something (checker->machine, literals, definition->expr))
        finding->severity = SW_SEVERITY_NOTE;
    }
}

/* Whether the actions in use read a variable, and none of them sets it. */
static gboolean
is_left_unset (const SwChecker *checker, const char *variable)
{
  gboolean is_read = FALSE;

  for (guint32 i = 0; i < checker->machine->n_actions; i++)
    {
      const SwActionEffects *action = &checker->effects->actions[i];

      if (!checker->machine->actions[i].is_used)
        continue;
      if (g_strv_contains (action->writes, variable))
        return FALSE;
      is_read |= g_strv_contains (action->reads, variable);
    }
  return is_read;
}

static gboolean
has_only_comments (const SwChecker *checker, const SwActionDef *action)
{
  const SwRuntime *runtime = checker->effects->runtime;
  const SwLexemes *code =
      runtime != NULL ? &runtime->program->actions[action->index].lexemes : NULL;

  return code != NULL && code->first == code->end;
}

/* Whether the program can miss an unused action: not if it only stores marks that nothing lacks,
 * nor if it is empty where the others have been written. */
static gboolean
may_be_missed (const SwChecker *checker, const SwActionDef *action)
{
  const SwActionEffects *own = &checker->effects->actions[action->index];

  if (sw_code_is_empty (action->code) || has_only_comments (checker, action))
    return !checker->has_actions;
  for (guint32 i = 0; i < own->n_effects; i++)
    if (own->effects[i].kind != SW_EFFECT_SET_MARK || own->effects[i].place.base == SW_BASE_UNKNOWN
        || is_left_unset (checker, checker->effects->marks[own->effects[i].mark].name))
      return TRUE;
  return own->n_effects == 0 || own->n_effects < g_strv_length ((GStrv) own->writes);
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
      finding = sw_report_add (
          checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, action->span,
          g_strdup_printf (
              _ ("the action %s is not attached to any pattern, so its code never runs"),
              sw_quote_action (checker->quoter, i)),
          _ ("Embed it where it was meant to run, or delete it."));
      finding->group = SW_GROUP_UNUSED_ACTIONS;
      if (!may_be_missed (checker, action))
        finding->severity = SW_SEVERITY_NOTE;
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
  if (checker->machine->lexer == NULL)
    check_actions (checker, mentions, shared);
}
