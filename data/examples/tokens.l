/* The tokens of a small language. Build it with: flex tokens.l && cc lex.yy.c */
%option noyywrap
%x STRING COMMENT

DIGIT   [0-9]
LETTER  [A-Za-z_]
NAME    {LETTER}({LETTER}|{DIGIT})*

%%
if|else               printf("keyword %s\n", yytext);
{NAME}                printf("name %s\n", yytext);
{DIGIT}+              printf("number %s\n", yytext);
"=="|[=+;]            printf("sign %s\n", yytext);
\"                    BEGIN(STRING);
"/*"                  BEGIN(COMMENT);
[ \t\n]+              ;
.                     printf("stray %s\n", yytext);

<STRING>{
  [^"\\]+             printf("text %s\n", yytext);
  \\(.|\n)?           printf("escape %s\n", yytext);
  \"                  BEGIN(INITIAL);
}

<COMMENT>{
  "*/"                BEGIN(INITIAL);
  .|\n                ;
}

<STRING,COMMENT><<EOF>>  { puts("not closed"); return 1; }
%%

int main(void)
{
  return yylex();
}
