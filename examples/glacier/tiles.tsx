<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="Glacier" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="2" type="ice">
  <properties>
   <property name="grip" type="float" value="0.1"/>
  </properties>
 </tile>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="300"/>
   <frame tileid="6" duration="300"/>
  </animation>
 </tile>
</tileset>
