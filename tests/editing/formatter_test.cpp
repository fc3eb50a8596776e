#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/property.hpp"
#include "tools/formatter/formatter.hpp"

namespace passerby::test {

namespace {

using testing::HasSubstr;

std::string formatted(const std::string& text) {
  return tools::format_script({"any.npc", text});
}

TEST(Formatter, AlignsCodeAndCommentsAndLeavesEachOnItsLine) {
  EXPECT_EQ(formatted(R"(

  .const  A,[ 1 ,2,
[3] ]  //list
.on talk,问候;;   // "quoted" // twice


问候 :menu "a;  b // c {A}",
  // why
"x",end
    // indented
// not
 set n , -1 ; jump end;end: return)"),
            R"(.const A, [1, 2,
           [3]];  //list
.on talk, 问候;   // "quoted" // twice

问候: menu "a;  b // c {A}",
           // why
           "x", end;
      // indented
// not
      set n, -1; jump end; end: return;
)");
}

TEST(Formatter, KeepsEveryWordAndCommentOfAnyScriptAndThenChangesNothingMore) {
  constexpr std::array pieces{"a:",
                              "long_label_of_many_letters :",
                              "名:",
                              "say \"😀 ;//\" ,\n 1;",
                              "set x,[[],\n[1,]\n]\n",
                              ".var\tv;",
                              ".test \"t\"\n",
                              ".test \"t\";",
                              "return;",
                              ";",
                              "\n",
                              "\n\n",
                              " // c\n",
                              "// d\n",
                              "wait 1s,// e\n\n2\n",
                              "　"};
  const auto essence = [](std::string text) {
    for (std::size_t at = text.find("　"); at != std::string::npos; at = text.find("　")) text.erase(at, 3);
    std::erase_if(text,
                  [](char each) { return std::string_view(" \t\n;").find(each) != std::string_view::npos; });
    return text;
  };
  for_all(
      [&] {
        std::string text;
        for (int count = any_between(0, 12); count > 0; --count)
          text += pieces[any_between<std::size_t>(0, pieces.size() - 1)];
        const std::string once = formatted(text);
        RC_ASSERT(essence(once) == essence(text));
        RC_ASSERT(formatted(once) == once);
      },
      2000);
}

TEST(Formatter, TheCommandChecksRewritesAndLeavesAloneWhatItCannotRead) {
  const TempDir game;
  game.write("scripts/windows.npc", "\xEF\xBB\xBFprint  1\r\nprint 2\r\n");
  game.write("scripts/tidy.test.npc", "print 1;\n");
  const Result checked = passerby({"fmt", "--check", game.path()});
  EXPECT_EQ(std::pair(checked.status, checked.out), std::pair(1, game.path("scripts/windows.npc") + "\n"));

  game.write("scripts/broken.npc", "print  \"open");
  game.write("scripts/legacy.npc", "print  \"\xB0\xA1\"");
  const Result rewritten = passerby({"fmt", game.path()});
  EXPECT_EQ(rewritten.status, 1);
  EXPECT_THAT(rewritten.err,
              testing::AllOf(HasSubstr("broken.npc:1:8: error"), HasSubstr("legacy.npc:1:9: error")));
  EXPECT_EQ(read_file(game.path("scripts/broken.npc")), "print  \"open");
  EXPECT_EQ(read_file(game.path("scripts/windows.npc")), "\xEF\xBB\xBFprint 1;\r\nprint 2;\r\n");

  game.write("config/server.json", R"({"encoding": "gbk"})");
  EXPECT_EQ(passerby({"fmt", game.path("scripts/legacy.npc")}).status, 0);
  EXPECT_EQ(read_file(game.path("scripts/legacy.npc")), "print \"\xB0\xA1\";\n");
}

TEST(Formatter, TheSampleAndANewGameAreFormatted) {
  const Result checked =
      passerby({"fmt", "--check", source_dir(), source_dir() / "server/tools/new_game/template"});
  EXPECT_EQ(checked.out + checked.err, "");
}

}  // namespace

}  // namespace passerby::test
