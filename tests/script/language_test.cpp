// Runs the files in tests/language, which say what they must do.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

#include "content/game.hpp"
#include "support/paths.hpp"
#include "tools/lone_run/lone_run.hpp"

namespace passerby {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

struct Expected {
  Lines prints;
  std::vector<testing::Matcher<std::string>> errors;
  std::string result;
};

std::optional<std::string> after(const std::string& line, std::string_view marker) {
  const std::size_t found = line.find(marker);
  return found == std::string::npos ? std::nullopt : std::optional(line.substr(found + marker.size()));
}

Expected expectations_of(const fs::path& file) {
  Expected expected;
  std::istringstream text(test::read_file(file));
  std::string line;
  for (int number = 1; std::getline(text, line); ++number) {
    if (const auto print = after(line, "// prints: ")) expected.prints.push_back(*print);
    if (const auto result = after(line, "// result: ")) expected.result = *result;
    if (const auto error = after(line, "// error ")) {
      expected.errors.emplace_back(testing::AllOf(
          testing::StartsWith(fmt::format("{}:{}:{}: error: ", file.string(), number, std::stoi(*error))),
          testing::HasSubstr(after(*error, ": ").value_or(""))));
    }
  }
  if (expected.result.empty() && expected.errors.empty()) expected.result = R"({"result":"success")";
  return expected;
}

struct Actual {
  Lines prints;
  Lines errors;
  std::string result;
};

Actual run(const fs::path& file) {
  Actual actual;
  Diagnostics diagnostics;
  const std::optional<content::Game> game = content::load_lone_script(file, {}, diagnostics);
  for (const Diagnostic& diagnostic : diagnostics.sorted()) actual.errors.push_back(diagnostic.to_string());
  if (!game) return actual;
  const auto keep = [&](const sim::LogLine& line) {
    (line.kind == sim::LogLine::Kind::print ? actual.prints : actual.errors).push_back(line.text);
  };
  actual.result = tools::run_alone(game->content, Seed{1}, Ticks{1'000'000}, keep).to_json();
  return actual;
}

fs::path language_dir() {
  return test::source_dir() / "tests/language";
}

Lines script_names() {
  Lines names;
  for (const auto& entry : fs::directory_iterator(language_dir())) {
    if (entry.path().extension() == ".npc") names.push_back(entry.path().stem());
  }
  return names;
}

class Language : public testing::TestWithParam<std::string> {};

TEST_P(Language, DoesWhatItsCommentsSay) {
  const fs::path file = language_dir() / (GetParam() + ".npc");
  const Expected expected = expectations_of(file);
  const Actual actual = run(file);
  EXPECT_EQ(actual.prints, expected.prints);
  EXPECT_THAT(actual.errors, testing::UnorderedElementsAreArray(expected.errors));
  EXPECT_THAT(actual.result, testing::StartsWith(expected.result));
}

INSTANTIATE_TEST_SUITE_P(Script, Language, testing::ValuesIn(script_names()),
                         [](const auto& each) { return each.param; });

TEST(ScriptFile, MayHaveAByteOrderMarkAndWindowsLineEnds) {
  const test::TempDir folder;
  folder.write("a.npc", "\xEF\xBB\xBFprint 1\r\n\tprint 2");
  EXPECT_EQ(run(folder.path("a.npc")).prints, (Lines{"1", "2"}));
}

TEST(ScriptFile, InAnotherEncodingIsRefusedAtTheFirstBadByte) {
  const test::TempDir folder;
  folder.write("a.npc", "print 1\nprint \"\xC2\x37\"");
  EXPECT_THAT(run(folder.path("a.npc")).errors,
              testing::ElementsAre(testing::HasSubstr("a.npc:2:8: error: byte 0xC2 is not UTF-8")));
}

}  // namespace
}  // namespace passerby
