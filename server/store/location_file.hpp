#pragma once

#include <optional>
#include <string>

namespace passerby::store {

/// A data folder's note of where its world is, so that no command takes another world for it.
struct LocationFile {
  /// The folder of the game that was last served, whose settings may name the database.
  std::string game;
  /// As `WorldLocation::description` gives it, and so with no password. Empty for the folder's own SQLite
  /// file.
  std::string database;

  bool operator==(const LocationFile&) const = default;

  static std::string path_in(const std::string& data_folder);
  /// Both throw `std::runtime_error`.
  static std::optional<LocationFile> read(const std::string& data_folder);
  void write(const std::string& data_folder) const;
};

}  // namespace passerby::store
