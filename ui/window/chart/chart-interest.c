#include "ui/window/chart/chart-interest.h"

#include "ui/chart/statechart/statechart-view.h"
#include "ui/model/chart/boxes.h"
#include "ui/model/run/use-words.h"

#define ROOM 0.95 /* of the view */

static SwIndices
list_run_uses (const SwOverlay *overlay)
{
  const SwReadings *readings = overlay->readings;
  SwIndices uses = { 0 };

  if (readings == NULL)
    return uses;
  const SwIndices *leaves =
      readings->has_failed ? &readings->next : sw_readings_get_leaves (readings);
  for (guint32 i = 0; i < leaves->length; i++)
    sw_vector_push (&uses, leaves->items[i]);
  if (uses.length == 0 && readings->instance != SW_NONE)
    sw_vector_push (&uses, readings->instance);
  return uses;
}

/* The first use of each of a finding's two readings that the other does not share. */
static SwIndices
list_parting_uses (const SwOverlay *overlay)
{
  const SwIndices *rivals = overlay->rival_readings;
  SwIndices uses = { 0 };
  guint32 shared = 0;

  while (shared < MIN (rivals[0].length, rivals[1].length)
         && rivals[0].items[shared] == rivals[1].items[shared])
    shared++;
  for (guint i = 0; i < 2; i++)
    if (shared < rivals[i].length)
      sw_vector_push (&uses, rivals[i].items[shared]);
  return uses;
}

static gboolean
locate_box (SwInterest interest, SwWorkspace *workspace, SwRect visible, SwSighting *sighting)
{
  const SwScene *scene = sw_scenes_get_scene (workspace->scenes);
  const SwSubject *subject = sw_selection_get (workspace->selection);
  guint32 pointed = sw_selection_get_pointed_use (workspace->selection);
  SwRect room = { 0, 0, ROOM * visible.width, ROOM * visible.height };
  g_auto (SwIndices) run = list_run_uses (workspace->overlay);
  g_auto (SwIndices) chosen = { 0 };

  if (interest == SW_INTEREST_SELECTION && subject != NULL)
    chosen = sw_subject_list_uses (*subject, sw_project_get_machine (workspace->project),
                                   sw_project_get_compilation (workspace->project));
  else if (interest == SW_INTEREST_POINTED && pointed != SW_NONE)
    sw_vector_push (&chosen, pointed);
  else if (sw_debugger_is_at_end (workspace->debugger))
    chosen = list_parting_uses (workspace->overlay);

  const SwIndices *uses = chosen.length > 0 ? &chosen : &run;
  sighting->part = (SwPart){ SW_PART_USE, sw_boxes_find_nearest (scene, uses, visible) };
  if (!sw_boxes_locate (scene, sighting->part.index, &sighting->rect))
    return FALSE;

  const SwIndices *company[] = { uses, &run, &workspace->overlay->rival_readings[0],
                                 &workspace->overlay->rival_readings[1] };
  sighting->with_company = sighting->rect;
  for (guint i = 0; i < G_N_ELEMENTS (company); i++)
    sighting->with_company = sw_boxes_gather (scene, sighting->with_company, company[i], room);
  return TRUE;
}

static SwPart
find_selected_part (SwWorkspace *workspace, const SwScene *scene)
{
  const SwSubject *subject = sw_selection_get (workspace->selection);

  if (subject == NULL)
    return sw_part_of_state (SW_NONE);
  if (subject->kind == SW_BREAK_EDGE
      && sw_scene_locate (scene, sw_part_of_edge (subject->index), NULL))
    return sw_part_of_edge (subject->index);
  return sw_part_of_state (sw_subject_find_state (*subject,
                                                  sw_project_get_machine (workspace->project),
                                                  sw_project_get_compilation (workspace->project)));
}

static gboolean
locate_state (SwInterest interest, SwWorkspace *workspace, SwRect visible, SwSighting *sighting)
{
  const SwScene *scene = sw_scenes_get_scene (workspace->scenes);
  const SwOverlay *overlay = workspace->overlay;
  SwRect both;

  if (interest == SW_INTEREST_SELECTION)
    {
      sighting->part = find_selected_part (workspace, scene);
      if (sw_scene_locate (scene, sighting->part, &sighting->rect))
        {
          sighting->with_company = sighting->rect;
          return TRUE;
        }
    }
  sighting->part = sw_part_of_state (overlay->failed_in != SW_NONE ? overlay->failed_in
                                     : overlay->state != SW_NONE
                                         ? overlay->state
                                         : sw_project_get_compilation (workspace->project)->start);
  if (!sw_scene_locate (scene, sighting->part, &sighting->rect))
    return FALSE;

  sighting->with_company = sighting->rect;
  if (overlay->edge == SW_NONE || !sw_scene_locate (scene, sw_part_of_edge (overlay->edge), &both))
    return TRUE;
  both = sw_rect_union (both, sighting->rect);
  if (both.width < ROOM * visible.width && both.height < ROOM * visible.height)
    sighting->with_company = both;
  return TRUE;
}

/* The first that is drawn is the one to keep in sight, and the others join it while they fit. Of a
 * frame that is larger than the view, the corner with its title will do. */
static void
add_to_sighting (const SwScene *scene, SwPart part, SwRect visible, SwSighting *sighting)
{
  SwRect rect;

  part = sw_statechart_scene_find_shown (scene, part);
  if (!sw_scene_locate (scene, part, &rect))
    return;
  rect.width = MIN (rect.width, ROOM * visible.width);
  rect.height = MIN (rect.height, ROOM * visible.height);
  if (sighting->part.index == SW_NONE)
    *sighting = (SwSighting){ part, rect, rect };
  rect = sw_rect_union (rect, sighting->with_company);
  if (rect.width <= ROOM * visible.width && rect.height <= ROOM * visible.height)
    sighting->with_company = rect;
}

/* The states that the step has entered matter most, then its transitions, then other regions. */
static gboolean
locate_vertex (SwInterest interest, SwWorkspace *workspace, SwRect visible, SwSighting *sighting)
{
  const SwScene *scene = sw_scenes_get_scene (workspace->scenes);
  const SwStatechart *chart = sw_statechart_scene_get_chart (scene);
  const SwMachine *machine = sw_scene_get_view (scene)->machine;
  const SwSubject *subject = sw_selection_get (workspace->selection);
  const SwOverlay *overlay = workspace->overlay;
  guint32 state = overlay->failed_in != SW_NONE ? overlay->failed_in : overlay->state;
  guint32 edge = overlay->edge;

  sighting->part = (SwPart){ SW_PART_VERTEX, SW_NONE };
  if (interest == SW_INTEREST_SELECTION && subject != NULL)
    {
      if (sw_subject_is_of_statechart (*subject))
        add_to_sighting (scene, sw_chart_subject_get_part (*subject), visible, sighting);
      if (sighting->part.index != SW_NONE)
        return TRUE;
      state = sw_subject_find_state (*subject, machine,
                                     sw_project_get_compilation (workspace->project));
      edge = subject->kind == SW_BREAK_EDGE ? (guint32) subject->index : SW_NONE;
    }

  SwList active = machine->flattening->active[state != SW_NONE ? state : machine->start];
  SwMacrostep step = edge != SW_NONE ? machine->flattening->macrosteps[edge] : (SwMacrostep){ 0 };
  for (guint32 i = step.n_moves; i-- > 0;)
    if (step.moves[i].kind == SW_CHART_MOVE_TRANSITION)
      add_to_sighting (scene, (SwPart){ SW_PART_TRANSITION, step.moves[i].index }, visible,
                       sighting);
    else if (step.moves[i].kind == SW_CHART_MOVE_ENTRY
             && chart->vertices[step.moves[i].index]->n_children == 0)
      add_to_sighting (scene, (SwPart){ SW_PART_VERTEX, step.moves[i].index }, visible, sighting);
  for (guint32 i = 0; i < active.length; i++)
    if (chart->vertices[active.items[i]]->n_children == 0)
      add_to_sighting (scene, (SwPart){ SW_PART_VERTEX, active.items[i] }, visible, sighting);
  if (sighting->part.index == SW_NONE && chart->n_vertices > 1)
    add_to_sighting (scene, (SwPart){ SW_PART_VERTEX, 1 }, visible, sighting);
  return sighting->part.index != SW_NONE;
}

gboolean
sw_interest_locate (SwInterest interest, SwWorkspace *workspace, SwRect visible,
                    SwSighting *sighting)
{
  if (sw_scenes_get_scene_view (workspace->scenes) == SW_CHART_RULES)
    return locate_box (interest, workspace, visible, sighting);
  if (sw_statechart_scene_get_chart (sw_scenes_get_scene (workspace->scenes)) != NULL)
    return locate_vertex (interest, workspace, visible, sighting);
  return locate_state (interest, workspace, visible, sighting);
}
