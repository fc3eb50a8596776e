#include "content/json_outline.hpp"

#include <fmt/core.h>

#include <iterator>
#include <nlohmann/json.hpp>
#include <set>

#include "base/unicode.hpp"

namespace passerby::content {
namespace {

using nlohmann::json;

constexpr std::size_t deepest_nesting = 128;
/// Refusing a map's layer here spares building its tree.
constexpr std::size_t longest_array = std::size_t{4096} * 4096;

/// Walks the text for the parser, and lets us see how far it has read.
struct WatchedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *position; }
  bool operator==(const WatchedIterator& other) const { return position == other.position; }

  WatchedIterator& operator++() {
    ++position;
    ++*bytes_read;
    return *this;
  }

  const char* position;
  std::size_t* bytes_read;
};

class Outliner : public json::json_sax_t {
 public:
  explicit Outliner(const SourceFile& source) : source_(source), text_(source.text()) {}

  JsonOutline outline() {
    json::sax_parse(WatchedIterator{text_.data(), &bytes_read_},
                    WatchedIterator{text_.data() + text_.size(), nullptr}, this, json::input_format_t::json,
                    true, true);
    return std::move(root_);
  }

  bool null() override { return scalar(); }
  bool boolean(bool /*value*/) override { return scalar(); }
  bool number_integer(number_integer_t /*value*/) override { return number(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return number(); }
  bool number_float(number_float_t /*value*/, const string_t& /*spelling*/) override { return number(); }
  bool string(string_t& /*value*/) override { return scalar(); }
  bool binary(binary_t& /*value*/) override { return scalar(); }
  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    const std::size_t offset = take_token();
    if (!open_.back().keys.insert(name).second) {
      fail(offset, fmt::format("the key \"{}\" appears twice", unicode::printable(name)));
    }
    open_.back().outline->children.push_back({.key = name, .key_offset = offset});
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const json::exception& error) override {
    const std::size_t offset = take_token();
    const std::string_view message = error.what();
    const std::size_t dash = message.find(" - ");
    std::string cause(message.substr(dash == std::string_view::npos ? message.find(' ') + 1 : dash + 3));
    // What was being read may be a secret.
    cause.resize(std::min(cause.size(), cause.find("; last read")));
    const std::optional<unicode::CodePoint> stray = unicode::first_of(text_.substr(offset));
    if (stray && stray->bytes > 1) cause = unicode::describe_stray(text_.substr(offset));
    if (stray && (stray->value == '}' || stray->value == ']') && after_comma_)
      cause = "a trailing comma; remove the comma before this";
    constexpr std::size_t longest_cause = 200;
    fail(offset, "not valid JSON: " + unicode::printable(cause.substr(0, longest_cause)));
  }

 private:
  struct Container {
    JsonOutline* outline;
    bool is_array;
    std::set<std::string> keys;
    std::size_t scalars = 0;
  };

  [[noreturn]] void fail(std::size_t offset, const std::string& message) const {
    throw SourceError(source_.locate(offset), message);
  }

  /// Where the token that was just read begins: after the last one, and the separators and comments.
  std::size_t take_token() {
    std::size_t offset = std::exchange(last_token_end_, bytes_read_);
    const auto skip_past = [&](std::string_view ending) {
      const std::size_t found = text_.find(ending, offset + 2);
      offset = found == std::string_view::npos ? text_.size() : found + ending.size();
    };
    after_comma_ = false;
    for (bool separated = false; offset < text_.size();) {
      const std::string_view rest = text_.substr(offset);
      if (rest.starts_with("//")) {
        skip_past("\n");
      } else if (rest.starts_with("/*")) {
        skip_past("*/");
      } else if ((rest[0] == ',' || rest[0] == ':') && !std::exchange(separated, true)) {
        after_comma_ = text_[offset++] == ',';
      } else if (rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r' || rest[0] == '\n') {
        ++offset;
      } else {
        break;
      }
    }
    return offset;
  }

  JsonOutline& begin_value() {
    JsonOutline* outline = &root_;
    if (!open_.empty()) {
      std::vector<JsonOutline>& siblings = open_.back().outline->children;
      outline = open_.back().is_array ? &siblings.emplace_back() : &siblings.back();
    }
    outline->offset = take_token();
    return *outline;
  }

  bool scalar() {
    if (open_.empty() || !open_.back().is_array) {
      begin_value();
    } else if (++open_.back().scalars > longest_array) {
      fail(open_.back().outline->offset,
           fmt::format("this array is too large; the limit is {} elements, or 4096 × 4096 tiles",
                       longest_array));
    }
    last_token_end_ = bytes_read_;
    return true;
  }

  /// The parser reads one byte past a number to find its end.
  bool number() {
    scalar();
    if (const char last = text_[last_token_end_ - 1]; last < '0' || last > '9') --last_token_end_;
    return true;
  }

  bool open(bool is_array) {
    JsonOutline& outline = begin_value();
    if (open_.size() == deepest_nesting)
      fail(outline.offset, fmt::format("nested more than {} deep", deepest_nesting));
    open_.push_back({&outline, is_array});
    return true;
  }

  bool close() {
    last_token_end_ = bytes_read_;
    open_.pop_back();
    return true;
  }

  const SourceFile& source_;
  std::string_view text_;
  std::size_t bytes_read_ = 0;
  std::size_t last_token_end_ = 0;
  bool after_comma_ = false;
  JsonOutline root_;
  std::vector<Container> open_;
};

}  // namespace

JsonOutline outline_json(const SourceFile& source) {
  return Outliner(source).outline();
}

}  // namespace passerby::content
