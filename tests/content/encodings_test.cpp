#include <gmock/gmock.h>
#include <iconv.h>

#include "support/local_world.hpp"

namespace passerby::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// By the C library, so that ICU is not checked against itself.
std::string encoded(std::string utf8, const char* encoding) {
  std::string out(utf8.size() * 4 + 4, '\0');
  char* from = utf8.data();
  char* to = out.data();
  std::size_t unread = utf8.size();
  std::size_t room = out.size();
  iconv_t converter = iconv_open(encoding, "UTF-8");
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  EXPECT_EQ(unread, 0U) << encoding;
  return out.substr(0, out.size() - room);
}

class Encodings : public testing::Test {
 protected:
  void SetUp() override { folder.map("town", {"."}, {{"npc", "A", {0, 0}, {{"script", "a"}}}}); }

  std::vector<std::string> prints() {
    LocalWorld world(folder);
    world.step();
    return world.log;
  }

  GameFolder folder;
};

TEST_F(Encodings, AScriptRunsAlikeHoweverItWasSaved) {
  const std::string clean = ".var 名, \"路人甲\";\nagain: print 名;\nprint 2;\n";
  const std::string windows = ".VAR\t名,\u3000\"路人甲\" // 注\r\nAgain:\tPRINT\u00A0名\r\nPrint 2";
  for (const std::string& bytes :
       {clean, windows, "\uFEFF" + windows, std::string(".var 名, \"路人甲\" // 注\rprint 名\rprint 2"),
        encoded("\uFEFF" + windows, "UTF-16LE"), encoded("\uFEFF" + windows, "UTF-16BE"),
        encoded(windows, "UTF-16LE"), encoded(windows, "UTF-16BE"),
        encoded("\uFEFF" + windows, "UTF-32LE")}) {
    folder.script("a", bytes);
    EXPECT_THAT(prints(), ElementsAre("路人甲", "2")) << testing::PrintToString(bytes);
  }
}

TEST_F(Encodings, ALegacyOneIsNamedAndLoadsWithOneSetting) {
  struct Sample {
    const char* written_as;
    std::string setting;
    std::string text;
  };
  // The second byte of 功, 許, 蓋, 表 and ソ is a backslash.
  for (const auto& [written_as, setting, text] :
       std::vector<Sample>{{"GBK", "gbk", "路人甲，欢迎来到这里。"},
                           {"GBK", "gbk", "铁匠"},
                           {"GBK", "gbk", "路人甲"},
                           {"GBK", "gbk", "你好"},
                           {"BIG5", "big5", "鐵匠"},
                           {"BIG5", "big5", "你好"},
                           {"EUC-KR", "euc-kr", "상인"},
                           {"BIG5", "big5", "成功了，許多蓋"},
                           {"BIG5", "big5", "許功蓋"},
                           {"EUC-KR", "euc-kr", "안녕하세요, 모험가님"},
                           {"CP932", "shift-jis", "こんにちは、表ソ"},
                           {"CP932", "shift-jis", "勇者"},
                           {"CP1252", "windows-1252", "Grüße, café"}}) {
    folder.script("a", encoded("print 1\r\nprint \"" + text + "\"", written_as));
    folder.script("b", "print \"甲\"");
    folder.settings("{}");
    EXPECT_THAT(folder.faults(),
                ElementsAre(AllOf(HasSubstr("scripts/a.npc:2:"),
                                  HasSubstr("put \"encoding\": \"" + setting + "\" in config/server.json"))))
        << text;

    folder.settings(encoded("// " + text + "\n{\"encoding\": \"" + setting + "\"}", written_as));
    folder.write("config/items.json", encoded("{\"a\": {\"name\": \"" + text + "\"}}", written_as));
    EXPECT_THAT(prints(), ElementsAre("1", text));
    EXPECT_EQ(folder.load().content->items.at("a").name, text);
    EXPECT_EQ(folder.load().content->programs[1]->constants[1].spelling(), "\"甲\"");
    folder.write("config/items.json", "{}");
  }
}

TEST_F(Encodings, TheSettingDecidesWhatCouldBeEither) {
  folder.settings(R"({"encoding": "gbk"})");
  folder.script("a", encoded("print \"小猫\"", "GBK"));
  EXPECT_THAT(prints(), ElementsAre("小猫"));
  folder.script("a", "print \"café\"");
  EXPECT_THAT(prints(), ElementsAre("café"));
}

TEST_F(Encodings, OneBadByteInUtf8IsPointedAt) {
  folder.script("a", "print \"路人甲乙丙丁戊己\"\nprint \"\xC2\x37\"");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("a.npc:2:8: error: byte 0xC2 is not UTF-8")));
}

}  // namespace
}  // namespace passerby::test
