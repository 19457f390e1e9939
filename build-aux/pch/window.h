/* As engine.h, for the widgets and their tests. */
#include <adwaita.h>
