#include "ui/model/checks/comparison.h"

#include "engine/base/escape.h"
#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"
#include "ui/model/checks/change-boxes.h"
#include "ui/model/checks/change-item.h"
#include "ui/model/highlights.h"

#include <glib/gi18n-lib.h>

#define COMPARE_DELAY_MS 50

struct _SwComparison
{
  GObject parent_instance;

  SwWorkspace *sides[2];
  char *names[2];
  char *revisions[2];

  SwDiff *diff;
  char *problem;
  SwJob *comparing;
  GListStore *items;
  guint choice;
  SwChangeItem *chosen_item; /* the one that the user last chose, from any diff */

  gint64 offset;
  guint64 parting[2]; /* the positions where the runs part, while they stand there; else 0 */
  gboolean is_moving;
  gboolean has_typed_input;
};

G_DEFINE_FINAL_TYPE (SwComparison, sw_comparison, G_TYPE_OBJECT)

/* Stepping */

static gint64
get_length (SwComparison *self)
{
  gint64 length = 0;

  for (guint side = 0; side < 2; side++)
    {
      SwRunner *runner = self->sides[side]->runner;
      if (sw_runner_get_timeline (runner) != NULL)
        length = MAX (length, sw_input_get_length (sw_runner_get_opened (runner)->input));
    }
  return length;
}

static void
go (SwComparison *self, gint64 offset, gint64 length)
{
  self->offset = CLAMP (offset, 0, length);
  self->is_moving = TRUE;
  for (guint side = 0; side < 2; side++)
    if (self->parting[side] > 0)
      sw_debugger_seek (self->sides[side]->debugger, self->parting[side]);
    else if (self->offset == length)
      sw_debugger_seek (self->sides[side]->debugger, SW_END_POSITION);
    else
      sw_debugger_seek_offset (self->sides[side]->debugger, self->offset);
  self->is_moving = FALSE;
}

/* A click on one tape moves the other too. */
static void
on_stepped (SwComparison *self, SwDebugger *debugger)
{
  gint64 p = sw_cursor_get_config (sw_debugger_get_cursor (debugger))->p;
  gboolean has_ended_before = sw_debugger_is_at_end (debugger) && p <= self->offset;

  for (guint side = 0; side < 2; side++)
    if (sw_runner_is_opening (self->sides[side]->runner)
        || (debugger == self->sides[side]->debugger && self->parting[side] > 0
            && sw_debugger_get_position (debugger) == self->parting[side]))
      return;
  if (!self->is_moving && !has_ended_before && p != self->offset)
    sw_comparison_seek (self, p);
}

void
sw_comparison_seek (SwComparison *self, gint64 offset)
{
  self->parting[0] = self->parting[1] = 0;
  go (self, offset, get_length (self));
}

gint64
sw_comparison_get_offset (SwComparison *self)
{
  return MIN (self->offset, get_length (self));
}

void
sw_comparison_set_input (SwComparison *self, const char *text)
{
  SwInputSource source = *sw_runner_get_source (self->sides[0]->runner);

  source.text = (char *) text;
  for (guint side = 2; side-- > 0;)
    sw_runner_set_source (self->sides[side]->runner, &source);
  self->has_typed_input = TRUE;
  self->parting[0] = self->parting[1] = 0;
  go (self, G_MAXINT64, G_MAXINT64);
}

void
sw_comparison_load_witness (SwComparison *self)
{
  const SwChange *change = sw_comparison_get_change (self);

  if (change == NULL || change->runs[0].witness == NULL)
    return;
  for (guint side = 0; side < 2; side++)
    {
      SwRunner *runner = self->sides[side]->runner;

      sw_workspace_load_witness (self->sides[side], change->runs[side].witness, 0);
      SwInputSource source = *sw_runner_get_source (runner);
      source.resume = change->resumes;
      sw_runner_set_source (runner, &source);
      self->parting[side] = change->runs[side].position;
    }
  self->has_typed_input = FALSE;
  go (self, (gint64) change->parts_at + 1, change->runs[0].witness->length);
}

/* Comparing */

static void
mark_side (SwComparison *self, guint side)
{
  SwOverlay *overlay = self->sides[side]->overlay;
  const GArray *edges = self->diff != NULL ? self->diff->edges[side] : NULL;
  SwProject *project = self->sides[side]->project;

  if (overlay == NULL)
    return;
  sw_overlay_clear_marks (overlay, SW_MARK_DIFFERS);
  for (guint i = 0; edges != NULL && i < edges->len; i++)
    overlay->edge_marks[g_array_index (edges, guint32, i)] |= SW_MARK_DIFFERS;
  if (edges != NULL)
    {
      g_auto (SwIndices) boxes =
          sw_diff_list_boxes (self->diff, side, sw_project_get_machine (project));

      sw_overlay_mark_uses (overlay, SW_MARK_DIFFERS, &boxes);
    }
  sw_workspace_overlay_changed (self->sides[side]);
}

static void
mark_both (SwComparison *self)
{
  mark_side (self, 0);
  mark_side (self, 1);
}

static void
on_view_changed (SwComparison *self, SwScenes *scenes)
{
  if (sw_scenes_get_pick (scenes) == SW_N_CHART_KINDS)
    return;
  for (guint side = 0; side < 2; side++)
    sw_scenes_pick_view (self->sides[side]->scenes, sw_scenes_get_pick (scenes));
}

const SwChange *
sw_comparison_get_change (SwComparison *self)
{
  return self->diff != NULL && self->choice < self->diff->changes->len
             ? self->diff->changes->pdata[self->choice]
             : NULL;
}

static void
show_choice (SwComparison *self)
{
  const SwChange *change = sw_comparison_get_change (self);

  for (guint side = 0; side < 2 && self->diff != NULL; side++)
    {
      guint32 box = change != NULL ? sw_change_find_box (change, self->diff, side) : SW_NONE;

      sw_runner_set_entry (self->sides[side]->runner,
                           change != NULL ? change->runs[side].entry : NULL);
      sw_rule_scenes_reveal (sw_scenes_get_rules (self->sides[side]->scenes), &box, box != SW_NONE);
    }
  if (!self->has_typed_input)
    sw_comparison_load_witness (self);
  g_signal_emit_by_name (self, "changed");
}

void
sw_comparison_choose (SwComparison *self, guint index)
{
  g_clear_object (&self->chosen_item);
  self->chosen_item = g_list_model_get_item (G_LIST_MODEL (self->items), index);
  self->choice = index;
  self->has_typed_input = FALSE;
  show_choice (self);
}

static void
list_changes (SwComparison *self)
{
  const SwChangeItem *chosen = self->chosen_item;
  gboolean is_found = FALSE;

  self->choice = 0;
  g_list_store_remove_all (self->items);
  for (guint i = 0; self->diff != NULL && i < self->diff->changes->len; i++)
    {
      g_autoptr (SwChangeItem) item =
          sw_change_item_new (self->diff, self->diff->changes->pdata[i]);

      if (chosen != NULL && item->kind == chosen->kind
          && g_strcmp0 (item->culprit, chosen->culprit) == 0
          && (!is_found || g_str_equal (item->heading, chosen->heading)))
        {
          self->choice = i;
          is_found = TRUE;
        }
      g_list_store_append (self->items, item);
    }
}

/* Takes the diff, and copies the problem. */
static void
set_result (SwComparison *self, SwDiff *diff, const char *problem)
{
  g_clear_pointer (&self->diff, sw_diff_free);
  g_free (self->problem);
  self->diff = diff;
  self->problem = problem != NULL ? sw_printable (problem, -1) : NULL;
  mark_both (self);
  list_changes (self);
  show_choice (self);
}

typedef struct
{
  SwDiffSide sides[2];
  GStrv shared_folders;
  SwDiff *diff;
  GError *error;
} DiffJob;

static void
diff_job_work (gpointer data, GCancellable *cancellable)
{
  DiffJob *job = data;
  SwDiffOptions options = { .shared_folders = (const char *const *) job->shared_folders,
                            .cancellable = cancellable };

  job->diff = sw_diff (&job->sides[0], &job->sides[1], &options, &job->error);
}

static void
diff_job_free (gpointer data)
{
  DiffJob *job = data;

  sw_compilation_unref (job->sides[0].compilation);
  sw_compilation_unref (job->sides[1].compilation);
  g_strfreev (job->shared_folders);
  g_clear_pointer (&job->diff, sw_diff_free);
  g_clear_error (&job->error);
  g_free (job);
}

static void
diff_job_done (gpointer self, gpointer data)
{
  DiffJob *job = data;

  set_result (self, g_steal_pointer (&job->diff), job->error != NULL ? job->error->message : NULL);
  diff_job_free (job);
}

static void
compare (SwComparison *self)
{
  static const SwJobType type = { diff_job_work, diff_job_done, diff_job_free };
  SwCompilation *latest[2] = { sw_project_get_latest (self->sides[0]->project),
                               sw_project_get_latest (self->sides[1]->project) };

  sw_job_cancel (&self->comparing);
  for (guint side = 0; side < 2; side++)
    if (latest[side] != NULL && latest[side]->machine == NULL)
      {
        g_autofree char *problem =
            g_strdup_printf (_ ("“%s” does not compile: %s"), self->names[side],
                             sw_diagnostics_find_error (latest[side]->diagnostics)->message);
        set_result (self, NULL, problem);
        return;
      }
  if (latest[0] == NULL || latest[1] == NULL)
    return;
  for (guint side = 0; side < 2; side++)
    if (sw_diff_wants_rejection (latest[side]))
      {
        sw_project_set_unmatched (self->sides[side]->project, SW_UNMATCHED_REJECT);
        return;
      }

  DiffJob *job = g_new0 (DiffJob, 1);
  for (guint side = 0; side < 2; side++)
    job->sides[side] =
        (SwDiffSide){ sw_compilation_ref (latest[side]),
                      sw_project_get_options (self->sides[side]->project)->entry != NULL };
  /* In a revision, one folder has that side's own files. */
  if (latest[0]->source->files == NULL)
    job->shared_folders =
        g_strdupv ((GStrv) sw_project_get_options (self->sides[0]->project)->include_folders);
  sw_job_start (&self->comparing, &type, job, self, COMPARE_DELAY_MS);
  set_result (self, NULL, NULL);
}

gboolean
sw_comparison_is_busy (SwComparison *self)
{
  return self->diff == NULL && self->problem == NULL;
}

void
sw_comparison_stop (SwComparison *self)
{
  sw_project_cancel (self->sides[0]->project);
  sw_project_cancel (self->sides[1]->project);
  sw_job_cancel (&self->comparing);
  set_result (self, NULL, _ ("The comparison was stopped."));
}

const SwDiff *
sw_comparison_get_diff (SwComparison *self)
{
  return self->diff;
}

GListModel *
sw_comparison_get_items (SwComparison *self)
{
  return G_LIST_MODEL (self->items);
}

guint
sw_comparison_get_choice (SwComparison *self)
{
  return self->choice;
}

const char *
sw_comparison_get_problem (SwComparison *self)
{
  return self->problem;
}

SwWorkspace *
sw_comparison_get_side (SwComparison *self, guint side)
{
  return self->sides[side];
}

const char *
sw_comparison_get_name (SwComparison *self, guint side)
{
  return self->names[side];
}

const char *
sw_comparison_get_heading (SwComparison *self, guint side)
{
  if (self->revisions[0] == NULL)
    return self->names[side];
  return self->revisions[side] != NULL ? self->revisions[side] : _ ("Working File");
}

static void
copy_settings (SwProject *to, const SwCompileOptions *from, gboolean is_same_file)
{
  for (guint i = 0; from->include_folders[i] != NULL; i++)
    sw_project_add_include_folder (to, from->include_folders[i]);
  if (!is_same_file)
    return;
  sw_project_set_host (to, from->host);
  sw_project_set_spec (to, from->spec);
  sw_project_set_entry (to, from->entry);
  sw_project_set_notation (to, &from->notation);
}

static char *
dup_other_name (SwDocument *document, SwDocument *other, gboolean is_same_file)
{
  if (is_same_file)
    return g_strdup_printf (_ ("%s as saved"), sw_document_get_name (other));
  if (g_str_equal (sw_document_get_name (document), sw_document_get_name (other)))
    return sw_printable (sw_document_get_source (other)->path, -1);
  return g_strdup (sw_document_get_name (other));
}

static void
open_sides (SwComparison *self, SwWorkspace *original, SwDocument *const documents[2],
            gboolean is_same_file)
{
  SwProject *project = original->project;

  for (guint side = 0; side < 2; side++)
    {
      self->sides[side] = sw_workspace_new (sw_project_get_limits (project));
      sw_highlights_follow (self->sides[side]);
      copy_settings (self->sides[side]->project, sw_project_get_options (project),
                     side == 0 || is_same_file);
      sw_listen (self->sides[side]->project, "compiled", compare, self);
      sw_listen (self->sides[side]->project, "origins-changed", mark_both, self);
      sw_scenes_show_view (self->sides[side]->scenes, sw_scenes_get_view (original->scenes));
      sw_listen (self->sides[side]->scenes, "view-changed", on_view_changed, self);
      sw_listen (self->sides[side]->debugger, "stepped", on_stepped, self);
    }
  /* Until there is a witness, and if there is none. */
  const SwInputSource *input = sw_runner_get_source (original->runner);
  for (guint side = 0; side < 2 && (input->kind == SW_INPUT_TEXT || input->kind == SW_INPUT_KEYS);
       side++)
    sw_runner_set_source (self->sides[side]->runner, input);
  for (guint side = 0; side < 2; side++)
    {
      sw_workspace_open (self->sides[side], documents[side]);
      if (documents[side] == sw_project_get_document (project))
        sw_project_share_documents (self->sides[side]->project, project);
    }
}

SwComparison *
sw_comparison_new (SwWorkspace *original, SwDocument *other)
{
  SwComparison *self = g_object_new (SW_TYPE_COMPARISON, NULL);
  SwDocument *document = sw_project_get_document (original->project);
  gboolean is_same_file = sw_document_is_file_of (document, sw_document_get_source (other));
  guint own = is_same_file ? 1 : 0;
  SwDocument *documents[2];

  documents[own] = document;
  documents[1 - own] = other;
  self->names[own] = g_strdup (sw_document_get_name (document));
  self->names[1 - own] = dup_other_name (document, other, is_same_file);
  open_sides (self, original, documents, is_same_file);
  return self;
}

static char *
dup_version_name (const SwSource *source, const char *revision)
{
  g_autofree char *file = sw_dup_file_name (source->location);

  if (revision == NULL)
    return g_steal_pointer (&file);
  /* Translators: a file and a revision in git, such as HEAD. */
  return g_strdup_printf (_ ("%s at %s"), file, revision);
}

SwComparison *
sw_comparison_new_for_versions (SwWorkspace *original, const SwVersions *versions)
{
  SwComparison *self = g_object_new (SW_TYPE_COMPARISON, NULL);
  SwDocument *own = sw_project_get_document (original->project);
  SwDocument *documents[2];

  for (guint side = 0; side < 2; side++)
    {
      SwSource *source = versions->sources[side];

      if (versions->revisions[side] != NULL)
        self->revisions[side] = sw_printable (versions->revisions[side], -1);
      self->names[side] = dup_version_name (source, self->revisions[side]);
      documents[side] = sw_document_is_file_of (own, source)
                            ? g_object_ref (own)
                            : sw_document_new (source, sw_project_get_limits (original->project));
    }
  open_sides (self, original, documents, TRUE);
  g_object_unref (documents[0]);
  g_object_unref (documents[1]);
  return self;
}

static void
sw_comparison_finalize (GObject *object)
{
  SwComparison *self = SW_COMPARISON (object);

  sw_job_cancel (&self->comparing);
  for (guint side = 0; side < 2; side++)
    {
      g_object_run_dispose (G_OBJECT (self->sides[side]));
      g_object_unref (self->sides[side]);
      g_free (self->names[side]);
      g_free (self->revisions[side]);
    }
  g_clear_pointer (&self->diff, sw_diff_free);
  g_free (self->problem);
  g_object_unref (self->items);
  g_clear_object (&self->chosen_item);
  G_OBJECT_CLASS (sw_comparison_parent_class)->finalize (object);
}

static void
sw_comparison_class_init (SwComparisonClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_comparison_finalize;
  sw_signal_new (class, "changed");
}

static void
sw_comparison_init (SwComparison *self)
{
  self->items = g_list_store_new (SW_TYPE_CHANGE_ITEM);
}
