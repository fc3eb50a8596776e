#pragma once

#include <map>
#include <memory>
#include <string>

#include "net/http_port.hpp"

namespace passerby::runtime {

/// Something that the HTTP port serves, ready to be sent.
class Page {
 public:
  enum class Lifetime : bool { until_replaced, for_ever };

  Page(std::shared_ptr<const std::string> bytes, std::string content_type, Lifetime lifetime);

  [[nodiscard]] net::HttpResponse answer(const net::HttpRequest& request) const;

 private:
  std::shared_ptr<const std::string> bytes_;
  /// Null for an image, which would gain nothing.
  std::shared_ptr<const std::string> gzipped_;
  std::string content_type_;
  /// Empty for one that never changes.
  std::string tag_;
};

/// By path.
using Pages = std::map<std::string, Page, std::less<>>;

}  // namespace passerby::runtime
