// Adds up a list such as "12, 30, 7".
package main

import (
	"fmt"
	"os"
)

%%{
	machine parser;

	action start { n = 0 }
	action digit { n = n*10 + int(fc-'0') }
	action add   { total += n }

	number = digit+ >start $digit %add;
	comma  = ',' ' '*;

	main := number (comma number)*;
}%%

%% write data;

func sum(data []byte) (int, bool) {
	cs, p, pe := 0, 0, len(data)
	eof := pe
	n, total := 0, 0

	%% write init;
	%% write exec;

	return total, cs >= parser_first_final
}

func main() {
	total, ok := sum([]byte(os.Args[1]))
	if !ok {
		os.Exit(1)
	}
	fmt.Println(total)
}
