#include "ui/window/chart/chart-menu.h"

#include "ui/model/actions/actions.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

static void
add_item (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static void
add_box_items (GMenu *menu, SwUse use, const char *id)
{
  gboolean is_rule = sw_expr_is_rule (use.expr);

  if (is_rule)
    add_item (menu, _ ("Go to Its _Definition"), "machine.reveal",
              sw_span_to_variant (use.expr->definition->span));
  add_item (menu, is_rule ? _ ("Go to This _Use") : _ ("Go to Its So_urce"), "machine.reveal",
            sw_span_to_variant (use.expr->span));
  add_item (menu, _ ("Show Its _States"), "machine.show",
            g_variant_new ("(ss)", sw_chart_kind_get_id (SW_CHART_STATES), id));
  if (is_rule)
    add_item (menu, _ ("Draw and Step It _Alone"), "machine.draw",
              g_variant_new_string (use.expr->definition->name));
}

void
sw_chart_menu_pop_up (SwChartView *view, SwPoint point)
{
  SwWorkspace *workspace = sw_chart_view_get_workspace (view);
  const SwCompilation *compilation = sw_project_get_compilation (workspace->project);
  const SwSubject *subject = sw_selection_get (workspace->selection);

  if (subject == NULL)
    return;

  g_autofree char *id =
      sw_subject_dup_id (*subject, sw_project_get_machine (workspace->project), compilation);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) places = g_menu_new ();

  g_menu_append (menu, _ ("Toggle _Breakpoint"), "run.break-here");
  g_menu_append (menu, _ ("_Run the Shortest Input to Here"), "machine.reach");
  if (subject->kind == SW_BREAK_USE)
    add_box_items (places, sw_uses_get (compilation->uses, subject->index), id);
  if (sw_chart_view_get_kind (view) != SW_CHART_RULES
      && sw_scenes_has_view (workspace->scenes, SW_CHART_RULES))
    add_item (places, _ ("Show in the Ru_les"), "machine.show",
              g_variant_new ("(ss)", sw_chart_kind_get_id (SW_CHART_RULES), id));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (places));
  sw_widget_pop_up_menu (GTK_WIDGET (view), G_MENU_MODEL (menu), point.x, point.y);
}
