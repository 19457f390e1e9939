#include "engine/check/ambiguity/reported.h"

#include "engine/check/ambiguity/actions.h"
#include "engine/check/analysis/explosions.h"

void
sw_reported_init (SwReported *reported)
{
  *reported = (SwReported){ .blamed = g_hash_table_new (NULL, NULL),
                            .strays = g_hash_table_new (NULL, NULL),
                            .resets = g_hash_table_new (NULL, NULL) };
}

/* A cause is known by its expressions, which all uses of a definition share. Each operand stands
 * for it alone, so that three operands that overlap give one finding. */
static SwFinding **
get_slot (SwReported *reported, const SwNfa *nfa, SwOverlapCause cause, guint operand)
{
  guint32 words[] = { sw_nfa_get_expr (nfa, cause.site)->index,
                      sw_nfa_get_expr (nfa, cause.operands[operand])->index };
  guint32 number = sw_interner_add (&reported->causes, words, G_N_ELEMENTS (words));

  if (number == reported->findings.length)
    sw_vector_push (&reported->findings, NULL);
  return &reported->findings.items[number];
}

SwFinding *
sw_reported_find (SwReported *reported, const SwNfa *nfa, SwOverlapCause cause)
{
  SwFinding *first = *get_slot (reported, nfa, cause, 0);
  SwFinding *second = *get_slot (reported, nfa, cause, 1);

  return first == NULL || (second != NULL && second->severity > first->severity) ? second : first;
}

gboolean
sw_reported_allows (SwReported *reported, const SwOverlap *overlap, SwOverlapCause cause,
                    SwSeverity *severity)
{
  const SwNfa *nfa = overlap->graph->nfa;
  const SwFinding *earlier = sw_reported_find (reported, nfa, cause);

  /* An operator that multiplies the states has a warning for its overlaps already. */
  if (g_hash_table_contains (sw_checker_get_explosions (overlap->checker),
                             sw_nfa_get_expr (nfa, cause.site)))
    *severity = SW_SEVERITY_NOTE;
  return earlier == NULL || earlier->severity < *severity;
}

void
sw_reported_add (SwReported *reported, const SwNfa *nfa, SwOverlapCause cause, SwFinding *finding)
{
  for (guint i = 0; i < 2; i++)
    {
      SwFinding **slot = get_slot (reported, nfa, cause, i);

      if (*slot == NULL || (*slot)->severity <= finding->severity)
        *slot = finding;
    }
}

void
sw_reported_blame (SwReported *reported, const SwOverlap *overlap, const SwEmbedding *embedding,
                   SwFinding *finding)
{
  g_hash_table_add (reported->blamed, (gpointer) embedding);
  finding->impact = MAX (finding->impact, sw_embedding_weigh (overlap->checker, embedding));
  sw_causes_link (&overlap->checker->causes, finding, embedding);
  if (overlap->graph->is_scanner)
    sw_causes_link (&overlap->checker->causes, finding, embedding->action);
}

void
sw_reported_clear (SwReported *reported)
{
  sw_interner_clear (&reported->causes);
  sw_vector_clear (&reported->findings);
  g_hash_table_unref (reported->blamed);
  g_hash_table_unref (reported->strays);
  g_hash_table_unref (reported->resets);
}

void
sw_overlap_link_causes (const SwOverlap *overlap, const SwFinding *finding)
{
  const SwNfa *nfa = overlap->graph->nfa;
  SwCauses *causes = &overlap->checker->causes;
  const SwExpr *keys[2];

  if (finding->severity != SW_SEVERITY_WARNING)
    return;
  for (guint side = 0; side < 2; side++)
    {
      guint32 site = sw_overlap_get_node (overlap, side, overlap->fork)->site;
      guint32 loop = sw_nfa_find_loop (nfa, overlap->cause.site, site);

      keys[side] = sw_nfa_get_expr (nfa, site);
      if (loop != SW_NONE && g_hash_table_contains (causes->numbers, sw_nfa_get_expr (nfa, loop)))
        sw_causes_link (causes, finding, sw_nfa_get_expr (nfa, loop));
    }
  if (keys[0] == keys[1] && keys[0]->span.source != NULL
      && sw_overlap_is_blank (overlap, overlap->fork))
    sw_causes_link (causes, finding, keys[0]);
}
