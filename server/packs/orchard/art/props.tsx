<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="272" tileheight="320" tilecount="15" columns="0">
 <tile id="0"><image width="232" height="272" source="tree.png"/></tile>
 <tile id="1"><image width="132" height="64" source="bush.png"/></tile>
 <tile id="2"><image width="132" height="60" source="fence.png"/></tile>
 <tile id="3"><image width="80" height="84" source="signpost.png"/></tile>
 <tile id="4"><image width="272" height="320" source="windmill.png"/><animation><frame tileid="4" duration="100"/><frame tileid="100" duration="100"/><frame tileid="101" duration="100"/><frame tileid="102" duration="100"/><frame tileid="103" duration="100"/><frame tileid="104" duration="100"/><frame tileid="105" duration="100"/><frame tileid="106" duration="100"/></animation></tile>
 <tile id="5"><image width="232" height="272" source="amber-tree.png"/></tile>
 <tile id="6"><image width="132" height="64" source="amber-bush.png"/></tile>
 <tile id="7"><image width="116" height="84" source="haystack.png"/></tile>
 <tile id="100"><image width="272" height="320" source="windmill-1.png"/></tile>
 <tile id="101"><image width="272" height="320" source="windmill-2.png"/></tile>
 <tile id="102"><image width="272" height="320" source="windmill-3.png"/></tile>
 <tile id="103"><image width="272" height="320" source="windmill-4.png"/></tile>
 <tile id="104"><image width="272" height="320" source="windmill-5.png"/></tile>
 <tile id="105"><image width="272" height="320" source="windmill-6.png"/></tile>
 <tile id="106"><image width="272" height="320" source="windmill-7.png"/></tile>
</tileset>
