%%{
  machine bench;
  include common "common.rl";

  crlf    = '\r\n';
  token   = (alnum | [!#$%&'*+\-.^_`|~])+;
  text    = any - (cntrl - '\t');
  path    = ('/' (graph - [?#])*) >mark %field;
  query   = (graph - '#')* >mark %field;
  header  = token >mark %field ':' [ \t]* <: text* >mark %field crlf;
  request = upper+ >mark %field ' ' path ('?' query)? ' HTTP/1.' [01] crlf header* crlf;

  main := request*;
}%%
