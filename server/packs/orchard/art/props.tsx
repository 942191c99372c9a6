<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="264" tileheight="320" tilecount="8" columns="0">
 <tile id="0"><image width="232" height="272" source="tree.png"/></tile>
 <tile id="1"><image width="132" height="64" source="bush.png"/></tile>
 <tile id="2"><image width="132" height="60" source="fence.png"/></tile>
 <tile id="3"><image width="80" height="84" source="signpost.png"/></tile>
 <tile id="4"><image width="264" height="320" source="windmill.png"/></tile>
 <tile id="5"><image width="232" height="272" source="amber-tree.png"/></tile>
 <tile id="6"><image width="132" height="64" source="amber-bush.png"/></tile>
 <tile id="7"><image width="116" height="84" source="haystack.png"/></tile>
</tileset>
