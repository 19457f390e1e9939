/* What a chart keeps in sight, and where a scene has it. */
#pragma once

#include "ui/model/workspace.h"

/* Whichever the user last turned to. */
typedef enum
{
  SW_INTEREST_RUN,
  SW_INTEREST_SELECTION,
  SW_INTEREST_POINTED, /* see sw_selection_point_at_use() */
} SwInterest;

typedef struct
{
  SwPart part;
  SwRect rect;
  /* With what belongs beside it, as far as that fits the view: the edge just taken, or the other
   * lit boxes. */
  SwRect with_company;
} SwSighting;

/* In the workspace's scene, which must be current. Of several parts, it takes the nearest to what
 * is visible. If the scene lacks the part, this sets only that, and returns FALSE. */
gboolean sw_interest_locate (SwInterest interest, SwWorkspace *workspace, SwRect visible,
                             SwSighting *sighting);
