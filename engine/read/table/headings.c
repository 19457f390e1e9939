#include "engine/read/table/headings.h"

/* The most that a header is searched for headings. */
#define MAX_WIDTH 1024

/* What may follow a heading without changing its meaning. */
#define STATE_ENDINGS "state|states|status|statename|stateid|node|phase|stage|mode|step|name|id|s"
#define ENDINGS "s|name|id|type|function|fn"

/* The best comes first. */
static const char *const headings[SW_N_COLUMNS] = {
  [SW_COLUMN_SOURCE] =
      "src|from|source|current|present|cur|curr|old|prev|previous|origin|state|status|q|"
      "estado|estadoactual|estadoatual|origen|origem|zustand|von|état|etat|当前状态|源状态|"
      "起始状态|"
      "原状态|状态|現在の状態|현재상태|состояние|текущеесостояние",
  [SW_COLUMN_TARGET] =
      "dst|to|dest|destination|target|tgt|next|new|goto|goesto|movesto|transitionto|transitionsto|"
      "allowednext|validnext|allowedto|allowedtransition|validtransition|possibletransition|"
      "possiblenext|cantransitionto|canmoveto|cangoto|allowedtarget|validtarget|resultingstate|"
      "resultstate|resultingstatus|stateafter|"
      "statenext|stateto|destino|estadosiguiente|siguienteestado|próximoestado|folgezustand|nach|"
      "étatsuivant|目标状态|下一状态|下一个状态|新状态|次の状態|다음상태|следующеесостояние",
  [SW_COLUMN_ARROW] = "fromto|transition|statetransition|statechange",
  [SW_COLUMN_EVENT] = "event|trigger|evt|signal|stimulus|onevent|evento|ereignis|événement|事件|"
                      "触发事件|触发|イベント|이벤트|событие",
  [SW_COLUMN_SYMBOL] = "input|symbol|inputsymbol|on|char|character|letter|read|entrada|simbolo|"
                       "símbolo|eingabe|输入",
  [SW_COLUMN_PATTERN] = "regex|regexp|pattern",
  [SW_COLUMN_CONDITION] = "condition|cond|when|condición|condição|bedingung|条件|触发条件|转移条件|"
                          "转换条件|조건|условие",
  [SW_COLUMN_GUARD] = "guard|guardcondition|precondition|if|onlyif|requires|守卫|前置条件",
  [SW_COLUMN_UNLESS] = "unless",
  [SW_COLUMN_BEFORE] = "before",
  [SW_COLUMN_CALLBACK] = "callback|handler|eventhandler",
  [SW_COLUMN_ACTION] = "action|effect|sideeffect|do|acción|ação|aktion|动作|действие",
  [SW_COLUMN_OUTPUT] = "output|out|emit|salida|ausgabe|输出",
  [SW_COLUMN_AFTER] = "after",
  [SW_COLUMN_FINAL] =
      "final|accepting|accept|isfinal|isaccepting|isaccept|terminal|isterminal|"
      "finalstate|acceptstate|acceptingstate|isacceptstate|"
      "isacceptingstate|isfinalstate|isterminalstate|isterminating|isterminatingstate",
  [SW_COLUMN_INITIAL] = "initial|start|starting|isinitial|isstart|initialstate|startstate|"
                        "isinitialstate|isstartstate",
};

/* These count only where a table has no better heading for a column that it needs. */
#define OTHER_SOURCES                                                                              \
  "initialstate|startstate|startingstate|initial|start|statefrom|statebefore|before"
#define OTHER_TARGETS "finalstate|endstate|endingstate|end|after|result|outcome|transition"
#define OTHER_EVENTS                                                                               \
  "name|command|cmd|message|msg|operation|method|function|transition|label|via|action|token|key|"  \
  "delta|cause|reason"

const char *
sw_heading_normalize (SwArena *arena, const char *heading)
{
  char *word = sw_arena_alloc (arena, strlen (heading) * 2 + 1);
  char *end = word;
  int depth = 0;

  for (const char *at = heading; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      depth += (c == '(' && end > word) - (c == ')' && depth > 0);
      if (depth == 0 && g_unichar_isalnum (c))
        end += g_unichar_to_utf8 (g_unichar_tolower (c), end);
    }
  return word;
}

/* Lower is better. G_MAXINT if the heading is none of these, with or without an ending. */
static int
rank (const char *words, const char *endings, const char *word)
{
  char stem[64];
  gsize length = g_strlcpy (stem, word, sizeof stem);
  int place = sw_find_word (words, word);

  if (place >= 0)
    return 2 * place;
  while (length < sizeof stem && length-- > 2)
    {
      stem[length] = '\0';
      if (sw_find_word (endings, word + length) >= 0 && (place = sw_find_word (words, stem)) >= 0)
        return 2 * place + 1;
    }
  return G_MAXINT;
}

static const char *
get_endings (SwColumn column)
{
  return column <= SW_COLUMN_TARGET ? STATE_ENDINGS : ENDINGS;
}

gboolean
sw_heading_is (const char *word, SwColumn column)
{
  return rank (headings[column], get_endings (column), word) != G_MAXINT;
}

gboolean
sw_heading_is_known (const char *word)
{
  for (SwColumn column = 0; column < SW_N_COLUMNS; column++)
    if (sw_heading_is (word, column))
      return TRUE;
  return FALSE;
}

gboolean
sw_key_names_transitions (SwArena *arena, const char *key)
{
  return rank ("transition|statetransition|delta|δ", "s|table|function|func|map",
               sw_heading_normalize (arena, key))
         != G_MAXINT;
}

SwColumns
sw_columns_new (guint32 width)
{
  SwColumns columns = { .width = width };

  for (SwColumn column = 0; column < SW_N_COLUMNS; column++)
    columns.places[column] = SW_NONE;
  return columns;
}

SwColumn
sw_columns_get (const SwColumns *columns, guint32 place)
{
  SwColumn column = 0;

  while (column < SW_N_COLUMNS && columns->places[column] != place)
    column++;
  return column;
}

gboolean
sw_columns_have_states (const SwColumns *columns)
{
  return sw_columns_have (columns, SW_COLUMN_ARROW)
         || (sw_columns_have (columns, SW_COLUMN_SOURCE)
             && sw_columns_have (columns, SW_COLUMN_TARGET));
}

static gboolean
has_any (const SwColumns *columns, SwColumn first, SwColumn last)
{
  while (first <= last && !sw_columns_have (columns, first))
    first++;
  return first <= last;
}

gboolean
sw_columns_have_trigger (const SwColumns *columns)
{
  return has_any (columns, SW_COLUMN_EVENT, SW_COLUMN_GUARD);
}

typedef struct
{
  SwColumns columns;
  const char **words; /* NULL once it has its meaning */
  guint32 n_words;
} Header;

static void
assign (Header *header, SwColumn column, guint32 place)
{
  header->columns.places[column] = place;
  header->words[place] = NULL;
}

/* Gives a kind of column the best heading before a place, unless it has one. */
static void
choose (Header *header, SwColumn column, const char *words, guint32 end)
{
  const SwCell *cells = header->columns.header->cells;
  guint32 best = SW_NONE;
  int best_rank = G_MAXINT;

  if (sw_columns_have (&header->columns, column))
    return;
  for (guint32 i = 0; i < MIN (end, header->n_words); i++)
    {
      int own = header->words[i] ? rank (words, get_endings (column), header->words[i]) : G_MAXINT;

      /* “src (old)” is not as good as “src”. */
      if (own != G_MAXINT)
        own = 2 * own + (g_ascii_strcasecmp (cells[i].text, header->words[i]) != 0);
      if (own < best_rank)
        best = i, best_rank = own;
    }
  if (best == SW_NONE)
    return;
  assign (header, column, best);
  for (guint32 i = 0; i < header->n_words; i++)
    if (header->words[i] != NULL && g_ascii_strcasecmp (cells[i].text, cells[best].text) == 0)
      header->columns.repeated = &cells[i];
}

/* For such headings as “Triggering event” and “Actions / side effects”. */
static void
choose_by_part (Header *header, SwColumn column, const char *part)
{
  for (guint32 i = 0; i < header->n_words && !sw_columns_have (&header->columns, column); i++)
    if (header->words[i] != NULL && strstr (header->words[i], part) != NULL
        && strstr (header->words[i], "transaction") == NULL)
      assign (header, column, i);
}

static gboolean
has_heading (const SwGridRow *row, const char *words)
{
  for (guint32 i = 0; i < row->n_cells; i++)
    if (sw_cell_is (&row->cells[i], words))
      return TRUE;
  return FALSE;
}

static void
choose_trigger (Header *header)
{
  SwColumns *columns = &header->columns;

  choose (header, SW_COLUMN_CONDITION, headings[SW_COLUMN_CONDITION], SW_NONE);
  if (columns->is_native)
    {
      if (has_heading (columns->header, "event"))
        choose (header, SW_COLUMN_EVENT, "event", SW_NONE);
      return;
    }
  for (SwColumn column = SW_COLUMN_EVENT; column <= SW_COLUMN_PATTERN; column++)
    if (!has_any (columns, SW_COLUMN_EVENT, SW_COLUMN_PATTERN))
      choose (header, column, headings[column], SW_NONE);
  if (has_any (columns, SW_COLUMN_EVENT, SW_COLUMN_PATTERN))
    return;
  choose_by_part (header, SW_COLUMN_EVENT, "trigger");
  choose_by_part (header, SW_COLUMN_EVENT, "event");
  if (!sw_columns_have (columns, SW_COLUMN_EVENT))
    choose_by_part (header, SW_COLUMN_SYMBOL, "input");
  columns->is_sure |= has_any (columns, SW_COLUMN_EVENT, SW_COLUMN_SYMBOL);
  /* An action that stands after the condition is what follows from that. */
  if (!has_any (columns, SW_COLUMN_EVENT, SW_COLUMN_SYMBOL))
    choose (header, SW_COLUMN_EVENT, OTHER_EVENTS, columns->places[SW_COLUMN_CONDITION]);
}

static gboolean
says_state (const Header *header, SwColumn column)
{
  guint32 place = header->columns.places[column];

  return place != SW_NONE
         && strcasestr (header->columns.header->cells[place].text, "state") != NULL;
}

SwColumns
sw_columns_from_header (SwArena *arena, const SwGridRow *row)
{
  Header header = { sw_columns_new (row->n_cells), .n_words = MIN (row->n_cells, MAX_WIDTH) };
  SwColumns *columns = &header.columns;

  header.words = sw_arena_new0 (arena, const char *, header.n_words);
  for (guint32 i = 0; i < header.n_words; i++)
    header.words[i] = sw_heading_normalize (arena, row->cells[i].text);
  columns->header = row;
  columns->is_native =
      has_heading (row, "src") && has_heading (row, "dst") && has_heading (row, "event|condition");
  columns->is_python =
      has_heading (row, "trigger") && has_heading (row, "source") && has_heading (row, "dest");

  choose (&header, SW_COLUMN_SOURCE, headings[SW_COLUMN_SOURCE], SW_NONE);
  choose (&header, SW_COLUMN_TARGET, headings[SW_COLUMN_TARGET], SW_NONE);
  if (!has_any (columns, SW_COLUMN_SOURCE, SW_COLUMN_TARGET))
    choose (&header, SW_COLUMN_ARROW, headings[SW_COLUMN_ARROW], SW_NONE);
  if (!sw_columns_have (columns, SW_COLUMN_ARROW))
    {
      choose (&header, SW_COLUMN_SOURCE, OTHER_SOURCES, SW_NONE);
      choose_by_part (&header, SW_COLUMN_TARGET, "nextstate");
      choose (&header, SW_COLUMN_TARGET, OTHER_TARGETS, SW_NONE);
    }
  columns->is_sure =
      says_state (&header, SW_COLUMN_SOURCE) && says_state (&header, SW_COLUMN_TARGET);
  choose_trigger (&header);
  for (SwColumn column = SW_COLUMN_GUARD; column < SW_N_COLUMNS; column++)
    choose (&header, column, headings[column], SW_NONE);
  if (!columns->is_native)
    {
      choose_by_part (&header, SW_COLUMN_GUARD, "guard");
      if (!sw_columns_have (columns, SW_COLUMN_GUARD))
        choose_by_part (&header, SW_COLUMN_GUARD, "condition");
      choose_by_part (&header, SW_COLUMN_ACTION, "action");
      choose_by_part (&header, SW_COLUMN_ACTION, "effect");
    }
  columns->is_sure |= columns->is_native || has_heading (row, "event|trigger|input|symbol|guard");
  return *columns;
}

const char *
sw_columns_from_option (SwArena *arena, const char *option, SwColumns *columns)
{
  g_autofree char *valid = g_utf8_make_valid (option, -1);
  g_auto (GStrv) names = g_strsplit (valid, ",", -1);

  *columns = sw_columns_new (g_strv_length (names));
  for (guint32 i = 0; names[i] != NULL; i++)
    {
      const char *word = sw_heading_normalize (arena, names[i]);
      SwColumn column = 0;

      if (*word == '\0')
        continue;
      while (column < SW_N_COLUMNS && !sw_heading_is (word, column))
        column++;
      /* A second column of guards or actions. */
      if (column == SW_COLUMN_GUARD && sw_columns_have (columns, column))
        column = SW_COLUMN_CONDITION;
      else if (column == SW_COLUMN_ACTION && sw_columns_have (columns, column))
        column = SW_COLUMN_OUTPUT;
      if (column == SW_N_COLUMNS || sw_columns_have (columns, column))
        return sw_arena_strdup (arena, names[i]);
      columns->places[column] = i;
    }
  return NULL;
}
