#pragma once

#include <passerby/catalogue/v1/catalogue.pb.h>

#include "content/loading.hpp"
#include "content/published/publication.hpp"
#include "content/tiled/figure.hpp"

namespace passerby::content {

namespace catalogue = passerby::catalogue::v1;

/// Gathers a game's `Publication` as the game is loaded.
class Publisher {
 public:
  struct Image {
    /// One of the two is empty.
    std::string address;
    std::string problem;
  };

  explicit Publisher(Loading& loading) : loading_(loading) {}

  /// Gives its address.
  std::string add(PublicFile file, std::string_view ending);
  /// Only what is an image by its first bytes is taken, whatever it is called and wherever a link leads.
  const Image& add_image(const std::string& path);

  [[nodiscard]] catalogue::Catalogue& catalogue() { return catalogue_; }

  /// The game must be loaded, without errors.
  [[nodiscard]] Publication finish() &&;

 private:
  Image read_image(const std::string& path);

  Loading& loading_;
  Publication publication_;
  catalogue::Catalogue catalogue_;
  /// By path.
  std::map<std::string, Image> images_;
  std::uintmax_t image_bytes_ = 0;
};

inline void set_point(catalogue::Point& to, tiled::Point from) {
  to.set_x(from.x);
  to.set_y(from.y);
}

}  // namespace passerby::content
