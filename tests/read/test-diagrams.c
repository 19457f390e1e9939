/* What the readers of Mermaid, PlantUML and DOT make of a text. Given a file and perhaps a spec,
 * the program prints its tree instead. */
#include "engine/read/readers.h"

#include <stdio.h>

typedef struct
{
  const char *name;
  const char *spec;
  const char *path;
  const char *text;
  const char *expected; /* the tree, or “LINE: ” and a part of the error */
} Case;

static void
append_name (GString *out, const SwVertex *vertex)
{
  g_string_append (out, vertex->name != NULL                ? vertex->name
                        : vertex->kind == SW_VERTEX_INITIAL ? "*"
                                                            : "_");
}

static void
append_statements (GString *out, const SwStatechart *chart, const SwStatement *statement)
{
  for (; statement != NULL; statement = statement->next)
    if (statement->kind == SW_STATEMENT_IF)
      {
        g_string_append_printf (out, " if %s", chart->guards[statement->condition->guard].name);
        append_statements (out, chart, statement->then);
      }
    else
      g_string_append_printf (out, " /%s/", chart->actions[statement->name].name);
}

static void
append_transition (GString *out, const SwStatechart *chart, const SwChartTransition *transition)
{
  g_string_append (out, " (");
  for (guint32 i = 0; i < transition->n_keys; i++)
    for (gint64 key = transition->keys[i].low; key <= (gint64) transition->keys[i].high; key++)
      g_string_append_printf (out, "'%s' ", chart->events[key].name);
  if (transition->condition != NULL)
    g_string_append_printf (out, "[%s] ", transition->condition_text);
  g_string_append (out, "->");
  for (guint32 i = 0; i < transition->n_targets; i++)
    append_name (g_string_append_c (out, ' '), transition->targets[i]);
  append_statements (out, chart, transition->effect);
  g_string_append_c (out, ')');
}

static void
append_vertex (GString *out, const SwStatechart *chart, const SwVertex *vertex)
{
  static const char *const kinds[] = { "",      ":parallel", ":final", "",     ":history",
                                       ":deep", ":choice",   ":fork",  ":join" };

  append_name (out, vertex);
  g_string_append (out, kinds[vertex->kind]);
  g_string_append (out, vertex->is_accepting ? ":accepting" : "");
  if (vertex->title != NULL)
    g_string_append_printf (out, " title=<%s>", vertex->title);
  if (vertex->description != NULL)
    g_string_append_printf (out, " text=<%s>", vertex->description);
  if (vertex->note != NULL)
    g_string_append_printf (out, " note=<%s>", vertex->note);
  append_statements (g_string_append (out, vertex->on_entry ? " entry" : ""), chart,
                     vertex->on_entry);
  append_statements (g_string_append (out, vertex->on_exit ? " exit" : ""), chart, vertex->on_exit);
  for (guint32 i = 0; i < vertex->transitions.length; i++)
    append_transition (out, chart, &chart->transitions[vertex->transitions.items[i]]);
  for (guint32 i = 0; i < vertex->n_children; i++)
    append_vertex (g_string_append (out, i == 0 ? " { " : "; "), chart, vertex->children[i]);
  g_string_append (out, vertex->n_children > 0 ? " }" : "");
}

static SwReadResult
read_source (SwSource *source, const char *spec)
{
  const char *as = g_str_has_suffix (source->path, ".md") ? "mermaid" : NULL;

  return sw_find_reader (source, as, spec)->read (source, &(SwReadOptions){ .spec = spec });
}

static char *
describe (SwSource *source, const char *spec)
{
  SwReadResult result = read_source (source, spec);
  g_autoptr (GPtrArray) diagnostics = result.diagnostics;
  g_autoptr (SwStatechart) chart = result.statechart;
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < diagnostics->len; i++)
    {
      const SwDiagnostic *diagnostic = diagnostics->pdata[i];

      g_string_append_printf (out, "%u: %s\n",
                              diagnostic->span.source ? sw_span_get_position (diagnostic->span).line
                                                      : 0,
                              diagnostic->message);
    }
  for (guint32 i = 0; chart != NULL && i < chart->vertices[0]->n_children; i++)
    append_vertex (g_string_append (out, i > 0 ? "; " : ""), chart,
                   chart->vertices[0]->children[i]);
  return g_string_free (out, FALSE);
}

static void
check_text (const Case *test, const char *text)
{
  g_autoptr (SwSource) source = sw_source_new (test->path, text, strlen (text));
  g_autofree char *actual = describe (source, test->spec);
  gsize n_digits = strspn (test->expected, "0123456789");

  if (n_digits == 0 || test->expected[n_digits] != ':'
      || strncmp (actual, test->expected, n_digits + 1) != 0
      || strstr (actual, test->expected + n_digits + 2) == NULL)
    g_assert_cmpstr (actual, ==, test->expected);
}

static void
test_case (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (GString) windows = g_string_new (test->text);

  check_text (test, test->text);
  g_string_replace (windows, "\n", "\r\n", 0);
  check_text (test, g_string_prepend (windows, "\xef\xbb\xbf")->str);
  /* A file that is being typed is cut off anywhere. */
  for (gsize length = 0; length < strlen (test->text); length += 3)
    {
      g_autoptr (SwSource) source = sw_source_new (test->path, test->text, length);

      g_free (describe (source, test->spec));
    }
}

#define MERMAID NULL, "a.mmd", "stateDiagram-v2\n"
#define PLANTUML(text) NULL, "a.puml", "@startuml\n" text "@enduml\n"
#define DOT(text) NULL, "a.dot", "digraph {\n" text "}\n"
#define README                                                                                     \
  "README.md", "# Flow\n```mermaid\ngraph TD\nA-->B\n```\n## Door\n```mermaid\nstateDiagram\n"     \
               "shut\n```\n> ```mermaid\n> ---\n> title: \"A lamp\"\n> ---\n> stateDiagram-v2\n"   \
               "> off --> on: flip\n> ```\n"

static const Case cases[] = {
  { "mermaid/label", MERMAID "[*]-->a\na --> b : pay(card/cash) [sum > a[0]] / log(1, 2); ship\n",
    "* (-> a); a ('pay(card/cash)' [sum > a[0]] -> b /log(1, 2)/ /ship/); b" },
  { "mermaid/prose", MERMAID "a --> b: it's  done,<br/>at last. %% remark\nb --> a: /\n",
    "a ('it's done, at last.' -> b); b ('/' -> a)" },
  { "mermaid/entities", MERMAID "a --> b: I#47;O #91;x#93; / f()#59; g#semi;\n",
    "a ('I/O [x]' -> b /f()/ /g;/); b" },
  { "mermaid/slashes-in-words",
    MERMAID "a --> b: I/O error / log\na --> b: POST /a/b [ok]\nb --> a: see https://c/d\n"
            "b --> a: i/o\nb --> a: post /f\n",
    "a ('I/O error' -> b /log/) ('POST /a/b' [ok] -> b); "
    "b ('see https://c/d' -> a) ('i' -> a /o/) ('post' -> a /f/)" },
  { "mermaid/unlabelled", MERMAID "[*] --> a: boot / init\na --> b;\nb --> [*]\n",
    "* note=<boot> (-> a /init/); a ('b' -> b); b ('end' -> [*]); [*]:final" },
  { "mermaid/eventless", MERMAID "a --> b: [ready]\nb --> c: / tidy\n",
    "a ([ready] -> b); b (-> c /tidy/); c" },
  { "mermaid/several-starts", MERMAID "[*] --> a\n[*] --> b: renew\n",
    "* ('a' -> a) ('renew' -> b); a; b" },
  { "mermaid/choice-of-guards", MERMAID "state c <<choice>>\nc --> a\nc --> b: [x]\n",
    "c:choice ([x] -> b) (-> a); a; b" },
  { "mermaid/choice-of-events", MERMAID "state c <<choice>>\nc --> a\nc --> b: no\n",
    "c:choice ('a' -> a) ('no' -> b); a; b" },
  { "mermaid/joins-composite", MERMAID "x: Ex\nstate A {\n[*] --> x\n}\nstate B {\ny --> x\n}\n",
    "A { x title=<Ex>; * (-> x) }; B { y ('x' -> x) }" },
  { "mermaid/regions", MERMAID "state \"Long\" as P\n{\n[*] --> a\n--\nb --> [*]\n}\n",
    "P:parallel title=<Long> { _ { * (-> a); a }; _ { b ('end' -> P[*]2); P[*]2:final } }" },
  { "mermaid/descriptions",
    MERMAID "a: Idle\na: waits for I/O\na: entry / on()\na: exit [x] / off\na: tick / n++\n",
    "a title=<Idle> text=<waits for I/O> entry /on()/ exit if x /off/ ('tick' -> /n++/)" },
  { "mermaid/keywords-as-names", MERMAID "state --> note: go\nclass: Top\nété --> entry\n",
    "state ('go' -> note); note; class title=<Top>; été ('entry' -> entry); entry" },
  { "mermaid/styles", NULL, "a.mmd",
    "%%{init: {\n'theme': 'dark'}}%%\nstateDiagram\ndirection LR\naccDescr {\nx --> y\n}\n"
    "classDef hot fill:#f00\na:::hot --> b:::accepting : go\nclass a, b hot\n",
    "a ('go' -> b); b:accepting" },
  { "mermaid/notes", MERMAID "a\nnote left of a\n x --> y\nend note\nnote right of a: more\n",
    "a note=<x --> y\nmore>" },
  { "mermaid/one-line", MERMAID "state p { a --> b: go / f; g; b --> a: back }\n",
    "p { a ('go' -> b /f/ /g/); b ('back' -> a) }" },
  { "mermaid/open-note", MERMAID "a\nnote left of a\n", "3: no “end note”" },
  { "mermaid/open-brace", MERMAID "state a {\nb\n", "2: never closed" },
  { "mermaid/wrong-arrow", MERMAID "a -> b\n", "2: only arrow" },
  { "mermaid/words", MERMAID "Waiting for coin --> b\n", "2: several states" },
  { "mermaid/flowchart", NULL, "a.mmd", "%% x\ngraph TD\nA --> B\n",
    "2: “flowchart”, not a state" },
  { "markdown/several", NULL, README, "15: 1 or “Door” (line 8), 2 or “A lamp” (line 15)" },
  { "markdown/by-number", "1", README, "shut" },
  { "markdown/by-name", "A lamp", README, "off ('flip' -> on); on" },
  { "markdown/no-such-number", "3", README, "0: no one machine “3”" },
  { "plantuml/arrows",
    PLANTUML ("[*]->a\na -down-> b : x\\ny\nc <-- b : 2\nc -[#red,dashed]l-> d\nd <-up- a\n"
              "a -[hidden]-> c\n"),
    "* (-> a); a ('x y' -> b) ('d' -> d); b ('2' -> c); c ('d' -> d); d" },
  { "plantuml/styles",
    PLANTUML ("skinparam state {\nFontColor<<x>> red\n}\n/' a --> z\n'/\n' b --> z\n!theme plain\n"
              "<style>\na { b c }\n</style>\nlegend right\na --> z\nendlegend\nhide empty members\n"
              "state a <<x>> #pink ##[dashed]red : text\ntitle --> a : go /' why '/\n"),
    "a text=<text>; title ('go' -> a)" },
  { "plantuml/history", PLANTUML ("state A {\n[*] -> [H]\n[H] -> x\n}\nB --> A[H*] : back\n"),
    "A { * (-> A[H]); A[H]:history (-> x); x; A[H*]:deep }; B ('back' -> A[H*])" },
  { "plantuml/descriptions",
    PLANTUML ("state G {\nS: enter / {\\n f();\\n}\nS:Exit: g()\nS:Internal: e/h\nS : on k / i\n"
              "G : do / hum\n}\nstate L {\n}\n"),
    "G text=<do / hum> { S entry /f()/ exit /g()/ ('e' -> /h/) ('k' -> /i/) }; L" },
  { "plantuml/priorities",
    PLANTUML ("a --> c : 3. e\na --> b : 2. e [x]\na : 1. e / n++\na --> b : (f, g)\n"),
    "a ('e' [x] -> b /n++/) ('e' -> c /n++/) ('f' 'g' -> b) ('e' -> /n++/); c; b" },
  { "plantuml/declaration-wins",
    PLANTUML ("state A {\na --> B : go\na --> b : in\n}\nstate B {\nstate b\n}\n"),
    "A { a ('go' -> B) ('in' -> b) }; B { b }" },
  { "plantuml/dotted-names", PLANTUML ("state A.x\nstate B.x\nA.x --> B.x : go\n"),
    "A { x ('go' -> B.x) }; B { B.x }" },
  { "plantuml/points",
    PLANTUML ("state A {\nstate in <<entryPoint>>\nin --> a\n}\nstate z <<end>>\na --> z\n"),
    "A { in:choice (-> a); a ('z' -> z) }; z:final" },
  { "plantuml/notes",
    PLANTUML ("state a\nnote left of a : one\na --> b : e\nnote on link\nx --> y\nend note\n"
              "note \"free\" as N\nN .. a\n"),
    "a note=<one> ('e' -> b); b" },
  { "plantuml/markup",
    PLANTUML ("state a : **On Entry** / f\na : event e / g\na -> b : go\\n--\\nx = 2**3\n"),
    "a entry /f/ ('go' -> b /x = 2**3/) ('e' -> /g/); b" },
  { "plantuml/include", PLANTUML ("[*] --> a\n!include more.puml\n"), "3: “!include” is for" },
  { "plantuml/unknown-line", PLANTUML ("[*] --> a\nremove a\n"), "3: not understood" },
  { "plantuml/two-heads", PLANTUML ("[*] --> a\na <--> b\n"), "3: one head" },
  { "plantuml/sequence", PLANTUML ("Alice -> Bob : hello\n"), "2: a sequence diagram" },
  { "plantuml/class", PLANTUML ("A --> B\nclass A {\n}\n"), "3: a class diagram" },
  { "plantuml/several", "Two", "a.pu",
    "@startuml\nA -> B\n@enduml\n@startuml\nstate a\n@enduml\n@startuml Two\nstate b\n@enduml\n",
    "b" },
  { "dot/start", DOT ("a [shape=doublecircle]\n__start0 [label=\"\"]\n__start0 -> b -> a\n"),
    "a:accepting; * (-> b); b ('a' -> a)" },
  { "dot/unmarked",
    DOT ("key [shape=note]\n\"x, y\" [label=\"X\\nmore\"]\n\"x, y\" -> b [label=go]\n"),
    "x, y title=<X> text=<more> ('go' -> b); b" },
  { "dot/odd-start", DOT ("z [shape=doublecircle]\na -> z\n"), "2: nothing marks the start" },
  { "dot/lists",
    DOT ("a -> a [label=\"0, f(1,2) / out\"]\na -> a [label=\",\"]\na -> a [label=\"/\"]\n"
         "a -> a [label=\"x/1\\ny/2\"]\na -> a [label=\"[a-z]\"]\n"),
    "a ('0' 'f(1,2)' -> a /out/) (',' -> a) ('/' -> a) ('x' -> a /1/) ('y' -> a /2/) ('[a-z]' -> "
    "a)" },
  { "dot/moore", DOT ("s [shape=record, label=\"s|1\"]\n"), "s entry /1/" },
  { "dot/groups",
    DOT ("edge [label=e]\n{ a b } -> c\nc:n -> a [dir=back, label=<x<br/><b>&lt;</b>>]\n"
         "a -> b [style=invis]\n"),
    "a ('e' -> c) ('x <' -> c); b ('e' -> c); c" },
  { "dot/old-line-ends", NULL, "a.gv", "// c\rdigraph {\r// d\ra -> b\r}\r", "a ('b' -> b); b" },
  { "dot/syntax-error", DOT ("a -> b\n/* c\n*/ b -> ;\n"), "4: near “;”" },
  { "dot/after-the-end", DOT ("a -> b\n}\nb -> c\n"), "4: comes after" },
  { "dot/second-graph", "two", "a.gv", "digraph one { a }\n\ndigraph two {\nb -> [\n}\n",
    "4: near" },
  { "dot/undirected", NULL, "a.gv", "graph { a -- b }", "1: no direction" },
  { "dot/epsilon", DOT ("a -> b [label=\"x, &epsilon;\"]\n"), "2: “ε” is not supported" },
  { "dot/nfa", DOT ("a -> a [label=x]\na -> b [label=x]\nb [peripheries=2]\n"), "3: an NFA" },
  { "dot/cluster", DOT ("compound=true\na -> b [ltail=cluster_a]\n"), "3: “ltail”" },
  { "dot/from-ragel", DOT ("ENTRY [shape=point]\nENTRY -> 1 [label=\"IN\"]\n"), "3: ragel -V" },
};

static void
assert_spans (SwSpan span, const char *expected)
{
  g_autofree char *actual = sw_span_dup_text (span);

  g_assert_cmpstr (actual, ==, expected);
}

/* Each text has the states a and b, and one transition between them. */
static void
check_spans (const char *path, const char *text, const char *arrow, const char *declaration)
{
  g_autoptr (SwSource) source = sw_source_new (path, text, strlen (text));
  SwReadResult result = read_source (source, NULL);
  g_autoptr (GPtrArray) diagnostics = result.diagnostics;
  g_autoptr (SwStatechart) chart = result.statechart;
  const SwChartTransition *transition = &chart->transitions[0];

  assert_spans (transition->span, arrow);
  assert_spans (transition->trigger_span, "go on");
  assert_spans (transition->condition->span, "ok");
  assert_spans (transition->effect->span, "act");
  assert_spans (transition->source->name_span, "a");
  assert_spans (transition->targets[0]->name_span, "b");
  assert_spans (transition->targets[0]->span, declaration);
}

static void
test_spans (void)
{
  check_spans ("a.md",
               "- x\n  ```mermaid\n  stateDiagram\n  a --> b: go on [ ok ] / act %% c\n"
               "  state b { c }\n  ```\n",
               "a --> b: go on [ ok ] / act", "state b { c }");
  check_spans ("a.dot", "digraph { a -> b [label=\"go on [ok] / act\"]; \"b\" [color=red] }",
               "a -> b [label=\"go on [ok] / act\"]", "\"b\" [color=red]");
  check_spans ("a.puml", "b <- a: go on [ok]/act\nstate b {\n}\n", "b <- a: go on [ok]/act",
               "state b {\n}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (argc > 1)
    {
      g_autoptr (SwSource) source = sw_source_load (argv[1], NULL, NULL);
      g_autofree char *text = describe (source, argv[2]);

      return puts (text) < 0;
    }
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/diagrams/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/diagrams/spans", test_spans);
  return g_test_run ();
}
