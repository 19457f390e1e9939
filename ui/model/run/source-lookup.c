#include "ui/model/run/source-lookup.h"

#include "engine/host/eval/runtime.h"
#include "ui/model/run/subject.h"
#include "ui/model/run/use-search.h"

static gboolean
is_in_name (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

SwSpan
sw_source_lookup_declaration (SwSpan place, const SwEffects *effects)
{
  SwSpan found = { 0 };

  if (place.source == NULL || effects == NULL || effects->runtime == NULL)
    return found;
  place.end = place.start;
  while (place.start > 0 && is_in_name (place.source->text[place.start - 1]))
    place.start--;
  while (place.end < place.source->length && is_in_name (place.source->text[place.end]))
    place.end++;

  SwProgram *program = effects->runtime->program;
  g_autofree char *name = sw_span_dup_text (place);
  for (const SwDeclaration *declaration =
           sw_program_find (program, sw_program_intern (program, name));
       declaration != NULL; declaration = declaration->same_name)
    {
      if (declaration->code.first != NULL)
        return declaration->span;
      found = declaration->span;
    }
  return found;
}

const SwDefinition *
sw_source_lookup_definition (SwSpan place, const SwCompilation *compilation)
{
  const SwSpec *spec = compilation->spec;

  for (guint i = 0; place.source != NULL && spec != NULL && i < spec->n_definitions; i++)
    if (sw_span_contains (spec->definitions[i]->span, place))
      return spec->definitions[i];
  return NULL;
}

static const SwExpr *
find_child (const SwExpr *expr, SwSpan place)
{
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    if (sw_span_contains (sw_expr_get_child (expr, i)->span, place))
      return sw_expr_get_child (expr, i);
  return NULL;
}

static SwSpan
find_expression (SwSpan place, const SwCompilation *compilation)
{
  const SwDefinition *definition = sw_source_lookup_definition (place, compilation);
  if (definition == NULL || definition->expr == NULL)
    return (SwSpan){ 0 };

  const SwExpr *expr = definition->expr;
  for (const SwExpr *child = expr; child != NULL; child = find_child (expr, place))
    expr = child;
  return expr->span;
}

/* A flag for each origin: whether its literal is in the expression at the place, or in a rule that
 * the expression uses. */
static guint8 *
mark_origins (SwSpan place, const SwCompilation *compilation, const SwMachine *machine)
{
  SwSpan expression = find_expression (place, compilation);
  g_autofree guint8 *rules = g_new0 (guint8, machine->n_rules + 1);
  guint8 *origins = g_new0 (guint8, machine->n_origins + 1);

  for (guint32 i = 0; i < machine->n_rules; i++)
    {
      const SwRule *rule = &machine->rules[i];
      rules[i] = rule->parent != SW_NONE
                 && (rules[rule->parent] || sw_span_contains (expression, rule->use));
    }
  for (guint32 i = 0; i < machine->n_origins; i++)
    {
      const SwOrigin *origin = &machine->origins[i];
      origins[i] = origin->rule == SW_NONE
                       ? sw_span_contains (origin->literal, place)
                       : rules[origin->rule] || sw_span_contains (expression, origin->literal);
    }
  return origins;
}

void
sw_source_lookup_edges (SwSpan place, const SwCompilation *compilation, const SwMachine *machine,
                        guint8 *lit)
{
  SwSubject subject;

  if (place.source == NULL)
    return;
  if (sw_subject_find_at (machine, place, &subject) && subject.kind == SW_BREAK_ACTION)
    {
      g_auto (SwIndices) edges = sw_subject_list_edges (subject, machine, compilation);
      for (guint32 i = 0; i < edges.length; i++)
        lit[edges.items[i]] = TRUE;
      return;
    }

  g_autofree guint8 *origins = mark_origins (place, compilation, machine);
  for (guint32 edge = 0; edge < machine->n_edges; edge++)
    {
      SwList list = machine->lists[machine->edges[edge].origins];
      for (guint32 i = 0; i < list.length && !lit[edge]; i++)
        lit[edge] = origins[list.items[i]];
    }
}

SwIndices
sw_source_lookup_uses (SwSpan place, const SwCompilation *compilation)
{
  SwIndices uses = { 0 };
  SwSubject subject;

  if (place.source == NULL || compilation->uses == NULL)
    return uses;
  if (sw_subject_find_at (compilation->machine, place, &subject) && subject.kind == SW_BREAK_ACTION)
    return sw_subject_list_uses (subject, compilation->machine, compilation);

  g_autofree guint8 *flags = g_new0 (guint8, compilation->spec->n_exprs + 1);
  if (sw_flag_boxes_at (compilation->spec, place, FALSE, flags))
    sw_find_flagged_uses (compilation, flags, &uses);
  return uses;
}
