%%{ machine crlf_class;
  action mark { from = p }
  action reason { reason = data[from...p] }
  action code { code = data[from...p].to_i }
  crlf = '\r\n';
  text = [^\r\n]*;
  main := 'HTTP/1.' [01] ' ' digit{3} >mark %code ' ' text >mark %reason crlf;
}%%
