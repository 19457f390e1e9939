#include "ui/window/verdict-card.h"

#include "engine/base/escape.h"
#include "ui/window/outcome.h"
#include "ui/window/widgets.h"

struct _SwVerdictCard
{
  AdwBin parent_instance;

  SwReplay *replay;
  SwDebugger *debugger;
  GQuark asked; /* the id of the last choice */

  GtkLabel *title;
  GtkLabel *reason;
  GtkWidget *resume_button;
  GtkWidget *yes_or_no;
  GtkWidget *value_box;
  GtkEntry *value;
  GtkCheckButton *always;
  GtkWidget *encodings;
};

G_DEFINE_FINAL_TYPE (SwVerdictCard, sw_verdict_card, ADW_TYPE_BIN)

static const SwRunSetup *
get_setup (SwVerdictCard *self)
{
  return sw_timeline_get_setup (sw_replay_get_timeline (self->replay));
}

/* The one that the user is being asked, or NULL. */
static const SwChoice *
get_choice (SwVerdictCard *self)
{
  const SwResult *result = sw_replay_get_result (self->replay);

  if (!sw_debugger_is_at_end (self->debugger) || result->choice == SW_NONE)
    return NULL;
  return &get_setup (self)->effects->choices[result->choice];
}

/* The parameter is the answer, or empty for what the user typed. */
static void
answer (GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *parameter)
{
  SwVerdictCard *self = SW_VERDICT_CARD (widget);
  const SwChoice *choice = get_choice (self);
  const char *text = g_variant_get_string (parameter, NULL);

  if (*text == '\0')
    text = gtk_editable_get_text (GTK_EDITABLE (self->value));
  if (choice != NULL && *text != '\0')
    gtk_widget_activate_action (widget, "run.answer", "(susb)", choice->id,
                                sw_replay_get_result (self->replay)->asking, text,
                                gtk_check_button_get_active (self->always));
}

static void
on_value_entered (SwVerdictCard *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "card.answer", "s", "");
}

static void
show_question (SwVerdictCard *self)
{
  const SwChoice *choice = get_choice (self);
  gboolean is_yes_or_no = choice != NULL && sw_choice_is_yes_or_no (choice);
  gboolean is_encoding = choice != NULL && choice->kind == SW_CHOICE_ENCODING;
  gboolean is_value = choice != NULL && !is_yes_or_no && !is_encoding;

  gtk_widget_set_visible (self->yes_or_no, is_yes_or_no);
  gtk_widget_set_visible (self->encodings, is_encoding);
  gtk_widget_set_visible (self->value_box, is_value);
  gtk_widget_set_visible (GTK_WIDGET (self->always), is_yes_or_no || is_value);
  if (choice == NULL)
    return;
  if (g_quark_from_string (choice->id) != self->asked)
    gtk_check_button_set_active (self->always, FALSE);
  self->asked = g_quark_from_string (choice->id);

  const char *hint =
      choice->kind == SW_CHOICE_STATE ? _ ("Entry point or state") : _ ("Offset, or +2 from p");
  gtk_entry_set_placeholder_text (self->value, hint);
  sw_widget_set_name (self->value, hint);
  sw_label_show_text (self->title, _ ("Host Code Decides"));
  sw_label_show_text (self->reason, choice->question);
}

static void
show_end (SwVerdictCard *self, const SwResult *result)
{
  const SwRunSetup *setup = get_setup (self);
  g_autofree char *reason = result->error != NULL
                                ? sw_printable (result->error->message, -1)
                                : sw_result_describe (result, setup->effects, setup->input);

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
update (SwVerdictCard *self)
{
  const SwResult *result = sw_replay_get_result (self->replay);
  gboolean is_at_end = sw_debugger_is_at_end (self->debugger);

  if (sw_debugger_get_cursor (self->debugger) == NULL)
    return;
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  if (is_at_end)
    show_end (self, result);
  else
    show_middle (self, result);
  gtk_widget_set_visible (self->resume_button, is_at_end && result->stop == SW_STOP_BREAK);
  show_question (self);
}

GtkWidget *
sw_verdict_card_new (SwWorkspace *workspace)
{
  SwVerdictCard *self = g_object_new (SW_TYPE_VERDICT_CARD, NULL);

  self->replay = sw_workspace_get_replay (workspace);
  self->debugger = sw_workspace_get_debugger (workspace);
  sw_listen (self->debugger, "moved", update, self);
  sw_listen (self->replay, "scanned", update, self);
  sw_listen (self->value, "activate", on_value_entered, self);
  return GTK_WIDGET (self);
}

static void
sw_verdict_card_class_init (SwVerdictCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_install_action (widget_class, "card.answer", "s", answer);
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("verdict-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwVerdictCard, title);
  gtk_widget_class_bind_template_child (widget_class, SwVerdictCard, reason);
  gtk_widget_class_bind_template_child (widget_class, SwVerdictCard, resume_button);
  gtk_widget_class_bind_template_child (widget_class, SwVerdictCard, yes_or_no);
  gtk_widget_class_bind_template_child (widget_class, SwVerdictCard, value_box);
  gtk_widget_class_bind_template_child (widget_class, SwVerdictCard, value);
  gtk_widget_class_bind_template_child (widget_class, SwVerdictCard, always);
  gtk_widget_class_bind_template_child (widget_class, SwVerdictCard, encodings);
}

static void
sw_verdict_card_init (SwVerdictCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
