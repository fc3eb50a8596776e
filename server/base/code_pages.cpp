#include "base/code_pages.hpp"

#include <array>

namespace passerby {
namespace {

using Character = CodePage::Character;

// Each national standard puts its everyday characters in one block. One of them costs about log2 of the
// block's size.
constexpr Character sign{2, 8};
constexpr Character rarity{2, 22};

constexpr bool between(unsigned byte, unsigned low, unsigned high) {
  return byte >= low && byte <= high;
}

Character gbk(unsigned lead, unsigned trail) {
  if (trail < 0xA1) return rarity;
  if (between(lead, 0xB0, 0xD7)) return {2, 12};
  return lead == 0xA1 || lead == 0xA3 ? sign : rarity;
}

Character big5(unsigned lead, unsigned /*trail*/) {
  if (between(lead, 0xA4, 0xC6)) return {2, 13};
  return lead == 0xA1 ? Character{2, 9} : rarity;
}

Character euc_kr(unsigned lead, unsigned trail) {
  if (trail < 0xA1) return rarity;
  if (between(lead, 0xB0, 0xC8)) return {2, 11};
  // Korean is punctuated in ASCII.
  return between(lead, 0xA1, 0xA4) ? Character{2, 14} : rarity;
}

Character shift_jis(unsigned lead, unsigned /*trail*/) {
  if (between(lead, 0xA1, 0xDF)) return {1, 14};
  if (between(lead, 0x81, 0x83)) return sign;
  return between(lead, 0x88, 0x98) ? Character{2, 12} : rarity;
}

Character western(unsigned lead, unsigned trail) {
  return {1, lead >= 0xC0 && trail < 0x80 ? 9U : 15U};
}

constexpr std::array<CodePage, 5> all{{
    {"gbk", "GBK", "gb18030", gbk},
    {"big5", "Big5", "windows-950", big5},
    {"euc-kr", "EUC-KR", "windows-949", euc_kr},
    {"shift-jis", "Shift-JIS", "windows-31j", shift_jis},
    {"windows-1252", "Windows-1252", "windows-1252", western},
}};

}  // namespace

std::size_t CodePage::surprise_at(std::string_view bytes) const {
  const auto at = [&](std::size_t index) -> unsigned {
    return index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0U;
  };
  std::size_t total = 0;
  for (std::size_t offset = 0; offset < bytes.size();) {
    const Character next = at(offset) < 0x80 ? Character{1, 0} : judge(at(offset), at(offset + 1));
    total += next.surprise;
    offset += next.bytes;
  }
  return total;
}

std::span<const CodePage> code_pages() {
  return all;
}

}  // namespace passerby
