#include "ui/model/checks/quick-fixes.h"

#include "ui/model/base/signals.h"

/* A long line may hold a whole grammar's findings. */
#define MAX_ITEMS 4

struct _SwQuickFixes
{
  GObject parent_instance;

  SwProject *project;
  SwFindings *findings;
  SwSpan place; /* holds a reference on its source, which is NULL unless a search is on */
};

G_DEFINE_FINAL_TYPE (SwQuickFixes, sw_quick_fixes, G_TYPE_OBJECT)

typedef enum
{
  AT_CURSOR,
  ON_LINE,
  ELSEWHERE
} Distance;

static Distance
measure_span (SwQuickFixes *self, SwDocument *document, SwSpan span)
{
  guint line = sw_span_get_position (self->place).line;

  if (!sw_document_is_file_of (document, span.source) || sw_span_get_position (span).line > line
      || sw_source_get_position (span.source, span.end).line < line)
    return ELSEWHERE;
  return span.start <= self->place.end && self->place.start <= span.end ? AT_CURSOR : ON_LINE;
}

static Distance
measure_item (SwQuickFixes *self, SwDocument *document, const SwFindingItem *item)
{
  Distance distance = measure_span (self, document, item->span);

  for (guint i = 0; item->finding != NULL && i < item->finding->places->len; i++)
    {
      Distance other = measure_span (self, document,
                                     g_array_index (item->finding->places, SwRelatedPlace, i).span);

      distance = MIN (distance, other);
    }
  return distance;
}

static GPtrArray *
list_items (SwQuickFixes *self)
{
  SwDocument *document = sw_project_find_document (self->project, self->place.source);
  GListModel *all = sw_findings_get_items (self->findings);
  GPtrArray *items = g_ptr_array_new ();

  for (Distance distance = AT_CURSOR; distance < ELSEWHERE; distance++)
    for (guint i = 0; i < g_list_model_get_n_items (all) && items->len < MAX_ITEMS; i++)
      {
        g_autoptr (SwFindingItem) item = g_list_model_get_item (all, i);

        if (measure_item (self, document, item) == distance)
          g_ptr_array_add (items, item);
      }
  return items;
}

static void
go_on (SwQuickFixes *self)
{
  if (self->place.source == NULL || sw_project_is_busy (self->project)
      || (sw_findings_is_busy (self->findings) && !sw_project_is_stale (self->project)))
    return;

  g_autoptr (GPtrArray) items = list_items (self);
  for (guint i = 0; i < items->len; i++)
    if (!sw_findings_prove_now (self->findings, items->pdata[i]))
      return;
  g_clear_pointer (&self->place.source, sw_source_unref);
  g_signal_emit_by_name (self, "found", items);
}

void
sw_quick_fixes_find (SwQuickFixes *self, SwSpan place)
{
  g_autoptr (SwSource) old = self->place.source;

  self->place = place;
  if (place.source != NULL)
    sw_source_ref (place.source);
  go_on (self);
}

SwQuickFixes *
sw_quick_fixes_new (SwProject *project, SwFindings *findings)
{
  SwQuickFixes *self = g_object_new (SW_TYPE_QUICK_FIXES, NULL);

  self->project = project;
  self->findings = findings;
  sw_listen (project, "busy-changed", go_on, self);
  sw_listen (findings, "notify::busy", go_on, self);
  sw_listen (findings, "edits-tried", go_on, self);
  return self;
}

static void
sw_quick_fixes_finalize (GObject *object)
{
  g_clear_pointer (&SW_QUICK_FIXES (object)->place.source, sw_source_unref);
  G_OBJECT_CLASS (sw_quick_fixes_parent_class)->finalize (object);
}

static void
sw_quick_fixes_class_init (SwQuickFixesClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_quick_fixes_finalize;
  sw_signal_new_with_value (class, "found", G_TYPE_POINTER);
}

static void
sw_quick_fixes_init (G_GNUC_UNUSED SwQuickFixes *self)
{
}
