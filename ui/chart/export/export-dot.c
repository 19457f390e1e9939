/* A chart as DOT, for Graphviz and for scripts. It has the chart's words and colours, but every
 * state is a node and every edge reaches its target. */
#include "engine/base/escape.h"
#include "ui/chart/export/figure.h"
#include "ui/chart/paint/style.h"
#include "ui/chart/states/states-view.h"
#include "ui/chart/words.h"

#include <locale.h>

#define MAX_CODE 60
/* Graphviz's reader refuses a quoted string of 16 KB. */
#define MAX_BYTES 15000
#define MAX_COLUMNS 2000

typedef struct
{
  const SwFigure *figure;
  const SwChartContents *contents;
  GString *out;
  GString *words;
  guint8 *is_written; /* for each state that the chart leaves out */
  guint n_ends;       /* nodes so far that are no state */
} Writer;

/* Quotes the words and empties them. A column can have any number of combining marks. */
static void
put_words (Writer *writer)
{
  gsize start = writer->out->len;
  const char *at;

  sw_text_shorten (writer->words, MAX_COLUMNS);
  g_string_append_c (writer->out, '"');
  for (at = writer->words->str; *at != '\0' && writer->out->len - start < MAX_BYTES;
       at = g_utf8_next_char (at))
    if (*at == '&')
      g_string_append (writer->out, "&amp;");
    else if (*at == '\n')
      g_string_append (writer->out, "\\n");
    else
      {
        if (*at == '"' || *at == '\\')
          g_string_append_c (writer->out, '\\');
        g_string_append_len (writer->out, at, g_utf8_next_char (at) - at);
      }
  g_string_append (writer->out, *at != '\0' ? "…\"" : "\"");
  g_string_truncate (writer->words, 0);
}

static void
put_ink (Writer *writer, const char *name, SwInk ink)
{
  g_string_append_printf (writer->out, ", %s=\"#%06x\"", name,
                          writer->figure->palette->colors[ink]);
}

static void
put_stroke (Writer *writer, SwPaint paint)
{
  static const char *const styles[] = { "solid", "dashed", "dotted" };

  put_ink (writer, "color", paint.stroke);
  g_string_append_printf (writer->out, ", penwidth=%d, style=\"%s%s\"", (int) (paint.width + 0.5),
                          styles[paint.dash], paint.fill != SW_INK_NONE ? ",filled" : "");
}

static void
write_state (Writer *writer, guint32 state)
{
  const SwMachine *machine = writer->contents->machine;
  SwHighlight highlight = sw_overlay_highlight_state (writer->figure->overlay, state);
  SwPaint paint = sw_style_get_node_paint (highlight);

  g_string_append_printf (writer->out, "  %u [label=", state);
  sw_words_append_state_name (writer->words, machine, state);
  put_words (writer);
  if (!writer->contents->is_shown[state])
    g_string_append (writer->out, ", shape=plaintext");
  else if (sw_machine_is_final (machine, state))
    g_string_append (writer->out, ", shape=doublecircle");
  if (highlight != 0)
    {
      put_stroke (writer, paint);
      put_ink (writer, "fillcolor", paint.fill);
      put_ink (writer, "fontcolor", paint.fill == SW_INK_CURRENT ? SW_INK_ON_CURRENT : SW_INK_TEXT);
    }
  g_string_append (writer->out, "];\n");
  writer->is_written[state] = TRUE;
}

/* A node that is no state: where an entry starts, or where a jump or a state's action ends. */
static guint
write_end (Writer *writer)
{
  g_string_append_printf (writer->out, "  end%u [shape=%s, label=", ++writer->n_ends,
                          writer->words->len > 0 ? "plaintext" : "point");
  put_words (writer);
  g_string_append (writer->out, "];\n");
  return writer->n_ends;
}

static void
write_arrow (Writer *writer, const SwChartRow *row, SwHighlight highlight)
{
  const SwMachine *machine = writer->contents->machine;
  gboolean is_jump = row->kind == SW_ROW_JUMP;

  if (row->target != SW_NONE && !writer->is_written[row->target])
    write_state (writer, row->target);
  if (row->target == SW_NONE && is_jump)
    sw_chart_row_append_target (writer->words, machine, row);
  if (row->kind == SW_ROW_ENTRY)
    g_string_append_printf (writer->out, "  end%u -> %u", write_end (writer), row->target);
  else if (row->target == SW_NONE)
    g_string_append_printf (writer->out, "  %u -> end%u", row->source, write_end (writer));
  else
    g_string_append_printf (writer->out, "  %u -> %u", row->source, row->target);

  g_string_append (writer->out, " [label=");
  sw_chart_row_append_trigger (writer->words, machine, row);
  sw_words_append_actions (writer->words, machine, sw_chart_row_get_actions (machine, row),
                           MAX_CODE);
  put_words (writer);
  if (highlight != 0 || is_jump)
    put_stroke (writer, sw_style_get_line_paint (highlight, is_jump));
  g_string_append (writer->out, "];\n");
}

static void
write_row (Writer *writer, const SwChartRow *row)
{
  const SwMachine *machine = writer->contents->machine;
  const SwOverlay *overlay = writer->figure->overlay;

  if (row->n_edges == 0)
    write_arrow (writer, row, sw_chart_contents_highlight_row (writer->contents, overlay, row));
  for (guint i = 0; i < row->n_edges; i++)
    {
      const SwEdge *edge = &machine->edges[row->edges[i]];
      SwChartRow single = { .kind = SW_ROW_EDGE,
                            .source = edge->source,
                            .target = edge->target,
                            .edges = row->edges + i,
                            .n_edges = 1 };
      SwChartRow eof = { .kind = SW_ROW_EOF,
                         .source = edge->source,
                         .target = machine->states[edge->source].eof_target };

      write_arrow (writer, &single, sw_overlay_highlight_edge (overlay, row->edges[i]));
      if (row->has_eof)
        write_arrow (writer, &eof, sw_overlay_highlight_eof (overlay, edge->source));
    }
}

static void
write_heading (Writer *writer)
{
  const SwFigure *figure = writer->figure;

  g_string_append (writer->out, "digraph ");
  g_string_append (writer->words, figure->title);
  put_words (writer);
  g_string_append (writer->out, " {\n  graph [rankdir=LR, fontname=monospace, label=");
  if (figure->job->caption != NULL)
    sw_append_printable (writer->words, figure->job->caption, -1);
  if (figure->job->caption != NULL && figure->cursor != NULL)
    g_string_append_c (writer->words, '\n');
  if (figure->cursor != NULL)
    sw_figure_append_position (figure, writer->words);
  put_words (writer);
  put_ink (writer, "bgcolor", SW_INK_PAPER);
  put_ink (writer, "fontcolor", SW_INK_TEXT);
  g_string_append (writer->out, "];\n  node [shape=circle, fontname=monospace");
  put_ink (writer, "color", SW_INK_OUTLINE);
  put_ink (writer, "fontcolor", SW_INK_TEXT);
  g_string_append (writer->out, "];\n  edge [fontname=monospace");
  put_ink (writer, "color", SW_INK_LINE);
  put_ink (writer, "fontcolor", SW_INK_TEXT);
  g_string_append (writer->out, "];\n");
}

GBytes *
sw_figure_write_dot (const SwFigure *figure)
{
  const SwChartContents *contents = sw_figure_get_states (figure->scene);

  g_assert (contents != NULL); /* DOT is only for the state chart */

  g_autoptr (GString) words = g_string_new (NULL);
  g_autofree guint8 *is_written = g_malloc0 (contents->machine->n_states);
  Writer writer = { figure, contents, g_string_new (NULL), words, is_written, 0 };
  /* Scripts read DOT, so its words are not translated. This changes only the calling thread. */
  locale_t english = newlocale (LC_ALL_MASK, "C", NULL);
  locale_t own = uselocale (english);

  write_heading (&writer);
  for (guint32 i = 0; i < contents->machine->n_states; i++)
    if (contents->is_shown[i])
      write_state (&writer, i);
  for (guint32 i = 0; i < contents->rows.length; i++)
    write_row (&writer, &contents->rows.items[i]);
  uselocale (own);
  freelocale (english);
  return g_string_free_to_bytes (g_string_append (writer.out, "}\n"));
}
