#include "ui/window/verdict-card.h"

#include "engine/base/escape.h"
#include "ui/chart/words.h"
#include "ui/window/deferred.h"
#include "ui/window/outcome.h"
#include "ui/window/question-box.h"
#include "ui/window/widgets.h"

struct _SwVerdictCard
{
  AdwBin parent_instance;

  SwReplay *replay;
  SwDebugger *debugger;

  GtkLabel *title;
  GtkLabel *reason;
  GtkWidget *resume_button;
  GtkWidget *question;
};

G_DEFINE_FINAL_TYPE (SwVerdictCard, sw_verdict_card, ADW_TYPE_BIN)

static void
show_end (SwVerdictCard *self, const SwResult *result)
{
  const SwRunSetup *setup = sw_timeline_get_setup (sw_replay_get_timeline (self->replay));
  g_autofree char *reason = result->error != NULL ? sw_printable (result->error->message, -1)
                                                  : sw_words_dup_result (result, setup);

  sw_label_show_text (self->title, sw_outcome_get_title (result));
  sw_label_show_text (self->reason, reason);
  sw_widget_set_style (self->reason, result->expected != NULL ? "keys" : NULL);
  sw_widget_set_style (self, sw_outcome_get_style (result));
}

static void
show_middle (SwVerdictCard *self, const SwResult *result)
{
  const SwBreakpoint *hit = sw_debugger_get_hit (self->debugger);
  guint64 position = sw_debugger_get_position (self->debugger);
  g_autofree char *done = g_strdup_printf ("%" G_GUINT64_FORMAT, position);
  g_autofree char *all = g_strdup_printf ("%" G_GUINT64_FORMAT, result ? result->n_steps : 0);
  g_autofree char *title = result != NULL ? g_strdup_printf (_ ("Step %s of %s"), done, all)
                                          : g_strdup_printf (_ ("Step %s"), done);
  g_autofree char *reason = NULL;

  if (hit != NULL)
    {
      g_autofree char *place = sw_subject_dup_title (*hit, sw_replay_get_machine (self->replay));
      reason = g_strdup_printf (_ ("Stopped at: %s"), place);
    }
  else if (position == 0)
    reason = g_strdup (_ ("Press → to step, or Space to play."));
  sw_label_show_text (self->title, position > 0 ? title : _ ("At the Start"));
  sw_label_show_text (self->reason, reason);
  sw_widget_set_style (self->reason, NULL);
  sw_widget_set_style (self, NULL);
}

static void
show_lack_of_input (SwVerdictCard *self)
{
  sw_label_show_text (self->title, _ ("No Verdict"));
  sw_label_show_text (self->reason, _ ("The input could not be read."));
  sw_widget_set_style (self->reason, NULL);
  sw_widget_set_style (self, NULL);
  gtk_widget_set_visible (self->resume_button, FALSE);
  gtk_widget_set_visible (self->question, FALSE);
}

static void
update (SwVerdictCard *self)
{
  const SwResult *result = sw_replay_get_result (self->replay);
  gboolean is_at_end = sw_debugger_is_at_end (self->debugger);

  if (sw_debugger_get_cursor (self->debugger) == NULL)
    return;
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  if (sw_replay_lacks_input (self->replay))
    {
      show_lack_of_input (self);
      return;
    }
  if (is_at_end)
    show_end (self, result);
  else
    show_middle (self, result);
  gtk_widget_set_visible (self->resume_button, is_at_end && result->stop == SW_STOP_BREAK);

  /* Made before the step that needs it. */
  if (result != NULL && result->choice != SW_NONE)
    sw_deferred_get_child (self->question);

  const SwChoice *choice = sw_debugger_get_choice (self->debugger);
  gtk_widget_set_visible (self->question, choice != NULL);
  if (choice == NULL)
    return;
  sw_label_show_text (self->title, _ ("Host Code Decides"));
  sw_label_show_text (self->reason, choice->question);
}

GtkWidget *
sw_verdict_card_new (SwWorkspace *workspace)
{
  SwVerdictCard *self = g_object_new (SW_TYPE_VERDICT_CARD, NULL);

  self->replay = sw_workspace_get_replay (workspace);
  self->debugger = sw_workspace_get_debugger (workspace);
  sw_listen (self->debugger, "moved", update, self);
  sw_listen (self->replay, "scanned", update, self);
  self->question = sw_deferred_new ((SwMakeFunc) sw_question_box_new, workspace);
  gtk_widget_set_visible (self->question, FALSE);
  gtk_box_append (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), self->question);
  return GTK_WIDGET (self);
}

static void
sw_verdict_card_class_init (SwVerdictCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("verdict-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwVerdictCard, title);
  gtk_widget_class_bind_template_child (widget_class, SwVerdictCard, reason);
  gtk_widget_class_bind_template_child (widget_class, SwVerdictCard, resume_button);
}

static void
sw_verdict_card_init (SwVerdictCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
