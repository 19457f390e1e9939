/* Makes the transitions of a table's rows. A row for any state belongs to the root, so that a
 * state's own rows come first. */
#include "engine/read/table/parser.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwStatesKind kind;
  const SwVertex *const *items;
  guint32 length;
} States;

/* A row, once its cells are read. */
typedef struct
{
  const SwTableRow *row;
  SwChartTransition transition; /* with no source or target */
  States from;
  States to;
  gboolean takes_rest; /* any event or character that other rows leave */
  gboolean is_unnamed; /* it has no event, so that is named after each target */
} Rule;

typedef struct
{
  SwTableParser *parser;
  SW_VECTOR (Rule) rules;
  SwVertices scratch;
  GHashTable *left;       /* the states that a row of their own leaves; NULL until needed */
  gboolean wraps_actions; /* exit and entry actions run between “before” and “after” */
} Rules;

static States
keep_states (Rules *self, SwStatesKind kind)
{
  return (States){ kind,
                   sw_arena_copy (self->parser->arena, self->scratch.items,
                                  self->scratch.length * sizeof (gpointer)),
                   self->scratch.length };
}

static gboolean
is_marked (SwTableParser *parser, const SwCell *cell)
{
  gboolean truth;

  if (!sw_cell_get_truth (cell, &truth))
    sw_table_error (parser, cell->span, _ ("this column takes yes, no or nothing, not “%s”"),
                    cell->text);
  return truth;
}

static void
mark_states (SwTableParser *parser, const Rule *rule, gboolean has_target)
{
  const SwCell *const *cells = rule->row->cells;
  gboolean by_source = parser->marks_sources || !has_target || rule->to.kind != SW_STATES_LISTED;
  const States *finals = by_source ? &rule->from : &rule->to;

  parser->builder->chart->has_accepting |= cells[SW_COLUMN_FINAL] != NULL;
  if (is_marked (parser, cells[SW_COLUMN_FINAL]) && finals->kind == SW_STATES_LISTED)
    for (guint32 i = 0; i < finals->length; i++)
      sw_table_set_final (parser, finals->items[i]);
  if (is_marked (parser, cells[SW_COLUMN_INITIAL]) && rule->from.kind == SW_STATES_LISTED)
    for (guint32 i = 0; i < rule->from.length; i++)
      sw_table_set_start (parser, rule->from.items[i], cells[SW_COLUMN_INITIAL]->span);
}

static gboolean
has_trigger (const SwTableParser *parser, const SwCell *cell)
{
  if (cell == NULL || cell->padded == NULL)
    return FALSE;
  if (parser->keys != SW_KEYS_EVENTS || parser->layout.kind != SW_LAYOUT_LIST)
    return *cell->padded != '\0' || cell->n_items > 0;
  return !sw_cell_is_blank (cell)
         && (parser->layout.columns.is_native || parser->has_sign_events
             || !sw_cell_is (cell, SW_NOTHING));
}

static SwSpan
get_place (const SwTableRow *row, SwColumn column)
{
  return row->cells[column] != NULL ? row->cells[column]->span : row->span;
}

/* FALSE if the row has no transition. */
static gboolean
read_trigger (SwTableParser *parser, Rule *rule, gboolean has_target)
{
  const SwCell *const *cells = rule->row->cells;
  SwChartTransition *transition = &rule->transition;
  gboolean is_triggered = has_trigger (parser, cells[SW_COLUMN_EVENT]);

  if (rule->to.kind == SW_STATES_END
      || (!is_triggered && (!has_target || rule->to.kind == SW_STATES_INTERNAL)))
    return FALSE;
  if (!has_target)
    {
      sw_table_error (parser, get_place (rule->row, SW_COLUMN_TARGET),
                      _ ("this row has no target; write = for one that stays in its state"));
      return FALSE;
    }
  if (is_triggered)
    rule->takes_rest = sw_table_read_trigger (parser, cells[SW_COLUMN_EVENT], transition);
  for (SwColumn column = SW_COLUMN_CONDITION; column <= SW_COLUMN_UNLESS; column++)
    sw_table_add_guards (parser, cells[column], column == SW_COLUMN_UNLESS, transition);
  if (is_triggered || (transition->condition != NULL && parser->keys == SW_KEYS_EVENTS))
    return TRUE;
  if (parser->keys != SW_KEYS_EVENTS || parser->layout.columns.is_native)
    {
      sw_table_error (parser, get_place (rule->row, SW_COLUMN_EVENT),
                      parser->keys == SW_KEYS_EVENTS ? _ ("this row has no event")
                                                     : _ ("this row has no condition"));
      return FALSE;
    }
  rule->is_unnamed = TRUE;
  return TRUE;
}

static void
read_row (Rules *self, const SwTableRow *row)
{
  SwTableParser *parser = self->parser;
  const SwCell *target = row->cells[SW_COLUMN_TARGET];
  gboolean has_target = target != NULL && (target->padded == NULL || !sw_cell_is_blank (target));
  Rule rule = { row, .transition = { .span = row->span, .trigger_span = row->span } };

  /* “[*] → A”, with no event, says where to start. */
  if (has_target && sw_cell_is (row->cells[SW_COLUMN_SOURCE], "[*]|(start)|(initial)|" SW_DASHES)
      && !has_trigger (parser, row->cells[SW_COLUMN_EVENT])
      && sw_table_read_targets (parser, target, &self->scratch) == SW_STATES_LISTED
      && self->scratch.length == 1)
    {
      sw_table_set_start (parser, self->scratch.items[0], row->span);
      return;
    }
  rule.from = keep_states (
      self, sw_table_read_sources (parser, row->cells[SW_COLUMN_SOURCE], &self->scratch));
  if (has_target)
    rule.to = keep_states (self, sw_table_read_targets (parser, target, &self->scratch));
  mark_states (parser, &rule, has_target);
  if (!read_trigger (parser, &rule, has_target))
    return;
  self->wraps_actions |=
      row->cells[SW_COLUMN_BEFORE] != NULL || row->cells[SW_COLUMN_AFTER] != NULL;
  sw_vector_push (&self->rules, rule);
}

static void
append_copies (SwTableParser *parser, const SwStatement *actions, const SwStatement **list)
{
  for (; actions != NULL; actions = actions->next)
    list = sw_statechart_builder_append (
        parser->builder, list,
        (SwStatement){ actions->kind, actions->span, .name = actions->name });
}

static void
add_effect (Rules *self, const Rule *rule, SwChartTransition *transition)
{
  SwTableParser *parser = self->parser;
  gboolean wraps = self->wraps_actions && transition->n_targets > 0;

  transition->effect = NULL;
  append_copies (parser, rule->transition.effect, &transition->effect);
  for (SwColumn column = SW_COLUMN_BEFORE; column <= SW_COLUMN_AFTER; column++)
    {
      if (wraps && column == SW_COLUMN_AFTER)
        append_copies (parser, transition->targets[0]->on_entry, &transition->effect);
      sw_table_append_actions (parser, rule->row->cells[column], &transition->effect);
      if (wraps && column == SW_COLUMN_BEFORE)
        append_copies (parser, transition->source->on_exit, &transition->effect);
    }
}

/* Several targets are a choice: each but the last is asked about in turn. */
static void
add_choice (SwTableParser *parser, const Rule *rule, SwChartTransition *transition)
{
  g_autofree char *text = g_strconcat ("to ", transition->targets[0]->name, NULL);
  SwCell guard = { text, .span = get_place (rule->row, SW_COLUMN_TARGET) };

  sw_table_add_guards (parser, &guard, FALSE, transition);
  sw_table_note (parser, "%s", _ ("several targets are a choice"));
}

static void
add_from (Rules *self, const Rule *rule, const SwVertex *source)
{
  SwTableParser *parser = self->parser;
  gboolean is_listed = rule->to.kind == SW_STATES_LISTED;

  for (guint32 i = 0; i < (is_listed ? rule->to.length : 1) && !parser->has_stopped; i++)
    {
      const SwVertex *target = is_listed ? rule->to.items[i] : source;
      gboolean stays = rule->to.kind == SW_STATES_INTERNAL || target == parser->builder->root;
      SwChartTransition *transition = sw_statechart_builder_add_transition (
          parser->builder, source, stays ? NULL : target, rule->row->span);
      SwChartTransition ends = *transition;

      *transition = rule->transition;
      transition->source = source;
      transition->targets = ends.targets;
      transition->n_targets = ends.n_targets;
      if (rule->is_unnamed)
        {
          sw_statechart_builder_add_trigger (parser->builder, transition,
                                             target->name != NULL ? target->name : "=",
                                             get_place (rule->row, SW_COLUMN_TARGET));
          sw_table_note (parser, "%s", _ ("a transition with no event is named after its target"));
        }
      else if (i + 1 < rule->to.length)
        add_choice (parser, rule, transition);
      add_effect (self, rule, transition);
      sw_table_check_budget (parser, rule->row->span);
    }
}

static gboolean
is_left (Rules *self, const SwVertex *state)
{
  if (self->left == NULL)
    {
      self->left = g_hash_table_new (NULL, NULL);
      for (guint32 i = 0; i < self->rules.length; i++)
        {
          const States *from = &self->rules.items[i].from;

          for (guint32 j = 0; j < from->length && from->kind == SW_STATES_LISTED; j++)
            g_hash_table_add (self->left, (gpointer) from->items[j]);
        }
    }
  return g_hash_table_contains (self->left, state);
}

static gboolean
is_source (Rules *self, const States *from, const SwVertex *state)
{
  for (guint32 i = 0; i < from->length; i++)
    if (from->items[i] == state)
      return FALSE;
  return from->kind == SW_STATES_ANY || (!state->is_accepting && is_left (self, state));
}

/* In python-transitions the first row wins, even if it is for any state. */
static gboolean
is_for_root (const Rules *self, const Rule *rule)
{
  const SwTableParser *parser = self->parser;
  const Rule *end = self->rules.items + self->rules.length;

  if (rule->from.kind != SW_STATES_ANY || rule->from.length > 0)
    return FALSE;
  for (guint32 i = 0; i < parser->states.length; i++)
    if ((parser->states.items[i].on_exit != NULL || parser->states.items[i].on_entry != NULL)
        && (self->wraps_actions || rule->to.kind == SW_STATES_SAME))
      return FALSE;
  for (const Rule *later = rule + 1; later < end && parser->layout.columns.is_python; later++)
    if (later->transition.trigger == rule->transition.trigger)
      return FALSE;
  return TRUE;
}

static void
add_rule (Rules *self, Rule *rule)
{
  SwStatechartBuilder *builder = self->parser->builder;

  if (rule->takes_rest)
    {
      SwRange all = { 0, SW_LAST_CODE_POINT };

      if (!builder->chart->reads_characters)
        {
          sw_chart_names_add (&builder->events, "*", rule->transition.trigger_span);
          all.high = builder->events.names.length - 1;
        }
      rule->transition.keys = sw_arena_copy (builder->chart->arena, &all, sizeof all);
      rule->transition.n_keys = 1;
    }
  if (rule->from.kind == SW_STATES_LISTED)
    for (guint32 i = 0; i < rule->from.length; i++)
      add_from (self, rule, rule->from.items[i]);
  else if (is_for_root (self, rule))
    add_from (self, rule, builder->root);
  else
    for (guint32 i = 1; i < builder->vertices.length; i++)
      if (is_source (self, &rule->from, builder->vertices.items[i]))
        add_from (self, rule, builder->vertices.items[i]);
}

/* Without a mark, a run starts in the first state that is declared, or else that a row leaves. */
static void
add_start (Rules *self)
{
  SwTableParser *parser = self->parser;
  SwStatechartBuilder *builder = parser->builder;
  gboolean is_declared = parser->states.length > 0 && !parser->states.items[0].is_final;
  const SwVertex *start = parser->start;

  if (start == NULL && (is_declared || parser->layout.kind != SW_LAYOUT_LIST))
    return;
  for (guint32 i = 0; i < self->rules.length && start == NULL; i++)
    if (self->rules.items[i].from.kind == SW_STATES_LISTED && self->rules.items[i].from.length > 0)
      start = self->rules.items[i].from.items[0];
  if (start == NULL || start == builder->vertices.items[1])
    return;
  sw_statechart_builder_add_transition (
      builder,
      sw_statechart_builder_add_vertex (builder, SW_VERTEX_INITIAL, builder->root, NULL,
                                        start->name_span),
      start, start->name_span);
}

void
sw_table_add_transitions (SwTableParser *parser)
{
  Rules self = { .parser = parser };
  SwStatechartBuilder *builder = parser->builder;

  sw_table_choose_keys (parser);
  sw_table_declare_states (parser);
  for (guint32 i = 0; i < parser->rows.length && !parser->has_stopped; i++)
    {
      read_row (&self, &parser->rows.items[i]);
      sw_table_check_budget (parser, parser->rows.items[i].span);
    }
  for (gboolean takes_rest = FALSE; takes_rest <= TRUE; takes_rest++)
    for (guint32 i = 0; i < self.rules.length && parser->n_errors == 0; i++)
      if (self.rules.items[i].takes_rest == takes_rest)
        add_rule (&self, &self.rules.items[i]);
  for (guint32 i = 0; i < builder->vertices.length && self.wraps_actions; i++)
    builder->vertices.items[i]->on_entry = builder->vertices.items[i]->on_exit = NULL;
  if (parser->n_errors == 0 && (builder->transitions.length == 0 || builder->vertices.length == 1))
    sw_table_error (parser, builder->root->span, _ ("this table has no rows"));
  if (parser->n_errors == 0)
    add_start (&self);
  sw_vector_clear (&self.rules);
  sw_vector_clear (&self.scratch);
  g_clear_pointer (&self.left, g_hash_table_unref);
}
