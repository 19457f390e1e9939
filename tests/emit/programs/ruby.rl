# frozen_string_literal: true
# The ways in which Ragel's Ruby differs from its C, and in which a program meets the code.
class Lexer
  %%{
    machine lexer;
    access @;
    variable p @at;
    export BANG = '!';
    main := |* [^ !]+ => { words << @data[@ts...@te] }; ' '; BANG => { fbreak; }; *|;
    write data;
    write exports;
  }%%

  def self.run(data)
    @data, @at, eof, words = data, nil, data.length, []
    %%{ write init; write exec; }%%
    [words, @cs, @at, @ts, lexer_ex_BANG, lexer_en_main]
  end
end
["a bc d!e", "né €", "né €".b, "né".encode("UTF-16LE"), [97, 300, 32, 98]].each do |data|
  puts Lexer.run(data).inspect
end

%%{ machine high; main := 0xc3 any; write data; }%%
def self.high(data)
  %%{ write init; write exec; }%%
  [cs, p]
end
puts "high keys: #{high([0xc3, 1])} #{high([-61, 200])}"

%%{
  machine block;
  other := 'x';
  main := 'a' @{ [1].each { fgoto other; }; log << 1 } @{ log << 2 } 'b';
  write data;
}%%
def self.block(data, log = [])
  %%{ write init; write exec; }%%
  [cs, p, log]
end
puts "a jump in a block: #{block('ax')}"

%%{ machine past; other := 'x' @{ log << 1; fbreak; }; main := 'a' %/{ fgoto other; }; write data; }%%
def self.past(data, log = [])
  pe = eof = 1
  %%{ write init; write exec; }%%
  [cs, p, log]
end
puts "fgoto at the end: #{past('a-x')}"

%%{ machine refill; main := 'a' @{ data = "éé!" } any '!' @{ late = 1 } @{ log << late }; write data; }%%
def self.refill(data, log = [])
  %%{ write init; write exec; }%%
  [cs, p, log]
end
puts "other data: #{refill('abc')} #{'text'.frozen?}"

%%{ machine keys; getkey data[p] - 1; main := ('a' @{ log << fcurs })* 0 @{ fbreak; }; write data; }%%
def self.keys(data, log = [])
  %%{ write init; write exec noend; }%%
  [cs, p, log]
end
puts "getkey, noend and fcurs: #{keys([98, 98, 1])}"

%%{ machine locals; main := 'a' @{ seen = 7 } %/{ log << seen }; write data; }%%
def self.locals(data, log = [])
  eof = data.length
  %%{ write init; write exec; }%%
  log
end
puts "a transition's local variable at the end: #{locals('a')}"
