#include "store/postgres/url.hpp"

#include <libpq-fe.h>
#include <map>
#include <memory>

#include "store/store.hpp"

namespace passerby::store::postgres {
namespace {

using UrlParts = std::map<std::string, std::string>;

[[noreturn]] void refuse_url(const std::string& why) {
  throw StoreError("its URL " + why + "; in a password or a name, write % as %25, @ as %40, / as %2F, " +
                   "? as %3F and & as %26");
}

/// libpq takes all before the first `@` for the user and the password, even parameters, unless a `/` comes
/// first.
bool has_a_stray_at_sign(std::string_view url) {
  url.remove_prefix(url.find("://") + 3);
  const std::size_t cut = url.find_first_of("@/");
  if (cut == std::string_view::npos) return false;
  if (url[cut] == '@' && url.find("password=", url.find('?')) < cut) return true;
  url.remove_prefix(cut + 1);
  return url.find('@') < url.find('?');
}

UrlParts parts_of(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!options || url.find("://") == std::string::npos)
    refuse_url("is malformed, or has a parameter that libpq does not know");
  UrlParts parts;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option)
    parts[option->keyword] = option->val != nullptr ? option->val : "";
  if (has_a_stray_at_sign(url)) refuse_url("has an @ that does not end the password");
  if (parts["port"].find_first_not_of("0123456789,") != std::string::npos)
    refuse_url("has a port that is no number");
  return parts;
}

}  // namespace

void check_url(const std::string& url) {
  parts_of(url);
}

std::string without_secrets(const std::string& url) {
  UrlParts parts = parts_of(url);
  const bool has_port = parts["port"].find_first_not_of(',') != std::string::npos;
  return "postgresql://" + (parts["user"].empty() ? "" : parts["user"] + '@') + parts["host"] +
         (has_port ? ':' + parts["port"] : "") + '/' + parts["dbname"];
}

}  // namespace passerby::store::postgres
