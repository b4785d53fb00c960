<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/mapwright/art">
    <file>atlas.json</file>
    <file>crowns.json</file>
    <file>grounds.json</file>
    <file>symbols.json</file>
    <file>ink-land.json</file>
    <file>ink-symbols.json</file>
    <file>terrain.json</file>
    <file>town.json</file>
    <file>shapes</file>
    <file>sheet-1x.png</file>
    <file>strips-1x</file>
    <file>sheet-2x.png</file>
    <file>strips-2x</file>
  </gresource>
</gresources>
