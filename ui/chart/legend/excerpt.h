/* A scene that has only some of another's shapes, in the same places and with the same meaning. */
#pragma once

#include "ui/chart/scene.h"

/* The role is that of the group which the shape is in, or empty. */
typedef gboolean (*SwShapeFilter) (const SwShape *shape, const char *role, gconstpointer data);

/* It holds a reference to the whole. */
SwScene *sw_excerpt_new (SwScene *whole, SwShapeFilter keeps, gconstpointer data);
