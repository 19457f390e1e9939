%%{ machine cdata;
  name = alpha alnum*;
  main := |*
    '<![CDATA[' any* ']]>' => { emit(CData, ts, te) };
    '<!--' any* :>> '-->' => { emit(Comment, ts, te) };
    '<' name '>' => { emit(Open, ts, te) };
    '</' name '>' => { emit(Close, ts, te) };
    [^<]+ => { emit(Text, ts, te) };
  *|;
}%%
