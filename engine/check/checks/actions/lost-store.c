/* An action's store that another action overwrites on every path, before anything reads it. */
#include "engine/base/escape.h"
#include "engine/check/analysis/control-flow.h"
#include "engine/check/analysis/live-stores.h"
#include "engine/check/checks/checks.h"
#include "engine/host/eval/runtime.h"

#include <glib/gi18n-lib.h>

/* Where an instance runs one use of an embedded action. */
typedef struct
{
  const SwNfaTag *tag;
  guint64 live;  /* after the action, anywhere */
  guint32 edge;  /* of the subset graph: that with the cheapest reading */
  guint64 alive; /* the same as live, over all uses of the action */
} Place;

typedef struct
{
  const Place *place;
  guint32 action;
  const SwStore *store;
  SwSpan span;
  guint32 killer; /* an action */
  const SwStore *kill;
  SwSpan kill_span;
  gboolean is_same_step;
  gboolean is_optional; /* the killer also runs where the store has not */
} Loss;

typedef struct
{
  SwChecker *checker;
  const SwSubsetGraph *graph;
  const SwLiveStores *liveness;
  SwControlFlow *flow;
  SW_VECTOR (Place) places;
  SW_VECTOR (Loss) losses;
} Losses;

static guint32
get_list (const SwSubsetGraph *graph, guint32 edge)
{
  const SwSubsetTransition *transition = sw_nfa_edge_get_transition (graph, edge);
  guint32 state = graph->subsets[transition->source].state;

  if (transition->dfa_edge != SW_NONE)
    return graph->machine->edges[transition->dfa_edge].actions;
  return transition->kind == SW_SUBSET_END && state != SW_NONE
             ? graph->machine->states[state].eof_actions
             : 0;
}

/* The length of the list if the action is not in it. */
static guint32
find_in_list (const SwMachine *machine, guint32 list, guint32 action)
{
  guint32 at = 0;

  while (at < machine->lists[list].length && machine->lists[list].items[at] != action)
    at++;
  return at;
}

static guint64
get_live_after (const Losses *self, guint32 edge, guint32 action)
{
  const SwMachine *machine = self->graph->machine;
  guint32 dfa_edge = sw_nfa_edge_get_transition (self->graph, edge)->dfa_edge;
  guint32 list = get_list (self->graph, edge), at = find_in_list (machine, list, action);

  if (at == machine->lists[list].length)
    return G_MAXUINT64;
  return sw_live_stores_before_list (
      self->liveness, list, at + 1,
      dfa_edge != SW_NONE ? sw_live_stores_after_edge (self->liveness, dfa_edge) : G_MAXUINT64);
}

static void
list_places (Losses *self)
{
  const SwSubsetGraph *graph = self->graph;
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL); /* by tag, plus one */
  g_autofree guint64 *alive = g_new0 (guint64, graph->machine->n_actions);
  const SwNfaTag *tag;

  for (guint32 e = 0; e < graph->n_edges; e++)
    for (guint32 i = 0; sw_nfa_edge_get_path (graph, e)->flags & SW_PATH_HAS_ACTION
                        && (tag = sw_nfa_edge_get_tag (graph, e, i)) != NULL;
         i++)
      {
        guint32 number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, tag));
        Place *place;

        if (tag->kind != SW_TAG_ACTION)
          continue;
        if (number == 0)
          {
            sw_vector_push (&self->places, (Place){ tag, .edge = e });
            number = self->places.length;
            g_hash_table_insert (numbers, (gpointer) tag, GUINT_TO_POINTER (number));
          }
        place = &self->places.items[number - 1];
        if (place->live != G_MAXUINT64)
          place->live |= get_live_after (self, e, tag->embedding->action->index);
        alive[tag->embedding->action->index] |= place->live;
        if (sw_nfa_edge_get_cost (graph, e) < sw_nfa_edge_get_cost (graph, place->edge))
          place->edge = e;
      }
  for (Place *place = self->places.items; place < self->places.items + self->places.length; place++)
    place->alive = alive[place->tag->embedding->action->index];
}

static gboolean
find_killer_in (const Losses *self, Loss *loss, guint32 list, guint32 first)
{
  SwActionIter iter = sw_machine_iterate_actions (self->graph->machine, list);

  iter.actions.items += first;
  iter.actions.length -= first;
  while (loss->kill == NULL && sw_action_iter_next (&iter, &loss->killer))
    loss->kill = sw_stores_find_kill (self->liveness->stores, loss->killer, loss->store->variable,
                                      &loss->kill_span);
  return loss->kill != NULL;
}

static gboolean
find_killer_at (const Losses *self, Loss *loss, const SwState *state)
{
  if (find_killer_in (self, loss, state->to_actions, 0)
      || find_killer_in (self, loss, state->from_actions, 0))
    return TRUE;
  for (guint32 e = state->first_edge; e < state->first_edge + state->n_edges; e++)
    if (self->graph->machine->edges[e].target != self->graph->machine->error
        && find_killer_in (self, loss, self->graph->machine->edges[e].actions, 0))
      return TRUE;
  return find_killer_in (self, loss, state->eof_actions, 0);
}

/* Breadth first from the states in the queue, and around the edges that run an action, which may
 * be SW_NONE. Goes on until a test holds, and returns whether it has. */
static gboolean
search (const Losses *self, Loss *loss, SwIndices *queue, guint32 avoided,
        gboolean (*test) (const Losses *, Loss *, const SwState *))
{
  const SwMachine *machine = self->graph->machine;
  g_autofree guint8 *is_seen = g_new0 (guint8, machine->n_states);

  *self->graph->budget -= machine->n_states / 64;
  for (guint32 i = 0; i < queue->length && (*self->graph->budget)-- > 0; i++)
    {
      SwList edges = sw_digraph_get_out_edges (&self->flow->graph, queue->items[i]);

      if (test (self, loss, &machine->states[queue->items[i]]))
        return TRUE;
      for (guint32 e = 0; e < edges.length; e++)
        {
          const SwControlEdge *edge = &self->flow->edges.items[edges.items[e]];
          guint32 list = edge->edge != SW_NONE ? machine->edges[edge->edge].actions : 0;

          if (is_seen[edge->target]
              || find_in_list (machine, list, avoided) < machine->lists[list].length)
            continue;
          is_seen[edge->target] = TRUE;
          sw_vector_push (queue, edge->target);
        }
    }
  return FALSE;
}

static gboolean
find_killer (const Losses *self, Loss *loss)
{
  const SwMachine *machine = self->graph->machine;
  guint32 list = get_list (self->graph, loss->place->edge);
  guint32 dfa_edge = sw_nfa_edge_get_transition (self->graph, loss->place->edge)->dfa_edge;
  g_auto (SwIndices) queue = { 0 };
  SwList edges;

  loss->is_same_step =
      find_killer_in (self, loss, list, find_in_list (machine, list, loss->action) + 1);
  if (loss->is_same_step || dfa_edge == SW_NONE)
    return loss->is_same_step;
  edges = sw_digraph_get_out_edges (&self->flow->graph, machine->edges[dfa_edge].source);
  for (guint32 e = 0; e < edges.length; e++)
    if (self->flow->edges.items[edges.items[e]].edge == dfa_edge)
      sw_vector_push (&queue, self->flow->edges.items[edges.items[e]].target);
  return search (self, loss, &queue, SW_NONE, find_killer_at);
}

static gboolean
runs_killer_alone (const Losses *self, Loss *loss, const SwState *state)
{
  const SwMachine *machine = self->graph->machine;

  for (guint32 e = 0; e <= state->n_edges; e++)
    {
      guint32 list =
          e < state->n_edges ? machine->edges[state->first_edge + e].actions : state->eof_actions;

      if (find_in_list (machine, list, loss->killer) < find_in_list (machine, list, loss->action))
        return TRUE;
    }
  return FALSE;
}

/* As the first mark is in `('-' >mark)? digit+ >mark`. White space is no loss to the text. */
static gboolean
is_on_optional_part (const Losses *self, const SwNfaTag *tag)
{
  const SwNfa *nfa = self->graph->nfa;
  const SwNfaSite *site = &nfa->sites.items[tag->site];

  return tag->site > 0 && !site->is_padding
         && sw_nfa_get_expr (nfa, site->parent)->kind == SW_EXPR_REPEAT
         && sw_nfa_get_expr (nfa, site->parent)->repeat.repeat == SW_REPEAT_OPTIONAL;
}

static void
add_loss (Losses *self, Loss loss)
{
  g_auto (SwIndices) queue = { 0 };

  if (!find_killer (self, &loss)
      || (loss.killer == loss.action
          && (loss.store->kind != SW_STORED_POSITION || loss.is_same_step))
      || (loss.store->kind == loss.kill->kind
          && (loss.kill->kind == SW_STORED_ZERO
              || ((loss.kill->kind == SW_STORED_CONSTANT || loss.is_same_step)
                  && loss.kill->kind != SW_STORED_RESULT
                  && sw_value_is_same (&loss.store->value, &loss.kill->value)))))
    return;
  sw_vector_push (&queue, self->graph->nfa->root.state);
  loss.is_optional = loss.killer == loss.action
                         ? is_on_optional_part (self, loss.place->tag)
                         : search (self, &loss, &queue, loss.action, runs_killer_alone);
  sw_vector_push (&self->losses, loss);
}

static void
list_losses (Losses *self, const Place *place)
{
  guint32 action = place->tag->embedding->action->index;
  const SwStoreAction *statements = &self->liveness->stores->actions[action];
  guint64 later = 0; /* what the action itself goes on to store to */

  for (guint32 i = statements->length; i-- > 0;)
    {
      const SwStoreStatement *statement = &statements->items[i];
      guint64 live = sw_live_stores_before_action (self->liveness, action, i + 1, place->live);

      for (guint32 s = 0; s < statement->stores.length; s++)
        {
          const SwStore *store = &statement->stores.items[s];

          if (!((live | later) >> store->variable & 1))
            add_loss (self, (Loss){ place, action, store, .span = statement->span });
          later |= G_GUINT64_CONSTANT (1) << store->variable;
        }
    }
}

/* Whether the variable is set at each stage of the input, as an error code is. Its use is then to
 * tell the program how far a run has got that fails. */
static gboolean
tells_progress (const Losses *self, guint variable)
{
  if (self->liveness->stores->named >> variable & 1)
    return FALSE;
  for (const Loss *loss = self->losses.items; loss < self->losses.items + self->losses.length;
       loss++)
    if (loss->store->variable == variable && loss->killer != loss->action
        && loss->store->kind != SW_STORED_RESULT && loss->store->kind != SW_STORED_ZERO
        && !loss->is_optional && !loss->is_same_step)
      return TRUE;
  return FALSE;
}

/* A default that every path replaces does no harm, nor does a store that is needed only where its
 * action is used elsewhere. */
static gboolean
is_harmful (const Losses *self, const Loss *loss)
{
  gboolean is_reset = loss->kill->kind <= SW_STORED_CONSTANT;
  gboolean is_ever_read = loss->place->alive >> loss->store->variable & 1;

  if (loss->killer == loss->action)
    return loss->is_optional;
  if (tells_progress (self, loss->store->variable))
    return FALSE;
  if (loss->store->kind <= SW_STORED_CONSTANT && is_ever_read)
    return loss->is_optional && loss->kill->kind == SW_STORED_ZERO;
  if (loss->store->kind <= SW_STORED_CONSTANT)
    return is_reset
           && (loss->is_optional
               || (loss->store->kind == SW_STORED_CONSTANT
                   && (loss->kill->kind == SW_STORED_ZERO
                       || loss->place->tag->embedding->place != SW_AT_START)));
  /* With no program in the file and no action to read it, nothing is seen to miss a result. */
  if (!(self->liveness->stores->named >> loss->store->variable & 1)
      && self->checker->effects->runtime->program->n_execs == 0)
    return FALSE;
  return !is_ever_read && (loss->store->kind == SW_STORED_RESULT || loss->is_optional || is_reset);
}

/* Two readings that store on one key are an overlap, and so is what has a warning there already. */
static gboolean
is_explained (const Losses *self, const Loss *loss)
{
  const GPtrArray *findings = self->checker->report->findings;

  for (guint i = 0; i < findings->len; i++)
    {
      const SwFinding *finding = findings->pdata[i];

      if (finding->severity > SW_SEVERITY_NOTE
          && sw_span_equal (finding->span, loss->place->tag->embedding->span))
        return TRUE;
    }
  return loss->is_same_step
         && sw_nfa_edge_find_action (self->graph, loss->place->edge, loss->killer) == NULL;
}

/* The embedding of the killer that a reading comes to, or NULL. */
static const SwNfaTag *
find_killing_tag (const SwOverlap *overlap, const Loss *loss)
{
  const SwNfaTag *tag = NULL;

  for (guint32 at = overlap->focus; at < overlap->readings[0].length && tag == NULL; at++)
    tag = at > overlap->focus || loss->is_same_step
              ? sw_overlap_find_action (overlap, 0, at, loss->killer)
              : NULL;
  return tag;
}

/* Moves an entering action from a later part of a concatenation to all from the store's part on. */
static void
propose (const Losses *self, SwFinding *finding, const SwNfaTag *store, const SwNfaTag *kill)
{
  const SwNfa *nfa = self->graph->nfa;
  guint32 common = sw_nfa_find_common_site (nfa, store->site, kill->site);
  g_autofree char *embedding = sw_span_dup_text (kill->embedding->span);
  g_autofree char *closing = g_strconcat (") ", embedding, NULL);
  SwSpan first, last;
  SwEdit *edit;

  if (kill->embedding->place != SW_AT_START || kill->embedding->action == store->embedding->action
      || store->site > kill->site || sw_nfa_get_expr (nfa, common)->kind != SW_EXPR_SEQUENCE)
    return;
  first = sw_nfa_get_expr (nfa, sw_nfa_find_child_site (nfa, common, store->site))->span;
  last = sw_nfa_get_expr (nfa, sw_nfa_find_child_site (nfa, common, kill->site))->span;
  edit = sw_finding_propose (
      finding, g_strdup_printf (_ ("Move %s to the start of the whole"),
                                sw_quote_span (self->checker->quoter, kill->embedding->span)));
  sw_edit_insert_before (edit, first, "(");
  sw_edit_delete (edit, kill->embedding->span);
  sw_edit_insert_after (edit, last, closing);
}

static void
report (const Losses *self, const Loss *loss)
{
  SwChecker *checker = self->checker;
  SwSeverity severity = is_harmful (self, loss) ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE;
  g_autofree char *variable =
      sw_printable (self->liveness->stores->names->pdata[loss->store->variable], -1);
  g_auto (SwOverlap) overlap = { .checker = checker, .graph = self->graph };
  const SwNfaTag *kill;
  SwFinding *finding;

  if (!sw_checker_wants (checker, severity) || is_explained (self, loss))
    return;
  sw_overlap_trace_one (&overlap, loss->place->edge);
  sw_overlap_complete (&overlap, 0);
  finding = sw_report_add (
      checker->report, SW_FINDING_LOST_STORE, severity, loss->place->tag->embedding->span,
      g_strdup_printf (_ ("what %s stores in `%s` here is always overwritten by %s before anything "
                          "reads it, as on %s"),
                       sw_quote_action (checker->quoter, loss->action), variable,
                       sw_quote_action (checker->quoter, loss->killer),
                       sw_overlap_quote (&overlap, 0, G_MAXUINT32)),
      _ ("Run the action that overwrites it first, for example with `>` on the whole; or store "
         "into another variable."));
  sw_finding_add_place (finding, loss->kill_span, g_strdup (_ ("this overwrites it")));
  sw_overlap_show (&overlap, finding);
  sw_causes_link (&checker->causes, finding, loss->store);
  if ((kill = find_killing_tag (&overlap, loss)) != NULL)
    propose (self, finding, loss->place->tag, kill);
}

void
sw_check_lost_stores (SwChecker *checker, const SwSubsetGraph *graph)
{
  Losses self = { checker, .graph = graph };

  if (!checker->has_actions || graph->first_unchecked != SW_NONE)
    return;
  self.liveness = sw_checker_get_live_stores (checker);
  if (self.liveness->states == NULL)
    return;
  self.flow = sw_checker_get_control_flow (checker);
  list_places (&self);
  for (guint32 i = 0; i<self.places.length && * graph->budget> 0; i++)
    list_losses (&self, &self.places.items[i]);
  /* Without all losses, none can be judged. */
  for (guint32 i = 0; i<self.losses.length && * graph->budget> 0; i++)
    report (&self, &self.losses.items[i]);
  sw_vector_clear (&self.places);
  sw_vector_clear (&self.losses);
}
