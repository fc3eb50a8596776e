// Runs the files in tests/language, which say what they must do.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "content/game.hpp"
#include "script/assembler/parser.hpp"
#include "support/process.hpp"
#include "tools/game_tests/test_language.hpp"
#include "tools/lone_run/lone_run.hpp"

namespace passerby {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

struct Expected {
  Lines prints;
  std::vector<testing::Matcher<std::string>> errors;
  std::vector<testing::Matcher<std::string>> warnings;
  Lines notes;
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
    if (const auto note = after(line, "// note: ")) expected.notes.push_back(*note);
    for (const std::string severity : {"error", "warning"}) {
      const auto finding = after(line, "// " + severity + " ");
      if (!finding) continue;
      (severity == "error" ? expected.errors : expected.warnings)
          .emplace_back(
              testing::AllOf(testing::HasSubstr(finding->starts_with('*')
                                                    ? ": " + severity + ": "
                                                    : fmt::format("{}:{}:{}: {}: ", file.filename().string(),
                                                                  number, std::stoi(*finding), severity)),
                             testing::HasSubstr(after(*finding, ": ").value_or(""))));
    }
  }
  if (expected.result.empty() && expected.errors.empty()) expected.result = R"({"result":"success")";
  return expected;
}

struct Actual {
  Lines prints;
  Lines errors;
  Lines warnings;
  std::string result;
};

Actual run(const fs::path& file) {
  Actual actual;
  Diagnostics diagnostics;
  const std::optional<content::Game> game = content::load_lone_script(file, {}, diagnostics);
  for (const Diagnostic& diagnostic : diagnostics.sorted())
    (diagnostic.severity == Severity::error ? actual.errors : actual.warnings)
        .push_back(diagnostic.to_string());
  if (!game) return actual;
  const auto keep = [&](const sim::LogLine& line) {
    (line.kind == sim::LogLine::Kind::print ? actual.prints : actual.errors).push_back(line.text);
  };
  actual.result = tools::run_alone(*game, Seed{1}, Ticks{1'000'000}, keep).to_json();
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

std::string numbered(std::string text, int number) {
  for (std::size_t at = 0; (at = text.find('#', at)) != std::string::npos;) {
    const bool is_next = text.compare(at, 2, "#+") == 0;
    text.replace(at, is_next ? 2 : 1, std::to_string(number + (is_next ? 1 : 0)));
  }
  return text;
}

/// Spells out each `<<count*text>>`.
std::string expanded(std::string text) {
  for (std::size_t open = 0; (open = text.find("<<", open)) != std::string::npos;) {
    const std::size_t star = text.find('*', open);
    const std::size_t close = text.find(">>", star);
    const std::string part = text.substr(star + 1, close - star - 1);
    std::string copies;
    for (int number = 0, count = std::stoi(text.substr(open + 2, star - open)); number < count; ++number)
      copies += numbered(part, number);
    text.replace(open, close + 2 - open, copies);
    open += copies.size();
  }
  return text;
}

/// Writes a file that is too large to keep, and the helpers that it asks for.
Actual run_expanded(const fs::path& file) {
  const test::TempDir folder;
  const std::string text = test::read_file(file);
  folder.write(file.filename(), expanded(text.substr(0, text.find("// helpers "))));
  if (const auto wish = after(text, "// helpers ")) {
    const std::string each = expanded(*after(wish->substr(0, wish->find('\n')), ": "));
    for (int number = 0; number < std::stoi(*wish); ++number)
      folder.write(fmt::format("helper{}.npc", number), numbered(each, number));
  }
  return run(folder.path(file.filename()));
}

class Language : public testing::TestWithParam<std::string> {};

TEST_P(Language, DoesWhatItsCommentsSay) {
  const fs::path file = language_dir() / (GetParam() + ".npc");
  const Expected expected = expectations_of(file);
  const Actual actual = GetParam().starts_with("limit_") ? run_expanded(file) : run(file);
  EXPECT_EQ(actual.prints, expected.prints);
  EXPECT_THAT(actual.errors, testing::UnorderedElementsAreArray(expected.errors));
  // Most files have code that is there to show that it is not reached.
  if (GetParam().starts_with("warn")) {
    EXPECT_THAT(actual.warnings, testing::UnorderedElementsAreArray(expected.warnings));
  }
  for (const std::string& note : expected.notes)
    EXPECT_THAT(actual.errors, testing::Contains(testing::ContainsRegex("\n  " + note)));
  EXPECT_THAT(actual.result, testing::StartsWith(expected.result));
}

INSTANTIATE_TEST_SUITE_P(Script, Language, testing::ValuesIn(script_names()),
                         [](const auto& each) { return each.param; });

/// Those that need a player are in the game beside the other files.
TEST(Specification, UsesEveryInstruction) {
  std::set<std::string_view> used;
  std::vector<script::ParsedFile> files;
  for (const auto& entry : fs::recursive_directory_iterator(language_dir())) {
    if (entry.path().extension() != ".npc" || entry.path().stem().string().starts_with("limit_")) continue;
    for (const script::Statement& statement :
         files.emplace_back(script::parse(SourceFile::read(entry.path(), SIZE_MAX))).statements) {
      if (statement.kind == script::Statement::Kind::instruction) used.insert(statement.word.value);
    }
  }
  for (const script::Descriptor& each : tools::test_language().instructions())
    EXPECT_TRUE(used.contains(each.name)) << each.name;
}

TEST(Specification, ItsGamePassesItsTests) {
  test::Process run({test::built_program("passerby"), "test", language_dir() / "game"});
  EXPECT_EQ(run.wait(), 0) << run.err();
  EXPECT_THAT(run.out(), testing::HasSubstr("(100%)"));
}

}  // namespace
}  // namespace passerby
