#include "content/json_file.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/json_outline.hpp"
#include "content/numbers.hpp"

namespace passerby::content {

Location JsonNode::location() const {
  return source_->locate(outline_->offset);
}

Location JsonNode::key_location() const {
  return source_->locate(outline_->key_offset);
}

std::vector<JsonNode> JsonNode::members() const {
  if (!value_->is_object()) must_be("an object");
  std::vector<JsonNode> nodes;
  nodes.reserve(outline_->children.size());
  for (const JsonOutline& child : outline_->children)
    nodes.emplace_back(*source_, value_->at(child.key), child, child.key);
  return nodes;
}

std::optional<JsonNode> JsonNode::member(const std::string& key) const {
  if (!value_->is_object()) must_be("an object");
  const auto child = std::ranges::find(outline_->children, key, &JsonOutline::key);
  if (child == outline_->children.end()) return std::nullopt;
  return JsonNode(*source_, value_->at(key), *child, key);
}

std::vector<JsonNode> JsonNode::elements() const {
  if (!value_->is_array() ||
      !std::all_of(value_->begin(), value_->end(), std::mem_fn(&nlohmann::json::is_object))) {
    must_be("an array of objects");
  }
  std::vector<JsonNode> nodes;
  nodes.reserve(outline_->children.size());
  for (const JsonOutline& child : outline_->children)
    nodes.emplace_back(*source_, value_->at(nodes.size()), child, key_);
  return nodes;
}

std::string JsonNode::text() const {
  if (!value_->is_string()) must_be("a string");
  return value_->get<std::string>();
}

std::int64_t JsonNode::integer(std::int64_t least, std::int64_t most) const {
  const std::optional<std::int64_t> number = parse_number(value_->dump(), least, most);
  if (!number) must_be(fmt::format("a whole number from {} to {}", least, most));
  return *number;
}

void JsonNode::must_be(std::string_view allowed) const {
  const std::string subject = key_.empty() ? "this" : '"' + unicode::printable(key_) + '"';
  const std::string inside = value_->is_string() ? value_->get<std::string>() : "";
  const bool is_quoted_number =
      parse_number(inside, -1e300, 1e300) && allowed.find("number") != std::string_view::npos;
  const bool is_quoted_truth = (inside == "true" || inside == "false") && allowed == "true or false";
  throw SourceError(location(), fmt::format("{} must be {}{}", subject, allowed,
                                            is_quoted_number || is_quoted_truth ? ", without quotes" : ""));
}

void JsonNode::unknown_key(const std::vector<std::string_view>& allowed) const {
  std::string hint = Guess(key_).consider_all(allowed).hint();
  if (hint.empty()) {
    for (const std::string_view each : allowed)
      hint.append(hint.empty() ? "; the keys allowed here are " : ", ").append(each);
  }
  throw SourceError(key_location(), fmt::format("unknown key \"{}\"{}", unicode::printable(key_), hint));
}

JsonFile::JsonFile(SourceFile source)
    : source_(std::move(source)),
      outline_(std::make_unique<JsonOutline>(outline_json(source_))),
      root_(std::make_unique<nlohmann::json>(nlohmann::json::parse(source_.text(), nullptr, true, true))) {}

JsonFile::~JsonFile() = default;

std::unique_ptr<JsonFile> JsonFile::read_if_present(const std::string& path, const LegacyEncoding& encoding) {
  constexpr std::size_t most_bytes = std::size_t{64} << 20;
  std::error_code unreadable;
  if (std::filesystem::symlink_status(path, unreadable).type() == std::filesystem::file_type::not_found)
    return nullptr;
  return std::make_unique<JsonFile>(SourceFile::read(path, most_bytes, encoding));
}

JsonNode JsonFile::root() const {
  return {source_, *root_, *outline_, ""};
}

}  // namespace passerby::content
