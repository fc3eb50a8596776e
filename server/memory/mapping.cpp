#include "memory/mapping.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace passerby::memory {

Mapping::Mapping(std::size_t bytes) : bytes_(std::max<std::size_t>(bytes, 1)) {
  void* block =
      mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (block == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(), fmt::format("cannot reserve {} bytes", bytes));
  }
  begin_ = static_cast<std::byte*>(block);
}

Mapping::~Mapping() {
  munmap(begin_, bytes_);
}

}  // namespace passerby::memory
