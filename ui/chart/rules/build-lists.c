/* Large choices: panels of alternatives, and the rows of scanners and joins. */
#include "ui/chart/rules/build-private.h"

#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>

#define MAX_PANEL_MEMBERS 20
#define MAX_MEMBER_COLUMNS 32
/* A longer list has one line of text in each row. */
#define MAX_DRAWN_ROWS 12
#define MAX_ROW_COLUMNS 44
/* A pattern gives way to its jumps, so that one row does not widen the list. */
#define MAX_COLUMNS_WITH_JUMPS 56
#define MIN_ROW_COLUMNS 22
#define MAX_ROWS 30
#define MIN_FOLDED_WORDS 4
/* More are shown where other rows leave room. */
#define MIN_SHOWN_WORDS 8
#define MAX_SHOWN_WORDS 48

static void
set_members (SwRailBuilder *builder, SwRailItem *item, const SwUse *members, guint n)
{
  item->members = sw_arena_copy (builder->options->arena, members, n * sizeof *members);
  item->n_members = n;
}

/* What stands for the hidden members of a whole. If it is open it stands for none, and closes the
 * whole again. It is NULL if the frame around it does that. */
static SwRailItem *
build_more (SwRailBuilder *builder, SwUse whole, const SwUse *hidden, guint n)
{
  SwRailItem *more = sw_rail_item_new (builder, SW_RAIL_MORE, (SwUse){ 0 });

  if (builder->opened == whole.number)
    return NULL;
  set_members (builder, more, hidden, n);
  more->part = whole;
  more->is_nullable = FALSE;
  more->can_open = more->has_more = TRUE;
  if (sw_rail_should_open (builder, more))
    {
      more->is_open = TRUE;
      more->has_more = FALSE;
      more->n_members = 0;
      /* Translators: it shortens a long list of alternatives again. Keep it short. */
      g_string_append (builder->text, _ ("show fewer"));
    }
  else
    /* Translators: after the first alternatives of a long list. Keep it short. */
    g_string_printf (builder->text, g_dngettext (GETTEXT_PACKAGE, "+ %u more", "+ %u more", n), n);
  more->title = sw_rail_take_line (builder, MAX_MEMBER_COLUMNS);
  return more;
}

SwRailItem *
sw_rail_build_panel (SwRailBuilder *builder, SwUse whole, const SwUse *members, guint n)
{
  SwRailItem *panel = sw_rail_item_new (
      builder, SW_RAIL_PANEL, (SwUse){ members[0].number, members[n - 1].end, whole.expr });
  guint n_shown = MAX_PANEL_MEMBERS - 1;
  SwRailItem *more =
      n > MAX_PANEL_MEMBERS ? build_more (builder, whole, members + n_shown, n - n_shown) : NULL;

  /* Translators: over a long list of alternatives. Keep it short. */
  g_string_printf (builder->text, _ ("one of %u"), n);
  panel->title = sw_rail_take_line (builder, MAX_MEMBER_COLUMNS);
  for (guint i = 0; i < (more == NULL || more->is_open ? n : n_shown); i++)
    sw_rail_item_append (panel, sw_rail_build_line (builder, members[i], MAX_MEMBER_COLUMNS));
  return more != NULL ? sw_rail_item_append (panel, more) : panel;
}

static SwUsePath
list_children (const SwRailBuilder *builder, SwUse use)
{
  SwUsePath children = { 0 };

  for (SwUseIter iter = sw_uses_iterate (builder->facts->uses, use); sw_use_iter_next (&iter);)
    sw_vector_push (&children, iter.child);
  return children;
}

/* Takes the text that has been written as its title. */
static SwRailItem *
append_row (SwRailBuilder *builder, SwRailItem *list, SwUse use)
{
  SwRailItem *row = sw_rail_item_new (builder, SW_RAIL_ROW, use);

  row->title = sw_rail_take_line (builder, MAX_MEMBER_COLUMNS);
  sw_rail_item_append (list, row);
  return row;
}

static guint
choose_columns (const SwRailBuilder *builder, const SwPatternDef *pattern)
{
  const SwRuleJumps *jumps = builder->facts->jumps;
  SwList own = sw_rule_jumps_list (
      jumps, pattern->action != NULL ? sw_rule_jumps_get_of_action (jumps, pattern->action) : 0);
  int columns = MAX_COLUMNS_WITH_JUMPS;

  for (guint i = 0; i < own.length; i++)
    columns -= (int) sw_text_count_columns (sw_rule_jumps_get (jumps, own.items[i])->words, -1);
  return (guint) CLAMP (columns, MIN_ROW_COLUMNS, MAX_ROW_COLUMNS);
}

static SwRailItem *
build_pattern (SwRailBuilder *builder, const SwPatternDef *pattern, SwUse use, gboolean is_long)
{
  SwRailItem *item;

  builder->pattern = pattern;
  item = is_long ? sw_rail_build_line (builder, use, choose_columns (builder, pattern))
                 : sw_rail_build_use (builder, use, TRUE);
  if (pattern->is_anchored && sw_rail_item_is_closed (item) && sw_expr_is_rule (use.expr))
    {
      g_string_printf (builder->text, "^%s", item->title.text);
      item->title = sw_rail_take_line (builder, MAX_ROW_COLUMNS);
    }
  else if (pattern->is_anchored && !sw_rail_item_is_closed (item))
    {
      SwRailItem *sequence = sw_rail_item_new (builder, SW_RAIL_SEQUENCE, use);

      /* Translators: on the wire for flex's ^. Keep it short. */
      sw_rail_append_sign (builder, sequence, SW_RAIL_GUARD, _ ("line start"));
      item = sw_rail_item_append (sequence, item);
    }
  item->pattern = pattern;
  item->is_one_line = sw_rail_item_is_closed (item);
  item->is_in_long_list = is_long;
  return item;
}

/* A literal that makes no jump, such as a keyword. */
static gboolean
is_word (const SwRailBuilder *builder, const SwPatternDef *pattern)
{
  const SwExpr *expr = pattern->expr;
  /* In a lexer, a class or '.' is mostly there for what the rules above it leave. */
  gboolean is_wide =
      pattern->rule != 0
      && (pattern->is_default || strchr ("[.", expr->span.source->text[expr->span.start]) != NULL);

  return expr->kind == SW_EXPR_LITERAL && !expr->literal.is_regex && !is_wide
         && (pattern->action == NULL
             || sw_rule_jumps_get_of_action (builder->facts->jumps, pattern->action) == 0);
}

typedef struct
{
  SwUsePath uses;   /* by pattern */
  SwUsePath words;  /* those that share one row; none if they are few */
  SwUsePath hidden; /* until the list is opened */
  gboolean hides_rows;
} Folding;

static void
folding_clear (Folding *folding)
{
  sw_use_path_clear (&folding->uses);
  sw_use_path_clear (&folding->words);
  sw_use_path_clear (&folding->hidden);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Folding, folding_clear)

static Folding
fold (const SwRailBuilder *builder, SwUse use)
{
  const SwPatternDef *patterns = use.expr->scanner.patterns;
  Folding folding = { .uses = list_children (builder, use) };
  guint n_words = 0;
  guint n_rows = 0;
  guint max_words;

  for (guint i = 0; folding.uses.length > MAX_DRAWN_ROWS && i < folding.uses.length; i++)
    if (is_word (builder, &patterns[i]))
      sw_vector_push (&folding.words, folding.uses.items[i]);
  if (folding.words.length < MIN_FOLDED_WORDS)
    folding.words.length = 0;
  max_words =
      folding.uses.length - folding.words.length > MAX_ROWS / 2 ? MIN_SHOWN_WORDS : MAX_SHOWN_WORDS;

  for (guint i = 0; i < folding.uses.length; i++)
    {
      gboolean is_folded = folding.words.length > 0 && is_word (builder, &patterns[i]);
      gboolean has_row = !is_folded || n_words == 0;

      n_words += is_folded;
      n_rows += has_row;
      folding.hides_rows |= n_rows > MAX_ROWS;
      if (n_rows > MAX_ROWS || (is_folded && n_words > max_words))
        sw_vector_push (&folding.hidden, folding.uses.items[i]);
    }
  return folding;
}

/* The row stands for the words that it shows, and for the hidden ones if it ends with those. */
static void
finish_words (SwRailBuilder *builder, SwRailItem *panel, SwRailItem *more)
{
  g_auto (SwUsePath) members = { 0 };

  for (const SwRailItem *word = panel->first; word != NULL; word = word->next)
    sw_vector_push (&members, word->use);
  for (guint i = 0; more != NULL && i < more->n_members; i++)
    sw_vector_push (&members, more->members[i]);
  if (more != NULL)
    sw_rail_item_append (panel, more);
  set_members (builder, panel, members.items, members.length);
  panel->parent->members = panel->members;
  panel->parent->n_members = panel->n_members;
}

SwRailItem *
sw_rail_build_scanner (SwRailBuilder *builder, SwUse use)
{
  SwRailItem *list = sw_rail_item_new (builder, SW_RAIL_LIST, use);
  g_auto (Folding) folding = fold (builder, use);
  SwRailItem *more = folding.hidden.length > 0
                         ? build_more (builder, use, folding.hidden.items, folding.hidden.length)
                         : NULL;
  SwRailItem *words = NULL;

  for (guint i = 0, n_hidden = 0; i < folding.uses.length; i++)
    {
      const SwPatternDef *pattern = &use.expr->scanner.patterns[i];
      SwUse child = folding.uses.items[i];
      gboolean is_folded = folding.words.length > 0 && is_word (builder, pattern);
      SwRailItem *row = NULL;

      if (more != NULL && n_hidden < more->n_members
          && more->members[n_hidden].number == child.number)
        {
          n_hidden++;
          continue;
        }
      if (!is_folded || words == NULL)
        {
          g_string_printf (builder->text, is_folded ? "%u…" : "%u", i + 1);
          row = append_row (builder, list, child);
        }
      if (is_folded && words == NULL)
        words = sw_rail_item_append (row, sw_rail_item_new (builder, SW_RAIL_PANEL, child))->first;
      sw_rail_item_append (
          is_folded ? words : row,
          build_pattern (builder, pattern, child, folding.uses.length > MAX_DRAWN_ROWS));
      if (!is_folded)
        sw_rail_add_row_notes (builder, row, pattern);
    }

  if (words != NULL)
    finish_words (builder, words, folding.hides_rows ? NULL : more);
  if (more != NULL)
    more->is_one_line = more->is_in_long_list = TRUE;
  if (more != NULL && folding.hides_rows)
    {
      SwRailItem *row = sw_rail_item_append (append_row (builder, list, more->use), more);

      row->members = more->members;
      row->n_members = more->n_members;
    }
  if (use.expr->scanner.eof_action != NULL)
    {
      SwRailItem *row = append_row (builder, list, (SwUse){ 0 });

      sw_rail_append_sign (builder, row, SW_RAIL_EPSILON, "<<EOF>>");
      sw_rail_add_row_notes (builder, row,
                             &(SwPatternDef){ .action = use.expr->scanner.eof_action });
    }
  return list;
}

SwRailItem *
sw_rail_build_join (SwRailBuilder *builder, SwUse use)
{
  SwRailItem *list = sw_rail_item_new (builder, SW_RAIL_LIST, use);

  list->title = sw_line_from_text (_ ("state chart"));
  for (SwUseIter iter = sw_uses_iterate (builder->facts->uses, use); sw_use_iter_next (&iter);)
    {
      const SwExpr *expr = iter.child.expr;
      guint n_labels = expr->kind == SW_EXPR_AUGMENTED ? expr->augmented.n_labels : 0;
      SwRailItem *row;

      for (guint i = 0; i < n_labels; i++)
        {
          g_string_append (builder->text, i > 0 ? " " : "");
          sw_append_printable (builder->text, expr->augmented.labels[i].name, -1);
          g_string_append_c (builder->text, ':');
        }
      row = append_row (builder, list, iter.child);
      sw_rail_item_append (row, sw_rail_build_use (builder, iter.child, n_labels == 0));
    }
  return list;
}
