/* A legend's pictures come from the views themselves, so these tests hold each to its words. */
#include "tests/chart/test-chart.h"
#include "ui/chart/legend/legend.h"

/* Half a window of 1280 pixels holds a picture this wide beside its words, at a legible zoom. */
#define MAX_WIDTH 400
#define MAX_HEIGHT 200

typedef struct
{
  SwLegendKind kind;
  const char *title;
  const char *text;      /* a pattern for all the text in its picture */
  SwHighlight highlight; /* flags that some shape of it has */
} Promise;

static const Promise promises[] = {
  { SW_LEGEND_RULES, "Box and pill", "*name*':'*", 0 },
  { SW_LEGEND_RULES, "Frame", "*name*alpha*", 0 },
  { SW_LEGEND_RULES, "Panel", "*one of 8*", 0 },
  { SW_LEGEND_RULES, "Line below", "*2 of 5*", SW_HIGHLIGHT_CURRENT },
  { SW_LEGEND_RULES, "Dashed frame", "*except*", 0 },
  { SW_LEGEND_RULES, "Bar on the line", "*until*", 0 },
  { SW_LEGEND_RULES, "Filled, and tinted", "*", SW_HIGHLIGHT_CURRENT | SW_MARK_VISITED },
  { SW_LEGEND_RULES, "Red, with a cross", "*expected*", SW_HIGHLIGHT_FAILED },
  { SW_LEGEND_RULES, "Numbered list", "*digit+*", SW_HIGHLIGHT_DROPPED },
  { SW_LEGEND_RULES, "Arrows between boxes", "*text*", 0 },
  { SW_LEGEND_RULES, "Solid and dashed ways", "*",
    SW_HIGHLIGHT_RIVAL (0) | SW_HIGHLIGHT_RIVAL (1) },
  { SW_LEGEND_RULES, "Green, or dotted", "*", SW_MARK_COVERED | SW_MARK_UNCOVERED },
  { SW_LEGEND_STATES, "Circles and an arrow", "*/ save*", 0 },
  { SW_LEGEND_STATES, "A name on an arrow", "*token*", 0 },
  { SW_LEGEND_STATES, "Footnote", "*on failure*fail*", 0 },
  { SW_LEGEND_STATES, "A name after =>", "*=> dot*", 0 },
  { SW_LEGEND_STATES, "IN", "*IN*", 0 },
  { SW_LEGEND_STATES, "Red, with a cross", "*", SW_HIGHLIGHT_FAILED },
  { SW_LEGEND_STATES, "Small arrow to a name", "*DEF*error*", 0 },
  { SW_LEGEND_STATES, "A word in double quotes", "*\"Transfer-Encoding\"*", SW_HIGHLIGHT_CURRENT },
  { SW_LEGEND_STATES, "A count in braces", "*digit{*}*", SW_HIGHLIGHT_CURRENT },
  { SW_LEGEND_STATES, "Small print", "*EOF*", 0 },
  { SW_LEGEND_STATES, "Red dot, triangle, diamond", "*",
    SW_MARK_BREAKPOINT | SW_MARK_FINDING | SW_MARK_DIFFERS },
  { SW_LEGEND_STATECHART, "Boxes and an arrow", "*go [ready] / log*", 0 },
  { SW_LEGEND_STATECHART, "Lines in a box", "*entry / open*tick / count*", 0 },
  { SW_LEGEND_STATECHART, "Box with a triangle", "*On*Idle*", SW_HIGHLIGHT_CURRENT },
  { SW_LEGEND_STATECHART, "H in a circle", "*H *", 0 },
  { SW_LEGEND_STATECHART, "Dotted box", "any state*", 0 },
  { SW_LEGEND_STATECHART, "Label with a triangle", "*go*", SW_HIGHLIGHT_POSSIBLE },
  { SW_LEGEND_STATECHART, "Red, with a cross", "*", SW_HIGHLIGHT_FAILED },
  { SW_LEGEND_PATH, "Dashed note", "*after*'-'*", SW_HIGHLIGHT_PASSED },
  { SW_LEGEND_PATH, "Red note", "*found 'x'*expected*", SW_HIGHLIGHT_FAILED },
  { SW_LEGEND_PATH, "A count in braces", "*digit{*}*", SW_HIGHLIGHT_CURRENT },
};

static void
assert_keeps (const SwLegendEntry *entry, const Promise *promise)
{
  g_autoptr (GString) text = g_string_new (NULL);
  SwHighlight highlight = 0;
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (entry->scene, &n);

  for (guint i = 0; i < n; i++)
    {
      const SwLine *status = sw_highlights_find_status (entry->highlights, i);

      highlight |= entry->highlights->shapes[i];
      g_string_append (text, status != NULL ? status->text : "");
      for (guint j = 0; j < shapes[i].n_lines; j++)
        g_string_append_printf (text, "%s ", shapes[i].text[j].text);
    }
  if (!g_pattern_match_simple (promise->text, text->str)
      || (highlight & promise->highlight) != promise->highlight)
    g_error ("“%s” shows “%s” with highlights %#x", entry->title, text->str, highlight);
}

static void
test_each_picture_shows_what_its_words_say (void)
{
  guint n_kept = 0;

  for (SwLegendKind kind = SW_LEGEND_RULES; kind <= SW_LEGEND_STATECHART; kind++)
    {
      g_autoptr (GArray) entries = sw_legend_new (kind, sw_layout_solve, NULL, NULL);

      for (guint i = 0; i < entries->len; i++)
        {
          const SwLegendEntry *entry = &g_array_index (entries, SwLegendEntry, i);
          SwRect area = entry->area;

          if (MIN (area.width, area.height) < 30 || area.width > MAX_WIDTH
              || area.height > MAX_HEIGHT)
            g_error ("“%s” takes %.0f by %.0f", entry->title, area.width, area.height);
          for (guint j = 0; j < G_N_ELEMENTS (promises); j++)
            if (promises[j].kind == kind && g_str_equal (promises[j].title, entry->title))
              {
                assert_keeps (entry, &promises[j]);
                n_kept++;
              }
        }
    }
  g_assert_cmpuint (n_kept, ==, G_N_ELEMENTS (promises));
}

void
add_legend_tests (void)
{
  g_test_add_func ("/legend/each-picture-shows-what-its-words-say",
                   test_each_picture_shows_what_its_words_say);
}
