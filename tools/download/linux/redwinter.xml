<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-redwinter">
    <comment>Red Winter saved game</comment>
    <icon name="redwinter"/>
    <glob pattern="*.redwinter"/>
  </mime-type>
</mime-info>
