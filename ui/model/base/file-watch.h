/* Watches what a path names. A GFileMonitor alone sees neither a change behind a symbolic link, nor
 * that a link on the way now leads elsewhere. */
#pragma once

#include <gio/gio.h>

typedef struct SwFileWatch SwFileWatch;
typedef void (*SwChangedFunc) (gpointer owner, GFileMonitorEvent event);

/* The path may name a folder, or nothing yet. A link that is retargeted gives the event
 * G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT. */
SwFileWatch *sw_file_watch_new (const char *path, SwChangedFunc changed, gpointer owner);
void sw_file_watch_free (SwFileWatch *self);
