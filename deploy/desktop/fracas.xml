<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fracas-log">
    <comment>Fracas match</comment>
    <icon name="fracas"/>
    <glob pattern="*.fracaslog"/>
  </mime-type>
</mime-info>
