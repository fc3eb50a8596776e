#include "runtime/web/page.hpp"

#include <zlib.h>

#include "content/published/publication.hpp"

namespace passerby::runtime {
namespace {

/// No script can run but the client's own, so players' text could do nothing even if it became markup.
constexpr const char* policy =
    "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'";

std::shared_ptr<const std::string> gzip(const std::string& bytes) {
  constexpr int gzip_header = 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + gzip_header, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    return nullptr;
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  const bool is_whole = deflate(&stream, Z_FINISH) == Z_STREAM_END;
  deflateEnd(&stream);
  return is_whole ? std::make_shared<std::string>(packed, 0, stream.total_out) : nullptr;
}

}  // namespace

Page::Page(std::shared_ptr<const std::string> bytes, std::string content_type, Lifetime lifetime)
    : bytes_(std::move(bytes)),
      gzipped_(content_type.starts_with("image/") ? nullptr : gzip(*bytes_)),
      content_type_(std::move(content_type)),
      tag_(lifetime == Lifetime::for_ever ? "" : "W/\"" + content::digest_of(*bytes_) + '"') {}

net::HttpResponse Page::answer(const net::HttpRequest& request) const {
  net::HttpResponse response{200,
                             content_type_,
                             bytes_,
                             {{"Cache-Control", tag_.empty() ? "max-age=31536000, immutable" : "no-cache"},
                              {"Vary", "Accept-Encoding, Origin"},
                              {"Content-Security-Policy", policy}}};
  if (!tag_.empty()) response.headers.emplace_back("ETag", tag_);
  if (!tag_.empty() && request.if_none_match == tag_) {
    response.status = 304;
    response.body = nullptr;
  } else if (gzipped_ && request.accepts_gzip) {
    response.headers.emplace_back("Content-Encoding", "gzip");
    response.body = gzipped_;
  }
  return response;
}

}  // namespace passerby::runtime
