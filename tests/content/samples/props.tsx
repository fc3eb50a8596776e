<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="32" tileheight="48" columns="0" objectalignment="center">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0"><image width="16" height="16" source="absent.png"/>
  <properties><property name="Collides" type="bool" value="true"/></properties>
 </tile>
 <tile id="3"><image width="32" height="48" source="absent.png"/>
  <objectgroup><object id="1" x="16" y="32" width="16" height="16"/><object id="2" x="0" y="0"><point/></object></objectgroup>
 </tile>
 <tile id="4"><image width="16" height="16" source="absent.png"/>
  <objectgroup><object id="1" x="0" y="1" width="16" height="2"/></objectgroup>
 </tile>
 <tile id="5"><image width="16" height="16" source="absent.png"/>
  <objectgroup><object id="1" x="6" y="6" width="4" height="4"><ellipse/></object></objectgroup>
 </tile>
 <tile id="9" type="NPC"><image width="16" height="16" source="absent.png"/>
  <properties><property name="mood" value="tile's"/><property name="collides" value="1"/></properties>
 </tile>
</tileset>
