/* The head of an HTTP/1 request. */

%%{
  machine http;
  alphtype unsigned char;

  action mark   { mark = p; }
  action method { show ("method", mark, p); }
  action target { show ("target", mark, p); }
  action name   { show ("name", mark, p); }
  action value  { show ("value", mark, p); }

  crlf    = '\r\n';
  blank   = [ \t];
  token   = (alnum | [!#$%&'*+\-.^_`|~])+;
  visible = graph | 0x80..0xff;

  method  = upper+ >mark %method;
  target  = graph+ >mark %target;
  version = 'HTTP/1.' [01];
  request_line =
    method ' ' target ' ' version crlf;

  field_name  = token >mark %name;
  field_value =
    (visible (visible | blank)*) >mark %value;
  header =
    field_name ':' blank* field_value? crlf;

  request = request_line header* crlf;

  main := request;
}%%

#include <stdio.h>

%% write data;

static void
show (const char *what, const unsigned char *start, const unsigned char *end)
{
  printf ("%s: %.*s\n", what, (int) (end - start), start);
}

int
main (void)
{
  static unsigned char buffer[8192];
  const unsigned char *p = buffer;
  const unsigned char *pe = buffer + fread (buffer, 1, sizeof buffer, stdin);
  const unsigned char *mark = p;
  int cs;

  %% write init;
  %% write exec;

  return cs >= http_first_final ? 0 : 1;
}
