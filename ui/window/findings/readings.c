/* A grid with a line for each stretch of the witness in which neither reading moves on to another
 * part. It has three tracks: the keys, and each reading's parts. A short witness runs across, and
 * any other downwards, so that three cells share the width however long it is. */
#include "ui/window/findings/readings.h"

#include "engine/base/columns.h"
#include "ui/window/findings/place-button.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_KEYS_IN_CELL 48
/* In characters: what fits across the narrowest pane, and what a cell needs around its text. */
#define MAX_CHARS_ACROSS 30
#define CELL_CHARS 2
#define MAX_CHARS_BESIDE_PARTS 8
#define MAX_PARTS 12

typedef struct
{
  GtkWidget *widget;
  int track;
  int first; /* stretches */
  int end;
  guint chars; /* that it needs to stay on one line */
} Cell;

typedef SW_VECTOR (Cell) Cells;

/* Those that are shown, of each reading. */
typedef struct
{
  guint first;
  guint ends[2];
} Parts;

static const SwReadingPart *
get_part (const SwFinding *finding, guint reading, guint index)
{
  return &g_array_index (finding->readings[reading], SwReadingPart, index);
}

static gboolean
are_alike (const SwFinding *finding, guint first, guint second)
{
  const SwReadingPart *a = get_part (finding, 0, first);
  const SwReadingPart *b = get_part (finding, 1, second);

  return a->start == b->start && a->end == b->end && sw_span_equal (a->span, b->span)
         && g_strcmp0 (a->rules, b->rules) == 0;
}

/* The parts at either end that both readings share say nothing about the finding. */
static Parts
choose_parts (const SwFinding *finding)
{
  Parts parts = { 0, { finding->readings[0]->len, finding->readings[1]->len } };

  while (parts.first + 1 < MIN (parts.ends[0], parts.ends[1])
         && are_alike (finding, parts.first, parts.first))
    parts.first++;
  while (parts.first + 1 < MIN (parts.ends[0], parts.ends[1])
         && are_alike (finding, parts.ends[0] - 1, parts.ends[1] - 1))
    {
      parts.ends[0]--;
      parts.ends[1]--;
    }
  for (guint i = 0; i < 2; i++)
    parts.ends[i] = MIN (parts.ends[i], parts.first + MAX_PARTS);
  return parts;
}

static GtkWidget *
new_label (const char *text, const char *style)
{
  GtkWidget *label = gtk_label_new (text);

  sw_label_wrap_anywhere (GTK_LABEL (label));
  gtk_label_set_justify (GTK_LABEL (label), GTK_JUSTIFY_CENTER);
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

/* A place in another file than the finding's is left to the tooltip. */
static Cell
make_part (SwProject *project, const SwFinding *finding, const SwReadingPart *part, guint reading)
{
  SwPosition position = sw_span_get_position (part->span);
  g_autofree char *place = sw_project_dup_place (project, part->span);
  g_autofree char *brief = part->span.source == finding->span.source
                               ? g_strdup_printf ("%u:%u", position.line, position.column)
                               : g_strdup ("");
  g_autofree char *whole = g_strdup_printf ("%s (%s)", part->rules, place);
  g_autofree char *innermost = dup_innermost (part->rules);
  g_autoptr (GString) name = g_string_new (innermost);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_CENTER, NULL);
  GtkWidget *button = sw_place_button_new (project, part->span, box);

  /* A zero-width space lets a name break between its words. */
  g_string_replace (name, "_", "_\u200B", 0);
  gtk_box_append (GTK_BOX (box), new_label (name->str, "caption-heading"));
  if (*brief != '\0')
    gtk_box_append (GTK_BOX (box), new_label (brief, "caption"));
  gtk_widget_add_css_class (button, reading == 0 ? "first-reading" : "second-reading");
  gtk_widget_set_tooltip_text (button, whole);
  sw_widget_set_name (button, whole);
  return (Cell){ .widget = button,
                 .track = (int) reading + 1,
                 .chars = MAX (sw_text_count_columns (innermost, -1),
                               sw_text_count_columns (brief, -1)) };
}

/* A long stretch keeps both its ends. */
static Cell
make_keys (const SwMachine *machine, const SwWitness *witness, guint from, guint to, int stretch)
{
  SwSpelling spelling = sw_spell_keys (machine, witness->keys + from, to - from);
  g_autofree char *text = spelling.text;
  g_autoptr (GString) shown = g_string_new (text);
  glong length = g_utf8_strlen (text, -1);
  GtkWidget *label;

  if (length > MAX_KEYS_IN_CELL)
    {
      g_string_truncate (shown, g_utf8_offset_to_pointer (text, MAX_KEYS_IN_CELL / 2) - text);
      g_string_append (g_string_append (shown, "…"),
                       g_utf8_offset_to_pointer (text, length - MAX_KEYS_IN_CELL / 2 + 1));
    }
  g_string_replace (shown, " ", "␣", 0);
  label = new_label (shown->str, "witness");
  gtk_label_set_wrap_mode (GTK_LABEL (label), PANGO_WRAP_CHAR);
  gtk_widget_set_tooltip_text (label, length > MAX_KEYS_IN_CELL ? text : NULL);
  return (Cell){ label, 0, stretch, stretch + 1, sw_text_count_columns (shown->str, -1) * 4 / 3 };
}

/* Adds the keys, and returns the stretch that starts at each offset. The caller frees that. */
static int *
add_keys (Cells *cells, const SwFinding *finding, const SwMachine *machine, Parts parts)
{
  guint length = finding->witness->length;
  int *stretches = g_new0 (int, length + 1);

  for (guint reading = 0; reading < 2; reading++)
    for (guint i = parts.first; i < parts.ends[reading]; i++)
      {
        stretches[MIN (get_part (finding, reading, i)->start, length)] = TRUE;
        stretches[MIN (get_part (finding, reading, i)->end, length)] = TRUE;
      }

  /* Each flag for a boundary becomes the number of the stretch that starts there. */
  stretches[0] = 0;
  for (guint from = 0, to = 1; to <= length; to++)
    if (stretches[to] || to == length)
      {
        Cell keys = make_keys (machine, finding->witness, from, to, (int) cells->length);

        sw_vector_push (cells, keys);
        stretches[to] = keys.end;
        from = to;
      }
  if (length == 0)
    sw_vector_push (cells, (Cell){ new_label (_ ("The empty input"), "dim-label"), 0, 0, 1, 0 });
  return stretches;
}

/* The widest share that any cell has in a stretch. */
static guint
measure_stretch (const Cells *cells, int stretch, int first_track)
{
  guint chars = 0;

  for (const Cell *cell = cells->items; cell < cells->items + cells->length; cell++)
    if (cell->track >= first_track && cell->first <= stretch && stretch < cell->end)
      chars = MAX (chars, cell->chars / (guint) (cell->end - cell->first) + CELL_CHARS);
  return chars;
}

static void
attach_downwards (GtkGrid *grid, const Cells *cells, const Cell *cell)
{
  gboolean is_alone = measure_stretch (cells, cell->first, 1) == 0;

  if (cell->track == 0 && !is_alone)
    gtk_label_set_max_width_chars (GTK_LABEL (cell->widget), MAX_CHARS_BESIDE_PARTS);
  gtk_widget_set_hexpand (cell->widget, cell->track > 0);
  gtk_grid_attach (grid, cell->widget, cell->track, cell->first, is_alone ? 3 : 1,
                   cell->end - cell->first);
}

GtkWidget *
sw_readings_new (SwProject *project, const SwFinding *finding, const SwMachine *machine)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 3, NULL);
  guint length = finding->witness->length;
  Parts parts = choose_parts (finding);
  Cells cells = { 0 };
  g_autofree int *stretches = add_keys (&cells, finding, machine, parts);
  guint chars = 0;

  for (guint reading = 0; reading < 2; reading++)
    for (guint i = parts.first; i < parts.ends[reading]; i++)
      {
        const SwReadingPart *part = get_part (finding, reading, i);
        Cell cell;

        if (MIN (part->start, length) >= MIN (part->end, length))
          continue;
        cell = make_part (project, finding, part, reading);
        cell.first = stretches[part->start];
        cell.end = stretches[MIN (part->end, length)];
        sw_vector_push (&cells, cell);
      }

  for (int i = 0; i < stretches[length]; i++)
    chars += measure_stretch (&cells, i, 0);
  for (const Cell *cell = cells.items; cell < cells.items + cells.length; cell++)
    if (chars > MAX_CHARS_ACROSS)
      attach_downwards (grid, &cells, cell);
    else
      gtk_grid_attach (grid, cell->widget, cell->first, cell->track, cell->end - cell->first, 1);
  sw_vector_clear (&cells);
  gtk_widget_add_css_class (GTK_WIDGET (grid), "readings");
  gtk_widget_add_css_class (GTK_WIDGET (grid), chars > MAX_CHARS_ACROSS ? "downwards" : "across");
  return GTK_WIDGET (grid);
}
