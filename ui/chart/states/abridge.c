/* Drops the rows that say nothing to a reader of the grammar, and names keys and jumps' targets.
 *
 * A jump's own row leaves the state where its action's edge ends. For an error action or a token
 * that state tells nothing, so the row of the edge says where it jumps instead. */
#include "engine/base/escape.h"
#include "engine/base/interner.h"
#include "ui/chart/class-names.h"
#include "ui/chart/states/fold.h"
#include "ui/chart/states/summary-private.h"
#include "ui/chart/words.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwJumpKind kind;
  guint32 to;
  gboolean is_sure;
} Target;

typedef SW_VECTOR (Target) Targets;

typedef struct
{
  SwChartSummary *summary;
  const SwEffects *effects;
  gboolean is_path;
  Targets targets;
  SwInterner drawn; /* the jumps that need a row of their own: from, kind and to */
} Abridger;

guint32
sw_actions_find_token_end (const SwMachine *machine, guint32 list)
{
  for (guint32 i = 0; i < machine->lists[list].length; i++)
    if (machine->actions[machine->lists[list].items[i]].kind >= SW_ACTION_LAST)
      return machine->lists[list].items[i];
  return SW_NONE;
}

static void
add_target (Targets *targets, Target target)
{
  for (guint32 i = 0; i < targets->length; i++)
    if (targets->items[i].kind == target.kind && targets->items[i].to == target.to)
      {
        targets->items[i].is_sure |= target.is_sure;
        return;
      }
  sw_vector_push (targets, target);
}

static void
list_targets (Abridger *self, guint32 list)
{
  const SwMachine *machine = self->summary->machine;
  SwActionIter iter = sw_machine_iterate_actions (machine, list);
  guint32 end = sw_actions_find_token_end (machine, list);
  gboolean is_switch = end != SW_NONE && machine->actions[end].kind == SW_ACTION_SWITCH;

  self->targets.length = 0;
  for (guint32 action; sw_action_iter_next (&iter, &action);)
    for (guint32 i = 0, sure_from = 0; i < self->effects->actions[action].n_effects; i++)
      {
        const SwEffect *effect = &self->effects->actions[action].effects[i];
        Target target = { effect->kind == SW_EFFECT_CALL   ? SW_JUMP_CALL
                          : effect->kind == SW_EFFECT_GOTO ? SW_JUMP_GOTO
                                                           : SW_JUMP_NEXT,
                          effect->state, i >= sure_from && !is_switch };

        if (effect->kind == SW_EFFECT_BRANCH || effect->kind == SW_EFFECT_SKIP)
          sure_from = MAX (sure_from, i + 1 + effect->skip);
        if (effect->kind < SW_EFFECT_NEXT || effect->kind > SW_EFFECT_RETURN)
          continue;
        if (effect->kind == SW_EFFECT_RETURN || effect->pops)
          target = (Target){ SW_JUMP_RETURN, SW_NONE, target.is_sure };
        add_target (&self->targets, target);
      }
}

static guint32
number_jump (Abridger *self, guint32 from, SwJumpKind kind, guint32 to)
{
  return sw_interner_add (&self->drawn,
                          (guint32[]){ from, kind, kind == SW_JUMP_RETURN ? SW_NONE : to }, 3);
}

static gboolean
ends_token (const Abridger *self, guint32 list)
{
  return self->summary->is_large && !self->summary->shows_bookkeeping && !self->is_path
         && sw_actions_find_token_end (self->summary->machine, list) != SW_NONE;
}

/* Whether the row of these actions says where they jump. target is where it ends otherwise. */
static gboolean
says_jumps (const Abridger *self, guint32 list, guint32 target)
{
  return !self->is_path && (target == self->summary->machine->error || ends_token (self, list));
}

static void
draw_jumps (Abridger *self, guint32 list, guint32 from)
{
  list_targets (self, list);
  for (guint32 i = 0; i < self->targets.length; i++)
    number_jump (self, from, self->targets.items[i].kind, self->targets.items[i].to);
}

static guint32
get_eof_target (const SwMachine *machine, guint32 state)
{
  return machine->states[state].eof_target != SW_NONE ? machine->states[state].eof_target
                                                      : machine->error;
}

static void
find_drawn_jumps (Abridger *self)
{
  const SwMachine *machine = self->summary->machine;
  const guint8 *is_shown = self->summary->contents->is_shown;

  for (const SwEdge *edge = machine->edges; edge < machine->edges + machine->n_edges; edge++)
    if (edge->actions != 0 && is_shown[edge->target]
        && !says_jumps (self, edge->actions, edge->target))
      draw_jumps (self, edge->actions, edge->target);
  for (guint32 i = 0; i < machine->n_states; i++)
    {
      const SwState *state = &machine->states[i];

      if (!is_shown[i])
        continue;
      draw_jumps (self, state->to_actions, i);
      draw_jumps (self, state->from_actions, i);
      if (!says_jumps (self, state->eof_actions, get_eof_target (machine, i)))
        draw_jumps (self, state->eof_actions, state->eof_target);
    }
}

static void
append_target (GString *out, const SwMachine *machine, Target target)
{
  const char *entry = target.to != SW_NONE ? sw_machine_find_entry_name (machine, target.to) : NULL;

  if (entry != NULL)
    sw_append_printable (out, entry, -1);
  else
    sw_chart_row_append_target (
        out, machine,
        &(SwChartRow){ .kind = SW_ROW_JUMP, .jump = target.kind, .target = target.to });
}

/* "php", "fcall string" or "fail?" */
static void
set_tag (Abridger *self, SwChartRow *row, guint32 list)
{
  g_autoptr (GString) tag = NULL;

  list_targets (self, list);
  if (self->targets.length == 0)
    return;
  tag = g_string_new (NULL);
  for (const Target *target = self->targets.items;
       target < self->targets.items + self->targets.length; target++)
    {
      g_string_append (tag, tag->len > 0 ? ", " : "");
      if (target->kind == SW_JUMP_CALL)
        g_string_append_printf (tag, "%s ",
                                sw_jump_get_statement (self->summary->machine, target->kind));
      append_target (tag, self->summary->machine, *target);
    }
  if (self->targets.length == 1 && !self->targets.items->is_sure && tag->str[tag->len - 1] != '?')
    g_string_append_c (tag, '?');
  row->tag = sw_arena_strdup (self->summary->arena, tag->str);
  row->tag_state = self->targets.items->to;
}

static gboolean
has_listed_actions (const SwChartSummary *summary, guint32 list)
{
  for (guint32 i = 0; i < summary->machine->lists[list].length; i++)
    if (sw_action_is_listed (summary->machine, summary->machine->lists[list].items[i],
                             summary->shows_bookkeeping))
      return TRUE;
  return FALSE;
}

/* The edge that fills a state's gaps. The end of the file must do the same, unless the state has a
 * note about that. In a final state it must not, since that is no failure. */
static gboolean
is_fallback (const Abridger *self, const SwChartRow *row)
{
  const SwMachine *machine = self->summary->machine;
  const SwState *state = &machine->states[row->source];
  guint n_failing = 0;

  if (self->is_path || state->default_edge == SW_NONE || !machine->has.grammar)
    return FALSE;
  if (row->target != machine->error)
    return row->has_eof && row->ends_token;
  for (guint32 i = 0; i < state->n_edges; i++)
    n_failing += machine->edges[state->first_edge + i].target == machine->error;
  return n_failing == 1 && state->eof_target == SW_NONE
         && (sw_machine_is_final (machine, row->source) ? !row->has_eof : state->eof_actions != 0);
}

/* Returns FALSE if the row is to be dropped. */
static gboolean
abridge_row (Abridger *self, SwChartRow *row, guint32 n_drawn)
{
  const SwMachine *machine = self->summary->machine;
  guint32 list = sw_chart_row_get_actions (machine, row);

  row->tag_state = row->target;
  switch (row->kind)
    {
    case SW_ROW_TO_STATE:
    case SW_ROW_FROM_STATE:
      return has_listed_actions (self->summary, list);
    case SW_ROW_JUMP:
      if (row->target != SW_NONE && sw_machine_find_entry_name (machine, row->target) != NULL)
        {
          g_autofree char *name =
              sw_printable (sw_machine_find_entry_name (machine, row->target), -1);

          row->tag = sw_arena_strdup (self->summary->arena, name);
        }
      return self->is_path || number_jump (self, row->source, row->jump, row->target) < n_drawn;
    case SW_ROW_EOF:
    case SW_ROW_EDGE:
      row->ends_token = ends_token (self, list);
      row->is_fallback = row->kind == SW_ROW_EDGE && is_fallback (self, row);
      if (says_jumps (self, list,
                      row->kind == SW_ROW_EOF ? get_eof_target (machine, row->source)
                                              : row->target))
        set_tag (self, row, list);
      return TRUE;
    default:
      return TRUE;
    }
}

SwStateRows
sw_chart_summary_abridge (SwChartSummary *summary, gboolean is_path)
{
  const SwMachine *machine = summary->machine;
  const SwChartRows *all = &summary->contents->rows;
  Abridger self = { .summary = summary,
                    .effects = sw_compilation_get_effects (summary->compilation),
                    .is_path = is_path };
  SwStateRows kept = { .first = sw_arena_new0 (summary->arena, guint32, machine->n_states + 1),
                       .end = sw_arena_new0 (summary->arena, guint32, machine->n_states + 1),
                       .by_edge = sw_arena_new0 (summary->arena, guint32, machine->n_edges + 1) };
  guint32 n_drawn;

  memset (kept.by_edge, 0xff, machine->n_edges * sizeof (guint32));
  if (!is_path)
    find_drawn_jumps (&self);
  n_drawn = sw_interner_count (&self.drawn);
  for (guint32 i = 0; i < all->length; i++)
    {
      SwChartRow row = all->items[i];

      if (!abridge_row (&self, &row, n_drawn))
        continue;
      if (row.kind == SW_ROW_EDGE)
        kept.by_edge[row.edges[0]] = kept.rows.length;
      if (row.kind != SW_ROW_ENTRY && kept.end[row.source] == 0)
        kept.first[row.source] = kept.rows.length;
      sw_vector_push (&kept.rows, row);
      if (row.kind != SW_ROW_ENTRY)
        kept.end[row.source] = kept.rows.length;
    }
  sw_vector_clear (&self.targets);
  sw_interner_clear (&self.drawn);
  return kept;
}

void
sw_chart_summary_append_keys (GString *out, const SwChartSummary *summary, const guint32 *edges,
                              guint n_edges, SwKeysPlace place)
{
  const SwNamedClasses *classes = sw_compilation_get_classes (summary->compilation);
  gboolean is_caseless = FALSE;
  char letter = sw_edge_get_character (summary->machine, *edges, &is_caseless);

  if (n_edges == 1 && letter != 0 && is_caseless && summary->is_large)
    g_string_append_printf (out, "'%c'i", letter);
  else if (place == SW_KEYS_MAY_BE_DEF)
    sw_class_names_append_keys (out, classes, summary->origins, edges, n_edges);
  else if (!sw_class_names_append (out, classes, summary->origins, edges, n_edges, G_MAXUINT,
                                   place == SW_KEYS_IN_CHAIN))
    sw_words_append_key_list (out, summary->machine, edges, n_edges);
}
