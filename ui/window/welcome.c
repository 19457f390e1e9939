#include "ui/window/welcome.h"

#include "ui/model/examples.h"
#include "ui/window/desktop/recent.h"
#include "ui/window/widgets/widgets.h"

struct _SwWelcome
{
  AdwBin parent_instance;

  GtkBox *groups;
  GtkFlowBox *examples;
};

G_DEFINE_FINAL_TYPE (SwWelcome, sw_welcome, ADW_TYPE_BIN)

static void
add_label (GtkWidget *box, const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "max-width-chars", 24, NULL);
  gtk_widget_add_css_class (label, style);
  gtk_box_append (GTK_BOX (box), label);
}

static void
add_example (SwWelcome *self, const SwExample *example)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "child", box, "action-target",
                    g_variant_new_string (example->file), "action-name", "win.open-example", NULL);

  add_label (box, example->title, "heading");
  add_label (box, example->summary, "dim-label");
  gtk_widget_add_css_class (button, "card");
  gtk_widget_add_css_class (button, "example");
  sw_widget_set_name (button, example->title);
  gtk_flow_box_append (self->examples, button);
  gtk_widget_set_focusable (gtk_widget_get_parent (button), FALSE);
}

void
sw_welcome_list_examples (GMenu *menu)
{
  g_autoptr (GArray) examples = sw_examples_list ();

  for (guint i = 0; i < examples->len; i++)
    {
      const SwExample *example = &g_array_index (examples, SwExample, i);
      g_autoptr (GMenuItem) item = g_menu_item_new (example->title, NULL);
      g_menu_item_set_action_and_target (item, "win.open-example", "s", example->file);
      g_menu_append_item (menu, item);
    }
}

GtkWidget *
sw_welcome_new (void)
{
  SwWelcome *self = g_object_new (SW_TYPE_WELCOME, NULL);
  g_autoptr (GArray) examples = sw_examples_list ();

  for (guint i = 0; i < examples->len; i++)
    add_example (self, &g_array_index (examples, SwExample, i));
  gtk_box_prepend (self->groups, sw_recent_list_new ());
  return GTK_WIDGET (self);
}

static void
sw_welcome_class_init (SwWelcomeClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("welcome.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwWelcome, groups);
  gtk_widget_class_bind_template_child (widget_class, SwWelcome, examples);
}

static void
sw_welcome_init (SwWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
