/* Asks the user for a file or a folder. */
#pragma once

#include <adwaita.h>

typedef struct
{
  GtkFileChooserAction action;
  const char *title;
  const char *beside;       /* the path of a file whose folder to start in, or NULL */
  const char *name;         /* to suggest when saving */
  const char *filter_title; /* NULL shows all files */
  const char *suffixes;     /* of the filter: "rl csv" */
} SwFileRequest;

/* The end of a request for a file that holds a machine. */
#define SW_MACHINE_FILTER                                                                          \
  .filter_title = _ ("Ragel Files and Transition Tables"), .suffixes = "rl ragel csv tsv json"

/* The widget is the one that asked. */
typedef void (*SwChosenFunc) (gpointer widget, const char *path, gpointer user_data);

/* Calls chosen unless the user cancels, or the widget's window closes first. */
void sw_choose_file (gpointer widget, const SwFileRequest *request, SwChosenFunc chosen,
                     gpointer user_data);
/* Tells the user in a dialog why something failed. Both texts are plain. */
void sw_show_failure (gpointer widget, const char *heading, const char *reason);
/* A dialog to present, which Escape cancels and whose response "lose" loses something. It calls
 * answered (window, response, dialog). */
AdwMessageDialog *sw_ask_about_loss (gpointer window, const char *heading, const char *body,
                                     const char *lose, GCallback answered);
