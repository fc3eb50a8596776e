// The game's own files in config/data/, as scripts read them.
#include "base/unicode.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/core/zone_context.hpp"
#include "sim/definitions/category.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

/// Brings into the zone's memory only the parts that scripts ask for, and each only once.
class GameData {
 public:
  explicit GameData(const ZoneContext& zone) : zone_(zone) {}

  void plug_into(Hooks& hooks) {
    hooks.reload.beginning.subscribe([this] { forget(); });
    hooks.falling_asleep.subscribe([this] { forget(); });
  }

  Value read(Run& run, const script::SharedVariable& variable) {
    run.weigh(16 + variable.name.size());
    const script::Literal* found = DataPath(zone_.content().data, variable.name).found;
    if (found == nullptr) throw Fault("the game's data no longer has '{}'", variable.name);
    return value_of(run, *found, [&] { return Source{variable.name}; });
  }

  Outcome lookup(Run& run, Call& call) {
    const DataFile* file = find_in(zone_.content().data, call.text(1).view());
    if (file == nullptr)
      throw Fault("the game has no data file '{}'", unicode::printable(call.text(1).view()));
    const script::Literal* found = file->entry(run.as_text(call.value(2)).view());
    if (found == nullptr) return Outcome::fail("the file has no such key");
    call.put(0, value_of(run, *found, [&] {
               return Source{std::string(call.text(1).view()),
                             std::string(run.as_text(call.value(2)).view())};
             }));
    return Outcome::next();
  }

  /// The first use of a part weighs more, so what is kept is state too.
  void checkpoint(Archive& archive) {
    archive(values_, sources_, kept_elements_);
    for (std::size_t index = 0; archive.is_reading() && index < sources_.size(); ++index) {
      const auto& [path, key] = sources_[index];
      indexes_[key ? zone_.content().data.at(path).entry(*key) : DataPath(zone_.content().data, path).found] =
          index;
    }
  }

 private:
  /// A path, or a file and a key.
  struct Source {
    std::string path;
    std::optional<std::string> key{};
  };

  template <class Namer>
  Value value_of(Run& run, const script::Literal& literal, const Namer& name_source) {
    constexpr std::size_t most_kept_elements = std::size_t{1} << 20;
    if (const auto known = indexes_.find(&literal); known != indexes_.end()) return values_[known->second];
    Value value = run.make_value(literal, script::Author::game);
    if (kept_elements_ > most_kept_elements) forget();
    kept_elements_ += 1 + value.bulk().elements + value.bulk().text_bytes / sizeof(Value);
    sources_.push_back(name_source());
    indexes_[&literal] = values_.size();
    return values_.emplace_back(std::move(value));
  }

  void forget() {
    indexes_.clear();
    values_.clear();
    sources_.clear();
    kept_elements_ = 0;
  }

  const ZoneContext& zone_;
  /// In order of first use, so that addresses do not decide in what order their memory is released.
  std::vector<Value> values_;
  std::vector<Source> sources_;
  std::map<const script::Literal*, std::size_t> indexes_;
  std::size_t kept_elements_ = 0;
};

}  // namespace

void add_data(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<GameData>();
  set.add_scope({category::data, builtin<&GameData::read>});
  set.add_directive({".column", "file.column, kind", 2, 2,
                     "Has `check` see that a [column](data.md#columns-that-name-things) names only items, "
                     "kinds, maps or the like."});
  set.begin_topic("Records");
  set.add({.name = "lookup",
           .parameters = {output("row"), name_of(category::data_file), input("key")},
           .can_fail = true,
           .gives_records = true,
           .unwatched = Unwatched::is_harmless,
           .summary = "Finds a row of a [data file](data.md#data-files) by its first column, or a member of "
                      "a JSON file.",
           .example = R"(lookup l, "prices", "sword"; print l)",
           .function = builtin<&GameData::lookup>});
}

}  // namespace passerby::sim
