#include "content/languages/lines.hpp"

#include <fmt/format.h>

#include <set>

#include "base/unicode.hpp"
#include "content/feature_configs.hpp"
#include "script/assembler/msgid.hpp"
#include "script/assembler/parser.hpp"
#include "sim/language.hpp"

namespace passerby::content {
namespace {

/// Whether a text is known to be shown, or is only somewhere that one may come from.
enum class Shown : bool { perhaps, surely };

/// Such as `gold`, `lib/shop`, `hair#a04020` or `teleport_to cave.tmx`.
bool looks_like_a_key(std::string_view text) {
  const std::string_view first_word = text.substr(0, text.find(' '));
  const bool is_code =
      first_word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-./#:") == std::string_view::npos;
  return is_code && (first_word.size() == text.size() || first_word.find('_') != std::string_view::npos);
}

class LineFinder {
 public:
  explicit LineFinder(const sim::Content& content) : content_(content) {}

  void add_public() {
    for (const auto& [key, item] : content_.items) add_item(item);
    reference_ = "config/stats.json";
    for (const world::StatDefinition& stat : content_.stats) {
      if (stat.shown != world::StatDefinition::Shown::nobody) add_text(label_of(stat.key));
    }
    add_labels(content_.statuses, "config/statuses.json");
    reference_ = "config/skills.json";
    for (const auto& [key, skill] : content_.skills) add_text(skill.is_for_players ? label_of(key) : "");
    add_labels(content_.maps, "config/maps");
    reference_ = "config/guild_ranks.json";
    for (const sim::GuildRank& rank : content_.guild_ranks) add_text(label_of(rank.name));
    reference_ = "scripts";
    constexpr std::string_view directive = ".command ";
    for (const std::string& event : content_.handled_events)
      add_text(event.starts_with(directive) ? label_of(event.substr(directive.size())) : "");
    reference_ = "passerby";
    for (const std::string& msgid : engine_lines()) add(msgid, true);
  }

  void add_private(const std::filesystem::path& game) {
    std::set<std::string_view> seen;
    for (const auto& program : content_.programs) {
      for (const SourceFile& file : program->files) {
        if (seen.insert(file.path()).second) add_script(file, game);
      }
    }
    for (const auto& [name, file] : content_.data) {
      reference_ = "config/data/" + name;
      add_within(file.value);
    }
    for (const FeatureConfig& config : feature_configs()) {
      reference_ = config.path;
      for (const std::string& line :
           config.lines != nullptr ? config.lines(content_) : std::vector<std::string>())
        add_text(line);
    }
    add_definitions();
    for (const auto& [name, map] : content_.maps) add_map(name, map);
  }

  [[nodiscard]] std::vector<GameLine> finish() && { return std::move(lines_); }

 private:
  void add(const std::string& msgid, bool is_prose) {
    const auto [index, is_new] = indexes_.try_emplace(msgid, lines_.size());
    GameLine& line = is_new ? lines_.emplace_back(GameLine{msgid}) : lines_[index->second];
    constexpr std::size_t most_references = 5;
    if (!is_prose) return;
    line.is_prose = true;
    if (line.references.size() < most_references && std::ranges::count(line.references, reference_) == 0)
      line.references.push_back(reference_);
  }

  void add_text(const std::string& text, Shown shown = Shown::surely) {
    if (unicode::has_letters(text))
      add(gloss::escaped(text), shown == Shown::surely || !looks_like_a_key(text));
  }

  void add_within(const script::Literal& value) {
    if (value.text() != nullptr) add_text(*value.text(), Shown::perhaps);
    if (value.fields() != nullptr) add_values(*value.fields());
    if (value.elements() == nullptr) return;
    for (const script::Literal& element : *value.elements()) add_within(element);
  }

  void add_values(const script::Literal::Fields& fields) {
    for (const auto& [name, value] : fields) add_within(value);
  }

  template <class Table>
  void add_labels(const Table& table, const char* file) {
    if (file != nullptr) reference_ = file;
    for (const auto& [key, definition] : table) add_text(label_of(key));
  }

  void add_item(const world::ItemDefinition& item) {
    reference_ = "config/items.json";
    for (const std::string& text : {item.name, item.description, label_of(item.equip)}) add_text(text);
    add_labels(item.state, nullptr);
    for (const auto& [field, text] : item.texts) {
      add_text(field == "name" ? "" : label_of(field));
      add_text(text);
    }
    if (const auto* fields = sim::find_in(content_.item_fields, item.key)) add_values(*fields);
  }

  void add_definitions() {
    reference_ = "config/shops.json";
    for (const auto& [key, shop] : content_.shops) add_text(shop.name);
    reference_ = "config/npcs.json";
    for (const auto& [key, kind] : content_.npc_kinds) {
      add_text(kind.name);
      add_values(kind.behaviour.parameters);
      for (const sim::Loot& loot : kind.loot) {
        for (const auto& [field, roll] : loot.state)
          std::ranges::for_each(roll.texts, [this](const std::string& each) { add_text(each); });
      }
    }
    reference_ = "config";
    for (const sim::Personality& each : content_.personalities) add_values(each.parameters);
    for (const auto& [key, guest] : content_.guests) add_values(guest.parameters);
  }

  void add_map(const std::string& name, const sim::ZoneMap& map) {
    reference_ = "config/maps/" + name;
    for (const auto* placements : {&map.placements, &map.spawn_areas}) {
      for (const sim::Placement& each : *placements) {
        add_text(each.name, each.role == sim::Role::npc && placements == &map.placements ? Shown::surely
                                                                                         : Shown::perhaps);
        add_values(each.behaviour.parameters);
        add_values(each.properties);
      }
    }
  }

  void add_script(const SourceFile& file, const std::filesystem::path& game) {
    const std::string path = std::filesystem::proximate(file.path(), game);
    const script::ParsedFile parsed = script::parse(file);
    for (const script::Statement& statement : parsed.statements) {
      for (std::size_t index = 0; index < statement.operands.size(); ++index) {
        if (const std::optional<Shown> shown = fate_of(statement, index))
          add_operand(statement.operands[index], *shown, file, path);
      }
    }
  }

  /// Nothing for an operand that no player can come to read.
  static std::optional<Shown> fate_of(const script::Statement& statement, std::size_t operand) {
    const std::string& word = statement.word.value;
    if (word == ".const" || word == ".var" || word == ".param" || word == ".local") return Shown::perhaps;
    const std::optional<std::uint16_t> number = sim::language().find(word);
    if (!number || word == "print") return std::nullopt;
    const script::Descriptor& descriptor = sim::language().instructions()[*number];
    const script::Parameter& parameter = descriptor.parameter_at(operand);
    if (parameter.is_shown) return Shown::surely;
    const bool only_compares = word.starts_with("if") || word == "compare";
    const bool names_something = !parameter.category.empty() || parameter.type == script::Type::text;
    return only_compares || names_something || descriptor.topic == "Services" ? std::nullopt
                                                                              : std::optional(Shown::perhaps);
  }

  void add_operand(const script::Token& token, Shown shown, const SourceFile& file, const std::string& path) {
    if (token.kind != script::Token::Kind::text) {
      for (const script::Token& piece : token.pieces) add_operand(piece, shown, file, path);
    } else if (script::key_of(token) != gloss::Key::none) {
      reference_ = fmt::format("{}:{}", path, file.locate(token.offset).position.line);
      std::string characters;
      for (const script::Token& piece : token.pieces)
        characters += piece.kind == script::Token::Kind::characters ? piece.value : "0";
      add(script::msgid_of(token), shown == Shown::surely || !looks_like_a_key(characters));
    }
  }

  const sim::Content& content_;
  /// Where the next lines come from.
  std::string reference_;
  std::vector<GameLine> lines_;
  std::map<std::string, std::size_t> indexes_;
};

}  // namespace

std::vector<GameLine> public_lines(const sim::Content& content) {
  LineFinder finder(content);
  finder.add_public();
  return std::move(finder).finish();
}

std::vector<GameLine> all_lines(const sim::Content& content, const std::filesystem::path& game) {
  LineFinder finder(content);
  finder.add_private(game);
  finder.add_public();
  return std::move(finder).finish();
}

}  // namespace passerby::content
