<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="232" tileheight="272" tilecount="7" columns="0">
 <tile id="0"><image width="232" height="272" source="tree.png"/></tile>
 <tile id="1"><image width="232" height="272" source="dark-tree.png"/></tile>
 <tile id="2"><image width="132" height="64" source="bush.png"/></tile>
 <tile id="3"><image width="132" height="60" source="fence.png"/></tile>
 <tile id="4"><image width="80" height="84" source="signpost.png"/></tile>
 <tile id="5"><image width="184" height="220" source="dead-tree.png"/></tile>
 <tile id="6"><image width="108" height="168" source="lantern.png"/></tile>
</tileset>
