#include "ui/chart/legend/samples.h"

#include <glib/gi18n-lib.h>

#define RULES (1 << SW_LEGEND_RULES)
#define STATES (1 << SW_LEGEND_STATES)
#define PATH (1 << SW_LEGEND_PATH)
#define CHART (1 << SW_LEGEND_STATECHART)

#define WITH_DOTS "entry state arrow transition pseudostate"

static const SwLegendSample samples[] = {
  { RULES, N_ ("Box and pill"), N_ ("A rule, and a literal after it. Click a box to open it."),
    .grammar = "key = alpha+ digit; name = key '.' key; main := name ':';" },
  { RULES, N_ ("Frame"), N_ ("An open rule. Click its name to close it."),
    .grammar = "name = alpha+ digit; main := name;", .open = "name" },
  { RULES, N_ ("Stack"), N_ ("Any one of them, in the order of the source."),
    .grammar = "main := 'GET' | 'PUT';" },
  { RULES, N_ ("Panel"), N_ ("Any one of many."),
    .grammar = "main := 'Ja' | 'Fe' | 'Mr' | 'Ap' | 'My' | 'Jn' | 'Jl' | 'Au';" },
  { RULES, N_ ("Line above"), N_ ("A way round what may be left out."),
    .grammar = "main := ('a' digit)?;" },
  { RULES, N_ ("Line below"),
    N_ ("A way back, for what repeats. If the rounds are counted, a run shows which it is in."),
    .grammar = "main := ('a' 'b'){2,5};", .input = "aba" },
  { RULES, N_ ("Dotted line"), N_ ("The row goes on below."),
    .grammar = "main := 'Content' '-' 'Length' ':' space* digit+;", .width = 300 },
  { RULES, N_ ("Dashed frame"), N_ ("What is inside, less what its caption excludes."),
    .grammar = "main := (alpha alnum*) - 'if';" },
  { RULES, N_ ("Bar on the line"),
    N_ ("The left part goes on only until the right one takes over."),
    .grammar = "main := any* :>> '*/';" },
  { RULES, N_ ("Dot, red square"),
    N_ ("An action, and an error action. Point at one for its name."),
    .grammar = "action a {} action e {} main := 'ab' %a 'cd' $!e;" },
  { RULES, N_ ("Filled, and tinted"), N_ ("What read the last key, and the way taken to it."),
    .grammar = "main := 'a' 'b' 'c';", .input = "ab" },
  { RULES, N_ ("Two are filled"), N_ ("The input so far can be read in two ways."),
    .grammar = "main := 'ab' | 'ac';", .input = "a" },
  { RULES, N_ ("Red, with a cross"), N_ ("What was expected where the input was rejected."),
    .grammar = "main := 'a' 'b' 'c';", .input = "ax" },
  { RULES, N_ ("Numbered list"),
    N_ ("A scanner’s patterns. They fade as they drop out; the longest match wins, then the "
        "first."),
    .grammar = "main := |* 'if'; digit+; alpha+; *|;", .input = "if", .back = 2 },
  { RULES, N_ ("Arrows between boxes"), N_ ("Modes, and the jumps between them. A call is dashed."),
    .grammar = "text := 'x' @{ fret; }; note := 'x';"
               "main := '\"' @{ fcall text; } '#' @{ fgoto note; };",
    .roles = "mode jump", .is_closed = TRUE },
  { RULES, N_ ("Solid and dashed ways"), N_ ("The two readings of the selected finding."),
    .grammar = "main := 'a' | [ab];", .has_rivals = TRUE },

  { STATES, N_ ("Circles and an arrow"),
    N_ ("States, and an edge with the keys that take it. Its actions follow the slash. A double "
        "circle is final."),
    .grammar = "action save {} main := digit @save;" },
  { PATH, N_ ("Circles and an arrow"),
    N_ ("The states and edges of this run, each once, in the order that it met them. Actions "
        "follow the slash."),
    .grammar = "action save {} main := digit @save;", .input = "1" },
  { STATES | PATH, N_ ("A name on an arrow"),
    N_ ("A class of keys, as the grammar calls it. Point at it for the keys."),
    .grammar = "token = alnum | [!#$%&*]; main := token;", .input = "a", .back = 1 },
  { STATES, N_ ("IN"), N_ ("Where runs start. A name there is an entry point."),
    .grammar = "main := '';", .roles = "entry state" },
  { STATES | PATH, N_ ("Filled circle, thick arrow"),
    N_ ("The current state, and the edge just taken. The way so far is tinted."),
    .grammar = "main := 'a' 'b';", .input = "ab", .back = 1 },
  { STATES, N_ ("Red, with a cross"), N_ ("The state that rejected a key."),
    .grammar = "main := 'a';", .input = "x" },
  { PATH, N_ ("Dashed note"), N_ ("What could come next in the current state."),
    .grammar = "main := (digit | '-' 'x')?;", .input = "", .roles = "state next" },
  { PATH, N_ ("Red note"), N_ ("Where the run fails: what it found there, and what it expected."),
    .grammar = "main := digit;", .input = "x", .roles = "state failure" },
  { STATES, N_ ("Small arrow to a name"),
    N_ ("The edge leads to a state that is drawn elsewhere, or to the error state. DEF is every "
        "other key."),
    .grammar = "action fail {} main := 'a'* $^fail;" },
  { STATES | PATH, N_ ("A word in double quotes"),
    N_ ("One edge for each character. The tab names the state that the run is in."),
    .grammar = "main := 'Transfer-Encoding';", .input = "Transfer-Encoding", .back = 12 },
  { STATES | PATH, N_ ("A count in braces"),
    N_ ("A row of like states. The tab names the state and the round that the run is in."),
    .grammar = "main := digit{20};", .input = "12345678901234567890", .back = 13 },
  { STATES, N_ ("Footnote"),
    N_ ("What many states do alike, such as an error action, is said once. It holds for the states "
        "with its letter, or else for most."),
    .grammar = "action fail {} main := 'abc' $!fail 'defghi';", .roles = "footnote" },
  { STATES | PATH, N_ ("A name after =>"), N_ ("A scanner ends a token of that pattern."),
    .grammar = "dot = '.'; main := |* dot; *|;", .input = ".", .back = 1 },
  { STATES | PATH, N_ ("Dashed arrow or purple name"),
    N_ ("An action jumps, calls or returns there."),
    .grammar = "action go { fgoto b; } b := ''; main := 'a' @go;", .input = "a", .back = 1 },
  { STATES | PATH, N_ ("Small print"),
    N_ ("What a state itself runs: on the way TO or FROM it, or at EOF."),
    .grammar = "action done {} main := '' %/done;", .input = "", .back = 1 },

  { CHART, N_ ("Boxes and an arrow"),
    N_ ("States, and a transition: its event, its guard in brackets, and its actions after the "
        "slash."),
    .grammar = "A --> B : go [ready] / log" },
  { CHART, N_ ("Dot, and ring"), N_ ("Where a run starts, and a final state. So is a double box."),
    .grammar = "[*] --> A\nA --> [*] : stop", .roles = WITH_DOTS },
  { CHART, N_ ("Lines in a box"),
    N_ ("What runs on entry and on exit, and the events that the state takes without being left."),
    .grammar = "A : entry / open\nA : on tick / count" },
  { CHART, N_ ("Frame"), N_ ("A state with states inside it. Click its name to fold it."),
    .grammar = "state On {\nA --> B : go\n}", .roles = WITH_DOTS },
  { CHART, N_ ("Box with a triangle"),
    N_ ("A folded state, which names the active state inside it. Click it to unfold it."),
    .grammar = "state On {\nIdle --> Busy : go\n}", .input = "", .is_closed = TRUE },
  { CHART, N_ ("Dashed line or outline"), N_ ("Regions, which are all active at once."),
    .grammar = "state On {\nA\n--\nB\n}", .roles = WITH_DOTS },
  { CHART, N_ ("H in a circle"),
    N_ ("History: back to the state that was last active there. H* goes back at every depth."),
    .grammar = "A --> [H] : resume" },
  { CHART, N_ ("Diamond"), N_ ("A choice between its arrows."),
    .grammar = "state c <<choice>>\nA --> c : go\nc --> B : [ok]\nc --> C : [else]" },
  { CHART, N_ ("Bar"), N_ ("A fork into several regions, or a join that waits for them all."),
    .grammar = "state f <<fork>>\nA --> f : go\nstate On {\nB\n--\nC\n}\nf --> B\nf --> C",
    .roles = "pseudostate arrow transition" },
  { CHART, N_ ("Dotted box"), N_ ("The source of the transitions that every state has."),
    .grammar = "A --> A : reset\nB --> A : reset\nC --> A : reset\nD --> A : reset\nE --> A : "
               "reset\nF --> A : reset",
    .roles = "any" },
  { CHART, N_ ("Filled box, thick arrow"),
    N_ ("An active state, and a transition just taken. The way so far is tinted."),
    .grammar = "A --> B : on\nB --> C : go", .input = "on,go" },
  { CHART, N_ ("Label with a triangle"), N_ ("Its event is possible now."),
    .grammar = "A --> B : go", .input = "" },
  { CHART, N_ ("Red, with a cross"), N_ ("The active states, none of which takes the event."),
    .grammar = "A --> B : go", .input = "go,go" },
  { CHART, N_ ("Red dot, triangle, diamond"),
    N_ ("A breakpoint, a finding, and a difference from the compared machine."),
    .grammar = "A --> B : a\nB --> C : b",
    .marks = { SW_MARK_BREAKPOINT, SW_MARK_FINDING, SW_MARK_DIFFERS } },
  { CHART, N_ ("Green, or dotted"),
    N_ ("With coverage on: what the cases reach, and what they miss."), .grammar = "A --> B : a",
    .marks = { SW_MARK_COVERED, SW_MARK_UNCOVERED } },

  { RULES | STATES | PATH, N_ ("Red dot, triangle, diamond"),
    N_ ("A breakpoint, a finding, and a difference from the compared machine."),
    .grammar = "main := 'a' 'b' 'c'*;", .input = "ab",
    .marks = { SW_MARK_BREAKPOINT, SW_MARK_FINDING, SW_MARK_DIFFERS } },
  { RULES | STATES | PATH, N_ ("Green, or dotted"),
    N_ ("With coverage on: what the cases reach, and what they miss."),
    .grammar = "main := 'a' 'b';", .input = "a", .marks = { SW_MARK_COVERED, SW_MARK_UNCOVERED } },
};

const SwLegendSample *
sw_legend_get_samples (guint *n_samples)
{
  *n_samples = G_N_ELEMENTS (samples);
  return samples;
}
