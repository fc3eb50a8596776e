#include <fstream>

#include "base/ensure.hpp"
#include "content/game.hpp"
#include "fuzz/targets.hpp"
#include "protocol/client/commands.hpp"
#include "script/assembler/assembler.hpp"
#include "script/disassembler.hpp"
#include "sim/language.hpp"
#include "sim/zone.hpp"

namespace passerby::fuzz {
namespace {

namespace fs = std::filesystem;
namespace command = client::command;

void write_file(const fs::path& path, std::string_view bytes) {
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

void lay_out_game(const fs::path& folder) {
  if (fs::exists(folder / "config/server.json")) return;
  write_file(folder / "config/server.json",
             R"({"zone_memory_mb": 4, "max_players": 1, "prewarm_npcs": 0, "prewarm_items": 0,
      "prewarm_fibers": 0, "max_npcs": 100, "max_projectiles": 1000, "instructions_per_run": 2000, "instructions_per_tick": 5000})");
  write_file(folder / "config/items.json", R"({"gold": {"stack": 1000}, "sword": {"equip": "weapon"}})");
  write_file(folder / "config/npcs.json", R"({"rat": {}})");
  write_file(folder / "scripts/npc.npc", "again: wander 3; jump again");
  write_file(folder / "config/maps/town.tmx",
             R"(<map orientation="orthogonal" width="8" height="8" tilewidth="1" tileheight="1">
      <objectgroup><object name="start" class="start" x="1" y="1"/>
      <object name="Bran" class="npc" x="2" y="1"><properties><property name="script" value="npc"/></properties></object>
      </objectgroup></map>)");
}

void render(const Diagnostics& diagnostics) {
  for (const Diagnostic& each : diagnostics.sorted()) ensure(!each.in_full().empty(), "a fault can be shown");
}

/// A player comes, talks, walks and answers.
void play(const sim::ContentRef& content) {
  memory::Pool pool(content->rules.zone_pages());
  sim::Zone zone(content, content->start.zone, pool, Seed{1}, {});
  sim::TickInput input;
  sim::TickOutput output;
  records::Admit& admit = *input.add_envelopes()->mutable_admit();
  admit.set_connection(1);
  admit.mutable_character()->set_name("Ann");
  *admit.mutable_character()->mutable_place() = sim::to_record(content->start);
  for (const wire::ClientMessage& message :
       {command::look(), command::talk(1), command::answer(1), command::answer(2), command::chat("hello"),
        command::move(7, 7), command::look(), command::look()}) {
    zone.step(input, output);
    input.Clear();
    input.add_commands()->set_connection(1);
    input.mutable_commands(0)->set_message(message.SerializeAsString());
  }
}

std::optional<content::Game> load_and_play(const fs::path& folder) {
  Diagnostics diagnostics;
  std::optional<content::Game> game;
  try {
    game = content::load_game(folder, {}, diagnostics);
  } catch (const std::runtime_error& error) {
    if (!std::string_view(error.what()).starts_with("there is no map")) throw;
  }
  render(diagnostics);
  if (game) play(game->content);
  return game;
}

}  // namespace

bool feed_scripts(std::string_view bytes, const fs::path& scratch) {
  // Most inputs end here, which is much quicker than loading a game.
  const LegacyEncoding::Decoded decoded = LegacyEncoding().decode(std::string(bytes));
  if (!decoded.problem.empty()) return false;
  Diagnostics diagnostics;
  const auto no_includes = [](const std::string&, const Location& at) -> const script::ParsedFile& {
    throw SourceError(at, "no such file");
  };
  script::assemble(script::parse(SourceFile("npc.npc", decoded.text)), sim::language(), no_includes,
                   diagnostics);
  render(diagnostics);
  if (diagnostics.has_errors()) return false;

  lay_out_game(scratch);
  write_file(scratch / "scripts/npc.npc", bytes);
  const std::optional<content::Game> game = load_and_play(scratch);
  return game && !script::disassemble(*game->content->programs.front(), sim::language()).empty();
}

bool feed_maps(std::string_view bytes, const fs::path& scratch) {
  lay_out_game(scratch);
  write_file(scratch / "config/maps/town.tmx", bytes);
  return load_and_play(scratch).has_value();
}

}  // namespace passerby::fuzz
