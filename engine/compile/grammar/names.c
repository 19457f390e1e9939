#include "engine/compile/grammar/names.h"

#include "engine/base/bisect.h"
#include "engine/base/spelling.h"
#include "engine/compile/ragel-order/zero-count.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void
free_indices (gpointer indices)
{
  sw_indices_clear (indices);
  g_free (indices);
}

static guint32
open_name (SwNameTree *names, SwNameNode name)
{
  guint32 number = names->all.length;

  name.end = SW_NONE;
  name.start = SW_NONE;
  name.taken_for = number;
  sw_vector_push (&names->all, name);
  names->context->budget.held_bytes += 2 * sizeof name;
  sw_context_check (names->context, 0);
  if (name.text != NULL)
    {
      SwIndices *alike = g_hash_table_lookup (names->by_text, name.text);

      if (alike == NULL)
        g_hash_table_insert (names->by_text, (gpointer) name.text, alike = g_new0 (SwIndices, 1));
      sw_vector_push (alike, number);
    }
  return number;
}

/* Closes a name, and its ancestors below another. */
static void
close_names (SwNameTree *names, guint32 name, guint32 above)
{
  for (; name != above; name = names->all.items[name].parent)
    names->all.items[name].end = names->all.length;
}

/* Appends the names from first up to end that have this text. */
static void
find_text (const SwNameTree *names, const char *text, guint32 first, guint32 end, SwIndices *found)
{
  const SwIndices *alike = g_hash_table_lookup (names->by_text, text);

  if (alike == NULL)
    return;
  for (guint32 i = SW_BISECT (j, alike->length, alike->items[j] < first);
       i < alike->length && alike->items[i] < end; i++)
    sw_vector_push (found, alike->items[i]);
}

/* Each part may lie at any depth below the one before. */
static void
find_path (const SwNameTree *names, const SwNamePath *path, guint32 first, guint32 end,
           SwIndices *found)
{
  g_auto (SwIndices) level = { 0 };

  find_text (names, path->parts[0], first, end, &level);
  for (guint i = 1; i < path->n_parts; i++)
    {
      g_auto (SwIndices) above = level;

      level = (SwIndices){ 0 };
      for (guint32 j = 0; j < above.length; j++)
        find_text (names, path->parts[i], above.items[j] + 1, names->all.items[above.items[j]].end,
                   &level);
      sw_indices_make_set (&level);
    }
  sw_indices_append (found, level.items, level.length);
  sw_indices_make_set (found);
}

static void
report (const SwNameTree *names, SwSpan span, const char *message)
{
  sw_build_log_add (&names->context->log, SW_SEVERITY_ERROR, SW_CAUSE_OTHER, span, "%s", message);
}

/* Returns FALSE, and reports nothing, unless the path is one word that is nearly a name. */
static gboolean
suggest (const SwNameTree *names, const SwNamePath *path, const char *message)
{
  SwNearestName nearest = sw_nearest_name_new (path->parts[0]);

  for (guint32 i = 0; i < names->all.length && path->n_parts == 1 && !path->is_rooted; i++)
    if (names->all.items[i].text != NULL)
      sw_nearest_name_offer (&nearest, names->all.items[i].text);
  if (nearest.name == NULL || g_hash_table_contains (names->by_text, nearest.word))
    return FALSE;

  g_autofree char *hint = g_strdup_printf (_ ("did you mean “%s”?"), nearest.name);
  SwDiagnostic *error = sw_build_log_add (&names->context->log, SW_SEVERITY_ERROR, SW_CAUSE_OTHER,
                                          path->span, "%s; %s", message, hint);

  if (error != NULL)
    error->replacement = g_strdup (nearest.name);
  return TRUE;
}

static guint32
pick_only (const SwNameTree *names, const SwNamePath *path, const SwIndices *found,
           gboolean is_jump)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) first = g_string_new (NULL);
  g_autoptr (GString) second = g_string_new (NULL);
  g_autofree char *message = NULL;

  if (found->length == 1)
    return found->items[0];
  for (guint i = 0; i < path->n_parts; i++)
    g_string_append_printf (text, "%s%s", i > 0 || path->is_rooted ? "::" : "", path->parts[i]);
  if (found->length > 1)
    {
      sw_names_append_path (names, found->items[0], first);
      sw_names_append_path (names, found->items[1], second);
      message = g_strdup_printf (_ ("“%s” names more than one place, such as %s and %s"), text->str,
                                 first->str, second->str);
    }
  else if (is_jump)
    message =
        g_strdup_printf (_ ("no instance, label or definition in use is named “%s”"), text->str);
  else
    message =
        g_strdup_printf (_ ("no label named “%s” is inside this join or definition"), text->str);
  if (found->length > 1 || !suggest (names, path, message))
    report (names, path->span, message);
  return SW_NONE;
}

/* This and the next return SW_NONE after reporting why there is no such name. */
static guint32
find_epsilon (const SwNameTree *names, guint32 scope, const SwNamePath *path)
{
  g_auto (SwIndices) found = { 0 };

  if (path->n_parts > 1 || strcmp (path->parts[0], "final") != 0)
    find_path (names, path, scope + 1, names->all.items[scope].end, &found);
  else if (names->all.items[scope].kind == SW_NAME_JOIN)
    return scope;
  return pick_only (names, path, &found, FALSE);
}

static guint32
find_start (const SwNameTree *names, guint32 join)
{
  const SwNameNode *all = names->all.items;
  guint32 start = SW_NONE;

  for (guint32 i = join + 1; i < all[join].end;
       i = all[i].kind == SW_NAME_LABEL ? i + 1 : all[i].end)
    if (g_strcmp0 (all[i].text, "start") == 0)
      {
        if (start != SW_NONE)
          {
            report (names, all[i].span, _ ("this join already has a label named “start”"));
            return SW_NONE;
          }
        start = i;
      }
  if (start == SW_NONE)
    report (names, all[join].span, _ ("a join needs a label named “start”"));
  return start;
}

void
sw_names_append_path (const SwNameTree *names, guint32 name, GString *out)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();

  if (names->all.items[name].kind == SW_NAME_JOIN)
    g_ptr_array_add (texts, "final");
  for (; name != SW_NONE; name = names->all.items[name].parent)
    if (names->all.items[name].text != NULL)
      g_ptr_array_add (texts, (gpointer) names->all.items[name].text);
  for (guint i = texts->len; i-- > 0;)
    g_string_append_printf (out, "%s%s", (const char *) texts->pdata[i], i > 0 ? "_" : "");
}

static guint32
refer_to (SwNameTree *names, guint32 name)
{
  if (name != SW_NONE)
    names->all.items[name].n_refs++;
  return name;
}

typedef struct
{
  const SwNamePath *path;
  guint32 scope;
  gboolean is_skipped;
} Epsilon;

typedef struct
{
  SwNameTree *names;
  SW_VECTOR (Epsilon) epsilons;
  gboolean is_skipping;
  SwSpan zero_count; /* the first that skips a name or an epsilon transition */
} Collector;

static void
note_scope (SwNameTree *names, const SwActionDef *action, guint32 scope)
{
  SwIndices *scopes = action != NULL ? &names->scopes[action->index] : NULL;

  if (scopes != NULL && (scopes->length == 0 || sw_vector_last (scopes) != scope))
    sw_vector_push (scopes, scope);
}

/* Returns the innermost label, or else the parent. */
static guint32
collect_augmented (Collector *collector, const SwExpr *expr, guint32 parent, guint32 scope)
{
  for (guint i = 0; i < expr->augmented.n_embeddings; i++)
    note_scope (collector->names, expr->augmented.embeddings[i].action, scope);
  for (guint i = 0; i < expr->augmented.n_labels; i++)
    {
      const SwLabel *label = &expr->augmented.labels[i];

      parent = open_name (collector->names,
                          (SwNameNode){ SW_NAME_LABEL, label->name, label, label->span,
                                        .parent = parent, .is_skipped = collector->is_skipping });
    }
  return parent;
}

static void
collect (Collector *collector, const SwExpr *expr, guint32 parent, guint32 scope)
{
  SwNameTree *names = collector->names;
  SwNameNode name = {
    .maker = expr, .span = expr->span, .parent = parent, .is_skipped = collector->is_skipping
  };
  guint32 inner = parent;
  guint32 n_before = names->all.length + collector->epsilons.length;

  if (names->context->log.has_failed)
    return;
  if (expr->kind == SW_EXPR_REFERENCE)
    {
      const SwDefinitionUsage *usage = &names->usage->definitions[expr->definition->index];

      name.kind = SW_NAME_DEFINITION;
      name.text = expr->definition->name;
      if (usage->has_names || usage->is_mentioned)
        inner = open_name (names, name);
      if (usage->has_names)
        collect (collector, expr->definition->expr, inner, inner);
    }
  else if (expr->kind == SW_EXPR_AUGMENTED)
    inner = collect_augmented (collector, expr, parent, scope);
  else if (expr->kind == SW_EXPR_JOIN || expr->kind == SW_EXPR_SCANNER)
    {
      name.kind = expr->kind == SW_EXPR_JOIN ? SW_NAME_JOIN : SW_NAME_SCANNER;
      scope = inner = open_name (names, name);
    }
  for (guint i = 0; expr->kind == SW_EXPR_SCANNER && i < expr->scanner.n_patterns; i++)
    note_scope (names, expr->scanner.patterns[i].action, scope);
  collector->is_skipping |= sw_expr_is_zero_count (expr);
  for (guint i = 0, n = sw_expr_count_children (expr); i < n; i++)
    collect (collector, sw_expr_get_child (expr, i), inner, scope);
  collector->is_skipping = name.is_skipped;
  if (sw_expr_is_zero_count (expr) && collector->zero_count.source == NULL
      && names->all.length + collector->epsilons.length > n_before)
    collector->zero_count = expr->span;
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_epsilons; i++)
    sw_vector_push (&collector->epsilons,
                    (Epsilon){ &expr->augmented.epsilons[i], scope, name.is_skipped });
  close_names (names, inner, parent);
  if (expr->kind == SW_EXPR_JOIN && !names->context->log.has_failed)
    names->all.items[inner].start = refer_to (names, find_start (names, inner));
}

static void
resolve_epsilons (const Collector *collector, SwIndices *targets)
{
  SwNameTree *names = collector->names;

  for (guint32 i = 0; i < collector->epsilons.length && !names->context->log.has_failed; i++)
    {
      Epsilon epsilon = collector->epsilons.items[i];
      guint32 target = refer_to (names, find_epsilon (names, epsilon.scope, epsilon.path));

      sw_vector_push (targets, target);
      if (!epsilon.is_skipped)
        sw_vector_push (&names->epsilons, target);
    }
}

typedef struct
{
  SwNameTree *names;
  const SwIndices *scopes;
  guint32 end; /* of the instances' names */
} JumpResolver;

/* A name is looked for where the action is embedded, and only then everywhere. */
static void
resolve_jump (const SwPiece *piece, gpointer data)
{
  const JumpResolver *resolver = data;
  SwNameTree *names = resolver->names;
  SwNameNode *all = names->all.items;
  const SwNamePath *path = piece->name;
  g_auto (SwIndices) found = { 0 };

  if (path == NULL)
    return;
  for (guint32 i = 0; i < resolver->scopes->length && !path->is_rooted; i++)
    if (resolver->scopes->items[i] < resolver->end)
      find_path (names, path, resolver->scopes->items[i] + 1, all[resolver->scopes->items[i]].end,
                 &found);
  if (found.length == 0)
    find_path (names, path, 0, resolver->end, &found);

  guint32 target = pick_only (names, path, &found, TRUE);

  if (target == SW_NONE)
    return;
  all[target].is_entry = TRUE;
  g_hash_table_insert (names->targets, (gpointer) path, GUINT_TO_POINTER (target + 1));
  for (guint32 above = all[target].parent; above != SW_NONE; above = all[above].parent)
    if (all[above].kind == SW_NAME_SCANNER)
      report (names, path->span, _ ("nothing can jump to a place inside a scanner"));
}

void
sw_names_init (SwNameTree *names, SwBuildContext *context, const SwSpec *spec, const SwUsage *usage,
               const SwDefinition **roots, guint n_roots, guint n_instances)
{
  Collector collector = { .names = names };
  JumpResolver resolver = { .names = names };
  g_auto (SwIndices) epsilons = { 0 };

  *names = (SwNameTree){
    .targets = g_hash_table_new (NULL, NULL),
    .context = context,
    .usage = usage,
    .by_text = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_indices),
    .scopes = g_new0 (SwIndices, spec->n_actions),
    .n_actions = spec->n_actions,
  };
  for (guint i = 0; i < n_roots; i++)
    {
      guint32 root = open_name (names, (SwNameNode){ SW_NAME_ROOT, roots[i]->name, roots[i],
                                                     roots[i]->name_span, .parent = SW_NONE,
                                                     .is_entry = i < n_instances });

      context->log.span = roots[i]->name_span;
      collect (&collector, roots[i]->expr, root, root);
      close_names (names, root, SW_NONE);
      resolver.end = i < n_instances ? names->all.length : resolver.end;
    }
  resolve_epsilons (&collector, &epsilons);
  g_free (collector.epsilons.items);
  for (guint i = 0; i < spec->n_actions && n_instances > 0 && !context->log.has_failed; i++)
    if (usage->action_places[i] & SW_IN_MACHINE)
      {
        resolver.scopes = &names->scopes[i];
        sw_code_foreach_piece (spec->actions[i]->code, resolve_jump, &resolver);
      }
  if (collector.zero_count.source != NULL && !context->log.has_failed
      && sw_shift_names (names->all.items, names->all.length, &names->epsilons, &epsilons))
    sw_build_log_add (&context->log, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK, collector.zero_count,
                      "%s",
                      _ ("after a count of zero, Ragel gives later labels and epsilon transitions "
                         "the wrong states; write “zlen” instead"));
}

void
sw_names_clear (SwNameTree *names)
{
  g_free (names->all.items);
  sw_indices_clear (&names->epsilons);
  g_clear_pointer (&names->targets, g_hash_table_unref);
  g_clear_pointer (&names->by_text, g_hash_table_unref);
  for (guint i = 0; i < names->n_actions; i++)
    sw_indices_clear (&names->scopes[i]);
  g_free (names->scopes);
}
