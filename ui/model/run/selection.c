#include "ui/model/run/selection.h"

#include "engine/host/eval/runtime.h"
#include "engine/search/explore.h"
#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"

/* What the runs of one machine reach; searched for when first needed. */
typedef struct
{
  SwReach *found;
  SwJob *exploring;
} Reach;

struct _SwSelection
{
  GObject parent_instance;

  SwProject *project;
  char *id;
  SwSubject subject;
  gboolean is_found; /* the machine has a part of that id */
  const SwCompilation *found_in;
  SwSpan place;

  guint32 pointed_use;

  Reach real;
  /* Uses of one definition may share their states, so an input for just one of them is looked for
   * in the machine that keeps them apart. */
  Reach apart;
  SwWitness *witness;
  gboolean reads_keys; /* if not, as with '', a search of edges says nothing of it */
};

G_DEFINE_FINAL_TYPE (SwSelection, sw_selection, G_TYPE_OBJECT)

static Reach *
get_reach (SwSelection *self)
{
  return self->is_found && self->subject.kind == SW_BREAK_USE ? &self->apart : &self->real;
}

static SwWitness *
dup_nearest_witness (const SwReach *reach, const SwIndices *edges)
{
  guint32 least = SW_NONE;
  guint32 nearest = SW_NONE;

  for (guint32 i = 0; i < edges->length; i++)
    if (sw_reach_get_distance (reach, SW_GOAL_EDGE, edges->items[i]) < least)
      {
        nearest = edges->items[i];
        least = sw_reach_get_distance (reach, SW_GOAL_EDGE, nearest);
      }
  return nearest != SW_NONE ? sw_reach_dup_witness (reach, SW_GOAL_EDGE, nearest) : NULL;
}

static gboolean
is_active_at_start (SwSelection *self)
{
  const SwMachine *machine = sw_project_get_machine (self->project);

  return sw_subject_is_of_statechart (self->subject)
         && (sw_breakpoint_holds_in (self->subject, &machine->flattening->start)
             || (self->subject.kind == SW_BREAK_VERTEX && self->subject.index == 0));
}

static void
find_witness (SwSelection *self)
{
  const SwReach *reach = get_reach (self)->found;
  guint32 index = (guint32) self->subject.index;
  g_auto (SwIndices) edges = { 0 };

  self->reads_keys = TRUE;
  if (self->subject.kind == SW_BREAK_STATE)
    self->witness = sw_reach_dup_witness (reach, SW_GOAL_STATE, index);
  else if (is_active_at_start (self))
    self->witness =
        sw_reach_dup_witness (reach, SW_GOAL_STATE, sw_project_get_machine (self->project)->start);
  else if (self->subject.kind == SW_BREAK_EDGE)
    self->witness = sw_reach_dup_witness (reach, SW_GOAL_EDGE, index);
  else if (self->subject.kind == SW_BREAK_ACTION)
    self->witness = sw_reach_dup_witness (reach, SW_GOAL_ACTION, index);
  else
    {
      edges = sw_subject_list_edges (self->subject,
                                     self->subject.kind == SW_BREAK_USE
                                         ? sw_project_get_origins (self->project, SW_ORIGINS_APART)
                                         : sw_project_get_machine (self->project),
                                     sw_project_get_compilation (self->project));
      self->witness = dup_nearest_witness (reach, &edges);
      self->reads_keys = edges.length > 0;
    }
}

typedef struct
{
  SwCompilation *compilation;
  SwMachine *apart;        /* to search in place of the compilation's own, or NULL */
  gboolean follows_caller; /* as the runs do, if the user has chosen no entry */
  SwReach *reach;
} Search;

static void
search_free (gpointer data)
{
  Search *search = data;

  g_clear_pointer (&search->reach, sw_reach_free);
  g_clear_pointer (&search->apart, sw_machine_unref);
  sw_compilation_unref (search->compilation);
  g_free (search);
}

/* Only the start and the entry points can be told in the other machine. */
static guint32
find_start_apart (const SwMachine *machine, const SwMachine *apart, guint32 start)
{
  const char *name = sw_machine_find_entry_name (machine, start);
  const SwEntry *entry = name != NULL ? sw_machine_find_entry (apart, name) : NULL;

  if (start == machine->start)
    return apart->start;
  return entry != NULL ? entry->state : SW_NONE;
}

static void
search_work (gpointer data, GCancellable *cancellable)
{
  Search *search = data;
  SwExploreOptions options = { .cancellable = cancellable };
  SwEffects *effects = sw_compilation_get_effects (search->compilation);
  g_autoptr (SwEffects) effects_apart = NULL;
  guint32 start = search->compilation->start;

  if (search->follows_caller && effects->runtime != NULL
      && effects->runtime->entry.state != SW_NONE)
    start = effects->runtime->entry.state;
  if (search->apart != NULL)
    {
      start = find_start_apart (effects->machine, search->apart, start);
      effects = effects_apart = sw_effects_new (search->apart);
    }
  if (start != SW_NONE)
    search->reach = sw_explore (effects, start, &options);
}

static void
search_done (gpointer owner, gpointer data)
{
  SwSelection *self = owner;
  Search *search = data;
  Reach *reach = search->apart != NULL ? &self->apart : &self->real;

  reach->found = g_steal_pointer (&search->reach);
  search_free (search);
  if (self->is_found && reach == get_reach (self) && reach->found != NULL)
    find_witness (self);
  g_signal_emit_by_name (self, "witness-found");
}

static void
explore (SwSelection *self, Reach *reach)
{
  static const SwJobType type = { search_work, search_done, search_free };
  SwMachine *apart = sw_project_get_origins (self->project, SW_ORIGINS_APART);

  if (reach == &self->apart && apart == NULL)
    return;

  Search *search = g_new0 (Search, 1);
  search->compilation = sw_compilation_ref (sw_project_get_compilation (self->project));
  search->apart = reach == &self->apart ? sw_machine_ref (apart) : NULL;
  search->follows_caller = sw_project_get_options (self->project)->entry == NULL;
  sw_job_start (&reach->exploring, &type, search, self, 0);
}

static void
changed (SwSelection *self)
{
  Reach *reach = get_reach (self);

  self->found_in = sw_project_get_compilation (self->project);
  g_clear_pointer (&self->witness, sw_witness_free);
  if (self->is_found && reach->found != NULL)
    find_witness (self);
  else if (self->is_found && reach->exploring == NULL)
    explore (self, reach);
  g_signal_emit_by_name (self, "changed");
}

void
sw_selection_set (SwSelection *self, const SwSubject *subject)
{
  g_clear_pointer (&self->id, g_free);
  self->pointed_use = SW_NONE;
  self->is_found = subject != NULL;
  if (subject != NULL)
    {
      self->subject = *subject;
      self->id = sw_subject_dup_id (*subject, sw_project_get_machine (self->project),
                                    sw_project_get_compilation (self->project));
    }
  changed (self);
  if (subject != NULL)
    g_signal_emit_by_name (self, "picked");
}

static void
find_again (SwSelection *self)
{
  if (self->id == NULL)
    return;
  self->is_found = sw_subject_from_id (self->id, sw_project_get_machine (self->project),
                                       sw_project_get_compilation (self->project), &self->subject);
  changed (self);
}

static void
forget_reach (SwSelection *self)
{
  sw_job_cancel (&self->real.exploring);
  sw_job_cancel (&self->apart.exploring);
  g_clear_pointer (&self->real.found, sw_reach_free);
  g_clear_pointer (&self->apart.found, sw_reach_free);
}

/* Other handlers of "machine-changed" may ask before the part has been found again. */
const SwSubject *
sw_selection_get (SwSelection *self)
{
  return self->is_found && self->found_in == sw_project_get_compilation (self->project)
             ? &self->subject
             : NULL;
}

gboolean
sw_selection_is_searching (SwSelection *self)
{
  Reach *reach = get_reach (self);

  return reach->exploring != NULL
         || (reach == &self->apart && reach->found == NULL
             && sw_project_is_working (self->project));
}

const SwWitness *
sw_selection_get_witness (SwSelection *self)
{
  return self->witness;
}

gboolean
sw_selection_is_unreachable (SwSelection *self)
{
  const SwReach *reach = get_reach (self)->found;

  return self->witness == NULL && reach != NULL && self->reads_keys && sw_reach_is_complete (reach);
}

void
sw_selection_set_place (SwSelection *self, SwSpan place)
{
  if (sw_span_equal (place, self->place))
    return;

  if (place.source != NULL)
    sw_source_ref (place.source);
  g_clear_pointer (&self->place.source, sw_source_unref);
  self->place = place;
  g_signal_emit_by_name (self, "place-changed");
}

SwSpan
sw_selection_get_place (SwSelection *self)
{
  SwSpan compiled = sw_project_find_compiled_span (self->project, self->place);

  return compiled.source != NULL ? compiled : self->place;
}

void
sw_selection_point_at_use (SwSelection *self, guint32 use)
{
  if (use == self->pointed_use)
    return;
  self->pointed_use = use;
  g_signal_emit_by_name (self, "pointed-changed");
}

guint32
sw_selection_get_pointed_use (SwSelection *self)
{
  return self->pointed_use;
}

/* The numbers of the machine before must be gone when any handler is called. */
static void
on_machine_changed (SwSelection *self)
{
  gboolean was_pointing = self->pointed_use != SW_NONE;

  self->pointed_use = SW_NONE;
  forget_reach (self);
  find_again (self);
  if (was_pointing)
    g_signal_emit_by_name (self, "pointed-changed");
}

SwSelection *
sw_selection_new (SwProject *project)
{
  SwSelection *self = g_object_new (SW_TYPE_SELECTION, NULL);
  self->project = g_object_ref (project);
  sw_listen (project, "machine-changed", on_machine_changed, self);
  sw_listen (project, "origins-changed", find_again, self);
  return self;
}

static void
sw_selection_dispose (GObject *object)
{
  forget_reach (SW_SELECTION (object));
  G_OBJECT_CLASS (sw_selection_parent_class)->dispose (object);
}

static void
sw_selection_finalize (GObject *object)
{
  SwSelection *self = SW_SELECTION (object);

  g_clear_pointer (&self->witness, sw_witness_free);
  g_clear_pointer (&self->place.source, sw_source_unref);
  g_free (self->id);
  g_object_unref (self->project);
  G_OBJECT_CLASS (sw_selection_parent_class)->finalize (object);
}

static void
sw_selection_class_init (SwSelectionClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_selection_dispose;
  G_OBJECT_CLASS (class)->finalize = sw_selection_finalize;
  sw_signal_new (class, "changed");
  sw_signal_new (class, "picked");
  sw_signal_new (class, "witness-found");
  sw_signal_new (class, "place-changed");
  sw_signal_new (class, "pointed-changed");
}

static void
sw_selection_init (SwSelection *self)
{
  self->pointed_use = SW_NONE;
}
