<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="112" tileheight="80" tilecount="72" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="props/oak.png" width="48" height="52"/>
 </tile>
 <tile id="1">
  <image source="props/oak_tall.png" width="48" height="52"/>
 </tile>
 <tile id="2">
  <image source="props/apple_tree.png" width="48" height="52"/>
 </tile>
 <tile id="3">
  <image source="props/maple.png" width="48" height="52"/>
 </tile>
 <tile id="4">
  <image source="props/cherry.png" width="48" height="52"/>
 </tile>
 <tile id="5">
  <image source="props/pine.png" width="40" height="52"/>
 </tile>
 <tile id="6">
  <image source="props/fir.png" width="40" height="52"/>
 </tile>
 <tile id="7">
  <image source="props/bush.png" width="28" height="24"/>
 </tile>
 <tile id="8">
  <image source="props/rose_bush.png" width="28" height="24"/>
 </tile>
 <tile id="9">
  <image source="props/berry_bush.png" width="28" height="24"/>
 </tile>
 <tile id="10">
  <image source="props/boulder.png" width="24" height="24"/>
 </tile>
 <tile id="11">
  <image source="props/stump.png" width="24" height="24"/>
 </tile>
 <tile id="12">
  <image source="props/dead_tree.png" width="40" height="44"/>
 </tile>
 <tile id="13">
  <image source="props/smithy_1.png" width="112" height="80"/>
  <animation>
   <frame tileid="13" duration="220"/>
   <frame tileid="14" duration="220"/>
   <frame tileid="15" duration="220"/>
   <frame tileid="16" duration="220"/>
  </animation>
 </tile>
 <tile id="14">
  <image source="props/smithy_2.png" width="112" height="80"/>
 </tile>
 <tile id="15">
  <image source="props/smithy_3.png" width="112" height="80"/>
 </tile>
 <tile id="16">
  <image source="props/smithy_4.png" width="112" height="80"/>
 </tile>
 <tile id="17">
  <image source="props/bank.png" width="64" height="64"/>
 </tile>
 <tile id="18">
  <image source="props/inn_1.png" width="96" height="80"/>
  <animation>
   <frame tileid="18" duration="220"/>
   <frame tileid="19" duration="220"/>
   <frame tileid="20" duration="220"/>
   <frame tileid="21" duration="220"/>
  </animation>
 </tile>
 <tile id="19">
  <image source="props/inn_2.png" width="96" height="80"/>
 </tile>
 <tile id="20">
  <image source="props/inn_3.png" width="96" height="80"/>
 </tile>
 <tile id="21">
  <image source="props/inn_4.png" width="96" height="80"/>
 </tile>
 <tile id="22">
  <image source="props/cottage.png" width="80" height="72"/>
 </tile>
 <tile id="23">
  <image source="props/hut.png" width="64" height="60"/>
 </tile>
 <tile id="24">
  <image source="props/chapel.png" width="64" height="76"/>
 </tile>
 <tile id="25">
  <image source="props/mausoleum_1.png" width="64" height="60"/>
  <animation>
   <frame tileid="25" duration="150"/>
   <frame tileid="26" duration="150"/>
   <frame tileid="27" duration="150"/>
   <frame tileid="28" duration="150"/>
  </animation>
 </tile>
 <tile id="26">
  <image source="props/mausoleum_2.png" width="64" height="60"/>
 </tile>
 <tile id="27">
  <image source="props/mausoleum_3.png" width="64" height="60"/>
 </tile>
 <tile id="28">
  <image source="props/mausoleum_4.png" width="64" height="60"/>
 </tile>
 <tile id="29">
  <image source="props/barrels.png" width="24" height="24"/>
 </tile>
 <tile id="30">
  <image source="props/crate.png" width="24" height="28"/>
 </tile>
 <tile id="31">
  <image source="props/anvil.png" width="24" height="24"/>
 </tile>
 <tile id="32">
  <image source="props/sword_rack.png" width="24" height="32"/>
 </tile>
 <tile id="33">
  <image source="props/strongbox.png" width="24" height="24"/>
 </tile>
 <tile id="34">
  <image source="props/lamp.png" width="24" height="44"/>
 </tile>
 <tile id="35">
  <image source="props/fountain_1.png" width="48" height="48"/>
  <animation>
   <frame tileid="35" duration="150"/>
   <frame tileid="36" duration="150"/>
   <frame tileid="37" duration="150"/>
   <frame tileid="38" duration="150"/>
  </animation>
 </tile>
 <tile id="36">
  <image source="props/fountain_2.png" width="48" height="48"/>
 </tile>
 <tile id="37">
  <image source="props/fountain_3.png" width="48" height="48"/>
 </tile>
 <tile id="38">
  <image source="props/fountain_4.png" width="48" height="48"/>
 </tile>
 <tile id="39">
  <image source="props/tinker_stall.png" width="44" height="44"/>
 </tile>
 <tile id="40">
  <image source="props/fruit_stall.png" width="44" height="44"/>
 </tile>
 <tile id="41">
  <image source="props/pedlar_stall.png" width="44" height="44"/>
 </tile>
 <tile id="42">
  <image source="props/riddler_tent.png" width="56" height="52"/>
 </tile>
 <tile id="43">
  <image source="props/bandit_tent.png" width="56" height="52"/>
 </tile>
 <tile id="44">
  <image source="props/notice_board.png" width="28" height="36"/>
 </tile>
 <tile id="45">
  <image source="props/signpost.png" width="24" height="28"/>
 </tile>
 <tile id="46">
  <image source="props/well.png" width="28" height="40"/>
 </tile>
 <tile id="47">
  <image source="props/bench.png" width="40" height="24"/>
 </tile>
 <tile id="48">
  <image source="props/planter.png" width="24" height="24"/>
 </tile>
 <tile id="49">
  <image source="props/logs.png" width="24" height="24"/>
 </tile>
 <tile id="50">
  <image source="props/gravestone.png" width="24" height="24"/>
 </tile>
 <tile id="51">
  <image source="props/grave_cross.png" width="24" height="28"/>
 </tile>
 <tile id="52">
  <image source="props/den.png" width="64" height="44"/>
 </tile>
 <tile id="53">
  <image source="props/campfire_1.png" width="24" height="28"/>
  <animation>
   <frame tileid="53" duration="150"/>
   <frame tileid="54" duration="150"/>
   <frame tileid="55" duration="150"/>
   <frame tileid="56" duration="150"/>
  </animation>
 </tile>
 <tile id="54">
  <image source="props/campfire_2.png" width="24" height="28"/>
 </tile>
 <tile id="55">
  <image source="props/campfire_3.png" width="24" height="28"/>
 </tile>
 <tile id="56">
  <image source="props/campfire_4.png" width="24" height="28"/>
 </tile>
 <tile id="57">
  <image source="props/target.png" width="24" height="32"/>
 </tile>
 <tile id="58">
  <image source="props/pillar.png" width="24" height="56"/>
 </tile>
 <tile id="59">
  <image source="props/fire_pillar_1.png" width="24" height="56"/>
  <animation>
   <frame tileid="59" duration="150"/>
   <frame tileid="60" duration="150"/>
   <frame tileid="61" duration="150"/>
   <frame tileid="62" duration="150"/>
  </animation>
 </tile>
 <tile id="60">
  <image source="props/fire_pillar_2.png" width="24" height="56"/>
 </tile>
 <tile id="61">
  <image source="props/fire_pillar_3.png" width="24" height="56"/>
 </tile>
 <tile id="62">
  <image source="props/fire_pillar_4.png" width="24" height="56"/>
 </tile>
 <tile id="63">
  <image source="props/sarcophagus.png" width="40" height="28"/>
 </tile>
 <tile id="64">
  <image source="props/urns.png" width="24" height="24"/>
 </tile>
 <tile id="65">
  <image source="props/altar_1.png" width="56" height="36"/>
  <animation>
   <frame tileid="65" duration="150"/>
   <frame tileid="66" duration="150"/>
   <frame tileid="67" duration="150"/>
   <frame tileid="68" duration="150"/>
  </animation>
 </tile>
 <tile id="66">
  <image source="props/altar_2.png" width="56" height="36"/>
 </tile>
 <tile id="67">
  <image source="props/altar_3.png" width="56" height="36"/>
 </tile>
 <tile id="68">
  <image source="props/altar_4.png" width="56" height="36"/>
 </tile>
 <tile id="69">
  <image source="props/tower.png" width="32" height="52"/>
 </tile>
 <tile id="70">
  <image source="props/crag.png" width="40" height="36"/>
 </tile>
 <tile id="71">
  <image source="props/reef.png" width="32" height="24"/>
 </tile>
</tileset>
