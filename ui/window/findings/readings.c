/* A grid with a column for each stretch of the witness in which neither reading moves on to another
 * part. The first row has the keys; each further row has a reading's parts. */
#include "ui/window/findings/readings.h"

#include "ui/window/findings/place-button.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_KEYS_IN_CELL 24
#define MAX_NAME_CHARS 16
#define MAX_PARTS 12

static const SwReadingPart *
get_part (const SwFinding *finding, guint reading, guint index)
{
  return &g_array_index (finding->readings[reading], SwReadingPart, index);
}

/* The parts at the start that both readings share say nothing about the finding. */
static guint
count_shared_parts (const SwFinding *finding)
{
  guint n = 0;

  for (; n + 1 < MIN (finding->readings[0]->len, finding->readings[1]->len); n++)
    {
      const SwReadingPart *a = get_part (finding, 0, n);
      const SwReadingPart *b = get_part (finding, 1, n);
      if (a->start != b->start || a->end != b->end || !sw_span_equal (a->span, b->span)
          || g_strcmp0 (a->rules, b->rules) != 0)
        break;
    }
  return n;
}

static GtkWidget *
new_label (const char *text, const char *style)
{
  GtkWidget *label = gtk_label_new (text);

  gtk_widget_add_css_class (label, style);
  return label;
}

/* The last of a path of rules, which is a name or a literal in backticks. */
static char *
dup_innermost (const char *rules)
{
  const char *literal = strchr (rules, '`');
  const char *last = g_strrstr (rules, "› ");

  if (literal != NULL && literal[1] != '\0' && g_str_has_suffix (literal, "`"))
    return g_strndup (literal + 1, strlen (literal) - 2);
  return g_strdup (last != NULL ? last + strlen ("› ") : rules);
}

static GtkWidget *
new_part (SwProject *project, const SwReadingPart *part, guint reading)
{
  g_autofree char *place = sw_project_dup_place (project, part->span);
  g_autofree char *whole = g_strdup_printf ("%s (%s)", part->rules, place);
  g_autofree char *innermost = dup_innermost (part->rules);
  GtkWidget *name = new_label (innermost, "caption-heading");
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *button = sw_place_button_new (project, part->span, box);

  g_object_set (name, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", MAX_NAME_CHARS, NULL);
  gtk_box_append (GTK_BOX (box), name);
  gtk_box_append (GTK_BOX (box), new_label (place, "caption"));
  gtk_widget_add_css_class (button, reading == 0 ? "first-reading" : "second-reading");
  gtk_widget_set_tooltip_text (button, whole);
  sw_widget_set_name (button, whole);
  return button;
}

static GtkWidget *
new_keys (const SwMachine *machine, const SwWitness *witness, guint from, guint to)
{
  SwSpelling spelling = sw_spell_keys (machine, witness->keys + from, to - from);
  g_autofree char *text = spelling.text;
  g_autoptr (GString) shown = g_string_new (text);

  g_string_replace (shown, " ", "␣", 0);
  GtkWidget *label = new_label (shown->str, "witness");
  if (g_utf8_strlen (shown->str, -1) > MAX_KEYS_IN_CELL)
    g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", MAX_KEYS_IN_CELL,
                  "max-width-chars", MAX_KEYS_IN_CELL, "tooltip-text", text, NULL);
  return label;
}

/* Attaches the keys, and returns the column that starts at each offset. The caller frees that. */
static int *
attach_keys (GtkGrid *grid, const SwFinding *finding, const SwMachine *machine, guint first_part)
{
  guint length = finding->witness->length;
  int *columns = g_new0 (int, length + 1);

  for (guint reading = 0; reading < 2; reading++)
    for (guint i = first_part; i < MIN (finding->readings[reading]->len, first_part + MAX_PARTS);
         i++)
      {
        columns[MIN (get_part (finding, reading, i)->start, length)] = TRUE;
        columns[MIN (get_part (finding, reading, i)->end, length)] = TRUE;
      }

  /* Each flag for a boundary becomes the number of the column that starts there. */
  int column = 0;

  columns[0] = 0;
  for (guint from = 0, to = 1; to <= length; to++)
    if (columns[to] || to == length)
      {
        gtk_grid_attach (grid, new_keys (machine, finding->witness, from, to), column++, 0, 1, 1);
        columns[to] = column;
        from = to;
      }
  if (length == 0)
    gtk_grid_attach (grid, new_label (_ ("The empty input"), "dim-label"), 0, 0, 1, 1);
  return columns;
}

GtkWidget *
sw_readings_new (SwProject *project, const SwFinding *finding, const SwMachine *machine)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 3, NULL);
  guint length = finding->witness->length;
  guint first_part = count_shared_parts (finding);
  g_autofree int *columns = attach_keys (grid, finding, machine, first_part);

  for (guint reading = 0; reading < 2; reading++)
    for (guint i = first_part; i < MIN (finding->readings[reading]->len, first_part + MAX_PARTS);
         i++)
      {
        const SwReadingPart *part = get_part (finding, reading, i);
        int left = columns[MIN (part->start, length)];
        int right = columns[MIN (part->end, length)];
        if (right > left)
          gtk_grid_attach (grid, new_part (project, part, reading), left, (int) reading + 1,
                           right - left, 1);
      }

  gtk_widget_add_css_class (GTK_WIDGET (grid), "readings");
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", grid, "vscrollbar-policy",
                       GTK_POLICY_NEVER, "focusable", FALSE, NULL);
}
