#include "ui/model/checks/findings.h"

#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"
#include "ui/model/checks/edits.h"
#include "ui/model/checks/finding-boxes.h"

#include <glib/gi18n-lib.h>

/* After a keystroke the chart comes first, and the next keystroke may make the check needless. */
#define CHECK_DELAY_MS 150
#define MAX_UNDERLINED 300

struct _SwFindings
{
  GObject parent_instance;

  SwWorkspace *workspace;
  SwProject *project;
  gboolean with_notes;
  gboolean wants_edits;
  SwEditSearch *search; /* owns the report */
  const SwReport *report;
  SwJob *checking;
  const SwFinding *awaiting; /* one of the report's, whose entry point is being compiled */

  GListStore *items;
  SwCompilation *listed; /* whose diagnostics are among them */
  guint n_warnings;
};

G_DEFINE_FINAL_TYPE (SwFindings, sw_findings, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE (SwFindingItem, sw_finding_item, G_TYPE_OBJECT)

enum
{
  PROP_BUSY = 1,
  PROP_WITH_NOTES,
  PROP_COUNT,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static gboolean
is_current (SwFindings *self)
{
  return self->report != NULL
         && self->report->compilation == sw_project_get_compilation (self->project);
}

/* Marks */

static void
add_places (GArray *marks, const SwFinding *finding, SwMarkStyle style)
{
  sw_source_mark_list_add (marks, finding->span, style, finding->message);
  for (guint i = 0; i < finding->places->len; i++)
    {
      const SwRelatedPlace *place = &g_array_index (finding->places, SwRelatedPlace, i);
      if (!sw_span_equal (place->span, finding->span))
        sw_source_mark_list_add (marks, place->span, style, place->label);
    }
}

static void
underline (SwFindings *self, const SwFinding *shown)
{
  g_autoptr (GArray) marks = sw_source_mark_list_new ();
  guint n = self->report != NULL ? MIN (self->report->findings->len, MAX_UNDERLINED) : 0;

  for (guint i = 0; i < n; i++)
    {
      const SwFinding *finding = self->report->findings->pdata[i];
      add_places (marks, finding, (SwMarkStyle) finding->severity);
    }
  if (shown != NULL)
    add_places (marks, shown, SW_MARK_STYLE_SELECTED);
  sw_source_marks_set (self->workspace->source_marks, SW_LAYER_FINDINGS, marks);
}

static void
mark_each (guint8 *marks, guint32 n_marks, const GArray *indices)
{
  for (guint i = 0; i < indices->len; i++)
    if (g_array_index (indices, guint32, i) < n_marks)
      marks[g_array_index (indices, guint32, i)] |= SW_MARK_FINDING;
}

static void
mark_parts (SwOverlay *overlay, SwPartKind kind, const SwIndices *indices)
{
  for (guint32 i = 0; i < indices->length; i++)
    sw_vector_push (&overlay->parts, (SwPartMarks){ { kind, indices->items[i] }, SW_MARK_FINDING });
}

static void
mark_chart (SwFindings *self)
{
  SwOverlay *overlay = self->workspace->overlay;

  if (overlay == NULL)
    return;
  sw_overlay_clear_marks (overlay, SW_MARK_FINDING);
  for (guint i = 0; is_current (self) && i < self->report->findings->len; i++)
    {
      const SwFinding *finding = self->report->findings->pdata[i];
      mark_each (overlay->state_marks, overlay->n_states, finding->states);
      mark_each (overlay->edge_marks, overlay->n_edges, finding->edges);
      mark_parts (overlay, SW_PART_VERTEX, &finding->vertices);
      mark_parts (overlay, SW_PART_TRANSITION, &finding->transitions);
    }
  if (is_current (self))
    {
      g_auto (SwIndices) boxes =
          sw_report_list_boxes (self->report, sw_project_get_machine (self->project));

      sw_overlay_mark_uses (overlay, SW_MARK_FINDING, &boxes);
    }
  sw_workspace_overlay_changed (self->workspace);
}

/* NULL shows none. */
static void
show_readings (SwFindings *self, const SwFinding *finding)
{
  SwOverlay *overlay = self->workspace->overlay;

  for (guint side = 0; overlay != NULL && side < 2; side++)
    {
      sw_indices_clear (&overlay->rival_readings[side]);
      if (finding != NULL)
        overlay->rival_readings[side] = sw_finding_list_reading (
            finding, side, sw_project_get_compilation (self->project)->uses);
    }
  if (finding != NULL)
    {
      g_auto (SwIndices) both = { 0 };

      for (guint side = 0; side < 2; side++)
        for (guint32 i = 0; i < overlay->rival_readings[side].length; i++)
          sw_vector_push (&both, overlay->rival_readings[side].items[i]);
      sw_rule_scenes_reveal (sw_scenes_get_rules (self->workspace->scenes), both.items,
                             both.length);
    }
  sw_workspace_overlay_changed (self->workspace);
}

/* They are readings of the witness, and of no other input. */
static void
hide_readings (SwFindings *self)
{
  self->awaiting = NULL;
  show_readings (self, NULL);
}

/* Another entry point of the same text has the same uses. */
static void
on_machine_changed (SwFindings *self)
{
  const SwCompilation *now = sw_project_get_compilation (self->project);

  if (self->awaiting != NULL && now->source == self->report->compilation->source
      && now->only == NULL && self->report->compilation->only == NULL)
    show_readings (self, self->awaiting);
  self->awaiting = NULL;
  sw_findings_check (self);
}

/* The list */

static SwFindingItem *
sw_finding_item_new (SwSeverity severity, const char *title, SwSpan span, const char *message)
{
  SwFindingItem *self = g_object_new (SW_TYPE_FINDING_ITEM, NULL);

  self->severity = severity;
  self->title = title;
  self->span = span;
  self->message = message;
  return self;
}

const GPtrArray *
sw_finding_item_get_edits (const SwFindingItem *self)
{
  return self->finding != NULL ? self->finding->edits : self->own_edits;
}

static void
sw_finding_item_finalize (GObject *object)
{
  g_ptr_array_unref (SW_FINDING_ITEM (object)->own_edits);
  G_OBJECT_CLASS (sw_finding_item_parent_class)->finalize (object);
}

static void
sw_finding_item_class_init (SwFindingItemClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_finding_item_finalize;
  sw_signal_new (class, "edits-found");
}

static void
sw_finding_item_init (SwFindingItem *self)
{
  self->own_edits = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_edit_free);
}

static void
add_diagnostics (GPtrArray *items, const GPtrArray *diagnostics)
{
  for (guint i = 0; i < diagnostics->len; i++)
    {
      const SwDiagnostic *diagnostic = diagnostics->pdata[i];
      const char *title =
          diagnostic->severity == SW_SEVERITY_ERROR ? _ ("Compile error") : _ ("Compile warning");

      if (diagnostic->cause == SW_CAUSE_QUIRK || diagnostic->severity == SW_SEVERITY_NOTE
          || sw_diagnostic_is_question (diagnostic))
        continue;

      SwFindingItem *item =
          sw_finding_item_new (diagnostic->severity, title, diagnostic->span, diagnostic->message);
      SwEdit *edit = sw_edit_new_for_diagnostic (diagnostic);
      if (edit != NULL)
        g_ptr_array_add (item->own_edits, edit);
      g_ptr_array_add (items, item);
    }
}

static void
add_report (GPtrArray *items, const SwReport *report)
{
  for (guint i = 0; i < report->findings->len; i++)
    {
      const SwFinding *finding = report->findings->pdata[i];
      SwFindingItem *item =
          sw_finding_item_new (finding->severity, sw_finding_kind_get_title (finding->kind),
                               finding->span, finding->message);

      item->finding = finding;
      item->machine = report->compilation->machine;
      g_ptr_array_add (items, item);
    }
  for (guint i = 0; i < report->unchecked->len; i++)
    {
      const SwDiagnostic *part = report->unchecked->pdata[i];
      g_ptr_array_add (items, sw_finding_item_new (SW_SEVERITY_NOTE, _ ("Not checked"), part->span,
                                                   part->message));
    }
}

static void
update_items (SwFindings *self)
{
  g_autoptr (SwCompilation) old = self->listed; /* the old items point into it */
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);

  self->listed = sw_compilation_ref (sw_project_get_latest (self->project));
  add_diagnostics (items, self->listed->diagnostics);
  if (self->report != NULL && self->listed->machine != NULL)
    add_report (items, self->report);

  self->n_warnings = 0;
  for (guint i = 0; i < items->len; i++)
    self->n_warnings += SW_FINDING_ITEM (items->pdata[i])->severity >= SW_SEVERITY_WARNING;
  g_list_store_splice (self->items, 0, g_list_model_get_n_items (G_LIST_MODEL (self->items)),
                       items->pdata, items->len);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_COUNT]);
}

/* Between two good compiles the list stays, since the check that follows brings a new one. */
static void
on_compiled (SwFindings *self)
{
  if (sw_project_get_latest (self->project)->machine == NULL || self->listed == NULL
      || self->listed->machine == NULL)
    update_items (self);
}

static void
on_edits_tried (gpointer owner, const SwFinding *finding, gboolean has_news)
{
  GListModel *items = sw_findings_get_items (owner);

  for (guint i = 0; has_news && i < g_list_model_get_n_items (items); i++)
    {
      g_autoptr (SwFindingItem) item = g_list_model_get_item (items, i);

      if (item->finding == finding)
        g_signal_emit_by_name (item, "edits-found");
    }
  g_signal_emit_by_name (owner, "edits-tried");
}

/* The text is changing, so no edit could be made, and the compile needs the processor. */
static void
on_busy_changed (SwFindings *self)
{
  if (self->search != NULL && sw_project_is_busy (self->project))
    sw_edit_search_stop (self->search);
}

void
sw_findings_want_edits (SwFindings *self, gboolean wants_edits)
{
  self->wants_edits = wants_edits;
  if (self->search != NULL)
    sw_edit_search_set_running (self->search, wants_edits);
}

gboolean
sw_findings_prove_now (SwFindings *self, const SwFindingItem *item)
{
  return item->finding == NULL || sw_edit_search_hurry (self->search, item->finding);
}

static void
take_report (SwFindings *self, SwReport *report)
{
  g_autoptr (SwEditSearch) old = g_steal_pointer (&self->search); /* the old items point into it */

  if (report != NULL)
    self->search =
        sw_edit_search_new (report, sw_project_get_limits (self->project), on_edits_tried, self);
  sw_findings_want_edits (self, self->wants_edits);
  self->report = report;
  self->awaiting = NULL;
  underline (self, NULL);
  mark_chart (self);
  update_items (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

/* Checking */

typedef struct
{
  SwCompilation *compilation;
  SwCheckOptions options;
  gboolean wants_edits;
  SwReport *report;
} CheckJob;

static void
check_job_work (gpointer data, GCancellable *cancellable)
{
  CheckJob *job = data;

  job->options.cancellable = cancellable;
  job->report = sw_check (job->compilation, &job->options);
  if (job->report != NULL && job->wants_edits)
    sw_prove_edits (job->report,
                    &(SwFixOptions){ SW_EFFORT_QUICK, job->options.limits, cancellable });
  for (guint i = 0; job->report != NULL && !job->wants_edits && i < job->report->findings->len; i++)
    ((SwFinding *) job->report->findings->pdata[i])->has_untried_edits = TRUE;
}

static void
check_job_free (gpointer data)
{
  CheckJob *job = data;

  g_clear_pointer (&job->report, sw_report_free);
  sw_compilation_unref (job->compilation);
  g_free (job);
}

static void
check_job_done (gpointer self, gpointer data)
{
  take_report (self, g_steal_pointer (&((CheckJob *) data)->report));
  check_job_free (data);
}

void
sw_findings_check (SwFindings *self)
{
  static const SwJobType type = { check_job_work, check_job_done, check_job_free };
  SwCompilation *compilation = sw_project_get_compilation (self->project);

  if (compilation == NULL)
    return;

  CheckJob *job = g_new0 (CheckJob, 1);
  job->compilation = sw_compilation_ref (compilation);
  job->wants_edits = self->wants_edits;
  job->options.with_notes = self->with_notes;
  job->options.limits = sw_project_get_limits (self->project);
  sw_job_start (&self->checking, &type, job, self, CHECK_DELAY_MS);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

void
sw_findings_stop (SwFindings *self)
{
  if (self->checking == NULL)
    return;
  sw_job_cancel (&self->checking);
  take_report (self, NULL);
}

/* Showing one */

/* Only the Rules view can tell two readings apart, so it is shown unless the user picked another.
 */
static void
show_in_chart (SwFindings *self, const SwFinding *finding)
{
  SwScenes *scenes = self->workspace->scenes;

  if (finding->readings[0]->len > 0 && sw_scenes_has_view (scenes, SW_CHART_RULES))
    {
      if (sw_scenes_get_pick (scenes) == SW_N_CHART_KINDS)
        sw_scenes_show_view (scenes, SW_CHART_RULES);
      show_readings (self, finding);
      self->awaiting =
          finding->entry != NULL && sw_project_is_busy (self->project) ? finding : NULL;
    }
  else if (finding->witness == NULL)
    {
      g_auto (SwIndices) boxes = sw_finding_list_boxes (finding, self->report->compilation,
                                                        sw_project_get_machine (self->project));

      if (finding->states->len > 0)
        sw_state_scenes_show_state (sw_scenes_get_states (scenes),
                                    g_array_index (finding->states, guint32, 0));
      sw_rule_scenes_reveal (sw_scenes_get_rules (scenes), boxes.items, MIN (boxes.length, 1));
      sw_selection_point_at_use (self->workspace->selection,
                                 boxes.length > 0 ? boxes.items[0] : SW_NONE);
    }
}

void
sw_findings_show (SwFindings *self, const SwFindingItem *item)
{
  const SwFinding *finding = item->finding;

  sw_project_reveal (self->project, item->span);
  if (finding == NULL)
    return;
  underline (self, finding);
  hide_readings (self);

  if (finding->witness != NULL)
    {
      if (finding->entry != NULL)
        sw_project_set_entry (self->project, finding->entry);
      sw_workspace_load_witness (self->workspace, finding->witness, SW_END_POSITION);
    }
  if (is_current (self))
    show_in_chart (self, finding);
}

const SwReport *
sw_findings_get_report (SwFindings *self)
{
  return self->report;
}

gboolean
sw_findings_is_busy (SwFindings *self)
{
  return self->checking != NULL;
}

GListModel *
sw_findings_get_items (SwFindings *self)
{
  return G_LIST_MODEL (self->items);
}

SwFindings *
sw_findings_new (SwWorkspace *workspace)
{
  SwFindings *self = g_object_new (SW_TYPE_FINDINGS, NULL);

  self->workspace = g_object_ref (workspace);
  self->project = workspace->project;
  sw_listen (self->project, "machine-changed", on_machine_changed, self);
  sw_listen (self->project, "origins-changed", mark_chart, self);
  sw_listen (workspace->runner, "input-changed", hide_readings, self);
  sw_listen (self->project, "busy-changed", on_busy_changed, self);
  sw_listen (self->project, "compiled", on_compiled, self);
  return self;
}

static void
sw_findings_finalize (GObject *object)
{
  SwFindings *self = SW_FINDINGS (object);

  sw_job_cancel (&self->checking);
  g_clear_pointer (&self->search, sw_edit_search_free);
  g_clear_pointer (&self->listed, sw_compilation_unref);
  g_object_unref (self->items);
  g_object_unref (self->workspace);
  G_OBJECT_CLASS (sw_findings_parent_class)->finalize (object);
}

static void
sw_findings_get_property (GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
  SwFindings *self = SW_FINDINGS (object);

  if (id == PROP_COUNT)
    g_value_set_uint (value, self->n_warnings);
  else
    g_value_set_boolean (value, id == PROP_BUSY ? sw_findings_is_busy (self) : self->with_notes);
}

static void
sw_findings_set_property (GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                          G_GNUC_UNUSED GParamSpec *spec)
{
  SwFindings *self = SW_FINDINGS (object);

  if (self->with_notes == g_value_get_boolean (value))
    return;
  self->with_notes = g_value_get_boolean (value);
  sw_findings_check (self);
}

static void
sw_findings_class_init (SwFindingsClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->finalize = sw_findings_finalize;
  object_class->get_property = sw_findings_get_property;
  object_class->set_property = sw_findings_set_property;
  properties[PROP_BUSY] = sw_flag_property_new ("busy", G_PARAM_READABLE);
  properties[PROP_WITH_NOTES] = sw_flag_property_new ("with-notes", G_PARAM_READWRITE);
  properties[PROP_COUNT] = sw_count_property_new ("count");
  g_object_class_install_properties (object_class, N_PROPS, properties);
  sw_signal_new (class, "edits-tried");
}

static void
sw_findings_init (SwFindings *self)
{
  self->items = g_list_store_new (SW_TYPE_FINDING_ITEM);
}
