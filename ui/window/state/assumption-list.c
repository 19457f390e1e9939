#include "ui/window/state/assumption-list.h"

#include "ui/model/run/wording.h"
#include "ui/window/widgets/subject-rows.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

/* More would push the rest of the page out of view. */
#define FEW_ROWS 5

#define SW_TYPE_ASSUMPTION_LIST (sw_assumption_list_get_type ())
G_DECLARE_FINAL_TYPE (SwAssumptionList, sw_assumption_list, SW, ASSUMPTION_LIST, AdwBin)

struct _SwAssumptionList
{
  AdwBin parent_instance;

  SwRunner *runner;
  SwSection *section;
  gboolean shows_all;
};

G_DEFINE_FINAL_TYPE (SwAssumptionList, sw_assumption_list, ADW_TYPE_BIN)

static void
add_assumption (SwAssumptionList *self, const SwAssumption *assumption)
{
  const SwChoice *choice = &sw_runner_get_effects (self->runner)->choices[assumption->choice];
  g_autofree char *name = sw_dup_choice_name (choice);
  g_autofree char *tooltip = g_strdup_printf (_ ("%s\nFirst asked at p = %lld."), choice->question,
                                              (long long) assumption->p);
  SwSectionRow row = { .text = name,
                       .detail = assumption->summary,
                       .tooltip = tooltip,
                       .command = sw_command_to_reveal (assumption->span) };

  if (assumption->flip != NULL)
    {
      row.button_icon = "object-flip-horizontal-symbolic";
      row.button_title = _ ("Flip This Answer");
      row.button_command = (SwRowCommand){ "run.assume", g_variant_new_string (assumption->flip) };
    }
  else
    {
      g_autofree char *after =
          sw_subject_dup_id ((SwSubject){ SW_BREAK_OFFSET, assumption->p + 1 }, NULL);

      row.button_icon = "go-next-symbolic";
      row.button_title = _ ("Go to the Step, to Change This Answer");
      row.button_command = (SwRowCommand){ "machine.select", g_variant_new_string (after) };
    }
  sw_section_add (self->section, &row);
}

static void
update (SwAssumptionList *self)
{
  const SwAssumed *assumed = sw_runner_get_assumed (self->runner);

  gtk_widget_set_visible (GTK_WIDGET (self), assumed != NULL);
  if (assumed == NULL)
    return;

  guint n_all = assumed->assumptions->len;
  guint n_rows = self->shows_all || n_all <= FEW_ROWS + 1 ? n_all : FEW_ROWS;
  sw_section_begin (self->section, _ ("Assuming the Checks Pass"));
  for (guint i = 0; i < n_rows; i++)
    add_assumption (self, &g_array_index (assumed->assumptions, SwAssumption, i));
  if (n_all > FEW_ROWS + 1)
    sw_section_add_toggle (self->section, n_all - n_rows, "assumptions.toggle");
  if (n_all == 0 || assumed->is_cut_short)
    sw_section_add (self->section,
                    &(SwSectionRow){ .text = n_all == 0 ? _ ("No choice is left open")
                                                        : _ ("Not every answer was tried"),
                                     .style = "remark" });
  sw_section_add (self->section, &(SwSectionRow){ .text = _ ("Stop Assuming"),
                                                  .style = "link",
                                                  .command = { "run.assume-ok", NULL } });
  sw_section_end (self->section);
}

static void
toggle (GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter)
{
  SwAssumptionList *self = SW_ASSUMPTION_LIST (widget);

  self->shows_all = !self->shows_all;
  update (self);
}

GtkWidget *
sw_assumption_list_new (SwRunner *runner)
{
  SwAssumptionList *self = g_object_new (SW_TYPE_ASSUMPTION_LIST, "visible", FALSE, NULL);

  self->runner = runner;
  sw_listen (self->runner, "replaced", update, self);
  return GTK_WIDGET (self);
}

static void
sw_assumption_list_class_init (SwAssumptionListClass *class)
{
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "assumptions.toggle", NULL, toggle);
}

static void
sw_assumption_list_init (SwAssumptionList *self)
{
  self->section = g_object_new (SW_TYPE_SECTION, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->section));
}
