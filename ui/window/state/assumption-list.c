#include "ui/window/state/assumption-list.h"

#include "ui/model/run/wording.h"
#include "ui/window/widgets/subject-rows.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

/* More would push the rest of the page out of view. */
#define FEW_ROWS 5

static void
add_assumption (SwSection *section, SwRunner *runner, const SwAssumption *assumption)
{
  const SwChoice *choice = &sw_runner_get_effects (runner)->choices[assumption->choice];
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
          sw_subject_dup_id ((SwSubject){ SW_BREAK_OFFSET, assumption->p + 1 }, NULL, NULL);

      row.button_icon = "go-next-symbolic";
      row.button_title = _ ("Go to the Step, to Change This Answer");
      row.button_command = (SwRowCommand){ "machine.select", g_variant_new_string (after) };
    }
  sw_section_add (section, &row);
}

static void
update (SwSection *section, SwRunner *runner)
{
  const SwAssumed *assumed = sw_runner_get_assumed (runner);

  gtk_widget_set_visible (GTK_WIDGET (section), assumed != NULL);
  if (assumed == NULL)
    return;

  guint n_all = assumed->assumptions->len;
  sw_section_begin (section, _ ("Assuming the Checks Pass"));
  for (guint i = 0; i < sw_section_count_shown (section, n_all, FEW_ROWS); i++)
    add_assumption (section, runner, &g_array_index (assumed->assumptions, SwAssumption, i));
  sw_section_add_toggle (section, n_all, FEW_ROWS);
  if (n_all == 0 || assumed->is_cut_short)
    sw_section_add (section, &(SwSectionRow){ .text = n_all == 0 ? _ ("No choice is left open")
                                                                 : _ ("Not every answer was tried"),
                                              .style = "remark" });
  sw_section_add (section, &(SwSectionRow){ .text = _ ("Stop Assuming"),
                                            .style = "link",
                                            .command = { "run.assume-ok", NULL } });
  sw_section_end (section);
}

GtkWidget *
sw_assumption_list_new (SwRunner *runner)
{
  GtkWidget *section = g_object_new (SW_TYPE_SECTION, NULL);

  sw_listen (runner, "replaced", update, section);
  g_signal_connect (section, "toggled", G_CALLBACK (update), runner);
  return section;
}
