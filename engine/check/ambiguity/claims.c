#include "engine/check/ambiguity/claims.h"

void
sw_claims_init (SwClaims *claims)
{
  *claims = (SwClaims){ .blamed = g_hash_table_new (NULL, NULL),
                        .strays = g_hash_table_new (NULL, NULL),
                        .resets = g_hash_table_new (NULL, NULL) };
}

/* A cause is known by its expressions, which all uses of a definition share. Each operand stands
 * for it alone, so that three operands that overlap give one finding. */
static SwFinding **
get_slot (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause, guint operand)
{
  guint32 words[] = { sw_network_get_expr (network, cause.site)->index,
                      sw_network_get_expr (network, cause.operands[operand])->index };
  guint32 number = sw_interner_add (&claims->causes, words, G_N_ELEMENTS (words));

  if (number == claims->findings.length)
    sw_vector_push (&claims->findings, NULL);
  return &claims->findings.items[number];
}

SwFinding *
sw_claims_find (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause)
{
  SwFinding *first = *get_slot (claims, network, cause, 0);
  SwFinding *second = *get_slot (claims, network, cause, 1);

  return first == NULL || (second != NULL && second->severity > first->severity) ? second : first;
}

gboolean
sw_claims_allow (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause,
                 SwSeverity *severity)
{
  const SwChecker *checker = network->checker;
  const SwFinding *earlier = sw_claims_find (claims, network, cause);

  if (g_hash_table_contains (checker->explosions, sw_network_get_expr (network, cause.site)))
    *severity = SW_SEVERITY_NOTE;
  return earlier == NULL || earlier->severity < *severity;
}

void
sw_claims_add (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause, SwFinding *finding)
{
  for (guint i = 0; i < 2; i++)
    {
      SwFinding **slot = get_slot (claims, network, cause, i);

      if (*slot == NULL || (*slot)->severity <= finding->severity)
        *slot = finding;
    }
}

void
sw_claims_blame (SwClaims *claims, const SwThreads *threads, const SwEmbedding *embedding,
                 SwFinding *finding)
{
  g_hash_table_add (claims->blamed, (gpointer) embedding);
  finding->harm = MAX (finding->harm, sw_checker_weigh (threads->checker, embedding));
  sw_checker_link (threads->checker, finding, embedding);
  if (threads->is_scanner)
    sw_checker_link (threads->checker, finding, embedding->action);
}

void
sw_claims_clear (SwClaims *claims)
{
  sw_interner_clear (&claims->causes);
  sw_vector_clear (&claims->findings);
  g_hash_table_unref (claims->blamed);
  g_hash_table_unref (claims->strays);
  g_hash_table_unref (claims->resets);
}

/* Two things are behind many overlaps: a loop that swallows its terminator, and a definition of
 * padding that ends one part and also begins the next. */
void
sw_overlap_link (const SwOverlap *overlap, const SwThreads *threads, const SwFinding *finding)
{
  const SwNetwork *network = threads->network;
  const SwExpr *keys[2];

  if (finding->severity != SW_SEVERITY_WARNING)
    return;
  for (guint r = 0; r < 2; r++)
    {
      guint32 site = sw_hop_get_node (threads, overlap->hops[r].items[overlap->fork])->site;
      guint32 loop = sw_network_find_loop (network, overlap->cause.site, site);

      keys[r] = sw_network_get_expr (network, site);
      if (loop != SW_NONE
          && sw_checker_is_linked (threads->checker, sw_network_get_expr (network, loop)))
        sw_checker_link (threads->checker, finding, sw_network_get_expr (network, loop));
    }
  if (keys[0] == keys[1] && keys[0]->span.source != NULL
      && sw_hop_is_blank (threads, overlap->hops[0].items[overlap->fork]))
    sw_checker_link (threads->checker, finding, keys[0]);
}
