/* Precompiled for the sanitized build. The plain build shows that no file relies on it. */
#include <gio/gio.h>
