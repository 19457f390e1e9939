/* Results that depend on the sign of char. */
#include "engine/check/analysis/syntax.h"
#include "engine/check/analysis/witnesses.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define N_BYTES 256

static gboolean
is_ascii (const SwExpr *expr)
{
  while (expr->kind == SW_EXPR_REFERENCE)
    expr = expr->definition->expr;
  return expr->kind == SW_EXPR_LITERAL && expr->literal.n_sets == 1
         && expr->literal.sets[0].n_ranges == 1 && expr->literal.sets[0].ranges[0].low == 0
         && expr->literal.sets[0].ranges[0].high == 127;
}

/* Whether it names the bytes above 127 by what they are not: ^ascii, or extend - ascii. */
static gboolean
leaves_out_ascii (const SwExpr *expr)
{
  for (guint i = 1; expr->kind == SW_EXPR_ALTERNATION && i < expr->list.n_operands; i++)
    if (expr->list.operands[i].op >= SW_OP_SUBTRACT && is_ascii (expr->list.operands[i].expr))
      return TRUE;
  return expr->kind == SW_EXPR_NEGATE_KEY && is_ascii (expr->operand);
}

/* The first literal that tells a byte above 127 from the keys just below 128 or from its like. */
static const SwExpr *
find_high_literal (const SwBuiltSyntax *syntax)
{
  for (guint32 i = 0; i < syntax->exprs.length; i++)
    {
      const SwExpr *expr = syntax->exprs.items[i];

      if (leaves_out_ascii (expr))
        return expr;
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

/* -G2 leaves out the test for the top of the alphabet, so there a high byte can also go with the
 * range that ends at 127. Returns a negative key that the chart sends elsewhere, or 0. */
static SwKey
find_key_past_range (const SwMachine *machine, guint32 state)
{
  guint32 edge = sw_machine_find_edge (machine, state, 127, SW_NONE, 0);

  if (machine->host != SW_HOST_C || machine->states[state].n_guards > 0
      || sw_machine_find_edge (machine, state, 126, SW_NONE, 0) != edge)
    return 0;
  for (SwKey key = -128; key < 0; key++)
    if (sw_machine_find_edge (machine, state, key, SW_NONE, 0) != edge)
      return key;
  return 0;
}

static gboolean
reads_signed_keys (const SwMachine *machine)
{
  g_autofree char *getkey = NULL;

  if (machine->interface.getkey == NULL)
    return FALSE;
  getkey = sw_span_dup_text (machine->interface.getkey->span);
  return machine->host == SW_HOST_RUBY
         || g_regex_match_simple ("\\b(signed|int8_t|gint8)\\b", getkey, G_REGEX_RAW, 0);
}

/* The format takes the literal. Returns whether some state misreads a key. */
static gboolean
report (SwChecker *checker, const SwExpr *literal, SwKey (*find_key) (const SwMachine *, guint32),
        const char *format)
{
  const SwMachine *machine = checker->machine;
  SwFinding *finding = NULL;

  for (guint32 s = 0; s < machine->n_states; s++)
    {
      SwKey key = s != machine->error ? find_key (machine, s) : 0;

      if (key == 0)
        continue;
      if (finding == NULL)
        finding = sw_report_add (
            checker->report, SW_FINDING_PORTABILITY, SW_SEVERITY_WARNING, literal->span,
            g_strdup_printf (format, sw_quote_span (checker->quoter, literal->span)),
            machine->host == SW_HOST_RUBY
                ? _ ("Add `alphtype int;`, and write the bytes as numbers.")
                : _ ("Add `alphtype unsigned char;`, and declare p to match."));
      g_array_append_val (finding->states, s);
      if (finding->witness == NULL || finding->witness->length > 1)
        sw_checker_show_key (checker, finding, s, key);
    }
  return finding != NULL;
}

void
sw_check_char_sign (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  gboolean is_ruby = machine->host == SW_HOST_RUBY;
  const SwExpr *literal;

  if ((machine->host != SW_HOST_C && !is_ruby) || machine->alphabet.min != -128
      || reads_signed_keys (machine) || checker->effects->has_signed_bytes
      || (literal = find_high_literal (sw_checker_get_syntax (checker))) == NULL)
    return;
  if (!report (checker, literal, find_misread_key,
               is_ruby ? _ ("%s stands for negative numbers in this signed alphabet, and Ruby's "
                            "bytes are never negative, so bytes above 127 never match it")
                       : _ ("%s matches bytes above 127 only where char is signed, so the program "
                            "reads such input one way on x86 and another on ARM Linux")))
    report (checker, literal, find_key_past_range,
            _ ("in code from `ragel -G2`, %s matches bytes above 127 only where char is signed, so "
               "the program reads such input one way on x86 and another on ARM Linux"));
}
