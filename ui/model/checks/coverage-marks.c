#include "ui/model/checks/coverage-marks.h"

#include "engine/base/compare.h"
#include "ui/model/source/source-marks.h"

#include <glib/gi18n-lib.h>

/* Of each style. More would hold up the window at each edit. */
#define MAX_MARKS 2000

static gboolean
is_covered (SwTally tally)
{
  return tally.covered == tally.total;
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  SwSpan x = ((const SwCoveredSpan *) a)->span;
  SwSpan y = ((const SwCoveredSpan *) b)->span;

  if (x.source != y.source)
    return strcmp (x.source->path, y.source->path);
  return SW_COMPARE (x.start, y.start);
}

static char *
dup_tooltip (SwTally tally)
{
  if (is_covered (tally))
    return NULL;
  if (tally.covered == 0)
    return g_strdup (_ ("No case covers this."));
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The cases cover %u of its %u transition.",
                                       "The cases cover %u of its %u transitions.", tally.total),
                          tally.covered, tally.total);
}

/* The characters of a literal are one mark where they say the same. */
static gboolean
continues (const SwCoveredSpan *mark, const SwCoveredSpan *next)
{
  return next->span.source == mark->span.source && next->span.start == mark->span.end
         && ((is_covered (mark->tally) && is_covered (next->tally))
             || (mark->tally.covered == 0 && next->tally.covered == 0));
}

GArray *
sw_coverage_list_source_marks (const SwCoverage *coverage)
{
  g_autoptr (GArray) spans = sw_coverage_list_spans (coverage);
  GArray *marks = sw_source_mark_list_new ();
  guint counts[2] = { 0, 0 };

  g_array_sort (spans, compare_places);
  for (guint i = 0; i < spans->len;)
    {
      SwCoveredSpan mark = g_array_index (spans, SwCoveredSpan, i++);
      while (i < spans->len && continues (&mark, &g_array_index (spans, SwCoveredSpan, i)))
        mark.span.end = g_array_index (spans, SwCoveredSpan, i++).span.end;
      if (counts[is_covered (mark.tally)]++ >= MAX_MARKS)
        continue;

      g_autofree char *tooltip = dup_tooltip (mark.tally);
      sw_source_mark_list_add (
          marks, mark.span,
          is_covered (mark.tally) ? SW_MARK_STYLE_COVERED : SW_MARK_STYLE_UNCOVERED, tooltip);
    }
  return marks;
}
