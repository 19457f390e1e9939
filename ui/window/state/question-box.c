#include "ui/window/state/question-box.h"

#include "engine/base/escape.h"
#include "ui/model/base/signals.h"
#include "ui/model/run/wording.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwQuestionBox
{
  GtkBox parent_instance;

  SwRunner *runner;
  SwDebugger *debugger;
  GQuark asked;           /* the id of the last choice */
  const SwChoice *listed; /* whose cases are on show */

  GtkWidget *setting_box;
  GtkLabel *setting_title;
  GtkEntry *setting;
  GtkWidget *cases_scroller;
  GtkListBox *cases;
  GtkWidget *assume_button;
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
                                sw_runner_get_result (self->runner)->asking, text,
                                gtk_check_button_get_active (self->always));
}

static void
on_value_entered (SwQuestionBox *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "question.answer", "s", "");
}

static void
set_value (SwQuestionBox *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->setting));

  if (sw_debugger_get_choice (self->debugger) != NULL && *text != '\0')
    gtk_widget_activate_action (GTK_WIDGET (self), "run.set-value", "(ssb)",
                                sw_runner_get_result (self->runner)->unknown, text, TRUE);
}

/* The name is NULL if the choice hangs on no one value. */
static void
show_setting (SwQuestionBox *self, const char *name)
{
  gtk_widget_set_visible (self->setting_box, name != NULL && g_utf8_validate (name, -1, NULL));
  if (name == NULL)
    return;

  g_autofree char *shown = sw_printable (name, -1);
  g_autofree char *title = g_strdup_printf (_ ("Give “%s” a value, once:"), shown);
  if (g_str_equal (title, gtk_label_get_text (self->setting_title)))
    return;
  gtk_label_set_text (self->setting_title, title);
  gtk_editable_set_text (GTK_EDITABLE (self->setting), "");
  sw_widget_set_name (self->setting, title);
}

static GtkWidget *
new_case_row (gpointer item, G_GNUC_UNUSED gpointer data)
{
  const char *text = gtk_string_object_get_string (item);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);

  sw_widget_set_name (row, text);
  return row;
}

static void
on_case_activated (SwQuestionBox *self, GtkListBoxRow *row)
{
  const SwEffects *effects = sw_runner_get_effects (self->runner);
  g_autofree char *text = sw_answer_to_string (effects, self->listed - effects->choices,
                                               gtk_list_box_row_get_index (row));

  gtk_widget_activate_action (GTK_WIDGET (self), "question.answer", "s", text);
}

static void
list_cases (SwQuestionBox *self, const SwChoice *choice)
{
  g_autoptr (GListModel) options =
      G_LIST_MODEL (gtk_string_list_new ((const char *const *) choice->options));

  gtk_list_box_bind_model (self->cases, options, new_case_row, NULL, NULL);
  sw_widget_set_name (self->cases, choice->question);
  self->listed = choice;
}

static void
forget_cases (SwQuestionBox *self)
{
  self->listed = NULL;
}

static void
show_question (SwQuestionBox *self)
{
  const SwChoice *choice = sw_debugger_get_choice (self->debugger);
  gboolean is_yes_or_no = choice != NULL && sw_choice_is_yes_or_no (choice);
  gboolean is_encoding = choice != NULL && choice->kind == SW_CHOICE_ENCODING;
  gboolean is_case = choice != NULL && choice->kind == SW_CHOICE_CASE;
  gboolean is_value = choice != NULL && !is_yes_or_no && !is_encoding && !is_case;

  show_setting (self, choice != NULL ? sw_runner_get_result (self->runner)->unknown : NULL);
  gtk_widget_set_visible (self->cases_scroller, is_case);
  gtk_widget_set_visible (self->assume_button,
                          !is_encoding
                              && !sw_answers_get_assume_ok (sw_runner_get_answers (self->runner)));
  gtk_widget_set_visible (self->yes_or_no, is_yes_or_no);
  gtk_widget_set_visible (self->encodings, is_encoding);
  gtk_widget_set_visible (self->value_box, is_value);
  gtk_widget_set_visible (GTK_WIDGET (self->always), !is_encoding);
  if (choice == NULL)
    return;
  if (is_case && choice != self->listed)
    list_cases (self, choice);
  if (g_quark_from_string (choice->id) != self->asked)
    gtk_check_button_set_active (self->always, FALSE);
  self->asked = g_quark_from_string (choice->id);

  g_autofree char *hint = sw_dup_answer_hint (choice);
  gtk_entry_set_placeholder_text (self->value, hint);
  sw_widget_set_name (self->value, hint);
}

GtkWidget *
sw_question_box_new (SwRunner *runner, SwDebugger *debugger)
{
  SwQuestionBox *self = g_object_new (SW_TYPE_QUESTION_BOX, NULL);

  self->runner = runner;
  self->debugger = debugger;
  sw_listen (self->debugger, "moved", show_question, self);
  sw_listen (self->runner, "scanned", show_question, self);
  sw_listen (self->cases, "row-activated", on_case_activated, self);
  sw_listen (self->value, "activate", on_value_entered, self);
  sw_listen (self->setting, "activate", set_value, self);
  sw_listen (self->runner, "effects-changed", forget_cases, self);
  show_question (self);
  return GTK_WIDGET (self);
}

static void
sw_question_box_class_init (SwQuestionBoxClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_install_action (widget_class, "question.answer", "s", answer);
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("state/question-box.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, setting_box);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, setting_title);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, setting);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, cases_scroller);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, cases);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, assume_button);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, yes_or_no);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, value_box);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, value);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, always);
  gtk_widget_class_bind_template_child (widget_class, SwQuestionBox, encodings);
  gtk_widget_class_bind_template_callback (widget_class, set_value);
}

static void
sw_question_box_init (SwQuestionBox *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
