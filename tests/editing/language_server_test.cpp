#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/process.hpp"
#include "tools/new_game/new_game.hpp"

namespace passerby::test {

namespace {

using testing::HasSubstr;

class LanguageServer : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(, LanguageServer,
                         testing::Values("diagnostics", "completion", "hover", "definition", "renaming",
                                         "outline", "lone_file"),
                         [](const auto& each) { return each.param; });

/// Neovim is set up by the file that a new game has for it, and then does what neovim.lua says.
TEST_P(LanguageServer, ServesNeovim) {
  const TempDir home;
  const std::string game = home.path("my 游戏");
  tools::write_new_game(game);
  Process editor(
      {"env", "-C", game, "nvim", "--headless", "--clean", "-n", "-u", ".passerby/neovim.lua", "-S",
       source_dir() / "tests/editing/neovim.lua"},
      {"CASE=" + GetParam(), "HOME=" + home.path(), "PATH=" + built_program("") + ":" + std::getenv("PATH")});
  EXPECT_EQ(editor.wait(), 0) << editor.err();
  EXPECT_THAT(editor.err(), HasSubstr("passed"));
}

/// What the server says to these messages.
std::string answers_to(std::vector<std::string> messages) {
  const TempDir folder;
  messages.insert(messages.end(), {R"({"id":99,"method":"shutdown"})", R"({"method":"exit"})"});
  std::string input;
  for (const std::string& body : messages)
    input += "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
  folder.write("input", input);
  const Result served =
      run_program({"sh", "-c", R"("$0" lsp < "$1")", built_program("passerby"), folder.path("input")});
  EXPECT_EQ(served.status, 0) << served.err;
  return served.out;
}

constexpr const char* initialize = R"({"id":2,"method":"initialize"})";

std::string opening(const std::string& uri, const std::string& text) {
  return nlohmann::json{{"method", "textDocument/didOpen"},
                        {"params", {{"textDocument", {{"uri", uri}, {"text", text}}}}}}
      .dump();
}

TEST(LanguageServerOnItsOwn, AnswersWrongMessagesAndGoesOn) {
  EXPECT_THAT(
      answers_to(
          {R"({"id":1,"method":"shutdown"})", initialize, "{", R"({"id":3,"method":"nothing"})",
           R"({"id":4,"method":"textDocument/hover","params":7})", R"({"method":"textDocument/didOpen"})",
           opening("untitled:a", "x: jump x"),
           R"({"id":5,"method":"textDocument/definition","params":{"textDocument":{"uri":"untitled:a"},"position":{"line":9,"character":9}}})"}),
      testing::ContainsRegex(R"(-32002.*capabilities.*-32700.*-32601.*-32602.*"uri":"untitled:a".*"id":99)"));
}

TEST(LanguageServerOnItsOwn, ShowsTheOperandThatIsBeingTyped) {
  const std::string answers = answers_to(
      {initialize, opening("untitled:a", R"(give "a, b", )"),
       R"({"id":3,"method":"textDocument/signatureHelp","params":{"textDocument":{"uri":"untitled:a"},"position":{"line":0,"character":13}}})"});
  EXPECT_THAT(answers, testing::ContainsRegex(R"("activeParameter":1,.*"label":"give )"));
}

TEST(LanguageServerOnItsOwn, CountsAByteOrderMarkAndKeepsLineEnds) {
  const std::string answers = answers_to(
      {initialize, opening("untitled:a", "\uFEFF.var 金\r\nprint  金\r\n"),
       R"({"id":3,"method":"textDocument/prepareRename","params":{"textDocument":{"uri":"untitled:a"},"position":{"line":0,"character":6}}})",
       R"({"id":4,"method":"textDocument/formatting","params":{"textDocument":{"uri":"untitled:a"}}})"});
  EXPECT_THAT(answers, HasSubstr(R"("start":{"character":6,"line":0})"));
  EXPECT_THAT(answers, HasSubstr(R"(.var 金;\r\nprint 金;\r\n)"));
}

}  // namespace

}  // namespace passerby::test
