#include "ui/window/state/answer-list.h"

#include "engine/base/escape.h"
#include "ui/model/run/wording.h"
#include "ui/window/widgets/subject-rows.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_ITEMS 4

void
sw_section_add_answer (SwSection *section, SwRunner *runner, const SwEvent *event)
{
  const SwRunSetup *setup = sw_timeline_get_setup (sw_runner_get_timeline (runner));
  const SwChoice *choice = &setup->effects->choices[event->index];
  gboolean is_known = event->kind == SW_EVENT_KNOWN;
  guint asking = (guint) event->to;
  g_autofree char *name = sw_dup_choice_name (choice);
  g_autofree char *answer = sw_answer_to_string (setup->effects, event->index, event->from);
  g_autofree char *tooltip =
      g_strjoin ("\n", choice->question, is_known ? _ ("The code decides it.") : NULL, NULL);
  SwSectionRow row = { .text = name,
                       .detail = answer,
                       .tooltip = tooltip,
                       .style = is_known ? "known" : "effect",
                       .command = sw_command_to_reveal (choice->span) };

  if (setup->transcript == NULL)
    {
      row.button_icon = "document-edit-symbolic";
      row.button_title = is_known ? _ ("Override the Code Here") : _ ("Change This Answer");
      row.button_style = is_known ? "on-hover" : NULL;
      /* An assumed answer that was opened would only be assumed again. */
      if (!is_known && sw_runner_get_assumed (runner) == NULL)
        row.button_command =
            (SwRowCommand){ "run.ask-again", g_variant_new ("(su)", choice->id, asking) };
      else if (sw_choice_is_yes_or_no (choice))
        row.button_command = (SwRowCommand){ "run.change-answer",
                                             g_variant_new ("(susb)", choice->id, asking,
                                                            event->from ? "no" : "yes", is_known) };
      else
        row.button_command = (SwRowCommand){ "win.edit-answer", g_variant_new ("(sub)", choice->id,
                                                                               asking, is_known) };
    }
  sw_section_add (section, &row);
}

/* The first few of a list of answers, without the "?" of those left open. */
static char *
dup_summary (const char *list)
{
  g_auto (GStrv) items = g_strsplit (list, ",", -1);
  GString *text = g_string_new (NULL);
  guint n_shown = 0;

  for (GStrv item = items; *item != NULL && n_shown <= MAX_ITEMS; item++)
    {
      const char *answer =
          *item + (g_str_has_prefix (*item, SW_WHERE_UNKNOWN) ? strlen (SW_WHERE_UNKNOWN) : 0);

      if (g_str_equal (answer, "?"))
        continue;
      g_string_append (text, n_shown > 0 ? ", " : "");
      if (n_shown++ == MAX_ITEMS)
        g_string_append (text, "…");
      else if (item[1] != NULL)
        g_string_append (text, answer);
      else
        /* Translators: the last of a list of answers, which repeats. */
        g_string_append_printf (text, _ ("%s, always"), answer);
    }
  return g_string_free (text, FALSE);
}

static void
add_answer (SwSection *section, const SwEffects *effects, const char *given)
{
  g_autofree char *assumption = sw_printable (given, -1);
  const char *list = strrchr (assumption, '=') + 1;
  g_autofree char *id = g_strndup (assumption, list - 1 - assumption);
  const SwChoice *choice = sw_find_choice (effects, id);
  g_autofree char *name = choice != NULL ? sw_dup_choice_name (choice) : g_strdup (id);
  g_autofree char *summary = dup_summary (list);

  sw_section_add (
      section, &(SwSectionRow){
                   .text = name,
                   .detail = summary,
                   .tooltip = assumption,
                   .command = sw_command_to_reveal (choice != NULL ? choice->span : (SwSpan){ 0 }),
                   .button_icon = "window-close-symbolic",
                   .button_title = _ ("Forget This Answer"),
                   .button_command = { "run.forget-answer", g_variant_new_string (id) } });
}

static void
add_value (SwSection *section, const char *given)
{
  g_autofree char *setting = sw_printable (given, -1);
  g_auto (GStrv) parts = g_strsplit (setting, "=", 2);

  sw_section_add (
      section,
      &(SwSectionRow){ .text = parts[0],
                       .detail = parts[1],
                       .tooltip = _ ("Change This Value"),
                       .command = { "win.edit-value", g_variant_new_string (setting) },
                       .button_icon = "window-close-symbolic",
                       .button_title = _ ("Forget This Value"),
                       .button_command = { "run.forget-value", g_variant_new_string (parts[0]) } });
}

static void
update (GtkWidget *box, SwRunner *runner)
{
  SwSection *values = SW_SECTION (gtk_widget_get_first_child (box));
  SwSection *answers = SW_SECTION (gtk_widget_get_last_child (box));
  g_auto (GStrv) settings = sw_answers_list_values (sw_runner_get_answers (runner));
  g_auto (GStrv) assumptions = sw_answers_list (sw_runner_get_answers (runner));

  sw_section_begin (values, _ ("Your Values"));
  for (guint i = 0; settings[i] != NULL; i++)
    add_value (values, settings[i]);
  sw_section_end (values);
  sw_section_begin (answers, _ ("Your Answers"));
  for (guint i = 0; assumptions[i] != NULL; i++)
    add_answer (answers, sw_runner_get_effects (runner), assumptions[i]);
  sw_section_end (answers);
  gtk_widget_set_visible (box, settings[0] != NULL || assumptions[0] != NULL);
}

GtkWidget *
sw_answer_list_new (SwRunner *runner)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);

  gtk_box_append (GTK_BOX (box), g_object_new (SW_TYPE_SECTION, NULL));
  gtk_box_append (GTK_BOX (box), g_object_new (SW_TYPE_SECTION, NULL));
  gtk_widget_set_visible (box, FALSE);
  sw_listen (runner, "replaced", update, box);
  return box;
}
