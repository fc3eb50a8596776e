#pragma once

#include <string>

#include "base/pinned.hpp"

namespace passerby::store {

// Files with password hashes and players' data in them. All of these throw `std::system_error`, which names
// the file.

/// Takes all rights from everyone but its owner, if it exists.
void make_private(const std::string& path);
/// The same for an SQLite file and its logs. One that is absent is made, since later logs take its mode.
void make_database_private(const std::string& path);
/// With its parents. One that exists is left as it is.
void make_private_folder(const std::string& path);

/// Root restores and migrates, and the service must be able to use what that leaves.
void give_to_owner_of(const std::string& folder, const std::string& file);

/// A private file that is removed unless it has been given its name.
class UnfinishedFile : Pinned {
 public:
  explicit UnfinishedFile(const std::string& name);
  ~UnfinishedFile();

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Returns once it is on the disk, under its name with that ending.
  void finish(const char* ending = "") const;

 private:
  std::string name_;
  std::string path_;
};

}  // namespace passerby::store
