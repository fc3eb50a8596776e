<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="528" columns="24">
 <image source="tiles.png" width="384" height="352"/>
 <tile id="312">
  <animation>
   <frame tileid="312" duration="320"/>
   <frame tileid="313" duration="320"/>
   <frame tileid="314" duration="320"/>
   <frame tileid="315" duration="320"/>
  </animation>
 </tile>
 <tile id="316">
  <animation>
   <frame tileid="316" duration="320"/>
   <frame tileid="317" duration="320"/>
   <frame tileid="318" duration="320"/>
   <frame tileid="319" duration="320"/>
  </animation>
 </tile>
 <tile id="320">
  <animation>
   <frame tileid="320" duration="320"/>
   <frame tileid="321" duration="320"/>
   <frame tileid="322" duration="320"/>
   <frame tileid="323" duration="320"/>
  </animation>
 </tile>
 <tile id="324">
  <animation>
   <frame tileid="324" duration="320"/>
   <frame tileid="325" duration="320"/>
   <frame tileid="326" duration="320"/>
   <frame tileid="327" duration="320"/>
  </animation>
 </tile>
 <tile id="328">
  <animation>
   <frame tileid="328" duration="320"/>
   <frame tileid="329" duration="320"/>
   <frame tileid="330" duration="320"/>
   <frame tileid="331" duration="320"/>
  </animation>
 </tile>
 <tile id="332">
  <animation>
   <frame tileid="332" duration="320"/>
   <frame tileid="333" duration="320"/>
   <frame tileid="334" duration="320"/>
   <frame tileid="335" duration="320"/>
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
</tileset>
