/* What a railroad diagram says of a grammar, and of a run through it. */
#include "engine/parse/parse.h"
#include "tests/chart/test-rules.h"

#define COUNTS "count = [1-9]; reg = '\"' lower; main := count? reg? count? 'x';"
#define RECOVERY "rest := any*; main := ('a' digit) $err{ fgoto rest; };"
#define TOKENS "main := |* 'if'; lower+; digit+; digit+ '.' digit+; ' '; '.'; *|;"
#define TEN "'0' '1' '2' '3' '4' '5' '6' '7' '8' '9'"
#define DEEP(end)                                                                                  \
  "e = 'e' digit+ 'e' digit+ 'e' digit+ 'e'; d = 'd' e 'd'; c = 'c' d 'c'; b = 'b' c 'b';"         \
  "a = 'a' b 'a'; main := '<' a '>'" end ";"

typedef struct
{
  SwCompilation *compilation;
  SwRules *rules;
  SwIndices open;
  SwOverlay *overlay;
} Picture;

static void
picture_clear (Picture *picture)
{
  sw_overlay_free (picture->overlay);
  sw_indices_clear (&picture->open);
  sw_rules_unref (picture->rules);
  sw_compilation_unref (picture->compilation);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)

/* With the run after some keys of an input, unless that is NULL. */
static Picture
draw (const char *statements, const char *text, guint position)
{
  SwCompilation *compilation = sw_test_compile (statements, NULL);
  Picture picture = { compilation, make_rules (compilation),
                      .overlay = sw_overlay_new (compilation->machine) };

  picture.open = sw_rules_choose_open (picture.rules, SW_SCREEN_WIDTH, SW_SCREEN_HEIGHT);
  if (text != NULL)
    {
      g_autoptr (SwInput) input = sw_input_new_from_text (compilation->machine, text, 0, NULL);
      g_autoptr (SwParser) parser = sw_parser_new (compilation, NULL);
      g_autoptr (SwEffects) effects = sw_effects_new (compilation->machine);
      SwRunSetup setup = { effects, input, .start = compilation->start };
      g_autoptr (SwParse) parse = sw_parse_new (parser, &setup, NULL, NULL);

      picture.overlay->readings = sw_parse_dup_readings (parse, position);
    }
  return picture;
}

/* A wire is named by the first text of what it belongs to: ">a" leads into a, "a>" out of it, "^a"
 * past it and "<a" back round it. */
static void
append_wire (GString *out, const SwRailShape *wire)
{
  const SwRailItem *item = wire->item;

  while (item->first != NULL)
    item = item->first;
  g_string_append_printf (out, "%s%s%s; ",
                          wire->role == SW_RAIL_ROLE_ENTRY    ? ">"
                          : wire->role == SW_RAIL_ROLE_BYPASS ? "^"
                          : wire->role == SW_RAIL_ROLE_RETURN ? "<"
                                                              : "",
                          item->title.text, wire->role == SW_RAIL_ROLE_EXIT ? ">" : "");
}

/* Each text, followed by "; ". With a highlight, only the boxes, frames and wires that have it. */
static char *
dup_texts (const Picture *picture, SwHighlight wanted)
{
  g_autoptr (SwScene) scene = sw_rules_scene_new (picture->rules, &picture->open, SW_SCREEN_WIDTH);
  g_autofree SwHighlights *highlights = sw_scene_highlight (scene, picture->overlay);
  GString *texts = g_string_new ("; ");
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);

  for (guint i = 0; i < n; i++)
    {
      const SwLine *status = sw_highlights_find_status (highlights, i);
      gboolean is_text = shapes[i].kind == SW_SHAPE_TEXT || shapes[i].kind == SW_SHAPE_STATUS;

      if (wanted != 0 && (is_text || !(highlights->shapes[i] & wanted)))
        continue;
      if (shapes[i].kind == SW_SHAPE_LINE && wanted != 0)
        append_wire (texts, get_rail_shape (&shapes[i]));
      else if (status != NULL || shapes[i].n_lines > 0)
        g_string_append_printf (texts, "%s; ", (status != NULL ? status : shapes[i].text)->text);
    }
  return g_string_free (texts, FALSE);
}

/* Each of the expected texts, with "; " between them, is there; or is not, if "!" precedes it. */
static void
assert_texts (const Picture *picture, SwHighlight wanted, const char *expected)
{
  g_autofree char *texts = dup_texts (picture, wanted);
  g_auto (GStrv) list = g_strsplit (expected, "; ", -1);

  for (guint i = 0; list[i] != NULL; i++)
    {
      gboolean is_absent = list[i][0] == '!';
      g_autofree char *text = g_strdup_printf ("; %s; ", list[i] + is_absent);

      if ((strstr (texts, text) == NULL) != is_absent)
        g_test_fail_printf ("expected “%s” of “%s”", list[i], texts);
    }
}

static void
assert_exactly (const Picture *picture, SwHighlight wanted, const char *expected)
{
  g_autofree char *texts = dup_texts (picture, wanted);

  g_assert_cmpstr (texts + 2, ==, expected);
}

static void
test_texts (void)
{
  static const struct
  {
    const char *statements;
    const char *input;
    guint position;
    SwHighlight highlight;
    const char *expected;
  } cases[] = {
    { "main := ('a' 'b')+ - 'abab';", .expected = "except 'abab'" },
    { "main := (any 'b')* -- 'ab' & lower*;", .expected = "not containing 'ab'; and also lower*" },
    { "main := any* :> 'a' any* :>> 'bc' 'd'* <: 'd';",
      .expected = "until; until all of; longest, then" },
    { "action c {1} main := 'a' when c ('b' 'c'){2,5};", .expected = "if c; 2 to 5 times" },
    { "host = graph{1,255}; main := host ' ';", .expected = "host; graph{1,255}" },
    { "main := 'a1' | 'a2' | 'a3' | 'a4' | 'a5' | 'a6' | 'a7';", .expected = "!one of 7; 'a7'" },
    { "main := 'a1' | 'a2' | 'a3' | 'a4' | 'a5' | 'a6' | 'a7' | 'a8';", .expected = "one of 8" },
    { "x := 'x'; c = 'c' @{ f (fentry (x)); fcall x; }; main := 'a' c;",
      .expected = "call x; !may enter x" },

    { "host = graph{1,255}; main := host ' ';", "abc", 3, 0, "3 of 255" },
    { "main := ('a' 'b'){2,5};", "abab", 3, 0, "2 of 5; !2 to 5 times" },
    { "main := 'a' ('b' | 'cd');", "ax", 2, 0, "expected 'b' or 'cd'" },
    { "word = (alnum | [._~] | '-')+; key = word; main := key ':';", "a!", 2, 0,
      "expected word or ':'" },
    { "main := 'a' digit*;", "a!", 2, 0, "expected digit or the end of the input" },
    { "action c {0} main := 'a' ('b' when c | 'c') 'and so on and on and on and on';", "ab", 2, 0,
      "'b' is taken only under other conditions" },
    { RECOVERY, "a!", 2, 0, "expected digit; !expected no more input" },
    { RECOVERY, "a!", 2, SW_HIGHLIGHT_FAILED, "main; digit; !rest" },
    { RECOVERY, "a!", 2, SW_HIGHLIGHT_CURRENT, "rest; !main" },
    { TOKENS, "if ", 1, 0, "2 patterns can still win" },
    { TOKENS, "if ", 1, SW_HIGHLIGHT_DROPPED, "digit+; ' '; !'if'; !lower+" },
    { TOKENS, "if ", 3, 0, "'if' wins with 2 keys; as long as lower+, but first; wins; later" },
    { TOKENS, "ifs ", 4, 0, "lower+ wins with 3 keys; longer than 'if'; shorter" },
    { TOKENS, "1. ", 3, 0, "digit+ wins with 1 key; failed" },

    { "main := ('a' 'b')* 'c';", "aba", 2, SW_MARK_VISITED, "!<'a'; !^'a'; !>'c'" },
    { "main := ('a' 'b')* 'c';", "aba", 3, SW_MARK_VISITED, "<'a'; >'b'; !^'a'; !>'c'" },
    { "main := ('a' 'b')* 'c';", "c", 1, SW_MARK_VISITED, "^'a'; >'c'; !>'b'; !<'a'" },
    { "main := 'a' ('b' 'c')?;", "a", 1, SW_MARK_VISITED, "^'b'; !>'c'" },
    { "main := ('ab' | 'a') 'b' 'c';", "ab", 2, SW_MARK_VISITED, "'a'>; !'ab'>" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Picture) picture = draw (cases[i].statements, cases[i].input, cases[i].position);

      assert_texts (&picture, cases[i].highlight, cases[i].expected);
    }
}

/* No reading goes from the first count to the second. */
static void
test_two_readings_are_two_ways (void)
{
  g_auto (Picture) picture = draw (COUNTS, "2", 1);

  assert_exactly (&picture, SW_HIGHLIGHT_CURRENT, "main; count; count; ");
  assert_texts (&picture, SW_MARK_VISITED, "^count; ^reg; !count>; !>'x'");
}

/* The use of the nth box with a title. */
static guint32
find_box (const Picture *picture, const char *title, guint nth)
{
  g_autoptr (SwScene) scene = sw_rules_scene_new (picture->rules, &picture->open, SW_SCREEN_WIDTH);
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);

  for (guint i = 0; i < n; i++)
    if (shapes[i].part.kind == SW_PART_USE && shapes[i].n_lines > 0
        && g_str_equal (shapes[i].text->text, title) && nth-- == 0)
      return shapes[i].part.index;
  g_assert_not_reached ();
}

static void
test_a_finding_has_two_paths (void)
{
  g_auto (Picture) picture = draw (COUNTS, NULL, 0);

  for (guint i = 0; i < 2; i++)
    {
      sw_vector_push (&picture.overlay->rival_readings[i], find_box (&picture, "count", i));
      sw_vector_push (&picture.overlay->rival_readings[i], find_box (&picture, "'x'", 0));
    }
  /* A row's wires come before those of its items. */
  assert_exactly (&picture, SW_HIGHLIGHT_RIVAL (0),
                  ">count; count>; >reg; >count; >'x'; >count; count>; count; ^reg; ^count; 'x'; ");
  assert_exactly (&picture, SW_HIGHLIGHT_RIVAL (1),
                  ">count; count>; >reg; >count; >'x'; ^count; ^reg; >count; count>; count; 'x'; ");
}

static void
test_a_mark_is_on_the_innermost_box (void)
{
  g_auto (Picture) picture = draw (DEEP (""), NULL, 0);
  guint32 use = find_box (&picture, "'b'", 0);

  sw_overlay_mark_uses (picture.overlay, SW_MARK_BREAKPOINT, &(SwIndices){ &use, 1, 1 });
  assert_exactly (&picture, SW_MARK_BREAKPOINT, "'b'; ");
  sw_rules_toggle (picture.rules, &picture.open, find_box (&picture, "a", 0));
  assert_exactly (&picture, SW_MARK_BREAKPOINT, "a; ");
}

static void
test_a_run_opens_less_of_a_large_diagram (void)
{
  g_auto (Picture) small = draw (DEEP (""), "<abcde1", 7);
  g_auto (Picture) picture = draw (DEEP (TEN TEN TEN TEN), "<abcde1", 7);

  sw_rules_follow (small.rules, &small.open, small.overlay->readings);
  assert_exactly (&small, SW_HIGHLIGHT_CURRENT, "main; a; b; c; d; e; digit+; ");
  picture.open.length = 0;
  g_assert_true (sw_rules_follow (picture.rules, &picture.open, picture.overlay->readings));
  assert_exactly (&picture, SW_HIGHLIGHT_CURRENT, "main; a; b; c; d; ");
  g_assert_false (sw_rules_follow (picture.rules, &picture.open, picture.overlay->readings));
}

static void
test_a_run_leaves_a_long_rule_of_characters_closed (void)
{
  g_auto (Picture) picture =
      draw ("octet = '25' [0-5] | '2' [0-4] digit | '1' digit digit | [1-9]? digit;"
            "address = octet '.' 'and so on'; host = address ':' 'a port or so' digit+;"
            "main := '<' host '>';",
            "<25", 3);

  picture.open.length = 0;
  sw_rules_follow (picture.rules, &picture.open, picture.overlay->readings);
  assert_exactly (&picture, SW_HIGHLIGHT_CURRENT, "main; host; address; octet; ");
}

static void
test_a_failure_opens_to_its_place (void)
{
  g_auto (Picture) picture = draw (DEEP (TEN TEN TEN TEN), "<abcdex", 7);

  picture.open.length = 0;
  sw_rules_follow (picture.rules, &picture.open, picture.overlay->readings);
  assert_exactly (&picture, SW_HIGHLIGHT_FAILED, "main; a; b; c; d; e; digit+; ");
}

static void
test_a_long_list_is_cut_until_it_is_opened (void)
{
  g_autoptr (GString) statements = g_string_new ("main := 'w0'");
  g_auto (Picture) picture = { 0 };

  for (guint i = 1; i < 55; i++)
    g_string_append_printf (statements, " | 'w%u'", i);
  picture = draw (g_string_append_c (statements, ';')->str, "w54", 3);
  assert_texts (&picture, 0, "one of 55; 'w18'; !'w19'; + 36 more");
  assert_exactly (&picture, SW_HIGHLIGHT_CURRENT, "main; one of 55; + 36 more; ");
  sw_rules_follow (picture.rules, &picture.open, picture.overlay->readings);
  assert_exactly (&picture, SW_HIGHLIGHT_CURRENT, "main; one of 55; 'w54'; ");
}

#define MODES                                                                                      \
  "number = digit+ ('.' digit+)? ('e' [+\\-]? digit{1,3})? 'and a suffix'?;"                       \
  "inner := |* ')' => { fret; }; 'x'; *|;"                                                         \
  "outer := |* ']' => { fret; }; '(' => { fcall inner; }; *|;"                                     \
  "main := |* number; '[' => { fcall outer; }; 'a'; 'b'; 'c'; *|;"

static void
test_the_summary_leaves_out_the_modes_that_wait (void)
{
  g_auto (Picture) picture = draw (MODES, "[(!", 3);
  g_autoptr (SwScene) scene = sw_rules_scene_new (picture.rules, &picture.open, SW_SCREEN_WIDTH);
  g_autofree char *summary = sw_rules_scene_dup_summary (scene, picture.overlay, (SwRect){ 0 });

  assert_texts (&picture, 0, "waits for a call to return");
  g_assert_cmpstr (summary, ==, "expected ')' or 'x'");
}

static void
test_a_list_that_outgrows_the_map_leaves_no_large_box (void)
{
  g_auto (Picture) picture = draw (MODES, NULL, 0);
  g_autoptr (SwScene) scene = NULL;
  const SwShape *shapes;
  guint n;

  g_assert_true (sw_rules_open_named (picture.rules, &picture.open, "number"));
  scene = sw_rules_scene_new (picture.rules, &picture.open, SW_SCREEN_WIDTH);
  shapes = sw_scene_get_shapes (scene, &n);
  for (guint i = 0; i < n; i++)
    if (shapes[i].kind == SW_SHAPE_USE || shapes[i].kind == SW_SHAPE_NODE)
      g_assert_cmpfloat (shapes[i].rect.height, <, 80);
}

void
add_rules_drawing_tests (void)
{
  g_test_add_func ("/drawing/texts", test_texts);
  g_test_add_func ("/drawing/two-readings-are-two-ways", test_two_readings_are_two_ways);
  g_test_add_func ("/drawing/a-finding-has-two-paths", test_a_finding_has_two_paths);
  g_test_add_func ("/drawing/a-mark-is-on-the-innermost-box", test_a_mark_is_on_the_innermost_box);
  g_test_add_func ("/drawing/a-run-opens-less-of-a-large-diagram",
                   test_a_run_opens_less_of_a_large_diagram);
  g_test_add_func ("/drawing/a-run-leaves-a-long-rule-of-characters-closed",
                   test_a_run_leaves_a_long_rule_of_characters_closed);
  g_test_add_func ("/drawing/a-failure-opens-to-its-place", test_a_failure_opens_to_its_place);
  g_test_add_func ("/drawing/a-long-list-is-cut", test_a_long_list_is_cut_until_it_is_opened);
  g_test_add_func ("/drawing/the-summary-leaves-out-the-modes-that-wait",
                   test_the_summary_leaves_out_the_modes_that_wait);
  g_test_add_func ("/drawing/a-list-that-outgrows-the-map-leaves-no-large-box",
                   test_a_list_that_outgrows_the_map_leaves_no_large_box);
}
