#include "runtime/admin/audit_log.hpp"

#include <algorithm>
#include <fstream>

#include "base/time_text.hpp"
#include "runtime/files.hpp"

namespace passerby::runtime::admin {
namespace {

std::int64_t start_of_last_lines(std::istream& file, std::int64_t end, std::size_t count) {
  constexpr std::int64_t block_bytes = 64 << 10;
  // The last byte ends the last line.
  for (std::int64_t unread = end - 1; unread > 0;) {
    std::string block(std::min(unread, block_bytes), '\0');
    unread -= std::ssize(block);
    file.seekg(unread).read(block.data(), std::ssize(block));
    for (std::int64_t at = std::ssize(block); at > 0; --at) {
      if (block[at - 1] == '\n' && --count == 0) return unread + at;
    }
  }
  return 0;
}

}  // namespace

void AuditLog::note(const Act& act, const Call& call, const Json& outcome) {
  Json line{{"time", time_as_text(std::chrono::system_clock::now())}};
  if (act.takes_a_key()) line["key"] = call.key;
  line["by"] = call.by.name;
  if (!call.by.address.empty()) line["from"] = call.by.address;
  line.update({{"act", act.name}, {"arguments", call.arguments}});
  line.update(outcome);
  const std::scoped_lock lock(mutex_);
  // Opened each time, so that it can be rotated.
  const PrivateFile file(path_, PrivateFile::Start::at_its_end);
  file.append(as_line(line) + '\n');
  file.sync();
}

Json AuditLog::last(std::size_t count, std::int64_t before) const {
  std::ifstream file(path_, std::ios::ate);
  const std::int64_t end = std::min<std::int64_t>(before, file.tellg());
  const std::int64_t start = start_of_last_lines(file, end, count);
  Json entries = Json::array();
  file.seekg(start);
  for (std::string line; file.tellg() < end && std::getline(file, line);)
    entries.push_back(Json::accept(line) ? Json::parse(line) : Json{{"damaged", line}});
  Json answer{{"entries", std::move(entries)}};
  if (start > 0) answer["earlier"] = start;
  return answer;
}

}  // namespace passerby::runtime::admin
