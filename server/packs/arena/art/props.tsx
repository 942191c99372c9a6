<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="264" tileheight="320" tilecount="13" columns="0">
 <tile id="0"><image width="232" height="272" source="tree.png"/></tile>
 <tile id="1"><image width="132" height="64" source="bush.png"/></tile>
 <tile id="2"><image width="132" height="60" source="fence.png"/></tile>
 <tile id="3"><image width="80" height="84" source="signpost.png"/></tile>
 <tile id="4"><image width="264" height="320" source="windmill.png"/></tile>
 <tile id="5"><image width="156" height="228" source="pine.png"/></tile>
 <tile id="6"><image width="104" height="112" source="snowman.png"/></tile>
 <tile id="7"><image width="68" height="72" source="gravestone.png"/></tile>
 <tile id="8"><image width="184" height="220" source="dead-tree.png"/></tile>
 <tile id="9"><image width="120" height="132" source="brazier.png"/></tile>
 <tile id="10"><image width="108" height="168" source="lantern.png"/></tile>
 <tile id="11"><image width="92" height="140" source="banner.png"/></tile>
 <tile id="12"><image width="76" height="132" source="window.png"/></tile>
</tileset>
