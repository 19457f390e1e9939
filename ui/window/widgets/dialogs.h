/* The dialogs that several parts need: to choose a file, report a failure, and confirm a loss. */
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

typedef void (*SwChosenFunc) (gpointer user_data, const char *path);

/* Calls chosen unless the user cancels, or the widget's window closes first. */
void sw_choose_file (gpointer widget, const SwFileRequest *request, SwChosenFunc chosen,
                     gpointer user_data);
/* Tells the user in a dialog why something failed. Both texts are plain. */
void sw_show_failure (gpointer widget, const char *heading, const char *reason);
/* A dialog to present, which Escape cancels and whose response "lose" loses something. It calls
 * answered (user_data, response, dialog), unless the window closes first. */
AdwMessageDialog *sw_ask_about_loss (gpointer window, const char *heading, const char *body,
                                     const char *lose, GCallback answered, gpointer user_data);
