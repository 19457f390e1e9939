/* Literals that are written as in another language, and that Ragel reads otherwise in silence. */
#include "engine/base/escape.h"
#include "engine/check/analysis/origins.h"
#include "engine/check/analysis/syntax.h"
#include "engine/check/analysis/witnesses.h"
#include "engine/check/checks/checks.h"
#include "engine/check/checks/spelling/foreign-syntax.h"
#include "engine/search/readable-key.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *cause; /* a clause, with the place for its %s */
  const char *fix;
} texts[] = {
  [SW_FOREIGN_ESCAPE] = { N_ ("Ragel has no escape %s"),
                          N_ ("Write a number or a built-in class outside the literal, as in "
                              "`[a-z] | 0x80..0xFF | digit`. The only escapes are \\0 \\a \\b \\t "
                              "\\n \\v \\f and \\r.") },
  [SW_FOREIGN_UNKNOWN_ESCAPE] = { N_ ("Ragel has no escape %s"),
                                  N_ ("To match a backslash, write two. Otherwise leave it out.") },
  [SW_FOREIGN_NUMBER] = { N_ ("in brackets, %s is read as characters and not as a number"),
                          N_ ("Write numbers without brackets, as in `0x00..0x7F`.") },
  [SW_FOREIGN_DOTS] = { N_ ("in brackets, %s is not a range"),
                        N_ ("Write `[a-z]` or `'a'..'z'`.") },
  [SW_FOREIGN_POSIX_CLASS] = { N_ ("Ragel has no class %s"),
                               N_ ("Write the built-in class without brackets, as in `alpha`.") },
  [SW_FOREIGN_REPEAT] = { N_ ("between slashes, %s does not repeat"),
                          N_ ("Only `*` repeats there. Put any other repeat outside, as in "
                              "`[0-9]+`.") },
};

static gboolean
has_key (const SwKeySet *set, SwKey key)
{
  for (guint i = 0; i < set->n_ranges; i++)
    if (key >= set->ranges[i].low && key <= set->ranges[i].high)
      return TRUE;
  return FALSE;
}

/* The most readable key that the brackets match against their meaning, or else fail to. */
static gboolean
find_wrong_key (const SwMachine *machine, const SwForeignSyntax *found, gboolean is_matched,
                SwKey *wrong)
{
  guint best = G_MAXUINT, rank;

  for (SwKey byte = 0; byte < SW_N_BYTES; byte++)
    {
      SwKey key = byte > machine->alphabet.max ? byte - SW_N_BYTES : byte;

      if (has_key (found->set, key) != is_matched || found->meant[byte] == is_matched)
        continue;
      sw_pick_readable_key (machine, &(SwRange){ key, key }, 1, &rank);
      if (rank < best)
        *wrong = key;
      best = MIN (best, rank);
    }
  return best != G_MAXUINT;
}

/* Another alternative may make up for the key, and then no input shows the fault there. */
static void
show_wrong_key (SwChecker *checker, SwFinding *finding, const SwKeySet *set, SwKey key)
{
  const SwMachine *machine = checker->machine;
  guint32 edge = sw_checker_find_origin_edge (checker, set, NULL);
  guint32 state, taken;

  if (edge == SW_NONE)
    return;
  state = machine->edges[edge].source;
  taken = sw_machine_find_edge (machine, state, key, SW_NONE, 0);
  if (has_key (set, key) ? taken != SW_NONE : taken != edge)
    sw_checker_show_key (checker, finding, state, key);
}

static SwFinding *
add_finding (SwChecker *checker, const SwForeignSyntax *found, SwSeverity severity, char *message)
{
  return sw_report_add (checker->report, SW_FINDING_MISREAD_LITERAL, severity, found->span, message,
                        _ (texts[found->kind].fix));
}

static SwFinding *
report_wrong_keys (SwChecker *checker, const SwForeignSyntax *found, const char *cause)
{
  SwQuoter quoter = checker->quoter;
  const char *literal = sw_quote_span (quoter, found->literal);
  SwKey missing = 0, extra = 0;
  gboolean misses = find_wrong_key (checker->machine, found, FALSE, &missing);
  gboolean exceeds = find_wrong_key (checker->machine, found, TRUE, &extra);
  SwFinding *finding;
  char *message;

  if (!misses && !exceeds)
    return add_finding (
        checker, found, SW_SEVERITY_NOTE,
        g_strdup_printf (_ ("%s, though %s happens to match the right keys"), cause, literal));
  if (misses && exceeds)
    message =
        g_strdup_printf (_ ("%s, so %s matches %s and not %s"), cause, literal,
                         sw_quote_keys (quoter, &extra, 1), sw_quote_keys (quoter, &missing, 1));
  else
    message = g_strdup_printf (
        misses ? _ ("%s, so %s does not match %s") : _ ("%s, so %s also matches %s"), cause,
        literal, sw_quote_keys (quoter, misses ? &missing : &extra, 1));
  finding = add_finding (checker, found, SW_SEVERITY_WARNING, message);
  show_wrong_key (checker, finding, found->set, misses ? missing : extra);
  return finding;
}

/* Whether the stray backslash follows an escaped one, as in "\\\pi". The text then has its
 * backslash, and the letter is what was meant. */
static gboolean
is_spare_backslash (const SwForeignSyntax *found)
{
  return found->kind <= SW_FOREIGN_UNKNOWN_ESCAPE && !found->is_in_brackets
         && found->span.end == found->span.start + 2
         && found->span.start >= found->literal.start + 2
         && g_str_has_prefix (found->span.source->text + found->span.start - 2, "\\\\");
}

/* Says which characters Ragel takes the place for. */
static SwFinding *
report_reading (SwChecker *checker, const SwForeignSyntax *found, const char *cause)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));
  const char *text = found->span.source->text;
  guint32 edge = sw_checker_find_origin_edge (checker, found->set, NULL);
  SwFinding *finding;

  for (guint32 at = found->span.start; at < found->span.end; at++)
    if (text[at] != '\\')
      g_array_append_vals (
          keys, &(SwKey){ text[at] == '0' && text[at - 1] == '\\' ? 0 : (guchar) text[at] }, 1);
  finding = add_finding (
      checker, found, is_spare_backslash (found) ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING,
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s, so in %s it stands for %u character, %s",
                                    "%s, so in %s it stands for %u characters, %s", keys->len),
                       cause, sw_quote_span (checker->quoter, found->literal), keys->len,
                       sw_quote_keys (checker->quoter, (SwKey *) keys->data, keys->len)));
  if (edge != SW_NONE && !found->is_in_brackets)
    sw_checker_show_edge (checker, finding, edge);
  return finding;
}

static void
propose (const SwForeignSyntax *found, SwFinding *finding)
{
  g_autofree char *shown =
      found->rewritten != NULL ? sw_printable (found->rewritten->str, -1) : NULL;

  if (found->rewritten != NULL)
    sw_edit_replace (sw_finding_propose (finding, g_strdup_printf (_ ("Write `%s`"), shown)),
                     found->literal, found->rewritten->str);
  else if (found->kind == SW_FOREIGN_UNKNOWN_ESCAPE)
    sw_edit_insert_before (sw_finding_propose (finding, g_strdup (_ ("Double the backslash"))),
                           found->span, "\\");
}

void
sw_check_misread_literals (SwChecker *checker)
{
  const SwBuiltSyntax *syntax = sw_checker_get_syntax (checker);

  for (guint32 i = 0; i < syntax->exprs.length; i++)
    {
      const SwExpr *expr = syntax->exprs.items[i];
      g_auto (SwForeignSyntax) found = { 0 };
      g_autofree char *cause = NULL;

      if (expr->kind != SW_EXPR_LITERAL
          || !sw_find_foreign_syntax (expr, &checker->machine->alphabet, &found))
        continue;
      cause = g_strdup_printf (_ (texts[found.kind].cause),
                               sw_quote_span (checker->quoter, found.span));
      propose (&found, found.knows_meant ? report_wrong_keys (checker, &found, cause)
                                         : report_reading (checker, &found, cause));
    }
}
