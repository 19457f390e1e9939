/* Builds every small expression. Its machine must accept what a naive matcher does, on every short
 * string, and have as many states as a naive minimiser leaves. With `-m slow` they are larger. */
#include "tests/support/support.h"

#include <string.h>

#define KEYS "abc"
#define N_KEYS 3
#define LONGEST_STRING 4
#define UNBOUNDED 99

typedef struct
{
  const char *text;
  char kind;
  int min; /* of a repetition */
  int max;
} Operator;

typedef struct Expr
{
  const Operator *op;
  const struct Expr *x;
  const struct Expr *y;
  char *text;
} Expr;

/* A leaf's kind is the one key that it matches, or 0 for any. */
static const Operator leaves[] = {
  { "'a'", 'a', 1, 1 }, { "'b'", 'b', 1, 1 }, { "any", 0, 1, 1 }, { "''", 0, 0, 0 }
};
static const Operator unary[] = {
  { "*", 'r', 0, UNBOUNDED }, { "+", 'r', 1, UNBOUNDED }, { "?", 'r', 0, 1 },
  { "{2}", 'r', 2, 2 },       { "{,2}", 'r', 0, 2 },      { "{2,}", 'r', 2, UNBOUNDED },
  { "{1,2}", 'r', 1, 2 },     { " @A", 'r', 1, 1 },       { " %A", 'r', 1, 1 },
  { "!", '!', 0, 0 },         { "^", '^', 0, 0 },
};
static const Operator binary[] = {
  { "|", '|', 0, 0 }, { "&", '&', 0, 0 },  { "-", '-', 0, 0 },
  { ".", '.', 0, 0 }, { "--", '=', 0, 0 },
};

static gboolean matches (const Expr *expr, const char *s, int n);

static gboolean
repeats (const Expr *expr, const char *s, int n, int min, int max)
{
  if (n == 0 && min <= 0)
    return TRUE;
  for (int i = min > 0 ? 0 : 1; i <= n && max > 0; i++)
    if (matches (expr, s, i) && repeats (expr, s + i, n - i, min - 1, max - 1))
      return TRUE;
  return FALSE;
}

static gboolean
contains (const Expr *expr, const char *s, int n)
{
  for (int i = 0; i <= n; i++)
    for (int j = i; j <= n; j++)
      if (matches (expr, s + i, j - i))
        return TRUE;
  return FALSE;
}

static gboolean
matches (const Expr *expr, const char *s, int n)
{
  const Operator *op = expr->op;

  switch (op->kind)
    {
    case 'r':
      return repeats (expr->x, s, n, op->min, op->max);
    case '!':
      return !matches (expr->x, s, n);
    case '^':
      return n == 1 && !matches (expr->x, s, n);
    case '|':
      return matches (expr->x, s, n) || matches (expr->y, s, n);
    case '&':
      return matches (expr->x, s, n) && matches (expr->y, s, n);
    case '-':
      return matches (expr->x, s, n) && !matches (expr->y, s, n);
    case '=':
      return matches (expr->x, s, n) && !contains (expr->y, s, n);
    case '.':
      for (int i = 0; i <= n; i++)
        if (matches (expr->x, s, i) && matches (expr->y, s + i, n - i))
          return TRUE;
      return FALSE;
    default:
      return n == op->min && (op->kind == 0 || *s == op->kind);
    }
}

static const SwEdge *
find_edge (const SwMachine *machine, guint32 state, char key)
{
  guint32 edge =
      state != SW_NONE ? sw_machine_find_edge (machine, state, key, SW_NONE, 0) : SW_NONE;

  return edge != SW_NONE ? &machine->edges[edge] : NULL;
}

/* Tries the n keys in s, which lead to state, and all that may follow them. */
static void
compare_languages (const Expr *expr, const SwMachine *machine, guint32 state, char *s, int n)
{
  gboolean is_accepted = state != SW_NONE && sw_machine_is_final (machine, state);

  if (is_accepted != matches (expr, s, n))
    g_error ("%s %s “%.*s”", expr->text, is_accepted ? "accepts" : "rejects", n, s);
  for (int k = 0; k < N_KEYS && n < LONGEST_STRING; k++)
    {
      const SwEdge *edge = find_edge (machine, state, KEYS[k]);

      s[n] = KEYS[k];
      compare_languages (expr, machine, edge != NULL ? edge->target : SW_NONE, s, n + 1);
    }
}

static gboolean
look_alike (const SwMachine *machine, guint32 a, guint32 b, const gboolean *differ)
{
  if (sw_machine_is_final (machine, a) != sw_machine_is_final (machine, b)
      || machine->states[a].eof_actions != machine->states[b].eof_actions
      || (a == machine->error) != (b == machine->error))
    return FALSE;
  for (int k = 0; k < N_KEYS; k++)
    {
      const SwEdge *x = find_edge (machine, a, KEYS[k]);
      const SwEdge *y = find_edge (machine, b, KEYS[k]);

      if (x == NULL || y == NULL
              ? x != y
              : x->actions != y->actions || differ[x->target * machine->n_states + y->target])
        return FALSE;
    }
  return TRUE;
}

/* Marks pairs of states that differ until no more do, and counts the classes left. */
static guint
count_minimal_states (const SwMachine *machine)
{
  guint32 n = machine->n_states;
  g_autofree gboolean *differ = g_new0 (gboolean, n * n);
  guint count = 0;

  for (gboolean has_changed = TRUE; has_changed;)
    {
      has_changed = FALSE;
      for (guint32 pair = 0; pair < n * n; pair++)
        if (!differ[pair] && !look_alike (machine, pair / n, pair % n, differ))
          differ[pair] = has_changed = TRUE;
    }
  for (guint32 a = 0; a < n; a++)
    {
      guint32 first_alike = 0;

      while (differ[a * n + first_alike])
        first_alike++;
      count += first_alike == a;
    }
  return count;
}

static SwMachine *
rebuild (const SwCompilation *compilation, SwMinimize minimize)
{
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();

  return sw_build (compilation->file, compilation->spec, &(SwBuildOptions){ .minimize = minimize },
                   diagnostics);
}

/* Returns FALSE if a warning says that Ragel builds another language than the one written. */
static gboolean
check_expr (const Expr *expr)
{
  g_autofree char *text = g_strdup_printf ("action A {} main := %s;", expr->text);
  g_autoptr (SwCompilation) compilation = sw_test_compile (text, NULL);
  g_autoptr (SwMachine) raw = rebuild (compilation, SW_MINIMIZE_NONE);
  g_autoptr (SwMachine) minimal = rebuild (compilation, SW_MINIMIZE_END);
  const SwMachine *machine = compilation->machine;
  char s[LONGEST_STRING] = { 0 };

  if (minimal->n_states != count_minimal_states (raw)
      || machine->n_states != count_minimal_states (machine))
    g_error ("%s is not minimised as the naive minimiser does it", expr->text);
  for (guint i = 0; i < compilation->diagnostics->len; i++)
    if (((SwDiagnostic *) compilation->diagnostics->pdata[i])->cause == SW_CAUSE_QUIRK)
      return FALSE;
  compare_languages (expr, machine, machine->start, s, 0);
  return TRUE;
}

static void
add_expr (GPtrArray *exprs, const Operator *op, const Expr *x, const Expr *y)
{
  Expr expr = { op, x, y, NULL };

  if (x == NULL)
    expr.text = g_strdup (op->text);
  else if (y != NULL)
    expr.text = g_strdup_printf ("(%s %s %s)", x->text, op->text, y->text);
  else if (op->kind == 'r')
    expr.text = g_strdup_printf ("(%s%s)", x->text, op->text);
  else
    expr.text = g_strdup_printf ("(%s%s)", op->text, x->text);
  g_ptr_array_add (exprs, g_memdup2 (&expr, sizeof expr));
}

static void
free_expr (gpointer expr)
{
  g_free (((Expr *) expr)->text);
  g_free (expr);
}

/* Item i of smaller holds every expression with i operators. The result has one more than any. */
static GPtrArray *
list_exprs (const GPtrArray *smaller)
{
  GPtrArray *exprs = g_ptr_array_new_with_free_func (free_expr);

  for (gsize k = 0; k < G_N_ELEMENTS (leaves) && smaller->len == 0; k++)
    add_expr (exprs, &leaves[k], NULL, NULL);
  for (guint left = 0; left < smaller->len; left++)
    {
      const GPtrArray *xs = smaller->pdata[left];
      const GPtrArray *ys = smaller->pdata[smaller->len - 1 - left];

      for (guint i = 0; i < xs->len; i++)
        {
          for (gsize k = 0; k < G_N_ELEMENTS (unary) && left == smaller->len - 1; k++)
            add_expr (exprs, &unary[k], xs->pdata[i], NULL);
          for (guint j = 0; j < ys->len * G_N_ELEMENTS (binary); j++)
            add_expr (exprs, &binary[j / ys->len], xs->pdata[i], ys->pdata[j % ys->len]);
        }
    }
  return exprs;
}

static void
test_every_small_expression (void)
{
  g_autoptr (GPtrArray) by_size =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  while (by_size->len <= (g_test_slow () ? 3U : 2U))
    {
      GPtrArray *exprs = list_exprs (by_size);
      guint n_matched = 0;

      for (guint i = 0; i < exprs->len; i++)
        n_matched += (guint) check_expr (exprs->pdata[i]);
      g_test_message ("%u operators: %u expressions, %u without a quirk", by_size->len, exprs->len,
                      n_matched);
      g_assert_cmpuint (n_matched, >, exprs->len * 9 / 10);
      g_ptr_array_add (by_size, exprs);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/exhaustive/small-expressions", test_every_small_expression);
  return g_test_run ();
}
