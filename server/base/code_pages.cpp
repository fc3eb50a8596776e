#include "base/code_pages.hpp"

#include <algorithm>
#include <array>

#include "base/unicode.hpp"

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
  if (between(lead, 0xB0, 0xD7)) return {2, 13};
  return lead == 0xA1 || lead == 0xA3 ? sign : rarity;
}

Character big5(unsigned lead, unsigned /*trail*/) {
  if (between(lead, 0xA4, 0xC6)) return {2, 13};
  return lead == 0xA1 ? Character{2, 9} : rarity;
}

Character euc_kr(unsigned lead, unsigned trail) {
  if (trail < 0xA1) return rarity;
  if (between(lead, 0xB0, 0xC8)) return {2, 14};
  // Korean is punctuated in ASCII.
  return between(lead, 0xA1, 0xA4) ? Character{2, 14} : rarity;
}

Character shift_jis(unsigned lead, unsigned /*trail*/) {
  if (between(lead, 0xA1, 0xDF)) return {1, 16};
  if (between(lead, 0x81, 0x83)) return sign;
  return between(lead, 0x88, 0x98) ? Character{2, 13} : rarity;
}

Character western(unsigned lead, unsigned trail) {
  return {1, lead >= 0xC0 && trail < 0x80 ? 10U : 16U};
}

constexpr std::string_view simplified =
    "的一是不了人我在有他这中大来上个们到说为子和你地出道也时年得就那要下以生会自着去之过家对可里后小么心多天"
    "而能好都然没日于起"
    "成事只作当想看无开手十用主行方又如前所本见经头面公同三已老从动两长知样现分将外但身些与高意进把法此回二理"
    "点月明其种声全话儿"
    "者向情正名定女问力给等几很最间新什打位因重被走四第门次东海口使再真听世气信北少关加山水西南路甲金币村镇城"
    "确欢迎谢请买卖商店铁"
    "匠剑药物品任务怪王士勇战级装备包钱吗吧呢啊";
constexpr std::string_view traditional =
    "的一是不了人我在有他這中大來上個們到說為子和你地出道也時年得就那要下以生會自著去之過家對可裡後小麼心多天"
    "而能好都然沒日於起"
    "成事只作當想看無開手十用主行方又如前所本見經頭面公同三已老從動兩長知樣現分將外但身些與高意進把法此回二理"
    "點月明其種聲全話兒"
    "者向情正名定女問力給等幾很最間新什打位因重被走四第門次東海口使再真聽世氣信北少關加山水西南路甲金幣村鎮城"
    "確歡迎謝請買賣商店鐵"
    "匠劍藥物品任務怪王士勇戰級裝備包錢嗎吧呢啊功許";
constexpr std::string_view hangul =
    "이다의는에을하가고한지기로서사은도를리자대어시인나수아일그해부있것적으정상들전보라제주구게만면요니장과스"
    "성우내거여소없마소세했"
    "국문원화무신되습경와동생모연비말위었미계용조러치오실각안녕님까네예합입감험검금골드을촌퀘트물약왕당음바진"
    "공분할간개터던데려드저";
constexpr std::string_view kanji =
    "人日一大年中出本子見国言上分生手自行者二間事思時気会十家女三前的方入小地合後目長場代私下立部学物月田何来"
    "今村町王勇剣金店道";

constexpr std::array<CodePage, 5> known_pages{{
    {"gbk", "GBK", "gb18030", gbk, simplified},
    {"big5", "Big5", "windows-950", big5, traditional},
    {"euc-kr", "EUC-KR", "windows-949", euc_kr, hangul},
    {"shift-jis", "Shift-JIS", "windows-31j", shift_jis, kanji},
    {"windows-1252", "Windows-1252", "windows-1252", western},
}};

}  // namespace

std::size_t CodePage::surprise_at(std::string_view bytes, std::string_view as_utf8) const {
  constexpr std::size_t favourites_discount = 5;
  const auto at = [&](std::size_t index) -> unsigned {
    return index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0U;
  };
  std::size_t total = 0;
  for (std::size_t offset = 0; offset < bytes.size();) {
    const Character next = at(offset) < 0x80 ? Character{1, 0} : judge(at(offset), at(offset + 1));
    total += next.surprise;
    offset += next.bytes;
  }
  while (const std::optional<unicode::CodePoint> next = unicode::first_of(as_utf8)) {
    if (next->bytes == 3 && favourites.find(as_utf8.substr(0, 3)) != std::string_view::npos)
      total -= std::min(total, favourites_discount);
    as_utf8.remove_prefix(next->bytes);
  }
  return total;
}

std::span<const CodePage> code_pages() {
  return known_pages;
}

}  // namespace passerby
