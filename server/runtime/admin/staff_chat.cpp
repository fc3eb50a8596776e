#include "runtime/admin/staff_chat.hpp"

#include <iomanip>
#include <sstream>

#include "base/unicode.hpp"
#include "sim/core/interest/notice.hpp"

namespace passerby::runtime::admin {
namespace {

constexpr std::size_t most_lines_in_chat = 60;
constexpr std::size_t longest_line_in_chat = 1000;

/// Quotes hold a name with spaces together.
std::vector<std::string> words_of(std::string_view line) {
  std::istringstream stream{std::string(unicode::trimmed(line))};
  std::vector<std::string> words;
  for (std::string word; stream >> std::quoted(word);) words.push_back(word);
  if (std::ranges::count(line, '"') % 2 != 0) throw Refusal("bad_arguments", "a quote is not closed");
  return words;
}

std::string help_for(const Caller& caller) {
  std::string text;
  for (const Act& act : all_acts()) {
    if (caller.why_not(act).empty()) text += "/gm " + act.usage() + ": " + act.summary + '\n';
  }
  return text;
}

void tell_lines(Gateway& gateway, ConnectionId connection, const std::string& text) {
  std::istringstream lines(text);
  std::size_t count = 0;
  for (std::string line; count <= most_lines_in_chat && std::getline(lines, line); ++count) {
    line.resize(unicode::offset_of(line, longest_line_in_chat));
    gateway.tell(
        connection,
        sim::notice_message(count < most_lines_in_chat ? line : "(`passerby ctl` shows the rest)", "player"));
  }
}

}  // namespace

void obey_staff_line(Executor& executor, Gateway& gateway, ConnectionId connection, Caller caller,
                     std::string_view line) try {
  // Announcements and reasons reach other players.
  if (unicode::printable(line) != line) throw Refusal("bad_text", "a command may have no control characters");
  std::vector<std::string> words = words_of(line);
  std::string key;
  if (words.size() > 2 && words.front() == "--key") {
    check_key(key = words[1]);
    words.erase(words.begin(), words.begin() + 2);
  }
  if (words.empty() || words.front() == "help") return tell_lines(gateway, connection, help_for(caller));
  const Act& act = act_named(words.front());
  words.erase(words.begin());
  Call call{std::move(caller), act.arguments_from(words), key};
  if (act.listing != nullptr) call.arguments["limit"] = std::to_string(most_lines_in_chat);
  executor.submit(act, std::move(call), [&gateway, connection](const Reply& reply) {
    if (reply.code.empty()) return tell_lines(gateway, connection, as_text(reply.body));
    std::string message = reply.body["message"];
    if (reply.body.contains("key"))
      message += "; to try again safely, begin with /gm --key " + reply.body["key"].get<std::string>();
    gateway.tell(connection, wire::error(reply.code, message));
  });
} catch (const Refusal& refusal) {
  gateway.tell(connection, wire::error(refusal.code(), refusal.what()));
}

}  // namespace passerby::runtime::admin
