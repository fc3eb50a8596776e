#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "content/definitions/definitions.hpp"
#include "content/definitions/fields.hpp"
#include "content/definitions/table.hpp"
#include "script/assembler/parser.hpp"
#include "sim/definitions/category.hpp"
#include "sim/language.hpp"

namespace passerby::content {
namespace {

using world::Amount;
using world::StatDefinition;
using world::StatId;
using Type = StatDefinition::Type;

/// A stat may name one that comes later in the file.
struct Reference {
  StatId from;
  Amount StatDefinition::* amount;
  std::string name;
  Location location;
};

void check_stat_name(const JsonNode& entry, const std::string& key, Diagnostics& diagnostics) {
  const script::ParsedFile parsed = script::parse(SourceFile("", "read " + key));
  const bool is_word = !parsed.faults.has_errors() && parsed.statements.size() == 1 &&
                       parsed.statements[0].operands.size() == 1 &&
                       parsed.statements[0].operands[0].kind == script::Token::Kind::word &&
                       parsed.statements[0].operands[0].value == key;
  if (!is_word || key.find('.') != std::string::npos || key.starts_with("base_") || key == "self" ||
      key == "player" || key == "result")
    throw SourceError(entry.key_location(),
                      "a stat is named like a variable, but not 'self', 'player', 'result' or 'base_…'");
  if (sim::language().find_property(key))
    diagnostics.warning(entry.key_location(),
                        fmt::format("this hides the property '{}' from all scripts", key));
}

class StatReader {
 public:
  explicit StatReader(Loading& loading) : loading_(loading), stats_(loading.content.stats) {}

  StatId declare(const JsonNode& entry) {
    const std::string key = unicode::fold(entry.key());
    if (!declared_.insert(key).second)
      throw SourceError(entry.key_location(), "another stat differs from this one only by case");
    if (const std::optional<StatId> own = loading_.content.find_stat(key)) {
      if (own == StatId::hp) {
        stats_.front().least = {0};
        stats_.front().most = {world::largest_stat, StatId::max_hp};
      }
      return *own;
    }
    check_stat_name(entry, key, loading_.diagnostics);
    if (stats_.size() == world::most_stats)
      throw SourceError(entry.key_location(),
                        fmt::format("a game may have {} stats at most", world::most_stats));
    StatDefinition& stat = stats_.emplace_back(StatDefinition{key});
    if (const std::optional<JsonNode> type = entry.member("type"))
      stat.type = static_cast<Type>(choice_in(*type, {"attribute", "resource"}));
    if (stat.type == Type::resource) stat.least = {0};
    return static_cast<StatId>(stats_.size() - 1);
  }

  void read_field(StatId id, const JsonNode& entry, const JsonNode& field) {
    StatDefinition& stat = stats_[raw(id)];
    const std::vector<std::string_view> allowed = fields_for(id);
    if (std::ranges::count(allowed, field.key()) == 0) field.unknown_key(allowed);
    if (field.key() == "default") {
      stat.initial = field.integer(-world::largest_stat, world::largest_stat);
    } else if (field.key() == "shown") {
      stat.shown = static_cast<StatDefinition::Shown>(choice_in(field, {"nobody", "owner", "all"}));
    } else if (field.key() == "min" || field.key() == "max") {
      read_amount(id, field, field.key() == "min" ? &StatDefinition::least : &StatDefinition::most);
    } else if (field.key() != "type") {
      if (field.key() == "regen") read_amount(id, field, &StatDefinition::regen);
      if (field.key() == "rest_regen" || !entry.member("rest_regen"))
        read_amount(id, field, &StatDefinition::rest_regen);
    } else if (raw(id) < world::engine_stats) {
      choice_in(field, {stat.type == Type::resource ? "resource" : "attribute"});
    }
  }

  void resolve_references() {
    for (const Reference& each : references_) {
      loading_.diagnostics.attempt([&] {
        (stats_[raw(each.from)].*each.amount).stat =
            stat_named(each.name, each.location, loading_, Type::attribute);
      });
    }
  }

  void check_bounds(StatId id, const JsonNode& entry) const {
    const StatDefinition& stat = stats_[raw(id)];
    if (stat.least.number > stat.most.number)
      throw SourceError(entry.key_location(), R"(its "min" is above its "max")");
    if (stat.initial && (*stat.initial < stat.least.number || *stat.initial > stat.most.number))
      entry.member("default").value_or(entry).must_be(
          fmt::format("from {} to {}", stat.least.number, stat.most.number));
  }

 private:
  [[nodiscard]] std::vector<std::string_view> fields_for(StatId id) const {
    if (id == StatId::hp) return {"type", "min", "regen", "rest_regen", "shown"};
    if (raw(id) < world::engine_stats) return {"type", "default", "shown"};
    if (stats_[raw(id)].type == Type::attribute) return {"type", "default", "min", "max", "shown"};
    return {"type", "default", "min", "max", "regen", "rest_regen", "shown"};
  }

  void read_amount(StatId id, const JsonNode& field, Amount StatDefinition::* amount) {
    StatDefinition& stat = stats_[raw(id)];
    if (field.value().is_string() && stat.type == Type::resource) {
      references_.push_back({id, amount, field.text(), field.location()});
    } else {
      stat.*amount = {field.integer(-world::largest_stat, world::largest_stat)};
    }
  }

  Loading& loading_;
  std::vector<StatDefinition>& stats_;
  std::set<std::string> declared_;
  std::vector<Reference> references_;
};

void read_status_field(const JsonNode& entry, const JsonNode& field, world::StatusDefinition& status,
                       Loading& loading) {
  if (field.key() == "duration") {
    status.duration = duration_in(field);
  } else if (field.key() == "interval") {
    status.interval = duration_in(field);
  } else if (field.key() == "stack") {
    status.stack = static_cast<std::int32_t>(field.integer(1, world::StatusDefinition::most_stacks));
  } else if (field.key() == "stuns") {
    status.stuns = truth_in(field);
  } else if (field.key() == "stats") {
    status.modifiers = modifiers_in(field, loading);
  } else if (field.key() == "script") {
    status.guest = guest_in(entry, field, sim::category::status, {"pulse", "expire"}, loading);
  } else if (field.key() == "params") {
    require_script_for(entry, field);
  } else {
    field.unknown_key({"duration", "interval", "stack", "stuns", "stats", "script", "params"});
  }
}

}  // namespace

void load_stats(const std::string& path, Loading& loading) {
  StatReader reader(loading);
  load_table(path, "stat", loading, [&](const JsonNode& entry, const auto& read_fields) {
    const StatId id = reader.declare(entry);
    read_fields([&](const JsonNode& field) { reader.read_field(id, entry, field); });
    reader.check_bounds(id, entry);
  });
  reader.resolve_references();
}

void load_statuses(const std::string& path, Loading& loading) {
  load_table(path, sim::category::status, loading, [&](const JsonNode& entry, const auto& read_fields) {
    world::StatusDefinition& status = loading.content.statuses[entry.key()] = {entry.key()};
    read_fields([&](const JsonNode& field) { read_status_field(entry, field, status, loading); });
    if (!may_handle(entry, "pulse", loading)) {
      warn_if_given(entry, "interval", "without a script that handles 'pulse'", loading);
    } else if (!status.guest.empty() && !entry.member("interval") && !may_handle(entry, "expire", loading)) {
      warn_if_given(entry, "script", R"(without an "interval", since it handles only 'pulse')", loading);
    }
  });
}

}  // namespace passerby::content
