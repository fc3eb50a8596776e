#include <fmt/chrono.h>
#include <fmt/core.h>

#include "base/names.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "runtime/admin/ledger_lines.hpp"
#include "store/data_folder.hpp"
#include "store/ledger/audit.hpp"
#include "store/ledger/filters.hpp"

namespace passerby::cli {
namespace {

std::unique_ptr<store::Store> open_books(const WorldOptions& options) {
  const store::WorldLocation world = find_world(options);
  std::unique_ptr<store::Store> store = world.open(store::Access::read_only);
  fmt::print(stderr, "reading the world in {}\n", world.description());
  return store;
}

Exit show_history(store::Store& store, const store::LedgerFilter& filter) {
  for (std::optional<std::uint64_t> after = 0; after;) {
    const store::Page<records::LedgerLine> page = store.history(filter, {*after});
    for (const records::LedgerLine& line : page.rows)
      fmt::print("{}\n", unicode::printable(runtime::admin::line_as_text(line)));
    after = page.next;
  }
  return Exit::success;
}

}  // namespace

Exit audit_ledger(const WorldOptions& options) {
  const store::Audit audit = store::audit(open_books(options)->books());
  for (const auto& [item, total] : audit.totals) fmt::print("{} {}\n", total, unicode::printable(item));
  for (const std::string& problem : audit.problems)
    fmt::print(stderr, "error: {}\n", unicode::printable(problem));
  fmt::print("{}\n", audit.problems.empty() ? "ok: the holdings match the ledger"
                                            : "failed: the holdings do not match the ledger");
  return audit.problems.empty() ? Exit::success : Exit::failure;
}

Exit character_history(const std::string& name, const WorldOptions& options) {
  const std::unique_ptr<store::Store> store = open_books(options);
  const std::optional<store::Identity> found = store->find_character(name_key(name));
  if (!found) throw std::runtime_error(fmt::format("no character is named '{}'", name));
  const store::LedgerFilter filter = store::lines_of(*found);
  fmt::print("{} is {}, with {}\n", name, filter.holders[0], filter.holders[1]);
  return show_history(*store, filter);
}

Exit item_history(const std::string& item, const WorldOptions& options) {
  return show_history(*open_books(options), store::lines_of_item(item));
}

}  // namespace passerby::cli
