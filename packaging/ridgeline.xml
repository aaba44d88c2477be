<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ridgeline">
    <comment>Ridgeline project</comment>
    <sub-class-of type="application/json"/>
    <icon name="ridgeline"/>
    <glob pattern="*.ridge"/>
  </mime-type>
</mime-info>
