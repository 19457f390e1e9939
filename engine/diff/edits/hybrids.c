#include "engine/diff/edits/hybrids.h"

#include "engine/base/interner.h"
#include "engine/machine/describe.h"

/* A hybrid costs its machine's edges and its sources' lines, and this much besides. */
#define BASE_COST 1000
#define BUDGET 60000
#define BYTES_PER_LINE 40
#define MAX_GROWTH 8
#define SPARE_STATES 20000

struct SwHybrids
{
  const SwCompilation *const *compilations;
  GCancellable *cancellable;
  GHashTable *built[2]; /* of SwCompilation, by the cause; NULL where there is none */
  gint64 budget;
};

static void
free_hybrid (gpointer hybrid)
{
  if (hybrid)
    sw_compilation_unref (hybrid);
}

SwHybrids *
sw_hybrids_new (const SwCompilation *const compilations[2], GCancellable *cancellable)
{
  SwHybrids *hybrids = g_new (SwHybrids, 1);

  *hybrids = (SwHybrids){ compilations, cancellable, .budget = BUDGET };
  for (guint side = 0; side < 2; side++)
    hybrids->built[side] = g_hash_table_new_full (NULL, NULL, NULL, free_hybrid);
  return hybrids;
}

void
sw_hybrids_free (SwHybrids *hybrids)
{
  if (!hybrids)
    return;
  g_hash_table_unref (hybrids->built[0]);
  g_hash_table_unref (hybrids->built[1]);
  g_free (hybrids);
}

static guint
count_lines (SwSpan span)
{
  return sw_source_get_position (span.source, span.end).line - sw_span_get_position (span).line;
}

/* Answers know an anonymous action by its line, so what follows keeps its lines where it can. */
static SwSource *
replace (SwSpan own, SwSpan other)
{
  const SwSource *source = own.source;
  g_autoptr (GString) text = g_string_new_len (source->text, own.start);

  g_string_append_len (text, other.source->text + other.start, other.end - other.start);
  for (guint n = count_lines (other); n < count_lines (own); n++)
    g_string_insert_c (text, own.start, '\n');
  g_string_append_len (text, source->text + own.end, source->length - own.end);
  return sw_source_new_in (source->files, source->location, source->path, text->str, text->len);
}

static SwCompilation *
build (SwHybrids *hybrids, guint side, const SwTreeEdit *edit)
{
  const SwMachine *machine = hybrids->compilations[side]->machine;
  SwLimits limits = sw_limits_lower (NULL, SW_LIMIT_STATES,
                                     SPARE_STATES + MAX_GROWTH * (guint64) machine->n_states);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  g_autoptr (SwCompilation) hybrid = NULL;

  hybrids->budget -= BASE_COST + machine->n_edges;
  for (guint i = 0; i < machine->sources->len; i++)
    {
      SwSource *source = machine->sources->pdata[i];

      hybrids->budget -= source->length / BYTES_PER_LINE;
      g_ptr_array_add (sources, source == edit->texts[side].source
                                    ? replace (edit->texts[side], edit->texts[1 - side])
                                    : sw_source_ref (source));
    }
  if (hybrids->budget < 0)
    return NULL;
  hybrid = sw_compile_again (hybrids->compilations[side], sources, &limits, hybrids->cancellable);
  return hybrid->machine ? g_steal_pointer (&hybrid) : NULL;
}

static const SwCompilation *
get_hybrid (SwHybrids *hybrids, guint side, const SwTreeEdit *edit)
{
  if (!edit->texts[0].source || !edit->texts[1].source)
    return NULL;
  if (!g_hash_table_contains (hybrids->built[side], edit->shown.cause))
    g_hash_table_insert (hybrids->built[side], (gpointer) edit->shown.cause,
                         build (hybrids, side, edit));
  return g_hash_table_lookup (hybrids->built[side], edit->shown.cause);
}

/* Of what the test asks about. FALSE if the run lacks an answer. */
static gboolean
digest_run (const SwHybridTest *test, guint side, const SwRunSetup *setup, guint64 *digest)
{
  const SwMachine *machine = setup->effects->machine;
  g_autoptr (SwRun) run = sw_witness_start_run (test->witnesses[side], setup);
  g_autoptr (GString) name = g_string_new (NULL);
  const SwResult *result;

  *digest = 0;
  for (const SwStep *step; (step = sw_run_step (run));)
    {
      if (step->target == machine->error && step->p <= test->p)
        *digest = sw_hash_mix (*digest + 1, (guint64) step->p);
      for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
        if (event->kind == SW_EVENT_TOKEN && event->from <= test->p && test->is_of_actions)
          *digest = sw_hash_mix (*digest + 2, (guint64) event->to);
        else if (event->kind == SW_EVENT_ACTION && event->from <= test->p && test->is_of_actions)
          {
            sw_describe_action_identity (g_string_truncate (name, 0), machine, event->index);
            *digest = sw_hash_mix (*digest + g_str_hash (name->str), (guint64) event->from);
          }
    }
  result = sw_run_get_result (run);
  if (!test->is_of_actions)
    *digest = sw_hash_mix (*digest + result->verdict,
                           result->verdict == SW_VERDICT_REJECTED ? (guint64) result->p : 0);
  return result->verdict != SW_VERDICT_UNDECIDED || (test->is_of_actions && result->p > test->p);
}

/* SW_NONE unless the run starts at the compilation's start or at an entry point. */
static guint32
find_start (const SwCompilation *own, const SwCompilation *hybrid, guint32 state)
{
  const char *name = sw_machine_find_entry_name (own->machine, state);
  const SwEntry *entry = name ? sw_machine_find_entry (hybrid->machine, name) : NULL;

  return state == own->start ? hybrid->start : entry ? entry->state : SW_NONE;
}

static SwPartTaken
test_side (SwHybrids *hybrids, guint side, const SwTreeEdit *edit, const SwHybridTest *test)
{
  const SwCompilation *hybrid = get_hybrid (hybrids, side, edit);
  SwRunSetup setup = *test->setups[side];
  guint64 digests[2];

  if (!hybrid)
    return SW_MAY_HAVE_PART;
  setup.effects = sw_compilation_get_effects (hybrid);
  setup.start = find_start (hybrids->compilations[side], hybrid, setup.start);
  if (setup.start == SW_NONE || !digest_run (test, side, test->setups[side], &digests[0])
      || !digest_run (test, side, &setup, &digests[1]))
    return SW_MAY_HAVE_PART;
  return digests[0] != digests[1] ? SW_HAS_PART : SW_HAS_NO_PART;
}

/* An edit can show on one side only: where two are needed, or either would do. */
SwPartTaken
sw_hybrids_test (SwHybrids *hybrids, const SwTreeEdit *edit, const SwHybridTest *test)
{
  SwPartTaken second = test_side (hybrids, 1, edit, test);
  SwPartTaken first = second != SW_HAS_PART ? test_side (hybrids, 0, edit, test) : SW_HAS_PART;

  return first != SW_MAY_HAVE_PART ? first : second;
}
