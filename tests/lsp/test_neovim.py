"""A real client, set up as the manual says, edits a grammar with the server's help."""

import json
import os
import re
import unittest

import support

COMMON = "%%{\n  machine common;\n  count = '1'..'9';\n  register = '\"' lower;\n}%%\n"
MAIN = """%%{
  machine m;
  include common "common.rl";
  main := ':' @{ /* 😀 */ } count? register? count? 'x';
}%%
#include <stdio.h>
%% write data;
"""
SCRIPT = """
local seen = {}
local function wait(is_done) assert(vim.wait(30000, is_done, 10)) end
local function line() return vim.fn.getline(4) end
local function go_to(word) vim.fn.cursor(4, line():find(word, 1, true)) end

vim.cmd('edit main.rl')
wait(function() return #vim.diagnostic.get(0) > 0 end)
local finding = vim.diagnostic.get(0)[1]
seen.finding = {finding.code, line():sub(finding.col + 1, finding.end_col)}

go_to('register')
local replies = vim.lsp.buf_request_sync(0, 'textDocument/completion',
                                         vim.lsp.util.make_position_params(), 60000)
seen.completion = replies[1].result[1].label

go_to('count')
vim.ui.select = function(items, _, choose) choose(items[1]) end
vim.lsp.buf.code_action()
wait(function() return #vim.diagnostic.get(0) == 0 end)
seen.fixed = line()

go_to('count')
vim.lsp.buf.rename('times')
wait(function() return line():find('times') ~= nil end)

go_to('register')
vim.lsp.buf.definition()
wait(function() return vim.fn.expand('%:t') == 'common.rl' end)
seen.definition = vim.fn.getline('.')
vim.cmd('wall')
vim.fn.writefile({vim.fn.json_encode(seen)}, 'seen.json')
"""


@support.needs("nvim")
class Neovim(support.TestCase):
    def test_a_session(self):
        manual = (support.ROOT / "docs" / "editors.md").read_text()
        self.write("init.lua", re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1])
        self.write("common.rl", COMMON)
        self.write("main.rl", MAIN)
        self.write("script.lua", SCRIPT)
        homes = {f"XDG_{kind}_HOME": self.folder / ".home"
                 for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
        result = support.run(
            "nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua",
            "+luafile script.lua", "+qall!", cwd=self.folder, timeout=200,
            env={"PATH": f"{support.STATEWALK.parent}:{os.environ['PATH']}", **homes})
        self.assertTrue((self.folder / "seen.json").exists(), result.stderr)
        self.assertEqual(json.loads((self.folder / "seen.json").read_text()), {
            "finding": ["ambiguous-parse", "count?"],
            "completion": "register",
            "fixed": "  main := ':' @{ /* 😀 */ } (count? register)? count? 'x';",
            "definition": "  register = '\"' lower;",
        })
        self.assertEqual((self.folder / "common.rl").read_text(), COMMON.replace("count", "times"))
        self.assertIn("(times? register)? times?", (self.folder / "main.rl").read_text())


if __name__ == "__main__":
    unittest.main()
