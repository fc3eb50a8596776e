#include "runtime/build.hpp"

namespace passerby::runtime {

const char* this_build() {
  return
#include <build_name.inc>
      ;
}

}  // namespace passerby::runtime
