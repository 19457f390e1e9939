#include "ui/model/checks/finding-boxes.h"

#include "engine/parse/origins.h"
#include "ui/model/run/use-search.h"

/* A part is a rule, or a leaf with the repeats and embeddings around it, so it has one box. */
static void
add_part (SwIndices *boxes, const SwUses *uses, const GArray *parts, guint index)
{
  if (index < parts->len && g_array_index (parts, SwReadingPart, index).use != SW_NONE)
    sw_find_boxes_of_use (uses, sw_uses_get (uses, g_array_index (parts, SwReadingPart, index).use),
                          boxes);
}

static gboolean
are_alike (GArray *const readings[2], guint index)
{
  if (index >= readings[0]->len || index >= readings[1]->len)
    return FALSE;

  const SwReadingPart *a = &g_array_index (readings[0], SwReadingPart, index);
  const SwReadingPart *b = &g_array_index (readings[1], SwReadingPart, index);
  return a->use == b->use && a->end == b->end;
}

/* Adds boxes, or flags the expressions whose uses are to be added. */
static void
add_finding (SwIndices *boxes, guint8 *flags, const SwFinding *finding,
             const SwCompilation *compilation, const SwMachine *machine)
{
  guint fork = 0;

  if (finding->readings[0]->len > 0)
    {
      while (are_alike (finding->readings, fork))
        fork++;
      for (guint side = 0; side < 2; side++)
        add_part (boxes, compilation->uses, finding->readings[side],
                  MIN (fork, finding->readings[side]->len - 1));
    }
  else if (!sw_flag_boxes_at (compilation->spec, finding->span, TRUE, flags))
    {
      g_auto (SwIndices) leaves = sw_origins_list_leaves (
          compilation->uses, machine, (const guint32 *) finding->edges->data, finding->edges->len);

      for (guint32 i = 0; i < leaves.length; i++)
        sw_vector_push (boxes, leaves.items[i]);
    }
}

static SwIndices
list_boxes (const SwFinding *const *findings, guint n_findings, const SwCompilation *compilation,
            const SwMachine *machine)
{
  SwIndices boxes = { 0 };

  if (compilation->uses == NULL)
    return boxes;

  g_autofree guint8 *flags = g_new0 (guint8, compilation->spec->n_exprs + 1);
  for (guint i = 0; i < n_findings; i++)
    add_finding (&boxes, flags, findings[i], compilation, machine);
  sw_find_flagged_uses (compilation, flags, &boxes);
  return boxes;
}

SwIndices
sw_finding_list_boxes (const SwFinding *finding, const SwCompilation *compilation,
                       const SwMachine *machine)
{
  return list_boxes (&finding, 1, compilation, machine);
}

SwIndices
sw_report_list_boxes (const SwReport *report, const SwMachine *machine)
{
  return list_boxes ((const SwFinding *const *) report->findings->pdata, report->findings->len,
                     report->compilation, machine);
}

SwIndices
sw_finding_list_reading (const SwFinding *finding, guint side, const SwUses *uses)
{
  SwIndices boxes = { 0 };

  for (guint i = 0; i < finding->readings[side]->len; i++)
    add_part (&boxes, uses, finding->readings[side], i);
  return boxes;
}
