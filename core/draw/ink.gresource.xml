<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/mapwright/ink">
    <file>ink-shapes</file>
  </gresource>
</gresources>
