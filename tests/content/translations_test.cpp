#include <gmock/gmock.h>

#include "base/translations.hpp"
#include "support/game_folder.hpp"
#include "support/process.hpp"

namespace passerby::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class TranslationFiles : public testing::Test {
 protected:
  TranslationFiles() {
    folder.map("town", open_ground(4, 4),
               {{"start", "", {0, 0}}, {"npc", "Bran", {1, 1}, {{"script", "bran"}}}});
    folder.script("bran",
                  R"(.on talk, greet; greet: say "Hello, {player.name}."; say "Bye."; print "A note.")");
  }

  std::vector<std::string> faults_with(const std::string& msgstr) {
    folder.write(spanish, "msgid \"Hello, {player_name}.\"\nmsgstr \"" + msgstr + "\"\n");
    return folder.faults();
  }

  std::string merged() {
    const Result result = passerby({"translate", folder.path(), "--add", "es"});
    EXPECT_EQ(result.status, 0) << result.err;
    return read_file(folder.path(spanish));
  }

  static constexpr const char* spanish = "config/languages/es.po";
  GameFolder folder;
};

TEST_F(TranslationFiles, CheckFindsEachKindOfBrokenPlaceholder) {
  EXPECT_THAT(faults_with("Hola, {player_name}."), IsEmpty());
  EXPECT_THAT(faults_with("L'{player_name}."), IsEmpty());
  for (const auto& [msgstr, fault] : std::map<std::string, std::string>{
           {"Hola, {playername}.", "es.po:2:1: error: the source has no placeholder '{playername}'"},
           {"Hola, {player_name.", "error"},
           {"{player_name, plural, one {x}}", "needs the case 'other'"},
           {"{player_name, nombre}", "does not know"},
           {"Hola.", "warning: this leaves out '{player_name}'"},
           {"Hola, \"tú\".", "this quote ends the string"}})
    EXPECT_THAT(faults_with(msgstr), ElementsAre(HasSubstr(fault))) << msgstr;
}

TEST_F(TranslationFiles, ExtractingFindsWhatPlayersReadAndNothingElse) {
  EXPECT_THAT(
      merged(),
      AllOf(HasSubstr("#: scripts/bran.npc:1\n#, icu-message-format\nmsgid \"Hello, {player_name}.\""),
            HasSubstr("msgid \"Bran\""), HasSubstr("msgid \"There is no room for that.\""),
            HasSubstr("msgid \"Bag\""), Not(HasSubstr("A note."))));
}

TEST_F(TranslationFiles, MergingLosesNoTranslationAndGettextReadsTheResult) {
  folder.write(spanish,
               "\xEF\xBB\xBF# Informal.\r\nmsgid \"Bye.\"\r\nmsgstr \"\"\r\n\"Adiós\\n\"\r\n\"ya.\"\r\n");
  const std::string translation = "msgstr \"\"\n\"Adiós\\n\"\n\"ya.\"\n";
  const std::string first = merged();
  EXPECT_THAT(first, AllOf(HasSubstr("# Informal.\n"), HasSubstr(translation)));
  EXPECT_EQ(merged(), first);

  const std::string script = read_file(folder.path("scripts/bran.npc"));
  folder.script("bran", "return");
  EXPECT_THAT(merged(), HasSubstr("#~ msgid \"Bye.\""));
  const Result checked = run_program({"msgfmt", "--output-file=/dev/null", folder.path(spanish)});
  EXPECT_EQ(checked.status, 0) << checked.err;
  folder.script("bran", script);
  EXPECT_EQ(merged(), first);
}

TEST_F(TranslationFiles, AGameWithErrorsLeavesThemAlone) {
  const std::string before = merged();
  folder.script("bran", "sya 1");
  EXPECT_EQ(passerby({"translate", folder.path()}).status, 1);
  EXPECT_EQ(read_file(folder.path(spanish)), before);
}

TEST(LanguageTags, AReaderGetsTheNearestThatTheGameHas) {
  Translations translations("en");
  for (const char* tag : {"pt", "pt-BR", "zh", "zh-Hant"}) translations.add_language(tag);
  for (const auto& [wish, given] : std::map<std::string, std::string>{{"pt_br", "pt-BR"},
                                                                      {"pt-PT", "pt"},
                                                                      {"zh-TW", "zh-Hant"},
                                                                      {"zh-CN", "zh"},
                                                                      {"de", "en"},
                                                                      {"<b>", "en"}})
    EXPECT_EQ(translations.tag_of(translations.nearest_to(wish)), given) << wish;
}

}  // namespace
}  // namespace passerby::test
