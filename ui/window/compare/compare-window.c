#include "ui/window/compare/compare-window.h"

#include "ui/model/actions/actions.h"
#include "ui/model/base/action-map.h"
#include "ui/model/checks/change-item.h"
#include "ui/model/narration.h"
#include "ui/window/chart/chart-pane.h"
#include "ui/window/compare/change-list.h"
#include "ui/window/compare/compare-side.h"
#include "ui/window/run/input-field.h"
#include "ui/window/widgets/dialogs.h"
#include "ui/window/widgets/shortcuts.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MIN_LIST_WIDTH 180
#define MAX_LIST_WIDTH 340

struct _SwCompareWindow
{
  AdwApplicationWindow parent_instance;

  GtkImage *icon;
  GtkLabel *result;
  GtkLabel *caveat;
  GtkWidget *stop;
  GtkPaned *panes;
  GtkBox *columns;
  GtkEditable *input;

  SwCompareSide *sides[2];
  SwComparison *comparison;
  GActionMap *actions;
  gboolean is_syncing; /* the field and the runs are being made to agree */
};

G_DEFINE_FINAL_TYPE (SwCompareWindow, sw_compare_window, ADW_TYPE_APPLICATION_WINDOW)

static SwRunner *
get_first_runner (SwCompareWindow *self)
{
  return sw_comparison_get_side (self->comparison, 0)->runner;
}

static void
narrate (SwCompareWindow *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint side = 0; side < 2; side++)
    {
      SwWorkspace *workspace = sw_comparison_get_side (self->comparison, side);
      if (!sw_workspace_is_run_current (workspace))
        return;
      g_autofree char *step = sw_workspace_dup_step_narration (workspace);
      g_string_append_printf (text, "%s: %s. ", sw_comparison_get_name (self->comparison, side),
                              step);
    }
  sw_announce (GTK_WINDOW (self), text->str);
}

static void
move (SwCompareWindow *self, G_GNUC_UNUSED GVariant *parameter, GSimpleAction *action)
{
  const char *name = g_action_get_name (G_ACTION (action));
  gint64 offset = sw_comparison_get_offset (self->comparison);

  sw_comparison_seek (self->comparison, g_str_equal (name, "first")  ? 0
                                        : g_str_equal (name, "back") ? offset - 1
                                        : g_str_equal (name, "step") ? offset + 1
                                                                     : G_MAXINT64);
  narrate (self);
}

static void
zoom (SwCompareWindow *self, G_GNUC_UNUSED GVariant *parameter, GSimpleAction *action)
{
  const char *name = g_action_get_name (G_ACTION (action));

  for (guint side = 0; side < 2; side++)
    {
      SwChartView *chart = sw_compare_side_get_chart (self->sides[side]);
      if (g_str_equal (name, "zoom-fit"))
        sw_chart_view_fit (chart);
      else
        (g_str_equal (name, "zoom-in") ? sw_chart_view_zoom_in : sw_chart_view_zoom_out) (chart);
    }
}

static void
show_legend (SwCompareWindow *self)
{
  sw_chart_pane_show_legend (SW_CHART_PANE (gtk_widget_get_ancestor (
      GTK_WIDGET (sw_compare_side_get_chart (self->sides[0])), SW_TYPE_CHART_PANE)));
}

static void
choose_change (SwCompareWindow *self, G_GNUC_UNUSED GVariant *parameter, GSimpleAction *action)
{
  sw_change_list_move (SW_CHANGE_LIST (gtk_paned_get_start_child (self->panes)),
                       g_str_equal (g_action_get_name (G_ACTION (action)), "previous-finding"));
}

/* These have the names of the main window's actions, and so its keys. */
static const SwActionEntry window_entries[] = {
  { SW_ACTION ("zoom-in", zoom) },
  { SW_ACTION ("zoom-out", zoom) },
  { SW_ACTION ("zoom-fit", zoom) },
  { SW_ACTION ("legend", show_legend) },
  { SW_ACTION ("next-finding", choose_change) },
  { SW_ACTION ("previous-finding", choose_change) },
};

static const SwActionEntry run_entries[] = {
  { SW_ACTION ("first", move) },
  { SW_ACTION ("back", move) },
  { SW_ACTION ("step", move) },
  { SW_ACTION ("last", move) },
};

static void
on_typed (SwCompareWindow *self)
{
  g_autofree char *text = sw_input_field_dup_text (self->input);

  if (self->is_syncing)
    return;
  self->is_syncing = TRUE;
  sw_comparison_set_input (self->comparison, text);
  self->is_syncing = FALSE;
}

static void
show_input (SwCompareWindow *self)
{
  if (self->is_syncing)
    return;
  self->is_syncing = TRUE;
  sw_input_field_set_text (self->input, sw_runner_get_source (get_first_runner (self))->text);
  self->is_syncing = FALSE;
}

static void
show_icon (SwCompareWindow *self, const char *icon, const char *style)
{
  gtk_image_set_from_icon_name (self->icon, icon);
  sw_widget_set_style (self->icon, style);
}

/* What was not compared, and the answers that the runs were given. */
static void
show_caveat (SwCompareWindow *self, const SwDiff *diff, const SwChange *change)
{
  g_autofree char *answers = change != NULL ? sw_change_dup_answers (change) : NULL;
  g_autofree char *text =
      g_strjoin (" ", diff && diff->general_caveat ? diff->general_caveat : "", answers, NULL);

  sw_label_show_text (self->caveat, g_strchug (text));
}

/* Both sides have a line or neither has, so that their charts stay level. */
static void
show_lines (SwCompareWindow *self, const SwDiff *diff, const SwChange *change)
{
  gboolean has_lines = change != NULL && (change->places[0].source || change->places[1].source);

  for (guint side = 0; side < 2; side++)
    {
      g_autofree char *place = has_lines ? sw_change_dup_place (change, diff, side) : NULL;

      sw_compare_side_show_line (self->sides[side],
                                 has_lines ? change->places[side] : (SwSpan){ 0 },
                                 has_lines && place == NULL ? _ ("not in this version") : place);
    }
}

static void
show_result (SwCompareWindow *self)
{
  const SwDiff *diff = sw_comparison_get_diff (self->comparison);
  const SwChange *change = sw_comparison_get_change (self->comparison);
  const char *problem = sw_comparison_get_problem (self->comparison);
  const char *first = sw_comparison_get_name (self->comparison, 0);
  const char *second = sw_comparison_get_name (self->comparison, 1);
  g_autofree char *text = change != NULL ? sw_change_describe (change, first, second)
                          : diff != NULL ? sw_diff_describe (diff, first, second)
                                         : g_strdup (problem != NULL ? problem : _ ("Comparing…"));

  if (diff == NULL)
    show_icon (self, problem != NULL ? "dialog-error-symbolic" : "content-loading-symbolic", NULL);
  else if (diff->kind == SW_DIFF_EQUAL)
    show_icon (self, "object-select-symbolic", "success");
  else if (diff->kind == SW_DIFF_UNKNOWN)
    show_icon (self, "dialog-question-symbolic", NULL);
  else
    show_icon (self, "dialog-warning-symbolic", "warning");

  for (guint side = 0; side < 2; side++)
    sw_compare_side_set_differing (self->sides[side], diff != NULL ? diff->edges[side]->len : 0);
  gtk_label_set_text (self->result, text);
  show_caveat (self, diff, change);
  show_lines (self, diff, change);
  sw_widget_show_if_slow (self->stop, sw_comparison_is_busy (self->comparison));
  sw_action_set_enabled (self->actions, "witness",
                         change != NULL && change->runs[0].witness != NULL);
  if (!sw_comparison_is_busy (self->comparison))
    sw_announce (GTK_WINDOW (self), text);
}

static void
show_comparison (SwCompareWindow *self)
{
  g_autofree char *title =
      g_strdup_printf (_ ("Compare %s with %s"), sw_comparison_get_name (self->comparison, 0),
                       sw_comparison_get_name (self->comparison, 1));

  gtk_window_set_title (GTK_WINDOW (self), title);
  for (guint side = 0; side < 2; side++)
    {
      GtkWidget *column = sw_compare_side_new (sw_comparison_get_side (self->comparison, side),
                                               sw_comparison_get_heading (self->comparison, side));
      gtk_box_append (self->columns, column);
      self->sides[side] = SW_COMPARE_SIDE (column);
    }
  sw_actions_add_toggle (self, "show-tape", sw_compare_side_get_tape (self->sides[0]), "visible");
  sw_compare_side_keep_level (self->sides[0], self->sides[1]);
  gtk_paned_set_start_child (self->panes, sw_change_list_new (self->comparison));
  /* For the keys that pick a view. */
  GActionGroup *machine_actions =
      sw_machine_actions_new (sw_comparison_get_side (self->comparison, 0));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "machine", machine_actions);
  g_object_unref (machine_actions);
  sw_action_add (self->actions, "witness", sw_comparison_load_witness, self->comparison);
  sw_action_add (self->actions, "stop", sw_comparison_stop, self->comparison);
  sw_listen (self->comparison, "changed", show_result, self);
  sw_input_field_attach (self->input);
  sw_listen (get_first_runner (self), "input-changed", show_input, self);
  sw_listen (self->input, "changed", on_typed, self);
  show_input (self);
  show_result (self);
}

SwCompareWindow *
sw_compare_window_open (GtkWindow *parent, SwWorkspace *workspace, const char *path)
{
  const SwLimits *limits = sw_project_get_limits (workspace->project);
  g_autoptr (GError) error = NULL;
  g_autoptr (SwSource) source = sw_source_load (path, limits, &error);

  if (source == NULL)
    {
      sw_show_failure (parent, _ ("Cannot Compare"), error->message);
      return NULL;
    }

  g_autoptr (SwDocument) other = sw_document_new (source, limits);
  return sw_compare_window_show (parent, sw_comparison_new (workspace, other));
}

SwCompareWindow *
sw_compare_window_show (GtkWindow *parent, SwComparison *comparison)
{
  SwCompareWindow *self =
      g_object_new (SW_TYPE_COMPARE_WINDOW, "application", gtk_window_get_application (parent),
                    "default-width", gtk_widget_get_width (GTK_WIDGET (parent)), "default-height",
                    gtk_widget_get_height (GTK_WIDGET (parent)), NULL);
  self->comparison = comparison;
  gtk_paned_set_position (self->panes, CLAMP (gtk_widget_get_width (GTK_WIDGET (parent)) / 5,
                                              MIN_LIST_WIDTH, MAX_LIST_WIDTH));
  sw_listen (parent, "unrealize", gtk_window_destroy, self);
  show_comparison (self);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (sw_compare_side_get_chart (self->sides[0])));
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

SwComparison *
sw_compare_window_get_comparison (SwCompareWindow *self)
{
  return self->comparison;
}

static void
sw_compare_window_dispose (GObject *object)
{
  SwCompareWindow *self = SW_COMPARE_WINDOW (object);

  G_OBJECT_CLASS (sw_compare_window_parent_class)->dispose (object);
  g_clear_object (&self->comparison);
  g_clear_object (&self->actions);
}

static void
sw_compare_window_class_init (SwCompareWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sw_compare_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SW_RESOURCE ("compare/compare-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwCompareWindow, icon);
  gtk_widget_class_bind_template_child (widget_class, SwCompareWindow, result);
  gtk_widget_class_bind_template_child (widget_class, SwCompareWindow, caveat);
  gtk_widget_class_bind_template_child (widget_class, SwCompareWindow, stop);
  gtk_widget_class_bind_template_child (widget_class, SwCompareWindow, columns);
  gtk_widget_class_bind_template_child (widget_class, SwCompareWindow, panes);
  gtk_widget_class_bind_template_child (widget_class, SwCompareWindow, input);
}

static void
sw_compare_window_init (SwCompareWindow *self)
{
  sw_widget_init_template (self);
  sw_shortcuts_add_step_keys (GTK_WIDGET (self));
  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  sw_actions_add (self->actions, run_entries, G_N_ELEMENTS (run_entries), self);
  sw_actions_add (self, window_entries, G_N_ELEMENTS (window_entries), self);
  sw_action_add (self, "focus-input", gtk_widget_grab_focus, self->input);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "run", G_ACTION_GROUP (self->actions));
}
