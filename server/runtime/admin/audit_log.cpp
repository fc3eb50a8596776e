#include "runtime/admin/audit_log.hpp"

#include <deque>
#include <fstream>

#include "base/time_text.hpp"
#include "runtime/files.hpp"

namespace passerby::runtime::admin {

void AuditLog::note(const Act& act, const Call& call, const Json& outcome) {
  Json line{{"time", time_as_text(std::chrono::system_clock::now())},
            {"by", call.by.name},
            {"act", act.name},
            {"arguments", call.arguments}};
  line.update(outcome);
  const std::scoped_lock lock(mutex_);
  // Opened each time, so that it can be rotated.
  const PrivateFile file(path_, PrivateFile::Start::at_its_end);
  file.append(as_line(line) + '\n');
  file.sync();
}

Json AuditLog::last(std::size_t count) const {
  std::deque<std::string> lines;
  std::ifstream file(path_);
  for (std::string line; std::getline(file, line);) {
    lines.push_back(std::move(line));
    if (lines.size() > count) lines.pop_front();
  }
  Json entries = Json::array();
  for (const std::string& line : lines)
    entries.push_back(Json::accept(line) ? Json::parse(line) : Json{{"damaged", line}});
  return entries;
}

}  // namespace passerby::runtime::admin
