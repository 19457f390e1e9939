/* What a diagram says about a run in words. */
#include "ui/chart/rules/diagram.h"
#include "ui/chart/rules/expr-text.h"
#include "ui/chart/rules/measure.h"
#include "ui/chart/rules/shapes.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME_COLUMNS 18

static void
append_rounds (const SwGrammarFacts *facts, const SwReadings *readings, const SwRailItem *item,
               double room, GString *out)
{
  const SwRounds *rounds = NULL;
  g_autofree char *round = NULL;
  guint max;

  /* A closed item shows the outermost of its repeats, which is the one in its text. */
  for (guint i = readings->rounds.length; i-- > 0;)
    if (item->kind == SW_RAIL_REPEAT ? readings->rounds.items[i].use == item->use.number
                                     : sw_rail_item_holds (item, readings->rounds.items[i].use))
      rounds = &readings->rounds.items[i];
  if (rounds == NULL)
    return;
  round = rounds->high == SW_NONE       ? g_strdup_printf ("%u+", rounds->low)
          : rounds->low != rounds->high ? g_strdup_printf ("%u–%u", rounds->low, rounds->high)
                                        : g_strdup_printf ("%u", rounds->low);
  max = sw_uses_get (facts->uses, rounds->use).expr->repeat.max;
  if (max != SW_NONE)
    /* Translators: the round that a counted repeat is in, and how many it may take. */
    g_string_printf (out, _ ("%s of %u"), round, max);
  if (max == SW_NONE || sw_text_count_columns (out->str, -1) * SW_RAIL_NOTE_PITCH > room)
    g_string_assign (out, round);
}

static void
append_outcome (const SwTokenChoice *token, const SwRailItem *pattern, GString *out)
{
  if (token->winner == SW_NONE)
    return;
  /* Translators: beside the patterns of a scanner, when a token ends. At most seven letters. */
  if (sw_rail_item_holds (pattern, token->winner))
    g_string_append (out, C_ ("pattern", "wins"));
  else if (sw_rail_item_count (pattern, &token->tied) > 0)
    g_string_append (out, C_ ("pattern", "later"));
  else if (sw_rail_item_count (pattern, &token->shorter) > 0)
    g_string_append (out, C_ ("pattern", "shorter"));
  else if (sw_rail_item_count (pattern, &token->abandoned) > 0)
    g_string_append (out, C_ ("pattern", "failed"));
  for (guint32 i = 0; i < token->rivals.length && out->len == 0; i++)
    if (sw_rail_item_holds (pattern, token->rivals.items[i].use))
      /* Translators: its rule is only for the start of a line, or for other start conditions. */
      g_string_append (out, token->rivals.items[i].reason == SW_RIVAL_MID_LINE
                                ? C_ ("pattern", "not ^")
                                : C_ ("pattern", "off"));
}

static char *
dup_pattern (const SwGrammarFacts *facts, guint32 use)
{
  GString *text = g_string_new (NULL);

  sw_append_expr (text, facts->compilation->file, sw_uses_get (facts->uses, use).expr,
                  MAX_NAME_COLUMNS);
  return g_string_free (text, FALSE);
}

/* The closest contest decides what is said. */
static void
append_reason (const SwGrammarFacts *facts, const SwTokenChoice *token, GString *out)
{
  const SwIndices *losers = token->tied.length > 0        ? &token->tied
                            : token->abandoned.length > 0 ? &token->abandoned
                                                          : &token->shorter;
  g_autofree char *loser = losers->length > 0 ? dup_pattern (facts, losers->items[0]) : NULL;

  if (loser == NULL)
    g_string_append (out, _ ("no other pattern matches"));
  else
    /* Translators: why a scanner's pattern has won over this one. Keep these short. */
    g_string_printf (out,
                     losers == &token->tied        ? _ ("as long as %s, but first")
                     : losers == &token->abandoned ? _ ("%s read on, but failed")
                                                   : _ ("longer than %s"),
                     loser);
}

static gboolean
only_waits (const SwReadings *readings, const SwRailItem *item)
{
  return item->parent == NULL && item->use.number != readings->instance
         && item->use.number != readings->failed_in
         && !sw_rail_item_holds (item, readings->token.winner)
         && sw_rail_item_count (item, &readings->callers) > 0;
}

gboolean
sw_diagram_only_waits (const SwOverlay *overlay, const SwRailItem *root)
{
  return overlay->readings != NULL && only_waits (overlay->readings, root);
}

static void
append_summary (const SwGrammarFacts *facts, const SwReadings *readings, const SwRailItem *root,
                GString *out)
{
  const SwTokenChoice *token = &readings->token;
  guint n = sw_rail_item_count (root, &readings->contenders);

  if (readings->failed_in == root->use.number)
    g_string_append (out, readings->failure);
  else if (token->winner != SW_NONE && sw_rail_item_holds (root, token->winner))
    {
      g_autofree char *winner = dup_pattern (facts, token->winner);

      g_string_printf (out,
                       g_dngettext (GETTEXT_PACKAGE, "%s wins with %u key", "%s wins with %u keys",
                                    token->length),
                       winner, token->length);
    }
  else if (n > 0)
    g_string_printf (
        out,
        g_dngettext (GETTEXT_PACKAGE, "%u pattern can still win", "%u patterns can still win", n),
        n);
  else if (only_waits (readings, root))
    g_string_append (out, _ ("waits for a call to return"));
}

void
sw_diagram_get_status (const SwGrammarFacts *facts, const SwOverlay *overlay, const SwShape *shape,
                       GString *out)
{
  const SwRailShape *data = shape->data;
  const SwReadings *readings = overlay->readings;

  if (readings == NULL)
    return;
  if (data->role == SW_RAIL_ROLE_SUMMARY)
    append_summary (facts, readings, data->item, out);
  else if (data->role == SW_RAIL_ROLE_OUTCOME)
    append_outcome (&readings->token, data->item, out);
  else if (data->role == SW_RAIL_ROLE_REASON && readings->token.winner != SW_NONE
           && sw_rail_item_holds (data->item, readings->token.winner))
    append_reason (facts, &readings->token, out);
  if (out->len == 0 && data->role <= SW_RAIL_ROLE_OUTCOME
      && (data->role == SW_RAIL_ROLE_ROUNDS || (data->item->is_one_line && data->item->has_count)))
    append_rounds (facts, readings, data->item, shape->rect.width, out);
}
