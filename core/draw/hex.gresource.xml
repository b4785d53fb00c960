<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/mapwright/art">
    <file>hex.json</file>
    <file>hex-symbols.json</file>
    <file>hex-tiles.json</file>
    <file>hexes-flat.png</file>
    <file>hexes-pointy.png</file>
  </gresource>
</gresources>
