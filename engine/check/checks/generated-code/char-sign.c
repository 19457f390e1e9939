/* Results that depend on the sign of char. */
#include "engine/check/analysis/syntax.h"
#include "engine/check/analysis/witnesses.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define N_BYTES 256

/* The first literal that tells a byte above 127 from the keys just below 128 or from its like. */
static const SwExpr *
find_high_literal (const SwBuiltSyntax *syntax)
{
  for (guint32 i = 0; i < syntax->exprs.length; i++)
    {
      const SwExpr *expr = syntax->exprs.items[i];

      for (guint s = 0; expr->kind == SW_EXPR_LITERAL && s < expr->literal.n_sets; s++)
        for (guint r = 0; r < expr->literal.sets[s].n_ranges && expr->span.source != NULL; r++)
          {
            SwRange range = expr->literal.sets[s].ranges[r];
            gboolean is_negation =
                range.low == -128 && range.high == -1 && expr->literal.sets[s].n_ranges > 1;

            if ((range.high < 0 && !is_negation) || (range.low < 0 && range.low > -128))
              return expr;
          }
    }
  return NULL;
}

/* Where char is unsigned, a high byte lies outside the alphabet and takes the state's widest edge.
 * Returns a negative key that the chart sends elsewhere, or 0. A tie counts as elsewhere, since an
 * edit to any other state can tip it. */
static SwKey
find_misread_key (const SwMachine *machine, guint32 state)
{
  const SwState *source = &machine->states[state];
  g_autofree guint *widths = g_new0 (guint, source->n_edges + 1);
  guint slots[N_BYTES];
  SwKey found = 0;

  for (guint i = 0; i < N_BYTES; i++)
    slots[i] = source->n_edges;
  for (guint32 t = 0; t < source->n_transitions; t++)
    for (SwKey key = source->transitions[t].low; key <= source->transitions[t].high; key++)
      slots[key + 128] = source->transitions[t].edge_offset;
  for (guint i = 0; i < N_BYTES; i++)
    widths[slots[i]]++;
  for (guint i = 0; i < 128; i++)
    for (guint32 other = 0; other <= source->n_edges; other++)
      if (other != slots[i] && widths[other] >= widths[slots[i]])
        {
          if (slots[i] != source->n_edges)
            return (SwKey) i - 128;
          found = (SwKey) i - 128;
        }
  return found;
}

static gboolean
reads_signed_keys (const SwMachine *machine)
{
  g_autofree char *getkey = NULL;

  if (machine->interface.getkey == NULL)
    return FALSE;
  getkey = sw_span_dup_text (machine->interface.getkey->span);
  return machine->host == SW_HOST_RUBY || strstr (getkey, "int8_t") != NULL
         || (strstr (getkey, "signed") != NULL && strstr (getkey, "unsigned") == NULL);
}

void
sw_check_char_sign (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  gboolean is_ruby = machine->host == SW_HOST_RUBY;
  const SwExpr *literal;
  SwFinding *finding = NULL;

  if ((machine->host != SW_HOST_C && !is_ruby) || machine->alphabet.min != -128
      || reads_signed_keys (machine)
      || (literal = find_high_literal (sw_checker_get_syntax (checker))) == NULL)
    return;
  for (guint32 s = 0; s < machine->n_states; s++)
    {
      SwKey key = s != machine->error ? find_misread_key (machine, s) : 0;

      if (key == 0)
        continue;
      if (finding == NULL)
        finding = sw_report_add (
            checker->report, SW_FINDING_PORTABILITY, SW_SEVERITY_WARNING, literal->span,
            g_strdup_printf (is_ruby ? _ ("the alphabet is signed, so %s stands for negative keys, "
                                          "which Ruby's bytes never are")
                                     : _ ("the alphabet is char, so %s stands for negative keys, "
                                          "which match only where char is signed: on x86, but not "
                                          "on ARM Linux"),
                             sw_quote_span (checker->quoter, literal->span)),
            is_ruby ? _ ("Add `alphtype int;`, and write the bytes as numbers.")
                    : _ ("Add `alphtype unsigned char;`, and declare p to match."));
      g_array_append_val (finding->states, s);
      if (finding->witness == NULL || finding->witness->length > 1)
        sw_checker_show_key (checker, finding, s, key);
    }
}
