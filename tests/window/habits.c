/* Find, copy, recent files, help, and the size of the window. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"
#include "ui/model/storage/recent-files.h"
#include "ui/window/widgets/shortcuts.h"

static int
get_selection_column (SwDriver *self)
{
  GtkTextIter start;

  g_assert_true (gtk_text_buffer_get_selection_bounds (sw_driver_get_buffer (self), &start, NULL));
  return gtk_text_iter_get_line_offset (&start);
}

static void
test_find_goes_round_the_matches (SwDriver *self)
{
  sw_driver_open_grammar (self, "main := 'xy' 'XY' 'xy';", "");
  sw_driver_press (self, "ctrl+f");
  sw_driver_type (self, "xy");
  sw_wait_shows ("1 of 3");
  g_assert_cmpint (get_selection_column (self), ==, 9);
  sw_driver_press (self, "Return");
  g_assert_cmpint (get_selection_column (self), ==, 14);
  sw_driver_press (self, "shift+Return shift+Return");
  g_assert_cmpint (get_selection_column (self), ==, 19);
  sw_assert_shows ("3 of 3");

  sw_driver_press (self, "Escape Delete");
  sw_assert_hides ("Next Match");
  g_assert_nonnull (
      strstr (sw_document_get_source (sw_driver_get_document (self))->text, "'XY' '';"));
  sw_driver_press (self, "ctrl+z");
  g_assert_nonnull (
      strstr (sw_document_get_source (sw_driver_get_document (self))->text, "'XY' 'xy';"));
}

static void
test_the_trace_and_the_chart_are_copied (SwDriver *self)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self->window));
  g_auto (GValue) text = G_VALUE_INIT;

  sw_driver_open_grammar (self, "action done {} main := 'ab' @done;", "ab");
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.copy-trace", NULL);
  g_value_init (&text, G_TYPE_STRING);
  g_assert_true (
      gdk_content_provider_get_value (gdk_clipboard_get_content (clipboard), &text, NULL));
  g_assert_cmpstr (g_value_get_string (&text), ==,
                   "p\tKey\tcs\tActions\n0\t'a'\t1 → 2\t\n1\t'b'\t2 → 3\tdone\nAccepted\n");

  sw_driver_press (self, "ctrl+shift+c");
  sw_driver_wait_until (
      gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (clipboard), "image/png"));
  g_assert_true (gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (clipboard),
                                                        "image/svg+xml"));
}

static void
test_a_recent_file_opens_and_a_lost_one_is_dropped (SwDriver *self)
{
  sw_recent_clear ();
  sw_recent_add (sw_driver_get_path (self, "lost.rl"));
  sw_recent_add (sw_driver_write (self, "<b>&_.rl", "%%{ machine m; main := 'a'; }%%\n"));
  sw_driver_settle (self);

  sw_driver_click (self, "lost.rl");
  sw_assert_shows ("Could Not Open the File");
  sw_driver_respond (self, "close");
  sw_assert_hides ("lost.rl");
  sw_driver_click (self, "<b>&_.rl");
  g_assert_cmpstr (sw_document_get_name (sw_driver_get_document (self)), ==, "<b>&_.rl");
  sw_recent_clear ();
}

static void
collect_keys (GtkWidget *widget, GString *keys)
{
  if (GTK_IS_SHORTCUT_LABEL (widget))
    {
      g_autofree char *accelerator = NULL;
      g_object_get (widget, "accelerator", &accelerator, NULL);
      g_assert_cmpstr (accelerator, !=, "");

      g_auto (GStrv) each = g_strsplit (accelerator, " ", -1);
      for (guint i = 0, key; each[i] != NULL; i++)
        {
          GdkModifierType held;

          g_assert_true (gtk_accelerator_parse (each[i], &key, &held));
          g_autofree char *name = gtk_accelerator_name (key, held);
          g_string_append_printf (keys, " %s ", name);
        }
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect_keys (child, keys);
}

static void
test_the_shortcuts_window_has_every_accelerator (SwDriver *self)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self->window));
  g_auto (GStrv) actions = gtk_application_list_action_descriptions (application);
  GtkWindow *window = sw_shortcuts_window_new ();
  g_autoptr (GString) keys = g_string_new (NULL);

  collect_keys (GTK_WIDGET (window), keys);
  gtk_window_destroy (window);
  g_assert_nonnull (actions[0]);
  for (guint i = 0; actions[i] != NULL; i++)
    {
      g_auto (GStrv) accelerators = gtk_application_get_accels_for_action (application, actions[i]);
      g_autofree char *wanted = g_strdup_printf (" %s ", accelerators[0]);
      if (strstr (keys->str, wanted) == NULL)
        g_test_fail_printf ("%s is not listed", actions[i]);
    }
}

static void
test_tab_goes_round_every_part_of_the_window (SwDriver *self)
{
  static const char *const controls[] = { "First (Home)", "Last (End)", "Zoom In*", "Findings",
                                          "Show notes",   "Export",     "Input" };
  g_autoptr (GPtrArray) reached = g_ptr_array_new ();

  sw_driver_open_example (self, "vim.rl");
  sw_driver_click (self, "Findings");
  for (guint i = 0; i < 80; i++)
    {
      g_signal_emit_by_name (self->window, "move-focus", GTK_DIR_TAB_FORWARD);
      g_ptr_array_add (reached, gtk_window_get_focus (GTK_WINDOW (self->window)));
    }

  g_assert_true (g_ptr_array_find (reached, sw_driver_get_chart (self), NULL));
  g_assert_true (g_ptr_array_find (reached, sw_driver_find_part (self, SW_TYPE_TAPE_STRIP), NULL));
  for (guint i = 0; i < G_N_ELEMENTS (controls); i++)
    {
      GtkWidget *control = sw_driver_find (controls[i]);
      while (!gtk_widget_get_focusable (control))
        control = gtk_widget_get_parent (control);
      if (!g_ptr_array_find (reached, control, NULL))
        g_test_fail_printf ("Tab skips “%s”", controls[i]);
    }
}

/* What it needs at least, with the longest words that each of its parts can show. */
static void
test_the_window_fits_800_by_600 (SwDriver *self)
{
  GtkRequisition least;

  sw_driver_write (
      self, "a rather long name for a grammar of many words.cases",
      "[a long name for a case that does not pass at all]\ninput=1x\nverdict=rejected\n");
  sw_driver_open (self, "a rather long name for a grammar of many words.rl",
                  "%%{ machine a_rather_long_name_for_a_machine; count = digit;\n"
                  "main := count? count? 'x'; }%%\n",
                  "1");
  sw_driver_press (self, "End ctrl+f");
  sw_driver_click (self, "Cases");
  sw_wait_shows ("1 of 1 fails");
  sw_driver_click (self, "Findings");
  sw_wait_shows ("Ambiguous parse");
  gtk_widget_get_preferred_size (GTK_WIDGET (self->window), &least, NULL);
  g_assert_cmpint (least.width, <=, 800);
  g_assert_cmpint (least.height, <=, 560); /* the desktop's own bar takes the rest */
}

static void
test_panes_collapse_and_the_arrows_still_step (SwDriver *self)
{
  GtkWidget *chart = GTK_WIDGET (sw_driver_get_chart (self));
  GtkWidget *side = sw_driver_find_part (self, SW_TYPE_SIDE_PANE);
  GtkWidget *window = GTK_WIDGET (self->window);
  SwRect state;

  sw_driver_open_grammar (self, "main := 'abc';", "abc");
  sw_driver_press (self, "ctrl+t Right");
  sw_assert_position (1, 2);
  sw_driver_press (self, "alt+1 ctrl+b Right");
  sw_assert_position (2, 3);
  sw_driver_press (self, "alt+3");
  g_assert_true (gtk_widget_is_ancestor (gtk_window_get_focus (GTK_WINDOW (window)), side));
  sw_driver_click (self, "Show Side Pane*");
  g_assert_cmpfloat (gtk_widget_get_width (chart), >, 0.98 * gtk_widget_get_width (window));
  g_assert_cmpfloat (gtk_widget_get_height (chart), >, 0.8 * gtk_widget_get_height (window));

  g_assert_true (sw_scene_locate (sw_scenes_get_scene (self->workspace->scenes),
                                  sw_part_of_state (2), &state));
  sw_driver_click_chart (self, state);
  g_assert_false (gtk_widget_get_visible (side));
  sw_driver_press (self, "ctrl+shift+b ctrl+t ctrl+b");
  sw_assert_shows ("State 2");
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (self->source)));
  g_assert_true (gtk_widget_get_mapped (sw_driver_find_part (self, SW_TYPE_TAPE_STRIP)));
}

static void
close_legend (SwDriver *self)
{
  sw_driver_press (self, "Escape");
  sw_driver_wait_until (sw_driver_find ("Green, or dotted") == NULL);
}

static void
test_the_legend_is_that_of_the_view (SwDriver *self)
{
  sw_driver_open_grammar (self, "main := 'abc';", "abc");
  sw_driver_click (self, "Legend*");
  sw_wait_shows ("Circles and an arrow");
  sw_assert_hides ("Dashed note");
  close_legend (self);
  sw_driver_press (self, "ctrl+1");
  sw_driver_press (self, "shift+F1");
  sw_wait_shows ("Box and pill");
  close_legend (self);
  sw_driver_press (self, "ctrl+3");
  sw_driver_press (self, "shift+F1");
  sw_wait_shows ("Dashed note");
  sw_assert_hides ("Box and pill");
  close_legend (self);
  sw_driver_press (self, "Right");
  sw_assert_position (1, 2);
}

static void
test_the_source_is_coloured_and_every_menu_opens (SwDriver *self)
{
  sw_driver_open_grammar (self, "main := 'a';", "a");
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER (sw_driver_get_buffer (self));
  g_assert_cmpstr (gtk_source_language_get_id (gtk_source_buffer_get_language (buffer)), ==,
                   "ragel");
  g_assert_cmpstr (gtk_source_style_scheme_get_id (gtk_source_buffer_get_style_scheme (buffer)), ==,
                   "Adwaita");

  static const char *const menus[][2] = { { "Export", "Every Step…" },
                                          { "Input", "Hex View" },
                                          { "More Ways to Run", "Next Token" } };
  for (guint i = 0; i < G_N_ELEMENTS (menus); i++)
    {
      sw_driver_click (self, menus[i][0]);
      sw_wait_shows (menus[i][1]);
      sw_driver_press (self, "Escape");
      sw_driver_wait_until (sw_driver_find (menus[i][1]) == NULL);
    }

  sw_driver_click (self, "Examples and Recent Files");
  sw_wait_shows ("Examples");
  sw_driver_press (self, "Escape");
  sw_driver_wait_until (sw_driver_find ("Examples") == NULL);
  g_assert_nonnull (gtk_window_get_default_icon_name ());

  sw_assert_hides ("Keyboard Shortcuts");
  sw_driver_press (self, "F10");
  sw_wait_shows ("Keyboard Shortcuts");
  /* An open menu would keep its grab on the keyboard into the next test. */
  sw_driver_press (self, "Escape");
  sw_driver_wait_until (sw_driver_find ("Keyboard Shortcuts") == NULL);
}

void
sw_add_habits_tests (void)
{
  SW_ADD_TEST ("habits", find_goes_round_the_matches);
  SW_ADD_TEST ("habits", the_trace_and_the_chart_are_copied);
  SW_ADD_TEST ("habits", a_recent_file_opens_and_a_lost_one_is_dropped);
  SW_ADD_TEST ("habits", the_shortcuts_window_has_every_accelerator);
  SW_ADD_TEST ("habits", tab_goes_round_every_part_of_the_window);
  SW_ADD_TEST ("habits", the_source_is_coloured_and_every_menu_opens);
  SW_ADD_TEST ("habits", panes_collapse_and_the_arrows_still_step);
  SW_ADD_TEST ("habits", the_legend_is_that_of_the_view);
  SW_ADD_TEST ("habits", the_window_fits_800_by_600);
}
