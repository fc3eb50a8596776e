#pragma once

namespace passerby {

/// Room for the product of any two 64-bit numbers.
__extension__ using Wide = __int128;

}  // namespace passerby
