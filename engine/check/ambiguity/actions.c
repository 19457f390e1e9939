#include "engine/check/ambiguity/actions.h"

SwWeight
sw_embedding_weigh (const SwChecker *checker, const SwEmbedding *embedding)
{
  SwWeight weight = sw_action_get_traits (checker, embedding->action->index)->weight;

  /* An empty action in the file that embeds it stands for code that is yet to be written. */
  return weight == SW_WEIGHT_NONE && !checker->is_finished
                 && embedding->span.source == embedding->action->span.source
             ? SW_WEIGHT_FULL
             : weight;
}

gboolean
sw_embedding_only_stores (const SwChecker *checker, const SwEmbedding *embedding)
{
  return sw_action_get_traits (checker, embedding->action->index)->only_assigns
         || sw_embedding_weigh (checker, embedding) == SW_WEIGHT_NONE;
}

guint32
sw_transition_get_actions (const SwSubsetGraph *graph, const SwSubsetTransition *transition)
{
  guint32 state = graph->subsets[transition->source].state;

  if (transition->dfa_edge != SW_NONE)
    return graph->machine->edges[transition->dfa_edge].actions;
  return state != SW_NONE ? graph->machine->states[state].eof_actions : 0;
}
