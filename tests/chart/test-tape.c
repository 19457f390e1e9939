/* The rules and tokens under the tape's cells, as a pen is asked to draw them. */
#include "engine/parse/parse.h"
#include "tests/chart/test-chart.h"
#include "ui/chart/tape/tape-parts.h"
#include "ui/chart/tape/tape-view.h"

#define CELL 30.0
#define HTTP                                                                                       \
  "Method = upper+; Path = '/' lower*; Request_URI = Path | '*'; Version = 'HTTP/1.' digit;"       \
  "Request_Line = Method ' ' Request_URI ' ' Version; Ping = 'GET!';"                              \
  "main := (Request_Line | Ping) '\\n';"
#define LEXER                                                                                      \
  "identifier = lower+; punctuation_mark = [=;]; blank_space = ' ';"                               \
  "main := |* identifier; punctuation_mark; blank_space;"                                          \
  "digit+ '..' => { fexec te - 2; }; digit+; '..' digit+; *|;"

typedef struct
{
  char text[128];
  SwRect rect;
} Word;

typedef struct
{
  SwPen pen;
  SwCompilation *compilation;
  SwParse *parse;
  SwTapeView view;
  SW_VECTOR (Word) words;      /* those under the cells */
  SW_VECTOR (SwRect) outlines; /* of tokens */
} Tape;

static gboolean
is_among_rules (const Tape *tape, double y)
{
  double top = SW_TAPE_INDEX_HEIGHT + SW_TAPE_CELL_HEIGHT;

  return y > top && y < top + 17 * tape->view.n_rule_rows;
}

static void
note_box (SwPen *pen, SwRect rect, G_GNUC_UNUSED double radius, SwPaint paint)
{
  Tape *tape = (Tape *) pen;

  if (is_among_rules (tape, rect.y)
      && (paint.stroke == SW_INK_OUTLINE || paint.fill == SW_INK_OUTLINE))
    sw_vector_push (&tape->outlines, rect);
}

static void
skip_path (G_GNUC_UNUSED SwPen *pen, G_GNUC_UNUSED SwPathKind kind,
           G_GNUC_UNUSED const SwPoint *points, G_GNUC_UNUSED guint n, G_GNUC_UNUSED SwPaint paint)
{
}

static void
note_text (SwPen *pen, SwPoint at, SwLine line, SwTextStyle style)
{
  Tape *tape = (Tape *) pen;
  Word word = { .rect = { at.x, at.y - 5, line.columns * style.pitch, 10 } };

  g_strlcpy (word.text, line.text, sizeof word.text);
  if (is_among_rules (tape, at.y))
    sw_vector_push (&tape->words, word);
}

static void
draw (Tape *tape)
{
  tape->words.length = tape->outlines.length = 0;
  sw_tape_view_draw (&tape->view, &tape->pen);
}

/* At the end of the run, with 40 cells in view. */
static Tape
open_tape (const char *statements, const char *text)
{
  SwCompilation *compilation = sw_test_compile (statements, NULL);
  g_autoptr (SwInput) input = sw_input_new_from_text (compilation->machine, text, 0, NULL);
  SwRunSetup setup = { .effects = sw_compilation_get_effects (compilation),
                       .input = input,
                       .start = compilation->start };
  g_autoptr (SwTimeline) timeline = sw_timeline_new (&setup, NULL);
  g_autoptr (SwParser) parser = sw_parser_new (compilation, NULL);
  Tape tape = { .pen = { .box = note_box, .path = skip_path, .text = note_text },
                .compilation = compilation,
                .parse = sw_parse_new (parser, &setup, NULL, NULL) };

  sw_timeline_scan (timeline, SW_END_POSITION, NULL);
  tape.view = (SwTapeView){
    .cursor = sw_cursor_new (timeline),
    .width = 40 * CELL,
    .scale = 1,
    .n_rule_rows = sw_tape_count_rule_rows (compilation->machine, compilation->uses),
    .tree = sw_parse_get_tree (tape.parse),
  };
  sw_cursor_seek (tape.view.cursor, SW_END_POSITION);
  draw (&tape);
  return tape;
}

static void
tape_clear (Tape *tape)
{
  sw_vector_clear (&tape->words);
  sw_vector_clear (&tape->outlines);
  sw_cursor_free (tape->view.cursor);
  sw_parse_unref (tape->parse);
  sw_compilation_unref (tape->compilation);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Tape, tape_clear)

static const Word *
find (const Tape *tape, const char *text)
{
  for (guint i = 0; i < tape->words.length; i++)
    if (g_pattern_match_simple (text, tape->words.items[i].text))
      return &tape->words.items[i];
  return NULL;
}

static SwPoint
locate (const Tape *tape, const char *text)
{
  g_assert_nonnull (find (tape, text));
  return sw_rect_get_center (find (tape, text)->rect);
}

static void
test_rules_nest_once_later_input_has_decided (void)
{
  g_auto (Tape) tape = open_tape (HTTP, "GET /index HTTP/1.1\\n");

  sw_cursor_seek (tape.view.cursor, 2);
  draw (&tape);
  g_assert_null (find (&tape, "*Ping*"));
  g_assert_cmpfloat (locate (&tape, "Method").x, ==, 1.5 * CELL);
  g_assert_cmpfloat (locate (&tape, "Request_Line").y, <, locate (&tape, "Method").y);
  g_assert_cmpfloat (locate (&tape, "Request_URI › Path").y, ==, locate (&tape, "Version").y);
}

static void
test_a_name_wider_than_its_text_is_whole (void)
{
  g_auto (Tape) tape = open_tape (HTTP, "GET * HTTP/1.1\\n");
  guint32 node = sw_tape_view_pick_node (&tape.view, locate (&tape, "Request_URI"));

  g_assert_cmpfloat_with_epsilon (locate (&tape, "Request_URI").x, 4.5 * CELL, 1);
  g_assert_cmpuint (tape.view.tree->nodes[node].start, ==, 4);
  g_assert_cmpuint (tape.view.tree->nodes[node].end, ==, 5);
}

static void
test_a_name_stays_in_view_while_its_range_is (void)
{
  g_autofree char *path = g_strnfill (200, 'a');
  g_autofree char *text = g_strconcat ("GET /", path, " HTTP/1.1\\n", NULL);
  g_auto (Tape) tape = open_tape (HTTP, text);

  for (guint quarters = 0; quarters < 4 * 205 - 1; quarters += 3)
    {
      tape.view.first = quarters / 4.0;
      draw (&tape);

      const Word *word = find (&tape, "*Path");
      g_assert_nonnull (word);
      g_assert_cmpfloat (word->rect.x, >=, 0);
      g_assert_cmpfloat (word->rect.x + word->rect.width, <=, tape.view.width);
    }
}

static void
assert_nothing_overlaps (const Tape *tape)
{
  for (guint i = 0; i < tape->words.length; i++)
    for (guint j = 0; j < i; j++)
      g_assert_false (sw_rect_touches (tape->words.items[i].rect, tape->words.items[j].rect));
  for (guint i = 0; i < tape->outlines.length; i++)
    for (guint j = 0; j < i; j++)
      g_assert_false (sw_rect_touches (tape->outlines.items[i], tape->outlines.items[j]));
  g_assert_null (find (tape, "*…*"));
}

static void
test_tokens_and_names_never_overlap (void)
{
  static const char *const tokens[] = { "a", "word", "=", ";", " ", "7", "12..34" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  while (text->len < 400)
    g_string_append (text, tokens[g_rand_int_range (random, 0, G_N_ELEMENTS (tokens))]);

  /* At the end of a run no name is drawn over others, while the last key is out of view. */
  g_auto (Tape) tape = open_tape (LEXER, text->str);
  const SwParseTree *trees[] = { tape.view.tree, NULL };
  for (guint i = 0; i < 2 * 100; i++)
    {
      tape.view.tree = trees[i % 2];
      tape.view.first = 1.7 * i;
      draw (&tape);
      g_assert_cmpuint (tape.outlines.length, >=, 5);
      assert_nothing_overlaps (&tape);
    }
}

static void
test_the_token_just_read_is_always_named (void)
{
  g_auto (Tape) tape = open_tape (LEXER, ";;;;;;;;;;;;");

  for (guint p = 1; p <= 12; p++)
    {
      gboolean is_named = FALSE;

      sw_cursor_seek (tape.view.cursor, p);
      draw (&tape);
      for (guint i = 0; i < tape.words.length; i++)
        is_named |=
            sw_rect_touches (tape.words.items[i].rect, (SwRect){ (p - 1) * CELL, 0, CELL, 1000 });
      g_assert_true (is_named);
    }
}

static void
test_both_readings_of_an_ambiguous_input_are_marked (void)
{
  g_auto (Tape) tape = open_tape ("year = digit{4}; pin = digit+; main := year | pin;", "2024");

  g_assert_cmpfloat (locate (&tape, "year (?)").y, <, locate (&tape, "pin (?)").y);
  g_assert_null (find (&tape, "year"));
}

static void
test_rules_with_no_room_in_one_box_take_a_row_each (void)
{
  g_auto (Tape) tape = open_tape (
      "field_name = alpha+; header = field_name ':' digit; main := header+;", "Host:1User ");
  guint n_names = 0;

  for (guint i = 0; i < tape.words.length; i++)
    n_names += g_str_equal (tape.words.items[i].text, "field_name");
  g_assert_cmpuint (n_names, ==, 2);
}

static void
test_called_modes_come_before_the_one_around_all (void)
{
  g_auto (Tape) tape = open_tape ("string := |* '\"' => { fret; }; alpha+; *|;"
                                  "tag := |* '>' => { fret; }; '\"' => { fcall string; }; *|;"
                                  "main := |* '<' => { fcall tag; }; digit+; *|;",
                                  "1234567890<\"word\">1234567890");

  g_assert_cmpfloat (locate (&tape, "tag").y, <, locate (&tape, "string").y);
  g_assert_cmpfloat (locate (&tape, "string").y, <, locate (&tape, "alpha+").y);
}

static void
test_the_height_follows_from_the_grammar_unless_it_is_empty (void)
{
  g_auto (Tape) plain = open_tape ("main := digit+;", "1");
  g_auto (Tape) empty = open_tape (HTTP, "");
  g_auto (Tape) begun = open_tape (HTTP, "G");
  g_auto (Tape) whole = open_tape (HTTP, "GET /index HTTP/1.1\\n");

  g_assert_cmpuint (plain.view.n_rule_rows, ==, 0);
  g_assert_cmpfloat (sw_tape_view_get_height (&empty.view), ==,
                     sw_tape_view_get_height (&plain.view));
  begun.view.tree = NULL;
  g_assert_cmpfloat (sw_tape_view_get_height (&begun.view), ==,
                     sw_tape_view_get_height (&whole.view));
}

void
add_tape_tests (void)
{
  g_test_add_func ("/tape/nested-rules", test_rules_nest_once_later_input_has_decided);
  g_test_add_func ("/tape/wide-name", test_a_name_wider_than_its_text_is_whole);
  g_test_add_func ("/tape/name-in-view", test_a_name_stays_in_view_while_its_range_is);
  g_test_add_func ("/tape/no-overlap", test_tokens_and_names_never_overlap);
  g_test_add_func ("/tape/current-token", test_the_token_just_read_is_always_named);
  g_test_add_func ("/tape/ambiguous", test_both_readings_of_an_ambiguous_input_are_marked);
  g_test_add_func ("/tape/row-each", test_rules_with_no_room_in_one_box_take_a_row_each);
  g_test_add_func ("/tape/modes", test_called_modes_come_before_the_one_around_all);
  g_test_add_func ("/tape/height", test_the_height_follows_from_the_grammar_unless_it_is_empty);
}
