#include "ui/model/run/selection.h"

#include "engine/host/eval/runtime.h"
#include "engine/search/explore.h"
#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"

struct _SwSelection
{
  GObject parent_instance;

  SwProject *project;
  char *id;
  SwSubject subject;
  gboolean is_found; /* the machine has a part of that id */
  SwSpan place;
  guint32 pointed_use;

  SwReach *reach; /* of the project's machine; made when first needed */
  SwJob *exploring;
  SwWitness *witness;
};

G_DEFINE_FINAL_TYPE (SwSelection, sw_selection, G_TYPE_OBJECT)

static SwWitness *
dup_rule_witness (SwSelection *self)
{
  const SwMachine *machine = sw_project_get_machine (self->project);
  SwWitness *shortest = NULL;

  for (guint32 edge = 0; edge < machine->n_edges; edge++)
    {
      if (!sw_subject_has_edge (self->subject, machine, edge))
        continue;
      g_autoptr (SwWitness) witness = sw_reach_dup_witness (self->reach, SW_GOAL_EDGE, edge);
      if (witness != NULL && (shortest == NULL || witness->length < shortest->length))
        {
          g_clear_pointer (&shortest, sw_witness_free);
          shortest = g_steal_pointer (&witness);
        }
    }
  return shortest;
}

static SwWitness *
dup_witness (SwSelection *self)
{
  switch (self->subject.kind)
    {
    case SW_BREAK_STATE:
      return sw_reach_dup_witness (self->reach, SW_GOAL_STATE, self->subject.index);
    case SW_BREAK_EDGE:
      return sw_reach_dup_witness (self->reach, SW_GOAL_EDGE, self->subject.index);
    case SW_BREAK_ACTION:
      return sw_reach_dup_witness (self->reach, SW_GOAL_ACTION, self->subject.index);
    case SW_BREAK_RULE:
      return dup_rule_witness (self);
    default:
      return NULL;
    }
}

typedef struct
{
  SwCompilation *compilation;
  gboolean follows_caller; /* as the runs do, if the user has chosen no entry */
  SwReach *reach;
} Search;

static void
search_free (gpointer data)
{
  Search *search = data;

  g_clear_pointer (&search->reach, sw_reach_free);
  sw_compilation_unref (search->compilation);
  g_free (search);
}

static void
search_work (gpointer data, GCancellable *cancellable)
{
  Search *search = data;
  SwExploreOptions options = { .cancellable = cancellable };
  SwEffects *effects = sw_compilation_get_effects (search->compilation);
  guint32 start = search->compilation->start;

  if (search->follows_caller && effects->runtime != NULL
      && effects->runtime->entry.state != SW_NONE)
    start = effects->runtime->entry.state;
  search->reach = sw_explore (effects, start, &options);
}

static void
search_done (gpointer owner, gpointer data)
{
  SwSelection *self = owner;

  self->reach = g_steal_pointer (&((Search *) data)->reach);
  search_free (data);
  if (self->is_found)
    self->witness = dup_witness (self);
  g_signal_emit_by_name (self, "witness-found");
}

static void
explore (SwSelection *self)
{
  static const SwJobType type = { search_work, search_done, search_free };
  Search *search = g_new0 (Search, 1);

  search->compilation = sw_compilation_ref (sw_project_get_compilation (self->project));
  search->follows_caller = sw_project_get_options (self->project)->entry == NULL;
  sw_job_start (&self->exploring, &type, search, self, 0);
}

static void
changed (SwSelection *self)
{
  g_clear_pointer (&self->witness, sw_witness_free);
  if (self->is_found && self->reach != NULL)
    self->witness = dup_witness (self);
  else if (self->is_found && self->exploring == NULL)
    explore (self);
  g_signal_emit_by_name (self, "changed");
}

void
sw_selection_set (SwSelection *self, const SwSubject *subject)
{
  g_clear_pointer (&self->id, g_free);
  self->is_found = subject != NULL;
  if (subject != NULL)
    {
      self->subject = *subject;
      self->id = sw_subject_dup_id (*subject, sw_project_get_machine (self->project));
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
  self->is_found =
      sw_subject_from_id (self->id, sw_project_get_machine (self->project), &self->subject);
  changed (self);
}

static void
forget_reach (SwSelection *self)
{
  sw_job_cancel (&self->exploring);
  g_clear_pointer (&self->reach, sw_reach_free);
}

const SwSubject *
sw_selection_get (SwSelection *self)
{
  return self->is_found ? &self->subject : NULL;
}

gboolean
sw_selection_is_searching (SwSelection *self)
{
  return self->exploring != NULL;
}

const SwWitness *
sw_selection_get_witness (SwSelection *self)
{
  return self->witness;
}

gboolean
sw_selection_is_unreachable (SwSelection *self)
{
  return self->witness == NULL && self->reach != NULL && sw_reach_is_complete (self->reach);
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
  return self->place;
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

static void
stop_pointing (SwSelection *self)
{
  sw_selection_point_at_use (self, SW_NONE);
}

SwSelection *
sw_selection_new (SwProject *project)
{
  SwSelection *self = g_object_new (SW_TYPE_SELECTION, NULL);
  self->project = g_object_ref (project);
  sw_listen (project, "machine-changed", stop_pointing, self);
  sw_listen (project, "machine-changed", forget_reach, self);

  sw_listen (project, "machine-changed", find_again, self);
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
