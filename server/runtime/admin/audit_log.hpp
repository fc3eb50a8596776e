#pragma once

#include <mutex>
#include <string>

#include "runtime/admin/acts.hpp"

namespace passerby::runtime::admin {

/// A line of JSON for each act. It is a file and no table, so that it works while the database fails, and a
/// restore takes nothing back. Any thread may use it.
class AuditLog {
 public:
  explicit AuditLog(const std::string& data_folder) : path_(data_folder + "/audit.log") {}

  /// Returns once the line is on the disk. Throws `std::system_error`.
  void note(const Act& act, const Call& call, const Json& outcome = Json::object());
  /// The last `entries` before that byte of the file, oldest first, and the byte at which any `earlier` ones
  /// end.
  [[nodiscard]] Json last(std::size_t count, std::int64_t before) const;

 private:
  std::string path_;
  mutable std::mutex mutex_;
};

}  // namespace passerby::runtime::admin
