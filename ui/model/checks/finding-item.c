#include "ui/model/checks/finding-item.h"

G_DEFINE_FINAL_TYPE (SwFindingItem, sw_finding_item, G_TYPE_OBJECT)

SwFindingItem *
sw_finding_item_new (SwSeverity severity, const char *title, SwSpan span, const char *message)
{
  SwFindingItem *self = g_object_new (SW_TYPE_FINDING_ITEM, NULL);

  self->severity = severity;
  self->title = title;
  self->span = span;
  self->message = message;
  return self;
}

static void
sw_finding_item_class_init (G_GNUC_UNUSED SwFindingItemClass *class)
{
}

static void
sw_finding_item_init (G_GNUC_UNUSED SwFindingItem *self)
{
}
