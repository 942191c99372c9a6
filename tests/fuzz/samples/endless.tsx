<tileset name="pieces" tilewidth="32" tileheight="32" tilecount="2" columns="0" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tile id="0"><image source="block.png" width="32" height="32" trans="ff00ff"/></tile>
 <tile id="2" x="4" y="4" width="8" height="8"><image source="block.png" width="32" height="32"/></tile>
</tileset>
