#include "ui/window/cases/case-list.h"

#include "ui/model/base/signals.h"
#include "ui/model/checks/case-stepping.h"
#include "ui/window/cases/case-row.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwCaseList
{
  AdwBin parent_instance;

  SwCaseSuite *suite;
  gboolean only_failures;
  GtkStringList *names;
  GArray *indices; /* of guint: each name's case in the report */
  GtkSingleSelection *selection;
};

G_DEFINE_FINAL_TYPE (SwCaseList, sw_case_list, ADW_TYPE_BIN)

static const SwCase *
get_case (SwCaseList *self, guint position)
{
  const SwTestReport *report = sw_case_suite_get_report (self->suite);

  if (position >= self->indices->len)
    return NULL;
  return report->cases->items->pdata[g_array_index (self->indices, guint, position)];
}

/* The rows before the first that differs stay, with the selection and the scroll position. */
static void
update (SwCaseList *self)
{
  const SwTestReport *report = sw_case_suite_get_report (self->suite);
  g_autoptr (GArray) old = self->indices;
  g_autoptr (GPtrArray) added = g_ptr_array_new ();
  guint kept = 0;

  self->indices = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; report != NULL && i < report->cases->items->len; i++)
    if (!self->only_failures || report->results[i].status != SW_CASE_PASSED)
      g_array_append_val (self->indices, i);

  while (
      kept < MIN (old->len, self->indices->len)
      && g_array_index (old, guint, kept) == g_array_index (self->indices, guint, kept)
      && g_str_equal (gtk_string_list_get_string (self->names, kept), get_case (self, kept)->name))
    kept++;
  for (guint i = kept; i < self->indices->len; i++)
    g_ptr_array_add (added, get_case (self, i)->name);
  g_ptr_array_add (added, NULL);
  gtk_string_list_splice (self->names, kept, old->len - kept, (const char *const *) added->pdata);
}

void
sw_case_list_set_only_failures (SwCaseList *self, GVariant *state, GSimpleAction *action)
{
  g_simple_action_set_state (action, state);
  self->only_failures = g_variant_get_boolean (state);
  update (self);
}

static void
load (SwCaseList *self, guint position)
{
  if (position < self->indices->len)
    sw_workspace_load_case (sw_case_suite_get_workspace (self->suite),
                            sw_case_suite_get_report (self->suite),
                            g_array_index (self->indices, guint, position));
}

/* The list's own single-click mode would move the selection with the pointer. */
static void
on_released (G_GNUC_UNUSED GtkGesture *click, G_GNUC_UNUSED int n_presses, G_GNUC_UNUSED double x,
             G_GNUC_UNUSED double y, GtkListItem *item)
{
  GtkWidget *self = gtk_widget_get_ancestor (gtk_list_item_get_child (item), SW_TYPE_CASE_LIST);

  load (SW_CASE_LIST (self), gtk_list_item_get_position (item));
}

static void
set_up_row (SwCaseList *self, GtkListItem *item)
{
  GtkWidget *row = sw_case_row_new (self->suite);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect (click, "released", G_CALLBACK (on_released), item);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, row);
}

static void
bind_row (SwCaseList *self, GtkListItem *item)
{
  sw_case_row_set_index (SW_CASE_ROW (gtk_list_item_get_child (item)),
                         g_array_index (self->indices, guint, gtk_list_item_get_position (item)));
}

static void
on_selected (SwCaseList *self)
{
  g_signal_emit_by_name (self, "selected");
}

const SwCase *
sw_case_list_get_selected (SwCaseList *self)
{
  return get_case (self, gtk_single_selection_get_selected (self->selection));
}

GtkWidget *
sw_case_list_new (SwCaseSuite *suite)
{
  SwCaseList *self = g_object_new (SW_TYPE_CASE_LIST, NULL);

  self->suite = suite;
  sw_listen (suite, "changed", update, self);
  update (self);
  return GTK_WIDGET (self);
}

static void
sw_case_list_finalize (GObject *object)
{
  g_array_unref (SW_CASE_LIST (object)->indices);
  G_OBJECT_CLASS (sw_case_list_parent_class)->finalize (object);
}

static void
sw_case_list_class_init (SwCaseListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_case_list_finalize;
  sw_signal_new (class, "selected");
}

static void
sw_case_list_init (SwCaseList *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  self->indices = g_array_new (FALSE, FALSE, sizeof (guint));
  self->names = gtk_string_list_new (NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->names));
  gtk_single_selection_set_autoselect (self->selection, FALSE);
  sw_listen (self->selection, "notify::selected", on_selected, self);
  sw_listen (factory, "setup", set_up_row, self);
  sw_listen (factory, "bind", bind_row, self);

  GtkWidget *view = gtk_list_view_new (GTK_SELECTION_MODEL (self->selection), factory);
  gtk_widget_add_css_class (view, "navigation-sidebar");
  gtk_widget_add_css_class (view, "cases");
  sw_widget_set_name (view, _ ("Cases"));
  sw_listen (view, "activate", load, self);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view,
                                                   "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
