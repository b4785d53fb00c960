<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/mapwright/vocabulary">
    <file>en.txt</file>
    <file>meanings.json</file>
    <file>traditional.txt</file>
    <file>zh.txt</file>
  </gresource>
</gresources>
