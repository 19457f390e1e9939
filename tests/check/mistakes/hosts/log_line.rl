%%{ machine log_line;
  action mark { mark = p; }
  action host { entry.host = copy(mark, p); }
  action date { parse_date(&entry, mark, p); }
  action status { entry.status = entry.status * 10 + (fc - '0'); }
  action done { submit(&entry); }
  host = (alnum | [.\-])+ >mark %host;
  date = '[' print+ >mark %date ']';
  line = host ' - ' date ' ' digit{3} $status '\n' @done;
  main := line*;
}%%
