<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="deck" tilewidth="10" tileheight="10" spacing="2" margin="1" tilecount="1" columns="1">
 <properties>
  <property name="sharp" type="file" value="deck-sharp.png"/>
 </properties>
 <image source="deck.png" width="12" height="12"/>
</tileset>
