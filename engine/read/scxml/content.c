/* Executable content. Only what puts an event in the machine's own queues can change the run; all
 * else is an action, which is named after its element. */
#include "engine/read/scxml/parser.h"

#include <glib/gi18n-lib.h>

#define MAX_SCRIPT_IN_NAME 40

typedef enum
{
  DELIVERY_NONE, /* it goes elsewhere, comes later, or is an event that nothing takes */
  DELIVERY_INTERNAL,
  DELIVERY_EXTERNAL,
  DELIVERY_UNKNOWN,
} Delivery;

/* A value that may be given as NAME or computed by NAMEexpr. */
typedef struct
{
  const char *text; /* NULL if it is not given */
  const char *attribute;
  gboolean is_computed;
} Value;

static Value
get_value (SwScxmlParser *parser, const SwXml *element, const char *name)
{
  g_autofree char *computed_name = g_strconcat (name, "expr", NULL);
  const SwXmlAttribute *computed = sw_xml_find (element, computed_name);

  if (computed == NULL)
    return (Value){ sw_xml_get (element, name), name, FALSE };

  g_autofree char *literal = sw_dup_string_literal (computed->value);
  return (Value){ literal != NULL ? sw_arena_strdup (parser->chart.arena, literal)
                                  : computed->value,
                  computed->name, literal == NULL };
}

static gboolean
is_taken (const SwScxmlParser *parser, const char *event)
{
  g_autofree char *prefix = g_strdup (event);

  for (char *dot = strchr (prefix, '\0'); dot != NULL; dot = strrchr (prefix, '.'))
    {
      *dot = '\0';
      if (g_hash_table_contains (parser->descriptors, prefix))
        return TRUE;
    }
  return g_hash_table_contains (parser->descriptors, "*");
}

static gboolean
key_has_prefix (gpointer key, G_GNUC_UNUSED gpointer value, gpointer prefix)
{
  return g_str_has_prefix (key, prefix);
}

/* All that is known of a computed name is how it starts, if it is like "'submit.' + command". */
static gboolean
may_be_taken (const SwScxmlParser *parser, Value event)
{
  if (!event.is_computed)
    return is_taken (parser, event.text);

  g_autofree char *first = g_strndup (event.text, strcspn (event.text, "+"));
  g_autofree char *start =
      strpbrk (event.text, "?|&") == NULL ? sw_dup_string_literal (first) : NULL;
  return start == NULL || is_taken (parser, start)
         || g_hash_table_find (parser->descriptors, key_has_prefix, start) != NULL;
}

static gboolean
is_delayed (Value delay)
{
  char *unit = NULL;

  return delay.text != NULL
         && (delay.is_computed || g_ascii_strtod (delay.text, &unit) != 0 || unit == delay.text);
}

static gboolean
is_other_processor (Value type)
{
  return type.text != NULL && !type.is_computed && !g_str_equal (type.text, "scxml")
         && !g_str_has_suffix (type.text, "#SCXMLEventProcessor");
}

/* If it is unknown, gives the attribute that is to blame. */
static Delivery
find_delivery (SwScxmlParser *parser, const SwXml *send, const char **blamed)
{
  Value event = get_value (parser, send, "event");
  Value target = get_value (parser, send, "target");
  Value type = get_value (parser, send, "type");
  gboolean is_internal = g_strcmp0 (target.text, "#_internal") == 0;

  if (event.text == NULL || is_delayed (get_value (parser, send, "delay"))
      || is_other_processor (type) || (target.text != NULL && !target.is_computed && !is_internal)
      || !may_be_taken (parser, event))
    return DELIVERY_NONE;
  *blamed = event.is_computed    ? event.attribute
            : target.is_computed ? target.attribute
                                 : type.attribute;
  if (event.is_computed || target.is_computed || type.is_computed)
    return DELIVERY_UNKNOWN;
  return is_internal ? DELIVERY_INTERNAL : DELIVERY_EXTERNAL;
}

/* Whether an element, or one inside it, queues an event that a transition may take. */
static gboolean
steers (SwScxmlParser *parser, const SwXml *element)
{
  const char *event = sw_xml_get (element, "event");
  const char *blamed = NULL;

  if (sw_scxml_is (parser, element, "raise"))
    return event == NULL || is_taken (parser, event);
  if (sw_scxml_is (parser, element, "send"))
    return find_delivery (parser, element, &blamed) != DELIVERY_NONE;
  if (!sw_scxml_is (parser, element, "if") && !sw_scxml_is (parser, element, "foreach")
      && !sw_scxml_is (parser, element, "finalize"))
    return FALSE;
  for (const SwXml *child = element->first; child != NULL; child = child->next)
    if (steers (parser, child))
      return TRUE;
  return FALSE;
}

/* The first of these attributes that the element has, or "". */
static const char *
get_any (const SwXml *element, const char *const *names)
{
  while (*names != NULL && sw_xml_get (element, *names) == NULL)
    names++;
  return *names != NULL ? sw_xml_get (element, *names) : "";
}

#define GET_ANY(element, ...) get_any ((element), (const char *const[]){ __VA_ARGS__, NULL })

static const char *
name_script (SwChartParser *chart, const SwXml *script)
{
  const char *code =
      sw_chart_printf (chart, "%s", script->text ? script->text : GET_ANY (script, "src"));

  if (g_utf8_strlen (code, -1) <= MAX_SCRIPT_IN_NAME)
    return sw_chart_printf (chart, "script %s", code);
  return sw_chart_printf (chart, "script %.*s…",
                          (int) (g_utf8_offset_to_pointer (code, MAX_SCRIPT_IN_NAME) - code), code);
}

static const char *
name_action (SwScxmlParser *parser, const SwXml *element)
{
  SwChartParser *chart = &parser->chart;

  if (sw_scxml_is_foreign (parser, element))
    return sw_chart_printf (chart, "%s %s", element->qualified_name,
                            GET_ANY (element, "name", "id"));
  if (g_str_equal (element->name, "script"))
    return name_script (chart, element);
  if (g_str_equal (element->name, "assign"))
    return sw_chart_printf (chart, "%s = %s", GET_ANY (element, "location", "name"),
                            sw_xml_get (element, "expr") ? sw_xml_get (element, "expr") : "…");
  if (g_str_equal (element->name, "log"))
    return sw_chart_printf (chart, "log %s %s", GET_ANY (element, "label"),
                            GET_ANY (element, "expr"));
  if (!g_str_equal (element->name, "send"))
    return sw_chart_printf (chart, "%s %s", element->name,
                            GET_ANY (element, "cond", "array", "sendid", "sendidexpr"));

  const char *target = get_value (parser, element, "target").text;
  const char *event = get_value (parser, element, "event").text;
  Value delay = get_value (parser, element, "delay");
  return sw_chart_printf (chart, "send %s%s%s%s%s", event ? event : "", target ? " to " : "",
                          target ? target : "", is_delayed (delay) ? " after " : "",
                          is_delayed (delay) ? delay.text : "");
}

static const SwStatement **
append_action (SwScxmlParser *parser, const SwXml *element, const SwStatement **list)
{
  return sw_chart_append (&parser->chart, list, SW_STATEMENT_ACTION, name_action (parser, element),
                          element->span);
}

static const SwStatement **
read_send (SwScxmlParser *parser, const SwXml *send, const SwStatement **list)
{
  const char *blamed = NULL;
  Delivery delivery = find_delivery (parser, send, &blamed);
  Value event = get_value (parser, send, "event");

  if (delivery == DELIVERY_UNKNOWN)
    sw_chart_error (&parser->chart, sw_xml_find (send, blamed)->span,
                    _ ("“%s” is not supported here: no script is run, and a transition may take "
                       "what this <send> sends"),
                    blamed);
  else if (delivery != DELIVERY_NONE)
    return sw_chart_append (&parser->chart, list,
                            delivery == DELIVERY_INTERNAL ? SW_STATEMENT_RAISE : SW_STATEMENT_SEND,
                            event.text, send->span);
  /* A timer's event is named, so that it is offered even where only a prefix of it is taken. */
  else if (event.text != NULL && !event.is_computed && is_taken (parser, event.text)
           && get_value (parser, send, "target").text == NULL)
    {
      SwChartNames *events = &parser->chart.builder->events;
      guint32 number = sw_chart_names_add (events, event.text, send->span);

      events->names.items[number].is_timer = TRUE;
    }
  return append_action (parser, send, list);
}

static const SwXmlAttribute *
require (SwScxmlParser *parser, const SwXml *element, const char *name)
{
  const SwXmlAttribute *attribute = sw_xml_find (element, name);

  if (attribute == NULL)
    sw_chart_error (&parser->chart, element->name_span, _ ("<%s> needs the attribute “%s”"),
                    element->name, name);
  return attribute;
}

static gboolean
needs_answer (const SwXml *element)
{
  const char *condition = sw_xml_get (element, "cond");

  return condition != NULL && sw_guard_needs_answer (condition);
}

static const SwStatement **read_statement (SwScxmlParser *parser, const SwXml *element,
                                           const SwStatement **list, guint depth);

static SwStatement *
append_branch (SwScxmlParser *parser, const SwXml *element, const SwStatement **list)
{
  const SwXmlAttribute *text = require (parser, element, "cond");

  return sw_chart_append_if (
      &parser->chart, list,
      text != NULL ? sw_chart_parse_guard (&parser->chart, text->value, text->span) : NULL,
      element->span);
}

/* One that cannot change the run, and would need an answer, is a single action. */
static const SwStatement **
read_if (SwScxmlParser *parser, const SwXml *element, const SwStatement **list, guint depth)
{
  gboolean asks = needs_answer (element);

  for (const SwXml *child = element->first; child != NULL; child = child->next)
    asks |= sw_scxml_is (parser, child, "elseif") && needs_answer (child);
  if (asks && !steers (parser, element))
    return append_action (parser, element, list);

  SwStatement *first = append_branch (parser, element, list);
  SwStatement *last = first;
  const SwStatement **end = &first->then;

  for (const SwXml *child = element->first; child != NULL; child = child->next)
    {
      gboolean is_else = sw_scxml_is (parser, child, "else");

      if (!is_else && !sw_scxml_is (parser, child, "elseif"))
        end = read_statement (parser, child, end, depth + 1);
      else if (last == NULL)
        sw_chart_error (&parser->chart, child->name_span, _ ("<%s> cannot follow <else>"),
                        child->name);
      else if (child->first != NULL)
        sw_chart_error (&parser->chart, child->name_span,
                        _ ("<%s/> must be empty; what it runs comes after it"), child->name);
      else if (is_else)
        end = &g_steal_pointer (&last)->otherwise;
      else if (sw_chart_check_nesting (&parser->chart, child->name_span, ++depth))
        end = &(last = append_branch (parser, child, &last->otherwise))->then;
    }
  return &first->next;
}

static void
refuse_if_it_steers (SwScxmlParser *parser, const SwXml *element)
{
  if (steers (parser, element))
    sw_chart_error (&parser->chart, element->name_span,
                    _ ("a <%s> that raises or sends an event is not supported"), element->name);
}

static gboolean
is_annotation (const SwXml *element)
{
  static const char *const names[] = { "editorinfo", "metadata", "geometry", "layout", NULL };

  return g_strv_contains (names, element->name) || g_str_equal (element->name, "include");
}

static const SwStatement **
read_statement (SwScxmlParser *parser, const SwXml *element, const SwStatement **list, guint depth)
{
  static const char *const actions[] = { "assign", "cancel", "foreach", "log", "script", NULL };

  if (sw_scxml_is (parser, element, "if"))
    return read_if (parser, element, list, depth);
  if (sw_scxml_is (parser, element, "send"))
    return read_send (parser, element, list);
  if (sw_scxml_is (parser, element, "raise"))
    {
      const SwXmlAttribute *event = require (parser, element, "event");

      return event == NULL ? list
                           : sw_chart_append (&parser->chart, list, SW_STATEMENT_RAISE,
                                              event->value, element->span);
    }
  if (sw_scxml_is_foreign (parser, element) ? is_annotation (element)
                                            : !g_strv_contains (actions, element->name))
    {
      sw_scxml_pass_over (parser, element);
      return list;
    }
  refuse_if_it_steers (parser, element);
  return append_action (parser, element, list);
}

void
sw_scxml_read_content (SwScxmlParser *parser, const SwXml *block, const SwStatement **list)
{
  for (const SwXml *child = block->first; child != NULL; child = child->next)
    list = read_statement (parser, child, list, 0);
}

void
sw_scxml_read_invoke (SwScxmlParser *parser, const SwXml *invoke, SwVertex *state)
{
  sw_chart_describe (
      &parser->chart, state,
      sw_chart_printf (&parser->chart, "invoke %s", GET_ANY (invoke, "id", "src", "srcexpr")));
  for (const SwXml *child = invoke->first; child != NULL; child = child->next)
    refuse_if_it_steers (parser, child);
}

void
sw_scxml_pass_over (SwScxmlParser *parser, const SwXml *element)
{
  if (!sw_scxml_is_foreign (parser, element))
    sw_chart_error (&parser->chart, element->name_span, _ ("<%s> is not supported inside <%s>"),
                    element->qualified_name, element->parent->qualified_name);
  else if (g_str_equal (element->name, "include"))
    sw_chart_error (&parser->chart, element->name_span,
                    _ ("<%s> is not supported: no other file is loaded"), element->qualified_name);
}
