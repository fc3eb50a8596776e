#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/spelling.hpp"
#include "script/assembler/token.hpp"
#include "script/program.hpp"

namespace passerby::script {

/// A label's number, which stands for its address until all code is laid out.
using LabelIndex = std::uint32_t;

/// What a name stands for, and where it was given that meaning.
struct Declared {
  Operand operand;
  Site site;
  /// As in `Occurrence`.
  std::optional<std::uint32_t> known_until;

  bool operator==(const Declared& other) const { return operand == other.operand; }
};

/// The names that a script's files declare. A name means what its own file says, else what the script's
/// first file says, else what the one included file that declares it says. Before all these come the names
/// that belong to a stretch of one file: a routine's, and the arguments of that file's handlers.
/// Members throw `SourceError` for a name that is wrong.
class Symbols {
 public:
  explicit Symbols(const Program& program) : program_(program) {}

  /// Tokens are taken to be from this one of the program's files.
  void enter(std::uint32_t file) { file_ = file; }
  [[nodiscard]] std::uint32_t file() const { return file_; }
  [[nodiscard]] Site site(const Token& token) const {
    return {file_, static_cast<std::uint32_t>(token.offset)};
  }
  [[noreturn]] void fail(const Token& at, const std::string& message) const;
  /// The script's code starts at a label, as that of a file which is meant to be included does.
  void take_for_a_part() { may_be_a_part_ = true; }
  /// For a name that is unknown. In a part, and with no hint of a slip, it may be for an includer to declare.
  [[noreturn]] void lack(const Token& at, const std::string& message, const std::string& hint) const;

  LabelIndex declare_label(const Token& name);
  [[nodiscard]] LabelIndex label(const Token& name) const;
  [[nodiscard]] std::size_t label_count() const { return label_sites_.size(); }
  [[nodiscard]] Site site_of(LabelIndex label) const { return label_sites_[label]; }

  void declare(const Token& name, Operand operand);
  void declare_for_this_file(const Token& name, Operand operand) {
    private_names_[{file_, name.value}] = {operand, site(name)};
  }
  /// A stretch lasts until the next begins, or its file ends.
  void begin_stretch(const Token& at) { stretch_ = &stretches_[site(at)]; }
  /// False if the stretch that began last has that name already.
  bool declare_for_stretch(const Token& name, Operand operand) {
    return stretch_->emplace(name.value, Declared{operand, site(name)}).second;
  }

  /// A constant or a variable. `name` is the token's value, or the part of it before a dot.
  [[nodiscard]] std::optional<Operand> find(std::string_view name, const Token& at) const;
  [[nodiscard]] std::optional<Operand> find(const Token& token) const;
  [[nodiscard]] std::optional<Declared> declaration_of(std::string_view name, const Token& at) const;
  [[nodiscard]] std::optional<Operand> find_in_this_file(std::string_view name) const;

  /// For a word that is unknown. After very many, it has no more ideas, so that a hopeless file fails fast.
  [[nodiscard]] Guess guess(std::string_view word) const;
  [[nodiscard]] Guess guess_name(std::string_view word, const Token& at) const;

 private:
  /// By name, then by file.
  template <class Meaning>
  using Table = std::map<std::string, std::map<std::uint32_t, Meaning>, std::less<>>;

  using Stretch = std::map<std::string, Declared, std::less<>>;

  [[nodiscard]] const Declared* declared_in_this_file(std::string_view name) const;
  /// Null outside any.
  [[nodiscard]] const Stretch* stretch_at(const Token& token) const;
  template <class Meaning>
  std::optional<Meaning> look_up(const Table<Meaning>& table, std::string_view name, const Token& at) const;
  template <class Meaning>
  Guess guess_among(const Table<Meaning>& table, std::string_view word) const;

  const Program& program_;
  std::uint32_t file_ = 0;
  bool may_be_a_part_ = false;
  Table<LabelIndex> labels_;
  std::vector<Site> label_sites_;
  Table<Declared> names_;
  std::map<std::pair<std::uint32_t, std::string>, Declared> private_names_;
  /// By where each begins.
  std::map<Site, Stretch> stretches_;
  Stretch* stretch_ = nullptr;
  mutable std::size_t words_compared_ = 0;
};

}  // namespace passerby::script
