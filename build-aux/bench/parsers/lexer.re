/* The tokens of lexer.rl. This lexer stops at the NUL after the input, which is re2c's fastest way,
 * and so has no test for the end at each byte. */
#include "timing.h"

unsigned long
parse (const char *start, const char *pe)
{
  const unsigned char *p = (const unsigned char *) start;
  const unsigned char *marker = p;
  unsigned long sum = 1;

  for (;;)
    {
      const unsigned char *ts = p;
      /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = p;
        re2c:define:YYMARKER = marker;
        re2c:yyfill:enable = 0;

        "break" | "char" | "const" | "else" | "for" | "if" | "int" | "return" | "static" | "struct"
          | "void" | "while"                      { sum += 1 + (p - ts); continue; }
        [a-zA-Z_] [a-zA-Z0-9_]*                   { sum += 2 + (p - ts); continue; }
        [0-9]+ ("." [0-9]+)? | "0x" [0-9a-fA-F]+  { sum += 3 + (p - ts); continue; }
        ["] ([^"\\\n\x00] | [\\] [^\x00])* ["]    { sum += 4 + (p - ts); continue; }
        "==" | "!=" | "<=" | ">=" | "&&" | "||" | "++" | "--" | "->" { sum += 5; continue; }
        [(){}[\];,.=<>+\-*/&|!?:]                 { sum += 6; continue; }
        "/*" ([^*\x00] | "*"+ [^*/\x00])* "*"+ "/" { continue; }
        "//" [^\n\x00]*                           { continue; }
        [ \t\r\n]+                                { continue; }
        *                                         { return ts == (const unsigned char *) pe ? sum : 0; }
      */
    }
}
