#include <gmock/gmock.h>
#include <iconv.h>

#include "support/local_world.hpp"
#include "tools/formatter/formatter.hpp"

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
        encoded("\uFEFF" + windows, "UTF-32LE")}) {
    folder.script("a", bytes);
    EXPECT_THAT(prints(), ElementsAre("路人甲", "2")) << testing::PrintToString(bytes);
  }
}

TEST_F(Encodings, ALegacyOneLoadsWithTheSettingThatTheErrorNames) {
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
                           {"CP949", "euc-kr", "똠방각하"},
                           {"GB18030", "gbk", "𠮷野"},
                           {"BIG5", "big5", "成功了，許多蓋"},
                           {"BIG5", "big5", "許功蓋"},
                           {"EUC-KR", "euc-kr", "안녕하세요, 모험가님"},
                           {"CP932", "shift-jis", "こんにちは、表ソ"},
                           {"CP932", "shift-jis", "勇者"},
                           {"CP1252", "windows-1252", "Grüße, café"}}) {
    folder.script("a", encoded("print 1\r\nprint \"" + text + "\"", written_as));
    folder.script("b", "\uFEFFprint \"甲\"");
    folder.settings("{}");
    EXPECT_THAT(folder.faults(),
                ElementsAre(AllOf(HasSubstr("scripts/a.npc:2:"), HasSubstr("the setting 'encoding'"))))
        << text;

    folder.settings(encoded("// " + text + "\n{\"encoding\": \"" + setting + "\"}", written_as));
    folder.write("config/items.json", encoded("{\"a\": {\"name\": \"" + text + "\"}}", written_as));
    EXPECT_THAT(prints(), ElementsAre("1", text));
    EXPECT_EQ(folder.load().content->items.at("a").name, text);
    EXPECT_EQ(folder.load().content->programs[1]->constants[1].spelling(), "\"甲\"");
    folder.write("config/items.json", "{}");
  }
}

TEST_F(Encodings, WhatCouldBeEitherIsAnErrorUntilItHasAMark) {
  for (const auto& [setting, bytes] :
       std::vector<std::pair<std::string, std::string>>{{"gbk", "Привет, путник"},
                                                        {"gbk", encoded("小猫", "GBK")},
                                                        {"gbk", "你好"},
                                                        {"windows-1252", "é"}}) {
    folder.settings("{\"encoding\": \"" + setting + "\"}");
    folder.script("a", "print 1\nprint \"" + bytes + '"');
    EXPECT_THAT(folder.faults(),
                ElementsAre(AllOf(HasSubstr("a.npc:2:"), HasSubstr("UTF-8 and as " + setting),
                                  HasSubstr("'encoding'"))));
    folder.script("a", "\uFEFFprint \"" + bytes + '"');
    EXPECT_THAT(prints(), ElementsAre(bytes));
  }
}

TEST_F(Encodings, Utf8AmongLegacyTextIsPointedAt) {
  const auto printing = [](const std::string& text) { return "print \"" + text + '"'; };
  const auto fault = [](const char* place) {
    return ElementsAre(AllOf(HasSubstr(place), HasSubstr("error: this is valid as UTF-8, but other parts")));
  };
  folder.settings(R"({"encoding": "gbk"})");
  const std::string legacy = printing(encoded("你好", "GBK"));
  for (const char* text : {"Привет, путник", "你好"}) {
    folder.script("a", legacy + "\r\n" + printing(text));
    EXPECT_THAT(folder.faults(), fault("a.npc:2:8:")) << text;
    folder.script("a", printing(text) + "; " + legacy);
    EXPECT_THAT(folder.faults(), fault("a.npc:1:8:")) << text;
  }
  std::string short_lines = legacy;
  for (const char* text : {"Да", "Нет", "Меч", "Щит", "Лук"}) short_lines += '\n' + printing(text);
  folder.script("a", short_lines);
  EXPECT_THAT(folder.faults(), fault("a.npc:2:8:"));
}

TEST_F(Encodings, ALegacyLineThatIsUtf8ByChanceIsNoFault) {
  struct Lines {
    const char* encoding;
    std::string by_chance;
    std::string other;
  };
  for (const auto& [encoding, by_chance, other] : std::vector<Lines>{{"gbk", "小猫", "你好"},
                                                                     {"gbk", "谢谢谢谢谢谢", "你好"},
                                                                     {"euc-kr", "치킨", "상인"},
                                                                     {"windows-1251", "Ні, Ні", "Так"}}) {
    folder.settings(std::string(R"({"encoding": ")") + encoding + "\"}");
    folder.script("a", encoded("print \"" + by_chance + "\"\nprint \"" + other + '"', encoding));
    EXPECT_THAT(prints(), ElementsAre(by_chance, other));
  }
}

TEST_F(Encodings, Utf8LoadsBesideALegacyOneWhereThereIsNoDoubt) {
  folder.settings(R"({"encoding": "gbk"})");
  folder.write("config/maps/town.tmj", R"({"tiledversion": "1.10.2", "width": 1, "height": 1,
    "tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "objects": [
      {"type": "npc", "name": "Путник", "x": 0, "y": 0, "width": 16, "height": 16,
       "properties": [{"name": "script", "value": "a"}]}]}]})");
  folder.script("a", "print \"路人甲\"; print name");
  EXPECT_THAT(prints(), ElementsAre("路人甲", "Путник"));
}

TEST_F(Encodings, AMapThatCouldBeEitherIsReadAsItDeclares) {
  folder.settings(R"({"encoding": "gbk"})");
  folder.script("a", "print name");
  folder.map("town", {"."}, {});
  const std::string name = encoded("小猫", "GBK");
  const auto draw = [&](const std::string& declaration) {
    folder.write("config/maps/yard.tmx", declaration + R"(
      <map width="1" height="1" tilewidth="16" tileheight="16"><objectgroup>
      <object type="npc" x="0" y="0" width="16" height="16" name=")" +
                                             name + R"(">
      <properties><property name="script" value="a"/></properties></object></objectgroup></map>)");
  };
  for (const char* declaration :
       {R"(<?xml version="1.0" encoding="GBK"?>)", "<?xml version='1.0' encoding = 'gb2312'?>"}) {
    draw(declaration);
    EXPECT_THAT(prints(), ElementsAre("小猫")) << declaration;
  }
  draw(R"(<?xml version="1.0" encoding="UTF-8"?>)");
  EXPECT_THAT(prints(), ElementsAre(name));
  for (const char* declaration :
       {"", R"(<?xml version="1.0"?>)", R"(<?xml version="1.0" encoding="latin1"?>)"}) {
    draw(declaration);
    EXPECT_THAT(folder.faults(),
                testing::Contains(AllOf(HasSubstr("yard.tmx:3:"), HasSubstr("UTF-8 and as gbk"))))
        << declaration;
  }
}

TEST_F(Encodings, ASettingThatIsCommentedOutDoesNotCount) {
  folder.settings("{\n  // \"encoding\": \"gbk\", Привет\n}");
  folder.script("a", "print \"Привет\"");
  EXPECT_THAT(prints(), ElementsAre("Привет"));
}

TEST_F(Encodings, WhatDoesNotFitIsPointedAtWithTheSettingsName) {
  const auto fault = [](const char* place, const char* cause) {
    return ElementsAre(AllOf(HasSubstr(place), HasSubstr(cause), HasSubstr("'encoding'")));
  };
  folder.script("a", encoded("print 1", "UTF-16LE"));
  EXPECT_THAT(folder.faults(),
              ElementsAre(AllOf(HasSubstr("a.npc:1:2:"), HasSubstr("with a byte order mark, or as UTF-8"))));
  folder.script("a", encoded("\uFEFF\nprint 1", "UTF-16LE") + "x");
  EXPECT_THAT(folder.faults(), fault("a.npc:2:8:", "is not UTF-16LE"));
  folder.settings(R"({"encoding": "gbk"})");
  folder.script("a", encoded("print \"铁匠\"\r\nprint \"", "GBK") + "\xFF\"");
  EXPECT_THAT(folder.faults(), fault("a.npc:2:8:", "byte 0xFF is not gbk"));
}

TEST_F(Encodings, FormattingKeepsThem) {
  const std::string before = "print   \"許功蓋\"\r\n";
  const std::string after = "print \"許功蓋\";\r\n";
  const LegacyEncoding big5 = *LegacyEncoding::named("big5");
  EXPECT_EQ(tools::format_file_contents("a", encoded(before, "BIG5"), big5), encoded(after, "BIG5"));
  EXPECT_EQ(tools::format_file_contents("a", encoded("\uFEFF" + before, "UTF-16BE"), big5),
            encoded("\uFEFF" + after, "UTF-16BE"));
  EXPECT_THROW(tools::format_file_contents("a", encoded(before, "BIG5")), SourceError);
}

TEST_F(Encodings, OneBadByteInUtf8IsPointedAt) {
  folder.script("a", "print \"路人甲乙丙丁戊己\"\nprint \"\xC2\x37\"");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("a.npc:2:8: error: byte 0xC2 is not UTF-8")));
}

}  // namespace
}  // namespace passerby::test
