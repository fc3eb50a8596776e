<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="dungeon" tilewidth="16" tileheight="16" tilecount="528" columns="24">
 <image source="dungeon.png" width="384" height="352"/>
 <tile id="33">
  <animation>
   <frame tileid="33" duration="140"/>
   <frame tileid="34" duration="140"/>
   <frame tileid="35" duration="140"/>
   <frame tileid="36" duration="140"/>
  </animation>
 </tile>
 <tile id="39">
  <animation>
   <frame tileid="39" duration="140"/>
   <frame tileid="40" duration="140"/>
   <frame tileid="41" duration="140"/>
   <frame tileid="42" duration="140"/>
  </animation>
 </tile>
 <tile id="336">
  <animation>
   <frame tileid="336" duration="320"/>
   <frame tileid="337" duration="320"/>
   <frame tileid="338" duration="320"/>
   <frame tileid="339" duration="320"/>
  </animation>
 </tile>
 <tile id="340">
  <animation>
   <frame tileid="340" duration="320"/>
   <frame tileid="341" duration="320"/>
   <frame tileid="342" duration="320"/>
   <frame tileid="343" duration="320"/>
  </animation>
 </tile>
 <tile id="344">
  <animation>
   <frame tileid="344" duration="320"/>
   <frame tileid="345" duration="320"/>
   <frame tileid="346" duration="320"/>
   <frame tileid="347" duration="320"/>
  </animation>
 </tile>
 <tile id="348">
  <animation>
   <frame tileid="348" duration="320"/>
   <frame tileid="349" duration="320"/>
   <frame tileid="350" duration="320"/>
   <frame tileid="351" duration="320"/>
  </animation>
 </tile>
 <tile id="352">
  <animation>
   <frame tileid="352" duration="320"/>
   <frame tileid="353" duration="320"/>
   <frame tileid="354" duration="320"/>
   <frame tileid="355" duration="320"/>
  </animation>
 </tile>
 <tile id="356">
  <animation>
   <frame tileid="356" duration="320"/>
   <frame tileid="357" duration="320"/>
   <frame tileid="358" duration="320"/>
   <frame tileid="359" duration="320"/>
  </animation>
 </tile>
 <tile id="360">
  <animation>
   <frame tileid="360" duration="320"/>
   <frame tileid="361" duration="320"/>
   <frame tileid="362" duration="320"/>
   <frame tileid="363" duration="320"/>
  </animation>
 </tile>
 <tile id="364">
  <animation>
   <frame tileid="364" duration="320"/>
   <frame tileid="365" duration="320"/>
   <frame tileid="366" duration="320"/>
   <frame tileid="367" duration="320"/>
  </animation>
 </tile>
 <tile id="368">
  <animation>
   <frame tileid="368" duration="320"/>
   <frame tileid="369" duration="320"/>
   <frame tileid="370" duration="320"/>
   <frame tileid="371" duration="320"/>
  </animation>
 </tile>
 <tile id="372">
  <animation>
   <frame tileid="372" duration="320"/>
   <frame tileid="373" duration="320"/>
   <frame tileid="374" duration="320"/>
   <frame tileid="375" duration="320"/>
  </animation>
 </tile>
 <tile id="376">
  <animation>
   <frame tileid="376" duration="320"/>
   <frame tileid="377" duration="320"/>
   <frame tileid="378" duration="320"/>
   <frame tileid="379" duration="320"/>
  </animation>
 </tile>
 <tile id="380">
  <animation>
   <frame tileid="380" duration="320"/>
   <frame tileid="381" duration="320"/>
   <frame tileid="382" duration="320"/>
   <frame tileid="383" duration="320"/>
  </animation>
 </tile>
 <tile id="384">
  <animation>
   <frame tileid="384" duration="320"/>
   <frame tileid="385" duration="320"/>
   <frame tileid="386" duration="320"/>
   <frame tileid="387" duration="320"/>
  </animation>
 </tile>
 <tile id="388">
  <animation>
   <frame tileid="388" duration="320"/>
   <frame tileid="389" duration="320"/>
   <frame tileid="390" duration="320"/>
   <frame tileid="391" duration="320"/>
  </animation>
 </tile>
 <tile id="392">
  <animation>
   <frame tileid="392" duration="320"/>
   <frame tileid="393" duration="320"/>
   <frame tileid="394" duration="320"/>
   <frame tileid="395" duration="320"/>
  </animation>
 </tile>
 <tile id="396">
  <animation>
   <frame tileid="396" duration="320"/>
   <frame tileid="397" duration="320"/>
   <frame tileid="398" duration="320"/>
   <frame tileid="399" duration="320"/>
  </animation>
 </tile>
 <tile id="400">
  <animation>
   <frame tileid="400" duration="320"/>
   <frame tileid="401" duration="320"/>
   <frame tileid="402" duration="320"/>
   <frame tileid="403" duration="320"/>
  </animation>
 </tile>
 <tile id="404">
  <animation>
   <frame tileid="404" duration="320"/>
   <frame tileid="405" duration="320"/>
   <frame tileid="406" duration="320"/>
   <frame tileid="407" duration="320"/>
  </animation>
 </tile>
 <tile id="408">
  <animation>
   <frame tileid="408" duration="320"/>
   <frame tileid="409" duration="320"/>
   <frame tileid="410" duration="320"/>
   <frame tileid="411" duration="320"/>
  </animation>
 </tile>
 <tile id="412">
  <animation>
   <frame tileid="412" duration="320"/>
   <frame tileid="413" duration="320"/>
   <frame tileid="414" duration="320"/>
   <frame tileid="415" duration="320"/>
  </animation>
 </tile>
 <tile id="416">
  <animation>
   <frame tileid="416" duration="320"/>
   <frame tileid="417" duration="320"/>
   <frame tileid="418" duration="320"/>
   <frame tileid="419" duration="320"/>
  </animation>
 </tile>
 <tile id="420">
  <animation>
   <frame tileid="420" duration="320"/>
   <frame tileid="421" duration="320"/>
   <frame tileid="422" duration="320"/>
   <frame tileid="423" duration="320"/>
  </animation>
 </tile>
 <tile id="424">
  <animation>
   <frame tileid="424" duration="320"/>
   <frame tileid="425" duration="320"/>
   <frame tileid="426" duration="320"/>
   <frame tileid="427" duration="320"/>
  </animation>
 </tile>
 <tile id="428">
  <animation>
   <frame tileid="428" duration="320"/>
   <frame tileid="429" duration="320"/>
   <frame tileid="430" duration="320"/>
   <frame tileid="431" duration="320"/>
  </animation>
 </tile>
 <tile id="432">
  <animation>
   <frame tileid="432" duration="320"/>
   <frame tileid="433" duration="320"/>
   <frame tileid="434" duration="320"/>
   <frame tileid="435" duration="320"/>
  </animation>
 </tile>
 <tile id="436">
  <animation>
   <frame tileid="436" duration="320"/>
   <frame tileid="437" duration="320"/>
   <frame tileid="438" duration="320"/>
   <frame tileid="439" duration="320"/>
  </animation>
 </tile>
 <tile id="440">
  <animation>
   <frame tileid="440" duration="320"/>
   <frame tileid="441" duration="320"/>
   <frame tileid="442" duration="320"/>
   <frame tileid="443" duration="320"/>
  </animation>
 </tile>
 <tile id="444">
  <animation>
   <frame tileid="444" duration="320"/>
   <frame tileid="445" duration="320"/>
   <frame tileid="446" duration="320"/>
   <frame tileid="447" duration="320"/>
  </animation>
 </tile>
 <tile id="448">
  <animation>
   <frame tileid="448" duration="320"/>
   <frame tileid="449" duration="320"/>
   <frame tileid="450" duration="320"/>
   <frame tileid="451" duration="320"/>
  </animation>
 </tile>
 <tile id="452">
  <animation>
   <frame tileid="452" duration="320"/>
   <frame tileid="453" duration="320"/>
   <frame tileid="454" duration="320"/>
   <frame tileid="455" duration="320"/>
  </animation>
 </tile>
 <tile id="456">
  <animation>
   <frame tileid="456" duration="320"/>
   <frame tileid="457" duration="320"/>
   <frame tileid="458" duration="320"/>
   <frame tileid="459" duration="320"/>
  </animation>
 </tile>
</tileset>
