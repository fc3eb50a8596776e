#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/source_file.hpp"

namespace passerby::content {

struct JsonOutline;

/// A value in a `JsonFile`, which knows where it was written. Asking for what it is not throws a
/// `SourceError` that says what is allowed.
class JsonNode {
 public:
  JsonNode(const SourceFile& source, const nlohmann::json& value, const JsonOutline& outline, std::string key)
      : source_(&source), value_(&value), outline_(&outline), key_(std::move(key)) {}

  [[nodiscard]] const nlohmann::json& value() const { return *value_; }
  /// Its key in the object that holds it.
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] Location location() const;
  [[nodiscard]] Location key_location() const;

  /// In the order that they were written.
  [[nodiscard]] std::vector<JsonNode> members() const;
  [[nodiscard]] std::optional<JsonNode> member(const std::string& key) const;
  /// Of an array of objects.
  [[nodiscard]] std::vector<JsonNode> elements() const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;

  [[noreturn]] void must_be(std::string_view allowed) const;
  [[noreturn]] void unknown_key(const std::vector<std::string_view>& allowed) const;

 private:
  const SourceFile* source_;
  const nlohmann::json* value_;
  const JsonOutline* outline_;
  std::string key_;
};

/// JSON that may have comments. A syntax error or a repeated key throws `SourceError`.
class JsonFile {
 public:
  explicit JsonFile(SourceFile source);
  ~JsonFile();

  /// For a file of settings or definitions. Nothing if it does not exist.
  static std::unique_ptr<JsonFile> read_if_present(const std::string& path, const LegacyEncoding& encoding);

  [[nodiscard]] JsonNode root() const;

 private:
  SourceFile source_;
  std::unique_ptr<JsonOutline> outline_;
  std::unique_ptr<nlohmann::json> root_;
};

}  // namespace passerby::content
