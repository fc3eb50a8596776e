-- Runs the case that $CASE names, in a game that `passerby new` has just made.
local patience_ms = 50000

local function expect(actual, wanted)
  assert(vim.deep_equal(actual, wanted), vim.inspect(actual) .. " is not " .. vim.inspect(wanted))
end

local function await(what, condition)
  assert(vim.wait(patience_ms, condition, 5), "gave up waiting for " .. what .. vim.inspect(vim.diagnostic.get()))
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function type_in(text)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.split(text, "\n"))
end

-- With text, the file is saved empty, and the text is only in the buffer.
local function open(path, text)
  if text then
    vim.fn.writefile({}, path)
  end
  vim.cmd("hide edit " .. vim.fn.fnameescape(path))
  await("the server", function()
    local _, client = next(vim.lsp.buf_get_clients(0))
    return client and client.initialized
  end)
  if text then
    type_in(text)
  end
end

-- Asks with the cursor just behind the first such text. Neovim works the position out.
local function ask(method, behind, more)
  vim.o.virtualedit = "onemore"
  for row, line in ipairs(lines()) do
    local _, last = line:find(behind, 1, true)
    if last then
      vim.api.nvim_win_set_cursor(0, { row, last })
      local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(), more or {})
      local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, patience_ms))
      return answer.result, answer.error and answer.error.message
    end
  end
  error("no line has " .. behind)
end

local function marked_words()
  return vim.tbl_map(function(fault)
    return (lines()[fault.lnum + 1] or ""):sub(fault.col + 1, fault.end_col)
  end, vim.diagnostic.get(0))
end

local function await_marks(words)
  await(vim.inspect(words), function()
    return vim.deep_equal(marked_words(), words)
  end)
end

local function places(locations)
  return vim.tbl_map(function(item)
    return vim.fn.fnamemodify(item.filename, ":t") .. ":" .. item.lnum
  end, vim.lsp.util.locations_to_items(locations, "utf-16"))
end

local function rename(behind, name)
  local edit, problem = ask("rename", behind, { newName = name })
  if edit then
    vim.lsp.util.apply_workspace_edit(edit, "utf-16")
  end
  return problem
end

local cases = {}

function cases.diagnostics()
  open("scripts/new.npc", '.on talk, 问候\n问候: say "你好😀"; gvie "gold", 1')
  await_marks({ "gvie" })
  expect(vim.diagnostic.get(0)[1].message, "unknown instruction 'gvie'; did you mean 'give'?")
  type_in('.on talk, 问候\n问候: say "😀😀"; give "金😀", 1')
  await_marks({ '"金😀"' })
  type_in('.on talk, 问候\n问候: say "😀"，1')
  await_marks({ "，" })
  type_in('.on talk, 问候\n问候: give "gold", 1')
  await_marks({})

  -- An unsaved change to a library shows in the script that includes it.
  open("scripts/lib/shop.npc")
  type_in("")
  open("scripts/baker.npc")
  await_marks({ "sell" })

  -- While the items cannot be read, none is called unknown.
  vim.fn.writefile({ "{" }, "config/items.json")
  open("scripts/new.test.npc", '.test "a"\ngive "bread", 1\nteleport player, 1, 1, "nowhere"')
  await_marks({ '"nowhere"' })
end

function cases.completion()
  local function offered(line, ...)
    type_in(".var 数量; .var player.coins\n.routine r, inner; return\n.on talk, 开始\n开始: print 1\n" .. line)
    local labels = {}
    for _, item in ipairs(ask("completion", line)) do
      labels[item.label] = item
    end
    return vim.tbl_filter(function(label)
      return labels[label]
    end, { ... }), labels
  end
  open("scripts/new.npc", "")
  expect(offered("  gi", "give", "数量", "expect"), { "give" })
  expect(offered(".rou", ".routine", "give"), { ".routine" })
  expect(offered("jump ", "开始", "数量"), { "开始" })
  expect(offered("add ", "开始", "数量", "hp", "inner"), { "数量", "hp" })
  expect(offered('say "😀{player.', "player.name", "player.coins"), { "player.name", "player.coins" })
  expect(offered('teleport player, 1, 1, "', "village", "bread"), { "village" })
  expect(offered("take ", '"bread"', "数量"), { '"bread"', "数量" })
  expect(offered('.include "lib', "lib/shop"), { "lib/shop" })
  expect(offered(".on ", "login", "hp"), { "login" })
  expect(offered("// gi", "give"), {})
  local _, items = offered('say "😀中"; give "br')
  vim.lsp.util.apply_text_edits({ items.bread.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
  expect(lines()[5], 'say "😀中"; give "bread')
  type_in(".on talk, \n\nbelow: return")
  expect(ask("completion", "talk, ")[1].label, "below")
  open("scripts/new.test.npc", "")
  expect(offered("exp", "expect_item"), { "expect_item" })
end

function cases.hover()
  open("scripts/new.npc", '.var n, 7 // apples\n.on login, go\ngo: say "😀{player.name}"; give "bread", n')
  for behind, part in pairs({
    ["; gi"] = "give item",
    ["player.na"] = "What it is called",
    ['", n'] = "// apples",
    ["log"] = "enters the world",
    ['"br'] = "items.json",
    [".v"] = "Declares a variable",
  }) do
    local help = ask("hover", behind).contents.value
    assert(help:find(part, 1, true), help)
  end
end

function cases.definition()
  open("scripts/baker.npc")
  expect(places(ask("definition", "call se")), { "shop.npc:2" })
  expect(places(ask("definition", '"Goodbye", d')), { "baker.npc:12" })
  expect(places(ask("definition", "{pr")), { "baker.npc:3" })
  expect(places(ask("definition", '"lib/')), { "shop.npc:1" })
  local context = { context = { includeDeclaration = false } }
  expect(places(ask("references", ".var loa", context)), { "baker.npc:8", "baker.npc:9" })
  open("scripts/new.npc", '.var player.logins, 0\ngive "bread", player.logins')
  expect(places(ask("definition", '"bre')), { "items.json:3" })
  expect(places(ask("references", ".var player.l", context)), { "new.npc:2", "player.npc:5", "player.npc:6" })
  open("scripts/shop.npc", "")
  open("scripts/both.npc", '.include "./lib/../lib/shop"\n.include "shop"')
  assert(ask("definition", '"./l')[1].uri:find("scripts/lib/shop.npc$"))
  assert(ask("definition", '"sh')[1].uri:find("scripts/shop.npc$"))
end

function cases.renaming()
  open("scripts/lib/mine.npc", ".routine work, foe\nset foe, 1; call hook; return")
  open("scripts/other.npc", '.include "lib/mine"\nreturn\nhook: return')
  open("scripts/new.npc", '.include "lib/mine"; .param p, 1\n.var foe\nfoe: print "😀中{FOE.hp}{hp}"; jump foe\nhook: return')
  expect(rename("{FO", "敌人"), nil)
  expect(lines(), { '.include "lib/mine"; .param p, 1', ".var 敌人", 'foe: print "😀中{敌人.hp}{hp}"; jump foe', "hook: return" })
  expect(rename(".var 敌", "hp"), "'hp' means something else there already")
  expect(rename("jump f", "hook"), "'hook' means something else there already")
  expect(rename("jump f", "a b"), "'a b' cannot be a name")
  assert(rename(".param p", "q"):find("by hand"))

  expect(rename("hoo", "idle"), nil)
  open("scripts/lib/mine.npc")
  expect(lines()[2], "set foe, 1; call idle; return")
  open("scripts/other.npc")
  expect(lines()[3], "idle: return")

  type_in('.var n\nprint "got {n}')
  assert(rename(".var n", "m"):find("a use could be missed; first mend .*other.npc:2"))
  type_in(".var n")
  vim.fn.writefile({ 'print "\196\227"' }, "scripts/gbk.npc")
  assert(rename(".var n", "m"):find("first mend .*gbk.npc:1"))
end

function cases.outline()
  open("scripts/new.npc", '.const 甲,1\n.on talk,go\ngo:say "😀"\nreturn\n.routine r')
  local names = vim.tbl_map(function(symbol)
    return symbol.name
  end, ask("documentSymbol", "go"))
  expect(names, { "甲", "talk", "go", "r" })
  vim.lsp.buf.formatting_sync(nil, patience_ms)
  expect(lines(), { ".const 甲, 1;", ".on talk, go;", 'go: say "😀";', "    return;", ".routine r;" })
end

function cases.lone_file()
  open(vim.env.HOME .. "/lone.npc", 'top: print "中"; wait 1s; jump tpo')
  await_marks({ "tpo" })
  type_in(".on talk, go\ngo: give \"anything\", 1; jump go2\ngo2: return")
  await_marks({})
  expect(places(ask("definition", "jump g")), { "lone.npc:3" })
end

local has_passed, problem = xpcall(cases[vim.env.CASE], debug.traceback)
io.stderr:write(has_passed and "passed" or problem)
vim.cmd(has_passed and "qall!" or "cquit")
