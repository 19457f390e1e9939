/* Finds room for a box beside a state, in a chart that has been laid out. */
#pragma once

#include "ui/chart/scene.h"

typedef struct SwRoom SwRoom;

/* The space that a scene's shapes leave free, up to a width. Below them it has no end. */
SwRoom *sw_room_new (const SwScene *scene, double width);
void sw_room_free (SwRoom *room);

/* The free place of this size that is nearest to a rectangle. It covers no box, and a line only if
 * every place near by does. */
SwRect sw_room_find (const SwRoom *room, SwRect beside, double width, double height);
/* The place is no longer free. */
void sw_room_take (SwRoom *room, SwRect place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwRoom, sw_room_free)
