/* What the pointer and the keys do in the Tree list. */
#pragma once

#include "ui/window/tree/tree-list.h"

void sw_tree_gestures_attach (SwTreeList *list, SwWorkspace *workspace);
