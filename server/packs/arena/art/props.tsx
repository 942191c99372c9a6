<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="272" tileheight="320" tilecount="23" columns="0">
 <tile id="0"><image width="232" height="272" source="tree.png"/></tile>
 <tile id="1"><image width="132" height="64" source="bush.png"/></tile>
 <tile id="2"><image width="132" height="60" source="fence.png"/></tile>
 <tile id="3"><image width="80" height="84" source="signpost.png"/></tile>
 <tile id="4"><image width="272" height="320" source="windmill.png"/><animation><frame tileid="4" duration="100"/><frame tileid="100" duration="100"/><frame tileid="101" duration="100"/><frame tileid="102" duration="100"/><frame tileid="103" duration="100"/><frame tileid="104" duration="100"/><frame tileid="105" duration="100"/><frame tileid="106" duration="100"/></animation></tile>
 <tile id="5"><image width="156" height="228" source="pine.png"/></tile>
 <tile id="6"><image width="104" height="112" source="snowman.png"/></tile>
 <tile id="7"><image width="68" height="72" source="gravestone.png"/></tile>
 <tile id="8"><image width="184" height="220" source="dead-tree.png"/></tile>
 <tile id="9"><image width="120" height="132" source="brazier.png"/><animation><frame tileid="9" duration="100"/><frame tileid="107" duration="100"/><frame tileid="108" duration="100"/><frame tileid="109" duration="100"/></animation></tile>
 <tile id="10"><image width="108" height="168" source="lantern.png"/></tile>
 <tile id="11"><image width="92" height="140" source="banner.png"/></tile>
 <tile id="12"><image width="76" height="132" source="window.png"/></tile>
 <tile id="100"><image width="272" height="320" source="windmill-1.png"/></tile>
 <tile id="101"><image width="272" height="320" source="windmill-2.png"/></tile>
 <tile id="102"><image width="272" height="320" source="windmill-3.png"/></tile>
 <tile id="103"><image width="272" height="320" source="windmill-4.png"/></tile>
 <tile id="104"><image width="272" height="320" source="windmill-5.png"/></tile>
 <tile id="105"><image width="272" height="320" source="windmill-6.png"/></tile>
 <tile id="106"><image width="272" height="320" source="windmill-7.png"/></tile>
 <tile id="107"><image width="120" height="132" source="brazier-1.png"/></tile>
 <tile id="108"><image width="120" height="132" source="brazier-2.png"/></tile>
 <tile id="109"><image width="120" height="132" source="brazier-3.png"/></tile>
</tileset>
