#include "ui/window/question-box.h"

#include "ui/window/model/signals.h"
#include "ui/window/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwQuestionBox
{
  GtkBox parent_instance;

  SwReplay *replay;
  SwDebugger *debugger;
  GQuark asked; /* the id of the last choice */

  GtkWidget *yes_or_no;
  GtkWidget *value_box;
  GtkEntry *value;
  GtkCheckButton *always;
  GtkWidget *encodings;
};

G_DEFINE_FINAL_TYPE (SwQuestionBox, sw_question_box, GTK_TYPE_BOX)

/* The parameter is the answer, or empty for what the user typed. */
static void
answer (GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *parameter)
{
  SwQuestionBox *self = SW_QUESTION_BOX (widget);
  const SwChoice *choice = sw_debugger_get_choice (self->debugger);
  const char *text = g_variant_get_string (parameter, NULL);

  if (*text == '\0')
    text = gtk_editable_get_text (GTK_EDITABLE (self->value));
  if (choice != NULL && *text != '\0')
    gtk_widget_activate_action (widget, "run.answer", "(susb)", choice->id,
                                sw_replay_get_result (self->replay)->asking, text,
                                gtk_check_button_get_active (self->always));
}

static void
on_value_entered (SwQuestionBox *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "question.answer", "s", "");
}

static void
show_question (SwQuestionBox *self)
{
  const SwChoice *choice = sw_debugger_get_choice (self->debugger);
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
}

GtkWidget *
sw_question_box_new (SwWorkspace *workspace)
{
  SwQuestionBox *self = g_object_new (SW_TYPE_QUESTION_BOX, NULL);

  self->replay = sw_workspace_get_replay (workspace);
  self->debugger = sw_workspace_get_debugger (workspace);
  sw_listen (self->debugger, "moved", show_question, self);
  sw_listen (self->replay, "scanned", show_question, self);
  sw_listen (self->value, "activate", on_value_entered, self);
  show_question (self);
  return GTK_WIDGET (self);
}

static void
sw_question_box_class_init (SwQuestionBoxClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_install_action (widget_class, "question.answer", "s", answer);
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("question-box.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, yes_or_no);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, value_box);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, value);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, always);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, encodings);
}

static void
sw_question_box_init (SwQuestionBox *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
