#pragma once

#include "tools/language_server/positions.hpp"
#include "tools/language_server/project.hpp"

namespace passerby::tools::lsp {

/// What a request is about.
struct Subject {
  const Project& project;
  const content::Buffers& buffers;
  SourceFile file;
  /// Of the cursor, if the request has one.
  std::size_t offset;
  const Json& parameters;

  [[nodiscard]] const script::InstructionSet& language() const { return project.language_of(file.path()); }
};

// Each gives the result of the request of that name, and may throw `RequestError`.

Json completion(const Subject& subject);
Json signature_help(const Subject& subject);
Json hover(const Subject& subject);
Json definition(const Subject& subject);
Json references(const Subject& subject);
Json prepare_rename(const Subject& subject);
Json rename(const Subject& subject);
Json outline(const Subject& subject);
Json formatting(const Subject& subject);

}  // namespace passerby::tools::lsp
